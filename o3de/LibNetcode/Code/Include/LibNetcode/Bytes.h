#pragma once

#include <AzCore/Memory/SystemAllocator.h>
#include <AzCore/RTTI/TypeInfoSimple.h>
#include <AzCore/std/containers/vector.h>
#include <AzCore/std/string/string.h>

namespace LibNetcode
{
    //! Binary data, such as a token, a key, a save or a clip. A script's own strings end at the first zero byte.
    //! A function that fails logs why, and returns no bytes.
    class Bytes
    {
    public:
        AZ_TYPE_INFO(Bytes, "{6B0B6B67-3C0E-4B5D-9E52-0D1F6E0A7C11}");
        AZ_CLASS_ALLOCATOR(Bytes, AZ::SystemAllocator);

        Bytes() = default;
        Bytes(const void* data, size_t size);

        static Bytes FromText(const AZStd::string& text);
        //! Reads a key as `netcode keygen` writes it.
        static Bytes FromHex(const AZStd::string& text);
        static Bytes FromBase64(const AZStd::string& text);
        //! The path may begin with an alias, such as @user@.
        static Bytes FromFile(const AZStd::string& path);

        AZStd::string ToText() const;
        AZStd::string ToBase64() const;

        const AZ::u8* GetData() const;
        size_t GetSize() const;

        //! Returns the byte at an offset from 0, or -1 past the end.
        int GetByte(size_t offset) const;
        void AppendByte(AZ::u8 byte);
        void Append(const Bytes& more);
        //! Returns up to count bytes from an offset, as a stream's writer needs for what the stream did not take.
        Bytes Slice(size_t offset, size_t count) const;

    private:
        AZStd::vector<AZ::u8> m_data;
    };
} // namespace LibNetcode
