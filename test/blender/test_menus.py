"""What is offered, so that nothing has to be typed."""

import json
import subprocess
import urllib.request
import webbrowser
from pathlib import Path

import bpy
import pytest

from studio import add, collection, connect, findings, instance, module, text
from test_editor import reader


def channels(thing, part="", are_inputs=True):
    bpy.context.view_layer.update()
    menu = module("editor.menus").channel_menu(bpy.context, thing, part, are_inputs=are_inputs)
    return [member.name for member in menu]


def test_the_add_on_has_the_stock_types_of_the_program():
    catalog = module("core.catalog")
    shipped = Path(catalog.__file__).with_name("stock.json").read_bytes()
    assert shipped == subprocess.check_output(["levelwire", "schema"]), "renew core/stock.json"
    offered = [kind for kinds in catalog.CATEGORIES.values() for kind in kinds]
    assert sorted(offered) == sorted(
        {*catalog.stock_types(), *catalog.presets()} - {"Mortal", "Pickup"}
    )


def test_each_preset_is_added_with_the_channels_that_it_has_in_play(studio):
    presets = [
        name for name in module("core.catalog").presets() if name not in ("Mortal", "Pickup")
    ]
    assert len(presets) == 12
    for name in presets:
        bpy.ops.levelwire.add_component(kind=name)
    studio.export()
    runtime = module("core.runtime").Runtime("levelwire", studio.level)
    runtime.close()
    for name in presets:
        live, thing = runtime.components[name], bpy.data.objects[name]
        assert sorted(channels(thing)) == sorted(live.inputs)
        assert sorted(channels(thing, are_inputs=False)) == sorted(live.outputs)


def test_each_stock_type_that_needs_no_setting_up_is_added_and_exported(studio):
    unready = {
        "machine",
        "rules",
        "dialogue",
        "visual_script",
        "sequence",
        "slice",
        "spawner",
        "toll",
    }
    for kind in module("core.catalog").stock_types().keys() - unready:
        bpy.ops.levelwire.add_component(kind=kind)
    assert len(studio.names()) == 9
    assert findings() == []
    assert studio.play("print @Inventory.type") == ['@Inventory.type is "0"']


def test_the_type_menu_has_the_stock_types_with_no_schema(studio):
    add("Button", "button")
    menu = module("editor.owner_edits")._type_menu(None, bpy.context)
    assert {"timer", "machine", "button"} < {name for name, *_ in menu}


def test_channels_come_from_types_properties_ports_and_use(studio):
    inner = collection("Lock", script="@Bolt::start <- $THIS$.turn  $THIS$::free <- @Bolt.done")
    add("Bolt", "timer", into=inner)
    outer = collection("Cell")
    instance("Latch", inner, into=outer)
    north = instance("North", outer)
    assert module("editor.menus").part_menu(bpy.context, north) == [
        ("Latch", "instance"),
        ("Latch/Bolt", "timer"),
    ]
    assert channels(north, "Latch") == ["turn", "reset"]
    assert channels(north, "Latch/Bolt", are_inputs=False) == ["running", "done"]
    assert channels(add("Boss", "entity", health=9))[:2] == ["health", "position"]
    connect(add("Button", "button"), "pushed", add("Gate", "door"), "open")
    assert channels(add("Hatch", "door")) == ["open"]


@pytest.mark.parametrize("kind", ["machine", "rules", "dialogue", "visual_script"])
def test_a_button_creates_the_file_and_opens_it_in_the_editor(studio, monkeypatch, kind):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    thing = add("7 Wise Men", kind)
    with pytest.raises(RuntimeError, match=r"Save the \.blend file first"):
        bpy.ops.levelwire.open_data_file(owner=thing.name)
    studio.save()
    try:
        for _ in range(2):
            bpy.ops.levelwire.open_data_file(owner=thing.name)
        address, name = opened[0].split("#")
        assert (opened[1], thing["file"]) == (opened[0], f"//{name}")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{address}api/open", json.dumps({"path": name}).encode()) as reply:
            assert json.load(reply)["kind"] == kind
    finally:
        module("editor.data_buttons").servers.stop()
    studio.export()
    assert findings() == []


def test_a_file_adds_its_channels_to_the_menu(studio):
    nodes = [{"id": "a", "type": "event", "eventName": "convinced"}]
    (studio.folder / "talk.json").write_text(json.dumps({"nodes": nodes}))
    talk = add("Talk", "dialogue", file="//talk.json")
    studio.save()
    assert "convinced" in channels(talk, are_inputs=False)


def nested_kits():
    lamp = collection("Lamp")
    bulb = add("Bulb", "bulb", into=lamp)
    add("Wire", "wire", into=lamp, script="$TO$::glow <- $SWITCH$.on * $WATTS$", TO=bulb, WATTS=40)
    room = collection("Room")
    instance("Ceiling", lamp, into=room)
    bpy.data.objects["Wire"]["SWITCH"] = add("Switch", "switch", into=room)
    return room


def test_an_instance_has_its_nested_parameters_and_hides_its_internals(studio):
    room = nested_kits()
    instance("Hall", room)
    needs = module("core.parameters").needs_of(reader().object(instance("Shed", room, WATTS=15)))
    assert {name: need.default for name, need in needs.items() if not need.is_internal} == {
        "WATTS": "40"
    }
    assert studio.play('emit @"Hall/Switch".on', 'emit @"Shed/Switch".on') == [
        '@"Hall/Ceiling/Bulb"::glow <- "40"',
        '@"Shed/Ceiling/Bulb"::glow <- "15"',
    ]
    assert findings() == []


def test_an_inner_asset_reaches_the_outer_part_only_where_it_is_inside_that(studio):
    instance("Hall", nested_kits())
    connect(bpy.data.objects["Bulb"], "burst", bpy.data.objects["Switch"], "trip")
    assert studio.play('emit @"Hall/Ceiling/Bulb".burst') == ['@"Hall/Switch"::trip <- "1"']
    instance("Loose", bpy.data.collections["Lamp"])
    assert 'connection 1: its target is "Switch", which is not exported' in studio.refusal()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("@fr", ['@"Front Door"']),
        ('@"North/', ['@"North/Bolt"']),
        ("$", ["$THIS$", "$GATE$"]),
        ("$THIS$::st", ["start", "stop"]),
        ("x = $THIS$.", ["running", "done"]),
        ("$GATE$->ro", ["roll"]),
        ('"ü" ~ @"North/Bolt".d', ["done"]),
        ("@Nobody.", []),
    ],
)
def test_the_text_editor_completes(studio, line, words):
    kit = collection("Lock")
    add("Bolt", "timer", into=kit)
    instance("North", kit)
    script = text(f"{line} # rest")
    add("Clock", "timer", script=script, GATE=add("Front Door", "dice"))
    script.cursor_set(0, character=len(line.encode()))
    completing = module("editor.completing")
    typed, found = completing.completions_at_caret(bpy.context, script)
    assert found == words
    for word in words[:1]:
        completing.complete(script, typed, word)
        body, caret = script.current_line.body, script.current_character
        assert (body[:caret], body[caret:]) == (line.removesuffix(typed) + word, " # rest")
