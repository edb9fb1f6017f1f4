extends "suite.gd"
## NetcodeMultiplayerPeer's own contract. rpc_game.gd plays Godot's multiplayer over it.

var peers: Array[NetcodeMultiplayerPeer] = []


func test_packets_keep_their_mode_channel_sender_and_order() -> void:
	var server := _add_peer()
	var client := await _join()
	var other := await _join()
	expect_equal([server.get_unique_id(), client.get_unique_id(), other.get_unique_id()], [1, 2, 3])
	expect_equal(server.get_client(3).client_id, 3)
	for mode: int in 3:
		client.transfer_mode = mode as MultiplayerPeer.TransferMode
		client.transfer_channel = 10 + mode
		expect_equal(client.put_packet(PackedByteArray([mode])), OK)
	await _run_until(func() -> bool: return server.get_available_packet_count() == 3)
	for packet in 3:
		var mode := server.get_packet_mode()
		expect_equal([server.get_packet_peer(), server.get_packet_channel()], [2, 10 + mode])
		expect_equal(server.get_packet(), PackedByteArray([mode]))

	network.set_conditions({loss = 0.1})
	var large := Crypto.new().generate_random_bytes(50000)
	server.set_target_peer(-2)
	server.put_packet(large)
	server.put_packet(PackedByteArray([1]))
	await _run_until(func() -> bool: return other.get_available_packet_count() == 2)
	expect(other.get_packet() == large and client.get_available_packet_count() == 0)


func test_a_peer_s_last_packets_are_read_before_it_leaves() -> void:
	var server := _add_peer()
	var client := await _join()
	var left := heard(server.peer_disconnected)
	client.put_packet(PackedByteArray([9]))
	client.close()
	await _run_until(func() -> bool: return server.get_available_packet_count() == 1)
	server.poll()
	expect(left.is_empty())
	expect_equal(server.put_packet(PackedByteArray([1])), OK)
	expect_equal(server.get_packet(), PackedByteArray([9]))
	await _run_until(func() -> bool: return left == [2])
	expect_equal((await _join()).get_unique_id(), 3)


func test_a_server_removes_and_refuses_peers() -> void:
	var server := _add_peer()
	var client := await _join()
	var left := heard(server.peer_disconnected)
	var lost := heard(client.peer_disconnected)
	server.disconnect_peer(2)
	await _run_until(func() -> bool: return left == [2] and lost == [1])
	expect_equal(client.last_disconnect.reason, Netcode.Reason.KICKED)
	expect_equal(client.get_connection_status(), MultiplayerPeer.CONNECTION_DISCONNECTED)
	server.refuse_new_connections = true
	var joined := heard(server.peer_connected)
	client.create_client_with_token(server.session.invite(7))
	await _run_until(func() -> bool: return client.last_disconnect != null)
	expect(joined.is_empty() and "refuses" in client.last_disconnect.data)


func test_a_wrong_packet_is_an_error() -> void:
	var server := _add_peer()
	await _join()
	expect_equal(server.create_server(""), ERR_INVALID_PARAMETER)
	expect_error("already in use")
	server.set_target_peer(9)
	expect_equal(server.put_packet(PackedByteArray([1])), ERR_DOES_NOT_EXIST)
	expect_error("there is no peer 9")
	server.transfer_channel = 64
	expect_equal(server.put_packet(PackedByteArray([1])), ERR_INVALID_PARAMETER)
	expect_error("from 0 to 63")


func test_a_full_reliable_queue_ends_the_connection() -> void:
	var server := _add_peer()
	await _join()
	var left := heard(server.peer_disconnected)
	var large := PackedByteArray()
	large.resize(NetcodeMultiplayerPeer.MAX_RELIABLE_BYTES)
	for packet in 12:
		server.put_packet(large)
	expect_error("the queue of reliable packets to peer 2 is full")
	await _run_until(func() -> bool: return left == [2])


## The first is the server.
func _add_peer() -> NetcodeMultiplayerPeer:
	var peer := NetcodeMultiplayerPeer.new()
	peer.insecure_joins = NetcodeSession.InsecureJoins.NEVER
	peer.config.network_simulator = network
	peer.config.address = "127.0.0.1:%d" % (4000 + peers.size())
	if peers.is_empty():
		expect_equal(peer.create_server(""), OK)
	peers.append(peer)
	return peer


func _join() -> NetcodeMultiplayerPeer:
	var client := _add_peer()
	client.create_client_with_token(peers[0].session.invite(peers.size()))
	await _run_until(func() -> bool: return client.get_unique_id() > 0)
	return client


func _run_until(is_done: Callable) -> void:
	var end := Time.get_ticks_msec() + 20000
	while not is_done.call() and Time.get_ticks_msec() < end:
		for peer in peers:
			peer.poll()
		await get_tree().process_frame
	expect(is_done.call(), "timed out")
