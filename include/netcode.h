/*
 * netcode.h: secure connections that carry unreliable packets over UDP.
 *
 * This is the library's lower level. For a replicated world and reliable messages, start with netcode_session.h.
 *
 * Three parties take part in a connection:
 *
 *     1. Your backend makes a connect token for a player, and seals it with a private key.
 *     2. The client sends the token to a server.
 *     3. The server, which has the same private key, checks the token and gives the client a player slot.
 *
 * Both sides can then send packets. A packet is encrypted and authenticated, and never arrives twice, but it may be
 * lost or arrive out of order. examples/echo.c plays all three parts.
 *
 * The protocol, and the names and layouts in this file, are those of Glenn Fiedler's netcode library, which this
 * library can replace. Our additions at this level are in netcode_ext.h.
 *
 * Threads. Use each client or server from one thread at a time. Different objects may be used from different threads
 * at once. A callback runs on the thread that called the library, and may call the library again.
 *
 * Misuse. A mistake such as a destroyed handle or a packet of the wrong size calls the assert hook. If the hook
 * returns, the call does nothing. A getter returns 0 or NULL for a player slot that does not exist.
 *
 * Time. Each time is in seconds since any fixed moment, such as the result of netcode_time. If the time steps back,
 * the step counts as no time: after 10, 4 and 5, one second has passed.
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

/* The results of a function that can fail. After NETCODE_ERROR, netcode_last_error in netcode_ext.h gives the cause. */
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

/* Starts the library. It may be called more than once, with a netcode_term for each call. It fails in a child
 * process that was made by fork. */
NETCODE_API int netcode_init(void);

/* Undoes one netcode_init. It does not destroy any client or server. */
NETCODE_API void netcode_term(void);

/* Asks routers for low latency: sockets that are opened after this call mark their packets with DSCP 46. On
 * Windows the mark is DSCP 40, and needs the qWAVE service, which Windows Server lacks by default. */
NETCODE_API void netcode_enable_packet_tagging(void);

#define NETCODE_LOG_LEVEL_NONE 0  /* the default */
#define NETCODE_LOG_LEVEL_ERROR 1 /* refused connections, failed calls and misuse */
#define NETCODE_LOG_LEVEL_INFO 2  /* also connections that begin and end */
#define NETCODE_LOG_LEVEL_DEBUG 3

/* Sets how much is logged, as a NETCODE_LOG_LEVEL. Log at least errors in production: a server does not answer most
 * refused clients, so its log is where to find out why. Until a level or a log function is set, a session writes the
 * first fault of each kind to the standard error. */
NETCODE_API void netcode_log_level(int level);

/* Sends the log to a function that works like printf, with one call for each line. NULL restores printf. */
NETCODE_API void netcode_set_printf_function(int (*function)(const char *, ...));

/* The assert hook, which is called on misuse. The default hook logs an error and returns. */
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

/* Fills memory from the system's secure random source. Use it to make a private key. */
NETCODE_API void netcode_random_bytes(uint8_t *data, int bytes);

/* Returns the seconds since this function was first called, on a monotonic clock. */
NETCODE_API double netcode_time(void);

/* Blocks the calling thread for a number of seconds. */
NETCODE_API void netcode_sleep(double seconds);

/* ---- Addresses ---- */

#define NETCODE_ADDRESS_NONE 0
#define NETCODE_ADDRESS_IPV4 1
#define NETCODE_ADDRESS_IPV6 2

/* An IP address and a port. type is a NETCODE_ADDRESS. The port and the IPv6 groups are in the machine's byte order. */
struct netcode_address_t {
    union {
        uint8_t ipv4[4];
        uint16_t ipv6[8];
    } data;
    uint16_t port;
    uint8_t type;
};

/* Parses an IP address such as "10.0.0.1", "10.0.0.1:4000", "::1" or "[::1]:4000". A missing port is 0. On failure
 * it returns NETCODE_ERROR, and the address is of type NONE.
 *
 * This function does not accept names. Every other function that takes an address as text also accepts a name with a
 * port, such as "example.com:4000", and ":4000" for every interface. Functions that create an object or make a token
 * wait for the look-up. No other function blocks on one. */
