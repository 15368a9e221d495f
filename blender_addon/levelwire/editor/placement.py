"""Where an object is, and how things stand when the level starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

from .blocks import has_logic


def _needs_evaluation(thing: Any) -> bool:
    parent = thing.parent
    follows = parent is not None and (thing.parent_type != "OBJECT" or parent.type == "CURVE")
    return bool(follows or thing.constraints or thing.rigid_body)


def world_matrix(thing: Any) -> Any:
    """Blender leaves `matrix_world` at the origin for what it does not show, so this avoids it."""
    if thing.is_evaluated or _needs_evaluation(thing):
        return thing.matrix_world
    if thing.parent is None:
        return thing.matrix_basis
    return world_matrix(thing.parent) @ thing.matrix_parent_inverse @ thing.matrix_basis


def _may_change(thing: Any) -> bool:
    if thing.animation_data or (thing.type == "LIGHT" and thing.data.animation_data):
        return True
    return _needs_evaluation(thing) or (thing.parent is not None and _may_change(thing.parent))


@contextmanager
def first_frame(scene: Any) -> Iterator[dict[Any, Any]]:
    """Each animated or constrained data-block, with a copy as it is at the scene's first frame.

    Moving the playhead would throw away the artist's changes that have no keyframe yet. So the
    copies are evaluated in a scene of their own, which also reaches what is hidden or excluded.
    """
    things = [each for each in bpy.data.objects if has_logic(each) and _may_change(each)]
    world = scene.world
    is_world_animated = world and any(
        each and each.animation_data for each in (world, world.node_tree)
    )
    if not (things or is_world_animated):
        yield {}
        return
    stage, probe = bpy.data.scenes.new("levelwire"), bpy.data.objects.new("levelwire", None)
    try:
        stage.world = world
        stage.collection.objects.link(probe)
        for number, thing in enumerate(things):
            constraint = probe.constraints.new("COPY_LOCATION")
            # Blender is slow to find a free name among many that are alike.
            constraint.name, constraint.target = str(number), thing
            if thing.type == "LIGHT":
                stage.collection.objects.link(thing)
        stage.frame_set(scene.frame_start)
        graph = stage.view_layers[0].depsgraph
        yield {each: each.evaluated_get(graph) for each in [*things, world] if each}
    finally:
        bpy.data.scenes.remove(stage)
        bpy.data.objects.remove(probe)
