@tool
class_name NetcodeSpawner
extends Node
## Keeps an instance of a scene for each record, on a server as on a client.
##
## An instance lasts while its record is drawn or simulated. To remove one, destroy its record: an
## instance that is freed in any other way is made again. A record that a client has predicted keeps
## its instance when the server confirms it. Each [NetcodeSynchronizer] in it gets the record.

## An instance has been added to the tree, or a placed one has been shown.
signal spawned(node: Node, record: NetcodeRecord)
## An instance is about to be freed, or hidden if it is placed. Its properties have the record's
## last values, so start a death effect here.
signal despawned(node: Node, record: NetcodeRecord)

const _Instance := preload("instance.gd")
const _NO_SYNCHRONIZER := "The scene for %s has no NetcodeSynchronizer, so nothing moves it."

## The session whose records to follow. By default it is this node's parent.
@export var session: NetcodeSession:
	set(value):
		session = value
		update_configuration_warnings()
## The scene for each record type, by the type's name. A change applies to each record that has
## no instance yet.
@export var scenes: Dictionary[StringName, PackedScene] = {}:
	set(value):
		scenes = value
		update_configuration_warnings()
## The node to add instances to. By default it is this one.
@export var spawn_parent: Node

var _instances: Dictionary[int, _Instance] = {}
## The scenes that [method place] has found, by their keys.
var _placed: Dictionary[int, _Instance] = {}
## A copy of [member scenes] as it was last read.
var _known_scenes: Dictionary[StringName, PackedScene] = {}
var _tables: Dictionary[StringName, _Table] = {}
## The instances whose nodes are looked at in each frame, as a set. Others cost nothing at rest.
var _watched: Dictionary[_Instance, bool] = {}
## The instances that are moved by ticks, as a set, and those to step in the order of their ids.
var _ticking: Dictionary[_Instance, bool] = {}
var _stepping: Array[_Instance] = []
## The instances whose nodes have left the tree, and so may have been freed, as a set.
var _removed: Dictionary[_Instance, bool] = {}
## The ids of the records that may no longer be drawn or simulated.
var _doubtful := PackedInt64Array()


## What the spawner last saw of one record type.
class _Table:
	## The ids in each of the states DRAWN and SIMULATED.
	var ids: Dictionary[int, PackedInt64Array] = {}
	## The extension's copy of the drawn rows.
	var copies := PackedByteArray()


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	if what == NOTIFICATION_ENTER_TREE:
		_attach()
	elif what == NOTIFICATION_EXIT_TREE and is_instance_valid(session):
		_detach()


func _get_configuration_warnings() -> PackedStringArray:
	var followed := session if session else get_parent() as NetcodeSession
	if not followed:
		return ["Set Session, or make this node the child of a NetcodeSession."]
	if not followed.schema:
		return ["The session has no Schema. Set one, unless a script does."]
	var types := []
	for struct: Dictionary in followed.schema.get_structs():
		if struct.kind == Netcode.StructKind.RECORD:
			types.append(StringName(struct.name))
	var warnings := PackedStringArray()
	for type in scenes:
		if type not in types:
			warnings.append('The schema has no record type "%s".' % type)
		elif not scenes[type]:
			warnings.append("There is no scene for %s." % type)
		elif _has_transform(followed.schema, type) and not _has_synchronizer(scenes[type]):
			warnings.append(_NO_SYNCHRONIZER % type)
	return warnings


## Returns a record's instance, or null. A new record gets one by the next tick or frame.
func find(record: NetcodeRecord) -> Node:
	var instance: _Instance = _instances.get(record._id) if record else null
	return instance.node if instance and instance.is_whole() else null


