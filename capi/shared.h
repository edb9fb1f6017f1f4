/*
 * The structs that C and Go both use. Go copies its state into them, so that a getter can answer without entering Go.
 *
 * C allocates all of them, and none holds a Go pointer that is not pinned. Go writes to one only during a call from the
 * thread that owns the client, server or session.
 */
#ifndef LNC_SHARED_H
#define LNC_SHARED_H

#include "netcode_session.h"

enum {
    LNC_MAX_DATAGRAM = 1536,
    /* The length of an array that has a counter for each NETCODE_REFUSED or NETCODE_REASON value. */
    LNC_MAX_REASONS = 32,
    LNC_DEFAULT_MAX_CLIENTS = 64,
    LNC_DEFAULT_SEND_BYTES_PER_SECOND = 256000,
    /* A buffer of payloads is emptied once it holds this many bytes, while they are still in the processor's cache. */
    LNC_BUFFER_LIMIT = 64 << 10,
    /* How many kinds of message C may keep at once, and the size of the largest message; see struct lnc_deferred. */
    LNC_MAX_ALLOWANCES = 4,
    LNC_MAX_DEFERRED_BYTES = 4096,
    /* With host_transport, datagrams are dropped once this many bytes wait to be received, or to be drained. */
    LNC_INBOX_LIMIT = 4 << 20,
    LNC_OUTBOX_LIMIT = 16 << 20,
    /* From its high bits to its low, a record's id is a type, an index and a generation. */
    LNC_INDEX_BITS = 20,
    LNC_GENERATION_BITS = 23,
    /* The recipient that means every player but slot 0. Every player but slot 1 is -17, and so on. */
    LNC_FIRST_ALL_BUT = -16,
    /* Marks a session's first line about each kind of fault. It goes to the standard error if no log is set up. */
    LNC_LOG_LEVEL_REPORT = -1,
};

/* A first-in, first-out queue of entries, which one language writes and the other reads. The unread entries lie from
 * head to tail. Each is a struct lnc_entry and then its data, padded to a multiple of 8 bytes. */
struct lnc_buffer {
    uint8_t *bytes;
    size_t head;
    size_t tail;
    size_t capacity;
};

enum lnc_entry_kind {
    LNC_ENTRY_LOG,           /* a line for the log; index is its level */
    LNC_ENTRY_DATAGRAM,      /* a datagram for the send override or from the receive override; it has an address */
    LNC_ENTRY_HOST_DATAGRAM, /* a datagram that is fed or drained; sequence is the handle of the other end */
    LNC_ENTRY_PAYLOAD,       /* a payload to or from the player slot in index; it has a sequence */
    LNC_ENTRY_LOOPBACK,      /* the same, for the loopback callback */
    LNC_ENTRY_SLOT,          /* the player slot in index was taken, if sequence is 1, or freed, if it is 0 */
    LNC_ENTRY_EVENT,         /* a netcode_event_t, and then the event's payload */
    LNC_ENTRY_MESSAGE,       /* a deferred message; index is that of its allowance */
};

/* The header of one entry in a buffer. */
struct lnc_entry {
    uint64_t sequence;
    uint32_t kind;
    uint32_t size; /* of the data that follows */
    int32_t index;
    struct netcode_address_t address;
};

/* Makes room for more bytes at the tail, and may move the entries. Returns 0 if there is no memory. */
int lnc_buffer_reserve(struct lnc_buffer *buffer, size_t bytes);

/* What a client, a server and a session all have. */
struct lnc_peer {
    uintptr_t go;              /* the cgo.Handle of the Go object */
    void *object;              /* the same object, pinned, so that a command need not look the handle up */
    struct lnc_buffer pending; /* what C must do once Go has returned: log lines, callbacks and received payloads */
    struct lnc_buffer inbox;   /* datagrams for Go to read, from the receive override or netcode_session_feed */
    uint64_t refusals[LNC_MAX_REASONS];
    uint16_t port;
};

/* Tells Go which transports to open. Go sets the fault, which becomes the _create_error of a client or a server. */
struct lnc_network {
    const char *addresses[2];
    uintptr_t simulator; /* a cgo.Handle, or 0 */
    int overridden;      /* the config's override_send_and_receive */
    int tagged;          /* netcode_enable_packet_tagging has been called */
    enum lnc_network_fault {
        LNC_FAULT_NONE,
        LNC_FAULT_ADDRESS,
        LNC_FAULT_ADDRESS2,
        LNC_FAULT_NEEDS_PORT,
        /* Each IPV6 fault must come straight after its IPV4 fault. */
        LNC_FAULT_SOCKET_IPV4,
        LNC_FAULT_SOCKET_IPV6,
        LNC_FAULT_BIND_IPV4,
        LNC_FAULT_BIND_IPV6,
        LNC_FAULT_NO_OVERRIDE,
        LNC_FAULT_OTHER,
    } fault;
};

