"""Times the add-on's overlay in Blender's real window. `./dev bench` runs it there."""

import os
import statistics
import sys
import time
from collections.abc import Iterator

import bpy

_COLUMNS, _ROWS, _REDRAWS = 60, 50, 41
_window = bpy.context.window_manager.windows[0]
_view = next(area for area in _window.screen.areas if area.type == "VIEW_3D")


def _build() -> None:
    """A grid of objects, of which each feeds a neighbour."""
    script = bpy.data.texts.new("Logic")
    script.from_string("$NEXT$::open <- $THIS$.pushed")
    things = [bpy.data.objects.new(f"Door{at}", None) for at in range(_COLUMNS * _ROWS)]
    for at, thing in enumerate(things):
        bpy.context.scene.collection.objects.link(thing)
        thing.location = (at % _COLUMNS * 2 - _COLUMNS, at // _COLUMNS * 2 - _ROWS, 0)
        thing["type"], thing["script"] = "door", script
        thing["NEXT"] = things[(at + (1, _COLUMNS, _COLUMNS + 2)[at % 3]) % len(things)]
        thing.empty_display_size = 0.2
    _view.spaces.active.region_3d.view_distance = 150


def _redraw_milliseconds() -> float:
    """Of the whole view, with the work that the graphics driver has queued."""
    region = next(each for each in _view.regions if each.type == "WINDOW")
    with bpy.context.temp_override(window=_window, area=_view, region=region):
        start = time.perf_counter()
        bpy.ops.wm.redraw_timer(type="DRAW_SWAP", iterations=1)
        return (time.perf_counter() - start) * 1000


def _steps() -> Iterator[None]:
    _build()
    yield from [None] * 10
    times: dict[bool, list[float]] = {True: [], False: []}
    for _ in range(_REDRAWS):
        for shows, found in times.items():
            bpy.context.scene.levelwire.show_wires = shows
            yield
            found.append(_redraw_milliseconds())
    added = statistics.median(a - b for a, b in zip(times[True], times[False], strict=True))
    plain = statistics.median(times[False])
    print(f"A redraw takes {plain:.0f} ms, and 3,000 wires add {added:.0f} ms.")


_progress = _steps()


def _advance() -> float:
    if next(_progress, "done") == "done":
        sys.stdout.flush()
        os._exit(0)
    return 0.1


bpy.context.preferences.view.show_splash = False
bpy.app.timers.register(_advance, first_interval=1)
