class_name NetcodeSession
extends NetcodeSessionBase
## A server, a client, a standalone game or a replay. It runs the library's frame.
##
## In each frame, before other nodes process, it receives, emits the events' signals, emits
## [signal input_wanted] and runs the ticks that are due. It sends when the frame ends. It runs
## while the tree is paused, and stops when it leaves the tree, so make it part of an autoload if
## it must outlast a change of scene.
## [br][br][NetcodeSessionBase] has a signal for each event, and more methods.

## The session has started, in any mode.
signal started
## The session is about to stop. Its records can still be read.
signal stopping
## Comes for each event, before the event's own signal.
signal event_received(event: NetcodeEvent)
## Comes once in each frame, before the ticks, if this peer has a player. Call [method input_set].
signal input_wanted
## Step the game once. A client gets the same tick again in a rollback, with
## [member NetcodeTick.replay] set: leave out sounds and effects then.
signal ticked(tick: NetcodeTick)
## The frame's ticks have run, and each spawned node is where it is to be drawn.
signal drawn
## With [member NetcodeConfig.host_transport]: send this to the peer that has the handle
## [param to], and pass what arrives to [method NetcodeSessionBase.feed].
signal datagram_ready(to: int, datagram: PackedByteArray)
## With [member NetcodeConfig.ice]: a link has changed. The keys are [code]type[/code],
## [code]failure[/code], [code]link[/code], [code]text[/code] and [code]client_id[/code].
signal ice_changed(event: Dictionary)

enum InsecureJoins {
	## In the editor and in debug exports, unless the server has a [member NetcodeConfig.private_key].
	## A release export needs tokens.
	IN_DEBUG_BUILDS,
	## In every build. Anyone who can reach the server can join it, under any client id.
	ALWAYS,
	## In no build. Each client needs a token.
	NEVER,
}

const _KeepAlive := preload("keep_alive.gd")

## What the game's world holds. Every peer needs the same schema.
@export var schema: NetcodeSchema
## The settings, which are read when the session starts.
@export var config := NetcodeConfig.new()
## When clients may join without a token. Unless this is [constant ALWAYS], a release export also
## refuses the settings that [method get_hazards] lists.
@export var insecure_joins := InsecureJoins.IN_DEBUG_BUILDS
## The seconds for which a thread keeps connections open while the game runs no frames.
@export var max_stall := 120.0
## Leaves the game to call [method advance] and [method flush], on a clock that starts at 0.
@export var manual_frames := false

## The tick that is running, or null outside a tick.
var running_tick: NetcodeTick

var _is_running := false
var _is_advancing := false
var _uses_ice := false
var _uses_host_transport := false
var _time := 0.0
var _ticks_run := 0
var _keep_alive: _KeepAlive
var _spawners: Array[NetcodeSpawner] = []
## Each record's one NetcodeRecord, as an instance id, for as long as a script refers to that.
var _records := {}
## The fields of each record type, by its name.
var _fields := {}
## The descriptions of each record type's transform fields, by their Netcode.TransformPart.
var _transform_parts := {}
## The warnings that have been printed since the start, as a set.
var _warnings := {}


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = -1000


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_process_internal(true)  # which leaves _process to a script that extends this one
		NOTIFICATION_INTERNAL_PROCESS:
			if _is_running and not manual_frames:
				advance(_native.time())
				flush.call_deferred()
		NOTIFICATION_EXIT_TREE, NOTIFICATION_PREDELETE:
			stop()


## Starts a server that also has a local player. [param address] is where clients reach it, such as
## [code]"203.0.113.7:40000"[/code], and replaces [member NetcodeConfig.address].
func start_host(address := "") -> Error:
	return start(Netcode.Mode.LISTEN_SERVER, address)


## Starts a server that has no player of its own.
func start_server(address := "") -> Error:
	return start(Netcode.Mode.DEDICATED_SERVER, address)


## Starts a game for one player, with no network.
func start_standalone() -> Error:
	return start(Netcode.Mode.STANDALONE)


