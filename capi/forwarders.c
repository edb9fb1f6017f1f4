// Code generated from the headers by bindings/generate. DO NOT EDIT.
/*
 * The functions of netcode_session.h that only check their arguments and call Go. netcode_NAME calls lnc_go_NAME, which
 * is in one of this folder's Go files. To write one by hand, define it in another C file and generate this one again.
 */
/* clang-format off */
#include "session.h"

void netcode_session_send(struct netcode_session_t *session) {
    USE(s, session);
    if (!s) return;
    int ok = 0;
    IN_GO(ok = lnc_go_session_send(&s->shared));
    lnc_session_flush_log(session, ok);
}

int netcode_session_change_level(struct netcode_session_t *session, const char *name) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_change_level(&s->shared, (char *)name));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_ready(struct netcode_session_t *session, uint64_t level) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_ready(&s->shared, level));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_input_set(struct netcode_session_t *session, const void *fields, size_t bytes) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(fields)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_input_set(&s->shared, BYTES_FOR_GO(fields, bytes)));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_connect(struct netcode_session_t *session, const uint8_t *connect_token) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(connect_token)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_connect(&s->shared, (uint8_t *)connect_token));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_connect_insecure(struct netcode_session_t *session, const char *server_address, uint64_t client_id) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(server_address)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_connect_insecure(&s->shared, (char *)server_address, client_id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_invite(struct netcode_session_t *session, uint64_t client_id, const char *address, const uint8_t *user_data, uint8_t *connect_token) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(connect_token)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_invite(&s->shared, client_id, (char *)address, (uint8_t *)user_data, connect_token));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_disconnect(struct netcode_session_t *session) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_disconnect(&s->shared));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_shutdown(struct netcode_session_t *session, int code, const char *text, double seconds) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_shutdown(&s->shared, code, (char *)text, seconds));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_admit(struct netcode_session_t *session, uint64_t request_id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_admit(&s->shared, request_id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_reject(struct netcode_session_t *session, uint64_t request_id, int code, const char *text) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_reject(&s->shared, request_id, code, (char *)text));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_kick(struct netcode_session_t *session, int client_index, int code, const char *text) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_kick(&s->shared, client_index, code, (char *)text));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_end_grace(struct netcode_session_t *session, uint64_t client_id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_end_grace(&s->shared, client_id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_kept_for(struct netcode_session_t *session, uint64_t id, uint64_t *client_id) {
    USE(s, session);
    if (!s) return -1;
    if (!CHECK_POINTER(client_id)) return -1;
    int count = -1;
    IN_GO(lnc_go_record_kept_for(&s->shared, id, client_id, &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

int netcode_session_add_key(struct netcode_session_t *session, uint32_t key_id, const uint8_t *key) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(key)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_add_key(&s->shared, key_id, (uint8_t *)key));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_remove_key(struct netcode_session_t *session, uint32_t key_id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_remove_key(&s->shared, key_id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

uint64_t netcode_record_create(struct netcode_session_t *session, int type, int owner) {
    USE(s, session);
    if (!s) return 0;
    uint64_t result = 0;
    IN_GO(result = lnc_go_record_create(&s->shared, type, owner));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_destroy(struct netcode_session_t *session, uint64_t id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_destroy(&s->shared, id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_set_owner(struct netcode_session_t *session, uint64_t id, int owner) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_set_owner(&s->shared, id, owner));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_set_present(struct netcode_session_t *session, uint64_t id, int optional, int present) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_set_present(&s->shared, id, optional, present));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_set_key(struct netcode_session_t *session, uint64_t id, uint64_t key) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_set_key(&s->shared, id, key));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_set_parent(struct netcode_session_t *session, uint64_t id, uint64_t parent) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_set_parent(&s->shared, id, parent));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_transform(struct netcode_session_t *session, uint64_t id, struct netcode_transform_t *transform) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(transform)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_transform(&s->shared, id, transform));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_drawn_transform(struct netcode_session_t *session, uint64_t id, struct netcode_transform_t *transform) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(transform)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_drawn_transform(&s->shared, id, transform));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_transforms(struct netcode_session_t *session, int type, struct netcode_transform_t *transforms, int count) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(transforms)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_transforms(&s->shared, type, transforms, count));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_drawn_transforms(struct netcode_session_t *session, int type, struct netcode_transform_t *transforms, int count) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(transforms)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_drawn_transforms(&s->shared, type, transforms, count));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_player_set_prediction(struct netcode_session_t *session, int client_index, uint64_t id, int prediction) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_player_set_prediction(&s->shared, client_index, id, prediction));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_corrected(struct netcode_session_t *session, uint64_t *ids, int max_ids) {
    USE(s, session);
    if (!s) return -1;
    int count = -1;
    IN_GO(lnc_go_session_corrected(&s->shared, ids, max_ids, &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

int netcode_engine_state_save(struct netcode_session_t *session, const void *data, size_t bytes) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_BYTES(data, bytes)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_engine_state_save(&s->shared, BYTES_FOR_GO(data, bytes)));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_engine_state_load(struct netcode_session_t *session, uint64_t tick, void *data, size_t capacity) {
    USE(s, session);
    if (!s) return -1;
    int count = -1;
    IN_GO(lnc_go_engine_state_load(&s->shared, tick, data, capacity, &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

int netcode_record_teleport(struct netcode_session_t *session, uint64_t id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_teleport(&s->shared, id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_rewind(struct netcode_session_t *session, int client_index, uint64_t id, void *row, size_t bytes) {
    USE(s, session);
    if (!s) return -1;
    if (!CHECK_POINTER(row)) return -1;
    int count = -1;
    IN_GO(lnc_go_record_rewind(&s->shared, client_index, id, row, bytes, &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

int netcode_record_rewind_transform(struct netcode_session_t *session, int client_index, uint64_t id, struct netcode_transform_t *transform) {
    USE(s, session);
    if (!s) return -1;
    if (!CHECK_POINTER(transform)) return -1;
    int count = -1;
    IN_GO(lnc_go_record_rewind_transform(&s->shared, client_index, id, transform, &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

int netcode_session_raycast(struct netcode_session_t *session, int client_index, int type, const double *origin, const double *direction, double length, struct netcode_hit_t *hits, int max_hits) {
    USE(s, session);
    if (!s) return -1;
    if (!CHECK_POINTER(origin)) return -1;
    if (!CHECK_POINTER(direction)) return -1;
    if (!CHECK_POINTER(hits)) return -1;
    int count = -1;
    IN_GO(lnc_go_session_raycast(&s->shared, client_index, type, (double *)origin, (double *)direction, length, hits, max_hits, &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

int netcode_record_set_room(struct netcode_session_t *session, uint64_t id, uint32_t room, int in) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_set_room(&s->shared, id, room, in));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_player_set_room(struct netcode_session_t *session, int client_index, uint32_t room, int in) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_player_set_room(&s->shared, client_index, room, in));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_player_set_viewpoint(struct netcode_session_t *session, int client_index, const double *position) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_player_set_viewpoint(&s->shared, client_index, (double *)position));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_player_set_visibility(struct netcode_session_t *session, int client_index, uint64_t id, int visibility) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_player_set_visibility(&s->shared, client_index, id, visibility));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_set_priority(struct netcode_session_t *session, uint64_t id, double priority) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_set_priority(&s->shared, id, priority));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_player_set_priority(struct netcode_session_t *session, int client_index, uint64_t id, double priority) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_player_set_priority(&s->shared, client_index, id, priority));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_player_set_role(struct netcode_session_t *session, int client_index, int role, int granted) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_player_set_role(&s->shared, client_index, role, granted));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_player_set_role_in_room(struct netcode_session_t *session, int client_index, int role, uint32_t room, int granted) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_player_set_role_in_room(&s->shared, client_index, role, room, granted));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_player_set_role_on_record(struct netcode_session_t *session, int client_index, int role, uint64_t id, int granted) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_player_set_role_on_record(&s->shared, client_index, role, id, granted));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_veto(struct netcode_session_t *session, uint64_t id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_veto(&s->shared, id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_request_authority(struct netcode_session_t *session, uint64_t id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_request_authority(&s->shared, id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_deny_authority(struct netcode_session_t *session, uint64_t id, int client_index) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_deny_authority(&s->shared, id, client_index));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_release_authority(struct netcode_session_t *session, uint64_t id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_release_authority(&s->shared, id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

uint64_t netcode_record_request_create(struct netcode_session_t *session, int type) {
    USE(s, session);
    if (!s) return 0;
    uint64_t result = 0;
    IN_GO(result = lnc_go_record_request_create(&s->shared, type));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_request_destroy(struct netcode_session_t *session, uint64_t id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_request_destroy(&s->shared, id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

const void *netcode_session_save(struct netcode_session_t *session, size_t *bytes) {
    USE(s, session);
    if (!s) return NULL;
    if (!CHECK_POINTER(bytes)) return NULL;
    const void *result = NULL;
    IN_GO(result = lnc_go_session_save(&s->shared, bytes));
    lnc_session_flush_log(session, result != NULL);
    return result;
}

uint64_t netcode_session_save_file(struct netcode_session_t *session, const char *path) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(path)) return 0;
    uint64_t result = 0;
    IN_GO(result = lnc_go_session_save_file(&s->shared, (char *)path));
    lnc_session_flush_log(session, result != 0);
    return result;
}

uint64_t netcode_session_save_in_background(struct netcode_session_t *session) {
    USE(s, session);
    if (!s) return 0;
    uint64_t result = 0;
    IN_GO(result = lnc_go_session_save_in_background(&s->shared));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_load(struct netcode_session_t *session, const void *save, size_t bytes) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_BYTES(save, bytes)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_load(&s->shared, BYTES_FOR_GO(save, bytes)));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_place(struct netcode_session_t *session, int type, const uint64_t *keys, int count, const void *rows, size_t bytes) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_BYTES(rows, bytes)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_place(&s->shared, type, (uint64_t *)keys, count, BYTES_FOR_GO(rows, bytes)));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_bind(struct netcode_session_t *session, uint64_t id, uint64_t client_id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_bind(&s->shared, id, client_id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_unbind(struct netcode_session_t *session, uint64_t id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_record_unbind(&s->shared, id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_record_bound_to(struct netcode_session_t *session, uint64_t id, uint64_t *client_id) {
    USE(s, session);
    if (!s) return -1;
    if (!CHECK_POINTER(client_id)) return -1;
    int count = -1;
    IN_GO(lnc_go_record_bound_to(&s->shared, id, client_id, &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

const void *netcode_player_save(struct netcode_session_t *session, uint64_t client_id, size_t *bytes) {
    USE(s, session);
    if (!s) return NULL;
    if (!CHECK_POINTER(bytes)) return NULL;
    const void *result = NULL;
    IN_GO(result = lnc_go_player_save(&s->shared, client_id, bytes));
    lnc_session_flush_log(session, result != NULL);
    return result;
}

int netcode_player_merge(struct netcode_session_t *session, uint64_t client_id, const void *save, size_t bytes) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_BYTES(save, bytes)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_player_merge(&s->shared, client_id, BYTES_FOR_GO(save, bytes)));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_player_forget(struct netcode_session_t *session, uint64_t client_id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_player_forget(&s->shared, client_id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_recording_start(struct netcode_session_t *session, const char *path) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(path)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_recording_start(&s->shared, (char *)path));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_recording_stop(struct netcode_session_t *session) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_recording_stop(&s->shared));
    lnc_session_flush_log(session, result != 0);
    return result;
}

const void *netcode_session_clip(struct netcode_session_t *session, int subject, int receiver, double seconds, int reveal, size_t *bytes) {
    USE(s, session);
    if (!s) return NULL;
    if (!CHECK_POINTER(bytes)) return NULL;
    const void *result = NULL;
    IN_GO(result = lnc_go_session_clip(&s->shared, subject, receiver, seconds, reveal, bytes));
    lnc_session_flush_log(session, result != NULL);
    return result;
}

int netcode_playback_open(struct netcode_session_t *session, const void *recording, size_t bytes) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_BYTES(recording, bytes)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_playback_open(&s->shared, BYTES_FOR_GO(recording, bytes)));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_playback_open_file(struct netcode_session_t *session, const char *path) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(path)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_playback_open_file(&s->shared, (char *)path));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_playback_seek(struct netcode_session_t *session, double seconds) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_playback_seek(&s->shared, seconds));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_playback_set_speed(struct netcode_session_t *session, double speed) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_playback_set_speed(&s->shared, speed));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_playback_status(struct netcode_session_t *session, struct netcode_playback_status_t *status) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(status)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_playback_status(&s->shared, status));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_add_successor(struct netcode_session_t *session, int client_index, const char *address) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_add_successor(&s->shared, client_index, (char *)address));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_remove_successor(struct netcode_session_t *session, int client_index) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_remove_successor(&s->shared, client_index));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_session_successor(struct netcode_session_t *session, int client_index) {
    USE(s, session);
    if (!s) return -1;
    int count = -1;
    IN_GO(lnc_go_session_successor(&s->shared, client_index, &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

int netcode_channel_space(struct netcode_session_t *session, int to, int channel) {
    USE(s, session);
    if (!s) return -1;
    int count = -1;
    IN_GO(lnc_go_channel_space(&s->shared, to, channel, &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

uint64_t netcode_request_send(struct netcode_session_t *session, int to, int message_type, const void *fields, size_t bytes, const struct netcode_send_options_t *options) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_BYTES(fields, bytes)) return 0;
    struct netcode_send_options_t options_copy = {0};
    if (options && !lnc_copy_sized(&options_copy, sizeof options_copy, options, "send options")) return 0;
    uint64_t result = 0;
    IN_GO(result = lnc_go_request_send(&s->shared, to, message_type, BYTES_FOR_GO(fields, bytes), &options_copy));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_request_respond(struct netcode_session_t *session, uint64_t request_id, const void *fields, size_t bytes) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_BYTES(fields, bytes)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_request_respond(&s->shared, request_id, BYTES_FOR_GO(fields, bytes)));
    lnc_session_flush_log(session, result != 0);
    return result;
}

uint64_t netcode_stream_open_file(struct netcode_session_t *session, int to, const char *name, const char *path) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(name)) return 0;
    if (!CHECK_POINTER(path)) return 0;
    uint64_t result = 0;
    IN_GO(result = lnc_go_stream_open_file(&s->shared, to, (char *)name, (char *)path));
    lnc_session_flush_log(session, result != 0);
    return result;
}

uint64_t netcode_stream_open(struct netcode_session_t *session, int to, const char *name, int64_t size) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(name)) return 0;
    uint64_t result = 0;
    IN_GO(result = lnc_go_stream_open(&s->shared, to, (char *)name, size));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int64_t netcode_stream_write(struct netcode_session_t *session, uint64_t stream_id, const void *data, size_t bytes) {
    USE(s, session);
    if (!s) return -1;
    if (!CHECK_BYTES(data, bytes)) return -1;
    int64_t count = -1;
    IN_GO(lnc_go_stream_write(&s->shared, stream_id, BYTES_FOR_GO(data, bytes), &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

int netcode_stream_finish(struct netcode_session_t *session, uint64_t stream_id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_stream_finish(&s->shared, stream_id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_stream_accept_file(struct netcode_session_t *session, uint64_t stream_id, const char *path, int resume) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(path)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_stream_accept_file(&s->shared, stream_id, (char *)path, resume));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_stream_accept(struct netcode_session_t *session, uint64_t stream_id, const void *held, size_t held_bytes) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_BYTES(held, held_bytes)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_stream_accept(&s->shared, stream_id, BYTES_FOR_GO(held, held_bytes)));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_stream_cancel(struct netcode_session_t *session, uint64_t stream_id) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_stream_cancel(&s->shared, stream_id));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int64_t netcode_stream_progress(struct netcode_session_t *session, uint64_t stream_id) {
    USE(s, session);
    if (!s) return -1;
    int64_t count = -1;
    IN_GO(lnc_go_stream_progress(&s->shared, stream_id, &count));
    lnc_session_flush_log(session, count >= 0);
    return count;
}

int netcode_session_set_conditions(struct netcode_session_t *session, const struct netcode_conditions_t *conditions) {
    USE(s, session);
    if (!s) return 0;
    struct netcode_conditions_t conditions_copy = {0};
    if (conditions && !lnc_copy_sized(&conditions_copy, sizeof conditions_copy, conditions, "conditions")) return 0;
    int result = 0;
    IN_GO(result = lnc_go_session_set_conditions(&s->shared, &conditions_copy));
    lnc_session_flush_log(session, result != 0);
    return result;
}

uint64_t netcode_ice_offer(struct netcode_session_t *session, const struct netcode_ice_config_t *config) {
    USE(s, session);
    if (!s) return 0;
    struct netcode_ice_config_t config_copy = {0};
    if (config && !lnc_copy_sized(&config_copy, sizeof config_copy, config, "ICE config")) return 0;
    uint64_t result = 0;
    IN_GO(result = lnc_go_ice_offer(&s->shared, &config_copy));
    lnc_session_flush_log(session, result != 0);
    return result;
}

uint64_t netcode_ice_answer(struct netcode_session_t *session, const char *offer, const struct netcode_ice_config_t *config) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(offer)) return 0;
    struct netcode_ice_config_t config_copy = {0};
    if (config && !lnc_copy_sized(&config_copy, sizeof config_copy, config, "ICE config")) return 0;
    uint64_t result = 0;
    IN_GO(result = lnc_go_ice_answer(&s->shared, (char *)offer, &config_copy));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_ice_accept(struct netcode_session_t *session, const char *answer) {
    USE(s, session);
    if (!s) return 0;
    if (!CHECK_POINTER(answer)) return 0;
    int result = 0;
    IN_GO(result = lnc_go_ice_accept(&s->shared, (char *)answer));
    lnc_session_flush_log(session, result != 0);
    return result;
}

int netcode_ice_close(struct netcode_session_t *session, uint64_t link) {
    USE(s, session);
    if (!s) return 0;
    int result = 0;
    IN_GO(result = lnc_go_ice_close(&s->shared, link));
    lnc_session_flush_log(session, result != 0);
    return result;
}
