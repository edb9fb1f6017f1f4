// The headers compile as C++, and the structs whose size is fixed keep it.
#include "check.h"

// Qt defines this, and needs it afterwards.
#define slots
#include "netcode_session.h"
#ifndef slots
#error the header has removed a macro
#endif

#if UINTPTR_MAX == UINT64_MAX
static_assert(sizeof(netcode_client_config_t) == 80, "as in the netcode C library");
static_assert(sizeof(netcode_server_config_t) == 128, "as in the netcode C library");
static_assert(offsetof(netcode_server_config_t, max_connect_token_lifetime) == 120, "as in the netcode C library");
static_assert(sizeof(netcode_event_t) == 192, "callers allocate it");
#endif
static_assert(sizeof(netcode_address_t) == 20, "as in the netcode C library");
static_assert(sizeof(netcode_tick_t) == 64, "callers allocate it");

int main() {
    netcode_session_config_t config;
    netcode_default_session_config(&config);
    netcode_assert(config.mode == NETCODE_SESSION_STANDALONE);
    CHECK_EQUAL(config.size, sizeof config);
    netcode_schema_t *schema =
        netcode_schema_create("{name: a, tick_rate: 1, records: {A: {capacity: 3, fields: {b: {type: int}}}}}");
    netcode_session_t *session = netcode_session_create(schema, &config, 0);
    CHECK_EQUAL(netcode_table_slot_count(netcode_session_table(session, 0)), 3);
    netcode_destroy_all();
    return 0;
}
