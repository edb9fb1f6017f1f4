/*
 * netcode_session.h: a game's world, kept the same on a server and its clients, and the messages and
 * streams that pass between them.
 *
 * A schema describes the world as tables of plain structs. The server's game writes those rows directly,
 * and the session finds what changed and sends it. Every kind of session runs the same frame:
 *
 *     netcode_session_receive(session, now);
 *
 *     struct netcode_event_t event;
 *     while (netcode_session_poll(session, &event)) handle(&event);
 *
 *     struct netcode_tick_t tick;
 *     while (netcode_session_tick(session, &tick)) simulate(&tick);
 *
 *     netcode_session_send(session);
 *
 * Failure is NULL, 0 (NETCODE_ERROR) or, for an index or a count, -1, and netcode_last_error gives the cause. A call
 * that fails changes nothing. A destroyed or NULL handle is such a failure, and never a crash. A
 * lookup that finds no record or no client has not failed, and sets no error. netcode_session_max_clients and
 * netcode_session_drain, whose counts bound loops, fail with 0.
 *
 * A session belongs to one thread at a time, but for netcode_session_keep_alive. It calls nothing of the game's but the
 * log hook. Structs that the library returns by pointer are its own, and later releases may add fields at their end.
 */
#ifndef NETCODE_SESSION_H
#define NETCODE_SESSION_H

#include "netcode.h"
#include "netcode_ext.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Schemas ---- */

struct netcode_schema_t;

/* Compiles a schema from YAML or JSON. If it has a mistake, the error gives its line, column and cause.
 * A schema never changes, so any number of sessions and threads may share one. */
NETCODE_API struct netcode_schema_t *netcode_schema_create(const char *text);

/* The same for a file's contents, which may be UTF-16 and need no zero at the end. Errors use its name. */
NETCODE_API struct netcode_schema_t *netcode_schema_create_named(const char *name, const void *text, size_t bytes);

/* Frees the handle. Sessions keep their schema alive. NULL is ignored. */
NETCODE_API void netcode_schema_destroy(struct netcode_schema_t *schema);

/* Return the index of a record type, a channel or a message type, which is its place in the schema, or -1. */
NETCODE_API int netcode_schema_record_type(struct netcode_schema_t *schema, const char *name);
NETCODE_API int netcode_schema_channel(struct netcode_schema_t *schema, const char *name);
NETCODE_API int netcode_schema_message_type(struct netcode_schema_t *schema, const char *name);

/* Returns a role's index, or -1. */
NETCODE_API int netcode_schema_role(struct netcode_schema_t *schema, const char *name);

/* Returns a digest of what the schema means. A client of the server's own revision must have the same. */
NETCODE_API uint64_t netcode_schema_hash(struct netcode_schema_t *schema);

/* ---- Reflection, for scripts and tools ---- */

#define NETCODE_MAX_NAME 255

#define NETCODE_STRUCT_RECORD 1
#define NETCODE_STRUCT_MESSAGE 2
#define NETCODE_STRUCT_RESPONSE 3
#define NETCODE_STRUCT_INPUT 4

/* Output only. */
struct netcode_struct_info_t {
    char name[NETCODE_MAX_NAME + 1];
    /* A NETCODE_STRUCT, and the record or message type that it belongs to. */
    int kind;
    int type;
    uint32_t bytes;
    /* Of a record type. */
    int capacity;
    int optional_count;
    int value_count;
    uint64_t reserved[4];
};

/* Describes the structs of a schema, for each index from 0 until it fails. The record types come first, so
 * a record type is also its struct's index. */
NETCODE_API int netcode_schema_struct(struct netcode_schema_t *schema, int index, struct netcode_struct_info_t *info);

/* How a value lies in memory. */
#define NETCODE_KIND_BOOL 1   /* uint8_t */
#define NETCODE_KIND_INT 2    /* int32_t */
#define NETCODE_KIND_INT64 3  /* int64_t */
#define NETCODE_KIND_FLOAT 4  /* float[count]: a float, an angle, a vector or a rotation */
#define NETCODE_KIND_DOUBLE 5 /* double[count] */
#define NETCODE_KIND_REF 6    /* uint64_t */
#define NETCODE_KIND_TEXT 7   /* char[count + 1] */
#define NETCODE_KIND_BYTES 8  /* a uint32_t length, and uint8_t[count] */
#define NETCODE_KIND_ENUM 9   /* int32_t, below count */
#define NETCODE_KIND_FLAGS 10 /* uint32_t, of count bits */

/* Output only. One scalar of a struct, in which every inner struct, array and list is taken apart. */
struct netcode_value_info_t {
    /* Such as "health", "items.count" or "items[2].weight". */
    char path[NETCODE_MAX_NAME + 1];
    /* As the schema writes it, such as "vec3" or an enum's name. */
    char type_name[NETCODE_MAX_NAME + 1];
    int kind;
    int count;
    uint32_t offset;
    uint32_t bytes;
    /* The index of the struct's field that it is all or part of. */
    int field;
    /* The most that it takes on the wire. */
    int bits;
    uint64_t reserved[4];
};

/* Describes each of a struct's value_count values. */
NETCODE_API int netcode_schema_value(struct netcode_schema_t *schema, int struct_index, int index,
                                     struct netcode_value_info_t *info);

/* Writes a name into a buffer of NETCODE_MAX_NAME + 1 bytes: of an enum's value or a flag's bit, given the
 * name of its type; or of an optional group, given the name of its record type. */
NETCODE_API int netcode_schema_member_name(struct netcode_schema_t *schema, const char *type_name, int index,
                                           char *name);

/* ---- Sessions ---- */

struct netcode_session_t;

#define NETCODE_SESSION_STANDALONE 0       /* one local player, in slot 0, and no network */
#define NETCODE_SESSION_DEDICATED_SERVER 1 /* remote players only */
#define NETCODE_SESSION_LISTEN_SERVER 2    /* a local player in slot 0, and remote ones in the rest */
#define NETCODE_SESSION_CLIENT 3

#define NETCODE_SESSION_MAX_CLIENTS 4096

#define NETCODE_CONGESTION_ADAPTIVE 0 /* follows delay and the delivery rate; random loss does not slow it */
#define NETCODE_CONGESTION_FIXED 1    /* sends at the budget, whatever the network does */

/* What two sessions add to a netcode connection, unless either has disabled it. Other peers never see these. */
#define NETCODE_EXTENSION_FORWARD_SECRECY 1 /* keys that the token does not reveal */
#define NETCODE_EXTENSION_MIGRATION 2       /* a client's address may change */
#define NETCODE_EXTENSION_PATH_MTU 4        /* packets grow to what the path carries */
#define NETCODE_EXTENSION_MULTIPATH 8       /* for a client that has a NETCODE_MULTIPATH mode */