## Starts a client, which joins a server without a token. See [member insecure_joins]. Its client id
## is [member NetcodeConfig.local_client_id], or a random one if that is 0.
## [br][br][signal NetcodeSessionBase.connected] or [signal NetcodeSessionBase.disconnected]
## follows.
func join(server_address: String) -> Error:
	if not _allows_insecure_joins():
		return _native.refuse(
			Netcode.ErrorCode.UNSAFE, "insecure joins are off, so join with a token"
		)
	var client_id := config.local_client_id if config else 0
	if client_id == 0:
		client_id = Netcode.generate_key().decode_s64(0)
	return _start_then(Netcode.Mode.CLIENT, connect_insecure.bind(server_address, client_id))


## Starts a client, which joins with a token from a backend or from
## [method NetcodeSessionBase.invite].
func join_with_token(connect_token: PackedByteArray) -> Error:
	return _start_then(Netcode.Mode.CLIENT, connect_with_token.bind(connect_token))


## Plays a recording or a clip. For a file, use [method FileAccess.get_file_as_bytes].
func start_playback(recording: PackedByteArray) -> Error:
	return _start_then(Netcode.Mode.PLAYBACK, playback_open.bind(recording))


## Stops the session if it is running, and starts it in a mode. A client is then idle until it is
## told to connect.
func start(mode: Netcode.Mode, address := "") -> Error:
	stop()
	if not schema:
		return _native.refuse(Netcode.ErrorCode.INVALID_SCHEMA, "the session has no schema")
	var native := NetcodeNative.new()
	var settings := _settings(mode, address)
	var error := _check_ports(settings)
	if error == OK:
		error = schema._compile_into(native, schema.resource_path)
	if error == OK:
		error = native.session_create(settings, _time if manual_frames else native.time())
	if error != OK:
		return error
	_native = native
	_records = {}
	_fields = {}
	_transform_parts = {}
	_warnings = {}
	_uses_ice = "ice" in settings
	_uses_host_transport = "host_transport" in settings
	_is_running = true
	var has_network := mode != Netcode.Mode.STANDALONE and mode != Netcode.Mode.PLAYBACK
	if has_network and max_stall > 0 and "network_simulator" not in settings:
		_keep_alive = _KeepAlive.new(native, max_stall)
	started.emit()
	return OK


## Disconnects every peer at once, and removes the spawned nodes. To let pending messages arrive, or
## to hand the game to a successor, first call [method NetcodeSessionBase.shutdown] and await
## [signal NetcodeSessionBase.shut_down], or on a client [signal NetcodeSessionBase.disconnected].
func stop() -> void:
	if not _is_running:
		return
	var native := _native
	_is_running = false
	if _keep_alive:
		_keep_alive.stop()
		_keep_alive = null
	stopping.emit()
	native.session_destroy()
	if _native == native:
		_native = NetcodeNative.new()


## Returns whether the session has started and not stopped. A client that has been disconnected is
## still running.
func is_running() -> bool:
	return _is_running


## Returns whether this peer decides the world. Ask each time: a client can become the host.
func is_server() -> bool:
	return _is_running and get_mode() < Netcode.Mode.CLIENT


## Receives, emits the events and runs the ticks that are due at a time, in seconds. Call it only
## with [member manual_frames].
func advance(time: float) -> void:
	_time = time
	if not _is_running or _is_advancing:
		return
	_is_advancing = true
	_run_frame(_native)
	running_tick = null
	_is_advancing = false


## Sends what the frame has queued. Call it only with [member manual_frames].
func flush() -> void:
	if not _is_running:
		return
	var native := _native
	native.session_send()
	while _uses_host_transport and _native == native:
		var datagram: Variant = native.session_drain()
		if datagram == null:
			break
		datagram_ready.emit(datagram[0], datagram[1])


## Lists the settings that would be unsafe in a game that ships, in a mode.
func get_hazards(mode: Netcode.Mode) -> PackedStringArray:
	return _native.session_config_hazards(_settings(mode, "")).split("\n", false)


