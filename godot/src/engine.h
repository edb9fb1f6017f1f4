/*
 * The few parts of Godot that the extension uses, over the C interface that the engine dumps. Every value crosses as
 * a Variant, so nothing here depends on the hash or the layout of an engine class.
 */
#ifndef NETCODE_GODOT_ENGINE_H
#define NETCODE_GODOT_ENGINE_H

#include <gdextension_interface.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

/* A Variant of a single-precision build of the engine. All zeros is null. A function that takes one by value takes it
 * over, and one that takes a pointer only reads it. */
typedef struct {
    uint64_t opaque[3];
} variant;

/* A String or a StringName, outside a Variant. */
typedef struct {
    void *opaque;
} engine_string;

#define ENGINE_FUNCTIONS(X) \
    X(ArrayOperatorIndex, array_operator_index) \
    X(ClassdbConstructObject2, classdb_construct_object2) \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5) \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class) \
    X(DictionaryOperatorIndex, dictionary_operator_index) \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor) \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter) \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor) \
    X(GlobalGetSingleton, global_get_singleton) \
    X(ObjectSetInstance, object_set_instance) \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index) \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const) \
    X(PackedInt64ArrayOperatorIndex, packed_int64_array_operator_index) \
    X(PrintError, print_error) \
    X(PrintWarning, print_warning) \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars) \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars) \
    X(StringToUtf8Chars, string_to_utf8_chars) \
    X(VariantCall, variant_call) \
    X(VariantConstruct, variant_construct) \
    X(VariantDestroy, variant_destroy) \
    X(VariantGet, variant_get) \
    X(VariantGetIndexed, variant_get_indexed) \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor) \
    X(VariantGetType, variant_get_type) \
    X(VariantGetTypeName, variant_get_type_name) \
    X(VariantNewCopy, variant_new_copy) \
    X(VariantStringify, variant_stringify)

extern struct engine {
#define DECLARE(type, name) GDExtensionInterface##type name;
    ENGINE_FUNCTIONS(DECLARE)
#undef DECLARE
} engine;

/* Fills in "engine". Returns false if this engine lacks a function. */
bool engine_load(GDExtensionInterfaceGetProcAddress find);

engine_string engine_name(const char *text);
void engine_name_free(engine_string *name);
void engine_string_free(engine_string *string);

GDExtensionVariantType type_of(const variant *value);

/* Returns the address of what a Variant holds, such as its int64_t or its three floats. It must not be null. */
void *content_of(const variant *value);

/* Writes the name of a Variant's type, such as "Vector2", and returns the buffer. */
enum { TYPE_NAME_BYTES = 32 };
const char *type_name_of(const variant *value, char buffer[TYPE_NAME_BYTES]);

variant make(GDExtensionVariantType type, const void *content);
variant make_empty(GDExtensionVariantType type);
variant make_bool(bool value);
variant make_int(int64_t value);
variant make_float(double value);
variant make_string(const char *text);
variant make_name(const char *text);
variant make_bytes(const void *data, size_t bytes);
variant make_ids(const uint64_t *ids, size_t count);

/* Makes an array of any type, whose elements are null or 0. */
variant make_sized(GDExtensionVariantType type, size_t count);

variant convert(GDExtensionVariantType type, const variant *value);
variant copy_of(const variant *value);
void release(variant *value);

/* Calls a method of a built-in type or of an object, with one argument or with NULL for none. */
variant invoke(const variant *value, const char *method, const variant *argument);

/* These read an array of any type, or the size of a Dictionary. */
size_t size_of(const variant *collection);
variant element_of(const variant *array, size_t index);

/* These fill an Array from make_sized, and add a key that a Dictionary does not have yet. */
void array_put(variant *array, size_t index, variant value);
void dictionary_put(variant *dictionary, const variant *key, variant value);
void dictionary_put_named(variant *dictionary, const char *key, variant value);

#endif
