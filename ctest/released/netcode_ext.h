/*
 * netcode_ext.h: what libnetcode adds at the level of netcode.h, whose rules hold here too.
 *
 * A struct that the caller fills begins with its size, so that it can grow. Zero it, set the size to
 * its sizeof, and set the fields that you need.
 */
#ifndef NETCODE_EXT_H
#define NETCODE_EXT_H

#include "netcode.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The library ---- */

#define NETCODE_LIBRARY_VERSION "0.1.0"

/* Returns the NETCODE_LIBRARY_VERSION of the library that is loaded. */
NETCODE_API const char *netcode_library_version(void);

/* Destroys every client, server, session, schema and simulator, as an editor needs before it reloads
 * its scripts; the library itself cannot be unloaded. No other thread may be using any of them. */
NETCODE_API void netcode_destroy_all(void);

/* Sends the log to a function, which gets a NETCODE_LOG_LEVEL and a line with no ending. It is for languages that
 * cannot offer netcode_set_printf_function a variadic one, and takes that one's place until it is set to NULL. */
NETCODE_API void netcode_set_log_function(void (*function)(int level, const char *line));

/* ---- Errors ---- */

#define NETCODE_ERROR_NONE 0
#define NETCODE_ERROR_INVALID_ARGUMENT 1
#define NETCODE_ERROR_INVALID_HANDLE 2 /* NULL, destroyed, or of another type */
#define NETCODE_ERROR_OUT_OF_MEMORY 3
#define NETCODE_ERROR_SOCKET 4
#define NETCODE_ERROR_FORKED 5   /* the library does not work in a child made by fork, until it calls exec */
#define NETCODE_ERROR_INTERNAL 6 /* a bug in the library: please report the sentence */
#define NETCODE_ERROR_INVALID_TOKEN 7
#define NETCODE_ERROR_NOT_CONNECTED 8
#define NETCODE_ERROR_INVALID_SCHEMA 9
#define NETCODE_ERROR_WRONG_MODE 10 /* such as a client that kicks a player */
#define NETCODE_ERROR_TABLE_FULL 11
#define NETCODE_ERROR_NO_RECORD 12
#define NETCODE_ERROR_NO_CLIENT 13
#define NETCODE_ERROR_NOT_ALLOWED 14 /* by the schema */
#define NETCODE_ERROR_TOO_LARGE 15
#define NETCODE_ERROR_QUEUE_FULL 16 /* try again in a later frame */
#define NETCODE_ERROR_NO_STREAM 17
#define NETCODE_ERROR_FILE 18
#define NETCODE_ERROR_INVALID_SAVE 19
#define NETCODE_ERROR_UNSAFE 20    /* for a session in production */
#define NETCODE_ERROR_NOT_BUILT 21 /* the library was built without an option that the call needs */

/* Returns why this thread's last failed call failed, in a sentence, or "" if none has. A call that
 * succeeds does not clear it. The text is the library's, and lasts until the thread's next failure. */
NETCODE_API const char *netcode_last_error(void);

/* Returns the same as a NETCODE_ERROR_ code, which does not change between releases. */
NETCODE_API int netcode_last_error_code(void);

/* ---- Wire versions ---- */

/* A client speaks the version of its token. 1.02 can repeat a key and nonce (GHSA-8mrq-q9c6-h23v), so
 * use it only while moving from a netcode library older than 1.5.0. */
#define NETCODE_WIRE_ANY 0
#define NETCODE_WIRE_1_02 102
#define NETCODE_WIRE_1_03 103

/* Sets the version that netcode_generate_connect_token mints, for the whole process. It starts as 1.03. */
NETCODE_API int netcode_set_token_version(int version);

/* Makes a server refuse tokens of any other version. It starts as NETCODE_WIRE_ANY. */
NETCODE_API int netcode_server_accept_only(struct netcode_server_t *server, int version);

/* Returns the version that a client speaks, or 0 for a free slot or a loopback client. */
NETCODE_API int netcode_server_client_version(struct netcode_server_t *server, int client_index);

/* ---- Key rotation ---- */

#define NETCODE_MAX_KEYS 4

/* Makes a server also accept tokens sealed under a key, which is copied. The id is the caller's name
 * for it; the config's key is 0. It fails if the id is in use or the server has NETCODE_MAX_KEYS.
 *
 * To rotate: add the new key to every server, switch the backend to it, and remove the old key once
 * its tokens have expired. */
NETCODE_API int netcode_server_add_key(struct netcode_server_t *server, uint32_t key_id, const uint8_t *key);

/* Wipes a key. Clients that it admitted stay connected. It fails if there is no such key. */
NETCODE_API int netcode_server_remove_key(struct netcode_server_t *server, uint32_t key_id);

