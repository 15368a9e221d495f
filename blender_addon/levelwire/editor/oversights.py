"""Reports what looks like logic, but is in a place from which it is not exported."""

from collections.abc import Iterable, Iterator
from typing import Any

import bpy
from idprop.types import IDPropertyArray

from ..core.findings import Place, Report, some_of
from ..core.parameters import needs_of
from ..core.snapshot import Owner
from .blocks import has_logic, instanced_by, is_script_name, key_of, script_slots
from .marks import held_parts, kit_of, lost_script, marks_of
from .notes import values_of

_IN_PANEL = "see the object's levelwire panel"


def _place(thing: Any) -> Place:
    return Place("object", key_of(thing))


def _warn_of_slips(block: Any, place: Place, report: Report) -> None:
    """Of an object or the world."""
    kind = block.get("type")
    if isinstance(kind, str) and not kind.strip():
        report.warn(place, "its type is blank, so it is no component")
    if kind and isinstance(block.get("position"), IDPropertyArray):
        message = 'its property "position" is read with Y up, not in Blender\'s axes'
        report.warn(place, message, "remove it, and move the object")
    for name, value in block.items():
        if kind is None and name != "type" and name.strip().lower() == "type":
            report.warn(place, f'"{name}" gives it no type', 'call the property "type"')
        if isinstance(value, bpy.types.Text) and not is_script_name(name.lower()):
            if "<-" in value.as_string():
                message = f'the Text in "{name}" does not run as a script'
                report.warn(place, message, 'put "script" in the name of the property')
        elif isinstance(value, str) and is_script_name(name.lower()) and "<-" in value:
            message = f'"{name}" holds no Text, so it does not run as a script'
            report.warn(place, message, "use Add Script in the levelwire panel")


def _warn_of_misplaced(block: Any, what: str, place: Place, report: Report) -> None:
    """Of a data-block that can be no component."""
    for name in block.keys():
        if name.strip().lower() == "type" or script_slots(block).get(name):
            report.warn(place, f'"{name}" is ignored on {what}', "put it on an object")


def _node_sources(tree: Any, seen: set[Any]) -> Iterator[Any]:
    if tree is None or tree in seen:
        return
    seen.add(tree)
    for node in tree.nodes:
        yield node.bl_idname
        yield from (getattr(each, "default_value", None) for each in node.inputs)
        yield from _node_sources(getattr(node, "node_tree", None), seen)


def _modifier_inputs(modifier: Any) -> list[Any]:
    """Later versions of Blender keep the inputs of geometry nodes apart from the modifier."""
    if not hasattr(modifier, "properties"):
        return list(modifier.values())
    inputs = modifier.properties.inputs
    return [getattr(getattr(inputs, each), "value", None) for each in inputs.keys()]


def _scattered_by(thing: Any) -> Iterator[Any]:
    """The objects and collections of which it makes instances that have no names."""
    if thing.instance_type in ("VERTS", "FACES"):
        yield from thing.children
    for settings in (each.settings for each in thing.particle_systems):
        if settings.render_type == "OBJECT":
            yield settings.instance_object
        elif settings.render_type == "COLLECTION":
            yield settings.instance_collection
    for modifier in thing.modifiers:
        if modifier.type == "NODES" and modifier.node_group:
            sources = [*_node_sources(modifier.node_group, set()), *_modifier_inputs(modifier)]
            if "GeometryNodeInstanceOnPoints" in sources:
                yield from sources


def _logic_in(sources: Iterable[Any]) -> Iterator[str]:
    for source in sources:
        if isinstance(source, bpy.types.Collection):
            yield from _logic_in(source.all_objects)
        elif isinstance(source, bpy.types.Object):
            if source.get("type") or any(script_slots(source).values()):
                yield source.name
            elif collection := instanced_by(source):
                yield from _logic_in([collection])


def _has_lost_its_parts(thing: Any, name: str) -> bool:
    kit = kit_of(thing)
    if not (kit and thing.levelwire.holds_override):
        return thing.type == "EMPTY" and not has_logic(thing)
    # Make Local ends an override, and the parts go back to their own values.
    own = (
        values_of(part) for part in kit.all_objects if name in part and not part.override_library
    )
    return any(values[name] != values_of(thing)[name] for values in own)


def _warn_of_former_instances(things: list[Any], owners: list[Owner], report: Report) -> None:
    """Make Instances Real leaves an empty, whose properties no longer reach the parts."""
    needed = {name for owner in owners for name in needs_of(owner)}
    held = held_parts(things)
    for thing in things:
        for name in sorted(needed.intersection(thing.keys())):
            if _has_lost_its_parts(thing, name):
                message = f"its ${name}$ does not reach its parts, since it is no instance any more"
                report.warn(_place(thing), message, "set it on the parts, and remove it here")
        if message := lost_script(thing, held):
            hint = "keep or duplicate the empty that was the instance together with its parts"
            report.warn(_place(thing), message, hint)


def warn_of_shared_world(scene: Any, collection: str, report: Report) -> None:
    """Slices that each include the world run its scripts once each, if they are loaded together."""
    if not any(script_slots(scene.world).values()):
        return
    for other in scene.collection.children_recursive:
        for exporter in getattr(other, "exporters", []) if other.name != collection else []:
            # Of all exporters, only levelwire's has this option.
            if getattr(exporter.export_properties, "use_world", False):
                message = f'its script is also in the level of "{other.name}", and would run twice'
                hint = "turn off Include World in all exporters but one"
                report.warn(Place("world", key_of(scene.world)), message, hint)
                return


def report_oversights(scene: Any, things: list[Any], owners: list[Owner], report: Report) -> None:
    """`things` are the objects that the export reaches, and `owners` what it made of them."""
    for thing in things:
        place, marks = _place(thing), marks_of(thing)
        _warn_of_slips(thing, place, report)
        if thing.data is not None:
            what = f'its {thing.type.lower()} data "{thing.data.name}"'
            _warn_of_misplaced(thing.data, what, place, report)
        if marks and marks.notice:
            (report.error if marks.is_blocking else report.warn)(place, marks.notice, _IN_PANEL)
        if scattered := list(_logic_in(_scattered_by(thing))):
            message = f"its scattered copies of {some_of(scattered)} are not in the level"
            report.warn(place, message, "use Object > Apply > Make Instances Real")
    _warn_of_former_instances(things, owners, report)
    place = Place("scene", key_of(scene))
    for block in (scene, scene.collection):
        _warn_of_misplaced(block, "a scene", place, report)
    for collection in scene.collection.children_recursive:
        if "type" in collection:
            message = '"type" is ignored on a collection'
            report.warn(Place("collection", key_of(collection)), message, "put it on an object")
    if scene.world:
        _warn_of_slips(scene.world, Place("world", key_of(scene.world)), report)
    if scene.background_set and (behind := list(_logic_in(scene.background_set.objects))):
        message = f"the level lacks {some_of(behind)} of the background scene"
        report.warn(place, message, "link their collection into this scene")
