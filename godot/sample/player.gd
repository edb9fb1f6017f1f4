extends Node2D

const SPEED := 300.0

@onready var synchronizer: NetcodeSynchronizer = $NetcodeSynchronizer


func _ready() -> void:
	synchronizer.ticked.connect(_on_ticked)


func _on_ticked(tick: NetcodeTick, input: Dictionary) -> void:
	position += input.move * SPEED * tick.seconds


func _draw() -> void:
	draw_circle(Vector2.ZERO, 24, Color.GOLD if synchronizer.is_mine() else Color.SKY_BLUE)
