# Code generated from the headers by bindings/generate. DO NOT EDIT.
@abstract
class_name NetcodeSessionBase
extends Node
## The signals and methods of [NetcodeSession] that follow the C API one for one.
##
## A method that fails prints the cause, which [method Netcode.get_last_error] also gives. A full
## queue is [constant ERR_BUSY], and is not printed.

## On a server: a player has taken the slot client_index. For each slot, joins and leaves
## alternate, and neither is ever lost.
signal client_joined(event: NetcodeEvent)
## On a server: a player has left. The slot is not reused until this event has been polled. At
## the next receive, the records that the player still owns pass to the server, are parked or
## are destroyed, as on_owner_leave says.
signal client_left(event: NetcodeEvent)
## This peer's player has been admitted, on a client or as a server's local player.
signal connected(event: NetcodeEvent)
## On a client: the connection has ended, or could not be made. The client's tables are already
## empty.
signal disconnected(event: NetcodeEvent)
## This peer now holds a record, whichever peer created it. Events are queued, so a record may
## be gone by the time that any event about it is polled. Check
## [method NetcodeSession.get_record] for null.
signal record_created(event: NetcodeEvent)
## A record that this peer held has been destroyed, whichever peer destroyed it. The data is the
## record's last row, which the table no longer has. For example, if the server sets health to 0
## and destroys the record in the same tick, the data has a health of 0. When a client predicts
## the destruction, the event waits for the server.
signal record_destroyed(event: NetcodeEvent)
## Events about records were dropped, because 65,536 were unread. The tables are still correct,
## so read them to catch up.
signal records_overflowed(event: NetcodeEvent)
## A typed message has arrived, and the data is a Dictionary of its message_type. If request_id
## is not 0, answer with [method NetcodeSession.request_respond]. [br][br] A command comes as
## its tick begins, so poll inside the tick loop too. The client that sends a predicted command
## also gets it then, with its own client_index, and again in each rollback over that tick.
signal message_received(event: NetcodeEvent)
## Raw bytes have arrived on a channel, and are the data.
signal bytes_received(event: NetcodeEvent)
## The request with this request_id has been answered. The data is a Dictionary of the response.
signal response_received(event: NetcodeEvent)
## The request with this request_id will get no response. The reason is TIMED_OUT, or the reason
## why the connection ended.
signal request_failed(event: NetcodeEvent)
## A peer offers a stream, and the data is the stream's name. Accept or cancel the stream.
signal stream_offered(event: NetcodeEvent)
## On the sender: the offer was accepted. offset is the number of bytes that the receiver
## already has.
signal stream_accepted(event: NetcodeEvent)
## The data is the stream's bytes from offset on. A stream that goes to a file has no such
## events.
signal stream_data(event: NetcodeEvent)
## The last event of each stream, at both ends. result says how the stream ended, and the data
## says so in words.
signal stream_ended(event: NetcodeEvent)
## On a server with an admission_timeout: a client asks to join, and the data is its
## [method NetcodeSessionBase.get_client]. Pass the request_id to
## [method NetcodeSessionBase.admit] or [method NetcodeSessionBase.reject].
signal join_requested(event: NetcodeEvent)
## On a server: the last client has gone after [method NetcodeSessionBase.shutdown], so the
## session can be destroyed. The reason is HOST_CHANGED if a successor has taken over. It also
## comes unasked, with HOST_LOST, to a host that has been cut off for so long that a successor
## may have.
signal shut_down(event: NetcodeEvent)
## On a client: a record still exists, but the client gets no more updates of it. The row is
## removed, or is frozen if its type has "on_exit: freeze". The data is the last row that the
## client had.
signal record_left_scope(event: NetcodeEvent)
## On a client: a frozen record is in scope again, and its row is being updated.
signal record_returned(event: NetcodeEvent)
## A record has a new owner, which is client_index.
signal owner_changed(event: NetcodeEvent)
## A field that has "notify" in the schema has changed. The data is the field's name.
signal field_changed(event: NetcodeEvent)
## On a server: an owner has written to its record. The table has the new values, and the data
## is the row from before the write. No other client sees the write until the tick is captured,
## so the game can still correct the row or call [method NetcodeRecordBase.veto].
signal record_written(event: NetcodeEvent)
## On a server: the player in client_index asks to own a record. See
## [method NetcodeRecordBase.request_authority].
signal authority_requested(event: NetcodeEvent)
## The server has refused this player's request to own a record. If late is 1, it has instead
## refused something that arrived after it took the record from this player: a reliable message
## of message_type, or a write if that is -1.
signal authority_denied(event: NetcodeEvent)
## Answers the [method NetcodeSessionBase.record_request_create] that returned this request_id.
## record_id is the new record, which may arrive a little later, or 0 if the quota or the table
## was full.
signal create_answered(event: NetcodeEvent)
## On a client: the server has confirmed a provisional record. Its id changes from
## provisional_id to record_id, and its row stays at the same address.
signal record_replaced(event: NetcodeEvent)
## On a client: the cause of a rollback. tick, record_id and field say where the prediction
## differed from the server's state. field is -1 if the client wrongly destroyed the record.
## late is 1 if the server was missing one of this client's inputs.
signal mispredicted(event: NetcodeEvent)
## A client's records did not match the server's hash of a tick, and have been corrected.
## record_id and field give the first difference, as far as it is known.
signal desync(event: NetcodeEvent)
## Tells a player which level to load, when it joins and at each change of level. The data is
## the level's name. The records of the previous level are already gone. Once the level is
## loaded, call [method NetcodeSessionBase.level_ready].
signal level_started(event: NetcodeEvent)
## On a server: a player has entered the current level, or loading a save has left the player
## with no character. Spawn a character unless [method NetcodeSession.get_owned] finds one.
signal client_ready(event: NetcodeEvent)
## This peer's player has every record that was in its scope when it entered the level. Lift the
## loading screen now.
signal view_complete(event: NetcodeEvent)
## On a server: client_id has not rejoined within rejoin_grace. Its records have passed to the
## server or been destroyed, as their on_owner_leave says.
signal grace_ended(event: NetcodeEvent)
## Ticks have stopped, because the host has gone or is silent. A client gets this for each
## successor that it tries, who is in client_index and client_id. A host gets it while it is so
## cut off that it may be being replaced.
signal host_lost(event: NetcodeEvent)
## The same host is in touch again, and the game goes on.
signal host_returned(event: NetcodeEvent)
## The game goes on after tick, and the player in client_index is the host. If that is this
## peer's player, the session is now a listen server, and its records have their old ids but may
## be in other table slots, so fetch rows again. The reason is HOST_CHANGED, with the old host's
## code and text, if nothing was lost. Otherwise it is HOST_LOST.
signal host_changed(event: NetcodeEvent)
## Playback has reached the end of its recording.
signal playback_ended(event: NetcodeEvent)
## The save with this request_id is done. If code is 0, the file has been written, or the data
## is the save. Otherwise code is a [enum NetcodeConstants.ErrorCode], and the data says what
## went wrong.
signal save_finished(event: NetcodeEvent)

