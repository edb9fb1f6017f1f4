extends Node
## A game in Godot's own multiplayer, over NetcodeMultiplayerPeer and under loss. With no argument
## it is the server, and starts its two clients as processes of their own, each with a token.
##
## The server spawns a ball and moves it. Each client counts to the server and greets the other.
## Once it has the ball's last place and the other's greeting, it says so. The server then ends.

## An export must have the schema too, even in time for a preload.
const SCHEMA: NetcodeSchema = preload("res://game.netcode")
const COUNT := 100
const GOAL := Vector2(COUNT, -COUNT)
const LOSSY := {latency = 0.02, jitter = 0.01, loss = 0.1}

var peer := NetcodeMultiplayerPeer.new()
var spawner := MultiplayerSpawner.new()
var processes: Array[int] = []
var counts: Dictionary[int, int] = {}
var finished := 0
var greeted_by := 0
var has_finished := false


func _ready() -> void:
	_require(SCHEMA.get_defaults("Player") == {position = Vector2.ZERO}, "the schema is wrong")
	spawner.name = "Spawner"
	spawner.spawn_path = ^".."
	spawner.spawn_function = _make_ball
	add_child(spawner)
	get_tree().create_timer(60).timeout.connect(_require.bind(false, "timed out"))
	if OS.get_cmdline_user_args().is_empty():
		_serve()
	else:
		_join(Marshalls.base64_to_raw(OS.get_cmdline_user_args()[0]))


func _process(_delta: float) -> void:
	var ball: Node2D = get_node_or_null("Ball")
	if processes:
		ball.position = ball.position.move_toward(GOAL, 2)
		if finished == 2 and not processes.any(OS.is_process_running):
			_require(processes.map(OS.get_process_exit_code) == [0, 0], "a client has failed")
			print("Godot: three processes played by @rpc and MultiplayerSynchronizer")
			processes.clear()
			get_tree().quit()
	elif ball and ball.position == GOAL and greeted_by != 0 and not has_finished:
		has_finished = true
		finish.rpc_id(1)


@rpc("any_peer", "reliable")
func count(number: int) -> void:
	var sender := multiplayer.get_remote_sender_id()
	_require(number == counts.get(sender, 0) + 1, "the count is out of order")
	counts[sender] = number


@rpc("any_peer", "reliable")
func greet(id: int) -> void:
	_require(id == multiplayer.get_remote_sender_id(), "the greeting has the wrong sender")
	greeted_by = id


@rpc("any_peer", "reliable")
func finish() -> void:
	var sender := multiplayer.get_remote_sender_id()
	_require(counts.get(sender) == COUNT, "the count is short")
	_require(peer.get_client(sender).client_id in [71, 72], "the client id is not the token's")
	finished += 1
	if finished == 2:
		leave.rpc()


@rpc("authority", "reliable")
func leave() -> void:
	get_tree().quit()


func _serve() -> void:
	peer.insecure_joins = NetcodeSession.InsecureJoins.NEVER
	_require(peer.create_server("127.0.0.1:0") == OK, "cannot listen")
	multiplayer.multiplayer_peer = peer
	if OS.is_debug_build():  # a release export refuses simulated faults
		peer.session.set_conditions(LOSSY)
	spawner.spawn()
	var arguments := ["--headless", "--quiet"]
	if OS.has_feature("editor"):
		arguments += ["--path", ProjectSettings.globalize_path("res://")]
	for client_id: int in [71, 72]:
		var token := Marshalls.raw_to_base64(peer.session.invite(client_id))
		processes.append(OS.create_process(OS.get_executable_path(), arguments + ["--", token]))


func _join(token: PackedByteArray) -> void:
	_require(peer.create_client_with_token(token) == OK, "cannot join")
	multiplayer.multiplayer_peer = peer
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.connection_failed.connect(_require.bind(false, "the connection failed"))
	multiplayer.server_disconnected.connect(_require.bind(false, "the server has gone"))


func _on_peer_connected(id: int) -> void:
	if id != 1:
		greet.rpc_id(id, multiplayer.get_unique_id())
		return
	for number in COUNT:
		count.rpc_id(1, number + 1)


func _make_ball(_data: Variant) -> Node:
	var ball := Node2D.new()
	ball.name = "Ball"
	var synchronizer := MultiplayerSynchronizer.new()
	synchronizer.name = "Synchronizer"
	synchronizer.replication_config = SceneReplicationConfig.new()
	synchronizer.replication_config.add_property(^".:position")
	ball.add_child(synchronizer)
	return ball


func _require(condition: bool, message: String) -> void:
	if not condition:
		printerr("FAILED: " + message)
		get_tree().quit(1)
