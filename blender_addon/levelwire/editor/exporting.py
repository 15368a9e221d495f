"""File > Export, the collection exporter, and export on save."""

from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

import bpy
from bpy.props import BoolProperty, StringProperty

from ..core.files import SUFFIX, level_path
from ..core.findings import Report
from . import findings_list
from .destination import absolute, objection, objection_to_repeating
from .reading import Options
from .settings import OPTION_NAMES, ExportOptions, path_options
from .writing import export, refusal, repeat_export


class Export(bpy.types.Operator, ExportOptions):
    """Export the scene as a levelwire level"""

    bl_idname = "export_scene.levelwire"
    bl_label = "Export Level"
    bl_options: ClassVar = {"PRESET"}

    # Not ExportHelper, which doubles a suffix of two parts.
    filepath: StringProperty(
        name="File Path", subtype="FILE_PATH", options=path_options("SKIP_SAVE")
    )
    use_selection: BoolProperty(
        name="Selected Objects", description="Export only these, this once", options={"SKIP_SAVE"}
    )
    is_from_browser: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.xml", options={"HIDDEN"})

    def _recall(self, settings: Any) -> None:
        self.filepath = bpy.path.abspath(settings.filepath)
        for name in OPTION_NAMES:
            if not self.properties.is_property_set(name, ghost=False):
                setattr(self, name, getattr(settings, name))

    def _remember(self, settings: Any) -> None:
        path = absolute(self.filepath)
        is_near = bpy.data.is_saved and path.drive == Path(bpy.data.filepath).drive
        settings.filepath = bpy.path.relpath(str(path)) if is_near else str(path)
        for name in OPTION_NAMES:
            setattr(settings, name, getattr(self, name))

    def _suggested_path(self, scene: Any) -> str:
        """A name of this file's own, in the folder where its levels have gone so far."""
        blend = Path(bpy.data.filepath or "untitled")
        folder = Path(self.filepath).parent if self.filepath else blend.parent
        name = blend.stem
        if objection(scene, self.collection, absolute(str(folder / level_path(name))), blend.name):
            name += "_" + bpy.path.clean_name(self.collection or scene.name)
        return str(folder / level_path(name))

    def invoke(self, context: Any, _event: Any) -> set[str]:
        self._recall(context.scene.levelwire)
        if not self.filepath or objection_to_repeating(context.scene):
            self.filepath = self._suggested_path(context.scene)
        self.is_from_browser = True
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, _context: Any) -> bool:
        typed, self.filepath = self.filepath, level_path(self.filepath)
        return bool(typed != self.filepath)

    def draw(self, context: Any) -> None:
        layout = self.layout
        layout.use_property_split, layout.use_property_decorate = True, False
        # A collection's own exporter is drawn in the properties editor, and has no choice.
        is_browser = context.space_data.type == "FILE_BROWSER"
        if is_browser:
            layout.prop_search(self, "collection", bpy.data, "collections")
        for heading, names in [
            ("Limit to", ["use_selection", "use_visible"] if is_browser else ["use_visible"]),
            ("Include", ["use_world", "use_ambient_light"]),
            ("", ["link_scripts"]),
        ]:
            column = layout.column(heading=heading)
            for name in names:
                column.prop(self, name)

    def _options(self) -> Options:
        return replace(self.export_options(), use_selection=self.use_selection)

    def _export(self, scene: Any, view_layer: Any) -> Report:
        settings = scene.levelwire
        if not self.filepath:
            self._recall(settings)
            return repeat_export(scene, view_layer, self._options())
        # A collection's exporter keeps a path of its own, and passes it each time.
        has_exporter = getattr(bpy.data.collections.get(self.collection), "exporters", None)
        if has_exporter and not self.is_from_browser:
            if reason := objection(scene, self.collection, absolute(self.filepath), ""):
                return refusal(scene, reason)
            return export(scene, view_layer, self.filepath, self.export_options())
        report = export(scene, view_layer, self.filepath, self._options())
        if not (self.use_selection or has_exporter or (report.has_errors and settings.filepath)):
            self._remember(settings)
        return report

    def execute(self, context: Any) -> set[str]:
        report = self._export(context.scene, context.view_layer)
        findings_list.show(context, report, "Exported")
        for finding in report.findings:
            self.report({"ERROR" if finding.is_error else "WARNING"}, str(finding))
        if report.has_errors:
            return {"CANCELLED"}
        self.report({"INFO"}, f"Exported {Path(self.filepath).name}")
        return {"FINISHED"}


def draw_menu_entry(menu: Any, _context: Any) -> None:
    menu.layout.operator(Export.bl_idname, text=f"levelwire level ({SUFFIX})")


def export_on_save(*_arguments: Any) -> None:
    context, all_found = bpy.context, Report()
    scenes = [
        each for each in bpy.data.scenes if each.levelwire.export_on_save and not each.library
    ]
    for scene in scenes:
        layer = context.view_layer if scene == context.scene else scene.view_layers[0]
        for finding in repeat_export(scene, layer, scene.levelwire.export_options()).findings:
            all_found.add(finding)
    for finding in all_found.findings:
        print(f"levelwire: {'error' if finding.is_error else 'warning'}: {finding}")
    # A warning that the artist has seen and left does not interrupt each save.
    has_news = not set(all_found.findings) <= set(findings_list.current())
    if scenes:
        findings_list.show(context, all_found, "Exported")
    if (all_found.has_errors or has_news) and context.window and not bpy.app.background:
        title = "Saved, but not exported" if all_found.has_errors else "Exported, with warnings"
        context.window_manager.popup_menu(findings_list.draw_popup, title=title, icon="ERROR")


CLASSES = [Export]

if bpy.app.version >= (4, 2):

    class CollectionExporter(bpy.types.FileHandler):
        bl_idname = "IO_FH_levelwire"
        bl_label = "levelwire level"
        bl_export_operator = Export.bl_idname
        bl_file_extensions = ".xml"

    CLASSES.append(CollectionExporter)