NETCODE_API int netcode_parse_address(const char *text, struct netcode_address_t *address);

/* Writes an address as text into a buffer of NETCODE_MAX_ADDRESS_STRING_LENGTH bytes, and returns the buffer. */
NETCODE_API char *netcode_address_to_string(struct netcode_address_t *address, char *buffer);

/* Returns 1 if two addresses have the same type, IP address and port. An address of type NONE is not equal to any
 * address, even another of type NONE. */
NETCODE_API int netcode_address_equal(struct netcode_address_t *a, struct netcode_address_t *b);

/* ---- Connect tokens ---- */

/* Makes a connect token, which admits one connection, and writes its NETCODE_CONNECT_TOKEN_BYTES to connect_token.
 * Call this on your backend. The private key must never reach a client, and the token must travel to the client over
 * a secure channel such as HTTPS.
 *
 * The two lists each have num_server_addresses entries, from 1 to NETCODE_MAX_SERVERS_PER_CONNECT. The client tries
 * the public addresses in order. A server accepts the token only if its own address is among the internal addresses.
 *
 * expire_seconds is how long the token can start a connection, and a negative value means for ever. A connection
 * outlives its token. Give each server the same number as its max_connect_token_lifetime.
 *
 * timeout_seconds is how long the connection lasts without a packet. 0 or less means no timeout, for debugging.
 *
 * client_id identifies the player. A server allows one connection for each client id.
 *
 * protocol_id and private_key must match the server's config. The key has NETCODE_KEY_BYTES.
 *
 * user_data is NETCODE_USER_DATA_BYTES that only the server can read, or NULL for zeros. */
NETCODE_API int netcode_generate_connect_token(int num_server_addresses, const char **public_server_addresses,
                                               const char **internal_server_addresses, int expire_seconds,
                                               int timeout_seconds, uint64_t client_id, uint64_t protocol_id,
                                               const uint8_t *private_key, uint8_t *user_data, uint8_t *connect_token);

/* ---- Clients ---- */

struct netcode_client_t;
struct netcode_network_simulator_t;

/* A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
 * last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
 * or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
 * and the client ends in REQUEST_TIMED_OUT. */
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

/* The settings of a client. Call netcode_default_client_config, and then change the fields that you need. */
struct netcode_client_config_t {
    /* The allocator for the client itself and for each received packet. NULL functions mean malloc and free. */
    void *allocator_context;
    void *(*allocate_function)(void *context, size_t bytes);
    void (*free_function)(void *context, void *memory);

    /* A simulated network to use in place of sockets, or NULL; see netcode_ext.h. With a simulator, the client's
     * address must have a port. */
    struct netcode_network_simulator_t *network_simulator;

    /* The first argument of each function below. */
    void *callback_context;
    /* Called at each change of state. During the call, netcode_client_state still returns the previous state. */
    void (*state_change_callback)(void *context, int previous, int current);
    /* Called with each packet that a loopback client sends. Pass the packet to
     * netcode_server_process_loopback_packet. */
    void (*send_loopback_packet_callback)(void *context, int client_index, const uint8_t *packet, int bytes,
                                          uint64_t sequence);

    /* If this is not 0, the client opens no socket, and the application carries its datagrams with the next two
     * functions, which must both be set. receive_packet_override returns a datagram's size, and each update calls it
     * until it returns 0. */
    int override_send_and_receive;
    void (*send_packet_override)(void *context, struct netcode_address_t *to, const uint8_t *datagram, int bytes);
    int (*receive_packet_override)(void *context, struct netcode_address_t *from, uint8_t *datagram, int max_bytes);
};

/* Fills a config with the defaults: malloc, real sockets and no callbacks. */
NETCODE_API void netcode_default_client_config(struct netcode_client_config_t *config);

