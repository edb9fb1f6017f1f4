/*
 * netcode_session.h: replicates a game's world from a server to its clients, and carries their input, messages and
 * streams.
 *
 * A schema describes the world. Each type of record has a table, and each record is one row of that table: a plain C
 * struct. The server's game writes rows directly. At the end of each tick the session captures them, finds what
 * changed, and sends each client the changes that are in its scope.
 *
 * Every kind of session runs the same frame:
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
 * Words that are used below:
 *
 *     frame        one pass of the game's loop, at any rate
 *     tick         one fixed step of the game, at the schema's tick_rate. A frame may have none, or several
 *     peer         a server or a client. "This peer" is the session that is passed to the function
 *     player slot  a player's index on the server, called client_index. A client id names the player for good
 *     table slot   a row's index in its table, which can differ between peers. A record id is the same on all
 *     scope        the records that a client may hold. A peer "holds" each record that is in its tables
 *     rollback     a client's return to an earlier tick, to run the later ticks again after a misprediction
 *     application  the program that links this library
 *
 * Errors. A function that fails returns NULL, 0 (NETCODE_ERROR) or, if it returns an index or a count, -1. It
 * changes nothing, and netcode_last_error gives the cause. Comments shorten the codes: TABLE_FULL is
 * NETCODE_ERROR_TABLE_FULL, and likewise for events and reasons. A destroyed or NULL handle is an error, and never a
 * crash. A lookup that finds no record or no client has not failed, and sets no error. netcode_session_max_clients
 * and netcode_session_drain fail with 0, so that a loop over their result is safe.
 *
 * Threads. Use a session from one thread at a time. The exception is netcode_session_keep_alive. A call that overlaps
 * with another thread's fails with IN_USE, though a getter that only reads memory, such as netcode_record_data, does
 * not check. A session calls none of the game's functions except the log hook.
 *
 * Memory. A struct that the library returns by pointer belongs to the library, and a later release may add fields at
 * its end.
 *
 * Times are in seconds.
 */
#ifndef NETCODE_SESSION_H
#define NETCODE_SESSION_H

#include "netcode.h"
#include "netcode_ext.h"

/* Qt defines slots as a macro, and netcode_table_t has a field of that name. */
#pragma push_macro("slots")
#undef slots

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Schemas ---- */

struct netcode_schema_t;

/* Compiles a schema from YAML or JSON. A mistake fails as INVALID_SCHEMA, and the error gives its line, column and
 * cause. A compiled schema never changes, so any number of sessions and threads may share it. */
NETCODE_API struct netcode_schema_t *netcode_schema_create(const char *text);

/* Compiles a schema from a file's contents, which may be UTF-16 and need no terminating zero. The name appears in
 * error messages. */
NETCODE_API struct netcode_schema_t *netcode_schema_create_named(const char *name, const void *text, size_t bytes);

/* Frees the handle. Sessions that use the schema keep working. NULL is ignored. */
NETCODE_API void netcode_schema_destroy(struct netcode_schema_t *schema);

/* Look up a record type, a channel or a message type by name. Each returns the index that other functions take,
 * which is the position in the schema counting from 0, or -1 if there is no such name. */
NETCODE_API int netcode_schema_record_type(struct netcode_schema_t *schema, const char *name);
NETCODE_API int netcode_schema_channel(struct netcode_schema_t *schema, const char *name);
NETCODE_API int netcode_schema_message_type(struct netcode_schema_t *schema, const char *name);

/* Looks up a role by name. Returns the index that netcode_player_set_role takes, or -1. */
NETCODE_API int netcode_schema_role(struct netcode_schema_t *schema, const char *name);

/* Returns a hash of the schema's meaning. A client that has the same revision as its server must also have the same
 * hash, or it is refused as SCHEMA_MISMATCH. */
NETCODE_API uint64_t netcode_schema_hash(struct netcode_schema_t *schema);

/* ---- Reflection, for scripts and tools ---- */

#define NETCODE_MAX_NAME 255

#define NETCODE_STRUCT_RECORD 1
#define NETCODE_STRUCT_MESSAGE 2
#define NETCODE_STRUCT_RESPONSE 3
#define NETCODE_STRUCT_INPUT 4

/* Describes one struct of a schema: a row, a message, a response or the input. Output only. */
struct netcode_struct_info_t {
    char name[NETCODE_MAX_NAME + 1];
    /* A NETCODE_STRUCT kind. */
    int kind;
    /* The index of the record type or message type that the struct belongs to. */
    int type;
    /* The struct's sizeof. */
    uint32_t bytes;
    /* For a record type: the maximum number of records, and the number of optional groups. */
    int capacity;
    int optional_count;
    /* How many values netcode_schema_value describes. */
    int value_count;
    uint64_t reserved[4];
};

/* Describes one of a schema's structs. To list them all, count up from index 0 until the call fails. Record types
 * come first, so a record type's index is also the index of its struct. */
NETCODE_API int netcode_schema_struct(struct netcode_schema_t *schema, int index, struct netcode_struct_info_t *info);

/* The C type of a value. "count" is the field of netcode_value_info_t. */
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

/* The part that a value plays in its record type's transform. */
#define NETCODE_TRANSFORM_NONE 0
#define NETCODE_TRANSFORM_POSITION 1
#define NETCODE_TRANSFORM_ROTATION 2
#define NETCODE_TRANSFORM_PARENT 3

/* Describes one value of a struct. Inner structs, arrays and lists are flattened, so each of their members is a
 * value. Output only. */
struct netcode_value_info_t {
    /* Such as "health", "items.count" or "items[2].weight". */
    char path[NETCODE_MAX_NAME + 1];
    /* As the schema writes it, such as "vec3" or an enum's name. */
    char type_name[NETCODE_MAX_NAME + 1];
    /* A NETCODE_KIND, which also says what count means. */
    int kind;
    int count;
    /* The value's position in the struct and its size, in bytes. */
    uint32_t offset;
    uint32_t bytes;
    /* The index of the struct's top-level field that contains the value. */
    int field;
    /* The maximum number of bits that the value takes on the wire. */
    int bits;
    /* 1 for a bool of the input that has "event: true". */
    int is_event;
    /* A NETCODE_TRANSFORM part. A record type has a transform if one of its values is the position. */
    int transform_part;
    /* For a transform's rotation that is an angle: the axis that it turns about, as 0 for x, 1 for y or 2 for z. */
    int transform_axis;
    int reserved[5];
};

/* Describes one value of a struct. index runs from 0 to the struct's value_count - 1. */
NETCODE_API int netcode_schema_value(struct netcode_schema_t *schema, int struct_index, int index,
                                     struct netcode_value_info_t *info);

/* Fills a struct with the schema's defaults. Start each new input or message this way, because a default need not be
 * zero. bytes must be the struct's size. */
NETCODE_API int netcode_schema_defaults(struct netcode_schema_t *schema, int struct_index, void *fields, size_t bytes);

/* Writes the name of an enum's value, a flag's bit or an optional group into a buffer of NETCODE_MAX_NAME + 1 bytes.
 * type_name names the enum, the flags or, for an optional group, the record type. */
NETCODE_API int netcode_schema_member_name(struct netcode_schema_t *schema, const char *type_name, int index,
                                           char *name);

/* ---- Encoding with no session ----
 *
 * These turn one struct of a schema into bytes and back, for a game that carries the bytes itself, as in a packet of
 * netcode.h. Both ends need the same schema and the same version of the library. Any thread may call them. */

/* Looks up a row, a message, a response such as "AskResponse", or "Input". Returns its struct_index, or -1. */
NETCODE_API int netcode_schema_struct_index(struct netcode_schema_t *schema, const char *name);

/* Returns the size of a struct's largest encoding, or -1. */
NETCODE_API int netcode_schema_max_encoded_bytes(struct netcode_schema_t *schema, int struct_index);

/* Encodes every field that is not local, at the schema's precision. Returns how many bytes it wrote to out, or -1.
 *
 * baseline is NULL, or an earlier value of the struct that the receiver has too. The encoding is then a delta from it,
 * if that is shorter. bytes is the size of the struct.
 *
 * It fails as TOO_LARGE if the encoding needs more than capacity, and as INVALID_ARGUMENT if a value is outside its
 * range or is not a number. */
NETCODE_API int netcode_schema_encode(struct netcode_schema_t *schema, int struct_index, const void *fields,
                                      const void *baseline, size_t bytes, void *out, size_t capacity);

/* Decodes one struct from the start of data into fields, and leaves its local fields alone. Returns how many bytes of
 * data it took, or -1. So several encodings can follow one another in a packet.
 *
 * baseline is the one that the sender used, either as it was or as it was decoded. It may be fields itself.
 *
 * The data need not be trusted: either every value is within its range, or the call fails as MALFORMED. */
NETCODE_API int netcode_schema_decode(struct netcode_schema_t *schema, int struct_index, void *fields,
                                      const void *baseline, size_t bytes, const void *data, size_t data_bytes);

/* ---- Sessions ---- */

struct netcode_session_t;

#define NETCODE_SESSION_STANDALONE 0       /* one local player, in slot 0, and no network */
#define NETCODE_SESSION_DEDICATED_SERVER 1 /* remote players only */
#define NETCODE_SESSION_LISTEN_SERVER 2    /* remote players, and a local one who starts in slot 0 */
#define NETCODE_SESSION_CLIENT 3           /* one player, who joins a server */
#define NETCODE_SESSION_PLAYBACK 4         /* plays a recording, and has no network */

#define NETCODE_SESSION_MAX_CLIENTS 4096

#define NETCODE_CONGESTION_ADAPTIVE 0 /* follows delay and the delivery rate; random loss does not slow it */
#define NETCODE_CONGESTION_FIXED 1    /* sends at the budget, whatever the network does */

/* Extensions to the netcode protocol. Two sessions use each one unless either has it in disabled_extensions. A peer
 * that is not a session never sees them. */
#define NETCODE_EXTENSION_FORWARD_SECRECY 1 /* packets use keys that the token does not reveal */
#define NETCODE_EXTENSION_MIGRATION 2       /* a connection survives a change of the client's address */
#define NETCODE_EXTENSION_PATH_MTU 4        /* packets grow to the size that the path carries */
#define NETCODE_EXTENSION_MULTIPATH 8       /* a client may use two paths; see NETCODE_MULTIPATH */

