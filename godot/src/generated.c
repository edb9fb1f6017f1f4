// Code generated from the headers by bindings/generate. DO NOT EDIT.
/* The methods that only read their arguments and call the library. */
/* clang-format off */
#include "generated.h"

const struct member channel_stats_members[] = {
    MEMBER(netcode_channel_stats_t, queued_bytes, INT64),
    MEMBER(netcode_channel_stats_t, messages_sent, INT64),
    MEMBER(netcode_channel_stats_t, bytes_sent, INT64),
    MEMBER(netcode_channel_stats_t, messages_received, INT64),
    MEMBER(netcode_channel_stats_t, bytes_received, INT64),
    MEMBER(netcode_channel_stats_t, messages_dropped, INT64),
    {0},
};

const struct member client_info_members[] = {
    MEMBER(netcode_client_info_t, client_id, INT64),
    MEMBER(netcode_client_info_t, user_data, BYTES),
    MEMBER(netcode_client_info_t, host_handle, INT64),
    MEMBER(netcode_client_info_t, address, ADDRESS),
    MEMBER(netcode_client_info_t, revision, INT),
    MEMBER(netcode_client_info_t, build, INT64),
    MEMBER(netcode_client_info_t, ready, BOOL),
    {0},
};

const struct member conditions_members[] = {
    MEMBER(netcode_conditions_t, bytes_per_second, UINT32),
    MEMBER(netcode_conditions_t, queue, DOUBLE),
    MEMBER(netcode_conditions_t, latency, DOUBLE),
    MEMBER(netcode_conditions_t, jitter, DOUBLE),
    MEMBER(netcode_conditions_t, loss, DOUBLE),
    MEMBER(netcode_conditions_t, loss_burst, DOUBLE),
    MEMBER(netcode_conditions_t, duplicate, DOUBLE),
    MEMBER(netcode_conditions_t, reorder, DOUBLE),
    MEMBER(netcode_conditions_t, reorder_delay, DOUBLE),
    {0},
};

const struct member connection_stats_members[] = {
    MEMBER(netcode_connection_stats_t, rtt, DOUBLE),
    MEMBER(netcode_connection_stats_t, jitter, DOUBLE),
    MEMBER(netcode_connection_stats_t, loss, DOUBLE),
    MEMBER(netcode_connection_stats_t, packets_sent, INT64),
    MEMBER(netcode_connection_stats_t, packets_received, INT64),
    MEMBER(netcode_connection_stats_t, packets_lost, INT64),
    MEMBER(netcode_connection_stats_t, bytes_sent, INT64),
    MEMBER(netcode_connection_stats_t, bytes_received, INT64),
    MEMBER(netcode_connection_stats_t, bytes_per_second, INT64),
    MEMBER(netcode_connection_stats_t, queued_bytes, INT64),
    MEMBER(netcode_connection_stats_t, missed_inputs, INT64),
    MEMBER(netcode_connection_stats_t, migrations, INT64),
    MEMBER(netcode_connection_stats_t, extensions, INT),
    MEMBER(netcode_connection_stats_t, max_payload, INT),
    MEMBER(netcode_connection_stats_t, path, INT),
    MEMBER(netcode_connection_stats_t, standby_bytes_per_second, INT),
    MEMBER(netcode_connection_stats_t, standby_rtt, DOUBLE),
    MEMBER(netcode_connection_stats_t, standby_loss, DOUBLE),
    {0},
};

const struct member event_members[] = {
    MEMBER(netcode_event_t, type, INT),
    MEMBER(netcode_event_t, client_index, INT),
    MEMBER(netcode_event_t, client_id, INT64),
    MEMBER(netcode_event_t, record_id, INT64),
    MEMBER(netcode_event_t, reason, INT),
    MEMBER(netcode_event_t, code, INT),
    MEMBER(netcode_event_t, undelivered, INT),
    MEMBER(netcode_event_t, channel, INT),
    MEMBER(netcode_event_t, key, INT),
    MEMBER(netcode_event_t, update, BOOL),
    MEMBER(netcode_event_t, result, INT),
    MEMBER(netcode_event_t, stream_id, INT64),
    MEMBER(netcode_event_t, offset, INT64),
    MEMBER(netcode_event_t, size, INT64),
    MEMBER(netcode_event_t, request_id, INT64),
    MEMBER(netcode_event_t, field, INT),
    MEMBER(netcode_event_t, late, BOOL),
    MEMBER(netcode_event_t, tick, INT64),
    MEMBER(netcode_event_t, provisional_id, INT64),
    MEMBER(netcode_event_t, level, INT64),
    MEMBER(netcode_event_t, rejoin, BOOL),
    {0},
};

const struct member hit_members[] = {
    MEMBER(netcode_hit_t, record_id, INT64),
    MEMBER(netcode_hit_t, distance, DOUBLE),
    MEMBER(netcode_hit_t, point, POINT),
    {0},
};

