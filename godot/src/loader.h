/*
 * NetcodeSchemaLoader, which loads a .netcode file as a NetcodeSchema. It is not a script, because the editor finds a
 * script's loader only after its first scan of a project. A new checkout's first export would then lack its schemas.
 */
#ifndef NETCODE_GODOT_LOADER_H
#define NETCODE_GODOT_LOADER_H

#include "engine.h"

void loader_register(GDExtensionClassLibraryPtr library);
void loader_unregister(GDExtensionClassLibraryPtr library);

#endif
