"""Which parameters an artist can set on an object, for its panel."""

from dataclasses import dataclass, replace

from .snapshot import Given, Key, Owner, Role, ZeroOrOne
from .spelling import as_text
from .substitution import Mention, mentions_in, parameter_in


@dataclass(frozen=True)
class Need:
    kind: str  # A guess, as a schema would name it.
    default: str | None = None  # What the instanced collection has for it.
    is_internal: bool = False  # That default is one of the collection's own parts.


def _guess(mentions: list[Mention]) -> Need:
    roles = {mention.role for mention in mentions}
    if any(mention.is_component for mention in mentions):
        return Need("component")
    return Need("truth" if Role.TRUTH in roles else "number" if Role.NUMBER in roles else "text")


def with_default(given: Given) -> Need:
    if isinstance(given, Key):
        return Need("component", given.name)
    if isinstance(given, ZeroOrOne):
        given = bool(given.number) if given.role is Role.TRUTH else given.number
    if isinstance(given, bool):
        return Need("truth", str(given))
    kinds = {int: "integer", float: "number", tuple: "vector"}
    return Need(kinds.get(type(given), "text"), as_text(given))


def _offer(needs: dict[str, Need], name: str, need: Need) -> None:
    """The first default of a name stands for all, unless it is only an internal wire."""
    if name not in needs or needs[name].is_internal:
        needs[name] = need


def needs_of(owner: Owner) -> dict[str, Need]:
    """Those of its scripts and properties, and those of the collection that it instances."""
    needs: dict[str, Need] = {}
    if owner.asset:
        collection = owner.asset.collection
        keys = {part.key for part in owner.asset.parts}
        names = {key.name for key in keys}
        for part in [*owner.asset.parts, collection]:
            for name, need in needs_of(part).items():
                given = part.properties.get(name, collection.properties.get(name))
                if given is None and need.default is None:
                    needs[name] = need
                elif given is None and not need.is_internal:
                    is_internal = need.kind == "component" and need.default in names
                    _offer(needs, name, replace(need, is_internal=is_internal))
                elif given is not None and not parameter_in(given):
                    _offer(needs, name, replace(with_default(given), is_internal=given in keys))
    for script in owner.scripts:
        needs |= {name: _guess(found) for name, found in mentions_in(script.source).items()}
    for name in filter(None, map(parameter_in, owner.properties.values())):
        needs.setdefault(name, Need("text"))
    needs.pop("THIS", None)
    return needs


def open_parameters(part: Owner) -> list[str]:
    """Those that an instance of the part's collection can set."""
    return [
        name
        for name, need in needs_of(part).items()
        if not parameter_in(part.properties.get(name))
        and (name in part.properties or name in part.emptied or not need.is_internal)
    ]
