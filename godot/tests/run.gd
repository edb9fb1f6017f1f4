extends SceneTree
## Runs each test_ method of each suite, or those whose names have the text after "--". A test fails
## if the engine prints an error or a warning that the test does not expect.


func _initialize() -> void:
	await process_frame
	var filter := "".join(OS.get_cmdline_user_args())
	var count := 0
	var failed := 0
	for file in ResourceLoader.list_directory("res://tests"):
		if not file.ends_with("_tests.gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		if not script or not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			if method.name.begins_with("test_") and (not filter or filter in method.name):
				count += 1
				failed += 0 if await _passes(script.new(), method.name) else 1
	print("Godot: %d of %d tests passed" % [count - failed, count])
	quit(1 if failed > 0 or count == 0 else 0)


func _passes(suite: Node, method: String) -> bool:
	OS.add_logger(suite.errors)
	root.add_child(suite)
	await suite.call(method)
	root.remove_child(suite)
	OS.remove_logger(suite.errors)
	var failures: PackedStringArray = suite.failures + suite.errors.lines
	suite.free()
	for failure in failures.slice(0, 8):
		print("FAILED %s: %s" % [method, failure])
	return failures.is_empty()