#define NETCODE_MULTIPATH_OFF 0
#define NETCODE_MULTIPATH_FAILOVER 1  /* the second path is used while the first does not work */
#define NETCODE_MULTIPATH_DUPLICATE 2 /* also, inputs and reliable messages of a priority above 0 go on both */

/* Fill it with netcode_default_session_config first. It and its strings are copied. */
struct netcode_session_config_t {
    uint32_t size;
    int mode;

    /* On a server, the address by which tokens name it; it listens on that port of every interface, and
     * port 0 picks a free one. On a client, the address to bind, or NULL for any of either family. */
    const char *address;
    /* Another, to use IPv4 and IPv6 at once or for multipath, or NULL. */
    const char *address2;
    /* Takes the place of sockets, or NULL. */
    struct netcode_network_simulator_t *network_simulator;
    /* A server's own handle on the host's transport, which its invitations pass on. */
    uint64_t host_handle;
    /* If this is not 0, the session also uses netcode_session_feed and netcode_session_drain. With no
     * address it then opens no socket. */
    int host_transport;

    /* A NETCODE_CONGESTION controller, which decides how much of the budget a path can carry. */
    int congestion;
    /* The most that goes to one peer, counting every header down to IP's. It is 256,000 by default, and
     * at least 4,000. */
    int send_bytes_per_second;

    /* A server's number of slots, which is 64 by default. */
    int max_clients;
    /* As in netcode_server_config_t. For an insecure join, the client needs the protocol id too. */
    uint64_t protocol_id;
    uint8_t private_key[NETCODE_KEY_BYTES];
    int max_connect_token_lifetime;
    /* A NETCODE_WIRE version, as for netcode_server_accept_only. */
    int accept_only;
    /* The client id of the local player. */
    uint64_t local_client_id;
    /* If this is above 0, each joiner is held for up to so many seconds, until the game answers its
     * JOIN_REQUESTED event. */
    float admission_timeout;
    /* Lets anyone join under any id with netcode_session_connect_insecure. It is for development only.
     * Such a server whose address is a loopback one listens there alone. */
    int allow_insecure_joins;
    /* The seconds of silence that end a connection made by an invitation or an insecure join, for which the
     * client sets it. 0 means 10, and less is never. */
    float timeout;
    /* The seconds for which a client may read nothing from a full queue; see netcode_channel_send. 0 means 1. */
    float stall_timeout;

    /* For a player: how many ticks pass between an input and its effect, up to 32. A client's clock runs that
     * much less far ahead. */
    int input_delay;
    /* The most seconds of a client's past that are replayed at once, up to 1. The server's word on an earlier tick
     * is taken as if it were on that one. 0 means 0.5. */
    float max_rollback;
    /* The seconds in which a correction fades to a twentieth in the drawn state. 0 means 0.2, and less is at once. */
    float correction_time;
    /* The seconds for which a moving record is drawn onwards while its updates are late. 0 means 0.1, and less is
     * not at all. */
    float max_extrapolation;
    /* The furthest that a player's view can lie in the past, in seconds, up to 2. 0 means 0.5. */
    float max_rewind;
    /* Makes a server send each client a hash of all that it should hold, at each tick. It is for finding bugs, and
     * takes time for each record held. Lockstep has hashes without it. */
    int check_hashes;

    /* Makes a server send a client no records of a level until its game has called netcode_session_ready. */
    int wait_for_ready;
    /* The seconds for which a server keeps the records, roles and rooms of a client id that has gone, for its
     * return. Above 0, it also lets a new connection replace that id's old one. */
    float rejoin_grace;
    /* A client's own number for its version of the game, which the server's game sees in its client info. */
    uint64_t build;
    /* Makes creation fail as UNSAFE on anything that netcode_session_config_hazards lists. The session then also
     * refuses insecure joins, simulated faults and weak keys. */
    int production;
    /* How many threads share a server's encoding, sealing and sending, up to 64. The game's own is one of them, and
     * waits for the rest. Each client gets the same bytes. 0 means 1. */
    int threads;
    /* Unless it is all zeros, a server admits up to four read-only connections whose tokens are sealed under it, such
     * as that of "netcode inspect". They take no slot, and see everything. It must not be a private key too. */
    uint8_t observer_key[NETCODE_KEY_BYTES];
    /* The NETCODE_EXTENSION bits that this session neither offers nor agrees to. */
    int disabled_extensions;
    /* For a client: a NETCODE_MULTIPATH mode. Its paths are from address and address2, which must be of one family. */
    int multipath;
    /* If this is not 0, the session also plays over the links of netcode_ice_offer or netcode_ice_answer. It then
     * needs no address. */
    int ice;
};

/* Fills a config for a standalone game. The function is for bindings, which pass their struct's size. */
#define netcode_default_session_config(config) netcode_session_config_init((config), sizeof *(config))
NETCODE_API void netcode_session_config_init(struct netcode_session_config_t *config, size_t size);

/* Returns how many things about a config are unsafe in a game that has shipped, or -1. It describes them in the
 * text, a line each, as far as they fit. The text may be NULL if bytes is 0. */
NETCODE_API int netcode_session_config_hazards(const struct netcode_session_config_t *config, char *text, size_t bytes);

/* Output only. About the most that a session needs, in bytes, beyond the library's own. */
struct netcode_memory_t {
    /* Reserved at creation. A slot's share becomes resident only once the slot is used. */
    uint64_t fixed;
    /* For each connection that is idle, and the most that its unread messages and streams can add. */
    uint64_t connection;
    uint64_t queues;
    /* On a server, for each record that each client holds. */
    uint64_t held_record;
    /* The past that is kept, for drawing and rewinding, of a record that changes at every tick. */
    uint64_t changing_record;
    uint64_t reserved[7];
};

/* Works out what a session with a schema and a config would need. It opens no socket. */
NETCODE_API int netcode_session_config_memory(struct netcode_schema_t *schema,
                                              const struct netcode_session_config_t *config,
                                              struct netcode_memory_t *memory);

/* Starts a session. A server listens at once, and its first tick is due at this time. */
NETCODE_API struct netcode_session_t *
netcode_session_create(struct netcode_schema_t *schema, const struct netcode_session_config_t *config, double time);

/* Disconnects every peer at once, and frees the session with its tables. NULL is ignored. */
NETCODE_API void netcode_session_destroy(struct netcode_session_t *session);

/* Returns the port that the first address was bound to, or 0 if there is none. */
NETCODE_API uint16_t netcode_session_port(struct netcode_session_t *session);

/* ---- The frame ---- */

/* Reads the network, applies updates and notices timeouts. While a client is connected, only this and
 * netcode_session_tick change its tables. */
NETCODE_API void netcode_session_receive(struct netcode_session_t *session, double time);

