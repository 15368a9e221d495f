"""What the add-on keeps on objects and collections, beside the artist's custom properties."""

from collections.abc import Iterable
from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

from .connections import StoredConnection


class Alias(bpy.types.PropertyGroup):
    """Its `name` is one that a script has as `@Name`."""

    target: PointerProperty(
        type=bpy.types.Object, name="Object", description="What this name means for this copy"
    )


class ObjectMarks(bpy.types.PropertyGroup):
    # Connections have no names. An override that went by names would keep only one added.
    connections: CollectionProperty(
        type=StoredConnection, override={"LIBRARY_OVERRIDABLE", "USE_INSERTION", "NO_PROPERTY_NAME"}
    )
    active_connection: IntProperty(name="Connection", override={"LIBRARY_OVERRIDABLE"})
    aliases: CollectionProperty(type=Alias)
    # An object that has stopped being an instance goes on holding the collection's script.
    kit: PointerProperty(type=bpy.types.Collection)
    holds_override: BoolProperty(description="The kit is the override that replaced this instance")
    part_of: StringProperty(description="The collection with a script that this was made real from")
    notice: StringProperty(description="What a join or a separation has left to the artist")
    is_blocking: BoolProperty(description="The notice stops the export")


class CollectionMarks(bpy.types.PropertyGroup):
    role: EnumProperty(
        name="Originals",
        description="Whether this collection's own objects are in the level",
        items=[
            ("AUTO", "Automatic", "Left out if the collection is an excluded kit"),
            ("KIT", "Only in Instances", "Never exported where they stand"),
            ("LEVEL", "In the Level", "Exported where they stand, even while excluded"),
        ],
    )
    was_instanced: BoolProperty(description="It is a kit, even while it has no instance")


def marks_of(block: Any) -> Any:
    """None if it has none. Reading `block.levelwire` would add them to all the scenery."""
    return block.levelwire if block.is_property_set("levelwire") else None


def kit_of(thing: Any) -> Any:
    """The collection that the object was an instance of, if it still holds its place."""
    marks = marks_of(thing)
    return marks.kit if marks and thing.instance_type != "COLLECTION" else None


def aliases_of(thing: Any) -> dict[str, Any]:
    marks = marks_of(thing)
    return {alias.name: alias.target for alias in marks.aliases} if marks else {}


def set_alias(thing: Any, name: str, target: Any) -> None:
    aliases = thing.levelwire.aliases
    alias = aliases.get(name) or aliases.add()
    alias.name, alias.target = name, target


def held_parts(things: Iterable[Any]) -> set[Any]:
    """The parts for which one of these objects holds a collection's script."""
    return {part for each in things if kit_of(each) for part in aliases_of(each).values()}


def lost_script(thing: Any, held: set[Any]) -> str:
    """Says so if the object was made real, and has been parted from what was its instance."""
    marks = marks_of(thing)
    is_lost = marks and marks.part_of and thing not in held
    return f'the script of "{marks.part_of}" does not run for it' if is_lost else ""


def leave_notice(thing: Any, notice: str, *, is_blocking: bool = False) -> None:
    thing.levelwire.notice, thing.levelwire.is_blocking = notice, is_blocking


CLASSES = [Alias, StoredConnection, ObjectMarks, CollectionMarks]
