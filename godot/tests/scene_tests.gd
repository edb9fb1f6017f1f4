extends "suite.gd"
## The spawner and the synchroniser: prediction, drawing, attachment, replays and host migration.

const Walker := preload("walker.gd")
const BY_SERVER := {moved_by = NetcodeSynchronizer.MovedBy.SERVER}
const LOCKSTEP := """
name: lockstep
tick_rate: 60
lockstep: true
input:
  move: {type: vec2, min: -1, max: 1, precision: 0.01}
  fire: {type: bool}
records:
  Walker:
    capacity: 2
    transform: {position: position}
    fields:
      position: {type: vec2, interpolated: true}
"""

var scenes: Dictionary[StringName, PackedScene] = {
	Walker =
	scene_of(Walker.new(), {properties = {coins = "coins", health = "health", marks = "marks"}}),
	Raft = scene_of(Node2D.new(), BY_SERVER),
	Bullet = scene_of(Node2D.new()),
	Drone = scene_of(Node3D.new(), {moved_by = NetcodeSynchronizer.MovedBy.OWNER}),
	Crate = scene_of(Node3D.new(), BY_SERVER.merged({units = 2.0})),
}


func test_a_player_moves_at_once_and_others_see_it_smoothly() -> void:
	network.set_conditions({latency = 0.05})
	var host := add_host(scenes)
	var client := add_client(scenes)
	var watcher := add_client(scenes)
	var record := host.create_record("Walker", 1, {position = Vector2(5, 5)})
	play(1)
	var mine: Walker = node_of(client, record)
	expect_equal(mine.position_when_ready, Vector2(5, 5))
	expect(mine.synchronizer.is_mine() and mine.health == 100)
	var corrections: int = client.get_stats().corrections
	client.input_set({move = Vector2.RIGHT})
	play(3 * FRAME)
	expect(mine.position.x > 5 and record.position.x == 5, "the client leads the server")
	play(1)
	for frame in 30:
		var before: Vector2 = node_of(watcher, record).position
		play(FRAME)
		expect_near(node_of(watcher, record).position - before, Vector2.RIGHT, 0.2)
	client.input_set({})
	play(1)
	expect_equal(client.get_stats().corrections, corrections)
	for session in sessions:
		expect_near(node_of(session, record).position, record.position)


func test_a_rollback_puts_the_node_back_and_steps_it_again() -> void:
	network.set_conditions(LOSSY)
	var host := add_host(scenes)
	var client := add_client(scenes)
	var record := host.create_record("Walker", 1)
	client.input_set({move = Vector2.RIGHT})
	play(1)
	var ticks := heard(node_of(client, record).synchronizer.ticked)
	var corrected := []
	client.ticked.connect(
		func(_tick: NetcodeTick) -> void: corrected.append_array(client.get_corrected())
	)
	node_of(host, record).position.y = 50
	play(1)
	client.input_set({})
	play(1.5)
	expect(ticks.any(func(tick: NetcodeTick) -> bool: return tick.replay))
	expect(client.get_record(record.get_id()) in corrected)
	expect(record.position.x > 100 and record.position.y == 50)
	expect_near(node_of(client, record).position, record.position)


func test_a_predicted_body_stops_at_a_wall_with_no_correction() -> void:
	var wall := StaticBody2D.new()
	wall.position.x = 30
	wall.add_child(_circle(10))
	add_child(wall)
	var body := Walker.new()
	body.collision_layer = 2  # so that the two peers' copies do not meet
	body.add_child(_circle(5))
	scenes.Walker = scene_of(body)
	network.set_conditions({latency = 0.05})
	var host := add_host(scenes)
	var client := add_client(scenes)
	var record := host.create_record("Walker", 1)
	play(1)
	await get_tree().physics_frame
	var corrections: int = client.get_stats().corrections
	client.input_set({move = Vector2.RIGHT})
	play(1.5)
	expect_near(record.position, Vector2(15, 0), 0.2)
	expect_near(node_of(client, record).position, record.position)
	expect_equal(client.get_stats().corrections, corrections)


func test_a_predicted_record_keeps_its_node_when_it_is_confirmed() -> void:
	network.set_conditions({latency = 0.05})
	var host := add_host(scenes)
	var client := add_client(scenes)
	var walker := host.create_record("Walker", 1)
	play(1)
	var spawned := heard(spawner_of(client).spawned)
	var despawned := heard(spawner_of(client).despawned)
	walker.position = Vector2(0, 9)  # a rollback, which makes the bullet a second time
	client.input_set({fire = true})
	play(2 * FRAME)
	expect(spawned.size() == 1 and host.get_records("Bullet").is_empty())
	var bullet: NetcodeRecord = spawned[0].get_node("Synchronizer").record
	play(1)
	expect(spawned.size() == 1 and despawned.is_empty(), "%s came, %s went" % [spawned, despawned])
	expect_equal(bullet.get_id(), host.get_records("Bullet")[0].get_id())
	expect_near(spawned[0].position, Vector2(0, 9))


