"""Plain copies of an object's logic, which outlive the object and any undo."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import bpy
from idprop.types import IDPropertyArray, IDPropertyGroup

from ..core.snapshot import Key
from .blocks import find, has_logic, instanced_by, key_of, own_properties, replace_property
from .connections import add_connection, fields_of, stored_on
from .marks import aliases_of, set_alias
from .placement import world_matrix


@dataclass(frozen=True)
class _Pointer:
    blocks: str  # Such as "objects", in `bpy.data`.
    key: Key


@cache
def _blocks_of(type_name: str) -> str:
    kind = getattr(bpy.types, type_name)
    lists = (each for each in bpy.data.bl_rna.properties if each.type == "COLLECTION")
    return next(
        str(each.identifier)
        for each in lists
        if issubclass(kind, getattr(bpy.types, each.fixed_type.identifier))
    )


def _plain(value: Any) -> Any:
    if isinstance(value, bpy.types.ID):
        return _Pointer(_blocks_of(value.bl_rna.identifier), key_of(value))
    if isinstance(value, IDPropertyGroup):
        return {name: _plain(member) for name, member in value.items()}
    return list(map(_plain, value)) if isinstance(value, IDPropertyArray | list) else value


def _live(value: Any) -> Any:
    if isinstance(value, _Pointer):
        return find(getattr(bpy.data, value.blocks), value.key)
    if isinstance(value, dict):
        return {name: _live(member) for name, member in value.items()}
    return list(map(_live, value)) if isinstance(value, list) else value


@dataclass(frozen=True)
class Kept:
    """A custom property with its limits, by which a checkbox is known before Blender 3.5."""

    value: Any
    limits: dict[str, Any]

    @staticmethod
    def of(block: Any, name: str) -> "Kept":
        value = block[name]
        limits = block.id_properties_ui(name).as_dict() if type(value) in (int, float) else {}
        if bpy.app.version >= (4, 0) and isinstance(value, bpy.types.ID):
            limits = {"id_type": value.id_type}
        return Kept(_plain(value), limits)

    def put(self, block: Any, name: str) -> None:
        value = _live(self.value)
        replace_property(block, name, value)
        if self.limits and value is not None:
            block.id_properties_ui(name).update(**self.limits)


def values_of(thing: Any) -> dict[str, Any]:
    return {name: _plain(value) for name, value in own_properties(thing)}


def connections_of(thing: Any) -> list[Any]:
    return [{name: _plain(it) for name, it in fields_of(each).items()} for each in stored_on(thing)]


def size_of(thing: Any) -> int:
    """A join makes it larger, and a separation smaller."""
    parts = ("vertices", "splines", "bones")
    return sum(len(getattr(thing.data, each, ())) for each in parts)


@dataclass(frozen=True)
class Note:
    key: Key
    has_logic: bool
    properties: dict[str, Kept]
    aliases: dict[str, Any]
    connections: list[Any]
    instanced: Key | None
    matrix: Any
    size: int

    @staticmethod
    def of(thing: Any) -> "Note":
        collection = instanced_by(thing)
        return Note(
            key_of(thing),
            has_logic(thing),
            {name: Kept.of(thing, name) for name, _ in own_properties(thing)},
            {name: _plain(target) for name, target in aliases_of(thing).items()},
            connections_of(thing),
            collection and key_of(collection),
            world_matrix(thing).copy(),
            size_of(thing),
        )

    @property
    def values(self) -> dict[str, Any]:
        return {name: kept.value for name, kept in self.properties.items()}

    def put(self, thing: Any) -> None:
        for name, kept in self.properties.items():
            kept.put(thing, name)
        for name, target in self.aliases.items():
            set_alias(thing, name, _live(target))
        for fields in self.connections:
            add_connection(thing, _live(fields))

    def replace_with(self, heir: Any) -> None:
        """Points at `heir` whatever pointed at the noted object, which has left the scene."""
        # Blender keeps a deleted object for as long as something points at it.
        old = find(bpy.data.objects, self.key)
        if old and old != heir and not old.users_collection:
            old.user_remap(heir)
            bpy.data.objects.remove(old)

    def stand_in(self, home: Any) -> Any:
        """An empty in the collection `home`, with the noted object's name, place and logic."""
        empty = bpy.data.objects.new(self.key.name, None)
        home.objects.link(empty)
        empty.matrix_world = self.matrix
        self.put(empty)
        self.replace_with(empty)
        empty.name = self.key.name
        return empty


@dataclass(frozen=True)
class Change:
    """One step in which a scene has gained or lost objects."""

    notes: dict[Key, Note]  # From before it.
    selected: list[Key]  # Before it.
    active: Key | None
    edited: list[Key]  # Those in edit mode.
    gone: set[Key]
    added: list[Key]
