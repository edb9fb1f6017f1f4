class_name NetcodeMultiplayerPeer
extends MultiplayerPeerExtension
## Carries Godot's own multiplayer, with connect tokens, encryption and congestion control.
##
## Use it in place of [ENetMultiplayerPeer]. [code]@rpc[/code], [MultiplayerSpawner] and
## [MultiplayerSynchronizer] work as before.
## [codeblock]
## var peer := NetcodeMultiplayerPeer.new()
## peer.create_server("127.0.0.1:40000")  # or peer.create_client("127.0.0.1:40000")
## multiplayer.multiplayer_peer = peer
## [/codeblock]
## The server gives each connection a new peer id. [method get_client] says who the player is.

## Transfer channels go from 0 to one less than this. Each keeps its own order.
const CHANNELS := 64
const MAX_RELIABLE_BYTES := 1 << 20
const MAX_UNRELIABLE_BYTES := 1 << 16

## The library's channel for each TransferMode has that mode's index. An unreliable message starts
## with its transfer channel, and the others have it as their key. "welcome" gives a client its id.
## The reliable queue must outlast a peer's scene load, since Godot cannot be asked to wait.
const _SCHEMA := """
name: godot_multiplayer
tick_rate: 60
channels:
  unreliable: {mode: unreliable, max_bytes: %d}
  ordered: {mode: unreliable_sequenced, keys: %d, max_bytes: %d}
  reliable: {mode: reliable_ordered, keys: %d, max_bytes: %d, queue_bytes: %d}
  welcome: {mode: reliable_ordered, direction: to_client, max_bytes: 4, priority: 1}
"""
const _CHANNEL_NAMES: Array[StringName] = [&"unreliable", &"ordered", &"reliable"]
const _WELCOME_CHANNEL := 3

## The settings, such as the private key and the protocol id. The budget starts at 4 MB a second.
var config := NetcodeConfig.new()
## When clients may join without a token.
var insecure_joins := NetcodeSession.InsecureJoins.IN_DEBUG_BUILDS
## The session underneath, for its invitations, statistics, keys and other transports. The peer runs
## its frames, so do not add it to the tree.
var session := NetcodeSession.new()
## On a client: why the last connection ended or could not be made, as its
## [member NetcodeEvent.reason], [member NetcodeEvent.code] and [member NetcodeEvent.data].
var last_disconnect: NetcodeEvent

var _status := CONNECTION_DISCONNECTED
var _id := 0
var _last_peer := 1
var _target := 0
var _mode := TRANSFER_MODE_RELIABLE
var _channel := 0
var _refuses := false
var _is_flush_due := false
## Each peer's player slot, and the reverse.
var _slots: Dictionary[int, int] = {}
var _peers: Dictionary[int, int] = {}
## The player slots whose connections are ending or have ended, though Godot has not been told.
var _ending: Dictionary[int, bool] = {}
## The session's events that have yet to be acted on.
var _events: Array[NetcodeEvent] = []
## The packets that Godot has yet to read, which are those from _next_packet on.
var _packets: Array[_Packet] = []
var _next_packet := 0
## Packets that have overtaken a client's welcome.
var _early: Array[_Packet] = []


class _Packet:
	var peer: int
	var mode: MultiplayerPeer.TransferMode
	var channel: int
	var bytes: PackedByteArray


func _init() -> void:
	config.send_bytes_per_second = 4_000_000
	var sizes := [MAX_UNRELIABLE_BYTES + 1, CHANNELS, MAX_UNRELIABLE_BYTES]
	sizes += [CHANNELS, MAX_RELIABLE_BYTES, 8 * MAX_RELIABLE_BYTES]
	session.schema = NetcodeSchema.new(_SCHEMA % sizes)
	session.manual_frames = true
	session.event_received.connect(_keep_event)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(session):
		session.flush()
		session.free()


## Starts a server. [param address] is where clients reach it, such as
## [code]"203.0.113.7:40000"[/code]. It listens on that port.
func create_server(address: String) -> Error:
	return _open(session.start_server.bind(address), CONNECTION_CONNECTED, TARGET_PEER_SERVER)


## Joins a server without a token. See [member insecure_joins].
func create_client(server_address: String) -> Error:
	return _open(session.join.bind(server_address), CONNECTION_CONNECTING, 0)


## Joins the server in a connect token, from a backend or from [method NetcodeSessionBase.invite].
func create_client_with_token(connect_token: PackedByteArray) -> Error:
	return _open(session.join_with_token.bind(connect_token), CONNECTION_CONNECTING, 0)


