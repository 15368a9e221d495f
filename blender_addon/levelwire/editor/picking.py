"""Finds what a click during Play has hit."""

import math
from typing import Any

import bpy
from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d

from .blocks import find
from .proxies import Proxy, nearest_proxy


def select_at(context: Any, at: tuple[int, int], proxies: list[Proxy]) -> tuple[Any, str]:
    """Returns the object, if any, and the name of the mesh that was hit, which may be a part's."""
    view = context.region, context.region_data, at
    origin, direction = region_2d_to_origin_3d(*view), region_2d_to_vector_3d(*view)
    bpy.ops.view3d.select(location=at, deselect_all=True)
    thing = context.active_object if context.selected_objects else None
    graph = context.evaluated_depsgraph_get()
    _, point, _, _, mesh, _ = context.scene.ray_cast(graph, origin, direction)
    # Blender cannot pick what only the add-on draws.
    proxy = nearest_proxy(proxies, origin, direction, (point - origin).length if mesh else math.inf)
    if proxy and (instance := find(context.view_layer.objects, proxy.instance)):
        for each in context.selected_objects:
            each.select_set(False)
        instance.select_set(True)
        context.view_layer.objects.active = instance
        return instance, proxy.part.name
    return thing, mesh.name if mesh else ""
