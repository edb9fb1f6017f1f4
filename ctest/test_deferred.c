/*
 * The messages that C keeps without entering Go behave as if it had entered. A batch always enters Go, so two games
 * make the same calls, one sending each message by itself and the other as a batch of one.
 */
#include "game.h"

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

static const char SCHEMA[] = "name: test\ntick_rate: 50\n"
                             "records: {Ship: {capacity: 1, fields: {n: {type: int}}}}\n"
                             "channels:\n"
                             "  chat: {mode: reliable_ordered, max_bytes: 300, queue_bytes: 3000, keys: 2}\n"
                             "  moves: {mode: ordered_with_updates, max_bytes: 300, queue_bytes: 6000}\n"
                             "  noise: {mode: unreliable, max_bytes: 300, queue_bytes: 2000}\n"
                             "messages:\n"
                             "  Say: {channel: chat, from: anyone, fields: {n: {type: int}}}\n"
                             "  Order: {channel: chat, from: server, fields: {n: {type: int}}}\n";

enum { CHAT, MOVES, NOISE };
enum { SINGLE, BATCHED, GAMES };
enum { ROUNDS = 1500, CALLS_IN_A_RUN = 40 };

static const char *const RECORDINGS[GAMES] = {"single.tmp", "batched.tmp"};

static struct game games[GAMES];
static uint32_t seed = 1;
static int accepted, full, received;

static int random_below(int limit) {
    seed = seed * 1664525 + 1013904223;
    return (int)((seed >> 8) % (uint32_t)limit);
}

/* Returns 0 but for once in so many calls. */
static int rarely(int calls) { return random_below(calls) == 0; }

static void start(void) {
    for (int i = 0; i < GAMES; i++) {
        game_configure(&games[i], SCHEMA);
        game_start(&games[i]);
        game_drain(&games[i]);
    }
}

static struct netcode_session_t *side(int game, int is_server) {
    return is_server ? games[game].server : games[game].client;
}

static void send_in_both(int is_server, const struct netcode_outgoing_t *m) {
    struct netcode_session_t *single = side(SINGLE, is_server);
    int ok = m->typed ? netcode_message_send(single, m->to, m->index, m->data, m->bytes, m->options)
                      : netcode_channel_send(single, m->to, m->index, m->data, m->bytes, m->options);
    char error[256];
    snprintf(error, sizeof error, "%s", netcode_last_error());
    CHECK_EQUAL(netcode_session_send_batch(side(BATCHED, is_server), m, 1), ok);
    if (!ok) CHECK_CONTAINS(netcode_last_error(), error);
    accepted += ok;
    full += !ok && netcode_last_error_code() == NETCODE_ERROR_QUEUE_FULL;
}

/* Sends messages of a few kinds in a random order. Some are invalid in each way. */
static void send_a_run(int is_server) {
    static const int from_server[] = {0, 0, NETCODE_TO_ALL};
    uint8_t data[320];
    for (int calls = random_below(CALLS_IN_A_RUN); calls > 0; calls--) {
        for (size_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)random_below(256);
        struct netcode_send_options_t options = {.size = sizeof options};
        options.key = rarely(8);
        options.update = rarely(16);
        options.record_id = (uint64_t)rarely(32);
        struct netcode_outgoing_t m = {.data = data, .options = &options};
        m.to = is_server ? from_server[random_below(3)] : NETCODE_TO_SERVER;
        m.to += rarely(32);
        m.typed = rarely(3);
        m.index = m.typed ? rarely(4) : random_below(3);
        m.bytes = (uint32_t)(m.typed ? 4 + rarely(16) - rarely(16) : random_below(rarely(4) ? (int)sizeof data : 16));
        send_in_both(is_server, &m);
    }
}

