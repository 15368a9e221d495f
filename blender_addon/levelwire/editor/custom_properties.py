"""Reads the custom properties and scripts of a data-block."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
from idprop.types import IDPropertyArray, IDPropertyGroup

from ..core.files import path_from
from ..core.findings import Place, Report
from ..core.snapshot import Given, Key, Owner, Script, ZeroOrOne
from .blocks import is_missing, is_script_name, key_of, own_properties, role_of_whole_number

# Text may start with two slashes too, so a path is told by its ending.
_FILE = re.compile(r"//\S.*(\.\w{1,10}|[/\\])")


def _flattened(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, IDPropertyGroup):
        for inner, member in value.items():
            yield from _flattened(f"{name}.{inner}", member)
    else:
        yield name, value


class PropertyReader:
    def __init__(
        self, report: Report, folder: Path | None, poses: dict[Any, Any], *, link_scripts: bool
    ) -> None:
        """`folder` is where the level will be, if one is being written."""
        self._poses = poses
        self._folder = folder
        self._report = report
        self._link_scripts = link_scripts
        self._scripts: dict[Key, Script] = {}

    def posed(self, block: Any) -> Any:
        """The data-block as it is when the level starts."""
        return self._poses.get(block, block)

    def owner(self, block: Any, kind: str) -> Owner:
        owner = Owner(kind, key_of(block))
        self._refuse_if_missing(block, owner)
        for outer, whole in own_properties(block):
            posed = dict(_flattened(outer, self.posed(block).get(outer)))
            for name, value in _flattened(outer, whole):
                can_be_animated = isinstance(value, int | float | IDPropertyArray)
                self._add_property(owner, block, name, posed[name] if can_be_animated else value)
        return owner

    def located(self, text: str, block: Any, owner: Owner, *, is_path: bool) -> str:
        """In Blender `//` is the folder of the .blend file. A level's paths start from its own."""
        if self._folder is None or not text.startswith("//") or not text.isprintable():
            return text
        library = (block.override_library.reference if block.override_library else block).library
        file = Path(bpy.path.abspath(text.replace("\\", "/"), library=library))
        if not (is_path or _FILE.fullmatch(text)):
            return text
        if not (library or bpy.data.is_saved):
            message = f'"{text}" starts from the folder of this file, which has none yet'
            self._report.error(Place.of(owner), message, "save the file first")
        return path_from(self._folder, file.resolve()) + "/" * text.endswith(("/", "\\"))

    def _refuse_if_missing(self, block: Any, owner: Owner) -> None:
        if is_missing(block):
            self._report.error(
                Place.of(owner),
                f'"{block.name}" is missing from {block.library.filepath}',
                "mend the link with File > External Data > Find Missing Files",
            )

    def _add_property(self, owner: Owner, block: Any, name: str, value: Any) -> None:
        place = Place.of(owner)
        if name == "type" and isinstance(value, str):
            owner.type = value.strip()
        elif name == "type":
            self._report.error(place, 'the property "type" must be text')
        elif isinstance(value, bpy.types.Text) and is_script_name(name):
            self._refuse_if_missing(value, owner)
            owner.scripts.append(self._script(value))
        elif value is None and is_script_name(name):
            self._report.warn(place, f'the property "{name}" has no Text')
        elif value is None:
            owner.emptied.add(name)
        elif (given := self._given(block, name, value)) is not None:
            if isinstance(value, str):
                given = self.located(value, block, owner, is_path=name == "file")
            owner.properties[name] = given
            if isinstance(value, bpy.types.Text) and is_script_name(name.lower()):
                self._report.warn(place, f'"{name}" is no script', 'write "script" in lower case')
            elif isinstance(value, str) and is_script_name(name) and value in bpy.data.texts:
                message = f'"{name}" is only the name of a Text, so it is no script'
                self._report.warn(place, message, "use Add Script in the levelwire panel")
        else:
            self._report.warn(place, f'the property "{name}" is left out: a level cannot hold it')

    def _given(self, block: Any, name: str, value: Any) -> Given | None:
        if isinstance(value, bpy.types.Object):
            return key_of(value)
        if isinstance(value, bpy.types.ID):
            return str(value.as_string() if isinstance(value, bpy.types.Text) else value.name)
        if isinstance(value, IDPropertyArray):
            return tuple(number + 0 for number in value)
        if type(value) is int and value in (0, 1):
            return ZeroOrOne(value, role_of_whole_number(block, name))
        return value if isinstance(value, str | int | float) else None

    def _script(self, text: Any) -> Script:
        key = key_of(text)
        if key not in self._scripts:
            self._scripts[key] = self._read_script(text, key)
        return self._scripts[key]

    def _read_script(self, text: Any, key: Key) -> Script:
        in_blender = Script(key, text.as_string().replace("\r\n", "\n").removeprefix("\ufeff"))
        if not text.filepath or text.is_in_memory:
            return in_blender
        if text.is_dirty:
            if text.is_modified:
                message = "it has been changed both in Blender and in its file"
                self._report.warn(Place(text=key), message, "the copy in Blender is exported")
            return in_blender
        # Blender's copy is stale if the file has been edited since.
        file = Path(bpy.path.abspath(text.filepath, library=text.library)).resolve()
        try:
            source = file.read_text(encoding="utf-8-sig")
        except OSError as error:
            message = f"cannot read {file}: {error.strerror}"
            self._report.warn(Place(text=key), message, "the copy in Blender is exported")
        except UnicodeDecodeError:
            self._report.error(Place(text=key), f"{file} is not UTF-8", "save it as UTF-8")
        else:
            return Script(key, source, file if self._link_scripts else None)
        return in_blender
