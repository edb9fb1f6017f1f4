/* Calls to netcode_session.h. */
#include "fuzz.h"

enum { RECORD_TYPES = 6, PLAYBACK_PLACE = 3 };

static struct netcode_session_t *session(void) { return handle(SESSION); }

/* It is the first session, a server, as long as that lives. */
static struct netcode_session_t *host(void) {
    return objects[SESSION][0] && below(4) ? objects[SESSION][0] : session();
}

static struct netcode_schema_t *parse_schema(void) {
    static char source[MEMORY_BYTES];
    FILE *file = fopen(schema_path, "rb");
    CHECK(file);
    size_t bytes = fread(source, 1, sizeof source, file);
    fclose(file);
    return netcode_schema_create_named("everything", source, bytes);
}

static struct netcode_session_config_t *plain_config(int mode, const char *address) {
    static struct netcode_session_config_t config;
    netcode_default_session_config(&config);
    config.mode = mode, config.address = address, config.max_clients = 3;
    config.network_simulator = objects[SIMULATOR][0] ? objects[SIMULATOR][0] : (void *)1; /* NULL would mean sockets */
    config.private_key[0] = 1;
    config.allow_insecure_joins = mode != NETCODE_SESSION_CLIENT;
    config.host_transport = !below(4), config.wait_for_ready = !below(4), config.check_hashes = !below(2);
    config.rejoin_grace = (float)below(2), config.admission_timeout = below(4) ? 0 : 1, config.threads = !below(8) * 2;
    config.clip_history = below(4) ? 1 : 0, config.host_timeout = config.successor_timeout = below(2) ? 0.5f : 0;
    return &config;
}

static struct netcode_session_config_t *odd_config(void) {
    struct netcode_session_config_t *c = plain_config(small(), address_text());
    int *numbers[] = {&c->congestion,
                      &c->send_bytes_per_second,
                      &c->max_clients,
                      &c->max_connect_token_lifetime,
                      &c->accept_only,
                      &c->input_delay,
                      &c->production,
                      &c->threads,
                      &c->disabled_extensions,
                      &c->multipath,
                      &c->ice};
    float *times[] = {&c->admission_timeout, &c->timeout,           &c->stall_timeout, &c->max_rollback,
                      &c->correction_time,   &c->max_extrapolation, &c->max_rewind,    &c->rejoin_grace,
                      &c->host_timeout,      &c->successor_timeout, &c->clip_history};
    *numbers[below(sizeof numbers / sizeof *numbers)] = small();
    *times[below(sizeof times / sizeof *times)] = (float)real();
    if (!below(4)) c->address2 = address_text();
    if (!below(16)) c->size = below(8);
    return below(16) ? c : NULL;
}

static const struct netcode_send_options_t *options(void) {
    static struct netcode_send_options_t chosen;
    chosen = (struct netcode_send_options_t){below(16) ? sizeof chosen : below(sizeof chosen), below(2) ? 0 : small(),
                                             below(2) ? 0 : id(), !below(4), (float)real()};
    return below(2) ? &chosen : NULL;
}

static const struct netcode_ice_config_t *ice_config(void) {
    static struct netcode_ice_config_t config;
    config = (struct netcode_ice_config_t){
        .size = sizeof config, .timeout = (float)real(), .username = text(), .loopback = 1};
    return &config;
}

static const double *vector(void) {
    static double vectors[2][3];
    static unsigned next;
    double *chosen = vectors[next++ % 2];
    for (int i = 0; i < 3; i++) chosen[i] = real();
    return below(8) ? chosen : NULL;
}

static const char *path(const char *good) { return below(4) ? good : below(2) ? "" : NULL; }

static void join(struct netcode_session_t *server, struct netcode_session_t *client) {
    uint8_t token[NETCODE_CONNECT_TOKEN_BYTES];
    if (netcode_session_invite(server, 1 + below(4), "10.0.0.1:4000", NULL, token))
        netcode_session_connect(client, token);
}

