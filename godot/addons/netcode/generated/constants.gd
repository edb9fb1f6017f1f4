# Code generated from the headers by bindings/generate. DO NOT EDIT.
class_name NetcodeConstants
extends RefCounted
## The library's constants. [Netcode] has them all, as in [code]Netcode.Mode.CLIENT[/code].

## Why a call failed.
enum ErrorCode {
	NONE = 0,
	INVALID_ARGUMENT = 1,
	## NULL, destroyed, or of another type
	INVALID_HANDLE = 2,
	OUT_OF_MEMORY = 3,
	SOCKET = 4,
	## the library does not work in a child made by fork, until it calls exec
	FORKED = 5,
	## a bug in the library: please report the text of [method Netcode.get_last_error]
	INTERNAL = 6,
	INVALID_TOKEN = 7,
	NOT_CONNECTED = 8,
	INVALID_SCHEMA = 9,
	## not for this kind of session, as when a client tries to kick a player
	WRONG_MODE = 10,
	## the record type is at its capacity
	TABLE_FULL = 11,
	NO_RECORD = 12,
	NO_CLIENT = 13,
	## the schema forbids it
	NOT_ALLOWED = 14,
	TOO_LARGE = 15,
	## try again in a later frame
	QUEUE_FULL = 16,
	NO_STREAM = 17,
	FILE = 18,
	INVALID_SAVE = 19,
	## the session's config has production set, which forbids it
	UNSAFE = 20,
	## the library was built without an option that the call needs
	NOT_BUILT = 21,
	INVALID_RECORDING = 22,
	## data that [method NetcodeSchema.decode] cannot read
	MALFORMED = 23,
	## another thread is in a call on the same session
	IN_USE = 24,
}

## How much is logged.
enum LogLevel {
	## the default
	NONE = 0,
	## refused connections, failed calls and misuse
	ERROR = 1,
	## also connections that begin and end
	INFO = 2,
	DEBUG = 3,
}

## A version of the connection protocol.
enum Wire {
	## Versions of the netcode protocol. A client uses the version of its token. 1.02 can repeat a
	## key and nonce (GHSA-8mrq-q9c6-h23v), so use it only while moving from a netcode library older
	## than 1.5.0.
	ANY = 0,
	## Versions of the netcode protocol. A client uses the version of its token. 1.02 can repeat a
	## key and nonce (GHSA-8mrq-q9c6-h23v), so use it only while moving from a netcode library older
	## than 1.5.0.
	V1_02 = 102,
	## Versions of the netcode protocol. A client uses the version of its token. 1.02 can repeat a
	## key and nonce (GHSA-8mrq-q9c6-h23v), so use it only while moving from a netcode library older
	## than 1.5.0.
	V1_03 = 103,
}

## Why a datagram or a connection was refused.
enum Refusal {
	## an impossible size, type or sequence
	MALFORMED = 0,
	## no connection or handshake at that address
	UNKNOWN_SENDER = 1,
	## it does not belong at this point of the connection
	UNEXPECTED = 2,
	## a duplicate or a replay attack, or too old to tell
	REPLAY = 3,
	## it fails authentication
	FORGERY = 4,
	## Why a connection was refused. These are also logged as errors, once a second for each reason.
	VERSION = 5,
	## Why a connection was refused. These are also logged as errors, once a second for each reason.
	PROTOCOL_ID = 6,
	## Why a connection was refused. These are also logged as errors, once a second for each reason.
	EXPIRED = 7,
	## the token is older than the server; see max_connect_token_lifetime
	BEFORE_START = 8,
	## Why a connection was refused. These are also logged as errors, once a second for each reason.
	WRONG_KEY = 9,
	## the token decrypts, but is malformed
	BAD_TOKEN = 10,
	## this server is not among the token's internal addresses
	WRONG_ADDRESS = 11,
	## a few follow each slow handshake; logged only as debug
	ADDRESS_CONNECTED = 12,
	## the token's client id is already connected
	CLIENT_CONNECTED = 13,
	## Why a connection was refused. These are also logged as errors, once a second for each reason.
	ALREADY_USED = 14,
	## too many unexpired tokens, in total or for this client id
	HISTORY_FULL = 15,
	## Why a connection was refused. These are also logged as errors, once a second for each reason.
	HANDSHAKES_FULL = 16,
	## the client answered a challenge from another handshake
	CHALLENGE = 17,
	## Why a connection was refused. These are also logged as errors, once a second for each reason.
	SERVER_FULL = 18,
	## a session's client has exceeded its rate limit
	TOO_FAST = 19,
	## from another machine, with a key that is not secret, such as all zeros
	NOT_LOCAL = 20,
	## The system dropped the datagram before a server could read it: the socket's buffer was full,
	## or it was junk in a flood. Only Linux counts these, and they are not logged.
	FLOOD = 21,
}

