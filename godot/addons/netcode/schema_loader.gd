@tool
class_name NetcodeSchemaLoader
extends ResourceFormatLoader
## Loads a [code].netcode[/code] file as a [NetcodeSchema]. Godot finds and calls it by itself.


func _get_recognized_extensions() -> PackedStringArray:
	return ["netcode"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource" or type == &"NetcodeSchema"


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension() == "netcode" else ""


func _get_resource_script_class(path: String) -> String:
	return "NetcodeSchema" if path.get_extension() == "netcode" else ""


func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache: int) -> Variant:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		return FileAccess.get_open_error()
	var bytes := file.get_buffer(file.get_length())
	var is_utf16 := bytes.size() >= 2 and bytes.decode_u16(0) in [0xfeff, 0xfffe]
	var schema := NetcodeSchema.new(
		bytes.get_string_from_utf16() if is_utf16 else bytes.get_string_from_utf8()
	)
	# The editor shows a mistake at once. The resource loads anyway, so that its scenes still open.
	if Engine.is_editor_hint():
		schema._compile_into(NetcodeNative.new(), path)
	return schema
