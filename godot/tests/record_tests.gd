extends "suite.gd"
## Records and their fields, and the schema resource.

var full := {
	flag = true,
	number = -7,
	big = 1 << 60,
	real = 0.5,
	exact = 0.1,
	flat = Vector2(1, 2),
	solid = Vector3(3, 4, 5),
	far = PackedFloat64Array([1e9 + 0.001, 2, 3]),
	other = 0,
	name = "Zoë",
	blob = PackedByteArray([1, 0, 2]),
	team = 1,
	status = 3,
	item = {count = 2, weight = 0.25},
	scores = [1, 2, 3],
	pack = [{count = 5, weight = 1.5}, {count = 6, weight = 2.5}],
}


func test_every_kind_of_field_reaches_a_client_under_loss() -> void:
	network.set_conditions(LOSSY)
	var record := add_host().create_record("Everything", Netcode.OWNER_SERVER, full)
	record.turn = Quaternion(Vector3.UP, 1)
	var copy := add_client().get_record(record.get_id())
	for field: StringName in full:
		expect_equal(copy.get(field), full[field])
	expect(copy.turn.angle_to(record.turn) < 0.01)
	expect_equal(copy.get_type(), "Everything")
	expect(copy.is_held() and not copy.is_simulated() and not copy.is_mine())


func test_a_part_of_a_field_is_written_by_its_path() -> void:
	var record := add_host().create_record("Everything", 0, full)
	record.flat.x += 10
	record.team = "red"
	record.far = Vector3(1, 2, 3)
	record.item = {weight = 9}
	expect_equal(record.set_value("pack[1].weight", 4), OK)
	expect_equal(record.flat, Vector2(11, 2))
	expect_equal(record.team, 0)
	expect_equal(record.far, PackedFloat64Array([1, 2, 3]))
	expect_equal(record.item, {count = 2, weight = 9.0})
	expect_equal(record.pack[1], {count = 6, weight = 4.0})
	record.pack = [{}]
	expect_equal(record.pack, [{count = 1, weight = 0.0}])
	expect(record.pack.is_read_only() and record.pack[0].is_read_only())
	expect(record.is_mine())


func test_a_wrong_value_names_its_field_and_changes_nothing() -> void:
	var record := add_host().create_record("Everything", 0, full)
	var before: Dictionary = record.get_value()
	for wrong: Array in [
		["number", 1.5, "number must be an int, and not float"],
		["number", NAN, "number must be an int, and not float"],
		["number", 1e30, "number must be an int, and not float"],
		["number", 1 << 40, "number must be from -2147483648 to 2147483647"],
		["flat", Vector3.ONE, "flat must be a Vector2, and not Vector3"],
		["far", [1, 2], "far must have 3 numbers"],
		["name", "123456789", "name may have 8 bytes, and not 9"],
		["blob", PackedByteArray([1, 2, 3, 4, 5]), "blob may have 4 bytes"],
		["team", "green", 'Team has no "green"'],
		["team", 2, "team must be from 0 to 1"],
		["status", 4, "status must be from 0 to 3"],
		["scores", [9], "scores must have 3 elements, and not 1"],
		["pack", [{}, {}, {}, {}], "pack may have 3 elements, and not 4"],
		["pack", [{count = 9}, {weight = null}], "pack[1].weight must be a number, and not null"],
		["item", {count = 9, colour = 1}, 'item has no field "colour"'],
		["pack[3].count", 1, 'Everything has no field "pack[3].count"'],
	]:
		expect_equal(record.set_value(wrong[0], wrong[1]), ERR_INVALID_PARAMETER)
		expect_error(wrong[2])
		expect(wrong[2] in Netcode.get_last_error())
	expect_equal(record.get_value(), before)


func test_a_record_that_has_gone_is_an_error() -> void:
	var host := add_host()
	var record := host.create_record("Everything")
	expect(record == host.get_record(record.get_id()), "each record has one object")
	record.destroy()
	play(0.2)
	record.number = 1
	expect_error("this peer holds no Everything")
	expect_equal(host.get_record(record.get_id()), null)
	var other := host.create_record("Everything")
	host.start_host()
	host.create_record("Everything")
	expect(not other.is_held(), "a record belongs to one run of its session")
	other.number = 1
	expect_error("the session is not running")


