/* netcode.h: a client joins a server over loopback UDP, and gets its packet back. */
#include "netcode.h"

#include <stdio.h>

int main(void) {
    netcode_init();
    netcode_log_level(NETCODE_LOG_LEVEL_ERROR);

    struct netcode_server_config_t server_config;
    netcode_default_server_config(&server_config);
    server_config.protocol_id = 0x1234;
    netcode_random_bytes(server_config.private_key, NETCODE_KEY_BYTES);
    struct netcode_server_t *server = netcode_server_create("127.0.0.1:0", &server_config, netcode_time());
    netcode_server_start(server, 16);

    /* In a real game the backend mints the token, and the client fetches it over HTTPS. */
    char text[32];
    const char *address = text;
    uint8_t token[NETCODE_CONNECT_TOKEN_BYTES];
    snprintf(text, sizeof text, "127.0.0.1:%d", netcode_server_get_port(server));
    netcode_generate_connect_token(1, &address, &address, 30, 10, 7, 0x1234, server_config.private_key, NULL, token);

    struct netcode_client_config_t client_config;
    netcode_default_client_config(&client_config);
    struct netcode_client_t *client = netcode_client_create("0.0.0.0:0", &client_config, netcode_time());
    netcode_client_connect(client, token);

    int echoed = 0, bytes;
    while (!echoed && netcode_client_state(client) > NETCODE_CLIENT_STATE_DISCONNECTED) {
        netcode_server_update(server, netcode_time());
        for (uint8_t *packet; (packet = netcode_server_receive_packet(server, 0, &bytes, NULL));) {
            netcode_server_send_packet(server, 0, packet, bytes);
            netcode_server_free_packet(server, packet);
        }

        netcode_client_update(client, netcode_time());
        netcode_client_send_packet(client, (const uint8_t *)"hello", 5);
        for (uint8_t *packet; (packet = netcode_client_receive_packet(client, &bytes, NULL)); echoed = 1) {
            printf("the server says %.*s\n", bytes, (const char *)packet);
            netcode_client_free_packet(client, packet);
        }
        netcode_sleep(1.0 / 60);
    }

    netcode_client_destroy(client);
    netcode_server_destroy(server);
    netcode_term();
    return !echoed;
}
