/* The methods that read and write tables. A script holds only ids, so it can never reach a row that has gone. */
#include "generated.h"
#include "layout.h"

#include <string.h>

/* What this peer does with a record. NetcodeRecord has the same bits. */
enum { HELD = 1, DRAWN = 2, SIMULATED = 4, FROZEN = 8 };

/* The record in a call's first argument. Its rows are NULL if it is not held, or not drawn. */
struct record {
    uint64_t id;
    const struct layout *layout;
    void *row;
    const void *drawn;
};

static struct record find_record(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    struct record record = {.id = to_uint64(call, ARGUMENT(0), "id")};
    if (!ok(call)) return record;
    record.layout = layout_of(call->native, NETCODE_STRUCT_RECORD, netcode_record_type(record.id));
    if (!record.layout) return record;
    record.row = netcode_record_data(session, record.id);
    record.drawn = netcode_record_drawn(session, record.id);
    return record;
}

static void require_held(struct call *call, const struct record *record, bool is_held) {
    if (is_held) return;
    fail(call, NETCODE_ERROR_NO_RECORD, "this peer holds no %s with the id %llu",
         record->layout ? record->layout->info.name : "record", (unsigned long long)record->id);
}

static const struct netcode_table_t *table_of(struct call *call, const struct record *record) {
    return netcode_session_table(call->native->session, record->layout->info.type);
}

static void record_type(struct call *call) {
    struct record record = find_record(call);
    call->result = record.layout ? copy_of(&record.layout->name) : make_name("");
}

/* A record of a session that has stopped has no bits, which is no mistake. */
static void record_state(struct call *call) {
    struct record record = call->native->session ? find_record(call) : (struct record){0};
    int state = record.drawn ? DRAWN : 0;
    if (record.row) {
        const struct netcode_table_t *table = table_of(call, &record);
        int slot = netcode_record_slot(call->native->session, record.id);
        state |= HELD | (table->simulated[slot] ? SIMULATED : 0) | (table->frozen[slot] ? FROZEN : 0);
    }
    call->result = make_int(state);
}

/* Gives one of the table's other arrays for a record. NetcodeRecord has the same columns. */
static void record_column(struct call *call) {
    enum { OWNER, PRESENT, KEY, TICK };
    struct record record = find_record(call);
    int64_t column = to_ranged(call, ARGUMENT(1), "column", OWNER, TICK);
    require_held(call, &record, record.row || (record.drawn && column < KEY));
    if (!ok(call)) return;
    const struct netcode_table_t *table = table_of(call, &record);
    if (record.row) {
        int slot = netcode_record_slot(call->native->session, record.id);
        int64_t values[] = {table->owners[slot], table->present[slot], (int64_t)table->keys[slot],
                            (int64_t)table->ticks[slot]};
        call->result = make_int(values[column]);
    } else {
        size_t slot = (size_t)((const uint8_t *)record.drawn - (const uint8_t *)table->drawn_rows) / table->stride;
        call->result = make_int(column == OWNER ? (int64_t)table->drawn_owners[slot] : table->drawn_present[slot]);
    }
}

/* Reads from the row or the drawn row, and from the other if the record has only that. The result is a copy, so it is
 * read-only: a script that changed an element would otherwise lose the write, and not be told. */
static void record_get(struct call *call) {
    struct record record = find_record(call);
    const char *path = to_text(call, ARGUMENT(1), "path");
    bool wants_drawn = to_bool(call, ARGUMENT(2), "drawn");
    require_held(call, &record, record.row || record.drawn);
    const struct part *part = part_at(call, record.layout, path);
    if (ok(call))
        call->result = read_part(part, record.drawn && (wants_drawn || !record.row) ? record.drawn : record.row, true);
}

static void record_set(struct call *call) {
    struct record record = find_record(call);
    const char *path = to_text(call, ARGUMENT(1), "path");
    require_held(call, &record, record.row);
    const struct part *part = part_at(call, record.layout, path);
    if (ok(call)) write_part(call, record.layout, part, ARGUMENT(2), record.row);
}

static void record_set_present(struct call *call) {
    struct record record = find_record(call);
    bool is_present = to_bool(call, ARGUMENT(2), "present");
    require_held(call, &record, record.row);
    if (!ok(call)) return;
    int group = to_member_index(call, ARGUMENT(1), record.layout->info.name, record.layout->info.optional_count);
    if (ok(call)) check(call, netcode_record_set_present(call->native->session, record.id, group, is_present));
}

