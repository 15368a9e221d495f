"""Draws the wires in the 3D view."""

import time
from itertools import pairwise
from typing import Any

import blf
import bpy
import gpu
from bpy_extras.view3d_utils import location_3d_to_region_2d
from gpu_extras.batch import batch_for_shader
from mathutils import Vector

from ..core.findings import Report
from ..core.wires import Wire, wires_of
from .blocks import key_of
from .findings_list import redraw_all
from .reading import Options, Reader

_PLAIN = (0.30, 0.78, 1.0, 0.9)
_SELECTED = (1.0, 0.72, 0.20, 1.0)
_OUTLINE = (0.0, 0.0, 0.0, 0.45)
_SEGMENTS = 14
# Each wire bows to its left, so that two of opposite directions stay apart.
_BOW = 0.16
# Blender tells of no edit to a Text.
_FRESH_SECONDS = 0.5
_UNNOTICED_SECONDS = 0.02


class _Cache:
    def __init__(self) -> None:
        self._wires: list[Wire] = []
        self._scene = ""
        self._read_at = self._reading_seconds = 0.0
        self._has_changed = True

    def forget(self) -> None:
        self._has_changed = True

    def wires(self, context: Any) -> list[Wire]:
        now = time.monotonic()
        # In a big scene the wires may lag, so that dragging does not.
        pause = 10 * self._reading_seconds if self._reading_seconds > _UNNOTICED_SECONDS else 0
        is_due = now - self._read_at > pause + (0 if self._has_changed else _FRESH_SECONDS)
        if is_due or context.scene.name_full != self._scene:
            reader = Reader(context.view_layer, Options(use_visible=True), Report())
            self._wires = wires_of(reader.scene(context.scene))
            self._scene, self._has_changed = context.scene.name_full, False
            self._read_at, self._reading_seconds = now, time.monotonic() - now
        elif self._has_changed and not bpy.app.timers.is_registered(_redraw):
            bpy.app.timers.register(_redraw, first_interval=pause)
        return self._wires


def _redraw() -> None:
    redraw_all(bpy.context)


_cache = _Cache()


def forget(*_arguments: Any) -> None:
    _cache.forget()


def _on_screen(context: Any, wire: Wire) -> tuple[Any, Any] | None:
    """Cut short where it passes behind the eye."""
    start, end = Vector(wire.start.position), Vector(wire.end.position)
    view = context.region_data
    depths = [(view.perspective_matrix @ point.to_4d()).w - 0.01 for point in (start, end)]
    if max(depths) <= 0:
        return None
    if min(depths) < 0:
        at_eye = start.lerp(end, depths[0] / (depths[0] - depths[1]))
        start, end = (at_eye, end) if depths[0] < 0 else (start, at_eye)
    first, last = (location_3d_to_region_2d(context.region, view, each) for each in (start, end))
    return (first, last) if first and last and (last - first).length > 4 else None


def _curve(start: Any, end: Any) -> list[Any]:
    span = end - start
    middle = start.lerp(end, 0.5) + span.orthogonal().normalized() * min(span.length * _BOW, 150)
    steps = (step / _SEGMENTS for step in range(_SEGMENTS + 1))
    return [start.lerp(middle, step).lerp(middle.lerp(end, step), step) for step in steps]


def _arrowhead(curve: list[Any], size: float) -> list[Any]:
    along = (curve[-1] - curve[-2]).normalized() * size
    tip, across = curve[-1] - along * 0.35, along.orthogonal() * 0.4
    return [tip, tip - along + across, tip - along - across]


def _draw_curves(context: Any, curves: list[list[Any]], colour: Any, width: float) -> None:
    scale = context.preferences.system.ui_scale
    points = [point.to_3d() for curve in curves for pair in pairwise(curve) for point in pair]
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    batch = batch_for_shader(shader, "LINES", {"pos": points})
    shader.bind()
    shader.uniform_float("viewportSize", (context.region.width, context.region.height))
    for tint, extra in [(_OUTLINE, 2), (colour, 0)]:
        shader.uniform_float("lineWidth", (width + extra) * scale)
        shader.uniform_float("color", tint)
        batch.draw(shader)

    corners = [corner.to_3d() for curve in curves for corner in _arrowhead(curve, 16 * scale)]
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    shader.bind()
    shader.uniform_float("color", colour)
    batch_for_shader(shader, "TRIS", {"pos": corners}).draw(shader)


def _draw_labels(context: Any, labelled: list[tuple[Wire, list[Any]]]) -> None:
    font, size = 0, 12 * context.preferences.system.ui_scale
    blf.size(font, size)
    blf.enable(font, blf.SHADOW)
    blf.shadow(font, 5, 0, 0, 0, 1)
    blf.shadow_offset(font, 1, -1)
    blf.color(font, 1, 1, 1, 1)
    taken: list[tuple[Any, float]] = []
    for wire, curve in labelled:
        text = f"{', '.join(wire.outputs)} → {', '.join(wire.inputs)}"
        at, half = curve[_SEGMENTS // 2], blf.dimensions(font, text)[0] / 2
        if not any(abs(at.y - to.y) < size and abs(at.x - to.x) < half + far for to, far in taken):
            taken.append((at, half))
            blf.position(font, at.x - half, at.y + size / 2, 0)
            blf.draw(font, text)
    blf.disable(font, blf.SHADOW)


def draw() -> None:
    context = bpy.context
    if not (context.scene.levelwire.show_wires and context.space_data.overlay.show_overlays):
        return
    selected = set(map(key_of, context.selected_objects))
    plain: list[tuple[Wire, list[Any]]] = []
    marked: list[tuple[Wire, list[Any]]] = []
    for wire in _cache.wires(context):
        if ends := _on_screen(context, wire):
            is_marked = wire.start.object in selected or wire.end.object in selected
            (marked if is_marked else plain).append((wire, _curve(*ends)))
    gpu.state.blend_set("ALPHA")
    for drawn, colour, width in [(plain, _PLAIN, 1.5), (marked, _SELECTED, 2.5)]:
        if drawn:
            _draw_curves(context, [curve for _, curve in drawn], colour, width)
    gpu.state.blend_set("NONE")
    _draw_labels(context, marked)
