// Code generated from the headers by bindings/generate. DO NOT EDIT.

use core::ffi::{c_char, c_int, c_void};

/// The results of a function that can fail. After NETCODE_ERROR, netcode_last_error in netcode_ext.h gives the cause.
pub const NETCODE_OK: i32 = 1;

/// The results of a function that can fail. After NETCODE_ERROR, netcode_last_error in netcode_ext.h gives the cause.
pub const NETCODE_ERROR: i32 = 0;

pub const NETCODE_CONNECT_TOKEN_BYTES: i32 = 2048;

pub const NETCODE_KEY_BYTES: i32 = 32;

pub const NETCODE_MAC_BYTES: i32 = 16;

pub const NETCODE_USER_DATA_BYTES: i32 = 256;

pub const NETCODE_MAX_SERVERS_PER_CONNECT: i32 = 32;

pub const NETCODE_MAX_CLIENTS: i32 = 256;

pub const NETCODE_MAX_PACKET_SIZE: i32 = 1200;

pub const NETCODE_MAX_ADDRESS_STRING_LENGTH: i32 = 256;

pub const NETCODE_DEFAULT_MAX_CONNECT_TOKEN_LIFETIME: i32 = 30;

/// the default
pub const NETCODE_LOG_LEVEL_NONE: i32 = 0;

/// refused connections, failed calls and misuse
pub const NETCODE_LOG_LEVEL_ERROR: i32 = 1;

/// also connections that begin and end
pub const NETCODE_LOG_LEVEL_INFO: i32 = 2;

pub const NETCODE_LOG_LEVEL_DEBUG: i32 = 3;

pub const NETCODE_ADDRESS_NONE: i32 = 0;

pub const NETCODE_ADDRESS_IPV4: i32 = 1;

pub const NETCODE_ADDRESS_IPV6: i32 = 2;

/// A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
/// last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
/// or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
/// and the client ends in REQUEST_TIMED_OUT.
pub const NETCODE_CLIENT_STATE_CONNECT_TOKEN_EXPIRED: i32 = -6;

/// A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
/// last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
/// or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
/// and the client ends in REQUEST_TIMED_OUT.
pub const NETCODE_CLIENT_STATE_INVALID_CONNECT_TOKEN: i32 = -5;

/// A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
/// last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
/// or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
/// and the client ends in REQUEST_TIMED_OUT.
pub const NETCODE_CLIENT_STATE_CONNECTION_TIMED_OUT: i32 = -4;

/// A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
/// last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
/// or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
/// and the client ends in REQUEST_TIMED_OUT.
pub const NETCODE_CLIENT_STATE_CONNECTION_RESPONSE_TIMED_OUT: i32 = -3;

/// A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
/// last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
/// or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
/// and the client ends in REQUEST_TIMED_OUT.
pub const NETCODE_CLIENT_STATE_CONNECTION_REQUEST_TIMED_OUT: i32 = -2;

/// A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
/// last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
/// or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
/// and the client ends in REQUEST_TIMED_OUT.
pub const NETCODE_CLIENT_STATE_CONNECTION_DENIED: i32 = -1;

/// A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
/// last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
/// or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
/// and the client ends in REQUEST_TIMED_OUT.
pub const NETCODE_CLIENT_STATE_DISCONNECTED: i32 = 0;

/// A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
/// last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
/// or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
/// and the client ends in REQUEST_TIMED_OUT.
pub const NETCODE_CLIENT_STATE_SENDING_CONNECTION_REQUEST: i32 = 1;

/// A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
/// last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
/// or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
/// and the client ends in REQUEST_TIMED_OUT.
pub const NETCODE_CLIENT_STATE_SENDING_CONNECTION_RESPONSE: i32 = 2;

/// A client goes from DISCONNECTED through the two SENDING states to CONNECTED. The negative states are failures, and
/// last until the next connect. DENIED means that the server is full. TOKEN_EXPIRED means that the token has expired
/// or is older than the server, so fetch another. A server that refuses a token for any other cause does not answer,
/// and the client ends in REQUEST_TIMED_OUT.
pub const NETCODE_CLIENT_STATE_CONNECTED: i32 = 3;

pub const NETCODE_CLIENT_CREATE_ERROR_NONE: i32 = 0;

pub const NETCODE_CLIENT_CREATE_ERROR_PARSE_ADDRESS_FAILED: i32 = 1;

pub const NETCODE_CLIENT_CREATE_ERROR_PARSE_ADDRESS2_FAILED: i32 = 2;

pub const NETCODE_CLIENT_CREATE_ERROR_SIMULATOR_REQUIRES_PORT: i32 = 3;

pub const NETCODE_CLIENT_CREATE_ERROR_CREATE_SOCKET_IPV4_FAILED: i32 = 4;

pub const NETCODE_CLIENT_CREATE_ERROR_CREATE_SOCKET_IPV6_FAILED: i32 = 5;

pub const NETCODE_CLIENT_CREATE_ERROR_ALLOCATE_CLIENT_FAILED: i32 = 6;

pub const NETCODE_CLIENT_CREATE_ERROR_MISSING_OVERRIDE_CALLBACK: i32 = 7;

pub const NETCODE_SERVER_CLIENT_DISCONNECT_REASON_NONE: i32 = 0;

pub const NETCODE_SERVER_CLIENT_DISCONNECT_REASON_TIMED_OUT: i32 = 1;

pub const NETCODE_SERVER_CLIENT_DISCONNECT_REASON_CLIENT_DISCONNECT: i32 = 2;

pub const NETCODE_SERVER_CLIENT_DISCONNECT_REASON_SERVER_DISCONNECT: i32 = 3;

pub const NETCODE_SERVER_CREATE_ERROR_NONE: i32 = 0;

pub const NETCODE_SERVER_CREATE_ERROR_PARSE_ADDRESS_FAILED: i32 = 1;

pub const NETCODE_SERVER_CREATE_ERROR_PARSE_ADDRESS2_FAILED: i32 = 2;

pub const NETCODE_SERVER_CREATE_ERROR_CREATE_SOCKET_IPV4_FAILED: i32 = 3;

pub const NETCODE_SERVER_CREATE_ERROR_CREATE_SOCKET_IPV6_FAILED: i32 = 4;

/// usually, the port is in use
pub const NETCODE_SERVER_CREATE_ERROR_BIND_SOCKET_IPV4_FAILED: i32 = 5;

pub const NETCODE_SERVER_CREATE_ERROR_BIND_SOCKET_IPV6_FAILED: i32 = 6;

pub const NETCODE_SERVER_CREATE_ERROR_ALLOCATE_SERVER_FAILED: i32 = 7;

pub const NETCODE_SERVER_CREATE_ERROR_MISSING_OVERRIDE_CALLBACK: i32 = 8;

pub const NETCODE_ERROR_NONE: i32 = 0;

pub const NETCODE_ERROR_INVALID_ARGUMENT: i32 = 1;

/// NULL, destroyed, or of another type
pub const NETCODE_ERROR_INVALID_HANDLE: i32 = 2;

pub const NETCODE_ERROR_OUT_OF_MEMORY: i32 = 3;

pub const NETCODE_ERROR_SOCKET: i32 = 4;

/// the library does not work in a child made by fork, until it calls exec
pub const NETCODE_ERROR_FORKED: i32 = 5;

/// a bug in the library: please report the text of netcode_last_error
pub const NETCODE_ERROR_INTERNAL: i32 = 6;

pub const NETCODE_ERROR_INVALID_TOKEN: i32 = 7;

pub const NETCODE_ERROR_NOT_CONNECTED: i32 = 8;

pub const NETCODE_ERROR_INVALID_SCHEMA: i32 = 9;

/// not for this kind of session, as when a client tries to kick a player
pub const NETCODE_ERROR_WRONG_MODE: i32 = 10;

/// the record type is at its capacity
pub const NETCODE_ERROR_TABLE_FULL: i32 = 11;

pub const NETCODE_ERROR_NO_RECORD: i32 = 12;

pub const NETCODE_ERROR_NO_CLIENT: i32 = 13;

/// the schema forbids it
pub const NETCODE_ERROR_NOT_ALLOWED: i32 = 14;

pub const NETCODE_ERROR_TOO_LARGE: i32 = 15;

/// try again in a later frame
pub const NETCODE_ERROR_QUEUE_FULL: i32 = 16;

pub const NETCODE_ERROR_NO_STREAM: i32 = 17;

pub const NETCODE_ERROR_FILE: i32 = 18;

pub const NETCODE_ERROR_INVALID_SAVE: i32 = 19;

/// the session's config has production set, which forbids it
pub const NETCODE_ERROR_UNSAFE: i32 = 20;

/// the library was built without an option that the call needs
pub const NETCODE_ERROR_NOT_BUILT: i32 = 21;

pub const NETCODE_ERROR_INVALID_RECORDING: i32 = 22;

/// data that netcode_schema_decode cannot read
pub const NETCODE_ERROR_MALFORMED: i32 = 23;

/// another thread is in a call on the same session
pub const NETCODE_ERROR_IN_USE: i32 = 24;

/// Versions of the netcode protocol. A client uses the version of its token. 1.02 can repeat a key and nonce
/// (GHSA-8mrq-q9c6-h23v), so use it only while moving from a netcode library older than 1.5.0.
pub const NETCODE_WIRE_ANY: i32 = 0;

/// Versions of the netcode protocol. A client uses the version of its token. 1.02 can repeat a key and nonce
/// (GHSA-8mrq-q9c6-h23v), so use it only while moving from a netcode library older than 1.5.0.
pub const NETCODE_WIRE_1_02: i32 = 102;

/// Versions of the netcode protocol. A client uses the version of its token. 1.02 can repeat a key and nonce
/// (GHSA-8mrq-q9c6-h23v), so use it only while moving from a netcode library older than 1.5.0.
pub const NETCODE_WIRE_1_03: i32 = 103;

pub const NETCODE_MAX_KEYS: i32 = 4;

/// an impossible size, type or sequence
pub const NETCODE_REFUSED_MALFORMED: i32 = 0;

/// no connection or handshake at that address
pub const NETCODE_REFUSED_UNKNOWN_SENDER: i32 = 1;

/// it does not belong at this point of the connection
pub const NETCODE_REFUSED_UNEXPECTED: i32 = 2;

/// a duplicate or a replay attack, or too old to tell
pub const NETCODE_REFUSED_REPLAY: i32 = 3;

/// it fails authentication
pub const NETCODE_REFUSED_FORGERY: i32 = 4;

/// Why a connection was refused. These are also logged as errors, once a second for each reason.
pub const NETCODE_REFUSED_VERSION: i32 = 5;

/// Why a connection was refused. These are also logged as errors, once a second for each reason.
pub const NETCODE_REFUSED_PROTOCOL_ID: i32 = 6;

/// Why a connection was refused. These are also logged as errors, once a second for each reason.
pub const NETCODE_REFUSED_EXPIRED: i32 = 7;

/// the token is older than the server; see max_connect_token_lifetime
pub const NETCODE_REFUSED_BEFORE_START: i32 = 8;

/// Why a connection was refused. These are also logged as errors, once a second for each reason.
pub const NETCODE_REFUSED_WRONG_KEY: i32 = 9;

/// the token decrypts, but is malformed
pub const NETCODE_REFUSED_BAD_TOKEN: i32 = 10;

/// this server is not among the token's internal addresses
pub const NETCODE_REFUSED_WRONG_ADDRESS: i32 = 11;

/// a few follow each slow handshake; logged only as debug
pub const NETCODE_REFUSED_ADDRESS_CONNECTED: i32 = 12;

/// the token's client id is already connected
pub const NETCODE_REFUSED_CLIENT_CONNECTED: i32 = 13;

/// Why a connection was refused. These are also logged as errors, once a second for each reason.
pub const NETCODE_REFUSED_ALREADY_USED: i32 = 14;

/// too many unexpired tokens, in total or for this client id
pub const NETCODE_REFUSED_HISTORY_FULL: i32 = 15;

/// Why a connection was refused. These are also logged as errors, once a second for each reason.
pub const NETCODE_REFUSED_HANDSHAKES_FULL: i32 = 16;

/// the client answered a challenge from another handshake
pub const NETCODE_REFUSED_CHALLENGE: i32 = 17;

/// Why a connection was refused. These are also logged as errors, once a second for each reason.
pub const NETCODE_REFUSED_SERVER_FULL: i32 = 18;

/// a session's client has exceeded its rate limit
pub const NETCODE_REFUSED_TOO_FAST: i32 = 19;

/// from another machine, with a key that is not secret, such as all zeros
pub const NETCODE_REFUSED_NOT_LOCAL: i32 = 20;

/// The system dropped the datagram before a server could read it: the socket's buffer was full, or it was junk in a
/// flood. Only Linux counts these, and they are not logged.
pub const NETCODE_REFUSED_FLOOD: i32 = 21;

pub const NETCODE_MAX_NAME: i32 = 255;

pub const NETCODE_STRUCT_RECORD: i32 = 1;

pub const NETCODE_STRUCT_MESSAGE: i32 = 2;

pub const NETCODE_STRUCT_RESPONSE: i32 = 3;

pub const NETCODE_STRUCT_INPUT: i32 = 4;

/// uint8_t
pub const NETCODE_KIND_BOOL: i32 = 1;

/// int32_t
pub const NETCODE_KIND_INT: i32 = 2;

/// int64_t
pub const NETCODE_KIND_INT64: i32 = 3;

/// float\[count\]: a float, an angle, a vector or a rotation
pub const NETCODE_KIND_FLOAT: i32 = 4;

/// double\[count\]
pub const NETCODE_KIND_DOUBLE: i32 = 5;

/// uint64_t
pub const NETCODE_KIND_REF: i32 = 6;

/// char\[count + 1\]
pub const NETCODE_KIND_TEXT: i32 = 7;

/// a uint32_t length, and uint8_t\[count\]
pub const NETCODE_KIND_BYTES: i32 = 8;

/// int32_t, below count
pub const NETCODE_KIND_ENUM: i32 = 9;

/// uint32_t, of count bits
pub const NETCODE_KIND_FLAGS: i32 = 10;

/// The part that a value plays in its record type's transform.
pub const NETCODE_TRANSFORM_NONE: i32 = 0;

/// The part that a value plays in its record type's transform.
pub const NETCODE_TRANSFORM_POSITION: i32 = 1;

/// The part that a value plays in its record type's transform.
pub const NETCODE_TRANSFORM_ROTATION: i32 = 2;

/// The part that a value plays in its record type's transform.
pub const NETCODE_TRANSFORM_PARENT: i32 = 3;

/// one local player, in slot 0, and no network
pub const NETCODE_SESSION_STANDALONE: i32 = 0;

/// remote players only
pub const NETCODE_SESSION_DEDICATED_SERVER: i32 = 1;

/// remote players, and a local one who starts in slot 0
pub const NETCODE_SESSION_LISTEN_SERVER: i32 = 2;

/// one player, who joins a server
pub const NETCODE_SESSION_CLIENT: i32 = 3;

/// plays a recording, and has no network
pub const NETCODE_SESSION_PLAYBACK: i32 = 4;

pub const NETCODE_SESSION_MAX_CLIENTS: i32 = 4096;

/// follows delay and the delivery rate; random loss does not slow it
pub const NETCODE_CONGESTION_ADAPTIVE: i32 = 0;

/// sends at the budget, whatever the network does
pub const NETCODE_CONGESTION_FIXED: i32 = 1;

/// packets use keys that the token does not reveal
pub const NETCODE_EXTENSION_FORWARD_SECRECY: i32 = 1;

/// a connection survives a change of the client's address
pub const NETCODE_EXTENSION_MIGRATION: i32 = 2;

/// packets grow to the size that the path carries
pub const NETCODE_EXTENSION_PATH_MTU: i32 = 4;

/// a client may use two paths; see NETCODE_MULTIPATH
pub const NETCODE_EXTENSION_MULTIPATH: i32 = 8;

pub const NETCODE_MULTIPATH_OFF: i32 = 0;

/// the second path is used while the first does not work
pub const NETCODE_MULTIPATH_FAILOVER: i32 = 1;

/// also, inputs and reliable messages of a priority above 0 go on both
pub const NETCODE_MULTIPATH_DUPLICATE: i32 = 2;

/// On a server: a player has taken the slot client_index. For each slot, joins and leaves alternate, and neither is
/// ever lost.
pub const NETCODE_EVENT_CLIENT_JOINED: i32 = 1;

/// On a server: a player has left. The slot is not reused until this event has been polled. At the next receive, the
/// records that the player still owns pass to the server, are parked or are destroyed, as on_owner_leave says.
pub const NETCODE_EVENT_CLIENT_LEFT: i32 = 2;

/// This peer's player has been admitted, on a client or as a server's local player.
pub const NETCODE_EVENT_CONNECTED: i32 = 3;

/// On a client: the connection has ended, or could not be made. The client's tables are already empty.
pub const NETCODE_EVENT_DISCONNECTED: i32 = 4;

/// This peer now holds a record, whichever peer created it. Events are queued, so a record may be gone by the time
/// that any event about it is polled. Check netcode_record_data for NULL.
pub const NETCODE_EVENT_RECORD_CREATED: i32 = 5;

/// A record that this peer held has been destroyed, whichever peer destroyed it. The data is the record's last row,
/// which the table no longer has. For example, if the server sets health to 0 and destroys the record in the same
/// tick, the data has a health of 0. When a client predicts the destruction, the event waits for the server.
pub const NETCODE_EVENT_RECORD_DESTROYED: i32 = 6;

/// Events about records were dropped, because 65,536 were unread. The tables are still correct, so read them to catch
/// up.
pub const NETCODE_EVENT_RECORDS_OVERFLOWED: i32 = 7;

/// A typed message has arrived, and the data is the struct of its message_type. If request_id is not 0, answer with
/// netcode_request_respond.
///
/// A command comes as its tick begins, so poll inside the tick loop too. The client that sends a predicted command
/// also gets it then, with its own client_index, and again in each rollback over that tick.
pub const NETCODE_EVENT_MESSAGE: i32 = 8;

