"""Lets the parts of a library override behave as they did in the instance that it replaced."""

from typing import Any

import bpy

from .marks import kit_of


def reference_of(block: Any) -> Any:
    return block.override_library.reference if block.override_library else None


def is_changed(part: Any, name: str) -> bool:
    """Whether the artist has given the override a value that its library does not have."""
    own, linked = part.get(name), (reference_of(part) or {}).get(name)
    if isinstance(own, bpy.types.ID):
        return linked is None or linked not in (own, reference_of(own))
    plain = [each.to_list() if hasattr(each, "to_list") else each for each in (own, linked)]
    return bool(plain[0] != plain[1])


class Overrides:
    def __init__(self) -> None:
        self._siblings: dict[Any, dict[str, Any]] = {}
        self.holders: dict[Any, Any] = {}  # For a part, the empty that has the instance's values.
        for thing in bpy.data.objects:
            if reference := reference_of(thing):
                root = thing.override_library.hierarchy_root
                self._siblings.setdefault(root, {})[reference.name] = thing
            if (kit := kit_of(thing)) and thing.levelwire.holds_override and thing.users_collection:
                self.holders |= dict.fromkeys([kit, *kit.all_objects], thing)

    def siblings_of(self, block: Any) -> dict[str, Any]:
        """The objects that were overridden with it, by their names in the library."""
        root = block.override_library.hierarchy_root if block.override_library else None
        return self._siblings.get(root, {}) if root else {}
