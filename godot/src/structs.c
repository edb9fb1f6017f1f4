#include "structs.h"

#include <string.h>

static variant from_member(const struct member *member, const void *at) {
    const double *point = at;
    char address[NETCODE_MAX_ADDRESS_STRING_LENGTH] = "";
    switch (member->kind) {
    case MEMBER_BOOL:
        return make_bool(*(const int *)at);
    case MEMBER_INT:
        return make_int(*(const int *)at);
    case MEMBER_UINT32:
        return make_int(*(const uint32_t *)at);
    case MEMBER_INT64:
        return make_int(*(const int64_t *)at);
    case MEMBER_FLOAT:
        return make_float(*(const float *)at);
    case MEMBER_DOUBLE:
        return make_float(*(const double *)at);
    case MEMBER_POINT:
        return make(TYPE(VECTOR3), (float[]){(float)point[0], (float)point[1], (float)point[2]});
    case MEMBER_CHARS:
        return make_string(at);
    case MEMBER_BYTES:
        return make_bytes(at, member->bytes);
    case MEMBER_ADDRESS:
        if (((const struct netcode_address_t *)at)->type != NETCODE_ADDRESS_NONE)
            netcode_address_to_string((struct netcode_address_t *)at, address);
        return make_string(address);
    default: /* the library returns no struct that has a pointer for a script */
        return (variant){0};
    }
}

static bool is_zero(const uint8_t *at, size_t bytes) { return at[0] == 0 && memcmp(at, at + 1, bytes - 1) == 0; }

static variant from_members(const struct member *members, const uint8_t *fields, bool is_sparse) {
    variant dictionary = make_empty(TYPE(DICTIONARY));
    for (const struct member *member = members; member->name; member++)
        if (!is_sparse || !is_zero(fields + member->offset, member->bytes))
            dictionary_put_named(&dictionary, member->name, from_member(member, fields + member->offset));
    return dictionary;
}

variant from_struct(const struct member *members, const void *fields) { return from_members(members, fields, false); }

variant from_sparse_struct(const struct member *members, const void *fields) {
    return from_members(members, fields, true);
}

static void to_member(struct call *call, const variant *value, const struct member *member, void *at) {
    const char *what = member->name;
    const uint8_t *bytes;
    switch (member->kind) {
    case MEMBER_BOOL:
        *(int *)at = to_bool(call, value, what);
        break;
    case MEMBER_INT:
        *(int *)at = to_int(call, value, what);
        break;
    case MEMBER_UINT32:
        *(uint32_t *)at = to_uint32(call, value, what);
        break;
    case MEMBER_INT64:
        *(int64_t *)at = to_int64(call, value, what);
        break;
    case MEMBER_FLOAT:
        *(float *)at = (float)to_double(call, value, what);
        break;
    case MEMBER_DOUBLE:
        *(double *)at = to_double(call, value, what);
        break;
    case MEMBER_TEXT:
        *(const char **)at = to_optional_text(call, value, what);
        break;
    case MEMBER_BYTES:
        bytes = to_optional_bytes(call, value, what, member->bytes);
        if (bytes && ok(call)) memcpy(at, bytes, member->bytes);
        break;
    case MEMBER_SIMULATOR: /* the library checks each handle, and never reads through one */
        *(void **)at = (void *)(uintptr_t)to_uint64(call, value, what);
        break;
    default:
        REFUSE(call, "%s cannot be set", what);
    }
}

struct destination {
    const char *what;
    const struct member *members;
    uint8_t *fields;
};

static void to_named_member(struct call *call, const char *key, const variant *value, void *context) {
    const struct destination *to = context;
    const struct member *member = to->members;
    while (member->name && strcmp(member->name, key) != 0) member++;
    if (member->name)
        to_member(call, value, member, to->fields + member->offset);
    else
        REFUSE(call, "\"%s\" is not a key of %s", key, to->what);
}

void to_struct(struct call *call, const variant *value, const char *what, const struct member *members, void *fields) {
    each_entry(call, value, what, to_named_member, &(struct destination){what, members, fields});
}

void *to_sized_struct(struct call *call, const variant *value, const char *what, const struct member *members,
                      size_t bytes) {
    uint32_t *fields = scratch(call, bytes);
    *fields = (uint32_t)bytes;
    to_struct(call, value, what, members, fields);
    return fields;
}

variant from_transform(const struct netcode_transform_t *transform) {
    float rotation[4];
    for (int i = 0; i < 4; i++) rotation[i] = (float)transform->rotation[i];
    variant quaternion = make(TYPE(QUATERNION), rotation), basis = convert(TYPE(BASIS), &quaternion);
    struct {
        float basis[9], origin[3];
    } content;
    memcpy(content.basis, content_of(&basis), sizeof content.basis);
    for (int axis = 0; axis < 3; axis++) content.origin[axis] = (float)transform->position[axis];
    release(&basis);
    return make(TYPE(TRANSFORM3D), &content);
}
