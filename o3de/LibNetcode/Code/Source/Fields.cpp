#include <LibNetcode/Fields.h>

#include "Errors.h"
#include "Layout.h"

#include <AzCore/std/algorithm.h>
#include <AzCore/std/smart_ptr/make_shared.h>
#include <AzCore/std/string/conversions.h>

#include <charconv>
#include <cmath>
#include <cstring>

namespace LibNetcode
{
    namespace
    {
        bool IsBool(const Value& value)
        {
            return value.m_kind == NETCODE_KIND_BOOL;
        }

        bool IsBytes(const Value& value)
        {
            return value.m_kind == NETCODE_KIND_BYTES;
        }

        bool IsNumber(const Value& value)
        {
            return IsReal(value) ? value.m_count <= 1 : !IsBool(value) && !IsBytes(value) && value.m_kind != NETCODE_KIND_TEXT;
        }

        bool IsText(const Value& value)
        {
            return value.m_kind == NETCODE_KIND_TEXT || value.m_kind == NETCODE_KIND_ENUM || value.m_kind == NETCODE_KIND_INT64;
        }

        template<class T>
        T LoadAs(const AZ::u8* address, int index = 0)
        {
            return reinterpret_cast<const T*>(address)[index];
        }

        template<class T>
        bool StoreAs(AZ::u8* address, T value, int index = 0)
        {
            reinterpret_cast<T*>(address)[index] = value;
            return true;
        }

        double LoadReal(const Value& value, const AZ::u8* address, int index)
        {
            return value.m_kind == NETCODE_KIND_FLOAT ? LoadAs<float>(address, index) : LoadAs<double>(address, index);
        }

        bool StoreReal(const Value& value, AZ::u8* address, int index, double real)
        {
            return value.m_kind == NETCODE_KIND_FLOAT ? StoreAs(address, static_cast<float>(real), index) : StoreAs(address, real, index);
        }

        //! Stores a number if it is whole, at least low, and below end.
        template<class T>
        bool StoreWhole(AZ::u8* address, double number, double low, double end)
        {
            return number >= low && number < end && number == std::floor(number) && StoreAs(address, static_cast<T>(number));
        }

        bool StoreNumber(const Value& value, AZ::u8* address, double number)
        {
            switch (value.m_kind)
            {
            case NETCODE_KIND_INT:
                return StoreWhole<AZ::s32>(address, number, -0x1p31, 0x1p31);
            case NETCODE_KIND_ENUM:
                return StoreWhole<AZ::s32>(address, number, 0, value.m_count);
            case NETCODE_KIND_FLAGS:
                return StoreWhole<AZ::u32>(address, number, 0, std::ldexp(1.0, value.m_count));
            case NETCODE_KIND_INT64:
            case NETCODE_KIND_REF:
                return StoreWhole<AZ::s64>(address, number, value.m_kind == NETCODE_KIND_REF ? 0 : -0x1p63, 0x1p63);
            default:
                return StoreReal(value, address, 0, number);
            }
        }
    } // namespace

    Fields::Fields(AZStd::shared_ptr<const Layout> layout, const void* data)
        : m_layout(AZStd::move(layout))
        , m_copy(AZStd::make_shared<AZStd::vector<AZ::u64>>(WordsFor(m_layout->m_bytes)))
    {
        std::memcpy(m_copy->data(), data, m_layout->m_bytes);
    }

    Fields::Fields(AZStd::shared_ptr<const Layout> layout, AZStd::weak_ptr<netcode::Session> session, Place place, AZ::u64 id)
        : m_layout(AZStd::move(layout))
        , m_session(AZStd::move(session))
        , m_place(place)
        , m_id(id)
    {
    }

    bool Fields::IsValid() const
    {
        return GetData() != nullptr;
    }

    const void* Fields::GetData() const
    {
        const auto session = m_session.lock();
        if (!session || m_place == Place::Row)
        {
            return GetWritableData();
        }
        return m_place == Place::DrawnRow ? netcode_record_drawn(session->handle(), m_id)
                                          : netcode_input_get(session->handle(), static_cast<int>(m_id), nullptr);
    }