/* ---- The client and the server of netcode.h ---- */

/* A datagram that Go has encrypted, and has left for C to send. lnc_datagram_send says why. */
struct lnc_datagram {
    uint32_t size; /* 0 if Go has left nothing */
    int socket;
    uint32_t address_size;
    uint8_t address[28]; /* a sockaddr_in or a sockaddr_in6 */
    uint8_t data[LNC_MAX_DATAGRAM];
};

struct lnc_client {
    struct lnc_peer peer;
    int state;
    int index;
    int max_clients;
    int loopback;
    uint64_t next_sequence;
    struct netcode_address_t server_address;
};

struct lnc_slot {
    int connected;
    int loopback;
    int reason; /* why the last client left */
    int version;
    uint32_t key_id;
    uint64_t next_sequence;
};

struct lnc_server {
    struct lnc_peer peer;
    struct lnc_buffer batch; /* payloads that wait to be sent, while batching is on */
    int max_clients;         /* 0 while the server is stopped */
    int client_count;
    struct lnc_slot slots[NETCODE_MAX_CLIENTS];
    /* These are large and seldom read, so they are apart from the slots, which every packet reads. */
    struct netcode_client_info_t clients[NETCODE_MAX_CLIENTS];
};

/* ---- The session of netcode_session.h ---- */

/* What kind of name to look up in a schema. */
enum lnc_name_kind { LNC_NAME_RECORD_TYPE, LNC_NAME_CHANNEL, LNC_NAME_MESSAGE_TYPE, LNC_NAME_ROLE, LNC_NAME_STRUCT };

/* Whether a player has an input for the running tick. */
enum lnc_input_status { LNC_INPUT_NONE, LNC_INPUT_ON_TIME, LNC_INPUT_MISSING };

struct lnc_table {
    struct netcode_table_t table;
    /* These map the index in a record's id to a table slot. The record is there only if that slot has the same id. */
    const uint32_t *slot_of;
    const uint32_t *drawn_slot_of;
};

struct lnc_connection {
    int present;
    struct netcode_connection_stats_t stats;
};

struct lnc_player {
    int present;
    struct netcode_client_info_t info;
    struct lnc_connection connection;
};

/* All that a call which sends one message says about it, but for its bytes and its record. */
struct lnc_message_kind {
    int to;
    int typed;
    int index; /* of a message type if typed is set, and otherwise of a channel */
    int key;
    int update;
};

struct lnc_allowance {
    struct lnc_message_kind kind;
    uint32_t min_bytes;
    uint32_t max_bytes;
    uint32_t overhead; /* what a message takes from the budget beyond its size */
};

/* Messages that the game has sent, and that C keeps until its next call into Go. Entering Go costs more than a small
 * message does, and no message leaves before netcode_session_send in any case.
 *
 * C keeps only a message that cannot fail, so that each error still comes from the call that caused it. When Go accepts
 * a message, it gives C an allowance for more of that kind, and a budget that the fullest of their queues has room for.
 * Nothing can change that while Go does not run. Every command begins by sending what C has kept, in order, and by
 * withdrawing the allowances. netcode_session_keep_alive does neither, as it touches no queue. */
struct lnc_deferred {
    struct lnc_buffer messages;
    size_t budget;
    int count; /* of allowances, the newest first */
    struct lnc_allowance allowances[LNC_MAX_ALLOWANCES];
};

struct lnc_session {
    struct lnc_peer peer;
    struct lnc_buffer events; /* for netcode_session_poll */
    struct lnc_buffer outbox; /* datagrams for netcode_session_drain */
    struct lnc_buffer save;   /* one entry, which is the last save or clip */
    struct lnc_deferred deferred;

    /* Each player's input for the running tick, and its lnc_input_status. Package replication writes to these arrays
     * directly. input_slots is 0 if the schema has no input. */
    const uint8_t *inputs;
    const uint8_t *input_status;
    int input_slots;
    uint32_t input_bytes;

    double draw_time;
    int has_host_transport;
    /* A lock on the Go session and the outbox, since a second thread may call netcode_session_keep_alive and
     * netcode_session_drain. It is 1 while it is held. */
    int32_t busy;
    uint64_t level;
    uint32_t polled; /* how many events C has given to the game since the last command */
    int mode;
    int client_index;
    int max_clients;
    int table_count;
    int player_count;
    struct lnc_table *tables;
    struct lnc_player *players;      /* by player slot; a client has none until it becomes the host */
    struct lnc_connection to_server; /* only on a client */
    struct netcode_session_stats_t stats;
    struct netcode_channel_stats_t channel_stats; /* the result of the last netcode_channel_stats */
    uint64_t endings[LNC_MAX_REASONS];            /* how many connections have ended for each NETCODE_REASON */
};

/* ---- The C functions that Go calls ---- */

/* Sets the calling thread's last error. */
void lnc_set_error(int code, const char *text, size_t bytes);

int lnc_log_level(void);

#endif