#define NETCODE_MULTIPATH_OFF 0
#define NETCODE_MULTIPATH_FAILOVER 1  /* the second path is used while the first does not work */
#define NETCODE_MULTIPATH_DUPLICATE 2 /* also, inputs and reliable messages of a priority above 0 go on both */

/* The settings of a session. Call netcode_default_session_config, and then change the fields that you need.
 * netcode_session_create copies the config and its strings. */
struct netcode_session_config_t {
    /* The struct's sizeof, which netcode_default_session_config sets. */
    uint32_t size;
    /* A NETCODE_SESSION mode. The default is STANDALONE. */
    int mode;

    /* On a server: the address that its connect tokens contain, such as "203.0.113.7:40000". The server listens on
     * that port of every interface, and port 0 picks a free port. On a client: the address to bind, or NULL for any
     * address of either family. */
    const char *address;
    /* A second address, to use IPv4 and IPv6 at once or for multipath. It may be NULL. */
    const char *address2;
    /* A simulated network to use in place of sockets, or NULL. */
    struct netcode_network_simulator_t *network_simulator;
    /* On a server with host_transport: the number by which clients reach it on that transport, such as its Steam id.
     * Invitations contain this number. */
    uint64_t host_handle;
    /* If this is not 0, the application also carries datagrams itself, with netcode_session_feed and
     * netcode_session_drain. If address is NULL as well, the session opens no socket. */
    int host_transport;

    /* A NETCODE_CONGESTION controller, which decides how much of the budget a path can carry. The default is
     * ADAPTIVE. */
    int congestion;
    /* The budget: the maximum rate at which this session sends to each peer, counting the UDP and IP headers. The
     * default is 256,000, and the minimum is 4,000. */
    int send_bytes_per_second;

    /* A server's number of player slots. The default is 64, and the maximum is NETCODE_SESSION_MAX_CLIENTS. */
    int max_clients;
    /* This and the next two fields are as in netcode_server_config_t. For an insecure join, the client must set the
     * same protocol id as the server. */
    uint64_t protocol_id;
    uint8_t private_key[NETCODE_KEY_BYTES];
    int max_connect_token_lifetime;
    /* The only NETCODE_WIRE version that a server accepts, as for netcode_server_accept_only. */
    int accept_only;
    /* The client id of the local player, which a save stores as the owner of that player's records. If players can
     * host each other's saves, give each player the id that it has when it joins as a client. */
    uint64_t local_client_id;
    /* Lets the game approve each client that joins. If this is above 0, the server reports JOIN_REQUESTED, and holds
     * the client for up to this many seconds until the game admits or rejects it. */
    float admission_timeout;
    /* Lets anyone join under any client id, with netcode_session_connect_insecure. Use it only in development. If
     * such a server has a loopback address, it listens on loopback only. */
    int allow_insecure_joins;
    /* The seconds without a packet after which a connection ends. A server sets it for its invitations, and a client
     * for its insecure joins. A backend's token has its own timeout. 0 means 10, and a negative value means never. */
    float timeout;
    /* The seconds for which a client may read nothing from a full queue before it is removed as TOO_SLOW; see
     * netcode_channel_send. 0 means 1. */
    float stall_timeout;

    /* Delays the effect of this peer's input by a number of ticks, up to 32. With 2, the input that tick 10 takes is
     * applied in tick 12, and a client's clock runs 2 ticks less far ahead of the server's. */
    int input_delay;
    /* Limits how far a client rolls back after a misprediction, in seconds. A server state that is older than the
     * limit is applied at the oldest tick within it. Keep the limit above the round trip, or every update of a
     * moving record causes a correction. 0 means 0.5, and the maximum is 1. */
    float max_rollback;
    /* Smooths corrections on the screen: the seconds in which the drawn error shrinks to a twentieth. 0 means 0.2,
     * and a negative value shows each correction at once. */
    float correction_time;
    /* The seconds in which a moving record eases to a halt on the screen while its updates are late. 0 means 0.1,
     * and a negative value turns extrapolation off. */
    float max_extrapolation;
    /* Limits lag compensation: the maximum view delay, in seconds, that netcode_record_rewind and
     * netcode_session_raycast allow a player. 0 means 0.5, and the maximum is 2. */
    float max_rewind;
    /* A debugging aid. At each tick, the server sends each client a hash of the records that the client should hold,
     * and a mismatch is a DESYNC event. It costs time for each record held. Lockstep checks hashes without this
     * setting. */
    int check_hashes;

    /* Gives clients time to load a level. The server sends a client no records of the level until that client's game
     * calls netcode_session_ready. */
    int wait_for_ready;
    /* The seconds for which a server keeps the slot, records, roles and rooms of a player who has left, so that the
     * same client id gets them back if it rejoins. Above 0, a new connection also replaces an old one that has the
     * same client id. At 0, only records that park or are bound are kept after a leave, but the owners in a loaded
     * save are waited for with no limit. */
    float rejoin_grace;
    /* On a client: any number that identifies this build of the game. The server's game reads it in
     * netcode_client_info_t. */
    uint64_t build;
    /* Set this in a game that ships. Creation then fails as UNSAFE on anything that netcode_session_config_hazards
     * lists, and the session refuses insecure joins, simulated faults and weak keys. */
    int production;
    /* How many threads share a server's encoding, encryption and sending, up to 64. The thread that calls
     * netcode_session_send is one of them, and waits for the rest. The number does not change the bytes that clients
     * get. 0 means 1. */
    int threads;
    /* Lets tools such as "netcode inspect" watch a server. The server admits up to four read-only connections whose
     * tokens are sealed with this key. They take no player slot, and see everything. The key must differ from every
     * private key. All zeros, the default, admits no observer. */
    uint8_t observer_key[NETCODE_KEY_BYTES];
    /* The NETCODE_EXTENSION bits that this session neither offers nor agrees to. */
    int disabled_extensions;
    /* On a client: a NETCODE_MULTIPATH mode. The two paths start from address and address2, which must both be IPv4
     * or both be IPv6. */
    int multipath;
    /* If this is not 0, the session also plays over the links of netcode_ice_offer or netcode_ice_answer. It then
     * needs no address. */
    int ice;
    /* On a host that has a successor: the seconds for which it may be silent before its clients look for a new host,
     * and the seconds for which they then try each successor. 0 means 2.5 and 3, and the minimum is 0.5. */
    float host_timeout;
    float successor_timeout;
    /* On a server: the seconds of the past that it keeps for netcode_session_clip, up to 60. At 0 it keeps none. */
    float clip_history;
};

/* Fills a config with the defaults, which are for a standalone game. C and C++ use the macro. Bindings call the
 * function with the size of their own struct. */
#define netcode_default_session_config(config) netcode_session_config_init((config), sizeof *(config))
NETCODE_API void netcode_session_config_init(struct netcode_session_config_t *config, size_t size);

/* Lists the settings that are unsafe in a game that ships, such as insecure joins or a weak key. Returns their
 * number, or -1. It writes a line for each into text, as far as they fit. text may be NULL if bytes is 0. */
NETCODE_API int netcode_session_config_hazards(const struct netcode_session_config_t *config, char *text, size_t bytes);

/* An estimate of the maximum memory that a session needs, in bytes, not counting the library itself. Output only. */
struct netcode_memory_t {
    /* Reserved when the session is created. A slot's share becomes resident only once the slot is used. */
    uint64_t fixed;
    /* For each idle connection. */
    uint64_t connection;
    /* The maximum that unread messages and streams add to each connection. */
    uint64_t queues;
    /* On a server, for each record that each client holds. */
    uint64_t held_record;
    /* For each record that changes at every tick: its history, which drawing and rewinding use. */
    uint64_t changing_record;
    uint64_t reserved[7];
};

/* Estimates the memory that a session with this schema and config would need. It opens no socket. */
NETCODE_API int netcode_session_config_memory(struct netcode_schema_t *schema,
                                              const struct netcode_session_config_t *config,
                                              struct netcode_memory_t *memory);

/* Starts a session, or returns NULL. time is the present time, on the clock that you will pass to
 * netcode_session_receive. A server listens at once, and its first tick is due at that time. A client is idle until
 * it is told to connect. */
NETCODE_API struct netcode_session_t *
netcode_session_create(struct netcode_schema_t *schema, const struct netcode_session_config_t *config, double time);

/* Disconnects every peer at once, and frees the session and its tables. To let pending messages arrive first, use
 * netcode_session_shutdown. NULL is ignored. */
NETCODE_API void netcode_session_destroy(struct netcode_session_t *session);

/* Returns the session's NETCODE_SESSION mode, or -1. A client that takes over as the host becomes a LISTEN_SERVER. */
NETCODE_API int netcode_session_mode(struct netcode_session_t *session);

/* Returns the port that the config's first address was bound to, or 0 if there is no socket. */
NETCODE_API uint16_t netcode_session_port(struct netcode_session_t *session);

/* ---- The frame ---- */

/* Begins a frame: reads the network, applies updates and notices timeouts. time is the present time in seconds, such
 * as netcode_time(). While a client is connected, the library changes its tables only here and in
 * netcode_session_tick.
 *
 * Play goes on if the clock steps. A step back counts as no time. A sudden gap of over a second skips ticks, but
 * counts as only a quarter of a second towards timeouts. */
NETCODE_API void netcode_session_receive(struct netcode_session_t *session, double time);

/* On a server: a player has taken the slot client_index. For each slot, joins and leaves alternate, and neither is
 * ever lost. */
#define NETCODE_EVENT_CLIENT_JOINED 1
/* On a server: a player has left. The slot is not reused until this event has been polled. At the next receive, the
 * records that the player still owns pass to the server, are parked or are destroyed, as on_owner_leave says. */
#define NETCODE_EVENT_CLIENT_LEFT 2
/* This peer's player has been admitted, on a client or as a server's local player. */
#define NETCODE_EVENT_CONNECTED 3
/* On a client: the connection has ended, or could not be made. The client's tables are already empty. */
#define NETCODE_EVENT_DISCONNECTED 4
/* This peer now holds a record, whichever peer created it. Events are queued, so a record may be gone by the time
 * that any event about it is polled. Check netcode_record_data for NULL. */
#define NETCODE_EVENT_RECORD_CREATED 5
/* A record that this peer held has been destroyed, whichever peer destroyed it. The data is the record's last row,
 * which the table no longer has. For example, if the server sets health to 0 and destroys the record in the same
 * tick, the data has a health of 0. When a client predicts the destruction, the event waits for the server. */
