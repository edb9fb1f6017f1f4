class_name NetcodeRecord
extends NetcodeRecordBase
## One replicated object, whose fields are this object's properties.
##
## [codeblock]
## var player := session.create_record("Player", client_index)
## player.health -= 10
## player.position += Vector2.RIGHT
## player.set_value("pack[2].weight", 1.5)
## [/codeblock]
## A server's writes are sent. A client's are sent only if it owns the record and the field has
## [code]write: owner[/code]. A struct is a [Dictionary] and an array or a list is an [Array]. Those
## are read-only copies, so assign the whole field or use [method set_value].
## [br][br]Get one from [NetcodeSession]. It is safe to keep after its record has gone.

## These match the extension's.
enum _State { HELD = 1, DRAWN = 2, SIMULATED = 4, FROZEN = 8 }
enum _Column { OWNER, PRESENT, KEY, TICK }

var _type: StringName
## The names of the type's fields.
var _fields: Dictionary
## The session's map from each record's id to the instance id of its one object.
var _registry: Dictionary


func _init(native: NetcodeNative = null) -> void:
	_native = native if native else NetcodeNative.new()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_registry.erase(_id)


func _get(property: StringName) -> Variant:
	return _native.record_get(_id, property, false) if property in _fields else null


func _set(property: StringName, value: Variant) -> bool:
	if property not in _fields:
		return false
	_native.record_set(_id, property, value)
	return true


func _to_string() -> String:
	return "%s:%d" % [_type, _id]


## Returns the record's id, which is the same on every peer. A [code]ref[/code] field holds one. A
## record that a client has predicted gets a new id when the server confirms it.
func get_id() -> int:
	return _id


## Returns the name of the record's type.
func get_type() -> StringName:
	return _type


## Returns whether the record is in this peer's tables.
func is_held() -> bool:
	return _native.record_state(_id) & _State.HELD != 0


## Returns whether the record is drawn in this frame. A client draws slightly in the past, so a
## record is drawn from a little after it is held, until a little after it has gone.
func is_drawn() -> bool:
	return _native.record_state(_id) & _State.DRAWN != 0


## Returns whether this peer must step the record: it is the server, or it predicts the record.
func is_simulated() -> bool:
	return _native.record_state(_id) & _State.SIMULATED != 0


## Returns whether the record has left this client's scope, and is no longer updated.
func is_frozen() -> bool:
	return _native.record_state(_id) & _State.FROZEN != 0


## Returns whether this peer's own player owns the record.
func is_mine() -> bool:
	if _native.record_state(_id) == 0:
		return false
	return get_owner() >= 0 and get_owner() == _native.session_client_index()


## Returns the owner's player slot, or [constant NetcodeConstants.OWNER_SERVER].
func get_owner() -> int:
	return _native.record_column(_id, _Column.OWNER)


## Returns the key from [method NetcodeRecordBase.set_key], or 0.
func get_key() -> int:
	return _native.record_column(_id, _Column.KEY)


## Returns a server tick at which the record had this state.
func get_tick() -> int:
	return _native.record_column(_id, _Column.TICK)


## Returns a value by a path such as [code]"pack[2].weight"[/code], or with no path all the fields.
## It is the drawn value if the record is drawn but no longer held.
func get_value(path := "") -> Variant:
	return _native.record_get(_id, path, false)


## Returns a value as it is to be drawn in this frame: interpolated, and with corrections faded.
func get_drawn(path := "") -> Variant:
	return _native.record_get(_id, path, true)


## Writes a value by its path, or fails and changes nothing. A [Dictionary] may have only some of a
## struct's fields, and an enum may be given by name.
func set_value(path: String, value: Variant) -> Error:
	return _native.record_set(_id, path, value)


## Returns whether the record has an optional group of fields, which this peer may see.
func is_present(group: StringName) -> bool:
	var index: int = _native.schema_members(_type).find(group)
	if index < 0:
		_native.refuse(Netcode.ErrorCode.INVALID_ARGUMENT, '%s has no "%s"' % [_type, group])
		return false
	return _native.record_column(_id, _Column.PRESENT) & (1 << index) != 0


## On a server: adds an optional group of fields, or removes it and resets its fields.
func set_present(group: StringName, present := true) -> Error:
	return _native.record_set_present(_id, group, present)


## Attaches the record to another, or with null detaches it, and keeps it where it is in the world.
## Both types need a [code]transform[/code] in the schema. A client can call it in a tick for a
## record that it predicts, and at any time for its own if the parent field has
## [code]write: owner[/code].
func set_parent(parent: NetcodeRecord) -> Error:
	return _native.record_set_parent(_id, parent._id if parent else 0)


## Lag compensation: returns the fields as a player saw them when making the running tick's input.
## The result is empty if the record did not exist then.
func rewind(client_index: int) -> Dictionary:
	return _native.record_rewind(_id, client_index)


## Is like [method rewind], but returns the record's [Transform3D] in the world, or null.
func rewind_transform(client_index: int) -> Variant:
	return _native.record_rewind_transform(_id, client_index)


## On a server: returns the client id for whose rejoin the record is being kept, or null.
func get_kept_for() -> Variant:
	return _native.record_kept_for(_id)


## On a server: returns the client id that the record is bound to, or null.
func get_bound_to() -> Variant:
	return _native.record_bound_to(_id)
