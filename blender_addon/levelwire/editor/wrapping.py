"""Blender's labels have one line."""

import textwrap
from typing import Any

_MARGIN_PIXELS = 62
_LETTER_PIXELS = 6


def wrapped(layout: Any, context: Any, text: str, *, is_faint: bool = False) -> None:
    pixels = context.region.width / context.preferences.system.ui_scale - _MARGIN_PIXELS
    column = layout.column(align=True)
    column.active, column.scale_y = not is_faint, 0.8
    for line in textwrap.wrap(text, max(16, int(pixels / _LETTER_PIXELS))):
        column.label(text=line, translate=False)