#define NETCODE_EVENT_RECORD_DESTROYED 6
/* Events about records were dropped, because 65,536 were unread. The tables are still correct, so read them to catch
 * up. */
#define NETCODE_EVENT_RECORDS_OVERFLOWED 7
/* A typed message has arrived, and the data is the struct of its message_type. If request_id is not 0, answer with
 * netcode_request_respond.
 *
 * A command comes as its tick begins, so poll inside the tick loop too. The client that sends a predicted command
 * also gets it then, with its own client_index, and again in each rollback over that tick. */
#define NETCODE_EVENT_MESSAGE 8
/* Raw bytes have arrived on a channel, and are the data. */
#define NETCODE_EVENT_BYTES 9
/* The request with this request_id has been answered. The data is the struct of the response. */
#define NETCODE_EVENT_RESPONSE 10
/* The request with this request_id will get no response. The reason is TIMED_OUT, or the reason why the connection
 * ended. */
#define NETCODE_EVENT_REQUEST_FAILED 11
/* A peer offers a stream, and the data is the stream's name. Accept or cancel the stream. */
#define NETCODE_EVENT_STREAM_OFFERED 12
/* On the sender: the offer was accepted. offset is the number of bytes that the receiver already has. */
#define NETCODE_EVENT_STREAM_ACCEPTED 13
/* The data is the stream's bytes from offset on. A stream that goes to a file has no such events. */
#define NETCODE_EVENT_STREAM_DATA 14
/* The last event of each stream, at both ends. result says how the stream ended, and the data says so in words. */
#define NETCODE_EVENT_STREAM_ENDED 15
/* On a server with an admission_timeout: a client asks to join, and the data is its netcode_client_info_t. Pass the
 * request_id to netcode_session_admit or netcode_session_reject. */
#define NETCODE_EVENT_JOIN_REQUESTED 16
/* On a server: the last client has gone after netcode_session_shutdown, so the session can be destroyed. The
 * reason is HOST_CHANGED if a successor has taken over. It also comes unasked, with HOST_LOST, to a host that has
 * been cut off for so long that a successor may have. */
#define NETCODE_EVENT_SHUT_DOWN 17
/* On a client: a record still exists, but the client gets no more updates of it. The row is removed, or is frozen if
 * its type has "on_exit: freeze". The data is the last row that the client had. */
#define NETCODE_EVENT_RECORD_LEFT_SCOPE 18
/* On a client: a frozen record is in scope again, and its row is being updated. */
#define NETCODE_EVENT_RECORD_RETURNED 19
/* A record has a new owner, which is client_index. */
#define NETCODE_EVENT_OWNER_CHANGED 20
/* A field that has "notify" in the schema has changed. The data is the field's name. */
#define NETCODE_EVENT_FIELD_CHANGED 21
/* On a server: an owner has written to its record. The table has the new values, and the data is the row from before
 * the write. No other client sees the write until the tick is captured, so the game can still correct the row or
 * call netcode_record_veto. */
#define NETCODE_EVENT_RECORD_WRITTEN 22
/* On a server: the player in client_index asks to own a record. See netcode_record_request_authority. */
#define NETCODE_EVENT_AUTHORITY_REQUESTED 23
/* The server has refused this player's request to own a record. If late is 1, it has instead refused something that
 * arrived after it took the record from this player: a reliable message of message_type, or a write if that is -1. */
#define NETCODE_EVENT_AUTHORITY_DENIED 24
/* Answers the netcode_record_request_create that returned this request_id. record_id is the new record, which may
 * arrive a little later, or 0 if the quota or the table was full. */
#define NETCODE_EVENT_CREATE_ANSWERED 25
/* On a client: the server has confirmed a provisional record. Its id changes from provisional_id to record_id, and
 * its row stays at the same address. */
#define NETCODE_EVENT_RECORD_REPLACED 26
/* On a client: the cause of a rollback. tick, record_id and field say where the prediction differed from the
 * server's state. field is -1 if the client wrongly destroyed the record. late is 1 if the server was missing one of
 * this client's inputs. */
#define NETCODE_EVENT_MISPREDICTED 27
/* A client's records did not match the server's hash of a tick, and have been corrected. record_id and field give
 * the first difference, as far as it is known. */
#define NETCODE_EVENT_DESYNC 28
/* Tells a player which level to load, when it joins and at each change of level. The data is the level's name. The
 * records of the previous level are already gone. Once the level is loaded, call netcode_session_ready. */
#define NETCODE_EVENT_LEVEL_STARTED 29
/* On a server: a player has entered the current level, or loading a save has left the player with no character.
 * Spawn a character unless netcode_record_owned_by finds one. */
#define NETCODE_EVENT_CLIENT_READY 30
/* This peer's player has every record that was in its scope when it entered the level. Lift the loading screen now. */
#define NETCODE_EVENT_VIEW_COMPLETE 31
/* On a server: client_id has not rejoined within rejoin_grace. Its records have passed to the server or been
 * destroyed, as their on_owner_leave says. */
#define NETCODE_EVENT_GRACE_ENDED 32
/* Ticks have stopped, because the host has gone or is silent. A client gets this for each successor that it tries,
 * who is in client_index and client_id. A host gets it while it is so cut off that it may be being replaced. */
#define NETCODE_EVENT_HOST_LOST 33
/* The same host is in touch again, and the game goes on. */
#define NETCODE_EVENT_HOST_RETURNED 34
/* The game goes on after tick, and the player in client_index is the host. If that is this peer's player, the session
 * is now a listen server, and its records have their old ids but may be in other table slots, so fetch rows again.
 * The reason is HOST_CHANGED, with the old host's code and text, if nothing was lost. Otherwise it is HOST_LOST. */
#define NETCODE_EVENT_HOST_CHANGED 35
/* Playback has reached the end of its recording. */
#define NETCODE_EVENT_PLAYBACK_ENDED 36
/* The save with this request_id is done. If code is 0, the file has been written, or the data is the save. Otherwise
 * code is a NETCODE_ERROR, and the data says what went wrong. */
#define NETCODE_EVENT_SAVE_FINISHED 37

/* Why a connection ended or a join was refused. */
#define NETCODE_REASON_NONE 0
#define NETCODE_REASON_LEFT 1   /* the client disconnected */
#define NETCODE_REASON_KICKED 2 /* with the game's own code and text */
#define NETCODE_REASON_SERVER_CLOSED 3
#define NETCODE_REASON_TIMED_OUT 4
#define NETCODE_REASON_NO_ANSWER 5     /* there is no server, or it refused the token: see its log */
#define NETCODE_REASON_TOKEN_EXPIRED 6 /* or the token is older than the server: fetch another */
#define NETCODE_REASON_SERVER_FULL 7
#define NETCODE_REASON_SCHEMA_MISMATCH 8
#define NETCODE_REASON_LIBRARY_MISMATCH 9    /* the two libraries have different wire formats */
#define NETCODE_REASON_JOIN_TIMED_OUT 10     /* usually, a netcode.h server that is not a session */
#define NETCODE_REASON_PROTOCOL_VIOLATION 11 /* the peer broke the protocol or the schema's rules */
#define NETCODE_REASON_REJECTED 12           /* with the game's own code and text */
#define NETCODE_REASON_TOO_SLOW 13           /* it left a full queue unread, or fell behind in lockstep */
#define NETCODE_REASON_CLIENT_TOO_OLD 14     /* the code is a revision that would be admitted */
#define NETCODE_REASON_CLIENT_TOO_NEW 15     /* the code is the server's revision */
#define NETCODE_REASON_REPLACED 16           /* the same client id has connected again */
#define NETCODE_REASON_HOST_CHANGED 17       /* the host has handed the game over to a successor */
#define NETCODE_REASON_HOST_LOST 18          /* the host crashed or was cut off */

/* Something that has happened. Fields that do not apply to the event's type are 0, or -1 for an index. Ignore types
 * that you do not know, since a later release may add some. Output only. */
struct netcode_event_t {
    /* A NETCODE_EVENT. */
    int type;
    /* A player slot, or -1 for the server. For a record it is the owner, and for a message or a stream the other
     * end. */
    int client_index;
    /* The id of the client in that slot, if this peer knows it. */
    uint64_t client_id;

    uint64_t record_id;
    int record_type;

    /* For CLIENT_LEFT and DISCONNECTED: a NETCODE_REASON, and the code that the game gave. The data is UTF-8: the
     * text that the game gave, if any, and otherwise the reason in words. */
    int reason;
    int code;

    /* The size and address of the event's data. The data is aligned for any struct, is followed by a zero byte, and
     * is never NULL. It is valid until the next netcode_session_receive. */
    uint32_t bytes;
    const void *data;

    /* For CLIENT_LEFT, DISCONNECTED and HOST_CHANGED: how many of the reliable messages that this peer sent may not
     * have arrived. The commands among them that a new host lacks are sent to it. */
    int undelivered;

    /* For a message: the channel, type, key and update flag that it was sent with. record_id is the record that it
     * is addressed to, if any. */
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

    /* The index of a field in the record's type. The data is then the field's name. */
    int field;

    /* For a message that is a command: tick is the tick that it was sent for. The event comes as that tick begins.
     * If the command arrives after that, late is 1. */
    int late;
    uint64_t tick;

    uint64_t provisional_id;

    uint64_t level;
    /* For CLIENT_LEFT: 1 if the server is keeping the player's records for a rejoin. For CLIENT_JOINED and
     * CONNECTED: 1 if the player has got back what it had.
     *
     * For CLIENT_READY: 1 if the player needs no spawning. Either it is returning to the same level or has records
     * from a save, and has not lost its character meanwhile; or everything that was spawned for it has outlasted the
     * previous level.
     *
     * For RECORD_CREATED and RECORD_DESTROYED on a server or in playback: 1 if the record only comes or goes, with its
     * player, at a change of host or in a seek. Leave out the effects of a spawn or a death. */
    int rejoin;

    int reserved[13];
};

/* Takes the next event, and returns 1. Returns 0 if there is none. Poll in every frame: a reliable message takes up
 * its sender's queue until its event has been polled. */
NETCODE_API int netcode_session_poll(struct netcode_session_t *session, struct netcode_event_t *event);

