/*
 * netcode.h: secure connections and unreliable packets over UDP.
 *
 * A backend mints a connect token for a client. The client presents it to a server that shares the
 * backend's private key, and takes one of the server's slots. Both can then send packets, which are
 * encrypted and authenticated, never arrive twice, and may be lost or reordered.
 *
 * The protocol, and the names and layouts in this file, are those of Glenn Fiedler's netcode library,
 * for which this one is a drop-in. Our additions at this level are in netcode_ext.h.
 *
 * Threads. A client or server belongs to one thread at a time. Different ones may be used from
 * different threads at once. Callbacks run on the thread that called the library, and may call it again.
 *
 * Misuse, such as a destroyed handle or a packet of the wrong size, calls the assert hook. If that
 * returns, the call does nothing. A getter gives 0 or NULL for a slot that does not exist.
 *
 * Times are in seconds from any fixed moment. One that goes backwards is treated as standing still.
 */
#ifndef NETCODE_H
#define NETCODE_H

#include <stddef.h>
#include <stdint.h>

/* The level of the netcode API that this header offers. The library's own version is in netcode_ext.h. */
#define NETCODE_VERSION_FULL "1.5.0"
#define NETCODE_VERSION_MAJOR 1
#define NETCODE_VERSION_MINOR 5
#define NETCODE_VERSION_PATCH 0

/* These describe the program's build. The library is the same whatever they are. */
#if defined(NETCODE_DEBUG) && defined(NETCODE_RELEASE)
#error "NETCODE_DEBUG and NETCODE_RELEASE are both defined"
#elif defined(NDEBUG) && !defined(NETCODE_DEBUG) && !defined(NETCODE_RELEASE)
#define NETCODE_RELEASE
#elif !defined(NETCODE_DEBUG) && !defined(NETCODE_RELEASE)
#define NETCODE_DEBUG
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define NETCODE_BIG_ENDIAN 1
#else
#define NETCODE_LITTLE_ENDIAN 1
#endif

#define NETCODE_PLATFORM_WINDOWS 1
#define NETCODE_PLATFORM_MAC 2
#define NETCODE_PLATFORM_UNIX 3
#ifdef __APPLE__
#define NETCODE_PLATFORM NETCODE_PLATFORM_MAC
#elif defined(_WIN32)
#define NETCODE_PLATFORM NETCODE_PLATFORM_WINDOWS
#else
#define NETCODE_PLATFORM NETCODE_PLATFORM_UNIX
#endif

#ifndef NETCODE_PACKET_TAGGING
#define NETCODE_PACKET_TAGGING 1
#endif

#define NETCODE_CONST const

#if defined(_WIN32) && defined(NETCODE_BUILDING)
#define NETCODE_API __declspec(dllexport)
#elif defined(_WIN32)
#define NETCODE_API __declspec(dllimport)
#else
#define NETCODE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* What a function that can fail returns. netcode_last_error, in netcode_ext.h, gives the cause. */
#define NETCODE_OK 1
#define NETCODE_ERROR 0

#define NETCODE_CONNECT_TOKEN_BYTES 2048
#define NETCODE_KEY_BYTES 32
#define NETCODE_MAC_BYTES 16
#define NETCODE_USER_DATA_BYTES 256
#define NETCODE_MAX_SERVERS_PER_CONNECT 32
#define NETCODE_MAX_CLIENTS 256
#define NETCODE_MAX_PACKET_SIZE 1200
#define NETCODE_MAX_ADDRESS_STRING_LENGTH 256
#define NETCODE_DEFAULT_MAX_CONNECT_TOKEN_LIFETIME 30

/* ---- The library ---- */

/* Starts the library. Calls nest, each with its netcode_term. Fails in a child made by fork. */
NETCODE_API int netcode_init(void);

/* Ends one netcode_init. It destroys no object. */
NETCODE_API void netcode_term(void);

