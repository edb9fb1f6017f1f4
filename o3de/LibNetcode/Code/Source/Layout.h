// A schema's structs, read once so that finding a value by its path does not enter the library.
#pragma once

#include <AzCore/std/containers/map.h>
#include <AzCore/std/containers/vector.h>
#include <AzCore/std/smart_ptr/shared_ptr.h>
#include <AzCore/std/string/string.h>
#include <netcode_session.h>

namespace LibNetcode
{
    //! The parts of a netcode_value_info_t that the gem uses.
    struct Value
    {
        int m_kind = 0;
        int m_count = 0;
        AZ::u32 m_offset = 0;
        //! The names of an enum's values.
        AZStd::vector<AZStd::string> m_members;
    };

    inline bool IsReal(const Value& value)
    {
        return value.m_kind == NETCODE_KIND_FLOAT || value.m_kind == NETCODE_KIND_DOUBLE;
    }

    inline bool IsVector(const Value& value)
    {
        return IsReal(value) && (value.m_count == 2 || value.m_count == 3);
    }

    inline bool IsRotation(const Value& value)
    {
        return IsReal(value) && !IsVector(value);
    }

    struct Layout
    {
        //! Describes all of a schema's structs. A record type's index is also that of its layout.
        static AZStd::vector<AZStd::shared_ptr<const Layout>> ReadAll(netcode_schema_t* schema);

        const Value* Find(AZStd::string_view path) const;

        AZStd::string m_name;
        AZ::u64 m_schemaHash = 0;
        int m_index = 0;
        //! A NETCODE_STRUCT kind, and the index of the record type or message type.
        int m_kind = 0;
        int m_type = 0;
        AZ::u32 m_bytes = 0;
        AZStd::vector<AZ::u64> m_defaults;
        AZStd::map<AZStd::string, Value, AZStd::less<>> m_values;

        //! The paths of a record type's transform. Each is empty if it has no such part.
        AZStd::string m_position;
        AZStd::string m_rotation;
        AZStd::string m_parent;
    };

    //! How many words hold a struct. Words align it for any field, and there is one even for a message with no fields.
    inline size_t WordsFor(AZ::u32 bytes)
    {
        return bytes / sizeof(AZ::u64) + 1;
    }
} // namespace LibNetcode