const _SIGNALS: Dictionary[int, StringName] = {
	NetcodeConstants.EventType.CLIENT_JOINED: &"client_joined",
	NetcodeConstants.EventType.CLIENT_LEFT: &"client_left",
	NetcodeConstants.EventType.CONNECTED: &"connected",
	NetcodeConstants.EventType.DISCONNECTED: &"disconnected",
	NetcodeConstants.EventType.RECORD_CREATED: &"record_created",
	NetcodeConstants.EventType.RECORD_DESTROYED: &"record_destroyed",
	NetcodeConstants.EventType.RECORDS_OVERFLOWED: &"records_overflowed",
	NetcodeConstants.EventType.MESSAGE: &"message_received",
	NetcodeConstants.EventType.BYTES: &"bytes_received",
	NetcodeConstants.EventType.RESPONSE: &"response_received",
	NetcodeConstants.EventType.REQUEST_FAILED: &"request_failed",
	NetcodeConstants.EventType.STREAM_OFFERED: &"stream_offered",
	NetcodeConstants.EventType.STREAM_ACCEPTED: &"stream_accepted",
	NetcodeConstants.EventType.STREAM_DATA: &"stream_data",
	NetcodeConstants.EventType.STREAM_ENDED: &"stream_ended",
	NetcodeConstants.EventType.JOIN_REQUESTED: &"join_requested",
	NetcodeConstants.EventType.SHUT_DOWN: &"shut_down",
	NetcodeConstants.EventType.RECORD_LEFT_SCOPE: &"record_left_scope",
	NetcodeConstants.EventType.RECORD_RETURNED: &"record_returned",
	NetcodeConstants.EventType.OWNER_CHANGED: &"owner_changed",
	NetcodeConstants.EventType.FIELD_CHANGED: &"field_changed",
	NetcodeConstants.EventType.RECORD_WRITTEN: &"record_written",
	NetcodeConstants.EventType.AUTHORITY_REQUESTED: &"authority_requested",
	NetcodeConstants.EventType.AUTHORITY_DENIED: &"authority_denied",
	NetcodeConstants.EventType.CREATE_ANSWERED: &"create_answered",
	NetcodeConstants.EventType.RECORD_REPLACED: &"record_replaced",
	NetcodeConstants.EventType.MISPREDICTED: &"mispredicted",
	NetcodeConstants.EventType.DESYNC: &"desync",
	NetcodeConstants.EventType.LEVEL_STARTED: &"level_started",
	NetcodeConstants.EventType.CLIENT_READY: &"client_ready",
	NetcodeConstants.EventType.VIEW_COMPLETE: &"view_complete",
	NetcodeConstants.EventType.GRACE_ENDED: &"grace_ended",
	NetcodeConstants.EventType.HOST_LOST: &"host_lost",
	NetcodeConstants.EventType.HOST_RETURNED: &"host_returned",
	NetcodeConstants.EventType.HOST_CHANGED: &"host_changed",
	NetcodeConstants.EventType.PLAYBACK_ENDED: &"playback_ended",
	NetcodeConstants.EventType.SAVE_FINISHED: &"save_finished",
}