/* One fixed step of the game. Output only. */
struct netcode_tick_t {
    /* Counts from 1. */
    uint64_t number;
    /* The length of every tick: 1 / tick_rate. */
    double seconds;
    /* How many ticks before this one were dropped, because the game stalled for over a quarter second. */
    uint64_t skipped;
    /* 1 during a rollback: the client has run this tick before, and is running it again from a corrected state. Step
     * the records as usual, but leave out sounds, effects and messages. */
    int replay;
    /* How many predicted records the server's state has changed just before this tick. netcode_session_corrected
     * lists them. */
    int corrected;
    /* 0, except in the first tick after a rollback has put the rows back. It is then the tick to whose end they
     * went, and a game with a physics engine puts that back too. If there was no later tick to run again, this comes
     * with a new tick. */
    uint64_t rolled_back_to;

    int reserved[6];
};

/* Ends the running tick and captures its state. If another tick is due, it fills in tick and returns 1, and the game
 * then steps its records once. Keep calling until it returns 0, because that last call updates the drawn state. Rows
 * that change outside this loop belong to the next tick. A client has ticks only while it is admitted.
 *
 * A rollback uses the same loop. If a client has run tick 20 and learns that it mispredicted tick 17, it gets ticks
 * 18, 19 and 20 with replay set, and then tick 21 when that is due. */
NETCODE_API int netcode_session_tick(struct netcode_session_t *session, struct netcode_tick_t *tick);

/* Ends a frame: encodes, encrypts and sends packets to every peer. A client must call it too, to send its input and
 * acknowledge what it received. */
NETCODE_API void netcode_session_send(struct netcode_session_t *session);

/* Stops connections from timing out while the game runs no frames, as when it loads a level. It sends each peer one
 * packet, and does nothing else.
 *
 * Call it about once a second from any thread, even while another thread is using the session. With host_transport,
 * the calling thread may also call netcode_session_drain. It fails once the session is destroyed. */
NETCODE_API int netcode_session_keep_alive(struct netcode_session_t *session);

/* ---- Levels ---- */

#define NETCODE_MAX_LEVEL_NAME 128

/* Starts a new level on a server. It destroys every record that is not persistent, and drops all inputs, commands
 * and history. Connections, channels and streams stay open.
 *
 * Each player gets LEVEL_STARTED with the name, and the server then gets CLIENT_READY for each player. The name is
 * UTF-8 of up to NETCODE_MAX_LEVEL_NAME bytes, or NULL. */
NETCODE_API int netcode_session_change_level(struct netcode_session_t *session, const char *name);

/* Returns the number of the current level, counting from 1, or 0 on a client that is not admitted. */
NETCODE_API uint64_t netcode_session_level(struct netcode_session_t *session);

/* Tells the server that this peer's player has loaded a level. Pass the level of the LEVEL_STARTED event. A server
 * with wait_for_ready sends no records of the level before this call. It does nothing if the server has moved on to
 * another level. */
NETCODE_API int netcode_session_ready(struct netcode_session_t *session, uint64_t level);

/* ---- Input ---- */

/* Sets the input of this peer's player. fields is the struct of the schema's input, and bytes is its size. Call it
 * once in each frame, before the tick loop.
 *
 * Each new tick takes the last input that was set, and applies it after the config's input_delay. A bool or a flag
 * is true if any call since the previous tick had it true. So if one frame sets "fire" and the next clears it, with
 * no tick between them, the next tick still fires.
 *
 * A bool with "event: true" counts presses: each call that has it true is one press. So set it only in the frame in
 * which the key goes down, and not while the key is held. The server's game sees each press in exactly one tick, which
 * is a later tick if packets are lost. Presses that are waiting when a level or a connection ends are dropped. */
NETCODE_API int netcode_input_set(struct netcode_session_t *session, const void *fields, size_t bytes);

/* Returns a player's input for the running tick, rounded as the server sees it. Returns NULL for a free player slot
 * and for the server. A client has only its own input, unless the schema has lockstep or relay_inputs. With the
 * second, it has the input of each player of whom it holds a record, which must be of a type with a predicted field
 * if the schema has any.
 *
 * Unless missing is NULL, it is set to 1 if the input for this tick has not arrived. A missing input repeats the
 * last one for a quarter of a second, and then returns to the schema's defaults. Events are never repeated. For
 * example, at 60 ticks a second, a player whose connection stalls walks on for 15 ticks and then stops. */
NETCODE_API const void *netcode_input_get(struct netcode_session_t *session, int client_index, int *missing);

/* ---- Joining and leaving ---- */

/* Makes a client leave any server, and start to join the server in a connect token of NETCODE_CONNECT_TOKEN_BYTES.
 * It does not wait: keep running frames until CONNECTED or DISCONNECTED. A malformed token fails at once, as
 * INVALID_TOKEN. */
NETCODE_API int netcode_session_connect(struct netcode_session_t *session, const uint8_t *connect_token);

/* Joins without a token, for development. The server's config must have allow_insecure_joins. If the address has a
 * name, that is looked up while frames run. A failed look-up ends in DISCONNECTED with NO_ANSWER, and the event's
 * data says why. */
NETCODE_API int netcode_session_connect_insecure(struct netcode_session_t *session, const char *server_address,
                                                 uint64_t client_id);

/* Makes a connect token for this server, so that a game with no backend can pass it to a player through a lobby. It
 * writes NETCODE_CONNECT_TOKEN_BYTES to connect_token. The token expires after five minutes.
 *
 * address is where the client can reach the server, and the client looks up any name in it. NULL means the server's
 * own addresses and its host_handle. user_data is NETCODE_USER_DATA_BYTES, or NULL. The call fails if the private
 * key is all zeros. */
NETCODE_API int netcode_session_invite(struct netcode_session_t *session, uint64_t client_id, const char *address,
                                       const uint8_t *user_data, uint8_t *connect_token);

/* Makes a client leave its server at once, or stop joining. It does not wait for pending messages. */
NETCODE_API int netcode_session_disconnect(struct netcode_session_t *session);

#define NETCODE_MAX_REASON_TEXT 200

/* Closes a session's connections gracefully. Pending reliable messages, and streams that have been sent in full, get
 * up to the given seconds to arrive. Each peer is then told the code and the text, which are the game's own.
 *
 * Keep running frames until a client gets DISCONNECTED, or a server gets SHUT_DOWN. A server admits nobody after
 * this call, and one that has a successor hands the game over to it. A second call, with 0 seconds, gives that up, and
 * the successor goes on from its last copy of the world.
 *
 * Here and below, text is UTF-8 of up to NETCODE_MAX_REASON_TEXT bytes, or NULL. */
NETCODE_API int netcode_session_shutdown(struct netcode_session_t *session, int code, const char *text, double seconds);

/* Answer a JOIN_REQUESTED event, in this frame or a later one. Both fail if the client has gone. A rejected client
 * is told NETCODE_REASON_REJECTED with the code and the text. */
NETCODE_API int netcode_session_admit(struct netcode_session_t *session, uint64_t request_id);
NETCODE_API int netcode_session_reject(struct netcode_session_t *session, uint64_t request_id, int code,
                                       const char *text);

/* Returns the slot of this peer's own player, or -1 on a dedicated server or a client that is not admitted. */
NETCODE_API int netcode_session_client_index(struct netcode_session_t *session);

/* Returns the server's number of player slots. A client knows this only while it is admitted. */
NETCODE_API int netcode_session_max_clients(struct netcode_session_t *session);

/* What a server knows about a player. A local player has no address or user data. */
struct netcode_client_info_t {
    uint64_t client_id;
    uint8_t user_data[NETCODE_USER_DATA_BYTES];
    /* The client's handle on the application's transport, or its ICE link. With either, address is of type NONE. */
    uint64_t host_handle;
    struct netcode_address_t address;
    /* The revision of the client's schema, and the build in its config. The client reports both, and could lie. */
    int revision;
    uint64_t build;
    /* 1 once the player has entered the current level. */
    int ready;
};

/* On a server: describes the player in a slot, or returns NULL. The player can be read from its join until the first
 * receive after its CLIENT_LEFT was polled. */
NETCODE_API const struct netcode_client_info_t *netcode_session_client(struct netcode_session_t *session,
                                                                       int client_index);

/* Removes a remote player from a server. The player is told NETCODE_REASON_KICKED with the code and the text. The
 * server accepts nothing more from the player, but events that are already queued stay. Reliable messages to the
 * player get two seconds to arrive, and then the server gets CLIENT_LEFT. */
NETCODE_API int netcode_session_kick(struct netcode_session_t *session, int client_index, int code, const char *text);

/* Makes a server stop waiting for a player who has left, or who is in a loaded save, as if rejoin_grace had run out. */
NETCODE_API int netcode_session_end_grace(struct netcode_session_t *session, uint64_t client_id);

/* Asks whether a server is keeping a record for a player who may rejoin. If so, it writes the player's client id and
 * returns 1. Otherwise it returns 0, or -1 on failure. */
NETCODE_API int netcode_record_kept_for(struct netcode_session_t *session, uint64_t id, uint64_t *client_id);

/* Rotate a server's private keys, as netcode_server_add_key and netcode_server_remove_key do. key_id must be below
 * 2^32 - 2. An observer key and allow_insecure_joins each use one of the NETCODE_MAX_KEYS places. A new host uses
 * one more, and the id 2^32 - 3, for the few seconds until its players have followed it. */
NETCODE_API int netcode_session_add_key(struct netcode_session_t *session, uint32_t key_id, const uint8_t *key);
NETCODE_API int netcode_session_remove_key(struct netcode_session_t *session, uint32_t key_id);

/* ---- Records ---- */

#define NETCODE_OWNER_SERVER (-1)

/* Creates a record on a server, and returns its id. An id is the same on every peer, is never 0, and is below 2^53,
 * so a double can hold it. owner is a player slot or NETCODE_OWNER_SERVER. The fields start at their defaults, with
 * no optional group present. It fails as TABLE_FULL if the type is at its capacity.
 *
 * Inside a tick, a client can create a record of a type that it predicts, such as its own bullet. That record has a
 * provisional id. If the server creates the same type for the same owner in the same tick, the client gets
 * RECORD_REPLACED with the real id. Otherwise the provisional record is destroyed.
 *
 * In lockstep, a client's ticks can do to records all that a server's can. */
NETCODE_API uint64_t netcode_record_create(struct netcode_session_t *session, int type, int owner);