## Estimates the bytes that the session would need in a mode: [code]fixed[/code], and those for each
## [code]connection[/code], its [code]queues[/code], each [code]held_record[/code] and each
## [code]changing_record[/code].
func estimate_memory(mode: Netcode.Mode) -> Dictionary:
	return (schema._native() if schema else _native).session_config_memory(_settings(mode, ""))


## Creates a record on a server, with some of its fields, or returns null. In a tick, a client can
## create one of a type that it predicts, such as its own bullet.
func create_record(
	type: StringName, owner_index := Netcode.OWNER_SERVER, fields := {}
) -> NetcodeRecord:
	var record := _record_of(_native.record_create(type, owner_index))
	if record and fields and record.set_value("", fields) != OK:
		record.destroy()
		return null
	return record


## Returns the record that has an id, or null if this peer neither holds nor draws it.
func get_record(id: int) -> NetcodeRecord:
	return _record_of(id) if _native.record_state(id) != 0 else null


## Returns the record that has a key, or null.
func find_record(key: int) -> NetcodeRecord:
	return _record_of(_native.record_find(key))


## Returns a record of a type that a player owns, or null. Ask before spawning a player, who may
## already have a character from a rejoin, a save or an earlier level.
func get_owned(type: StringName, client_index: int) -> NetcodeRecord:
	return _record_of(_native.record_owned_by(type, client_index))


## Returns the one record of a singleton type, or null on a client that does not have it yet.
func get_singleton(type: StringName) -> NetcodeRecord:
	var ids: PackedInt64Array = _native.session_ids(type, NetcodeRecord._State.HELD)
	return _record_of(ids[0]) if ids else null


## Returns the records of a type that this peer holds, in the order of their ids.
func get_records(type: StringName) -> Array[NetcodeRecord]:
	return _records_of(_native.session_ids(type, NetcodeRecord._State.HELD))


## Returns the records of a type that this peer must step in the running tick.
func get_simulated(type: StringName) -> Array[NetcodeRecord]:
	return _records_of(_native.session_ids(type, NetcodeRecord._State.SIMULATED))


## Returns the records of a type that are to be drawn in this frame.
func get_drawn(type: StringName) -> Array[NetcodeRecord]:
	return _records_of(_native.session_ids(type, NetcodeRecord._State.DRAWN))


## Returns the predicted records that the server's state has changed just before the running tick.
func get_corrected() -> Array[NetcodeRecord]:
	return _records_of(_native.session_corrected())


## Returns the [Transform3D] of each record of a type, by its id, as for a [MultiMesh].
func get_transforms(type: StringName, as_drawn := true) -> Dictionary:
	return _native.session_transforms(type, as_drawn)


## Gives the session the records of one type that come with the level. Each row is a [Dictionary] of
## values by their paths. [method NetcodeSpawner.place] does this for the nodes of a scene.
func place(type: StringName, keys: PackedInt64Array, rows: Array) -> Error:
	return _native.session_place(type, keys, rows)


## Sets the input of this peer's player. Fields that are left out have their defaults. Set a field
## that has [code]event: true[/code] with [method Input.is_action_just_pressed].
func input_set(fields: Dictionary) -> Error:
	return _native.input_set(fields)


## Returns a player's input for the running tick. It has the defaults if there is no such input.
func input_get(client_index: int) -> Dictionary:
	return _native.input_get(client_index)


## Returns whether a player's input for the running tick has not arrived, and so is a guess.
func input_is_missing(client_index: int) -> bool:
	return _native.input_is_missing(client_index)


## Returns the bytes that [method NetcodeSessionBase.engine_state_save] kept for a tick, such as a
## [member NetcodeTick.rolled_back_to], or none.
func engine_state_load(tick: int) -> PackedByteArray:
	return _native.engine_state_load(tick)