## On a server: describes a peer, with the [code]client_id[/code] and the [code]user_data[/code] of
## its token, and its [code]address[/code]. The result is empty if there is no such peer.
func get_client(peer_id: int) -> Dictionary:
	return session.get_client(_slots[peer_id]) if _is_server() and peer_id in _slots else {}


## Describes the connection to a peer, as [method NetcodeSessionBase.get_connection_stats] does.
func get_connection_stats(peer_id: int) -> Dictionary:
	return session.get_connection_stats(_slots[peer_id]) if peer_id in _slots else {}


func _open(start: Callable, status: ConnectionStatus, id: int) -> Error:
	if _status != CONNECTION_DISCONNECTED:
		return _refuse("the peer is already in use: close it first")
	session.config = config
	session.insecure_joins = insecure_joins
	session.advance(_now())
	last_disconnect = null
	var error: Error = start.call()
	if error == OK:
		_status = status
		_id = id
	return error


func _now() -> float:
	return session._native.time()


func _refuse(message: String) -> Error:
	return session._native.refuse(Netcode.ErrorCode.INVALID_ARGUMENT, message)


func _keep_event(event: NetcodeEvent) -> void:
	_events.append(event)
	if event.type == Netcode.EventType.CLIENT_LEFT:
		_ending[event.client_index] = true
	elif event.type == Netcode.EventType.DISCONNECTED:
		_ending[Netcode.TO_SERVER] = true


func _poll() -> void:
	session.advance(_now())
	_packets = _packets.slice(_next_packet)
	_next_packet = 0
	var handled := 0
	var events := _events
	# Godot drops the unread packets of a peer that has left, so a leave waits until they are read.
	while handled < events.size() and is_same(events, _events):
		var event := events[handled]
		if (
			_packets
			and event.type in [Netcode.EventType.CLIENT_LEFT, Netcode.EventType.DISCONNECTED]
		):
			break
		handled += 1
		_handle(event)
	if is_same(events, _events):
		_events = events.slice(handled)
	_flush_later()


func _handle(event: NetcodeEvent) -> void:
	match event.type:
		Netcode.EventType.CLIENT_JOINED:
			_welcome(event.client_index)
		Netcode.EventType.CLIENT_LEFT:
			if event.client_index in _peers:
				_forget(_peers[event.client_index], true)
			_ending.erase(event.client_index)
		Netcode.EventType.DISCONNECTED:
			last_disconnect = event
			if TARGET_PEER_SERVER in _slots:
				_forget(TARGET_PEER_SERVER, true)
			_close()
		Netcode.EventType.SHUT_DOWN:
			_close()
		Netcode.EventType.BYTES:
			_receive(event)


func _welcome(slot: int) -> void:
	if slot in _ending:
		return
	if _refuses:
		session.kick(slot, 0, "the server refuses new connections")
		return
	_last_peer += 1
	var id := PackedByteArray([0, 0, 0, 0])
	id.encode_s32(0, _last_peer)
	if session.channel_send(slot, &"welcome", id) == OK:
		_add(_last_peer, slot)


func _add(peer: int, slot: int) -> void:
	_slots[peer] = slot
	_peers[slot] = peer
	peer_connected.emit(peer)


func _forget(peer: int, tells: bool) -> void:
	_peers.erase(_slots[peer])
	_slots.erase(peer)
	if tells:
		peer_disconnected.emit(peer)


func _receive(event: NetcodeEvent) -> void:
	var bytes: PackedByteArray = event.data
	if event.channel == _WELCOME_CHANNEL:
		if _status == CONNECTION_CONNECTING and bytes.size() == 4:
			_id = bytes.decode_s32(0)
			_status = CONNECTION_CONNECTED
			_packets.append_array(_early)
			_early = []
			_add(TARGET_PEER_SERVER, Netcode.TO_SERVER)
		return
	var packet := _Packet.new()
	packet.peer = _peers.get(event.client_index, 0) if _is_server() else TARGET_PEER_SERVER
	packet.mode = event.channel as TransferMode
	packet.channel = event.key
	packet.bytes = bytes
	if packet.mode == TRANSFER_MODE_UNRELIABLE and bytes:
		packet.channel = bytes[0]
		packet.bytes = bytes.slice(1)
	if packet.peer != 0 and packet.bytes and packet.channel < CHANNELS:
		(_early if _status == CONNECTION_CONNECTING else _packets).append(packet)