const struct member ice_config_members[] = {
    MEMBER(netcode_ice_config_t, timeout, FLOAT),
    MEMBER(netcode_ice_config_t, servers, TEXT),
    MEMBER(netcode_ice_config_t, username, TEXT),
    MEMBER(netcode_ice_config_t, password, TEXT),
    MEMBER(netcode_ice_config_t, relay_only, BOOL),
    MEMBER(netcode_ice_config_t, loopback, BOOL),
    {0},
};

const struct member ice_event_members[] = {
    MEMBER(netcode_ice_event_t, type, INT),
    MEMBER(netcode_ice_event_t, failure, INT),
    MEMBER(netcode_ice_event_t, link, INT64),
    MEMBER(netcode_ice_event_t, text, CHARS),
    MEMBER(netcode_ice_event_t, client_id, INT64),
    {0},
};

const struct member memory_members[] = {
    MEMBER(netcode_memory_t, fixed, INT64),
    MEMBER(netcode_memory_t, connection, INT64),
    MEMBER(netcode_memory_t, queues, INT64),
    MEMBER(netcode_memory_t, held_record, INT64),
    MEMBER(netcode_memory_t, changing_record, INT64),
    {0},
};

const struct member playback_status_members[] = {
    MEMBER(netcode_playback_status_t, position, DOUBLE),
    MEMBER(netcode_playback_status_t, duration, DOUBLE),
    MEMBER(netcode_playback_status_t, speed, DOUBLE),
    MEMBER(netcode_playback_status_t, is_cut, BOOL),
    {0},
};

const struct member send_options_members[] = {
    MEMBER(netcode_send_options_t, key, INT),
    MEMBER(netcode_send_options_t, record_id, INT64),
    MEMBER(netcode_send_options_t, update, BOOL),
    MEMBER(netcode_send_options_t, timeout, FLOAT),
    {0},
};

const struct member session_config_members[] = {
    MEMBER(netcode_session_config_t, mode, INT),
    MEMBER(netcode_session_config_t, address, TEXT),
    MEMBER(netcode_session_config_t, address2, TEXT),
    MEMBER(netcode_session_config_t, network_simulator, SIMULATOR),
    MEMBER(netcode_session_config_t, host_handle, INT64),
    MEMBER(netcode_session_config_t, host_transport, BOOL),
    MEMBER(netcode_session_config_t, congestion, INT),
    MEMBER(netcode_session_config_t, send_bytes_per_second, INT),
    MEMBER(netcode_session_config_t, max_clients, INT),
    MEMBER(netcode_session_config_t, protocol_id, INT64),
    MEMBER(netcode_session_config_t, private_key, BYTES),
    MEMBER(netcode_session_config_t, max_connect_token_lifetime, INT),
    MEMBER(netcode_session_config_t, accept_only, INT),
    MEMBER(netcode_session_config_t, local_client_id, INT64),
    MEMBER(netcode_session_config_t, admission_timeout, FLOAT),
    MEMBER(netcode_session_config_t, allow_insecure_joins, BOOL),
    MEMBER(netcode_session_config_t, timeout, FLOAT),
    MEMBER(netcode_session_config_t, stall_timeout, FLOAT),
    MEMBER(netcode_session_config_t, input_delay, INT),
    MEMBER(netcode_session_config_t, max_rollback, FLOAT),
    MEMBER(netcode_session_config_t, correction_time, FLOAT),
    MEMBER(netcode_session_config_t, max_extrapolation, FLOAT),
    MEMBER(netcode_session_config_t, max_rewind, FLOAT),
    MEMBER(netcode_session_config_t, check_hashes, BOOL),
    MEMBER(netcode_session_config_t, wait_for_ready, BOOL),
    MEMBER(netcode_session_config_t, rejoin_grace, FLOAT),
    MEMBER(netcode_session_config_t, build, INT64),
    MEMBER(netcode_session_config_t, production, BOOL),
    MEMBER(netcode_session_config_t, threads, INT),
    MEMBER(netcode_session_config_t, observer_key, BYTES),
    MEMBER(netcode_session_config_t, disabled_extensions, INT),
    MEMBER(netcode_session_config_t, multipath, INT),
    MEMBER(netcode_session_config_t, ice, BOOL),
    MEMBER(netcode_session_config_t, host_timeout, FLOAT),
    MEMBER(netcode_session_config_t, successor_timeout, FLOAT),
    MEMBER(netcode_session_config_t, clip_history, FLOAT),
    {0},
};

const struct member session_stats_members[] = {
    MEMBER(netcode_session_stats_t, clamped, INT64),
    MEMBER(netcode_session_stats_t, not_a_number, INT64),
    MEMBER(netcode_session_stats_t, corrections, INT64),
    MEMBER(netcode_session_stats_t, replayed_ticks, INT64),
    MEMBER(netcode_session_stats_t, hash_checks, INT64),
    MEMBER(netcode_session_stats_t, desyncs, INT64),
    {0},
};

