"""Wires objects that were duplicated together to each other, where their scripts say `@Name`."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..core.copies import stem_of, typed_names
from ..core.findings import Report
from ..core.snapshot import Key
from .blocks import has_logic
from .marks import aliases_of, set_alias
from .notes import Change
from .placement import world_matrix
from .reading import Options, Reader


def _by_stem(things: Iterable[Any]) -> dict[str, list[Any]]:
    """In the order of their places, which duplicates share even after they have been moved."""

    def order(thing: Any) -> tuple[list[float], str]:
        return [round(each, 3) for each in world_matrix(thing).translation], thing.name

    groups = defaultdict(list)
    for thing in sorted(filter(has_logic, things), key=order):
        groups[stem_of(thing.name)].append(thing)
    return groups


def follow_duplication(change: Change, things: dict[Key, Any], view_layer: Any) -> bool:
    added = _by_stem(things[key] for key in change.added)
    copies = {
        original.name: copy
        for stem, originals in _by_stem(things[k] for k in change.selected if k in things).items()
        if len(originals) == len(added[stem])
        for original, copy in zip(originals, added[stem], strict=True)
    }
    reader, has_followed = Reader(view_layer, Options(), Report()), False
    for copy in (each for each in copies.values() if not (each.library or each.override_library)):
        # Blender has already pointed the aliases of a copy of a copy at the new objects.
        known = aliases_of(copy)
        for name, _, _ in typed_names(reader.owner(copy, "object")):
            if name in copies and name not in known:
                set_alias(copy, name, copies[name])
                has_followed = True
    return has_followed