    void* Fields::GetWritableData() const
    {
        if (m_copy)
        {
            return m_copy->data();
        }
        const auto session = m_session.lock();
        return session && m_place == Place::Row ? netcode_record_data(session->handle(), m_id) : nullptr;
    }

    const Layout* Fields::GetLayout() const
    {
        return m_layout.get();
    }

    bool Fields::Refuse(AZStd::string_view path, const char* why) const
    {
        return Fail(AZStd::string::format("\"%.*s\" of %s %s", AZ_STRING_ARG(path), m_layout->m_name.c_str(), why));
    }

    const AZ::u8* Fields::Read(AZStd::string_view path, Accepts accepts, const char* wanted, const Value*& value) const
    {
        if (!m_layout)
        {
            return nullptr;
        }
        value = m_layout->Find(path);
        if (!value || !accepts(*value))
        {
            Refuse(path, value ? wanted : "is not in the schema");
            return nullptr;
        }
        const auto* data = static_cast<const AZ::u8*>(GetData());
        return data ? data + value->m_offset : nullptr;
    }

    AZ::u8* Fields::Write(AZStd::string_view path, Accepts accepts, const char* wanted, const Value*& value)
    {
        if (m_place != Place::Row)
        {
            Refuse(path, "is read-only here");
            return nullptr;
        }
        return const_cast<AZ::u8*>(Read(path, accepts, wanted, value));
    }

    bool Fields::GetBool(AZStd::string_view path) const
    {
        const Value* value = nullptr;
        const AZ::u8* address = Read(path, IsBool, "is not a bool", value);
        return address && *address;
    }

    bool Fields::SetBool(AZStd::string_view path, bool truth)
    {
        const Value* value = nullptr;
        AZ::u8* address = Write(path, IsBool, "is not a bool", value);
        return address && StoreAs<AZ::u8>(address, truth);
    }

    double Fields::GetNumber(AZStd::string_view path) const
    {
        const Value* value = nullptr;
        const AZ::u8* address = Read(path, IsNumber, "is not a number", value);
        if (!address)
        {
            return 0;
        }
        switch (value->m_kind)
        {
        case NETCODE_KIND_INT:
        case NETCODE_KIND_ENUM:
            return LoadAs<AZ::s32>(address);
        case NETCODE_KIND_FLAGS:
            return LoadAs<AZ::u32>(address);
        case NETCODE_KIND_INT64:
        case NETCODE_KIND_REF:
            return static_cast<double>(LoadAs<AZ::s64>(address));
        default:
            return LoadReal(*value, address, 0);
        }
    }

    bool Fields::SetNumber(AZStd::string_view path, double number)
    {
        const Value* value = nullptr;
        AZ::u8* address = Write(path, IsNumber, "is not a number", value);
        return address && (StoreNumber(*value, address, number) || Refuse(path, "needs a whole number that it can hold"));
    }

    AZStd::string Fields::GetText(AZStd::string_view path) const
    {
        const Value* value = nullptr;
        const AZ::u8* address = Read(path, IsText, "is not text, an enum or an int64", value);
        if (!address)
        {
            return {};
        }
        if (value->m_kind == NETCODE_KIND_INT64)
        {
            return AZStd::to_string(LoadAs<AZ::s64>(address));
        }
        if (value->m_kind == NETCODE_KIND_ENUM)
        {
            const AZ::u32 index = LoadAs<AZ::u32>(address);
            return index < value->m_members.size() ? value->m_members[index] : AZStd::string();
        }
        return AZStd::string(address, AZStd::find(address, address + value->m_count, AZ::u8{ 0 }));
    }