## What kind of peer a session is.
enum Mode {
	## one local player, in slot 0, and no network
	STANDALONE = 0,
	## remote players only
	DEDICATED_SERVER = 1,
	## remote players, and a local one who starts in slot 0
	LISTEN_SERVER = 2,
	## one player, who joins a server
	CLIENT = 3,
	## plays a recording, and has no network
	PLAYBACK = 4,
}

## What has happened in a session. A later library may give others, so a switch needs a default.
enum EventType {
	## On a server: a player has taken the slot client_index. For each slot, joins and leaves
	## alternate, and neither is ever lost.
	CLIENT_JOINED = 1,
	## On a server: a player has left. The slot is not reused until this event has been polled. At
	## the next receive, the records that the player still owns pass to the server, are parked or
	## are destroyed, as on_owner_leave says.
	CLIENT_LEFT = 2,
	## This peer's player has been admitted, on a client or as a server's local player.
	CONNECTED = 3,
	## On a client: the connection has ended, or could not be made. The client's tables are already
	## empty.
	DISCONNECTED = 4,
	## This peer now holds a record, whichever peer created it. Events are queued, so a record may
	## be gone by the time that any event about it is polled. Check
	## [method NetcodeSession.get_record] for null.
	RECORD_CREATED = 5,
	## A record that this peer held has been destroyed, whichever peer destroyed it. The data is the
	## record's last row, which the table no longer has. For example, if the server sets health to 0
	## and destroys the record in the same tick, the data has a health of 0. When a client predicts
	## the destruction, the event waits for the server.
	RECORD_DESTROYED = 6,
	## Events about records were dropped, because 65,536 were unread. The tables are still correct,
	## so read them to catch up.
	RECORDS_OVERFLOWED = 7,
	## A typed message has arrived, and the data is a Dictionary of its message_type. If request_id
	## is not 0, answer with [method NetcodeSession.request_respond]. [br][br] A command comes as
	## its tick begins, so poll inside the tick loop too. The client that sends a predicted command
	## also gets it then, with its own client_index, and again in each rollback over that tick.
	MESSAGE = 8,
	## Raw bytes have arrived on a channel, and are the data.
	BYTES = 9,
	## The request with this request_id has been answered. The data is a Dictionary of the response.
	RESPONSE = 10,
	## The request with this request_id will get no response. The reason is TIMED_OUT, or the reason
	## why the connection ended.
	REQUEST_FAILED = 11,
	## A peer offers a stream, and the data is the stream's name. Accept or cancel the stream.
	STREAM_OFFERED = 12,
	## On the sender: the offer was accepted. offset is the number of bytes that the receiver
	## already has.
	STREAM_ACCEPTED = 13,
	## The data is the stream's bytes from offset on. A stream that goes to a file has no such
	## events.
	STREAM_DATA = 14,
	## The last event of each stream, at both ends. result says how the stream ended, and the data
	## says so in words.
	STREAM_ENDED = 15,
	## On a server with an admission_timeout: a client asks to join, and the data is its
	## [method NetcodeSessionBase.get_client]. Pass the request_id to
	## [method NetcodeSessionBase.admit] or [method NetcodeSessionBase.reject].
	JOIN_REQUESTED = 16,
	## On a server: the last client has gone after [method NetcodeSessionBase.shutdown], so the
	## session can be destroyed. The reason is HOST_CHANGED if a successor has taken over. It also
	## comes unasked, with HOST_LOST, to a host that has been cut off for so long that a successor
	## may have.
	SHUT_DOWN = 17,
	## On a client: a record still exists, but the client gets no more updates of it. The row is
	## removed, or is frozen if its type has "on_exit: freeze". The data is the last row that the
	## client had.
	RECORD_LEFT_SCOPE = 18,
	## On a client: a frozen record is in scope again, and its row is being updated.
	RECORD_RETURNED = 19,
	## A record has a new owner, which is client_index.
	OWNER_CHANGED = 20,
	## A field that has "notify" in the schema has changed. The data is the field's name.
	FIELD_CHANGED = 21,
	## On a server: an owner has written to its record. The table has the new values, and the data
	## is the row from before the write. No other client sees the write until the tick is captured,
	## so the game can still correct the row or call [method NetcodeRecordBase.veto].
	RECORD_WRITTEN = 22,
	## On a server: the player in client_index asks to own a record. See
	## [method NetcodeRecordBase.request_authority].
	AUTHORITY_REQUESTED = 23,
	## The server has refused this player's request to own a record. If late is 1, it has instead
	## refused something that arrived after it took the record from this player: a reliable message
	## of message_type, or a write if that is -1.
	AUTHORITY_DENIED = 24,
	## Answers the [method NetcodeSessionBase.record_request_create] that returned this request_id.
	## record_id is the new record, which may arrive a little later, or 0 if the quota or the table
	## was full.
	CREATE_ANSWERED = 25,
	## On a client: the server has confirmed a provisional record. Its id changes from
	## provisional_id to record_id, and its row stays at the same address.
	RECORD_REPLACED = 26,
	## On a client: the cause of a rollback. tick, record_id and field say where the prediction
	## differed from the server's state. field is -1 if the client wrongly destroyed the record.
	## late is 1 if the server was missing one of this client's inputs.
	MISPREDICTED = 27,
	## A client's records did not match the server's hash of a tick, and have been corrected.
	## record_id and field give the first difference, as far as it is known.
	DESYNC = 28,
	## Tells a player which level to load, when it joins and at each change of level. The data is
	## the level's name. The records of the previous level are already gone. Once the level is
	## loaded, call [method NetcodeSessionBase.level_ready].
	LEVEL_STARTED = 29,
	## On a server: a player has entered the current level, or loading a save has left the player
	## with no character. Spawn a character unless [method NetcodeSession.get_owned] finds one.
	CLIENT_READY = 30,
	## This peer's player has every record that was in its scope when it entered the level. Lift the
	## loading screen now.
	VIEW_COMPLETE = 31,
	## On a server: client_id has not rejoined within rejoin_grace. Its records have passed to the
	## server or been destroyed, as their on_owner_leave says.
	GRACE_ENDED = 32,
	## Ticks have stopped, because the host has gone or is silent. A client gets this for each
	## successor that it tries, who is in client_index and client_id. A host gets it while it is so
	## cut off that it may be being replaced.
	HOST_LOST = 33,
	## The same host is in touch again, and the game goes on.
	HOST_RETURNED = 34,
	## The game goes on after tick, and the player in client_index is the host. If that is this
	## peer's player, the session is now a listen server, and its records have their old ids but may
	## be in other table slots, so fetch rows again. The reason is HOST_CHANGED, with the old host's
	## code and text, if nothing was lost. Otherwise it is HOST_LOST.
	HOST_CHANGED = 35,
	## Playback has reached the end of its recording.
	PLAYBACK_ENDED = 36,
	## The save with this request_id is done. If code is 0, the file has been written, or the data
	## is the save. Otherwise code is a [enum NetcodeConstants.ErrorCode], and the data says what
	## went wrong.
	SAVE_FINISHED = 37,
}

