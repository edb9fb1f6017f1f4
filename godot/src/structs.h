/* Converts the C API's own structs, such as a config or some statistics, to and from Dictionaries. */
#ifndef NETCODE_GODOT_STRUCTS_H
#define NETCODE_GODOT_STRUCTS_H

#include "call.h"

enum member_kind {
    MEMBER_BOOL, /* an int */
    MEMBER_INT,
    MEMBER_UINT32,
    MEMBER_INT64, /* signed or not */
    MEMBER_FLOAT,
    MEMBER_DOUBLE,
    MEMBER_POINT,   /* double[3] */
    MEMBER_TEXT,    /* const char * */
    MEMBER_CHARS,   /* char[] */
    MEMBER_BYTES,   /* uint8_t[] */
    MEMBER_ADDRESS, /* struct netcode_address_t */
    MEMBER_SIMULATOR
};

/* One field of a struct. A list of them ends with one that has no name. generated.h has a list for each struct. */
struct member {
    const char *name;
    enum member_kind kind;
    size_t offset, bytes;
};

#define MEMBER(type, name, kind) \
    { #name, MEMBER_##kind, offsetof(struct type, name), sizeof(((struct type *)0)->name) }

variant from_struct(const struct member *members, const void *fields);

/* Is like from_struct, but leaves out each field that is all zeros. */
variant from_sparse_struct(const struct member *members, const void *fields);

/* Writes the fields that a Dictionary has, and leaves the rest. An unknown key is an error. */
void to_struct(struct call *call, const variant *value, const char *what, const struct member *members, void *fields);

/* Returns a new struct that begins with its size, and has the fields of a Dictionary. It lasts until the call ends. */
void *to_sized_struct(struct call *call, const variant *value, const char *what, const struct member *members,
                      size_t bytes);

variant from_transform(const struct netcode_transform_t *transform);

#endif
