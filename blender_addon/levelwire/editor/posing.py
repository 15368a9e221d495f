"""Shows where Play has moved things, and hides what it has destroyed.

Blender draws an evaluated copy of each object, which it never saves and makes anew from the
original on request. Only those copies are changed here, so no save, undo step or crash can keep a
trace of Play.
"""

from collections.abc import Iterator
from typing import Any

import bpy
from mathutils import Matrix, Vector

from ..core.runtime import LiveComponent
from ..core.snapshot import Key
from ..core.wires import Wiring
from . import wiring_cache
from .blocks import find, instanced_by, is_component, key_of
from .placement import world_matrix

_NOWHERE = Matrix.Diagonal((0, 0, 0, 1))
_STILL = 1e-4


def _is_hidden(name: str, live: dict[str, LiveComponent], *, is_preset: bool) -> bool:
    # A preset keeps its looks in the part `Body`.
    looks = live.get(f"{name}/Body" if is_preset else name)
    is_off = (
        looks and looks.type == "entity" and '""' in map(looks.states.get, ("visible", "active"))
    )
    return name not in live or bool(is_off)


def _position_of(component: LiveComponent) -> Any:
    try:
        x, y, z = map(float, component.states["position"].strip('"').split(","))
    except (KeyError, ValueError):
        return None
    return Vector((x, z, y)) if component.type == "entity" else None


def _with_scenery(thing: Any) -> Iterator[Any]:
    """A child that is a component has a place of its own in the level."""
    yield thing
    for child in thing.children:
        if not is_component(child):
            yield from _with_scenery(child)


def _posed(matrix: Any, offset: Any) -> Any:
    return _NOWHERE if offset is None else Matrix.Translation(offset) @ matrix


class Poses:
    def __init__(self) -> None:
        # How far each component has moved, by its name. None if it is hidden.
        self.offsets: dict[str, Any] = {}
        # An instance whose parts have changed is hidden, and these are drawn in its place.
        self.proxies: list[tuple[Key, Any]] = []
        self._matrices: dict[Key, Any] = {}
        self._shown: object = None

    def show(self, context: Any, wiring: Wiring, live: dict[str, LiveComponent]) -> None:
        self.offsets = {}
        for name, (terminal, owner) in wiring.components.items():
            if _is_hidden(name, live, is_preset=owner.type == "instance"):
                self.offsets[name] = None
            elif (position := _position_of(live[name])) is not None:
                offset = position - Vector(terminal.position)
                self.offsets |= {name: offset} if offset.length > _STILL else {}
        # An edit or an undo makes the copies anew.
        shown = self.offsets, wiring_cache.change_count(context)
        if shown != self._shown or not self._are_in_place(context):
            self._shown = shown
            self._pose(context, wiring)

    def _are_in_place(self, context: Any) -> bool:
        graph = context.evaluated_depsgraph_get()
        things = ((find(bpy.data.objects, key), matrix) for key, matrix in self._matrices.items())
        return all(it and it.evaluated_get(graph).matrix_world == matrix for it, matrix in things)

    def _pose(self, context: Any, wiring: Wiring) -> None:
        matrices, self.proxies = {}, []
        changed: dict[Key, list[str]] = {}
        for name in self.offsets:
            changed.setdefault(wiring.components[name][0].object, []).append(name)
        for key, names in changed.items():
            if not (thing := find(bpy.data.objects, key)):
                continue
            own = next((name for name in names if wiring.components[name][1].key == key), "")
            offset = self.offsets.get(own, Vector())
            for each in _with_scenery(thing):
                matrices[each] = _posed(world_matrix(each), offset)
            if offset is not None and names != [own]:
                matrices[thing] = _NOWHERE
                self._add_proxies(thing, thing.name, world_matrix(thing), offset)
        graph = context.evaluated_depsgraph_get()
        with wiring_cache.own_changes(context.view_layer):
            self._put_back_all_but(matrices)
            context.view_layer.update()
            for thing, matrix in matrices.items():
                copy = thing.evaluated_get(graph)
                # What is excluded has no copy, and this would be the original.
                if copy.is_evaluated:
                    copy.matrix_world = matrix
                    self._matrices[key_of(thing)] = copy.matrix_world.copy()

    def _add_proxies(self, instance: Any, name: str, matrix: Any, offset: Any) -> None:
        kit = instanced_by(instance)
        if not kit:
            return
        matrix = matrix @ Matrix.Translation(-kit.instance_offset)
        name += f"/{kit.name}" if instance.get("type") else ""
        for part in kit.all_objects:
            mover = part
            while mover.parent and not is_component(mover):
                mover = mover.parent
            own = self.offsets.get(f"{name}/{mover.name}", offset)
            if own is not None and not part.hide_viewport:
                placed = matrix @ world_matrix(part)
                self.proxies += [(key_of(part), _posed(placed, own))] * (part.type == "MESH")
                self._add_proxies(part, f"{name}/{part.name}", placed, own)

    def _put_back_all_but(self, kept: Any) -> None:
        for key in list(self._matrices):
            thing = find(bpy.data.objects, key)
            if thing not in kept:
                del self._matrices[key]
                if thing:
                    thing.update_tag(refresh={"OBJECT"})

    def put_back(self) -> None:
        self.offsets, self.proxies = {}, []
        # An object that has been renamed meanwhile is not found by its key.
        if any(find(bpy.data.objects, key) is None for key in self._matrices):
            for thing in bpy.data.objects:
                thing.update_tag(refresh={"OBJECT"})
        self._put_back_all_but(())
