"""The parts and the channels that an object has, for menus."""

from dataclasses import replace

from .catalog import preset_of
from .schema import Member, Type
from .scopes import unique_names
from .snapshot import Owner
from .substitution import ports_in

_RESET = Member("reset", "none", "Puts the instance back to how it was made.", None, False)


def plain_channel(name: str, *, is_state: bool = False) -> Member:
    return Member(name, "any", "", None, is_state)


def ports_of(collection: Owner) -> dict[str, str]:
    """To "input" or "output"."""
    ports: dict[str, str] = {}
    for script in collection.scripts:
        for port, direction in ports_in(script.source):
            # A script may read what it sends out.
            if ports.get(port) != "output":
                ports[port] = direction
    return ports


def inner_components(owner: Owner) -> dict[str, Owner]:
    """Those that lie directly inside it, by the names that follow its own."""
    if owner.asset and owner.type:
        return {owner.asset.name: replace(owner, type="")}
    if owner.asset:
        parts = {part.key: part for part in owner.asset.parts if part.type or part.asset}
        return {name: parts[key] for key, name in unique_names(parts).items()}
    preset = preset_of(owner)
    return preset.parts if preset else {}


def parts_of(owner: Owner) -> dict[str, Owner]:
    """At any depth, by their paths from the owner."""
    parts = {}
    for name, part in inner_components(owner).items():
        parts[name] = part
        parts |= {f"{name}/{path}": inner for path, inner in parts_of(part).items()}
    return parts


def type_of(owner: Owner, types: dict[str, Type]) -> Type | None:
    """With its ports, or an entity's own channels. None if nothing is known of it."""
    if owner.asset and not owner.type:
        ports = ports_of(owner.asset.collection)
        inputs, outputs = (
            [plain_channel(name) for name, direction in ports.items() if direction == wanted]
            for wanted in ("input", "output")
        )
        return Type("", [], inputs if "reset" in ports else [*inputs, _RESET], outputs)
    if preset := preset_of(owner):
        return replace(preset.type, inputs=[*preset.type.inputs, _RESET])
    known = types.get(owner.type)
    if known is None or owner.type != "entity":
        return known
    declared = {member.name for member in known.inputs}
    own = [plain_channel(name, is_state=True) for name in owner.properties if name not in declared]
    return replace(known, inputs=[*own, *known.inputs], outputs=[*own, *known.outputs])
