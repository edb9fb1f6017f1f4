extends SceneTree
## Plays the sample's arena scene under loss, as a client of examples/arena/play. It then compares
## its records and its nodes with the server's rows, field by field.

const LOSSY := {latency = 0.03, jitter = 0.01, loss = 0.1}
## The size of the server's "struct proof", and where its row starts.
const PROOF_BYTES := 64
const ROW_OFFSET := 12

var session: NetcodeSession
var replaced := 0


func _initialize() -> void:
	var arena: Node = load("res://arena/arena.tscn").instantiate()
	root.add_child(arena)
	await process_frame
	session = arena.session
	session.input_wanted.disconnect(arena._on_input_wanted)
	session.input_wanted.connect(_steer)
	session.record_replaced.connect(func(_event: NetcodeEvent) -> void: replaced += 1)
	session.set_conditions(LOSSY)

	var has_ended := await _wait_until(_is_over, 60)
	var proofs := _read_proofs() if has_ended else []
	await _wait_until(func() -> bool: return _differences(proofs).is_empty(), 10)
	var differences := _differences(proofs)
	if not has_ended or replaced == 0:
		differences.append("the match has not ended, or no predicted rocket was confirmed")
	for difference in differences.slice(0, 10):
		printerr("FAILED: " + difference)
	if differences.is_empty():
		var figures := [proofs.size(), replaced, session.get_stats().corrections]
		print(
			"Godot: holds the C server's %d records, after %d rockets and %d corrections" % figures
		)
	quit(1 if differences else 0)


func _steer() -> void:
	var angle := Time.get_ticks_msec() / 1000.0
	session.input_set({move = Vector2.from_angle(angle), aim = sin(angle), launch = true})


func _is_over() -> bool:
	var game := session.get_singleton("Match")
	return game != null and game.over


func _wait_until(is_done: Callable, seconds: float) -> bool:
	var end := Time.get_ticks_msec() + 1000 * seconds
	while not is_done.call() and Time.get_ticks_msec() < end:
		await process_frame
	return is_done.call()


func _read_proofs() -> Array:
	var proofs := []
	var world := FileAccess.get_file_as_bytes(OS.get_environment("ARENA_WORLD"))
	for start in range(0, world.size() - PROOF_BYTES, PROOF_BYTES):  # the last has an id of 0
		proofs.append(world.slice(start, start + PROOF_BYTES))
	return proofs


func _differences(proofs: Array) -> PackedStringArray:
	var differences := PackedStringArray()
	var spawner: NetcodeSpawner = session.get_node("NetcodeSpawner")
	if spawner.get_child_count() != proofs.size() - 1:  # the Match has no node
		differences.append("%d nodes for %d records" % [spawner.get_child_count(), proofs.size()])
	for proof: PackedByteArray in proofs:
		var record := session.get_record(proof.decode_u64(0))
		if not record or record.get_owner() != proof.decode_s32(8):
			differences.append("record %d is missing, or has another owner" % proof.decode_u64(0))
			continue
		for value: Dictionary in session.schema.get_values(record.get_type()):
			if not _is_same(record, value, proof.slice(ROW_OFFSET + value.offset)):
				differences.append(
					"%s has %s = %s" % [record, value.path, record.get_value(value.path)]
				)
		var node: Node2D = spawner.find(record)
		if node and node.position.distance_to(record.position) > 0.001:
			differences.append("%s is drawn at %s" % [record, node.position])
	return differences


func _is_same(record: NetcodeRecord, value: Dictionary, theirs: PackedByteArray) -> bool:
	var ours: Variant = record.get_value(value.path)
	match value.kind:
		Netcode.ValueKind.BOOL:
			return ours == (theirs[0] != 0)
		Netcode.ValueKind.TEXT:
			return ours == theirs.slice(0, theirs.find(0)).get_string_from_utf8()
		Netcode.ValueKind.FLOAT:
			var error: Vector2 = (
				(ours - Vector2(theirs.decode_float(0), theirs.decode_float(4))).abs()
			)
			var precision := 0.01 if record.get_type() == "Coin" else 0.002
			return maxf(error.x, error.y) <= precision / 2 + 1e-5
	var is_secret: bool = value.path == "ammo" and record.team != session.get_client_index() % 2
	return ours == (0 if is_secret else theirs.decode_s32(0))
