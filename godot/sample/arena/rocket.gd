extends Node2D
## A rocket. The player who fires it creates and steps it at once, and the server then confirms it.

var velocity: Vector2
var fuel: int


func _on_ticked(tick: NetcodeTick, _input: Dictionary) -> void:
	position += velocity * tick.seconds
	fuel -= 1
	if fuel == 0:
		($NetcodeSynchronizer as NetcodeSynchronizer).record.destroy()


func _draw() -> void:
	draw_circle(Vector2.ZERO, 0.7, Color.ORANGE)
