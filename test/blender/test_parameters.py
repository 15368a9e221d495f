"""$THIS$ and $PARAM$."""

import bpy
import pytest

from studio import ROOT, add, findings, module, text, world


def test_a_world_script_is_filled_and_runs(studio):
    greeting = 'message = "Hello from the world!"\n\n'
    pipes = '{0}::shout <- message\n{0}::shout <- [{1}.knocked_down] ? "RESET!" : IMPOSSIBLE'
    world(
        script=greeting + pipes.format("$HW_SHOUTER$", "$PLAYER$"),
        HW_SHOUTER=add("Voice", "shouter"),
        PLAYER=add("PlayerBall", "ball"),
    )
    assert studio.scripts() == [greeting + pipes.format("@Voice", "@PlayerBall")]
    assert studio.play("emit @PlayerBall.knocked_down 1") == [
        "Voice: Hello from the world!",
        "Voice: RESET!",
    ]


def test_duplicates_open_only_their_own_door(studio):
    button = add("Button", "button")
    add("Door", "door", script="$THIS$::open <- $BTN$.pushed", BTN=button)
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.duplicate()
    bpy.ops.object.duplicate()
    for suffix in ["", ".001", ".002"]:
        assert studio.play(f"emit @Button{suffix}.pushed") == [f'@Door{suffix}::open <- "1"']


@pytest.mark.parametrize(
    "name",
    [
        "Front Door",
        "$B$",
        'say "hi"',
        "a\\b",
        "Tür",
        "門.001",
        "Door.1",
        "1st",
        "#x",
        "]]>",
        "a&<b",
    ],
)
def test_any_name_is_reached(studio, name):
    target = add(name, "shouter")
    add("Logic", script="$A$::shout <- 7", A=target, B=add("Other", "shouter"))
    assert studio.play() == [f"{name}: 7"]


@pytest.mark.parametrize(
    ("value", "payload"),
    [
        (3, "3"),
        (-3, "-3"),
        (5.0, "5"),
        (0.0, "0"),
        (0.10000000149011612, "0.1"),
        (1e-07, "0.0000001"),
        (1073741824.0, "1073741824"),
        (True, "1"),
        (False, ""),
        ("", ""),
        ("v", "v"),
        ('" ; @Out::x <- \\ $THIS$ #', '\\" ; @Out::x <- \\\\ $THIS$ #'),
        ("a\nb", "a\\nb"),
        ([1.5, 2.0, 3.0], "1.5,2,3"),
    ],
)
def test_a_value_is_a_constant(studio, value, payload):
    add("Out", "log", script="v = 9\n$THIS$::line <- $V$\n$THIS$::v2 <- v", V=value)
    assert studio.play() == [f'@Out::line <- "{payload}"', '@Out::v2 <- "9"']


@pytest.mark.parametrize(
    ("value", "expression", "payload"),
    [
        (False, "$V$ and 1", ""),
        (False, "not ($V$)", "1"),
        (False, "!$V$ + 1", "2"),
        (False, '$V$ == ""', "1"),
        (0, "$V$ or $V$", ""),
        (0, "$V$ == 0", "1"),
        (0, '"score " ~ $V$', "score 0"),
        (-3, "-5 <$V$", "1"),
    ],
)
def test_a_value_suits_its_use(studio, value, expression, payload):
    add("Out", "log", script=f"$THIS$::line <- {expression}", V=value)
    assert studio.play() == [f'@Out::line <- "{payload}"']
    assert findings() == []


def test_a_zero_that_may_be_a_checkbox_is_false_and_says_so(studio):
    out = add("Out", "log", script="$THIS$::line <- $V$", V=0)
    is_clear = module("editor.blocks").HAS_CHECKBOXES
    assert studio.play() == ['@Out::line <- "0"' if is_clear else '@Out::line <- ""']
    assert ["unticked checkbox" in each for each in findings()] == ([] if is_clear else [True])
    for kind, payload in [("integer", "0"), ("truth", "")]:
        bpy.ops.levelwire.set_kind(owners="objects", owner=out.name, name="V", kind=kind)
        assert studio.play() == [f'@Out::line <- "{payload}"']
        assert findings() == []


