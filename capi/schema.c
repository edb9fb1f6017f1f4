/* Schemas and reflection. A schema is wholly in Go: see schema.go, reflection.go and encoding.go. */
#include "session.h"

static void destroy(void *handle) { netcode_schema_destroy(handle); }

const struct lnc_class lnc_schema_class = {"schema", destroy};

#define FIND_SCHEMA(handle) ((uintptr_t)lnc_handle_find(&lnc_schema_class, handle, __func__))

struct netcode_schema_t *netcode_schema_create(const char *text) {
    if (!CHECK_POINTER(text)) return NULL;
    return netcode_schema_create_named("schema", text, strlen(text));
}

struct netcode_schema_t *netcode_schema_create_named(const char *name, const void *text, size_t bytes) {
    if (!CHECK_POINTER(name) || !CHECK_POINTER(text)) return NULL;
    uintptr_t go = 0;
    IN_GO(go = lnc_go_schema_create((char *)name, (uint8_t *)text, bytes));
    return lnc_handle_wrap(&lnc_schema_class, go);
}

void netcode_schema_destroy(struct netcode_schema_t *schema) { lnc_handle_unwrap(&lnc_schema_class, schema, __func__); }

static int look_up(uintptr_t go, enum lnc_name_kind kind, const char *name) {
    if (!go || !CHECK_POINTER(name)) return -1;
    int index = -1;
    IN_GO(lnc_go_schema_look_up(go, kind, (char *)name, &index));
    lnc_log_if_failed(index >= 0);
    return index;
}

int netcode_schema_record_type(struct netcode_schema_t *schema, const char *name) {
    return look_up(FIND_SCHEMA(schema), LNC_NAME_RECORD_TYPE, name);
}

int netcode_schema_channel(struct netcode_schema_t *schema, const char *name) {
    return look_up(FIND_SCHEMA(schema), LNC_NAME_CHANNEL, name);
}

int netcode_schema_message_type(struct netcode_schema_t *schema, const char *name) {
    return look_up(FIND_SCHEMA(schema), LNC_NAME_MESSAGE_TYPE, name);
}

uint64_t netcode_schema_hash(struct netcode_schema_t *schema) {
    uintptr_t go = FIND_SCHEMA(schema);
    if (!go) return 0;
    uint64_t hash = 0;
    IN_GO(hash = lnc_go_schema_hash(go));
    return hash;
}

int netcode_schema_role(struct netcode_schema_t *schema, const char *name) {
    return look_up(FIND_SCHEMA(schema), LNC_NAME_ROLE, name);
}

/* Callers count the structs by asking for each index until this fails, so a failure is not logged. */
int netcode_schema_struct(struct netcode_schema_t *schema, int index, struct netcode_struct_info_t *info) {
    uintptr_t go = FIND_SCHEMA(schema);
    if (!go || !CHECK_POINTER(info)) return NETCODE_ERROR;
    int ok = 0;
    IN_GO(ok = lnc_go_schema_struct(go, index, info));
    return ok;
}

int netcode_schema_value(struct netcode_schema_t *schema, int struct_index, int index,
                         struct netcode_value_info_t *info) {
    uintptr_t go = FIND_SCHEMA(schema);
    if (!go || !CHECK_POINTER(info)) return NETCODE_ERROR;
    int ok = 0;
    IN_GO(ok = lnc_go_schema_value(go, struct_index, index, info));
    lnc_log_if_failed(ok);
    return ok;
}

int netcode_schema_defaults(struct netcode_schema_t *schema, int struct_index, void *fields, size_t bytes) {
    uintptr_t go = FIND_SCHEMA(schema);
    if (!go || !CHECK_BYTES(fields, bytes)) return NETCODE_ERROR;
    int ok = 0;
    IN_GO(ok = lnc_go_schema_defaults(go, struct_index, BYTES_FOR_GO(fields, bytes)));
    lnc_log_if_failed(ok);
    return ok;
}

int netcode_schema_member_name(struct netcode_schema_t *schema, const char *type_name, int index, char *name) {
    uintptr_t go = FIND_SCHEMA(schema);
    if (!go || !CHECK_POINTER(type_name) || !CHECK_POINTER(name)) return NETCODE_ERROR;
    int ok = 0;
    IN_GO(ok = lnc_go_schema_member_name(go, (char *)type_name, index, name));
    lnc_log_if_failed(ok);
    return ok;
}

int netcode_schema_struct_index(struct netcode_schema_t *schema, const char *name) {
    return look_up(FIND_SCHEMA(schema), LNC_NAME_STRUCT, name);
}

int netcode_schema_max_encoded_bytes(struct netcode_schema_t *schema, int struct_index) {
    uintptr_t go = FIND_SCHEMA(schema);
    if (!go) return -1;
    int count = -1;
    IN_GO(lnc_go_schema_max_encoded_bytes(go, struct_index, &count));
    lnc_log_if_failed(count >= 0);
    return count;
}

/* Neither of these two logs a failure. A full packet is ordinary, and anyone can send data that is malformed. */

int netcode_schema_encode(struct netcode_schema_t *schema, int struct_index, const void *fields, const void *baseline,
                          size_t bytes, void *out, size_t capacity) {
    uintptr_t go = FIND_SCHEMA(schema);
    if (!go || !CHECK_BYTES(fields, bytes) || !CHECK_BYTES(out, capacity)) return -1;
    int count = -1;
    IN_GO(lnc_go_schema_encode(go, struct_index, BYTES_FOR_GO(fields, bytes), bytes ? (void *)baseline : NULL,
                               BYTES_FOR_GO(out, capacity), &count));
    return count;
}

int netcode_schema_decode(struct netcode_schema_t *schema, int struct_index, void *fields, const void *baseline,
                          size_t bytes, const void *data, size_t data_bytes) {
    uintptr_t go = FIND_SCHEMA(schema);
    if (!go || !CHECK_BYTES(fields, bytes) || !CHECK_BYTES(data, data_bytes)) return -1;
    int count = -1;
    IN_GO(lnc_go_schema_decode(go, struct_index, BYTES_FOR_GO(fields, bytes), bytes ? (void *)baseline : NULL,
                               BYTES_FOR_GO(data, data_bytes), &count));
    return count;
}
