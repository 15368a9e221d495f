"""Follows up a change to the scene, and keeps that work through undo and redo.

Blender takes a tool's undo step before an add-on can react, so that step lacks the follow-up.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import bpy

from .blocks import key_of
from .connections import is_connected
from .duplicating import follow_duplication
from .notes import Change
from .reshaping import follow_join, follow_separation
from .unpacking import follow_make_real, follow_override, made_real

# The most undo steps that Blender keeps.
_MOST_STEPS = 256


@dataclass(frozen=True, eq=False)
class _Step:
    scene: str
    fingerprint: int  # Of the scene as the tool left it.
    number: int
    change: Change
    has_own_undo_step: bool


_steps: deque[_Step] = deque(maxlen=_MOST_STEPS)
_waiting: list[Callable[[], None]] = []


def _fingerprint(scene: Any) -> int:
    return hash((scene.name, scene.levelwire.followed, frozenset(scene.objects.keys())))


def _apply(change: Change, scene: Any, view_layer: Any) -> bool:
    things = {key_of(each): each for each in scene.objects}
    return (
        follow_make_real(change, things, view_layer)
        or follow_override(change, things, scene)
        or follow_join(change, things)
        or follow_separation(change, things)
        or follow_duplication(change, things, view_layer)
    )


def _needs_own_undo_step(change: Change, scene: Any) -> bool:
    """Replacing an object, or a connected instance, changes data-blocks that the tool left alone.

    An undo does not restore those unless a step records them, and they would point at freed memory.
    """
    things = {key_of(each): each for each in scene.objects}
    return bool(change.gone) or any(is_connected(it) for it, _ in made_real(change, things))


def _soon(action: Callable[[], object]) -> None:
    """A handler must not call operators, and they need a window."""

    def run() -> None:
        _waiting.clear()
        with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
            action()

    if not bpy.app.background:
        _waiting.append(run)
        bpy.app.timers.register(run)


def is_busy() -> bool:
    """Whether a tool's follow-up has yet to be written to the undo history."""
    return any(map(bpy.app.timers.is_registered, _waiting))


def follow(change: Change, scene: Any, view_layer: Any) -> None:
    settings, fingerprint = scene.levelwire, _fingerprint(scene)
    # What was undone before this change cannot be redone any more.
    for step in [it for it in _steps if it.scene == scene.name and it.number > settings.followed]:
        _steps.remove(step)
    has_own_undo_step = _needs_own_undo_step(change, scene)
    if _apply(change, scene, view_layer):
        settings.followed += 1
        _steps.append(_Step(scene.name, fingerprint, settings.followed, change, has_own_undo_step))
        if has_own_undo_step:
            _soon(partial(bpy.ops.ed.undo_push, message="Keep the Logic"))


def _pass_over(step: _Step, go_on: Any) -> None:
    if _fingerprint(bpy.context.scene) == step.fingerprint:
        # There may be no step before the tool's.
        (go_on if go_on.poll() else bpy.ops.ed.redo)()


def follow_again(scene: Any, view_layer: Any, go_on: Any) -> None:
    """For when undo or redo has arrived at a tool's step. `go_on` is that operator."""
    fingerprint = _fingerprint(scene)
    step = next((each for each in _steps if each.fingerprint == fingerprint), None)
    if step and step.has_own_undo_step:
        _soon(partial(_pass_over, step, go_on))
    elif step and _apply(step.change, scene, view_layer):
        scene.levelwire.followed = step.number


def forget() -> None:
    _steps.clear()
