"""What the menus of parts and channels offer for an object."""

from collections.abc import Iterator
from typing import Any

import bpy

from ..core.channels import parts_of, plain_channel, type_of
from ..core.data_files import SUFFIXES, component_from
from ..core.findings import Report
from ..core.schema import Member
from ..core.snapshot import Asset, Owner
from . import wiring_cache
from .blocks import find
from .data_buttons import file_of
from .marks import kit_of
from .owners import OwnerReader
from .reading import Options, Reader
from .settings import program


def shown_owner(reader: OwnerReader, thing: Any) -> Owner:
    owner = reader.object(thing)
    # What stands for an instance has the parameters that it still passes on.
    if kit := kit_of(thing):
        owner.asset = reader.asset(kit, owner) if thing.levelwire.holds_override else None
        owner.asset = owner.asset or Asset(reader.collection(kit))
    return owner


def owner_of(context: Any, thing: Any) -> Owner:
    return shown_owner(Reader(context.view_layer, Options(), Report()).owners, thing)


def part_menu(context: Any, thing: Any) -> list[tuple[str, str]]:
    parts = parts_of(owner_of(context, thing)) if thing and not kit_of(thing) else {}
    return [(path, part.type or "instance") for path, part in parts.items()]


def _from_file(owner: Owner, *, are_inputs: bool) -> Iterator[Member]:
    thing = find(bpy.data.objects, owner.key) if owner.type in SUFFIXES else None
    file = thing and file_of(thing)
    if live := file and component_from(program(), owner.type, file):
        for name in live.inputs if are_inputs else live.outputs:
            yield plain_channel(name, is_state=not are_inputs and live.outputs[name])


def _in_use(context: Any, owner: Owner, *, are_inputs: bool) -> Iterator[Member]:
    """With no schema, a type has the channels that the scene wires on any of its objects."""
    wiring = wiring_cache.current(context)
    for link in wiring.links:
        terminal, channel = (link.end, link.input) if are_inputs else (link.start, link.output)
        _, other = wiring.components.get(terminal.name, (None, None))
        if channel and other and other.type == owner.type:
            yield plain_channel(channel)


def channel_menu(context: Any, thing: Any, part: str, *, are_inputs: bool) -> list[Member]:
    whole = thing and owner_of(context, thing)
    owner = parts_of(whole).get(part) if whole and part else whole
    if not owner:
        return []
    known = type_of(owner, context.scene.levelwire.known_types())
    if known:
        members = [
            *(known.inputs if are_inputs else known.outputs),
            *_from_file(owner, are_inputs=are_inputs),
        ]
    else:
        members = list(_in_use(context, owner, are_inputs=are_inputs))
    # An earlier one has more to say.
    first = {member.name: member for member in reversed(members)}
    return [first[name] for name in dict.fromkeys(member.name for member in members)]
