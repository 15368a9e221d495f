extends "suite.gd"
## Payloads on their way to Godot's types, and back.

const Probe = preload("probe.gd")


func test_inputs() -> void:
	var probe := add(Probe.new(), "Probe")
	start("")
	for case in [
		["take_truth", "0", true], ["take_truth", "", false],
		["take_int", " 1e3 ", 1000], ["take_int", "", 0], ["take_int", "9007199254740993", 9007199254740993],
		["take_float", "-2.5", -2.5], ["take_text", "a; ü", "a; ü"],
		["take_cell", "1, 2,-3", Vector3i(1, 2, -3)], ["take_two", "3; 1,2", [3, Vector2(1, 2)]],
		["take", "12", 12], ["take", "0.5", 0.5], ["take", "0451", "0451"], ["take", "", ""],
	]:
		level.send(probe, case[0], case[1])
		check(probe.got.pop_back(), case[2])
	for case in [
		["position", "1.5,2", Vector2(1.5, 2)], ["position", "3,4,0", Vector2(3, 4)],
		["modulate", "#ff0000", Color.RED], ["modulate", "0,0,1", Color.BLUE], ["visible", "", false],
	]:
		level.send(probe, case[0], case[1])
		check(probe.get(case[0]), case[2])


func test_a_wrong_payload_warns_at_its_pipe() -> void:
	var probe := add(Probe.new(), "Probe")
	add(Node.new(), "Plain")
	start("""@Probe::take_int <- 1.5
		@Probe::take_float <- "nan"
		@Probe::position <- "1,2,3"
		@Probe::modulate <- glod
		@Probe::take_two <- 3
		@Probe::take_body <- @Plain
		@Probe::take_body <- @Score""", '<memory name="Score"/>')
	var needs := ["a whole number", "a number", "a vector", "a colour", "2 values", "a node", "a node"]
	for at in needs.size():
		check_logged("user://test.xml:%d: *needs %s*[LW0306]*" % [at + 1, needs[at]])
	check(probe.got, [])


func test_outputs() -> void:
	var probe := add(Probe.new(), "Probe")
	start("@Probe::take_text <- @Probe.said")
	for case in [
		[true, "1"], [false, ""], [null, ""], [4.0, "4"], [0.1, "0.1"], [-0.0, "0"], [&"name", "name"],
		[Vector3(0.1, 2, -3), "0.1,2,-3"], [Color.RED, "1,0,0,1"], [[], "1"], [root, "1"],
	]:
		probe.said.emit(case[0])
		check(probe.got.pop_back(), case[1])


func test_the_arguments_of_a_signal_are_one_wave() -> void:
	var probe := add(Probe.new(), "Probe")
	start('@Probe::take <- @Probe.hit ~ " " ~ @Probe.hit_amount ~ " " ~ @Probe.hit_kind')
	probe.hit.emit(3, "fire")
	probe.hit.emit(5, "ice")
	check(probe.got, ["3 3 fire", "5 5 ice"])


func test_nodes_as_payloads() -> void:
	var probe := add(Probe.new(), "Probe")
	var hero := add(Probe.new(), "Hero")
	start("""who = @Probe.said
		@Probe::take_body <- who
		@Probe::friend <- who
		who::take <- who == @Hero ? hero : other""")
	var nameless := Probe.new()
	world.add_child(nameless)
	probe.said.emit(hero)
	probe.said.emit(nameless)
	check(probe.friend, nameless)
	probe.said.emit(null)
	check(probe.got, [hero, nameless, null])
	check([hero.got, nameless.got], [["hero"], ["other"]])


func test_an_event_does_not_fill_an_optional_number_of_the_engine() -> void:
	var timer := add(Timer.new(), "Timer")
	timer.wait_time = 5
	start("@Timer::start <- 1")
	check([timer.is_stopped(), timer.wait_time], [false, 5.0])


func test_an_optional_text_of_the_engine_is_filled() -> void:
	var player := add(AnimationPlayer.new(), "Animation")
	var library := AnimationLibrary.new()
	library.add_animation("walk", Animation.new())
	player.add_animation_library("", library)
	start("@Animation::play <- walk")
	check(String(player.current_animation), "walk")
