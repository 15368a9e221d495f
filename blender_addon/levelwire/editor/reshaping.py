"""Keeps an object's logic, once, when its mesh is joined or separated."""

from typing import Any

from ..core.copies import stem_of
from ..core.findings import some_of
from ..core.snapshot import Key
from .blocks import has_logic, script_slots
from .marks import leave_notice
from .notes import Change, connections_of, size_of, values_of


def follow_join(change: Change, things: dict[Key, Any]) -> bool:
    """Blender keeps the custom properties of the active object, and drops all others."""
    if change.added or change.active not in things or change.active not in change.notes:
        return False
    joined = things[change.active]
    lost = [note for key, note in change.notes.items() if key in change.gone and note.has_logic]
    if not lost or size_of(joined) <= change.notes[change.active].size:
        return False
    for note in lost:
        if not has_logic(joined):
            note.put(joined)
            leave_notice(joined, f'it has the type and scripts of "{note.key}", joined into it')
        elif (note.values, note.connections) != (values_of(joined), connections_of(joined)):
            # One object cannot be both, and only the artist knows whether both are needed.
            notice = f'it holds the logic of a mesh joined into "{joined.name}": keep or delete it'
            leave_notice(note.stand_in(joined.users_collection[0]), notice, is_blocking=True)
            continue
        note.replace_with(joined)
    return True


def follow_separation(change: Change, things: dict[Key, Any]) -> bool:
    """Blender gives each piece all the custom properties, so a script would run once for each."""
    added, has_followed = [things[key] for key in change.added], False
    for key, note in change.notes.items():
        source = things.get(key)
        if not (
            source and note.has_logic and (key in change.edited or size_of(source) < note.size)
        ):
            continue
        alike = (each for each in added if stem_of(each.name) == stem_of(source.name))
        pieces = [each for each in alike if values_of(each).keys() == note.values.keys()]
        if not pieces:
            continue
        has_script = any(script_slots(source).values()) or bool(note.connections)
        for piece in pieces:
            piece.property_unset("levelwire")
            for name in ["type", *script_slots(piece)] if has_script else []:
                piece.pop(name, None)
        outcome = "is scenery" if has_script else "has its type too"
        names = some_of(piece.name for piece in pieces)
        leave_notice(source, f"what was separated from it {outcome}: {names}")
        has_followed = True
    return has_followed
