"""Each kind of file is built from nothing, and then has to play."""

from editor_driver import eventually


def name_state(editor, name, *transitions):
    editor.fill("Name", name)
    editor.press("Remove transition")
    for event in transitions:
        editor.press("Add transition")
        editor.fill("Event", event)


def tween(editor, start, x, y, field, goal):
    editor.extend(start, "tween", x, y)
    editor.choose("Field", field)
    editor.fill("To", goal)


def build_machine(editor):
    editor.create("machine", "patrol")
    assert editor.problems() == [
        "there is nothing to run (wire Awake, Start or Update to a state) "
    ]
    editor.extend(editor.pin("Start", "source"), "state", 300, 90)
    name_state(editor, "Patrol", "HAILED")
    editor.extend(editor.pin("Patrol", "source"), "state", 600, 90)
    name_state(editor, "Talking", "DONE", "CONVINCED")
    editor.wire("Talking", 0, "Patrol")
    editor.extend(editor.pin("Talking", "source", 1), "state", 300, 330)
    editor.fill("Name", "Aside")
    assert "FINISHED of Aside is not wired" in editor.problems()[0]
    assert editor.titles("[data-problem=error]") == ["Aside"]
    editor.extend(editor.pin("Aside", "source"), "state", 600, 330)
    name_state(editor, "AtWinch")
    editor.press("Add variable")
    editor.fill("Variable name", "pace")
    editor.fill("First value", "2")

    editor.enter("Patrol")
    assert editor.texts(".trail li") == ["Machine", "Patrol"]
    tween(editor, editor.pin("Action Entry", "source"), 300, 90, "x", "4")
    assert editor.options("Target")[:2] == ["A variable", "Owner (Guard)"]
    assert {"Gate", "Player"} < set(editor.options("Target"))
    editor.choose("Seconds from", "pace")
    editor.extend(editor.pin("Tween Property", "source"), "wait", 600, 90)
    tween(editor, editor.pin("Wait", "source"), 300, 330, "x", "0")
    editor.choose("Seconds from", "pace")
    editor.shoot("actions")
    editor.extend(editor.pin("Tween Property", "source", nth=1), "wait", 600, 330)
    editor.drag(editor.pin("Wait", "source", nth=1), editor.pin("Tween Property", "target"))
    editor.go_up("Machine")

    editor.enter("Aside")
    tween(editor, editor.pin("Action Entry", "source"), 300, 90, "position", "6, 2")
    editor.choose("Easing", "Sine In Out")
    editor.go_up("Machine")
    assert editor.problems() == []
    editor.select("Talking")
    editor.shoot("machine")
    editor.save()


def say(editor, name, text):
    editor.fill("ID", name)
    editor.fill("Text", text)


def build_dialogue(editor):
    editor.create("dialogue", "talk")
    editor.add("choice", 30, 170)
    editor.fill("Speaker", "Guard")
    say(editor, "challenge", "The gate is shut until morning.")
    editor.fill("Answer", "I carry a pass.")
    editor.press("Add choice")
    editor.fill("Answer", "Good night, then.")
    editor.press("Add choice")
    editor.fill("Answer", "Would ten crowns open it?")
    editor.fill("Only if", "hasCrowns:10")
    editor.press("Move choice up")

    editor.extend(editor.pin("challenge", "source", 0), "branch", 320, 90)
    editor.fill("ID", "look")
    editor.fill("Condition", "hasItem:pass")
    editor.extend(editor.pin("challenge", "source", 1), "end", 320, 480)
    say(editor, "insulted", "Not for a hundred.")
    editor.extend(editor.pin("look", "source", 0), "text", 610, 70)
    say(editor, "good", "So you do. Stand clear.")
    editor.fill("Seconds", "0")
    editor.extend(editor.pin("look", "source", 1), "text", 610, 280)
    say(editor, "bluff", "That is a laundry list.")
    editor.fill("Seconds", "2")
    editor.wire("bluff", 0, "challenge")
    editor.extend(editor.pin("good", "source"), "event", 610, 480)
    editor.fill("ID", "let_in")
    editor.fill("Event", "convinced")
    editor.fill("Payload", "CONVINCED")
    assert editor.problems() == []
    editor.select("challenge")
    editor.shoot("dialogue")
    editor.save()


def add_action(editor, search, **parameters):
    editor.press("Add action")
    editor.pick(search)
    for label, value in parameters.items():
        editor.fill(label, value)