/* Each returns a client id, or null. */
static void ask_client_id(struct call *call, int (*ask)(struct netcode_session_t *, uint64_t, uint64_t *)) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id"), client_id;
    if (!ok(call)) return;
    int found = ask(session, id, &client_id);
    if (check(call, found >= 0) && found) call->result = make_int((int64_t)client_id);
}

static void record_kept_for(struct call *call) { ask_client_id(call, netcode_record_kept_for); }

static void record_bound_to(struct call *call) { ask_client_id(call, netcode_record_bound_to); }

static void record_rewind(struct call *call) {
    struct record record = find_record(call);
    int client_index = to_int(call, ARGUMENT(1), "client_index");
    require_held(call, &record, record.layout);
    if (!ok(call)) return;
    size_t bytes = record.layout->info.bytes;
    void *row = scratch(call, bytes);
    int found = netcode_record_rewind(call->native->session, client_index, record.id, row, bytes);
    if (check(call, found >= 0))
        call->result = found ? read_part(&record.layout->root, row, false) : make_empty(TYPE(DICTIONARY));
}

static void record_rewind_transform(struct call *call) {
    struct record record = find_record(call);
    int client_index = to_int(call, ARGUMENT(1), "client_index");
    if (!ok(call)) return;
    struct netcode_transform_t transform;
    int found = netcode_record_rewind_transform(call->native->session, client_index, record.id, &transform);
    if (check(call, found >= 0) && found) call->result = from_transform(&transform);
}

static void session_raycast(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    int type =
        to_optional_text(call, ARGUMENT(1), "type") ? to_record_type(call, ARGUMENT(1), "type") : NETCODE_ANY_TYPE;
    const double *origin = to_point(call, ARGUMENT(2), "origin");
    const double *direction = to_point(call, ARGUMENT(3), "direction");
    double length = to_double(call, ARGUMENT(4), "length");
    int max_hits = (int)to_ranged(call, ARGUMENT(5), "max_hits", 1, NETCODE_MAX_HITS);
    if (!ok(call)) return;
    struct netcode_hit_t hits[NETCODE_MAX_HITS];
    int count = netcode_session_raycast(session, client_index, type, origin, direction, length, hits, max_hits);
    if (!check(call, count >= 0)) return;
    call->result = make_sized(TYPE(ARRAY), (size_t)count);
    for (int i = 0; i < count; i++) array_put(&call->result, (size_t)i, from_struct(hit_members, &hits[i]));
}

/* Lists the ids of a type's records that are HELD, DRAWN or SIMULATED. */
static void session_ids(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int type = to_record_type(call, ARGUMENT(0), "type");
    int state = to_int(call, ARGUMENT(1), "state");
    if (!ok(call)) return;
    const struct netcode_table_t *table = netcode_session_table(session, type);
    const uint64_t *all = state == DRAWN ? table->drawn_ids : table->ids;
    uint64_t *ids = scratch(call, table->slots * sizeof *ids);
    size_t count = 0;
    for (uint32_t slot = 0; slot < table->slots; slot++)
        if (all[slot] && (state != SIMULATED || table->simulated[slot])) ids[count++] = all[slot];
    call->result = make_ids(ids, count);
}

static void session_transforms(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int type = to_record_type(call, ARGUMENT(0), "type");
    bool is_drawn = to_bool(call, ARGUMENT(1), "drawn");
    if (!ok(call)) return;
    const struct netcode_table_t *table = netcode_session_table(session, type);
    struct netcode_transform_t *transforms = scratch(call, table->slots * sizeof *transforms);
    int count = (int)table->slots;
    if (!check(call, is_drawn ? netcode_session_drawn_transforms(session, type, transforms, count)
                              : netcode_session_transforms(session, type, transforms, count)))
        return;
    const uint64_t *ids = is_drawn ? table->drawn_ids : table->ids;
    call->result = make_empty(TYPE(DICTIONARY));
    for (int slot = 0; slot < count; slot++) {
        variant id = make_int((int64_t)ids[slot]);
        if (ids[slot]) dictionary_put(&call->result, &id, from_transform(&transforms[slot]));
    }
}

/* Copies some bytes over their last copy, and returns whether they differed. */
static bool refresh(uint8_t *copy, const void *now, size_t bytes) {
    if (memcmp(copy, now, bytes) == 0) return false;
    memcpy(copy, now, bytes);
    return true;
}

/* Lists the ids of a type's records that are drawn differently from when it was last called with the same
 * PackedByteArray, in which it keeps each slot's id, row and transform. So a script does no work for a record at rest.
 */