/* On a server. Each slot gives them in turn, and neither is ever lost. A slot is not reused until its
 * leave has been polled; at the next receive, the records that it still owns then go as the schema says. */
#define NETCODE_EVENT_CLIENT_JOINED 1
#define NETCODE_EVENT_CLIENT_LEFT 2
/* A client, or a local player, has been admitted. */
#define NETCODE_EVENT_CONNECTED 3
/* A client's connection has ended or could not be made. Its records are gone by then. */
#define NETCODE_EVENT_DISCONNECTED 4
/* This peer has started to hold a record, or one that it held is no more, by its own doing or not. A record
 * may be gone by the time that any event of its is polled, so check what netcode_record_data returns. */
#define NETCODE_EVENT_RECORD_CREATED 5
#define NETCODE_EVENT_RECORD_DESTROYED 6
/* Record events were dropped, because 65,536 were unread. The tables are right: read them now. */
#define NETCODE_EVENT_RECORDS_OVERFLOWED 7
/* The data is the struct of a message_type. If request_id is not 0, netcode_request_respond answers it. */
#define NETCODE_EVENT_MESSAGE 8
/* The data is raw bytes from a channel. */
#define NETCODE_EVENT_BYTES 9
/* Each request ends with one of these. The data is the struct of the response; or else the reason is
 * TIMED_OUT, or that for which the connection ended. */
#define NETCODE_EVENT_RESPONSE 10
#define NETCODE_EVENT_REQUEST_FAILED 11
/* The data is the stream's name. Accept it or cancel it. */
#define NETCODE_EVENT_STREAM_OFFERED 12
/* Tells a sender the offset up to which the receiver already has the stream. */
#define NETCODE_EVENT_STREAM_ACCEPTED 13
/* The data is the stream's bytes at an offset, unless it goes to a file. */
#define NETCODE_EVENT_STREAM_DATA 14
/* The last event of each stream, at both ends. The data is its result in words. */
#define NETCODE_EVENT_STREAM_ENDED 15
/* A server is holding a joiner, and the data is its netcode_client_info_t. Pass the request_id to
 * netcode_session_admit or netcode_session_reject. */
#define NETCODE_EVENT_JOIN_REQUESTED 16
/* A server's last client has gone, after netcode_session_shutdown. */
#define NETCODE_EVENT_SHUT_DOWN 17
/* A client no longer follows a record that still exists. Its row is gone or, if its type says so, frozen;
 * then RECORD_RETURNED says when it is live again. */
#define NETCODE_EVENT_RECORD_LEFT_SCOPE 18
#define NETCODE_EVENT_RECORD_RETURNED 19
/* The client_index is the record's new owner. */
#define NETCODE_EVENT_OWNER_CHANGED 20
/* A field that has "notify" in the schema has changed. The data is its name. */
#define NETCODE_EVENT_FIELD_CHANGED 21
/* On a server: an owner has written to a row, and the data is the row as it was before. Until the tick is
 * captured nobody else has seen the write, and the game may correct the row or call netcode_record_veto. */
#define NETCODE_EVENT_RECORD_WRITTEN 22
/* See netcode_record_request_authority. */
#define NETCODE_EVENT_AUTHORITY_REQUESTED 23
#define NETCODE_EVENT_AUTHORITY_DENIED 24
/* It has the request_id of a netcode_record_request_create, and the record, which may arrive a little
 * later. That is 0 if the quota or the table was full. */
#define NETCODE_EVENT_CREATE_ANSWERED 25
/* The record that a client created as provisional_id is now the server's record_id. Its row has not moved. */
#define NETCODE_EVENT_RECORD_REPLACED 26
/* The cause of a rollback: a tick, a record and a field, which is -1 if the record was wrongly destroyed. It is
 * late if the server was missing one of this client's inputs. */
#define NETCODE_EVENT_MISPREDICTED 27
/* A client did not hold what the server's hash of a tick says, and has been put right. It has the first record and
 * field that differed, as far as they are known. */
#define NETCODE_EVENT_DESYNC 28
/* Tells a player of the server's level, on joining and at each change. The data is its name. The records of the
 * level before are gone by then. */
#define NETCODE_EVENT_LEVEL_STARTED 29
/* On a server: a player has been let into the present level. */
#define NETCODE_EVENT_CLIENT_READY 30
/* A player has every record that was in its scope when it entered the level. */
#define NETCODE_EVENT_VIEW_COMPLETE 31
/* On a server: the client_id has not returned within rejoin_grace, and its records have been given up. */
#define NETCODE_EVENT_GRACE_ENDED 32

/* Why a connection ended or a join was refused. */
#define NETCODE_REASON_NONE 0
#define NETCODE_REASON_LEFT 1   /* the client disconnected */
#define NETCODE_REASON_KICKED 2 /* with the game's own code and text */
#define NETCODE_REASON_SERVER_CLOSED 3
#define NETCODE_REASON_TIMED_OUT 4
#define NETCODE_REASON_NO_ANSWER 5 /* there is no server, or it refused the token: see its log */
#define NETCODE_REASON_TOKEN_EXPIRED 6
#define NETCODE_REASON_SERVER_FULL 7
#define NETCODE_REASON_SCHEMA_MISMATCH 8
#define NETCODE_REASON_LIBRARY_MISMATCH 9    /* the two libraries have different wire formats */
#define NETCODE_REASON_JOIN_TIMED_OUT 10     /* usually, a netcode.h server that is not a session */
#define NETCODE_REASON_PROTOCOL_VIOLATION 11 /* the peer broke the protocol or the schema's rules */
#define NETCODE_REASON_REJECTED 12           /* with the game's own code and text */
#define NETCODE_REASON_TOO_SLOW 13           /* see netcode_channel_send */
#define NETCODE_REASON_CLIENT_TOO_OLD 14     /* the code is the schema's min_revision */
#define NETCODE_REASON_CLIENT_TOO_NEW 15     /* the code is the server's revision */
#define NETCODE_REASON_REPLACED 16           /* its client id has connected again */

/* Output only. Fields that do not apply are 0, or -1 for an index. Ignore types that you do not know. */
struct netcode_event_t {
    int type;
    /* A slot. For a record, its owner. For a message or a stream, the other end, where -1 is the server. */
    int client_index;
    /* The id of the client in that slot, if this peer knows it. */
    uint64_t client_id;

    uint64_t record_id;
    int record_type;

    /* For a leave or a disconnect: a NETCODE_REASON, and the game's own code. The data is UTF-8 text: the
     * game's own if it gave any, and otherwise the reason in words. */
    int reason;
    int code;

    /* The payload, which is aligned for any struct and followed by a zero byte. It is never NULL, and is valid until
     * the next receive. */
    uint32_t bytes;
    const void *data;