const struct member struct_info_members[] = {
    MEMBER(netcode_struct_info_t, name, CHARS),
    MEMBER(netcode_struct_info_t, kind, INT),
    MEMBER(netcode_struct_info_t, type, INT),
    MEMBER(netcode_struct_info_t, bytes, UINT32),
    MEMBER(netcode_struct_info_t, capacity, INT),
    MEMBER(netcode_struct_info_t, optional_count, INT),
    MEMBER(netcode_struct_info_t, value_count, INT),
    {0},
};

const struct member tick_members[] = {
    MEMBER(netcode_tick_t, number, INT64),
    MEMBER(netcode_tick_t, seconds, DOUBLE),
    MEMBER(netcode_tick_t, skipped, INT64),
    MEMBER(netcode_tick_t, replay, BOOL),
    MEMBER(netcode_tick_t, corrected, INT),
    MEMBER(netcode_tick_t, rolled_back_to, INT64),
    {0},
};

const struct member value_info_members[] = {
    MEMBER(netcode_value_info_t, path, CHARS),
    MEMBER(netcode_value_info_t, type_name, CHARS),
    MEMBER(netcode_value_info_t, kind, INT),
    MEMBER(netcode_value_info_t, count, INT),
    MEMBER(netcode_value_info_t, offset, UINT32),
    MEMBER(netcode_value_info_t, bytes, UINT32),
    MEMBER(netcode_value_info_t, field, INT),
    MEMBER(netcode_value_info_t, bits, INT),
    MEMBER(netcode_value_info_t, is_event, BOOL),
    MEMBER(netcode_value_info_t, transform_part, INT),
    MEMBER(netcode_value_info_t, transform_axis, INT),
    {0},
};

static void session_mode(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    int result = netcode_session_mode(session);
    call->result = make_int((int64_t)result);
}

static void session_port(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    uint16_t result = netcode_session_port(session);
    call->result = make_int((int64_t)result);
}

static void session_receive(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    double time = to_double(call, ARGUMENT(0), "time");
    if (!ok(call)) return;
    netcode_session_receive(session, time);
}

static void session_send(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    netcode_session_send(session);
}

static void session_keep_alive(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    check(call, netcode_session_keep_alive(session));
}

static void session_change_level(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const char *name = to_optional_text(call, ARGUMENT(0), "name");
    if (!ok(call)) return;
    check(call, netcode_session_change_level(session, name));
}

static void session_level(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    uint64_t result = netcode_session_level(session);
    call->result = make_int((int64_t)result);
}

static void session_ready(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t level = to_uint64(call, ARGUMENT(0), "level");
    if (!ok(call)) return;
    check(call, netcode_session_ready(session, level));
}

static void session_connect(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const uint8_t *connect_token = to_exact_bytes(call, ARGUMENT(0), "connect_token", NETCODE_CONNECT_TOKEN_BYTES);
    if (!ok(call)) return;
    check(call, netcode_session_connect(session, connect_token));
}

static void session_connect_insecure(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const char *server_address = to_text(call, ARGUMENT(0), "server_address");
    uint64_t client_id = to_uint64(call, ARGUMENT(1), "client_id");
    if (!ok(call)) return;
    check(call, netcode_session_connect_insecure(session, server_address, client_id));
}

static void session_invite(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t client_id = to_uint64(call, ARGUMENT(0), "client_id");
    const char *address = to_optional_text(call, ARGUMENT(1), "address");
    const uint8_t *user_data = to_optional_bytes(call, ARGUMENT(2), "user_data", NETCODE_USER_DATA_BYTES);
    uint8_t connect_token[NETCODE_CONNECT_TOKEN_BYTES];
    if (!ok(call)) return;
    int result = netcode_session_invite(session, client_id, address, user_data, connect_token);
    if (check(call, result)) call->result = make_bytes(connect_token, sizeof connect_token);
}

static void session_disconnect(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    check(call, netcode_session_disconnect(session));
}

static void session_shutdown(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int code = to_int(call, ARGUMENT(0), "code");
    const char *text = to_optional_text(call, ARGUMENT(1), "text");
    double seconds = to_double(call, ARGUMENT(2), "seconds");
    if (!ok(call)) return;
    check(call, netcode_session_shutdown(session, code, text, seconds));
}

static void session_admit(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t request_id = to_uint64(call, ARGUMENT(0), "request_id");
    if (!ok(call)) return;
    check(call, netcode_session_admit(session, request_id));
}

static void session_reject(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t request_id = to_uint64(call, ARGUMENT(0), "request_id");
    int code = to_int(call, ARGUMENT(1), "code");
    const char *text = to_optional_text(call, ARGUMENT(2), "text");
    if (!ok(call)) return;
    check(call, netcode_session_reject(session, request_id, code, text));
}

static void session_client_index(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    int result = netcode_session_client_index(session);
    call->result = make_int((int64_t)result);
}