static void session_redrawn(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int type = to_record_type(call, ARGUMENT(0), "type");
    size_t kept_bytes = to_bytes(call, ARGUMENT(1), "copies").size;
    if (!ok(call)) return;
    const struct netcode_table_t *table = netcode_session_table(session, type);
    struct netcode_transform_t *transforms = NULL; /* a child moves with its parent, though its row stays the same */
    if (layout_of(call->native, NETCODE_STRUCT_RECORD, type)->has_parent) {
        transforms = scratch(call, table->slots * sizeof *transforms);
        if (!check(call, netcode_session_drawn_transforms(session, type, transforms, (int)table->slots))) return;
    }
    size_t stride = table->stride, each = sizeof(uint64_t) + stride + (transforms ? sizeof *transforms : 0), count = 0;
    variant size = make_int((int64_t)(each * table->slots));
    if (kept_bytes != each * table->slots) invoke(ARGUMENT(1), "resize", &size);
    uint8_t *copy = engine.packed_byte_array_operator_index(content_of(ARGUMENT(1)), 0);
    uint64_t *ids = scratch(call, table->slots * sizeof *ids);
    for (size_t slot = 0; copy && slot < table->slots; slot++, copy += each) {
        bool differs = refresh(copy, &table->drawn_ids[slot], sizeof *ids);
        if (!table->drawn_ids[slot]) continue;
        differs |= refresh(copy + sizeof *ids, (const uint8_t *)table->drawn_rows + slot * stride, stride);
        if (transforms) differs |= refresh(copy + sizeof *ids + stride, &transforms[slot], sizeof *transforms);
        if (differs) ids[count++] = table->drawn_ids[slot];
    }
    call->result = make_ids(ids, count);
}

/* A placed row is a Dictionary whose keys are paths. */
struct placing {
    const struct layout *layout;
    void *row;
};

static void place_value(struct call *call, const char *path, const variant *value, void *context) {
    const struct placing *to = context;
    const struct part *part = part_at(call, to->layout, path);
    if (ok(call)) write_part(call, to->layout, part, value, to->row);
}

static void session_place(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int type = to_record_type(call, ARGUMENT(0), "type");
    size_t count = to_size(call, ARGUMENT(1), "keys");
    if (to_size(call, ARGUMENT(2), "rows") != count) REFUSE(call, "there must be a row for each key");
    if (!ok(call)) return;
    const struct layout *layout = layout_of(call->native, NETCODE_STRUCT_RECORD, type);
    if (count > (size_t)layout->info.capacity) {
        fail(call, NETCODE_ERROR_TABLE_FULL, "%s has a capacity of %d, and not %zu", layout->info.name,
             layout->info.capacity, count);
        return;
    }
    size_t stride = layout->info.bytes;
    uint64_t *keys = scratch(call, count * sizeof *keys);
    uint8_t *rows = scratch(call, count * stride);
    for (size_t i = 0; i < count && ok(call); i++) {
        variant key = element_of(ARGUMENT(1), i), row = element_of(ARGUMENT(2), i);
        keys[i] = to_uint64(call, &key, "a key");
        struct placing to = {layout, memcpy(rows + i * stride, layout->defaults, stride)};
        each_entry(call, &row, "a row", place_value, &to);
        release(&key);
        release(&row);
    }
    if (ok(call)) check(call, netcode_session_place(session, type, keys, (int)count, rows, count * stride));
}

const struct method record_methods[] = {
    {"record_type", record_type, 1, TYPE(STRING_NAME)},
    {"record_state", record_state, 1, TYPE(INT)},
    {"record_column", record_column, 2, TYPE(INT)},
    {"record_get", record_get, 3, TYPE(NIL)},
    {"record_set", record_set, 3, RESULT_ERROR},
    {"record_set_present", record_set_present, 3, RESULT_ERROR},
    {"record_kept_for", record_kept_for, 1, TYPE(NIL)},
    {"record_bound_to", record_bound_to, 1, TYPE(NIL)},
    {"record_rewind", record_rewind, 2, TYPE(DICTIONARY)},
    {"record_rewind_transform", record_rewind_transform, 2, TYPE(NIL)},
    {"session_raycast", session_raycast, 6, TYPE(ARRAY)},
    {"session_ids", session_ids, 2, TYPE(PACKED_INT64_ARRAY)},
    {"session_redrawn", session_redrawn, 2, TYPE(PACKED_INT64_ARRAY)},
    {"session_transforms", session_transforms, 2, TYPE(DICTIONARY)},
    {"session_place", session_place, 3, RESULT_ERROR},
    {0},
};
