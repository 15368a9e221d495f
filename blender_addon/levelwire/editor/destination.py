"""Keeps a repeated export from overwriting another level.

Save As, a copied file, a new scene and a duplicated collection all take their path with them.
"""

import glob
from pathlib import Path
from typing import Any

import bpy

from ..core.files import level_path, path_from
from ..core.origin import Origin, read_origin

_is_first_save = False


def absolute(filepath: str) -> Path:
    return Path(bpy.path.abspath(filepath)).resolve()


def origin_of(scene: Any, collection: str, level: Path) -> Origin:
    blend = path_from(level.parent, absolute(bpy.data.filepath)) if bpy.data.is_saved else ""
    if collection:
        return Origin(blend, "collection", collection)
    return Origin(blend, "scene", scene.name)


def before_save(*_arguments: Any) -> None:
    global _is_first_save
    _is_first_save = not bpy.data.is_saved


def after_save(*_arguments: Any) -> None:
    """A path that was chosen before the file had a name belongs to its first name."""
    for scene in bpy.data.scenes if _is_first_save else []:
        if scene.levelwire.filepath and not scene.library:
            scene.levelwire.note_choice()


def _is_namesake(blend: Path, level: Path) -> bool:
    return level_path(blend.name).casefold() == level_path(level.stem).casefold()


def _is_evidently_ours(level: Path) -> bool:
    """Judges by names and folders, for a level that does not say whose it is."""
    blend = absolute(bpy.data.filepath)
    is_below = level.is_relative_to(blend.parent)
    others = {*blend.parent.glob("*.blend"), *level.parent.glob("*.blend")}
    # Copies of a whole folder share a level only if it lies outside them.
    if not is_below:
        others.update(blend.parent.parent.glob(f"*/{glob.escape(blend.name)}"))
    others.discard(blend)
    if any(_is_namesake(other, level) for other in others):
        return False
    return _is_namesake(blend, level) or not level.exists() or (is_below and not others)


def _is_shared(scene: Any, level: Path) -> bool:
    others = (each.levelwire for each in bpy.data.scenes if each != scene and not each.library)
    return any(each.filepath and absolute(each.filepath) == level for each in others)


def objection(scene: Any, collection: str, level: Path, chosen_in: str) -> str:
    """Why the level may be another's. `chosen_in` names the .blend file that chose the path."""
    own, found = origin_of(scene, collection, level), read_origin(level)
    if found is None and level.is_file():
        return f"{level.name} was not exported from Blender"
    found = found or Origin()
    if found.blend and found.blend != own.blend:
        return f"{level.name} holds the level of {found.blend}"
    if not found.blend and bpy.data.is_saved and chosen_in != Path(bpy.data.filepath).name:
        if chosen_in:
            return f"{level.name} was chosen for {chosen_in}"
        if not _is_evidently_ours(level):
            return f"{level.name} may be the level of another .blend file"
    if (found.kind, found.name) == (own.kind, own.name):
        return ""
    if _is_shared(scene, level):
        return f"another scene is exported to {level.name} too"
    # A name that is no longer there has been changed.
    if found.name in (bpy.data.scenes if found.kind == "scene" else bpy.data.collections):
        return f'{level.name} holds the {found.kind} "{found.name}"'
    return ""


def objection_to_repeating(scene: Any) -> str:
    settings = scene.levelwire
    if not settings.filepath:
        return ""
    return objection(scene, settings.collection, absolute(settings.filepath), settings.chosen_in)