/// Raw bytes have arrived on a channel, and are the data.
pub const NETCODE_EVENT_BYTES: i32 = 9;

/// The request with this request_id has been answered. The data is the struct of the response.
pub const NETCODE_EVENT_RESPONSE: i32 = 10;

/// The request with this request_id will get no response. The reason is TIMED_OUT, or the reason why the connection
/// ended.
pub const NETCODE_EVENT_REQUEST_FAILED: i32 = 11;

/// A peer offers a stream, and the data is the stream's name. Accept or cancel the stream.
pub const NETCODE_EVENT_STREAM_OFFERED: i32 = 12;

/// On the sender: the offer was accepted. offset is the number of bytes that the receiver already has.
pub const NETCODE_EVENT_STREAM_ACCEPTED: i32 = 13;

/// The data is the stream's bytes from offset on. A stream that goes to a file has no such events.
pub const NETCODE_EVENT_STREAM_DATA: i32 = 14;

/// The last event of each stream, at both ends. result says how the stream ended, and the data says so in words.
pub const NETCODE_EVENT_STREAM_ENDED: i32 = 15;

/// On a server with an admission_timeout: a client asks to join, and the data is its netcode_client_info_t. Pass the
/// request_id to netcode_session_admit or netcode_session_reject.
pub const NETCODE_EVENT_JOIN_REQUESTED: i32 = 16;

/// On a server: the last client has gone after netcode_session_shutdown, so the session can be destroyed. The
/// reason is HOST_CHANGED if a successor has taken over. It also comes unasked, with HOST_LOST, to a host that has
/// been cut off for so long that a successor may have.
pub const NETCODE_EVENT_SHUT_DOWN: i32 = 17;

/// On a client: a record still exists, but the client gets no more updates of it. The row is removed, or is frozen if
/// its type has "on_exit: freeze". The data is the last row that the client had.
pub const NETCODE_EVENT_RECORD_LEFT_SCOPE: i32 = 18;

/// On a client: a frozen record is in scope again, and its row is being updated.
pub const NETCODE_EVENT_RECORD_RETURNED: i32 = 19;

/// A record has a new owner, which is client_index.
pub const NETCODE_EVENT_OWNER_CHANGED: i32 = 20;

/// A field that has "notify" in the schema has changed. The data is the field's name.
pub const NETCODE_EVENT_FIELD_CHANGED: i32 = 21;

/// On a server: an owner has written to its record. The table has the new values, and the data is the row from before
/// the write. No other client sees the write until the tick is captured, so the game can still correct the row or
/// call netcode_record_veto.
pub const NETCODE_EVENT_RECORD_WRITTEN: i32 = 22;

/// On a server: the player in client_index asks to own a record. See netcode_record_request_authority.
pub const NETCODE_EVENT_AUTHORITY_REQUESTED: i32 = 23;

/// The server has refused this player's request to own a record. If late is 1, it has instead refused something that
/// arrived after it took the record from this player: a reliable message of message_type, or a write if that is -1.
pub const NETCODE_EVENT_AUTHORITY_DENIED: i32 = 24;

/// Answers the netcode_record_request_create that returned this request_id. record_id is the new record, which may
/// arrive a little later, or 0 if the quota or the table was full.
pub const NETCODE_EVENT_CREATE_ANSWERED: i32 = 25;

/// On a client: the server has confirmed a provisional record. Its id changes from provisional_id to record_id, and
/// its row stays at the same address.
pub const NETCODE_EVENT_RECORD_REPLACED: i32 = 26;

/// On a client: the cause of a rollback. tick, record_id and field say where the prediction differed from the
/// server's state. field is -1 if the client wrongly destroyed the record. late is 1 if the server was missing one of
/// this client's inputs.
pub const NETCODE_EVENT_MISPREDICTED: i32 = 27;

/// A client's records did not match the server's hash of a tick, and have been corrected. record_id and field give
/// the first difference, as far as it is known.
pub const NETCODE_EVENT_DESYNC: i32 = 28;

/// Tells a player which level to load, when it joins and at each change of level. The data is the level's name. The
/// records of the previous level are already gone. Once the level is loaded, call netcode_session_ready.
pub const NETCODE_EVENT_LEVEL_STARTED: i32 = 29;

/// On a server: a player has entered the current level, or loading a save has left the player with no character.
/// Spawn a character unless netcode_record_owned_by finds one.
pub const NETCODE_EVENT_CLIENT_READY: i32 = 30;

/// This peer's player has every record that was in its scope when it entered the level. Lift the loading screen now.
pub const NETCODE_EVENT_VIEW_COMPLETE: i32 = 31;

/// On a server: client_id has not rejoined within rejoin_grace. Its records have passed to the server or been
/// destroyed, as their on_owner_leave says.
pub const NETCODE_EVENT_GRACE_ENDED: i32 = 32;

/// Ticks have stopped, because the host has gone or is silent. A client gets this for each successor that it tries,
/// who is in client_index and client_id. A host gets it while it is so cut off that it may be being replaced.
pub const NETCODE_EVENT_HOST_LOST: i32 = 33;

/// The same host is in touch again, and the game goes on.
pub const NETCODE_EVENT_HOST_RETURNED: i32 = 34;

/// The game goes on after tick, and the player in client_index is the host. If that is this peer's player, the session
/// is now a listen server, and its records have their old ids but may be in other table slots, so fetch rows again.
/// The reason is HOST_CHANGED, with the old host's code and text, if nothing was lost. Otherwise it is HOST_LOST.
pub const NETCODE_EVENT_HOST_CHANGED: i32 = 35;

/// Playback has reached the end of its recording.
pub const NETCODE_EVENT_PLAYBACK_ENDED: i32 = 36;

/// The save with this request_id is done. If code is 0, the file has been written, or the data is the save. Otherwise
/// code is a NETCODE_ERROR, and the data says what went wrong.
pub const NETCODE_EVENT_SAVE_FINISHED: i32 = 37;

/// Why a connection ended or a join was refused.
pub const NETCODE_REASON_NONE: i32 = 0;

/// the client disconnected
pub const NETCODE_REASON_LEFT: i32 = 1;

/// with the game's own code and text
pub const NETCODE_REASON_KICKED: i32 = 2;

/// Why a connection ended or a join was refused.
pub const NETCODE_REASON_SERVER_CLOSED: i32 = 3;

/// Why a connection ended or a join was refused.
pub const NETCODE_REASON_TIMED_OUT: i32 = 4;

/// there is no server, or it refused the token: see its log
pub const NETCODE_REASON_NO_ANSWER: i32 = 5;

/// or the token is older than the server: fetch another
pub const NETCODE_REASON_TOKEN_EXPIRED: i32 = 6;

/// Why a connection ended or a join was refused.
pub const NETCODE_REASON_SERVER_FULL: i32 = 7;

/// Why a connection ended or a join was refused.
pub const NETCODE_REASON_SCHEMA_MISMATCH: i32 = 8;

/// the two libraries have different wire formats
pub const NETCODE_REASON_LIBRARY_MISMATCH: i32 = 9;

/// usually, a netcode.h server that is not a session
pub const NETCODE_REASON_JOIN_TIMED_OUT: i32 = 10;

/// the peer broke the protocol or the schema's rules
pub const NETCODE_REASON_PROTOCOL_VIOLATION: i32 = 11;

/// with the game's own code and text
pub const NETCODE_REASON_REJECTED: i32 = 12;

/// it left a full queue unread, or fell behind in lockstep
pub const NETCODE_REASON_TOO_SLOW: i32 = 13;

/// the code is a revision that would be admitted
pub const NETCODE_REASON_CLIENT_TOO_OLD: i32 = 14;

/// the code is the server's revision
pub const NETCODE_REASON_CLIENT_TOO_NEW: i32 = 15;

/// the same client id has connected again
pub const NETCODE_REASON_REPLACED: i32 = 16;

/// the host has handed the game over to a successor
pub const NETCODE_REASON_HOST_CHANGED: i32 = 17;

/// the host crashed or was cut off
pub const NETCODE_REASON_HOST_LOST: i32 = 18;

pub const NETCODE_MAX_LEVEL_NAME: i32 = 128;

pub const NETCODE_MAX_REASON_TEXT: i32 = 200;

pub const NETCODE_OWNER_SERVER: i32 = -1;

/// How many ancestors a record may have.
pub const NETCODE_MAX_ATTACHMENT_DEPTH: i32 = 8;

pub const NETCODE_PREDICTION_OFF: i32 = -1;

pub const NETCODE_PREDICTION_BY_SCHEMA: i32 = 0;

pub const NETCODE_PREDICTION_ON: i32 = 1;

pub const NETCODE_MAX_ENGINE_STATE_BYTES: i32 = 16777216;

pub const NETCODE_ANY_TYPE: i32 = -1;

pub const NETCODE_MAX_HITS: i32 = 64;

pub const NETCODE_VISIBILITY_EXCLUDED: i32 = -1;

pub const NETCODE_VISIBILITY_BY_INTEREST: i32 = 0;

pub const NETCODE_VISIBILITY_INCLUDED: i32 = 1;

/// the subject's own records, such as a sniper who was out of the victim's range
pub const NETCODE_REVEAL_OWNED: i32 = 1;

/// every record that the subject held
pub const NETCODE_REVEAL_SCOPE: i32 = 2;

/// the private fields that the subject could see, and the messages to it alone
pub const NETCODE_REVEAL_PRIVATE: i32 = 4;

pub const NETCODE_MAX_PLAYBACK_SPEED: i32 = 64;

pub const NETCODE_MAX_SUCCESSORS: i32 = 4;

pub const NETCODE_SUCCESSOR_NONE: i32 = 0;

/// it lacks a whole copy of the world, or the players have yet to hear of it
pub const NETCODE_SUCCESSOR_COPYING: i32 = 1;

pub const NETCODE_SUCCESSOR_READY: i32 = 2;

/// from a client, or from a local player
pub const NETCODE_TO_SERVER: i32 = -1;

/// A message's recipient is a player slot, or one of these. ALL includes a local player.
pub const NETCODE_TO_ALL: i32 = -2;

/// The maximum size of a message. A channel's max_bytes can lower it.
pub const NETCODE_MAX_MESSAGE_BYTES: i32 = 1048576;

pub const NETCODE_STREAM_SIZE_UNKNOWN: i32 = -1;

pub const NETCODE_MAX_STREAM_NAME: i32 = 255;

/// the receiver has every byte, and their SHA-256 is the sender's
pub const NETCODE_STREAM_COMPLETE: i32 = 1;

/// How a stream ended.
pub const NETCODE_STREAM_REFUSED: i32 = 2;

/// How a stream ended.
pub const NETCODE_STREAM_CANCELLED: i32 = 3;

/// the hashes differ, most likely because it was resumed from other bytes
pub const NETCODE_STREAM_CORRUPT: i32 = 4;

/// one end could not read or write
pub const NETCODE_STREAM_FAILED: i32 = 5;

/// the connection ended; a later stream can resume from what arrived
pub const NETCODE_STREAM_INTERRUPTED: i32 = 6;

/// The size of a buffer for netcode_session_drain, and the most that may be fed. A session sends at most 1,200 bytes
/// through the application's own transport, which may lose, duplicate and reorder datagrams.
pub const NETCODE_MAX_DATAGRAM_BYTES: i32 = 1232;

/// The maximum length of an offer or an answer, in bytes, without its terminating zero.
pub const NETCODE_MAX_ICE_TEXT: i32 = 1023;

/// its offer or answer is ready for the lobby
pub const NETCODE_ICE_EVENT_TEXT: i32 = 1;

/// it is open, with no relay
pub const NETCODE_ICE_EVENT_DIRECT: i32 = 2;

/// it is open, through either side's TURN server
pub const NETCODE_ICE_EVENT_RELAYED: i32 = 3;

/// it is gone, and the text says why
pub const NETCODE_ICE_EVENT_FAILED: i32 = 4;

/// the client can follow that successor
pub const NETCODE_ICE_EVENT_SUCCESSOR_LINKED: i32 = 5;

/// it cannot, and the text says why; the library tries again
pub const NETCODE_ICE_EVENT_SUCCESSOR_UNREACHABLE: i32 = 6;

pub const NETCODE_ICE_FAILURE_NONE: i32 = 0;

/// no network is up, or a relay_only link got no relay
pub const NETCODE_ICE_FAILURE_NO_ADDRESS: i32 = 1;

pub const NETCODE_ICE_FAILURE_NO_ANSWER: i32 = 2;

pub const NETCODE_ICE_FAILURE_NO_ROUTE: i32 = 3;

/// the link was open, and the peer stopped answering
pub const NETCODE_ICE_FAILURE_LOST: i32 = 4;

/// A handle.
#[repr(C)]
pub struct netcode_client_t {
    _opaque: [u8; 0],
}

/// A handle.
#[repr(C)]
pub struct netcode_network_simulator_t {
    _opaque: [u8; 0],
}

/// A handle.
#[repr(C)]
pub struct netcode_server_t {
    _opaque: [u8; 0],
}

/// A handle.
#[repr(C)]
pub struct netcode_schema_t {
    _opaque: [u8; 0],
}

/// A handle.
#[repr(C)]
pub struct netcode_session_t {
    _opaque: [u8; 0],
}

/// An IP address and a port. type is a NETCODE_ADDRESS. The port and the IPv6 groups are in the machine's byte order.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_address_t {
    pub data: [u16; 8],
    pub port: u16,
    pub type_: u8,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_address_t>() == 20);
    assert!(core::mem::offset_of!(netcode_address_t, data) == 0);
    assert!(core::mem::offset_of!(netcode_address_t, port) == 16);
    assert!(core::mem::offset_of!(netcode_address_t, type_) == 18);
};

/// The settings of a client. Call netcode_default_client_config, and then change the fields that you need.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_client_config_t {
    /// The allocator for the client itself and for each received packet. NULL functions mean malloc and free.
    pub allocator_context: *mut c_void,
    pub allocate_function: Option<unsafe extern "C" fn(context: *mut c_void, bytes: usize) -> *mut c_void>,
    pub free_function: Option<unsafe extern "C" fn(context: *mut c_void, memory: *mut c_void)>,
    /// A simulated network to use in place of sockets, or NULL; see netcode_ext.h. With a simulator, the client's
    /// address must have a port.
    pub network_simulator: *mut netcode_network_simulator_t,
    /// The first argument of each function below.
    pub callback_context: *mut c_void,
    /// Called at each change of state. During the call, netcode_client_state still returns the previous state.
    pub state_change_callback: Option<unsafe extern "C" fn(context: *mut c_void, previous: c_int, current: c_int)>,
    /// Called with each packet that a loopback client sends. Pass the packet to
    /// netcode_server_process_loopback_packet.
    pub send_loopback_packet_callback: Option<unsafe extern "C" fn(context: *mut c_void, client_index: c_int, packet: *const u8, bytes: c_int, sequence: u64)>,
    /// If this is not 0, the client opens no socket, and the application carries its datagrams with the next two
    /// functions, which must both be set. receive_packet_override returns a datagram's size, and each update calls it
    /// until it returns 0.
    pub override_send_and_receive: c_int,
    pub send_packet_override: Option<unsafe extern "C" fn(context: *mut c_void, to: *mut netcode_address_t, datagram: *const u8, bytes: c_int)>,
    pub receive_packet_override: Option<unsafe extern "C" fn(context: *mut c_void, from: *mut netcode_address_t, datagram: *mut u8, max_bytes: c_int) -> c_int>,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_client_config_t>() == 80);
    assert!(core::mem::offset_of!(netcode_client_config_t, allocator_context) == 0);
    assert!(core::mem::offset_of!(netcode_client_config_t, allocate_function) == 8);
    assert!(core::mem::offset_of!(netcode_client_config_t, free_function) == 16);
    assert!(core::mem::offset_of!(netcode_client_config_t, network_simulator) == 24);
    assert!(core::mem::offset_of!(netcode_client_config_t, callback_context) == 32);
    assert!(core::mem::offset_of!(netcode_client_config_t, state_change_callback) == 40);
    assert!(core::mem::offset_of!(netcode_client_config_t, send_loopback_packet_callback) == 48);
    assert!(core::mem::offset_of!(netcode_client_config_t, override_send_and_receive) == 56);
    assert!(core::mem::offset_of!(netcode_client_config_t, send_packet_override) == 64);
    assert!(core::mem::offset_of!(netcode_client_config_t, receive_packet_override) == 72);
};

