"""The panel of an object, the world or a collection."""

from typing import Any, ClassVar

import bpy

from ..core.findings import Report
from ..core.parameters import Need, needs_of
from ..core.schema import Member, Type
from ..core.snapshot import Owner, Role
from . import blocks
from .findings_list import EditScript
from .owner_edits import KINDS, AddScript, PickObject, PickType, Remove, SetKind, Toggle
from .reading import Options, Reader
from .wrapping import wrapped

_LABEL_SHARE = 0.38


class _Rows:
    """Draws the custom properties of one data-block."""

    def __init__(self, block: Any, kind: str) -> None:
        self._block = block
        self._kind = kind

    def _aim(self, button: Any, name: str = "") -> Any:
        button.owners, button.owner, button.name = f"{self._kind}s", self._block.name, name
        return button

    def _button(self, layout: Any, operator: Any, name: str = "", **look: Any) -> Any:
        layout = layout.row(align=True)
        layout.enabled = blocks.is_editable(self._block, name if operator is Toggle else "")
        return self._aim(layout.operator(operator.bl_idname, **look), name)

    @staticmethod
    def _labelled(layout: Any, label: str, *, is_marked: bool = False) -> Any:
        split = layout.split(factor=_LABEL_SHARE)
        left, right = split.row(), split.row(align=True)
        left.alignment = "RIGHT"
        left.alert = right.alert = is_marked
        left.label(text=label, translate=False)
        return right

    def type(self, layout: Any, *, has_menu: bool, is_unknown: bool) -> None:
        row = self._labelled(layout, "Type", is_marked=is_unknown)
        if "type" in self._block:
            row.prop(self._block, '["type"]', text="")
            self._button(row, PickType, text="", icon="DOWNARROW_HLT")
            self._button(row, Remove, "type", text="", icon="X")
        elif has_menu:
            self._button(row, PickType, text="Pick a Type", icon="DOWNARROW_HLT")
        else:
            self._button(row, SetKind, "type", text="Add a Type", icon="ADD").kind = "text"

    def scripts(self, layout: Any) -> None:
        slots = blocks.script_slots(self._block)
        for name, text in slots.items():
            row = self._labelled(layout, "Script", is_marked=text is None)
            row.prop_search(self._block, blocks.path_of(name), bpy.data, "texts", text="")
            if text is not None:
                edit = row.operator(EditScript.bl_idname, text="", icon="GREASEPENCIL")
                edit.text, edit.library = text.name, blocks.key_of(text).library
            self._button(row, Remove, name, text="", icon="TRASH")
        self._button(self._labelled(layout, ""), AddScript, icon="ADD")

    def _field(self, row: Any, name: str) -> None:
        value, path = self._block[name], blocks.path_of(name)
        if value is None or isinstance(value, bpy.types.Object):
            icon = "ERROR" if value is None else "OBJECT_DATA"
            row.prop_search(self._block, path, bpy.data, "objects", text="", icon=icon)
        elif isinstance(value, bool) or (
            isinstance(value, int) and blocks.role_of_whole_number(self._block, name) is Role.TRUTH
        ):
            icon = "CHECKBOX_HLT" if value else "CHECKBOX_DEHLT"
            self._button(row, Toggle, name, text="On" if value else "Off", icon=icon)
        else:
            row.prop(self._block, path, text="")

    def _unset(self, row: Any, name: str, kind: str, default: str | None) -> None:
        text = f"Default: {default}" if default else "Default" if default == "" else "Not set"
        icon = "ERROR" if default is None else "NONE"
        if kind == "component":
            self._button(row, PickObject, name, text=text, icon=icon)
        else:
            button = self._button(row, SetKind, name, text=text, icon=icon)
            button.kind, button.written = kind, default or ""

    def parameter(self, layout: Any, name: str, need: Need) -> None:
        value = self._block.get(name)
        is_no_component = isinstance(value, bpy.types.Object) and not (
            value.get("type") or value.instance_collection
        )
        is_marked = is_no_component or (value is None and need.default is None)
        row = self._labelled(layout, f"${name}$", is_marked=is_marked)
        if name in self._block:
            self._field(row, name)
        else:
            self._unset(row, name, need.kind, need.default)
        if blocks.is_editable(self._block, ""):
            menu = row.operator_menu_enum(SetKind.bl_idname, "kind", text="", icon="DOWNARROW_HLT")
            self._aim(menu, name)
        if name in self._block and need.default is not None:
            self._button(row, Remove, name, text="", icon="LOOP_BACK")
        if is_no_component:
            self._labelled(layout, "").label(text=f"{value.name} has no type", translate=False)

    def property(self, layout: Any, member: Member) -> None:
        name = member.name
        is_marked = member.default is None and self._block.get(name) is None
        row = self._labelled(layout, name, is_marked=is_marked)
        if name in self._block:
            self._field(row, name)
            self._button(row, Remove, name, text="", icon="LOOP_BACK")
        else:
            self._unset(row, name, member.type if member.type in KINDS else "text", member.default)


def _draw_channels(layout: Any, known: Type) -> None:
    for title, sign, members in [("Inputs", "::", known.inputs), ("Outputs", ".", known.outputs)]:
        if not members:
            continue
        column = layout.box().column(align=True)
        column.label(text=title, icon="IMPORT" if sign == "::" else "EXPORT")
        for member in members:
            row = column.row()
            row.label(text=sign + member.name, translate=False)
            detail = row.row()
            detail.alignment, detail.active = "RIGHT", False
            said = [member.type * (member.type != "none"), "state" * member.is_state]
            detail.label(text=" ".join(filter(None, said)), translate=False)


class _OwnerPanel:
    bl_label = "levelwire"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context: ClassVar[str]
    layout: Any

    @classmethod
    def poll(cls, context: Any) -> bool:
        block = getattr(context, cls.bl_context, None)
        return block is not None and block != context.scene.collection

    def _owner(self, context: Any, block: Any) -> Owner:
        reader = Reader(context.view_layer, Options(), Report())
        if self.bl_context == "object":
            return reader.object(block)
        return reader.owner(block, self.bl_context)

    def draw(self, context: Any) -> None:
        kind, block = self.bl_context, getattr(context, self.bl_context)
        layout, rows, owner = self.layout.column(), _Rows(block, kind), self._owner(context, block)
        layout.enabled = block.library is None
        types = context.scene.levelwire.engine_types()[0] if kind == "object" else {}
        known = types.get(owner.type)
        if kind != "collection":
            is_unknown = bool(types and not known and owner.type not in ("", "instance"))
            rows.type(layout, has_menu=bool(types), is_unknown=is_unknown)
        for member in known.properties if known else []:
            rows.property(layout, member)
        layout.separator()
        rows.scripts(layout)
        layout.separator()
        for name, need in needs_of(owner).items():
            rows.parameter(layout, name, need)
        if known:
            layout.separator()
            wrapped(layout, context, known.description, is_faint=True)
            _draw_channels(layout, known)


class ObjectPanel(_OwnerPanel, bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_object"
    bl_context = "object"


class WorldPanel(_OwnerPanel, bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_world"
    bl_context = "world"


class CollectionPanel(_OwnerPanel, bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_collection"
    bl_context = "collection"


CLASSES = [ObjectPanel, WorldPanel, CollectionPanel]
