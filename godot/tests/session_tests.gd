extends "suite.gd"
## Joining, messages, streams and the session's lifetime.


func test_messages_requests_and_bytes_arrive_under_loss() -> void:
	network.set_conditions(LOSSY)
	var host := add_host()
	var client := add_client()
	var messages := heard(host.message_received)
	var raw := heard(host.bytes_received)
	var responses := heard(client.response_received)
	client.message_send(Netcode.TO_SERVER, "Say", {text = "hello"})
	var batch := [
		[Netcode.TO_SERVER, "Wave", {}], [Netcode.TO_SERVER, "talk", PackedByteArray([7])]
	]
	expect_equal(client.send_batch(batch), 2)
	var request := client.request_send(Netcode.TO_SERVER, "Ask", {number = 21})
	play(1.5)
	expect_equal(
		messages.map(func(e: NetcodeEvent) -> StringName: return e.message_type),
		[&"Say", &"Wave", &"Ask"]
	)
	expect(messages[0].data == {text = "hello"} and messages[0].client_index == 1)
	expect(
		raw[0].data == PackedByteArray([7]) and raw[0].channel == host.schema.get_channel("talk")
	)
	host.request_respond(messages[2], {twice = 2 * messages[2].data.number})
	play(1.5)
	expect(responses[0].request_id == request and responses[0].data == {twice = 42})


func test_requests_that_wait_together_each_get_their_own_response() -> void:
	var host := add_host()
	var client := add_client()
	var asked := heard(host.message_received)
	var responses := heard(client.response_received)
	var wanted := {}
	for number in 3:
		wanted[client.request_send(Netcode.TO_SERVER, "Ask", {number = number})] = 2 * number
	play(0.5)
	for event: NetcodeEvent in asked:
		host.request_respond(event, {twice = 2 * event.data.number})
	play(0.5)
	var got := {}
	for event: NetcodeEvent in responses:
		got[event.request_id] = event.data.twice
	expect_equal(got, wanted)


func test_text_keeps_a_leading_byte_order_mark() -> void:
	var host := add_host()
	var messages := heard(add_client().message_received)
	var text := String.chr(0xfeff) + "a"
	host.message_send(1, "Say", {text = text})
	play(0.5)
	expect_equal(messages[0].data.text, text)
	expect_equal(host.create_record("Everything", 0, {name = text}).name.length(), 2)


func test_a_full_queue_is_busy_and_is_not_printed() -> void:
	add_host()
	var client := add_client()
	var error := OK
	for attempt in 10000:
		if error == OK:
			error = client.message_send(Netcode.TO_SERVER, "Say", {text = "hello"})
	expect_equal(error, ERR_BUSY)


func test_a_stream_goes_to_a_file() -> void:
	var host := add_host()
	var client := add_client()
	var content := Crypto.new().generate_random_bytes(20000)
	client.stream_offered.connect(
		func(event: NetcodeEvent) -> void: client.stream_accept_file(event.stream_id, "user://map")
	)
	host.stream_accepted.connect(
		func(event: NetcodeEvent) -> void: host.stream_write(event.stream_id, content)
	)
	var ended := heard(client.stream_ended)
	host.stream_open(1, "map", content.size())
	for attempt in 1000:
		if ended.is_empty():
			OS.delay_msec(1)
			play(FRAME)
	expect_equal(ended[0].result, Netcode.StreamResult.COMPLETE)
	expect(FileAccess.get_file_as_bytes("user://map") == content)


func test_a_backend_s_token_carries_user_data_and_the_game_rejects_it() -> void:
	var server := add_session()
	server.config.protocol_id = 9
	server.config.admission_timeout = 5
	server.start_server()
	var user_data := Crypto.new().generate_random_bytes(Netcode.USER_DATA_BYTES)
	var key := server.config.private_key
	var token := Netcode.generate_connect_token([server.config.address], 55, 9, key, user_data)
	var client := add_session()
	var requests := heard(server.join_requested)
	var endings := heard(client.disconnected)
	client.join_with_token(token)
	play(0.5)
	expect(requests[0].data.client_id == 55 and requests[0].data.user_data == user_data)
	expect_equal(requests[0].data.address, client.config.address)
	server.reject(requests[0].request_id, 3, "banned")
	play(0.5)
	expect_equal(
		[endings[0].reason, endings[0].code, endings[0].data],
		[Netcode.Reason.REJECTED, 3, "banned"]
	)