## Casts a ray through the hitboxes as a player saw them, and returns the hits, nearest first. Each
## has a [code]record_id[/code], a [code]distance[/code] and a [code]point[/code]. [param origin]
## and [param direction] are each a [Vector2] or a [Vector3]. An empty type means any.
func raycast(
	client_index: int,
	origin: Variant,
	direction: Variant,
	length := INF,
	type := &"",
	max_hits := 1
) -> Array:
	return _native.session_raycast(client_index, type, origin, direction, length, max_hits)


## Returns the last [code]tick[/code] whose hash was sent to a client or checked, and its
## [code]hash[/code]. The tick is 0 if there is none.
func get_hashed_tick(client_index := -1) -> Dictionary:
	return _native.session_hashed_tick(client_index)


## Sends a typed message or a command to a player slot, [constant NetcodeConstants.TO_SERVER] or
## [constant NetcodeConstants.TO_ALL]. Fields that are left out have their defaults. The options are
## those of [method NetcodeSessionBase.channel_send].
func message_send(to: int, message_type: StringName, fields := {}, options := {}) -> Error:
	return _native.message_send(to, message_type, fields, options)


## Sends a message that has a response, and returns its request id, or 0. Exactly one
## [signal NetcodeSessionBase.response_received] or [signal NetcodeSessionBase.request_failed]
## follows.
func request_send(to: int, message_type: StringName, fields := {}, options := {}) -> int:
	return _native.request_send(to, message_type, fields, options)


## Answers the event of a message that is a request, in this frame or a later one.
func request_respond(request: NetcodeEvent, fields := {}) -> Error:
	if not request:
		return _native.refuse(
			Netcode.ErrorCode.INVALID_ARGUMENT, "request must be an event, and not null"
		)
	return _native.request_respond(request.request_id, request.message_type, fields)


## Sends many messages in one call, and returns how many were queued before any failed. Each is an
## [Array] of the arguments of [method message_send] or [method NetcodeSessionBase.channel_send].
func send_batch(batch: Array) -> int:
	return _native.session_send_batch(batch)


func _allows_insecure_joins() -> bool:
	if insecure_joins == InsecureJoins.IN_DEBUG_BUILDS:
		return OS.is_debug_build()
	return insecure_joins == InsecureJoins.ALWAYS


func _settings(mode: int, address: String) -> Dictionary:
	var settings := {"mode": mode, "private_key": Netcode.generate_key()}
	for setting: StringName in NetcodeConfig._SETTINGS if config else []:
		var value: Variant = config.get(setting)
		if value:
			settings[setting] = value._handle if value is NetcodeSimulator else value
	if address:
		settings.address = address
	var listens := mode in [Netcode.Mode.DEDICATED_SERVER, Netcode.Mode.LISTEN_SERVER]
	var wants_tokens := config and config.private_key and insecure_joins != InsecureJoins.ALWAYS
	settings.allow_insecure_joins = listens and _allows_insecure_joins() and not wants_tokens
	if not listens and mode != Netcode.Mode.CLIENT:  # one config serves every mode
		for setting: String in [
			"address", "address2", "network_simulator", "host_transport", "ice"
		]:
			settings.erase(setting)
	settings.production = not OS.is_debug_build() and not _allows_insecure_joins()
	return settings


## The library takes a missing port as 0, and would listen on one that no client knows.
func _check_ports(settings: Dictionary) -> Error:
	if settings.mode not in [Netcode.Mode.DEDICATED_SERVER, Netcode.Mode.LISTEN_SERVER]:
		return OK
	for address: String in [settings.get("address", ""), settings.get("address2", "")]:
		if address and address.count(":") != 1 and "]:" not in address:
			var advice := 'write it as "127.0.0.1:40000" or "[::1]:40000", or with 0 for any free port'
			return _native.refuse(
				Netcode.ErrorCode.INVALID_ARGUMENT,
				'the address "%s" has no port: %s' % [address, advice]
			)
	return OK


func _warn_once(message: String) -> void:
	if message not in _warnings:
		_warnings[message] = true
		push_warning("Netcode: " + message)


