extends "suite.gd"
## Plays samples/godot with the keys that a player would press.

const KEY = Vector2(180, 100)
const PLATE = Vector2(260, 265)
const BEFORE_GATE = Vector2(340, 185)
const EXIT = Vector2(560, 185)


func node(path: String) -> Node:
	return current_scene.get_node(path)


func press(code: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.pressed = true
	Input.parse_input_event(event)
	await frames(3)


func walk_to(goal: Vector2) -> void:
	for frame in 120:
		var way: Vector2 = goal - node("Hero").position
		var held := {ui_left = way.x < -3, ui_right = way.x > 3, ui_up = way.y < -3, ui_down = way.y > 3}
		if not held.values().has(true):
			break
		for action in held:
			Input.call("action_press" if held[action] else "action_release", action)
		await process_frame
	for action in ["ui_left", "ui_right", "ui_up", "ui_down"]:
		Input.action_release(action)


func test_play_to_the_win() -> void:
	change_scene_to_file("res://vault.tscn")
	await scene_changed
	check(node("%Message").text, "Find the key.")
	await walk_to(PLATE)
	check(node("%Message").text, "The plate needs a key.")
	await walk_to(BEFORE_GATE)
	await walk_to(EXIT)
	check(node("Hero").position.x < node("Gate").position.x, true)

	await walk_to(KEY)
	check(current_scene.has_node("Key"), false)
	check(node("Level").get_state("Keys", "value"), "1")
	check(node("Plate").modulate, Color.SPRING_GREEN)
	await walk_to(PLATE)
	await walk_to(BEFORE_GATE)
	check(node("Gate/Shape").disabled, true)

	# The gate is open for three seconds, and these five do not count.
	await press(KEY_P)
	var time: float = node("Level").get_time()
	await frames(300)
	check(node("Level").get_time(), time)
	check(node("Gate/Shape").disabled, true)
	await press(KEY_S)
	await press(KEY_P)
	await frames(180)
	check(node("Gate/Shape").disabled, false)

	var saved_position: Vector2 = node("Hero").position
	await press(KEY_R)
	check(current_scene.has_node("Key"), false)
	check(node("Hero").position, saved_position)
	check(node("%Message").text, "Run!")
	check(node("Gate/Shape").disabled, true)
	await walk_to(EXIT)
	check(node("Hero").has_won, true)
	check(node("%Message").text, "You are in the vault!")
	await frames(90)
	check(node("Gate/Shape").disabled, false)


func test_edit_while_it_runs() -> void:
	# A pack cannot be written to.
	if not FileAccess.file_exists("res://project.godot"):
		return
	var original := FileAccess.get_file_as_string("res://vault.script")
	change_scene_to_file("res://vault.tscn")
	await scene_changed
	await walk_to(KEY)
	var reloads := []
	node("Level").reloaded.connect(reloads.append.bind(1))

	write("res://vault.script", original.replace("spring_green", "gold") + "@Gate::visibel <- 1\n")
	await until(func(): return reloads.size() == 1)
	var line := original.count("\n") + 1
	check_logged("res://vault.script:%d: *no input `visibel` [LW0302]*`visible`*" % line)
	check(node("Plate").modulate, Color.GOLD)
	check(node("Level").get_state("Keys", "value"), "1")
	write("res://vault.script", original)
	unload_current_scene()
