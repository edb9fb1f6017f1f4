extends Node2D
## A client of the C arena, examples/arena. Run "arena_server inf 1", and give this scene the
## address that it prints, after "--". The arrow keys move, the mouse aims, and its buttons fire.

@onready var session: NetcodeSession = $NetcodeSession
@onready var status: Label = $Hud/Status


func _ready() -> void:
	session.level_started.connect(_on_level_started)
	session.disconnected.connect(_on_disconnected)
	session.input_wanted.connect(_on_input_wanted)
	session.drawn.connect(_on_drawn)
	for address in OS.get_cmdline_user_args():
		session.join(address)


func _on_level_started(event: NetcodeEvent) -> void:
	session.level_ready(event.level)


func _on_disconnected(event: NetcodeEvent) -> void:
	status.text = "Disconnected: " + event.data


func _on_input_wanted() -> void:
	var me := session.get_owned("Player", session.get_client_index())
	if not me:
		return
	var controls := {
		move = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down"),
		aim = me.position.angle_to_point(get_global_mouse_position()),
		shoot = Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT),
		launch = Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT),
	}
	session.input_set(controls)


func _on_drawn() -> void:
	var game := session.get_singleton("Match")
	var me := session.get_owned("Player", session.get_client_index())
	if game and me:
		var figures: Array = game.scores + [me.ammo, session.get_connection_stats().rtt * 1000]
		status.text = "Red %d, blue %d\nAmmunition %d\nRound trip %d ms" % figures