func _put_packet_script(bytes: PackedByteArray) -> Error:
	if _status != CONNECTION_CONNECTED:
		return session._native.refuse(Netcode.ErrorCode.NOT_CONNECTED, "the peer is not connected")
	if _channel < 0 or _channel >= CHANNELS:
		return _refuse(
			"the transfer channel must be from 0 to %d, and not %d" % [CHANNELS - 1, _channel]
		)
	var limit := MAX_RELIABLE_BYTES if _mode == TRANSFER_MODE_RELIABLE else MAX_UNRELIABLE_BYTES
	if bytes.size() > limit:
		return _refuse(
			"a packet in this mode may have %d bytes, and not %d" % [limit, bytes.size()]
		)
	if _target > 0 and _target not in _slots:
		return session._native.refuse(Netcode.ErrorCode.NO_CLIENT, "there is no peer %d" % _target)
	var is_unordered := _mode == TRANSFER_MODE_UNRELIABLE
	var message := PackedByteArray([_channel]) + bytes if is_unordered else bytes
	var options := {} if is_unordered else {"key": _channel}
	var result := OK
	for peer: int in [_target] if _target > 0 else _slots.keys():
		if peer != -_target:
			var error := _send(peer, message, options)
			result = error if error != OK else result
	_flush_later()
	return result


func _send(peer: int, message: PackedByteArray, options: Dictionary) -> Error:
	if _slots[peer] in _ending:
		return OK  # as if it had been lost with the connection, which Godot is about to hear of
	var error := session.channel_send(_slots[peer], _CHANNEL_NAMES[_mode], message, options)
	if error != ERR_BUSY:
		return error
	if _mode != TRANSFER_MODE_RELIABLE:
		return OK  # an unreliable packet may be lost
	# The connection would go on with a gap in it.
	var why := "the queue of reliable packets to peer %d is full" % peer
	session._native.refuse(Netcode.ErrorCode.NOT_CONNECTED, why)
	_end(peer, why)
	return error


## Ends a connection once what has been sent on it has arrived. An event follows.
func _end(peer: int, why := "") -> void:
	if _slots[peer] in _ending:
		return
	_ending[_slots[peer]] = true
	if _is_server():
		session.kick(_slots[peer], 0, why)
	else:
		session.shutdown(0, why)


func _flush_later() -> void:
	if not _is_flush_due:
		_is_flush_due = true
		_flush.call_deferred()


func _flush() -> void:
	_is_flush_due = false
	session.flush()


func _peek() -> _Packet:
	return _packets[_next_packet] if _next_packet < _packets.size() else _Packet.new()


func _get_available_packet_count() -> int:
	return _packets.size() - _next_packet


func _get_packet_script() -> PackedByteArray:
	var bytes := _peek().bytes
	_next_packet = mini(_next_packet + 1, _packets.size())
	return bytes


func _get_packet_peer() -> int:
	return _peek().peer


func _get_packet_mode() -> TransferMode:
	return _peek().mode


func _get_packet_channel() -> int:
	return _peek().channel


func _get_max_packet_size() -> int:
	return MAX_RELIABLE_BYTES


func _set_target_peer(peer: int) -> void:
	_target = peer


func _set_transfer_mode(mode: TransferMode) -> void:
	_mode = mode


func _get_transfer_mode() -> TransferMode:
	return _mode


func _set_transfer_channel(channel: int) -> void:
	_channel = channel


func _get_transfer_channel() -> int:
	return _channel


func _set_refuse_new_connections(refuses: bool) -> void:
	_refuses = refuses


func _is_refusing_new_connections() -> bool:
	return _refuses


func _is_server() -> bool:
	return _id == TARGET_PEER_SERVER


func _is_server_relay_supported() -> bool:
	return true


func _get_unique_id() -> int:
	return _id


func _get_connection_status() -> ConnectionStatus:
	return _status


func _disconnect_peer(peer: int, force: bool) -> void:
	if peer not in _slots:
		session._native.refuse(Netcode.ErrorCode.NO_CLIENT, "there is no peer %d" % peer)
		return
	_end(peer)
	if force and _is_server():
		_forget(peer, false)
	elif force:
		_close()


func _close() -> void:
	session.flush()
	session.stop()
	_status = CONNECTION_DISCONNECTED
	_id = 0
	_slots = {}
	_peers = {}
	_ending = {}
	_events = []
	_packets = []
	_next_packet = 0
	_early = []