/* Destroys a record on a server. Another record can be created in its place at once, and clients still get its last
 * state. Inside a tick, a client can destroy a record that it predicts. That record comes back if the server does
 * not destroy it too. */
NETCODE_API int netcode_record_destroy(struct netcode_session_t *session, uint64_t id);

/* On a server: gives a record to a player slot or to NETCODE_OWNER_SERVER. Writes from the previous owner that are
 * still on their way are ignored. */
NETCODE_API int netcode_record_set_owner(struct netcode_session_t *session, uint64_t id, int owner);

/* Returns a record's row, to read or write, or NULL if this peer does not hold the record. That includes the target
 * of a ref field which has yet to arrive. The row stays at the same address while the record is held.
 *
 * A server's writes are sent. A client's are sent only if it owns the record and the field has "write: owner". Any
 * other write on a client stays local until an update overwrites it. */
NETCODE_API void *netcode_record_data(struct netcode_session_t *session, uint64_t id);

/* Returns a record's table slot on this peer, or -1 if this peer does not hold the record. */
NETCODE_API int netcode_record_slot(struct netcode_session_t *session, uint64_t id);

/* Returns the record type that is encoded in an id, whether or not the record exists. The id 0 gives -1. */
NETCODE_API int netcode_record_type(uint64_t id);

/* Returns the address of one value in a row, by a path such as "pack[2].weight". It also describes the value, unless
 * info is NULL. It fails if this peer does not hold the record, or there is no such path. */
NETCODE_API void *netcode_record_value(struct netcode_session_t *session, uint64_t id, const char *path,
                                       struct netcode_value_info_t *info);

/* On a server: adds an optional group of fields to a record, or removes the group if present is 0. Groups are
 * numbered from 0, in the order in which the schema first names them. Removing a group resets its fields to their
 * defaults. */
NETCODE_API int netcode_record_set_present(struct netcode_session_t *session, uint64_t id, int optional, int present);

/* On a server: gives a record a number of the game's choosing, such as the id of an object placed in the level.
 * netcode_record_find then finds the record on any peer. 0 means no key. It fails if another record has the key. */
NETCODE_API int netcode_record_set_key(struct netcode_session_t *session, uint64_t id, uint64_t key);

/* Returns the id of the record that has a key, or 0 if this peer holds no such record. */
NETCODE_API uint64_t netcode_record_find(struct netcode_session_t *session, uint64_t key);

/* Returns the id of a record of this type that a player owns, or 0 if this peer holds none. Call it before spawning
 * a player, who may already have a character from a rejoin, a save or an earlier level. The server has no player
 * slot, so a client_index of -1 gives 0. */
NETCODE_API uint64_t netcode_record_owned_by(struct netcode_session_t *session, int record_type, int client_index);

/* The records of one type that a peer holds, as parallel arrays with an element for each table slot. To visit the
 * records, loop from 0 to slots - 1 and skip each slot whose id is 0.
 *
 * The arrays stay at the same addresses until the session is destroyed. A record's slot can differ between peers,
 * but a singleton is always in slot 0. A client may have more slots than the type's capacity. */
struct netcode_table_t {
    /* Each row is the C struct of the type's fields, in the schema's order. Rows are stride bytes apart. */
    void *rows;
    uint32_t stride;
    uint32_t slots;
    /* Each record's id, or 0 for a free slot. Ignore a free slot's elements in the other arrays. */
    const uint64_t *ids;
    /* A player's slot, or NETCODE_OWNER_SERVER. */
    const int32_t *owners;
    /* On a client: a server tick at which the record had this state. On a server: the last tick that changed the
     * record. If the schema splits the record into groups, this is the tick of the newest group. */
    const uint64_t *ticks;
    /* The key from netcode_record_set_key, or 0. */
    const uint64_t *keys;
    /* A bit for each optional group that the record has, and that this peer may see. */
    const uint32_t *present;
    /* On a client: 1 for a record that has left scope and is no longer updated. */
    const uint8_t *frozen;
    /* 1 for each record that this peer's game must step in the running tick, and 0 for the rest and for free slots.
     * A server or a lockstep peer steps every record. Any other client steps the records that it predicts. */
    const uint8_t *simulated;

    /* The records to draw in this frame, interpolated. A client draws slightly in the past, so drawn_ids can differ
     * from ids: a new record appears here a little later, and a destroyed record stays a little longer. These point
     * to the arrays above on a dedicated server, and if the schema has nothing interpolated or predicted. */
    const void *drawn_rows;
    const uint64_t *drawn_ids;
    const int32_t *drawn_owners;
    const uint32_t *drawn_present;
};

/* Returns a record type's table, or NULL if there is no such type. */
NETCODE_API const struct netcode_table_t *netcode_session_table(struct netcode_session_t *session, int type);

/* ---- Transforms and attachment ----
 *
 * A record type's "transform" names the fields that place a record: a position, and perhaps a rotation and a parent.
 * While the parent is set, the row is relative to it, as for a crate on a raft. These functions work in the world's
 * space. They fail as NOT_ALLOWED for a type that has no transform. */

/* How many ancestors a record may have. */
#define NETCODE_MAX_ATTACHMENT_DEPTH 8

/* Where a record is in the world. In two dimensions, the third coordinate is 0 and the rotation is about z. */
struct netcode_transform_t {
    double position[3];
    /* A quaternion, in the order x, y, z, w. */
    double rotation[4];
};

/* Attaches a record to another, or detaches it if parent is 0, and keeps it where it is in the world. It rewrites
 * the fields of the record's transform. The parent's type needs a transform too. It fails as INVALID_ARGUMENT if it
 * would make a cycle, nest too deeply, or put the position outside its range.
 *
 * A client can call it inside a tick for a record whose position it predicts, and at any time for its own record if
 * the parent field has "write: owner". */
NETCODE_API int netcode_record_set_parent(struct netcode_session_t *session, uint64_t id, uint64_t parent);

/* Writes where a record is, according to its row and those of its ancestors. It fails as NO_RECORD if this peer does
 * not hold the record. */
NETCODE_API int netcode_record_transform(struct netcode_session_t *session, uint64_t id,
                                         struct netcode_transform_t *transform);

/* Writes where a record is to be drawn in this frame. A child is on its parent, wherever that is drawn, and a change
 * of parent is smoothed over the config's correction_time. It fails as NO_RECORD if the record is not being drawn. */
NETCODE_API int netcode_record_drawn_transform(struct netcode_session_t *session, uint64_t id,
                                               struct netcode_transform_t *transform);

/* Do the same for every record of a type, in one call. transforms has an element for each table slot, and count must
 * be at least the table's slots. The first function writes the slots that have an id in ids, and the second those
 * that have one in drawn_ids. */
NETCODE_API int netcode_session_transforms(struct netcode_session_t *session, int type,
                                           struct netcode_transform_t *transforms, int count);
NETCODE_API int netcode_session_drawn_transforms(struct netcode_session_t *session, int type,
                                                 struct netcode_transform_t *transforms, int count);

/* ---- Prediction and physics ---- */

#define NETCODE_PREDICTION_OFF (-1)
#define NETCODE_PREDICTION_BY_SCHEMA 0
#define NETCODE_PREDICTION_ON 1

/* On a server: switches one client's prediction of one record on or off, whatever the schema says. The record's type
 * needs predicted fields. The table's "simulated" follows on that client, and the record is drawn moving smoothly
 * between the present and the past. */
NETCODE_API int netcode_player_set_prediction(struct netcode_session_t *session, int client_index, uint64_t id,
                                              int prediction);

/* Lists the predicted records whose rows the server's state has changed just before the running tick. A game that
 * keeps those values in an engine of its own copies them there before it steps. Returns their number, which is the
 * tick's "corrected", or -1. It writes up to max_ids of them. */
NETCODE_API int netcode_session_corrected(struct netcode_session_t *session, uint64_t *ids, int max_ids);

#define NETCODE_MAX_ENGINE_STATE_BYTES 16777216

/* Inside a tick: keeps a copy of some bytes, such as a physics engine's state at the end of that tick, for as long
 * as a rollback can return there. It does nothing on a peer that never rolls back, so a server can call it too. */
NETCODE_API int netcode_engine_state_save(struct netcode_session_t *session, const void *data, size_t bytes);

/* Copies out the bytes that were saved for a tick, such as a rolled_back_to. Returns their size, or 0 if there are
 * none, or -1. If that size is more than capacity, it copies nothing. data may be NULL if capacity is 0. */
NETCODE_API int netcode_engine_state_load(struct netcode_session_t *session, uint64_t tick, void *data,
                                          size_t capacity);

/* ---- Drawing, lag compensation and hashes ---- */

/* Returns the row to draw for a record in this frame, or NULL if the record is not being drawn. */
NETCODE_API const void *netcode_record_drawn(struct netcode_session_t *session, uint64_t id);

/* Returns the time at which records that are not predicted are drawn, in ticks. For example, 7.5 is halfway from the
 * end of tick 7 to the end of tick 8. It is 0 if the tables have no separate drawn arrays. */
NETCODE_API double netcode_session_draw_time(struct netcode_session_t *session);

/* Marks a jump, such as a respawn, so that the record is not interpolated from its last state to its next. A client
 * calls it too, for a record that it predicts or whose interpolated fields it writes. */
NETCODE_API int netcode_record_teleport(struct netcode_session_t *session, uint64_t id);

/* Lag compensation: copies a record into row as a player saw it when making the running tick's input. bytes is the
 * row's size. Returns 1, or 0 if the record did not exist at that time, or -1 on failure.
 *
 * For example, a player who was drawing tick 94.5 fires with the input for tick 100. In tick 100, the server gets
 * the target as it was at tick 94.5, and can test the shot against that.
 *
 * Records that the player predicts are not rewound, and nothing is rewound for NETCODE_OWNER_SERVER. The call does
 * not check that the record was in the player's scope. A client can rewind to its own view, and gets the same result
 * as the server. */
NETCODE_API int netcode_record_rewind(struct netcode_session_t *session, int client_index, uint64_t id, void *row,
                                      size_t bytes);

/* Like netcode_record_rewind, for where the player saw a record in the world. Each ancestor is rewound too. So a
 * player on a raft that it does not predict saw itself somewhere other than it is now, and its rays start there. */
NETCODE_API int netcode_record_rewind_transform(struct netcode_session_t *session, int client_index, uint64_t id,
                                                struct netcode_transform_t *transform);

