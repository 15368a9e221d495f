"""The scene's wiring, which is read again only after a change."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

from ..core.findings import Report
from ..core.wires import Wiring, wiring_of
from .findings_list import redraw_all
from .reading import Options, Reader

_POLL_SECONDS = 0.5
_UNNOTICED_SECONDS = 0.02


class _Changes:
    """Counts the changes that may matter to a level."""

    def __init__(self) -> None:
        self.is_deaf = False
        self.evaluations = 0  # These include the add-on's own, and those for a new selection.
        self._count = 0
        self._polled_at = 0.0
        self._looks = 0

    def note(self) -> None:
        self._count += not self.is_deaf

    def count(self, context: Any) -> int:
        # Blender tells of no edit to a Text, and not of every new name.
        if time.monotonic() - self._polled_at > _POLL_SECONDS:
            texts = (text.as_string() for text in bpy.data.texts)
            looks = hash((context.scene.name_full, *bpy.data.objects.keys(), *texts))
            self._count += looks != self._looks
            self._looks, self._polled_at = looks, time.monotonic()
        return self._count


_changes = _Changes()


def change_count(context: Any) -> int:
    return _changes.count(context)


def evaluation(context: Any) -> object:
    """It differs once Blender may have made any of its evaluated copies anew."""
    graph = context.evaluated_depsgraph_get()
    return graph.as_pointer(), _changes.evaluations, change_count(context)


def forget(*_arguments: Any) -> None:
    _changes.note()


def after_update(_scene: Any, graph: Any) -> None:
    """A change of the selection updates the scene alone."""
    _changes.evaluations += 1
    if any(not isinstance(update.id, bpy.types.Scene) for update in graph.updates):
        _changes.note()


@contextmanager
def own_changes(view_layer: Any) -> Iterator[None]:
    """The updates that the code inside causes are no edits."""
    view_layer.update()
    _changes.is_deaf = True
    try:
        yield
        view_layer.update()
    finally:
        _changes.is_deaf = False


def is_own_change() -> bool:
    return _changes.is_deaf


def _redraw() -> None:
    redraw_all(bpy.context)


class _Cache:
    def __init__(self) -> None:
        self._wiring = Wiring({}, [])
        self._read = (-1, "")
        self._read_at = self._reading_seconds = 0.0

    def wiring(self, context: Any) -> Wiring:
        wanted, now = (change_count(context), context.scene.name_full), time.monotonic()
        if wanted == self._read:
            return self._wiring
        # In a big scene the wires may lag, so that dragging does not.
        pause = 10 * self._reading_seconds if self._reading_seconds > _UNNOTICED_SECONDS else 0
        if now - self._read_at > pause or wanted[1] != self._read[1] or bpy.app.background:
            self._wiring = wiring_of(
                Reader(context.view_layer, Options(), Report()).scene(context.scene)
            )
            self._read, self._read_at, self._reading_seconds = wanted, now, time.monotonic() - now
        elif not bpy.app.timers.is_registered(_redraw):
            bpy.app.timers.register(_redraw, first_interval=pause)
        return self._wiring


_cache = _Cache()


def current(context: Any) -> Wiring:
    """The same object for as long as nothing has changed."""
    return _cache.wiring(context)
