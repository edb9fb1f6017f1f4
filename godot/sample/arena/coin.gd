extends Node2D
## A coin, which is ammunition for the rail gun.

var value: int


func _draw() -> void:
	draw_circle(Vector2.ZERO, 0.2 + 0.25 * value, Color.GOLD)
