/* Reads and writes the parts of a schema's struct as Variants. */
#include "layout.h"

#include <string.h>

/* The Variant type of a value of so many floats. */
static const struct {
    GDExtensionVariantType type;
    const char *name;
} vectors[] = {
    [2] = {TYPE(VECTOR2), "a Vector2"}, [3] = {TYPE(VECTOR3), "a Vector3"}, [4] = {TYPE(QUATERNION), "a Quaternion"}};

static uint32_t count_at(const void *at, int max) {
    uint32_t count = *(const uint32_t *)at;
    return count < (uint32_t)max ? count : (uint32_t)max;
}

/* Godot's vectors have single precision, so a dvec2 or a dvec3 is a PackedFloat64Array. */
static variant read_doubles(const double *at, int count) {
    variant array = make_sized(TYPE(ARRAY), (size_t)count);
    for (int i = 0; i < count; i++) array_put(&array, (size_t)i, make_float(at[i]));
    variant packed = convert(TYPE(PACKED_FLOAT64_ARRAY), &array);
    release(&array);
    return packed;
}

static variant read_value(const struct part *part, const void *at) {
    switch (part->kind) {
    case NETCODE_KIND_BOOL:
        return make_bool(*(const uint8_t *)at);
    case NETCODE_KIND_INT:
    case NETCODE_KIND_ENUM:
        return make_int(*(const int32_t *)at);
    case NETCODE_KIND_FLAGS:
        return make_int(*(const uint32_t *)at);
    case NETCODE_KIND_INT64:
    case NETCODE_KIND_REF:
        return make_int(*(const int64_t *)at);
    case NETCODE_KIND_FLOAT:
        return part->count == 1 ? make_float(*(const float *)at) : make(vectors[part->count].type, at);
    case NETCODE_KIND_DOUBLE:
        return part->count == 1 ? make_float(*(const double *)at) : read_doubles(at, part->count);
    case NETCODE_KIND_TEXT:
        return make_string(at);
    case NETCODE_KIND_BYTES:
        return make_bytes((const uint32_t *)at + 1, count_at(at, part->count));
    default:
        return (variant){0};
    }
}

variant read_part(const struct part *part, const void *fields, bool is_read_only) {
    const uint8_t *at = (const uint8_t *)fields + part->offset;
    if (part->shape == SHAPE_VALUE) return read_value(part, at);
    variant whole;
    if (part->shape == SHAPE_STRUCT) {
        whole = make_empty(TYPE(DICTIONARY));
        for (int i = 0; i < part->part_count; i++)
            dictionary_put(&whole, &part->parts[i].key, read_part(&part->parts[i], fields, is_read_only));
    } else {
        size_t count = part->shape == SHAPE_LIST ? count_at(at, part->part_count) : (size_t)part->part_count;
        whole = make_sized(TYPE(ARRAY), count);
        for (size_t i = 0; i < count; i++) array_put(&whole, i, read_part(&part->parts[i], fields, is_read_only));
    }
    if (is_read_only) invoke(&whole, "make_read_only", NULL);
    return whole;
}

int to_member_index(struct call *call, const variant *value, const char *type_name, int count) {
    const char *wanted = to_text(call, value, "a name");
    char name[NETCODE_MAX_NAME + 1];
    for (int i = 0; i < count && ok(call); i++)
        if (netcode_schema_member_name(call->native->schema, type_name, i, name) && strcmp(name, wanted) == 0) return i;
    REFUSE(call, "%s has no \"%s\"", type_name, wanted);
    return 0;
}

static void write_doubles(struct call *call, const struct part *part, const variant *value, double *at) {
    if (type_of(value) == vectors[part->count].type) {
        memcpy(at, to_point(call, value, part->path), (size_t)part->count * sizeof *at);
        return;
    }
    if (to_size(call, value, part->path) != (size_t)part->count)
        REFUSE(call, "%s must have %d numbers", part->path, part->count);
    for (int i = 0; i < part->count && ok(call); i++) {
        variant number = element_of(value, (size_t)i);
        at[i] = to_double(call, &number, part->path);
        release(&number);
    }
}

/* Writes text or bytes, and zeros after them. */
static void write_padded(struct call *call, const struct part *part, struct bytes bytes, uint8_t *at) {
    if (bytes.size > (size_t)part->count)
        REFUSE(call, "%s may have %d bytes, and not %zu", part->path, part->count, bytes.size);
    if (!ok(call)) return;
    memset(at, 0, (size_t)part->count);
    memcpy(at, bytes.data, bytes.size);
}

/* A ProgressBar's value and a number from JSON are floats even when they are whole, so an int field takes those. */
static int32_t to_whole(struct call *call, const variant *value, const char *what) {
    if (type_of(value) == TYPE(FLOAT)) {
        double number = to_double(call, value, what);
        if (number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number) return (int32_t)number;
    }
    return to_int(call, value, what);
}

