"""Warns of values and wires that do not get to where an artist may expect them."""

from collections.abc import Collection

from .findings import Place, Report
from .parameters import needs_of
from .snapshot import Key, Owner
from .substitution import channels_in, ports_in
from .tokens import Kind, tokens_of


def warn_of_unfilled(owner: Owner, shared: Collection[str], report: Report) -> None:
    """`shared` names the properties of the collection that the owner is a part of."""
    place, needs = Place.of(owner), needs_of(owner) if owner.emptied else {}
    hint = "pick an object, or remove the property"
    for name in sorted(owner.emptied):
        if name in owner.properties or (name in needs and name in shared):
            report.warn(place, f"${name}$ is empty, so the collection's value is used", hint)
        elif owner.type and name not in needs:
            report.warn(place, f'the property "{name}" is empty, so it is left out', hint)
    for script in owner.scripts:
        for token in tokens_of(script.source):
            is_suspect = token.kind is Kind.TEXT and "$" in token.spelling
            for name in ["THIS", *owner.properties, *shared] if is_suspect else []:
                if f"${name}$" in token.spelling:
                    report.warn(
                        Place.of(owner, script, token.line),
                        f"${name}$ is not filled inside quoted text",
                        f'join it on, as in "text " ~ ${name}$',
                    )


def warn_of_hidden_ports(owners: list[Owner], report: Report) -> None:
    """An instancing object with a type is that component, and its ports have another name."""
    kits = {each.key: each.asset.collection for each in owners if each.type and each.asset}
    for owner in owners if kits else []:
        for script in owner.scripts:
            for token, channel, _ in channels_in(script.source):
                given = (
                    owner.key if token.meaning == "THIS" else owner.properties.get(token.meaning)
                )
                key = given if token.kind is Kind.PARAMETER else Key(token.meaning)
                if not (isinstance(key, Key) and key in kits):
                    continue
                if any(channel in dict(ports_in(it.source)) for it in kits[key].scripts):
                    report.warn(
                        Place.of(owner, script, token.line),
                        f'"{key}" has a type, so "{channel}" is not its collection\'s port',
                        f'write @"{key.name}/{kits[key].key.name}" for the port',
                    )
