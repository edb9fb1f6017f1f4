extends Node2D
## A player of the arena. Its step is the one in examples/arena/step.c, so that it is predicted.

const EDGE := Vector2(62, 62)
const SPEED := 12.0
const GRIP := 0.15
const ROCKET_SPEED := 25.0
const ROCKET_COOLDOWN := 20
const RAIL_COOLDOWN := 30

var velocity: Vector2
var cooldown: int
var team: int
var health: int:
	set(value):
		health = value
		queue_redraw()

@onready var synchronizer: NetcodeSynchronizer = $NetcodeSynchronizer


func _on_ticked(tick: NetcodeTick, input: Dictionary) -> void:
	var game := synchronizer.session.get_singleton("Match")
	if not game or game.over:
		return
	velocity += GRIP * (SPEED * input.move - velocity)
	position = (position + velocity * tick.seconds).clamp(-EDGE, EDGE)
	if cooldown > 0:
		cooldown -= 1
	elif input.shoot:
		cooldown = RAIL_COOLDOWN
	elif input.launch:
		cooldown = ROCKET_COOLDOWN
		var rocket := {position = position, velocity = Vector2.from_angle(input.aim) * ROCKET_SPEED}
		synchronizer.session.create_record("Rocket", synchronizer.record.get_owner(), rocket)


func _draw() -> void:
	if synchronizer.is_mine():
		draw_circle(Vector2.ZERO, 2.0, Color.WHITE)
	draw_circle(Vector2.ZERO, 1.5, Color.TOMATO if team == 0 else Color.DODGER_BLUE)
	draw_rect(Rect2(-2, -3.2, 4 * health / 100.0, 0.6), Color.LIME_GREEN)
