"""Reads a scene, checks its level, and writes the file."""

from pathlib import Path
from typing import Any

import bpy

from ..core.building import build_level
from ..core.checking import Checker
from ..core.files import SUFFIX, draft_of, replace_file
from ..core.findings import Place, Report
from ..core.level_xml import Document, write_xml
from ..core.origin import read_origin
from ..core.snapshot import Key, Snapshot
from .destination import absolute, objection_to_repeating, origin_of
from .kits import remember_kits
from .placement import first_frame
from .reading import Options, Reader
from .settings import program


def usable_schema(scene: Any, report: Report) -> Path | None:
    if fault := scene.levelwire.engine_types()[1]:
        report.warn(Place(), f"{fault}, so the engine's types are not checked")
    path: Path | None = scene.levelwire.schema_path()
    return None if fault else path


def document_of(
    scene: Any, view_layer: Any, path: Path, options: Options, report: Report
) -> tuple[Snapshot, Document]:
    """What an export to that path would write."""
    view_layer.update()
    remember_kits(scene)
    with first_frame(scene) as poses:
        snapshot = Reader(view_layer, options, report, path.parent, poses).scene(scene)
    origin = origin_of(scene, options.collection, path)
    return snapshot, write_xml(build_level(snapshot, report), path.parent, origin, report)


def _write(scene: Any, view_layer: Any, path: Path, options: Options, *, is_trial: bool) -> Report:
    report = Report()
    _, document = document_of(scene, view_layer, path, options, report)
    if report.has_errors:
        return report
    try:
        with draft_of(path, document.text) as draft:
            Checker(program(), usable_schema(scene, report), is_trial).check(
                draft, document, report
            )
            if not (is_trial or report.has_errors):
                replace_file(path, draft)
    except OSError as error:
        report.error(Place(), f"cannot write {path}: {error.strerror}")
    return report


def _is_usable(filepath: str) -> bool:
    return bool(filepath) and (bpy.data.is_saved or not filepath.startswith("//"))


def refusal(scene: Any, reason: str) -> Report:
    report = Report()
    report.error(Place("scene", Key(scene.name)), reason, "choose a file with File > Export")
    return report


def export(scene: Any, view_layer: Any, filepath: str, options: Options) -> Report:
    """Writes to a file that the artist has chosen, whatever it holds."""
    if not _is_usable(filepath):
        return refusal(scene, "there is no file to export to")
    path = absolute(filepath)
    old = read_origin(path)
    report = _write(scene, view_layer, path, options, is_trial=False)
    if old and old.blend not in ("", origin_of(scene, "", path).blend) and not report.has_errors:
        report.warn(Place(), f"{path.name} held the level of {old.blend} until now")
    return report


def repeat_export(scene: Any, view_layer: Any, options: Options) -> Report:
    """Writes to the file that the scene remembers, unless that is another level."""
    if reason := objection_to_repeating(scene):
        return refusal(scene, reason)
    return export(scene, view_layer, scene.levelwire.filepath, options)


def trial_path(scene: Any) -> Path:
    """Where the level would go, so that the paths in it lead where they will."""
    if _is_usable(scene.levelwire.filepath):
        return absolute(scene.levelwire.filepath)
    return absolute("//" if bpy.data.is_saved else bpy.app.tempdir) / f"scene{SUFFIX}"


def check(scene: Any, view_layer: Any) -> Report:
    """Does all that an export does, short of replacing the file."""
    options = scene.levelwire.export_options()
    return _write(scene, view_layer, trial_path(scene), options, is_trial=True)