/// The settings of a server. Call netcode_default_server_config, and then set at least the protocol id and the key.
/// Fields with no comment are as in netcode_client_config_t.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_server_config_t {
    /// A number of your choosing that identifies the game. The server refuses tokens that have any other.
    pub protocol_id: u64,
    /// The key with which the backend seals tokens. While the key is all zeros, the server admits only clients at a
    /// loopback address.
    pub private_key: [u8; 32],
    pub allocator_context: *mut c_void,
    pub allocate_function: Option<unsafe extern "C" fn(context: *mut c_void, bytes: usize) -> *mut c_void>,
    pub free_function: Option<unsafe extern "C" fn(context: *mut c_void, memory: *mut c_void)>,
    pub network_simulator: *mut netcode_network_simulator_t,
    pub callback_context: *mut c_void,
    /// Called when a client takes or leaves a player slot. A client that is leaving no longer counts as connected,
    /// but its id, address, user data and disconnect reason can be read until the callback returns.
    pub connect_disconnect_callback: Option<unsafe extern "C" fn(context: *mut c_void, client_index: c_int, connected: c_int)>,
    /// Called with each packet that is sent to a loopback client. Pass the packet to
    /// netcode_client_process_loopback_packet.
    pub send_loopback_packet_callback: Option<unsafe extern "C" fn(context: *mut c_void, client_index: c_int, packet: *const u8, bytes: c_int, sequence: u64)>,
    pub override_send_and_receive: c_int,
    pub send_packet_override: Option<unsafe extern "C" fn(context: *mut c_void, to: *mut netcode_address_t, datagram: *const u8, bytes: c_int)>,
    pub receive_packet_override: Option<unsafe extern "C" fn(context: *mut c_void, from: *mut netcode_address_t, datagram: *mut u8, max_bytes: c_int) -> c_int>,
    /// The expire_seconds that the backend gives its tokens. 0 or less means the default, 30.
    ///
    /// A restarted server has forgotten which tokens were used, so it refuses any that were made before it started.
    /// It finds them by subtracting this lifetime from the expiry. For example, with 30, a token that expires 20
    /// seconds after the server started is 10 seconds older than the server, and is refused.
    pub max_connect_token_lifetime: c_int,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_server_config_t>() == 128);
    assert!(core::mem::offset_of!(netcode_server_config_t, protocol_id) == 0);
    assert!(core::mem::offset_of!(netcode_server_config_t, private_key) == 8);
    assert!(core::mem::offset_of!(netcode_server_config_t, allocator_context) == 40);
    assert!(core::mem::offset_of!(netcode_server_config_t, allocate_function) == 48);
    assert!(core::mem::offset_of!(netcode_server_config_t, free_function) == 56);
    assert!(core::mem::offset_of!(netcode_server_config_t, network_simulator) == 64);
    assert!(core::mem::offset_of!(netcode_server_config_t, callback_context) == 72);
    assert!(core::mem::offset_of!(netcode_server_config_t, connect_disconnect_callback) == 80);
    assert!(core::mem::offset_of!(netcode_server_config_t, send_loopback_packet_callback) == 88);
    assert!(core::mem::offset_of!(netcode_server_config_t, override_send_and_receive) == 96);
    assert!(core::mem::offset_of!(netcode_server_config_t, send_packet_override) == 104);
    assert!(core::mem::offset_of!(netcode_server_config_t, receive_packet_override) == 112);
    assert!(core::mem::offset_of!(netcode_server_config_t, max_connect_token_lifetime) == 120);
};

/// Simulated network faults, which apply to each direction of each link. With all zeros, every datagram arrives at
/// once. Times are in seconds, up to an hour, and chances are from 0 to 1. For example, a latency of 0.05 gives a
/// round trip of 100 ms.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_conditions_t {
    pub size: u32,
    /// Limits the bandwidth, counting 28 bytes of headers for each datagram. 0 is no limit.
    pub bytes_per_second: u32,
    /// The longest that a datagram waits for a link of limited bandwidth. A datagram that would wait longer is lost.
    /// 0 means 0.1.
    pub queue: f64,
    /// The one-way delay.
    pub latency: f64,
    /// The maximum random delay that is added to the latency. Jitter does not reorder datagrams.
    pub jitter: f64,
    /// The share of datagrams that are lost.
    pub loss: f64,
    /// The mean number of datagrams that are lost in a row. 0 makes each loss independent.
    pub loss_burst: f64,
    /// The chance that a datagram arrives twice.
    pub duplicate: f64,
    /// The chance that a datagram is held back, so that later datagrams can pass it.
    pub reorder: f64,
    /// The maximum time for which such a datagram is held back. 0 means 0.05.
    pub reorder_delay: f64,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_conditions_t>() == 72);
    assert!(core::mem::offset_of!(netcode_conditions_t, size) == 0);
    assert!(core::mem::offset_of!(netcode_conditions_t, bytes_per_second) == 4);
    assert!(core::mem::offset_of!(netcode_conditions_t, queue) == 8);
    assert!(core::mem::offset_of!(netcode_conditions_t, latency) == 16);
    assert!(core::mem::offset_of!(netcode_conditions_t, jitter) == 24);
    assert!(core::mem::offset_of!(netcode_conditions_t, loss) == 32);
    assert!(core::mem::offset_of!(netcode_conditions_t, loss_burst) == 40);
    assert!(core::mem::offset_of!(netcode_conditions_t, duplicate) == 48);
    assert!(core::mem::offset_of!(netcode_conditions_t, reorder) == 56);
    assert!(core::mem::offset_of!(netcode_conditions_t, reorder_delay) == 64);
};

/// Describes one struct of a schema: a row, a message, a response or the input. Output only.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_struct_info_t {
    pub name: [c_char; 256],
    /// A NETCODE_STRUCT kind.
    pub kind: c_int,
    /// The index of the record type or message type that the struct belongs to.
    pub type_: c_int,
    /// The struct's sizeof.
    pub bytes: u32,
    /// For a record type: the maximum number of records, and the number of optional groups.
    pub capacity: c_int,
    pub optional_count: c_int,
    /// How many values netcode_schema_value describes.
    pub value_count: c_int,
    pub reserved: [u64; 4],
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_struct_info_t>() == 312);
    assert!(core::mem::offset_of!(netcode_struct_info_t, name) == 0);
    assert!(core::mem::offset_of!(netcode_struct_info_t, kind) == 256);
    assert!(core::mem::offset_of!(netcode_struct_info_t, type_) == 260);
    assert!(core::mem::offset_of!(netcode_struct_info_t, bytes) == 264);
    assert!(core::mem::offset_of!(netcode_struct_info_t, capacity) == 268);
    assert!(core::mem::offset_of!(netcode_struct_info_t, optional_count) == 272);
    assert!(core::mem::offset_of!(netcode_struct_info_t, value_count) == 276);
    assert!(core::mem::offset_of!(netcode_struct_info_t, reserved) == 280);
};

/// Describes one value of a struct. Inner structs, arrays and lists are flattened, so each of their members is a
/// value. Output only.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_value_info_t {
    /// Such as "health", "items.count" or "items\[2\].weight".
    pub path: [c_char; 256],
    /// As the schema writes it, such as "vec3" or an enum's name.
    pub type_name: [c_char; 256],
    /// A NETCODE_KIND, which also says what count means.
    pub kind: c_int,
    pub count: c_int,
    /// The value's position in the struct and its size, in bytes.
    pub offset: u32,
    pub bytes: u32,
    /// The index of the struct's top-level field that contains the value.
    pub field: c_int,
    /// The maximum number of bits that the value takes on the wire.
    pub bits: c_int,
    /// 1 for a bool of the input that has "event: true".
    pub is_event: c_int,
    /// A NETCODE_TRANSFORM part. A record type has a transform if one of its values is the position.
    pub transform_part: c_int,
    /// For a transform's rotation that is an angle: the axis that it turns about, as 0 for x, 1 for y or 2 for z.
    pub transform_axis: c_int,
    pub reserved: [c_int; 5],
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_value_info_t>() == 568);
    assert!(core::mem::offset_of!(netcode_value_info_t, path) == 0);
    assert!(core::mem::offset_of!(netcode_value_info_t, type_name) == 256);
    assert!(core::mem::offset_of!(netcode_value_info_t, kind) == 512);
    assert!(core::mem::offset_of!(netcode_value_info_t, count) == 516);
    assert!(core::mem::offset_of!(netcode_value_info_t, offset) == 520);
    assert!(core::mem::offset_of!(netcode_value_info_t, bytes) == 524);
    assert!(core::mem::offset_of!(netcode_value_info_t, field) == 528);
    assert!(core::mem::offset_of!(netcode_value_info_t, bits) == 532);
    assert!(core::mem::offset_of!(netcode_value_info_t, is_event) == 536);
    assert!(core::mem::offset_of!(netcode_value_info_t, transform_part) == 540);
    assert!(core::mem::offset_of!(netcode_value_info_t, transform_axis) == 544);
    assert!(core::mem::offset_of!(netcode_value_info_t, reserved) == 548);
};

/// The settings of a session. Call netcode_default_session_config, and then change the fields that you need.
/// netcode_session_create copies the config and its strings.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_session_config_t {
    /// The struct's sizeof, which netcode_default_session_config sets.
    pub size: u32,
    /// A NETCODE_SESSION mode. The default is STANDALONE.
    pub mode: c_int,
    /// On a server: the address that its connect tokens contain, such as "203.0.113.7:40000". The server listens on
    /// that port of every interface, and port 0 picks a free port. On a client: the address to bind, or NULL for any
    /// address of either family.
    pub address: *const c_char,
    /// A second address, to use IPv4 and IPv6 at once or for multipath. It may be NULL.
    pub address2: *const c_char,
    /// A simulated network to use in place of sockets, or NULL.
    pub network_simulator: *mut netcode_network_simulator_t,
    /// On a server with host_transport: the number by which clients reach it on that transport, such as its Steam id.
    /// Invitations contain this number.
    pub host_handle: u64,
    /// If this is not 0, the application also carries datagrams itself, with netcode_session_feed and
    /// netcode_session_drain. If address is NULL as well, the session opens no socket.
    pub host_transport: c_int,
    /// A NETCODE_CONGESTION controller, which decides how much of the budget a path can carry. The default is
    /// ADAPTIVE.
    pub congestion: c_int,
    /// The budget: the maximum rate at which this session sends to each peer, counting the UDP and IP headers. The
    /// default is 256,000, and the minimum is 4,000.
    pub send_bytes_per_second: c_int,
    /// A server's number of player slots. The default is 64, and the maximum is NETCODE_SESSION_MAX_CLIENTS.
    pub max_clients: c_int,
    /// This and the next two fields are as in netcode_server_config_t. For an insecure join, the client must set the
    /// same protocol id as the server.
    pub protocol_id: u64,
    pub private_key: [u8; 32],
    pub max_connect_token_lifetime: c_int,
    /// The only NETCODE_WIRE version that a server accepts, as for netcode_server_accept_only.
    pub accept_only: c_int,
    /// The client id of the local player, which a save stores as the owner of that player's records. If players can
    /// host each other's saves, give each player the id that it has when it joins as a client.
    pub local_client_id: u64,
    /// Lets the game approve each client that joins. If this is above 0, the server reports JOIN_REQUESTED, and holds
    /// the client for up to this many seconds until the game admits or rejects it.
    pub admission_timeout: f32,
    /// Lets anyone join under any client id, with netcode_session_connect_insecure. Use it only in development. If
    /// such a server has a loopback address, it listens on loopback only.
    pub allow_insecure_joins: c_int,
    /// The seconds without a packet after which a connection ends. A server sets it for its invitations, and a client
    /// for its insecure joins. A backend's token has its own timeout. 0 means 10, and a negative value means never.
    pub timeout: f32,
    /// The seconds for which a client may read nothing from a full queue before it is removed as TOO_SLOW; see
    /// netcode_channel_send. 0 means 1.
    pub stall_timeout: f32,
    /// Delays the effect of this peer's input by a number of ticks, up to 32. With 2, the input that tick 10 takes is
    /// applied in tick 12, and a client's clock runs 2 ticks less far ahead of the server's.
    pub input_delay: c_int,
    /// Limits how far a client rolls back after a misprediction, in seconds. A server state that is older than the
    /// limit is applied at the oldest tick within it. Keep the limit above the round trip, or every update of a
    /// moving record causes a correction. 0 means 0.5, and the maximum is 1.
    pub max_rollback: f32,
    /// Smooths corrections on the screen: the seconds in which the drawn error shrinks to a twentieth. 0 means 0.2,
    /// and a negative value shows each correction at once.
    pub correction_time: f32,
    /// The seconds in which a moving record eases to a halt on the screen while its updates are late. 0 means 0.1,
    /// and a negative value turns extrapolation off.
    pub max_extrapolation: f32,
    /// Limits lag compensation: the maximum view delay, in seconds, that netcode_record_rewind and
    /// netcode_session_raycast allow a player. 0 means 0.5, and the maximum is 2.
    pub max_rewind: f32,
    /// A debugging aid. At each tick, the server sends each client a hash of the records that the client should hold,
    /// and a mismatch is a DESYNC event. It costs time for each record held. Lockstep checks hashes without this
    /// setting.
    pub check_hashes: c_int,
    /// Gives clients time to load a level. The server sends a client no records of the level until that client's game
    /// calls netcode_session_ready.
    pub wait_for_ready: c_int,
    /// The seconds for which a server keeps the slot, records, roles and rooms of a player who has left, so that the
    /// same client id gets them back if it rejoins. Above 0, a new connection also replaces an old one that has the
    /// same client id. At 0, only records that park or are bound are kept after a leave, but the owners in a loaded
    /// save are waited for with no limit.
    pub rejoin_grace: f32,
    /// On a client: any number that identifies this build of the game. The server's game reads it in
    /// netcode_client_info_t.
    pub build: u64,
    /// Set this in a game that ships. Creation then fails as UNSAFE on anything that netcode_session_config_hazards
    /// lists, and the session refuses insecure joins, simulated faults and weak keys.
    pub production: c_int,
    /// How many threads share a server's encoding, encryption and sending, up to 64. The thread that calls
    /// netcode_session_send is one of them, and waits for the rest. The number does not change the bytes that clients
    /// get. 0 means 1.
    pub threads: c_int,
    /// Lets tools such as "netcode inspect" watch a server. The server admits up to four read-only connections whose
    /// tokens are sealed with this key. They take no player slot, and see everything. The key must differ from every
    /// private key. All zeros, the default, admits no observer.
    pub observer_key: [u8; 32],
    /// The NETCODE_EXTENSION bits that this session neither offers nor agrees to.
    pub disabled_extensions: c_int,
    /// On a client: a NETCODE_MULTIPATH mode. The two paths start from address and address2, which must both be IPv4
    /// or both be IPv6.
    pub multipath: c_int,
    /// If this is not 0, the session also plays over the links of netcode_ice_offer or netcode_ice_answer. It then
    /// needs no address.
    pub ice: c_int,
    /// On a host that has a successor: the seconds for which it may be silent before its clients look for a new host,
    /// and the seconds for which they then try each successor. 0 means 2.5 and 3, and the minimum is 0.5.
    pub host_timeout: f32,
    pub successor_timeout: f32,
    /// On a server: the seconds of the past that it keeps for netcode_session_clip, up to 60. At 0 it keeps none.
    pub clip_history: f32,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_session_config_t>() == 232);
    assert!(core::mem::offset_of!(netcode_session_config_t, size) == 0);
    assert!(core::mem::offset_of!(netcode_session_config_t, mode) == 4);
    assert!(core::mem::offset_of!(netcode_session_config_t, address) == 8);
    assert!(core::mem::offset_of!(netcode_session_config_t, address2) == 16);
    assert!(core::mem::offset_of!(netcode_session_config_t, network_simulator) == 24);
    assert!(core::mem::offset_of!(netcode_session_config_t, host_handle) == 32);
    assert!(core::mem::offset_of!(netcode_session_config_t, host_transport) == 40);
    assert!(core::mem::offset_of!(netcode_session_config_t, congestion) == 44);
    assert!(core::mem::offset_of!(netcode_session_config_t, send_bytes_per_second) == 48);
    assert!(core::mem::offset_of!(netcode_session_config_t, max_clients) == 52);
    assert!(core::mem::offset_of!(netcode_session_config_t, protocol_id) == 56);
    assert!(core::mem::offset_of!(netcode_session_config_t, private_key) == 64);
    assert!(core::mem::offset_of!(netcode_session_config_t, max_connect_token_lifetime) == 96);
    assert!(core::mem::offset_of!(netcode_session_config_t, accept_only) == 100);
    assert!(core::mem::offset_of!(netcode_session_config_t, local_client_id) == 104);
    assert!(core::mem::offset_of!(netcode_session_config_t, admission_timeout) == 112);
    assert!(core::mem::offset_of!(netcode_session_config_t, allow_insecure_joins) == 116);
    assert!(core::mem::offset_of!(netcode_session_config_t, timeout) == 120);
    assert!(core::mem::offset_of!(netcode_session_config_t, stall_timeout) == 124);
    assert!(core::mem::offset_of!(netcode_session_config_t, input_delay) == 128);
    assert!(core::mem::offset_of!(netcode_session_config_t, max_rollback) == 132);
    assert!(core::mem::offset_of!(netcode_session_config_t, correction_time) == 136);
    assert!(core::mem::offset_of!(netcode_session_config_t, max_extrapolation) == 140);
    assert!(core::mem::offset_of!(netcode_session_config_t, max_rewind) == 144);
    assert!(core::mem::offset_of!(netcode_session_config_t, check_hashes) == 148);
    assert!(core::mem::offset_of!(netcode_session_config_t, wait_for_ready) == 152);
    assert!(core::mem::offset_of!(netcode_session_config_t, rejoin_grace) == 156);
    assert!(core::mem::offset_of!(netcode_session_config_t, build) == 160);
    assert!(core::mem::offset_of!(netcode_session_config_t, production) == 168);
    assert!(core::mem::offset_of!(netcode_session_config_t, threads) == 172);
    assert!(core::mem::offset_of!(netcode_session_config_t, observer_key) == 176);
    assert!(core::mem::offset_of!(netcode_session_config_t, disabled_extensions) == 208);
    assert!(core::mem::offset_of!(netcode_session_config_t, multipath) == 212);
    assert!(core::mem::offset_of!(netcode_session_config_t, ice) == 216);
    assert!(core::mem::offset_of!(netcode_session_config_t, host_timeout) == 220);
    assert!(core::mem::offset_of!(netcode_session_config_t, successor_timeout) == 224);
    assert!(core::mem::offset_of!(netcode_session_config_t, clip_history) == 228);
};

/// An estimate of the maximum memory that a session needs, in bytes, not counting the library itself. Output only.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_memory_t {
    /// Reserved when the session is created. A slot's share becomes resident only once the slot is used.
    pub fixed: u64,
    /// For each idle connection.
    pub connection: u64,
    /// The maximum that unread messages and streams add to each connection.
    pub queues: u64,
    /// On a server, for each record that each client holds.
    pub held_record: u64,
    /// For each record that changes at every tick: its history, which drawing and rewinding use.
    pub changing_record: u64,
    pub reserved: [u64; 7],
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_memory_t>() == 96);
    assert!(core::mem::offset_of!(netcode_memory_t, fixed) == 0);
    assert!(core::mem::offset_of!(netcode_memory_t, connection) == 8);
    assert!(core::mem::offset_of!(netcode_memory_t, queues) == 16);
    assert!(core::mem::offset_of!(netcode_memory_t, held_record) == 24);
    assert!(core::mem::offset_of!(netcode_memory_t, changing_record) == 32);
    assert!(core::mem::offset_of!(netcode_memory_t, reserved) == 40);
};