    /* For a leave or a disconnect: how many of this peer's reliable messages are not known to have arrived. */
    int undelivered;

    /* For a message: as it was sent. It also has the record that it is addressed to, if any. */
    int channel;
    int message_type;
    int key;
    int update;

    /* For a stream: a NETCODE_STREAM result once it has ended. */
    int result;
    uint64_t stream_id;
    int64_t offset;
    int64_t size;

    uint64_t request_id;

    /* An index among the fields of the record's type. The data is then its name. */
    int field;

    /* For a message that is a command: the tick that it was sent for. It comes as that tick begins, or else is late. */
    int late;
    uint64_t tick;

    uint64_t provisional_id;

    uint64_t level;
    /* Marks a leave after which the client id can return to what it had, and a join or a connect that has. It
     * marks a CLIENT_READY if the client id had already been let into that level. */
    int rejoin;

    int reserved[13];
};

/* Takes the next event. Returns 0 if there is none. Unread reliable messages hold their sender back. */
NETCODE_API int netcode_session_poll(struct netcode_session_t *session, struct netcode_event_t *event);

/* Output only. */
struct netcode_tick_t {
    /* Counts from 1. */
    uint64_t number;
    /* The length of every tick. */
    double seconds;
    /* How many ticks before this one were dropped, because the game stalled for over a quarter second. */
    uint64_t skipped;
    /* 1 if a client has run this tick before, and is running it again from a corrected state. Step the records as
     * usual, and leave out sounds, effects and messages. */
    int replay;

    int reserved[9];
};

/* Ends the tick that the game was in, whose state it captures, and begins the next if one is due. Call
 * it until it returns 0, which is when the drawn state is brought up to date. Rows that change outside that
 * loop belong to the next tick. A client has ticks only while it is admitted. */
NETCODE_API int netcode_session_tick(struct netcode_session_t *session, struct netcode_tick_t *tick);

/* Encodes, encrypts and sends for every peer. A client must call it too, to acknowledge what it got. */
NETCODE_API void netcode_session_send(struct netcode_session_t *session);

/* Holds a session's connections through a stall, such as loading a level. It sends each peer one packet, and does
 * nothing else. Call it about once a second from any thread, whatever the session's own is doing; it fails once the
 * session is destroyed. With a host's transport, that thread may call netcode_session_drain as well. */
NETCODE_API int netcode_session_keep_alive(struct netcode_session_t *session);

/* ---- Levels ---- */

#define NETCODE_MAX_LEVEL_NAME 128

/* Resets a server's world, while its connections, channels and streams stay up. It destroys every record that is
 * not persistent, and drops all inputs, commands and history. Each player gets LEVEL_STARTED with the name, which is
 * UTF-8 or NULL, and the server then gets CLIENT_READY for each. */
NETCODE_API int netcode_session_change_level(struct netcode_session_t *session, const char *name);

/* Returns the number of the present level, from 1. A client that is not admitted has 0. */
NETCODE_API uint64_t netcode_session_level(struct netcode_session_t *session);

/* Says that this peer's player has loaded the level of a LEVEL_STARTED event. A server with wait_for_ready waits
 * for that. It does nothing if that level is already over. */
NETCODE_API int netcode_session_ready(struct netcode_session_t *session, uint64_t level);

/* ---- Input ---- */

/* Says what this peer's player is doing, as the struct of the schema's input. Each tick that begins takes the
 * last input that was set, for that tick plus the config's input_delay. */
NETCODE_API int netcode_input_set(struct netcode_session_t *session, const void *fields, size_t bytes);

/* Returns a player's input for the running tick, as the server sees it. It is NULL for a free slot or the
 * server, and on a client for any but its own unless the schema relays inputs. Unless missing is NULL, it is set to 1
 * if the tick's own input has not arrived, so that this is a repeat of the last. */
NETCODE_API const void *netcode_input_get(struct netcode_session_t *session, int client_index, int *missing);

/* ---- Joining and leaving ---- */

/* Makes a client leave any server, and join the one that a connect token names. The outcome is a
 * CONNECTED or DISCONNECTED event. It fails at once if the token is malformed. */
NETCODE_API int netcode_session_connect(struct netcode_session_t *session, const uint8_t *connect_token);

/* The same with no token, for a server whose config has allow_insecure_joins. */
NETCODE_API int netcode_session_connect_insecure(struct netcode_session_t *session, const char *server_address,
                                                 uint64_t client_id);

/* Makes a server mint a connect token for itself, for a game with no backend to pass through a lobby. It
 * lasts five minutes. The address is where the guest can reach the server, or NULL for the server's own
 * addresses and its host_handle. user_data may be NULL. It fails if the private key is all zeros. */
NETCODE_API int netcode_session_invite(struct netcode_session_t *session, uint64_t client_id, const char *address,
                                       const uint8_t *user_data, uint8_t *connect_token);

/* Makes a client leave its server at once, or give up on joining. */
NETCODE_API int netcode_session_disconnect(struct netcode_session_t *session);

#define NETCODE_MAX_REASON_TEXT 200

/* Closes gracefully. Pending reliable messages, and streams that have been sent in full, get up to so many
 * seconds to arrive, and each peer is then
 * told the code and the text. Keep running frames until a client gets DISCONNECTED, or a server SHUT_DOWN;
 * such a server admits nobody again. Here and below, a text is UTF-8 of up to NETCODE_MAX_REASON_TEXT
 * bytes, or NULL. */
NETCODE_API int netcode_session_shutdown(struct netcode_session_t *session, int code, const char *text, double seconds);

/* Answer a JOIN_REQUESTED event, in this frame or a later one. They fail if the joiner has gone. One that
 * is rejected is told NETCODE_REASON_REJECTED with the code and the text. */
NETCODE_API int netcode_session_admit(struct netcode_session_t *session, uint64_t request_id);
NETCODE_API int netcode_session_reject(struct netcode_session_t *session, uint64_t request_id, int code,
                                       const char *text);

/* Returns the slot of this peer's own player, or -1 if it has none or is not yet admitted. */
NETCODE_API int netcode_session_client_index(struct netcode_session_t *session);

/* Returns the server's number of slots, which a client knows only while it is admitted. */
NETCODE_API int netcode_session_max_clients(struct netcode_session_t *session);

/* What a server knows of a player. A local one has no address or user data. */
struct netcode_client_info_t {
    uint64_t client_id;
    uint8_t user_data[NETCODE_USER_DATA_BYTES];
    /* Its handle on the host's transport, or its ICE link. With either, its address is of type NONE. */
    uint64_t host_handle;
    struct netcode_address_t address;
    /* Its schema's revision and its config's build. Both are its own word. */
    int revision;
    uint64_t build;
    /* Whether it has been let into the present level. */
    int ready;
};

