extends RefCounted
## A spawner's note of one scene, and of the record that it stands for.

var node: Node
var record: NetcodeRecord
var synchronizers: Array[NetcodeSynchronizer] = []
## The record's last row, once it has been destroyed or has left scope.
var last_row := {}
## A placed scene belongs to its level, so it is hidden in place of being freed.
var is_placed := false
## A placed scene's values as its level has them, before any session has changed the nodes.
var first_row := {}

## Has a bit for each NetcodeSynchronizer.MovedBy in the scene.
var _movers := 0
var _process_mode: Node.ProcessMode
var _was_visible: bool
var _is_hidden := false


func _init(root: Node) -> void:
	node = root
	_find_synchronizers(root)


static func placed_at(root: Node, synchronizer: NetcodeSynchronizer) -> RefCounted:
	if not synchronizer._placement:
		var instance := new(root)
		instance.is_placed = true
		for link: Variant in synchronizer._links:
			link.fill(instance.first_row)
		synchronizer._placement = instance
	return synchronizer._placement


## Returns whether the game has left the nodes alone, and not freed them.
func is_whole() -> bool:
	if not is_instance_valid(node):
		return false
	for synchronizer: Variant in synchronizers:
		if not is_instance_valid(synchronizer):
			synchronizers.assign(synchronizers.filter(is_instance_valid))
			break
	return true


func bind(session: NetcodeSession, to: NetcodeRecord) -> void:
	record = to
	last_row = {}
	_movers = 0
	for synchronizer in synchronizers:
		_movers |= 1 << synchronizer.moved_by
		synchronizer.session = session
		synchronizer.record = to


func is_moved_by_ticks() -> bool:
	return _movers & (1 << NetcodeSynchronizer.MovedBy.TICKS) != 0


## Returns whether a change to the nodes between ticks may have to be written to the record.
func is_watched(is_server: bool) -> bool:
	if is_server:
		return _movers & ~(1 << NetcodeSynchronizer.MovedBy.RECORD) != 0
	return _movers & (1 << NetcodeSynchronizer.MovedBy.OWNER) != 0


## A disabled node's bodies also leave the physics world.
func set_hidden(is_hidden: bool) -> void:
	if is_hidden == _is_hidden:
		return
	_is_hidden = is_hidden
	if is_hidden:
		_process_mode = node.process_mode
		_was_visible = node.get("visible") == true
	node.process_mode = Node.PROCESS_MODE_DISABLED if is_hidden else _process_mode
	if node is CanvasItem or node is Node3D:
		node.visible = _was_visible and not is_hidden


func capture(is_server: bool, is_in_tick: bool) -> void:
	if not record or not is_whole():
		return
	var state: int = record._native.record_state(record._id)
	for synchronizer in synchronizers:
		synchronizer._capture(state, is_server, is_in_tick)


## Takes what has changed in the nodes, and then gives them the record's row.
func show_row(is_server: bool, is_in_tick: bool) -> void:
	if not record or not is_whole():
		return
	var state: int = record._native.record_state(record._id)
	for synchronizer in synchronizers:
		synchronizer._capture(state, is_server, is_in_tick)
		synchronizer._show(state, false, is_server)


func show_drawn(is_server: bool) -> void:
	if not record or not is_whole():
		return
	var state: int = record._native.record_state(record._id)
	for synchronizer in synchronizers:
		if is_server:
			synchronizer._capture(state, true, false)
		synchronizer._show(state, not synchronizer._is_source(is_server), is_server)


func step(session: NetcodeSession, is_server: bool) -> void:
	for synchronizer: Variant in synchronizers if is_whole() else []:
		if not is_instance_valid(synchronizer) or not synchronizer.ticked.has_connections():
			continue
		if (
			synchronizer.moved_by == NetcodeSynchronizer.MovedBy.TICKS
			and record
			and record.is_held()
		):
			show_row(is_server, true)  # an earlier step may have moved the record's parent
			synchronizer.ticked.emit(session.running_tick, session.input_get(record.get_owner()))
			capture(is_server, true)


## A scene inside this one that is placed has a record of its own.
func _find_synchronizers(parent: Node) -> void:
	for child in parent.get_children():
		if child is NetcodeSynchronizer:
			if not child.placed_type or child.get_node_or_null(child.root_path) == node:
				synchronizers.append(child)
		else:
			_find_synchronizers(child)
