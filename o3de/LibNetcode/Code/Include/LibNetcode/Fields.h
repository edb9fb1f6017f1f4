#pragma once

#include <AzCore/Math/Quaternion.h>
#include <AzCore/Math/Vector3.h>
#include <AzCore/std/smart_ptr/shared_ptr.h>
#include <AzCore/std/smart_ptr/weak_ptr.h>
#include <LibNetcode/Bytes.h>
#include <netcode.hpp>

namespace LibNetcode
{
    struct Layout;
    struct Value;

    //! Refers to the fields of a record, a message or an input. Copies refer to the same fields, and are safe to keep.
    //!
    //! A path is such as "health" or "pack[2].weight". If the record has gone, a getter returns zero and a setter false. They do
    //! the same for a wrong path or type, or a value that does not fit, and log that.
    class Fields
    {
    public:
        AZ_TYPE_INFO(Fields, "{0C6E5B0F-7B56-4A0B-8F0E-52B7C1D4A922}");
        AZ_CLASS_ALLOCATOR(Fields, AZ::SystemAllocator);

        //! Where a session keeps the fields. They are looked up at each use.
        enum class Place
        {
            Row,
            DrawnRow,
            Input
        };

        Fields() = default;
        //! Copies a struct.
        Fields(AZStd::shared_ptr<const Layout> layout, const void* data);
        //! Refers to a record by its id, or to an input by its player slot.
        Fields(AZStd::shared_ptr<const Layout> layout, AZStd::weak_ptr<netcode::Session> session, Place place, AZ::u64 id);

        //! Whether there are fields to read, as there are not once a record has gone.
        bool IsValid() const;

        //! Return the struct, as `netcode gen` declares it, or null. A drawn row and a player's input cannot be written.
        const void* GetData() const;
        void* GetWritableData() const;

        const Layout* GetLayout() const;

        bool GetBool(AZStd::string_view path) const;
        bool SetBool(AZStd::string_view path, bool value);

        //! An int, a float, an angle in radians, a ref, an enum's index, flags or a list's count.
        double GetNumber(AZStd::string_view path) const;
        bool SetNumber(AZStd::string_view path, double value);

        //! Text, the name of an enum's value, or an int64 in decimal, which a number may be too small to hold.
        AZStd::string GetText(AZStd::string_view path) const;
        bool SetText(AZStd::string_view path, const AZStd::string& value);

        Bytes GetBytes(AZStd::string_view path) const;
        bool SetBytes(AZStd::string_view path, const Bytes& value);

        //! With two components, z is 0.
        AZ::Vector3 GetVector(AZStd::string_view path) const;
        bool SetVector(AZStd::string_view path, const AZ::Vector3& value);

        //! A quat, or an angle about z.
        AZ::Quaternion GetRotation(AZStd::string_view path) const;
        bool SetRotation(AZStd::string_view path, const AZ::Quaternion& value);

    private:
        using Accepts = bool (*)(const Value&);

        //! Return a value's address, or null.
        const AZ::u8* Read(AZStd::string_view path, Accepts accepts, const char* wanted, const Value*& value) const;
        AZ::u8* Write(AZStd::string_view path, Accepts accepts, const char* wanted, const Value*& value);

        bool Refuse(AZStd::string_view path, const char* why) const;

        AZStd::shared_ptr<const Layout> m_layout;
        AZStd::shared_ptr<AZStd::vector<AZ::u64>> m_copy;
        AZStd::weak_ptr<netcode::Session> m_session;
        Place m_place = Place::Row;
        AZ::u64 m_id = 0;
    };
} // namespace LibNetcode