func _start_then(mode: int, step: Callable) -> Error:
	var error := start(mode)
	if error == OK:
		error = step.call()
	if error != OK:
		stop()
	return error


## Any handler may stop or restart the session, which replaces _native and so ends the frame.
func _run_frame(native: NetcodeNative) -> void:
	if _keep_alive:
		_keep_alive.note_frame()
	_tell_spawners(native, &"_capture")
	if _native != native:
		return
	native.session_receive(_time)
	_emit_events(native, _take_events())
	_emit_ice_events(native)
	if _native == native and get_client_index() >= 0 and get_mode() != Netcode.Mode.PLAYBACK:
		input_wanted.emit()
	while _native == native:
		var fields: Variant = native.session_tick()
		if fields == null:
			break
		running_tick = NetcodeTick.new(fields)
		_ticks_run += 1
		var commands := _take_events()
		_tell_spawners(native, &"_begin_tick")
		_emit_events(native, commands)
		if _native == native:
			ticked.emit(running_tick)
		_tell_spawners(native, &"_step")
	running_tick = null
	if _native == native:
		_emit_events(native, _take_events())
	_tell_spawners(native, &"_end_frame")
	if _native == native:
		drawn.emit()


func _tell_spawners(native: NetcodeNative, method: StringName) -> void:
	for spawner: Variant in _spawners.duplicate():
		if _native == native and is_instance_valid(spawner):
			spawner.call(method)


## Polls every waiting event. A confirmed record gets its new id now, before any node is spawned.
func _take_events() -> Array[NetcodeEvent]:
	var events: Array[NetcodeEvent] = []
	while true:
		var fields: Variant = _native.session_poll()
		if fields == null:
			break
		var event := NetcodeEvent.new(fields)
		if event.type == Netcode.EventType.RECORD_REPLACED:
			_replace(event.provisional_id, event.record_id)
		event.record = _record_of(event.record_id)
		events.append(event)
	return events


func _replace(provisional_id: int, id: int) -> void:
	if provisional_id not in _records:
		return
	var record: NetcodeRecord = instance_from_id(_records[provisional_id])
	if id in _records:  # an earlier event has made another object, which must leave this entry alone
		instance_from_id(_records[id])._registry = {}
	record._id = id
	_records[id] = _records[provisional_id]
	_records.erase(provisional_id)
	for spawner in _spawners:
		spawner._replace(provisional_id, id)


func _emit_events(native: NetcodeNative, events: Array[NetcodeEvent]) -> void:
	for event in events:
		if _native == native:
			event_received.emit(event)
		if _native == native and event.type in _SIGNALS:
			emit_signal(_SIGNALS[event.type], event)


func _emit_ice_events(native: NetcodeNative) -> void:
	while _uses_ice and _native == native:
		var event: Variant = native.ice_poll()
		if event == null:
			break
		ice_changed.emit(event)


func _record_of(id: int) -> NetcodeRecord:
	if id == 0:
		return null
	if id in _records:
		return instance_from_id(_records[id])
	var record := NetcodeRecord.new(_native)
	record._id = id
	record._type = _native.record_type(id)
	record._fields = _fields_of(record._type)
	record._registry = _records
	_records[id] = record.get_instance_id()
	return record


func _records_of(ids: PackedInt64Array) -> Array[NetcodeRecord]:
	var records: Array[NetcodeRecord] = []
	ids.sort()
	for id in ids:
		records.append(_record_of(id))
	return records


func _fields_of(type: StringName) -> Dictionary:
	if type not in _fields:
		_fields[type] = _native.schema_defaults(type) if type else {}
	return _fields[type]


func _transform_parts_of(type: StringName) -> Dictionary:
	if type not in _transform_parts:
		_transform_parts[type] = {}
		for value: Dictionary in _native.schema_values(type):
			if value.transform_part != Netcode.TransformPart.NONE:
				_transform_parts[type][value.transform_part] = value
	return _transform_parts[type]
