"""Stands in for an instance part by part, for when Play has moved or destroyed some."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import bpy
import gpu
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix, Vector, bvhtree

from ..core.offsets import STILL, Offsets
from ..core.snapshot import Key
from ..core.wires import Point, Wiring
from . import wiring_cache
from .blocks import find, instanced_by, key_of
from .placement import world_matrix

_LIGHT = Vector((0.3, -0.5, 0.8)).normalized()
_batches: dict[Key, Any] = {}
_made_at = -1


@dataclass(frozen=True)
class Proxy:
    instance: Key
    part: Key
    matrix: Any


def proxies_of(key: Key, name: str, at_rest: Any, wiring: Wiring, offsets: Offsets) -> list[Proxy]:
    """For the instance with this key, which the level has by this name."""
    names = {*wiring.names_at[key]}

    def inside(instance: Any, name: str, matrix: Any, offset: Point) -> Iterator[Proxy]:
        if not (kit := instanced_by(instance)):
            return
        matrix = matrix @ Matrix.Translation(-kit.instance_offset)
        name += f"/{kit.name}" if instance.get("type") else ""
        for part in kit.all_objects:
            mover = part
            while mover.parent and f"{name}/{mover.name}" not in names:
                mover = mover.parent
            own = offsets.get(f"{name}/{mover.name}", offset)
            if own is not None and not part.hide_viewport:
                placed = matrix @ world_matrix(part)
                if part.type == "MESH":
                    yield Proxy(key, key_of(part), Matrix.Translation(own) @ placed)
                yield from inside(part, f"{name}/{part.name}", placed, own)

    return list(inside(find(bpy.data.objects, key), name, at_rest, offsets.get(name) or STILL))


def nearest_proxy(proxies: list[Proxy], origin: Any, direction: Any, reach: float) -> Proxy | None:
    """The first that this ray hits within `reach`."""
    nearest = None
    for proxy in proxies:
        if not (part := find(bpy.data.objects, proxy.part)):
            continue
        corners = [proxy.matrix @ vertex.co for vertex in part.data.vertices]
        tree = bvhtree.BVHTree.FromPolygons(
            corners, [face.vertices[:] for face in part.data.polygons]
        )
        distance = tree.ray_cast(origin, direction)[3]
        if distance is not None and distance < reach:
            nearest, reach = proxy, distance
    return nearest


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


def draw_proxies(context: Any, proxies: list[Proxy]) -> None:
    global _made_at
    if _made_at != (count := wiring_cache.change_count(context)):
        _made_at = count
        _batches.clear()
    shader = gpu.shader.from_builtin("SMOOTH_COLOR")
    gpu.state.depth_test_set("LESS_EQUAL")
    gpu.state.depth_mask_set(True)
    for proxy in proxies:
        key = proxy.part
        if key not in _batches:
            thing = find(bpy.data.objects, key)
            _batches[key] = thing and _batch_of(thing, shader)
        if _batches[key]:
            with gpu.matrix.push_pop():
                gpu.matrix.multiply_matrix(proxy.matrix)
                shader.bind()
                _batches[key].draw(shader)
    gpu.state.depth_mask_set(False)
    gpu.state.depth_test_set("NONE")
