/* Different sessions on different threads at once, and one session that two threads call at once. */
#include "game.h"

#include <pthread.h>

#define SCHEMA \
    "{name: a, tick_rate: 50, records: {A: {capacity: 1, fields: {n: {type: int}}}}, " \
    "channels: {c: {mode: unreliable}}}"

static void destroy(struct game *g) {
    netcode_session_destroy(g->client);
    netcode_session_destroy(g->server);
    netcode_schema_destroy(g->schema);
    netcode_network_simulator_destroy(g->config.network_simulator);
}

static void *play(void *number) {
    for (int round = 0; round < 20; round++) {
        struct game g;
        char expected[32];
        game_configure(&g, SCHEMA);
        game_start(&g);
        uint64_t id = netcode_record_create(g.server, 0, 0);
        *(int32_t *)netcode_record_data(g.server, id) = *(int *)number;
        CHECK(!netcode_record_create(g.server, *(int *)number, 0));
        game_run(&g, 1);

        snprintf(expected, sizeof expected, "no record type %d", *(int *)number);
        CHECK_CONTAINS(netcode_last_error(), expected);
        CHECK_EQUAL(*(int32_t *)netcode_record_data(g.client, id), *(int *)number);
        destroy(&g);
    }
    return NULL;
}

static void each_thread_has_its_own_session_and_error(void) {
    pthread_t threads[4];
    int numbers[4] = {1, 2, 3, 4};
    for (int i = 0; i < 4; i++) CHECK(!pthread_create(&threads[i], NULL, play, &numbers[i]));
    for (int i = 0; i < 4; i++) CHECK(!pthread_join(threads[i], NULL));
    CHECK_EQUAL(netcode_last_error_code(), NETCODE_ERROR_NONE);
}

static struct game shared;
static uint64_t record;
static int intrusions;

static void *intrude(void *unused) {
    struct netcode_event_t event;
    CHECK_FAILS(netcode_record_destroy(shared.server, record), NETCODE_ERROR_IN_USE,
                "netcode_record_destroy: another thread is using the session");
    CHECK_FAILS(netcode_session_poll(shared.server, &event), NETCODE_ERROR_IN_USE, "netcode_session_poll");
    CHECK_FAILS(netcode_channel_send(shared.server, 0, 0, "x", 1, NULL), NETCODE_ERROR_IN_USE, "netcode_channel_send");
    netcode_session_destroy(shared.server);
    CHECK_CONTAINS(netcode_last_error(), "netcode_session_destroy: another thread");

    CHECK(netcode_session_keep_alive(shared.server));
    CHECK(netcode_record_data(shared.server, record));
    intrusions++;
    return unused;
}

static void run_on_another_thread(void *(*function)(void *)) {
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, function, NULL));
    CHECK(!pthread_join(thread, NULL));
}

/* The log hook runs inside a call, so the other thread is sure to overlap with that. */
static void intrude_during_the_call(int level, const char *line) {
    (void)level;
    if (!strstr(line, "no record type")) return;
    CHECK(netcode_channel_stats(shared.server, 0, 0));
    run_on_another_thread(intrude);
}

static void *take_over(void *unused) {
    CHECK(netcode_record_destroy(shared.server, record));
    return unused;
}

static void a_second_thread_is_refused_until_the_call_returns(void) {
    game_configure(&shared, SCHEMA);
    game_start(&shared);
    record = netcode_record_create(shared.server, 0, 0);
    netcode_log_level(NETCODE_LOG_LEVEL_ERROR);
    netcode_set_log_function(intrude_during_the_call);
    CHECK(!netcode_record_create(shared.server, 9, 0));
    netcode_log_level(NETCODE_LOG_LEVEL_NONE);
    CHECK_EQUAL(intrusions, 1);
    run_on_another_thread(take_over);
    destroy(&shared);
}

static void *call_without_a_lock(void *unused) {
    struct netcode_event_t event;
    for (int round = 0; round < 400; round++) {
        for (int i = 0; i < 20; i++) netcode_channel_send(shared.server, 0, 0, "hello", 5, NULL);
        netcode_record_destroy(shared.server, netcode_record_create(shared.server, 0, 0));
        netcode_session_receive(shared.server, shared.now);
        while (netcode_session_poll(shared.server, &event)) continue;
        netcode_session_send(shared.server);
    }
    return unused;
}

static void a_session_outlives_threads_that_race(void) {
    pthread_t threads[4];
    game_configure(&shared, SCHEMA);
    game_start(&shared);
    for (int i = 0; i < 4; i++) CHECK(!pthread_create(&threads[i], NULL, call_without_a_lock, NULL));
    for (int i = 0; i < 4; i++) CHECK(!pthread_join(threads[i], NULL));
    game_run(&shared, 1);
    game_drain(&shared);
    CHECK(netcode_channel_send(shared.client, NETCODE_TO_SERVER, 0, "after", 5, NULL));
    game_run(&shared, 1);
    CHECK_CONTAINS((const char *)game_expect(shared.server, NETCODE_EVENT_BYTES).data, "after");
    destroy(&shared);
}

int main(void) {
    RUN(each_thread_has_its_own_session_and_error);
    RUN(a_second_thread_is_refused_until_the_call_returns);
    RUN(a_session_outlives_threads_that_race);
    return 0;
}