/* Makes sockets opened from now on mark their packets for low latency (DSCP 46). */
NETCODE_API void netcode_enable_packet_tagging(void);

#define NETCODE_LOG_LEVEL_NONE 0  /* the default */
#define NETCODE_LOG_LEVEL_ERROR 1 /* refused connections, failed calls and misuse */
#define NETCODE_LOG_LEVEL_INFO 2  /* also connections that begin and end */
#define NETCODE_LOG_LEVEL_DEBUG 3

/* Sets how much is logged. A server tells a refused client nothing, so turn on errors in production. */
NETCODE_API void netcode_log_level(int level);

/* Sends the log to a function like printf, one line to a call. NULL restores printf. */
NETCODE_API void netcode_set_printf_function(int (*function)(const char *, ...));

/* The assert hook. The default logs an error and returns. */
NETCODE_API extern void (*netcode_assert_function)(const char *condition, const char *function, const char *file,
                                                   int line);

/* Replaces the assert hook. NULL restores the default. Set it before other threads use the library. */
NETCODE_API void netcode_set_assert_function(void (*function)(const char *condition, const char *function,
                                                              const char *file, int line));

/* Calls the assert hook if a condition of the program's is false, unless NDEBUG is defined. */
#ifdef NDEBUG
#define netcode_assert(condition) ((void)0)
#else
#define netcode_assert(condition) \
    ((condition) ? (void)0 : netcode_assert_function(#condition, __func__, __FILE__, __LINE__))
#endif

/* Fills memory from the system's secure source, as a private key needs. */
NETCODE_API void netcode_random_bytes(uint8_t *data, int bytes);

/* Returns the seconds since its first call, by a clock that never steps. */
NETCODE_API double netcode_time(void);

/* Blocks the calling thread. */
NETCODE_API void netcode_sleep(double seconds);

/* ---- Addresses ---- */

#define NETCODE_ADDRESS_NONE 0
#define NETCODE_ADDRESS_IPV4 1
#define NETCODE_ADDRESS_IPV6 2

/* The port and the IPv6 groups are in the machine's byte order. */
struct netcode_address_t {
    union {
        uint8_t ipv4[4];
        uint16_t ipv6[8];
    } data;
    uint16_t port;
    uint8_t type;
};

/* Reads "10.0.0.1", "10.0.0.1:4000", "::1" or "[::1]:4000"; a missing port is 0. It looks up no host
 * names. On failure the address is of type NONE. */
NETCODE_API int netcode_parse_address(const char *text, struct netcode_address_t *address);

/* Writes an address into a buffer of NETCODE_MAX_ADDRESS_STRING_LENGTH bytes, and returns the buffer. */
NETCODE_API char *netcode_address_to_string(struct netcode_address_t *address, char *buffer);

/* Returns 1 if two addresses have one type, host and port. An address of type NONE equals none. */
NETCODE_API int netcode_address_equal(struct netcode_address_t *a, struct netcode_address_t *b);

/* ---- Connect tokens ---- */

/* Mints a token of NETCODE_CONNECT_TOKEN_BYTES, which admits one connection. This is the backend's job:
 * the private key must never reach a client, and the token must reach it over a secure channel.
 *
 * The client tries the public addresses in order, and a server accepts the token if its own address is
 * among the internal ones. There are 1 to NETCODE_MAX_SERVERS_PER_CONNECT of each.
 *
 * expire_seconds   how long the token can start a connection. Negative is for ever. Keep it no shorter
 *                  than the servers' max_connect_token_lifetime.
 * timeout_seconds  the silence that ends the connection. 0 or less is none, for debugging.
 * client_id        a server holds one connection for each.
 * user_data        NETCODE_USER_DATA_BYTES that only the server can read, or NULL for zeros. */
NETCODE_API int netcode_generate_connect_token(int num_server_addresses, const char **public_server_addresses,
                                               const char **internal_server_addresses, int expire_seconds,
                                               int timeout_seconds, uint64_t client_id, uint64_t protocol_id,
                                               const uint8_t *private_key, uint8_t *user_data, uint8_t *connect_token);

/* ---- Clients ---- */

struct netcode_client_t;
struct netcode_network_simulator_t;

/* The negative states are failures. Like DISCONNECTED, they last until the next connect. A server that
 * refuses a token stays silent, so that ends as REQUEST_TIMED_OUT; DENIED means that it is full. */
#define NETCODE_CLIENT_STATE_CONNECT_TOKEN_EXPIRED (-6)
#define NETCODE_CLIENT_STATE_INVALID_CONNECT_TOKEN (-5)
#define NETCODE_CLIENT_STATE_CONNECTION_TIMED_OUT (-4)
#define NETCODE_CLIENT_STATE_CONNECTION_RESPONSE_TIMED_OUT (-3)
#define NETCODE_CLIENT_STATE_CONNECTION_REQUEST_TIMED_OUT (-2)
#define NETCODE_CLIENT_STATE_CONNECTION_DENIED (-1)
#define NETCODE_CLIENT_STATE_DISCONNECTED 0
#define NETCODE_CLIENT_STATE_SENDING_CONNECTION_REQUEST 1
#define NETCODE_CLIENT_STATE_SENDING_CONNECTION_RESPONSE 2
#define NETCODE_CLIENT_STATE_CONNECTED 3

#define NETCODE_CLIENT_CREATE_ERROR_NONE 0
#define NETCODE_CLIENT_CREATE_ERROR_PARSE_ADDRESS_FAILED 1
#define NETCODE_CLIENT_CREATE_ERROR_PARSE_ADDRESS2_FAILED 2
#define NETCODE_CLIENT_CREATE_ERROR_SIMULATOR_REQUIRES_PORT 3
#define NETCODE_CLIENT_CREATE_ERROR_CREATE_SOCKET_IPV4_FAILED 4
#define NETCODE_CLIENT_CREATE_ERROR_CREATE_SOCKET_IPV6_FAILED 5
#define NETCODE_CLIENT_CREATE_ERROR_ALLOCATE_CLIENT_FAILED 6
#define NETCODE_CLIENT_CREATE_ERROR_MISSING_OVERRIDE_CALLBACK 7

struct netcode_client_config_t {
    /* The object and each received packet come from these. NULL means malloc and free. */
    void *allocator_context;
    void *(*allocate_function)(void *context, size_t bytes);
    void (*free_function)(void *context, void *memory);

    /* Takes the place of sockets; see netcode_ext.h. The client's address then needs a port. */
    struct netcode_network_simulator_t *network_simulator;

    /* Is passed to each function below. */
    void *callback_context;
    /* Runs at each change of state, while netcode_client_state still gives the previous one. */
    void (*state_change_callback)(void *context, int previous, int current);
    /* Takes what a loopback client sends, to be passed to netcode_server_process_loopback_packet. */
    void (*send_loopback_packet_callback)(void *context, int client_index, const uint8_t *packet, int bytes,
                                          uint64_t sequence);

    /* If this is not 0, no socket is opened, and datagrams go through the next two, which must be set.
     * Each update calls the second until it returns 0 in place of a datagram's size. */
    int override_send_and_receive;
    void (*send_packet_override)(void *context, struct netcode_address_t *to, const uint8_t *datagram, int bytes);
    int (*receive_packet_override)(void *context, struct netcode_address_t *from, uint8_t *datagram, int max_bytes);
};

/* Fills a config with the defaults: malloc, real sockets and no callbacks. */
NETCODE_API void netcode_default_client_config(struct netcode_client_config_t *config);

/* Returns a client that is bound to an address, usually "0.0.0.0:0", or NULL. The config is copied. */
NETCODE_API struct netcode_client_t *netcode_client_create(const char *address,
                                                           const struct netcode_client_config_t *config, double time);

/* The same with a second address, of the other family, so that it can reach servers of both. */
NETCODE_API struct netcode_client_t *netcode_client_create_dual(const char *address1, const char *address2,
                                                                const struct netcode_client_config_t *config,
                                                                double time);

/* Returns the NETCODE_CLIENT_CREATE_ERROR of this thread's last attempt to create a client. */
NETCODE_API int netcode_client_create_error(void);

/* Disconnects, and frees the client and its unread packets. From inside one of the client's callbacks,
 * that happens when the outermost call returns. NULL is ignored. */
NETCODE_API void netcode_client_destroy(struct netcode_client_t *client);

/* Leaves any server, and starts on those that a token names. Updates carry it on. The token is copied. */
NETCODE_API void netcode_client_connect(struct netcode_client_t *client, uint8_t *connect_token);

/* Tells the server, and drops the unread packets. */
NETCODE_API void netcode_client_disconnect(struct netcode_client_t *client);

/* Reads the network, carries on a handshake, sends a keep-alive and notices a timeout. Call it each frame. */
NETCODE_API void netcode_client_update(struct netcode_client_t *client, double time);

/* Sends 1 to NETCODE_MAX_PACKET_SIZE bytes at once. It does nothing unless the client is connected. */
NETCODE_API void netcode_client_send_packet(struct netcode_client_t *client, const uint8_t *packet_data,
                                            int packet_bytes);

/* Returns the next packet, or NULL. It is the caller's until it is freed, and 8 readable bytes follow it.
 * 256 packets can wait, and newer ones are dropped. packet_sequence may be NULL. */
NETCODE_API uint8_t *netcode_client_receive_packet(struct netcode_client_t *client, int *packet_bytes,
                                                   uint64_t *packet_sequence);

/* Frees a received packet. Do so before destroying the client. */
NETCODE_API void netcode_client_free_packet(struct netcode_client_t *client, void *packet);

/* Handles a datagram that the program received itself, as if the socket had. */
NETCODE_API void netcode_client_process_packet(struct netcode_client_t *client, struct netcode_address_t *from,
                                               uint8_t *packet_data, int packet_bytes);

/* Returns a NETCODE_CLIENT_STATE. */
NETCODE_API int netcode_client_state(struct netcode_client_t *client);

/* Return the client's slot and the server's number of slots, or 0 unless it is connected. */
NETCODE_API int netcode_client_index(struct netcode_client_t *client);
NETCODE_API int netcode_client_max_clients(struct netcode_client_t *client);

/* Returns the sequence that the next packet will have. */
NETCODE_API uint64_t netcode_client_next_packet_sequence(struct netcode_client_t *client);

/* Returns the port that the first address was bound to. */
NETCODE_API uint16_t netcode_client_get_port(struct netcode_client_t *client);

/* Returns the server that is being tried or is connected, or else type NONE. The pointer is the
 * library's, and is stable until destroy. */
NETCODE_API struct netcode_address_t *netcode_client_server_address(struct netcode_client_t *client);

/* Connects an idle client to a server in this process, in the slot that was given to
 * netcode_server_connect_loopback_client. It is refused and logged if the loopback callback is not set. */
NETCODE_API void netcode_client_connect_loopback(struct netcode_client_t *client, int client_index, int max_clients);

/* Ends a loopback connection. The server is not told. */
NETCODE_API void netcode_client_disconnect_loopback(struct netcode_client_t *client);

/* Returns 1 if the client is connected by loopback. */
NETCODE_API int netcode_client_loopback(struct netcode_client_t *client);

/* Gives a loopback client a packet from the server's loopback callback. It is copied. */
NETCODE_API void netcode_client_process_loopback_packet(struct netcode_client_t *client, const uint8_t *packet_data,
                                                        int packet_bytes, uint64_t packet_sequence);

/* ---- Servers ---- */

struct netcode_server_t;

#define NETCODE_SERVER_CLIENT_DISCONNECT_REASON_NONE 0
#define NETCODE_SERVER_CLIENT_DISCONNECT_REASON_TIMED_OUT 1
#define NETCODE_SERVER_CLIENT_DISCONNECT_REASON_CLIENT_DISCONNECT 2
#define NETCODE_SERVER_CLIENT_DISCONNECT_REASON_SERVER_DISCONNECT 3

#define NETCODE_SERVER_CREATE_ERROR_NONE 0
#define NETCODE_SERVER_CREATE_ERROR_PARSE_ADDRESS_FAILED 1
#define NETCODE_SERVER_CREATE_ERROR_PARSE_ADDRESS2_FAILED 2
#define NETCODE_SERVER_CREATE_ERROR_CREATE_SOCKET_IPV4_FAILED 3
#define NETCODE_SERVER_CREATE_ERROR_CREATE_SOCKET_IPV6_FAILED 4
#define NETCODE_SERVER_CREATE_ERROR_BIND_SOCKET_IPV4_FAILED 5 /* usually, the port is in use */
#define NETCODE_SERVER_CREATE_ERROR_BIND_SOCKET_IPV6_FAILED 6
#define NETCODE_SERVER_CREATE_ERROR_ALLOCATE_SERVER_FAILED 7
#define NETCODE_SERVER_CREATE_ERROR_MISSING_OVERRIDE_CALLBACK 8

/* Fields with no comment are as in netcode_client_config_t. */
struct netcode_server_config_t {
    /* Names the game. Tokens for any other are refused. */
    uint64_t protocol_id;
    /* The key that the backend seals tokens with. */
    uint8_t private_key[NETCODE_KEY_BYTES];

    void *allocator_context;
    void *(*allocate_function)(void *context, size_t bytes);
    void (*free_function)(void *context, void *memory);

    struct netcode_network_simulator_t *network_simulator;

    void *callback_context;
    /* Runs when a slot is taken or freed. A client that leaves no longer counts as connected, but its
     * id, address, user data and reason can be read until this returns. */
    void (*connect_disconnect_callback)(void *context, int client_index, int connected);
    /* Takes what is sent to a loopback client, to be passed to netcode_client_process_loopback_packet. */
    void (*send_loopback_packet_callback)(void *context, int client_index, const uint8_t *packet, int bytes,
                                          uint64_t sequence);

    int override_send_and_receive;
    void (*send_packet_override)(void *context, struct netcode_address_t *to, const uint8_t *datagram, int bytes);
    int (*receive_packet_override)(void *context, struct netcode_address_t *from, uint8_t *datagram, int max_bytes);

    /* The expire_seconds of the backend's tokens; 0 or less means the default. A token that expires
     * sooner than this after the server starts is refused, since an earlier run may have admitted it. */
    int max_connect_token_lifetime;
};

/* Fills a config with the defaults. The protocol id and the key are zero, and must be set. */
NETCODE_API void netcode_default_server_config(struct netcode_server_config_t *config);

/* Returns a server that has not started, or NULL. The address is the one by which tokens name it; it
 * listens on that port of every interface. Port 0 picks a free one. The config is copied. */
NETCODE_API struct netcode_server_t *netcode_server_create(const char *server_address,
                                                           const struct netcode_server_config_t *config, double time);

/* The same with a second address, so that it serves IPv4 and IPv6 at once. */
NETCODE_API struct netcode_server_t *netcode_server_create_dual(const char *server_address1,
                                                                const char *server_address2,
                                                                const struct netcode_server_config_t *config,
                                                                double time);

/* Returns the NETCODE_SERVER_CREATE_ERROR of this thread's last attempt to create a server. */
NETCODE_API int netcode_server_create_error(void);

/* Stops the server, and frees it and its unread packets. From inside one of the server's callbacks,
 * that happens when the outermost call returns. NULL is ignored. */
NETCODE_API void netcode_server_destroy(struct netcode_server_t *server);

/* Opens 1 to NETCODE_MAX_CLIENTS slots. A running server is stopped first. */
NETCODE_API void netcode_server_start(struct netcode_server_t *server, int max_clients);

/* Disconnects every client, loopback ones too. The server still knows which tokens are used. */
NETCODE_API void netcode_server_stop(struct netcode_server_t *server);

/* Reads the network, admits clients, sends keep-alives and notices timeouts. Call it each frame. */
NETCODE_API void netcode_server_update(struct netcode_server_t *server, double time);

/* Sends 1 to NETCODE_MAX_PACKET_SIZE bytes at once. It does nothing if the slot is free. */
NETCODE_API void netcode_server_send_packet(struct netcode_server_t *server, int client_index,
                                            const uint8_t *packet_data, int packet_bytes);

/* Returns a client's next packet, on the terms of netcode_client_receive_packet. */
NETCODE_API uint8_t *netcode_server_receive_packet(struct netcode_server_t *server, int client_index, int *packet_bytes,
                                                   uint64_t *packet_sequence);

/* Frees a received packet. Do so before destroying the server. */
NETCODE_API void netcode_server_free_packet(struct netcode_server_t *server, void *packet);

/* Handles a datagram that the program received itself, as if the socket had. */
NETCODE_API void netcode_server_process_packet(struct netcode_server_t *server, struct netcode_address_t *from,
                                               uint8_t *packet_data, int packet_bytes);

/* Free one slot or all, tell their clients, and drop their unread packets. Loopback clients stay. */
NETCODE_API void netcode_server_disconnect_client(struct netcode_server_t *server, int client_index);
NETCODE_API void netcode_server_disconnect_all_clients(struct netcode_server_t *server);

/* Returns 1 between start and stop. */
NETCODE_API int netcode_server_running(struct netcode_server_t *server);

/* Return how many slots there are, and how many are taken. */
NETCODE_API int netcode_server_max_clients(struct netcode_server_t *server);
NETCODE_API int netcode_server_num_connected_clients(struct netcode_server_t *server);

/* Returns the port that the first address was bound to. */
NETCODE_API uint16_t netcode_server_get_port(struct netcode_server_t *server);

/* Returns 1 if a slot is taken. */
NETCODE_API int netcode_server_client_connected(struct netcode_server_t *server, int client_index);

/* Returns why a slot's last client left, until another takes it or the server stops. */
NETCODE_API int netcode_server_client_disconnect_reason(struct netcode_server_t *server, int client_index);

/* Return what a client's token said, and where it connected from. For a free slot they are all zeros.
 * The pointers are the library's, and are stable until destroy. */
NETCODE_API uint64_t netcode_server_client_id(struct netcode_server_t *server, int client_index);
NETCODE_API void *netcode_server_client_user_data(struct netcode_server_t *server, int client_index);
NETCODE_API struct netcode_address_t *netcode_server_client_address(struct netcode_server_t *server, int client_index);

/* Returns the sequence that the next packet to a client will have. */
NETCODE_API uint64_t netcode_server_next_packet_sequence(struct netcode_server_t *server, int client_index);

/* Gives a free slot to a client in this process, which needs no token and never times out. user_data
 * may be NULL. It is refused and logged if the loopback callback is not set. */
NETCODE_API void netcode_server_connect_loopback_client(struct netcode_server_t *server, int client_index,
                                                        uint64_t client_id, const uint8_t *user_data);

/* Frees a loopback client's slot. The client is not told. */
NETCODE_API void netcode_server_disconnect_loopback_client(struct netcode_server_t *server, int client_index);

/* Returns 1 if a slot holds a loopback client. */
NETCODE_API int netcode_server_client_loopback(struct netcode_server_t *server, int client_index);

/* Gives the server a packet from a loopback client's callback. It is copied. */
NETCODE_API void netcode_server_process_loopback_packet(struct netcode_server_t *server, int client_index,
                                                        const uint8_t *packet_data, int packet_bytes,
                                                        uint64_t packet_sequence);

#ifdef __cplusplus
}
#endif

#endif
