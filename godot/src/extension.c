/*
 * The extension's entry point. It registers NetcodeNative, whose methods are the C API with Variants for
 * arguments. The addon's scripts give those methods their types and their help.
 */
#include "layout.h"
#include "loader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static GDExtensionClassLibraryPtr library;
static engine_string class_name, parent_name;

static GDExtensionObjectPtr create_native(void *userdata, GDExtensionBool notify) {
    (void)userdata;
    (void)notify; /* neither this class nor RefCounted does anything at NOTIFICATION_POSTINITIALIZE */
    GDExtensionObjectPtr object = engine.classdb_construct_object2(&parent_name);
    engine.object_set_instance(object, &class_name, allocate(1, sizeof(struct native)));
    return object;
}

static void free_native(void *userdata, GDExtensionClassInstancePtr instance) {
    (void)userdata;
    struct native *native = instance;
    netcode_session_destroy(native->session);
    netcode_schema_destroy(native->schema);
    layouts_destroy(native);
    free(native);
}

static void register_methods(const struct method *methods) {
    engine_string nothing = {0};
    GDExtensionPropertyInfo any_result = {.type = TYPE(NIL),
                                          .name = &nothing,
                                          .class_name = &nothing,
                                          .hint_string = &nothing,
                                          .usage = 1 << 17 /* PROPERTY_USAGE_NIL_IS_VARIANT */};
    for (const struct method *method = methods; method->name; method++) {
        engine_string name = engine_name(method->name);
        /* The engine passes Variants to a method with a variable number of arguments, and never bare pointers. */
        GDExtensionClassMethodInfo info = {.name = &name,
                                           .method_userdata = (void *)method,
                                           .call_func = call_method,
                                           .method_flags = GDEXTENSION_METHOD_FLAG_VARARG,
                                           .has_return_value = true,
                                           .return_value_info = &any_result};
        engine.classdb_register_extension_class_method(library, &class_name, &info);
        engine_name_free(&name);
    }
}

static void log_line(int level, const char *line) {
    if (strcmp(line, netcode_last_error()) == 0) return; /* a failed call is reported where the script made it */
    if (level == NETCODE_LOG_LEVEL_ERROR) {
        char text[MESSAGE_BYTES];
        snprintf(text, sizeof text, "Netcode: %s", line);
        engine.print_warning(text, "log", "addons/netcode", 0, false);
    } else {
        printf("Netcode: %s\n", line);
    }
}

static void initialize(void *userdata, GDExtensionInitializationLevel level) {
    (void)userdata;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    netcode_init();
    netcode_set_log_function(log_line);
    netcode_log_level(NETCODE_LOG_LEVEL_ERROR);

    class_name = engine_name("NetcodeNative");
    parent_name = engine_name("RefCounted");
    GDExtensionClassCreationInfo5 info = {
        .is_exposed = true, .create_instance_func = create_native, .free_instance_func = free_native};
    engine.classdb_register_extension_class5(library, &class_name, &parent_name, &info);
    const struct method *lists[] = {generated_methods, library_methods, schema_methods,
                                    session_methods,   record_methods,  message_methods};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) register_methods(lists[i]);
    loader_register(library);
}

static void deinitialize(void *userdata, GDExtensionInitializationLevel level) {
    (void)userdata;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    loader_unregister(library);
    engine.classdb_unregister_extension_class(library, &class_name);
    engine_name_free(&class_name);
    engine_name_free(&parent_name);
    netcode_set_log_function(NULL); /* the library stays loaded after the extension has gone */
    netcode_term();
}

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

EXPORT GDExtensionBool netcode_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr handle,
                                          GDExtensionInitialization *initialization) {
    library = handle;
    *initialization = (GDExtensionInitialization){.minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
                                                  .initialize = initialize,
                                                  .deinitialize = deinitialize};
    return engine_load(find);
}
