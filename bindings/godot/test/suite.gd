extends SceneTree
## Runs each method whose name starts with `test_`. What is logged and not expected fails the run.


class Log:
	extends Logger
	var entries: Array[String] = []

	func _log_error(_function, file, line, code, rationale, _notifies, _type, _traces) -> void:
		entries.append("%s:%d: %s%s" % [file, line, code, rationale])


const LEVEL_PATH = "user://test.xml"

var world: Node
var level: LevelwireLevel

var _log := Log.new()
var _passed := 0
var _failed := 0


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	for method in get_script().get_script_method_list():
		if not method.name.begins_with("test_"):
			continue
		print(method.name)
		world = Node.new()
		world.name = "World"
		await call(method.name)
		if is_instance_valid(world):
			world.free()
		check(_log.entries, [])
		forget_log()
	OS.remove_logger(_log)
	print("%d checks have failed." % _failed if _failed else "%d checks have passed." % _passed)
	quit(1 if _failed else 0)


func check(found: Variant, expected: Variant) -> void:
	if typeof(found) == typeof(expected) and found == expected:
		_passed += 1
	else:
		_failed += 1
		var place: Array = get_stack().slice(1, 3).map(func(frame): return frame.line)
		print("FAILED at %s: %s is not %s" % [place, var_to_str(found), var_to_str(expected)])


## Takes the oldest entry from Godot's log. The pattern may have `*`.
func check_logged(pattern: String) -> void:
	var entry: String = _log.entries.pop_front() if _log.entries else "nothing"
	check(pattern if entry.match(pattern) else entry, pattern)


func forget_log() -> void:
	_log.entries.clear()


func frames(count: int) -> void:
	for frame in count:
		await process_frame


## Waits by the clock on the wall, as the watching of files does.
func until(is_done: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 10000
	while not is_done.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(20)
		await process_frame
	check(is_done.call(), true)


func write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func add(node: Node, name: String, parent: Node = world) -> Node:
	node.name = name
	parent.add_child(node)
	return node


func write_level(script: String, components := "") -> void:
	write(LEVEL_PATH, "<level>%s<script>%s</script></level>" % [components, script])


## Puts the world into the tree, with a level.
func start(script: String, components := "") -> void:
	write_level(script, components)
	level = LevelwireLevel.new()
	level.level_path = LEVEL_PATH
	world.add_child(level)
	root.add_child(world)
