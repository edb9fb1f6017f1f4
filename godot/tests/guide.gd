extends SceneTree
## Plays the game of docs/godot.md: its main scene as the host, and a client with the same scenes.


func _initialize() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	var guest: NetcodeSession = main.get_node("NetcodeSession").duplicate()
	root.add_child(main)
	root.add_child(guest)
	await process_frame
	guest.input_wanted.connect(guest.input_set.bind({move = Vector2.DOWN}))
	guest.join("127.0.0.1:%d" % main.session.get_port())
	Input.action_press("ui_right")
	var end := Time.get_ticks_msec() + 30000
	while not (_have_moved(main.session) and _have_moved(guest)):
		if Time.get_ticks_msec() > end:
			printerr("FAILED: the guide's players have not moved")
			quit(1)
			return
		await process_frame
	print("Godot: the guide's two players move on both peers")
	quit()


func _have_moved(session: NetcodeSession) -> bool:
	var spawner: NetcodeSpawner = session.get_node("NetcodeSpawner")
	var first: Node2D = spawner.find(session.get_owned("Player", 0))
	var second: Node2D = spawner.find(session.get_owned("Player", 1))
	return first and second and first.position.x > 300 and second.position.y > 400
