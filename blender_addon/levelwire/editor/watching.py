"""Notices when Blender's own tools are about to lose or double logic, and follows them up.

Blender tells an add-on of no operator. So this compares the scene with what it was at the last
update, and knows each tool by what it leaves behind.
"""

from dataclasses import replace
from typing import Any

import bpy

from ..core.snapshot import Key
from . import follow_ups
from .blocks import has_logic, instanced_by, key_of
from .kits import remember_kits
from .notes import Change, Note


class _Watcher:
    def __init__(self) -> None:
        self.scene = 0  # The address of the scene that was last looked at.
        self.is_paused = False
        self._names: list[str] = []
        self._keys: dict[int, Key] = {}  # By address, which tells a renamed object from a new one.
        self._notes: dict[Key, Note] = {}
        self._selected: list[Key] = []
        self._active: Key | None = None

    def update(self, scene: Any, view_layer: Any) -> None:
        is_same_scene = scene.as_pointer() == self.scene
        if not is_same_scene or scene.objects.keys() != self._names:
            if is_same_scene:
                self._follow_change(scene, view_layer)
            self._look_at_all(scene)
        # The tools work on the selection, and only there can the artist change a property.
        active, selected = view_layer.objects.active, list(view_layer.objects.selected)
        self._active = active and key_of(active)
        self._selected = [key_of(each) for each in selected if each and has_logic(each)]
        for thing in [active, *selected]:
            if thing and (thing == active or has_logic(thing)):
                self._notes[key_of(thing)] = Note.of(thing)

    def _look_at_all(self, scene: Any) -> None:
        remember_kits(scene)
        self.scene, self._names = scene.as_pointer(), scene.objects.keys()
        self._keys = {each.as_pointer(): key_of(each) for each in scene.objects}
        # The Outliner can override an instance that is not selected.
        self._notes = {key_of(each): Note.of(each) for each in scene.objects if instanced_by(each)}

    def _follow_change(self, scene: Any, view_layer: Any) -> None:
        now = {each.as_pointer(): each for each in scene.objects}
        # Renaming an object does not always cause an update.
        renamed = {
            key: key_of(now[address]) for address, key in self._keys.items() if address in now
        }
        notes = [replace(note, key=renamed.get(key, key)) for key, note in self._notes.items()]
        change = Change(
            {note.key: note for note in notes},
            [renamed.get(key, key) for key in self._selected],
            self._active and renamed.get(self._active),
            edited=[key_of(each) for each in now.values() if each.mode == "EDIT"],
            gone={key for address, key in self._keys.items() if address not in now},
            added=[key_of(each) for address, each in now.items() if address not in self._keys],
        )
        if change.gone or change.added:
            follow_ups.follow(change, scene, view_layer)


_watcher = _Watcher()


def after_update(*arguments: Any) -> None:
    scene, view_layer = bpy.context.scene, bpy.context.view_layer
    is_other_scene = any(isinstance(it, bpy.types.Scene) and it != scene for it in arguments)
    if scene and view_layer and not (scene.library or is_other_scene or _watcher.is_paused):
        _watcher.update(scene, view_layer)


def look_away(*_arguments: Any) -> None:
    """What an undo changes is no tool's work."""
    _watcher.scene, _watcher.is_paused = 0, True


def _resume(go_on: Any) -> None:
    _watcher.is_paused = False
    if bpy.context.scene:
        follow_ups.follow_again(bpy.context.scene, bpy.context.view_layer, go_on)
    after_update()


def after_undo(*_arguments: Any) -> None:
    _resume(bpy.ops.ed.undo)


def after_redo(*_arguments: Any) -> None:
    _resume(bpy.ops.ed.redo)


def forget(*_arguments: Any) -> None:
    _watcher.scene, _watcher.is_paused = 0, False
    follow_ups.forget()
