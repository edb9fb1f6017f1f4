/* Reads the arguments of a call. No value from a script reaches the library except through these checks. */
#include "call.h"

#include <limits.h>

static void refuse_type(struct call *call, const variant *value, const char *what, const char *wanted) {
    char name[TYPE_NAME_BYTES];
    REFUSE(call, "%s must be %s, and not %s", what, wanted, type_name_of(value, name));
}

bool expect(struct call *call, const variant *value, const char *what, GDExtensionVariantType type,
            const char *wanted) {
    if (type_of(value) != type) refuse_type(call, value, what, wanted);
    return ok(call);
}

bool is_text(const variant *value) { return type_of(value) == TYPE(STRING) || type_of(value) == TYPE(STRING_NAME); }

bool to_bool(struct call *call, const variant *value, const char *what) {
    return expect(call, value, what, TYPE(BOOL), "a bool") && *(GDExtensionBool *)content_of(value);
}

int64_t to_int64(struct call *call, const variant *value, const char *what) {
    return expect(call, value, what, TYPE(INT), "an int") ? *(int64_t *)content_of(value) : 0;
}

int64_t to_ranged(struct call *call, const variant *value, const char *what, int64_t min, int64_t max) {
    int64_t number = to_int64(call, value, what);
    if (number >= min && number <= max) return number;
    REFUSE(call, "%s must be from %lld to %lld, and not %lld", what, (long long)min, (long long)max, (long long)number);
    return min;
}

int to_int(struct call *call, const variant *value, const char *what) {
    return (int)to_ranged(call, value, what, INT_MIN, INT_MAX);
}

uint32_t to_uint32(struct call *call, const variant *value, const char *what) {
    return (uint32_t)to_ranged(call, value, what, 0, UINT32_MAX);
}

uint64_t to_uint64(struct call *call, const variant *value, const char *what) {
    return (uint64_t)to_int64(call, value, what);
}

double to_double(struct call *call, const variant *value, const char *what) {
    if (type_of(value) == TYPE(INT)) return (double)to_int64(call, value, what);
    return expect(call, value, what, TYPE(FLOAT), "a number") ? *(double *)content_of(value) : 0;
}

const char *to_text(struct call *call, const variant *value, const char *what) {
    if (!is_text(value)) refuse_type(call, value, what, "a String");
    if (!ok(call)) return "";
    engine_string string = {0};
    engine.variant_stringify(value, &string);
    GDExtensionInt bytes = engine.string_to_utf8_chars(&string, NULL, 0);
    char *text = scratch(call, (size_t)bytes + 1);
    engine.string_to_utf8_chars(&string, text, bytes);
    engine_string_free(&string);
    return text;
}

const char *to_optional_text(struct call *call, const variant *value, const char *what) {
    const char *text = to_text(call, value, what);
    return *text ? text : NULL;
}

struct bytes to_bytes(struct call *call, const variant *value, const char *what) {
    size_t size = expect(call, value, what, TYPE(PACKED_BYTE_ARRAY), "a PackedByteArray") ? size_of(value) : 0;
    if (size == 0) return (struct bytes){(const uint8_t *)"", 0};
    return (struct bytes){engine.packed_byte_array_operator_index_const(content_of(value), 0), size};
}

const uint8_t *to_exact_bytes(struct call *call, const variant *value, const char *what, size_t size) {
    struct bytes bytes = to_bytes(call, value, what);
    if (bytes.size != size) REFUSE(call, "%s must have %zu bytes, and not %zu", what, size, bytes.size);
    return bytes.data;
}

const uint8_t *to_optional_bytes(struct call *call, const variant *value, const char *what, size_t size) {
    return to_bytes(call, value, what).size ? to_exact_bytes(call, value, what, size) : NULL;
}

size_t to_size(struct call *call, const variant *value, const char *what) {
    if (type_of(value) < TYPE(ARRAY)) refuse_type(call, value, what, "an Array"); /* the packed arrays follow it */
    return ok(call) ? size_of(value) : 0;
}

const double *to_point(struct call *call, const variant *value, const char *what) {
    double *point = scratch(call, 3 * sizeof *point);
    int count = type_of(value) == TYPE(VECTOR2) ? 2 : 3;
    if (count == 2 || expect(call, value, what, TYPE(VECTOR3), "a Vector2 or a Vector3"))
        for (int axis = 0; axis < count; axis++) point[axis] = ((const float *)content_of(value))[axis];
    return point;
}

const double *to_optional_point(struct call *call, const variant *value, const char *what) {
    return type_of(value) == TYPE(NIL) ? NULL : to_point(call, value, what);
}

static int to_index(struct call *call, const variant *value, const char *what, const char *noun,
                    int (*find)(struct netcode_schema_t *, const char *)) {
    struct netcode_schema_t *schema = schema_of(call);
    const char *name = to_text(call, value, what);
    int index = ok(call) ? find(schema, name) : -1;
    if (index < 0) REFUSE(call, "the schema has no %s \"%s\"", noun, name);
    return index;
}

int to_record_type(struct call *call, const variant *value, const char *what) {
    return to_index(call, value, what, "record type", netcode_schema_record_type);
}

int to_message_type(struct call *call, const variant *value, const char *what) {
    return to_index(call, value, what, "message type", netcode_schema_message_type);
}

int to_channel(struct call *call, const variant *value, const char *what) {
    return to_index(call, value, what, "channel", netcode_schema_channel);
}

int to_role(struct call *call, const variant *value, const char *what) {
    return to_index(call, value, what, "role", netcode_schema_role);
}

void each_entry(struct call *call, const variant *dictionary, const char *what, entry_visitor *visit, void *context) {
    if (!expect(call, dictionary, what, TYPE(DICTIONARY), "a Dictionary")) return;
    variant keys = invoke(dictionary, "keys", NULL);
    for (size_t i = 0, count = size_of(&keys); i < count && ok(call); i++) {
        variant key = element_of(&keys, i), value;
        GDExtensionBool is_valid;
        engine.variant_get(dictionary, &key, &value, &is_valid);
        const char *name = to_text(call, &key, "a key of a Dictionary");
        if (ok(call)) visit(call, name, &value, context);
        release(&value);
        release(&key);
    }
    release(&keys);
}
