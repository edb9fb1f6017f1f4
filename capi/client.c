/* The client of netcode.h. client.go has the Go side. */
#include "endpoint.h"

struct client {
    struct lnc_endpoint endpoint;
    struct lnc_client shared;
    struct lnc_queue queue;
    void (*state_changed)(void *, int, int);
    /* The state that the application sees. It follows shared.state, once the callback for the change has returned. */
    int state;
    int in_state_callback;
};

static void destroy(void *handle) { netcode_client_destroy(handle); }

static const struct lnc_class client_class = {"client", destroy};

#define FIND(handle) ((struct client *)FIND_ENDPOINT(&client_class, handle))

static __thread int create_error;

/* Runs the callbacks that a call into Go has made due. The state callback is never nested. For example, if it
 * reconnects when it is told of a timeout, it is called again for the new state after it has returned. */
static void run_callbacks(struct client *c) {
    lnc_endpoint_dispatch(&c->endpoint);
    if (c->shared.state != NETCODE_CLIENT_STATE_CONNECTED) lnc_queue_clear(&c->endpoint, 0);
    if (c->in_state_callback) return;
    c->in_state_callback = 1;
    while (c->state != c->shared.state) {
        int next = c->shared.state;
        if (c->state_changed) c->state_changed(c->endpoint.hooks.context, c->state, next);
        c->state = next;
    }
    c->in_state_callback = 0;
}

/* Runs a statement in Go, and then the callbacks. A callback may destroy the client, so do not use the client
 * afterwards unless it is held. */
#define COMMAND(c, statement) \
    do { \
        lnc_endpoint_hold(&c->endpoint); \
        IN_GO(statement); \
        run_callbacks(c); \
        lnc_endpoint_release(&c->endpoint); \
    } while (0)

static void disconnect(struct client *c) {
    if (c->shared.state > NETCODE_CLIENT_STATE_DISCONNECTED) COMMAND(c, lnc_go_client_disconnect(&c->shared));
}

static void before_free(struct lnc_endpoint *endpoint) { disconnect((struct client *)endpoint); }

void netcode_default_client_config(struct netcode_client_config_t *config) {
    if (!REQUIRE(config)) return;
    *config =
        (struct netcode_client_config_t){.allocate_function = lnc_default_allocate, .free_function = lnc_default_free};
}

static struct client *create(const struct netcode_client_config_t *config, struct lnc_network *network, double time) {
    struct client *c = lnc_endpoint_create(&client_class, sizeof *c, HOOKS_OF(config), network);
    if (!c) return NULL;
    c->endpoint.peer = &c->shared.peer;
    c->endpoint.queues = &c->queue;
    c->endpoint.queue_count = 1;
    c->endpoint.before_free = before_free;
    c->state_changed = config->state_change_callback;
    IN_GO(lnc_go_client_create(&c->shared, network, time));
    int ok = c->shared.peer.go != 0;
    lnc_log_if_failed(ok);
    if (ok) return c;
    lnc_endpoint_destroy(&c->endpoint);
    return NULL;
}

struct netcode_client_t *netcode_client_create_dual(const char *address1, const char *address2,
                                                    const struct netcode_client_config_t *config, double time) {
    static const int errors[] = {
        [LNC_FAULT_ADDRESS] = NETCODE_CLIENT_CREATE_ERROR_PARSE_ADDRESS_FAILED,
        [LNC_FAULT_ADDRESS2] = NETCODE_CLIENT_CREATE_ERROR_PARSE_ADDRESS2_FAILED,
        [LNC_FAULT_NEEDS_PORT] = NETCODE_CLIENT_CREATE_ERROR_SIMULATOR_REQUIRES_PORT,
        [LNC_FAULT_SOCKET_IPV4] = NETCODE_CLIENT_CREATE_ERROR_CREATE_SOCKET_IPV4_FAILED,
        [LNC_FAULT_SOCKET_IPV6] = NETCODE_CLIENT_CREATE_ERROR_CREATE_SOCKET_IPV6_FAILED,
        [LNC_FAULT_BIND_IPV4] = NETCODE_CLIENT_CREATE_ERROR_CREATE_SOCKET_IPV4_FAILED,
        [LNC_FAULT_BIND_IPV6] = NETCODE_CLIENT_CREATE_ERROR_CREATE_SOCKET_IPV6_FAILED,
        [LNC_FAULT_NO_OVERRIDE] = NETCODE_CLIENT_CREATE_ERROR_MISSING_OVERRIDE_CALLBACK,
        [LNC_FAULT_OTHER] = NETCODE_CLIENT_CREATE_ERROR_ALLOCATE_CLIENT_FAILED,
    };
    struct lnc_network network = {.fault = LNC_FAULT_OTHER};
    struct client *c = NULL;
    if (REQUIRE(config) && lnc_network_init(&network, address1, address2, config->network_simulator))
        c = create(config, &network, time);
    create_error = errors[network.fault];
    return c ? c->endpoint.handle : NULL;
}

struct netcode_client_t *netcode_client_create(const char *address, const struct netcode_client_config_t *config,
                                               double time) {
    return netcode_client_create_dual(address, NULL, config, time);
}

int netcode_client_create_error(void) { return create_error; }

void netcode_client_destroy(struct netcode_client_t *client) {
    if (client) lnc_endpoint_destroy((struct lnc_endpoint *)FIND(client));
}

