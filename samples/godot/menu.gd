extends Node
## The keys for pausing, saving and restoring. It also works while the game is paused.

const SAVE_PATH = "user://quick.save"

static var _is_restoring := false

@onready var _level: LevelwireLevel = $"../Level"


func _ready() -> void:
	if _is_restoring:
		_is_restoring = false
		await _level.loaded
		_level.restore(FileAccess.get_file_as_string(SAVE_PATH))


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match event.keycode:
		KEY_P:
			get_tree().paused = not get_tree().paused
		KEY_S:
			FileAccess.open(SAVE_PATH, FileAccess.WRITE).store_string(_level.save())
		KEY_R when FileAccess.file_exists(SAVE_PATH):
			# Only a fresh scene has the nodes that have been freed since the save.
			_is_restoring = true
			get_tree().reload_current_scene()