## Why a session's connection ended or a join was refused.
enum Reason {
	## Why a connection ended or a join was refused.
	NONE = 0,
	## the client disconnected
	LEFT = 1,
	## with the game's own code and text
	KICKED = 2,
	## Why a connection ended or a join was refused.
	SERVER_CLOSED = 3,
	## Why a connection ended or a join was refused.
	TIMED_OUT = 4,
	## there is no server, or it refused the token: see its log
	NO_ANSWER = 5,
	## or the token is older than the server: fetch another
	TOKEN_EXPIRED = 6,
	## Why a connection ended or a join was refused.
	SERVER_FULL = 7,
	## Why a connection ended or a join was refused.
	SCHEMA_MISMATCH = 8,
	## the two libraries have different wire formats
	LIBRARY_MISMATCH = 9,
	## usually, a netcode.h server that is not a session
	JOIN_TIMED_OUT = 10,
	## the peer broke the protocol or the schema's rules
	PROTOCOL_VIOLATION = 11,
	## with the game's own code and text
	REJECTED = 12,
	## it left a full queue unread, or fell behind in lockstep
	TOO_SLOW = 13,
	## the code is a revision that would be admitted
	CLIENT_TOO_OLD = 14,
	## the code is the server's revision
	CLIENT_TOO_NEW = 15,
	## the same client id has connected again
	REPLACED = 16,
	## the host has handed the game over to a successor
	HOST_CHANGED = 17,
	## the host crashed or was cut off
	HOST_LOST = 18,
}

## How a stream ended.
enum StreamResult {
	## the receiver has every byte, and their SHA-256 is the sender's
	COMPLETE = 1,
	## How a stream ended.
	REFUSED = 2,
	## How a stream ended.
	CANCELLED = 3,
	## the hashes differ, most likely because it was resumed from other bytes
	CORRUPT = 4,
	## one end could not read or write
	FAILED = 5,
	## the connection ended; a later stream can resume from what arrived
	INTERRUPTED = 6,
}

## What has happened to an ICE link.
enum IceEventType {
	## its offer or answer is ready for the lobby
	TEXT = 1,
	## it is open, with no relay
	DIRECT = 2,
	## it is open, through either side's TURN server
	RELAYED = 3,
	## it is gone, and the text says why
	FAILED = 4,
	## the client can follow that successor
	SUCCESSOR_LINKED = 5,
	## it cannot, and the text says why; the library tries again
	SUCCESSOR_UNREACHABLE = 6,
}