static void poll_event(struct netcode_session_t *s) {
    struct netcode_event_t event;
    if (!netcode_session_poll(s, below(32) ? &event : NULL)) return;
    CHECK_EQUAL(((const char *)event.data)[event.bytes], 0);
    remember(event.record_id), remember(event.stream_id), remember(event.request_id);
    if (!below(4)) return;
    if (event.type == NETCODE_EVENT_JOIN_REQUESTED) netcode_session_admit(s, event.request_id);
    if (event.type == NETCODE_EVENT_LEVEL_STARTED) netcode_session_ready(s, event.level);
    if (event.type == NETCODE_EVENT_CLIENT_READY && below(2))
        netcode_session_add_successor(s, event.client_index, NULL);
    if (event.type == NETCODE_EVENT_STREAM_OFFERED) netcode_stream_accept(s, event.stream_id, NULL, 0);
}

static void scribble(struct netcode_session_t *s) {
    const struct netcode_table_t *table = netcode_session_table(s, (int)below(RECORD_TYPES));
    if (!table) return;
    uint32_t slot = below(table->slots);
    if (remember(table->ids[slot])) scramble((char *)table->rows + slot * table->stride, below(table->stride + 1));
}

static void save_and_load(void) {
    size_t bytes = 0;
    const void *save = netcode_session_save(host(), below(8) ? &bytes : NULL);
    if (save) netcode_session_load(host(), save, below(8) ? bytes : below((uint32_t)bytes));
}

/* It changes the world while the save runs. It then waits, so that the seed alone decides what happens next. */
static void save_in_background(void) {
    struct netcode_session_t *s = host();
    struct netcode_event_t event;
    uint64_t request =
        below(8) ? netcode_session_save_in_background(s) : netcode_session_save_file(s, path(scratch_path));
    if (!request) return;
    scribble(s);
    netcode_record_destroy(s, id());
    for (;; netcode_sleep(0.0001)) {
        netcode_session_receive(s, now);
        while (netcode_session_poll(s, &event)) {
            if (event.type != NETCODE_EVENT_SAVE_FINISHED) continue;
            CHECK(event.request_id == request && event.code != NETCODE_ERROR_INTERNAL);
            return;
        }
    }
}

static void save_and_merge_player(void) {
    size_t bytes = 0;
    const void *save = netcode_player_save(host(), below(5), below(8) ? &bytes : NULL);
    if (save) netcode_player_merge(host(), below(5), save, below(8) ? bytes : below((uint32_t)bytes));
}

static void place(void) {
    const uint64_t keys[] = {below(8) ? 1 : id(), 2, 3, 4, 5, 6, 7};
    struct netcode_session_t *s = session();
    int type = below(8) ? (int)below(RECORD_TYPES) : small(), count = (int)below(9) - 1;
    const struct netcode_table_t *table = netcode_session_table(s, type);
    size_t bytes = table && count >= 0 && below(8) ? (size_t)count * table->stride : length();
    netcode_session_place(s, type, below(16) ? keys : NULL, count, memory(), bytes);
}

/* It is the session that plays recordings, as long as that lives. */
static struct netcode_session_t *viewer(void) {
    return objects[SESSION][PLAYBACK_PLACE] && below(4) ? objects[SESSION][PLAYBACK_PLACE] : session();
}

static void start_recording(void) {
    if (below(4)) remove(scratch_path);
    netcode_recording_start(session(), path(scratch_path));
}

static void clip_and_play(void) {
    size_t bytes = 0;
    int reveal = below(8) ? (int)below(8) : small();
    int subject = below(4) ? (int)below(2) : small(), receiver = below(4) ? (int)below(2) : small();
    const void *clip = netcode_session_clip(host(), subject, receiver, real(), reveal, below(8) ? &bytes : NULL);
    if (clip) netcode_playback_open(viewer(), clip, below(8) ? bytes : below((uint32_t)bytes));
}

static void send_batch(void) {
    struct netcode_outgoing_t batch[2];
    for (int i = 0; i < 2; i++)
        batch[i] =
            (struct netcode_outgoing_t){small(), (int)below(2), small(), (uint32_t)length(), memory(), options()};
    netcode_session_send_batch(session(), below(8) ? batch : NULL, (int)below(4) - 1);
}