/* Returns a server's player, from its join until the receive after its leave was polled, or else NULL. */
NETCODE_API const struct netcode_client_info_t *netcode_session_client(struct netcode_session_t *session,
                                                                       int client_index);

/* Removes a remote player, who is told NETCODE_REASON_KICKED with the code and the text. Nothing more from
 * it is received, though events that are already queued stay. Reliable messages to it get two seconds to arrive, and
 * then comes CLIENT_LEFT. */
NETCODE_API int netcode_session_kick(struct netcode_session_t *session, int client_index, int code, const char *text);

/* Makes a server stop waiting for a client id that has gone, as if its rejoin_grace had run out. */
NETCODE_API int netcode_session_end_grace(struct netcode_session_t *session, uint64_t client_id);

/* Returns 1 if a server is keeping a record for a client id's return, and writes that id; or else 0, or -1. */
NETCODE_API int netcode_record_kept_for(struct netcode_session_t *session, uint64_t id, uint64_t *client_id);

/* As netcode_server_add_key and netcode_server_remove_key, for an id below 2^32 - 2. An observer key and insecure
 * joins each take one of the places. */
NETCODE_API int netcode_session_add_key(struct netcode_session_t *session, uint32_t key_id, const uint8_t *key);
NETCODE_API int netcode_session_remove_key(struct netcode_session_t *session, uint32_t key_id);

/* ---- Records ---- */

#define NETCODE_OWNER_SERVER (-1)

/* Makes a record on a server, and returns its id: the same on every peer, never 0, and below 2^53. The
 * owner is a player's slot or NETCODE_OWNER_SERVER. Its fields start at their defaults, and it has none
 * of its optional groups. It fails if the table is full.
 *
 * In a tick, a client can create a record that it will predict. Its id is provisional until RECORD_REPLACED, and it
 * is destroyed if the server does not create the same. In lockstep, a client's ticks can do all that a server's do to
 * records. */
NETCODE_API uint64_t netcode_record_create(struct netcode_session_t *session, int type, int owner);

/* Removes a record on a server. Its capacity is free again at once. In a tick, a client can destroy a record that it
 * predicts, which comes back if the server does not do the same. */
NETCODE_API int netcode_record_destroy(struct netcode_session_t *session, uint64_t id);

/* Gives a record to another owner, on a server. From then on, only the new owner's writes count. */
NETCODE_API int netcode_record_set_owner(struct netcode_session_t *session, uint64_t id, int owner);

/* Returns a record's row, which stays in place while the record is held, or NULL if this peer does not
 * hold it. A ref reads as absent in this way until its record arrives. What an owner writes to a field with
 * "write: owner" is sent; anything else that a client writes stays local, until an update overwrites it. */
NETCODE_API void *netcode_record_data(struct netcode_session_t *session, uint64_t id);

/* Returns a record's slot in its table on this peer, or -1 if it is not held. */
NETCODE_API int netcode_record_slot(struct netcode_session_t *session, uint64_t id);

/* Returns the type that an id belongs to, whether or not the record exists, or -1 for 0. */
NETCODE_API int netcode_record_type(uint64_t id);

/* Returns one value of a row by its path, and describes it unless info is NULL. It fails if the record is
 * not held or has no such value. */
NETCODE_API void *netcode_record_value(struct netcode_session_t *session, uint64_t id, const char *path,
                                       struct netcode_value_info_t *info);

/* Adds one of its type's optional groups to a record, on a server, or removes it. Groups are numbered in the
 * order in which the schema first names them. Removing one puts its fields back to their defaults. */
NETCODE_API int netcode_record_set_present(struct netcode_session_t *session, uint64_t id, int optional, int present);

/* Gives a record a key of the game's choosing, on a server, such as the id of an object placed in the level.
 * It fails if another record has that key. 0 is none. */
NETCODE_API int netcode_record_set_key(struct netcode_session_t *session, uint64_t id, uint64_t key);

/* Returns the record with a key, or 0 if this peer holds none. */
NETCODE_API uint64_t netcode_record_find(struct netcode_session_t *session, uint64_t key);

/* The records of one type that a peer holds. Its arrays have an element for each slot, and stay in place
 * until the session is destroyed. Slots are local to a peer, but a singleton is always in slot 0. A client may
 * have more slots than the type's capacity. */
struct netcode_table_t {
    /* A row is the C struct of the type's fields, in the schema's order. */
    void *rows;
    uint32_t stride;
    uint32_t slots;
    /* 0 for a free slot, of which the other arrays say nothing. */
    const uint64_t *ids;
    /* A player's slot, or NETCODE_OWNER_SERVER. */
    const int32_t *owners;
    /* A tick of the server's at which the record stood as it does here. On a server, the last that
     * changed it. Of a record that the schema splits into groups, it is the newest group's. */
    const uint64_t *ticks;
    const uint64_t *keys;
    /* A bit for each optional group that the record has, and that this peer may see. */
    const uint32_t *present;
    /* 1 for a client's copy that has left its scope, and is not kept up to date. */
    const uint8_t *frozen;
    /* 1 for each record that this peer's game is to step in the running tick: all of them on a server or in
     * lockstep, and on a client those that it predicts. 0 for a free slot. */
    const uint8_t *simulated;

    /* What to draw in this frame. A record comes and goes here when the drawn time reaches it, so the ids may differ
     * from those above. On a dedicated server, and with a schema that has nothing to interpolate or predict, these
     * are the arrays above. */
    const void *drawn_rows;
    const uint64_t *drawn_ids;
    const int32_t *drawn_owners;
    const uint32_t *drawn_present;
};

/* Returns a record type's table, or NULL if there is no such type. */
NETCODE_API const struct netcode_table_t *netcode_session_table(struct netcode_session_t *session, int type);

/* ---- Drawing, lag compensation and hashes ---- */

/* Returns a record's row as it is to be drawn, or NULL if it is not being drawn. */
NETCODE_API const void *netcode_record_drawn(struct netcode_session_t *session, uint64_t id);

/* Returns the moment that is drawn of the records which are not predicted, in ticks: 7.5 is halfway from the end
 * of tick 7 to that of tick 8. It is 0 where the drawn arrays are the table's own. */
NETCODE_API double netcode_session_draw_time(struct netcode_session_t *session);

/* Says that a record's next state does not follow from its last, so that it is not drawn between them. On a client
 * it matters only for a record that is predicted. */
NETCODE_API int netcode_record_teleport(struct netcode_session_t *session, uint64_t id);

/* Writes a record into a row as a player saw it when it made the running tick's input. It returns 1, or 0 if the
 * record did not exist then, or -1. What the player predicts is as it is now, and so is everything for
 * NETCODE_OWNER_SERVER. It does not ask whether the record was in the player's scope. A client can rewind to its own
 * view, and gets the same. */
