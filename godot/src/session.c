/* The methods that start a session and run its frame. */
#include "generated.h"
#include "layout.h"

static struct netcode_session_config_t to_config(struct call *call, const variant *value) {
    struct netcode_session_config_t config;
    netcode_session_config_init(&config, sizeof config);
    to_struct(call, value, "the config", session_config_members, &config);
    return config;
}

static void session_create(struct call *call) {
    struct netcode_schema_t *schema = schema_of(call);
    struct netcode_session_config_t config = to_config(call, ARGUMENT(0));
    double time = to_double(call, ARGUMENT(1), "time");
    if (call->native->session) REFUSE(call, "the session is already running");
    if (!ok(call)) return;
    call->native->session = netcode_session_create(schema, &config, time);
    check(call, call->native->session);
}

static void session_destroy(struct call *call) {
    struct netcode_session_t *session = call->native->session;
    call->native->session = NULL;
    netcode_session_destroy(session);
}

static void session_config_hazards(struct call *call) {
    struct netcode_session_config_t config = to_config(call, ARGUMENT(0));
    char text[4096] = "";
    if (ok(call) && check(call, netcode_session_config_hazards(&config, text, sizeof text) >= 0))
        call->result = make_string(text);
}

static void session_config_memory(struct call *call) {
    struct netcode_schema_t *schema = schema_of(call);
    struct netcode_session_config_t config = to_config(call, ARGUMENT(0));
    struct netcode_memory_t memory;
    if (ok(call) && check(call, netcode_session_config_memory(schema, &config, &memory)))
        call->result = from_struct(memory_members, &memory);
}

static variant read_event_struct(const struct layout *layout, const struct netcode_event_t *event) {
    if (!layout || event->bytes < layout->info.bytes) return make_empty(TYPE(DICTIONARY));
    return read_part(&layout->root, event->data, false);
}

/* Every kind of event is listed, so that the generator's tests can name a new one. */
static variant read_event_data(struct native *native, const struct netcode_event_t *event) {
    switch (event->type) {
    case NETCODE_EVENT_MESSAGE:
        return read_event_struct(layout_of(native, NETCODE_STRUCT_MESSAGE, event->message_type), event);
    case NETCODE_EVENT_RESPONSE:
        return read_event_struct(layout_of(native, NETCODE_STRUCT_RESPONSE, event->message_type), event);
    case NETCODE_EVENT_RECORD_DESTROYED:
    case NETCODE_EVENT_RECORD_LEFT_SCOPE:
    case NETCODE_EVENT_RECORD_WRITTEN:
        return read_event_struct(layout_of(native, NETCODE_STRUCT_RECORD, event->record_type), event);
    case NETCODE_EVENT_JOIN_REQUESTED:
        return from_struct(client_info_members, event->data);
    case NETCODE_EVENT_SAVE_FINISHED:
        return event->code ? make_string(event->data) : make_bytes(event->data, event->bytes);
    case NETCODE_EVENT_BYTES:
    case NETCODE_EVENT_STREAM_DATA:
        return make_bytes(event->data, event->bytes);
    case NETCODE_EVENT_AUTHORITY_DENIED:
    case NETCODE_EVENT_AUTHORITY_REQUESTED:
    case NETCODE_EVENT_CLIENT_JOINED:
    case NETCODE_EVENT_CLIENT_LEFT:
    case NETCODE_EVENT_CLIENT_READY:
    case NETCODE_EVENT_CONNECTED:
    case NETCODE_EVENT_CREATE_ANSWERED:
    case NETCODE_EVENT_DESYNC:
    case NETCODE_EVENT_DISCONNECTED:
    case NETCODE_EVENT_FIELD_CHANGED:
    case NETCODE_EVENT_GRACE_ENDED:
    case NETCODE_EVENT_HOST_CHANGED:
    case NETCODE_EVENT_HOST_LOST:
    case NETCODE_EVENT_HOST_RETURNED:
    case NETCODE_EVENT_LEVEL_STARTED:
    case NETCODE_EVENT_MISPREDICTED:
    case NETCODE_EVENT_OWNER_CHANGED:
    case NETCODE_EVENT_PLAYBACK_ENDED:
    case NETCODE_EVENT_RECORD_CREATED:
    case NETCODE_EVENT_RECORD_REPLACED:
    case NETCODE_EVENT_RECORD_RETURNED:
    case NETCODE_EVENT_RECORDS_OVERFLOWED:
    case NETCODE_EVENT_REQUEST_FAILED:
    case NETCODE_EVENT_SHUT_DOWN:
    case NETCODE_EVENT_STREAM_ACCEPTED:
    case NETCODE_EVENT_STREAM_ENDED:
    case NETCODE_EVENT_STREAM_OFFERED:
    case NETCODE_EVENT_VIEW_COMPLETE:
        return make_string(event->data); /* which is empty for an event that has no data */
    default:
        return make_bytes(event->data, event->bytes);
    }
}

static void put_type_name(variant *dictionary, const char *key, const struct layout *layout) {
    if (layout) dictionary_put_named(dictionary, key, copy_of(&layout->name));
}

