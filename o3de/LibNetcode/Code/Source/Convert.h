// Conversions between the C API's values and those of scripts. One that returns false has logged why.
#pragma once

#include <AzCore/Math/Transform.h>
#include <AzCore/std/containers/array.h>
#include <LibNetcode/Structs.g.h>

namespace LibNetcode
{
    //! A 64-bit id is text, since a script's numbers have only 53 bits. It is decimal, or hexadecimal after 0x. Empty is 0.
    bool ToC(const AZStd::string& text, uint64_t& id);
    AZStd::string FromC(uint64_t id);

    //! Copies a key into its array, which stays zero if there are no bytes.
    bool ToC(const Bytes& bytes, uint8_t* array, size_t size, const char* name);
    bool IsEmptyOrOfSize(const Bytes& bytes, size_t size, const char* name);
    const uint8_t* DataOrNull(const Bytes& bytes);

    //! Copies what a call has returned, or nothing for null. The size is a reference because that same call writes it.
    Bytes ToBytes(const void* data, const size_t& size);

    const char* TextOrNull(const AZStd::string& text);
    AZStd::string ToText(const char* text);

    //! Replaces an alias such as @user@, which the library does not know.
    AZStd::string ResolvePath(const AZStd::string& path);

    AZStd::string FromC(netcode_address_t address);
    AZ::Transform FromC(const netcode_transform_t& transform);
    AZ::Vector3 ToVector(const double* coordinates);
    AZStd::array<double, 3> ToDoubles(const AZ::Vector3& vector);

    //! Converts a struct that a call has returned. Null gives zeros.
    template<class CStruct>
    auto FromPointer(const CStruct* value)
    {
        return FromC(value ? *value : CStruct{});
    }
} // namespace LibNetcode
