"""Texts at points of the 3D view."""

from collections.abc import Iterable
from typing import Any

import blf
from bpy_extras.view3d_utils import location_3d_to_region_2d

_MOST_LABELS = 80
_LONGEST_LINE = 40


def draw_labels(
    context: Any, labels: Iterable[tuple[Any, list[str]]], colour: tuple[float, ...]
) -> None:
    """Each has a point and its lines. One that would cover an earlier one is left out."""
    font, size, region = 0, 12 * context.preferences.system.ui_scale, context.region
    blf.size(font, size)
    blf.enable(font, blf.SHADOW)
    blf.shadow(font, 5, 0, 0, 0, 1)
    blf.shadow_offset(font, 1, -1)
    blf.color(font, *colour)
    taken: list[tuple[float, float, float, float]] = []
    for point, whole in labels:
        at = location_3d_to_region_2d(region, context.region_data, point)
        if not (at and 0 < at.x < region.width and 0 < at.y < region.height):
            continue
        lines = [
            line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…" for line in whole
        ]
        half = max(blf.dimensions(font, line)[0] for line in lines) / 2
        left, right, low, high = at.x - half, at.x + half, at.y, at.y + len(lines) * size * 1.2
        if any(left < r and le < right and low < h and lo < high for le, r, lo, h in taken):
            continue
        taken.append((left, right, low, high))
        for number, line in enumerate(reversed(lines)):
            blf.position(font, left, low + size * (0.5 + 1.2 * number), 0)
            blf.draw(font, line)
        if len(taken) == _MOST_LABELS:
            break
    blf.disable(font, blf.SHADOW)