func test_a_predicted_command_shows_at_once_and_counts_once() -> void:
	network.set_conditions(LOSSY)
	var host := add_host(scenes)
	var client := add_client(scenes)
	var record := host.create_record("Walker", 1)
	for session in sessions:
		session.message_received.connect(
			func(event: NetcodeEvent) -> void: node_of(session, record).coins += event.data.coins
		)
	play(1)
	for earned in range(1, 11):
		client.message_send(Netcode.TO_SERVER, "Earn", {coins = 1})
		record.position += Vector2.ONE  # so that each command is in a rollback
		play(2 * FRAME)
		expect_equal(node_of(client, record).coins, earned)
	play(2)
	expect_equal([record.coins, node_of(client, record).coins], [10, 10])


func test_a_rider_is_drawn_on_its_raft_and_walks_on_it() -> void:
	network.set_conditions({latency = 0.05})
	var host := add_host(scenes)
	var client := add_client(scenes)
	var raft := host.create_record("Raft", Netcode.OWNER_SERVER, {position = Vector2(100, 0)})
	var rider := host.create_record("Walker", 1, {position = Vector2(102, 0)})
	expect_equal(rider.set_parent(raft), OK)
	play(1)
	for frame in 60:
		node_of(host, raft).position.y += 1
		node_of(host, raft).rotation += PI / 120
		play(FRAME)
		expect_near(node_of(client, raft).to_local(node_of(client, rider).position), Vector2(2, 0))
	play(0.5)
	expect_near(node_of(client, rider).position, Vector2(100, 62))
	client.input_set({move = Vector2.DOWN})
	play(0.5)
	client.input_set({})
	play(1)
	expect_near(rider.position, Vector2(32, 0), 1.1)
	expect_near(client.get_transforms("Walker")[rider.get_id()].origin.y, 92.0, 1.1)


func test_the_server_s_and_the_owner_s_nodes_move_records_in_three_dimensions() -> void:
	network.set_conditions(LOSSY)
	var host := add_host(scenes)
	var client := add_client(scenes)
	var crate := host.create_record("Crate")
	client.record_request_create("Drone")
	play(1.5)
	var drone := host.get_owned("Drone", 1)
	var pose := Transform3D(Basis(Vector3(1, 2, 3).normalized(), 1), Vector3(2, 4, 6))
	node_of(host, crate).transform = pose
	node_of(client, crate).scale = Vector3(3, 3, 3)
	node_of(client, drone).position = Vector3(1, 2, 3)
	node_of(client, drone).rotation.y = -2
	play(1.5)
	expect_equal(crate.position, Vector3(1, 2, 3))
	expect_near(node_of(client, crate).position, pose.origin)
	expect_near(node_of(client, crate).basis.x, 3 * pose.basis.x)
	expect_near(drone.yaw, -2.0)
	expect_near(node_of(host, drone).basis.x, Basis(Vector3.UP, -2).x)
	expect_near(node_of(host, drone).position, Vector3(1, 2, 3))
	drone.position = Vector3(9, 9, 9)
	play(1.5)
	expect_near(node_of(client, drone).position, Vector3(9, 9, 9))


func test_a_flat_record_lies_on_the_ground_of_a_solid_world() -> void:
	var host := add_host({Raft = scene_of(Node3D.new(), BY_SERVER)})
	var raft := host.create_record("Raft", 0, {position = Vector2(1, 2), heading = PI / 2})
	play(0.1)
	var node: Node3D = node_of(host, raft)
	expect_near(node.position, Vector3(1, 0, 2))
	expect_near(node.basis.x, Vector3.BACK)
	node.transform = Transform3D(Basis(Vector3.UP, 1), Vector3(3, 7, 4))
	play(0.1)
	expect_near(raft.position, Vector2(3, 4))
	expect_near(raft.heading, -1.0)
	expect_equal(node.position.y, 7.0)


