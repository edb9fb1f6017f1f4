extends RefCounted
## Keeps a Node2D, a Node3D or a Control where the schema's transform puts its record.

## Turns a two-dimensional record's x and y into a three-dimensional world's x and z.
const _TO_GROUND := Transform3D(Vector3.RIGHT, Vector3.BACK, Vector3.DOWN, Vector3.ZERO)

## The session's count of ticks before which the synchroniser shows the row, and not the drawn row.
var shows_row_until := 0

var _node: Node
var _units: float
## The descriptions of the transform's fields, by their Netcode.TransformPart.
var _parts: Dictionary
var _is_flat: bool
var _is_on_ground: bool
## The record's transform, and the node's own, when they were last made the same.
var _world: Variant
var _shown: Variant
var _shown_position: Variant
## Whether a server's node has the drawn transform, which is a little behind the row's.
var _is_behind := false


func _init(node: Node, parts: Dictionary, units: float, lays_on_ground: bool) -> void:
	_node = node
	_parts = parts
	_units = units
	_is_flat = parts[Netcode.TransformPart.POSITION].count == 2
	_is_on_ground = _is_flat and lays_on_ground and node is Node3D
	_shown = node.get_transform()


## Adds the node's place to a row for NetcodeSession.place.
func fill(row: Dictionary) -> void:
	var world := _read_node()
	row[_parts[Netcode.TransformPart.POSITION].path] = _position_of(world)
	if Netcode.TransformPart.ROTATION in _parts:
		row[_parts[Netcode.TransformPart.ROTATION].path] = _rotation_of(world)


## Writes the node's place to the record, if something has moved the node. Returns whether it wrote.
func capture(record: NetcodeRecord) -> bool:
	var current: Variant = _node.get_transform()
	if current == _shown:
		return false
	var has_moved: bool = current.origin != _shown.origin
	if has_moved and _is_behind:
		_catch_up(record)
	var local := _read_node()
	if Netcode.TransformPart.PARENT in _parts:
		var parent: int = record.get_value(_parts[Netcode.TransformPart.PARENT].path)
		if record._native.record_state(parent) & NetcodeRecord._State.HELD:
			local = record._native.record_transform(parent).inverse() * local
	if has_moved:
		record.set_value(_parts[Netcode.TransformPart.POSITION].path, _position_of(local))
	_shown.origin = current.origin
	var has_turned: bool = Netcode.TransformPart.ROTATION in _parts and current != _shown
	if has_turned:
		record.set_value(_parts[Netcode.TransformPart.ROTATION].path, _rotation_of(local))
	_shown = _node.get_transform()
	_shown_position = _node.position
	_world = null if _is_behind else record.get_transform()  # what was left alone is still behind
	return has_moved or has_turned


func show(record: NetcodeRecord, as_drawn: bool, is_captured: bool) -> void:
	_is_behind = as_drawn and is_captured
	var world := record.get_drawn_transform() if as_drawn else record.get_transform()
	if world == _world and _node.get_transform() == _shown:
		return
	_world = world
	_write_node(world)
	_shown = _node.get_transform()
	_shown_position = _node.position


## A last row may be relative to a parent that has gone, so the node stays where it was last drawn.
func show_last(_row: Dictionary) -> void:
	pass


## Gives the row's value to each coordinate that a script has left alone, so that setting one
## does not take the others back to where they were drawn.
func _catch_up(record: NetcodeRecord) -> void:
	var wanted: Variant = _node.position
	_write_node(record.get_transform(), false)
	for axis in 3 if _node is Node3D else 2:
		if wanted[axis] == _shown_position[axis]:
			wanted[axis] = _node.position[axis]
	_node.position = wanted


## The node keeps its scale, any coordinate that the record lacks, and its rotation if the record
## has neither a rotation nor a parent.
func _write_node(world: Transform3D, may_turn := true) -> void:
	var turns := may_turn and _parts.size() > 1
	if _node is Control:
		var parent := _parent_of_control()
		_node.position = (
			parent.affine_inverse() * (Vector2(world.origin.x, world.origin.y) * _units)
		)
		if turns:
			_node.rotation = atan2(world.basis.x.y, world.basis.x.x) - parent.get_rotation()
		return
	if _node is Node2D:
		_node.global_position = Vector2(world.origin.x, world.origin.y) * _units
		if turns:
			_node.global_rotation = atan2(world.basis.x.y, world.basis.x.x)
		return
	var placed: Transform3D = _node.global_transform
	if _is_on_ground:
		world = _TO_GROUND * world * _TO_GROUND.inverse()
	var origin := world.origin * _units
	if _is_flat:
		var kept := Vector3.AXIS_Y if _is_on_ground else Vector3.AXIS_Z
		origin[kept] = placed.origin[kept]
	_node.global_position = origin
	if turns:
		var scale: Vector3 = _node.scale
		_node.global_basis = world.basis
		_node.scale = scale


## A Control has no global rotation, and its global position moves as it turns about its pivot.
func _parent_of_control() -> Transform2D:
	var parent := _node.get_parent() as CanvasItem
	return parent.get_global_transform() if parent and not _node.top_level else Transform2D.IDENTITY


func _read_node() -> Transform3D:
	if _node is Control:
		var parent := _parent_of_control()
		var corner: Vector2 = parent * _node.position / _units
		var turned := Basis(Vector3.BACK, parent.get_rotation() + _node.rotation)
		return Transform3D(turned, Vector3(corner.x, corner.y, 0))
	if _node is Node2D:
		var at: Vector2 = _node.global_position / _units
		return Transform3D(Basis(Vector3.BACK, _node.global_rotation), Vector3(at.x, at.y, 0))
	var world: Transform3D = _node.global_transform.orthonormalized()
	world.origin /= _units
	return _TO_GROUND.inverse() * world * _TO_GROUND if _is_on_ground else world


func _position_of(local: Transform3D) -> Variant:
	if _is_flat:
		return Vector2(local.origin.x, local.origin.y)
	return local.origin


func _rotation_of(local: Transform3D) -> Variant:
	var rotation := local.basis.get_rotation_quaternion()
	if _parts[Netcode.TransformPart.ROTATION].count == 4:
		return rotation
	var along: float = rotation[_parts[Netcode.TransformPart.ROTATION].transform_axis]
	return wrapf(2 * atan2(along, rotation.w), -PI, PI)