var _native := NetcodeNative.new()


## Returns the session's [enum NetcodeConstants.Mode] mode, or -1. A client that takes over as
## the host becomes a LISTEN_SERVER.
func get_mode() -> int:
	return _native.session_mode()


## Returns the port that the config's first address was bound to, or 0 if there is no socket.
func get_port() -> int:
	return _native.session_port()


## Starts a new level on a server. It destroys every record that is not persistent, and drops
## all inputs, commands and history. Connections, channels and streams stay open. [br][br] Each
## player gets LEVEL_STARTED with the name, and the server then gets CLIENT_READY for each
## player. The name is UTF-8 of up to [constant NetcodeConstants.MAX_LEVEL_NAME] bytes, or
## empty.
func change_level(label: String = "") -> Error:
	return _native.session_change_level(label)


## Returns the number of the current level, counting from 1, or 0 on a client that is not
## admitted.
func get_level() -> int:
	return _native.session_level()


## Tells the server that this peer's player has loaded a level. Pass the level of the
## LEVEL_STARTED event. A server with wait_for_ready sends no records of the level before this
## call. It does nothing if the server has moved on to another level.
func level_ready(level: int) -> Error:
	return _native.session_ready(level)


## Makes a client leave any server, and start to join the server in a connect token of
## [constant NetcodeConstants.CONNECT_TOKEN_BYTES]. It does not wait: keep running frames until
## CONNECTED or DISCONNECTED. A malformed token fails at once, as INVALID_TOKEN.
func connect_with_token(connect_token: PackedByteArray) -> Error:
	return _native.session_connect(connect_token)


## Joins without a token, for development. The server's config must have allow_insecure_joins.
## If the address has a name, that is looked up while frames run. A failed look-up ends in
## DISCONNECTED with NO_ANSWER, and the event's data says why.
func connect_insecure(server_address: String, client_id: int) -> Error:
	return _native.session_connect_insecure(server_address, client_id)


## Makes a connect token for this server, so that a game with no backend can pass it to a player
## through a lobby. The token expires after five minutes. [br][br] address is where the client
## can reach the server, and the client looks up any name in it. An empty value means the
## server's own addresses and its host_handle. user_data is
## [constant NetcodeConstants.USER_DATA_BYTES], or empty. The call fails if the private key is
## all zeros. [br][br] After a failure, the result is an empty array.
func invite(client_id: int, address: String = "", user_data: PackedByteArray = PackedByteArray()) -> PackedByteArray:
	return _native.session_invite(client_id, address, user_data)


## Makes a client leave its server at once, or stop joining. It does not wait for pending
## messages.
func disconnect_from_server() -> Error:
	return _native.session_disconnect()


## Closes a session's connections gracefully. Pending reliable messages, and streams that have
## been sent in full, get up to the given seconds to arrive. Each peer is then told the code and
## the text, which are the game's own. [br][br] Keep running frames until a client gets
## DISCONNECTED, or a server gets SHUT_DOWN. A server admits nobody after this call, and one
## that has a successor hands the game over to it. A second call, with 0 seconds, gives that up,
## and the successor goes on from its last copy of the world. [br][br] Here and below, text is
## UTF-8 of up to [constant NetcodeConstants.MAX_REASON_TEXT] bytes, or empty.
func shutdown(code: int = 0, text: String = "", seconds: float = 2.0) -> Error:
	return _native.session_shutdown(code, text, seconds)


## Answer a JOIN_REQUESTED event, in this frame or a later one. Both fail if the client has
## gone. A rejected client is told [code]Netcode.Reason.REJECTED[/code] with the code and the
## text.
func admit(request_id: int) -> Error:
	return _native.session_admit(request_id)


## Answer a JOIN_REQUESTED event, in this frame or a later one. Both fail if the client has
## gone. A rejected client is told [code]Netcode.Reason.REJECTED[/code] with the code and the
## text.
func reject(request_id: int, code: int = 0, text: String = "") -> Error:
	return _native.session_reject(request_id, code, text)


## Returns the slot of this peer's own player, or -1 on a dedicated server or a client that is
## not admitted.
func get_client_index() -> int:
	return _native.session_client_index()


## Returns the server's number of player slots. A client knows this only while it is admitted.
func get_max_clients() -> int:
	return _native.session_max_clients()


## On a server: describes the player in a slot, or returns an empty Dictionary. The player can
## be read from its join until the first receive after its CLIENT_LEFT was polled. [br][br] The
## result has these keys: [br]- [code]client_id[/code] (int) [br]- [code]user_data[/code]
## (PackedByteArray) [br]- [code]host_handle[/code] (int) The client's handle on the
## application's transport, or its ICE link. With either, address is of type NONE. [br]-
## [code]address[/code] (String) [br]- [code]revision[/code] (int) The revision of the client's
## schema, and the build in its config. The client reports both, and could lie. [br]-
## [code]build[/code] (int) [br]- [code]ready[/code] (bool) 1 once the player has entered the
## current level.
func get_client(client_index: int) -> Dictionary:
	return _native.session_client(client_index)


