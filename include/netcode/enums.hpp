// Code generated from the headers by bindings/generate. DO NOT EDIT.
//
// The C headers' families of constants, as scoped enums.
#ifndef NETCODE_ENUMS_HPP
#define NETCODE_ENUMS_HPP

#include "../netcode_session.h"

namespace netcode {

// Why a call failed.
enum class ErrorCode {
    none = NETCODE_ERROR_NONE,
    invalid_argument = NETCODE_ERROR_INVALID_ARGUMENT,
    invalid_handle = NETCODE_ERROR_INVALID_HANDLE,
    out_of_memory = NETCODE_ERROR_OUT_OF_MEMORY,
    socket = NETCODE_ERROR_SOCKET,
    forked = NETCODE_ERROR_FORKED,
    internal = NETCODE_ERROR_INTERNAL,
    invalid_token = NETCODE_ERROR_INVALID_TOKEN,
    not_connected = NETCODE_ERROR_NOT_CONNECTED,
    invalid_schema = NETCODE_ERROR_INVALID_SCHEMA,
    wrong_mode = NETCODE_ERROR_WRONG_MODE,
    table_full = NETCODE_ERROR_TABLE_FULL,
    no_record = NETCODE_ERROR_NO_RECORD,
    no_client = NETCODE_ERROR_NO_CLIENT,
    not_allowed = NETCODE_ERROR_NOT_ALLOWED,
    too_large = NETCODE_ERROR_TOO_LARGE,
    queue_full = NETCODE_ERROR_QUEUE_FULL,
    no_stream = NETCODE_ERROR_NO_STREAM,
    file = NETCODE_ERROR_FILE,
    invalid_save = NETCODE_ERROR_INVALID_SAVE,
    unsafe = NETCODE_ERROR_UNSAFE,
    not_built = NETCODE_ERROR_NOT_BUILT,
    invalid_recording = NETCODE_ERROR_INVALID_RECORDING,
    malformed = NETCODE_ERROR_MALFORMED,
    in_use = NETCODE_ERROR_IN_USE,
};

// How much is logged.
enum class LogLevel {
    none = NETCODE_LOG_LEVEL_NONE,
    error = NETCODE_LOG_LEVEL_ERROR,
    info = NETCODE_LOG_LEVEL_INFO,
    debug = NETCODE_LOG_LEVEL_DEBUG,
};

// A version of the connection protocol.
enum class Wire {
    any = NETCODE_WIRE_ANY,
    v1_02 = NETCODE_WIRE_1_02,
    v1_03 = NETCODE_WIRE_1_03,
};

// Why a datagram or a connection was refused.
enum class Refusal {
    malformed = NETCODE_REFUSED_MALFORMED,
    unknown_sender = NETCODE_REFUSED_UNKNOWN_SENDER,
    unexpected = NETCODE_REFUSED_UNEXPECTED,
    replay = NETCODE_REFUSED_REPLAY,
    forgery = NETCODE_REFUSED_FORGERY,
    version = NETCODE_REFUSED_VERSION,
    protocol_id = NETCODE_REFUSED_PROTOCOL_ID,
    expired = NETCODE_REFUSED_EXPIRED,
    before_start = NETCODE_REFUSED_BEFORE_START,
    wrong_key = NETCODE_REFUSED_WRONG_KEY,
    bad_token = NETCODE_REFUSED_BAD_TOKEN,
    wrong_address = NETCODE_REFUSED_WRONG_ADDRESS,
    address_connected = NETCODE_REFUSED_ADDRESS_CONNECTED,
    client_connected = NETCODE_REFUSED_CLIENT_CONNECTED,
    already_used = NETCODE_REFUSED_ALREADY_USED,
    history_full = NETCODE_REFUSED_HISTORY_FULL,
    handshakes_full = NETCODE_REFUSED_HANDSHAKES_FULL,
    challenge = NETCODE_REFUSED_CHALLENGE,
    server_full = NETCODE_REFUSED_SERVER_FULL,
    too_fast = NETCODE_REFUSED_TOO_FAST,
    not_local = NETCODE_REFUSED_NOT_LOCAL,
    flood = NETCODE_REFUSED_FLOOD,
};

// The state of a Client's connection. The negative states are failures.
enum class ClientState {
    connect_token_expired = NETCODE_CLIENT_STATE_CONNECT_TOKEN_EXPIRED,
    invalid_connect_token = NETCODE_CLIENT_STATE_INVALID_CONNECT_TOKEN,
    connection_timed_out = NETCODE_CLIENT_STATE_CONNECTION_TIMED_OUT,
    connection_response_timed_out = NETCODE_CLIENT_STATE_CONNECTION_RESPONSE_TIMED_OUT,
    connection_request_timed_out = NETCODE_CLIENT_STATE_CONNECTION_REQUEST_TIMED_OUT,
    connection_denied = NETCODE_CLIENT_STATE_CONNECTION_DENIED,
    disconnected = NETCODE_CLIENT_STATE_DISCONNECTED,
    sending_connection_request = NETCODE_CLIENT_STATE_SENDING_CONNECTION_REQUEST,
    sending_connection_response = NETCODE_CLIENT_STATE_SENDING_CONNECTION_RESPONSE,
    connected = NETCODE_CLIENT_STATE_CONNECTED,
};

// Why a Server's slot was freed.
enum class DisconnectReason {
    none = NETCODE_SERVER_CLIENT_DISCONNECT_REASON_NONE,
    timed_out = NETCODE_SERVER_CLIENT_DISCONNECT_REASON_TIMED_OUT,
    client_disconnect = NETCODE_SERVER_CLIENT_DISCONNECT_REASON_CLIENT_DISCONNECT,
    server_disconnect = NETCODE_SERVER_CLIENT_DISCONNECT_REASON_SERVER_DISCONNECT,
};

// What kind of peer a session is.
enum class Mode {
    standalone = NETCODE_SESSION_STANDALONE,
    dedicated_server = NETCODE_SESSION_DEDICATED_SERVER,
    listen_server = NETCODE_SESSION_LISTEN_SERVER,
    client = NETCODE_SESSION_CLIENT,
    playback = NETCODE_SESSION_PLAYBACK,
};

// What has happened in a session. A later library may give others, so a switch needs a default.
enum class EventType {
    client_joined = NETCODE_EVENT_CLIENT_JOINED,
    client_left = NETCODE_EVENT_CLIENT_LEFT,
    connected = NETCODE_EVENT_CONNECTED,
    disconnected = NETCODE_EVENT_DISCONNECTED,
    record_created = NETCODE_EVENT_RECORD_CREATED,
    record_destroyed = NETCODE_EVENT_RECORD_DESTROYED,
    records_overflowed = NETCODE_EVENT_RECORDS_OVERFLOWED,
    message = NETCODE_EVENT_MESSAGE,
    bytes = NETCODE_EVENT_BYTES,
    response = NETCODE_EVENT_RESPONSE,
    request_failed = NETCODE_EVENT_REQUEST_FAILED,
    stream_offered = NETCODE_EVENT_STREAM_OFFERED,
    stream_accepted = NETCODE_EVENT_STREAM_ACCEPTED,
    stream_data = NETCODE_EVENT_STREAM_DATA,
    stream_ended = NETCODE_EVENT_STREAM_ENDED,
    join_requested = NETCODE_EVENT_JOIN_REQUESTED,
    shut_down = NETCODE_EVENT_SHUT_DOWN,
    record_left_scope = NETCODE_EVENT_RECORD_LEFT_SCOPE,
    record_returned = NETCODE_EVENT_RECORD_RETURNED,
    owner_changed = NETCODE_EVENT_OWNER_CHANGED,
    field_changed = NETCODE_EVENT_FIELD_CHANGED,
    record_written = NETCODE_EVENT_RECORD_WRITTEN,
    authority_requested = NETCODE_EVENT_AUTHORITY_REQUESTED,
    authority_denied = NETCODE_EVENT_AUTHORITY_DENIED,
    create_answered = NETCODE_EVENT_CREATE_ANSWERED,
    record_replaced = NETCODE_EVENT_RECORD_REPLACED,
    mispredicted = NETCODE_EVENT_MISPREDICTED,
    desync = NETCODE_EVENT_DESYNC,
    level_started = NETCODE_EVENT_LEVEL_STARTED,
    client_ready = NETCODE_EVENT_CLIENT_READY,
    view_complete = NETCODE_EVENT_VIEW_COMPLETE,
    grace_ended = NETCODE_EVENT_GRACE_ENDED,
    host_lost = NETCODE_EVENT_HOST_LOST,
    host_returned = NETCODE_EVENT_HOST_RETURNED,
    host_changed = NETCODE_EVENT_HOST_CHANGED,
    playback_ended = NETCODE_EVENT_PLAYBACK_ENDED,
    save_finished = NETCODE_EVENT_SAVE_FINISHED,
};

// Why a session's connection ended or a join was refused.
enum class Reason {
    none = NETCODE_REASON_NONE,
    left = NETCODE_REASON_LEFT,
    kicked = NETCODE_REASON_KICKED,
    server_closed = NETCODE_REASON_SERVER_CLOSED,
    timed_out = NETCODE_REASON_TIMED_OUT,
    no_answer = NETCODE_REASON_NO_ANSWER,
    token_expired = NETCODE_REASON_TOKEN_EXPIRED,
    server_full = NETCODE_REASON_SERVER_FULL,
    schema_mismatch = NETCODE_REASON_SCHEMA_MISMATCH,
    library_mismatch = NETCODE_REASON_LIBRARY_MISMATCH,
    join_timed_out = NETCODE_REASON_JOIN_TIMED_OUT,
    protocol_violation = NETCODE_REASON_PROTOCOL_VIOLATION,
    rejected = NETCODE_REASON_REJECTED,
    too_slow = NETCODE_REASON_TOO_SLOW,
    client_too_old = NETCODE_REASON_CLIENT_TOO_OLD,
    client_too_new = NETCODE_REASON_CLIENT_TOO_NEW,
    replaced = NETCODE_REASON_REPLACED,
    host_changed = NETCODE_REASON_HOST_CHANGED,
    host_lost = NETCODE_REASON_HOST_LOST,
};

// How a stream ended.
enum class StreamResult {
    complete = NETCODE_STREAM_COMPLETE,
    refused = NETCODE_STREAM_REFUSED,
    cancelled = NETCODE_STREAM_CANCELLED,
    corrupt = NETCODE_STREAM_CORRUPT,
    failed = NETCODE_STREAM_FAILED,
    interrupted = NETCODE_STREAM_INTERRUPTED,
};

// What has happened to an ICE link.
enum class IceEventType {
    text = NETCODE_ICE_EVENT_TEXT,
    direct = NETCODE_ICE_EVENT_DIRECT,
    relayed = NETCODE_ICE_EVENT_RELAYED,
    failed = NETCODE_ICE_EVENT_FAILED,
    successor_linked = NETCODE_ICE_EVENT_SUCCESSOR_LINKED,
    successor_unreachable = NETCODE_ICE_EVENT_SUCCESSOR_UNREACHABLE,
};

// Why an ICE link failed.
enum class IceFailure {
    none = NETCODE_ICE_FAILURE_NONE,
    no_address = NETCODE_ICE_FAILURE_NO_ADDRESS,
    no_answer = NETCODE_ICE_FAILURE_NO_ANSWER,
    no_route = NETCODE_ICE_FAILURE_NO_ROUTE,
    lost = NETCODE_ICE_FAILURE_LOST,
};

// An exception to the schema's rules on who predicts a record.
enum class Prediction {
    off = NETCODE_PREDICTION_OFF,
    by_schema = NETCODE_PREDICTION_BY_SCHEMA,
    on = NETCODE_PREDICTION_ON,
};

// The part that a value plays in its record type's transform.
enum class TransformPart {
    none = NETCODE_TRANSFORM_NONE,
    position = NETCODE_TRANSFORM_POSITION,
    rotation = NETCODE_TRANSFORM_ROTATION,
    parent = NETCODE_TRANSFORM_PARENT,
};

// An exception to rooms and distance.
enum class Visibility {
    excluded = NETCODE_VISIBILITY_EXCLUDED,
    by_interest = NETCODE_VISIBILITY_BY_INTEREST,
    included = NETCODE_VISIBILITY_INCLUDED,
};

// How far a player is from being able to take over as the host.
enum class SuccessorStatus {
    none = NETCODE_SUCCESSOR_NONE,
    copying = NETCODE_SUCCESSOR_COPYING,
    ready = NETCODE_SUCCESSOR_READY,
};

} // namespace netcode

#endif