def build_rules(editor):
    editor.create("rules", "gate")
    editor.press("Add rule")
    editor.pick("trigger enter")
    editor.fill("Name", "hail")
    editor.choose("Only for", "Player")
    editor.press("Add condition")
    editor.pick("not")
    editor.press("Choose a condition")
    editor.pick("flag")
    editor.fill("Flag", "gate_open")
    add_action(editor, "show dialogue")
    editor.choose("dialogue", "Talk")
    editor.shoot("rule_with_condition")

    editor.press("Add rule")
    editor.pick("custom")
    editor.fill("Name", "raise")
    editor.fill("Only for", "AtWinch")
    editor.choose("Subject", "Gate")
    editor.labelled("Only once").click()
    add_action(editor, "play sound", sound="chains")
    add_action(editor, "delay", seconds="2")
    add_action(editor, "move toward", x="8", y="3", speed="1.5")
    editor.press("Move action up")
    add_action(editor, "world flag", flag="gate_open")
    add_action(editor, "show message", message="The way is open.")
    assert editor.problems() == []
    editor.shoot("rules")
    editor.save()


def test_the_guard_is_built_and_passes_the_playthrough_of_its_sample(editor):
    editor.copy("guard", "guard.level.xml", "guard.play")
    editor.start()
    editor.shoot("empty")
    build_machine(editor)
    build_dialogue(editor)
    build_rules(editor)
    editor.run("check", "guard.level.xml")
    assert "1 passed" in editor.run("test", ".")

    editor.open("patrol.asset")
    editor.press("Play")
    eventually(lambda: editor.titles("[data-live]") == ["Patrol"])
    editor.fill("Payload", "@Player")
    editor.press("emit @Approach.entered")
    eventually(lambda: editor.titles("[data-live]") == ["Talking"])
    assert editor.has_delivered('@Hud::line <- "The gate is shut until morning."')
    editor.shoot("machine_playing")


def test_a_visual_script_is_built_and_plays(editor):
    editor.write(
        "bell.level.xml",
        '<level><hammer name="Hammer"/><gate name="Gate"/>'
        '<visual_script name="Bell" file="bell.vscript"/>'
        "<script>@Bell::Strike &lt;- @Hammer.struck  @Gate::open &lt;- @Bell.rung</script></level>",
    )
    editor.start()
    editor.create("visual script", "bell")
    editor.press("Add variable")
    editor.fill("Variable name", "total")
    editor.fill("First value", "1")
    editor.press("Add event")
    editor.fill("Event name", "Strike")
    editor.press("Add parameter")
    editor.fill("Parameter name", "force")
    editor.press("Add function")
    editor.fill("Function name", "ring")

    editor.add("on strike", 20, 30)
    editor.extend(editor.pin("On Strike", "source"), "set total", 330, 70)
    editor.extend(editor.pin("On Strike", "source", 1), "add", 130, 240)
    editor.extend(editor.pin("Add", "target", 1), "get total", 220, 400)
    editor.wire("Add", 0, "Set total", 1)
    editor.extend(editor.pin("Set total", "source"), "branch", 620, 70)
    editor.extend(editor.pin("Branch", "target", 1), "greater", 570, 400)
    editor.fill("B", "5")
    editor.wire("Get total", 0, "Greater", 0)
    editor.extend(editor.pin("Branch", "source"), "call ring", 630, 300)
    editor.shoot("script")
    editor.enter("Call ring")
    editor.add("fire event", 100, 100)
    editor.fill("Event", "rung")
    editor.go_up("bell")
    assert editor.problems() == []

    editor.press("AngelScript")
    code = editor.one(".code").text
    assert "total = force + total;" in code
    editor.save()
    assert editor.run("compile", "bell.vscript").strip() == code
    editor.write(
        "bell.play", "emit @Hammer.struck 3\nexpect quiet @Gate::open\nemit @Hammer.struck 2"
    )
    assert editor.run("run", "bell.level.xml", "--play", "bell.play") == '@Gate::open <- "1"\n'

    editor.press("Step")
    editor.fill("Payload", "7")
    editor.press("emit @Hammer.struck")
    eventually(lambda: editor.has_delivered('@Gate::open <- "1"'))
    assert editor.values() == {"total": "8"}
    editor.press("Fit")
    eventually(lambda: "Call ring" in editor.titles("[data-live]"))
    assert sorted(editor.texts(".live-value")) == ["8", "8", "true"]
    editor.shoot("script_playing")