NETCODE_API int netcode_record_rewind(struct netcode_session_t *session, int client_index, uint64_t id, void *row,
                                      size_t bytes);

/* Output only. */
struct netcode_hit_t {
    uint64_t record_id;
    double distance;
    double point[3];
    uint64_t reserved[5];
};

#define NETCODE_ANY_TYPE (-1)
#define NETCODE_MAX_HITS 64

/* Writes the nearest hitboxes on a ray, in order, and returns how many it wrote, or -1. The records are those of a
 * type, as netcode_record_rewind gives them. The origin and the direction are three doubles, and the direction need
 * not have length 1. The ray passes through the player's own records, and any that have gone or are out of its scope.
 */
NETCODE_API int netcode_session_raycast(struct netcode_session_t *session, int client_index, int type,
                                        const double *origin, const double *direction, double length,
                                        struct netcode_hit_t *hits, int max_hits);

/* Returns the last tick for which a server has sent a client a hash of what it should hold, or 0, and writes that
 * hash. On a client it is the last that it has been able to check, whatever the index. */
NETCODE_API uint64_t netcode_session_hashed_tick(struct netcode_session_t *session, int client_index, uint64_t *hash);

/* ---- Interest and access ----
 *
 * These are a server's. Like its rows, they take effect with the next tick that is captured. They do nothing
 * for a local player, who sees the server's own tables. */

/* Put a record or a client in a room, or take it out. A client holds a record only if they share a room.
 * Rooms need no creating, and everything starts in room 0. */
NETCODE_API int netcode_record_set_room(struct netcode_session_t *session, uint64_t id, uint32_t room, int in);
NETCODE_API int netcode_player_set_room(struct netcode_session_t *session, int client_index, uint32_t room, int in);

/* Sets the place from which a client's distances are measured: three doubles, of which the last is 0 in a
 * world of two dimensions. NULL goes back to measuring from each spatial record that it owns. */
NETCODE_API int netcode_player_set_viewpoint(struct netcode_session_t *session, int client_index,
                                             const double *position);

#define NETCODE_VISIBILITY_EXCLUDED (-1)
#define NETCODE_VISIBILITY_BY_INTEREST 0
#define NETCODE_VISIBILITY_INCLUDED 1

/* Makes an exception to rooms and distance. A client holds its own records and the singletons regardless. */
NETCODE_API int netcode_player_set_visibility(struct netcode_session_t *session, int client_index, uint64_t id,
                                              int visibility);

/* Multiply a record's claim on a budget that is short, by 0.01 to 100: for every client, and again for one. */
NETCODE_API int netcode_record_set_priority(struct netcode_session_t *session, uint64_t id, double priority);
NETCODE_API int netcode_player_set_priority(struct netcode_session_t *session, int client_index, uint64_t id,
                                            double priority);

/* Grant a client a role, or take that grant back: on every record, on those in a room, or on one. Each grant
 * stands alone. The role "owner" comes only from owning a record. */
NETCODE_API int netcode_player_set_role(struct netcode_session_t *session, int client_index, int role, int granted);
NETCODE_API int netcode_player_set_role_in_room(struct netcode_session_t *session, int client_index, int role,
                                                uint32_t room, int granted);
NETCODE_API int netcode_player_set_role_on_record(struct netcode_session_t *session, int client_index, int role,
                                                  uint64_t id, int granted);

/* ---- Authority ---- */

/* Answers RECORD_WRITTEN: puts the fields that the owner writes back as that event's data has them.
 * The owner's copy follows, as it does after any other correction of the row. */
NETCODE_API int netcode_record_veto(struct netcode_session_t *session, uint64_t id);

/* Asks the server to make this peer's player the owner of a delegable record. The server's game gets
 * AUTHORITY_REQUESTED. It answers with netcode_record_set_owner, which the player sees as OWNER_CHANGED, or
 * with netcode_record_deny_authority, which it sees as AUTHORITY_DENIED. */
NETCODE_API int netcode_record_request_authority(struct netcode_session_t *session, uint64_t id);
NETCODE_API int netcode_record_deny_authority(struct netcode_session_t *session, uint64_t id, int client_index);

/* Gives a delegable record of this peer's player back to the server. */
NETCODE_API int netcode_record_release_authority(struct netcode_session_t *session, uint64_t id);

/* Has the server create a record that this peer's player owns, of a type with a client_quota. It returns
 * the request_id of the CREATE_ANSWERED event that follows. */
NETCODE_API uint64_t netcode_record_request_create(struct netcode_session_t *session, int type);

/* Has the server destroy a record of such a type that this peer's player owns. */
NETCODE_API int netcode_record_request_destroy(struct netcode_session_t *session, uint64_t id);

/* ---- Saved worlds ---- */

/* Returns a server's world as bytes, and their number. They are the library's, until the next save or the
 * session's end. */
NETCODE_API const void *netcode_session_save(struct netcode_session_t *session, size_t *bytes);

/* Replaces all of a server's records with those of a save, which the server then owns. Each RECORD_CREATED
 * event has the client_id of the owner that was saved, if any, and with a rejoin_grace that client gets the record
 * back as if it had just left. The schema may have changed since. A save that is
 * damaged or does not fit fails as INVALID_SAVE, and the world is untouched. */
NETCODE_API int netcode_session_load(struct netcode_session_t *session, const void *save, size_t bytes);

/* ---- Messages ---- */

/* Who a message is for: a slot, or one of these. ALL includes a local player. */
#define NETCODE_TO_SERVER (-1) /* from a client, or from a local player */
#define NETCODE_TO_ALL (-2)

/* Returns the recipient that is every player but one. */
NETCODE_API int netcode_to_all_but(int client_index);

/* The most that any channel takes. */
#define NETCODE_MAX_MESSAGE_BYTES 1048576

/* Set size to its sizeof. Wherever these are taken, NULL means all zeros. */
struct netcode_send_options_t {
    uint32_t size;
    /* Which of the channel's separate orders it belongs to. */
    int key;
    /* Addresses it to a record that the sender holds. It then reaches only those who hold the record, after
     * the record does, and not at all if the record goes first. */
    uint64_t record_id;
    /* If this is not 0, it is an update on an ordered_with_updates channel: unreliable, and the newest wins. */
    int update;
    /* How many seconds a request waits for its response. 0 means 10. */
    float timeout;
};

/* Queues a copy of some bytes, which leave at netcode_session_send and arrive as a BYTES event. If it fails,
 * as TOO_LARGE or QUEUE_FULL for instance, nobody is sent anything, and the channel still works.
 *
 * One client's full queue does not hold up a message for many. If that is unreliable, it skips the client.
 * If it is reliable, it fails as usual while the client is still reading. One that has read nothing for the
 * config's stall_timeout is removed as TOO_SLOW, and the others get the message. */
