/* The rules that only the server runs. They write rows and nothing else: the session finds what changed. */
#include "arena.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const float EDGE = 60, REACH = 1;
enum { RAIL_DAMAGE = 25, ROCKET_DAMAGE = 40 };

static uint64_t avatars[BOTS]; /* by slot */

static void scatter(float position[2]) {
    for (int axis = 0; axis < 2; axis++) position[axis] = EDGE * (2 * (float)rand() / (float)RAND_MAX - 1);
}

static void drop_coin(struct netcode_session_t *server) {
    struct arena_coin *coin = arena_coin_get(server, netcode_record_create(server, ARENA_COIN, NETCODE_OWNER_SERVER));
    scatter(coin->position);
    coin->value = 1 + rand() % 2;
}

void game_begin_round(struct netcode_session_t *server) {
    netcode_session_change_level(server, "arena");
    for (int i = 0; i < COINS; i++) drop_coin(server);
}

static void add_player(struct netcode_session_t *server, int slot) {
    avatars[slot] = netcode_record_owned_by(server, ARENA_PLAYER, slot);
    if (avatars[slot]) return;
    avatars[slot] = netcode_record_create(server, ARENA_PLAYER, slot);
    struct arena_player *player = arena_player_get(server, avatars[slot]);
    scatter(player->position);
    snprintf(player->name, sizeof player->name, "player %d", slot % BOTS + 1);
    player->team = slot % 2 ? ARENA_TEAM_BLUE : ARENA_TEAM_RED;
    player->ammo = 3;

    for (int other = 0; other < BOTS; other++) {
        const struct arena_player *mate = arena_player_get(server, avatars[other]);
        if (!mate || mate->team != player->team) continue;
        netcode_player_set_role_on_record(server, slot, ARENA_ROLE_TEAMMATE, avatars[other], 1);
        netcode_player_set_role_on_record(server, other, ARENA_ROLE_TEAMMATE, avatars[slot], 1);
    }
}

void game_handle(struct netcode_session_t *server, const struct netcode_event_t *event) {
    if (event->type == NETCODE_EVENT_CLIENT_READY) add_player(server, event->client_index);
    if (arena_say_of(event)) {
        struct arena_say say = *arena_say_of(event);
        say.speaker = avatars[event->client_index];
        arena_say_send(server, netcode_to_all_but(event->client_index), &say, NULL);
    }
}

static void collect_coins(struct netcode_session_t *server, struct arena_player *player) {
    const struct netcode_table_t *table = netcode_session_table(server, ARENA_COIN);
    for (uint32_t slot = 0; slot < table->slots; slot++) {
        const struct arena_coin *coin = &arena_coin_rows(server)[slot];
        if (!table->ids[slot] || arena_distance(player->position, coin->position) > REACH) continue;
        if (player->ammo < 250) player->ammo += coin->value;
        netcode_record_destroy(server, table->ids[slot]);
        drop_coin(server);
    }
}

static void hurt(struct netcode_session_t *server, uint64_t id, const struct arena_player *by, int damage) {
    struct arena_player *victim = arena_player_get(server, id);
    if (victim->team == by->team || (victim->health -= damage) > 0) return;
    arena_match_singleton(server)->scores[by->team]++;
    victim->health = 100;
    scatter(victim->position);
    netcode_record_teleport(server, id);
}

/* The ray is cast in the world as that player saw it. */
static void fire_rail(struct netcode_session_t *server, int slot, struct arena_player *player) {
    float aim = arena_input_get(server, slot)->aim;
    double origin[3] = {player->position[0], player->position[1]}, direction[3] = {cosf(aim), sinf(aim)};
    struct netcode_hit_t hit;
    player->ammo--;
    arena_match_singleton(server)->shots++;
    if (netcode_session_raycast(server, slot, ARENA_PLAYER, origin, direction, INFINITY, &hit, 1) < 1) return;
    arena_match_singleton(server)->hits++;
    hurt(server, hit.record_id, player, RAIL_DAMAGE);
}

static void meet_rockets(struct netcode_session_t *server, int slot, const struct arena_player *player) {
    const struct netcode_table_t *table = netcode_session_table(server, ARENA_ROCKET);
    for (uint32_t i = 0; i < table->slots; i++) {
        if (!table->ids[i] || table->owners[i] == slot || table->owners[i] == NETCODE_OWNER_SERVER) continue;
        if (arena_distance(player->position, arena_rocket_rows(server)[i].position) > REACH) continue;
        hurt(server, avatars[slot], arena_player_get(server, avatars[table->owners[i]]), ROCKET_DAMAGE);
        netcode_record_destroy(server, table->ids[i]);
    }
}

void game_step(struct netcode_session_t *server, const struct netcode_tick_t *tick) {
    if (!arena_step(server, tick)) return;
    for (int slot = 0; slot < BOTS; slot++) {
        struct arena_player *player = arena_player_get(server, netcode_record_owned_by(server, ARENA_PLAYER, slot));
        if (!player) continue; /* the slot is empty, or its player is away */
        if (arena_has_shot(player) && player->ammo > 0) fire_rail(server, slot, player);
        collect_coins(server, player);
        meet_rockets(server, slot, player);
    }
}

void game_end(struct netcode_session_t *server) {
    const struct netcode_table_t *rockets = netcode_session_table(server, ARENA_ROCKET);
    for (uint32_t slot = 0; slot < rockets->slots; slot++)
        if (rockets->ids[slot]) netcode_record_destroy(server, rockets->ids[slot]);
    /* The world must not change while clients check it, whoever leaves. */
    for (int slot = 0; slot < BOTS; slot++)
        if (netcode_record_data(server, avatars[slot]))
            netcode_record_set_owner(server, avatars[slot], NETCODE_OWNER_SERVER);
    arena_match_singleton(server)->tally = arena_tally(server);
    arena_match_singleton(server)->over = 1;
}
