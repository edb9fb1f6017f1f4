/* The rules that a client predicts. They change only predicted fields, of the records that are simulated here. */
#include "arena.h"

#include <math.h>

static const float EDGE = 62, SPEED = 12, GRIP = 0.15f, ROCKET_SPEED = 25;
enum { ROCKET_COOLDOWN = 20, RAIL_COOLDOWN = 30 }; /* ticks */

int arena_has_shot(const struct arena_player *player) { return player->cooldown == RAIL_COOLDOWN; }

static void fly_rockets(struct netcode_session_t *session, float seconds) {
    const struct netcode_table_t *table = netcode_session_table(session, ARENA_ROCKET);
    for (uint32_t slot = 0; slot < table->slots; slot++) {
        if (!table->simulated[slot]) continue;
        struct arena_rocket *rocket = &arena_rocket_rows(session)[slot];
        for (int axis = 0; axis < 2; axis++) rocket->position[axis] += rocket->velocity[axis] * seconds;
        if (--rocket->fuel == 0) netcode_record_destroy(session, table->ids[slot]);
    }
}

static void launch(struct netcode_session_t *session, int owner, const float from[2], float aim) {
    struct arena_rocket *rocket = arena_rocket_get(session, netcode_record_create(session, ARENA_ROCKET, owner));
    if (!rocket) return;
    rocket->position[0] = from[0];
    rocket->position[1] = from[1];
    rocket->velocity[0] = ROCKET_SPEED * cosf(aim);
    rocket->velocity[1] = ROCKET_SPEED * sinf(aim);
}

static void act(struct netcode_session_t *session, int owner, struct arena_player *player, float seconds) {
    const struct arena_input *input = arena_input_get(session, owner);
    for (int axis = 0; axis < 2; axis++) {
        player->velocity[axis] += GRIP * (SPEED * input->move[axis] - player->velocity[axis]);
        player->position[axis] = fmaxf(-EDGE, fminf(player->position[axis] + player->velocity[axis] * seconds, EDGE));
    }
    if (player->cooldown > 0) {
        player->cooldown--;
    } else if (input->shoot) {
        player->cooldown = RAIL_COOLDOWN;
    } else if (input->launch) {
        player->cooldown = ROCKET_COOLDOWN;
        launch(session, owner, player->position, input->aim);
    }
}

int arena_step(struct netcode_session_t *session, const struct netcode_tick_t *tick) {
    const struct arena_match *match = arena_match_singleton(session);
    if (!match || match->over) return 0;

    fly_rockets(session, (float)tick->seconds);
    const struct netcode_table_t *table = netcode_session_table(session, ARENA_PLAYER);
    for (uint32_t slot = 0; slot < table->slots; slot++)
        if (table->simulated[slot] && table->owners[slot] != NETCODE_OWNER_SERVER) /* or its player is away */
            act(session, table->owners[slot], &arena_player_rows(session)[slot], (float)tick->seconds);
    return 1;
}