/* Creates a client that is bound to an address, usually "0.0.0.0:0". The config is copied, and time is the present
 * time. On failure it returns NULL, and netcode_client_create_error gives the cause. */
NETCODE_API struct netcode_client_t *netcode_client_create(const char *address,
                                                           const struct netcode_client_config_t *config, double time);

/* Creates a client with one IPv4 and one IPv6 address, so that it can reach servers of both families. */
NETCODE_API struct netcode_client_t *netcode_client_create_dual(const char *address1, const char *address2,
                                                                const struct netcode_client_config_t *config,
                                                                double time);

/* Returns the NETCODE_CLIENT_CREATE_ERROR of this thread's last attempt to create a client. */
NETCODE_API int netcode_client_create_error(void);

/* Disconnects, and frees the client and its unread packets. If one of the client's callbacks calls this, the client
 * is freed when the outermost call into the library returns. NULL is ignored. */
NETCODE_API void netcode_client_destroy(struct netcode_client_t *client);

/* Leaves any server, and starts to connect to the servers in a token, which is copied. It does not wait. Call
 * netcode_client_update in each frame until the state is CONNECTED or negative. */
NETCODE_API void netcode_client_connect(struct netcode_client_t *client, uint8_t *connect_token);

/* Leaves the server and tells it so. Unread packets are dropped. */
NETCODE_API void netcode_client_disconnect(struct netcode_client_t *client);

/* Does the client's work for one frame: reads the network, continues a handshake, sends a keep-alive if one is due,
 * and notices a timeout. */
NETCODE_API void netcode_client_update(struct netcode_client_t *client, double time);

/* Sends a packet of 1 to NETCODE_MAX_PACKET_SIZE bytes immediately. It does nothing unless the client is connected. */
NETCODE_API void netcode_client_send_packet(struct netcode_client_t *client, const uint8_t *packet_data,
                                            int packet_bytes);

/* Returns the next packet from the server, or NULL, and writes its size and its sequence number. packet_sequence may
 * be NULL. Free the packet with netcode_client_free_packet.
 *
 * The 8 bytes after a packet are safe to read. Up to 256 packets can wait, and any that arrive beyond that are
 * dropped. */
NETCODE_API uint8_t *netcode_client_receive_packet(struct netcode_client_t *client, int *packet_bytes,
                                                   uint64_t *packet_sequence);

/* Frees a received packet. Free every packet before destroying the client. */
NETCODE_API void netcode_client_free_packet(struct netcode_client_t *client, void *packet);

/* Gives the client a datagram that the application received, as if it had come from the client's socket. */
NETCODE_API void netcode_client_process_packet(struct netcode_client_t *client, struct netcode_address_t *from,
                                               uint8_t *packet_data, int packet_bytes);

/* Returns a NETCODE_CLIENT_STATE. */
NETCODE_API int netcode_client_state(struct netcode_client_t *client);

/* Return the client's player slot, and the server's number of slots. Both are 0 unless the client is connected. */
NETCODE_API int netcode_client_index(struct netcode_client_t *client);
NETCODE_API int netcode_client_max_clients(struct netcode_client_t *client);

/* Returns the sequence number of the next packet that the client will send. */
NETCODE_API uint64_t netcode_client_next_packet_sequence(struct netcode_client_t *client);

/* Returns the port that the first address was bound to. */
NETCODE_API uint16_t netcode_client_get_port(struct netcode_client_t *client);

/* Returns the address of the server that the client is trying or is connected to, or else an address of type NONE.
 * The pointer belongs to the library, and is valid until the client is destroyed. */
NETCODE_API struct netcode_address_t *netcode_client_server_address(struct netcode_client_t *client);

/* Connects an idle client to a server in the same process, as for a player who hosts. Their packets go through
 * callbacks, and not the network. Pass the slot that you gave to netcode_server_connect_loopback_client. If the
 * config has no send_loopback_packet_callback, the call logs an error and does nothing. */
NETCODE_API void netcode_client_connect_loopback(struct netcode_client_t *client, int client_index, int max_clients);

