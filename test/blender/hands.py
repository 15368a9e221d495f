"""Works Blender's real window. Its arguments are Xvfb's folder, and one for screenshots."""

import os
import shutil
import sys
import traceback
from pathlib import Path

import bpy
import numpy

screen_folder, *shots = map(Path, sys.argv[sys.argv.index("--") + 1 :])
window = bpy.context.window_manager.windows[0]
pointer = {"x": 0, "y": 0}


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


def click(x, y, *, shift=False):
    pointer.update(x=x, y=y)
    window.event_simulate("MOUSEMOVE", "NOTHING", x=x, y=y)
    yield
    for value in ("PRESS", "RELEASE"):
        window.event_simulate("LEFTMOUSE", value, x=x, y=y, shift=shift)
    yield


def type_key(key, **rest):
    """Where the last click was, since a menu closes when the mouse leaves it."""
    window.event_simulate(key, "PRESS", **pointer, **rest)
    window.event_simulate(key, "RELEASE", **pointer)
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


def press(key, **modifiers):
    view = area("VIEW_3D")
    at = {"x": view.x + 100, "y": view.y + 100}
    window.event_simulate("MOUSEMOVE", "NOTHING", **at)
    for value in ("PRESS", "RELEASE"):
        window.event_simulate(key, value, **at, **modifiers)
    yield


def _frames(steps):
    """Blender handles events and redraws between two calls of a timer, however slow it is."""
    for _ in steps:
        for each in window.screen.areas:
            each.tag_redraw()
        yield from range(4)
        # An exception in a panel or the overlay is only printed, and left here.
        assert not hasattr(sys, "last_value"), "something failed to draw"


def run(steps):
    """Takes the steps of that generator, and then ends Blender."""
    progress = _frames(steps)

    def advance():
        try:
            next(progress)
        except StopIteration:
            os._exit(0)
        except Exception:
            traceback.print_exc()
            shoot("failed")
            os._exit(1)
        return 0.1

    bpy.app.timers.register(advance, first_interval=1)
