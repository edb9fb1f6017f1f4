/* The arena's dedicated server. With a number of players and NETCODE_ADDRESS, as under netcode agones, it is hosted:
 * it admits only tokens for that address that are sealed with NETCODE_PRIVATE_KEY. With NETCODE_OBSERVER_KEY,
 * it admits observers. With ARENA_WORLD, it writes its last world to that file, for clients to check theirs against. */
#include "arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double PATIENCE = 60; /* seconds to wait for the players to come, and to go */

static int players, expected = BOTS;

static void read_key(const char *variable, uint8_t *key) {
    const char *hex = getenv(variable);
    arena_require(hex && strlen(hex) == 2 * NETCODE_KEY_BYTES && !hex[strspn(hex, "0123456789abcdefABCDEF")],
                  "NETCODE_PRIVATE_KEY or NETCODE_OBSERVER_KEY is not 64 hexadecimal digits");
    for (int i = 0; i < NETCODE_KEY_BYTES; i++) sscanf(hex + 2 * i, "%2hhx", &key[i]);
}

static void hand_out_tokens(const uint8_t *key, int port) {
    char text[32];
    const char *address = text;
    snprintf(text, sizeof text, "127.0.0.1:%d", port);
    for (uint64_t id = 1; id <= BOTS; id++) {
        uint8_t token[NETCODE_CONNECT_TOKEN_BYTES];
        int minted =
            netcode_generate_connect_token(1, &address, &address, 30, 5, id, ARENA_PROTOCOL_ID, key, NULL, token);
        arena_require(minted, "cannot mint a token");
        fwrite(token, sizeof token, 1, stdout);
    }
}

static void hand_out_world(struct netcode_session_t *server, FILE *out) {
    for (int type = 0; type < TYPES; type++) {
        const struct netcode_table_t *table = netcode_session_table(server, type);
        for (uint32_t slot = 0; slot < table->slots; slot++) {
            if (!table->ids[slot]) continue;
            struct proof proof = {.id = table->ids[slot], .owner = table->owners[slot]};
            memcpy(&proof.row, netcode_record_data(server, proof.id), table->stride);
            fwrite(&proof, sizeof proof, 1, out);
        }
    }
    fwrite(&(struct proof){0}, sizeof(struct proof), 1, out);
    fflush(out);
}

static void write_world(struct netcode_session_t *server, const char *path) {
    FILE *file = fopen(path, "wb");
    arena_require(file != NULL, "cannot create the file that ARENA_WORLD names");
    hand_out_world(server, file);
    arena_require(!ferror(file) && fclose(file) == 0, "cannot write the file that ARENA_WORLD names");
}

/* Reports progress, given how long a frame took. It redraws one line on a terminal, or else prints a line a second. */
static void show_status(struct netcode_session_t *server, double frame_seconds) {
    static double shown_at, shown_bytes, busy;
    static int frames;
    int live = isatty(STDERR_FILENO);
    double now = netcode_time(), rtt = 0, bytes = 0;
    busy += frame_seconds;
    frames++;
    if (now - shown_at < (live ? 0.25 : 1)) return;

    for (int slot = 0; slot < BOTS; slot++) {
        const struct netcode_connection_stats_t *stats = netcode_session_connection_stats(server, slot);
        if (!stats) continue;
        rtt += stats->rtt / players;
        bytes += (double)stats->bytes_sent;
    }
    if (bytes < shown_bytes) shown_bytes = bytes; /* a player has left */
    fprintf(stderr, "%4.1f s  players %2d  records %3d  RTT %4.1f ms  out %5.1f kB/s  tick %4.0f us%c", now, players,
            arena_count_records(server), rtt * 1e3, (bytes - shown_bytes) / (now - shown_at) / 1e3, busy / frames * 1e6,
            live ? '\r' : '\n');
    shown_at = now;
    shown_bytes = bytes;
    busy = frames = 0;
}

/* Runs one frame and sleeps to the next. While the game is not playing, the world does not change. */
static void run_frame(struct netcode_session_t *server, int playing) {
    double start = netcode_time();
    netcode_session_receive(server, start);

    struct netcode_event_t event;
    while (netcode_session_poll(server, &event)) {
        players += (event.type == NETCODE_EVENT_CLIENT_JOINED) - (event.type == NETCODE_EVENT_CLIENT_LEFT);
        if (playing || arena_say_of(&event)) game_handle(server, &event); /* chat goes on after the match */
    }

    struct netcode_tick_t tick;
    while (netcode_session_tick(server, &tick))
        if (playing) game_step(server, &tick);

    netcode_session_send(server);

    if (playing) show_status(server, netcode_time() - start);
    netcode_sleep(start + 1.0 / ARENA_TICK_RATE - netcode_time());
}

static int all_are_ready(struct netcode_session_t *server) {
    for (int slot = 0; slot < expected; slot++) {
        const struct netcode_client_info_t *client = netcode_session_client(server, slot);
        if (!client || !client->ready) return 0;
    }
    return 1;
}

int main(int argc, char **argv) {
    double seconds = argc > 1 ? atof(argv[1]) : 10;
    int open = argc > 2;
    if (open) expected = atoi(argv[2]);
    arena_require(seconds > 0 && expected > 0 && expected <= BOTS && (open || !isatty(STDOUT_FILENO)),
                  "usage: arena_server [SECONDS] | arena_bots, or arena_server SECONDS PLAYERS");

    const char *hosted_at = open ? getenv("NETCODE_ADDRESS") : NULL;
    struct netcode_session_config_t config;
    netcode_default_session_config(&config);
    config.mode = NETCODE_SESSION_DEDICATED_SERVER;
    config.address = hosted_at ? hosted_at : "127.0.0.1:0";
    config.protocol_id = ARENA_PROTOCOL_ID;
    config.max_clients = BOTS;
    config.wait_for_ready = 1;
    /* With a grace, a player who connects again takes over its own slot, and does not wait for that to time out. */
    if (hosted_at) config.rejoin_grace = 1;
    config.allow_insecure_joins = open && !hosted_at;
    config.production = !config.allow_insecure_joins;
    netcode_random_bytes(config.private_key, NETCODE_KEY_BYTES);
    if (hosted_at) read_key("NETCODE_PRIVATE_KEY", config.private_key);
    if (getenv("NETCODE_OBSERVER_KEY")) read_key("NETCODE_OBSERVER_KEY", config.observer_key);
    struct netcode_session_t *server = arena_start(&config);
    if (open)
        printf("127.0.0.1:%d\n", netcode_session_port(server));
    else
        hand_out_tokens(config.private_key, netcode_session_port(server));
    fflush(stdout);

    for (int round = 0; round < ROUNDS; round++) {
        double end = netcode_time() + seconds / ROUNDS;
        game_begin_round(server);
        while (hosted_at && round == 0 && players == 0) { /* a fleet's spare server waits for as long as it takes */
            run_frame(server, 1);
            end = netcode_time() + seconds / ROUNDS;
        }
        do run_frame(server, 1);
        while (netcode_time() < (all_are_ready(server) ? end : end + PATIENCE));
        arena_require(all_are_ready(server), "not everyone is playing");
    }
    if (isatty(STDERR_FILENO)) fputc('\n', stderr);

    game_end(server);
    if (!open) hand_out_world(server, stdout);
    if (getenv("ARENA_WORLD")) write_world(server, getenv("ARENA_WORLD"));
    for (double end = netcode_time() + PATIENCE; players > 0 && netcode_time() < end;) run_frame(server, 0);
    netcode_session_destroy(server);
    return 0;
}
