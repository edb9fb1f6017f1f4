#include "duel_schema.h"

#include <math.h>
#include <stdio.h>

static void fire(struct netcode_session_t *session, int owner, struct duel_player *player, float aim) {
    struct duel_tracer *tracer = duel_tracer_get(session, netcode_record_create(session, DUEL_TRACER, owner));
    if (tracer) *tracer = (struct duel_tracer){{player->position[0], player->position[1]}, aim, tracer->life};
    player->cooldown = 20;
}

static void step(struct netcode_session_t *session, float seconds) {
    const struct netcode_table_t *table = netcode_session_table(session, DUEL_TRACER);
    for (uint32_t slot = 0; slot < table->slots; slot++) {
        if (!table->simulated[slot]) continue;
        struct duel_tracer *tracer = &duel_tracer_rows(session)[slot];
        tracer->position[0] += 60 * cosf(tracer->heading) * seconds;
        tracer->position[1] += 60 * sinf(tracer->heading) * seconds;
        if (--tracer->life == 0) netcode_record_destroy(session, table->ids[slot]);
    }

    table = netcode_session_table(session, DUEL_PLAYER);
    for (uint32_t slot = 0; slot < table->slots; slot++) {
        if (!table->simulated[slot]) continue;
        struct duel_player *player = &duel_player_rows(session)[slot];
        const struct duel_input *input = duel_input_get(session, table->owners[slot]);
        if (!input) continue; /* a record that the server owns has no input */
        player->position[0] += 5 * input->move * seconds;
        if (player->cooldown > 0) player->cooldown--;
        if (input->fire && player->cooldown == 0) fire(session, table->owners[slot], player, input->aim);
    }
}

static void judge_shots(struct netcode_session_t *server) {
    const struct netcode_table_t *table = netcode_session_table(server, DUEL_PLAYER);
    for (uint32_t slot = 0; slot < table->slots; slot++) {
        struct duel_player *player = &duel_player_rows(server)[slot];
        if (!table->ids[slot] || player->cooldown != 20) continue;
        float aim = duel_input_get(server, table->owners[slot])->aim;
        double origin[3] = {player->position[0], player->position[1]}, direction[3] = {cosf(aim), sinf(aim)};
        struct netcode_hit_t hit;
        int hits = netcode_session_raycast(server, table->owners[slot], DUEL_TARGET, origin, direction, 50, &hit, 1);
        if (hits > 0) player->score++;
    }
}

static void server_frame(struct netcode_session_t *server, struct duel_target *target) {
    netcode_session_receive(server, netcode_time());

    struct netcode_event_t event;
    while (netcode_session_poll(server, &event))
        if (event.type == NETCODE_EVENT_CLIENT_JOINED) netcode_record_create(server, DUEL_PLAYER, event.client_index);

    struct netcode_tick_t tick;
    while (netcode_session_tick(server, &tick)) {
        step(server, (float)tick.seconds);
        judge_shots(server);
        *target = (struct duel_target){{10 * sinf((float)tick.number / 30), 20}};
    }
    netcode_session_send(server);
}

static void client_frame(struct netcode_session_t *client, uint64_t *player_id, uint64_t *target_id) {
    netcode_session_receive(client, netcode_time());

    struct netcode_event_t event;
    while (netcode_session_poll(client, &event)) {
        if (event.type == NETCODE_EVENT_DISCONNECTED) puts(event.data);
        if (event.type != NETCODE_EVENT_RECORD_CREATED) continue;
        if (event.record_type == DUEL_TARGET) *target_id = event.record_id;
        if (event.record_type == DUEL_PLAYER && event.client_index == netcode_session_client_index(client))
            *player_id = event.record_id;
    }

    /* A person would aim at what the last frame drew, and so does this. */
    const struct duel_player *player = duel_player_drawn(client, *player_id);
    const struct duel_target *target = duel_target_drawn(client, *target_id);
    if (player && target) {
        float aim = atan2f(target->position[1] - player->position[1], target->position[0] - player->position[0]);
        duel_input_set(client, &(struct duel_input){.move = 0.5f, .aim = aim, .fire = 1});
    }

    struct netcode_tick_t tick;
    while (netcode_session_tick(client, &tick)) step(client, (float)tick.seconds);
    netcode_session_send(client);
    /* Draw here, from each table's drawn_ids and drawn_rows. */
}

int main(void) {
    netcode_init();
    netcode_log_level(NETCODE_LOG_LEVEL_ERROR);
    struct netcode_schema_t *schema = duel_schema_create();
    struct netcode_session_config_t config;
    netcode_default_session_config(&config);
    config.address = "127.0.0.1:0";
    config.allow_insecure_joins = 1;

    config.mode = NETCODE_SESSION_DEDICATED_SERVER;
    struct netcode_session_t *server = netcode_session_create(schema, &config, netcode_time());
    config.mode = NETCODE_SESSION_CLIENT;
    struct netcode_session_t *client = netcode_session_create(schema, &config, netcode_time());
    if (!server || !client) return puts(netcode_last_error()), 1;

    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", netcode_session_port(server));
    struct netcode_conditions_t slow = {.size = sizeof slow, .latency = 0.075, .jitter = 0.02, .loss = 0.05};
    netcode_session_set_conditions(client, &slow);
    netcode_session_connect_insecure(client, address, 1);

    struct duel_target *target =
        duel_target_get(server, netcode_record_create(server, DUEL_TARGET, NETCODE_OWNER_SERVER));
    uint64_t player_id = 0, target_id = 0;
    int score = 0;
    for (double end = netcode_time() + 30; score < 10 && netcode_time() < end; netcode_sleep(1.0 / 144)) {
        server_frame(server, target);
        client_frame(client, &player_id, &target_id);
        if (duel_player_get(client, player_id)) score = duel_player_get(client, player_id)->score;
    }

    printf("%d hits, and %d corrections\n", score, (int)netcode_session_stats(client)->corrections);
    netcode_destroy_all();
    return score < 10;
}
