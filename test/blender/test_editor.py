"""What lies behind the panels and the overlay. window.py sees them drawn."""

import subprocess

import addon_utils
import bpy
import pytest

from studio import PACKAGE, add, collection, findings, instance, module, text, world


def reader():
    reading = module("editor.reading")
    return reading.Reader(
        bpy.context.view_layer, reading.Options(), module("core.findings").Report()
    )


def use_stock_schema(studio):
    schema = studio.folder / "game.json"
    schema.write_bytes(subprocess.check_output(["levelwire", "schema"]))
    bpy.context.scene.levelwire.schema = str(schema)
    return schema


def test_wiring_with_the_buttons_alone(studio):
    use_stock_schema(studio)
    add("Clock")
    add("Voice", "shouter")
    edits, clock = bpy.ops.levelwire, {"owners": "objects", "owner": "Clock"}
    edits.pick_type(**clock, choice="timer")
    edits.set_kind(**clock, name="duration", kind="number", written="2.5")
    edits.add_script(**clock)
    bpy.data.texts["Clock.script"].write("$THIS$::start <- 1\n$TO$::shout <- on($THIS$.done, $ON$)")
    edits.pick_object(**clock, name="TO", choice="Voice")
    edits.set_kind(**clock, name="ON", kind="truth")
    edits.toggle(**clock, name="ON")
    studio.reopen()
    assert (studio.play("wait 2.4"), studio.play("wait 2.5")) == ([], ["Voice: 1"])


def test_each_parameter_gets_a_picker_of_a_likely_kind(studio):
    asset = collection("Lift")
    add("Car", "car", into=asset, script="$THIS$::go <- $CALL$.pushed * $SPEED$", SPEED=2.5)
    source = '# $NO$\n$TO$::a <- $ON$ ? $WORD$ : $N$ + 1 ~ "$NO$"'
    needs = module("core.parameters").needs_of(reader().object(instance("A", asset, script=source)))
    assert {name: (need.kind, need.default) for name, need in needs.items()} == {
        "CALL": ("component", None),
        "SPEED": ("number", "2.5"),
        "TO": ("component", None),
        "ON": ("truth", None),
        "WORD": ("text", None),
        "N": ("number", None),
    }


def test_a_finding_leads_to_its_line(studio):
    add("Other", "door", script="$THIS$::open <- $V$", V="two\nlines")
    door = add("Door", "door", script=text("# ]]>\n\n$THIS$::open <- @Othr.x\n\n", "Opening"))
    bpy.ops.levelwire.check_level()
    (finding,) = findings()
    assert finding.startswith('object "Door", Text "Opening", line 3: ')
    assert finding.endswith("[LW0301] (did you mean `@Other`?)")
    bpy.ops.levelwire.show_finding(index=0)
    assert (door["script"].current_line_index, bpy.context.active_object) == (2, door)


def test_findings_in_linked_files_and_properties(studio):
    use_stock_schema(studio)
    file = studio.folder / "a.script"
    file.write_text("\n@Clock::strat <- 1")
    world(script=bpy.data.texts.load(str(file)))
    clock = add("Clock", "timer")
    bpy.ops.levelwire.check_level()
    assert findings()[0].startswith('world "World", Text "a.script", line 2: ')
    clock["duration"] = "4,5"
    bpy.ops.levelwire.check_level()
    assert findings()[0].startswith('object "Clock": `duration` must be a number')


def test_a_missing_program(studio, monkeypatch):
    monkeypatch.setenv("PATH", str(studio.folder))
    add("Door", "door")
    bpy.ops.levelwire.check_level()
    assert 'cannot run "levelwire"' in findings()[0]


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("{", "game.json is not JSON"),
        ("[]", "game.json is no levelwire schema"),
        ('{"format": "levelwire-schema", "version": 2}', "game.json needs a newer add-on"),
    ],
)
def test_a_bad_schema_says_why(studio, content, fault):
    use_stock_schema(studio).write_text(content)
    types, said = bpy.context.scene.levelwire.engine_types()
    assert (types, said[: len(fault)]) == ({}, fault)


def test_wires_follow_variables_and_instances(studio):
    asset = collection("Gate")
    add("Door", "door", into=asset, at=(0, 1, 0), script="$THIS$::open <- $BTN$.pushed")
    instance("G", asset, at=(5, 0, 0), BTN=add("Button", "button", at=(1, 0, 0)))
    source = """both = @Button.pushed and <@Lever.down>
        $THIS$::on <- rise(both) @Lever::lock <- $THIS$.hot; @Lever::x <- @Nobody.y  # @G.z
        @Lever::half <- ("""
    add("Lamp", "lamp", at=(2, 0, 0), script=source)
    add("Lever", "lever", at=(3, 0, 0))
    wiring = module("core.wires").wiring_of(reader().scene(bpy.context.scene))
    wires = module("core.wires").wires_of(wiring.links)
    assert [(w.start.position, w.outputs, w.end.position, w.inputs) for w in wires] == [
        ((1, 0, 0), ["pushed"], (5, 1, 0), ["open"]),
        ((1, 0, 0), ["pushed"], (2, 0, 0), ["on"]),
        ((3, 0, 0), ["down"], (2, 0, 0), ["on"]),
        ((2, 0, 0), ["hot"], (3, 0, 0), ["lock"]),
    ]


def test_it_can_be_switched_off_and_on(studio):
    def handlers():
        lists = (each for each in bpy.app.handlers if isinstance(each, list))
        return [hook for each in lists for hook in each if PACKAGE in hook.__module__]

    assert handlers()
    addon_utils.disable(PACKAGE)
    assert handlers() == []
    assert not hasattr(bpy.context.scene, "levelwire")
    addon_utils.enable(PACKAGE)
    add("Door", "door")
    assert studio.names() == ["Door"]