func test_properties_follow_and_a_despawned_node_has_the_last_values() -> void:
	var host := add_host(scenes)
	var client := add_client(scenes)
	var record := host.create_record("Walker")
	play(0.5)
	var copy: Walker = node_of(client, record)
	var events := heard(copy.synchronizer.event_received)
	node_of(host, record).marks.append(4)
	host.message_send(1, "Wave", {}, {record_id = record.get_id()})
	play(0.5)
	expect(copy.marks == [4] and copy.health == 100 and events[0].message_type == "Wave")
	var despawned := heard(spawner_of(client).despawned)
	record.health = 0
	record.destroy()
	play(0.5)
	expect(despawned == [copy] and copy.health == 0 and copy.is_queued_for_deletion())


func test_a_host_s_changes_between_ticks_all_count() -> void:
	var host := add_host(scenes)
	var record := host.create_record("Walker")
	play(0.2)
	for frame in 20:
		node_of(host, record).health -= 1
		time += FRAME / 3
		host.advance(time)
	play(0.1)
	expect_equal(record.health, 80)


func test_a_host_s_moves_between_ticks_all_count() -> void:
	var scene := scene_of(Sprite2D.new(), {properties = {flat = "offset"}})
	var host := add_host({Raft = scene_of(Node2D.new()), Everything = scene})
	for frames_per_second: int in [30, 60, 144]:
		var raft := host.create_record("Raft")
		var other := host.create_record("Everything")
		play(0.2)
		for frame in 50:
			node_of(host, raft).position.x += 1
			node_of(host, raft).rotation += 0.01
			node_of(host, other).offset.x += 1
			time += 1.0 / frames_per_second
			host.advance(time)
		play(0.1)
		expect_equal([raft.position.x, other.flat.x], [50.0, 50.0])
		expect_near(raft.heading, 0.5)


func test_a_change_between_ticks_leaves_the_rest_of_their_motion() -> void:
	var scene := scene_of(
		Sprite2D.new(), {properties = {position = "offset"}, syncs_transform = false}
	)
	var host := add_host({Raft = scene_of(Node2D.new()), Bullet = scene})
	var raft := host.create_record("Raft")
	var bullet := host.create_record("Bullet")
	play(0.2)
	var ticks := heard(host.ticked)
	host.ticked.connect(
		func(_tick: NetcodeTick) -> void:
			node_of(host, raft).position.x += 1
			node_of(host, raft).rotation += 0.01
			node_of(host, bullet).offset.x += 1
	)
	for frame in 100:
		if frame % 20 == 10:
			node_of(host, raft).position.y += 1
			node_of(host, bullet).offset.y += 1
		time += FRAME * 0.7
		host.advance(time)
	expect_equal([raft.position, bullet.position], [Vector2(ticks.size(), 5), raft.position])
	expect_near(raft.heading, 0.01 * ticks.size(), 0.005)


func test_a_despawned_node_has_the_last_values_of_nested_fields() -> void:
	var paths := {"pack[1].count": "z_index", "item.weight": "rotation", "scores[2]": "light_mask"}
	scenes = {Everything = scene_of(Node2D.new(), {properties = paths})}
	var host := add_host(scenes)
	var client := add_client(scenes)
	var record := host.create_record("Everything")
	play(0.5)
	var nodes := [node_of(host, record), node_of(client, record)]
	record.set_value("", {pack = [{}, {count = 7}], item = {weight = 0.5}, scores = [0, 0, 9]})
	record.destroy()
	play(0.5)
	for node: Node2D in nodes:
		expect_equal([node.z_index, node.rotation, node.light_mask], [7, 0.5, 9])


func test_a_control_is_moved_and_moves_its_record() -> void:
	var host := add_host({Raft = scene_of(Control.new(), BY_SERVER)})
	var table := Node2D.new()
	table.position = Vector2(10, 0)
	add_child(table)
	spawner_of(host).spawn_parent = table
	var raft := host.create_record("Raft", 0, {position = Vector2(1, 2), heading = 1.0})
	play(0.1)
	var node: Control = node_of(host, raft)
	expect_near(node.position, Vector2(-9, 2))
	expect_near(node.rotation, 1.0)
	node.position = Vector2(3, 4)
	node.rotation = -1
	play(0.1)
	expect_near(raft.position, Vector2(13, 4))
	expect_near(raft.heading, -1.0)


func test_a_scene_that_is_added_after_the_start_is_spawned() -> void:
	var host := add_host()
	var raft := host.create_record("Raft", 0, {position = Vector2(1, 2)})
	play(0.1)
	spawner_of(host).scenes[&"Raft"] = scenes.Raft
	play(0.1)
	expect_equal(node_of(host, raft).position, Vector2(1, 2))