static void raycast(void) {
    struct netcode_hit_t hits[NETCODE_MAX_HITS];
    netcode_session_raycast(session(), small(), small(), vector(), vector(), real() * 100, below(8) ? hits : NULL,
                            small());
}

/* Gives a count of transforms that memory() has room for. */
static int transform_count(void) {
    return below(2) ? (int)(MEMORY_BYTES / sizeof(struct netcode_transform_t)) : (int)below(50) - 2;
}

void start_sessions(void) {
    keep(SCHEMA, parse_schema());
    void *schema = objects[SCHEMA][0], **sessions = objects[SESSION];
    int mode = below(2) ? NETCODE_SESSION_DEDICATED_SERVER : NETCODE_SESSION_LISTEN_SERVER;
    CHECK(sessions[0] = netcode_session_create(schema, plain_config(mode, "10.0.0.1:4000"), now));
    for (int i = 1; i < 3; i++) {
        CHECK(sessions[i] = netcode_session_create(schema, plain_config(NETCODE_SESSION_CLIENT, "10.0.0.2:0"), now));
        join(sessions[0], sessions[i]);
    }
    CHECK(sessions[PLAYBACK_PLACE] = netcode_session_create(schema, plain_config(NETCODE_SESSION_PLAYBACK, NULL), now));
    remove(scratch_path);
}

void run_sessions(void) {
    for (int i = 0; i < PLACES; i++) {
        struct netcode_session_t *s = objects[SESSION][i];
        struct netcode_tick_t tick;
        if (!s || !below(16)) continue;
        netcode_session_receive(s, now);
        for (uint32_t polls = below(12); polls > 0; polls--) poll_event(s);
        while (netcode_session_tick(s, &tick) && below(32)) {
            if (!below(4)) remember(netcode_record_create(s, (int)below(RECORD_TYPES), (int)below(3) - 1));
            if (!below(8)) netcode_record_destroy(s, id());
            if (!below(4)) netcode_record_set_parent(s, id(), below(4) ? id() : 0);
            if (!below(4)) netcode_engine_state_save(s, memory(), length());
            if (tick.rolled_back_to) netcode_engine_state_load(s, tick.rolled_back_to, memory(), length());
            CHECK_EQUAL(netcode_session_corrected(s, NULL, 0), tick.corrected);
            scribble(s);
        }
        netcode_session_send(s);
    }
}

static void call_schema(void) {
    CALL(netcode_schema_destroy(keep(SCHEMA, below(2) ? netcode_schema_create(text()) : parse_schema())));
    CALL(netcode_schema_destroy(doomed(SCHEMA)));
    CALL(netcode_schema_record_type(handle(SCHEMA), text()));
    CALL(netcode_schema_channel(handle(SCHEMA), text()));
    CALL(netcode_schema_message_type(handle(SCHEMA), text()));
    CALL(netcode_schema_role(handle(SCHEMA), text()));
    CALL(netcode_schema_hash(handle(SCHEMA)));
    CALL(netcode_schema_struct(handle(SCHEMA), small(), memory()));
    CALL(netcode_schema_value(handle(SCHEMA), small(), small(), memory()));
    CALL(netcode_schema_defaults(handle(SCHEMA), small(), memory(), small()));
    CALL(netcode_schema_struct_index(handle(SCHEMA), text()));
    CALL(netcode_schema_max_encoded_bytes(handle(SCHEMA), small()));
    CALL(netcode_schema_encode(handle(SCHEMA), small(), memory(), memory(), small(), memory(), length()));
    CALL(netcode_schema_decode(handle(SCHEMA), small(), memory(), memory(), small(), memory(), length()));
    CALL(netcode_schema_member_name(handle(SCHEMA), text(), small(), memory()));
}

