extends "suite.gd"
## What a newcomer may get wrong is reported, in the editor and in the game.


func test_a_scene_that_nothing_can_move_is_reported_once() -> void:
	for wrong: Array in [
		[_bare_scene(), "The scene for Raft has no NetcodeSynchronizer"],
		[scene_of(Node.new()), "The root of Raft has no position"],
	]:
		var host := add_session({Raft = wrong[0], Everything = wrong[0]})
		host.start_standalone()
		for type: String in ["Raft", "Raft", "Everything"]:
			host.create_record(type)
		play(0.1)
		expect_error(wrong[1])


func test_a_server_s_address_needs_a_port() -> void:
	var host := add_session()
	for address: String in ["127.0.0.1", "::1", "[::1]"]:
		expect_equal(host.start_host(address), ERR_INVALID_PARAMETER)
		expect_error('the address "%s" has no port' % address)
	for address: String in ["127.0.0.1:0", "[::1]:4000"]:
		expect_equal(host.start_host(address), OK)


func test_a_spawner_has_configuration_warnings() -> void:
	var session := add_session({Raft = scene_of(Node2D.new()), Everything = _bare_scene()})
	var spawner := spawner_of(session)
	_expect_warnings(spawner, [])
	spawner.scenes = {Rift = _bare_scene(), Raft = _bare_scene(), Tree = null}
	_expect_warnings(spawner, ['type "Rift"', "no NetcodeSynchronizer", "no scene for Tree"])
	session.schema = null
	_expect_warnings(spawner, ["no Schema"])
	var orphan := NetcodeSpawner.new()
	_expect_warnings(orphan, ["Set Session"])
	orphan.free()


func test_a_synchronizer_has_configuration_warnings() -> void:
	var root := scene_of(Node.new(), {properties = {health = "Bar:value"}}).instantiate()
	add_child(root)
	var synchronizer: NetcodeSynchronizer = root.get_node("Synchronizer")
	_expect_warnings(synchronizer, ["has no position", '"Bar:value"'])
	synchronizer.syncs_transform = false
	synchronizer.properties = {health = "process_priority"}
	_expect_warnings(synchronizer, [])
	synchronizer.root_path = ^"Missing"
	_expect_warnings(synchronizer, ["Root Path"])


func _expect_warnings(node: Node, texts: Array) -> void:
	var warnings: PackedStringArray = node._get_configuration_warnings()
	expect(warnings.size() == texts.size(), str(warnings))
	for text: String in texts:
		expect(text in "\n".join(warnings), "%s has no %s" % [warnings, text])


func _bare_scene() -> PackedScene:
	var root := Node2D.new()
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
