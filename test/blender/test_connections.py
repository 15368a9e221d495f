"""Wiring with no script."""

import bpy
import pytest

from studio import add, collection, connect, findings, instance, module, select

PUSH = "emit @Button.pushed"


def cell(**properties):
    """A kit whose button opens its own door."""
    kit = collection("Cell", **properties)
    door = add("Door", "door", into=kit, at=(1, 0, 0))
    connect(add("Button", "button", into=kit), "pushed", door, "open")
    return kit


@pytest.mark.parametrize(
    ("fields", "pipe"),
    [
        ({}, "@Button.pushed"),
        ({"sends": "OFF", "delay": 0.1}, 'on(delay(@Button.pushed, 0.1), "")'),
        ({"sends": "TEXT", "value": "25", "is_once": True}, "on(once(@Button.pushed), 25)"),
        ({"sends": "TEXT", "value": '") @A::b <- $C$'}, r'on(@Button.pushed, "\") @A::b <- $C$")'),
        ({"fires": "FALLS"}, "rise(not @Button.pushed)"),
        ({"output": "100", "fires": "RISES"}, 'rise(@Button."100")'),
    ],
)
def test_a_connection_is_one_readable_pipe(studio, fields, pipe):
    ends = {"output": "pushed", "target": add("Front Door", "door"), "input": "open"}
    module("editor.connections").add_connection(add("Button", "button"), ends | fields)
    assert studio.scripts() == [f'@"Front Door"::open <- {pipe}']
    assert findings() == []


def test_only_a_firing_that_meets_the_condition_counts_as_the_one(studio):
    button, keys = add("Button", "button"), add("Keys", "memory", value="0")
    condition = {"test": ">=", "if_object": keys, "if_state": "value", "if_value": "2"}
    connect(button, "pushed", keys, "add")
    door = add("Door", "door")
    connect(
        button,
        "pushed",
        door,
        "open",
        sends="OBJECT",
        value_object=button,
        delay=1,
        is_once=True,
        **condition,
    )
    assert studio.play(PUSH, PUSH, "wait 5") == []
    assert studio.play(*[PUSH] * 5, "wait 0.9") == []
    assert studio.play(*[PUSH] * 5, "wait 5") == ["@Door::open <- @Button"]
    assert findings() == []


def test_an_output_that_has_not_emitted_is_off(studio):
    lock = add("Lock", "lock")
    connect(
        add("Button", "button"),
        "pushed",
        add("Door", "door"),
        "open",
        test="FALSE",
        if_object=lock,
        if_state="on",
    )
    assert studio.play(PUSH, "emit @Lock.on", PUSH) == ['@Door::open <- "1"']


def test_connect_selected_to_active_needs_no_typing(studio):
    bpy.ops.levelwire.add_component(kind="Door")
    door = bpy.context.active_object
    select(add("Cube"), door)
    bpy.ops.levelwire.connect_selected()
    assert studio.scripts() == ["@Door::open <- @Cube.out"]
    assert studio.play("send @Cube::in", "print @Door.is_open") == ['@Door.is_open is "1"']

    select(add("Clock", "timer"), instance("North", cell()))
    bpy.ops.levelwire.connect_selected()
    made = bpy.data.objects["Clock"].levelwire.connections[0]
    assert (made.output, made.part, made.input) == ("done", "Door.001", "open")


def test_a_fault_names_its_connection(studio):
    button, door = add("Button", "button"), add("Door", "timer")
    connect(button, "pushed", door, "start")
    second = connect(button, "pushed", door, "")
    assert 'object "Button", connection 2: it has no input' in studio.refusal()
    second.input = "strat"
    studio.export()
    assert findings()[0].startswith('object "Button", connection 2: `@Door` has no input `strat`')
    second.input, second.part = "start", "Hinge"
    assert '"Door" has no part "Hinge"' in studio.refusal()
    bpy.context.scene.collection.objects.unlink(door)
    assert 'connection 1: its target is "Door", which is not exported' in studio.refusal()
    del button["type"]
    assert "this object has no type" in studio.refusal()


def test_copies_are_wired_to_each_other_and_a_lone_one_keeps_its_target(studio):
    button, door = add("Button", "button"), add("Door", "door")
    connect(button, "pushed", door, "open")
    for chosen in [(door, button), (button,)]:
        select(*chosen)
        bpy.ops.object.duplicate()
    door.name = "Gate"
    studio.reopen()
    assert studio.scripts() == [
        "@Gate::open <- @Button.pushed",
        "@Door.001::open <- @Button.001.pushed",
        "@Gate::open <- @Button.002.pushed",
    ]


def linked_cell(studio):
    [kit] = studio.link(studio.library("kit.blend", cell()), "collections")
    north = instance("North", kit)
    connect(add("Lever", "lever"), "pulled", north, "open", part="Door")
    connect(north, "pushed", add("Bell", "bell"), "ring", source_part="Button")
    return north


def test_the_parts_of_a_linked_instance_are_wired_inside_and_out(studio):
    linked_cell(studio)
    studio.reopen()
    assert studio.play('emit @"North/Button".pushed 1', "emit @Lever.pulled 2") == [
        '@"North/Door"::open <- "1"',
        '@Bell::ring <- "1"',
        '@"North/Door"::open <- "2"',
    ]


@pytest.mark.parametrize("tool", ["duplicates_make_real", "make_override_library"])
def test_connections_follow_the_parts_out_of_their_instance(studio, tool):
    select(linked_cell(studio))
    bpy.context.view_layer.update()
    getattr(bpy.ops.object, tool)()
    bpy.context.view_layer.update()
    studio.reopen()
    names = {each["type"]: each.name for each in bpy.context.scene.objects if "type" in each}
    assert sorted(studio.play(f"emit @{names['button']}.pushed 1", "emit @Lever.pulled 2")) == [
        '@Bell::ring <- "1"',
        f'@{names["door"]}::open <- "1"',
        f'@{names["door"]}::open <- "2"',
    ]


