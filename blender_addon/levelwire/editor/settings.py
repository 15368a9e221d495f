"""What is remembered: the export's settings in the scene, and the program in the preferences."""

import dataclasses
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty

from ..core.catalog import stock_types
from ..core.schema import SchemaError, Type, read_schema
from .reading import Options

# As an extension, the package has a longer name.
_ADDON = __name__.rsplit(".", 2)[0]
# A selection changes with the next click, so it is not remembered.
OPTION_NAMES = [
    field.name for field in dataclasses.fields(Options) if field.name != "use_selection"
]


def path_options(*others: str) -> set[str]:
    """From Blender 4.5, a path must declare that it may start with `//`."""
    return {*others, *(["PATH_SUPPORTS_BLEND_RELATIVE"] if bpy.app.version >= (4, 5) else [])}


class ExportOptions:
    use_visible: BoolProperty(name="Visible Objects", description="Leave out hidden objects")
    collection: StringProperty(name="Collection", description="Export only what is in it")
    use_world: BoolProperty(
        name="World", description="Export the world's scripts and level data", default=True
    )
    use_ambient_light: BoolProperty(
        name="Ambient Light", description="Export the world's colour as an ambient_light"
    )
    link_scripts: BoolProperty(
        name="Link Script Files",
        description="Name a saved Text's file in place of its text, if it has no parameters",
        default=True,
    )

    def export_options(self) -> Options:
        return Options(**{name: getattr(self, name) for name in OPTION_NAMES})


class SceneSettings(bpy.types.PropertyGroup, ExportOptions):
    filepath: StringProperty(
        name="Level",
        description="Where the last export went",
        subtype="FILE_PATH",
        options=path_options(),
        update=lambda settings, _context: settings.note_choice(),
    )
    chosen_in: StringProperty(description="What this file was called when the level was chosen")
    export_on_save: BoolProperty(
        name="Export on Save", description="Repeat the last export whenever this file is saved"
    )
    schema: StringProperty(
        name="Schema",
        description="The engine's types, as a JSON file",
        subtype="FILE_PATH",
        options=path_options(),
    )
    show_wires: BoolProperty(
        name="Show Wires", description="Draw connections and pipes in the 3D view", default=True
    )
    only_selected_wires: BoolProperty(
        name="Only the Selection's", description="Draw only the wires of the selected objects"
    )

    followed: IntProperty(description="Numbers the last change that the add-on has followed up")
    was_old: BoolProperty(description="The file began before Blender had checkboxes")

    def note_choice(self) -> None:
        self.chosen_in = Path(bpy.data.filepath).name

    def schema_path(self) -> Path | None:
        return Path(bpy.path.abspath(self.schema)) if self.schema else None

    def engine_types(self) -> tuple[dict[str, Type], str]:
        """With the reason, if the schema cannot be read."""
        path = self.schema_path()
        try:
            return read_schema(path) if path else {}, ""
        except SchemaError as error:
            return {}, str(error)

    def known_types(self) -> dict[str, Type]:
        """An engine's schema has those of the stock types that the engine defines."""
        return self.engine_types()[0] or stock_types()


class Preferences(bpy.types.AddonPreferences):
    bl_idname = _ADDON

    program: StringProperty(
        name="levelwire Program",
        description="What checks and plays levels. If empty, levelwire is looked for in PATH",
        subtype="FILE_PATH",
        options=path_options(),
    )

    def draw(self, _context: Any) -> None:
        self.layout.prop(self, "program")


def program() -> str:
    addon = bpy.context.preferences.addons.get(_ADDON)
    chosen = addon.preferences.program if addon else ""
    return str(bpy.path.abspath(chosen) or "levelwire")