/* Where a ray meets a record's hitbox. Output only. */
struct netcode_hit_t {
    uint64_t record_id;
    double distance;
    double point[3];
    uint64_t reserved[5];
};

#define NETCODE_ANY_TYPE (-1)
#define NETCODE_MAX_HITS 64

/* Casts a ray through the world as a player saw it; see netcode_record_rewind. It writes the nearest hits, nearest
 * first, and returns their number, or -1.
 *
 * type is a record type or NETCODE_ANY_TYPE. origin and direction are three doubles each, and direction need not
 * have length 1. max_hits may be up to NETCODE_MAX_HITS. The ray passes through the player's own records, records
 * that have since been destroyed, and records outside the player's scope. */
NETCODE_API int netcode_session_raycast(struct netcode_session_t *session, int client_index, int type,
                                        const double *origin, const double *direction, double length,
                                        struct netcode_hit_t *hits, int max_hits);

/* For check_hashes and lockstep. On a server: returns the last tick whose hash was sent to a client, and writes that
 * hash. On a client: does the same for the last tick that it could check, and ignores client_index. Returns 0 if
 * there is no such tick. */
NETCODE_API uint64_t netcode_session_hashed_tick(struct netcode_session_t *session, int client_index, uint64_t *hash);

/* ---- Interest and access ----
 *
 * A server calls these to choose which records and fields each client gets. Like changes to rows, they take effect
 * when the next tick is captured. They hide nothing from a local player, who reads the server's own tables. */

/* Put a record or a player in a room, or take it out if in is 0. A client holds a record only if they share a room.
 * Any number is a room, and every record and player starts in room 0. */
NETCODE_API int netcode_record_set_room(struct netcode_session_t *session, uint64_t id, uint32_t room, int in);
NETCODE_API int netcode_player_set_room(struct netcode_session_t *session, int client_index, uint32_t room, int in);

/* Sets the point from which a client's interest radius is measured. position is three doubles, and the last is 0 in
 * a two-dimensional world. NULL restores the default, which measures from each spatial record that the player owns. */
NETCODE_API int netcode_player_set_viewpoint(struct netcode_session_t *session, int client_index,
                                             const double *position);

#define NETCODE_VISIBILITY_EXCLUDED (-1)
#define NETCODE_VISIBILITY_BY_INTEREST 0
#define NETCODE_VISIBILITY_INCLUDED 1

/* Includes a record in one client's scope or excludes it, whatever the rooms and the distance. BY_INTEREST removes
 * the exception. A client always holds the singletons, and its own records unless they are attached to one that it
 * does not hold. */
NETCODE_API int netcode_player_set_visibility(struct netcode_session_t *session, int client_index, uint64_t id,
                                              int visibility);

/* Multiply a record's priority by 0.01 to 100. When the budget cannot carry every change, records with a higher
 * priority are updated more often. The first function applies to every client, and the second adds another factor
 * for one client. */
NETCODE_API int netcode_record_set_priority(struct netcode_session_t *session, uint64_t id, double priority);
NETCODE_API int netcode_player_set_priority(struct netcode_session_t *session, int client_index, uint64_t id,
                                            double priority);

/* Grant a player a role, which lets it see the fields of that role's aspects, or revoke the grant if granted is 0. A
 * grant covers every record, the records in one room, or one record. Grants are independent: revoking a role in a
 * room leaves a grant on one record in place. The role "owner" comes only from owning a record. */
NETCODE_API int netcode_player_set_role(struct netcode_session_t *session, int client_index, int role, int granted);
NETCODE_API int netcode_player_set_role_in_room(struct netcode_session_t *session, int client_index, int role,
                                                uint32_t room, int granted);
NETCODE_API int netcode_player_set_role_on_record(struct netcode_session_t *session, int client_index, int role,
                                                  uint64_t id, int granted);

/* ---- Authority ---- */

/* Undoes the write that a RECORD_WRITTEN event reported: the fields that the owner writes get back the values in
 * that event's data. The owner's copy is then corrected, as it is after any change that the server makes to those
 * fields. */
NETCODE_API int netcode_record_veto(struct netcode_session_t *session, uint64_t id);

/* Asks the server to make this peer's player the owner of a record whose type is "delegable". The server's game gets
 * AUTHORITY_REQUESTED. If it calls netcode_record_set_owner, the player gets OWNER_CHANGED. */
NETCODE_API int netcode_record_request_authority(struct netcode_session_t *session, uint64_t id);

/* On a server: refuses an AUTHORITY_REQUESTED. The player gets AUTHORITY_DENIED. */
NETCODE_API int netcode_record_deny_authority(struct netcode_session_t *session, uint64_t id, int client_index);

/* Gives a delegable record that this peer's player owns back to the server. The player's earlier writes and reliable
 * messages to the record arrive first. So a player can set a ball's velocity and release the ball in one frame. */
NETCODE_API int netcode_record_release_authority(struct netcode_session_t *session, uint64_t id);

/* Asks the server to create a record that this peer's player will own. The type must have a client_quota. Returns
 * the request_id of the CREATE_ANSWERED event that follows. */
NETCODE_API uint64_t netcode_record_request_create(struct netcode_session_t *session, int type);

/* Asks the server to destroy a record that this peer's player owns. The type must have a client_quota. */
NETCODE_API int netcode_record_request_destroy(struct netcode_session_t *session, uint64_t id);

/* ---- Saved worlds ---- */

/* Saves a server's world. Returns the save, and writes its size to bytes. The memory belongs to the library, and is
 * valid until the next call that returns a save or a clip, or until the session is destroyed.
 *
 * A client that has been a successor saves its last copy of the host's world, even after DISCONNECTED. */
NETCODE_API const void *netcode_session_save(struct netcode_session_t *session, size_t *bytes);

/* Saves a server's world to a file without stalling the game. The call only copies the tables, and another thread does
 * the rest. The file at the path is replaced only by a complete save, and saves finish in order.
 *
 * Returns the request_id of the SAVE_FINISHED event that follows. It fails as QUEUE_FULL while four saves are
 * unfinished. netcode_session_destroy waits for those, and logs any failure. */
NETCODE_API uint64_t netcode_session_save_file(struct netcode_session_t *session, const char *path);

/* Is like netcode_session_save_file, but the save is the data of the event, for the game to store where it likes. */
NETCODE_API uint64_t netcode_session_save_in_background(struct netcode_session_t *session);

/* Replaces all of a server's records with those in a save. If the level has placed records, place them first.
 *
 * Each saved player gets back its records, rooms and roles: at once if its client id is connected, and otherwise
 * when it joins, unless a rejoin_grace has run out by then. Each RECORD_CREATED event has the client_id of the saved
 * owner, if there was one.
 *
 * The schema may have changed since the save, but a load that would drop or change stored data is refused unless the
 * schema allows that. A damaged or refused save fails as INVALID_SAVE, and the world is unchanged. */
NETCODE_API int netcode_session_load(struct netcode_session_t *session, const void *save, size_t bytes);

/* Gives a session the records of one type that come with the level, such as its trees. keys has count numbers, which
 * all differ and are not 0, and rows has a struct for each. bytes is the size of all the rows. Call it on every peer,
 * for each type, when the level has been loaded. Placing the same records again in that level does nothing.
 *
 * A server creates the records, with those keys. A client that has placed the same is sent only the records that have
 * changed, and a save has only those too. A client whose records differ gets DESYNC, and is sent the server's. */
NETCODE_API int netcode_session_place(struct netcode_session_t *session, int type, const uint64_t *keys, int count,
                                      const void *rows, size_t bytes);

/* ---- A player's own records ----
 *
 * A record of a type with "on_owner_leave: park" leaves the world with its player, together with its children. It takes
 * no table slot, is in saves, and returns when that client id does. These functions are a server's. */

/* Makes a record belong to a client id for good, whoever owns it at the moment. It does not change the owner.
 *
 * If that player leaves while it owns the record, the server keeps the record until the player returns, however long
 * that takes. If another player leaves with it, it goes back to its own. */
NETCODE_API int netcode_record_bind(struct netcode_session_t *session, uint64_t id, uint64_t client_id);
NETCODE_API int netcode_record_unbind(struct netcode_session_t *session, uint64_t id);

/* If a record is bound, writes the client id and returns 1. Otherwise it returns 0, or -1 on failure. */
NETCODE_API int netcode_record_bound_to(struct netcode_session_t *session, uint64_t id, uint64_t *client_id);

/* Saves one client id's records, whether or not that player is here. They are those that are parked with it or bound
 * to it, those that it owns unless their type is delegable and does not park, and the children of all of those. It
 * fails as NO_RECORD if there are none. The result is as for netcode_session_save. */
NETCODE_API const void *netcode_player_save(struct netcode_session_t *session, uint64_t client_id, size_t *bytes);

/* Adds the records of a netcode_player_save to a running world, as a client id's. They enter at once if the player is
 * here, and are otherwise parked until it joins.
 *
 * The records get new ids, and their refs to each other follow. A ref to any other record is kept if that is a
 * singleton, or has a key that is in this world too, and otherwise becomes 0. A merge that cannot be whole fails as
 * TABLE_FULL or INVALID_SAVE, and the world is unchanged. */
NETCODE_API int netcode_player_merge(struct netcode_session_t *session, uint64_t client_id, const void *save,
                                     size_t bytes);

/* Destroys all that netcode_player_save would save, and ends any wait for the client id. It is for a player who has
 * moved to another server. */
NETCODE_API int netcode_player_forget(struct netcode_session_t *session, uint64_t client_id);

/* ---- Replays ---- */

/* Records the game to a new file, from the next tick on. It fails as FILE if the file exists. A server records every
 * record, with its private fields, and each message that it sends. A client records what it draws, without the
 * fading of corrections, and each message that it gets. Requests and streams are left out. A crash loses at most a
 * quarter of a second.
 *
 * Except in lockstep, a client's recording ends if the client becomes the host, so that it never has what was hidden
 * from that player. To record as the host, stop it and start another. */
NETCODE_API int netcode_recording_start(struct netcode_session_t *session, const char *path);

/* Finishes the recording, as destroying the session also does. It fails as FILE if any write has failed. */
NETCODE_API int netcode_recording_stop(struct netcode_session_t *session);

/* What a clip may show beyond what its receiver was allowed to hold at the time. A local player holds everything, so
 * with that as the subject, SCOPE and PRIVATE reveal everything. */
