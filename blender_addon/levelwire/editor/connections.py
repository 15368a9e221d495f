"""An object's connections, as Blender stores them."""

from collections.abc import Iterator
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, PointerProperty, StringProperty

from ..core.snapshot import Condition, Connection, Endpoint, Key


def _tell_of_edit(stored: Any, _context: Any) -> None:
    """Without this, neither the overlay nor Play would hear of it."""
    stored.id_data.update_tag(refresh={"OBJECT"})


_FIELD = {"override": {"LIBRARY_OVERRIDABLE"}, "update": _tell_of_edit}
# The fields that hold each endpoint's object, part and channel. The source's object is the owner.
ENDPOINTS = {
    "source": ("", "source_part", "output"),
    "target": ("target", "part", "input"),
    "value": ("value_object", "", ""),
    "condition": ("if_object", "if_part", "if_state"),
}


def _menu(name: str, end: str, *, of_parts: bool = False) -> Any:
    """A field that offers a list, and still takes a name that only the engine knows."""

    def search(connection: Any, context: Any, _typed: str) -> list[tuple[str, str]]:
        # The menus read the scene, and that needs this module.
        from .menus import channel_menu, part_menu

        holder, part, _ = ENDPOINTS[end]
        thing = getattr(connection, holder) if holder else connection.id_data
        if of_parts:
            return part_menu(context, thing)
        members = channel_menu(
            context, thing, getattr(connection, part), are_inputs=end == "target"
        )
        return [(member.name, member.description) for member in members]

    return StringProperty(name=name, search=search, search_options={"SUGGESTION"}, **_FIELD)


def _picker(name: str) -> Any:
    def is_offered(_connection: Any, thing: Any) -> bool:
        return bool(
            thing.get("type") or thing.instance_collection or thing.is_property_set("levelwire")
        )

    return PointerProperty(type=bpy.types.Object, name=name, poll=is_offered, **_FIELD)


_FIRES = [
    ("EMITS", "Fires", "Each time that the output emits. A state also emits at start-up"),
    ("RISES", "Turns On", "When the output turns true"),
    ("FALLS", "Turns Off", "When the output turns false"),
]
_SENDS = [
    ("PAYLOAD", "Its Payload", "What the output has emitted"),
    ("ON", "On", "1, which is true"),
    ("OFF", "Off", "Empty text, which is false"),
    ("TEXT", "A Value", "A number or a text"),
    ("OBJECT", "An Object", "The ID of a component"),
]
_TESTS = [
    ("NONE", "Always", ""),
    ("TRUE", "Is On", ""),
    ("FALSE", "Is Off", ""),
    *((sign, sign, "") for sign in ("==", "!=", "<", "<=", ">", ">=")),
]


class StoredConnection(bpy.types.PropertyGroup):
    source_part: _menu("Part", "source", of_parts=True)
    output: _menu("Output", "source")
    fires: EnumProperty(name="When It", items=_FIRES, **_FIELD)
    target: _picker("Target")
    part: _menu("Part", "target", of_parts=True)
    input: _menu("Input", "target")
    sends: EnumProperty(name="Send", items=_SENDS, **_FIELD)
    value: StringProperty(name="Value", **_FIELD)
    value_object: _picker("Object")
    delay: FloatProperty(name="Delay", description="In seconds", min=0, step=50, **_FIELD)
    test: EnumProperty(name="Only If", items=_TESTS, **_FIELD)
    if_object: _picker("Object")
    if_part: _menu("Part", "condition", of_parts=True)
    if_state: _menu("State", "condition")
    if_value: StringProperty(name="Value", **_FIELD)
    is_once: BoolProperty(name="Only Once", **_FIELD)


def stored_on(thing: Any) -> Any:
    """Reading `thing.levelwire` would add it to all the scenery."""
    return thing.levelwire.connections if thing.is_property_set("levelwire") else []


def fields_of(stored: Any) -> dict[str, Any]:
    return {name: getattr(stored, name) for name in StoredConnection.__annotations__}


def add_connection(thing: Any, fields: dict[str, Any]) -> Any:
    # Blender would lock the new connection's fields.
    if thing.override_library:
        thing.override_library.is_system_override = False
    marks = thing.levelwire
    stored = marks.connections.add()
    marks.active_connection = len(marks.connections) - 1
    for name, value in fields.items():
        setattr(stored, name, value)
    return stored


def pointers_in(stored: Any) -> Iterator[tuple[str, str]]:
    """The fields of each object that it points at, and of the part inside that."""
    return (
        (holder, part)
        for holder, part, _ in ENDPOINTS.values()
        if holder and getattr(stored, holder)
    )


def _endpoint(stored: Any, end: str) -> Endpoint:
    holder, *names = ENDPOINTS[end]
    thing = getattr(stored, holder) if holder else stored.id_data
    key = thing and Key(thing.name, thing.library.name if thing.library else "")
    return Endpoint(key, *(getattr(stored, name) if name else "" for name in names))


def read_connection(stored: Any) -> Connection:
    values = {"ON": "1", "OFF": "", "TEXT": stored.value, "OBJECT": _endpoint(stored, "value")}
    condition = Condition(_endpoint(stored, "condition"), stored.test, stored.if_value)
    return Connection(
        _endpoint(stored, "source"),
        _endpoint(stored, "target"),
        stored.fires,
        values.get(stored.sends),
        stored.delay,
        None if stored.test == "NONE" else condition,
        stored.is_once,
    )


def _split_path(path: str, parts: dict[str, Any]) -> tuple[Any, str]:
    """The object that the path starts with, if any, and the rest. A name may have a slash."""
    heads = (head for head in parts if f"{path}/".startswith(f"{head}/"))
    head = max(heads, key=len, default="")
    return parts.get(head), path[len(head) + 1 :]


def follow_parts(instance: Any, parts: dict[str, Any]) -> None:
    """For an instance whose parts have become objects: leads connections straight to those.

    `parts` has them by their paths from the instance.
    """
    for thing in (each for each in bpy.data.objects if not each.library):
        for stored in stored_on(thing):
            for holder, part in pointers_in(stored):
                if part and getattr(stored, holder) == instance:
                    heir, rest = _split_path(getattr(stored, part), parts)
                    if heir:
                        setattr(stored, holder, heir)
                        setattr(stored, part, rest)
    own, leaving = stored_on(instance), []
    for index, stored in enumerate(own):
        heir, rest = _split_path(stored.source_part, parts)
        if heir:
            add_connection(heir, fields_of(stored) | {"source_part": rest})
            leaving.append(index)
    for index in reversed(leaving):
        own.remove(index)


def is_connected(thing: Any) -> bool:
    """Whether any connection starts or ends at it."""
    everyone = (stored for each in bpy.data.objects for stored in stored_on(each))
    ends = (getattr(stored, holder) for stored in everyone for holder, _ in pointers_in(stored))
    return len(stored_on(thing)) > 0 or thing in ends
