"""How far Play has moved each component, and which it has hidden."""

import math

from .runtime import LiveComponent
from .wires import Point, Wiring

# By the component's name. None if it is hidden, and missing if it is where it started.
Offsets = dict[str, Point | None]
STILL = (0.0, 0.0, 0.0)


def _position_of(entity: LiveComponent) -> Point | None:
    try:
        x, y, z = map(float, entity.states["position"].strip('"').split(","))
    except (KeyError, ValueError):
        return None
    return x, z, y


def offset_of(name: str, wiring: Wiring, live: dict[str, LiveComponent]) -> Point | None:
    if name not in live:
        return None
    terminal, owner = wiring.components[name]
    # A prefab keeps its looks in the part `Body`.
    looks = live.get(f"{name}/Body" if owner.type == "instance" else name)
    if not (looks and looks.type == "entity"):
        return STILL
    if '""' in map(looks.states.get, ("visible", "active")):
        return None
    start = wiring.bodies.get(name) if owner.type == "instance" else terminal.position
    position = _position_of(looks)
    # The level has each place only as well as Blender's 32 bits and six decimals give it.
    if not (start and position) or math.dist(start, position) < 1e-3 + 1e-6 * math.hypot(*start):
        return STILL
    return tuple(now - before for now, before in zip(position, start, strict=True))


def changed_offsets(
    names: set[str], before: Offsets, wiring: Wiring, live: dict[str, LiveComponent]
) -> Offsets:
    """Those that differ from `before`, now that the runtime has told of these names."""
    wholes = names | {name.removesuffix("/Body") for name in names}
    found = {name: offset_of(name, wiring, live) for name in wholes if name in wiring.components}
    return {name: offset for name, offset in found.items() if offset != before.get(name, STILL)}