/// Something that has happened. Fields that do not apply to the event's type are 0, or -1 for an index. Ignore types
/// that you do not know, since a later release may add some. Output only.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_event_t {
    /// A NETCODE_EVENT.
    pub type_: c_int,
    /// A player slot, or -1 for the server. For a record it is the owner, and for a message or a stream the other
    /// end.
    pub client_index: c_int,
    /// The id of the client in that slot, if this peer knows it.
    pub client_id: u64,
    pub record_id: u64,
    pub record_type: c_int,
    /// For CLIENT_LEFT and DISCONNECTED: a NETCODE_REASON, and the code that the game gave. The data is UTF-8: the
    /// text that the game gave, if any, and otherwise the reason in words.
    pub reason: c_int,
    pub code: c_int,
    /// The size and address of the event's data. The data is aligned for any struct, is followed by a zero byte, and
    /// is never NULL. It is valid until the next netcode_session_receive.
    pub bytes: u32,
    pub data: *const c_void,
    /// For CLIENT_LEFT, DISCONNECTED and HOST_CHANGED: how many of the reliable messages that this peer sent may not
    /// have arrived. The commands among them that a new host lacks are sent to it.
    pub undelivered: c_int,
    /// For a message: the channel, type, key and update flag that it was sent with. record_id is the record that it
    /// is addressed to, if any.
    pub channel: c_int,
    pub message_type: c_int,
    pub key: c_int,
    pub update: c_int,
    /// For a stream: a NETCODE_STREAM result once it has ended.
    pub result: c_int,
    pub stream_id: u64,
    pub offset: i64,
    pub size: i64,
    pub request_id: u64,
    /// The index of a field in the record's type. The data is then the field's name.
    pub field: c_int,
    /// For a message that is a command: tick is the tick that it was sent for. The event comes as that tick begins.
    /// If the command arrives after that, late is 1.
    pub late: c_int,
    pub tick: u64,
    pub provisional_id: u64,
    pub level: u64,
    /// For CLIENT_LEFT: 1 if the server is keeping the player's records for a rejoin. For CLIENT_JOINED and
    /// CONNECTED: 1 if the player has got back what it had.
    ///
    /// For CLIENT_READY: 1 if the player needs no spawning. Either it is returning to the same level or has records
    /// from a save, and has not lost its character meanwhile; or everything that was spawned for it has outlasted the
    /// previous level.
    ///
    /// For RECORD_CREATED and RECORD_DESTROYED on a server or in playback: 1 if the record only comes or goes, with its
    /// player, at a change of host or in a seek. Leave out the effects of a spawn or a death.
    pub rejoin: c_int,
    pub reserved: [c_int; 13],
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_event_t>() == 192);
    assert!(core::mem::offset_of!(netcode_event_t, type_) == 0);
    assert!(core::mem::offset_of!(netcode_event_t, client_index) == 4);
    assert!(core::mem::offset_of!(netcode_event_t, client_id) == 8);
    assert!(core::mem::offset_of!(netcode_event_t, record_id) == 16);
    assert!(core::mem::offset_of!(netcode_event_t, record_type) == 24);
    assert!(core::mem::offset_of!(netcode_event_t, reason) == 28);
    assert!(core::mem::offset_of!(netcode_event_t, code) == 32);
    assert!(core::mem::offset_of!(netcode_event_t, bytes) == 36);
    assert!(core::mem::offset_of!(netcode_event_t, data) == 40);
    assert!(core::mem::offset_of!(netcode_event_t, undelivered) == 48);
    assert!(core::mem::offset_of!(netcode_event_t, channel) == 52);
    assert!(core::mem::offset_of!(netcode_event_t, message_type) == 56);
    assert!(core::mem::offset_of!(netcode_event_t, key) == 60);
    assert!(core::mem::offset_of!(netcode_event_t, update) == 64);
    assert!(core::mem::offset_of!(netcode_event_t, result) == 68);
    assert!(core::mem::offset_of!(netcode_event_t, stream_id) == 72);
    assert!(core::mem::offset_of!(netcode_event_t, offset) == 80);
    assert!(core::mem::offset_of!(netcode_event_t, size) == 88);
    assert!(core::mem::offset_of!(netcode_event_t, request_id) == 96);
    assert!(core::mem::offset_of!(netcode_event_t, field) == 104);
    assert!(core::mem::offset_of!(netcode_event_t, late) == 108);
    assert!(core::mem::offset_of!(netcode_event_t, tick) == 112);
    assert!(core::mem::offset_of!(netcode_event_t, provisional_id) == 120);
    assert!(core::mem::offset_of!(netcode_event_t, level) == 128);
    assert!(core::mem::offset_of!(netcode_event_t, rejoin) == 136);
    assert!(core::mem::offset_of!(netcode_event_t, reserved) == 140);
};

/// One fixed step of the game. Output only.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_tick_t {
    /// Counts from 1.
    pub number: u64,
    /// The length of every tick: 1 / tick_rate.
    pub seconds: f64,
    /// How many ticks before this one were dropped, because the game stalled for over a quarter second.
    pub skipped: u64,
    /// 1 during a rollback: the client has run this tick before, and is running it again from a corrected state. Step
    /// the records as usual, but leave out sounds, effects and messages.
    pub replay: c_int,
    /// How many predicted records the server's state has changed just before this tick. netcode_session_corrected
    /// lists them.
    pub corrected: c_int,
    /// 0, except in the first tick after a rollback has put the rows back. It is then the tick to whose end they
    /// went, and a game with a physics engine puts that back too. If there was no later tick to run again, this comes
    /// with a new tick.
    pub rolled_back_to: u64,
    pub reserved: [c_int; 6],
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_tick_t>() == 64);
    assert!(core::mem::offset_of!(netcode_tick_t, number) == 0);
    assert!(core::mem::offset_of!(netcode_tick_t, seconds) == 8);
    assert!(core::mem::offset_of!(netcode_tick_t, skipped) == 16);
    assert!(core::mem::offset_of!(netcode_tick_t, replay) == 24);
    assert!(core::mem::offset_of!(netcode_tick_t, corrected) == 28);
    assert!(core::mem::offset_of!(netcode_tick_t, rolled_back_to) == 32);
    assert!(core::mem::offset_of!(netcode_tick_t, reserved) == 40);
};

/// What a server knows about a player. A local player has no address or user data.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_client_info_t {
    pub client_id: u64,
    pub user_data: [u8; 256],
    /// The client's handle on the application's transport, or its ICE link. With either, address is of type NONE.
    pub host_handle: u64,
    pub address: netcode_address_t,
    /// The revision of the client's schema, and the build in its config. The client reports both, and could lie.
    pub revision: c_int,
    pub build: u64,
    /// 1 once the player has entered the current level.
    pub ready: c_int,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_client_info_t>() == 312);
    assert!(core::mem::offset_of!(netcode_client_info_t, client_id) == 0);
    assert!(core::mem::offset_of!(netcode_client_info_t, user_data) == 8);
    assert!(core::mem::offset_of!(netcode_client_info_t, host_handle) == 264);
    assert!(core::mem::offset_of!(netcode_client_info_t, address) == 272);
    assert!(core::mem::offset_of!(netcode_client_info_t, revision) == 292);
    assert!(core::mem::offset_of!(netcode_client_info_t, build) == 296);
    assert!(core::mem::offset_of!(netcode_client_info_t, ready) == 304);
};

/// The records of one type that a peer holds, as parallel arrays with an element for each table slot. To visit the
/// records, loop from 0 to slots - 1 and skip each slot whose id is 0.
///
/// The arrays stay at the same addresses until the session is destroyed. A record's slot can differ between peers,
/// but a singleton is always in slot 0. A client may have more slots than the type's capacity.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_table_t {
    /// Each row is the C struct of the type's fields, in the schema's order. Rows are stride bytes apart.
    pub rows: *mut c_void,
    pub stride: u32,
    pub slots: u32,
    /// Each record's id, or 0 for a free slot. Ignore a free slot's elements in the other arrays.
    pub ids: *const u64,
    /// A player's slot, or NETCODE_OWNER_SERVER.
    pub owners: *const i32,
    /// On a client: a server tick at which the record had this state. On a server: the last tick that changed the
    /// record. If the schema splits the record into groups, this is the tick of the newest group.
    pub ticks: *const u64,
    /// The key from netcode_record_set_key, or 0.
    pub keys: *const u64,
    /// A bit for each optional group that the record has, and that this peer may see.
    pub present: *const u32,
    /// On a client: 1 for a record that has left scope and is no longer updated.
    pub frozen: *const u8,
    /// 1 for each record that this peer's game must step in the running tick, and 0 for the rest and for free slots.
    /// A server or a lockstep peer steps every record. Any other client steps the records that it predicts.
    pub simulated: *const u8,
    /// The records to draw in this frame, interpolated. A client draws slightly in the past, so drawn_ids can differ
    /// from ids: a new record appears here a little later, and a destroyed record stays a little longer. These point
    /// to the arrays above on a dedicated server, and if the schema has nothing interpolated or predicted.
    pub drawn_rows: *const c_void,
    pub drawn_ids: *const u64,
    pub drawn_owners: *const i32,
    pub drawn_present: *const u32,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_table_t>() == 104);
    assert!(core::mem::offset_of!(netcode_table_t, rows) == 0);
    assert!(core::mem::offset_of!(netcode_table_t, stride) == 8);
    assert!(core::mem::offset_of!(netcode_table_t, slots) == 12);
    assert!(core::mem::offset_of!(netcode_table_t, ids) == 16);
    assert!(core::mem::offset_of!(netcode_table_t, owners) == 24);
    assert!(core::mem::offset_of!(netcode_table_t, ticks) == 32);
    assert!(core::mem::offset_of!(netcode_table_t, keys) == 40);
    assert!(core::mem::offset_of!(netcode_table_t, present) == 48);
    assert!(core::mem::offset_of!(netcode_table_t, frozen) == 56);
    assert!(core::mem::offset_of!(netcode_table_t, simulated) == 64);
    assert!(core::mem::offset_of!(netcode_table_t, drawn_rows) == 72);
    assert!(core::mem::offset_of!(netcode_table_t, drawn_ids) == 80);
    assert!(core::mem::offset_of!(netcode_table_t, drawn_owners) == 88);
    assert!(core::mem::offset_of!(netcode_table_t, drawn_present) == 96);
};

/// Where a record is in the world. In two dimensions, the third coordinate is 0 and the rotation is about z.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_transform_t {
    pub position: [f64; 3],
    /// A quaternion, in the order x, y, z, w.
    pub rotation: [f64; 4],
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_transform_t>() == 56);
    assert!(core::mem::offset_of!(netcode_transform_t, position) == 0);
    assert!(core::mem::offset_of!(netcode_transform_t, rotation) == 24);
};

/// Where a ray meets a record's hitbox. Output only.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_hit_t {
    pub record_id: u64,
    pub distance: f64,
    pub point: [f64; 3],
    pub reserved: [u64; 5],
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_hit_t>() == 80);
    assert!(core::mem::offset_of!(netcode_hit_t, record_id) == 0);
    assert!(core::mem::offset_of!(netcode_hit_t, distance) == 8);
    assert!(core::mem::offset_of!(netcode_hit_t, point) == 16);
    assert!(core::mem::offset_of!(netcode_hit_t, reserved) == 40);
};

/// Where playback is. Output only.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_playback_status_t {
    /// In seconds from the start of the recording.
    pub position: f64,
    pub duration: f64,
    pub speed: f64,
    /// 1 if the recording is damaged or unfinished. duration is then that of the part which can be played.
    pub is_cut: c_int,
    pub reserved: [c_int; 9],
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_playback_status_t>() == 64);
    assert!(core::mem::offset_of!(netcode_playback_status_t, position) == 0);
    assert!(core::mem::offset_of!(netcode_playback_status_t, duration) == 8);
    assert!(core::mem::offset_of!(netcode_playback_status_t, speed) == 16);
    assert!(core::mem::offset_of!(netcode_playback_status_t, is_cut) == 24);
    assert!(core::mem::offset_of!(netcode_playback_status_t, reserved) == 28);
};

/// Optional settings for a message. Zero the struct, and set size to its sizeof. Passing NULL means all zeros.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_send_options_t {
    pub size: u32,
    /// On a channel with several keys: the sequence that the message belongs to. Messages are ordered only within a
    /// key, so a lost message under key 1 does not delay those under key 2.
    pub key: c_int,
    /// Addresses the message to a record that the sender holds, or is 0. The message then reaches only peers that
    /// hold the record. A reliable message is handled after the record's present state has arrived, and before the
    /// record's removal is reported. For example, if the server opens a door and then sends "Creak" to it, a client
    /// that has the door in scope sees it open before it handles "Creak".
    pub record_id: u64,
    /// On an ordered_with_updates channel: if this is not 0, the message is an update. Updates are unreliable, and a
    /// newer update supersedes an older one.
    pub update: c_int,
    /// How many seconds a request waits for its response. 0 means 10.
    pub timeout: f32,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_send_options_t>() == 24);
    assert!(core::mem::offset_of!(netcode_send_options_t, size) == 0);
    assert!(core::mem::offset_of!(netcode_send_options_t, key) == 4);
    assert!(core::mem::offset_of!(netcode_send_options_t, record_id) == 8);
    assert!(core::mem::offset_of!(netcode_send_options_t, update) == 16);
    assert!(core::mem::offset_of!(netcode_send_options_t, timeout) == 20);
};

/// One message of a batch. Later releases will add fields to the options, and never to this struct.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_outgoing_t {
    pub to: c_int,
    /// If typed is 0, the data is raw bytes and the index is a channel. Otherwise it is a message type.
    pub typed: c_int,
    pub index: c_int,
    pub bytes: u32,
    pub data: *const c_void,
    pub options: *const netcode_send_options_t,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_outgoing_t>() == 32);
    assert!(core::mem::offset_of!(netcode_outgoing_t, to) == 0);
    assert!(core::mem::offset_of!(netcode_outgoing_t, typed) == 4);
    assert!(core::mem::offset_of!(netcode_outgoing_t, index) == 8);
    assert!(core::mem::offset_of!(netcode_outgoing_t, bytes) == 12);
    assert!(core::mem::offset_of!(netcode_outgoing_t, data) == 16);
    assert!(core::mem::offset_of!(netcode_outgoing_t, options) == 24);
};

/// The settings of one ICE link. Zero the struct, and set size to its sizeof. The config and its strings are copied.
/// Passing NULL means all zeros, which finds only routes that need no STUN or TURN server.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_ice_config_t {
    pub size: u32,
    /// The seconds to wait at each stage: for the answer, for a route, and then for any packet from the peer. 0 means
    /// 30, and the minimum is 1.
    pub timeout: f32,
    /// Up to four URLs with spaces between them, such as "stun:example.com turn:example.com:3478?transport=tcp", or
    /// NULL. No other server is contacted. A TURN server over UDP is also asked as a STUN server.
    pub servers: *const c_char,
    /// The credentials for the TURN servers.
    pub username: *const c_char,
    pub password: *const c_char,
    /// Uses only a TURN relay, which hides this machine's addresses from the peer.
    pub relay_only: c_int,
    /// For tests: uses only this machine's loopback addresses. Without this, an offer or an answer may not contain a
    /// loopback address.
    pub loopback: c_int,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_ice_config_t>() == 40);
    assert!(core::mem::offset_of!(netcode_ice_config_t, size) == 0);
    assert!(core::mem::offset_of!(netcode_ice_config_t, timeout) == 4);
    assert!(core::mem::offset_of!(netcode_ice_config_t, servers) == 8);
    assert!(core::mem::offset_of!(netcode_ice_config_t, username) == 16);
    assert!(core::mem::offset_of!(netcode_ice_config_t, password) == 24);
    assert!(core::mem::offset_of!(netcode_ice_config_t, relay_only) == 32);
    assert!(core::mem::offset_of!(netcode_ice_config_t, loopback) == 36);
};

/// A change in the state of an ICE link. Output only.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_ice_event_t {
    /// A NETCODE_ICE_EVENT, and a NETCODE_ICE_FAILURE.
    pub type_: c_int,
    pub failure: c_int,
    pub link: u64,
    /// One line of printable ASCII. An offer or an answer contains the link's password, so send it only to the peer.
    pub text: [c_char; 1024],
    pub client_id: u64,
    pub reserved: [u64; 3],
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_ice_event_t>() == 1072);
    assert!(core::mem::offset_of!(netcode_ice_event_t, type_) == 0);
    assert!(core::mem::offset_of!(netcode_ice_event_t, failure) == 4);
    assert!(core::mem::offset_of!(netcode_ice_event_t, link) == 8);
    assert!(core::mem::offset_of!(netcode_ice_event_t, text) == 16);
    assert!(core::mem::offset_of!(netcode_ice_event_t, client_id) == 1040);
    assert!(core::mem::offset_of!(netcode_ice_event_t, reserved) == 1048);
};

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_connection_stats_t {
    /// The smoothed round trip and its mean deviation, in seconds. The round trip includes the wait for each side's
    /// next frame.
    pub rtt: f64,
    pub jitter: f64,
    /// The recent share of sent packets that were lost, from 0 to 1.
    pub loss: f64,
    /// Totals for the connection. Bytes include the UDP and IP headers.
    pub packets_sent: u64,
    pub packets_received: u64,
    pub packets_lost: u64,
    pub bytes_sent: u64,
    pub bytes_received: u64,
    /// The current limit on sending to the peer: the budget, or less if the path is congested.
    pub bytes_per_second: u64,
    /// The sum of the channels' queued_bytes, and what streams have queued.
    pub queued_bytes: u64,
    /// On a server: the ticks for which the client's input had not arrived.
    pub missed_inputs: u64,
    /// How often the client's address has changed, and the NETCODE_EXTENSION bits that were agreed.
    pub migrations: u64,
    pub extensions: c_int,
    /// The current maximum size of a packet's payload, in bytes.
    pub max_payload: c_int,
    /// With multipath: which path this side sends on, 0 or 1. The figures above describe that path.
    pub path: c_int,
    /// The three standby figures describe the other path, and are 0 unless that path works.
    pub standby_bytes_per_second: c_int,
    /// In seconds.
    pub standby_rtt: f64,
    pub standby_loss: f64,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_connection_stats_t>() == 128);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, rtt) == 0);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, jitter) == 8);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, loss) == 16);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, packets_sent) == 24);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, packets_received) == 32);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, packets_lost) == 40);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, bytes_sent) == 48);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, bytes_received) == 56);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, bytes_per_second) == 64);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, queued_bytes) == 72);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, missed_inputs) == 80);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, migrations) == 88);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, extensions) == 96);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, max_payload) == 100);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, path) == 104);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, standby_bytes_per_second) == 108);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, standby_rtt) == 112);
    assert!(core::mem::offset_of!(netcode_connection_stats_t, standby_loss) == 120);
};

