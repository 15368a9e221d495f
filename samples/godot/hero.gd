extends CharacterBody2D

signal celebrated

## A save of the level holds these too.
const LEVELWIRE_SAVED = ["position", "has_won"]

var speed := 180.0
var has_won := false


func _physics_process(_delta: float) -> void:
	if has_won:
		return
	velocity = speed * Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	move_and_slide()


func celebrate() -> void:
	has_won = true
	celebrated.emit()