## Why an ICE link failed.
enum IceFailure {
	NONE = 0,
	## no network is up, or a relay_only link got no relay
	NO_ADDRESS = 1,
	NO_ANSWER = 2,
	NO_ROUTE = 3,
	## the link was open, and the peer stopped answering
	LOST = 4,
}

## An exception to the schema's rules on who predicts a record.
enum Prediction {
	OFF = -1,
	BY_SCHEMA = 0,
	ON = 1,
}

## The part that a value plays in its record type's transform.
enum TransformPart {
	## The part that a value plays in its record type's transform.
	NONE = 0,
	## The part that a value plays in its record type's transform.
	POSITION = 1,
	## The part that a value plays in its record type's transform.
	ROTATION = 2,
	## The part that a value plays in its record type's transform.
	PARENT = 3,
}

## An exception to rooms and distance.
enum Visibility {
	EXCLUDED = -1,
	BY_INTEREST = 0,
	INCLUDED = 1,
}

## How far a player is from being able to take over as the host.
enum SuccessorStatus {
	NONE = 0,
	## it lacks a whole copy of the world, or the players have yet to hear of it
	COPYING = 1,
	READY = 2,
}

enum Reveal {
	## the subject's own records, such as a sniper who was out of the victim's range
	OWNED = 1,
	## every record that the subject held
	SCOPE = 2,
	## the private fields that the subject could see, and the messages to it alone
	PRIVATE = 4,
}

enum StructKind {
	RECORD = 1,
	MESSAGE = 2,
	RESPONSE = 3,
	INPUT = 4,
}

enum ValueKind {
	## uint8_t
	BOOL = 1,
	## int32_t
	INT = 2,
	## int64_t
	INT64 = 3,
	## float[count]: a float, an angle, a vector or a rotation
	FLOAT = 4,
	## double[count]
	DOUBLE = 5,
	## uint64_t
	REF = 6,
	## char[count + 1]
	TEXT = 7,
	## a uint32_t length, and uint8_t[count]
	BYTES = 8,
	## int32_t, below count
	ENUM = 9,
	## uint32_t, of count bits
	FLAGS = 10,
}

enum Congestion {
	## follows delay and the delivery rate; random loss does not slow it
	ADAPTIVE = 0,
	## sends at the budget, whatever the network does
	FIXED = 1,
}

enum Extension {
	## packets use keys that the token does not reveal
	FORWARD_SECRECY = 1,
	## a connection survives a change of the client's address
	MIGRATION = 2,
	## packets grow to the size that the path carries
	PATH_MTU = 4,
	## a client may use two paths; see [enum NetcodeConstants.Multipath]
	MULTIPATH = 8,
}

enum Multipath {
	OFF = 0,
	## the second path is used while the first does not work
	FAILOVER = 1,
	## also, inputs and reliable messages of a priority above 0 go on both
	DUPLICATE = 2,
}

const CONNECT_TOKEN_BYTES: int = 2048
const KEY_BYTES: int = 32
const USER_DATA_BYTES: int = 256
const MAX_SERVERS_PER_CONNECT: int = 32
const MAX_ADDRESS_STRING_LENGTH: int = 256
const DEFAULT_MAX_CONNECT_TOKEN_LIFETIME: int = 30
const MAX_KEYS: int = 4
const MAX_NAME: int = 255
const SESSION_MAX_CLIENTS: int = 4096
const MAX_LEVEL_NAME: int = 128
const MAX_REASON_TEXT: int = 200
const OWNER_SERVER: int = -1
## How many ancestors a record may have.
const MAX_ATTACHMENT_DEPTH: int = 8
const MAX_ENGINE_STATE_BYTES: int = 16777216
const ANY_TYPE: int = -1
const MAX_HITS: int = 64
const MAX_PLAYBACK_SPEED: int = 64
const MAX_SUCCESSORS: int = 4
## from a client, or from a local player
const TO_SERVER: int = -1
## A message's recipient is a player slot, or one of these. ALL includes a local player.
const TO_ALL: int = -2
## The maximum size of a message. A channel's max_bytes can lower it.
const MAX_MESSAGE_BYTES: int = 1048576
const STREAM_SIZE_UNKNOWN: int = -1
const MAX_STREAM_NAME: int = 255
## The size of a buffer for [signal NetcodeSession.datagram_ready], and the most that may be
## fed. A session sends at most 1,200 bytes through the application's own transport, which may
## lose, duplicate and reorder datagrams.
const MAX_DATAGRAM_BYTES: int = 1232
## The maximum length of an offer or an answer, in bytes, without its terminating zero.
const MAX_ICE_TEXT: int = 1023
