"""What looks like logic, but is not exported, is reported by name."""

import os

import bpy
import pytest

from studio import add, collection, findings, instance, text, world


def only_finding(studio, **options):
    add("Sun", "sun")
    studio.export(**options)
    (finding,) = findings()
    return finding


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("Type", "door", '"Type" gives it no type'),
        ("type ", "door", '"type " gives it no type'),
        ("type", " ", "its type is blank"),
        ("script", "@Sun::x <- 1", '"script" holds no Text'),
    ],
)
def test_a_slip_in_a_property(studio, name, value, said):
    add("Door")[name] = value
    assert only_finding(studio).startswith(f'object "Door": {said}')


def test_a_script_under_another_name(studio):
    add("Door", logic=text("@Sun::x <- 1"))
    assert 'object "Door": the Text in "logic" does not run' in only_finding(studio)


@pytest.mark.parametrize("name", ["type", "script"])
def test_logic_on_a_mesh(studio, name):
    mesh = add("Door", data=bpy.data.meshes.new("Cube")).data
    mesh[name] = "door" if name == "type" else text("@Sun::x <- 1")
    assert f'object "Door": "{name}" is ignored on its mesh data "Cube"' in only_finding(studio)


def test_a_script_on_the_scene(studio):
    bpy.context.scene["script"] = text("@Sun::x <- 1")
    assert 'scene "Scene": "script" is ignored on a scene' in only_finding(studio)


def test_a_type_on_a_collection(studio):
    collection("Doors", in_scene=True, type="door")
    assert 'collection "Doors": "type" is ignored' in only_finding(studio)


def test_a_level_with_nothing_in_it_is_refused(studio):
    add("Door", Type="door", into=collection("Cave", in_scene=True))
    world()
    assert "the level has no component or script" in studio.refusal(use_ambient_light=True)
    assert '"Type" gives it no type' in findings()[1]
    world(type="sky")
    assert '"Cave" has no component or script' in studio.refusal(collection="Cave")
    assert not studio.level.exists()


def test_a_component_that_is_hidden_for_the_moment(studio):
    add("Door", "door").hide_set(True)
    assert 'visible objects, so the level lacks "Door"' in only_finding(studio, use_visible=True)


def test_a_background_scene(studio):
    behind = bpy.context.scene.background_set = bpy.data.scenes.new("Behind")
    add("Door", "door", into=behind.collection)
    assert 'the level lacks "Door" of the background scene' in only_finding(studio)


@pytest.mark.parametrize("way", ["faces", "particles", "nodes", "an input of nodes"])
def test_scattered_components(studio, way):
    field = add("Field", data=bpy.data.meshes.new("Field"))
    coin = add("Coin", "coin")
    if way == "faces":
        field.instance_type, coin.parent = "FACES", field
    elif way == "particles":
        settings = field.modifiers.new("Coins", "PARTICLE_SYSTEM").particle_system.settings
        settings.render_type, settings.instance_object = "OBJECT", coin
    else:
        scatter_with_nodes(field, coin, is_input=way != "nodes")
    assert 'object "Field": its scattered copies of "Coin" are not' in only_finding(studio)


def scatter_with_nodes(field, coin, is_input):
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    tree.nodes.new("GeometryNodeInstanceOnPoints")
    if bpy.app.version >= (4, 0):
        tree.interface.new_socket("Out", in_out="OUTPUT", socket_type="NodeSocketGeometry")
        socket = tree.interface.new_socket("What", socket_type="NodeSocketObject")
    else:
        socket = tree.inputs.new("NodeSocketObject", "What")
    modifier = field.modifiers.new("Coins", "NODES")
    modifier.node_group = tree
    if not is_input:
        tree.nodes.new("GeometryNodeObjectInfo").inputs["Object"].default_value = coin
    elif hasattr(modifier, "properties"):
        getattr(modifier.properties.inputs, socket.identifier).value = coin
    else:
        modifier[socket.identifier] = coin


def test_a_parameter_inside_quoted_text(studio):
    add("Voice", "shouter", script='\n$THIS$::shout <- "Room $N$ costs $5"', N=3)
    assert "line 2: $N$ is not filled inside quoted text" in only_finding(studio)


def test_a_position_that_is_typed_in(studio):
    add("Spot", "entity", position=[1.0, 2.0, 3.0])
    assert 'object "Spot": its property "position" is read with Y up' in only_finding(studio)


def test_a_port_behind_a_type(studio):
    kit = collection("Gate", script="@Door::open <- $THIS$.call")
    add("Door", "door", into=kit)
    add("Logic", script="$G$::call <- 1", G=instance("Wall", kit, kind="static_mesh"))
    assert 'write @"Wall/Gate" for the port' in only_finding(studio)


def test_a_text_that_was_changed_in_two_places(studio):
    file = studio.folder / "a.script"
    file.write_text("# old")
    add("Logic", script=bpy.data.texts.load(str(file)))["script"].from_string("# new")
    os.utime(file, (file.stat().st_mtime + 9,) * 2)
    assert "changed both in Blender and in its file" in only_finding(studio)