## Removes a remote player from a server. The player is told [code]Netcode.Reason.KICKED[/code]
## with the code and the text. The server accepts nothing more from the player, but events that
## are already queued stay. Reliable messages to the player get two seconds to arrive, and then
## the server gets CLIENT_LEFT.
func kick(client_index: int, code: int = 0, text: String = "") -> Error:
	return _native.session_kick(client_index, code, text)


## Makes a server stop waiting for a player who has left, or who is in a loaded save, as if
## rejoin_grace had run out.
func end_grace(client_id: int) -> Error:
	return _native.session_end_grace(client_id)


## Rotate a server's private keys, as [code]netcode_server_add_key[/code] and
## [code]netcode_server_remove_key[/code] do. key_id must be below 2^32 - 2. An observer key and
## allow_insecure_joins each use one of the [constant NetcodeConstants.MAX_KEYS] places. A new
## host uses one more, and the id 2^32 - 3, for the few seconds until its players have followed
## it.
func add_key(key_id: int, key: PackedByteArray) -> Error:
	return _native.session_add_key(key_id, key)


## Rotate a server's private keys, as [code]netcode_server_add_key[/code] and
## [code]netcode_server_remove_key[/code] do. key_id must be below 2^32 - 2. An observer key and
## allow_insecure_joins each use one of the [constant NetcodeConstants.MAX_KEYS] places. A new
## host uses one more, and the id 2^32 - 3, for the few seconds until its players have followed
## it.
func remove_key(key_id: int) -> Error:
	return _native.session_remove_key(key_id)


## On a server: switches one client's prediction of one record on or off, whatever the schema
## says. The record's type needs predicted fields. The table's "simulated" follows on that
## client, and the record is drawn moving smoothly between the present and the past.
func player_set_prediction(client_index: int, id: int, prediction: int) -> Error:
	return _native.player_set_prediction(client_index, id, prediction)


## Inside a tick: keeps a copy of some bytes, such as a physics engine's state at the end of
## that tick, for as long as a rollback can return there. It does nothing on a peer that never
## rolls back, so a server can call it too.
func engine_state_save(data: PackedByteArray) -> Error:
	return _native.engine_state_save(data)


## Returns the time at which records that are not predicted are drawn, in ticks. For example,
## 7.5 is halfway from the end of tick 7 to the end of tick 8. It is 0 if the tables have no
## separate drawn arrays.
func get_draw_time() -> float:
	return _native.session_draw_time()


## Put a record or a player in a room, or take it out if in is 0. A client holds a record only
## if they share a room. Any number is a room, and every record and player starts in room 0.
func player_set_room(client_index: int, room: int, inside: bool = true) -> Error:
	return _native.player_set_room(client_index, room, inside)


## Sets the point from which a client's interest radius is measured. position is a Vector2 or a
## Vector3, and the last is 0 in a two-dimensional world. null restores the default, which
## measures from each spatial record that the player owns.
func player_set_viewpoint(client_index: int, position: Variant = null) -> Error:
	return _native.player_set_viewpoint(client_index, position)


## Includes a record in one client's scope or excludes it, whatever the rooms and the distance.
## BY_INTEREST removes the exception. A client always holds the singletons, and its own records
## unless they are attached to one that it does not hold.
func player_set_visibility(client_index: int, id: int, visibility: int) -> Error:
	return _native.player_set_visibility(client_index, id, visibility)


## Multiply a record's priority by 0.01 to 100. When the budget cannot carry every change,
## records with a higher priority are updated more often. The first function applies to every
## client, and the second adds another factor for one client.
func player_set_priority(client_index: int, id: int, priority: float) -> Error:
	return _native.player_set_priority(client_index, id, priority)


## Grant a player a role, which lets it see the fields of that role's aspects, or revoke the
## grant if granted is 0. A grant covers every record, the records in one room, or one record.
## Grants are independent: revoking a role in a room leaves a grant on one record in place. The
## role "owner" comes only from owning a record.
func player_set_role(client_index: int, role: StringName, granted: bool = true) -> Error:
	return _native.player_set_role(client_index, role, granted)


## Grant a player a role, which lets it see the fields of that role's aspects, or revoke the
## grant if granted is 0. A grant covers every record, the records in one room, or one record.
## Grants are independent: revoking a role in a room leaves a grant on one record in place. The
## role "owner" comes only from owning a record.
func player_set_role_in_room(client_index: int, role: StringName, room: int, granted: bool = true) -> Error:
	return _native.player_set_role_in_room(client_index, role, room, granted)


## Grant a player a role, which lets it see the fields of that role's aspects, or revoke the
## grant if granted is 0. A grant covers every record, the records in one room, or one record.
## Grants are independent: revoking a role in a room leaves a grant on one record in place. The
## role "owner" comes only from owning a record.
func player_set_role_on_record(client_index: int, role: StringName, id: int, granted: bool = true) -> Error:
	return _native.player_set_role_on_record(client_index, role, id, granted)


