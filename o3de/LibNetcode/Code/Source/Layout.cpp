#include "Layout.h"

#include <AzCore/std/smart_ptr/make_shared.h>

namespace LibNetcode
{
    static void AddValue(netcode_schema_t* schema, const netcode_value_info_t& info, Layout& layout)
    {
        Value& value = layout.m_values[info.path];
        value = { info.kind, info.count, info.offset, {} };
        for (int index = 0; info.kind == NETCODE_KIND_ENUM && index < info.count; ++index)
        {
            char name[NETCODE_MAX_NAME + 1] = "";
            netcode_schema_member_name(schema, info.type_name, index, name);
            value.m_members.emplace_back(name);
        }
        switch (info.transform_part)
        {
        case NETCODE_TRANSFORM_POSITION:
            layout.m_position = info.path;
            break;
        case NETCODE_TRANSFORM_ROTATION:
            layout.m_rotation = info.path;
            break;
        case NETCODE_TRANSFORM_PARENT:
            layout.m_parent = info.path;
            break;
        }
    }

    AZStd::vector<AZStd::shared_ptr<const Layout>> Layout::ReadAll(netcode_schema_t* schema)
    {
        AZStd::vector<AZStd::shared_ptr<const Layout>> layouts;
        netcode_struct_info_t info;
        for (int index = 0; netcode_schema_struct(schema, index, &info); ++index)
        {
            auto layout = AZStd::make_shared<Layout>();
            layout->m_name = info.name;
            layout->m_schemaHash = netcode_schema_hash(schema);
            layout->m_index = index;
            layout->m_kind = info.kind;
            layout->m_type = info.type;
            layout->m_bytes = info.bytes;
            layout->m_defaults.resize(WordsFor(info.bytes));
            netcode_schema_defaults(schema, index, layout->m_defaults.data(), info.bytes);
            netcode_value_info_t value;
            for (int at = 0; at < info.value_count && netcode_schema_value(schema, index, at, &value); ++at)
            {
                AddValue(schema, value, *layout);
            }
            layouts.push_back(layout);
        }
        return layouts;
    }

    const Value* Layout::Find(AZStd::string_view path) const
    {
        const auto found = m_values.find(path);
        return found == m_values.end() ? nullptr : &found->second;
    }
} // namespace LibNetcode
