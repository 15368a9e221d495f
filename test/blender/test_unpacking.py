"""Make Instances Real, library overrides, and kits that have no instance."""

import bpy
import pytest

from studio import add, collection, findings, instance, select

PORTS = "@Door::open <- $THIS$.call ~ $WORD$\n$THIS$::rung <- @Button.pushed"


def gate(**collection_properties):
    kit = collection("Gate", **collection_properties)
    add("Button", "button", into=kit)
    add("Door", "door", into=kit, at=(2, 0, 0), script="$THIS$::speed <- $SPEED$", SPEED=10)
    return kit


def linked(studio, kit):
    return studio.link(studio.library("lib.blend", kit), "collections")[0]


def make_real(*instances):
    select(*instances)
    bpy.ops.object.duplicates_make_real()


def override(thing):
    select(thing)
    bpy.ops.object.make_override_library()


def exclude(name):
    bpy.context.view_layer.layer_collection.children[name].exclude = True


def test_made_real_each_copy_keeps_its_values(studio):
    kit = gate(WORD="shared")
    add("Voice", "shouter", into=kit, script='$THIS$::shout <- $WORD$ ~ "(" ~ $ON$ ~ ")"', ON=True)
    fast = instance("Fast", kit, at=(0, 9, 0), SPEED=99, WORD="own")
    bpy.ops.levelwire.set_kind(owners="objects", owner="Fast", name="ON", kind="truth")
    make_real(fast, instance("Plain", kit))
    studio.reopen()
    doors = [each for each in bpy.context.scene.objects if each.get("type") == "door"]
    assert {each.location.y: each["SPEED"] for each in doors} == {9: 99, 0: 10}
    said = sorted(line.split()[-1] for line in studio.play())
    assert (said, findings()) == (['"10"', '"99"', "own()", "shared(1)"], [])


def test_made_real_the_collections_script_and_ports_go_on(studio):
    kit = gate(script=PORTS, WORD="a")
    first, second = instance("A", kit, WORD="b"), instance("B", kit, at=(0, 9, 0))
    add("Guard", "guard", script="$G$::call <- $THIS$.asks\n$THIS$::look <- $G$.rung", G=first)
    make_real(first)
    make_real(second)
    studio.reopen()
    assert studio.play("emit @Guard.asks 7")[-1] == '@Door.001::open <- "7b"'
    assert studio.play("send @B::call 7")[-1] == '@Door.002::open <- "7a"'
    assert studio.play("emit @Button.001.pushed")[-1] == '@Guard::look <- "1"'
    assert findings() == []


def test_deleting_the_empty_that_holds_the_script_is_reported(studio):
    first = instance("A", gate(script="@Door::open <- @Button.pushed"))
    make_real(first)
    assert studio.play("emit @Button.001.pushed")[-1] == '@Door.001::open <- "1"'
    bpy.data.objects.remove(first)
    studio.export()
    assert 'object "Button.001": the script of "Gate" does not run for it' in findings()[0]


def test_nested_instances_made_real(studio):
    inner, outer = collection("Inner"), collection("Outer")
    voice = add("Voice", "shouter", into=inner)
    add("Logic", into=inner, script="$TO$::shout <- $N$", TO=voice, N=2)
    instance("Left", inner, into=outer)
    instance("Right", inner, into=outer, at=(5, 0, 0), N="$COUNT$")
    make_real(instance("Top", outer, COUNT=99))
    lines = (line.split(": ") for line in studio.play())
    assert {bpy.data.objects[name].location.x: said for name, said in lines} == {0: "2", 5: "99"}


def test_a_part_that_was_not_made_real_is_reported(studio):
    kit = gate()
    kit.objects["Button"].hide_viewport = True
    make_real(instance("A", kit))
    studio.export()
    assert 'object "A": Make Instances Real made no copy of "Button"' in findings()[0]


def test_the_script_of_an_inner_collection_runs_in_instances_and_its_loss_is_reported(studio):
    kit = gate()
    kit.children.link(collection("Wiring", script="@Door::open <- @Button.pushed"))
    first = instance("A", kit)
    assert studio.play('emit @"A/Button".pushed')[-1] == '@"A/Door"::open <- "1"'
    make_real(first)
    assert 'object "A": Make Instances Real left out the script of "Wiring"' in studio.refusal()


def test_an_instance_that_an_older_add_on_made_real_is_reported(studio):
    add("A", SPEED=99)
    add("Door", "door", script="$THIS$::speed <- $SPEED$", SPEED=10)
    studio.export()
    assert 'object "A": its $SPEED$ does not reach its parts' in findings()[0]


def test_an_override_keeps_the_instances_values_and_script(studio):
    kit = linked(studio, gate(script=PORTS, WORD="a"))
    first = instance("A", kit, SPEED=99, WORD="b")
    add("Guard", "guard", script="$G$::call <- $THIS$.asks", G=first)
    override(first)
    override(instance("B", kit))
    studio.reopen()
    assert studio.play("emit @Guard.asks 7", "send @B::call 8") == [
        '@Door::speed <- "99"',
        '@Door.001::speed <- "10"',
        '@Door::open <- "7b"',
        '@Door.001::open <- "8a"',
    ]
    assert findings() == []


def test_a_value_that_is_changed_on_the_override_goes_first(studio):
    kit = gate()
    kit.objects["Door"].property_overridable_library_set('["SPEED"]', True)
    override(instance("A", linked(studio, kit), SPEED=99))
    assert studio.play() == ['@Door::speed <- "99"']
    bpy.data.objects["Door", None]["SPEED"] = 50
    assert studio.play() == ['@Door::speed <- "50"']


def test_an_override_that_is_made_local_is_reported(studio):
    override(instance("A", linked(studio, gate()), SPEED=99))
    bpy.ops.object.make_local(type="ALL")
    studio.export()
    assert 'object "A": its $SPEED$ does not reach its parts' in findings()[0]


def test_a_collections_script_runs_for_its_originals(studio):
    kit = gate(script="@Door::open <- @Button.pushed ~ $WORD$", WORD="a")
    bpy.context.scene.collection.children.link(kit)
    assert studio.play("emit @Button.pushed")[-1] == '@Door::open <- "1a"'
    assert findings() == []


@pytest.mark.parametrize("is_reopened", [False, True])
def test_a_kit_stays_out_when_its_last_instance_has_gone(studio, is_reopened):
    kit = gate(in_scene=True, script="@Door::open <- 1")
    exclude("Gate")
    add("Sun", "sun")
    select(instance("A", kit))
    bpy.ops.object.delete()
    if is_reopened:
        studio.reopen()
    assert (studio.names(), studio.scripts(), findings()) == (["Sun"], [], [])


def test_an_excluded_collection_that_may_be_a_kit_is_reported(studio):
    kit = gate(in_scene=True)
    exclude("Gate")
    add("Sun", "sun")
    studio.export()
    assert 'collection "Gate": it is excluded, but the level has "Button", "Door"' in findings()[0]
    for kit.levelwire.role, names in [("KIT", ["Sun"]), ("LEVEL", ["Sun", "Button", "Door"])]:
        assert (studio.names(), findings()) == (names, [])


def test_hidden_originals_are_reported(studio):
    kit = gate(in_scene=True)
    instance("A", kit)
    kit.hide_viewport = True
    studio.export()
    assert 'collection "Gate": it is hidden, but the level has "Button", "Door"' in findings()[0]