## Asks the server to create a record that this peer's player will own. The type must have a
## client_quota. Returns the request_id of the CREATE_ANSWERED event that follows. [br][br]
## After a failure, the result is 0.
func record_request_create(type: StringName) -> int:
	return _native.record_request_create(type)


## Saves a server's world. Returns the save. [br][br] A client that has been a successor saves
## its last copy of the host's world, even after DISCONNECTED. [br][br] After a failure, the
## result is an empty array.
func save() -> PackedByteArray:
	return _native.session_save()


## Saves a server's world to a file without stalling the game. The call only copies the tables,
## and another thread does the rest. The file at the path is replaced only by a complete save,
## and saves finish in order. [br][br] Returns the request_id of the SAVE_FINISHED event that
## follows. It fails as QUEUE_FULL while four saves are unfinished. [method NetcodeSession.stop]
## waits for those, and logs any failure. [br][br] After a failure, the result is 0.
func save_file(path: String) -> int:
	return _native.session_save_file(ProjectSettings.globalize_path(path))


## Is like [method NetcodeSessionBase.save_file], but the save is the data of the event, for the
## game to store where it likes. [br][br] After a failure, the result is 0.
func save_in_background() -> int:
	return _native.session_save_in_background()


## Replaces all of a server's records with those in a save. If the level has placed records,
## place them first. [br][br] Each saved player gets back its records, rooms and roles: at once
## if its client id is connected, and otherwise when it joins, unless a rejoin_grace has run out
## by then. Each RECORD_CREATED event has the client_id of the saved owner, if there was one.
## [br][br] The schema may have changed since the save, but a load that would drop or change
## stored data is refused unless the schema allows that. A damaged or refused save fails as
## INVALID_SAVE, and the world is unchanged.
func load_save(bytes: PackedByteArray) -> Error:
	return _native.session_load(bytes)


## Saves one client id's records, whether or not that player is here. They are those that are
## parked with it or bound to it, those that it owns unless their type is delegable and does not
## park, and the children of all of those. It fails as NO_RECORD if there are none. [br][br]
## After a failure, the result is an empty array.
func player_save(client_id: int) -> PackedByteArray:
	return _native.player_save(client_id)


## Adds the records of a [method NetcodeSessionBase.player_save] to a running world, as a client
## id's. They enter at once if the player is here, and are otherwise parked until it joins.
## [br][br] The records get new ids, and their refs to each other follow. A ref to any other
## record is kept if that is a singleton, or has a key that is in this world too, and otherwise
## becomes 0. A merge that cannot be whole fails as TABLE_FULL or INVALID_SAVE, and the world is
## unchanged.
func player_merge(client_id: int, bytes: PackedByteArray) -> Error:
	return _native.player_merge(client_id, bytes)


## Destroys all that [method NetcodeSessionBase.player_save] would save, and ends any wait for
## the client id. It is for a player who has moved to another server.
func player_forget(client_id: int) -> Error:
	return _native.player_forget(client_id)


## Records the game to a new file, from the next tick on. It fails as FILE if the file exists. A
## server records every record, with its private fields, and each message that it sends. A
## client records what it draws, without the fading of corrections, and each message that it
## gets. Requests and streams are left out. A crash loses at most a quarter of a second.
## [br][br] Except in lockstep, a client's recording ends if the client becomes the host, so
## that it never has what was hidden from that player. To record as the host, stop it and start
## another.
func recording_start(path: String) -> Error:
	return _native.recording_start(ProjectSettings.globalize_path(path))


## Finishes the recording, as destroying the session also does. It fails as FILE if any write
## has failed.
func recording_stop() -> Error:
	return _native.recording_stop()


## On a server with a clip_history: returns a recording of the last seconds as the player in the
## slot subject saw them, to be sent to the player in the slot receiver as a kill-cam. It has
## only the records, fields and messages that both were allowed at the time, and what reveal
## adds, which is 0 or some [enum NetcodeConstants.Reveal] bits. [br][br] After a failure, the
## result is an empty array.
func clip(subject: int, receiver: int, seconds: float, reveal: int = 0) -> PackedByteArray:
	return _native.session_clip(subject, receiver, seconds, reveal)


## Make a session of the mode PLAYBACK start a recording or a clip from its beginning, in place
## of any other. The bytes are copied. Run the usual frame: the tables, events and drawn rows
## follow the recording, and no record is simulated. [br][br] The recording may be of another
## revision of the schema. One that is cut short plays up to the damage. One that cannot be
## played fails as INVALID_RECORDING.
func playback_open(recording: PackedByteArray) -> Error:
	return _native.playback_open(recording)


## Make a session of the mode PLAYBACK start a recording or a clip from its beginning, in place
## of any other. The bytes are copied. Run the usual frame: the tables, events and drawn rows
## follow the recording, and no record is simulated. [br][br] The recording may be of another
## revision of the schema. One that is cut short plays up to the damage. One that cannot be
## played fails as INVALID_RECORDING.
func playback_open_file(path: String) -> Error:
	return _native.playback_open_file(ProjectSettings.globalize_path(path))


