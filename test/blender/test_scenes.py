"""What objects, their properties and their scripts become."""

import math

import bpy
import pytest

from studio import add, collection, findings, text, world


def properties(element):
    return {each.get("name", each.tag): each.get("value", each.attrib) for each in element}


def columns(element):
    transform = element.find("transform")
    return [[float(column.get(axis)) for axis in "xyzw"] for column in transform]


def test_a_scene_with_no_world_has_no_ambient_light(studio):
    add("A", "crate")
    assert studio.names(use_ambient_light=True) == ["A"]


def test_a_transform_has_y_up(studio):
    thing = add("A", "crate", at=(1, 2, 3))
    thing.scale, thing.rotation_euler = (4, 5, 6), (0, 0, math.pi / 2)
    assert columns(studio.export()[0]) == [[0, 0, 4, 0], [0, 6, 0, 0], [-5, 0, 0, 0], [1, 3, 2, 1]]


def test_hidden_objects_keep_their_place_in_a_reopened_file(studio):
    parent = add("Parent", "a", into=collection("Off", in_scene=True), at=(1, 2, 3))
    child = add("Child", "a", at=(1, 0, 0))
    child.parent, child.hide_viewport = parent, True
    bpy.context.view_layer.layer_collection.children["Off"].exclude = True
    studio.reopen()
    assert {each.get("name"): columns(each)[3] for each in studio.export()} == {
        "Parent": [1, 3, 2, 1],
        "Child": [2, 3, 2, 1],
    }


def test_a_constraint_counts_even_while_it_is_hidden(studio):
    follower = add("Follower", "a")
    follower.constraints.new("COPY_LOCATION").target = add("Leader", at=(7, 0, 0))
    assert (columns(studio.export()[0])[3], findings()) == ([7, 0, 0, 1], [])
    follower.hide_viewport = True
    bpy.data.objects["Leader"].location.x = 8
    studio.reopen()
    assert (columns(studio.export()[0])[3], findings()) == ([8, 0, 0, 1], [])


def test_sources_lights_and_the_world(studio):
    light = bpy.data.lights.new("Light", "POINT")
    light.color, light.energy = (1, 0.5, 0.25), 20
    add("[models/lamp.obj] Lamp", "lamp", data=light)
    sky = world(type="weather", rain=0.25)
    if sky.node_tree:
        sky.node_tree.nodes["Background"].inputs["Color"].default_value = (0.5, 0.25, 0, 1)
    else:
        sky.color = (0.5, 0.25, 0)
    lamp, meta, ambient = studio.export(use_ambient_light=True)
    assert properties(lamp) == {
        "transform": {},
        "type": "lamp",
        "source": "models/lamp.obj",
        "color": {"x": "2", "y": "1", "z": "0.5"},
        "blender_type": "LIGHT",
    }
    assert (meta.tag, meta.get("type"), properties(meta)["rain"]) == ("weather", "meta", "0.25")
    assert (ambient.tag, ambient.get("name")) == ("ambient_light", "__WORLD_AMBIENT_LIGHT__")
    assert ambient[0].attrib == {"x": "0.5", "y": "0.25", "z": "0"}


def test_every_kind_of_property_arrives(studio):
    given = {
        "quote": ("a \"b\" 'c' <&>\n\td", "a \\\"b\\\" 'c' <&>\\n\\td"),
        "top speed": (2, "2"),
        "2nd": (0.5, "0.5"),
        "a:b": ("c", "c"),
        "name": ("other", "other"),
        "pair": ([1, 2], "1,2"),
        "five": ([1, 2, 3, 4, 5], "1,2,3,4,5"),
        "material": (bpy.data.materials.new("Steel"), "Steel"),
        "friend": (add("Out", "log"), "Out"),
        "description": (text("Not a script."), "Not a script."),
    }
    car = add("Car", "entity", empty=None, stats={"inner": {"health": 9}}, cycles={"x": 1})
    for name, (value, _) in given.items():
        car[name] = value
    expected = {name: payload for name, (_, payload) in given.items()} | {"stats.inner.health": "9"}
    add("Logic", script="\n".join(f'@Out::line <- @Car."{name}"' for name in expected))
    assert studio.play() == [f'@Out::line <- "{payload}"' for payload in expected.values()]
    (finding,) = findings()
    assert finding.startswith('object "Car": the property "empty" is empty, so it is left out')
    assert not {"empty", "cycles.x"} & set(properties(studio.export().find("entity")))


def test_what_a_level_cannot_hold_is_reported(studio):
    add("A", "a", words=["x", "y"], transform=3, Script2=text("@A::b <- 1"), script_3=None)
    assert studio.scripts() == []
    assert sorted(findings()) == [
        'object "A": "Script2" is no script (write "script" in lower case)',
        'object "A": the property "script_3" has no Text',
        'object "A": the property "transform" is left out (rename it)',
        'object "A": the property "words" is left out: a level cannot hold it',
    ]


@pytest.mark.parametrize("kind", ["my door", "2door", "a:b", 'a b="c"', "script", "prefab"])
def test_a_type_that_cannot_be_a_tag(studio, kind):
    add("Door", kind)
    assert f'object "Door": "{kind}" cannot be a type' in studio.refusal()


def test_a_control_character_is_refused_at_its_line(studio):
    add("A", "a", script='\n@A::b <- "\x1b"')
    assert "line 2: a level cannot hold the character U+001B" in studio.refusal()


def test_which_properties_are_scripts(studio):
    thing = add("A")
    for name in ["script_15", "mainscript", "description", "transcript", "description_script"]:
        thing[name] = text(f"# {name}")
    assert studio.scripts() == ["# script_15", "# mainscript", "# description_script"]


def test_a_script_survives_xml(studio):
    source = "# it's <!-- </script> &amp;\n@S::shout <- [[@S2.x]]>1 && 1 < 2"
    add("S", "shouter", script=source.replace("\n", "\r\n"))
    add("S2", "thing")
    assert studio.scripts() == [source]
    assert studio.play("emit @S2.x 5") == ["S: 1"]


def test_a_saved_text_is_linked_unless_it_needs_filling(studio):
    file = studio.folder / "my scripts" / "tür.script"
    file.parent.mkdir()
    file.write_text("@S::shout <- 1")
    add("S", "shouter", script=bpy.data.texts.load(str(file)))
    assert studio.export().find("script").attrib == {"file": "my scripts/tür.script"}
    assert studio.play() == ["S: 1"]
    assert studio.scripts(link_scripts=False) == ["@S::shout <- 1"]

    file.write_bytes(b"\xef\xbb\xbf# edited\r\n$THIS$::shout <- 2")
    assert studio.scripts() == ["# edited\n@S::shout <- 2"]
    file.write_bytes(b"# T\xfcr")
    assert "is not UTF-8" in studio.refusal()
    file.unlink()
    assert studio.scripts() == ["@S::shout <- 1"]
    assert "the copy in Blender is exported" in findings()[0]


def test_a_text_edited_in_blender_goes_before_its_file(studio):
    file = studio.folder / "a.script"
    file.write_text("# old")
    add("S", script=bpy.data.texts.load(str(file)))["script"].from_string("# new")
    assert studio.scripts() == ["# new"]


def test_a_preset_is_placed_by_the_type_instance(studio):
    add("Kit", "instance", prefab="HealthPickup", VALUE=50, script="@S::shout <- $THIS$.taken")
    add("S", "shouter")
    assert studio.play("send @Kit::touch") == ["S: 50"]