static void session_max_clients(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    int result = netcode_session_max_clients(session);
    call->result = make_int((int64_t)result);
}

static void session_client(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    if (!ok(call)) return;
    const struct netcode_client_info_t *result = netcode_session_client(session, client_index);
    call->result = result ? from_struct(client_info_members, result) : make_empty(TYPE(DICTIONARY));
}

static void session_kick(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    int code = to_int(call, ARGUMENT(1), "code");
    const char *text = to_optional_text(call, ARGUMENT(2), "text");
    if (!ok(call)) return;
    check(call, netcode_session_kick(session, client_index, code, text));
}

static void session_end_grace(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t client_id = to_uint64(call, ARGUMENT(0), "client_id");
    if (!ok(call)) return;
    check(call, netcode_session_end_grace(session, client_id));
}

static void session_add_key(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint32_t key_id = to_uint32(call, ARGUMENT(0), "key_id");
    const uint8_t *key = to_exact_bytes(call, ARGUMENT(1), "key", NETCODE_KEY_BYTES);
    if (!ok(call)) return;
    check(call, netcode_session_add_key(session, key_id, key));
}

static void session_remove_key(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint32_t key_id = to_uint32(call, ARGUMENT(0), "key_id");
    if (!ok(call)) return;
    check(call, netcode_session_remove_key(session, key_id));
}

static void record_create(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int type = to_record_type(call, ARGUMENT(0), "type");
    int owner = to_int(call, ARGUMENT(1), "owner");
    if (!ok(call)) return;
    uint64_t result = netcode_record_create(session, type, owner);
    if (check(call, result != 0)) call->result = make_int((int64_t)result);
}

static void record_destroy(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    if (!ok(call)) return;
    check(call, netcode_record_destroy(session, id));
}

static void record_set_owner(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    int owner = to_int(call, ARGUMENT(1), "owner");
    if (!ok(call)) return;
    check(call, netcode_record_set_owner(session, id, owner));
}

static void record_set_key(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    uint64_t key = to_uint64(call, ARGUMENT(1), "key");
    if (!ok(call)) return;
    check(call, netcode_record_set_key(session, id, key));
}

static void record_find(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t key = to_uint64(call, ARGUMENT(0), "key");
    if (!ok(call)) return;
    uint64_t result = netcode_record_find(session, key);
    call->result = make_int((int64_t)result);
}

static void record_owned_by(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int record_type = to_record_type(call, ARGUMENT(0), "record_type");
    int client_index = to_int(call, ARGUMENT(1), "client_index");
    if (!ok(call)) return;
    uint64_t result = netcode_record_owned_by(session, record_type, client_index);
    call->result = make_int((int64_t)result);
}

static void record_set_parent(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    uint64_t parent = to_uint64(call, ARGUMENT(1), "parent");
    if (!ok(call)) return;
    check(call, netcode_record_set_parent(session, id, parent));
}

static void record_transform(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    struct netcode_transform_t transform;
    if (!ok(call)) return;
    int result = netcode_record_transform(session, id, &transform);
    if (check(call, result)) call->result = from_transform(&transform);
}

static void record_drawn_transform(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    struct netcode_transform_t transform;
    if (!ok(call)) return;
    int result = netcode_record_drawn_transform(session, id, &transform);
    if (check(call, result)) call->result = from_transform(&transform);
}

static void player_set_prediction(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    uint64_t id = to_uint64(call, ARGUMENT(1), "id");
    int prediction = to_int(call, ARGUMENT(2), "prediction");
    if (!ok(call)) return;
    check(call, netcode_player_set_prediction(session, client_index, id, prediction));
}

static void engine_state_save(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    struct bytes data = to_bytes(call, ARGUMENT(0), "data");
    if (!ok(call)) return;
    check(call, netcode_engine_state_save(session, data.data, data.size));
}

static void session_draw_time(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    double result = netcode_session_draw_time(session);
    call->result = make_float(result);
}

static void record_teleport(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    if (!ok(call)) return;
    check(call, netcode_record_teleport(session, id));
}

static void record_set_room(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    uint32_t room = to_uint32(call, ARGUMENT(1), "room");
    bool in = to_bool(call, ARGUMENT(2), "in");
    if (!ok(call)) return;
    check(call, netcode_record_set_room(session, id, room, in));
}

static void player_set_room(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    uint32_t room = to_uint32(call, ARGUMENT(1), "room");
    bool in = to_bool(call, ARGUMENT(2), "in");
    if (!ok(call)) return;
    check(call, netcode_player_set_room(session, client_index, room, in));
}

static void player_set_viewpoint(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    const double *position = to_optional_point(call, ARGUMENT(1), "position");
    if (!ok(call)) return;
    check(call, netcode_player_set_viewpoint(session, client_index, position));
}

static void player_set_visibility(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    uint64_t id = to_uint64(call, ARGUMENT(1), "id");
    int visibility = to_int(call, ARGUMENT(2), "visibility");
    if (!ok(call)) return;
    check(call, netcode_player_set_visibility(session, client_index, id, visibility));
}

