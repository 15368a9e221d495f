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
from .duplicating import follow_duplication
from .notes import Change
from .reshaping import follow_join, follow_separation
from .unpacking import follow_make_real, follow_override

# The most undo steps that Blender keeps.
_MOST_STEPS = 256


@dataclass(frozen=True, eq=False)
class _Step:
    scene: str
    fingerprint: int  # Of the scene as the tool left it.
    number: int
    change: Change


_steps: deque[_Step] = deque(maxlen=_MOST_STEPS)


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


def _has_own_undo_step(change: Change) -> bool:
    """Replacing an object changes data-blocks that the tool left alone.

    An undo does not restore those unless a step records them, and they would point at freed memory.
    """
    return bool(change.gone)


def _soon(action: Callable[[], object]) -> None:
    """A handler must not call operators, and they need a window."""

    def run() -> None:
        with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
            action()

    if not bpy.app.background:
        bpy.app.timers.register(run)


def follow(change: Change, scene: Any, view_layer: Any) -> None:
    settings, fingerprint = scene.levelwire, _fingerprint(scene)
    # What was undone before this change cannot be redone any more.
    for step in [it for it in _steps if it.scene == scene.name and it.number > settings.followed]:
        _steps.remove(step)
    if _apply(change, scene, view_layer):
        settings.followed += 1
        _steps.append(_Step(scene.name, fingerprint, settings.followed, change))
        if _has_own_undo_step(change):
            _soon(partial(bpy.ops.ed.undo_push, message="Keep the Logic"))


def _pass_over(step: _Step, go_on: Any) -> None:
    if _fingerprint(bpy.context.scene) == step.fingerprint:
        # There may be no step before the tool's.
        (go_on if go_on.poll() else bpy.ops.ed.redo)()


def follow_again(scene: Any, view_layer: Any, go_on: Any) -> None:
    """For when undo or redo has arrived at a tool's step. `go_on` is that operator."""
    fingerprint = _fingerprint(scene)
    step = next((each for each in _steps if each.fingerprint == fingerprint), None)
    if step and _has_own_undo_step(step.change):
        _soon(partial(_pass_over, step, go_on))
    elif step and _apply(step.change, scene, view_layer):
        scene.levelwire.followed = step.number


def forget() -> None:
    _steps.clear()