static void write_value(struct call *call, const struct part *part, const variant *value, void *at) {
    const char *what = part->path, *text;
    struct bytes bytes;
    switch (part->kind) {
    case NETCODE_KIND_BOOL:
        *(uint8_t *)at = to_bool(call, value, what);
        break;
    case NETCODE_KIND_INT:
        *(int32_t *)at = to_whole(call, value, what);
        break;
    case NETCODE_KIND_ENUM:
        *(int32_t *)at = is_text(value) ? to_member_index(call, value, part->type_name, part->count)
                                        : (int32_t)to_ranged(call, value, what, 0, part->count - 1);
        break;
    case NETCODE_KIND_FLAGS:
        *(uint32_t *)at = (uint32_t)to_ranged(call, value, what, 0, (INT64_C(1) << part->count) - 1);
        break;
    case NETCODE_KIND_INT64:
    case NETCODE_KIND_REF:
        *(int64_t *)at = to_int64(call, value, what);
        break;
    case NETCODE_KIND_FLOAT:
        if (part->count == 1)
            *(float *)at = (float)to_double(call, value, what);
        else if (expect(call, value, what, vectors[part->count].type, vectors[part->count].name))
            memcpy(at, content_of(value), (size_t)part->count * sizeof(float));
        break;
    case NETCODE_KIND_DOUBLE:
        if (part->count == 1)
            *(double *)at = to_double(call, value, what);
        else
            write_doubles(call, part, value, at);
        break;
    case NETCODE_KIND_TEXT:
        text = to_text(call, value, what);
        write_padded(call, part, (struct bytes){(const uint8_t *)text, strlen(text)}, at);
        break;
    case NETCODE_KIND_BYTES:
        bytes = to_bytes(call, value, what);
        *(uint32_t *)at = (uint32_t)bytes.size;
        write_padded(call, part, bytes, (uint8_t *)at + sizeof(uint32_t));
        break;
    default:
        REFUSE(call, "%s is of a type that this addon does not know", what);
    }
}

/* A write in progress. "copy" holds the struct's bytes from the offset "start" on. */
struct writing {
    const struct layout *layout;
    const struct part *part;
    uint8_t *copy;
    uint32_t start;
};

static void write_copy(struct call *call, struct writing to, const variant *value);

static void write_field(struct call *call, const char *key, const variant *value, void *context) {
    struct writing to = *(struct writing *)context;
    const struct part *parent = to.part;
    for (int i = 0; i < parent->part_count; i++) {
        to.part = &parent->parts[i];
        if (strcmp(to.part->name, key) != 0) continue;
        write_copy(call, to, value);
        return;
    }
    REFUSE(call, "%s has no field \"%s\"", parent->path, key);
}

static void write_copy(struct call *call, struct writing to, const variant *value) {
    const struct part *part = to.part;
    uint8_t *at = to.copy + (part->offset - to.start);
    if (part->shape == SHAPE_VALUE) {
        write_value(call, part, value, at);
        return;
    }
    if (part->shape == SHAPE_STRUCT) {
        each_entry(call, value, part->path, write_field, &to);
        return;
    }
    size_t count = to_size(call, value, part->path), room = (size_t)part->part_count;
    if (part->shape == SHAPE_LIST) {
        if (count > room) REFUSE(call, "%s may have %zu elements, and not %zu", part->path, room, count);
        memcpy(at, to.layout->defaults + part->offset, part->end - part->offset);
        *(uint32_t *)at = (uint32_t)count;
    } else if (count != room) {
        REFUSE(call, "%s must have %zu elements, and not %zu", part->path, room, count);
    }
    for (size_t i = 0; i < count && ok(call); i++) {
        variant element = element_of(value, i);
        to.part = &part->parts[i];
        write_copy(call, to, &element);
        release(&element);
    }
}

void write_part(struct call *call, const struct layout *layout, const struct part *part, const variant *value,
                void *fields) {
    uint32_t start = part->offset & ~UINT32_C(7); /* so that the copy is aligned as the struct is */
    size_t bytes = part->end - start;
    uint8_t *original = (uint8_t *)fields + start, *copy = memcpy(scratch(call, bytes), original, bytes);
    write_copy(call, (struct writing){layout, part, copy, start}, value);
    if (ok(call)) memcpy(original, copy, bytes);
}

void *to_fields(struct call *call, const variant *value, const struct layout *layout) {
    if (!ok(call)) return NULL;
    uint8_t *fields = memcpy(scratch(call, layout->info.bytes), layout->defaults, layout->info.bytes);
    write_copy(call, (struct writing){layout, &layout->root, fields, 0}, value);
    return fields;
}
