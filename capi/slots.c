/* The getters of the server of netcode.h. They read what Go has published, and do not enter Go. */
#include "server.h"

uint8_t *netcode_server_receive_packet(struct netcode_server_t *server, int client_index, int *packet_bytes,
                                       uint64_t *packet_sequence) {
    struct server *s = FIND(server);
    if (!slot_at(s, client_index) || !REQUIRE(packet_bytes)) return NULL;
    return lnc_queue_pop(&s->endpoint, client_index, packet_bytes, packet_sequence);
}

void netcode_server_free_packet(struct netcode_server_t *server, void *packet) {
    struct server *s = FIND(server);
    if (s && REQUIRE(packet)) lnc_packet_free(&s->endpoint, packet);
}

uint64_t netcode_server_refusals(struct netcode_server_t *server, int reason) {
    struct server *s = FIND(server);
    return s ? lnc_peer_refusals(&s->shared.peer, reason) : 0;
}

int netcode_server_running(struct netcode_server_t *server) {
    struct server *s = FIND(server);
    return s && s->shared.max_clients > 0;
}

int netcode_server_max_clients(struct netcode_server_t *server) {
    struct server *s = FIND(server);
    return s ? s->shared.max_clients : 0;
}

int netcode_server_num_connected_clients(struct netcode_server_t *server) {
    struct server *s = FIND(server);
    return s ? s->shared.client_count : 0;
}

uint16_t netcode_server_get_port(struct netcode_server_t *server) {
    struct server *s = FIND(server);
    return s ? s->shared.peer.port : 0;
}

int netcode_server_client_connected(struct netcode_server_t *server, int client_index) {
    struct lnc_slot *slot = slot_at(FIND(server), client_index);
    return slot ? slot->connected : 0;
}

int netcode_server_client_disconnect_reason(struct netcode_server_t *server, int client_index) {
    struct lnc_slot *slot = slot_at(FIND(server), client_index);
    return slot ? slot->reason : 0;
}

/* Returns NULL if there is no such server or slot. */
static struct netcode_client_info_t *client_at(struct server *s, int index) {
    return slot_at(s, index) ? &s->shared.clients[index] : NULL;
}

uint64_t netcode_server_client_id(struct netcode_server_t *server, int client_index) {
    struct netcode_client_info_t *client = client_at(FIND(server), client_index);
    return client ? client->client_id : 0;
}

void *netcode_server_client_user_data(struct netcode_server_t *server, int client_index) {
    struct netcode_client_info_t *client = client_at(FIND(server), client_index);
    return client ? client->user_data : NULL;
}

struct netcode_address_t *netcode_server_client_address(struct netcode_server_t *server, int client_index) {
    struct netcode_client_info_t *client = client_at(FIND(server), client_index);
    return client ? &client->address : NULL;
}

int netcode_server_client_loopback(struct netcode_server_t *server, int client_index) {
    struct lnc_slot *slot = slot_at(FIND(server), client_index);
    return slot ? slot->loopback : 0;
}

int netcode_server_client_version(struct netcode_server_t *server, int client_index) {
    struct lnc_slot *slot = slot_at(FIND(server), client_index);
    return slot ? slot->version : 0;
}

uint32_t netcode_server_client_key_id(struct netcode_server_t *server, int client_index) {
    struct lnc_slot *slot = slot_at(FIND(server), client_index);
    return slot ? slot->key_id : 0;
}

uint64_t netcode_server_next_packet_sequence(struct netcode_server_t *server, int client_index) {
    struct lnc_slot *slot = slot_at(FIND(server), client_index);
    return slot ? slot->next_sequence : 0;
}