NETCODE_API int netcode_channel_send(struct netcode_session_t *session, int to, int channel, const void *data,
                                     size_t bytes, const struct netcode_send_options_t *options);

/* Returns how many bytes a channel's queue can take now, or for many recipients the least of theirs, or -1. */
NETCODE_API int netcode_channel_space(struct netcode_session_t *session, int to, int channel);

/* Like netcode_channel_send, for the struct of a typed message. bytes is its sizeof, or 0 if it has no fields. */
NETCODE_API int netcode_message_send(struct netcode_session_t *session, int to, int message_type, const void *fields,
                                     size_t bytes, const struct netcode_send_options_t *options);

/* One message of a batch. It never grows: its options do. */
struct netcode_outgoing_t {
    int to;
    /* If typed is 0, the data is raw bytes and the index is a channel. Otherwise it is a message type. */
    int typed;
    int index;
    uint32_t bytes;
    const void *data;
    const struct netcode_send_options_t *options;
};

/* Sends many messages for the fixed cost of one call, which is more than that of a small message. It returns how many
 * it has queued, and so never -1. If that is not all, the next one failed, and the error says why. */
NETCODE_API int netcode_session_send_batch(struct netcode_session_t *session, const struct netcode_outgoing_t *batch,
                                           int count);

/* Like netcode_message_send, for a message that has a response in the schema, to one peer. It returns the request_id of
 * the one RESPONSE or REQUEST_FAILED event that follows. 1,024 can wait on each peer. */
NETCODE_API uint64_t netcode_request_send(struct netcode_session_t *session, int to, int message_type,
                                          const void *fields, size_t bytes,
                                          const struct netcode_send_options_t *options);

/* Answers the request of a MESSAGE event with the struct of its response, in this frame or a later one. */
NETCODE_API int netcode_request_respond(struct netcode_session_t *session, uint64_t request_id, const void *fields,
                                        size_t bytes);

/* ---- Streams ---- */

#define NETCODE_STREAM_SIZE_UNKNOWN (-1)
#define NETCODE_MAX_STREAM_NAME 255

/* How a stream ended. */
#define NETCODE_STREAM_COMPLETE 1 /* the receiver has every byte, and their SHA-256 is the sender's */
#define NETCODE_STREAM_REFUSED 2
#define NETCODE_STREAM_CANCELLED 3
#define NETCODE_STREAM_CORRUPT 4     /* the hashes differ, most likely because it was resumed from other bytes */
#define NETCODE_STREAM_FAILED 5      /* one end could not read or write */
#define NETCODE_STREAM_INTERRUPTED 6 /* the connection ended; a later stream can resume from what arrived */

/* Offers one peer a file, which the session reads as the connection has room. It returns the stream's id,
 * which lasts until STREAM_ENDED. The name is a UTF-8 label. 16 streams can go to each peer at once, and an
 * offer waits until the peer answers it or the sender cancels it. */
NETCODE_API uint64_t netcode_stream_open_file(struct netcode_session_t *session, int to, const char *name,
                                              const char *path);

/* The same for a stream whose bytes the game writes. Its size may be NETCODE_STREAM_SIZE_UNKNOWN. */
NETCODE_API uint64_t netcode_stream_open(struct netcode_session_t *session, int to, const char *name, int64_t size);

/* Gives such a stream its next bytes, and returns how many it had room for, or -1. That is none until it is
 * accepted. Always start from the first byte: what the receiver already has is hashed, and not sent. */
NETCODE_API int64_t netcode_stream_write(struct netcode_session_t *session, uint64_t stream_id, const void *data,
                                         size_t bytes);

/* Says that a stream of unknown size has had its last write. One of a known size finishes by itself. */
NETCODE_API int netcode_stream_finish(struct netcode_session_t *session, uint64_t stream_id);

/* Takes an offer, into a file at a path of the game's choosing. Never make that path from the stream's name.
 * If resume is not 0, what the file already holds is kept and not sent again; otherwise it is emptied.
 * Trust none of it until the stream is COMPLETE. */
NETCODE_API int netcode_stream_accept_file(struct netcode_session_t *session, uint64_t stream_id, const char *path,
                                           int resume);

/* Takes an offer, as STREAM_DATA events. To resume, pass the start of the stream, which is copied. */
NETCODE_API int netcode_stream_accept(struct netcode_session_t *session, uint64_t stream_id, const void *held,
                                      size_t held_bytes);

/* Ends a stream from either side, or refuses an offer. A sender that has sent everything is too late. */
NETCODE_API int netcode_stream_cancel(struct netcode_session_t *session, uint64_t stream_id);

/* Returns how many of a stream's bytes are done, or -1. A sender's count runs ahead by what is on its way. */
NETCODE_API int64_t netcode_stream_progress(struct netcode_session_t *session, uint64_t stream_id);

/* ---- Transports ---- */

/* The largest datagram that a host's transport must carry. It may lose, repeat and reorder them. */
#define NETCODE_MAX_DATAGRAM_BYTES 1232

/* Gives a session with host_transport a datagram from a peer, to be read at the next receive. A handle is
 * whatever the host names that peer by; a client must use its server's host_handle. It fails if 4 MiB wait. */
NETCODE_API int netcode_session_feed(struct netcode_session_t *session, uint64_t from, const void *datagram,
                                     size_t bytes);

/* Takes the next datagram for the host to send, into a buffer of NETCODE_MAX_DATAGRAM_BYTES. It returns
 * its size, or 0 if there is none. Drain them all after each send: beyond 16 MiB, they are lost. */
NETCODE_API int netcode_session_drain(struct netcode_session_t *session, uint64_t *to, void *datagram);

/* Adds faults to each direction of all of a session's transports, as if its own link had them. NULL or
 * zeros switch them off. Delays are kept to the nearest frame. */
NETCODE_API int netcode_session_set_conditions(struct netcode_session_t *session,
                                               const struct netcode_conditions_t *conditions);

/* ---- Player-hosted games ---- */

/* ICE links a guest to a host through their routers: directly if they allow it, and otherwise through a TURN relay.
 * Both sessions' configs set ice, and the game carries two texts through its own lobby:
 *
 *     1. The guest calls netcode_ice_offer, and sends the text that it polls.
 *     2. The host passes that to netcode_ice_answer, and sends back the text that it polls, with an invitation.
 *     3. The guest passes the answer to netcode_ice_accept, and once the link is open, connects with the invitation.
 *
 * Links run in real time, on the library's own threads. Unless the library was built with -DNETCODE_ICE=ON, these
 * functions fail as NOT_BUILT, and so does the creation of such a session. */

/* The most bytes in a text, without its zero. */
#define NETCODE_MAX_ICE_TEXT 1023

