extends "suite.gd"
## Names, nodes that come and go, and what a level may use.

const Probe = preload("probe.gd")


func test_names() -> void:
	var room := add(Probe.new(), "Room")
	var door := add(Probe.new(), "Tür", room)
	var chest := add(Probe.new(), "Chest", room)
	var lid := add(Probe.new(), "Lid", chest)
	chest.owner = world
	chest.unique_name_in_owner = true
	start('@Room::take <- 1; @"Room/Tür"::take <- 2; @Chest::take <- 3; @"Chest/Lid"::take <- 4'
		+ "; @World::process_mode <- 3")
	check([room.got, door.got, chest.got, lid.got], [[1], [2], [3], [4]])
	check(world.process_mode, Node.PROCESS_MODE_ALWAYS)


func test_a_late_node_gets_what_has_waited_once_it_is_ready() -> void:
	var probe := add(Probe.new(), "Probe")
	start("@Late::take <- 7; @Late::echo <- hello; @Probe::take <- @Late.said")
	for mention in 3:
		check_logged("user://test.xml:1: there is no component `@Late`*")
	check(add(Probe.new(), "Late").got, [7])
	check(probe.got, ["hello"])


func test_renaming_and_moving() -> void:
	var probe := add(Probe.new(), "Probe")
	var room := add(Node.new(), "Room")
	var bell := add(Probe.new(), "Bell", room)
	start('@Probe::take <- on(@"Room/Bell".fired, room); @Probe::take <- on(@"Hall/Bell".fired, hall)')
	check_logged("*no component*Hall/Bell*")
	bell.fired.emit()
	room.name = "Hall"
	bell.fired.emit()
	bell.reparent(world)
	bell.fired.emit()
	bell.reparent(room)
	bell.fired.emit()
	check(probe.got, ["room", "hall", "hall"])


func test_a_node_is_freed_in_the_middle_of_a_wave() -> void:
	var probe := add(Probe.new(), "Probe")
	add(Probe.new(), "Victim")
	start("""@Probe::free_sibling <- on(@Probe.fired, Victim)
		@Victim::take <- @Probe.fired
		@Probe::take <- @Victim.tree_exiting""")
	probe.fired.emit()
	check(probe.got, [1])
	level.send("Victim", "take")
	check_logged("*there is no component `Victim`")


func test_the_level_is_freed_by_its_own_pipe() -> void:
	var probe := add(Probe.new(), "Probe")
	start("@Probe::free_sibling <- @Probe.said; @Probe::take <- @Probe.said")
	probe.said.emit(level.name)
	check(is_instance_valid(level), false)
	check(probe.got, [])
	check(probe.said.get_connections(), [])


func test_a_scene_goes_on_after_a_while_out_of_the_tree() -> void:
	var probe := add(Probe.new(), "Probe")
	start("@Count::add <- @Probe.fired", '<memory name="Count" value="0"/>')
	probe.fired.emit()
	root.remove_child(world)
	probe.fired.emit()
	root.add_child(world)
	probe.fired.emit()
	check(level.get_state("Count", "value"), "2")


func test_a_contact_may_change_the_physics() -> void:
	for body in [add(Area2D.new(), "Zone"), add(CharacterBody2D.new(), "Hero")]:
		add(CollisionShape2D.new(), "Shape", body).shape = CircleShape2D.new()
	start('@"Zone/Shape"::disabled <- @Zone.body_entered == @Hero')
	await frames(4)
	check(world.get_node("Zone/Shape").disabled, true)


func test_what_a_level_may_not_use() -> void:
	add(Probe.new(), "Probe")
	add(HTTPRequest.new(), "Web")
	var closed := ["free", "call", "call_deferred", "set", "set_script", "script", "emit_signal",
		"propagate_call", "rpc", "name", "reparent", "_ready", "_secret", "material"]
	var lines := closed.map(func(input): return "@Probe::%s <- 1" % input)
	start("\n".join(lines + ["@Web::download_file <- 1", "@Probe::take <- @Probe.fierd"]))
	for at in closed.size():
		check_logged("user://test.xml:%d: *no input `%s`*" % [at + 1, closed[at]])
	check_logged("*no input `download_file`*")
	check_logged("user://test.xml:16: *no output `fierd`*`fired`*")


func test_a_level_makes_no_node() -> void:
	add(Node2D.new(), "Real")
	start("", '<Node2D name="Fake"/>')
	check_logged("user://test.xml:1: *a level cannot make a node*")
	check(level.is_loaded(), false)


func test_a_name_that_the_level_has_already() -> void:
	start("", '<memory name="Score" value="3"/>')
	add(Probe.new(), "Score").fired.emit()
	check_logged("*Score*")
	check(level.get_state("Score", "value"), "3")


func test_a_signal_from_another_thread_is_refused() -> void:
	var probe := add(Probe.new(), "Probe")
	start("@Probe::take <- @Probe.fired")
	var thread := Thread.new()
	thread.start(func():
		Thread.set_thread_safety_checks_enabled(false)
		probe.fired.emit())
	thread.wait_to_finish()
	check_logged("*another thread*")
	check(probe.got, [])