void netcode_client_connect(struct netcode_client_t *client, uint8_t *connect_token) {
    struct client *c = FIND(client);
    if (!c || !REQUIRE(connect_token)) return;
    int ok = 0;
    lnc_endpoint_hold(&c->endpoint);
    disconnect(c);
    IN_GO(ok = lnc_go_client_connect(&c->shared, connect_token));
    lnc_log_if_failed(ok);
    run_callbacks(c);
    lnc_endpoint_release(&c->endpoint);
}

void netcode_client_disconnect(struct netcode_client_t *client) {
    struct client *c = FIND(client);
    if (c) disconnect(c);
}

void netcode_client_update(struct netcode_client_t *client, double time) {
    struct client *c = FIND(client);
    if (!c) return;
    lnc_endpoint_hold(&c->endpoint);
    lnc_endpoint_fill_inbox(&c->endpoint);
    /* Go returns early, with more set, whenever a callback is due or its buffer is full. */
    int more = 1;
    while (more && !c->endpoint.destroy_requested) {
        more = 0; /* in case Go cannot be entered */
        COMMAND(c, more = lnc_go_client_update(&c->shared, time));
    }
    lnc_endpoint_release(&c->endpoint);
}

void netcode_client_send_packet(struct netcode_client_t *client, const uint8_t *packet_data, int packet_bytes) {
    struct client *c = FIND(client);
    if (!c || !REQUIRE_PAYLOAD(packet_data, packet_bytes)) return;
    if (c->shared.state != NETCODE_CLIENT_STATE_CONNECTED) return;
    struct lnc_datagram datagram;
    datagram.size = 0;
    lnc_endpoint_hold(&c->endpoint);
    IN_GO(lnc_go_client_send(&c->shared, (uint8_t *)packet_data, packet_bytes, &datagram));
    lnc_datagram_send(&datagram);
    run_callbacks(c);
    lnc_endpoint_release(&c->endpoint);
}

uint8_t *netcode_client_receive_packet(struct netcode_client_t *client, int *packet_bytes, uint64_t *packet_sequence) {
    struct client *c = FIND(client);
    if (!c || !REQUIRE(packet_bytes)) return NULL;
    return lnc_queue_pop(&c->endpoint, 0, packet_bytes, packet_sequence);
}

void netcode_client_free_packet(struct netcode_client_t *client, void *packet) {
    struct client *c = FIND(client);
    if (c && REQUIRE(packet)) lnc_packet_free(&c->endpoint, packet);
}

void netcode_client_process_packet(struct netcode_client_t *client, struct netcode_address_t *from,
                                   uint8_t *packet_data, int packet_bytes) {
    struct client *c = FIND(client);
    if (c && REQUIRE(from && packet_data && packet_bytes >= 0))
        COMMAND(c, lnc_go_client_inject(&c->shared, from, packet_data, packet_bytes));
}

int netcode_client_state(struct netcode_client_t *client) {
    struct client *c = FIND(client);
    return c ? c->state : 0;
}

int netcode_client_index(struct netcode_client_t *client) {
    struct client *c = FIND(client);
    return c ? c->shared.index : 0;
}

int netcode_client_max_clients(struct netcode_client_t *client) {
    struct client *c = FIND(client);
    return c ? c->shared.max_clients : 0;
}

uint64_t netcode_client_next_packet_sequence(struct netcode_client_t *client) {
    struct client *c = FIND(client);
    return c ? c->shared.next_sequence : 0;
}

uint16_t netcode_client_get_port(struct netcode_client_t *client) {
    struct client *c = FIND(client);
    return c ? c->shared.peer.port : 0;
}

struct netcode_address_t *netcode_client_server_address(struct netcode_client_t *client) {
    struct client *c = FIND(client);
    return c ? &c->shared.server_address : NULL;
}

uint64_t netcode_client_refusals(struct netcode_client_t *client, int reason) {
    struct client *c = FIND(client);
    return c ? lnc_peer_refusals(&c->shared.peer, reason) : 0;
}

void netcode_client_connect_loopback(struct netcode_client_t *client, int client_index, int max_clients) {
    struct client *c = FIND(client);
    if (!c || !REQUIRE(client_index >= 0 && client_index < max_clients && max_clients <= NETCODE_MAX_CLIENTS)) return;
    int idle = c->shared.state <= NETCODE_CLIENT_STATE_DISCONNECTED;
    if (!c->endpoint.hooks.send_loopback)
        lnc_fail(NETCODE_ERROR_INVALID_ARGUMENT, "a loopback client needs send_loopback_packet_callback");
    else if (REQUIRE(idle))
        COMMAND(c, lnc_go_client_connect_loopback(&c->shared, client_index, max_clients));
}

void netcode_client_disconnect_loopback(struct netcode_client_t *client) {
    struct client *c = FIND(client);
    if (c && REQUIRE(netcode_client_loopback(client))) disconnect(c);
}

int netcode_client_loopback(struct netcode_client_t *client) {
    struct client *c = FIND(client);
    return c ? c->shared.loopback : 0;
}

void netcode_client_process_loopback_packet(struct netcode_client_t *client, const uint8_t *packet_data,
                                            int packet_bytes, uint64_t packet_sequence) {
    struct client *c = FIND(client);
    if (c && REQUIRE_PAYLOAD(packet_data, packet_bytes) && REQUIRE(netcode_client_loopback(client)))
        lnc_queue_push(&c->endpoint, 0, packet_data, packet_bytes, packet_sequence);
}