## Goes to a time from the start of the recording, or to its nearer end. The game gets an event
## for each record that differs, and none of the messages in between.
func playback_seek(seconds: float) -> Error:
	return _native.playback_seek(seconds)


## Sets how many times faster than real time the recording plays. At 0 it is paused.
func playback_set_speed(speed: float) -> Error:
	return _native.playback_set_speed(speed)


## The result has these keys: [br]- [code]position[/code] (float) In seconds from the start of
## the recording. [br]- [code]duration[/code] (float) [br]- [code]speed[/code] (float) [br]-
## [code]is_cut[/code] (bool) 1 if the recording is damaged or unfinished. duration is then that
## of the part which can be played. [br][br] After a failure, the result is an empty Dictionary.
func playback_status() -> Dictionary:
	return _native.playback_status()


## On a server: names a remote player who can take over as the host, after any that are already
## named. That player is sent the whole world several times a second, private fields included.
## It needs the host's revision of the schema. [br][br] address is where the other players can
## reach it. An empty value means where this host does, or its host_handle.
func add_successor(client_index: int, address: String = "") -> Error:
	return _native.session_add_successor(client_index, address)


## Undoes that. A player who leaves is removed anyway. To end the game for everyone, remove
## every successor first.
func remove_successor(client_index: int) -> Error:
	return _native.session_remove_successor(client_index)


## On a server: returns the [enum NetcodeConstants.SuccessorStatus] status of the player in a
## slot, or -1 on failure. [br][br] After a failure, the result is -1.
func get_successor(client_index: int) -> int:
	return _native.session_successor(client_index)


## Sends raw bytes on a channel. They are copied now, leave at the end of the frame, and arrive
## as a BYTES event. If the call fails, for example as TOO_LARGE or QUEUE_FULL, no recipient
## gets the message, and the channel still works. [br][br] One slow client cannot block a
## message to many for long. An unreliable message skips a client whose queue is full. A
## reliable message fails as QUEUE_FULL while that client is still reading. Once the client has
## read nothing for the config's stall_timeout, it is removed as TOO_SLOW, and the others get
## the message. [br][br] [param options] may have these keys: [br]- [code]key[/code] (int) On a
## channel with several keys: the sequence that the message belongs to. Messages are ordered
## only within a key, so a lost message under key 1 does not delay those under key 2. [br]-
## [code]record_id[/code] (int) Addresses the message to a record that the sender holds, or is
## 0. The message then reaches only peers that hold the record. A reliable message is handled
## after the record's present state has arrived, and before the record's removal is reported.
## For example, if the server opens a door and then sends "Creak" to it, a client that has the
## door in scope sees it open before it handles "Creak". [br]- [code]update[/code] (bool) On an
## ordered_with_updates channel: if this is not 0, the message is an update. Updates are
## unreliable, and a newer update supersedes an older one. [br]- [code]timeout[/code] (float)
## How many seconds a request waits for its response. 0 means 10.
func channel_send(to: int, channel: StringName, data: PackedByteArray, options: Dictionary = {}) -> Error:
	return _native.channel_send(to, channel, data, options)


## Returns how many more bytes a channel's queue can take now, or -1. For many recipients, it
## returns the smallest of their figures. [br][br] After a failure, the result is -1.
func channel_space(to: int, channel: StringName) -> int:
	return _native.channel_space(to, channel)


## Offers a file to one peer, which gets STREAM_OFFERED with the name, a UTF-8 label. The offer
## waits until the peer answers or the sender cancels. The session then reads the file as the
## connection has room. Returns the stream's id, which is valid until STREAM_ENDED. [br][br] Up
## to 16 streams can be open to each peer. The call fails as QUEUE_FULL while the peer has too
## many stream events unread. The stream ends as FAILED if the file is rewritten before all of
## it has been read. [br][br] After a failure, the result is 0.
func stream_open_file(to: int, label: String, path: String) -> int:
	return _native.stream_open_file(to, label, ProjectSettings.globalize_path(path))


## Offers a stream whose bytes the game supplies with [method NetcodeSessionBase.stream_write].
## size is in bytes, or is [constant NetcodeConstants.STREAM_SIZE_UNKNOWN]. Otherwise it is like
## [method NetcodeSessionBase.stream_open_file]. [br][br] After a failure, the result is 0.
func stream_open(to: int, label: String, size: int = NetcodeConstants.STREAM_SIZE_UNKNOWN) -> int:
	return _native.stream_open(to, label, size)


## Gives a stream its next bytes. Returns how many the stream took, or -1. Write the rest in a
## later frame. A stream takes none until it is accepted. [br][br] Always start from the first
## byte, even when resuming. The part that the receiver already has is hashed, but not sent.
## [br][br] After a failure, the result is -1.
func stream_write(stream_id: int, data: PackedByteArray) -> int:
	return _native.stream_write(stream_id, data)