static void record_set_priority(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    double priority = to_double(call, ARGUMENT(1), "priority");
    if (!ok(call)) return;
    check(call, netcode_record_set_priority(session, id, priority));
}

static void player_set_priority(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    uint64_t id = to_uint64(call, ARGUMENT(1), "id");
    double priority = to_double(call, ARGUMENT(2), "priority");
    if (!ok(call)) return;
    check(call, netcode_player_set_priority(session, client_index, id, priority));
}

static void player_set_role(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    int role = to_role(call, ARGUMENT(1), "role");
    bool granted = to_bool(call, ARGUMENT(2), "granted");
    if (!ok(call)) return;
    check(call, netcode_player_set_role(session, client_index, role, granted));
}

static void player_set_role_in_room(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    int role = to_role(call, ARGUMENT(1), "role");
    uint32_t room = to_uint32(call, ARGUMENT(2), "room");
    bool granted = to_bool(call, ARGUMENT(3), "granted");
    if (!ok(call)) return;
    check(call, netcode_player_set_role_in_room(session, client_index, role, room, granted));
}

static void player_set_role_on_record(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    int role = to_role(call, ARGUMENT(1), "role");
    uint64_t id = to_uint64(call, ARGUMENT(2), "id");
    bool granted = to_bool(call, ARGUMENT(3), "granted");
    if (!ok(call)) return;
    check(call, netcode_player_set_role_on_record(session, client_index, role, id, granted));
}

static void record_veto(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    if (!ok(call)) return;
    check(call, netcode_record_veto(session, id));
}

static void record_request_authority(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    if (!ok(call)) return;
    check(call, netcode_record_request_authority(session, id));
}

static void record_deny_authority(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    int client_index = to_int(call, ARGUMENT(1), "client_index");
    if (!ok(call)) return;
    check(call, netcode_record_deny_authority(session, id, client_index));
}

static void record_release_authority(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    if (!ok(call)) return;
    check(call, netcode_record_release_authority(session, id));
}

static void record_request_create(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int type = to_record_type(call, ARGUMENT(0), "type");
    if (!ok(call)) return;
    uint64_t result = netcode_record_request_create(session, type);
    if (check(call, result != 0)) call->result = make_int((int64_t)result);
}

static void record_request_destroy(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    if (!ok(call)) return;
    check(call, netcode_record_request_destroy(session, id));
}

static void session_save(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    size_t bytes;
    if (!ok(call)) return;
    const void *result = netcode_session_save(session, &bytes);
    if (check(call, result)) call->result = make_bytes(result, bytes);
}

static void session_save_file(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const char *path = to_text(call, ARGUMENT(0), "path");
    if (!ok(call)) return;
    uint64_t result = netcode_session_save_file(session, path);
    if (check(call, result != 0)) call->result = make_int((int64_t)result);
}

static void session_save_in_background(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    uint64_t result = netcode_session_save_in_background(session);
    if (check(call, result != 0)) call->result = make_int((int64_t)result);
}

static void session_load(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    struct bytes save = to_bytes(call, ARGUMENT(0), "save");
    if (!ok(call)) return;
    check(call, netcode_session_load(session, save.data, save.size));
}

static void record_bind(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    uint64_t client_id = to_uint64(call, ARGUMENT(1), "client_id");
    if (!ok(call)) return;
    check(call, netcode_record_bind(session, id, client_id));
}

static void record_unbind(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "id");
    if (!ok(call)) return;
    check(call, netcode_record_unbind(session, id));
}

static void player_save(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t client_id = to_uint64(call, ARGUMENT(0), "client_id");
    size_t bytes;
    if (!ok(call)) return;
    const void *result = netcode_player_save(session, client_id, &bytes);
    if (check(call, result)) call->result = make_bytes(result, bytes);
}

static void player_merge(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t client_id = to_uint64(call, ARGUMENT(0), "client_id");
    struct bytes save = to_bytes(call, ARGUMENT(1), "save");
    if (!ok(call)) return;
    check(call, netcode_player_merge(session, client_id, save.data, save.size));
}

static void player_forget(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t client_id = to_uint64(call, ARGUMENT(0), "client_id");
    if (!ok(call)) return;
    check(call, netcode_player_forget(session, client_id));
}

static void recording_start(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const char *path = to_text(call, ARGUMENT(0), "path");
    if (!ok(call)) return;
    check(call, netcode_recording_start(session, path));
}

static void recording_stop(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    check(call, netcode_recording_stop(session));
}

static void session_clip(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int subject = to_int(call, ARGUMENT(0), "subject");
    int receiver = to_int(call, ARGUMENT(1), "receiver");
    double seconds = to_double(call, ARGUMENT(2), "seconds");
    int reveal = to_int(call, ARGUMENT(3), "reveal");
    size_t bytes;
    if (!ok(call)) return;
    const void *result = netcode_session_clip(session, subject, receiver, seconds, reveal, &bytes);
    if (check(call, result)) call->result = make_bytes(result, bytes);
}

