"""The sidebar of the 3D view: checking, exporting, and the scene's settings."""

from typing import Any

import bpy

from ..core.checking import check_level
from ..core.findings import Report
from . import findings_list
from .exporting import Export, level_of
from .settings import program
from .wrapping import wrapped


class CheckLevel(bpy.types.Operator):
    """Look for mistakes in what the export would write, with `levelwire check`"""

    bl_idname = "levelwire.check_level"
    bl_label = "Check Level"

    def execute(self, context: Any) -> set[str]:
        settings, report = context.scene.levelwire, Report()
        level = level_of(context.scene, context.view_layer, settings.export_options(), report)
        check_level(level, program(context), settings.schema_path(), report)
        findings_list.show(context, report, "Checked")
        return {"FINISHED"}


class LevelPanel(bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_level"
    bl_label = "Level"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "levelwire"

    def draw(self, context: Any) -> None:
        layout, settings = self.layout, context.scene.levelwire
        for name, label in [("filepath", "Level File"), ("schema", "Engine's Schema")]:
            field = layout.column(align=True)
            field.label(text=label)
            field.prop(settings, name, text="")
        if fault := settings.engine_types()[1]:
            warning = layout.column()
            warning.alert = True
            wrapped(warning, context, fault)
        switches = layout.column(align=True)
        switches.prop(settings, "show_wires")
        switches.prop(settings, "export_on_save")

        buttons = layout.column(align=True)
        buttons.scale_y = 1.2
        buttons.operator(CheckLevel.bl_idname, icon="VIEWZOOM")
        buttons.operator_context = "EXEC_DEFAULT" if settings.filepath else "INVOKE_DEFAULT"
        buttons.operator(Export.bl_idname, text="Export", icon="EXPORT")
        findings_list.draw(layout, context)


CLASSES = [CheckLevel, LevelPanel]
