@tool
class_name NetcodeSynchronizer
extends Node
## Keeps a spawned scene's transform and properties the same as its record's fields.
##
## Put one in each scene that a [NetcodeSpawner] makes. To predict the scene, move it in a handler
## of [signal ticked]: that runs on the server and on the client that predicts the record, with the
## nodes put back to the record's state before each tick. Between ticks, the nodes show the
## record as it is to be drawn: interpolated, and with corrections faded.
## [codeblock]
## func _on_ticked(tick: NetcodeTick, input: Dictionary) -> void:
##     position += input.move * SPEED * tick.seconds
## [/codeblock]

## Step this scene once. It comes if [member moved_by] is [constant TICKS], on a peer that simulates
## the record. [param input] is the owner's, for this tick. Leave out sounds and effects if
## [member NetcodeTick.replay] is set.
signal ticked(tick: NetcodeTick, input: Dictionary)
## Comes for each event about this record, such as a message to it or a change of its owner.
signal event_received(event: NetcodeEvent)

enum MovedBy {
	## Handlers of [signal ticked], or scripts that write the record. A change that the server makes
	## to the nodes at another time is sent too.
	TICKS,
	## The server's nodes, at any time, as for a [RigidBody3D] or an animation.
	SERVER,
	## The owner's nodes, at any time. The fields need [code]write: owner[/code]. A change that the
	## server makes still wins.
	OWNER,
	## Only scripts that write the record. The nodes just show it, which costs nothing while it is at
	## rest, so use this for thousands of trees or coins.
	RECORD,
}

const _PlacedKey := preload("placed_key.gd")
const _PropertyLink := preload("property_link.gd")
const _TransformLink := preload("transform_link.gd")
## A server draws between its last two ticks, or by rounding just before them. So it takes this
## many to draw all of a change.
const _TICKS_UNTIL_DRAWN := 3
const _CANNOT_MOVE := (
	"The root of %s has no position. Make it a Node2D, a Node3D or a Control, "
	+ "or turn off Syncs Transform."
)

## The node that the transform and the paths of [member properties] belong to.
@export var root_path := NodePath(".."):
	set(value):
		root_path = value
		update_configuration_warnings()
## What changes the nodes. It is read when the scene is spawned.
@export var moved_by := MovedBy.TICKS
## The property for each field: [code]"health"[/code] for the root's own, or
## [code]"Label:text"[/code] for another node's. A field may be a path such as
## [code]"pack[0].kind"[/code]. The transform's fields need no entry.
@export var properties: Dictionary[String, String] = {}:
	set(value):
		properties = value
		update_configuration_warnings()

@export_group("Transform")
## Places the root by the record type's [code]transform[/code], if it has one. The root must be a
## [Node2D], a [Node3D] or a [Control]. A record that is attached is placed on its parent.
@export var syncs_transform := true:
	set(value):
		syncs_transform = value
		update_configuration_warnings()
## How many of Godot's units make one of the schema's, such as the pixels in a metre.
@export var units := 1.0
## For a [Node3D] whose record has two dimensions: uses x and z, and not x and y.
@export var lays_on_ground := true

@export_group("Placed record", "placed_")
## Makes this scene a record of this type when [method NetcodeSpawner.place] is given its level.
@export var placed_type: StringName
## The record's key. 0 makes one from an id that the editor stores with the level, which lasts when
## the node is renamed or gets another parent.
@export var placed_key := 0

## The record and its session. They are set before the scene's [method Node._ready], or for a placed
## scene when its record is first drawn.
var record: NetcodeRecord
var session: NetcodeSession

var _links: Array = []
## The spawner's note of a placed scene, which outlasts each session.
var _placement: RefCounted


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and record:
		_link(record.get_type())
		_show(record._native.record_state(record._id), true, session.is_server())
	elif what == NOTIFICATION_EDITOR_PRE_SAVE and placed_type:
		_PlacedKey.store(get_node_or_null(root_path))


func _get_configuration_warnings() -> PackedStringArray:
	var root := get_node_or_null(root_path)
	if not root:
		return ["There is no node at Root Path."]
	var warnings := PackedStringArray()
	if syncs_transform and not _can_move(root):
		warnings.append(_CANNOT_MOVE % root.name)
	for path in properties:
		var target := _target_of(path)
		if not root.has_node(NodePath(target.get_concatenated_names())):
			warnings.append('There is no node for the property "%s".' % properties[path])
	return warnings


## Returns whether this peer's own player owns the record.
func is_mine() -> bool:
	return record != null and record.is_mine()


func _link(type: StringName) -> void:
	_links = []
	var root := get_node_or_null(root_path)
	if not root:
		_refuse('there is no node at the root path "%s"' % root_path)
		return
	var parts := session._transform_parts_of(type)
	if syncs_transform and parts:
		if _can_move(root):
			_links.append(_TransformLink.new(root, parts, units, lays_on_ground))
		else:
			session._warn_once(_CANNOT_MOVE % type)
	for path in properties:
		var target := _target_of(path)
		var node := root.get_node_or_null(NodePath(target.get_concatenated_names()))
		var property := NodePath(target.get_concatenated_subnames())
		if not node or property.is_empty() or String(target.get_subname(0)) not in node:
			_refuse('%s has no property "%s"' % [root.name, properties[path]])
		elif session._native.schema_has_path(type, path):
			_links.append(_PropertyLink.new(path, node, property))


func _target_of(path: String) -> NodePath:
	return NodePath(properties[path] if ":" in properties[path] else ".:" + properties[path])


static func _can_move(root: Node) -> bool:
	return root is Node2D or root is Node3D or root is Control


func _refuse(message: String) -> void:
	session._native.refuse(Netcode.ErrorCode.INVALID_ARGUMENT, "%s: %s" % [get_path(), message])


## Returns whether this peer's nodes are where the record's values come from.
func _is_source(is_server: bool) -> bool:
	if moved_by == MovedBy.OWNER and record.is_held():
		return record.is_mine() or (is_server and record.get_owner() == Netcode.OWNER_SERVER)
	return is_server and moved_by == MovedBy.SERVER


## Writes what has changed in the nodes to the record, if this peer may. "state" is the record's.
func _capture(state: int, is_server: bool, is_in_tick: bool) -> void:
	if moved_by == MovedBy.RECORD or not state & NetcodeRecord._State.HELD or not is_inside_tree():
		return
	if is_server or is_in_tick or _is_source(false):
		for link: Variant in _links:
			if link.capture(record) and is_server and not is_in_tick:
				link.shows_row_until = session._ticks_run + _TICKS_UNTIL_DRAWN


## Shows the row or the drawn row, or the other if the record has only that. What a server has just
## changed between ticks shows the row, or the next "position += step" would undo that change.
func _show(state: int, prefers_drawn: bool, is_server: bool) -> void:
	if state == 0 or not is_inside_tree():
		return
	var is_held := state & NetcodeRecord._State.HELD != 0
	var is_drawn := state & NetcodeRecord._State.DRAWN != 0
	for link: Variant in _links:
		var wants_drawn: bool = prefers_drawn and session._ticks_run >= link.shows_row_until
		var as_drawn := is_drawn and (wants_drawn or not is_held)
		link.show(record, as_drawn, is_server and moved_by != MovedBy.RECORD)


func _show_last(row: Dictionary) -> void:
	for link: Variant in _links:
		link.show_last(row)