/* Returns the id of the key that admitted a client. A free slot gives 0, as the config's key does. */
NETCODE_API uint32_t netcode_server_client_key_id(struct netcode_server_t *server, int client_index);

/* ---- Batching ---- */

/* While this is on, netcode_server_send_packet only copies the packet. The copies leave together, in
 * few system calls, at netcode_server_flush, at the server's next command, or once 64 KiB wait. */
NETCODE_API void netcode_server_set_batching(struct netcode_server_t *server, int on);

/* Sends what is waiting. */
NETCODE_API void netcode_server_flush(struct netcode_server_t *server);

/* ---- Refusals ---- */

/* Why a datagram was dropped. */
#define NETCODE_REFUSED_MALFORMED 0      /* an impossible size, type or sequence */
#define NETCODE_REFUSED_UNKNOWN_SENDER 1 /* no connection or handshake at that address */
#define NETCODE_REFUSED_UNEXPECTED 2     /* it does not belong at this point of the connection */
#define NETCODE_REFUSED_REPLAY 3         /* it has arrived before, or is too old to tell */
#define NETCODE_REFUSED_FORGERY 4        /* it fails authentication */
/* Why a connection was refused. These are also logged as errors, once a second for each reason. */
#define NETCODE_REFUSED_VERSION 5
#define NETCODE_REFUSED_PROTOCOL_ID 6
#define NETCODE_REFUSED_EXPIRED 7
#define NETCODE_REFUSED_BEFORE_START 8 /* see max_connect_token_lifetime */
#define NETCODE_REFUSED_WRONG_KEY 9
#define NETCODE_REFUSED_BAD_TOKEN 10         /* its sealed part opens, and is malformed */
#define NETCODE_REFUSED_WRONG_ADDRESS 11     /* this server is not among its internal addresses */
#define NETCODE_REFUSED_ADDRESS_CONNECTED 12 /* a few follow each slow handshake; logged only as debug */
#define NETCODE_REFUSED_CLIENT_CONNECTED 13
#define NETCODE_REFUSED_ALREADY_USED 14
#define NETCODE_REFUSED_HISTORY_FULL 15 /* too many live tokens, in all or of this client id */
#define NETCODE_REFUSED_HANDSHAKES_FULL 16
#define NETCODE_REFUSED_CHALLENGE 17 /* it answered a challenge from another handshake */
#define NETCODE_REFUSED_SERVER_FULL 18
#define NETCODE_REFUSED_TOO_FAST 19 /* a session's client has sent more than its share */

/* Return how many datagrams have been refused for a NETCODE_REFUSED reason, or 0 for an unknown one. A
 * client repeats its request ten times a second, and each counts. */
NETCODE_API uint64_t netcode_server_refusals(struct netcode_server_t *server, int reason);
NETCODE_API uint64_t netcode_client_refusals(struct netcode_client_t *client, int reason);

/* ---- The simulator ---- */

/* The faults of each direction of each link. Zeros deliver everything at once. Times are in seconds, up
 * to an hour, and chances are from 0 to 1. */
struct netcode_conditions_t {
    uint32_t size;
    /* Limits the bandwidth, counting 28 bytes of headers for each datagram. 0 is no limit. */
    uint32_t bytes_per_second;
    /* The longest wait for a limited link; a datagram that would wait longer is lost. 0 means 0.1. */
    double queue;
    /* The one-way delay, and up to how much is added to it. Jitter does not reorder. */
    double latency;
    double jitter;
    /* The share of datagrams that are lost, and the mean number in a row; 0 makes each independent. */
    double loss;
    double loss_burst;
    double duplicate;
    /* The chance that a datagram is held back, and by up to how long. 0 means 0.05. */
    double reorder;
    double reorder_delay;
};

/* Returns a faultless network inside the process, or NULL. Clients, servers and sessions whose config
 * names it open no socket, and reach each other at exactly the addresses that they were created with.
 * Its clock is the latest time that any of them has been given. The same seed gives the same faults. */
NETCODE_API struct netcode_network_simulator_t *netcode_network_simulator_create(uint64_t seed);

/* Sets the faults for what is sent from now on. It fails, changing nothing, if one is out of range. */
NETCODE_API int netcode_network_simulator_set_conditions(struct netcode_network_simulator_t *simulator,
                                                         const struct netcode_conditions_t *conditions);

/* Frees the handle. The network lasts as long as anything is on it. NULL is ignored. */
NETCODE_API void netcode_network_simulator_destroy(struct netcode_network_simulator_t *simulator);

#ifdef __cplusplus
}
#endif

#endif