func test_a_bar_s_value_is_written_to_an_int() -> void:
	var root := Node2D.new()
	var bar := ProgressBar.new()
	bar.name = "Bar"
	bar.value = 50
	root.add_child(bar)
	var scene := scene_of(root, {placed_type = &"Tree", properties = {health = "Bar:value"}})
	var tree := scene.instantiate()
	add_child(tree)
	var host := add_host()
	expect_equal(spawner_of(host).place(self), OK)
	play(0.2)
	tree.get_node("Bar").value -= 10
	play(0.1)
	expect_equal(host.get_records("Tree")[0].health, 40)


func test_nodes_that_only_show_their_records_follow_a_parent() -> void:
	var by_record := {moved_by = NetcodeSynchronizer.MovedBy.RECORD}
	var host := add_host({Walker = scene_of(Node2D.new(), by_record)})
	var raft := host.create_record("Raft")
	var rider := host.create_record("Walker", 0, {position = Vector2(2, 0), base = raft.get_id()})
	play(0.2)
	node_of(host, rider).position = Vector2(9, 9)
	raft.position = Vector2(0, 5)
	play(0.2)
	expect_equal([node_of(host, rider).position, rider.position], [Vector2(2, 5), Vector2(2, 0)])


func test_a_freed_instance_is_made_again() -> void:
	var host := add_host(scenes)
	var record := host.create_record("Walker", 0, {health = 5})
	play(0.1)
	node_of(host, record).free()
	play(0.1)
	host.input_set({move = Vector2.RIGHT})
	play(0.1)
	expect(node_of(host, record).health == 5 and record.position.x > 0)


func test_a_wrong_scene_is_reported_once() -> void:
	var host := add_host({Walkr = scenes.Walker})
	expect_error('the schema has no record type "Walkr"')
	for wrong: Array in [
		[{helth = "rotation"}, 'Walker has no field "helth"'],
		[{health = "Bar:value"}, 'no property "Bar:value"']
	]:
		spawner_of(host).scenes = {Walker = scene_of(Node2D.new(), {properties = wrong[0]})}
		host.start_host()
		host.create_record("Walker")
		play(0.2)
		expect_error(wrong[1])


func test_a_level_s_own_nodes_are_placed_records() -> void:
	var tree := scene_of(Sprite2D.new(), {placed_type = &"Tree", properties = {health = "z_index"}})
	var levels: Array[Node] = []
	for peer in 2:
		var session := add_session()
		var level := Node2D.new()
		for i in 3:
			var node: Sprite2D = tree.instantiate()
			node.name = "Tree%d" % i
			node.position.x = i
			node.z_index = 50
			level.add_child(node)
		add_child(level)
		levels.append(level)
		session.level_started.connect(
			func(event: NetcodeEvent) -> void:
				expect_equal(spawner_of(session).place(level), OK)
				session.level_ready(event.level)
		)
	sessions[0].config.wait_for_ready = true
	sessions[0].start_host()
	play(0.2)
	levels[0].get_node("Tree0/Synchronizer").record.destroy()
	levels[0].get_node("Tree1").z_index = 7
	var desyncs := heard(sessions[1].desync)
	sessions[1].join_with_token(sessions[0].invite(1))
	play(1)
	for level in levels:
		expect_equal(
			level.get_children().map(func(n: Node2D) -> bool: return n.visible), [false, true, true]
		)
		expect_equal([level.get_child(1).z_index, level.get_child(2).z_index], [7, 50])
	expect(desyncs.is_empty())
	expect_equal(levels[1].get_node("Tree2/Synchronizer").record.position, Vector2(2, 0))

	sessions[0].start_host()
	play(0.2)
	for node: Node2D in levels[0].get_children():
		expect(
			node.visible and node.can_process() and node.z_index == 50, "the level starts afresh"
		)


