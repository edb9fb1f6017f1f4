/* netcode_session.h: a server moves a ship, and a client watches it over loopback UDP. */
#include "netcode_session.h"

#include <stdio.h>

static const char SCHEMA[] = "name: ships\n"
                             "tick_rate: 60\n"
                             "records:\n"
                             "  Ship:\n"
                             "    capacity: 64\n"
                             "    fields:\n"
                             "      position: {type: vec2, min: -100, max: 100, precision: 0.01}\n"
                             "      health: {type: int, min: 0, max: 100}\n";

struct ship {
    float position[2];
    int32_t health;
};

static void run_server_frame(struct netcode_session_t *server, int ship_type) {
    netcode_session_receive(server, netcode_time());

    struct netcode_event_t event;
    while (netcode_session_poll(server, &event))
        if (event.type == NETCODE_EVENT_CLIENT_JOINED) netcode_record_create(server, ship_type, event.client_index);

    const struct netcode_table_t *table = netcode_session_table(server, ship_type);
    struct ship *ships = table->rows;
    struct netcode_tick_t tick;
    while (netcode_session_tick(server, &tick))
        for (uint32_t slot = 0; slot < table->slots; slot++)
            if (table->ids[slot]) ships[slot].position[0] += 5 * (float)tick.seconds;

    netcode_session_send(server);
}

/* Returns the client's copy of its ship, once it has one. */
static const struct ship *run_client_frame(struct netcode_session_t *client) {
    static uint64_t mine;
    netcode_session_receive(client, netcode_time());

    struct netcode_event_t event;
    while (netcode_session_poll(client, &event)) {
        if (event.type == NETCODE_EVENT_DISCONNECTED) printf("disconnected: %s\n", (const char *)event.data);
        if (event.type == NETCODE_EVENT_RECORD_CREATED && event.client_index == netcode_session_client_index(client))
            mine = event.record_id;
    }

    netcode_session_send(client);
    return netcode_record_data(client, mine);
}

int main(void) {
    netcode_init();
    netcode_log_level(NETCODE_LOG_LEVEL_ERROR);
    struct netcode_schema_t *schema = netcode_schema_create(SCHEMA);
    int ship_type = netcode_schema_record_type(schema, "Ship");

    struct netcode_session_config_t config;
    netcode_default_session_config(&config);
    config.mode = NETCODE_SESSION_DEDICATED_SERVER;
    config.address = "127.0.0.1:0";
    config.protocol_id = 0x1234;
    netcode_random_bytes(config.private_key, NETCODE_KEY_BYTES);
    struct netcode_session_t *server = netcode_session_create(schema, &config, netcode_time());
    if (!server) return 1;

    /* In a real game the backend mints the token, and the client fetches it over HTTPS. */
    char text[32];
    const char *address = text;
    uint8_t token[NETCODE_CONNECT_TOKEN_BYTES];
    snprintf(text, sizeof text, "127.0.0.1:%d", netcode_session_port(server));
    netcode_generate_connect_token(1, &address, &address, 30, 10, 7, 0x1234, config.private_key, NULL, token);

    netcode_default_session_config(&config);
    config.mode = NETCODE_SESSION_CLIENT;
    struct netcode_session_t *client = netcode_session_create(schema, &config, netcode_time());
    netcode_session_connect(client, token);

    float seen = 0;
    while (seen < 2 && netcode_time() < 10) {
        run_server_frame(server, ship_type);
        const struct ship *ship = run_client_frame(client);
        if (ship) seen = ship->position[0];
        netcode_sleep(1.0 / 60);
    }
    printf("the client sees its ship at x = %.2f\n", seen);

    netcode_session_destroy(client);
    netcode_session_destroy(server);
    netcode_schema_destroy(schema);
    netcode_term();
    return seen < 2;
}
