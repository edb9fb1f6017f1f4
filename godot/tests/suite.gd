extends Node
## The base of each suite: checks, and peers that play over a simulated network in virtual time.

const FRAME := 1.0 / 60
const LOSSY := {latency = 0.04, jitter = 0.01, loss = 0.1}
const WORLD := preload("world.netcode")

var failures: PackedStringArray
var network := NetcodeSimulator.new(7)
var sessions: Array[NetcodeSession] = []
var time := 0.0
var errors := Errors.new()


## Collects each error and warning that the engine prints.
class Errors:
	extends Logger
	var lines: PackedStringArray

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		lines.append(code + rationale)


func expect(condition: Variant, what := "") -> void:
	if not condition:
		var caller: Dictionary = get_stack().filter(_is_outside_this_script).front()
		failures.append("%s:%d: %s" % [caller.source, caller.line, what])


func expect_equal(got: Variant, wanted: Variant) -> void:
	var is_text := typeof(got) in [TYPE_STRING, TYPE_STRING_NAME] and wanted is String
	var is_comparable := typeof(got) == typeof(wanted) or is_text
	expect(is_comparable and got == wanted, "got %s, and not %s" % [got, wanted])


func expect_near(got: Variant, wanted: Variant, tolerance := 0.01) -> void:
	var distance: float = absf(got - wanted) if got is float else got.distance_to(wanted)
	expect(distance <= tolerance, "got %s, and not %s" % [got, wanted])


## Expects that exactly one error has been printed since the last call, and that it has a text.
func expect_error(text: String) -> void:
	var has_it := errors.lines.size() == 1 and text in errors.lines[0]
	expect(has_it, 'printed %s, and not "%s"' % [errors.lines, text])
	errors.lines.clear()


## Returns a session that has not started, with a spawner for any scenes.
func add_session(scenes: Dictionary[StringName, PackedScene] = {}) -> NetcodeSession:
	var session := NetcodeSession.new()
	session.schema = WORLD
	session.manual_frames = true
	session.config.private_key = Netcode.generate_key()
	session.config.network_simulator = network
	session.config.address = "127.0.0.1:%d" % (4000 + sessions.size())
	session.config.local_client_id = 100 + sessions.size()
	var spawner := NetcodeSpawner.new()
	spawner.name = "Spawner"
	spawner.scenes = scenes
	session.add_child(spawner)
	add_child(session)
	session.advance(time)
	sessions.append(session)
	return session


func add_host(scenes: Dictionary[StringName, PackedScene] = {}) -> NetcodeSession:
	var host := add_session(scenes)
	expect_equal(host.start_host(), OK)
	return host


## Returns a client that has joined the first session.
func add_client(scenes: Dictionary[StringName, PackedScene] = {}) -> NetcodeSession:
	var client := add_session(scenes)
	expect_equal(client.join_with_token(sessions[0].invite(client.config.local_client_id)), OK)
	play(1.5)
	expect(client.get_client_index() >= 0, "the client has not joined")
	return client


func play(seconds: float) -> void:
	for frame in roundi(seconds / FRAME):
		time += FRAME
		for session in sessions:
			session.advance(time)
			session.flush()


## Returns the session's node for a record of any peer.
func node_of(session: NetcodeSession, record: NetcodeRecord) -> Node:
	return spawner_of(session).find(session.get_record(record.get_id()))


func spawner_of(session: NetcodeSession) -> NetcodeSpawner:
	return session.get_node("Spawner")


## Returns an Array that gets the first argument of each emission of a signal.
func heard(source: Signal) -> Array:
	var all := []
	source.connect(func(...arguments: Array) -> void: all.append(arguments.front()))
	return all


## Packs a node with a synchroniser that has some settings.
func scene_of(root: Node, settings := {}) -> PackedScene:
	var synchronizer := NetcodeSynchronizer.new()
	synchronizer.name = "Synchronizer"
	for setting: String in settings:
		if setting == "properties":
			synchronizer.properties.assign(settings.properties)
		else:
			synchronizer.set(setting, settings[setting])
	root.add_child(synchronizer)
	for child in root.get_children():
		child.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func _is_outside_this_script(frame: Dictionary) -> bool:
	return not frame.source.ends_with("/suite.gd")
