"""Draws the wires in the 3D view, and during Play the live values."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import Any

import bpy
import gpu
from mathutils import Vector

from ..core.findings import Place
from ..core.offsets import STILL, Offsets
from ..core.runtime import LiveComponent
from ..core.snapshot import Key
from ..core.wires import Terminal, Wire, Wiring, wires_of
from . import playing, wiring_cache
from .blocks import key_of
from .labels import draw_labels
from .proxies import draw_proxies
from .wire_shapes import WireBatch, point_on

_PLAIN = (0.30, 0.78, 1.0, 0.9)
_SELECTED = (1.0, 0.72, 0.20, 1.0)
_LIT = (0.25, 1.0, 0.35, 1.0)
_MOST_NAMED_WIRES = 300
_MOST_VALUES = 4
# An entity has these from the export, and they say nothing new.
_UNSHOWN = {"type", "blender_type", "x", "y", "z", "source", "color"}


class _Picture:
    """The wires of one wiring. Each batch is kept until what it shows has changed."""

    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring
        self._wires = wires_of(wiring.links)
        self._at_object: dict[Key, list[int]] = defaultdict(list)
        self._at_component: dict[str, list[int]] = defaultdict(list)
        self._of_pipe: dict[tuple[str, str, Place], list[int]] = defaultdict(list)
        for index, wire in enumerate(self._wires):
            for terminal in (wire.start, wire.end):
                self._at_object[terminal.object].append(index)
                self._at_component[terminal.name].append(index)
            for link in wire.links:
                self._of_pipe[link.end.name, link.input, link.place].append(index)
        self._batches: dict[str, tuple[object, WireBatch]] = {}
        self._hidden: frozenset[int] = frozenset()
        self._selected: frozenset[int] = frozenset()
        self._named: frozenset[int] = frozenset()  # Those of the selection that are drawn.
        self._offsets: Offsets = {}
        self.is_selection_known = False

    def _ends(self, wire: Wire) -> tuple[Any, Any]:
        return place_of(wire.start, self._offsets), place_of(wire.end, self._offsets)

    def _batch(self, name: str, depends_on: object, indices: Any) -> WireBatch:
        if name not in self._batches or self._batches[name][0] != depends_on:
            ends = [self._ends(self._wires[index]) for index in indices()]
            self._batches[name] = depends_on, WireBatch(ends)
        return self._batches[name][1]

    def _moved_batch(self, name: str, indices: Set[int]) -> WireBatch:
        return self._batch(name, (indices, self._offsets), lambda: indices)

    def _wires_at(self, names: Iterable[str]) -> set[int]:
        return {index for name in names for index in self._at_component.get(name, [])}

    def _look_at_selection(self, context: Any) -> None:
        hidden = self._at_object.keys() - set(map(key_of, context.visible_objects))
        self._hidden = frozenset(index for key in hidden for index in self._at_object[key])
        chosen = (self._at_object.get(key_of(thing), []) for thing in context.selected_objects)
        self._selected = frozenset(index for indices in chosen for index in indices) - self._hidden
        self.is_selection_known = True

    def draw(self, context: Any, session: playing.Session | None) -> None:
        if not self.is_selection_known:
            self._look_at_selection(context)
        self._offsets = offsets = session.poses.offsets if session else {}
        moving = self._wires_at(offsets)
        unseen = self._hidden | self._wires_at(name for name, it in offsets.items() if it is None)
        self._named = self._selected - unseen
        lit = {
            index
            for pipe in (session.lit if session else [])
            for index in self._of_pipe.get(pipe, [])
        }
        if not context.scene.levelwire.only_selected_wires:
            left_out = self._hidden | moving
            everything = range(len(self._wires))
            still = self._batch(
                "still", left_out, lambda: (it for it in everything if it not in left_out)
            )
            still.draw(context, _PLAIN, 1.5)
            self._moved_batch("moving", moving - unseen).draw(context, _PLAIN, 1.5)
        self._moved_batch("selected", self._named).draw(context, _SELECTED, 2.5)
        self._moved_batch("lit", lit - self._hidden).draw(context, _LIT, 3.5)

    def labels(self) -> Iterator[tuple[Any, list[str]]]:
        for index in sorted(self._named)[:_MOST_NAMED_WIRES]:
            wire = self._wires[index]
            text = f"{', '.join(wire.outputs)} → {', '.join(wire.inputs)}"
            yield point_on(*self._ends(wire), 0.5), [text]


def place_of(terminal: Terminal, offsets: Offsets) -> Any:
    return Vector(terminal.position) + Vector(offsets.get(terminal.name) or STILL)


_picture = _Picture(Wiring({}, []))


def after_update(*_arguments: Any) -> None:
    if not wiring_cache.is_own_change():
        _picture.is_selection_known = False


def _shows_wires(context: Any) -> bool:
    return bool(context.scene.levelwire.show_wires and context.space_data.overlay.show_overlays)


def draw_in_scene() -> None:
    global _picture
    context, session = bpy.context, playing.running()
    if session and (proxies := session.poses.proxies):
        draw_proxies(context, proxies)
    if not _shows_wires(context):
        return
    wiring = wiring_cache.current(context)
    if wiring is not _picture.wiring:
        _picture = _Picture(wiring)
    gpu.state.blend_set("ALPHA")
    _picture.draw(context, session)
    gpu.state.blend_set("NONE")


def lines_of(live: LiveComponent, *, has_moved: bool) -> list[str]:
    """Its states, or for a stand-in what it has received."""
    values = live.states or live.received
    shown = [name for name in values if name not in _UNSHOWN and (has_moved or name != "position")]
    words = {'"1"': "1", '""': "off"}
    return [
        f"{name} {words.get(values[name], values[name].strip(chr(34)))}"
        for name in shown[:_MOST_VALUES]
    ]


def _live_labels(session: playing.Session) -> Iterator[tuple[Any, list[str]]]:
    offsets, live = session.poses.offsets, session.runtime.components if session.runtime else {}
    for name, (terminal, _) in session.wiring.components.items():
        is_shown = name in live and offsets.get(name, True) is not None
        if lines := is_shown and lines_of(live[name], has_moved=name in offsets):
            yield place_of(terminal, offsets), lines


def draw_on_screen() -> None:
    context, session = bpy.context, playing.running()
    if session and context.space_data.overlay.show_overlays:
        draw_labels(context, _live_labels(session), (0.6, 1, 0.65, 1))
    if _shows_wires(context):
        draw_labels(context, _picture.labels(), (1, 1, 1, 1))
