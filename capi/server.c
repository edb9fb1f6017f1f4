/* The commands of the server of netcode.h. Any command that enters Go first sends the batched payloads. */
#include "server.h"

static void destroy(void *handle) { netcode_server_destroy(handle); }

const struct lnc_class lnc_server_class = {"server", destroy};

static __thread int create_error;

/* Runs a statement in Go, and then the callbacks. A callback may destroy the server, so do not use the server
 * afterwards unless it is held. */
#define COMMAND(s, statement) \
    do { \
        lnc_endpoint_hold(&s->endpoint); \
        IN_GO(statement); \
        lnc_endpoint_dispatch(&s->endpoint); \
        lnc_endpoint_release(&s->endpoint); \
    } while (0)

/* Gives the slot that a command names, or NULL. An index out of range calls the assert hook, unless the server is
 * stopped and so has no slots. */
#define REQUIRE_SLOT(s, client_index) \
    (s && s->shared.max_clients && REQUIRE(client_index >= 0 && client_index < s->shared.max_clients) \
         ? &s->shared.slots[client_index] \
         : NULL)

static void slot_changed(struct lnc_endpoint *endpoint, int index, int taken) {
    struct server *s = (struct server *)endpoint;
    struct lnc_slot *slot = &s->shared.slots[index];
    if (!taken) lnc_queue_clear(endpoint, index);
    if (s->connection_changed) s->connection_changed(endpoint->hooks.context, index, taken);
    /* The callback could still read who had left. Now forget all but the reason. */
    if (slot->connected) return;
    *slot = (struct lnc_slot){.reason = slot->reason};
    s->shared.clients[index] = (struct netcode_client_info_t){0};
}

static void disconnect(struct server *s, int index) { COMMAND(s, lnc_go_server_disconnect(&s->shared, index)); }

/* The caller must hold the server. */
static void disconnect_each(struct server *s, int loopback_too) {
    for (int index = 0; index < s->shared.max_clients; index++) {
        const struct lnc_slot *slot = &s->shared.slots[index];
        if (slot->connected && (loopback_too || !slot->loopback)) disconnect(s, index);
    }
}

/* The caller must hold the server. */
static void stop(struct server *s) {
    disconnect_each(s, 1);
    if (s->shared.max_clients) COMMAND(s, lnc_go_server_stop(&s->shared));
}

static void before_free(struct lnc_endpoint *endpoint) {
    struct server *s = (struct server *)endpoint;
    stop(s);
    free(s->shared.batch.bytes);
}

static struct server *create(const struct netcode_server_config_t *config, int min_lifetime,
                             struct lnc_network *network, double time) {
    struct server *s = lnc_endpoint_create(&lnc_server_class, sizeof *s, HOOKS_OF(config), network);
    if (!s) return NULL;
    s->endpoint.peer = &s->shared.peer;
    s->endpoint.queues = s->queues;
    s->endpoint.queue_count = NETCODE_MAX_CLIENTS;
    s->endpoint.slot_changed = slot_changed;
    s->endpoint.before_free = before_free;
    s->connection_changed = config->connect_disconnect_callback;
    IN_GO(lnc_go_server_create(&s->shared, network, (struct netcode_server_config_t *)config, min_lifetime, time));
    int ok = s->shared.peer.go != 0;
    lnc_log_if_failed(ok);
    if (ok) return s;
    lnc_endpoint_destroy(&s->endpoint);
    return NULL;
}