/// The traffic on one channel of one connection. Byte counts cover only the messages, without headers.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_channel_stats_t {
    /// The messages that have been sent but not yet polled by the peer's game, plus 128 bytes for each.
    pub queued_bytes: u64,
    pub messages_sent: u64,
    pub bytes_sent: u64,
    pub messages_received: u64,
    pub bytes_received: u64,
    /// Messages that this end dropped, in either direction, because the channel's mode or the message's record
    /// allowed it. Messages that the network lost are not counted.
    pub messages_dropped: u64,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_channel_stats_t>() == 48);
    assert!(core::mem::offset_of!(netcode_channel_stats_t, queued_bytes) == 0);
    assert!(core::mem::offset_of!(netcode_channel_stats_t, messages_sent) == 8);
    assert!(core::mem::offset_of!(netcode_channel_stats_t, bytes_sent) == 16);
    assert!(core::mem::offset_of!(netcode_channel_stats_t, messages_received) == 24);
    assert!(core::mem::offset_of!(netcode_channel_stats_t, bytes_received) == 32);
    assert!(core::mem::offset_of!(netcode_channel_stats_t, messages_dropped) == 40);
};

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct netcode_session_stats_t {
    /// How many values were out of range or NaN, and were corrected. The first in each field is logged.
    pub clamped: u64,
    pub not_a_number: u64,
    /// On a client: the number of rollbacks, and of ticks that they have run again.
    pub corrections: u64,
    pub replayed_ticks: u64,
    /// On a client: how many hashes it has checked, and how many did not match. A lockstep server counts the desyncs
    /// of all its clients.
    pub hash_checks: u64,
    pub desyncs: u64,
}

#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(core::mem::size_of::<netcode_session_stats_t>() == 48);
    assert!(core::mem::offset_of!(netcode_session_stats_t, clamped) == 0);
    assert!(core::mem::offset_of!(netcode_session_stats_t, not_a_number) == 8);
    assert!(core::mem::offset_of!(netcode_session_stats_t, corrections) == 16);
    assert!(core::mem::offset_of!(netcode_session_stats_t, replayed_ticks) == 24);
    assert!(core::mem::offset_of!(netcode_session_stats_t, hash_checks) == 32);
    assert!(core::mem::offset_of!(netcode_session_stats_t, desyncs) == 40);
};

