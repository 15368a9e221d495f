"""Wires the puzzle room with scripts, in Blender's real window."""

import bpy

from hands import (
    area,
    click,
    count_pixels,
    inside,
    keep_open_only_ours,
    press,
    run,
    screen_folder,
    search_for,
    shoot,
    window,
)

FIRST_PARAMETER_DOWN = 214


def steps():
    keep_open_only_ours()
    area("VIEW_3D").spaces.active.show_region_ui = True
    properties = area("PROPERTIES").spaces.active
    properties.context = "OBJECT"
    yield
    sidebar = next(each for each in area("VIEW_3D").regions if each.type == "UI")
    yield from click(sidebar.x + sidebar.width - 10, sidebar.y + sidebar.height - 80)
    wire_colour, settings = (77, 199, 255), bpy.context.scene.levelwire
    with_wires = count_pixels(*wire_colour)
    shoot("start")
    settings.show_wires = False
    yield
    assert with_wires > count_pixels(*wire_colour) + 500
    settings.show_wires = True

    clock = bpy.data.objects["GateClock"]
    script = clock["script"]
    script.from_string(script.as_string().replace("$BACK$", "$BAKC$"))
    with inside("VIEW_3D"):
        bpy.ops.levelwire.check_level()
        bpy.ops.levelwire.show_finding(index=0)
    yield
    assert area("TEXT_EDITOR").spaces.active.text == script
    assert "$BAKC$" in script.current_line.body
    shoot("finding")

    with inside("PROPERTIES"):
        bpy.ops.levelwire.pick_object(
            "INVOKE_DEFAULT", owners="objects", owner="GateClock", name="BAKC"
        )
    yield
    yield from search_for("back")
    assert clock["BAKC"] == bpy.data.objects["Back"]

    script.from_string("$EMPTY$::open <- $ON$ ? $WORD$ : $COUNT$ + 1")
    for name, kind in [("ON", "truth"), ("WORD", "text"), ("EMPTY", "component")]:
        bpy.ops.levelwire.set_kind(owners="objects", owner="GateClock", name=name, kind=kind)
    yield
    shoot("kinds")
    region = next(each for each in area("PROPERTIES").regions if each.type == "WINDOW")
    yield from click(region.x + region.width - 80, region.y + region.height - FIRST_PARAMETER_DOWN)
    yield from search_for("vault")
    assert clock["EMPTY"] == bpy.data.objects["Vault"]
    properties.context = "WORLD"
    yield
    shoot("world")

    lift = bpy.data.objects.new("Copy", None)
    lift.instance_type, lift.instance_collection = "COLLECTION", bpy.data.collections["Gate puzzle"]
    bpy.context.scene.collection.objects.link(lift)
    layer = bpy.context.view_layer
    layer.objects.active = lift
    layer.active_layer_collection = layer.layer_collection.children["Gate puzzle"]
    yield
    for properties.context in ["OBJECT", "COLLECTION"]:
        yield
        shoot("instanced_" + properties.context.lower())

    properties.context = "OBJECT"
    yield from make_real_and_undo()
    yield from delete_join_and_undo()
    yield from save_under_another_name()


def choose(*names):
    """Undo invalidates every object, so they go by name."""
    for each in window.view_layer.objects:
        each.select_set(each.name in names)
    window.view_layer.objects.active = bpy.data.objects[names[-1]]
    with inside("VIEW_3D"):
        bpy.ops.ed.undo_push()
    yield


def delete_join_and_undo():
    red = (225, 125, 132)
    yield from choose("Vault")
    before = count_pixels(*red)
    yield from press("DEL")
    yield from choose("Lock")
    shoot("deleted")
    assert count_pixels(*red) > before + 50

    yield from choose("Gate", "Crate")
    yield from press("J", ctrl=True)
    assert bpy.data.objects["Gate"].type == "EMPTY"
    yield from press("Z", ctrl=True)
    assert bpy.data.objects["GateClock"]["GATE"].type == "MESH"
    yield from press("Z", ctrl=True, shift=True)
    assert bpy.data.objects["GateClock"]["GATE"].type == "EMPTY"
    yield from choose("Gate")
    shoot("joined")


def make_real_and_undo():
    bpy.data.objects["Copy"]["WORD"] = "own"
    yield from choose("Copy")
    with inside("VIEW_3D"):
        bpy.ops.object.duplicates_make_real("EXEC_DEFAULT", True)
    yield
    yield from choose("GateClock.001")
    yield from press("Z", ctrl=True)
    assert bpy.data.objects["GateClock.001"]["WORD"] == "own"


def save_under_another_name():
    with inside("VIEW_3D"):
        bpy.ops.wm.save_as_mainfile(filepath=str(screen_folder / "forest.blend"))
        bpy.context.scene.levelwire.filepath = "//forest.level.xml"
        bpy.context.scene.levelwire.export_on_save = True
        bpy.ops.wm.save_as_mainfile(filepath=str(screen_folder / "cave.blend"))
    yield
    shoot("saved_as")
    yield from press("ESC")
    with inside("VIEW_3D"):
        bpy.ops.export_scene.levelwire("INVOKE_DEFAULT")
    yield
    shoot("export")
    screens = (each.screen for each in bpy.context.window_manager.windows)
    browser = next(it for each in screens for it in each.areas if it.type == "FILE_BROWSER")
    assert browser.spaces.active.params.filename == "cave.level.xml"


run(steps())
