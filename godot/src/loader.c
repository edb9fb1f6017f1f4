#include "loader.h"

static engine_string class_name, parent_name;
static variant loader;

/* Calls one of a String's or a StringName's methods that takes a text and returns a bool. */
static bool text_test(GDExtensionVariantType type, const void *content, const char *method, const char *text) {
    variant subject = make(type, content), argument = make_string(text), result = invoke(&subject, method, &argument);
    release(&subject);
    release(&argument);
    return *(GDExtensionBool *)content_of(&result);
}

static bool name_is(GDExtensionConstStringNamePtr name, const char *text) {
    return text_test(TYPE(STRING_NAME), name, "match", text);
}

/* Moves a Variant's content to the result of a virtual method, which starts empty. */
static void give(GDExtensionTypePtr result, variant value) {
    engine.get_variant_to_type_constructor(type_of(&value))(result, &value);
    release(&value);
}

static variant ask_resource_loader(const char *method, const variant *argument) {
    engine_string name = engine_name("ResourceLoader");
    GDExtensionObjectPtr object = engine.global_get_singleton(&name);
    engine_name_free(&name);
    variant singleton = make(TYPE(OBJECT), &object), result = invoke(&singleton, method, argument);
    release(&singleton);
    return result;
}

/* The virtual methods of ResourceFormatLoader. */
#define VIRTUAL(name) \
    static void name(__attribute__((unused)) GDExtensionClassInstancePtr instance, \
                     __attribute__((unused)) const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result)

VIRTUAL(get_recognized_extensions) {
    variant extensions = make_empty(TYPE(PACKED_STRING_ARRAY)), extension = make_string("netcode");
    invoke(&extensions, "append", &extension);
    release(&extension);
    give(result, extensions);
}

VIRTUAL(handles_type) {
    *(GDExtensionBool *)result = name_is(arguments[0], "Resource") || name_is(arguments[0], "NetcodeSchema");
}

static bool is_schema(GDExtensionConstStringPtr path) { return text_test(TYPE(STRING), path, "matchn", "*.netcode"); }

VIRTUAL(get_resource_type) {
    if (is_schema(arguments[0])) give(result, make_string("Resource"));
}

VIRTUAL(get_resource_script_class) {
    if (is_schema(arguments[0])) give(result, make_string("NetcodeSchema"));
}

VIRTUAL(load) {
    variant script_path = make_string("res://addons/netcode/schema.gd"), path = make(TYPE(STRING), arguments[0]);
    variant script = ask_resource_loader("load", &script_path);
    *(variant *)result = invoke(&script, "_load_file", &path);
    release(&script);
    release(&path);
    release(&script_path);
}

static GDExtensionClassCallVirtual find_virtual(void *userdata, GDExtensionConstStringNamePtr name, uint32_t hash) {
    (void)userdata;
    (void)hash;
    if (name_is(name, "_get_recognized_extensions")) return get_recognized_extensions;
    if (name_is(name, "_handles_type")) return handles_type;
    if (name_is(name, "_get_resource_type")) return get_resource_type;
    if (name_is(name, "_get_resource_script_class")) return get_resource_script_class;
    return name_is(name, "_load") ? load : NULL;
}

static GDExtensionObjectPtr create_loader(void *userdata, GDExtensionBool notify) {
    (void)userdata;
    (void)notify;
    GDExtensionObjectPtr object = engine.classdb_construct_object2(&parent_name);
    engine.object_set_instance(object, &class_name, object); /* it has no state of its own */
    return object;
}

static void free_loader(void *userdata, GDExtensionClassInstancePtr instance) {
    (void)userdata;
    (void)instance;
}

void loader_register(GDExtensionClassLibraryPtr library) {
    class_name = engine_name("NetcodeSchemaLoader");
    parent_name = engine_name("ResourceFormatLoader");
    GDExtensionClassCreationInfo5 info = {.is_exposed = true,
                                          .create_instance_func = create_loader,
                                          .free_instance_func = free_loader,
                                          .get_virtual_func = find_virtual};
    engine.classdb_register_extension_class5(library, &class_name, &parent_name, &info);
    GDExtensionObjectPtr object = create_loader(NULL, false);
    loader = make(TYPE(OBJECT), &object);
    ask_resource_loader("add_resource_format_loader", &loader);
}

void loader_unregister(GDExtensionClassLibraryPtr library) {
    ask_resource_loader("remove_resource_format_loader", &loader);
    release(&loader);
    engine.classdb_unregister_extension_class(library, &class_name);
    engine_name_free(&class_name);
    engine_name_free(&parent_name);
}
