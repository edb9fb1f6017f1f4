/* Creating and destroying a session, and the getters that read what session_publish.go has copied out of Go. */
#include "session.h"

static void destroy(void *handle) { netcode_session_destroy(handle); }

const struct lnc_class lnc_session_class = {"session", destroy};

void lnc_session_flush_log(struct netcode_session_t *session, int ok) {
    for (;;) {
        /* The log function may destroy the session, so look the session up again for each line. */
        struct session *s = lnc_handle_find(&lnc_session_class, session, NULL);
        struct lnc_entry entry;
        uint8_t line[LNC_MAX_DATAGRAM];
        if (!s || !lnc_buffer_take(&s->shared.peer.pending, &entry, line)) break;
        lnc_log(entry.index, (const char *)line, entry.size);
    }
    lnc_log_if_failed(ok);
}

struct netcode_session_t *netcode_session_create(struct netcode_schema_t *schema,
                                                 const struct netcode_session_config_t *config, double time) {
    uintptr_t go_schema = (uintptr_t)lnc_handle_find(&lnc_schema_class, schema, __func__);
    if (!go_schema || !CHECK_POINTER(config)) return NULL;
    struct netcode_session_config_t copy;
    if (!lnc_copy_sized(&copy, sizeof copy, config, "session config")) return NULL;
    struct lnc_network network;
    if (!lnc_network_init(&network, copy.address, copy.address2, copy.network_simulator)) return NULL;

    struct session *s = calloc(1, sizeof *s);
    if (!s) {
        lnc_fail(NETCODE_ERROR_OUT_OF_MEMORY, "there is no memory for the session");
        return NULL;
    }
    struct netcode_session_t *session = lnc_handle_open(&lnc_session_class, s);
    if (!session) {
        free(s);
        return NULL;
    }
    IN_GO(lnc_go_session_create(&s->shared, go_schema, &network, &copy, time));
    int ok = s->shared.peer.go != 0;
    lnc_session_flush_log(session, ok);
    if (ok) return session;
    netcode_session_destroy(session);
    return NULL;
}

void netcode_session_destroy(struct netcode_session_t *session) {
    if (!session) return;
    USE(s, session);
    if (!s) return;
    lnc_handle_close(session);
    lnc_peer_close(&s->shared.peer);
    lnc_payloads_reset(s, 0);
    free(s->shared.events.bytes);
    free(s->shared.outbox.bytes);
    free(s->shared.save.bytes);
    free(s->shared.deferred.messages.bytes);
    free(s);
}

/* ---- Getters ---- */

uint16_t netcode_session_port(struct netcode_session_t *session) {
    struct session *s = FIND(session);
    return s ? s->shared.peer.port : 0;
}

int netcode_session_mode(struct netcode_session_t *session) {
    struct session *s = FIND(session);
    return s ? s->shared.mode : -1;
}

uint64_t netcode_session_level(struct netcode_session_t *session) {
    struct session *s = FIND(session);
    return s ? s->shared.level : 0;
}

int netcode_session_client_index(struct netcode_session_t *session) {
    struct session *s = FIND(session);
    return s ? s->shared.client_index : -1;
}

int netcode_session_max_clients(struct netcode_session_t *session) {
    struct session *s = FIND(session);
    return s ? s->shared.max_clients : 0;
}

/* Returns NULL if there is no such session, or no player in the slot. */
static struct lnc_player *player_at(struct session *s, int index) {
    if (!s || index < 0 || index >= s->shared.player_count) return NULL;
    struct lnc_player *player = &s->shared.players[index];
    return player->present ? player : NULL;
}

const struct netcode_client_info_t *netcode_session_client(struct netcode_session_t *session, int client_index) {
    struct lnc_player *player = player_at(FIND(session), client_index);
    return player ? &player->info : NULL;
}

const struct netcode_connection_stats_t *netcode_session_connection_stats(struct netcode_session_t *session,
                                                                          int client_index) {
    struct session *s = FIND(session);
    if (!s) return NULL;
    struct lnc_player *player = player_at(s, client_index);
    struct lnc_connection *connection = player ? &player->connection : &s->shared.to_server;
    return connection->present ? &connection->stats : NULL;
}

const struct netcode_session_stats_t *netcode_session_stats(struct netcode_session_t *session) {
    struct session *s = FIND(session);
    return s ? &s->shared.stats : NULL;
}

uint64_t netcode_session_refusals(struct netcode_session_t *session, int reason) {
    struct session *s = FIND(session);
    return s ? lnc_peer_refusals(&s->shared.peer, reason) : 0;
}

uint64_t netcode_session_endings(struct netcode_session_t *session, int reason) {
    struct session *s = FIND(session);
    return s && reason >= 0 && reason < LNC_MAX_REASONS ? s->shared.endings[reason] : 0;
}