def test_an_override_keeps_a_changed_connection(studio):
    [kit] = studio.link(studio.library("kit.blend", cell()), "collections")
    select(instance("North", kit))
    bpy.ops.object.make_override_library()
    button = next(each for each in bpy.context.scene.objects if each.get("type") == "button")
    button.override_library.is_system_override = False
    button.levelwire.connections[0].delay = 2
    button.levelwire.connections[0].target = add("Gate", "door")
    studio.reopen()
    assert studio.scripts() == ["@Gate::open <- delay(@Button.pushed, 2)"]


def test_an_override_keeps_every_connection_that_is_added(studio):
    [kit] = studio.link(studio.library("kit.blend", cell()), "collections")
    select(instance("North", kit))
    bpy.ops.object.make_override_library()
    pipes = ["@Door::open <- @Button.pushed"]
    for names in ["AB", "C"]:
        button = next(each for each in bpy.context.scene.objects if each.get("type") == "button")
        button.override_library.is_system_override = False
        for name in names:
            connect(button, "pushed", add(name, "bell"), "ring")
            pipes.append(f"@{name}::ring <- @Button.pushed")
        studio.reopen()
        assert studio.scripts() == ["\n".join(pipes)]


@pytest.mark.parametrize("tool", ["duplicates_make_real", "make_override_library"])
def test_connections_follow_the_parts_and_ports_of_an_instance_with_a_type(studio, tool):
    kit = cell(script="@Door::shut <- $THIS$.call")
    [kit] = studio.link(studio.library("kit.blend", kit), "collections")
    north, lever = instance("North", kit, type="entity"), add("Lever", "lever")
    connect(lever, "pulled", north, "call", part="Cell")
    connect(lever, "pulled", north, "lock", part="Cell/Door")
    connect(north, "pushed", add("Bell", "bell"), "ring", source_part="Cell/Button")
    select(north)
    bpy.context.view_layer.update()
    getattr(bpy.ops.object, tool)()
    bpy.context.view_layer.update()
    studio.reopen()
    assert sorted(studio.play(PUSH, "emit @Lever.pulled 2")) == [
        '@Bell::ring <- "1"',
        '@Door::lock <- "2"',
        '@Door::open <- "1"',
        '@Door::shut <- "2"',
    ]


def test_a_connection_that_is_added_to_a_locked_override_can_be_edited(studio):
    [kit] = studio.link(studio.library("kit.blend", cell()), "collections")
    kit.override_hierarchy_create(bpy.context.scene, bpy.context.view_layer)
    button = next(each for each in bpy.context.scene.objects if each.get("type") == "button")
    assert not connect(button, "pushed", add("Bell", "bell"), "ring").is_property_readonly("delay")


def test_a_second_override_keeps_the_name_of_its_ports(studio):
    kit = cell(script="@Door::shut <- $THIS$.call")
    [kit] = studio.link(studio.library("kit.blend", kit), "collections")
    lever = add("Lever", "lever")
    for name in ("North", "South"):
        made = instance(name, kit, type="entity")
        connect(lever, name, made, "call", part="Cell")
        select(made)
        bpy.context.view_layer.update()
        bpy.ops.object.make_override_library()
        bpy.context.view_layer.update()
    assert studio.play("emit @Lever.South") == ['@Door.001::shut <- "1"']


def test_instances_of_scenery_get_a_type_when_they_are_connected(studio):
    kit = collection("Model")
    add("Mesh", into=kit)
    select(instance("Button", kit), instance("Gate", kit))
    bpy.ops.levelwire.connect_selected()
    assert studio.scripts() == ["@Gate::position <- @Button.out"]


def test_a_join_keeps_the_connections(studio):
    def cube(name):
        bpy.ops.mesh.primitive_cube_add()
        bpy.context.active_object.name = name
        return bpy.context.active_object

    button, wall = cube("Button"), cube("Wall")
    button["type"] = "button"
    connect(button, "pushed", add("Door", "door"), "open")
    select(button, wall)
    bpy.context.view_layer.update()
    bpy.ops.object.join()
    bpy.context.view_layer.update()
    assert studio.scripts() == ["@Door::open <- @Wall.pushed"]


def test_connections_turn_into_a_script_that_does_the_same(studio):
    bpy.ops.levelwire.add_component(kind="Chest")
    chest, north = bpy.context.active_object, instance("North", cell())
    connect(chest, "looted", add("Big Bell", "bell"), "ring", delay=1)
    connect(chest, "is_open", north, "open", part="Door", fires="RISES")
    before = studio.scripts(), studio.play("send @Chest::open", "wait 1")
    bpy.ops.levelwire.connections_to_script(owners="objects", owner="Chest")
    assert (
        chest["script"].as_string().splitlines()[0] == "$BIG_BELL$::ring <- delay($THIS$.looted, 1)"
    )
    assert len(chest.levelwire.connections) == 0
    assert (studio.scripts(), studio.play("send @Chest::open", "wait 1")) == before
    assert len(before[1]) == 2


def test_what_comes_in_is_listed_from_scripts_too(studio):
    north = instance("North", cell())
    connect(add("Lever", "lever"), "pulled", north, "open", part="Door")
    add("Clock", "timer", script='@"North/Door"::close <- $THIS$.done')
    bpy.context.view_layer.update()
    links = module("editor.connection_panel").incoming(bpy.context, north)
    assert [(link.start.name, link.output, link.end.name, link.input) for link in links] == [
        ("Lever", "pulled", "North/Door", "open"),
        ("Clock", "done", "North/Door", "close"),
    ]