static void playback_open(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    struct bytes recording = to_bytes(call, ARGUMENT(0), "recording");
    if (!ok(call)) return;
    check(call, netcode_playback_open(session, recording.data, recording.size));
}

static void playback_open_file(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const char *path = to_text(call, ARGUMENT(0), "path");
    if (!ok(call)) return;
    check(call, netcode_playback_open_file(session, path));
}

static void playback_seek(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    double seconds = to_double(call, ARGUMENT(0), "seconds");
    if (!ok(call)) return;
    check(call, netcode_playback_seek(session, seconds));
}

static void playback_set_speed(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    double speed = to_double(call, ARGUMENT(0), "speed");
    if (!ok(call)) return;
    check(call, netcode_playback_set_speed(session, speed));
}

static void playback_status(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    struct netcode_playback_status_t status;
    if (!ok(call)) return;
    int result = netcode_playback_status(session, &status);
    if (check(call, result)) call->result = from_struct(playback_status_members, &status);
}

static void session_add_successor(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    const char *address = to_optional_text(call, ARGUMENT(1), "address");
    if (!ok(call)) return;
    check(call, netcode_session_add_successor(session, client_index, address));
}

static void session_remove_successor(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    if (!ok(call)) return;
    check(call, netcode_session_remove_successor(session, client_index));
}

static void session_successor(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    if (!ok(call)) return;
    int result = netcode_session_successor(session, client_index);
    if (check(call, result >= 0)) call->result = make_int((int64_t)result);
}

static void channel_send(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int to = to_int(call, ARGUMENT(0), "to");
    int channel = to_channel(call, ARGUMENT(1), "channel");
    struct bytes data = to_bytes(call, ARGUMENT(2), "data");
    const struct netcode_send_options_t *options = to_sized_struct(call, ARGUMENT(3), "options", send_options_members, sizeof *options);
    if (!ok(call)) return;
    check(call, netcode_channel_send(session, to, channel, data.data, data.size, options));
}

static void channel_space(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int to = to_int(call, ARGUMENT(0), "to");
    int channel = to_channel(call, ARGUMENT(1), "channel");
    if (!ok(call)) return;
    int result = netcode_channel_space(session, to, channel);
    if (check(call, result >= 0)) call->result = make_int((int64_t)result);
}

static void stream_open_file(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int to = to_int(call, ARGUMENT(0), "to");
    const char *name = to_text(call, ARGUMENT(1), "name");
    const char *path = to_text(call, ARGUMENT(2), "path");
    if (!ok(call)) return;
    uint64_t result = netcode_stream_open_file(session, to, name, path);
    if (check(call, result != 0)) call->result = make_int((int64_t)result);
}

static void stream_open(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int to = to_int(call, ARGUMENT(0), "to");
    const char *name = to_text(call, ARGUMENT(1), "name");
    int64_t size = to_int64(call, ARGUMENT(2), "size");
    if (!ok(call)) return;
    uint64_t result = netcode_stream_open(session, to, name, size);
    if (check(call, result != 0)) call->result = make_int((int64_t)result);
}

static void stream_write(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t stream_id = to_uint64(call, ARGUMENT(0), "stream_id");
    struct bytes data = to_bytes(call, ARGUMENT(1), "data");
    if (!ok(call)) return;
    int64_t result = netcode_stream_write(session, stream_id, data.data, data.size);
    if (check(call, result >= 0)) call->result = make_int((int64_t)result);
}

static void stream_finish(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t stream_id = to_uint64(call, ARGUMENT(0), "stream_id");
    if (!ok(call)) return;
    check(call, netcode_stream_finish(session, stream_id));
}

static void stream_accept_file(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t stream_id = to_uint64(call, ARGUMENT(0), "stream_id");
    const char *path = to_text(call, ARGUMENT(1), "path");
    bool resume = to_bool(call, ARGUMENT(2), "resume");
    if (!ok(call)) return;
    check(call, netcode_stream_accept_file(session, stream_id, path, resume));
}

static void stream_accept(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t stream_id = to_uint64(call, ARGUMENT(0), "stream_id");
    struct bytes held = to_bytes(call, ARGUMENT(1), "held");
    if (!ok(call)) return;
    check(call, netcode_stream_accept(session, stream_id, held.data, held.size));
}

static void stream_cancel(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t stream_id = to_uint64(call, ARGUMENT(0), "stream_id");
    if (!ok(call)) return;
    check(call, netcode_stream_cancel(session, stream_id));
}

static void stream_progress(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t stream_id = to_uint64(call, ARGUMENT(0), "stream_id");
    if (!ok(call)) return;
    int64_t result = netcode_stream_progress(session, stream_id);
    if (check(call, result >= 0)) call->result = make_int((int64_t)result);
}

