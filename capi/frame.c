/*
 * A session's frame: receiving, ticking, and reading the running tick's inputs. frame.go has the Go side.
 * netcode_session_poll is in events.c, and netcode_input_set and netcode_session_send are in forwarders.c.
 */
#include "session.h"

void netcode_session_receive(struct netcode_session_t *session, double time) {
    USE(s, session);
    if (!s) return;
    lnc_payloads_reset(s, 1);
    int ok = 0;
    IN_GO(ok = lnc_go_session_receive(&s->shared, time));
    lnc_session_flush_log(session, ok);
}

int netcode_session_tick(struct netcode_session_t *session, struct netcode_tick_t *tick) {
    USE(s, session);
    if (!s || !CHECK_POINTER(tick)) return 0;
    memset(tick, 0, sizeof *tick);
    int ok = 0;
    IN_GO(ok = lnc_go_session_tick(&s->shared, tick));
    lnc_session_flush_log(session, ok);
    return ok && tick->number != 0; /* ticks count from 1, so 0 means that none is due */
}

/* Go wrote the inputs into C's memory when the tick began, so this does not enter Go. */
const void *netcode_input_get(struct netcode_session_t *session, int client_index, int *missing) {
    struct session *s = FIND(session);
    if (!s || client_index < 0 || client_index >= s->shared.input_slots) return NULL;
    uint8_t status = s->shared.input_status[client_index];
    if (status == LNC_INPUT_NONE) return NULL;
    if (missing) *missing = status == LNC_INPUT_MISSING;
    return s->shared.inputs + (size_t)client_index * s->shared.input_bytes;
}

double netcode_session_draw_time(struct netcode_session_t *session) {
    struct session *s = FIND(session);
    return s ? s->shared.draw_time : 0;
}

/* A result of 0 is not a failure, so nothing is logged. */
uint64_t netcode_session_hashed_tick(struct netcode_session_t *session, int client_index, uint64_t *hash) {
    USE(s, session);
    if (!s || !CHECK_POINTER(hash)) return 0;
    uint64_t tick = 0;
    IN_GO(tick = lnc_go_session_hashed_tick(&s->shared, client_index, hash));
    return tick;
}

/* This may run on any thread. It pins the handle in case the game's thread destroys the session meanwhile. It logs
 * nothing, because the log function must run only on the game's thread. */
int netcode_session_keep_alive(struct netcode_session_t *session) {
    static const char gone[] = "netcode_session_keep_alive: the session has been destroyed, or never was one";
    int ok = NETCODE_ERROR;
    lnc_handle_pin(session);
    struct session *s = lnc_handle_find(&lnc_session_class, session, NULL);
    if (s) IN_GO(ok = lnc_go_session_keep_alive(&s->shared));
    lnc_handle_unpin(session);
    if (!s) lnc_set_error(NETCODE_ERROR_INVALID_HANDLE, gone, sizeof gone - 1);
    return ok;
}