## Makes a record of each scene under [param level] whose synchroniser has a
## [member NetcodeSynchronizer.placed_type]. Only the changes to those records are then sent or
## saved. Each scene is shown only while its record is drawn.
## [br][br]Call it on every peer, once the level is in the tree: before
## [method NetcodeSessionBase.level_ready] on a client, and before
## [method NetcodeSessionBase.load_save] on a server.
func place(level: Node) -> Error:
	if not session or not session.is_running():
		return NetcodeNative.new().refuse(
			Netcode.ErrorCode.INVALID_HANDLE, "the session is not running"
		)
	if not level or not level.is_inside_tree():
		return session._native.refuse(
			Netcode.ErrorCode.INVALID_ARGUMENT, "the level is not in the tree"
		)
	var placed: Dictionary[int, _Instance] = {}
	var keys := {}
	var rows := {}
	for synchronizer: NetcodeSynchronizer in level.find_children(
		"*", "NetcodeSynchronizer", true, false
	):
		var root := synchronizer.get_node_or_null(synchronizer.root_path)
		if not synchronizer.placed_type or not root:
			continue
		var key := synchronizer.placed_key
		if key == 0:
			key = NetcodeSynchronizer._PlacedKey.of(root, level)
		synchronizer.session = session
		synchronizer._link(synchronizer.placed_type)
		placed[key] = _Instance.placed_at(root, synchronizer)
		keys.get_or_add(synchronizer.placed_type, []).append(key)
		rows.get_or_add(synchronizer.placed_type, []).append(placed[key].first_row)
	for type: StringName in keys:
		var error := session.place(type, keys[type], rows[type])
		if error != OK:
			return error
		_follow(type)
	_adopt(placed)
	return OK


## Some of the records may have arrived already, and have instances of the type's own scene.
func _adopt(placed: Dictionary[int, _Instance]) -> void:
	_placed = placed
	_look_again()
	for key in placed:
		if not placed[key].record:
			placed[key].set_hidden(true)
		var record := session.find_record(key)
		if record and _instances.get(record._id, placed[key]) != placed[key]:
			_despawn(record._id)


func _attach() -> void:
	if not session:
		session = get_parent() as NetcodeSession
	if not session:
		push_error("Netcode: %s needs a session, or to be the child of one" % get_path())
		return
	session._spawners.append(self)
	session.started.connect(_read_scenes)
	session.stopping.connect(_stop)
	session.event_received.connect(_deliver)
	if session.is_running():
		_read_scenes()


func _detach() -> void:
	session._spawners.erase(self)
	session.started.disconnect(_read_scenes)
	session.stopping.disconnect(_stop)
	session.event_received.disconnect(_deliver)
	_stop()


## Follows each type that has got a scene since the last call.
func _read_scenes() -> void:
	if scenes == _known_scenes or not session.is_running() or self not in session._spawners:
		return
	var before := _known_scenes
	_known_scenes = scenes.duplicate()
	_look_again()
	for type in scenes:
		if type in before and before[type] == scenes[type]:
			continue
		if not scenes[type]:
			session._native.refuse(
				Netcode.ErrorCode.INVALID_ARGUMENT, "the spawner has no scene for " + type
			)
		elif session._native.schema_record_type(type) >= 0:
			_follow(type)


func _follow(type: StringName) -> void:
	_tables.get_or_add(type, _Table.new())


func _stop() -> void:
	_known_scenes = {}
	_tables = {}
	_removed = {}
	_stepping = []
	_placed = {}
	for id: int in _instances.keys():
		_despawn(id)


func _deliver(event: NetcodeEvent) -> void:
	if event.type == Netcode.EventType.HOST_CHANGED:  # this peer may be the server now
		for each: _Instance in _instances.values():
			_list(each)
	var instance: _Instance = _instances.get(event.record_id)
	if not instance or not instance.is_whole():
		return
	if event.type in [Netcode.EventType.RECORD_DESTROYED, Netcode.EventType.RECORD_LEFT_SCOPE]:
		instance.last_row = event.data
	for synchronizer: Variant in instance.synchronizers:
		if is_instance_valid(synchronizer):
			synchronizer.event_received.emit(event)


func _replace(provisional_id: int, id: int) -> void:
	if provisional_id in _instances:
		_despawn(id)  # in case the server's record was drawn first
		_instances[id] = _instances[provisional_id]
		_instances.erase(provisional_id)
		_doubtful.append(id)


## The session calls this and the next three in each frame. A handler that they reach may stop the
## session, so they loop over copies.
func _capture() -> void:
	var is_server := session.is_server()
	for instance: _Instance in _watched.keys():
		instance.capture(is_server, false)


func _begin_tick() -> void:
	_read_scenes()
	_spawn_missing(NetcodeRecord._State.SIMULATED)
	var is_server := session.is_server()
	for instance in _stepping:
		instance.show_row(is_server, false)


func _step() -> void:
	var is_server := session.is_server()
	for instance in _stepping:
		instance.step(session, is_server)
	for instance in _stepping:
		instance.capture(is_server, true)


