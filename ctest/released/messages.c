/* netcode_session.h with no records: a player's own packets, carried by a listen server that invites a guest. */
#include "netcode_session.h"

#include <stdio.h>

static const char SCHEMA[] = "name: carrier\n"
                             "tick_rate: 60\n"
                             "channels:\n"
                             "  reliable: {mode: reliable_ordered}\n"
                             "  unreliable: {mode: unreliable}\n";

enum { RELIABLE, UNRELIABLE };

static int handled;

/* The game's own parser would be here. The bytes come from a peer, so it must check them. */
static void handle_packet(int from, const void *data, uint32_t bytes) {
    printf("from %d: %.*s\n", from, (int)bytes, (const char *)data);
    handled++;
}

static void run_frame(struct netcode_session_t *session) {
    netcode_session_receive(session, netcode_time());

    struct netcode_event_t event;
    while (netcode_session_poll(session, &event)) {
        if (event.type == NETCODE_EVENT_BYTES) handle_packet(event.client_index, event.data, event.bytes);
        if (event.type == NETCODE_EVENT_CONNECTED)
            netcode_channel_send(session, NETCODE_TO_SERVER, RELIABLE, "hello", 5, NULL);
    }

    netcode_session_send(session);
}

int main(void) {
    netcode_log_level(NETCODE_LOG_LEVEL_ERROR);
    struct netcode_schema_t *schema = netcode_schema_create(SCHEMA);

    struct netcode_session_config_t config;
    netcode_default_session_config(&config);
    config.mode = NETCODE_SESSION_LISTEN_SERVER;
    config.address = "127.0.0.1:0";
    netcode_random_bytes(config.private_key, NETCODE_KEY_BYTES);
    struct netcode_session_t *host = netcode_session_create(schema, &config, netcode_time());

    uint8_t invitation[NETCODE_CONNECT_TOKEN_BYTES];
    netcode_session_invite(host, 7, NULL, NULL, invitation);

    netcode_default_session_config(&config);
    config.mode = NETCODE_SESSION_CLIENT;
    struct netcode_session_t *guest = netcode_session_create(schema, &config, netcode_time());
    netcode_session_connect(guest, invitation);

    /* The host's own player says hello too. */
    while (handled < 2 && netcode_time() < 10) {
        run_frame(host);
        run_frame(guest);
        netcode_sleep(1.0 / 60);
    }
    netcode_destroy_all();
    return handled != 2;
}
