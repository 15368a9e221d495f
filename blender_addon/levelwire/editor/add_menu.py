"""Add > levelwire."""

import re
from typing import Any, ClassVar

import bpy
from bpy.props import StringProperty
from bpy_extras.object_utils import object_data_add

from ..core.catalog import CATEGORIES, presets, stock_types
from . import blocks

_COLUMNS = [("Logic", "Behaviour"), ("World",), ("Character", "Prop"), ("Pickup", "Effect")]
_SHAPES = {"Character": "SINGLE_ARROW", "Prop": "CUBE", "Pickup": "SPHERE", "Effect": "CIRCLE"}


def _title_of(kind: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", kind).split()
    return " ".join(word[0].upper() + word[1:] for word in words)


def _description_of(kind: str) -> str:
    if kind in stock_types():
        return stock_types()[kind].description.removesuffix(".")
    inputs = ", ".join(member.name for member in presets()[kind].type.inputs)
    return f"A preset with the inputs {inputs}"


class AddComponent(bpy.types.Operator):
    """Add an empty that is a stock component or a preset"""

    bl_idname = "levelwire.add_component"
    bl_label = "Add levelwire Component"
    bl_options: ClassVar = {"REGISTER", "UNDO"}

    kind: StringProperty(options={"HIDDEN"}, default="relay")

    @classmethod
    def description(cls, _context: Any, properties: Any) -> str:
        return _description_of(properties.kind)

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.mode == "OBJECT")

    def execute(self, context: Any) -> set[str]:
        # A name with no space needs no quotes in a script.
        thing = object_data_add(context, None, name=_title_of(self.kind).replace(" ", ""))
        category = next((name for name, kinds in CATEGORIES.items() if self.kind in kinds), "")
        thing.empty_display_type, thing.empty_display_size = (
            _SHAPES.get(category, "PLAIN_AXES"),
            0.5,
        )
        if self.kind in presets():
            blocks.set_value(thing, "type", "instance")
            blocks.set_value(thing, "prefab", self.kind)
        else:
            blocks.set_value(thing, "type", self.kind)
        return {"FINISHED"}


class AddMenu(bpy.types.Menu):
    bl_idname = "LEVELWIRE_MT_add"
    bl_label = "levelwire"

    def draw(self, context: Any) -> None:
        known, row = context.scene.levelwire.known_types(), self.layout.row()
        for categories in _COLUMNS:
            column = row.column()
            for category in categories:
                if category != categories[0]:
                    column.separator()
                column.label(text=category)
                for kind in (it for it in CATEGORIES[category] if it in known or it in presets()):
                    column.operator(AddComponent.bl_idname, text=_title_of(kind)).kind = kind


def draw_menu_entry(menu: Any, _context: Any) -> None:
    menu.layout.menu(AddMenu.bl_idname, icon="LINKED")


CLASSES = [AddComponent, AddMenu]
