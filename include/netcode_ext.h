/*
 * netcode_ext.h: libnetcode's additions to netcode.h: error details, key rotation, batched sends, counts of refused
 * datagrams and a network simulator. The rules at the top of netcode.h apply here too.
 *
 * A struct that the caller fills begins with its size, so that later releases can add fields. Zero the struct, set
 * size to its sizeof, and then set the fields that you need.
 */
#ifndef NETCODE_EXT_H
#define NETCODE_EXT_H

#include "netcode.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The library ---- */

#define NETCODE_LIBRARY_VERSION "0.2.0"

/* Returns the NETCODE_LIBRARY_VERSION of the library that is loaded. */
NETCODE_API const char *netcode_library_version(void);

/* Destroys every client, server, session, schema and simulator in the process. An editor calls this before it
 * reloads its scripts, because the library itself cannot be unloaded. No other thread may be using any of those
 * objects. */
NETCODE_API void netcode_destroy_all(void);

/* Sends the log to a function, which gets a NETCODE_LOG_LEVEL and one line without a line ending. Use it from
 * languages that cannot write the variadic function that netcode_set_printf_function needs. It overrides that
 * function until it is set to NULL. */
NETCODE_API void netcode_set_log_function(void (*function)(int level, const char *line));

/* ---- Errors ---- */

#define NETCODE_ERROR_NONE 0
#define NETCODE_ERROR_INVALID_ARGUMENT 1
#define NETCODE_ERROR_INVALID_HANDLE 2 /* NULL, destroyed, or of another type */
#define NETCODE_ERROR_OUT_OF_MEMORY 3
#define NETCODE_ERROR_SOCKET 4
#define NETCODE_ERROR_FORKED 5   /* the library does not work in a child made by fork, until it calls exec */
#define NETCODE_ERROR_INTERNAL 6 /* a bug in the library: please report the text of netcode_last_error */
#define NETCODE_ERROR_INVALID_TOKEN 7
#define NETCODE_ERROR_NOT_CONNECTED 8
#define NETCODE_ERROR_INVALID_SCHEMA 9
#define NETCODE_ERROR_WRONG_MODE 10 /* not for this kind of session, as when a client tries to kick a player */
#define NETCODE_ERROR_TABLE_FULL 11 /* the record type is at its capacity */
#define NETCODE_ERROR_NO_RECORD 12
#define NETCODE_ERROR_NO_CLIENT 13
#define NETCODE_ERROR_NOT_ALLOWED 14 /* the schema forbids it */
#define NETCODE_ERROR_TOO_LARGE 15
#define NETCODE_ERROR_QUEUE_FULL 16 /* try again in a later frame */
#define NETCODE_ERROR_NO_STREAM 17
#define NETCODE_ERROR_FILE 18
#define NETCODE_ERROR_INVALID_SAVE 19
#define NETCODE_ERROR_UNSAFE 20    /* the session's config has production set, which forbids it */
#define NETCODE_ERROR_NOT_BUILT 21 /* the library was built without an option that the call needs */
#define NETCODE_ERROR_INVALID_RECORDING 22
#define NETCODE_ERROR_MALFORMED 23 /* data that netcode_schema_decode cannot read */
#define NETCODE_ERROR_IN_USE 24    /* another thread is in a call on the same session */

/* Returns a sentence that explains the last failure on this thread, or "" if there has been none. A call that
 * succeeds does not clear it, so check the call's result first. The text belongs to the library, and is valid until
 * the thread's next failure. */
NETCODE_API const char *netcode_last_error(void);

/* Returns the NETCODE_ERROR_ code of the last failure on this thread. Codes do not change between releases, so test
 * the code and not the sentence. */
NETCODE_API int netcode_last_error_code(void);

/* ---- Wire versions ---- */

/* Versions of the netcode protocol. A client uses the version of its token. 1.02 can repeat a key and nonce
 * (GHSA-8mrq-q9c6-h23v), so use it only while moving from a netcode library older than 1.5.0. */
#define NETCODE_WIRE_ANY 0
#define NETCODE_WIRE_1_02 102
#define NETCODE_WIRE_1_03 103

/* Sets the NETCODE_WIRE version of the tokens that netcode_generate_connect_token makes, for the whole process. The
 * default is 1.03. */
NETCODE_API int netcode_set_token_version(int version);

/* Makes a server accept tokens of only one NETCODE_WIRE version. The default, NETCODE_WIRE_ANY, accepts both. */
NETCODE_API int netcode_server_accept_only(struct netcode_server_t *server, int version);

/* Returns the NETCODE_WIRE version that a client uses, or 0 for a free slot or a loopback client. */
NETCODE_API int netcode_server_client_version(struct netcode_server_t *server, int client_index);

/* ---- Key rotation ---- */

#define NETCODE_MAX_KEYS 4

/* Makes a server also accept tokens that are sealed with another private key, which is copied. You choose key_id,
 * and the config's key has id 0. It fails if the id is in use, or the server already has NETCODE_MAX_KEYS.
 *
 * To change keys without dropping a player, first add the new key to every server. Then switch the backend to the
 * new key. Remove the old key once its tokens have expired. */
NETCODE_API int netcode_server_add_key(struct netcode_server_t *server, uint32_t key_id, const uint8_t *key);

/* Removes a key, and wipes it from memory. Clients that joined with the key stay connected. It fails if there is no
 * such key. */
NETCODE_API int netcode_server_remove_key(struct netcode_server_t *server, uint32_t key_id);

/* Returns the id of the key that sealed a client's token. A free slot gives 0, which is also the id of the config's
 * key. */
