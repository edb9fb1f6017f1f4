/* Looking up records. Tables are in C's memory, so finding a row by its id does not enter Go. */
#include "session.h"

int netcode_record_type(uint64_t id) { return id ? (int)(id >> (LNC_INDEX_BITS + LNC_GENERATION_BITS)) : -1; }

static uint32_t index_of(uint64_t id) { return (uint32_t)(id >> LNC_GENERATION_BITS) % (1 << LNC_INDEX_BITS); }

/* Returns NULL if there is no such session or record type. */
static const struct lnc_table *table_at(struct session *s, int type) {
    if (!s || type < 0 || type >= s->shared.table_count) return NULL;
    return &s->shared.tables[type];
}

/* Returns -1 if there is no table, or it does not hold the record. */
static int slot_in(const struct lnc_table *t, uint64_t id) {
    uint32_t index = index_of(id);
    if (!t || index >= t->table.slots) return -1;
    uint32_t slot = t->slot_of[index];
    return t->table.ids[slot] == id ? (int)slot : -1;
}

int netcode_record_slot(struct netcode_session_t *session, uint64_t id) {
    const struct lnc_table *t = table_at(FIND(session), netcode_record_type(id));
    return slot_in(t, id);
}

void *netcode_record_data(struct netcode_session_t *session, uint64_t id) {
    const struct lnc_table *t = table_at(FIND(session), netcode_record_type(id));
    int slot = slot_in(t, id);
    if (slot < 0) return NULL;
    return (uint8_t *)t->table.rows + (size_t)slot * t->table.stride;
}

/* Drawing runs behind the newest state, so a record can still be drawn after its index has gone to a newer record.
 * drawn_slot_of then has the older record's slot. */
const void *netcode_record_drawn(struct netcode_session_t *session, uint64_t id) {
    const struct lnc_table *t = table_at(FIND(session), netcode_record_type(id));
    uint32_t index = index_of(id);
    if (!t || index >= t->table.slots) return NULL;
    uint32_t slot = t->slot_of[index];
    if (t->table.drawn_ids[slot] != id) slot = t->drawn_slot_of[index];
    if (t->table.drawn_ids[slot] != id) return NULL;
    return (const uint8_t *)t->table.drawn_rows + (size_t)slot * t->table.stride;
}

const struct netcode_table_t *netcode_session_table(struct netcode_session_t *session, int type) {
    struct session *s = FIND(session);
    if (!s) return NULL;
    const struct lnc_table *t = table_at(s, type);
    if (t) return &t->table;
    lnc_fail(NETCODE_ERROR_INVALID_ARGUMENT, "there is no record type %d: the schema has %d", type,
             s->shared.table_count);
    return NULL;
}

/* Finding no record is not a failure, so this function and the next log nothing for it. */
uint64_t netcode_record_find(struct netcode_session_t *session, uint64_t key) {
    USE(s, session);
    if (!s) return 0;
    uint64_t id = 0;
    IN_GO(id = lnc_go_record_find(&s->shared, key));
    return id;
}

uint64_t netcode_record_owned_by(struct netcode_session_t *session, int record_type, int client_index) {
    if (!netcode_session_table(session, record_type)) return 0; /* this sets the error for an unknown type */
    USE(s, session);
    if (!s) return 0;
    uint64_t id = 0;
    IN_GO(id = lnc_go_record_owned_by(&s->shared, record_type, client_index));
    return id;
}

void *netcode_record_value(struct netcode_session_t *session, uint64_t id, const char *path,
                           struct netcode_value_info_t *info) {
    USE(s, session);
    if (!s || !CHECK_POINTER(path)) return NULL;
    struct netcode_value_info_t unwanted;
    if (!info) info = &unwanted;
    void *value = NULL;
    IN_GO(value = lnc_go_record_value(&s->shared, id, (char *)path, info));
    lnc_session_flush_log(session, value != NULL);
    return value;
}
