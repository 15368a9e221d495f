"""The panel of an object, the world or a collection."""

from typing import Any, ClassVar

import bpy

from ..core.catalog import preset_of
from ..core.channels import type_of
from ..core.data_files import SUFFIXES
from ..core.findings import Report
from ..core.parameters import needs_of
from ..core.schema import Type
from .blocks import is_component
from .menus import shown_owner
from .owner_rows import Rows
from .reading import Options, Reader
from .wrapping import wrapped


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

    def draw(self, context: Any) -> None:
        kind, block = self.bl_context, getattr(context, self.bl_context)
        reader = Reader(context.view_layer, Options(), Report()).owners
        layout, rows = self.layout.column(), Rows(block, kind)
        owner = shown_owner(reader, block) if kind == "object" else reader.plain(block, kind)
        layout.enabled = block.library is None
        settings = context.scene.levelwire
        known = type_of(owner, settings.known_types()) if kind == "object" else None
        if kind != "collection":
            has_schema = kind == "object" and settings.engine_types()[0]
            is_unknown = bool(has_schema and not known and owner.type not in ("", "instance"))
            rows.type(layout, is_unknown=is_unknown)
        else:
            rows.originals(layout)
        if preset_of(owner):
            rows.preset(layout)
        for member in known.properties if known else []:
            # An object's own place is its position.
            is_axis = owner.type == "entity" and member.name in ("x", "y", "z")
            if member.name in block or not (member.name == "position" or is_axis):
                rows.property(layout, member)
        if known and owner.type in SUFFIXES:
            rows.data_file(layout)
        layout.separator()
        rows.scripts(layout)
        layout.separator()
        found = reader.given_to_override(block, owner) if kind == "object" else None
        for name, need in needs_of(owner).items():
            if found and name in found[1]:
                rows.given(layout, name, owner.properties.get(name), found[0])
            elif name in block or not need.is_internal:
                rows.parameter(layout, name, need)
        if kind == "object":
            rows.marks(layout, context, owner)


class ObjectPanel(_OwnerPanel, bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_object"
    bl_context = "object"


class WorldPanel(_OwnerPanel, bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_world"
    bl_context = "world"


class CollectionPanel(_OwnerPanel, bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_collection"
    bl_context = "collection"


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


class ChannelsPanel(bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_channels"
    bl_label = "Channels"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_parent_id = ObjectPanel.bl_idname
    bl_order = 1

    @classmethod
    def poll(cls, context: Any) -> bool:
        return is_component(context.object)

    def draw(self, context: Any) -> None:
        owner = shown_owner(Reader(context.view_layer, Options(), Report()).owners, context.object)
        known = type_of(owner, context.scene.levelwire.known_types())
        said = (
            known.description if known else "Set the engine's schema to see this type's channels."
        )
        wrapped(self.layout, context, said, is_faint=True)
        if known:
            _draw_channels(self.layout, known)


CLASSES = [ObjectPanel, WorldPanel, CollectionPanel, ChannelsPanel]
