@tool
class_name NetcodeSchema
extends Resource
## What a game's world holds: its records, input, channels and messages.
##
## A YAML or JSON file whose name ends in [code].netcode[/code] loads as this resource, and is
## exported with the game. Its text can be edited in the inspector.
## [br][br]A [i]struct[/i] is named after a record type or a message type. A response is named as in
## [code]"BuyResponse"[/code], and the input is [code]"Input"[/code].

## The schema, in YAML or JSON. A session that is running keeps the text that it started with.
@export_custom(PROPERTY_HINT_MULTILINE_TEXT, "monospace,no_wrap") var text := "":
	set(value):
		text = value
		_compiled = null
		emit_changed()

var _compiled: NetcodeNative


func _init(schema_text := "") -> void:
	text = schema_text


## Compiles the schema, and prints the line and the cause of any mistake.
func validate() -> Error:
	return _compile_into(NetcodeNative.new(), resource_path)


## Returns a hash of the schema's meaning. A client needs the same one as its server.
func get_hash() -> int:
	return _native().schema_hash()


## Returns a channel's index, as [member NetcodeEvent.channel] has it, or -1.
func get_channel(channel: StringName) -> int:
	return _native().schema_channel(channel)


## Describes each struct: its [code]name[/code], its [code]kind[/code] as a
## [enum NetcodeConstants.StructKind], and for a record type its [code]capacity[/code].
func get_structs() -> Array:
	return _native().schema_structs()


## Describes each value of a struct: its [code]path[/code], such as [code]"pack[2].weight"[/code],
## its [code]type_name[/code], its [code]kind[/code] and its [code]transform_part[/code].
func get_values(struct_name: StringName) -> Array:
	return _native().schema_values(struct_name)


## Returns a struct's fields, with their defaults.
func get_defaults(struct_name: StringName) -> Dictionary:
	return _native().schema_defaults(struct_name)


## Returns the names of an enum's values, of some flags' bits, or of a record type's optional
## groups, in order.
func get_members(type_name: StringName) -> PackedStringArray:
	return _native().schema_members(type_name)


## Encodes a struct with no session, for a game that carries the bytes itself. With a
## [param baseline] that the receiver has too, the result may be a delta from that.
func encode(struct_name: StringName, fields: Dictionary, baseline := {}) -> PackedByteArray:
	return _native().schema_encode(struct_name, fields, baseline)


## Decodes a struct from the start of some bytes, which need not be trusted. The result has the
## struct's [code]fields[/code] and how many [code]bytes[/code] it took. A failure gives none.
func decode(struct_name: StringName, data: PackedByteArray, baseline := {}) -> Dictionary:
	return _native().schema_decode(struct_name, data, baseline)


## The extension's loader calls this. It returns a schema or an Error.
static func _load_file(path: String) -> Variant:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		return FileAccess.get_open_error()
	var bytes := file.get_buffer(file.get_length())
	var is_utf16 := bytes.size() >= 2 and bytes.decode_u16(0) in [0xfeff, 0xfffe]
	var schema := new(bytes.get_string_from_utf16() if is_utf16 else bytes.get_string_from_utf8())
	# The editor shows a mistake at once. The resource loads anyway, so that its scenes still open.
	if Engine.is_editor_hint():
		schema._compile_into(NetcodeNative.new(), path)
	return schema


func _compile_into(native: NetcodeNative, path: String) -> Error:
	return native.schema_create(path if path else "schema", text.to_utf8_buffer())


func _native() -> NetcodeNative:
	if not _compiled:
		_compiled = NetcodeNative.new()
		_compile_into(_compiled, resource_path)
	return _compiled
