"""Data-blocks and their custom properties, alike on every Blender."""

import re
from pathlib import Path
from typing import Any

import bpy
from idprop.types import IDPropertyGroup

from ..core.snapshot import Key, Role
from .connections import stored_on
from .marks import kit_of

HAS_CHECKBOXES = bpy.app.version >= (3, 5)

# Some English words hold "script" by chance.
_SCRIPT = re.compile(r"(?<![Tt]ran)(?<![Mm]anu)script(?!ion|ive|ors?\b)")
_NO_LIMIT = 2**31 - 1


def key_of(block: Any) -> Key:
    return Key(block.name, block.library.name if block.library else "")


def find(blocks: Any, key: Key) -> Any:
    first = blocks.get(key.name)
    if first is None or key_of(first) == key:
        return first
    return next((block for block in blocks if key_of(block) == key), None)


def is_missing(block: Any) -> bool:
    """Blender puts an empty stand-in where it cannot find a linked data-block."""
    library = block.library
    if library is None or hasattr(block, "is_missing"):
        return library is not None and block.is_missing
    return not (library.packed_file or Path(bpy.path.abspath(library.filepath)).exists())


def is_script_name(name: str) -> bool:
    return _SCRIPT.search(name) is not None


def script_slots(block: Any) -> dict[str, Any]:
    """To a Text, or to None where none is picked yet."""
    return {
        name: value
        for name, value in block.items()
        if is_script_name(name) and (value is None or isinstance(value, bpy.types.Text))
    }


def _belongs_to_an_addon(block: Any, name: str, value: Any) -> bool:
    if not isinstance(value, IDPropertyGroup | list):
        return False
    known = block.bl_rna.properties.get(name)
    return name.startswith(("cycles", "_RNA_UI")) or (known is not None and known.is_runtime)


def own_properties(block: Any) -> list[tuple[str, Any]]:
    """The custom properties that the artist has made."""
    return [(name, it) for name, it in block.items() if not _belongs_to_an_addon(block, name, it)]


def instanced_by(thing: Any) -> Any:
    return thing.instance_collection if thing.instance_type == "COLLECTION" else None


def is_component(thing: Any) -> bool:
    return bool(thing.get("type") or instanced_by(thing) or kit_of(thing))


def has_logic(thing: Any) -> bool:
    """False for what is surely scenery."""
    names = (name for name in thing.keys() if name == "type" or "script" in name.lower())
    is_marked = kit_of(thing) or len(stored_on(thing))
    return bool(instanced_by(thing) or any(names) or is_marked or is_missing(thing))


def path_of(name: str) -> str:
    """What a layout calls a custom property."""
    return f'["{bpy.utils.escape_identifier(name)}"]'


def note_age(*_arguments: Any) -> None:
    """Saving a file with a later Blender leaves its checkboxes whole numbers."""
    if bpy.data.is_saved and tuple(bpy.data.version) < (3, 5):
        for scene in bpy.data.scenes:
            scene.levelwire.was_old = True


def is_editable(block: Any, name: str) -> bool:
    """A library override forgets changes to other properties, and any that are added."""
    if block.override_library is None:
        return True
    return name in block and bool(block.is_property_overridable_library(path_of(name)))


def replace_property(block: Any, name: str, value: Any) -> None:
    block.pop(name, None)
    block[name] = value
    block.property_overridable_library_set(path_of(name), True)


def role_of_whole_number(block: Any, name: str) -> Role:
    """Limits of 0 and 1 are how a checkbox is made without a type for it."""
    limits = block.id_properties_ui(name).as_dict() if name in block else {"max": _NO_LIMIT}
    if (limits.get("min"), limits.get("max")) == (0, 1):
        return Role.TRUTH
    is_old = not HAS_CHECKBOXES or any(scene.levelwire.was_old for scene in bpy.data.scenes)
    if block.library:
        is_old = tuple(block.library.version) < (3, 5)
    return Role.UNKNOWN if is_old and limits.get("max") == _NO_LIMIT else Role.NUMBER


def set_pointer(block: Any, name: str, target: Any, id_type: str) -> None:
    replace_property(block, name, target)
    # Without this, later versions show the field blank. Earlier ones have no such setting.
    if bpy.app.version >= (4, 0):
        block.id_properties_ui(name).update(id_type=id_type)


def set_value(block: Any, name: str, value: str | bool | int | float | list[float]) -> None:
    replace_property(block, name, value)
    if isinstance(value, bool) and not HAS_CHECKBOXES:
        block.id_properties_ui(name).update(min=0, max=1)
    elif isinstance(value, int) and not isinstance(value, bool):
        # Any limit tells it from a checkbox.
        block.id_properties_ui(name).update(max=_NO_LIMIT - 1)
