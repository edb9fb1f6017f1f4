#include "Convert.h"

#include "Errors.h"

#include <AzCore/IO/FileIO.h>
#include <AzCore/IO/Path/Path.h>
#include <AzCore/std/string/conversions.h>

#include <charconv>

namespace LibNetcode
{
    bool ToC(const AZStd::string& text, uint64_t& id)
    {
        AZStd::string_view digits = text;
        const bool isHexadecimal = digits.starts_with("0x");
        digits.remove_prefix(isHexadecimal ? 2 : 0);

        // Lua makes "7.0" of a 7 that it has worked out.
        digits.remove_suffix(digits.ends_with(".0") ? 2 : 0);
        id = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), id, isHexadecimal ? 16 : 10);
        return text.empty() || (error == std::errc() && end == digits.data() + digits.size()) ||
               Fail("\"" + text + "\" is not a 64-bit id in decimal, or in hexadecimal after 0x");
    }

    AZStd::string FromC(uint64_t id)
    {
        return AZStd::to_string(static_cast<AZ::u64>(id));
    }

    bool ToC(const Bytes& bytes, uint8_t* array, size_t size, const char* name)
    {
        if (!IsEmptyOrOfSize(bytes, size, name))
        {
            return false;
        }
        AZStd::copy(bytes.GetData(), bytes.GetData() + bytes.GetSize(), array);
        return true;
    }

    bool IsEmptyOrOfSize(const Bytes& bytes, size_t size, const char* name)
    {
        return bytes.GetSize() == 0 || bytes.GetSize() == size ||
               Fail(AZStd::string::format("%s must have %zu bytes, not %zu", name, size, bytes.GetSize()));
    }

    const uint8_t* DataOrNull(const Bytes& bytes)
    {
        return bytes.GetSize() == 0 ? nullptr : bytes.GetData();
    }

    Bytes ToBytes(const void* data, const size_t& size)
    {
        return data ? Bytes(data, size) : Bytes();
    }

    const char* TextOrNull(const AZStd::string& text)
    {
        return text.empty() ? nullptr : text.c_str();
    }

    AZStd::string ToText(const char* text)
    {
        return text ? text : "";
    }

    AZStd::string ResolvePath(const AZStd::string& path)
    {
        // The engine takes a relative path to be in the asset cache, which is no place for a save.
        AZ::IO::FixedMaxPath resolved;
        const bool isResolved = path.starts_with('@') && AZ::IO::FileIOBase::GetInstance()->ResolvePath(resolved, AZ::IO::PathView(path));
        return isResolved ? resolved.String() : path;
    }

    AZStd::string FromC(netcode_address_t address)
    {
        char text[NETCODE_MAX_ADDRESS_STRING_LENGTH];
        return address.type == NETCODE_ADDRESS_NONE ? "" : netcode_address_to_string(&address, text);
    }

    AZ::Transform FromC(const netcode_transform_t& transform)
    {
        const AZ::Quaternion rotation =
            AZ::Quaternion::CreateFromVector3AndValue(ToVector(transform.rotation), static_cast<float>(transform.rotation[3]));
        return AZ::Transform::CreateFromQuaternionAndTranslation(rotation, ToVector(transform.position));
    }

    AZ::Vector3 ToVector(const double* coordinates)
    {
        return AZ::Vector3(static_cast<float>(coordinates[0]), static_cast<float>(coordinates[1]), static_cast<float>(coordinates[2]));
    }

    AZStd::array<double, 3> ToDoubles(const AZ::Vector3& vector)
    {
        return { vector.GetX(), vector.GetY(), vector.GetZ() };
    }
} // namespace LibNetcode