static void compare_events(int is_server) {
    struct netcode_event_t single, batched;
    while (netcode_session_poll(side(SINGLE, is_server), &single)) {
        CHECK(netcode_session_poll(side(BATCHED, is_server), &batched));
        CHECK_EQUAL(single.type, batched.type);
        if (single.type != NETCODE_EVENT_BYTES && single.type != NETCODE_EVENT_MESSAGE) continue;
        CHECK(single.channel == batched.channel && single.message_type == batched.message_type);
        CHECK(single.key == batched.key && single.update == batched.update);
        CHECK(single.bytes == batched.bytes && !memcmp(single.data, batched.data, single.bytes));
        received++;
    }
    CHECK(!netcode_session_poll(side(BATCHED, is_server), &batched));
}

static void errors_and_arrivals_are_those_of_a_batch(void) {
    start();
    for (int round = 0; round < ROUNDS; round++) {
        int is_server = random_below(2);
        send_a_run(is_server);
        if (rarely(8)) {
            int to = is_server ? 0 : NETCODE_TO_SERVER;
            CHECK_EQUAL(netcode_channel_space(side(SINGLE, is_server), to, CHAT),
                        netcode_channel_space(side(BATCHED, is_server), to, CHAT));
        }
        if (rarely(4)) continue;
        for (int i = 0; i < GAMES; i++) game_run(&games[i], 0.02);
        compare_events(0);
        compare_events(1);
    }
    CHECK(accepted > 10000 && received > 10000 && full > 100);
}

static void send_three(struct netcode_session_t *session, int to) {
    for (int i = 0; i < 3; i++) CHECK(netcode_channel_send(session, to, CHAT, "abc", 3, NULL));
}

static void a_kick_comes_after_earlier_messages_and_stops_later_ones(void) {
    start();
    struct game *g = &games[SINGLE];
    send_three(g->server, 0);
    CHECK(netcode_session_kick(g->server, 0, 1, NULL));
    CHECK_FAILS(netcode_channel_send(g->server, 0, CHAT, "abc", 3, NULL), NETCODE_ERROR_NO_CLIENT, "leaving");
    game_run(g, 1);
    for (int i = 0; i < 3; i++) game_expect(g->client, NETCODE_EVENT_BYTES);
    game_expect(g->client, NETCODE_EVENT_DISCONNECTED);
}

static long take_file_size(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file && !fseek(file, 0, SEEK_END));
    long size = ftell(file);
    CHECK(!fclose(file) && !remove(path));
    return size;
}

static void a_recording_has_the_last_messages_before_a_destroy(void) {
    start();
    for (int i = 0; i < GAMES; i++) {
        CHECK(netcode_recording_start(games[i].server, RECORDINGS[i]));
        game_run(&games[i], 0.1);
    }
    uint8_t data[200];
    for (int i = 0; i < 3; i++) {
        netcode_random_bytes(data, sizeof data);
        send_in_both(1, &(struct netcode_outgoing_t){.to = NETCODE_TO_ALL, .data = data, .bytes = sizeof data});
    }
    for (int i = 0; i < GAMES; i++) netcode_session_destroy(games[i].server);
    CHECK(labs(take_file_size(RECORDINGS[SINGLE]) - take_file_size(RECORDINGS[BATCHED])) < (long)sizeof data / 2);
}

#ifndef _WIN32
static void a_forked_child_cannot_send(void) {
    start();
    struct netcode_session_t *server = games[SINGLE].server;
    send_three(server, 0);
    pid_t child = fork();
    if (child == 0)
        _exit(netcode_channel_send(server, 0, CHAT, "abc", 3, NULL) ||
              netcode_last_error_code() != NETCODE_ERROR_FORKED);
    int status;
    CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0);
}
#endif

int main(void) {
    netcode_log_level(NETCODE_LOG_LEVEL_NONE);
    RUN(errors_and_arrivals_are_those_of_a_batch);
    RUN(a_kick_comes_after_earlier_messages_and_stops_later_ones);
    RUN(a_recording_has_the_last_messages_before_a_destroy);
#ifndef _WIN32
    RUN(a_forked_child_cannot_send);
#endif
    netcode_destroy_all();
    return 0;
}