static void call_frame(void) {
    CALL(netcode_session_config_hazards(odd_config(), memory(), length()));
    CALL(netcode_session_config_memory(handle(SCHEMA), odd_config(), memory()));
    CALL(netcode_session_destroy(keep(SESSION, netcode_session_create(handle(SCHEMA), odd_config(), real()))));
    CALL(netcode_session_destroy(doomed(SESSION)));
    CALL(netcode_session_port(session()));
    CALL(netcode_session_mode(session()));
    CALL(netcode_session_receive(session(), now + real()));
    CALL(poll_event(session()));
    CALL(netcode_session_tick(session(), memory()));
    CALL(netcode_session_send(session()));
    CALL(netcode_session_keep_alive(session()));
    CALL(netcode_session_change_level(host(), text()));
    CALL(netcode_session_level(session()));
    CALL(netcode_session_ready(session(), (uint64_t)small()));
    CALL(netcode_input_set(session(), memory(), length()));
    CALL(netcode_input_get(session(), small(), memory()));
    CALL(netcode_session_connection_stats(session(), small()));
    CALL(netcode_channel_stats(session(), small(), small()));
    CALL(netcode_session_stats(session()));
    CALL(netcode_session_refusals(session(), small()));
    CALL(netcode_session_endings(session(), small()));
}

static void call_joining(void) {
    CALL(join(host(), session()));
    CALL(netcode_session_connect(session(), memory()));
    CALL(netcode_session_connect_insecure(session(), address_text(), id()));
    CALL(netcode_session_invite(host(), id(), address_text(), memory(), memory()));
    CALL(netcode_session_disconnect(below(4) ? host() : session()));
    CALL(netcode_session_shutdown(session(), small(), text(), below(4) ? -1 : real()));
    CALL(netcode_session_admit(host(), id()));
    CALL(netcode_session_reject(host(), id(), small(), text()));
    CALL(netcode_session_client_index(session()));
    CALL(netcode_session_max_clients(session()));
    CALL(netcode_session_client(session(), small()));
    CALL(netcode_session_kick(session(), small(), small(), text()));
    CALL(netcode_session_end_grace(host(), below(5)));
    CALL(netcode_record_kept_for(host(), id(), memory()));
    CALL(netcode_session_add_key(host(), (uint32_t)small(), memory()));
    CALL(netcode_session_remove_key(session(), (uint32_t)small()));
    CALL(netcode_session_add_successor(host(), small(), below(4) ? NULL : address_text()));
    CALL(netcode_session_remove_successor(host(), small()));
    CALL(netcode_session_successor(host(), small()));
    CALL(netcode_session_feed(session(), id(), memory(), length()));
    CALL(netcode_session_drain(session(), memory(), memory()));
    CALL(remember(netcode_ice_offer(session(), ice_config())));
    CALL(netcode_ice_answer(session(), text(), ice_config()));
    CALL(netcode_ice_accept(session(), text()));
    CALL(netcode_ice_poll(session(), memory()));
    CALL(netcode_ice_close(session(), id()));
}

static void call_record(void) {
    CALL(remember(netcode_record_create(host(), small(), small())));
    CALL(netcode_record_destroy(session(), id()));
    CALL(netcode_record_set_owner(host(), id(), small()));
    CALL(netcode_record_data(session(), id()));
    CALL(netcode_record_slot(session(), id()));
    CALL(netcode_record_type(id()));
    CALL(netcode_record_value(session(), id(), text(), memory()));
    CALL(netcode_record_set_present(host(), id(), small(), small()));
    CALL(netcode_record_set_key(host(), id(), id()));
    CALL(netcode_record_find(session(), id()));
    CALL(netcode_session_table(session(), small()));
    CALL(scribble(session()));
    CALL(netcode_record_drawn(session(), id()));
    CALL(netcode_session_draw_time(session()));
    CALL(netcode_record_teleport(session(), id()));
    CALL(netcode_record_rewind(session(), small(), id(), memory(), length()));
    CALL(raycast());
    CALL(netcode_session_hashed_tick(session(), small(), memory()));
    CALL(place());
}

