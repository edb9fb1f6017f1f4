# Code generated from the headers by bindings/generate. DO NOT EDIT.
@abstract
class_name NetcodeRecordBase
extends RefCounted
## The methods of [NetcodeRecord] that follow the C API one for one.

var _native: NetcodeNative
var _id: int


## Destroys a record on a server. Another record can be created in its place at once, and
## clients still get its last state. Inside a tick, a client can destroy a record that it
## predicts. That record comes back if the server does not destroy it too.
func destroy() -> Error:
	return _native.record_destroy(_id)


## On a server: gives a record to a player slot or to [constant NetcodeConstants.OWNER_SERVER].
## Writes from the previous owner that are still on their way are ignored.
func set_owner(owner_index: int) -> Error:
	return _native.record_set_owner(_id, owner_index)


## On a server: gives a record a number of the game's choosing, such as the id of an object
## placed in the level. [method NetcodeSession.find_record] then finds the record on any peer. 0
## means no key. It fails if another record has the key.
func set_key(key: int) -> Error:
	return _native.record_set_key(_id, key)


## Returns where a record is, according to its row and those of its ancestors. It fails as
## NO_RECORD if this peer does not hold the record. [br][br] After a failure, the result is the
## identity.
func get_transform() -> Transform3D:
	return _native.record_transform(_id)


## Returns where a record is to be drawn in this frame. A child is on its parent, wherever that
## is drawn, and a change of parent is smoothed over the config's correction_time. It fails as
## NO_RECORD if the record is not being drawn. [br][br] After a failure, the result is the
## identity.
func get_drawn_transform() -> Transform3D:
	return _native.record_drawn_transform(_id)


## Marks a jump, such as a respawn, so that the record is not interpolated from its last state
## to its next. A client calls it too, for a record that it predicts or whose interpolated
## fields it writes.
func teleport() -> Error:
	return _native.record_teleport(_id)


## Put a record or a player in a room, or take it out if in is 0. A client holds a record only
## if they share a room. Any number is a room, and every record and player starts in room 0.
func set_room(room: int, inside: bool = true) -> Error:
	return _native.record_set_room(_id, room, inside)


## Multiply a record's priority by 0.01 to 100. When the budget cannot carry every change,
## records with a higher priority are updated more often. The first function applies to every
## client, and the second adds another factor for one client.
func set_priority(priority: float) -> Error:
	return _native.record_set_priority(_id, priority)


## Undoes the write that a RECORD_WRITTEN event reported: the fields that the owner writes get
## back the values in that event's data. The owner's copy is then corrected, as it is after any
## change that the server makes to those fields.
func veto() -> Error:
	return _native.record_veto(_id)


## Asks the server to make this peer's player the owner of a record whose type is "delegable".
## The server's game gets AUTHORITY_REQUESTED. If it calls [method NetcodeRecordBase.set_owner],
## the player gets OWNER_CHANGED.
func request_authority() -> Error:
	return _native.record_request_authority(_id)


## On a server: refuses an AUTHORITY_REQUESTED. The player gets AUTHORITY_DENIED.
func deny_authority(client_index: int) -> Error:
	return _native.record_deny_authority(_id, client_index)


## Gives a delegable record that this peer's player owns back to the server. The player's
## earlier writes and reliable messages to the record arrive first. So a player can set a ball's
## velocity and release the ball in one frame.
func release_authority() -> Error:
	return _native.record_release_authority(_id)


## Asks the server to destroy a record that this peer's player owns. The type must have a
## client_quota.
func request_destroy() -> Error:
	return _native.record_request_destroy(_id)


## Makes a record belong to a client id for good, whoever owns it at the moment. It does not
## change the owner. [br][br] If that player leaves while it owns the record, the server keeps
## the record until the player returns, however long that takes. If another player leaves with
## it, it goes back to its own.
func bind(client_id: int) -> Error:
	return _native.record_bind(_id, client_id)


## Makes a record belong to a client id for good, whoever owns it at the moment. It does not
## change the owner. [br][br] If that player leaves while it owns the record, the server keeps
## the record until the player returns, however long that takes. If another player leaves with
## it, it goes back to its own.
func unbind() -> Error:
	return _native.record_unbind(_id)
