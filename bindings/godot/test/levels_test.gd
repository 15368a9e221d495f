extends "suite.gd"
## GDScript's side of a level, its files, its saves and its reloads.

const Probe = preload("probe.gd")
const SCORE = '<memory name="Score" value="0"/>'


func test_emit_send_read_and_listen() -> void:
	var heard := []
	var hear := func(payload): heard.append(payload)
	start("@Score::add <- @Relay.out; @Voice::shout <- on(@Relay.out, hi); @Auto::save <- on(@Relay.out, cave)",
		SCORE + '<relay name="Relay"/> <shouter name="Voice"/> <autosave name="Auto"/>')
	level.shouted.connect(func(shouter, text): heard.append([shouter, text]))
	level.checkpoint_reached.connect(func(label): heard.append([label, level.save() != ""]))
	check(level.listen("Score", "value", hear), true)
	level.send("Score", "add")
	level.emit("Relay", "out", 2.5)
	level.stop_listening(hear)
	level.send("Score", "add", 1)
	await frames(2)
	check(heard, ["1", ["Voice", "hi"], "3.5", ["cave", true]])
	check(level.get_state("Score", "value"), "4.5")


func test_slips_in_gdscript() -> void:
	start("", SCORE)
	level.send("Score", "ad")
	check_logged("*no input `ad`*")
	check(level.listen("Score", "valu", print), false)
	check_logged("*valu*")
	check(level.get_state("Score", "valu"), null)
	check_logged("*valu*")
	var idle := LevelwireLevel.new()
	check(idle.save(), "")
	check_logged("*`level_path` is not set")
	idle.free()


func test_typed_calls_and_properties() -> void:
	start("", SCORE)
	var typed: LevelwireLevel = level
	var component: Variant = "Score"
	var output := "value"
	var states := []
	for step in 2:
		typed.send(component, "append", typed.save().left(9))
		states.append(typed.get_state(component, output))
	check(states, ["0levelwire", "0levelwirelevelwire"])
	typed.random_seed = 7
	typed.hot_reload = false
	check([typed.random_seed, typed.hot_reload, typed.root_path], [7, false, ^".."])


func test_a_root_of_its_own() -> void:
	var room := add(Node.new(), "Room")
	var inside := add(Probe.new(), "Inside", room)
	var outside := add(Probe.new(), "Outside")
	write_level("@Inside::take <- 1; @Outside::take <- 1")
	level = LevelwireLevel.new()
	level.root_path = ^"../Room"
	level.level_path = LEVEL_PATH
	world.add_child(level)
	root.add_child(world)
	check_logged("*no component `@Outside`*")
	check([inside.got, outside.got], [[1], []])


func test_only_godots_folders_are_read() -> void:
	write("user://real.script", "")
	start("", '<script file="%s"/>' % ProjectSettings.globalize_path("user://real.script"))
	check_logged("user://test.xml:1: cannot read*")
	check(level.is_loaded(), false)


func test_a_file_may_be_named_in_full() -> void:
	start("", '<script file="res://vault.script"/>')
	check_logged("res://vault.script:2: there is no component `@Message`*")
	forget_log()


func test_a_level_that_is_mended_loads() -> void:
	var probe := add(Probe.new(), "Probe")
	start("\n@Probe::take <- (1")
	check_logged("user://test.xml:2: *")
	write_level("@Probe::take <- 1")
	await until(level.is_loaded)
	check(probe.got, [1])


func test_a_reload_keeps_progress_and_a_broken_one_changes_nothing() -> void:
	var probe := add(Probe.new(), "Probe")
	var heard := []
	var faults := []
	start("@Probe::take <- 100; @Probe::rotation <- 1; @Score::add <- @Probe.fired", SCORE)
	level.listen("Score", "value", func(payload): heard.append(payload))
	level.diagnosed.connect(func(_code, _message, file, line): faults.append([file, line]))
	write_level("\n\n@Probe::take <- )")
	await until(func(): return faults == [[LEVEL_PATH, 3]])
	check_logged("user://test.xml:3: *")
	probe.fired.emit()
	write_level("@Probe::take <- 150; @Probe::rotation <- 2; @Score::add <- @Probe.fired", SCORE)
	await until(func(): return probe.rotation == 2)
	probe.fired.emit()
	check(probe.got, [100])
	check(heard, ["1", "2"])


