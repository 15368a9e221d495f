"""Keeps an instance's values and script through Make Instances Real and library overrides."""

from collections import defaultdict
from typing import Any

import bpy
from mathutils import Matrix

from ..core.copies import stem_of, typed_names
from ..core.findings import Report, some_of
from ..core.parameters import needs_of, open_parameters
from ..core.snapshot import Key, Owner
from ..core.substitution import parameter_in
from .blocks import find, has_logic, instanced_by, key_of, script_slots
from .connections import follow_parts, is_connected, pointers_in, stored_on
from .marks import aliases_of, leave_notice, set_alias
from .notes import Change, Kept, values_of
from .overrides import reference_of
from .placement import world_matrix
from .reading import Options, Reader


def _by_path(instance: Any, kit: Any, copies: dict[Any, Any]) -> dict[str, Any]:
    """The copies of the kit's parts, by what a connection to the instance calls those parts."""
    start = f"{kit.name}/" if instance.get("type") else ""
    return {start + part.name: copy for part, copy in copies.items()}


class _Unpacker:
    """Blender does not say which copy it made of which part, so they are matched here."""

    def __init__(self, added: list[Any], view_layer: Any) -> None:
        self._reader = Reader(view_layer, Options(), Report())
        self._unmatched: dict[str, list[Any]] = defaultdict(list)
        for thing in sorted(added, key=lambda each: (len(each.name), each.name)):
            self._unmatched[stem_of(thing.name)].append(thing)

    def _take_copy(self, part: Any, matrix: Any) -> Any:
        candidates, values = self._unmatched[stem_of(part.name)], values_of(part)

        def distance(copy: Any) -> tuple[float, int]:
            far = (world_matrix(copy).translation - matrix.translation).length
            own = values_of(copy)
            return round(far, 3), sum(own.get(name) != value for name, value in values.items())

        copy = min(candidates, key=distance, default=None)
        if copy:
            candidates.remove(copy)
        return copy

    def unpack(self, instance: Any, kit: Any, matrix: Any, around: dict[Any, Any]) -> None:
        """`around` has the copies of the parts of the collections that this one is inside."""
        matrix = matrix @ Matrix.Translation(-kit.instance_offset)
        parts = [part for part in kit.all_objects if has_logic(part)]
        found = {part: self._take_copy(part, matrix @ world_matrix(part)) for part in parts}
        copies = {part: copy for part, copy in found.items() if copy}
        has_script = any(script_slots(kit).values())
        moved: set[str] = set()
        for part, copy in copies.items():
            owner = self._reader.object(part)
            self._rewire(owner, part, copy, around | copies)
            for name in open_parameters(owner):
                moved.update(self._give(name, copy, instance, kit, copies))
            if has_script:
                copy.levelwire.part_of = kit.name
        follow_parts(instance, _by_path(instance, kit, copies))
        for part, copy in copies.items():
            if inner := instanced_by(part):
                self.unpack(copy, inner, matrix @ world_matrix(part), around | copies)
        if has_script:
            instance.levelwire.kit = kit
            for part, copy in found.items():
                set_alias(instance, part.name, copy)
        kept = {*needs_of(self._reader.owner(kit, "collection"))}
        kept |= {*needs_of(self._reader.object(instance))}
        # What stayed would look as if it still counted.
        for name in moved - kept if "type" not in instance else []:
            instance.pop(name, None)
        self._note_losses(instance, kit, [part.name for part in parts if part not in copies])

    @staticmethod
    def _note_losses(instance: Any, kit: Any, parts: list[str]) -> None:
        scripted = [it.name for it in kit.children_recursive if any(script_slots(it).values())]
        losses = [f"made no copy of {some_of(parts)}"] if parts else []
        losses += [f"left out the script of {some_of(scripted)}"] if scripted else []
        if losses:
            notice = f"Make Instances Real {', and '.join(losses)}"
            leave_notice(instance, notice, is_blocking=bool(scripted))

    @staticmethod
    def _give(name: str, copy: Any, instance: Any, kit: Any, copies: dict[Any, Any]) -> list[str]:
        """The instance's value goes first, then the part's, then the collection's.

        Returns the names of the instance's properties that were used.
        """
        source = name
        if name not in instance and copy.get(name) is None:
            source = parameter_in(kit.get(name)) or name
        if source in instance:
            other = parameter_in(instance[source])
            used = other if other and other in instance else source
            Kept.of(instance, used).put(copy, name)
            if other == "THIS":
                copy[name] = instance
            return [source, used]
        if source in kit and copy.get(name) is None:
            Kept.of(kit, source).put(copy, name)
            if isinstance(kit[source], bpy.types.Object) and kit[source] in copies:
                copy[name] = copies[kit[source]]
        return []

    @staticmethod
    def _rewire(owner: Owner, part: Any, copy: Any, copies: dict[Any, Any]) -> None:
        # Of several nested instances of one collection, Blender wires all to the last.
        for name, value in part.items():
            if isinstance(value, bpy.types.Object) and value in copies:
                copy[name] = copies[value]
        for original, stored in zip(stored_on(part), stored_on(copy), strict=False):
            for holder, _ in pointers_in(original):
                target = getattr(original, holder)
                setattr(stored, holder, copies.get(target, target))
        named = {each.name: each for each in copies} | aliases_of(part)
        for name, _, _ in typed_names(owner):
            if named.get(name) in copies:
                set_alias(copy, name, copies[named[name]])


def made_real(change: Change, things: dict[Key, Any]) -> list[tuple[Any, Any]]:
    """The objects that are instances no more, each with its collection."""
    return [
        (things[key], kit)
        for key, note in change.notes.items()
        if note.instanced and key in things and not instanced_by(things[key])
        if (kit := find(bpy.data.collections, note.instanced))
    ]


def follow_make_real(change: Change, things: dict[Key, Any], view_layer: Any) -> bool:
    """Blender leaves the instance as an empty, and copies the parts with their defaults."""
    former = made_real(change, things)
    if not (former and change.added):
        return False
    unpacker = _Unpacker([things[key] for key in change.added], view_layer)
    for instance, kit in former:
        unpacker.unpack(instance, kit, world_matrix(instance), {})
    return True


def follow_override(change: Change, things: dict[Key, Any], scene: Any) -> bool:
    """Blender deletes the instance. An override cannot hold its values, so an empty does."""
    added, has_followed = {things[key] for key in change.added}, False
    overrides = [
        each
        for each in scene.collection.children_recursive
        if reference_of(each) and added.issuperset(each.all_objects)
    ]
    for note in (note for key, note in change.notes.items() if key in change.gone):
        kit = next((it for it in overrides if key_of(reference_of(it)) == note.instanced), None)
        old = find(bpy.data.objects, note.key)
        is_wired = note.connections or (old and is_connected(old))
        if kit and (note.properties or is_wired or any(script_slots(kit).values())):
            overrides.remove(kit)
            outer = (it for it in scene.collection.children_recursive if kit in set(it.children))
            home = next((it for it in outer if not it.override_library), scene.collection)
            holder = note.stand_in(home)
            holder.levelwire.kit, holder.levelwire.holds_override = kit, True
            copies = {reference_of(it): it for it in kit.all_objects if reference_of(it)}
            follow_parts(holder, _by_path(holder, reference_of(kit), copies))
            has_followed = True
    return has_followed