/* Ends a loopback connection. The server is not told. */
NETCODE_API void netcode_client_disconnect_loopback(struct netcode_client_t *client);

/* Returns 1 if the client is connected by loopback. */
NETCODE_API int netcode_client_loopback(struct netcode_client_t *client);

/* Gives a loopback client a packet from the server's send_loopback_packet_callback. The packet is copied. */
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

/* The settings of a server. Call netcode_default_server_config, and then set at least the protocol id and the key.
 * Fields with no comment are as in netcode_client_config_t. */
struct netcode_server_config_t {
    /* A number of your choosing that identifies the game. The server refuses tokens that have any other. */
    uint64_t protocol_id;
    /* The key with which the backend seals tokens. While the key is all zeros, the server admits only clients at a
     * loopback address. */
    uint8_t private_key[NETCODE_KEY_BYTES];

    void *allocator_context;
    void *(*allocate_function)(void *context, size_t bytes);
    void (*free_function)(void *context, void *memory);

    struct netcode_network_simulator_t *network_simulator;

    void *callback_context;
    /* Called when a client takes or leaves a player slot. A client that is leaving no longer counts as connected,
     * but its id, address, user data and disconnect reason can be read until the callback returns. */
    void (*connect_disconnect_callback)(void *context, int client_index, int connected);
    /* Called with each packet that is sent to a loopback client. Pass the packet to
     * netcode_client_process_loopback_packet. */
    void (*send_loopback_packet_callback)(void *context, int client_index, const uint8_t *packet, int bytes,
                                          uint64_t sequence);

    int override_send_and_receive;
    void (*send_packet_override)(void *context, struct netcode_address_t *to, const uint8_t *datagram, int bytes);
    int (*receive_packet_override)(void *context, struct netcode_address_t *from, uint8_t *datagram, int max_bytes);

    /* The expire_seconds that the backend gives its tokens. 0 or less means the default, 30.
     *
     * A restarted server has forgotten which tokens were used, so it refuses any that were made before it started.
     * It finds them by subtracting this lifetime from the expiry. For example, with 30, a token that expires 20
     * seconds after the server started is 10 seconds older than the server, and is refused. */
    int max_connect_token_lifetime;
};

/* Fills a config with the defaults. If the config already has a private key, the key and the protocol id are kept.
 * Otherwise, set both afterwards. */
NETCODE_API void netcode_default_server_config(struct netcode_server_config_t *config);

/* Creates a server, which admits nobody until netcode_server_start. server_address is the address that its tokens
 * contain. The server listens on that port of every interface, and port 0 picks a free port. The config is copied.
 * On failure it returns NULL, and netcode_server_create_error gives the cause. */
NETCODE_API struct netcode_server_t *netcode_server_create(const char *server_address,
                                                           const struct netcode_server_config_t *config, double time);

/* Creates a server with a second address, so that it serves IPv4 and IPv6 at once. */
NETCODE_API struct netcode_server_t *netcode_server_create_dual(const char *server_address1,
                                                                const char *server_address2,
                                                                const struct netcode_server_config_t *config,
                                                                double time);

/* The config of netcode 1.4 ends before max_connect_token_lifetime. So that programs built against 1.4 still run,
 * the three functions above neither write that field nor rely on it. These three take the whole config. The macros
 * below give them to C and C++ under the usual names, and a binding should call them directly. */
NETCODE_API void netcode_default_server_config_v2(struct netcode_server_config_t *config);
NETCODE_API struct netcode_server_t *
netcode_server_create_v2(const char *server_address, const struct netcode_server_config_t *config, double time);
NETCODE_API struct netcode_server_t *netcode_server_create_dual_v2(const char *server_address1,
                                                                   const char *server_address2,
                                                                   const struct netcode_server_config_t *config,
                                                                   double time);
#define netcode_default_server_config netcode_default_server_config_v2
#define netcode_server_create netcode_server_create_v2
#define netcode_server_create_dual netcode_server_create_dual_v2

