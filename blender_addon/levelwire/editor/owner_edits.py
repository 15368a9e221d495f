"""What the buttons of the object, world and collection panels do."""

from typing import Any, ClassVar

import bpy
from bpy.props import EnumProperty, StringProperty

from ..core.scopes import Namer
from . import blocks
from .findings_list import redraw_all
from .marks import kit_of

# Each with its label, its icon and its first value. The names are those of a schema's types.
KINDS: dict[str, tuple[str, str, Any]] = {
    "component": ("Object", "OBJECT_DATA", None),
    "number": ("Number", "DRIVER_TRANSFORM", 0.0),
    "integer": ("Whole Number", "LINENUMBERS_ON", 0),
    "text": ("Text", "SMALL_CAPS", ""),
    "truth": ("Checkbox", "CHECKBOX_HLT", False),
    "vector": ("Vector", "EMPTY_ARROWS", [0.0, 0.0, 0.0]),
}

# Blender does not keep the strings of a computed menu alive.
_menus: dict[str, list[tuple[str, str, str]]] = {}


def _value_from(kind: str, written: str) -> Any:
    """`written` is a schema's default."""
    if not written:
        return KINDS[kind][2]
    if kind == "vector":
        return [float(number) for number in written.split(",")]
    if kind == "truth":
        return written.lower() in ("1", "true")
    return {"number": float, "integer": int}.get(kind, str)(written)


class Edit:
    bl_options: ClassVar = {"UNDO", "INTERNAL"}

    # A popup runs in a context of its own, so the owner goes by name.
    owners: StringProperty(options={"HIDDEN"})
    owner: StringProperty(options={"HIDDEN"})
    name: StringProperty(options={"HIDDEN"})

    def apply(self, owner: Any) -> None:
        raise NotImplementedError

    def execute(self, context: Any) -> set[str]:
        owner = getattr(bpy.data, self.owners)[self.owner, None]
        self.apply(owner)
        owner.update_tag()
        redraw_all(context)
        return {"FINISHED"}


class _Search(Edit):
    def invoke(self, context: Any, _event: Any) -> set[str]:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}


def _type_menu(_operator: Any, context: Any) -> list[tuple[str, str, str]]:
    settings = context.scene.levelwire
    types = {name: each.description for name, each in settings.known_types().items()}
    # With no schema, any other word is a type of the engine's.
    for thing in bpy.data.objects if not settings.engine_types()[0] else []:
        if isinstance(thing.get("type"), str):
            types.setdefault(thing["type"], "")
    _menus["types"] = [(name, name, said) for name, said in sorted(types.items()) if name]
    return _menus["types"]


def _object_menu(_operator: Any, context: Any) -> list[tuple[str, str, str]]:
    components = [each for each in context.scene.objects if blocks.is_component(each)]
    labels = {
        each.name_full: each.get("type") or (each.instance_collection or kit_of(each)).name
        for each in components
    }
    _menus["objects"] = [(name, f"{name}  ({labels[name]})", "") for name in sorted(labels)]
    return _menus["objects"]


class PickType(_Search, bpy.types.Operator):
    """Pick one of the schema's types, or with no schema a stock type or one that this file uses"""

    bl_idname = "levelwire.pick_type"
    bl_label = "Pick Type"
    bl_property = "choice"

    choice: EnumProperty(items=_type_menu)

    def apply(self, owner: Any) -> None:
        blocks.set_value(owner, "type", self.choice)


class PickObject(_Search, bpy.types.Operator):
    """Pick the component that this stands for"""

    bl_idname = "levelwire.pick_object"
    bl_label = "Pick Object"
    bl_property = "choice"

    choice: EnumProperty(items=_object_menu)

    def apply(self, owner: Any) -> None:
        picked = next(each for each in bpy.data.objects if each.name_full == self.choice)
        blocks.set_pointer(owner, self.name, picked, "OBJECT")


class SetKind(Edit, bpy.types.Operator):
    """Give this a value of a kind"""

    bl_idname = "levelwire.set_kind"
    bl_label = "Kind"

    kind: EnumProperty(
        items=[
            (kind, label, "", icon, number)
            for number, (kind, (label, icon, _)) in enumerate(KINDS.items())
        ]
    )
    written: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    def apply(self, owner: Any) -> None:
        old, new = owner.get(self.name), _value_from(self.kind, self.written)
        if self.kind == "component":
            is_object = isinstance(old, bpy.types.Object)
            blocks.set_pointer(owner, self.name, old if is_object else None, "OBJECT")
        elif isinstance(old, int | float) and isinstance(new, int | float):
            blocks.set_value(owner, self.name, type(new)(old))
        elif type(old) is not type(new):
            blocks.set_value(owner, self.name, new)


class Toggle(Edit, bpy.types.Operator):
    """Tick or untick"""

    bl_idname = "levelwire.toggle"
    bl_label = "Toggle"

    def apply(self, owner: Any) -> None:
        # In place, which is all that a library override keeps.
        owner[self.name] = not owner[self.name]


class AddScript(Edit, bpy.types.Operator):
    """Add a script, with a new Text. Another Text can be picked afterwards"""

    bl_idname = "levelwire.add_script"
    bl_label = "Add Script"

    def apply(self, owner: Any) -> None:
        text = bpy.data.texts.new(f"{owner.name}.script")
        blocks.set_pointer(owner, Namer(owner.keys(), "_").take("script"), text, "TEXT")


class Remove(Edit, bpy.types.Operator):
    """Remove this custom property"""

    bl_idname = "levelwire.remove"
    bl_label = "Remove"

    def apply(self, owner: Any) -> None:
        del owner[self.name]


class RemoveAlias(Edit, bpy.types.Operator):
    """Let this name mean the object that is called so"""

    bl_idname = "levelwire.remove_alias"
    bl_label = "Use the Name as Written"

    def apply(self, owner: Any) -> None:
        owner.levelwire.aliases.remove(owner.levelwire.aliases.find(self.name))


class Accept(Edit, bpy.types.Operator):
    """Export this object as it is now, and stop reporting it"""

    bl_idname = "levelwire.accept"
    bl_label = "Keep As It Is"

    def apply(self, owner: Any) -> None:
        owner.levelwire.notice = owner.levelwire.part_of = ""


CLASSES = [PickType, PickObject, SetKind, Toggle, AddScript, Remove, RemoveAlias, Accept]
