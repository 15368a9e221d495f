"""The panel of an object, the world or a collection."""

from typing import Any, ClassVar

import bpy

from ..core.findings import Report
from ..core.parameters import needs_of
from ..core.schema import Type
from ..core.snapshot import Asset, Owner
from .marks import kit_of
from .owner_rows import Rows
from .owners import OwnerReader
from .reading import Options, Reader
from .wrapping import wrapped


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

    def _owner(self, reader: OwnerReader, block: Any) -> Owner:
        if self.bl_context != "object":
            return reader.plain(block, self.bl_context)
        owner = reader.object(block)
        # What stands for an instance has the parameters that it still passes on.
        if kit := kit_of(block):
            owner.asset = reader.asset(kit, owner) if block.levelwire.holds_override else None
            owner.asset = owner.asset or Asset(reader.collection(kit))
        return owner

    def draw(self, context: Any) -> None:
        kind, block = self.bl_context, getattr(context, self.bl_context)
        reader = Reader(context.view_layer, Options(), Report()).owners
        layout, rows, owner = self.layout.column(), Rows(block, kind), self._owner(reader, block)
        layout.enabled = block.library is None
        types = context.scene.levelwire.engine_types()[0] if kind == "object" else {}
        known = types.get(owner.type)
        if kind != "collection":
            is_unknown = bool(types and not known and owner.type not in ("", "instance"))
            rows.type(layout, has_menu=bool(types), is_unknown=is_unknown)
        else:
            rows.originals(layout)
        for member in known.properties if known else []:
            rows.property(layout, member)
        layout.separator()
        rows.scripts(layout)
        layout.separator()
        found = reader.given_to_override(block, owner) if kind == "object" else None
        for name, need in needs_of(owner).items():
            if found and name in found[1]:
                rows.given(layout, name, owner.properties.get(name), found[0])
            else:
                rows.parameter(layout, name, need)
        if kind == "object":
            rows.marks(layout, context, owner)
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