func test_a_record_with_a_wrong_field_is_not_created() -> void:
	var host := add_host()
	expect_equal(host.create_record("Everything", 0, {numbre = 1}), null)
	expect_error('Everything has no field "numbre"')
	expect_equal(host.create_record("Nothing"), null)
	expect_error('the schema has no record type "Nothing"')
	expect(host.get_records("Everything").is_empty())


func test_keys_groups_roles_and_rooms() -> void:
	var host := add_host()
	var client := add_client()
	var record := host.create_record("Everything", Netcode.OWNER_SERVER, {plan = 5})
	record.set_key(-2)
	record.set_present("Shield")
	play(0.3)
	var copy := client.find_record(-2)
	expect(copy.is_present("Shield") and copy.get_key() == -2 and copy.plan == 0)
	var changes := heard(client.field_changed)
	host.player_set_role(1, "spy")
	record.number = 4
	play(0.3)
	expect_equal(copy.plan, 5)
	expect(changes.size() == 1 and changes[0].data == "number" and changes[0].record == copy)
	var left := heard(client.record_left_scope)
	record.set_room(0, false)
	play(0.5)
	expect(left.size() == 1 and left[0].data.number == 4 and left[0].record_type == "Everything")
	expect(not copy.is_held())


func test_a_save_is_loaded_from_bytes_and_from_a_file() -> void:
	var host := add_host()
	var id := host.create_record("Everything", Netcode.OWNER_SERVER, full).get_id()
	var finished := heard(host.save_finished)
	play(0.1)
	var bytes := host.save()
	host.save_file("user://world.save")
	for attempt in 1000:
		if finished.is_empty():
			OS.delay_msec(10)
			play(FRAME)
	expect_equal(finished[0].code, 0)
	for save: PackedByteArray in [bytes, FileAccess.get_file_as_bytes("user://world.save")]:
		host.start_standalone()
		expect_equal(host.load_save(save), OK)
		expect_equal(host.get_record(id).pack, full.pack)
	expect_equal(host.load_save(bytes.slice(0, 20)), ERR_INVALID_DATA)
	expect_error("save")


func test_a_ray_meets_a_record_where_the_player_saw_it() -> void:
	network.set_conditions({latency = 0.05})
	var host := add_host()
	var client := add_client()
	var target := host.create_record("Walker")
	var seen := []
	host.ticked.connect(
		func(_tick: NetcodeTick) -> void:
			target.position += Vector2(0, 1)
			if host.input_get(1).fire:
				var past: Vector2 = target.rewind(1).position
				seen.append(target.position.y - past.y)
				seen.append(host.raycast(1, past - Vector2(5, 0), Vector2.RIGHT))
				seen.append(target.rewind_transform(1).origin.y - past.y)
	)
	play(1)
	client.input_set({fire = true})
	play(0.5)
	expect(seen[0] > 5, "the target was rewound by %s" % seen[0])
	expect(seen[1].size() == 1 and seen[1][0].record_id == target.get_id())
	expect_near(seen[1][0].distance, 4.0)
	expect_near(seen[2], 0.0)


func test_a_schema_describes_itself_and_encodes_with_no_session() -> void:
	var schema: NetcodeSchema = WORLD
	expect_equal(schema.get_members("Team"), PackedStringArray(["red", "blue"]))
	expect_equal(schema.get_defaults("Walker").health, 100)
	expect_equal(schema.get_structs()[0].name, "Everything")
	expect_equal(schema.get_values("Drone")[1].transform_axis, 1)
	var whole := schema.encode("Everything", full)
	var changed := full.merged({number = 8}, true)
	var delta := schema.encode("Everything", changed, full)
	expect(delta.size() < whole.size())
	expect_equal(schema.decode("Everything", whole).fields.pack, full.pack)
	expect_equal(schema.decode("Everything", delta, full).fields.number, 8)
	expect_equal(schema.decode("Everything", whole.slice(0, 3)), {})
	expect_equal(Netcode.get_last_error_code(), Netcode.ErrorCode.MALFORMED)
	expect_error("Everything")


func test_a_schema_is_saved_as_its_text_and_a_mistake_has_its_line() -> void:
	var text := "name: a\ntick_rate: fast\n"
	expect_equal(ResourceSaver.save(NetcodeSchema.new(text), "user://bad.netcode"), OK)
	expect_equal(FileAccess.get_file_as_string("user://bad.netcode"), text)
	var session := add_session()
	session.schema = load("user://bad.netcode")
	expect_equal(session.start_standalone(), ERR_PARSE_ERROR)
	expect_error("bad.netcode:2")
	expect(not session.is_running())