def test_an_unticked_property_of_an_entity_is_false(studio):
    add("Chest", "entity", script='@Out::line <- $THIS$.open or ""')
    add("Out", "log")
    bpy.ops.levelwire.set_kind(owners="objects", owner="Chest", name="open", kind="truth")
    assert studio.play() == ['@Out::line <- ""']


def test_quoted_text_and_comments_stay(studio):
    source = '# $A$ "\n// $NOPE$\n$A$::shout <- "$A$ \\" $NOPE$ # " ~ @"$A$".x # $A$'
    add("$A$", "thing", script=source, A=add("Voice", "shouter"))
    assert studio.scripts() == [source.replace("\n$A$::", "\n@Voice::")]


def test_a_filled_token_does_not_merge_with_its_neighbours(studio):
    source = "$THIS$::a <- $THIS$.100\n$THIS$::b <- @Pad.$KEY$\n$THIS$::c <- $KEY$and$THIS$.$KEY$"
    add("Pad", "pad", script=source, KEY=100)
    assert studio.play('emit @Pad."100"') == [f'@Pad::{each} <- "1"' for each in "abc"]


def test_an_unset_parameter_is_named_with_its_place(studio):
    door = add("Door", "door", script=text("\n$THIS$::open <- $BUTON$.x", "Opening"))
    door["BUTTON"] = add("Button", "button")
    place = 'object "Door", Text "Opening", line 2: '
    assert place + "$BUTON$ is not set (did you mean BUTTON?)" in studio.refusal()
    door["BUTON"] = None
    assert place + "$BUTON$ is not set" in studio.refusal()


def test_a_target_that_is_not_exported_is_refused_with_the_reason(studio):
    button = add("Button")
    door = add("Door", "door", script="$THIS$::open <- $BTN$.pushed", BTN=button)
    assert 'line 1: $BTN$ is "Button", which is not exported: it has no type' in studio.refusal()
    button["type"] = "button"
    door.select_set(True)
    assert "it is not selected" in studio.refusal(use_selection=True)
    bpy.context.scene.collection.objects.unlink(button)
    assert "it is not in this scene" in studio.refusal()


def test_this_needs_a_component(studio):
    add("Logic", script="$THIS$::x <- 1")
    world(script="\n\n$THIS$::x <- 1")
    refusal = studio.refusal()
    assert 'object "Logic", Text "Logic", line 1: $THIS$ is no component' in refusal
    assert 'world "World", Text "Logic.001", line 3: $THIS$ means nothing' in refusal


def test_infinity_is_no_constant(studio):
    add("Door", "door", script="$THIS$::x <- $V$", V=float("inf"))
    assert "$V$ is inf" in studio.refusal()


def test_each_use_of_a_zero_is_settled_alone(studio):
    add("Out", "log", script='$THIS$::line <- $N$ ? "some" : "count " ~ $N$', N=0)
    assert studio.play() == ['@Out::line <- "count 0"']


def test_a_checkbox_is_one_in_any_use(studio):
    add("Out", "log", script="$THIS$::line <- $F$ == (1 > 2)")
    bpy.ops.levelwire.set_kind(owners="objects", owner="Out", name="F", kind="truth")
    assert studio.play() == ['@Out::line <- "1"']


def test_a_file_stays_old_when_a_later_blender_saves_it(studio):
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "samples" / "puzzle_room" / "room.blend"))
    bpy.context.scene.levelwire.schema = ""
    add("Flags", "entity", script="@Hint::text <- $F$", F=0)
    studio.reopen()
    assert '@Hint::text <- ""' in studio.scripts()
    assert ["checkbox" in each for each in findings()] == [True, True]


@pytest.mark.parametrize("source", ["$MY DOOR$::open <- 1", "$door.001$::open <- 1", "$FOO"])
def test_a_dollar_that_starts_no_parameter(studio, source):
    add("Logic", script=source)
    assert "line 1: this $ starts no parameter" in studio.refusal()


def test_a_property_may_be_a_parameter(studio):
    clock = add("Clock", "timer", duration="$SECNODS$", SECONDS=2, me="$THIS$")
    assert "$SECNODS$ is not set (did you mean SECONDS?)" in studio.refusal()
    clock["duration"] = "$SECONDS$"
    timer = studio.export()[0]
    assert [timer.find(name).get("value") for name in ("duration", "me")] == ["2", "Clock"]
