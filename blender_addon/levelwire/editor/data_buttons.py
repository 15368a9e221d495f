"""Creates the file of a machine, rules, dialogue or visual script, and opens it in the editor."""

import atexit
import os
import webbrowser
from pathlib import Path
from typing import Any, ClassVar

import bpy
from bpy.props import StringProperty

from ..core.checking import CHOOSE_PROGRAM
from ..core.data_files import SUFFIXES, EditorServers, first_contents
from . import blocks
from .destination import absolute
from .settings import program

servers = EditorServers()
atexit.register(servers.stop)


def _level_folder() -> Path:
    level = bpy.context.scene.levelwire.filepath
    return absolute(level).parent if level else absolute("//")


def file_of(thing: Any) -> Path | None:
    """Where its property `file` leads."""
    written = thing.get("file")
    if not (isinstance(written, str) and written.isprintable() and written):
        return None
    library = (thing.override_library.reference if thing.override_library else thing).library
    if not (library or bpy.data.is_saved or Path(written).is_absolute()):
        return None
    return (_level_folder() / str(bpy.path.abspath(written, library=library))).resolve()


def _free_name(thing: Any) -> str:
    stem, suffix = bpy.path.clean_name(thing.name).lower(), SUFFIXES[thing["type"].strip()]
    names = (f"//{stem}{f'_{number}' * (number > 1)}{suffix}" for number in range(1, 10**6))
    return next(name for name in names if not absolute(name).exists())


class OpenDataFile(bpy.types.Operator):
    """Open this component's file in the editor, in your browser. A missing file is created"""

    bl_idname = "levelwire.open_data_file"
    bl_label = "Open in the Editor"
    bl_options: ClassVar = {"UNDO", "INTERNAL"}

    owner: StringProperty(options={"HIDDEN"})

    def execute(self, _context: Any) -> set[str]:
        thing = next(each for each in bpy.data.objects if each.name_full == self.owner)
        if bpy.data.is_saved and not thing.get("file"):
            blocks.set_value(thing, "file", _free_name(thing))
            thing.update_tag()
        file = file_of(thing)
        if file is None:
            self.report({"ERROR"}, "Save the .blend file first: the new file goes beside it")
            return {"CANCELLED"}
        # The editor can play the level only if that is in its folder too.
        near = [_level_folder().resolve(), absolute("//").resolve()]
        folder = (
            Path(os.path.commonpath(near))
            if all(it.drive == file.drive for it in near)
            else file.parent
        )
        if folder not in file.parents or not any(it in file.parents for it in near):
            folder = file.parent
        try:
            if not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                with file.open("x", encoding="utf-8") as new:
                    new.write(first_contents(thing["type"].strip(), file.stem))
            webbrowser.open(servers.address_of(program(), folder, file))
        except OSError as error:
            hint = f" ({CHOOSE_PROGRAM})" if error.filename == program() else ""
            self.report({"ERROR"}, f"Cannot open {file.name}: {error}{hint}")
        return {"FINISHED"}


CLASSES = [OpenDataFile]
