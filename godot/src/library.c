/* The methods that need neither a schema nor a session. */
#include "generated.h"

static void library_version(struct call *call) { call->result = make_string(netcode_library_version()); }

static void library_time(struct call *call) { call->result = make_float(netcode_time()); }

static void last_error(struct call *call) { call->result = make_string(last_failure_message()); }

static void last_error_code(struct call *call) { call->result = make_int(last_failure_code()); }

/* Lets a script report a mistake as the library's own are reported. */
static void refuse(struct call *call) {
    int code = (int)to_ranged(call, ARGUMENT(0), "code", 1, UINT8_MAX);
    fail(call, code, "%s", to_text(call, ARGUMENT(1), "message"));
}

static void log_level(struct call *call) {
    int level = (int)to_ranged(call, ARGUMENT(0), "level", NETCODE_LOG_LEVEL_NONE, NETCODE_LOG_LEVEL_DEBUG);
    if (ok(call)) netcode_log_level(level);
}

static void enable_packet_tagging(struct call *call) {
    (void)call;
    netcode_enable_packet_tagging();
}

static void to_all_but(struct call *call) {
    int client_index = to_int(call, ARGUMENT(0), "client_index");
    call->result = make_int(netcode_to_all_but(client_index));
}

static void random_key(struct call *call) {
    uint8_t key[NETCODE_KEY_BYTES];
    netcode_random_bytes(key, sizeof key);
    call->result = make_bytes(key, sizeof key);
}

static const char **to_addresses(struct call *call, const variant *value, const char *what, size_t count) {
    if (to_size(call, value, what) != count) REFUSE(call, "%s must have %zu addresses", what, count);
    const char **addresses = scratch(call, count * sizeof *addresses);
    for (size_t i = 0; i < count && ok(call); i++) {
        variant address = element_of(value, i);
        addresses[i] = to_text(call, &address, "an address");
        release(&address);
    }
    return addresses;
}

static void generate_connect_token(struct call *call) {
    size_t count = to_size(call, ARGUMENT(0), "addresses");
    if (count < 1 || count > NETCODE_MAX_SERVERS_PER_CONNECT)
        REFUSE(call, "a token needs from 1 to %d addresses, and not %zu", NETCODE_MAX_SERVERS_PER_CONNECT, count);
    const char **addresses = to_addresses(call, ARGUMENT(0), "addresses", count);
    const char **internal = to_addresses(call, ARGUMENT(1), "internal_addresses", count);
    int expiry = to_int(call, ARGUMENT(2), "expire_seconds");
    int timeout = to_int(call, ARGUMENT(3), "timeout_seconds");
    uint64_t client_id = to_uint64(call, ARGUMENT(4), "client_id");
    uint64_t protocol_id = to_uint64(call, ARGUMENT(5), "protocol_id");
    const uint8_t *key = to_exact_bytes(call, ARGUMENT(6), "private_key", NETCODE_KEY_BYTES);
    const uint8_t *user_data = to_optional_bytes(call, ARGUMENT(7), "user_data", NETCODE_USER_DATA_BYTES);
    uint8_t token[NETCODE_CONNECT_TOKEN_BYTES];
    if (ok(call) &&
        check(call, netcode_generate_connect_token((int)count, addresses, internal, expiry, timeout, client_id,
                                                   protocol_id, key, (uint8_t *)user_data, token)))
        call->result = make_bytes(token, sizeof token);
}

/* A script holds a simulator's handle as an int. The library checks each handle, and never reads through one. */
static struct netcode_network_simulator_t *to_simulator(struct call *call, const variant *value) {
    return (struct netcode_network_simulator_t *)(uintptr_t)to_uint64(call, value, "simulator");
}

static void simulator_create(struct call *call) {
    uint64_t seed = to_uint64(call, ARGUMENT(0), "seed");
    if (!ok(call)) return;
    struct netcode_network_simulator_t *simulator = netcode_network_simulator_create(seed);
    if (check(call, simulator)) call->result = make_int((int64_t)(uintptr_t)simulator);
}

static void simulator_set_conditions(struct call *call) {
    struct netcode_network_simulator_t *simulator = to_simulator(call, ARGUMENT(0));
    struct netcode_conditions_t conditions = {.size = sizeof conditions};
    to_struct(call, ARGUMENT(1), "conditions", conditions_members, &conditions);
    if (ok(call)) check(call, netcode_network_simulator_set_conditions(simulator, &conditions));
}

static void simulator_destroy(struct call *call) { netcode_network_simulator_destroy(to_simulator(call, ARGUMENT(0))); }

const struct method library_methods[] = {
    {"library_version", library_version, 0, TYPE(STRING)},
    {"time", library_time, 0, TYPE(FLOAT)},
    {"last_error", last_error, 0, TYPE(STRING)},
    {"last_error_code", last_error_code, 0, TYPE(INT)},
    {"refuse", refuse, 2, RESULT_ERROR},
    {"log_level", log_level, 1, TYPE(NIL)},
    {"enable_packet_tagging", enable_packet_tagging, 0, TYPE(NIL)},
    {"to_all_but", to_all_but, 1, TYPE(INT)},
    {"random_key", random_key, 0, TYPE(PACKED_BYTE_ARRAY)},
    {"generate_connect_token", generate_connect_token, 8, TYPE(PACKED_BYTE_ARRAY)},
    {"simulator_create", simulator_create, 1, TYPE(INT)},
    {"simulator_set_conditions", simulator_set_conditions, 2, RESULT_ERROR},
    {"simulator_destroy", simulator_destroy, 1, TYPE(NIL)},
    {0},
};
