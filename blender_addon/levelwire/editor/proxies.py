"""Draws the parts of an instance one by one, for when Play has moved or destroyed some."""

from typing import Any

import bpy
import gpu
from gpu_extras.batch import batch_for_shader
from mathutils import Vector

from ..core.snapshot import Key
from . import wiring_cache
from .blocks import find

_LIGHT = Vector((0.3, -0.5, 0.8)).normalized()
_batches: dict[Key, Any] = {}
_made_at = -1


def _batch_of(thing: Any, shader: Any) -> Any:
    mesh, material = thing.data, thing.active_material
    mesh.calc_loop_triangles()
    colour = Vector(material.diffuse_color[:3] if material else (0.6, 0.6, 0.6))
    corners = [mesh.vertices[index].co for face in mesh.loop_triangles for index in face.vertices]
    shades = [
        (*colour * (0.55 + 0.35 * face.normal.dot(_LIGHT)), 1)
        for face in mesh.loop_triangles
        for _ in range(3)
    ]
    return batch_for_shader(shader, "TRIS", {"pos": corners, "color": shades}) if corners else None


def draw_proxies(context: Any, proxies: list[tuple[Key, Any]]) -> None:
    global _made_at
    if _made_at != (count := wiring_cache.change_count(context)):
        _made_at = count
        _batches.clear()
    shader = gpu.shader.from_builtin("SMOOTH_COLOR")
    gpu.state.depth_test_set("LESS_EQUAL")
    gpu.state.depth_mask_set(True)
    for key, matrix in proxies:
        if key not in _batches:
            thing = find(bpy.data.objects, key)
            _batches[key] = thing and _batch_of(thing, shader)
        if _batches[key]:
            with gpu.matrix.push_pop():
                gpu.matrix.multiply_matrix(matrix)
                shader.bind()
                _batches[key].draw(shader)
    gpu.state.depth_mask_set(False)
    gpu.state.depth_test_set("NONE")