/* For one link. Set size to its sizeof. It and its strings are copied. Wherever it is taken, NULL means all zeros,
 * which finds only the routes that need no server. */
struct netcode_ice_config_t {
    uint32_t size;
    /* The most seconds to wait for an answer, then for a route, and then for any word from the peer. It is at least
     * 1, and 0 means 30. */
    float timeout;
    /* Up to four URLs with spaces between them, such as "stun:example.com turn:example.com:3478?transport=tcp", or
     * NULL. No other server is contacted. A TURN server over UDP is also asked as a STUN server. */
    const char *servers;
    /* For the TURN servers. */
    const char *username;
    const char *password;
    /* Uses only a relay, which keeps this machine's addresses from the peer. */
    int relay_only;
    /* Uses this machine's loopback addresses and no others, for tests. Without it, a text may not name them. */
    int loopback;
};

/* Starts a client's link to a host, in place of any that it has, and returns the link. */
NETCODE_API uint64_t netcode_ice_offer(struct netcode_session_t *session, const struct netcode_ice_config_t *config);

/* Starts a server's link to the guest that made an offer, and returns the link. That is also the guest's host_handle
 * once it joins. It fails as INVALID_ARGUMENT if the offer is bad, and as QUEUE_FULL if the server has two links for
 * each of its slots. */
NETCODE_API uint64_t netcode_ice_answer(struct netcode_session_t *session, const char *offer,
                                        const struct netcode_ice_config_t *config);

/* Gives a client the answer to its last offer. If that is bad, the link goes on waiting for another. */
NETCODE_API int netcode_ice_accept(struct netcode_session_t *session, const char *answer);

/* Each link has a text, then opens as direct or relayed, and may fail at any point. */
#define NETCODE_ICE_EVENT_TEXT 1    /* its offer or answer is ready for the lobby */
#define NETCODE_ICE_EVENT_DIRECT 2  /* it is open, with no relay */
#define NETCODE_ICE_EVENT_RELAYED 3 /* it is open, through either side's TURN server */
#define NETCODE_ICE_EVENT_FAILED 4  /* it is gone, and the text says why */

#define NETCODE_ICE_FAILURE_NONE 0
#define NETCODE_ICE_FAILURE_NO_ADDRESS 1 /* no network is up, or a link for a relay only was given none */
#define NETCODE_ICE_FAILURE_NO_ANSWER 2
#define NETCODE_ICE_FAILURE_NO_ROUTE 3
#define NETCODE_ICE_FAILURE_LOST 4 /* it was open, and the peer has gone silent */

/* Output only. */
struct netcode_ice_event_t {
    /* A NETCODE_ICE_EVENT, and a NETCODE_ICE_FAILURE. */
    int type;
    int failure;
    uint64_t link;
    /* One line of printable ASCII. An offer or an answer holds the link's password, so it is for the peer alone. */
    char text[NETCODE_MAX_ICE_TEXT + 1];
    uint64_t reserved[4];
};

/* Takes the next event of any link, or returns 0 if there is none. Call it in a loop, in each frame. */
NETCODE_API int netcode_ice_poll(struct netcode_session_t *session, struct netcode_ice_event_t *event);

/* Ends a link once what it was given has been sent. It has no more events, and the peer is not told. It fails as
 * NOT_CONNECTED if the link is already gone. A link outlives the connections over it, but not its session. */
NETCODE_API int netcode_ice_close(struct netcode_session_t *session, uint64_t link);

/* ---- Statistics, as of the last receive ---- */

struct netcode_connection_stats_t {
    /* The smoothed round trip, which includes the wait for each side's next frame, and its mean deviation. */
    double rtt;
    double jitter;
    /* The recent share of sent packets that were lost, from 0 to 1. */
    double loss;
    /* Totals. Bytes include every header down to IP's. */
    uint64_t packets_sent;
    uint64_t packets_received;
    uint64_t packets_lost;
    uint64_t bytes_sent;
    uint64_t bytes_received;
    /* How fast the peer may now be sent to: the budget, or less if the path is congested. */
    uint64_t bytes_per_second;
    /* The sum of the channels' queued_bytes, and what streams have queued. */
    uint64_t queued_bytes;
    /* On a server: the ticks for which the client's input had not arrived. */
    uint64_t missed_inputs;
    /* How often the client's address has changed, and the NETCODE_EXTENSION bits that were agreed. */
    uint64_t migrations;
    int extensions;
    /* The most bytes that a packet now carries. */
    int max_payload;
    /* 0 or 1: the path that this side sends on, and that the figures above are of. */
    int path;
    int standby_bytes_per_second;
    /* These and standby_bytes_per_second are of the other path, and are 0 unless that works. */
    double standby_rtt;
    double standby_loss;
};

/* Describes a server's connection to a player, or a client's to its server whatever the index. A local
 * player has no round trip, loss or packets. Returns NULL if there is no such connection. */
NETCODE_API const struct netcode_connection_stats_t *netcode_session_connection_stats(struct netcode_session_t *session,
                                                                                      int client_index);

/* Bytes are those of the messages alone. */
struct netcode_channel_stats_t {
    /* What has been sent and not yet read by the peer's game, with 128 more for each message. */
    uint64_t queued_bytes;
    uint64_t messages_sent;
    uint64_t bytes_sent;
    uint64_t messages_received;
    uint64_t bytes_received;
    /* Those that either direction gave up on at this end, as the mode or the message's record allowed.
     * Those that the network lost are not among them. */
    uint64_t messages_dropped;
};

/* Describes one channel of a connection as it is now. It fails if there is no such connection or channel. The next call
 * overwrites it. */
NETCODE_API const struct netcode_channel_stats_t *netcode_channel_stats(struct netcode_session_t *session,
                                                                        int client_index, int channel);

struct netcode_session_stats_t {
    /* How many values were out of range or NaN, and were corrected. The first in each field is logged. */
    uint64_t clamped;
    uint64_t not_a_number;
    /* A client's mispredictions, and the ticks that it has run again. */
    uint64_t corrections;
    uint64_t replayed_ticks;
    /* The hashes that a client has checked, and those that were wrong. A server in lockstep counts the desyncs of
     * all its clients. */
    uint64_t hash_checks;
    uint64_t desyncs;
};

/* Returns the session's totals. */
NETCODE_API const struct netcode_session_stats_t *netcode_session_stats(struct netcode_session_t *session);

/* As netcode_server_refusals. */
NETCODE_API uint64_t netcode_session_refusals(struct netcode_session_t *session, int reason);

/* Returns how many of a server's connections have ended for a NETCODE_REASON, before or after admission. */
NETCODE_API uint64_t netcode_session_endings(struct netcode_session_t *session, int reason);

#ifdef __cplusplus
}
#endif

#endif
