"""Uses the add-on in Blender's real window. Arguments: Xvfb's folder, and one for screenshots."""

import os
import shutil
import sys
import traceback
from pathlib import Path

import bpy
import numpy

screen_folder, *shots = map(Path, sys.argv[sys.argv.index("--") + 1 :])
FIRST_PARAMETER_DOWN = 214
window = bpy.context.window_manager.windows[0]


def area(kind):
    return next(each for each in window.screen.areas if each.type == kind)


def inside(kind):
    region = next(each for each in area(kind).regions if each.type == "WINDOW")
    return bpy.context.temp_override(window=window, area=area(kind), region=region)


def count_pixels(red, green, blue):
    """Blender's own screenshots are black in some versions, so this reads the X server's."""
    dump = (screen_folder / "Xvfb_screen0").read_bytes()
    pixels = numpy.frombuffer(dump[-1500 * 950 * 4 :], numpy.uint8).reshape(-1, 4).astype(int)
    return int((abs(pixels[:, :3] - (blue, green, red)).max(axis=1) < 30).sum())


def shoot(name):
    for folder in shots:
        shutil.copy(screen_folder / "Xvfb_screen0", folder / f"{name}.xwd")


def click(x, y):
    window.event_simulate("MOUSEMOVE", "NOTHING", x=x, y=y)
    yield
    for value in ("PRESS", "RELEASE"):
        window.event_simulate("LEFTMOUSE", value, x=x, y=y)
    yield


def search_for(word):
    for letter in word:
        window.event_simulate(letter.upper(), "PRESS", unicode=letter)
    yield
    window.event_simulate("RET", "PRESS")
    yield


def keep_open_only_ours():
    for panel in bpy.types.Panel.__subclasses__():
        is_near = getattr(panel, "bl_space_type", "") in ("PROPERTIES", "VIEW_3D")
        is_near &= getattr(panel, "bl_region_type", "") in ("WINDOW", "UI")
        if is_near and panel.is_registered and "levelwire" not in panel.__module__:
            bpy.utils.unregister_class(panel)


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


def press(key, **modifiers):
    view = area("VIEW_3D")
    at = {"x": view.x + 100, "y": view.y + 100}
    window.event_simulate("MOUSEMOVE", "NOTHING", **at)
    for value in ("PRESS", "RELEASE"):
        window.event_simulate(key, value, **at, **modifiers)
    yield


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


def frames():
    """Blender handles events and redraws between two calls of a timer, however slow it is."""
    for _ in steps():
        for each in window.screen.areas:
            each.tag_redraw()
        yield from range(4)
        # An exception in a panel or the overlay is only printed, and left here.
        assert not hasattr(sys, "last_value"), "something failed to draw"


def advance():
    try:
        next(progress)
    except StopIteration:
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    return 0.1


progress = frames()
bpy.app.timers.register(advance, first_interval=1)