    bool Fields::SetText(AZStd::string_view path, const AZStd::string& text)
    {
        const Value* value = nullptr;
        AZ::u8* address = Write(path, IsText, "is not text, an enum or an int64", value);
        if (!address)
        {
            return false;
        }
        if (value->m_kind == NETCODE_KIND_INT64)
        {
            AZ::s64 number = 0;
            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
            return error == std::errc() && end == text.data() + text.size() ? StoreAs(address, number)
                                                                            : Refuse(path, "needs an int64 in decimal");
        }
        if (value->m_kind == NETCODE_KIND_ENUM)
        {
            const auto& names = value->m_members;
            const auto found = AZStd::find(names.begin(), names.end(), text);
            return found != names.end() ? StoreAs(address, static_cast<AZ::s32>(found - names.begin())) : Refuse(path, "has no such value");
        }
        if (text.size() > static_cast<size_t>(value->m_count))
        {
            return Refuse(path, "is too short for the text");
        }
        std::memset(address, 0, value->m_count + 1);
        std::memcpy(address, text.data(), text.size());
        return true;
    }

    Bytes Fields::GetBytes(AZStd::string_view path) const
    {
        const Value* value = nullptr;
        const AZ::u8* address = Read(path, IsBytes, "is not bytes", value);
        return address ? Bytes(address + sizeof(AZ::u32), AZStd::min<size_t>(LoadAs<AZ::u32>(address), value->m_count)) : Bytes();
    }

    bool Fields::SetBytes(AZStd::string_view path, const Bytes& bytes)
    {
        const Value* value = nullptr;
        AZ::u8* address = Write(path, IsBytes, "is not bytes", value);
        if (!address)
        {
            return false;
        }
        if (bytes.GetSize() > static_cast<size_t>(value->m_count))
        {
            return Refuse(path, "is too short for the bytes");
        }
        AZStd::copy(bytes.GetData(), bytes.GetData() + bytes.GetSize(), address + sizeof(AZ::u32));
        return StoreAs(address, static_cast<AZ::u32>(bytes.GetSize()));
    }

    AZ::Vector3 Fields::GetVector(AZStd::string_view path) const
    {
        const Value* value = nullptr;
        const AZ::u8* address = Read(path, IsVector, "is not a vector", value);
        AZ::Vector3 vector = AZ::Vector3::CreateZero();
        for (int axis = 0; address && axis < value->m_count; ++axis)
        {
            vector.SetElement(axis, static_cast<float>(LoadReal(*value, address, axis)));
        }
        return vector;
    }

    bool Fields::SetVector(AZStd::string_view path, const AZ::Vector3& vector)
    {
        const Value* value = nullptr;
        AZ::u8* address = Write(path, IsVector, "is not a vector", value);
        for (int axis = 0; address && axis < value->m_count; ++axis)
        {
            StoreReal(*value, address, axis, vector.GetElement(axis));
        }
        return address != nullptr;
    }

    AZ::Quaternion Fields::GetRotation(AZStd::string_view path) const
    {
        const Value* value = nullptr;
        const AZ::u8* address = Read(path, IsRotation, "is not a quat or an angle", value);
        if (!address)
        {
            return AZ::Quaternion::CreateIdentity();
        }
        const auto part = [&](int index)
        {
            return static_cast<float>(LoadReal(*value, address, index));
        };
        return value->m_count == 4 ? AZ::Quaternion(part(0), part(1), part(2), part(3)) : AZ::Quaternion::CreateRotationZ(part(0));
    }

    bool Fields::SetRotation(AZStd::string_view path, const AZ::Quaternion& rotation)
    {
        const Value* value = nullptr;
        AZ::u8* address = Write(path, IsRotation, "is not a quat or an angle", value);
        if (address && value->m_count != 4)
        {
            const AZ::Vector3 heading = rotation.TransformVector(AZ::Vector3::CreateAxisX());
            return StoreReal(*value, address, 0, std::atan2(heading.GetY(), heading.GetX()));
        }
        for (int index = 0; address && index < 4; ++index)
        {
            StoreReal(*value, address, index, rotation.GetElement(index));
        }
        return address != nullptr;
    }
} // namespace LibNetcode
