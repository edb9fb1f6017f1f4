#include "dots_schema.h"

#include <math.h>
#include <stdio.h>

static void step(struct netcode_session_t *server, float seconds) {
    const struct netcode_table_t *table = netcode_session_table(server, DOTS_DOT);
    for (uint32_t slot = 0; slot < table->slots; slot++) {
        if (!table->simulated[slot]) continue;
        const struct dots_input *input = dots_input_get(server, table->owners[slot]);
        if (!input) continue;
        float *position = dots_dot_rows(server)[slot].position;
        for (int axis = 0; axis < 2; axis++)
            position[axis] = fmaxf(-20, fminf(position[axis] + 10 * input->move[axis] * seconds, 20));
    }
}

int main(void) {
    netcode_init();
    struct netcode_session_config_t config;
    netcode_default_session_config(&config);
    config.mode = NETCODE_SESSION_DEDICATED_SERVER;
    config.address = "127.0.0.1:40000";
    struct netcode_session_t *server = netcode_session_create(dots_schema_create(), &config, netcode_time());
    if (!server) return puts(netcode_last_error()), 1;

    for (;; netcode_sleep(1.0 / 120)) {
        netcode_session_receive(server, netcode_time());

        struct netcode_event_t event;
        while (netcode_session_poll(server, &event))
            if (event.type == NETCODE_EVENT_CLIENT_READY &&
                !netcode_record_owned_by(server, DOTS_DOT, event.client_index))
                netcode_record_create(server, DOTS_DOT, event.client_index);

        struct netcode_tick_t tick;
        while (netcode_session_tick(server, &tick)) step(server, (float)tick.seconds);
        netcode_session_send(server);
    }
}