struct netcode_server_t *lnc_server_create(const char *server_address1, const char *server_address2,
                                           const struct netcode_server_config_t *config, int min_lifetime,
                                           double time) {
    static const int errors[] = {
        [LNC_FAULT_ADDRESS] = NETCODE_SERVER_CREATE_ERROR_PARSE_ADDRESS_FAILED,
        [LNC_FAULT_ADDRESS2] = NETCODE_SERVER_CREATE_ERROR_PARSE_ADDRESS2_FAILED,
        [LNC_FAULT_SOCKET_IPV4] = NETCODE_SERVER_CREATE_ERROR_CREATE_SOCKET_IPV4_FAILED,
        [LNC_FAULT_SOCKET_IPV6] = NETCODE_SERVER_CREATE_ERROR_CREATE_SOCKET_IPV6_FAILED,
        [LNC_FAULT_BIND_IPV4] = NETCODE_SERVER_CREATE_ERROR_BIND_SOCKET_IPV4_FAILED,
        [LNC_FAULT_BIND_IPV6] = NETCODE_SERVER_CREATE_ERROR_BIND_SOCKET_IPV6_FAILED,
        [LNC_FAULT_NO_OVERRIDE] = NETCODE_SERVER_CREATE_ERROR_MISSING_OVERRIDE_CALLBACK,
        [LNC_FAULT_OTHER] = NETCODE_SERVER_CREATE_ERROR_ALLOCATE_SERVER_FAILED,
    };
    struct lnc_network network = {.fault = LNC_FAULT_OTHER};
    struct server *s = NULL;
    if (REQUIRE(config) && lnc_network_init(&network, server_address1, server_address2, config->network_simulator))
        s = create(config, min_lifetime, &network, time);
    create_error = errors[network.fault];
    return s ? s->endpoint.handle : NULL;
}

int netcode_server_create_error(void) { return create_error; }

void netcode_server_destroy(struct netcode_server_t *server) {
    if (server) lnc_endpoint_destroy((struct lnc_endpoint *)FIND(server));
}

void netcode_server_start(struct netcode_server_t *server, int max_clients) {
    struct server *s = FIND(server);
    if (!s || !REQUIRE(max_clients >= 1 && max_clients <= NETCODE_MAX_CLIENTS)) return;
    lnc_endpoint_hold(&s->endpoint);
    stop(s);
    COMMAND(s, lnc_go_server_start(&s->shared, max_clients));
    lnc_endpoint_release(&s->endpoint);
}

void netcode_server_stop(struct netcode_server_t *server) {
    struct server *s = FIND(server);
    if (!s) return;
    lnc_endpoint_hold(&s->endpoint);
    stop(s);
    lnc_endpoint_release(&s->endpoint);
}

void netcode_server_update(struct netcode_server_t *server, double time) {
    struct server *s = FIND(server);
    if (!s) return;
    lnc_endpoint_hold(&s->endpoint);
    lnc_endpoint_fill_inbox(&s->endpoint);
    /* Go returns early, with more set, whenever a callback is due or its buffer is full. */
    int more = 1;
    while (more && !s->endpoint.destroy_requested) {
        more = 0; /* in case Go cannot be entered */
        COMMAND(s, more = lnc_go_server_update(&s->shared, time));
    }
    lnc_endpoint_release(&s->endpoint);
}

void netcode_server_send_packet(struct netcode_server_t *server, int client_index, const uint8_t *packet_data,
                                int packet_bytes) {
    struct server *s = FIND(server);
    struct lnc_slot *slot = REQUIRE_SLOT(s, client_index);
    if (!slot || !REQUIRE_PAYLOAD(packet_data, packet_bytes) || !slot->connected) return;
    struct lnc_entry entry = {.kind = LNC_ENTRY_PAYLOAD, .size = (uint32_t)packet_bytes, .index = client_index};
    int can_batch = s->batching && s->shared.batch.tail < LNC_BUFFER_LIMIT;
    if (can_batch && lnc_buffer_push(&s->shared.batch, &entry, packet_data)) {
        slot->next_sequence++;
        return;
    }
    struct lnc_datagram datagram;
    datagram.size = 0;
    IN_GO(lnc_go_server_send(&s->shared, client_index, (uint8_t *)packet_data, packet_bytes, &datagram));
    int has_callbacks = lnc_buffer_peek(&s->shared.peer.pending) != NULL;
    lnc_datagram_send(&datagram);
    if (!has_callbacks) return;
    lnc_endpoint_hold(&s->endpoint);
    lnc_endpoint_dispatch(&s->endpoint);
    lnc_endpoint_release(&s->endpoint);
}

