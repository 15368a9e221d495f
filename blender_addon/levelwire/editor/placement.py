"""Where an object is."""

from typing import Any


def _needs_evaluation(thing: Any) -> bool:
    parent = thing.parent
    follows = parent is not None and (thing.parent_type != "OBJECT" or parent.type == "CURVE")
    return bool(follows or thing.constraints or thing.rigid_body)


def world_matrix(thing: Any) -> Any:
    """Blender leaves `matrix_world` at the origin for what it does not show, so this avoids it."""
    if _needs_evaluation(thing):
        return thing.matrix_world
    if thing.parent is None:
        return thing.matrix_basis
    return world_matrix(thing.parent) @ thing.matrix_parent_inverse @ thing.matrix_basis


def may_be_misplaced(thing: Any, view_layer: Any) -> bool:
    if not _needs_evaluation(thing):
        return thing.parent is not None and may_be_misplaced(thing.parent, view_layer)
    return not thing.visible_get(view_layer=view_layer)
