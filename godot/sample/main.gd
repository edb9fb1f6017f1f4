extends Node2D

const ADDRESS := "127.0.0.1:40000"

@onready var session: NetcodeSession = $NetcodeSession


func _ready() -> void:
	session.client_ready.connect(_on_client_ready)
	session.input_wanted.connect(_on_input_wanted)
	if "--join" in OS.get_cmdline_args():
		session.join(ADDRESS)
	else:
		session.start_host(ADDRESS)


func _on_client_ready(event: NetcodeEvent) -> void:
	if session.get_owned("Player", event.client_index):
		return  # it has rejoined, or is from a save
	var start := Vector2(200 + 100 * event.client_index, 300)
	session.create_record("Player", event.client_index, {position = start})


func _on_input_wanted() -> void:
	session.input_set({move = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")})