void netcode_server_flush(struct netcode_server_t *server) {
    struct server *s = FIND(server);
    if (s && lnc_buffer_peek(&s->shared.batch)) COMMAND(s, lnc_go_server_flush(&s->shared));
}

void netcode_server_set_batching(struct netcode_server_t *server, int on) {
    struct server *s = FIND(server);
    if (!s) return;
    s->batching = on;
    if (!on) netcode_server_flush(server);
}

void netcode_server_process_packet(struct netcode_server_t *server, struct netcode_address_t *from,
                                   uint8_t *packet_data, int packet_bytes) {
    struct server *s = FIND(server);
    if (s && REQUIRE(from && packet_data && packet_bytes >= 0))
        COMMAND(s, lnc_go_server_inject(&s->shared, from, packet_data, packet_bytes));
}

void netcode_server_disconnect_client(struct netcode_server_t *server, int client_index) {
    struct server *s = FIND(server);
    struct lnc_slot *slot = REQUIRE_SLOT(s, client_index);
    if (slot && slot->connected && !slot->loopback) disconnect(s, client_index);
}

void netcode_server_disconnect_all_clients(struct netcode_server_t *server) {
    struct server *s = FIND(server);
    if (!s) return;
    lnc_endpoint_hold(&s->endpoint);
    disconnect_each(s, 0);
    lnc_endpoint_release(&s->endpoint);
}

void netcode_server_connect_loopback_client(struct netcode_server_t *server, int client_index, uint64_t client_id,
                                            const uint8_t *user_data) {
    struct server *s = FIND(server);
    if (!s || !REQUIRE(netcode_server_running(server))) return;
    struct lnc_slot *slot = REQUIRE_SLOT(s, client_index);
    if (!slot) return;
    if (!s->endpoint.hooks.send_loopback)
        lnc_fail(NETCODE_ERROR_INVALID_ARGUMENT, "a loopback client needs send_loopback_packet_callback");
    else if (REQUIRE(!slot->connected))
        COMMAND(s, lnc_go_server_connect_loopback(&s->shared, client_index, client_id, (uint8_t *)user_data));
}

void netcode_server_disconnect_loopback_client(struct netcode_server_t *server, int client_index) {
    struct server *s = FIND(server);
    struct lnc_slot *slot = REQUIRE_SLOT(s, client_index);
    if (slot && slot->connected && REQUIRE(slot->loopback)) disconnect(s, client_index);
}

void netcode_server_process_loopback_packet(struct netcode_server_t *server, int client_index,
                                            const uint8_t *packet_data, int packet_bytes, uint64_t packet_sequence) {
    struct server *s = FIND(server);
    struct lnc_slot *slot = REQUIRE_SLOT(s, client_index);
    if (slot && REQUIRE_PAYLOAD(packet_data, packet_bytes) && slot->connected && REQUIRE(slot->loopback))
        lnc_queue_push(&s->endpoint, client_index, packet_data, packet_bytes, packet_sequence);
}

int netcode_server_accept_only(struct netcode_server_t *server, int version) {
    struct server *s = FIND(server);
    if (!s) return NETCODE_ERROR;
    int ok = 0;
    COMMAND(s, ok = lnc_go_server_accept_only(&s->shared, version));
    lnc_log_if_failed(ok);
    return ok;
}

int netcode_server_add_key(struct netcode_server_t *server, uint32_t key_id, const uint8_t *key) {
    struct server *s = FIND(server);
    if (!s || !REQUIRE(key)) return NETCODE_ERROR;
    int ok = 0;
    COMMAND(s, ok = lnc_go_server_add_key(&s->shared, key_id, (uint8_t *)key));
    lnc_log_if_failed(ok);
    return ok;
}

int netcode_server_remove_key(struct netcode_server_t *server, uint32_t key_id) {
    struct server *s = FIND(server);
    if (!s) return NETCODE_ERROR;
    int ok = 0;
    COMMAND(s, ok = lnc_go_server_remove_key(&s->shared, key_id));
    lnc_log_if_failed(ok);
    return ok;
}
