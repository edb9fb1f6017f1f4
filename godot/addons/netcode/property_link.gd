extends RefCounted
## Keeps one property of a node and one value of a record the same.

## The session's count of ticks before which the synchroniser shows the row, and not the drawn row.
var shows_row_until := 0

var _path: String
var _node: Node
var _property: NodePath
## The record's value and the node's, when they were last made the same.
var _value: Variant
var _shown: Variant
## Whether a server's node has the drawn value, which is a little behind the row's.
var _is_behind := false


func _init(path: String, node: Node, property: NodePath) -> void:
	_path = path
	_node = node
	_property = property
	_shown = _copy_of(node.get_indexed(property))


## Adds the node's value to a row for NetcodeSession.place.
func fill(row: Dictionary) -> void:
	row[_path] = _node.get_indexed(_property)


## Writes the property to the record, if something has changed it. Returns whether it has.
func capture(record: NetcodeRecord) -> bool:
	if not is_instance_valid(_node):
		return false
	var current: Variant = _node.get_indexed(_property)
	if typeof(current) == typeof(_shown) and current == _shown:
		return false
	if (
		_is_behind
		and typeof(current) == typeof(_shown)
		and (current is Vector2 or current is Vector3)
	):
		var latest: Variant = record.get_value(_path)
		for axis in 2 if current is Vector2 else 3:
			if current[axis] == _shown[axis]:  # the script has left this one to the ticks
				current[axis] = latest[axis]
		_node.set_indexed(_property, current)
	_is_behind = false
	_shown = _copy_of(current)
	# If the record refuses the value, the next show() puts the record's own back.
	_value = record.get_value(_path) if record.set_value(_path, current) == OK else null
	return true


## A server's scripts may change a property between ticks, as in "health -= 10". The drawn row is a
## little old, so that would undo a recent change. Where nodes are captured, only vectors show it.
func show(record: NetcodeRecord, as_drawn: bool, is_captured: bool) -> void:
	if is_captured and typeof(_value) not in [TYPE_VECTOR2, TYPE_VECTOR3, TYPE_QUATERNION]:
		as_drawn = false
	_is_behind = as_drawn and is_captured
	_show_value(record._native.record_get(record._id, _path, as_drawn))


## Shows the value in a record's last row.
func show_last(row: Dictionary) -> void:
	var value: Variant = row
	for step in _path.replace("[", ".").replace("]", "").split("."):
		if value is Dictionary:
			value = value.get(step)
		elif value is Array and step.is_valid_int() and step.to_int() < value.size():
			value = value[step.to_int()]
		else:
			return
	_show_value(value)


func _show_value(value: Variant) -> void:
	if value == null or not is_instance_valid(_node):
		return
	var current: Variant = _node.get_indexed(_property)
	if value == _value and typeof(current) == typeof(_shown) and current == _shown:
		return
	_value = value
	var copy: Variant = _copy_of(value)
	if typeof(current) == typeof(copy) and (copy is Array or copy is Dictionary):
		var typed: Variant = current.duplicate()  # so that an Array[int] stays one
		typed.assign(copy)
		copy = typed
	_node.set_indexed(_property, copy)
	_shown = _copy_of(_node.get_indexed(_property))


static func _copy_of(value: Variant) -> Variant:
	if value is Array or value is Dictionary:
		return value.duplicate(true)
	return value.duplicate() if typeof(value) > TYPE_ARRAY else value
