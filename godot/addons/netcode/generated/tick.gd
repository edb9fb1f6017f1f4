# Code generated from the headers by bindings/generate. DO NOT EDIT.
class_name NetcodeTick
extends RefCounted
## One fixed step of the game.

## Counts from 1.
var number: int
## The length of every tick: 1 / tick_rate.
var seconds: float
## How many ticks before this one were dropped, because the game stalled for over a quarter
## second.
var skipped: int
## 1 during a rollback: the client has run this tick before, and is running it again from a
## corrected state. Step the records as usual, but leave out sounds, effects and messages.
var replay: bool
## How many predicted records the server's state has changed just before this tick.
## [method NetcodeSession.get_corrected] lists them.
var corrected: int
## 0, except in the first tick after a rollback has put the rows back. It is then the tick to
## whose end they went, and a game with a physics engine puts that back too. If there was no
## later tick to run again, this comes with a new tick.
var rolled_back_to: int


func _init(fields: Dictionary = {}) -> void:
	for member: StringName in fields:
		set(member, fields[member])
