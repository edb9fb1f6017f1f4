extends "suite.gd"
## Runs the samples of docs/godot.md that are not in the sample project.

const SCHEMA := """
name: manual
tick_rate: 60
types:
  Item: {fields: {weight: {type: float}}}
input:
  move: {type: bool}
records:
  Chest: {capacity: 2, fields: {gold: {type: int}, items: {type: Item, list: 4}}}
  Raft: {capacity: 2, transform: {position: at}, fields: {at: {type: vec2}}}
  Player:
    capacity: 2
    transform: {position: at, parent: base}
    fields: {at: {type: vec2, predicted: true}, base: {type: ref, predicted: true}}
channels:
  actions: {mode: reliable_ordered}
messages:
  Board:
    {channel: actions, from: client, command: true, predicted: true, fields: {raft: {type: ref}}}
"""

var session: NetcodeSession
var spawner: NetcodeSpawner


func test_the_manual_s_record() -> void:
	_start()
	var chest := session.create_record("Chest", Netcode.OWNER_SERVER, {gold = 50})
	chest.gold -= 10
	chest.items = [{weight = 1}, {weight = 2}]
	chest.set_value("items[1].weight", 2.5)
	chest.set_room(3)
	expect_equal(chest.get_value(), {gold = 40, items = [{weight = 1.0}, {weight = 2.5}]})


func test_the_manual_s_command() -> void:
	_start()
	session.message_received.connect(_on_message_received)
	var player := session.create_record("Player", 0)
	var raft := session.create_record("Raft")
	session.message_send(Netcode.TO_SERVER, "Board", {raft = raft.get_id()})
	play(0.2)
	expect_equal(player.base, raft.get_id())


func test_the_manual_s_level() -> void:
	_start()
	var level := Node2D.new()
	level.name = "Level"
	level.add_child(scene_of(Node2D.new(), {placed_type = &"Raft"}).instantiate())
	add_child(level)
	session.level_started.connect(_on_level_started)
	play(0.2)
	expect_equal(session.get_records("Raft").size(), 1)


func test_the_manual_s_peer() -> void:
	var address := "127.0.0.1:0"
	var peer := NetcodeMultiplayerPeer.new()
	peer.create_server(address)  # or create_client(address), or create_client_with_token(token)
	multiplayer.multiplayer_peer = peer
	expect_error("insecure joins are on")
	expect(multiplayer.is_server() and peer.session.get_port() != 0)
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _on_message_received(event: NetcodeEvent) -> void:
	if event.message_type == "Board":
		var player := session.get_owned("Player", event.client_index)
		player.set_parent(session.get_record(event.data.raft))


func _on_level_started(event: NetcodeEvent) -> void:
	spawner.place($Level)
	session.level_ready(event.level)


func _start() -> void:
	session = add_session()
	session.schema = NetcodeSchema.new(SCHEMA)
	spawner = spawner_of(session)
	session.start_standalone()