NETCODE_API uint32_t netcode_server_client_key_id(struct netcode_server_t *server, int client_index);

/* ---- Batching ---- */

/* Saves system calls on a server with many clients. While batching is on, netcode_server_send_packet only queues a
 * copy of the packet. The queue is sent at netcode_server_flush, at the server's next command such as
 * netcode_server_update, or once it holds 64 KiB. Batching is off by default. */
NETCODE_API void netcode_server_set_batching(struct netcode_server_t *server, int on);

/* Sends the packets that batching has queued. Call it after a frame's last send. */
NETCODE_API void netcode_server_flush(struct netcode_server_t *server);

/* ---- Refusals ---- */

/* Why a datagram was dropped. */
#define NETCODE_REFUSED_MALFORMED 0      /* an impossible size, type or sequence */
#define NETCODE_REFUSED_UNKNOWN_SENDER 1 /* no connection or handshake at that address */
#define NETCODE_REFUSED_UNEXPECTED 2     /* it does not belong at this point of the connection */
#define NETCODE_REFUSED_REPLAY 3         /* a duplicate or a replay attack, or too old to tell */
#define NETCODE_REFUSED_FORGERY 4        /* it fails authentication */
/* Why a connection was refused. These are also logged as errors, once a second for each reason. */
#define NETCODE_REFUSED_VERSION 5
#define NETCODE_REFUSED_PROTOCOL_ID 6
#define NETCODE_REFUSED_EXPIRED 7
#define NETCODE_REFUSED_BEFORE_START 8 /* the token is older than the server; see max_connect_token_lifetime */
#define NETCODE_REFUSED_WRONG_KEY 9
#define NETCODE_REFUSED_BAD_TOKEN 10         /* the token decrypts, but is malformed */
#define NETCODE_REFUSED_WRONG_ADDRESS 11     /* this server is not among the token's internal addresses */
#define NETCODE_REFUSED_ADDRESS_CONNECTED 12 /* a few follow each slow handshake; logged only as debug */
#define NETCODE_REFUSED_CLIENT_CONNECTED 13  /* the token's client id is already connected */
#define NETCODE_REFUSED_ALREADY_USED 14
#define NETCODE_REFUSED_HISTORY_FULL 15 /* too many unexpired tokens, in total or for this client id */
#define NETCODE_REFUSED_HANDSHAKES_FULL 16
#define NETCODE_REFUSED_CHALLENGE 17 /* the client answered a challenge from another handshake */
#define NETCODE_REFUSED_SERVER_FULL 18
#define NETCODE_REFUSED_TOO_FAST 19  /* a session's client has exceeded its rate limit */
#define NETCODE_REFUSED_NOT_LOCAL 20 /* from another machine, with a key that is not secret, such as all zeros */
/* The system dropped the datagram before a server could read it: the socket's buffer was full, or it was junk in a
 * flood. Only Linux counts these, and they are not logged. */
#define NETCODE_REFUSED_FLOOD 21

/* Return how many datagrams have been refused for a NETCODE_REFUSED reason, or 0 for an unknown reason. These count
 * datagrams, and not clients: a refused client repeats its request ten times a second. */
NETCODE_API uint64_t netcode_server_refusals(struct netcode_server_t *server, int reason);
NETCODE_API uint64_t netcode_client_refusals(struct netcode_client_t *client, int reason);

/* ---- The simulator ---- */

/* Simulated network faults, which apply to each direction of each link. With all zeros, every datagram arrives at
 * once. Times are in seconds, up to an hour, and chances are from 0 to 1. For example, a latency of 0.05 gives a
 * round trip of 100 ms. */
struct netcode_conditions_t {
    uint32_t size;
    /* Limits the bandwidth, counting 28 bytes of headers for each datagram. 0 is no limit. */
    uint32_t bytes_per_second;
    /* The longest that a datagram waits for a link of limited bandwidth. A datagram that would wait longer is lost.
     * 0 means 0.1. */
    double queue;
    /* The one-way delay. */
    double latency;
    /* The maximum random delay that is added to the latency. Jitter does not reorder datagrams. */
    double jitter;
    /* The share of datagrams that are lost. */
    double loss;
    /* The mean number of datagrams that are lost in a row. 0 makes each loss independent. */
    double loss_burst;
    /* The chance that a datagram arrives twice. */
    double duplicate;
    /* The chance that a datagram is held back, so that later datagrams can pass it. */
    double reorder;
    /* The maximum time for which such a datagram is held back. 0 means 0.05. */
    double reorder_delay;
};

/* Creates a network inside the process, for tests, or returns NULL. Put it in the network_simulator field of each
 * client's, server's or session's config. They then open no socket, and reach each other at exactly the addresses
 * that they were created with.
 *
 * The network has no faults until conditions are set, and the same seed gives the same faults. Its clock is the
 * latest time that was passed to any of its users, so a test can run faster than real time. */
NETCODE_API struct netcode_network_simulator_t *netcode_network_simulator_create(uint64_t seed);

/* Sets the faults for datagrams that are sent from now on. If a value is out of range, it fails and changes nothing. */
NETCODE_API int netcode_network_simulator_set_conditions(struct netcode_network_simulator_t *simulator,
                                                         const struct netcode_conditions_t *conditions);

/* Frees the handle. The network keeps working for the clients, servers and sessions that use it. NULL is ignored. */
NETCODE_API void netcode_network_simulator_destroy(struct netcode_network_simulator_t *simulator);

#ifdef __cplusplus
}
#endif

#endif