/* Returns the NETCODE_SERVER_CREATE_ERROR of this thread's last attempt to create a server. */
NETCODE_API int netcode_server_create_error(void);

/* Stops the server, and frees it and its unread packets. If one of the server's callbacks calls this, the server is
 * freed when the outermost call into the library returns. NULL is ignored. */
NETCODE_API void netcode_server_destroy(struct netcode_server_t *server);

/* Starts to admit clients, with 1 to NETCODE_MAX_CLIENTS player slots. A running server is stopped first. */
NETCODE_API void netcode_server_start(struct netcode_server_t *server, int max_clients);

/* Disconnects every client, including loopback clients. The server keeps its token history, so a used token is still
 * refused after the next start. */
NETCODE_API void netcode_server_stop(struct netcode_server_t *server);

/* Does the server's work for one frame: reads the network, admits clients, sends keep-alives and notices timeouts. */
NETCODE_API void netcode_server_update(struct netcode_server_t *server, double time);

/* Sends a client a packet of 1 to NETCODE_MAX_PACKET_SIZE bytes immediately. It does nothing if the slot is free. */
NETCODE_API void netcode_server_send_packet(struct netcode_server_t *server, int client_index,
                                            const uint8_t *packet_data, int packet_bytes);

/* Returns the next packet from a client, or NULL. Free it with netcode_server_free_packet. The limits are those of
 * netcode_client_receive_packet. */
NETCODE_API uint8_t *netcode_server_receive_packet(struct netcode_server_t *server, int client_index, int *packet_bytes,
                                                   uint64_t *packet_sequence);

/* Frees a received packet. Free every packet before destroying the server. */
NETCODE_API void netcode_server_free_packet(struct netcode_server_t *server, void *packet);

/* Gives the server a datagram that the application received, as if it had come from the server's socket. */
NETCODE_API void netcode_server_process_packet(struct netcode_server_t *server, struct netcode_address_t *from,
                                               uint8_t *packet_data, int packet_bytes);

/* Disconnect one client or all clients. Each is told, and its unread packets are dropped. Loopback clients stay
 * connected. */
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

/* Returns why the last client in a slot left, as a NETCODE_SERVER_CLIENT_DISCONNECT_REASON. The reason is kept until
 * another client takes the slot or the server stops. */
NETCODE_API int netcode_server_client_disconnect_reason(struct netcode_server_t *server, int client_index);

/* Return the client id and the user data from a client's token, and the address that the client connected from. For
 * a free slot they are all zeros. The pointers belong to the library, and are valid until the server is destroyed. */
NETCODE_API uint64_t netcode_server_client_id(struct netcode_server_t *server, int client_index);
NETCODE_API void *netcode_server_client_user_data(struct netcode_server_t *server, int client_index);
NETCODE_API struct netcode_address_t *netcode_server_client_address(struct netcode_server_t *server, int client_index);

/* Returns the sequence number of the next packet that the server will send to a client. */
NETCODE_API uint64_t netcode_server_next_packet_sequence(struct netcode_server_t *server, int client_index);

/* Gives a free slot to a client in the same process. A loopback client needs no token, and never times out.
 * user_data may be NULL. If the config has no send_loopback_packet_callback, the call logs an error and does
 * nothing. */
NETCODE_API void netcode_server_connect_loopback_client(struct netcode_server_t *server, int client_index,
                                                        uint64_t client_id, const uint8_t *user_data);

/* Frees a loopback client's slot. The client is not told. */
NETCODE_API void netcode_server_disconnect_loopback_client(struct netcode_server_t *server, int client_index);

/* Returns 1 if a slot holds a loopback client. */
NETCODE_API int netcode_server_client_loopback(struct netcode_server_t *server, int client_index);

/* Gives the server a packet from a loopback client's send_loopback_packet_callback. The packet is copied. */
NETCODE_API void netcode_server_process_loopback_packet(struct netcode_server_t *server, int client_index,
                                                        const uint8_t *packet_data, int packet_bytes,
                                                        uint64_t packet_sequence);

#ifdef __cplusplus
}
#endif

#endif