#define NETCODE_REVEAL_OWNED 1   /* the subject's own records, such as a sniper who was out of the victim's range */
#define NETCODE_REVEAL_SCOPE 2   /* every record that the subject held */
#define NETCODE_REVEAL_PRIVATE 4 /* the private fields that the subject could see, and the messages to it alone */

/* On a server with a clip_history: returns a recording of the last seconds as the player in the slot subject saw them,
 * to be sent to the player in the slot receiver as a kill-cam. It has only the records, fields and messages that both
 * were allowed at the time, and what reveal adds, which is 0 or some NETCODE_REVEAL bits. The result is as for
 * netcode_session_save. */
NETCODE_API const void *netcode_session_clip(struct netcode_session_t *session, int subject, int receiver,
                                             double seconds, int reveal, size_t *bytes);

/* Make a session of the mode PLAYBACK start a recording or a clip from its beginning, in place of any other. The bytes
 * are copied. Run the usual frame: the tables, events and drawn rows follow the recording, and no record is simulated.
 *
 * The recording may be of another revision of the schema. One that is cut short plays up to the damage. One that
 * cannot be played fails as INVALID_RECORDING. */
NETCODE_API int netcode_playback_open(struct netcode_session_t *session, const void *recording, size_t bytes);
NETCODE_API int netcode_playback_open_file(struct netcode_session_t *session, const char *path);

/* Goes to a time from the start of the recording, or to its nearer end. The game gets an event for each record that
 * differs, and none of the messages in between. */
NETCODE_API int netcode_playback_seek(struct netcode_session_t *session, double seconds);

#define NETCODE_MAX_PLAYBACK_SPEED 64

/* Sets how many times faster than real time the recording plays. At 0 it is paused. */
NETCODE_API int netcode_playback_set_speed(struct netcode_session_t *session, double speed);

/* Where playback is. Output only. */
struct netcode_playback_status_t {
    /* In seconds from the start of the recording. */
    double position;
    double duration;
    double speed;
    /* 1 if the recording is damaged or unfinished. duration is then that of the part which can be played. */
    int is_cut;
    int reserved[9];
};

NETCODE_API int netcode_playback_status(struct netcode_session_t *session, struct netcode_playback_status_t *status);

/* ---- Host migration ----
 *
 * A host that has named a successor can quit or crash, and the game goes on. The successor's session becomes a listen
 * server, and the other clients follow it. Every player keeps its slot, records, rooms and roles. The events are
 * HOST_LOST, HOST_RETURNED and HOST_CHANGED. To hand over with nothing lost, call netcode_session_shutdown.
 *
 * A new host takes over the old one's protocol_id, max_clients, timeouts, rejoin_grace and wait_for_ready. Its address
 * and every other setting, such as allow_insecure_joins and clip_history, come from its own config. */

#define NETCODE_MAX_SUCCESSORS 4

/* On a server: names a remote player who can take over as the host, after any that are already named. That player is
 * sent the whole world several times a second, private fields included. It needs the host's revision of the schema.
 *
 * address is where the other players can reach it. NULL means where this host does, or its host_handle. */
NETCODE_API int netcode_session_add_successor(struct netcode_session_t *session, int client_index, const char *address);

/* Undoes that. A player who leaves is removed anyway. To end the game for everyone, remove every successor first. */
NETCODE_API int netcode_session_remove_successor(struct netcode_session_t *session, int client_index);

#define NETCODE_SUCCESSOR_NONE 0
#define NETCODE_SUCCESSOR_COPYING 1 /* it lacks a whole copy of the world, or the players have yet to hear of it */
#define NETCODE_SUCCESSOR_READY 2

/* On a server: returns the NETCODE_SUCCESSOR status of the player in a slot, or -1 on failure. */
NETCODE_API int netcode_session_successor(struct netcode_session_t *session, int client_index);

/* ---- Messages ---- */

/* A message's recipient is a player slot, or one of these. ALL includes a local player. */
#define NETCODE_TO_SERVER (-1) /* from a client, or from a local player */
#define NETCODE_TO_ALL (-2)

/* Returns a recipient that means every player except one, as when the server passes on a chat message. */
NETCODE_API int netcode_to_all_but(int client_index);

/* The maximum size of a message. A channel's max_bytes can lower it. */
#define NETCODE_MAX_MESSAGE_BYTES 1048576

/* Optional settings for a message. Zero the struct, and set size to its sizeof. Passing NULL means all zeros. */
struct netcode_send_options_t {
    uint32_t size;
    /* On a channel with several keys: the sequence that the message belongs to. Messages are ordered only within a
     * key, so a lost message under key 1 does not delay those under key 2. */
    int key;
    /* Addresses the message to a record that the sender holds, or is 0. The message then reaches only peers that
     * hold the record. A reliable message is handled after the record's present state has arrived, and before the
     * record's removal is reported. For example, if the server opens a door and then sends "Creak" to it, a client
     * that has the door in scope sees it open before it handles "Creak". */
    uint64_t record_id;
    /* On an ordered_with_updates channel: if this is not 0, the message is an update. Updates are unreliable, and a
     * newer update supersedes an older one. */
    int update;
    /* How many seconds a request waits for its response. 0 means 10. */
    float timeout;
};

/* Sends raw bytes on a channel. They are copied now, leave at netcode_session_send, and arrive as a BYTES event. If
 * the call fails, for example as TOO_LARGE or QUEUE_FULL, no recipient gets the message, and the channel still
 * works.
 *
 * One slow client cannot block a message to many for long. An unreliable message skips a client whose queue is full.
 * A reliable message fails as QUEUE_FULL while that client is still reading. Once the client has read nothing for
 * the config's stall_timeout, it is removed as TOO_SLOW, and the others get the message. */
NETCODE_API int netcode_channel_send(struct netcode_session_t *session, int to, int channel, const void *data,
                                     size_t bytes, const struct netcode_send_options_t *options);

/* Returns how many more bytes a channel's queue can take now, or -1. For many recipients, it returns the smallest of
 * their figures. */
NETCODE_API int netcode_channel_space(struct netcode_session_t *session, int to, int channel);

/* Sends a typed message, which arrives as a MESSAGE event. fields is the message's struct, and bytes is its sizeof,
 * or 0 if the message has no fields. Queues and errors are as for netcode_channel_send. */
NETCODE_API int netcode_message_send(struct netcode_session_t *session, int to, int message_type, const void *fields,
                                     size_t bytes, const struct netcode_send_options_t *options);

/* One message of a batch. Later releases will add fields to the options, and never to this struct. */
struct netcode_outgoing_t {
    int to;
    /* If typed is 0, the data is raw bytes and the index is a channel. Otherwise it is a message type. */
    int typed;
    int index;
    uint32_t bytes;
    const void *data;
    const struct netcode_send_options_t *options;
};

/* Sends many messages in one call. This is faster for small messages with many different recipients, types or keys,
 * or that are addressed to records. Returns how many messages were queued, and never -1. If that is less than count,
 * the next message failed, and netcode_last_error says why. */
NETCODE_API int netcode_session_send_batch(struct netcode_session_t *session, const struct netcode_outgoing_t *batch,
                                           int count);

/* Sends one peer a message that has a response in the schema. Returns a request_id, and exactly one RESPONSE or
 * REQUEST_FAILED event with that id follows. Up to 1,024 requests can wait on each peer. The arguments are as for
 * netcode_message_send. */
NETCODE_API uint64_t netcode_request_send(struct netcode_session_t *session, int to, int message_type,
                                          const void *fields, size_t bytes,
                                          const struct netcode_send_options_t *options);

/* Answers a MESSAGE event that has a request_id, in this frame or a later one. fields is the response's struct, and
 * bytes is its size. */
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

/* Offers a file to one peer, which gets STREAM_OFFERED with the name, a UTF-8 label. The offer waits until the peer
 * answers or the sender cancels. The session then reads the file as the connection has room. Returns the stream's
 * id, which is valid until STREAM_ENDED.
 *
 * Up to 16 streams can be open to each peer. The call fails as QUEUE_FULL while the peer has too many stream events
 * unread. The stream ends as FAILED if the file is rewritten before all of it has been read. */
NETCODE_API uint64_t netcode_stream_open_file(struct netcode_session_t *session, int to, const char *name,
                                              const char *path);

/* Offers a stream whose bytes the game supplies with netcode_stream_write. size is in bytes, or is
 * NETCODE_STREAM_SIZE_UNKNOWN. Otherwise it is like netcode_stream_open_file. */
NETCODE_API uint64_t netcode_stream_open(struct netcode_session_t *session, int to, const char *name, int64_t size);

/* Gives a stream its next bytes. Returns how many the stream took, or -1. Write the rest in a later frame. A stream
 * takes none until it is accepted.
 *
 * Always start from the first byte, even when resuming. The part that the receiver already has is hashed, but not
 * sent. */
NETCODE_API int64_t netcode_stream_write(struct netcode_session_t *session, uint64_t stream_id, const void *data,
                                         size_t bytes);

/* Ends a stream of unknown size after its last write. A stream of known size finishes by itself. */
NETCODE_API int netcode_stream_finish(struct netcode_session_t *session, uint64_t stream_id);

/* Accepts an offered stream into a file. Choose the path yourself: the stream's name comes from the peer, so never
 * make a path from it. The call fails while another stream is being received into the same path.
 *
 * The bytes go to PATH.netcode-partial, which replaces the file at the path only when the stream is COMPLETE. After
 * an unfinished stream the partial file stays, unless its bytes are wrong.
 *
 * If resume is not 0, the bytes in the partial file are not sent again. If there is no partial file, the file at the
 * path is taken as the start of the stream. */
NETCODE_API int netcode_stream_accept_file(struct netcode_session_t *session, uint64_t stream_id, const char *path,
                                           int resume);

/* Accepts an offered stream, whose bytes then arrive as STREAM_DATA events. To resume, pass the bytes that you
 * already have from the start of the stream, which are copied. Otherwise pass NULL and 0. */
NETCODE_API int netcode_stream_accept(struct netcode_session_t *session, uint64_t stream_id, const void *held,
                                      size_t held_bytes);

/* Cancels a stream from either end, or refuses an offer. A sender cannot cancel once it has sent every byte. */
NETCODE_API int netcode_stream_cancel(struct netcode_session_t *session, uint64_t stream_id);

/* Returns how many of a stream's bytes have been transferred, or -1. A sender's count includes bytes that are still
 * on their way. */
