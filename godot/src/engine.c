#include "engine.h"

#include <stdlib.h>
#include <string.h>

struct engine engine;

static GDExtensionVariantFromTypeConstructorFunc makers[TYPE(VARIANT_MAX)];
static GDExtensionVariantGetInternalPtrFunc content_getters[TYPE(VARIANT_MAX)];

bool engine_load(GDExtensionInterfaceGetProcAddress find) {
#define LOAD(type, name) \
    engine.name = (GDExtensionInterface##type)(void (*)(void))find(#name); \
    if (!engine.name) return false;
    ENGINE_FUNCTIONS(LOAD)
#undef LOAD
    for (int type = TYPE(BOOL); type < TYPE(VARIANT_MAX); type++) {
        makers[type] = engine.get_variant_from_type_constructor(type);
        content_getters[type] = engine.variant_get_ptr_internal_getter(type);
    }
    return true;
}

engine_string engine_name(const char *text) {
    engine_string name;
    engine.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void engine_name_free(engine_string *name) { engine.variant_get_ptr_destructor(TYPE(STRING_NAME))(name); }

void engine_string_free(engine_string *string) { engine.variant_get_ptr_destructor(TYPE(STRING))(string); }

GDExtensionVariantType type_of(const variant *value) { return engine.variant_get_type(value); }

void *content_of(const variant *value) { return content_getters[type_of(value)]((variant *)value); }

const char *type_name_of(const variant *value, char buffer[TYPE_NAME_BYTES]) {
    if (type_of(value) == TYPE(NIL)) return "null";
    engine_string name;
    engine.variant_get_type_name(type_of(value), &name);
    memset(buffer, 0, TYPE_NAME_BYTES);
    engine.string_to_utf8_chars(&name, buffer, TYPE_NAME_BYTES - 1);
    engine_string_free(&name);
    return buffer;
}

variant make(GDExtensionVariantType type, const void *content) {
    variant made;
    makers[type](&made, (void *)content);
    return made;
}

static variant construct(GDExtensionVariantType type, GDExtensionConstVariantPtr argument) {
    variant made;
    GDExtensionCallError error;
    engine.variant_construct(type, &made, &argument, argument != NULL, &error);
    return made;
}

variant make_empty(GDExtensionVariantType type) { return construct(type, NULL); }

variant convert(GDExtensionVariantType type, const variant *value) { return construct(type, value); }

variant make_bool(bool value) { return make(TYPE(BOOL), &(GDExtensionBool){value}); }

variant make_int(int64_t value) { return make(TYPE(INT), &value); }

variant make_float(double value) { return make(TYPE(FLOAT), &value); }

variant make_string(const char *text) {
    /* Godot drops one leading U+FEFF as a byte order mark, so text that starts with one is given a second. */
    static const char mark[] = "\xef\xbb\xbf";
    size_t mark_bytes = sizeof mark - 1;
    char *marked = strncmp(text, mark, mark_bytes) == 0 ? malloc(mark_bytes + strlen(text) + 1) : NULL;
    if (marked) strcat(strcpy(marked, mark), text);
    engine_string string;
    engine.string_new_with_utf8_chars(&string, marked ? marked : text);
    free(marked);
    variant made = make(TYPE(STRING), &string);
    engine_string_free(&string);
    return made;
}

variant make_name(const char *text) {
    engine_string name = engine_name(text);
    variant made = make(TYPE(STRING_NAME), &name);
    engine_name_free(&name);
    return made;
}

variant make_sized(GDExtensionVariantType type, size_t count) {
    variant array = make_empty(type), size = make_int((int64_t)count);
    invoke(&array, "resize", &size);
    return array;
}

variant make_bytes(const void *data, size_t bytes) {
    variant array = make_sized(TYPE(PACKED_BYTE_ARRAY), bytes);
    if (bytes) memcpy(engine.packed_byte_array_operator_index(content_of(&array), 0), data, bytes);
    return array;
}

variant make_ids(const uint64_t *ids, size_t count) {
    variant array = make_sized(TYPE(PACKED_INT64_ARRAY), count);
    if (count) memcpy(engine.packed_int64_array_operator_index(content_of(&array), 0), ids, count * sizeof *ids);
    return array;
}

variant copy_of(const variant *value) {
    variant copy;
    engine.variant_new_copy(&copy, value);
    return copy;
}

void release(variant *value) {
    engine.variant_destroy(value);
    *value = (variant){0};
}

variant invoke(const variant *value, const char *method, const variant *argument) {
    engine_string name = engine_name(method);
    GDExtensionConstVariantPtr arguments[] = {argument};
    GDExtensionCallError error;
    variant result;
    engine.variant_call((variant *)value, &name, arguments, argument != NULL, &result, &error);
    engine_name_free(&name);
    return result;
}

size_t size_of(const variant *collection) {
    variant size = invoke(collection, "size", NULL);
    return (size_t)(*(int64_t *)content_of(&size));
}

variant element_of(const variant *array, size_t index) {
    variant element;
    GDExtensionBool is_valid, is_outside;
    engine.variant_get_indexed(array, (GDExtensionInt)index, &element, &is_valid, &is_outside);
    return element;
}

void array_put(variant *array, size_t index, variant value) {
    *(variant *)engine.array_operator_index(content_of(array), (GDExtensionInt)index) = value;
}

void dictionary_put(variant *dictionary, const variant *key, variant value) {
    *(variant *)engine.dictionary_operator_index(content_of(dictionary), key) = value;
}

void dictionary_put_named(variant *dictionary, const char *key, variant value) {
    variant name = make_name(key);
    dictionary_put(dictionary, &name, value);
    release(&name);
}