static void session_feed(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t from = to_uint64(call, ARGUMENT(0), "from");
    struct bytes datagram = to_bytes(call, ARGUMENT(1), "datagram");
    if (!ok(call)) return;
    check(call, netcode_session_feed(session, from, datagram.data, datagram.size));
}

static void session_set_conditions(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const struct netcode_conditions_t *conditions = to_sized_struct(call, ARGUMENT(0), "conditions", conditions_members, sizeof *conditions);
    if (!ok(call)) return;
    check(call, netcode_session_set_conditions(session, conditions));
}

static void ice_offer(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const struct netcode_ice_config_t *config = to_sized_struct(call, ARGUMENT(0), "config", ice_config_members, sizeof *config);
    if (!ok(call)) return;
    uint64_t result = netcode_ice_offer(session, config);
    if (check(call, result != 0)) call->result = make_int((int64_t)result);
}

static void ice_answer(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const char *offer = to_text(call, ARGUMENT(0), "offer");
    const struct netcode_ice_config_t *config = to_sized_struct(call, ARGUMENT(1), "config", ice_config_members, sizeof *config);
    if (!ok(call)) return;
    uint64_t result = netcode_ice_answer(session, offer, config);
    if (check(call, result != 0)) call->result = make_int((int64_t)result);
}

static void ice_accept(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    const char *answer = to_text(call, ARGUMENT(0), "answer");
    if (!ok(call)) return;
    check(call, netcode_ice_accept(session, answer));
}

static void ice_close(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t link = to_uint64(call, ARGUMENT(0), "link");
    if (!ok(call)) return;
    check(call, netcode_ice_close(session, link));
}

static void session_connection_stats(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    if (!ok(call)) return;
    const struct netcode_connection_stats_t *result = netcode_session_connection_stats(session, client_index);
    call->result = result ? from_struct(connection_stats_members, result) : make_empty(TYPE(DICTIONARY));
}

static void channel_stats(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    int channel = to_channel(call, ARGUMENT(1), "channel");
    if (!ok(call)) return;
    const struct netcode_channel_stats_t *result = netcode_channel_stats(session, client_index, channel);
    if (check(call, result)) call->result = from_struct(channel_stats_members, result);
}

static void session_stats(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    if (!ok(call)) return;
    const struct netcode_session_stats_t *result = netcode_session_stats(session);
    call->result = result ? from_struct(session_stats_members, result) : make_empty(TYPE(DICTIONARY));
}

static void session_refusals(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int reason = to_int(call, ARGUMENT(0), "reason");
    if (!ok(call)) return;
    uint64_t result = netcode_session_refusals(session, reason);
    call->result = make_int((int64_t)result);
}

static void session_endings(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    int reason = to_int(call, ARGUMENT(0), "reason");
    if (!ok(call)) return;
    uint64_t result = netcode_session_endings(session, reason);
    call->result = make_int((int64_t)result);
}

