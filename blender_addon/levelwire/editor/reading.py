"""Takes a snapshot of a scene."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix, Vector

from ..core.findings import Place, Report
from ..core.parameters import needs_of
from ..core.snapshot import Asset, Key, Owner, Snapshot
from .blocks import is_missing, key_of, script_slots
from .custom_properties import PropertyReader
from .placement import may_be_misplaced, world_matrix


@dataclass(frozen=True)
class Options:
    use_selection: bool = False
    use_visible: bool = False
    collection: str = ""
    use_world: bool = True
    use_ambient_light: bool = False
    link_scripts: bool = True


def _world_colour(world: Any) -> tuple[float, ...]:
    # From Blender 5.0 a world always uses its nodes, and asking gives a warning.
    has_nodes = world.node_tree and (bpy.app.version >= (5, 0) or world.use_nodes)
    for node in world.node_tree.nodes if has_nodes else []:
        if node.type == "BACKGROUND":
            colour, strength = node.inputs["Color"], node.inputs["Strength"]
            return tuple(round(c * strength.default_value, 6) for c in colour.default_value[:3])
    return tuple(world.color)


def _instanced_in(scene: Any) -> set[Any]:
    waiting, instanced = list(scene.objects), set()
    while waiting:
        collection = waiting.pop().instance_collection
        if collection and collection not in instanced:
            instanced.add(collection)
            waiting += collection.all_objects
    return instanced


class Reader:
    def __init__(
        self, view_layer: Any, options: Options, report: Report, folder: Path | None = None
    ) -> None:
        self._view_layer = view_layer
        self._options = options
        self._report = report
        self._assets: dict[Key, Asset | None] = {}
        self._properties = PropertyReader(report, folder, link_scripts=options.link_scripts)
        self.owner = self._properties.owner

    def scene(self, scene: Any) -> Snapshot:
        snapshot = Snapshot([])
        collection = self._options.collection
        if collection and collection not in bpy.data.collections:
            self._report.error(Place(), f'there is no collection "{collection}"')
            return snapshot
        members = set(bpy.data.collections[collection].all_objects) if collection else None
        instanced = _instanced_in(scene)
        sources = self._prefab_sources(instanced)
        for thing in scene.objects:
            reason = self._reason_to_leave_out(thing, members, sources)
            if not reason and (owner := self._part(thing, Vector())):
                self._add_defaults(owner, thing, instanced)
                snapshot.objects.append(owner)
            why_not = "its collection has no components" if thing.instance_collection else ""
            snapshot.left_out[key_of(thing)] = reason or why_not or "it has no type"
        if self._options.use_selection and not snapshot.objects:
            self._report.error(Place(), "no component or script is selected")
        self._warn_of_idle_scripts(scene, instanced)
        if scene.world and self._options.use_world:
            snapshot.world = self.owner(scene.world, "world")
        if scene.world and self._options.use_ambient_light:
            snapshot.ambient_light = _world_colour(scene.world)
        return snapshot

    def _prefab_sources(self, instanced: set[Any]) -> set[Any]:
        """Artists keep the originals of their instances in an excluded collection."""
        others = (each for each in instanced if each.name != self._options.collection)
        parts = {thing for collection in others for thing in collection.all_objects}
        return parts - set(self._view_layer.objects) if parts else parts

    def _add_defaults(self, owner: Owner, thing: Any, instanced: set[Any]) -> None:
        """An original that is exported itself has what its instances would."""
        unset = [name for name in needs_of(owner) if name not in owner.properties]
        for collection in thing.users_collection if unset else []:
            shared = (
                self.owner(collection, "collection").properties if collection in instanced else {}
            )
            owner.properties |= {name: shared[name] for name in unset if name in shared}

    def _warn_of_idle_scripts(self, scene: Any, instanced: set[Any]) -> None:
        inside = {
            each for outer in [scene.collection, *instanced] for each in outer.children_recursive
        }
        for collection in sorted(inside - instanced, key=lambda each: str(key_of(each))):
            if any(script_slots(collection).values()):
                self._report.warn(
                    Place("collection", key_of(collection)),
                    "its script is left out: it runs only in instances of this collection",
                    "put it on an object",
                )

    def _reason_to_leave_out(self, thing: Any, members: set[Any] | None, sources: set[Any]) -> str:
        options, layer = self._options, self._view_layer
        if thing in sources:
            return "it is a part of an instanced collection, so pick an instance"
        if members is not None and thing not in members:
            return f'it is not in the collection "{options.collection}"'
        if options.use_visible and not thing.visible_get(view_layer=layer):
            return "it is hidden"
        if options.use_selection and not thing.select_get(view_layer=layer):
            return "it is not selected"
        return ""

    def _part(self, thing: Any, origin: Any) -> Owner | None:
        """None if it is only scenery."""
        names = (name for name in thing.keys() if name == "type" or "script" in name.lower())
        if not (thing.instance_collection or any(names) or is_missing(thing)):
            return None
        owner = self.object(thing)
        owner.transform = tuple(map(tuple, Matrix.Translation(-origin) @ world_matrix(thing)))
        return owner if owner.type or owner.scripts or owner.asset else None

    def object(self, thing: Any) -> Owner:
        owner = self.owner(thing, "object")
        if thing.instance_collection and thing.instance_type == "COLLECTION":
            asset = self._asset(thing.instance_collection, owner)
            # Scenery makes no prefab, which would only hide a preset of its name.
            owner.asset = asset if asset and (asset.parts or asset.collection.scripts) else None
        if thing.name.startswith("[") and "]" in thing.name:
            source = thing.name[1 : thing.name.rindex("]")]
            owner.derived["source"] = self._properties.located(source, thing, owner, is_path=True)
        if thing.type == "LIGHT":
            light = thing.data
            owner.derived["color"] = tuple(round(c * light.energy / 10, 6) for c in light.color)
        owner.derived["blender_type"] = thing.type
        if may_be_misplaced(thing, self._view_layer):
            self._report.warn(
                Place.of(owner),
                "it may be misplaced: Blender applies constraints only to what it shows",
                "show it, or apply its visual transform",
            )
        return owner

    def _asset(self, collection: Any, instancer: Owner) -> Asset | None:
        key = key_of(collection)
        if key not in self._assets:
            self._assets[key] = None
            parts = [
                self._part(thing, collection.instance_offset) for thing in collection.all_objects
            ]
            asset = Asset(self.owner(collection, "collection"), list(filter(None, parts)))
            asset.collection.type = ""
            self._assets[key] = asset
        if self._assets[key] is None:
            self._report.error(Place.of(instancer), f'the collection "{key}" contains itself')
        return self._assets[key]