unsafe extern "C" {
    /// Starts the library. It may be called more than once, with a netcode_term for each call. It fails in a child
    /// process that was made by fork.
    pub fn netcode_init() -> c_int;
    /// Undoes one netcode_init. It does not destroy any client or server.
    pub fn netcode_term();
    /// Asks routers for low latency: sockets that are opened after this call mark their packets with DSCP 46. On
    /// Windows the mark is DSCP 40, and needs the qWAVE service, which Windows Server lacks by default.
    pub fn netcode_enable_packet_tagging();
    /// Sets how much is logged, as a NETCODE_LOG_LEVEL. Log at least errors in production: a server does not answer most
    /// refused clients, so its log is where to find out why. Until a level or a log function is set, a session writes the
    /// first fault of each kind to the standard error.
    pub fn netcode_log_level(level: c_int);
    /// Sends the log to a function that works like printf, with one call for each line. NULL restores printf.
    pub fn netcode_set_printf_function(function: Option<unsafe extern "C" fn(_: *const c_char, ...) -> c_int>);
    /// Replaces the assert hook. NULL restores the default. Set it before other threads use the library.
    pub fn netcode_set_assert_function(function: Option<unsafe extern "C" fn(condition: *const c_char, function: *const c_char, file: *const c_char, line: c_int)>);
    /// Fills memory from the system's secure random source. Use it to make a private key.
    pub fn netcode_random_bytes(data: *mut u8, bytes: c_int);
    /// Returns the seconds since this function was first called, on a monotonic clock.
    pub fn netcode_time() -> f64;
    /// Blocks the calling thread for a number of seconds.
    pub fn netcode_sleep(seconds: f64);
    /// Parses an IP address such as "10.0.0.1", "10.0.0.1:4000", "::1" or "\[::1\]:4000". A missing port is 0. On failure
    /// it returns NETCODE_ERROR, and the address is of type NONE.
    ///
    /// This function does not accept names. Every other function that takes an address as text also accepts a name with a
    /// port, such as "example.com:4000", and ":4000" for every interface. Functions that create an object or make a token
    /// wait for the look-up. No other function blocks on one.
    pub fn netcode_parse_address(text: *const c_char, address: *mut netcode_address_t) -> c_int;
    /// Writes an address as text into a buffer of NETCODE_MAX_ADDRESS_STRING_LENGTH bytes, and returns the buffer.
    pub fn netcode_address_to_string(address: *mut netcode_address_t, buffer: *mut c_char) -> *mut c_char;
    /// Returns 1 if two addresses have the same type, IP address and port. An address of type NONE is not equal to any
    /// address, even another of type NONE.
    pub fn netcode_address_equal(a: *mut netcode_address_t, b: *mut netcode_address_t) -> c_int;
    /// Makes a connect token, which admits one connection, and writes its NETCODE_CONNECT_TOKEN_BYTES to connect_token.
    /// Call this on your backend. The private key must never reach a client, and the token must travel to the client over
    /// a secure channel such as HTTPS.
    ///
    /// The two lists each have num_server_addresses entries, from 1 to NETCODE_MAX_SERVERS_PER_CONNECT. The client tries
    /// the public addresses in order. A server accepts the token only if its own address is among the internal addresses.
    ///
    /// expire_seconds is how long the token can start a connection, and a negative value means for ever. A connection
    /// outlives its token. Give each server the same number as its max_connect_token_lifetime.
    ///
    /// timeout_seconds is how long the connection lasts without a packet. 0 or less means no timeout, for debugging.
    ///
    /// client_id identifies the player. A server allows one connection for each client id.
    ///
    /// protocol_id and private_key must match the server's config. The key has NETCODE_KEY_BYTES.
    ///
    /// user_data is NETCODE_USER_DATA_BYTES that only the server can read, or NULL for zeros.
    pub fn netcode_generate_connect_token(num_server_addresses: c_int, public_server_addresses: *mut *const c_char, internal_server_addresses: *mut *const c_char, expire_seconds: c_int, timeout_seconds: c_int, client_id: u64, protocol_id: u64, private_key: *const u8, user_data: *mut u8, connect_token: *mut u8) -> c_int;
    /// Fills a config with the defaults: malloc, real sockets and no callbacks.
    pub fn netcode_default_client_config(config: *mut netcode_client_config_t);
    /// Creates a client that is bound to an address, usually "0.0.0.0:0". The config is copied, and time is the present
    /// time. On failure it returns NULL, and netcode_client_create_error gives the cause.
    pub fn netcode_client_create(address: *const c_char, config: *const netcode_client_config_t, time: f64) -> *mut netcode_client_t;
    /// Creates a client with one IPv4 and one IPv6 address, so that it can reach servers of both families.
    pub fn netcode_client_create_dual(address1: *const c_char, address2: *const c_char, config: *const netcode_client_config_t, time: f64) -> *mut netcode_client_t;
    /// Returns the NETCODE_CLIENT_CREATE_ERROR of this thread's last attempt to create a client.
    pub fn netcode_client_create_error() -> c_int;
    /// Disconnects, and frees the client and its unread packets. If one of the client's callbacks calls this, the client
    /// is freed when the outermost call into the library returns. NULL is ignored.
    pub fn netcode_client_destroy(client: *mut netcode_client_t);
    /// Leaves any server, and starts to connect to the servers in a token, which is copied. It does not wait. Call
    /// netcode_client_update in each frame until the state is CONNECTED or negative.
    pub fn netcode_client_connect(client: *mut netcode_client_t, connect_token: *mut u8);
    /// Leaves the server and tells it so. Unread packets are dropped.
    pub fn netcode_client_disconnect(client: *mut netcode_client_t);
    /// Does the client's work for one frame: reads the network, continues a handshake, sends a keep-alive if one is due,
    /// and notices a timeout.
    pub fn netcode_client_update(client: *mut netcode_client_t, time: f64);
    /// Sends a packet of 1 to NETCODE_MAX_PACKET_SIZE bytes immediately. It does nothing unless the client is connected.
    pub fn netcode_client_send_packet(client: *mut netcode_client_t, packet_data: *const u8, packet_bytes: c_int);
    /// Returns the next packet from the server, or NULL, and writes its size and its sequence number. packet_sequence may
    /// be NULL. Free the packet with netcode_client_free_packet.
    ///
    /// The 8 bytes after a packet are safe to read. Up to 256 packets can wait, and any that arrive beyond that are
    /// dropped.
    pub fn netcode_client_receive_packet(client: *mut netcode_client_t, packet_bytes: *mut c_int, packet_sequence: *mut u64) -> *mut u8;
    /// Frees a received packet. Free every packet before destroying the client.
    pub fn netcode_client_free_packet(client: *mut netcode_client_t, packet: *mut c_void);
    /// Gives the client a datagram that the application received, as if it had come from the client's socket.
    pub fn netcode_client_process_packet(client: *mut netcode_client_t, from: *mut netcode_address_t, packet_data: *mut u8, packet_bytes: c_int);
    /// Returns a NETCODE_CLIENT_STATE.
    pub fn netcode_client_state(client: *mut netcode_client_t) -> c_int;
    /// Return the client's player slot, and the server's number of slots. Both are 0 unless the client is connected.
    pub fn netcode_client_index(client: *mut netcode_client_t) -> c_int;
    /// Return the client's player slot, and the server's number of slots. Both are 0 unless the client is connected.
    pub fn netcode_client_max_clients(client: *mut netcode_client_t) -> c_int;
    /// Returns the sequence number of the next packet that the client will send.
    pub fn netcode_client_next_packet_sequence(client: *mut netcode_client_t) -> u64;
    /// Returns the port that the first address was bound to.
    pub fn netcode_client_get_port(client: *mut netcode_client_t) -> u16;
    /// Returns the address of the server that the client is trying or is connected to, or else an address of type NONE.
    /// The pointer belongs to the library, and is valid until the client is destroyed.
    pub fn netcode_client_server_address(client: *mut netcode_client_t) -> *mut netcode_address_t;
    /// Connects an idle client to a server in the same process, as for a player who hosts. Their packets go through
    /// callbacks, and not the network. Pass the slot that you gave to netcode_server_connect_loopback_client. If the
    /// config has no send_loopback_packet_callback, the call logs an error and does nothing.
    pub fn netcode_client_connect_loopback(client: *mut netcode_client_t, client_index: c_int, max_clients: c_int);
    /// Ends a loopback connection. The server is not told.
    pub fn netcode_client_disconnect_loopback(client: *mut netcode_client_t);
    /// Returns 1 if the client is connected by loopback.
    pub fn netcode_client_loopback(client: *mut netcode_client_t) -> c_int;
    /// Gives a loopback client a packet from the server's send_loopback_packet_callback. The packet is copied.
    pub fn netcode_client_process_loopback_packet(client: *mut netcode_client_t, packet_data: *const u8, packet_bytes: c_int, packet_sequence: u64);
    /// Fills a config with the defaults. If the config already has a private key, the key and the protocol id are kept.
    /// Otherwise, set both afterwards.
    pub fn netcode_default_server_config(config: *mut netcode_server_config_t);
    /// Creates a server, which admits nobody until netcode_server_start. server_address is the address that its tokens
    /// contain. The server listens on that port of every interface, and port 0 picks a free port. The config is copied.
    /// On failure it returns NULL, and netcode_server_create_error gives the cause.
    pub fn netcode_server_create(server_address: *const c_char, config: *const netcode_server_config_t, time: f64) -> *mut netcode_server_t;
    /// Creates a server with a second address, so that it serves IPv4 and IPv6 at once.
    pub fn netcode_server_create_dual(server_address1: *const c_char, server_address2: *const c_char, config: *const netcode_server_config_t, time: f64) -> *mut netcode_server_t;
    /// The config of netcode 1.4 ends before max_connect_token_lifetime. So that programs built against 1.4 still run,
    /// the three functions above neither write that field nor rely on it. These three take the whole config. The macros
    /// below give them to C and C++ under the usual names, and a binding should call them directly.
    pub fn netcode_default_server_config_v2(config: *mut netcode_server_config_t);
    /// The config of netcode 1.4 ends before max_connect_token_lifetime. So that programs built against 1.4 still run,
    /// the three functions above neither write that field nor rely on it. These three take the whole config. The macros
    /// below give them to C and C++ under the usual names, and a binding should call them directly.
    pub fn netcode_server_create_v2(server_address: *const c_char, config: *const netcode_server_config_t, time: f64) -> *mut netcode_server_t;
    /// The config of netcode 1.4 ends before max_connect_token_lifetime. So that programs built against 1.4 still run,
    /// the three functions above neither write that field nor rely on it. These three take the whole config. The macros
    /// below give them to C and C++ under the usual names, and a binding should call them directly.
    pub fn netcode_server_create_dual_v2(server_address1: *const c_char, server_address2: *const c_char, config: *const netcode_server_config_t, time: f64) -> *mut netcode_server_t;
    /// Returns the NETCODE_SERVER_CREATE_ERROR of this thread's last attempt to create a server.
    pub fn netcode_server_create_error() -> c_int;
    /// Stops the server, and frees it and its unread packets. If one of the server's callbacks calls this, the server is
    /// freed when the outermost call into the library returns. NULL is ignored.
    pub fn netcode_server_destroy(server: *mut netcode_server_t);
    /// Starts to admit clients, with 1 to NETCODE_MAX_CLIENTS player slots. A running server is stopped first.
    pub fn netcode_server_start(server: *mut netcode_server_t, max_clients: c_int);
    /// Disconnects every client, including loopback clients. The server keeps its token history, so a used token is still
    /// refused after the next start.
    pub fn netcode_server_stop(server: *mut netcode_server_t);
    /// Does the server's work for one frame: reads the network, admits clients, sends keep-alives and notices timeouts.
    pub fn netcode_server_update(server: *mut netcode_server_t, time: f64);
    /// Sends a client a packet of 1 to NETCODE_MAX_PACKET_SIZE bytes immediately. It does nothing if the slot is free.
    pub fn netcode_server_send_packet(server: *mut netcode_server_t, client_index: c_int, packet_data: *const u8, packet_bytes: c_int);
    /// Returns the next packet from a client, or NULL. Free it with netcode_server_free_packet. The limits are those of
    /// netcode_client_receive_packet.
    pub fn netcode_server_receive_packet(server: *mut netcode_server_t, client_index: c_int, packet_bytes: *mut c_int, packet_sequence: *mut u64) -> *mut u8;
    /// Frees a received packet. Free every packet before destroying the server.
    pub fn netcode_server_free_packet(server: *mut netcode_server_t, packet: *mut c_void);
    /// Gives the server a datagram that the application received, as if it had come from the server's socket.
    pub fn netcode_server_process_packet(server: *mut netcode_server_t, from: *mut netcode_address_t, packet_data: *mut u8, packet_bytes: c_int);
    /// Disconnect one client or all clients. Each is told, and its unread packets are dropped. Loopback clients stay
    /// connected.
    pub fn netcode_server_disconnect_client(server: *mut netcode_server_t, client_index: c_int);
    /// Disconnect one client or all clients. Each is told, and its unread packets are dropped. Loopback clients stay
    /// connected.
    pub fn netcode_server_disconnect_all_clients(server: *mut netcode_server_t);
    /// Returns 1 between start and stop.
    pub fn netcode_server_running(server: *mut netcode_server_t) -> c_int;
    /// Return how many slots there are, and how many are taken.
    pub fn netcode_server_max_clients(server: *mut netcode_server_t) -> c_int;
    /// Return how many slots there are, and how many are taken.
    pub fn netcode_server_num_connected_clients(server: *mut netcode_server_t) -> c_int;
    /// Returns the port that the first address was bound to.
    pub fn netcode_server_get_port(server: *mut netcode_server_t) -> u16;
    /// Returns 1 if a slot is taken.
    pub fn netcode_server_client_connected(server: *mut netcode_server_t, client_index: c_int) -> c_int;
    /// Returns why the last client in a slot left, as a NETCODE_SERVER_CLIENT_DISCONNECT_REASON. The reason is kept until
    /// another client takes the slot or the server stops.
    pub fn netcode_server_client_disconnect_reason(server: *mut netcode_server_t, client_index: c_int) -> c_int;
    /// Return the client id and the user data from a client's token, and the address that the client connected from. For
    /// a free slot they are all zeros. The pointers belong to the library, and are valid until the server is destroyed.
    pub fn netcode_server_client_id(server: *mut netcode_server_t, client_index: c_int) -> u64;
    /// Return the client id and the user data from a client's token, and the address that the client connected from. For
    /// a free slot they are all zeros. The pointers belong to the library, and are valid until the server is destroyed.
    pub fn netcode_server_client_user_data(server: *mut netcode_server_t, client_index: c_int) -> *mut c_void;
    /// Return the client id and the user data from a client's token, and the address that the client connected from. For
    /// a free slot they are all zeros. The pointers belong to the library, and are valid until the server is destroyed.
    pub fn netcode_server_client_address(server: *mut netcode_server_t, client_index: c_int) -> *mut netcode_address_t;
    /// Returns the sequence number of the next packet that the server will send to a client.
    pub fn netcode_server_next_packet_sequence(server: *mut netcode_server_t, client_index: c_int) -> u64;
    /// Gives a free slot to a client in the same process. A loopback client needs no token, and never times out.
    /// user_data may be NULL. If the config has no send_loopback_packet_callback, the call logs an error and does
    /// nothing.
    pub fn netcode_server_connect_loopback_client(server: *mut netcode_server_t, client_index: c_int, client_id: u64, user_data: *const u8);
    /// Frees a loopback client's slot. The client is not told.
    pub fn netcode_server_disconnect_loopback_client(server: *mut netcode_server_t, client_index: c_int);
    /// Returns 1 if a slot holds a loopback client.
    pub fn netcode_server_client_loopback(server: *mut netcode_server_t, client_index: c_int) -> c_int;
    /// Gives the server a packet from a loopback client's send_loopback_packet_callback. The packet is copied.
    pub fn netcode_server_process_loopback_packet(server: *mut netcode_server_t, client_index: c_int, packet_data: *const u8, packet_bytes: c_int, packet_sequence: u64);
    /// Returns the NETCODE_LIBRARY_VERSION of the library that is loaded.
    pub fn netcode_library_version() -> *const c_char;
    /// Destroys every client, server, session, schema and simulator in the process. An editor calls this before it
    /// reloads its scripts, because the library itself cannot be unloaded. No other thread may be using any of those
    /// objects.
    pub fn netcode_destroy_all();
    /// Sends the log to a function, which gets a NETCODE_LOG_LEVEL and one line without a line ending. Use it from
    /// languages that cannot write the variadic function that netcode_set_printf_function needs. It overrides that
    /// function until it is set to NULL.
    pub fn netcode_set_log_function(function: Option<unsafe extern "C" fn(level: c_int, line: *const c_char)>);
    /// Returns a sentence that explains the last failure on this thread, or "" if there has been none. A call that
    /// succeeds does not clear it, so check the call's result first. The text belongs to the library, and is valid until
    /// the thread's next failure.
    pub fn netcode_last_error() -> *const c_char;
    /// Returns the NETCODE_ERROR_ code of the last failure on this thread. Codes do not change between releases, so test
    /// the code and not the sentence.
    pub fn netcode_last_error_code() -> c_int;
    /// Sets the NETCODE_WIRE version of the tokens that netcode_generate_connect_token makes, for the whole process. The
    /// default is 1.03.
    pub fn netcode_set_token_version(version: c_int) -> c_int;
    /// Makes a server accept tokens of only one NETCODE_WIRE version. The default, NETCODE_WIRE_ANY, accepts both.
    pub fn netcode_server_accept_only(server: *mut netcode_server_t, version: c_int) -> c_int;
    /// Returns the NETCODE_WIRE version that a client uses, or 0 for a free slot or a loopback client.
    pub fn netcode_server_client_version(server: *mut netcode_server_t, client_index: c_int) -> c_int;
    /// Makes a server also accept tokens that are sealed with another private key, which is copied. You choose key_id,
    /// and the config's key has id 0. It fails if the id is in use, or the server already has NETCODE_MAX_KEYS.
    ///
    /// To change keys without dropping a player, first add the new key to every server. Then switch the backend to the
    /// new key. Remove the old key once its tokens have expired.
    pub fn netcode_server_add_key(server: *mut netcode_server_t, key_id: u32, key: *const u8) -> c_int;
    /// Removes a key, and wipes it from memory. Clients that joined with the key stay connected. It fails if there is no
    /// such key.
    pub fn netcode_server_remove_key(server: *mut netcode_server_t, key_id: u32) -> c_int;
    /// Returns the id of the key that sealed a client's token. A free slot gives 0, which is also the id of the config's
    /// key.
    pub fn netcode_server_client_key_id(server: *mut netcode_server_t, client_index: c_int) -> u32;
    /// Saves system calls on a server with many clients. While batching is on, netcode_server_send_packet only queues a
    /// copy of the packet. The queue is sent at netcode_server_flush, at the server's next command such as
    /// netcode_server_update, or once it holds 64 KiB. Batching is off by default.
    pub fn netcode_server_set_batching(server: *mut netcode_server_t, on: c_int);
    /// Sends the packets that batching has queued. Call it after a frame's last send.
    pub fn netcode_server_flush(server: *mut netcode_server_t);
    /// Return how many datagrams have been refused for a NETCODE_REFUSED reason, or 0 for an unknown reason. These count
    /// datagrams, and not clients: a refused client repeats its request ten times a second.
    pub fn netcode_server_refusals(server: *mut netcode_server_t, reason: c_int) -> u64;
    /// Return how many datagrams have been refused for a NETCODE_REFUSED reason, or 0 for an unknown reason. These count
    /// datagrams, and not clients: a refused client repeats its request ten times a second.
    pub fn netcode_client_refusals(client: *mut netcode_client_t, reason: c_int) -> u64;
    /// Creates a network inside the process, for tests, or returns NULL. Put it in the network_simulator field of each
    /// client's, server's or session's config. They then open no socket, and reach each other at exactly the addresses
    /// that they were created with.
    ///
    /// The network has no faults until conditions are set, and the same seed gives the same faults. Its clock is the
    /// latest time that was passed to any of its users, so a test can run faster than real time.
    pub fn netcode_network_simulator_create(seed: u64) -> *mut netcode_network_simulator_t;
    /// Sets the faults for datagrams that are sent from now on. If a value is out of range, it fails and changes nothing.
    pub fn netcode_network_simulator_set_conditions(simulator: *mut netcode_network_simulator_t, conditions: *const netcode_conditions_t) -> c_int;
    /// Frees the handle. The network keeps working for the clients, servers and sessions that use it. NULL is ignored.
    pub fn netcode_network_simulator_destroy(simulator: *mut netcode_network_simulator_t);
    /// Compiles a schema from YAML or JSON. A mistake fails as INVALID_SCHEMA, and the error gives its line, column and
    /// cause. A compiled schema never changes, so any number of sessions and threads may share it.
    pub fn netcode_schema_create(text: *const c_char) -> *mut netcode_schema_t;
    /// Compiles a schema from a file's contents, which may be UTF-16 and need no terminating zero. The name appears in
    /// error messages.
    pub fn netcode_schema_create_named(name: *const c_char, text: *const c_void, bytes: usize) -> *mut netcode_schema_t;
    /// Frees the handle. Sessions that use the schema keep working. NULL is ignored.
    pub fn netcode_schema_destroy(schema: *mut netcode_schema_t);
    /// Look up a record type, a channel or a message type by name. Each returns the index that other functions take,
    /// which is the position in the schema counting from 0, or -1 if there is no such name.
    pub fn netcode_schema_record_type(schema: *mut netcode_schema_t, name: *const c_char) -> c_int;
    /// Look up a record type, a channel or a message type by name. Each returns the index that other functions take,
    /// which is the position in the schema counting from 0, or -1 if there is no such name.
    pub fn netcode_schema_channel(schema: *mut netcode_schema_t, name: *const c_char) -> c_int;
    /// Look up a record type, a channel or a message type by name. Each returns the index that other functions take,
    /// which is the position in the schema counting from 0, or -1 if there is no such name.
    pub fn netcode_schema_message_type(schema: *mut netcode_schema_t, name: *const c_char) -> c_int;
    /// Looks up a role by name. Returns the index that netcode_player_set_role takes, or -1.
    pub fn netcode_schema_role(schema: *mut netcode_schema_t, name: *const c_char) -> c_int;
    /// Returns a hash of the schema's meaning. A client that has the same revision as its server must also have the same
    /// hash, or it is refused as SCHEMA_MISMATCH.
    pub fn netcode_schema_hash(schema: *mut netcode_schema_t) -> u64;
    /// Describes one of a schema's structs. To list them all, count up from index 0 until the call fails. Record types
    /// come first, so a record type's index is also the index of its struct.
    pub fn netcode_schema_struct(schema: *mut netcode_schema_t, index: c_int, info: *mut netcode_struct_info_t) -> c_int;
    /// Describes one value of a struct. index runs from 0 to the struct's value_count - 1.
    pub fn netcode_schema_value(schema: *mut netcode_schema_t, struct_index: c_int, index: c_int, info: *mut netcode_value_info_t) -> c_int;
    /// Fills a struct with the schema's defaults. Start each new input or message this way, because a default need not be
    /// zero. bytes must be the struct's size.
    pub fn netcode_schema_defaults(schema: *mut netcode_schema_t, struct_index: c_int, fields: *mut c_void, bytes: usize) -> c_int;
    /// Writes the name of an enum's value, a flag's bit or an optional group into a buffer of NETCODE_MAX_NAME + 1 bytes.
    /// type_name names the enum, the flags or, for an optional group, the record type.
    pub fn netcode_schema_member_name(schema: *mut netcode_schema_t, type_name: *const c_char, index: c_int, name: *mut c_char) -> c_int;
    /// Looks up a row, a message, a response such as "AskResponse", or "Input". Returns its struct_index, or -1.
    pub fn netcode_schema_struct_index(schema: *mut netcode_schema_t, name: *const c_char) -> c_int;
    /// Returns the size of a struct's largest encoding, or -1.
    pub fn netcode_schema_max_encoded_bytes(schema: *mut netcode_schema_t, struct_index: c_int) -> c_int;
    /// Encodes every field that is not local, at the schema's precision. Returns how many bytes it wrote to out, or -1.
    ///
    /// baseline is NULL, or an earlier value of the struct that the receiver has too. The encoding is then a delta from it,
    /// if that is shorter. bytes is the size of the struct.
    ///
    /// It fails as TOO_LARGE if the encoding needs more than capacity, and as INVALID_ARGUMENT if a value is outside its
    /// range or is not a number.
    pub fn netcode_schema_encode(schema: *mut netcode_schema_t, struct_index: c_int, fields: *const c_void, baseline: *const c_void, bytes: usize, out: *mut c_void, capacity: usize) -> c_int;
    /// Decodes one struct from the start of data into fields, and leaves its local fields alone. Returns how many bytes of
    /// data it took, or -1. So several encodings can follow one another in a packet.
    ///
    /// baseline is the one that the sender used, either as it was or as it was decoded. It may be fields itself.
    ///
    /// The data need not be trusted: either every value is within its range, or the call fails as MALFORMED.
    pub fn netcode_schema_decode(schema: *mut netcode_schema_t, struct_index: c_int, fields: *mut c_void, baseline: *const c_void, bytes: usize, data: *const c_void, data_bytes: usize) -> c_int;
    /// Fills a config with the defaults, which are for a standalone game. C and C++ use the macro. Bindings call the
    /// function with the size of their own struct.
    pub fn netcode_session_config_init(config: *mut netcode_session_config_t, size: usize);
    /// Lists the settings that are unsafe in a game that ships, such as insecure joins or a weak key. Returns their
    /// number, or -1. It writes a line for each into text, as far as they fit. text may be NULL if bytes is 0.
    pub fn netcode_session_config_hazards(config: *const netcode_session_config_t, text: *mut c_char, bytes: usize) -> c_int;
    /// Estimates the memory that a session with this schema and config would need. It opens no socket.
    pub fn netcode_session_config_memory(schema: *mut netcode_schema_t, config: *const netcode_session_config_t, memory: *mut netcode_memory_t) -> c_int;
    /// Starts a session, or returns NULL. time is the present time, on the clock that you will pass to
    /// netcode_session_receive. A server listens at once, and its first tick is due at that time. A client is idle until
    /// it is told to connect.
    pub fn netcode_session_create(schema: *mut netcode_schema_t, config: *const netcode_session_config_t, time: f64) -> *mut netcode_session_t;
    /// Disconnects every peer at once, and frees the session and its tables. To let pending messages arrive first, use
    /// netcode_session_shutdown. NULL is ignored.
    pub fn netcode_session_destroy(session: *mut netcode_session_t);
    /// Returns the session's NETCODE_SESSION mode, or -1. A client that takes over as the host becomes a LISTEN_SERVER.
    pub fn netcode_session_mode(session: *mut netcode_session_t) -> c_int;
    /// Returns the port that the config's first address was bound to, or 0 if there is no socket.
    pub fn netcode_session_port(session: *mut netcode_session_t) -> u16;
    /// Begins a frame: reads the network, applies updates and notices timeouts. time is the present time in seconds, such
    /// as netcode_time(). While a client is connected, the library changes its tables only here and in
    /// netcode_session_tick.
    ///
    /// Play goes on if the clock steps. A step back counts as no time. A sudden gap of over a second skips ticks, but
    /// counts as only a quarter of a second towards timeouts.
    pub fn netcode_session_receive(session: *mut netcode_session_t, time: f64);
    /// Takes the next event, and returns 1. Returns 0 if there is none. Poll in every frame: a reliable message takes up
    /// its sender's queue until its event has been polled.
    pub fn netcode_session_poll(session: *mut netcode_session_t, event: *mut netcode_event_t) -> c_int;
    /// Ends the running tick and captures its state. If another tick is due, it fills in tick and returns 1, and the game
    /// then steps its records once. Keep calling until it returns 0, because that last call updates the drawn state. Rows
    /// that change outside this loop belong to the next tick. A client has ticks only while it is admitted.
    ///
    /// A rollback uses the same loop. If a client has run tick 20 and learns that it mispredicted tick 17, it gets ticks
    /// 18, 19 and 20 with replay set, and then tick 21 when that is due.
    pub fn netcode_session_tick(session: *mut netcode_session_t, tick: *mut netcode_tick_t) -> c_int;
    /// Ends a frame: encodes, encrypts and sends packets to every peer. A client must call it too, to send its input and
    /// acknowledge what it received.
    pub fn netcode_session_send(session: *mut netcode_session_t);
    /// Stops connections from timing out while the game runs no frames, as when it loads a level. It sends each peer one
    /// packet, and does nothing else.
    ///
    /// Call it about once a second from any thread, even while another thread is using the session. With host_transport,
    /// the calling thread may also call netcode_session_drain. It fails once the session is destroyed.
    pub fn netcode_session_keep_alive(session: *mut netcode_session_t) -> c_int;
    /// Starts a new level on a server. It destroys every record that is not persistent, and drops all inputs, commands
    /// and history. Connections, channels and streams stay open.
    ///
    /// Each player gets LEVEL_STARTED with the name, and the server then gets CLIENT_READY for each player. The name is
    /// UTF-8 of up to NETCODE_MAX_LEVEL_NAME bytes, or NULL.
    pub fn netcode_session_change_level(session: *mut netcode_session_t, name: *const c_char) -> c_int;
    /// Returns the number of the current level, counting from 1, or 0 on a client that is not admitted.
    pub fn netcode_session_level(session: *mut netcode_session_t) -> u64;
    /// Tells the server that this peer's player has loaded a level. Pass the level of the LEVEL_STARTED event. A server
    /// with wait_for_ready sends no records of the level before this call. It does nothing if the server has moved on to
    /// another level.
    pub fn netcode_session_ready(session: *mut netcode_session_t, level: u64) -> c_int;
    /// Sets the input of this peer's player. fields is the struct of the schema's input, and bytes is its size. Call it
    /// once in each frame, before the tick loop.
    ///
    /// Each new tick takes the last input that was set, and applies it after the config's input_delay. A bool or a flag
    /// is true if any call since the previous tick had it true. So if one frame sets "fire" and the next clears it, with
    /// no tick between them, the next tick still fires.
    ///
    /// A bool with "event: true" counts presses: each call that has it true is one press. So set it only in the frame in
    /// which the key goes down, and not while the key is held. The server's game sees each press in exactly one tick, which
    /// is a later tick if packets are lost. Presses that are waiting when a level or a connection ends are dropped.
    pub fn netcode_input_set(session: *mut netcode_session_t, fields: *const c_void, bytes: usize) -> c_int;
    /// Returns a player's input for the running tick, rounded as the server sees it. Returns NULL for a free player slot
    /// and for the server. A client has only its own input, unless the schema has lockstep or relay_inputs. With the
    /// second, it has the input of each player of whom it holds a record, which must be of a type with a predicted field
    /// if the schema has any.
    ///
    /// Unless missing is NULL, it is set to 1 if the input for this tick has not arrived. A missing input repeats the
    /// last one for a quarter of a second, and then returns to the schema's defaults. Events are never repeated. For
    /// example, at 60 ticks a second, a player whose connection stalls walks on for 15 ticks and then stops.
    pub fn netcode_input_get(session: *mut netcode_session_t, client_index: c_int, missing: *mut c_int) -> *const c_void;
    /// Makes a client leave any server, and start to join the server in a connect token of NETCODE_CONNECT_TOKEN_BYTES.
    /// It does not wait: keep running frames until CONNECTED or DISCONNECTED. A malformed token fails at once, as
    /// INVALID_TOKEN.
    pub fn netcode_session_connect(session: *mut netcode_session_t, connect_token: *const u8) -> c_int;
    /// Joins without a token, for development. The server's config must have allow_insecure_joins. If the address has a
    /// name, that is looked up while frames run. A failed look-up ends in DISCONNECTED with NO_ANSWER, and the event's
    /// data says why.
    pub fn netcode_session_connect_insecure(session: *mut netcode_session_t, server_address: *const c_char, client_id: u64) -> c_int;
    /// Makes a connect token for this server, so that a game with no backend can pass it to a player through a lobby. It
    /// writes NETCODE_CONNECT_TOKEN_BYTES to connect_token. The token expires after five minutes.
    ///
    /// address is where the client can reach the server, and the client looks up any name in it. NULL means the server's
    /// own addresses and its host_handle. user_data is NETCODE_USER_DATA_BYTES, or NULL. The call fails if the private
    /// key is all zeros.
    pub fn netcode_session_invite(session: *mut netcode_session_t, client_id: u64, address: *const c_char, user_data: *const u8, connect_token: *mut u8) -> c_int;
    /// Makes a client leave its server at once, or stop joining. It does not wait for pending messages.
    pub fn netcode_session_disconnect(session: *mut netcode_session_t) -> c_int;
    /// Closes a session's connections gracefully. Pending reliable messages, and streams that have been sent in full, get
    /// up to the given seconds to arrive. Each peer is then told the code and the text, which are the game's own.
    ///
    /// Keep running frames until a client gets DISCONNECTED, or a server gets SHUT_DOWN. A server admits nobody after
    /// this call, and one that has a successor hands the game over to it. A second call, with 0 seconds, gives that up, and
    /// the successor goes on from its last copy of the world.
    ///
    /// Here and below, text is UTF-8 of up to NETCODE_MAX_REASON_TEXT bytes, or NULL.
    pub fn netcode_session_shutdown(session: *mut netcode_session_t, code: c_int, text: *const c_char, seconds: f64) -> c_int;
    /// Answer a JOIN_REQUESTED event, in this frame or a later one. Both fail if the client has gone. A rejected client
    /// is told NETCODE_REASON_REJECTED with the code and the text.
    pub fn netcode_session_admit(session: *mut netcode_session_t, request_id: u64) -> c_int;
    /// Answer a JOIN_REQUESTED event, in this frame or a later one. Both fail if the client has gone. A rejected client
    /// is told NETCODE_REASON_REJECTED with the code and the text.
    pub fn netcode_session_reject(session: *mut netcode_session_t, request_id: u64, code: c_int, text: *const c_char) -> c_int;
    /// Returns the slot of this peer's own player, or -1 on a dedicated server or a client that is not admitted.
    pub fn netcode_session_client_index(session: *mut netcode_session_t) -> c_int;
    /// Returns the server's number of player slots. A client knows this only while it is admitted.
    pub fn netcode_session_max_clients(session: *mut netcode_session_t) -> c_int;
    /// On a server: describes the player in a slot, or returns NULL. The player can be read from its join until the first
    /// receive after its CLIENT_LEFT was polled.
    pub fn netcode_session_client(session: *mut netcode_session_t, client_index: c_int) -> *const netcode_client_info_t;
    /// Removes a remote player from a server. The player is told NETCODE_REASON_KICKED with the code and the text. The
    /// server accepts nothing more from the player, but events that are already queued stay. Reliable messages to the
    /// player get two seconds to arrive, and then the server gets CLIENT_LEFT.
    pub fn netcode_session_kick(session: *mut netcode_session_t, client_index: c_int, code: c_int, text: *const c_char) -> c_int;
    /// Makes a server stop waiting for a player who has left, or who is in a loaded save, as if rejoin_grace had run out.
    pub fn netcode_session_end_grace(session: *mut netcode_session_t, client_id: u64) -> c_int;
    /// Asks whether a server is keeping a record for a player who may rejoin. If so, it writes the player's client id and
    /// returns 1. Otherwise it returns 0, or -1 on failure.
    pub fn netcode_record_kept_for(session: *mut netcode_session_t, id: u64, client_id: *mut u64) -> c_int;
    /// Rotate a server's private keys, as netcode_server_add_key and netcode_server_remove_key do. key_id must be below
    /// 2^32 - 2. An observer key and allow_insecure_joins each use one of the NETCODE_MAX_KEYS places. A new host uses
    /// one more, and the id 2^32 - 3, for the few seconds until its players have followed it.
    pub fn netcode_session_add_key(session: *mut netcode_session_t, key_id: u32, key: *const u8) -> c_int;
    /// Rotate a server's private keys, as netcode_server_add_key and netcode_server_remove_key do. key_id must be below
    /// 2^32 - 2. An observer key and allow_insecure_joins each use one of the NETCODE_MAX_KEYS places. A new host uses
    /// one more, and the id 2^32 - 3, for the few seconds until its players have followed it.
    pub fn netcode_session_remove_key(session: *mut netcode_session_t, key_id: u32) -> c_int;
    /// Creates a record on a server, and returns its id. An id is the same on every peer, is never 0, and is below 2^53,
    /// so a double can hold it. owner is a player slot or NETCODE_OWNER_SERVER. The fields start at their defaults, with
    /// no optional group present. It fails as TABLE_FULL if the type is at its capacity.
    ///
    /// Inside a tick, a client can create a record of a type that it predicts, such as its own bullet. That record has a
    /// provisional id. If the server creates the same type for the same owner in the same tick, the client gets
    /// RECORD_REPLACED with the real id. Otherwise the provisional record is destroyed.
    ///
    /// In lockstep, a client's ticks can do to records all that a server's can.
    pub fn netcode_record_create(session: *mut netcode_session_t, type_: c_int, owner: c_int) -> u64;
    /// Destroys a record on a server. Another record can be created in its place at once, and clients still get its last
    /// state. Inside a tick, a client can destroy a record that it predicts. That record comes back if the server does
    /// not destroy it too.
    pub fn netcode_record_destroy(session: *mut netcode_session_t, id: u64) -> c_int;
    /// On a server: gives a record to a player slot or to NETCODE_OWNER_SERVER. Writes from the previous owner that are
    /// still on their way are ignored.
    pub fn netcode_record_set_owner(session: *mut netcode_session_t, id: u64, owner: c_int) -> c_int;
    /// Returns a record's row, to read or write, or NULL if this peer does not hold the record. That includes the target
    /// of a ref field which has yet to arrive. The row stays at the same address while the record is held.
    ///
    /// A server's writes are sent. A client's are sent only if it owns the record and the field has "write: owner". Any
    /// other write on a client stays local until an update overwrites it.
    pub fn netcode_record_data(session: *mut netcode_session_t, id: u64) -> *mut c_void;
    /// Returns a record's table slot on this peer, or -1 if this peer does not hold the record.
    pub fn netcode_record_slot(session: *mut netcode_session_t, id: u64) -> c_int;
    /// Returns the record type that is encoded in an id, whether or not the record exists. The id 0 gives -1.
    pub fn netcode_record_type(id: u64) -> c_int;
    /// Returns the address of one value in a row, by a path such as "pack\[2\].weight". It also describes the value, unless
    /// info is NULL. It fails if this peer does not hold the record, or there is no such path.
    pub fn netcode_record_value(session: *mut netcode_session_t, id: u64, path: *const c_char, info: *mut netcode_value_info_t) -> *mut c_void;
    /// On a server: adds an optional group of fields to a record, or removes the group if present is 0. Groups are
    /// numbered from 0, in the order in which the schema first names them. Removing a group resets its fields to their
    /// defaults.
    pub fn netcode_record_set_present(session: *mut netcode_session_t, id: u64, optional: c_int, present: c_int) -> c_int;
    /// On a server: gives a record a number of the game's choosing, such as the id of an object placed in the level.
    /// netcode_record_find then finds the record on any peer. 0 means no key. It fails if another record has the key.
    pub fn netcode_record_set_key(session: *mut netcode_session_t, id: u64, key: u64) -> c_int;
    /// Returns the id of the record that has a key, or 0 if this peer holds no such record.
    pub fn netcode_record_find(session: *mut netcode_session_t, key: u64) -> u64;
    /// Returns the id of a record of this type that a player owns, or 0 if this peer holds none. Call it before spawning
    /// a player, who may already have a character from a rejoin, a save or an earlier level. The server has no player
    /// slot, so a client_index of -1 gives 0.
    pub fn netcode_record_owned_by(session: *mut netcode_session_t, record_type: c_int, client_index: c_int) -> u64;
    /// Returns a record type's table, or NULL if there is no such type.
    pub fn netcode_session_table(session: *mut netcode_session_t, type_: c_int) -> *const netcode_table_t;
    /// Attaches a record to another, or detaches it if parent is 0, and keeps it where it is in the world. It rewrites
    /// the fields of the record's transform. The parent's type needs a transform too. It fails as INVALID_ARGUMENT if it
    /// would make a cycle, nest too deeply, or put the position outside its range.
    ///
    /// A client can call it inside a tick for a record whose position it predicts, and at any time for its own record if
    /// the parent field has "write: owner".
    pub fn netcode_record_set_parent(session: *mut netcode_session_t, id: u64, parent: u64) -> c_int;
    /// Writes where a record is, according to its row and those of its ancestors. It fails as NO_RECORD if this peer does
    /// not hold the record.
    pub fn netcode_record_transform(session: *mut netcode_session_t, id: u64, transform: *mut netcode_transform_t) -> c_int;
    /// Writes where a record is to be drawn in this frame. A child is on its parent, wherever that is drawn, and a change
    /// of parent is smoothed over the config's correction_time. It fails as NO_RECORD if the record is not being drawn.
    pub fn netcode_record_drawn_transform(session: *mut netcode_session_t, id: u64, transform: *mut netcode_transform_t) -> c_int;
    /// Do the same for every record of a type, in one call. transforms has an element for each table slot, and count must
    /// be at least the table's slots. The first function writes the slots that have an id in ids, and the second those
    /// that have one in drawn_ids.
    pub fn netcode_session_transforms(session: *mut netcode_session_t, type_: c_int, transforms: *mut netcode_transform_t, count: c_int) -> c_int;
    /// Do the same for every record of a type, in one call. transforms has an element for each table slot, and count must
    /// be at least the table's slots. The first function writes the slots that have an id in ids, and the second those
    /// that have one in drawn_ids.
    pub fn netcode_session_drawn_transforms(session: *mut netcode_session_t, type_: c_int, transforms: *mut netcode_transform_t, count: c_int) -> c_int;
    /// On a server: switches one client's prediction of one record on or off, whatever the schema says. The record's type
    /// needs predicted fields. The table's "simulated" follows on that client, and the record is drawn moving smoothly
    /// between the present and the past.
    pub fn netcode_player_set_prediction(session: *mut netcode_session_t, client_index: c_int, id: u64, prediction: c_int) -> c_int;
    /// Lists the predicted records whose rows the server's state has changed just before the running tick. A game that
    /// keeps those values in an engine of its own copies them there before it steps. Returns their number, which is the
    /// tick's "corrected", or -1. It writes up to max_ids of them.
    pub fn netcode_session_corrected(session: *mut netcode_session_t, ids: *mut u64, max_ids: c_int) -> c_int;
    /// Inside a tick: keeps a copy of some bytes, such as a physics engine's state at the end of that tick, for as long
    /// as a rollback can return there. It does nothing on a peer that never rolls back, so a server can call it too.
    pub fn netcode_engine_state_save(session: *mut netcode_session_t, data: *const c_void, bytes: usize) -> c_int;
    /// Copies out the bytes that were saved for a tick, such as a rolled_back_to. Returns their size, or 0 if there are
    /// none, or -1. If that size is more than capacity, it copies nothing. data may be NULL if capacity is 0.
    pub fn netcode_engine_state_load(session: *mut netcode_session_t, tick: u64, data: *mut c_void, capacity: usize) -> c_int;
    /// Returns the row to draw for a record in this frame, or NULL if the record is not being drawn.
    pub fn netcode_record_drawn(session: *mut netcode_session_t, id: u64) -> *const c_void;
    /// Returns the time at which records that are not predicted are drawn, in ticks. For example, 7.5 is halfway from the
    /// end of tick 7 to the end of tick 8. It is 0 if the tables have no separate drawn arrays.
    pub fn netcode_session_draw_time(session: *mut netcode_session_t) -> f64;
    /// Marks a jump, such as a respawn, so that the record is not interpolated from its last state to its next. A client
    /// calls it too, for a record that it predicts or whose interpolated fields it writes.
    pub fn netcode_record_teleport(session: *mut netcode_session_t, id: u64) -> c_int;
    /// Lag compensation: copies a record into row as a player saw it when making the running tick's input. bytes is the
    /// row's size. Returns 1, or 0 if the record did not exist at that time, or -1 on failure.
    ///
    /// For example, a player who was drawing tick 94.5 fires with the input for tick 100. In tick 100, the server gets
    /// the target as it was at tick 94.5, and can test the shot against that.
    ///
    /// Records that the player predicts are not rewound, and nothing is rewound for NETCODE_OWNER_SERVER. The call does
    /// not check that the record was in the player's scope. A client can rewind to its own view, and gets the same result
    /// as the server.
    pub fn netcode_record_rewind(session: *mut netcode_session_t, client_index: c_int, id: u64, row: *mut c_void, bytes: usize) -> c_int;
    /// Like netcode_record_rewind, for where the player saw a record in the world. Each ancestor is rewound too. So a
    /// player on a raft that it does not predict saw itself somewhere other than it is now, and its rays start there.
    pub fn netcode_record_rewind_transform(session: *mut netcode_session_t, client_index: c_int, id: u64, transform: *mut netcode_transform_t) -> c_int;
    /// Casts a ray through the world as a player saw it; see netcode_record_rewind. It writes the nearest hits, nearest
    /// first, and returns their number, or -1.
    ///
    /// type is a record type or NETCODE_ANY_TYPE. origin and direction are three doubles each, and direction need not
    /// have length 1. max_hits may be up to NETCODE_MAX_HITS. The ray passes through the player's own records, records
    /// that have since been destroyed, and records outside the player's scope.
    pub fn netcode_session_raycast(session: *mut netcode_session_t, client_index: c_int, type_: c_int, origin: *const f64, direction: *const f64, length: f64, hits: *mut netcode_hit_t, max_hits: c_int) -> c_int;
    /// For check_hashes and lockstep. On a server: returns the last tick whose hash was sent to a client, and writes that
    /// hash. On a client: does the same for the last tick that it could check, and ignores client_index. Returns 0 if
    /// there is no such tick.
    pub fn netcode_session_hashed_tick(session: *mut netcode_session_t, client_index: c_int, hash: *mut u64) -> u64;
    /// Put a record or a player in a room, or take it out if in is 0. A client holds a record only if they share a room.
    /// Any number is a room, and every record and player starts in room 0.
    pub fn netcode_record_set_room(session: *mut netcode_session_t, id: u64, room: u32, in_: c_int) -> c_int;
    /// Put a record or a player in a room, or take it out if in is 0. A client holds a record only if they share a room.
    /// Any number is a room, and every record and player starts in room 0.
    pub fn netcode_player_set_room(session: *mut netcode_session_t, client_index: c_int, room: u32, in_: c_int) -> c_int;
    /// Sets the point from which a client's interest radius is measured. position is three doubles, and the last is 0 in
    /// a two-dimensional world. NULL restores the default, which measures from each spatial record that the player owns.
    pub fn netcode_player_set_viewpoint(session: *mut netcode_session_t, client_index: c_int, position: *const f64) -> c_int;
    /// Includes a record in one client's scope or excludes it, whatever the rooms and the distance. BY_INTEREST removes
    /// the exception. A client always holds the singletons, and its own records unless they are attached to one that it
    /// does not hold.
    pub fn netcode_player_set_visibility(session: *mut netcode_session_t, client_index: c_int, id: u64, visibility: c_int) -> c_int;
    /// Multiply a record's priority by 0.01 to 100. When the budget cannot carry every change, records with a higher
    /// priority are updated more often. The first function applies to every client, and the second adds another factor
    /// for one client.
    pub fn netcode_record_set_priority(session: *mut netcode_session_t, id: u64, priority: f64) -> c_int;
    /// Multiply a record's priority by 0.01 to 100. When the budget cannot carry every change, records with a higher
    /// priority are updated more often. The first function applies to every client, and the second adds another factor
    /// for one client.
    pub fn netcode_player_set_priority(session: *mut netcode_session_t, client_index: c_int, id: u64, priority: f64) -> c_int;
    /// Grant a player a role, which lets it see the fields of that role's aspects, or revoke the grant if granted is 0. A
    /// grant covers every record, the records in one room, or one record. Grants are independent: revoking a role in a
    /// room leaves a grant on one record in place. The role "owner" comes only from owning a record.
    pub fn netcode_player_set_role(session: *mut netcode_session_t, client_index: c_int, role: c_int, granted: c_int) -> c_int;
    /// Grant a player a role, which lets it see the fields of that role's aspects, or revoke the grant if granted is 0. A
    /// grant covers every record, the records in one room, or one record. Grants are independent: revoking a role in a
    /// room leaves a grant on one record in place. The role "owner" comes only from owning a record.
    pub fn netcode_player_set_role_in_room(session: *mut netcode_session_t, client_index: c_int, role: c_int, room: u32, granted: c_int) -> c_int;
    /// Grant a player a role, which lets it see the fields of that role's aspects, or revoke the grant if granted is 0. A
    /// grant covers every record, the records in one room, or one record. Grants are independent: revoking a role in a
    /// room leaves a grant on one record in place. The role "owner" comes only from owning a record.
    pub fn netcode_player_set_role_on_record(session: *mut netcode_session_t, client_index: c_int, role: c_int, id: u64, granted: c_int) -> c_int;
    /// Undoes the write that a RECORD_WRITTEN event reported: the fields that the owner writes get back the values in
    /// that event's data. The owner's copy is then corrected, as it is after any change that the server makes to those
    /// fields.
    pub fn netcode_record_veto(session: *mut netcode_session_t, id: u64) -> c_int;
    /// Asks the server to make this peer's player the owner of a record whose type is "delegable". The server's game gets
    /// AUTHORITY_REQUESTED. If it calls netcode_record_set_owner, the player gets OWNER_CHANGED.
    pub fn netcode_record_request_authority(session: *mut netcode_session_t, id: u64) -> c_int;
    /// On a server: refuses an AUTHORITY_REQUESTED. The player gets AUTHORITY_DENIED.
    pub fn netcode_record_deny_authority(session: *mut netcode_session_t, id: u64, client_index: c_int) -> c_int;
    /// Gives a delegable record that this peer's player owns back to the server. The player's earlier writes and reliable
    /// messages to the record arrive first. So a player can set a ball's velocity and release the ball in one frame.
    pub fn netcode_record_release_authority(session: *mut netcode_session_t, id: u64) -> c_int;
    /// Asks the server to create a record that this peer's player will own. The type must have a client_quota. Returns
    /// the request_id of the CREATE_ANSWERED event that follows.
    pub fn netcode_record_request_create(session: *mut netcode_session_t, type_: c_int) -> u64;
    /// Asks the server to destroy a record that this peer's player owns. The type must have a client_quota.
    pub fn netcode_record_request_destroy(session: *mut netcode_session_t, id: u64) -> c_int;
    /// Saves a server's world. Returns the save, and writes its size to bytes. The memory belongs to the library, and is
    /// valid until the next call that returns a save or a clip, or until the session is destroyed.
    ///
    /// A client that has been a successor saves its last copy of the host's world, even after DISCONNECTED.
    pub fn netcode_session_save(session: *mut netcode_session_t, bytes: *mut usize) -> *const c_void;
    /// Saves a server's world to a file without stalling the game. The call only copies the tables, and another thread does
    /// the rest. The file at the path is replaced only by a complete save, and saves finish in order.
    ///
    /// Returns the request_id of the SAVE_FINISHED event that follows. It fails as QUEUE_FULL while four saves are
    /// unfinished. netcode_session_destroy waits for those, and logs any failure.
    pub fn netcode_session_save_file(session: *mut netcode_session_t, path: *const c_char) -> u64;
    /// Is like netcode_session_save_file, but the save is the data of the event, for the game to store where it likes.
    pub fn netcode_session_save_in_background(session: *mut netcode_session_t) -> u64;
    /// Replaces all of a server's records with those in a save. If the level has placed records, place them first.
    ///
    /// Each saved player gets back its records, rooms and roles: at once if its client id is connected, and otherwise
    /// when it joins, unless a rejoin_grace has run out by then. Each RECORD_CREATED event has the client_id of the saved
    /// owner, if there was one.
    ///
    /// The schema may have changed since the save, but a load that would drop or change stored data is refused unless the
    /// schema allows that. A damaged or refused save fails as INVALID_SAVE, and the world is unchanged.
    pub fn netcode_session_load(session: *mut netcode_session_t, save: *const c_void, bytes: usize) -> c_int;
    /// Gives a session the records of one type that come with the level, such as its trees. keys has count numbers, which
    /// all differ and are not 0, and rows has a struct for each. bytes is the size of all the rows. Call it on every peer,
    /// for each type, when the level has been loaded. Placing the same records again in that level does nothing.
    ///
    /// A server creates the records, with those keys. A client that has placed the same is sent only the records that have
    /// changed, and a save has only those too. A client whose records differ gets DESYNC, and is sent the server's.
    pub fn netcode_session_place(session: *mut netcode_session_t, type_: c_int, keys: *const u64, count: c_int, rows: *const c_void, bytes: usize) -> c_int;
    /// Makes a record belong to a client id for good, whoever owns it at the moment. It does not change the owner.
    ///
    /// If that player leaves while it owns the record, the server keeps the record until the player returns, however long
    /// that takes. If another player leaves with it, it goes back to its own.
    pub fn netcode_record_bind(session: *mut netcode_session_t, id: u64, client_id: u64) -> c_int;
    /// Makes a record belong to a client id for good, whoever owns it at the moment. It does not change the owner.
    ///
    /// If that player leaves while it owns the record, the server keeps the record until the player returns, however long
    /// that takes. If another player leaves with it, it goes back to its own.
    pub fn netcode_record_unbind(session: *mut netcode_session_t, id: u64) -> c_int;
    /// If a record is bound, writes the client id and returns 1. Otherwise it returns 0, or -1 on failure.
    pub fn netcode_record_bound_to(session: *mut netcode_session_t, id: u64, client_id: *mut u64) -> c_int;
    /// Saves one client id's records, whether or not that player is here. They are those that are parked with it or bound
    /// to it, those that it owns unless their type is delegable and does not park, and the children of all of those. It
    /// fails as NO_RECORD if there are none. The result is as for netcode_session_save.
    pub fn netcode_player_save(session: *mut netcode_session_t, client_id: u64, bytes: *mut usize) -> *const c_void;
    /// Adds the records of a netcode_player_save to a running world, as a client id's. They enter at once if the player is
    /// here, and are otherwise parked until it joins.
    ///
    /// The records get new ids, and their refs to each other follow. A ref to any other record is kept if that is a
    /// singleton, or has a key that is in this world too, and otherwise becomes 0. A merge that cannot be whole fails as
    /// TABLE_FULL or INVALID_SAVE, and the world is unchanged.
    pub fn netcode_player_merge(session: *mut netcode_session_t, client_id: u64, save: *const c_void, bytes: usize) -> c_int;
    /// Destroys all that netcode_player_save would save, and ends any wait for the client id. It is for a player who has
    /// moved to another server.
    pub fn netcode_player_forget(session: *mut netcode_session_t, client_id: u64) -> c_int;
    /// Records the game to a new file, from the next tick on. It fails as FILE if the file exists. A server records every
    /// record, with its private fields, and each message that it sends. A client records what it draws, without the
    /// fading of corrections, and each message that it gets. Requests and streams are left out. A crash loses at most a
    /// quarter of a second.
    ///
    /// Except in lockstep, a client's recording ends if the client becomes the host, so that it never has what was hidden
    /// from that player. To record as the host, stop it and start another.
    pub fn netcode_recording_start(session: *mut netcode_session_t, path: *const c_char) -> c_int;
    /// Finishes the recording, as destroying the session also does. It fails as FILE if any write has failed.
    pub fn netcode_recording_stop(session: *mut netcode_session_t) -> c_int;
    /// On a server with a clip_history: returns a recording of the last seconds as the player in the slot subject saw them,
    /// to be sent to the player in the slot receiver as a kill-cam. It has only the records, fields and messages that both
    /// were allowed at the time, and what reveal adds, which is 0 or some NETCODE_REVEAL bits. The result is as for
    /// netcode_session_save.
    pub fn netcode_session_clip(session: *mut netcode_session_t, subject: c_int, receiver: c_int, seconds: f64, reveal: c_int, bytes: *mut usize) -> *const c_void;
    /// Make a session of the mode PLAYBACK start a recording or a clip from its beginning, in place of any other. The bytes
    /// are copied. Run the usual frame: the tables, events and drawn rows follow the recording, and no record is simulated.
    ///
    /// The recording may be of another revision of the schema. One that is cut short plays up to the damage. One that
    /// cannot be played fails as INVALID_RECORDING.
    pub fn netcode_playback_open(session: *mut netcode_session_t, recording: *const c_void, bytes: usize) -> c_int;
    /// Make a session of the mode PLAYBACK start a recording or a clip from its beginning, in place of any other. The bytes
    /// are copied. Run the usual frame: the tables, events and drawn rows follow the recording, and no record is simulated.
    ///
    /// The recording may be of another revision of the schema. One that is cut short plays up to the damage. One that
    /// cannot be played fails as INVALID_RECORDING.
    pub fn netcode_playback_open_file(session: *mut netcode_session_t, path: *const c_char) -> c_int;
    /// Goes to a time from the start of the recording, or to its nearer end. The game gets an event for each record that
    /// differs, and none of the messages in between.
    pub fn netcode_playback_seek(session: *mut netcode_session_t, seconds: f64) -> c_int;
    /// Sets how many times faster than real time the recording plays. At 0 it is paused.
    pub fn netcode_playback_set_speed(session: *mut netcode_session_t, speed: f64) -> c_int;
    pub fn netcode_playback_status(session: *mut netcode_session_t, status: *mut netcode_playback_status_t) -> c_int;
    /// On a server: names a remote player who can take over as the host, after any that are already named. That player is
    /// sent the whole world several times a second, private fields included. It needs the host's revision of the schema.
    ///
    /// address is where the other players can reach it. NULL means where this host does, or its host_handle.
    pub fn netcode_session_add_successor(session: *mut netcode_session_t, client_index: c_int, address: *const c_char) -> c_int;
    /// Undoes that. A player who leaves is removed anyway. To end the game for everyone, remove every successor first.
    pub fn netcode_session_remove_successor(session: *mut netcode_session_t, client_index: c_int) -> c_int;
    /// On a server: returns the NETCODE_SUCCESSOR status of the player in a slot, or -1 on failure.
    pub fn netcode_session_successor(session: *mut netcode_session_t, client_index: c_int) -> c_int;
    /// Returns a recipient that means every player except one, as when the server passes on a chat message.
    pub fn netcode_to_all_but(client_index: c_int) -> c_int;
    /// Sends raw bytes on a channel. They are copied now, leave at netcode_session_send, and arrive as a BYTES event. If
    /// the call fails, for example as TOO_LARGE or QUEUE_FULL, no recipient gets the message, and the channel still
    /// works.
    ///
    /// One slow client cannot block a message to many for long. An unreliable message skips a client whose queue is full.
    /// A reliable message fails as QUEUE_FULL while that client is still reading. Once the client has read nothing for
    /// the config's stall_timeout, it is removed as TOO_SLOW, and the others get the message.
    pub fn netcode_channel_send(session: *mut netcode_session_t, to: c_int, channel: c_int, data: *const c_void, bytes: usize, options: *const netcode_send_options_t) -> c_int;
    /// Returns how many more bytes a channel's queue can take now, or -1. For many recipients, it returns the smallest of
    /// their figures.
    pub fn netcode_channel_space(session: *mut netcode_session_t, to: c_int, channel: c_int) -> c_int;
    /// Sends a typed message, which arrives as a MESSAGE event. fields is the message's struct, and bytes is its sizeof,
    /// or 0 if the message has no fields. Queues and errors are as for netcode_channel_send.
    pub fn netcode_message_send(session: *mut netcode_session_t, to: c_int, message_type: c_int, fields: *const c_void, bytes: usize, options: *const netcode_send_options_t) -> c_int;
    /// Sends many messages in one call. This is faster for small messages with many different recipients, types or keys,
    /// or that are addressed to records. Returns how many messages were queued, and never -1. If that is less than count,
    /// the next message failed, and netcode_last_error says why.
    pub fn netcode_session_send_batch(session: *mut netcode_session_t, batch: *const netcode_outgoing_t, count: c_int) -> c_int;
    /// Sends one peer a message that has a response in the schema. Returns a request_id, and exactly one RESPONSE or
    /// REQUEST_FAILED event with that id follows. Up to 1,024 requests can wait on each peer. The arguments are as for
    /// netcode_message_send.
    pub fn netcode_request_send(session: *mut netcode_session_t, to: c_int, message_type: c_int, fields: *const c_void, bytes: usize, options: *const netcode_send_options_t) -> u64;
    /// Answers a MESSAGE event that has a request_id, in this frame or a later one. fields is the response's struct, and
    /// bytes is its size.
    pub fn netcode_request_respond(session: *mut netcode_session_t, request_id: u64, fields: *const c_void, bytes: usize) -> c_int;
    /// Offers a file to one peer, which gets STREAM_OFFERED with the name, a UTF-8 label. The offer waits until the peer
    /// answers or the sender cancels. The session then reads the file as the connection has room. Returns the stream's
    /// id, which is valid until STREAM_ENDED.
    ///
    /// Up to 16 streams can be open to each peer. The call fails as QUEUE_FULL while the peer has too many stream events
    /// unread. The stream ends as FAILED if the file is rewritten before all of it has been read.
    pub fn netcode_stream_open_file(session: *mut netcode_session_t, to: c_int, name: *const c_char, path: *const c_char) -> u64;
    /// Offers a stream whose bytes the game supplies with netcode_stream_write. size is in bytes, or is
    /// NETCODE_STREAM_SIZE_UNKNOWN. Otherwise it is like netcode_stream_open_file.
    pub fn netcode_stream_open(session: *mut netcode_session_t, to: c_int, name: *const c_char, size: i64) -> u64;
    /// Gives a stream its next bytes. Returns how many the stream took, or -1. Write the rest in a later frame. A stream
    /// takes none until it is accepted.
    ///
    /// Always start from the first byte, even when resuming. The part that the receiver already has is hashed, but not
    /// sent.
    pub fn netcode_stream_write(session: *mut netcode_session_t, stream_id: u64, data: *const c_void, bytes: usize) -> i64;
    /// Ends a stream of unknown size after its last write. A stream of known size finishes by itself.
    pub fn netcode_stream_finish(session: *mut netcode_session_t, stream_id: u64) -> c_int;
    /// Accepts an offered stream into a file. Choose the path yourself: the stream's name comes from the peer, so never
    /// make a path from it. The call fails while another stream is being received into the same path.
    ///
    /// The bytes go to PATH.netcode-partial, which replaces the file at the path only when the stream is COMPLETE. After
    /// an unfinished stream the partial file stays, unless its bytes are wrong.
    ///
    /// If resume is not 0, the bytes in the partial file are not sent again. If there is no partial file, the file at the
    /// path is taken as the start of the stream.
    pub fn netcode_stream_accept_file(session: *mut netcode_session_t, stream_id: u64, path: *const c_char, resume: c_int) -> c_int;
    /// Accepts an offered stream, whose bytes then arrive as STREAM_DATA events. To resume, pass the bytes that you
    /// already have from the start of the stream, which are copied. Otherwise pass NULL and 0.
    pub fn netcode_stream_accept(session: *mut netcode_session_t, stream_id: u64, held: *const c_void, held_bytes: usize) -> c_int;
    /// Cancels a stream from either end, or refuses an offer. A sender cannot cancel once it has sent every byte.
    pub fn netcode_stream_cancel(session: *mut netcode_session_t, stream_id: u64) -> c_int;
    /// Returns how many of a stream's bytes have been transferred, or -1. A sender's count includes bytes that are still
    /// on their way.
    pub fn netcode_stream_progress(session: *mut netcode_session_t, stream_id: u64) -> i64;
    /// With host_transport: gives the session a datagram that the application has received. The session reads it at the
    /// next receive. from is the application's handle for the sender, which on a client must be the server's host_handle.
    ///
    /// It fails if 4 MiB are already waiting. Each datagram counts as its size rounded up to a multiple of 8, plus 40
    /// bytes.
    pub fn netcode_session_feed(session: *mut netcode_session_t, from: u64, datagram: *const c_void, bytes: usize) -> c_int;
    /// With host_transport: takes the next datagram that the application must send, and writes the recipient's handle and
    /// the datagram. The buffer must have NETCODE_MAX_DATAGRAM_BYTES. Returns the datagram's size, or 0 if there is none.
    ///
    /// Drain every datagram after each netcode_session_send. Once 16 MiB are waiting, counted as for
    /// netcode_session_feed, further datagrams are lost.
    pub fn netcode_session_drain(session: *mut netcode_session_t, to: *mut u64, datagram: *mut c_void) -> c_int;
    /// For testing: adds latency, loss and other faults to all of a session's transports, in each direction. NULL or
    /// zeros turn the faults off. Delays are accurate to the nearest frame.
    pub fn netcode_session_set_conditions(session: *mut netcode_session_t, conditions: *const netcode_conditions_t) -> c_int;
    /// On a client: starts a link to a host, replacing any earlier link, and returns the link's id. The offer follows as
    /// an ICE_EVENT_TEXT.
    pub fn netcode_ice_offer(session: *mut netcode_session_t, config: *const netcode_ice_config_t) -> u64;
    /// On a server: starts a link to the client that made an offer, and returns the link's id. That id is also the
    /// client's host_handle once it joins. The answer follows as an ICE_EVENT_TEXT.
    ///
    /// It fails as INVALID_ARGUMENT if the offer is malformed, and as QUEUE_FULL if the server already has two links for
    /// each player slot.
    pub fn netcode_ice_answer(session: *mut netcode_session_t, offer: *const c_char, config: *const netcode_ice_config_t) -> u64;
    /// On a client: takes the host's answer to the last offer. If the answer is bad, the link goes on waiting for
    /// another.
    pub fn netcode_ice_accept(session: *mut netcode_session_t, answer: *const c_char) -> c_int;
    /// Takes the next event of any link, or returns 0 if there is none. Call it in a loop, in each frame.
    pub fn netcode_ice_poll(session: *mut netcode_session_t, event: *mut netcode_ice_event_t) -> c_int;
    /// Closes a link once its queued datagrams have been sent. The link has no more events, and the peer is not told. It
    /// fails as NOT_CONNECTED if the link is already gone. A link stays open when a connection over it ends, and closes
    /// when its session is destroyed.
    pub fn netcode_ice_close(session: *mut netcode_session_t, link: u64) -> c_int;
    /// On a server: describes the connection to a player. On a client: describes the connection to the server, and
    /// ignores client_index. A local player has no round trip, loss or packets. Returns NULL if there is no such
    /// connection.
    pub fn netcode_session_connection_stats(session: *mut netcode_session_t, client_index: c_int) -> *const netcode_connection_stats_t;
    /// Describes one channel of a connection as it is now. The next call overwrites the result. It fails if there is no
    /// such connection or channel.
    pub fn netcode_channel_stats(session: *mut netcode_session_t, client_index: c_int, channel: c_int) -> *const netcode_channel_stats_t;
    /// Returns the session's totals.
    pub fn netcode_session_stats(session: *mut netcode_session_t) -> *const netcode_session_stats_t;
    /// Returns how many datagrams the session has refused for a NETCODE_REFUSED reason. See netcode_server_refusals.
    pub fn netcode_session_refusals(session: *mut netcode_session_t, reason: c_int) -> u64;
    /// Returns how many of a server's connections have ended for a NETCODE_REASON, before or after admission.
    pub fn netcode_session_endings(session: *mut netcode_session_t, reason: c_int) -> u64;
}
