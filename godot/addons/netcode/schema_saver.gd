@tool
class_name NetcodeSchemaSaver
extends ResourceFormatSaver
## Saves a [NetcodeSchema] as a [code].netcode[/code] file. Godot finds and calls it by itself.


func _recognize(resource: Resource) -> bool:
	return resource is NetcodeSchema


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return ["netcode"] if resource is NetcodeSchema else []


func _save(resource: Resource, path: String, _flags: int) -> Error:
	var schema := resource as NetcodeSchema
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	if not file.store_string(schema.text):
		return ERR_FILE_CANT_WRITE
	if Engine.is_editor_hint() and schema.text:
		schema._compile_into(NetcodeNative.new(), path)
	return OK
