"""Shows where Play has moved things, and hides what it has destroyed.

Blender draws an evaluated copy of each object, which it never saves and makes anew from the
original on request. Only those copies are changed here, so no save, undo step or crash can keep a
trace of Play.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import bpy
from mathutils import Matrix

from ..core.offsets import STILL, Offsets, changed_offsets
from ..core.runtime import Runtime
from ..core.snapshot import Key
from ..core.wires import Point, Wiring
from . import wiring_cache
from .blocks import find, key_of
from .proxies import Proxy, proxies_of

_NOWHERE = Matrix.Diagonal((0, 0, 0, 1))


class _Copies:
    """The evaluated copies, until Blender next evaluates any."""

    def __init__(self) -> None:
        self._at_rest: dict[Key, Any] = {}

    @cached_property
    def children(self) -> dict[Key, list[Key]]:
        """`Object.children` would search all objects for each parent."""
        found = defaultdict(list)
        for thing in bpy.data.objects:
            if thing.parent:
                found[key_of(thing.parent)].append(key_of(thing))
        return found

    def move(self, graph: Any, key: Key, offset: Point | None) -> Any:
        """Returns its matrix at rest, or None if Blender does not draw it."""
        thing = find(bpy.data.objects, key)
        copy = thing and thing.evaluated_get(graph)
        # What is excluded has no copy, and this would be the original.
        if not (copy and copy.is_evaluated):
            return None
        at_rest = self._at_rest.setdefault(key, copy.matrix_world.copy())
        copy.matrix_world = _NOWHERE if offset is None else Matrix.Translation(offset) @ at_rest
        return at_rest

    def put_back(self) -> None:
        things = [find(bpy.data.objects, key) for key in self._at_rest]
        # An object that has been renamed meanwhile is not found by its key.
        for thing in things if all(things) else bpy.data.objects:
            thing.update_tag(refresh={"OBJECT"})


class Poses:
    def __init__(self) -> None:
        # It is replaced and never changed, so that the overlay can tell what it has drawn.
        self.offsets: Offsets = {}
        self._wiring = Wiring({}, [])
        self._copies = _Copies()
        self._proxies: dict[Key, list[Proxy]] = {}
        self._evaluation: object = None

    @property
    def proxies(self) -> list[Proxy]:
        """An instance whose parts have changed is hidden, and these are drawn in its place."""
        return [proxy for proxies in self._proxies.values() for proxy in proxies]

    def show(self, context: Any, wiring: Wiring, runtime: Runtime) -> None:
        """Costs only as much as has changed, unless the scene has been touched."""
        names = runtime.take_changed()
        if wiring is not self._wiring:
            self._wiring, self.offsets, self._evaluation = wiring, {}, None
            names = set(wiring.components)
        if changed := changed_offsets(names, self.offsets, wiring, runtime.components):
            self.offsets = {
                name: it for name, it in (self.offsets | changed).items() if it != STILL
            }
        is_touched = self._evaluation != wiring_cache.evaluation(context)
        if not (changed or is_touched):
            return
        with wiring_cache.own_changes(context.view_layer):
            if is_touched:
                # What follows a moved copy, as by a constraint, may have been evaluated from it.
                self._put_back_copies()
                changed = self.offsets
            graph = context.evaluated_depsgraph_get()
            for key in {wiring.components[name][0].object for name in changed}:
                self._pose(graph, key)
        self._evaluation = wiring_cache.evaluation(context)

    def _scenery_of(self, key: Key) -> Iterator[Key]:
        """A child that is a component has a place of its own in the level."""
        for child in self._copies.children.get(key, []):
            if child not in self._wiring.names_at:
                yield child
                yield from self._scenery_of(child)

    def _pose(self, graph: Any, key: Key) -> None:
        own, *parts = self._wiring.names_at[key]
        offset = self.offsets.get(own, STILL)
        for child in self._scenery_of(key):
            self._copies.move(graph, child, offset)
        is_apart = offset is not None and any(name in self.offsets for name in parts)
        at_rest = self._copies.move(graph, key, None if is_apart else offset)
        self._proxies.pop(key, None)
        if is_apart and at_rest:
            self._proxies[key] = proxies_of(key, own, at_rest, self._wiring, self.offsets)

    def _put_back_copies(self) -> None:
        self._copies.put_back()
        self._copies, self._proxies = _Copies(), {}

    def rest(self) -> None:
        """Until the next `show`."""
        self._evaluation = None
        self._put_back_copies()

    def put_back(self) -> None:
        self.offsets = {}
        self._put_back_copies()