/* Returns the fields of the next event that are not 0, or null. */
static void session_poll(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    struct netcode_event_t event;
    if (!ok(call) || !netcode_session_poll(session, &event)) return;
    struct native *native = call->native;
    call->result = from_sparse_struct(event_members, &event);
    put_type_name(&call->result, "record_type", layout_of(native, NETCODE_STRUCT_RECORD, event.record_type));
    put_type_name(&call->result, "message_type", layout_of(native, NETCODE_STRUCT_MESSAGE, event.message_type));
    dictionary_put_named(&call->result, "data", read_event_data(native, &event));
}

/* Returns the fields of the next tick that are not 0, or null. */
static void session_tick(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    struct netcode_tick_t tick;
    if (ok(call) && netcode_session_tick(session, &tick)) call->result = from_sparse_struct(tick_members, &tick);
}

static const struct layout *input_layout(struct call *call) {
    const struct layout *layout = layout_of(call->native, NETCODE_STRUCT_INPUT, 0);
    if (!layout) fail(call, NETCODE_ERROR_NOT_ALLOWED, "the schema has no input");
    return layout;
}

static void input_set(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const struct layout *layout = input_layout(call);
    const void *fields = to_fields(call, ARGUMENT(0), layout);
    if (ok(call)) check(call, netcode_input_set(session, fields, layout->info.bytes));
}

/* Gives the defaults if there is no such input, so that a step can always read its fields. */
static void input_get(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    if (!ok(call)) return;
    const struct layout *layout = layout_of(call->native, NETCODE_STRUCT_INPUT, 0);
    if (!layout) {
        call->result = make_empty(TYPE(DICTIONARY));
        return;
    }
    const void *fields = netcode_input_get(session, client_index, NULL);
    call->result = read_part(&layout->root, fields ? fields : layout->defaults, false);
}

static void input_is_missing(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index"), is_missing = 0;
    if (ok(call)) call->result = make_bool(!netcode_input_get(session, client_index, &is_missing) || is_missing);
}

static void session_corrected(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    int count = netcode_session_corrected(session, NULL, 0);
    if (!check(call, count >= 0)) return;
    uint64_t *ids = scratch(call, (size_t)count * sizeof *ids);
    netcode_session_corrected(session, ids, count);
    call->result = make_ids(ids, (size_t)count);
}

static void engine_state_load(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t tick = to_uint64(call, ARGUMENT(0), "tick");
    if (!ok(call)) return;
    int bytes = netcode_engine_state_load(session, tick, NULL, 0);
    if (!check(call, bytes >= 0)) return;
    void *data = scratch(call, (size_t)bytes);
    netcode_engine_state_load(session, tick, data, (size_t)bytes);
    call->result = make_bytes(data, (size_t)bytes);
}

static void session_hashed_tick(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    if (!ok(call)) return;
    uint64_t hash = 0, tick = netcode_session_hashed_tick(session, client_index, &hash);
    call->result = make_empty(TYPE(DICTIONARY));
    dictionary_put_named(&call->result, "tick", make_int((int64_t)tick));
    dictionary_put_named(&call->result, "hash", make_int((int64_t)hash));
}

/* Returns the recipient and the bytes of the next datagram, or null. */
static void session_drain(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint8_t datagram[NETCODE_MAX_DATAGRAM_BYTES];
    uint64_t to;
    int bytes = ok(call) ? netcode_session_drain(session, &to, datagram) : 0;
    if (bytes <= 0) return;
    call->result = make_sized(TYPE(ARRAY), 2);
    array_put(&call->result, 0, make_int((int64_t)to));
    array_put(&call->result, 1, make_bytes(datagram, (size_t)bytes));
}

static void ice_poll(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    struct netcode_ice_event_t event;
    if (ok(call) && netcode_ice_poll(session, &event)) call->result = from_struct(ice_event_members, &event);
}

const struct method session_methods[] = {
    {"session_create", session_create, 2, RESULT_ERROR},
    {"session_destroy", session_destroy, 0, TYPE(NIL)},
    {"session_config_hazards", session_config_hazards, 1, TYPE(STRING)},
    {"session_config_memory", session_config_memory, 1, TYPE(DICTIONARY)},
    {"session_poll", session_poll, 0, TYPE(NIL)},
    {"session_tick", session_tick, 0, TYPE(NIL)},
    {"input_set", input_set, 1, RESULT_ERROR},
    {"input_get", input_get, 1, TYPE(DICTIONARY)},
    {"input_is_missing", input_is_missing, 1, TYPE(BOOL)},
    {"session_corrected", session_corrected, 0, TYPE(PACKED_INT64_ARRAY)},
    {"engine_state_load", engine_state_load, 1, TYPE(PACKED_BYTE_ARRAY)},
    {"session_hashed_tick", session_hashed_tick, 1, TYPE(DICTIONARY)},
    {"session_drain", session_drain, 0, TYPE(NIL)},
    {"ice_poll", ice_poll, 0, TYPE(NIL)},
    {0},
};
