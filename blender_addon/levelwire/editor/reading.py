"""Takes a snapshot of a scene."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

from ..core.copies import settle_copies
from ..core.findings import Place, Report, some_of
from ..core.snapshot import Snapshot
from .blocks import has_logic, key_of
from .custom_properties import PropertyReader
from .kits import Kits
from .oversights import report_oversights, warn_of_shared_world
from .owners import OwnerReader

_HIDDEN = "it is hidden"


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


class Reader:
    def __init__(
        self,
        view_layer: Any,
        options: Options,
        report: Report,
        folder: Path | None = None,
        poses: dict[Any, Any] | None = None,
    ) -> None:
        """An export gives `folder` and `poses`. The panels and the overlay need neither."""
        self._view_layer = view_layer
        self._options = options
        self._report = report
        self._is_export = folder is not None
        self._properties = PropertyReader(
            report, folder, poses or {}, link_scripts=options.link_scripts
        )
        self.owners = OwnerReader(self._properties, report)
        self.owner, self.object = self._properties.owner, self.owners.object

    def scene(self, scene: Any) -> Snapshot:
        limit = self._options.collection
        if limit and limit not in bpy.data.collections:
            self._report.error(Place(), f'there is no collection "{limit}"')
            return Snapshot([])
        root = bpy.data.collections[limit] if limit else scene.collection
        kits, members = Kits(scene, self._view_layer, limit), set(root.all_objects)
        reasons = {each: self._reason_to_leave_out(each, members, kits) for each in scene.objects}
        things = [thing for thing, reason in reasons.items() if not reason]
        collections = dict.fromkeys([*([root] if limit else []), *root.children_recursive])
        inside = [each for each in collections if self._is_in_level(each, reasons, kits)]
        snapshot = Snapshot(self.owners.contents(things, inside, Vector()))
        for thing, reason in reasons.items():
            why_not = "its collection has no components" if thing.instance_collection else ""
            snapshot.left_out[key_of(thing)] = reason or why_not or "it has no type"
        if scene.world and self._options.use_world:
            snapshot.world = self.owner(scene.world, "world")
        if scene.world and self._options.use_ambient_light:
            snapshot.ambient_light = _world_colour(self._properties.posed(scene.world))
        owners = snapshot.all_owners()
        settle_copies(owners, self._report)
        if self._is_export:
            self._refuse_if_empty(snapshot)
            self._warn_of_hidden(scene, reasons)
            kits.warn_of_unseen(set(things), self._report)
            if snapshot.world and self._options.collection:
                warn_of_shared_world(scene, self._options.collection, self._report)
            report_oversights(scene, list(self.owners.reached), owners, self._report)
        return snapshot

    def _reason_to_leave_out(self, thing: Any, members: set[Any], kits: Kits) -> str:
        options, layer = self._options, self._view_layer
        if thing in kits.originals:
            return "it is a part of an instanced collection, so pick an instance"
        if thing not in members:
            return f'it is not in the collection "{options.collection}"'
        if options.use_visible and not thing.visible_get(view_layer=layer):
            return _HIDDEN
        if options.use_selection and not thing.select_get(view_layer=layer):
            return "it is not selected"
        return ""

    def _is_in_level(self, collection: Any, reasons: dict[Any, str], kits: Kits) -> bool:
        if len(collection.all_objects):
            return any(reasons.get(thing) == "" for thing in collection.all_objects)
        return not (self._options.use_selection or kits.is_kit(collection))

    def _refuse_if_empty(self, snapshot: Snapshot) -> None:
        options, world = self._options, snapshot.world
        if snapshot.objects:
            return
        if options.use_selection:
            self._report.error(Place(), "no component or script is selected")
        elif options.collection:
            self._report.error(Place(), f'"{options.collection}" has no component or script')
        elif not (world and (world.type or world.scripts)):
            hint = "give an object a type in its levelwire panel"
            self._report.error(Place(), "the level has no component or script", hint)

    def _warn_of_hidden(self, scene: Any, reasons: dict[Any, str]) -> None:
        """Objects are often hidden only to get them out of the way."""
        names = [it.name for it, reason in reasons.items() if reason == _HIDDEN and has_logic(it)]
        if names:
            message = f"it is limited to visible objects, so the level lacks {some_of(names)}"
            self._report.warn(Place("scene", key_of(scene)), message)
