extends SceneTree
## Prints what a frame of one tick costs a host, for each scene that it synchronises. It is not a
## test. Only the scenes that are moved by ticks move. Run it in a project that has the addon.

const SCENES := 500
const FRAMES := 120
const SCHEMA := """
name: cost
tick_rate: 60
records:
  Mover:
    capacity: 500
    transform: {position: position}
    fields:
      position: {type: vec2, interpolated: true}
"""


func _initialize() -> void:
	await process_frame
	for mover: String in ["RECORD", "SERVER", "TICKS"]:
		var suite: Node = load("res://tests/suite.gd").new()
		root.add_child(suite)
		var session: NetcodeSession = suite.add_session()
		var spawner: NetcodeSpawner = suite.spawner_of(session)
		session.schema = NetcodeSchema.new(SCHEMA)
		spawner.scenes.Mover = suite.scene_of(
			Node2D.new(), {moved_by = NetcodeSynchronizer.MovedBy[mover]}
		)
		spawner.spawned.connect(_give_step)
		session.start_standalone()
		for i in SCENES:
			session.create_record("Mover")
		suite.play(0.2)
		var start := Time.get_ticks_usec()
		suite.play(FRAMES / 60.0)
		var each := float(Time.get_ticks_usec() - start) / FRAMES / SCENES
		print("%s: %.1f microseconds" % [mover, each])
		suite.free()
	quit()


func _give_step(node: Node2D, _record: NetcodeRecord) -> void:
	var step := func(_tick: NetcodeTick, _input: Dictionary) -> void: node.position.x += 1
	node.get_node("Synchronizer").ticked.connect(step)
