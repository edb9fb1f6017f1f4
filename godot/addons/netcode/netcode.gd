class_name Netcode
extends NetcodeConstants
## The library's constants, and the functions that need no session.
##
## Start with [NetcodeSession] for a replicated game, or with [NetcodeMultiplayerPeer] for a game
## that uses Godot's own multiplayer. Client ids and other 64-bit numbers are [int]s, which are
## negative from 2^63 on.


## Returns the version of the library that is loaded.
static func get_version() -> String:
	return NetcodeNative.new().library_version()


## Returns a sentence that explains the last failure on this thread. A success does not clear it.
static func get_last_error() -> String:
	return NetcodeNative.new().last_error()


## Returns the code of the last failure on this thread, which says more than its [enum Error].
static func get_last_error_code() -> NetcodeConstants.ErrorCode:
	return NetcodeNative.new().last_error_code()


## Sets how much the library logs. By default it logs errors, such as a refused connection, and
## they appear as warnings. The other levels go to the standard output.
static func set_log_level(level: NetcodeConstants.LogLevel) -> void:
	NetcodeNative.new().log_level(level)


## Asks routers for low latency, for the sessions that start after this call.
static func enable_packet_tagging() -> void:
	NetcodeNative.new().enable_packet_tagging()


## Returns a new private key, from the system's secure random source.
static func generate_key() -> PackedByteArray:
	return NetcodeNative.new().random_key()


## Makes a connect token, as a backend does. Never ship the private key in a client.
## [br][br]The client tries the [param addresses] in turn. [param internal_addresses] are those that
## the servers have in their own configs, if they differ. [param user_data] is empty, or is
## [constant NetcodeConstants.USER_DATA_BYTES] that only the server can read.
static func generate_connect_token(
	addresses: PackedStringArray,
	client_id: int,
	protocol_id: int,
	private_key: PackedByteArray,
	user_data := PackedByteArray(),
	expire_seconds := DEFAULT_MAX_CONNECT_TOKEN_LIFETIME,
	timeout_seconds := 10,
	internal_addresses := PackedStringArray()
) -> PackedByteArray:
	return NetcodeNative.new().generate_connect_token(
		addresses,
		internal_addresses if internal_addresses else addresses,
		expire_seconds,
		timeout_seconds,
		client_id,
		protocol_id,
		private_key,
		user_data
	)


## Returns a recipient that means every player except one.
static func to_all_but(client_index: int) -> int:
	return NetcodeNative.new().to_all_but(client_index)