func test_a_components_own_file_reloads() -> void:
	var label := add(Label.new(), "Label")
	var rules := '{"rules": [{"trigger": "OnTriggerEnter", "actions": [{"type": "ShowMessage", "params": ["%s"]}]}]}'
	var reloads := []
	write("user://trap.json", rules % "Click.")
	start("@Label::text <- @Trap.message", '<rules name="Trap" file="trap.json"/>')
	level.reloaded.connect(reloads.append.bind(1))
	level.send("Trap", "trigger_enter", label)
	check(label.text, "Click.")
	write("user://trap.json", rules % "Clack.")
	await until(func(): return reloads.size() == 1)
	level.send("Trap", "trigger_enter", label)
	check(label.text, "Clack.")


func test_slices_reload() -> void:
	var probe := add(Probe.new(), "Probe")
	DirAccess.make_dir_absolute("user://more")
	write("user://more/cave.xml", '<level><script file="../cave.script"/></level>')
	write("user://cave.script", "@Probe::z_index <- 1")
	start("@Cave::present <- 1", '<slice name="Cave" file="more/cave.xml"/>')
	await frames(2)
	check(probe.z_index, 1)
	write("user://cave.script", "@Probe::z_index <- 2")
	await until(func(): return probe.z_index == 2)


func test_a_restore_takes_back_what_the_level_has_set() -> void:
	var probe := add(Probe.new(), "Probe")
	var other := add(Probe.new(), "Other")
	var heard := []
	start("@Probe::take <- @Probe.visibility_changed", SCORE)
	level.listen("Score", "value", func(): heard.append(1))
	level.send(probe, "position", Vector2(0.1, 2))
	level.send(probe, "friend", other)
	level.send(probe, "loose", 5)
	var save := level.save()
	for change in [["position", "9,9"], ["friend", probe], ["loose", 6], ["visible", false]]:
		level.send(probe, change[0], change[1])
	check(level.restore(save), true)
	check([probe.position, probe.friend, probe.loose, probe.visible], [Vector2(0.1, 2), other, 5, true])
	check(probe.got, [1])
	level.send("Score", "add")
	check(heard, [1])
	check(level.restore(save.left(-9)), false)
	check_logged("*save*")


func test_a_restore_into_a_scene_with_other_nodes() -> void:
	var probe := add(Probe.new(), "Probe")
	var coin := add(Probe.new(), "Coin")
	var bullet := Probe.new()
	world.add_child(bullet)
	start("@Coin::queue_free <- @Probe.fired; @Probe::take <- @Coin.tree_exiting")
	probe.said.emit(bullet)
	probe.fired.emit()
	await frames(2)
	check(is_instance_valid(coin), false)
	var save := level.save()
	bullet.free()
	coin = add(Probe.new(), "Coin")
	var newcomer := add(Probe.new(), "Newcomer")
	check(level.restore(save), true)
	check_logged("*the save has*@Node2D@*[LW0902]")
	await frames(2)
	check([is_instance_valid(coin), is_instance_valid(newcomer)], [false, true])
	check(probe.got, [1])


func test_a_setter_changes_the_tree_in_a_restore() -> void:
	var probe := add(Probe.new(), "Probe")
	start("@Probe::hearts <- 3")
	var save := level.save()
	level.send(probe, "hearts", 1)
	level.restore(save)
	check_logged("*the save has*Probe/Heart1*[LW0902]")
	check_logged("*the save has*Probe/Heart2*[LW0902]")
	level.send("Probe/Heart2", "visible", false)
	check(probe.get_node("Heart2").visible, false)


func test_another_path_starts_anew() -> void:
	start("", SCORE)
	level.send("Score", "add")
	write("user://next.xml", "<level>%s</level>" % SCORE)
	level.level_path = "user://next.xml"
	check(level.get_state("Score", "value"), "0")
	level.level_path = "missing.xml"
	check_logged("res://missing.xml:0: cannot read*")


func test_the_root_may_use_the_level_in_its_ready() -> void:
	var script := GDScript.new()
	script.source_code = 'extends Node\nfunc _ready():\n\tget_child(0).send("Score", "add", 2)'
	script.reload()
	world.set_script(script)
	start("", SCORE)
	check(level.get_state("Score", "value"), "2")


func test_a_pause_stops_time_but_not_signals() -> void:
	var probe := add(Probe.new(), "Probe")
	start('@Probe::visible <- on(@Probe.fired, ""); @Probe::take <- delay(@Probe.fired, 0.1)')
	paused = true
	probe.fired.emit()
	await frames(30)
	check([probe.visible, probe.got], [false, []])
	paused = false
	await frames(8)
	check(probe.got, [1])


func test_no_save_in_the_middle_of_a_wave() -> void:
	var saves := []
	start("", SCORE)
	level.listen("Score", "value", func(): saves.append(level.save()))
	level.send("Score", "add")
	check_logged("*it has failed*")
	check_logged("*cannot be saved from a handler*")
	check(saves, [""])
