"""The rows of a levelwire panel, each of which shows one property."""

from typing import Any

import bpy

from ..core.copies import typed_names
from ..core.parameters import Need, with_default
from ..core.schema import Member
from ..core.snapshot import Given, Owner, Role
from . import blocks
from .data_buttons import OpenDataFile, file_of
from .findings_list import EditScript
from .marks import held_parts, kit_of, lost_script, marks_of
from .owner_edits import (
    KINDS,
    Accept,
    AddScript,
    PickObject,
    PickType,
    Remove,
    RemoveAlias,
    SetKind,
    Toggle,
)
from .wrapping import wrapped

_LABEL_SHARE = 0.38


def fault_of_pick(block: Any, picked: Any) -> str:
    """Why the picker of `block` is red, if it points at an object."""
    if not isinstance(picked, bpy.types.Object):
        return ""
    scene = bpy.context.scene
    # Blender keeps a deleted object for as long as something points at it.
    if not (picked.users_collection or picked.library):
        return f"{picked.name} is deleted"
    # The parts of a kit, and the kit itself, point at objects that need not be in the scene.
    is_in_scene = block == scene.world or scene in getattr(block, "users_scene", [])
    if is_in_scene and scene not in picked.users_scene:
        return f"{picked.name} is not in this scene"
    return "" if blocks.is_component(picked) else f"{picked.name} has no type"


class Rows:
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

    def type(self, layout: Any, *, is_unknown: bool) -> None:
        row = self._labelled(layout, "Type", is_marked=is_unknown)
        if "type" in self._block:
            row.prop(self._block, '["type"]', text="")
            self._button(row, PickType, text="", icon="DOWNARROW_HLT")
            self._button(row, Remove, "type", text="", icon="X")
        else:
            self._button(row, PickType, text="Pick a Type", icon="DOWNARROW_HLT")
            self._button(row, SetKind, "type", text="", icon="GREASEPENCIL").kind = "text"

    def preset(self, layout: Any) -> None:
        self._field(self._labelled(layout, "Preset"), "prefab")

    def data_file(self, layout: Any) -> None:
        file = file_of(self._block)
        is_there = file is not None and file.is_file()
        text, icon = ("Open in the Editor", "NODETREE") if is_there else ("Create File", "FILE_NEW")
        row = self._labelled(layout, "")
        row.operator(OpenDataFile.bl_idname, text=text, icon=icon).owner = self._block.name_full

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
            icon = "ERROR" if value is None or fault_of_pick(self._block, value) else "OBJECT_DATA"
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

    def _kind_menu(self, row: Any, name: str) -> None:
        if blocks.is_editable(self._block, ""):
            menu = row.operator_menu_enum(SetKind.bl_idname, "kind", text="", icon="DOWNARROW_HLT")
            self._aim(menu, name)

    def parameter(self, layout: Any, name: str, need: Need) -> None:
        value = self._block.get(name)
        fault = fault_of_pick(self._block, value)
        is_marked = bool(fault) or (value is None and (name in self._block or need.default is None))
        row = self._labelled(layout, f"${name}$", is_marked=is_marked)
        if name in self._block:
            self._field(row, name)
        else:
            self._unset(row, name, need.kind, need.default)
        self._kind_menu(row, name)
        if name in self._block and need.default is not None:
            self._button(row, Remove, name, text="", icon="LOOP_BACK")
        self.remark(layout, fault)

    def given(self, layout: Any, name: str, value: Given | None, holder: Owner) -> None:
        """A value of an override that is set on the empty which stands for its instance."""
        said = "Not set" if value is None else with_default(value).default
        row = self._labelled(layout, f"${name}$", is_marked=value is None)
        row.label(text=f"{said}, from {holder.key}", translate=False)

    def originals(self, layout: Any) -> None:
        self._labelled(layout, "Originals").prop(self._block.levelwire, "role", text="")

    def remark(self, layout: Any, text: str) -> None:
        if text:
            self._labelled(layout, "", is_marked=True).label(text=text, translate=False)

    def marks(self, layout: Any, context: Any, owner: Owner) -> None:
        """What the add-on has noted on an object as it was copied, joined or separated."""
        marks = marks_of(self._block)
        if not marks:
            return
        typed = {name for name, _, _ in typed_names(owner)}
        if (kit := kit_of(self._block)) and owner.asset:
            typed |= {name for name, _, _ in typed_names(owner.asset.collection)}
            row = self._labelled(layout, "Stands For")
            row.label(text=kit.name, icon="OUTLINER_COLLECTION", translate=False)
        for alias in marks.aliases:
            if alias.name in typed:
                fault = fault_of_pick(self._block, alias.target)
                is_marked = bool(fault) or alias.target is None
                row = self._labelled(layout, f"@{alias.name}", is_marked=is_marked)
                row.prop(alias, "target", text="")
                self._button(row, RemoveAlias, alias.name, text="", icon="LOOP_BACK")
                self.remark(layout, fault)
        notice = marks.notice
        if marks.part_of and not notice:
            notice = lost_script(self._block, held_parts(context.scene.objects))
        if notice:
            box = layout.box().column()
            box.alert = marks.is_blocking
            wrapped(box, context, notice[0].upper() + notice[1:] + ".")
            self._button(box, Accept)

    def property(self, layout: Any, member: Member) -> None:
        name, value = member.name, self._block.get(member.name)
        fault = fault_of_pick(self._block, value)
        is_unset = value is None and (name in self._block or member.default is None)
        is_marked = bool(fault) or is_unset
        row = self._labelled(layout, name, is_marked=is_marked)
        if name in self._block:
            self._field(row, name)
            # As text, a number can be a `$PARAMETER$`.
            self._kind_menu(row, name)
            self._button(row, Remove, name, text="", icon="LOOP_BACK")
        else:
            self._unset(row, name, member.type if member.type in KINDS else "text", member.default)
        self.remark(layout, fault)