func _end_frame() -> void:
	_read_scenes()
	_forget_freed()
	_spawn_missing(NetcodeRecord._State.SIMULATED)
	_spawn_missing(NetcodeRecord._State.DRAWN)
	var wanted := NetcodeRecord._State.DRAWN | NetcodeRecord._State.SIMULATED
	for id in _doubtful:
		if not session._native.record_state(id) & wanted:
			_despawn(id)
	_doubtful = PackedInt64Array()

	var to_show := _watched.duplicate()
	for instance in _stepping:
		to_show[instance] = true
	for type in _tables:
		for id: int in session._native.session_redrawn(type, _tables[type].copies):
			if id in _instances:
				to_show[_instances[id]] = true
	var is_server := session.is_server()
	for instance: _Instance in to_show:
		instance.show_drawn(is_server)


func _forget_freed() -> void:
	for instance: _Instance in _removed.keys():
		if instance.record and not instance.is_whole():
			_despawn(instance.record._id)
			_look_again()
		if not instance.record or instance.node.is_inside_tree():
			_removed.erase(instance)


## Makes the next look at each table treat every record as new.
func _look_again() -> void:
	_doubtful.append_array(_instances.keys())
	for type in _tables:
		_tables[type] = _Table.new()


## Spawns the records in a state that have no instance.
func _spawn_missing(state: int) -> void:
	var tables := _tables
	var has_changed := false
	for type: StringName in tables.keys():
		if not is_same(tables, _tables):
			return  # a handler has stopped the session
		var ids: PackedInt64Array = session._native.session_ids(type, state)
		var before: Variant = tables[type].ids.get(state)
		if before != null and ids == before:
			continue
		if before != null:
			_doubtful.append_array(before)
		tables[type].ids[state] = ids
		has_changed = true
		for id in ids:
			if (
				id not in _instances
				and is_same(tables, _tables)
				and session._native.record_state(id)
			):
				_spawn(session._record_of(id))
	if has_changed and state == NetcodeRecord._State.SIMULATED:
		_list_stepping()


func _list_stepping() -> void:
	var ids := PackedInt64Array()
	for instance in _ticking:
		if instance.record.is_simulated():
			ids.append(instance.record._id)
	ids.sort()
	_stepping = []
	for id in ids:
		_stepping.append(_instances[id])


func _list(instance: _Instance) -> void:
	_instances[instance.record._id] = instance
	if instance.is_moved_by_ticks():
		_ticking[instance] = true
	if instance.is_watched(session.is_server()):
		_watched[instance] = true


func _note_removal(instance: WeakRef) -> void:
	if instance.get_ref():
		_removed[instance.get_ref()] = true


func _spawn(record: NetcodeRecord) -> void:
	var instance: _Instance = (
		_placed.get(record.get_key()) if _placed and record.is_held() else null
	)
	if instance and instance.is_whole():
		if instance.record:
			_despawn(instance.record._id)  # it was still drawn for an earlier record with this key
		instance.bind(session, record)
		_list(instance)
		instance.set_hidden(false)
		instance.show_drawn(session.is_server())
	elif scenes.get(record.get_type()):
		instance = _Instance.new(scenes[record.get_type()].instantiate())
		if instance.synchronizers.is_empty() and session._transform_parts_of(record.get_type()):
			session._warn_once(_NO_SYNCHRONIZER % record.get_type())
		instance.bind(session, record)
		_list(instance)
		instance.node.tree_exiting.connect(_note_removal.bind(weakref(instance)))
		instance.node.name = "%s%d" % [record.get_type(), record._id]
		(spawn_parent if is_instance_valid(spawn_parent) else self).add_child(instance.node)
	else:
		return
	if instance.record and instance.is_whole():
		spawned.emit(instance.node, record)


func _despawn(id: int) -> void:
	var instance: _Instance = _instances.get(id)
	if not instance:
		return
	_instances.erase(id)
	_watched.erase(instance)
	_ticking.erase(instance)
	if instance.is_whole():
		for synchronizer in instance.synchronizers:
			synchronizer._show_last(instance.last_row)
		despawned.emit(instance.node, instance.record)
	instance.record = null
	if not instance.is_whole():
		return
	instance.set_hidden(true)  # or it would process once more, with no record
	if not instance.is_placed:
		instance.node.queue_free()


static func _has_transform(schema: NetcodeSchema, type: StringName) -> bool:
	return schema.get_values(type).any(
		func(value: Dictionary) -> bool: return value.transform_part != Netcode.TransformPart.NONE
	)


static func _has_synchronizer(scene: PackedScene) -> bool:
	var root := scene.instantiate()
	var found := root.find_children("*", "NetcodeSynchronizer", true, false)
	root.free()
	return not found.is_empty()
