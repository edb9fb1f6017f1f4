extends CharacterBody2D
## A predicted scene for the tests: it walks by its input until it meets something, and fires.

const SPEED := 60.0

var coins := 0
var health := 0
var marks: Array[int] = []

@onready var synchronizer: NetcodeSynchronizer = $Synchronizer
@onready var position_when_ready := position


func _ready() -> void:
	synchronizer.ticked.connect(_on_ticked)


func _on_ticked(tick: NetcodeTick, input: Dictionary) -> void:
	if input.move:
		move_and_collide(input.move * SPEED * tick.seconds)
	if input.fire:
		synchronizer.session.create_record(
			"Bullet", synchronizer.record.get_owner(), {position = position}
		)
