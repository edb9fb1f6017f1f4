extends "suite.gd"
## Calls every method with wrong arguments. Each call may fail, but none may crash.

const CALLS := 150
## These would write files wherever a random text points, or change the whole process.
const SKIPPED := [
	"session_save_file",
	"recording_start",
	"stream_accept_file",
	"log_level",
	"enable_packet_tagging",
	"simulator_destroy",
	"session_destroy",
]
## These would look up a random text as a host's name, so they get no text but a loopback address.
const WITH_ADDRESSES := [
	"session_connect_insecure", "session_invite", "session_add_successor", "generate_connect_token"
]

var random := RandomNumberGenerator.new()


func test_no_argument_crashes_the_extension() -> void:
	random.seed = 1
	var host := add_host()
	var client := add_client()
	var numbers := [0, 1, 2, -1, -2, 64, 1 << 31, 1 << 52, -(1 << 63), 0.5, NAN, INF, true, false]
	for type: String in ["Everything", "Walker", "Raft", "Drone"]:
		numbers.append(host.create_record(type, 1).get_id())
	play(0.5)
	var cycle := []
	cycle.append(cycle)
	var freed := Node.new()
	var others := [
		null, freed, self, Vector2.ONE, Vector3(NAN, 0, 0), cycle, [], [1], [[1, 2, 3]], {}, {1: 2}
	]
	freed.free()
	others += [
		PackedByteArray(),
		PackedByteArray([1]),
		Netcode.generate_key(),
		PackedInt64Array([1]),
		"127.0.0.1:9"
	]
	var texts := [
		"",
		"Walker",
		"Everything",
		"Say",
		"Ask",
		"talk",
		"spy",
		"pack",
		"pack[",
		"pack[2].count",
		".",
		"x".repeat(5000)
	]
	texts += [{pack = cycle}, {key = 1 << 30}, {text = 1}, {loss = 7}, [{}], [[-1, "Say", {}]]]

	Engine.print_error_messages = false
	var calls := 0
	for native: NetcodeNative in [NetcodeNative.new(), client._native, host._native]:
		for method in ClassDB.class_get_method_list("NetcodeNative", true):
			if method.name not in SKIPPED:
				var values: Array = (
					numbers + others + ([] if method.name in WITH_ADDRESSES else texts)
				)
				calls += _misuse(native, method.name, values)
	play(0.5)
	Engine.print_error_messages = true
	cycle.clear()
	errors.lines.clear()
	expect(calls > 30000, "only %d calls" % calls)


## Keeps each list of arguments that got further than the last, so that calls get past the checks of
## their first arguments.
func _misuse(native: NetcodeNative, method: StringName, values: Array) -> int:
	var arguments := []
	arguments.resize(99)
	native.callv(method, arguments)
	arguments.resize(Netcode.get_last_error().get_slice(" ", 2).to_int())
	for attempt in CALLS if arguments else 1:
		var changed := arguments.duplicate()
		if changed:
			changed[random.randi() % changed.size()] = values[random.randi() % values.size()]
		native.refuse(1, "")
		native.callv(method, changed)
		if "must be a" not in Netcode.get_last_error() or null in arguments:
			arguments = changed
	return CALLS if arguments else 1


func test_a_session_that_is_not_running_says_so() -> void:
	var session := add_session()
	expect_equal(session.kick(1), ERR_UNCONFIGURED)
	expect_error("the session is not running")
	session.schema = null
	expect_equal(session.start_host(), ERR_PARSE_ERROR)
	expect_error("the session has no schema")


func test_a_wrong_setting_or_option_is_named() -> void:
	var host := add_session()
	host.config.private_key = PackedByteArray([1, 2])
	expect_equal(host.start_host(), ERR_INVALID_PARAMETER)
	expect_error("private_key must have 32 bytes, and not 2")
	host.config.private_key = Netcode.generate_key()
	host.start_host()
	host.set_conditions({los = 0.1})
	expect_error('"los" is not a key of conditions')
	host.message_send(Netcode.TO_ALL, "Say", {text = 5})
	expect_error("text must be a String, and not int")
	expect_equal(host.kick(7), ERR_DOES_NOT_EXIST)
	expect_error("7")
	expect_equal(add_session().join_with_token(PackedByteArray([1])), ERR_INVALID_PARAMETER)
	expect_error("connect_token must have 2048 bytes, and not 1")