func test_a_server_that_has_a_key_admits_nobody_without_a_token() -> void:
	var server := add_session()
	server.start_server()
	var client := add_session()
	client.join(server.config.address)
	play(0.5)
	expect_equal(client.get_client_index(), -1)
	expect(server.get_refusals(Netcode.Refusal.WRONG_KEY) > 0)
	expect_error("key")
	client.insecure_joins = NetcodeSession.InsecureJoins.NEVER
	expect_equal(client.join(server.config.address), ERR_UNAUTHORIZED)
	expect_error("join with a token")


func test_keys_are_not_saved_with_a_config() -> void:
	var config := NetcodeConfig.new()
	config.private_key = Netcode.generate_key()
	config.max_clients = 5
	ResourceSaver.save(config, "user://config.tres")
	var saved := FileAccess.get_file_as_string("user://config.tres")
	expect("max_clients = 5" in saved and "private_key" not in saved)


func test_the_game_s_own_transport_carries_a_session() -> void:
	for handle: int in [1, 2]:
		var session := add_session()
		session.config.network_simulator = null
		session.config.address = ""
		session.config.host_transport = true
		session.config.host_handle = handle
		session.datagram_ready.connect(
			func(to: int, datagram: PackedByteArray) -> void:
				sessions[to - 1].feed(handle, datagram)
		)
	sessions[0].start_server()
	sessions[1].join_with_token(sessions[0].invite(5))
	play(1)
	expect_equal(sessions[0].get_client(0).get("host_handle"), 2)


func test_any_handler_may_stop_or_restart_the_session() -> void:
	var scenes: Dictionary[StringName, PackedScene] = {
		Walker = scene_of(preload("walker.gd").new())
	}
	for action: StringName in [&"stop", &"start_standalone"]:
		for source: String in [
			"connected",
			"input_wanted",
			"ticked",
			"drawn",
			"record_created",
			"spawned",
			"despawned",
			"step"
		]:
			var session := add_session(scenes)
			var spawner := spawner_of(session)
			var calls := []
			var act := func(..._arguments: Array) -> void: calls.append(session.call(action))
			if source == "step":
				spawner.spawned.connect(
					func(node: Node, _record: NetcodeRecord) -> void:
						node.get_node("Synchronizer").ticked.connect(act)
				)
			else:
				(spawner if spawner.has_signal(source) else session).connect(
					source, act, CONNECT_ONE_SHOT
				)
			session.start_standalone()
			var first := session.create_record("Walker", 0)
			session.create_record("Walker", 0)
			play(0.1)
			if first.is_held():
				first.destroy()
			play(0.2)
			expect(calls.size() == 1 and not first.is_held(), source)
			expect(session.is_running() == (action != &"stop"), source)
			expect(
				spawner.get_children().all(
					func(n: Node) -> bool: return n.is_queued_for_deletion()
				),
				source
			)


func test_a_connection_outlasts_a_blocked_main_thread() -> void:
	var server := add_session()
	var client := add_session()
	for session in sessions:
		session.config = NetcodeConfig.new()
		session.config.timeout = 2
		session.config.address = "127.0.0.1:0"
	server.start_server()
	expect_error("insecure joins are on")
	client.join("127.0.0.1:%d" % server.get_port())
	_play_in_real_time(func() -> bool: return client.get_client_index() >= 0)
	sessions.erase(client)
	var end := Time.get_ticks_msec() + 3000
	var left := heard(server.client_left)
	_play_in_real_time(func() -> bool: return Time.get_ticks_msec() > end)
	expect(left.is_empty() and server.get_client(0), "the client timed out")


func _play_in_real_time(is_done: Callable) -> void:
	for frame in 1000:
		if is_done.call():
			return
		OS.delay_usec(roundi(FRAME * 1e6))
		play(FRAME)
