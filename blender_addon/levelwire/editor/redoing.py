"""Keeps the places that Play shows out of the file, when a tool has read them from the view.

Blender tells an add-on of no operator before it runs. So such a tool is undone and run again, with
everything at rest, as its own redo panel would do.
"""

from typing import Any

import bpy

from . import follow_ups
from .posing import Poses

_READ_WHAT_IS_DRAWN = {
    "OBJECT_OT_duplicates_make_real",
    "OBJECT_OT_join",
    "OBJECT_OT_origin_set",
    "OBJECT_OT_parent_clear",
    "OBJECT_OT_parent_no_inverse_set",
    "OBJECT_OT_parent_set",
    "OBJECT_OT_transform_apply",
    "OBJECT_OT_visual_transform_apply",
}


def _last_tool(context: Any) -> tuple[int, str]:
    tools = context.window_manager.operators
    return (tools[-1].as_pointer(), tools[-1].bl_idname) if tools else (0, "")


class ToolWatcher:
    def __init__(self, context: Any) -> None:
        self._seen = _last_tool(context)

    def redo_at_rest(self, context: Any, poses: Poses) -> None:
        """Does nothing unless such a tool has run since the last call."""
        if follow_ups.is_busy():
            return
        before, self._seen = self._seen, _last_tool(context)
        if self._seen == before or self._seen[1] not in _READ_WHAT_IS_DRAWN or not poses.offsets:
            return
        for window in context.window_manager.windows:
            for area in (each for each in window.screen.areas if each.type == "VIEW_3D"):
                region = next(each for each in area.regions if each.type == "WINDOW")
                poses.rest()
                context.view_layer.update()
                with context.temp_override(window=window, area=area, region=region):
                    if bpy.ops.ed.undo_redo.poll():
                        bpy.ops.ed.undo_redo()
                return
