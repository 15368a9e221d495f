"""The findings of the last check or export, and the way from one to its line."""

from typing import Any, ClassVar

import bpy
from bpy.props import IntProperty, StringProperty

from ..core.findings import Finding, Report
from ..core.snapshot import Key
from .blocks import find
from .wrapping import wrapped

_MOST_SHOWN = 30

_findings: list[Finding] = []
_outcome = ""


def current() -> list[Finding]:
    return _findings


def show(context: Any, report: Report, success: str) -> None:
    global _outcome
    _findings[:] = report.findings
    errors = sum(finding.is_error for finding in _findings)
    counts = [(errors, "error"), (len(_findings) - errors, "warning")]
    said = [f"{count} {noun}{'s' * (count != 1)}" for count, noun in counts if count]
    _outcome = ", ".join(said if errors else [success, *(said or ["all is well"])])
    redraw_all(context)


def redraw_all(context: Any) -> None:
    for window in context.window_manager.windows:
        for area in window.screen.areas:
            area.tag_redraw()


def clear(*_arguments: Any) -> None:
    global _outcome
    _findings.clear()
    _outcome = ""


def open_text(context: Any, text: Any, line: int) -> None:
    """In a text editor that is open, or else in one that is split off the largest area."""
    areas = [area for window in context.window_manager.windows for area in window.screen.areas]
    editor = next((area for area in areas if area.type == "TEXT_EDITOR"), None)
    if editor is None and not bpy.app.background:
        largest = max(context.window.screen.areas, key=lambda area: int(area.width * area.height))
        with context.temp_override(area=largest):
            bpy.ops.screen.area_split(direction="HORIZONTAL", factor=0.3)
        editor = context.window.screen.areas[-1]
        editor.type = "TEXT_EDITOR"
    index = max(0, min(line, len(text.lines)) - 1)
    text.cursor_set(index)
    if editor is not None:
        space = editor.spaces.active
        space.text, space.top = text, max(0, index - 3)
        space.show_line_numbers = space.show_line_highlight = True


def _icon_of(finding: Finding) -> str:
    return "CANCEL" if finding.is_error else "ERROR"


class ShowFinding(bpy.types.Operator):
    """Select the object, and open the Text at that line"""

    bl_idname = "levelwire.show_finding"
    bl_label = "Show Finding"
    bl_options: ClassVar = {"INTERNAL"}

    index: IntProperty()

    @classmethod
    def description(cls, _context: Any, properties: Any) -> str:
        return "".join(map(str, _findings[properties.index : properties.index + 1]))

    def execute(self, context: Any) -> set[str]:
        place = _findings[self.index].place
        is_object = place.kind == "object" and context.mode == "OBJECT"
        if is_object and place.owner and (thing := find(context.view_layer.objects, place.owner)):
            for selected in context.selected_objects:
                selected.select_set(False)
            thing.select_set(True)
            context.view_layer.objects.active = thing
        if place.text and (text := find(bpy.data.texts, place.text)):
            open_text(context, text, place.line)
        return {"FINISHED"}


class EditScript(bpy.types.Operator):
    """Open this script in a text editor"""

    bl_idname = "levelwire.edit_script"
    bl_label = "Edit Script"
    bl_options: ClassVar = {"INTERNAL"}

    text: StringProperty()
    library: StringProperty()

    def execute(self, context: Any) -> set[str]:
        text = find(bpy.data.texts, Key(self.text, self.library))
        open_text(context, text, text.current_line_index + 1)
        return {"FINISHED"}


def draw(layout: Any, context: Any) -> None:
    if _outcome:
        layout.label(text=_outcome, icon=_icon_of(_findings[0]) if _findings else "CHECKMARK")
    for index, finding in enumerate(_findings[:_MOST_SHOWN]):
        place, box = finding.place, layout.box().column(align=True)
        where = f"{place.text}:" if place.text else "connection "
        line = f"{where}{place.line}" if place.line else place.text
        if title := "  ".join(map(str, filter(None, [place.owner, line]))):
            box.operator(ShowFinding.bl_idname, text=title, icon=_icon_of(finding)).index = index
            box.separator()
        wrapped(box, context, finding.message)
        wrapped(box, context, finding.hint, is_faint=True)
    if len(_findings) > _MOST_SHOWN:
        layout.label(text=f"and {len(_findings) - _MOST_SHOWN} more")


def draw_popup(menu: Any, _context: Any) -> None:
    for index, finding in enumerate(_findings[:_MOST_SHOWN]):
        button = menu.layout.operator(
            ShowFinding.bl_idname, text=str(finding), icon=_icon_of(finding)
        )
        button.index = index


CLASSES = [ShowFinding, EditScript]