func test_a_placed_node_keeps_its_key_through_a_patch() -> void:
	var tree := scene_of(Sprite2D.new(), {placed_type = &"Tree"})
	var level := Node2D.new()
	add_child(level)
	var add := func(node: Node, node_name: String) -> Node:
		node.name = node_name
		level.add_child(node)
		node.owner = level
		return node
	var keys_in_game := func(paths: Array) -> Array:
		var saved := PackedScene.new()
		saved.pack(level)
		var loaded := saved.instantiate()
		add_child(loaded)
		var session := add_session()
		session.start_host("127.0.0.1:0")
		play(0.2)
		expect_equal(spawner_of(session).place(loaded), OK)
		play(0.2)
		return paths.map(
			func(path: String) -> int: return loaded.get_node(path).get_child(0).record.get_key()
		)
	var add_tree := func(node_name: String) -> Node:
		var node: Node = add.call(tree.instantiate(), node_name)
		node.get_child(0).owner = level  # since the tree's scene has no file to refer to
		return node
	var oak: Node = add_tree.call("Oak")
	var elm: Node = add_tree.call("Elm")
	var before: Array = keys_in_game.call(["Oak", "Elm"])
	level.propagate_notification(NOTIFICATION_EDITOR_PRE_SAVE)

	oak.name = "Old"
	add.call(Node2D.new(), "Wood")
	oak.reparent(level.get_node("Wood"))
	level.move_child(add_tree.call("Oak"), 0)
	var copy: Node = add_tree.call("Copy")
	copy.set_meta(&"netcode_placed", elm.get_meta(&"netcode_placed"))
	level.move_child(copy, 0)
	level.propagate_notification(NOTIFICATION_EDITOR_PRE_SAVE)
	var after: Array = keys_in_game.call(["Wood/Old", "Elm", "Oak", "Copy"])
	expect_equal(after.slice(0, 2), before)
	expect(after[2] not in before and after[3] not in before)


func test_a_recording_and_a_clip_play_in_another_session() -> void:
	var host := add_session(scenes)
	host.config.clip_history = 2
	host.start_host()
	add_client()
	var record := host.create_record("Walker", 0)
	DirAccess.remove_absolute("user://match.recording")
	expect_equal(host.recording_start("user://match.recording"), OK)
	host.input_set({move = Vector2.RIGHT})
	play(2)
	host.input_set({})
	play(0.5)
	host.recording_stop()
	var clip := host.clip(0, 1, 1.0)
	var viewer := add_session(scenes)
	var ended := heard(viewer.playback_ended)
	expect_equal(viewer.start_playback(FileAccess.get_file_as_bytes("user://match.recording")), OK)
	viewer.playback_set_speed(0)
	viewer.playback_seek(1)
	play(0.1)
	expect_near(node_of(viewer, record).position.x, 60.0, 3)
	expect_near(viewer.playback_status().duration, 2.5, 0.1)
	viewer.start_playback(clip)
	play(0.1)
	expect(node_of(viewer, record).position.x < record.position.x - 10)
	play(1.5)
	expect_equal(ended.size(), 1)
	expect_near(node_of(viewer, record).position, record.position)


func test_the_game_goes_on_with_the_same_nodes_after_the_host_leaves() -> void:
	network.set_conditions({latency = 0.02})
	for crashes: bool in [false, true]:
		for session in sessions:
			session.stop()
		sessions.clear()
		var host := add_host(scenes)
		var successor := add_client(scenes)
		var follower := add_client(scenes)
		var record := host.create_record("Walker", 2)
		var raft := host.create_record("Raft")
		expect_equal(host.add_successor(1), OK)
		play(1)
		expect_equal(host.get_successor(1), Netcode.SuccessorStatus.READY)
		var despawned := heard(spawner_of(successor).despawned)
		var also_despawned := heard(spawner_of(follower).despawned)
		var changes := heard(follower.host_changed)
		if crashes:
			sessions.erase(host)
		else:
			host.shutdown()
		play(6)
		host.stop()
		expect(successor.is_server() and changes.size() == 1 and changes[0].client_index == 1)
		follower.input_set({move = Vector2.RIGHT})
		node_of(successor, raft).position = Vector2(3, 4)
		play(1)
		expect(node_of(successor, record).position.x > 30)
		expect_near(node_of(follower, raft).position, Vector2(3, 4))
		expect(
			despawned.is_empty() and also_despawned.is_empty(),
			"%s %s" % [despawned, also_despawned]
		)


func test_lockstep_peers_step_every_scene_alike() -> void:
	network.set_conditions(LOSSY)
	var schema := NetcodeSchema.new(LOCKSTEP)
	for peer in 2:
		add_session({Walker = scene_of(Walker.new())}).schema = schema
	sessions[0].start_host()
	sessions[0].create_record("Walker", 0)
	sessions[0].input_set({move = Vector2(0.3, 0.7)})
	play(1)
	sessions[1].join_with_token(sessions[0].invite(1))
	play(2)
	sessions[0].input_set({move = Vector2(-0.9, 0.1)})
	play(2)
	expect(node_of(sessions[1], sessions[1].get_owned("Walker", 0)).position.x < -20)
	expect(sessions[1].get_stats().hash_checks > 0 and sessions[1].get_hashed_tick().tick > 0)
	expect_equal(sessions[1].get_stats().desyncs, 0)


func _circle(radius: float) -> CollisionShape2D:
	var collider := CollisionShape2D.new()
	collider.shape = CircleShape2D.new()
	collider.shape.radius = radius
	return collider