## Ends a stream of unknown size after its last write. A stream of known size finishes by
## itself.
func stream_finish(stream_id: int) -> Error:
	return _native.stream_finish(stream_id)


## Accepts an offered stream into a file. Choose the path yourself: the stream's name comes from
## the peer, so never make a path from it. The call fails while another stream is being received
## into the same path. [br][br] The bytes go to PATH.netcode-partial, which replaces the file at
## the path only when the stream is COMPLETE. After an unfinished stream the partial file stays,
## unless its bytes are wrong. [br][br] If resume is not 0, the bytes in the partial file are
## not sent again. If there is no partial file, the file at the path is taken as the start of
## the stream.
func stream_accept_file(stream_id: int, path: String, resume: bool = false) -> Error:
	return _native.stream_accept_file(stream_id, ProjectSettings.globalize_path(path), resume)


## Accepts an offered stream, whose bytes then arrive as STREAM_DATA events. To resume, pass the
## bytes that you already have from the start of the stream, which are copied. Otherwise pass
## nothing.
func stream_accept(stream_id: int, held: PackedByteArray = PackedByteArray()) -> Error:
	return _native.stream_accept(stream_id, held)


## Cancels a stream from either end, or refuses an offer. A sender cannot cancel once it has
## sent every byte.
func stream_cancel(stream_id: int) -> Error:
	return _native.stream_cancel(stream_id)


## Returns how many of a stream's bytes have been transferred, or -1. A sender's count includes
## bytes that are still on their way. [br][br] After a failure, the result is -1.
func stream_progress(stream_id: int) -> int:
	return _native.stream_progress(stream_id)


## With host_transport: gives the session a datagram that the application has received. The
## session reads it at the next receive. from is the application's handle for the sender, which
## on a client must be the server's host_handle. [br][br] It fails if 4 MiB are already waiting.
## Each datagram counts as its size rounded up to a multiple of 8, plus 40 bytes.
func feed(from: int, datagram: PackedByteArray) -> Error:
	return _native.session_feed(from, datagram)


## For testing: adds latency, loss and other faults to all of a session's transports, in each
## direction. An empty Dictionary turns the faults off. Delays are accurate to the nearest
## frame. [br][br] [param conditions] may have these keys: [br]- [code]bytes_per_second[/code]
## (int) Limits the bandwidth, counting 28 bytes of headers for each datagram. 0 is no limit.
## [br]- [code]queue[/code] (float) The longest that a datagram waits for a link of limited
## bandwidth. A datagram that would wait longer is lost. 0 means 0.1. [br]- [code]latency[/code]
## (float) The one-way delay. [br]- [code]jitter[/code] (float) The maximum random delay that is
## added to the latency. Jitter does not reorder datagrams. [br]- [code]loss[/code] (float) The
## share of datagrams that are lost. [br]- [code]loss_burst[/code] (float) The mean number of
## datagrams that are lost in a row. 0 makes each loss independent. [br]- [code]duplicate[/code]
## (float) The chance that a datagram arrives twice. [br]- [code]reorder[/code] (float) The
## chance that a datagram is held back, so that later datagrams can pass it. [br]-
## [code]reorder_delay[/code] (float) The maximum time for which such a datagram is held back. 0
## means 0.05.
func set_conditions(conditions: Dictionary = {}) -> Error:
	return _native.session_set_conditions(conditions)


## On a client: starts a link to a host, replacing any earlier link, and returns the link's id.
## The offer follows as an ICE_EVENT_TEXT. [br][br] [param config] may have these keys: [br]-
## [code]timeout[/code] (float) The seconds to wait at each stage: for the answer, for a route,
## and then for any packet from the peer. 0 means 30, and the minimum is 1. [br]-
## [code]servers[/code] (String) Up to four URLs with spaces between them, such as
## "stun:example.com turn:example.com:3478?transport=tcp", or empty. No other server is
## contacted. A TURN server over UDP is also asked as a STUN server. [br]- [code]username[/code]
## (String) The credentials for the TURN servers. [br]- [code]password[/code] (String) [br]-
## [code]relay_only[/code] (bool) Uses only a TURN relay, which hides this machine's addresses
## from the peer. [br]- [code]loopback[/code] (bool) For tests: uses only this machine's
## loopback addresses. Without this, an offer or an answer may not contain a loopback address.
## [br][br] After a failure, the result is 0.
func ice_offer(config: Dictionary = {}) -> int:
	return _native.ice_offer(config)


