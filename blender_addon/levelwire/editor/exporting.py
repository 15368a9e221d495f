"""File > Export, the collection exporter, and export on save."""

from pathlib import Path
from typing import Any, ClassVar

import bpy
from bpy.props import BoolProperty, StringProperty

from ..core.building import build_level
from ..core.files import SUFFIX, level_path, replace_file
from ..core.findings import Place, Report
from ..core.level import Level
from ..core.level_xml import write_xml
from ..core.snapshot import Key
from . import findings_list
from .reading import Options, Reader
from .settings import OPTION_NAMES, ExportOptions


def level_of(scene: Any, view_layer: Any, options: Options, report: Report) -> Level:
    view_layer.update()
    return build_level(Reader(view_layer, options, report).scene(scene), report)


def export(scene: Any, view_layer: Any, filepath: str, options: Options) -> Report:
    report = Report()
    if not filepath or (filepath.startswith("//") and not bpy.data.is_saved):
        report.error(Place(), "there is no file to export to", "use File > Export first")
        return report
    path = Path(bpy.path.abspath(filepath)).resolve()
    document = write_xml(level_of(scene, view_layer, options, report), path.parent, report)
    if not report.has_errors:
        try:
            replace_file(path, document.text)
        except OSError as error:
            report.error(Place(), f"cannot write {path}: {error.strerror}")
    return report


class Export(bpy.types.Operator, ExportOptions):
    """Export the scene as a levelwire level"""

    bl_idname = "export_scene.levelwire"
    bl_label = "Export Level"
    bl_options: ClassVar = {"PRESET"}

    # Not ExportHelper, which doubles a suffix of two parts.
    filepath: StringProperty(name="File Path", subtype="FILE_PATH", options={"SKIP_SAVE"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.xml", options={"HIDDEN"})

    def _recall(self, settings: Any) -> None:
        self.filepath = bpy.path.abspath(settings.filepath)
        for name in OPTION_NAMES:
            if not self.properties.is_property_set(name, ghost=False):
                setattr(self, name, getattr(settings, name))

    def _remember(self, settings: Any) -> None:
        path = Path(bpy.path.abspath(self.filepath)).resolve()
        is_near = bpy.data.is_saved and path.drive == Path(bpy.data.filepath).drive
        settings.filepath = bpy.path.relpath(str(path)) if is_near else str(path)
        for name in OPTION_NAMES:
            setattr(settings, name, getattr(self, name))

    def invoke(self, context: Any, _event: Any) -> set[str]:
        self._recall(context.scene.levelwire)
        self.filepath = self.filepath or level_path(bpy.data.filepath or "untitled")
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, _context: Any) -> bool:
        typed, self.filepath = self.filepath, level_path(self.filepath)
        return bool(typed != self.filepath)

    def draw(self, context: Any) -> None:
        layout = self.layout
        layout.use_property_split, layout.use_property_decorate = True, False
        # A collection's own exporter is drawn in the properties editor, and has no choice.
        if context.space_data.type == "FILE_BROWSER":
            layout.prop_search(self, "collection", bpy.data, "collections")
        for heading, names in [
            ("Limit to", ["use_selection", "use_visible"]),
            ("Include", ["use_world", "use_ambient_light"]),
            ("", ["link_scripts"]),
        ]:
            column = layout.column(heading=heading)
            for name in names:
                column.prop(self, name)

    def execute(self, context: Any) -> set[str]:
        settings = context.scene.levelwire
        if not self.filepath:
            self._recall(settings)
        report = export(context.scene, context.view_layer, self.filepath, self.export_options())
        findings_list.show(context, report, "Exported")
        for finding in report.findings:
            self.report({"ERROR" if finding.is_error else "WARNING"}, str(finding))
        # A collection's exporter keeps settings of its own.
        has_exporter = getattr(bpy.data.collections.get(self.collection), "exporters", None)
        if self.filepath and not has_exporter and not (report.has_errors and settings.filepath):
            self._remember(settings)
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
    paths = [Path(bpy.path.abspath(scene.levelwire.filepath)).resolve() for scene in scenes]
    for scene, path in zip(scenes, paths, strict=True):
        # A new scene takes over the settings of the one it was made from.
        if paths.count(path) > 1:
            message = f"another scene is exported to {path.name} too"
            all_found.error(Place("scene", Key(scene.name)), message, "give each its own file")
            continue
        layer = context.view_layer if scene == context.scene else scene.view_layers[0]
        report = export(scene, layer, scene.levelwire.filepath, scene.levelwire.export_options())
        for finding in report.findings:
            all_found.add(finding)
    for finding in all_found.findings:
        print(f"levelwire: {'error' if finding.is_error else 'warning'}: {finding}")
    if scenes:
        findings_list.show(context, all_found, "Exported")
    if all_found.has_errors and context.window and not bpy.app.background:
        context.window_manager.popup_menu(
            findings_list.draw_popup, title="Saved, but not exported", icon="ERROR"
        )


CLASSES = [Export]

if bpy.app.version >= (4, 2):

    class CollectionExporter(bpy.types.FileHandler):
        bl_idname = "IO_FH_levelwire"
        bl_label = "levelwire level"
        bl_export_operator = Export.bl_idname
        bl_file_extensions = ".xml"

    CLASSES.append(CollectionExporter)
