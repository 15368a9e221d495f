"""The sidebar of the 3D view: checking, exporting, and the scene's settings."""

from typing import Any

import bpy

from . import findings_list, writing
from .destination import objection_to_repeating
from .exporting import Export
from .wrapping import wrapped


class CheckLevel(bpy.types.Operator):
    """Look for mistakes in what the export would write, with `levelwire check`"""

    bl_idname = "levelwire.check_level"
    bl_label = "Check Level"

    def execute(self, context: Any) -> set[str]:
        findings_list.show(context, writing.check(context.scene, context.view_layer), "Checked")
        return {"FINISHED"}


class LevelPanel(bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_level"
    bl_label = "Level"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "levelwire"

    def draw(self, context: Any) -> None:
        layout, settings = self.layout, context.scene.levelwire
        objection = objection_to_repeating(context.scene)
        for name, label, fault in [
            ("filepath", "Level File", objection and f"{objection}. Export asks for a file."),
            ("schema", "Engine's Schema", settings.engine_types()[1]),
        ]:
            field = layout.column(align=True)
            field.label(text=label)
            field.alert = bool(fault)
            field.prop(settings, name, text="")
            wrapped(field, context, fault)
        limits = layout.column(align=True)
        limits.label(text="Limit to")
        limits.prop_search(settings, "collection", bpy.data, "collections", text="")
        limits.prop(settings, "use_visible")
        switches = layout.column(align=True)
        switches.prop(settings, "use_world", text="Include the World")
        switches.prop(settings, "show_wires")
        row = switches.row()
        row.active = settings.show_wires
        row.prop(settings, "only_selected_wires")
        switches.prop(settings, "export_on_save")

        buttons = layout.column(align=True)
        buttons.scale_y = 1.2
        buttons.operator(CheckLevel.bl_idname, icon="VIEWZOOM")
        can_repeat = settings.filepath and not objection
        buttons.operator_context = "EXEC_DEFAULT" if can_repeat else "INVOKE_DEFAULT"
        buttons.operator(Export.bl_idname, text="Export", icon="EXPORT")
        findings_list.draw(layout, context)


CLASSES = [CheckLevel, LevelPanel]