## On a server: starts a link to the client that made an offer, and returns the link's id. That
## id is also the client's host_handle once it joins. The answer follows as an ICE_EVENT_TEXT.
## [br][br] It fails as INVALID_ARGUMENT if the offer is malformed, and as QUEUE_FULL if the
## server already has two links for each player slot. [br][br] [param config] may have these
## keys: [br]- [code]timeout[/code] (float) The seconds to wait at each stage: for the answer,
## for a route, and then for any packet from the peer. 0 means 30, and the minimum is 1. [br]-
## [code]servers[/code] (String) Up to four URLs with spaces between them, such as
## "stun:example.com turn:example.com:3478?transport=tcp", or empty. No other server is
## contacted. A TURN server over UDP is also asked as a STUN server. [br]- [code]username[/code]
## (String) The credentials for the TURN servers. [br]- [code]password[/code] (String) [br]-
## [code]relay_only[/code] (bool) Uses only a TURN relay, which hides this machine's addresses
## from the peer. [br]- [code]loopback[/code] (bool) For tests: uses only this machine's
## loopback addresses. Without this, an offer or an answer may not contain a loopback address.
## [br][br] After a failure, the result is 0.
func ice_answer(offer: String, config: Dictionary = {}) -> int:
	return _native.ice_answer(offer, config)


## On a client: takes the host's answer to the last offer. If the answer is bad, the link goes
## on waiting for another.
func ice_accept(answer: String) -> Error:
	return _native.ice_accept(answer)


## Closes a link once its queued datagrams have been sent. The link has no more events, and the
## peer is not told. It fails as NOT_CONNECTED if the link is already gone. A link stays open
## when a connection over it ends, and closes when its session is destroyed.
func ice_close(link: int) -> Error:
	return _native.ice_close(link)


## On a server: describes the connection to a player. On a client: describes the connection to
## the server, and ignores client_index. A local player has no round trip, loss or packets.
## Returns an empty Dictionary if there is no such connection. [br][br] The result has these
## keys: [br]- [code]rtt[/code] (float) The smoothed round trip and its mean deviation, in
## seconds. The round trip includes the wait for each side's next frame. [br]-
## [code]jitter[/code] (float) [br]- [code]loss[/code] (float) The recent share of sent packets
## that were lost, from 0 to 1. [br]- [code]packets_sent[/code] (int) Totals for the connection.
## Bytes include the UDP and IP headers. [br]- [code]packets_received[/code] (int) [br]-
## [code]packets_lost[/code] (int) [br]- [code]bytes_sent[/code] (int) [br]-
## [code]bytes_received[/code] (int) [br]- [code]bytes_per_second[/code] (int) The current limit
## on sending to the peer: the budget, or less if the path is congested. [br]-
## [code]queued_bytes[/code] (int) The sum of the channels' queued_bytes, and what streams have
## queued. [br]- [code]missed_inputs[/code] (int) On a server: the ticks for which the client's
## input had not arrived. [br]- [code]migrations[/code] (int) How often the client's address has
## changed, and the [enum NetcodeConstants.Extension] bits that were agreed. [br]-
## [code]extensions[/code] (int) [br]- [code]max_payload[/code] (int) The current maximum size
## of a packet's payload, in bytes. [br]- [code]path[/code] (int) With multipath: which path
## this side sends on, 0 or 1. The figures above describe that path. [br]-
## [code]standby_bytes_per_second[/code] (int) The three standby figures describe the other
## path, and are 0 unless that path works. [br]- [code]standby_rtt[/code] (float) In seconds.
## [br]- [code]standby_loss[/code] (float)
func get_connection_stats(client_index: int = -1) -> Dictionary:
	return _native.session_connection_stats(client_index)


## Describes one channel of a connection as it is now. It fails if there is no such connection
## or channel. [br][br] The result has these keys: [br]- [code]queued_bytes[/code] (int) The
## messages that have been sent but not yet polled by the peer's game, plus 128 bytes for each.
## [br]- [code]messages_sent[/code] (int) [br]- [code]bytes_sent[/code] (int) [br]-
## [code]messages_received[/code] (int) [br]- [code]bytes_received[/code] (int) [br]-
## [code]messages_dropped[/code] (int) Messages that this end dropped, in either direction,
## because the channel's mode or the message's record allowed it. Messages that the network lost
## are not counted. [br][br] After a failure, the result is an empty Dictionary.
func channel_stats(client_index: int, channel: StringName) -> Dictionary:
	return _native.channel_stats(client_index, channel)


## Returns the session's totals. [br][br] The result has these keys: [br]- [code]clamped[/code]
## (int) How many values were out of range or NaN, and were corrected. The first in each field
## is logged. [br]- [code]not_a_number[/code] (int) [br]- [code]corrections[/code] (int) On a
## client: the number of rollbacks, and of ticks that they have run again. [br]-
## [code]replayed_ticks[/code] (int) [br]- [code]hash_checks[/code] (int) On a client: how many
## hashes it has checked, and how many did not match. A lockstep server counts the desyncs of
## all its clients. [br]- [code]desyncs[/code] (int)
func get_stats() -> Dictionary:
	return _native.session_stats()


## Returns how many datagrams the session has refused for a [enum NetcodeConstants.Refusal]
## reason. See [code]netcode_server_refusals[/code].
func get_refusals(reason: int) -> int:
	return _native.session_refusals(reason)


## Returns how many of a server's connections have ended for a [enum NetcodeConstants.Reason],
## before or after admission.
func get_endings(reason: int) -> int:
	return _native.session_endings(reason)