const struct method generated_methods[] = {
    {"session_mode", session_mode, 0, RESULT_COUNT},
    {"session_port", session_port, 0, TYPE(INT)},
    {"session_receive", session_receive, 1, TYPE(NIL)},
    {"session_send", session_send, 0, TYPE(NIL)},
    {"session_keep_alive", session_keep_alive, 0, RESULT_ERROR},
    {"session_change_level", session_change_level, 1, RESULT_ERROR},
    {"session_level", session_level, 0, TYPE(INT)},
    {"session_ready", session_ready, 1, RESULT_ERROR},
    {"session_connect", session_connect, 1, RESULT_ERROR},
    {"session_connect_insecure", session_connect_insecure, 2, RESULT_ERROR},
    {"session_invite", session_invite, 3, TYPE(PACKED_BYTE_ARRAY)},
    {"session_disconnect", session_disconnect, 0, RESULT_ERROR},
    {"session_shutdown", session_shutdown, 3, RESULT_ERROR},
    {"session_admit", session_admit, 1, RESULT_ERROR},
    {"session_reject", session_reject, 3, RESULT_ERROR},
    {"session_client_index", session_client_index, 0, RESULT_COUNT},
    {"session_max_clients", session_max_clients, 0, TYPE(INT)},
    {"session_client", session_client, 1, TYPE(DICTIONARY)},
    {"session_kick", session_kick, 3, RESULT_ERROR},
    {"session_end_grace", session_end_grace, 1, RESULT_ERROR},
    {"session_add_key", session_add_key, 2, RESULT_ERROR},
    {"session_remove_key", session_remove_key, 1, RESULT_ERROR},
    {"record_create", record_create, 2, TYPE(INT)},
    {"record_destroy", record_destroy, 1, RESULT_ERROR},
    {"record_set_owner", record_set_owner, 2, RESULT_ERROR},
    {"record_set_key", record_set_key, 2, RESULT_ERROR},
    {"record_find", record_find, 1, TYPE(INT)},
    {"record_owned_by", record_owned_by, 2, TYPE(INT)},
    {"record_set_parent", record_set_parent, 2, RESULT_ERROR},
    {"record_transform", record_transform, 1, TYPE(TRANSFORM3D)},
    {"record_drawn_transform", record_drawn_transform, 1, TYPE(TRANSFORM3D)},
    {"player_set_prediction", player_set_prediction, 3, RESULT_ERROR},
    {"engine_state_save", engine_state_save, 1, RESULT_ERROR},
    {"session_draw_time", session_draw_time, 0, TYPE(FLOAT)},
    {"record_teleport", record_teleport, 1, RESULT_ERROR},
    {"record_set_room", record_set_room, 3, RESULT_ERROR},
    {"player_set_room", player_set_room, 3, RESULT_ERROR},
    {"player_set_viewpoint", player_set_viewpoint, 2, RESULT_ERROR},
    {"player_set_visibility", player_set_visibility, 3, RESULT_ERROR},
    {"record_set_priority", record_set_priority, 2, RESULT_ERROR},
    {"player_set_priority", player_set_priority, 3, RESULT_ERROR},
    {"player_set_role", player_set_role, 3, RESULT_ERROR},
    {"player_set_role_in_room", player_set_role_in_room, 4, RESULT_ERROR},
    {"player_set_role_on_record", player_set_role_on_record, 4, RESULT_ERROR},
    {"record_veto", record_veto, 1, RESULT_ERROR},
    {"record_request_authority", record_request_authority, 1, RESULT_ERROR},
    {"record_deny_authority", record_deny_authority, 2, RESULT_ERROR},
    {"record_release_authority", record_release_authority, 1, RESULT_ERROR},
    {"record_request_create", record_request_create, 1, TYPE(INT)},
    {"record_request_destroy", record_request_destroy, 1, RESULT_ERROR},
    {"session_save", session_save, 0, TYPE(PACKED_BYTE_ARRAY)},
    {"session_save_file", session_save_file, 1, TYPE(INT)},
    {"session_save_in_background", session_save_in_background, 0, TYPE(INT)},
    {"session_load", session_load, 1, RESULT_ERROR},
    {"record_bind", record_bind, 2, RESULT_ERROR},
    {"record_unbind", record_unbind, 1, RESULT_ERROR},
    {"player_save", player_save, 1, TYPE(PACKED_BYTE_ARRAY)},
    {"player_merge", player_merge, 2, RESULT_ERROR},
    {"player_forget", player_forget, 1, RESULT_ERROR},
    {"recording_start", recording_start, 1, RESULT_ERROR},
    {"recording_stop", recording_stop, 0, RESULT_ERROR},
    {"session_clip", session_clip, 4, TYPE(PACKED_BYTE_ARRAY)},
    {"playback_open", playback_open, 1, RESULT_ERROR},
    {"playback_open_file", playback_open_file, 1, RESULT_ERROR},
    {"playback_seek", playback_seek, 1, RESULT_ERROR},
    {"playback_set_speed", playback_set_speed, 1, RESULT_ERROR},
    {"playback_status", playback_status, 0, TYPE(DICTIONARY)},
    {"session_add_successor", session_add_successor, 2, RESULT_ERROR},
    {"session_remove_successor", session_remove_successor, 1, RESULT_ERROR},
    {"session_successor", session_successor, 1, RESULT_COUNT},
    {"channel_send", channel_send, 4, RESULT_ERROR},
    {"channel_space", channel_space, 2, RESULT_COUNT},
    {"stream_open_file", stream_open_file, 3, TYPE(INT)},
    {"stream_open", stream_open, 3, TYPE(INT)},
    {"stream_write", stream_write, 2, RESULT_COUNT},
    {"stream_finish", stream_finish, 1, RESULT_ERROR},
    {"stream_accept_file", stream_accept_file, 3, RESULT_ERROR},
    {"stream_accept", stream_accept, 2, RESULT_ERROR},
    {"stream_cancel", stream_cancel, 1, RESULT_ERROR},
    {"stream_progress", stream_progress, 1, RESULT_COUNT},
    {"session_feed", session_feed, 2, RESULT_ERROR},
    {"session_set_conditions", session_set_conditions, 1, RESULT_ERROR},
    {"ice_offer", ice_offer, 1, TYPE(INT)},
    {"ice_answer", ice_answer, 2, TYPE(INT)},
    {"ice_accept", ice_accept, 1, RESULT_ERROR},
    {"ice_close", ice_close, 1, RESULT_ERROR},
    {"session_connection_stats", session_connection_stats, 1, TYPE(DICTIONARY)},
    {"channel_stats", channel_stats, 2, TYPE(DICTIONARY)},
    {"session_stats", session_stats, 0, TYPE(DICTIONARY)},
    {"session_refusals", session_refusals, 1, TYPE(INT)},
    {"session_endings", session_endings, 1, TYPE(INT)},
    {0},
};
