"""Takes a snapshot of a scene."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
from idprop.types import IDPropertyArray, IDPropertyGroup
from mathutils import Matrix, Vector

from ..core.findings import Place, Report
from ..core.snapshot import Asset, Given, Key, Owner, Script, Snapshot, ZeroOrOne
from .blocks import is_missing, is_script_name, key_of, role_of_whole_number
from .placement import may_be_misplaced, world_matrix


@dataclass(frozen=True)
class Options:
    use_selection: bool = False
    use_visible: bool = False
    collection: str = ""
    use_world: bool = True
    use_ambient_light: bool = False
    link_scripts: bool = True


def _belongs_to_an_addon(block: Any, name: str, value: Any) -> bool:
    if not isinstance(value, IDPropertyGroup | list):
        return False
    known = block.bl_rna.properties.get(name)
    return name.startswith(("cycles", "_RNA_UI")) or (known is not None and known.is_runtime)


def _flattened(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, IDPropertyGroup):
        for inner, member in value.items():
            yield from _flattened(f"{name}.{inner}", member)
    else:
        yield name, value


def _world_colour(world: Any) -> tuple[float, ...]:
    for node in world.node_tree.nodes if world.use_nodes else []:
        if node.type == "BACKGROUND":
            colour, strength = node.inputs["Color"], node.inputs["Strength"]
            return tuple(round(c * strength.default_value, 6) for c in colour.default_value[:3])
    return tuple(world.color)


class Reader:
    def __init__(self, view_layer: Any, options: Options, report: Report) -> None:
        self._view_layer = view_layer
        self._options = options
        self._report = report
        self._assets: dict[Key, Asset | None] = {}
        self._scripts: dict[Key, Script] = {}

    def scene(self, scene: Any) -> Snapshot:
        snapshot = Snapshot([])
        collection = self._options.collection
        if collection and collection not in bpy.data.collections:
            self._report.error(Place(), f'there is no collection "{collection}"')
            return snapshot
        members = set(bpy.data.collections[collection].all_objects) if collection else None
        sources = self._prefab_sources(scene) if members is None else set()
        for thing in scene.objects:
            reason = self._reason_to_leave_out(thing, members, sources)
            if not reason and (owner := self._part(thing, Vector())):
                snapshot.objects.append(owner)
            snapshot.left_out[key_of(thing)] = reason or "it has no type"
        if scene.world and self._options.use_world:
            snapshot.world = self.owner(scene.world, "world")
        if scene.world and self._options.use_ambient_light:
            snapshot.ambient_light = _world_colour(scene.world)
        return snapshot

    def _prefab_sources(self, scene: Any) -> set[Any]:
        """Artists keep the originals of their instances in an excluded collection."""
        waiting, instanced = list(scene.objects), set()
        while waiting:
            collection = waiting.pop().instance_collection
            if collection and collection not in instanced:
                instanced.add(collection)
                waiting += collection.all_objects
        parts = {thing for collection in instanced for thing in collection.all_objects}
        return parts - set(self._view_layer.objects) if parts else parts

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
            owner.asset = self._asset(thing.instance_collection, owner)
        if thing.name.startswith("[") and "]" in thing.name:
            owner.derived["source"] = thing.name[1 : thing.name.rindex("]")]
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

    def owner(self, block: Any, kind: str) -> Owner:
        owner = Owner(kind, key_of(block))
        self._refuse_if_missing(block, owner)
        for outer, whole in block.items():
            if not _belongs_to_an_addon(block, outer, whole):
                for name, value in _flattened(outer, whole):
                    self._add_property(owner, block, name, value)
        return owner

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
        elif value is not None and (given := self._given(block, name, value)) is not None:
            owner.properties[name] = given
            if isinstance(value, bpy.types.Text) and is_script_name(name.lower()):
                self._report.warn(place, f'"{name}" is no script', 'write "script" in lower case')
        elif value is not None:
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
        if not text.filepath or text.is_in_memory or text.is_dirty:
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
            return Script(key, source, file if self._options.link_scripts else None)
        return in_blender
