/* Builds each struct's tree of parts, and finds parts in it. */
#include "layout.h"

#include <stdlib.h>
#include <string.h>

static char *copy_text(const char *text, size_t bytes) { return memcpy(allocate(bytes + 1, 1), text, bytes); }

static void free_part(struct part *part) {
    for (int i = 0; i < part->part_count; i++) free_part(&part->parts[i]);
    release(&part->key);
    free(part->parts);
    free(part->path);
    free(part->type_name);
}

/* Makes room for one more part. The array doubles whenever its count is a power of two. */
static struct part *append_part(struct part *parent) {
    size_t count = (size_t)parent->part_count++;
    if ((count & (count - 1)) == 0) {
        struct part *grown = allocate(2 * count, sizeof *grown);
        if (count) memcpy(grown, parent->parts, count * sizeof *grown);
        free(parent->parts);
        parent->parts = grown;
    }
    return &parent->parts[count];
}

/* Returns the length of the first step of a path: "pack" in "pack[2].weight", or "[2]" in "[2].weight". */
static size_t step_length(const char *path) { return *path ? 1 + strcspn(path + 1, ".[") : 0; }

/* Adds a value under a part, whose own path is the first "at" bytes of the value's. Values come in the struct's order,
 * so each step is either to the last part that was added or to a new one. */
static void add_value(struct part *part, const struct netcode_value_info_t *value, size_t at) {
    part->end = value->offset + value->bytes;
    const char *rest = value->path + at;
    if (!*rest) {
        part->kind = value->kind;
        part->count = value->count;
        part->type_name = copy_text(value->type_name, strlen(value->type_name));
        return;
    }
    bool is_element = *rest == '[';
    if (is_element && part->shape == SHAPE_STRUCT) { /* a list looked like a struct while it had only its count */
        free_part(&part->parts[0]);
        part->parts[0] = (struct part){0};
        part->part_count = 0;
        part->shape = SHAPE_LIST;
    }
    if (part->shape == SHAPE_VALUE) part->shape = is_element ? SHAPE_ARRAY : SHAPE_STRUCT;

    size_t end = at + step_length(rest);
    struct part *next = part->part_count ? &part->parts[part->part_count - 1] : NULL;
    if (!next || strlen(next->path) != end || memcmp(next->path, value->path, end) != 0) {
        next = append_part(part);
        next->path = copy_text(value->path, end);
        next->name = next->path + at + (*rest == '.');
        next->offset = value->offset;
        if (!is_element) next->key = make_name(next->name);
    }
    add_value(next, value, end);
}

static const struct layout *completed(struct native *native, struct layout *layout) {
    if (layout->defaults) return layout;
    int index = (int)(layout - native->layouts);
    layout->defaults = allocate(1, layout->info.bytes);
    if (layout->info.bytes) netcode_schema_defaults(native->schema, index, layout->defaults, layout->info.bytes);
    layout->root.shape = SHAPE_STRUCT;
    layout->root.path = copy_text(layout->info.name, strlen(layout->info.name));
    struct netcode_value_info_t value;
    for (int i = 0; i < layout->info.value_count && netcode_schema_value(native->schema, index, i, &value); i++) {
        add_value(&layout->root, &value, 0);
        layout->has_parent |= value.transform_part == NETCODE_TRANSFORM_PARENT;
    }
    return layout;
}

void layouts_create(struct native *native) {
    struct netcode_struct_info_t info;
    while (netcode_schema_struct(native->schema, native->layout_count, &info)) native->layout_count++;
    native->layouts = allocate((size_t)native->layout_count, sizeof *native->layouts);
    for (int i = 0; i < native->layout_count; i++) {
        netcode_schema_struct(native->schema, i, &native->layouts[i].info);
        native->layouts[i].name = make_name(native->layouts[i].info.name);
    }
}

void layouts_destroy(struct native *native) {
    for (int i = 0; i < native->layout_count; i++) {
        free_part(&native->layouts[i].root);
        release(&native->layouts[i].name);
        free(native->layouts[i].defaults);
    }
    free(native->layouts);
    native->layouts = NULL;
    native->layout_count = 0;
}

const struct layout *layout_of(struct native *native, int kind, int type) {
    if (type < 0) return NULL;
    for (int i = kind == NETCODE_STRUCT_RECORD ? type : 0; i < native->layout_count; i++) {
        struct layout *layout = &native->layouts[i];
        if (layout->info.kind == kind && (kind == NETCODE_STRUCT_INPUT || layout->info.type == type))
            return completed(native, layout);
    }
    return NULL;
}

const struct layout *to_layout(struct call *call, const variant *value, const char *what) {
    struct native *native = call->native;
    schema_of(call);
    const char *name = to_text(call, value, what);
    for (int i = 0; i < native->layout_count; i++)
        if (strcmp(native->layouts[i].info.name, name) == 0) return completed(native, &native->layouts[i]);
    REFUSE(call, "the schema has no struct \"%s\"", name);
    return NULL;
}

/* Returns the part whose name is a step such as "weight" or "[2]", or NULL. */
static const struct part *step_into(const struct part *part, const char *step, size_t length) {
    for (int i = 0; i < part->part_count; i++) {
        const char *name = part->parts[i].name;
        if (strncmp(name, step, length) == 0 && !name[length]) return &part->parts[i];
    }
    return NULL;
}

const struct part *part_at(struct call *call, const struct layout *layout, const char *path) {
    if (!ok(call)) return NULL;
    const struct part *part = &layout->root;
    for (const char *rest = path; part && *rest; rest += step_length(rest)) {
        size_t dot = *rest == '.';
        part = step_into(part, rest + dot, step_length(rest) - dot);
    }
    if (!part) REFUSE(call, "%s has no field \"%s\"", layout->info.name, path);
    return part;
}