static void call_save(void) {
    CALL(netcode_session_load(host(), memory(), length()));
    CALL(save_and_load());
    CALL(save_in_background());
    CALL(netcode_record_bind(host(), id(), below(5)));
    CALL(netcode_record_unbind(host(), id()));
    CALL(netcode_record_bound_to(host(), id(), memory()));
    CALL(netcode_player_merge(host(), id(), memory(), length()));
    CALL(save_and_merge_player());
    CALL(netcode_player_forget(host(), below(5)));
}

static void call_replay(void) {
    CALL(start_recording());
    CALL(netcode_recording_stop(session()));
    CALL(clip_and_play());
    CALL(netcode_playback_open(viewer(), memory(), length()));
    CALL(netcode_playback_open_file(viewer(), path(scratch_path)));
    CALL(netcode_playback_seek(viewer(), real()));
    CALL(netcode_playback_set_speed(viewer(), real() * 4));
    CALL(netcode_playback_status(viewer(), memory()));
}

static void call_attachment(void) {
    CALL(netcode_record_set_parent(host(), id(), id()));
    CALL(netcode_record_transform(session(), id(), memory()));
    CALL(netcode_record_drawn_transform(session(), id(), memory()));
    CALL(netcode_record_rewind_transform(host(), small(), id(), memory()));
    CALL(netcode_session_transforms(session(), small(), memory(), transform_count()));
    CALL(netcode_session_drawn_transforms(session(), small(), memory(), transform_count()));
    CALL(netcode_player_set_prediction(host(), small(), id(), small()));
    CALL(netcode_session_corrected(session(), memory(), (int)below(9) - 1));
    CALL(netcode_engine_state_save(session(), memory(), length()));
    CALL(netcode_engine_state_load(session(), below(2) ? below(200) : id(), memory(), length()));
}

static void call_access(void) {
    CALL(netcode_record_set_room(host(), id(), (uint32_t)small(), small()));
    CALL(netcode_player_set_room(host(), small(), (uint32_t)small(), small()));
    CALL(netcode_player_set_viewpoint(host(), small(), vector()));
    CALL(netcode_player_set_visibility(host(), small(), id(), small()));
    CALL(netcode_record_set_priority(host(), id(), real()));
    CALL(netcode_player_set_priority(host(), small(), id(), real()));
    CALL(netcode_player_set_role(host(), small(), small(), small()));
    CALL(netcode_player_set_role_in_room(host(), small(), small(), (uint32_t)small(), small()));
    CALL(netcode_player_set_role_on_record(host(), small(), small(), id(), small()));
    CALL(netcode_record_veto(host(), id()));
    CALL(netcode_record_request_authority(session(), id()));
    CALL(netcode_record_deny_authority(host(), id(), small()));
    CALL(netcode_record_release_authority(session(), id()));
    CALL(netcode_record_request_create(session(), small()));
    CALL(netcode_record_request_destroy(session(), id()));
}

static void call_message(void) {
    CALL(netcode_channel_send(session(), small(), small(), memory(), length(), options()));
    CALL(netcode_channel_send(host(), netcode_to_all_but(small()), small(), memory(), length(), options()));
    CALL(netcode_channel_space(session(), small(), small()));
    CALL(netcode_message_send(session(), small(), small(), memory(), length(), options()));
    CALL(send_batch());
    CALL(remember(netcode_request_send(session(), small(), small(), memory(), length(), options())));
    CALL(netcode_request_respond(session(), id(), memory(), length()));
    CALL(remember(netcode_stream_open_file(session(), small(), text(), path(schema_path))));
    CALL(remember(netcode_stream_open(session(), small(), text(), small())));
    CALL(netcode_stream_write(session(), id(), memory(), length()));
    CALL(netcode_stream_finish(session(), id()));
    CALL(netcode_stream_accept_file(session(), id(), path(scratch_path), small()));
    CALL(netcode_stream_accept(session(), id(), memory(), length()));
    CALL(netcode_stream_cancel(session(), id()));
    CALL(netcode_stream_progress(session(), id()));
}

void call_session(void) {
    call_schema();
    call_frame();
    call_joining();
    call_record();
    call_save();
    call_replay();
    call_attachment();
    call_access();
    call_message();
}
