"""Wires as lines in the scene's own space, so that they need no work when only the view moves."""

from itertools import pairwise
from typing import Any

import gpu
from gpu_extras.batch import batch_for_shader
from mathutils import Vector

_UP = Vector((0, 0, 1))
# Each wire arches, and leans to its left, so that two of opposite directions stay apart.
_ARCH, _LEAN = 0.2, 0.12
_HEAD_SHARE, _LARGEST_HEAD = 0.09, 0.35
# With more wires than this, they are thin and have fewer bends.
_MANY = 300
_OUTLINE = (0.0, 0.0, 0.0, 0.45)


def _left_of(span: Any) -> Any:
    left = _UP.cross(span)
    return (left if left.length > 1e-3 * span.length else Vector((span.z, 0, 0))).normalized()


def point_on(start: Any, end: Any, share: float) -> Any:
    span = end - start
    bow = (_UP * _ARCH + _left_of(span) * _LEAN) * min(span.length, 12)
    return start + span * share + bow * (2 * share * (1 - share))


def _lines(start: Any, end: Any, segments: int) -> list[Any]:
    curve = [point_on(start, end, step / segments) for step in range(segments + 1)]
    points = [point for pair in pairwise(curve) for point in pair]
    # The arrow is a small open one on the way, since those at a busy object would hide it.
    behind, tip = curve[segments * 3 // 4 - 1 : segments * 3 // 4 + 1]
    size = min((end - start).length * _HEAD_SHARE, _LARGEST_HEAD)
    back, left = (behind - tip).normalized() * size, _left_of(end - start)
    # Two barbs alone would vanish when they are seen from the side.
    sides = [left * size * 0.4, back.cross(left) * 0.4] if segments > 4 else [left * size * 0.4]
    barbs = (tip + back + side * sign for side in sides for sign in (1, -1))
    return [*points, *(point for barb in barbs for point in (tip, barb))]


class WireBatch:
    def __init__(self, ends: list[tuple[Any, Any]]) -> None:
        self._is_thin = len(ends) > _MANY
        self._shader = gpu.shader.from_builtin(
            "UNIFORM_COLOR" if self._is_thin else "POLYLINE_UNIFORM_COLOR"
        )
        points = [
            point for start, end in ends for point in _lines(start, end, 4 if self._is_thin else 12)
        ]
        self._batch = batch_for_shader(self._shader, "LINES", {"pos": points}) if points else None

    def draw(self, context: Any, colour: tuple[float, ...], width: float) -> None:
        shader, scale = self._shader, context.preferences.system.ui_scale
        if not self._batch:
            return
        shader.bind()
        if not self._is_thin:
            shader.uniform_float("viewportSize", (context.region.width, context.region.height))
            shader.uniform_float("lineWidth", (width + 2) * scale)
            shader.uniform_float("color", _OUTLINE)
            self._batch.draw(shader)
            shader.uniform_float("lineWidth", width * scale)
        shader.uniform_float("color", (*colour[:3], colour[3] * 0.6) if self._is_thin else colour)
        self._batch.draw(shader)
