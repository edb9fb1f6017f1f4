/* The methods that compile a schema, describe it, and encode its structs with no session. */
#include "generated.h"
#include "layout.h"

static void schema_create(struct call *call) {
    const char *name = to_text(call, ARGUMENT(0), "name");
    struct bytes text = to_bytes(call, ARGUMENT(1), "text");
    if (call->native->schema) REFUSE(call, "this object already has a schema");
    if (!ok(call)) return;
    call->native->schema = netcode_schema_create_named(name, text.data, text.size);
    if (check(call, call->native->schema)) layouts_create(call->native);
}

static void schema_hash(struct call *call) {
    struct netcode_schema_t *schema = schema_of(call);
    if (ok(call)) call->result = make_int((int64_t)netcode_schema_hash(schema));
}

static void schema_channel(struct call *call) { call->result = make_int(to_channel(call, ARGUMENT(0), "channel")); }

static void schema_record_type(struct call *call) {
    call->result = make_int(to_record_type(call, ARGUMENT(0), "type"));
}

static void schema_structs(struct call *call) {
    if (!schema_of(call)) return;
    const struct native *native = call->native;
    call->result = make_sized(TYPE(ARRAY), (size_t)native->layout_count);
    for (int i = 0; i < native->layout_count; i++)
        array_put(&call->result, (size_t)i, from_struct(struct_info_members, &native->layouts[i].info));
}

static int index_of(const struct call *call, const struct layout *layout) {
    return (int)(layout - call->native->layouts);
}

static void schema_values(struct call *call) {
    const struct layout *layout = to_layout(call, ARGUMENT(0), "struct_name");
    if (!ok(call)) return;
    call->result = make_sized(TYPE(ARRAY), (size_t)layout->info.value_count);
    struct netcode_value_info_t info;
    for (int i = 0; i < layout->info.value_count; i++)
        if (check(call, netcode_schema_value(call->native->schema, index_of(call, layout), i, &info)))
            array_put(&call->result, (size_t)i, from_struct(value_info_members, &info));
}

static void schema_defaults(struct call *call) {
    const struct layout *layout = to_layout(call, ARGUMENT(0), "struct_name");
    if (ok(call)) call->result = read_part(&layout->root, layout->defaults, false);
}

/* Fails unless a struct has a path. */
static void schema_has_path(struct call *call) {
    const struct layout *layout = to_layout(call, ARGUMENT(0), "struct_name");
    call->result = make_bool(part_at(call, layout, to_text(call, ARGUMENT(1), "path")));
}

static void schema_members(struct call *call) {
    struct netcode_schema_t *schema = schema_of(call);
    const char *type_name = to_text(call, ARGUMENT(0), "type_name");
    char name[NETCODE_MAX_NAME + 1];
    if (!ok(call) || !check(call, netcode_schema_member_name(schema, type_name, 0, name))) return;
    call->result = make_empty(TYPE(PACKED_STRING_ARRAY));
    for (int i = 0; netcode_schema_member_name(schema, type_name, i, name); i++) {
        variant member = make_string(name);
        invoke(&call->result, "append", &member);
        release(&member);
    }
}

/* Returns NULL for an empty Dictionary. */
static void *to_baseline(struct call *call, const variant *value, const struct layout *layout) {
    if (!expect(call, value, "baseline", TYPE(DICTIONARY), "a Dictionary") || size_of(value) == 0) return NULL;
    return to_fields(call, value, layout);
}

static void schema_encode(struct call *call) {
    const struct layout *layout = to_layout(call, ARGUMENT(0), "struct_name");
    const void *fields = to_fields(call, ARGUMENT(1), layout);
    const void *baseline = to_baseline(call, ARGUMENT(2), layout);
    if (!ok(call)) return;
    struct netcode_schema_t *schema = call->native->schema;
    int index = index_of(call, layout), capacity = netcode_schema_max_encoded_bytes(schema, index);
    if (!check(call, capacity >= 0)) return;
    void *out = scratch(call, (size_t)capacity);
    int bytes = netcode_schema_encode(schema, index, fields, baseline, layout->info.bytes, out, (size_t)capacity);
    if (check(call, bytes >= 0)) call->result = make_bytes(out, (size_t)bytes);
}

static void schema_decode(struct call *call) {
    const struct layout *layout = to_layout(call, ARGUMENT(0), "struct_name");
    struct bytes data = to_bytes(call, ARGUMENT(1), "data");
    const void *baseline = to_baseline(call, ARGUMENT(2), layout);
    variant nothing = make_empty(TYPE(DICTIONARY));
    void *fields = to_fields(call, &nothing, layout);
    release(&nothing);
    if (!ok(call)) return;
    int bytes = netcode_schema_decode(call->native->schema, index_of(call, layout), fields, baseline,
                                      layout->info.bytes, data.data, data.size);
    if (!check(call, bytes >= 0)) return;
    call->result = make_empty(TYPE(DICTIONARY));
    dictionary_put_named(&call->result, "fields", read_part(&layout->root, fields, false));
    dictionary_put_named(&call->result, "bytes", make_int(bytes));
}

const struct method schema_methods[] = {
    {"schema_create", schema_create, 2, RESULT_ERROR},
    {"schema_hash", schema_hash, 0, TYPE(INT)},
    {"schema_channel", schema_channel, 1, RESULT_COUNT},
    {"schema_record_type", schema_record_type, 1, RESULT_COUNT},
    {"schema_structs", schema_structs, 0, TYPE(ARRAY)},
    {"schema_values", schema_values, 1, TYPE(ARRAY)},
    {"schema_defaults", schema_defaults, 1, TYPE(DICTIONARY)},
    {"schema_has_path", schema_has_path, 2, TYPE(BOOL)},
    {"schema_members", schema_members, 1, TYPE(PACKED_STRING_ARRAY)},
    {"schema_encode", schema_encode, 3, TYPE(PACKED_BYTE_ARRAY)},
    {"schema_decode", schema_decode, 3, TYPE(DICTIONARY)},
    {0},
};
