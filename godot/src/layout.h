/*
 * Converts the schema's structs, which are rows, messages, responses and the input, to and from Variants. A struct is
 * a Dictionary, and an array or a list is an Array.
 */
#ifndef NETCODE_GODOT_LAYOUT_H
#define NETCODE_GODOT_LAYOUT_H

#include "call.h"

enum shape { SHAPE_VALUE, SHAPE_STRUCT, SHAPE_ARRAY, SHAPE_LIST };

/* A struct, or any part of one. The library lists a struct's values flat, and this is the tree of their paths. */
struct part {
    enum shape shape;
    /* Such as "pack[2].weight", and for a field the last name in it, as text and as a StringName. */
    char *path;
    const char *name;
    variant key;
    /* The bytes that the part covers in the whole struct. A list's start with its count. */
    uint32_t offset, end;
    /* For a value: as in netcode_value_info_t. */
    int kind, count;
    char *type_name;
    /* A struct's fields, or the elements of an array or a list. */
    struct part *parts;
    int part_count;
};

struct layout {
    struct netcode_struct_info_t info;
    variant name;
    /* These are made when the layout is first used. */
    struct part root;
    uint8_t *defaults;
    bool has_parent;
};

/* Lists the structs of an object's new schema, and frees that list. */
void layouts_create(struct native *native);
void layouts_destroy(struct native *native);

/* Returns the layout of a NETCODE_STRUCT kind, for a record type or a message type. It is NULL if there is none. */
const struct layout *layout_of(struct native *native, int kind, int type);

/* Looks up any struct by its name. */
const struct layout *to_layout(struct call *call, const variant *value, const char *what);

/* Returns the part at a path, which is the whole struct for "". */
const struct part *part_at(struct call *call, const struct layout *layout, const char *path);

/* Reads a part from the whole struct. If is_read_only is set, a script cannot change the Arrays and Dictionaries. */
variant read_part(const struct part *part, const void *fields, bool is_read_only);

/* Writes a part of the whole struct, or fails and changes nothing. Fields that a Dictionary lacks stay as they are. */
void write_part(struct call *call, const struct layout *layout, const struct part *part, const variant *value,
                void *fields);

/* Returns a new struct with the fields of a Dictionary, and defaults for the rest. It lasts until the call ends. */
void *to_fields(struct call *call, const variant *value, const struct layout *layout);

/* Returns the index of an enum's value, a flag's bit or an optional group. */
int to_member_index(struct call *call, const variant *value, const char *type_name, int count);

#endif
