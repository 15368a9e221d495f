"""The list of an object's connections, and of what comes in."""

from typing import Any

import bpy

from ..core.connections import lack_in
from ..core.spelling import spell_number
from . import wiring_cache
from .blocks import is_component, key_of
from .connection_edits import (
    AddConnection,
    ConnectionsToScript,
    RemoveConnection,
    SelectObject,
    is_inherited,
)
from .connections import read_connection, stored_on
from .owner_panels import ObjectPanel
from .owner_rows import fault_of_pick

_MOST_INCOMING = 20


def _fault_of(stored: Any) -> str:
    return lack_in(read_connection(stored)) or fault_of_pick(stored.id_data, stored.target)


def _summary(stored: Any) -> str:
    target = "/".join(filter(None, [stored.target.name if stored.target else "?", stored.part]))
    values = {"ON": "on", "OFF": "off", "TEXT": stored.value}
    words = [
        f"{stored.output or '?'} → {target} {stored.input or '?'}",
        values.get(stored.sends, ""),
    ]
    words += [f"after {spell_number(stored.delay)} s"] * (stored.delay > 0)
    words += ["if…"] * (stored.test != "NONE") + ["once"] * stored.is_once
    return ", ".join(filter(None, words))


class ConnectionList(bpy.types.UIList):
    bl_idname = "LEVELWIRE_UL_connections"

    def draw_item(
        self,
        _context: Any,
        layout: Any,
        _marks: Any,
        stored: Any,
        _icon: int,
        _active: Any,
        _name: str,
    ) -> None:
        layout.alert = bool(_fault_of(stored))
        layout.label(text=_summary(stored), translate=False)


def _draw_part(layout: Any, stored: Any, field: str, thing: Any) -> None:
    if getattr(stored, field) or (
        thing and (thing.instance_collection or thing.get("type") == "instance")
    ):
        layout.prop(stored, field, icon="OUTLINER_OB_GROUP_INSTANCE")


def _draw_fields(layout: Any, stored: Any) -> None:
    layout.use_property_split, layout.use_property_decorate = True, False
    source = layout.column(align=True)
    _draw_part(source, stored, "source_part", stored.id_data)
    source.prop(stored, "output", icon="EXPORT")
    source.prop(stored, "fires")
    target = layout.column(align=True)
    target.prop(stored, "target")
    _draw_part(target, stored, "part", stored.target)
    target.prop(stored, "input", icon="IMPORT")
    target.prop(stored, "sends")
    if stored.sends in ("TEXT", "OBJECT"):
        target.prop(stored, "value" if stored.sends == "TEXT" else "value_object")
    layout.prop(stored, "delay")
    condition = layout.column(align=True)
    condition.prop(stored, "test")
    if stored.test != "NONE":
        condition.prop(stored, "if_object")
        _draw_part(condition, stored, "if_part", stored.if_object)
        condition.prop(stored, "if_state", icon="EXPORT")
    if stored.test not in ("NONE", "TRUE", "FALSE"):
        condition.prop(stored, "if_value")
    layout.prop(stored, "is_once")
    if fault := _fault_of(stored):
        row = layout.row()
        row.alert = True
        row.label(text=fault[0].upper() + fault[1:], icon="ERROR", translate=False)


def incoming(context: Any, thing: Any) -> list[Any]:
    """The links from other objects to it or its parts, those of scripts too."""
    key = key_of(thing)
    links = wiring_cache.current(context).links
    return list(dict.fromkeys(it for it in links if it.end.object == key != it.start.object))


def _draw_incoming(layout: Any, context: Any, thing: Any) -> None:
    links = incoming(context, thing)
    column = layout.column(align=True)
    if links:
        column.label(text="Comes In", icon="IMPORT")
    for link in links[:_MOST_INCOMING]:
        part = link.end.name.removeprefix(thing.name).removeprefix("/")
        text = f"{link.start.name} {link.output} → {' '.join(filter(None, [part, link.input]))}"
        button = column.operator(SelectObject.bl_idname, text=text, translate=False)
        button.name, button.library = link.start.object.name, link.start.object.library
    if len(links) > _MOST_INCOMING:
        column.label(text=f"and {len(links) - _MOST_INCOMING} more")


class ConnectionsPanel(bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_connections"
    bl_label = "Connections"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_parent_id = ObjectPanel.bl_idname

    @classmethod
    def poll(cls, context: Any) -> bool:
        return is_component(context.object) or len(stored_on(context.object)) > 0

    def draw(self, context: Any) -> None:
        thing, layout = context.object, self.layout.column()
        layout.enabled = thing.library is None

        def button(row: Any, operator: Any, **look: Any) -> Any:
            made = row.operator(operator.bl_idname, **look)
            made.owners, made.owner = "objects", thing.name
            return made

        if len(stored_on(thing)) == 0:
            button(layout, AddConnection, icon="ADD")
        else:
            marks, row = thing.levelwire, layout.row()
            row.template_list(
                ConnectionList.bl_idname,
                "",
                marks,
                "connections",
                marks,
                "active_connection",
                rows=3,
            )
            side = row.column(align=True)
            button(side, AddConnection, text="", icon="ADD")
            if 0 <= marks.active_connection < len(marks.connections):
                button(side, AddConnection, text="", icon="DUPLICATE").is_copy = True
                removal = side.row(align=True)
                removal.enabled = not is_inherited(thing, marks.active_connection)
                button(removal, RemoveConnection, text="", icon="REMOVE")
                _draw_fields(layout.column(), marks.connections[marks.active_connection])
            if not thing.override_library:
                button(layout, ConnectionsToScript, icon="TEXT")
        _draw_incoming(self.layout, context, thing)


CLASSES = [ConnectionList, ConnectionsPanel]
