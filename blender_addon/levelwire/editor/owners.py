"""Reads objects and collections, with the prefabs that they instance."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import bpy
from mathutils import Matrix

from ..core.connections import with_objects
from ..core.copies import typed_names
from ..core.findings import Place, Report
from ..core.parameters import needs_of, open_parameters
from ..core.scopes import Namer
from ..core.snapshot import Asset, Key, Owner
from ..core.standing import has_ports, standing
from .blocks import has_logic, instanced_by, key_of, script_slots
from .connections import read_connection, stored_on
from .custom_properties import PropertyReader
from .marks import aliases_of, kit_of
from .overrides import Overrides, is_changed, reference_of
from .placement import world_matrix


class OwnerReader:
    def __init__(self, properties: PropertyReader, report: Report) -> None:
        self._properties = properties
        self._report = report
        self.plain = properties.owner
        self._assets: dict[Key, Asset | None] = {}
        self.reached: dict[Any, None] = {}  # Every object that was looked at, scenery too.

    @cached_property
    def _overrides(self) -> Overrides:
        return Overrides()

    def object(self, thing: Any) -> Owner:
        owner = self._properties.owner(thing, "object")
        owner.aliases = {name: it and key_of(it) for name, it in aliases_of(thing).items()}
        owner.connections = [read_connection(stored) for stored in stored_on(thing)]
        if collection := instanced_by(thing):
            asset = self.asset(collection, owner)
            # Scenery makes no prefab, which would only hide a preset of its name.
            owner.asset = asset if asset and (asset.parts or asset.collection.scripts) else None
        if thing.name.startswith("[") and "]" in thing.name:
            source = thing.name[1 : thing.name.rindex("]")]
            owner.derived["source"] = self._properties.located(source, thing, owner, is_path=True)
        if thing.type == "LIGHT":
            light = self._properties.posed(thing).data
            owner.derived["color"] = tuple(round(c * light.energy / 10, 6) for c in light.color)
        owner.derived["blender_type"] = thing.type
        if thing.override_library:
            self._follow_override(thing, owner)
        return owner

    def collection(self, collection: Any) -> Owner:
        owner = self._properties.owner(collection, "collection")
        owner.type, owner.homes = "", {key_of(collection)}
        if collection.override_library:
            self._name_siblings(collection, owner)
        return owner

    def given_to_override(self, part: Any, owner: Owner) -> tuple[Owner, list[str]] | None:
        """The instance that the override replaced, and which of the part's values it gives."""
        holder = self._overrides.holders.get(part) if part.override_library else None
        if holder is None:
            return None
        names = [name for name in open_parameters(owner) if name in holder]
        given = self._properties.owner(holder, "object")
        return given, [name for name in names if not is_changed(part, name)]

    def _follow_override(self, part: Any, owner: Owner) -> None:
        self._name_siblings(part, owner)
        if owner.connections:
            siblings = self._overrides.siblings_of(part).values()
            overrides: dict[Key | None, Key] = {
                key_of(reference_of(it)): key_of(it) for it in siblings
            }
            owner.connections = [with_objects(each, overrides) for each in owner.connections]
        if found := self.given_to_override(part, owner):
            holder, names = found
            for name in names:
                owner.properties.pop(name, None)
                owner.emptied.discard(name)
                if name in holder.properties:
                    owner.properties[name] = holder.properties[name]
                else:
                    owner.emptied.add(name)

    def _name_siblings(self, block: Any, owner: Owner) -> None:
        siblings = self._overrides.siblings_of(block)
        for name, _, _ in typed_names(owner):
            if name in siblings:
                owner.aliases.setdefault(name, key_of(siblings[name]))

    def contents(self, things: Iterable[Any], inside: list[Any], origin: Any) -> list[Owner]:
        """Leaves out scenery. `inside` are the collections among them, the outer ones first."""
        things = list(things)
        self.reached |= dict.fromkeys(things)
        parts = {thing: self.object(thing) for thing in things if has_logic(thing)}
        for thing, owner in parts.items():
            matrix = world_matrix(self._properties.posed(thing))
            owner.transform = tuple(map(tuple, Matrix.Translation(-origin) @ matrix))
        for collection in reversed(inside):
            self._share(collection, parts)
        scripts = [self._made_real(thing, owner) for thing, owner in parts.items()]
        scripts += [self._in_place(collection, parts) for collection in inside]
        owners = [
            it for it in parts.values() if it.type or it.scripts or it.connections or it.asset
        ]
        known = set(map(id, owners))
        return owners + [each for each in scripts if each and id(each) not in known]

    def _share(self, collection: Any, parts: dict[Any, Owner]) -> None:
        """An object that stands in a collection has the defaults that its instances would."""
        for thing in collection.objects:
            if thing in parts:
                parts[thing].homes.add(key_of(collection))
        for thing in collection.all_objects if collection.keys() else []:
            owner = parts.get(thing)
            # A default may be `$OTHER$`, which is a default too.
            while owner and (unset := self._defaults_for(owner, collection)):
                owner.properties |= unset

    def _defaults_for(self, owner: Owner, collection: Any) -> dict[str, Any]:
        unset = [name for name in open_parameters(owner) if name not in owner.properties]
        if not any(name in collection for name in unset):
            return {}
        shared = self.collection(collection).properties
        return {name: shared[name] for name in unset if name in shared}

    def _made_real(self, thing: Any, owner: Owner) -> Owner | None:
        kit = kit_of(thing)
        if not kit or thing.levelwire.holds_override or not any(script_slots(kit).values()):
            return None
        collection = self.collection(kit)
        collection.aliases, collection.homes = dict(owner.aliases), set()
        return standing(collection, owner)

    def _in_place(self, collection: Any, parts: dict[Any, Owner]) -> Owner | None:
        if not any(script_slots(collection).values()):
            return None
        owner = self.collection(collection)
        holder = self._overrides.holders.get(collection)
        if holder in parts and kit_of(holder) == collection:
            # A second override has a numbered name, which no connection to its ports knows.
            return standing(owner, parts[holder], (reference_of(collection) or collection).name)
        unset = [name for name in needs_of(owner) if name not in owner.properties]
        if unset and not collection.override_library:
            message = f"its script runs only in instances, since ${unset[0]}$ is not set"
            self._report.warn(Place.of(owner), message, "set it on the collection")
            return None
        # Ports make it a component, which needs a name that no object has.
        taken = bpy.data.objects.keys() if has_ports(owner) else []
        name = Namer(taken, " ").take(collection.name)
        return standing(owner, Owner("collection", Key(name, owner.key.library)))

    def asset(self, collection: Any, instancer: Owner) -> Asset | None:
        key = key_of(collection)
        if key not in self._assets:
            self._assets[key] = None
            inside = list(collection.children_recursive)
            parts = self.contents(collection.all_objects, inside, collection.instance_offset)
            for part in parts:
                part.homes.add(key)
            self._assets[key] = Asset(self.collection(collection), parts)
        if self._assets[key] is None:
            self._report.error(Place.of(instancer), f'the collection "{key}" contains itself')
        return self._assets[key]