NETCODE_API int64_t netcode_stream_progress(struct netcode_session_t *session, uint64_t stream_id);

/* ---- Transports ---- */

/* The size of a buffer for netcode_session_drain, and the most that may be fed. A session sends at most 1,200 bytes
 * through the application's own transport, which may lose, duplicate and reorder datagrams. */
#define NETCODE_MAX_DATAGRAM_BYTES 1232

/* With host_transport: gives the session a datagram that the application has received. The session reads it at the
 * next receive. from is the application's handle for the sender, which on a client must be the server's host_handle.
 *
 * It fails if 4 MiB are already waiting. Each datagram counts as its size rounded up to a multiple of 8, plus 40
 * bytes. */
NETCODE_API int netcode_session_feed(struct netcode_session_t *session, uint64_t from, const void *datagram,
                                     size_t bytes);

/* With host_transport: takes the next datagram that the application must send, and writes the recipient's handle and
 * the datagram. The buffer must have NETCODE_MAX_DATAGRAM_BYTES. Returns the datagram's size, or 0 if there is none.
 *
 * Drain every datagram after each netcode_session_send. Once 16 MiB are waiting, counted as for
 * netcode_session_feed, further datagrams are lost. */
NETCODE_API int netcode_session_drain(struct netcode_session_t *session, uint64_t *to, void *datagram);

/* For testing: adds latency, loss and other faults to all of a session's transports, in each direction. NULL or
 * zeros turn the faults off. Delays are accurate to the nearest frame. */
NETCODE_API int netcode_session_set_conditions(struct netcode_session_t *session,
                                               const struct netcode_conditions_t *conditions);

/* ---- Player-hosted games ---- */

/* ICE connects a client to a host through their routers: directly if possible, and otherwise through a TURN relay.
 * Both sessions' configs set ice, and the game carries two texts through its own lobby:
 *
 *     1. The client calls netcode_ice_offer, gets the offer from netcode_ice_poll, and sends it to the host.
 *     2. The host passes the offer to netcode_ice_answer, polls the answer, and sends that back with an invitation.
 *     3. The client passes the answer to netcode_ice_accept. Once the link is open, it connects with the invitation.
 *
 * Links run in real time, on the library's own threads. Unless the library was built with -DNETCODE_ICE=ON, these
 * functions fail as NOT_BUILT, and so does creating a session whose config sets ice. */

/* The maximum length of an offer or an answer, in bytes, without its terminating zero. */
#define NETCODE_MAX_ICE_TEXT 1023

/* The settings of one ICE link. Zero the struct, and set size to its sizeof. The config and its strings are copied.
 * Passing NULL means all zeros, which finds only routes that need no STUN or TURN server. */
struct netcode_ice_config_t {
    uint32_t size;
    /* The seconds to wait at each stage: for the answer, for a route, and then for any packet from the peer. 0 means
     * 30, and the minimum is 1. */
    float timeout;
    /* Up to four URLs with spaces between them, such as "stun:example.com turn:example.com:3478?transport=tcp", or
     * NULL. No other server is contacted. A TURN server over UDP is also asked as a STUN server. */
    const char *servers;
    /* The credentials for the TURN servers. */
    const char *username;
    const char *password;
    /* Uses only a TURN relay, which hides this machine's addresses from the peer. */
    int relay_only;
    /* For tests: uses only this machine's loopback addresses. Without this, an offer or an answer may not contain a
     * loopback address. */
    int loopback;
};

/* On a client: starts a link to a host, replacing any earlier link, and returns the link's id. The offer follows as
 * an ICE_EVENT_TEXT. */
NETCODE_API uint64_t netcode_ice_offer(struct netcode_session_t *session, const struct netcode_ice_config_t *config);

/* On a server: starts a link to the client that made an offer, and returns the link's id. That id is also the
 * client's host_handle once it joins. The answer follows as an ICE_EVENT_TEXT.
 *
 * It fails as INVALID_ARGUMENT if the offer is malformed, and as QUEUE_FULL if the server already has two links for
 * each player slot. */
NETCODE_API uint64_t netcode_ice_answer(struct netcode_session_t *session, const char *offer,
                                        const struct netcode_ice_config_t *config);

/* On a client: takes the host's answer to the last offer. If the answer is bad, the link goes on waiting for
 * another. */
NETCODE_API int netcode_ice_accept(struct netcode_session_t *session, const char *answer);

/* Each link reports TEXT, and then DIRECT or RELAYED. It may report FAILED at any point. */
#define NETCODE_ICE_EVENT_TEXT 1    /* its offer or answer is ready for the lobby */
#define NETCODE_ICE_EVENT_DIRECT 2  /* it is open, with no relay */
#define NETCODE_ICE_EVENT_RELAYED 3 /* it is open, through either side's TURN server */
#define NETCODE_ICE_EVENT_FAILED 4  /* it is gone, and the text says why */
/* A client links to each of its host's successors by itself, with the config of its last offer. These events have the
 * successor's client_id, and no link. */
#define NETCODE_ICE_EVENT_SUCCESSOR_LINKED 5      /* the client can follow that successor */
#define NETCODE_ICE_EVENT_SUCCESSOR_UNREACHABLE 6 /* it cannot, and the text says why; the library tries again */

#define NETCODE_ICE_FAILURE_NONE 0
#define NETCODE_ICE_FAILURE_NO_ADDRESS 1 /* no network is up, or a relay_only link got no relay */
#define NETCODE_ICE_FAILURE_NO_ANSWER 2
#define NETCODE_ICE_FAILURE_NO_ROUTE 3
#define NETCODE_ICE_FAILURE_LOST 4 /* the link was open, and the peer stopped answering */

/* A change in the state of an ICE link. Output only. */
struct netcode_ice_event_t {
    /* A NETCODE_ICE_EVENT, and a NETCODE_ICE_FAILURE. */
    int type;
    int failure;
    uint64_t link;
    /* One line of printable ASCII. An offer or an answer contains the link's password, so send it only to the peer. */
    char text[NETCODE_MAX_ICE_TEXT + 1];
    uint64_t client_id;
    uint64_t reserved[3];
};

/* Takes the next event of any link, or returns 0 if there is none. Call it in a loop, in each frame. */
NETCODE_API int netcode_ice_poll(struct netcode_session_t *session, struct netcode_ice_event_t *event);

/* Closes a link once its queued datagrams have been sent. The link has no more events, and the peer is not told. It
 * fails as NOT_CONNECTED if the link is already gone. A link stays open when a connection over it ends, and closes
 * when its session is destroyed. */
NETCODE_API int netcode_ice_close(struct netcode_session_t *session, uint64_t link);

/* ---- Statistics, as of the last receive ---- */

struct netcode_connection_stats_t {
    /* The smoothed round trip and its mean deviation, in seconds. The round trip includes the wait for each side's
     * next frame. */
    double rtt;
    double jitter;
    /* The recent share of sent packets that were lost, from 0 to 1. */
    double loss;
    /* Totals for the connection. Bytes include the UDP and IP headers. */
    uint64_t packets_sent;
    uint64_t packets_received;
    uint64_t packets_lost;
    uint64_t bytes_sent;
    uint64_t bytes_received;
    /* The current limit on sending to the peer: the budget, or less if the path is congested. */
    uint64_t bytes_per_second;
    /* The sum of the channels' queued_bytes, and what streams have queued. */
    uint64_t queued_bytes;
    /* On a server: the ticks for which the client's input had not arrived. */
    uint64_t missed_inputs;
    /* How often the client's address has changed, and the NETCODE_EXTENSION bits that were agreed. */
    uint64_t migrations;
    int extensions;
    /* The current maximum size of a packet's payload, in bytes. */
    int max_payload;
    /* With multipath: which path this side sends on, 0 or 1. The figures above describe that path. */
    int path;
    /* The three standby figures describe the other path, and are 0 unless that path works. */
    int standby_bytes_per_second;
    /* In seconds. */
    double standby_rtt;
    double standby_loss;
};

/* On a server: describes the connection to a player. On a client: describes the connection to the server, and
 * ignores client_index. A local player has no round trip, loss or packets. Returns NULL if there is no such
 * connection. */
NETCODE_API const struct netcode_connection_stats_t *netcode_session_connection_stats(struct netcode_session_t *session,
                                                                                      int client_index);

/* The traffic on one channel of one connection. Byte counts cover only the messages, without headers. */
struct netcode_channel_stats_t {
    /* The messages that have been sent but not yet polled by the peer's game, plus 128 bytes for each. */
    uint64_t queued_bytes;
    uint64_t messages_sent;
    uint64_t bytes_sent;
    uint64_t messages_received;
    uint64_t bytes_received;
    /* Messages that this end dropped, in either direction, because the channel's mode or the message's record
     * allowed it. Messages that the network lost are not counted. */
    uint64_t messages_dropped;
};

/* Describes one channel of a connection as it is now. The next call overwrites the result. It fails if there is no
 * such connection or channel. */
NETCODE_API const struct netcode_channel_stats_t *netcode_channel_stats(struct netcode_session_t *session,
                                                                        int client_index, int channel);

struct netcode_session_stats_t {
    /* How many values were out of range or NaN, and were corrected. The first in each field is logged. */
    uint64_t clamped;
    uint64_t not_a_number;
    /* On a client: the number of rollbacks, and of ticks that they have run again. */
    uint64_t corrections;
    uint64_t replayed_ticks;
    /* On a client: how many hashes it has checked, and how many did not match. A lockstep server counts the desyncs
     * of all its clients. */
    uint64_t hash_checks;
    uint64_t desyncs;
};

/* Returns the session's totals. */
NETCODE_API const struct netcode_session_stats_t *netcode_session_stats(struct netcode_session_t *session);

/* Returns how many datagrams the session has refused for a NETCODE_REFUSED reason. See netcode_server_refusals. */
NETCODE_API uint64_t netcode_session_refusals(struct netcode_session_t *session, int reason);

/* Returns how many of a server's connections have ended for a NETCODE_REASON, before or after admission. */
NETCODE_API uint64_t netcode_session_endings(struct netcode_session_t *session, int reason);

#ifdef __cplusplus
}
#endif

/* Returns a table's slots, for code that cannot name that field because it includes Qt's headers. */
static inline uint32_t netcode_table_slot_count(const struct netcode_table_t *table) { return table->slots; }

#pragma pop_macro("slots")

#endif
