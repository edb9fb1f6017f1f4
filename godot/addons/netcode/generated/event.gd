# Code generated from the headers by bindings/generate. DO NOT EDIT.
class_name NetcodeEvent
extends RefCounted
## Something that has happened in a session. [br][br] Each signal of [NetcodeSessionBase] says
## which members apply. The others are 0, -1 or empty.

## A [enum NetcodeConstants.EventType].
var type: NetcodeConstants.EventType
## A player slot, or -1 for the server. For a record it is the owner, and for a message or a
## stream the other end.
var client_index: int
## The id of the client in that slot, if this peer knows it.
var client_id: int
var record_id: int
## For CLIENT_LEFT and DISCONNECTED: a [enum NetcodeConstants.Reason], and the code that the
## game gave. The data is UTF-8: the text that the game gave, if any, and otherwise the reason
## in words.
var reason: NetcodeConstants.Reason
var code: int
## For CLIENT_LEFT, DISCONNECTED and HOST_CHANGED: how many of the reliable messages that this
## peer sent may not have arrived. The commands among them that a new host lacks are sent to it.
var undelivered: int
## For a message: the channel, type, key and update flag that it was sent with. record_id is the
## record that it is addressed to, if any.
var channel: int
var key: int
var update: bool
## For a stream: a [enum NetcodeConstants.StreamResult] result once it has ended.
var result: int
var stream_id: int
var offset: int
var size: int
var request_id: int
## The index of a field in the record's type. The data is then the field's name.
var field: int
## For a message that is a command: tick is the tick that it was sent for. The event comes as
## that tick begins. If the command arrives after that, late is 1.
var late: bool
var tick: int
var provisional_id: int
var level: int
## For CLIENT_LEFT: 1 if the server is keeping the player's records for a rejoin. For
## CLIENT_JOINED and CONNECTED: 1 if the player has got back what it had. [br][br] For
## CLIENT_READY: 1 if the player needs no spawning. Either it is returning to the same level or
## has records from a save, and has not lost its character meanwhile; or everything that was
## spawned for it has outlasted the previous level. [br][br] For RECORD_CREATED and
## RECORD_DESTROYED on a server or in playback: 1 if the record only comes or goes, with its
## player, at a change of host or in a seek. Leave out the effects of a spawn or a death.
var rejoin: bool
## The record that has [member record_id], or null if that is 0. It may have gone already.
var record: NetcodeRecord
## The name of the record's type.
var record_type: StringName
## The name of the message's type.
var message_type: StringName
## A [Dictionary] for a message, a response, a row or a client that asks to join. A
## [PackedByteArray] for raw bytes, a stream's bytes or a save. Otherwise it is a [String].
var data: Variant


func _init(fields: Dictionary = {}) -> void:
	for member: StringName in fields:
		set(member, fields[member])
