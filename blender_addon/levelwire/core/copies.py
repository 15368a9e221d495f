"""What a name such as `@Gate` means to a copy, which Blender has called `Gate.001`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from .findings import Place, Report
from .snapshot import Key, Owner, Script
from .tokens import Kind, tokens_of

# The properties in which stock components name another component.
NAMING_PROPERTIES = ("owner", "world")


def stem_of(name: str) -> str:
    """Without the number that Blender gives a copy."""
    return re.sub(r"\.\d{3,}$", "", name)


def head_of(name: str) -> str:
    """The instance that a path such as `Cell/Door` starts with."""
    return name if name.startswith("[") else name.partition("/")[0]


@lru_cache(maxsize=1024)
def _names_in(source: str) -> dict[str, int]:
    tokens = (token for token in reversed(tokens_of(source)) if token.kind is Kind.NAME)
    return {head_of(token.meaning): token.line for token in tokens}


def typed_names(owner: Owner) -> Iterator[tuple[str, Script | None, int]]:
    """The components that it names in text, each with the script and line, if it is in one."""
    for script in owner.scripts:
        for name, line in _names_in(script.source).items():
            yield name, script, line
    for given in map(owner.properties.get, NAMING_PROPERTIES):
        if isinstance(given, str) and given:
            yield head_of(given), None, 0


class _Copies:
    def __init__(self, owners: list[Owner]) -> None:
        self._owners = owners
        self._by_stem: dict[str, list[Owner]] = defaultdict(list)
        self._namers: dict[tuple[str, str], list[Owner]] = defaultdict(list)
        for owner in owners:
            if owner.type or owner.asset:
                self._by_stem[stem_of(owner.key.name)].append(owner)
            for name, script, _ in typed_names(owner):
                self._namers[name, script.source if script else ""].append(owner)

    def follow_collections(self) -> None:
        """In a copy of a collection, a name means the copy of what it means in the first."""
        for (name, _), namers in self._namers.items():
            alike = self._by_stem[stem_of(name)]
            named = {home for each in alike if each.key.name == name for home in each.homes}
            if len(alike) < 2 or not any(named & namer.homes for namer in namers):
                continue
            in_home: dict[Key, set[Key]] = defaultdict(set)
            for each in alike:
                for home in each.homes:
                    in_home[home].add(each.key)
            for namer in (each for each in namers if not named & each.homes):
                beside = {key for home in namer.homes for key in in_home[home]}
                if len(beside) == 1:
                    namer.aliases.setdefault(name, beside.pop())

    def warn_of_doubts(self, report: Report) -> None:
        """A copy that nothing is wired to was probably meant by a copied script."""
        wired = {name for name, _ in self._namers}
        for owner in self._owners:
            pointers = [*owner.properties.values(), *owner.aliases.values()]
            wired |= {each.name for each in pointers if isinstance(each, Key)}
        idle = {
            stem: [each.key for each in alike if each.key.name not in wired]
            for stem, alike in self._by_stem.items()
        }
        for owner in self._owners:
            is_copy = stem_of(owner.key.name) != owner.key.name
            for name, script, line in typed_names(owner):
                others = self._namers[name, script.source if script else ""]
                copies = idle.get(stem_of(name))
                if is_copy and copies and len(others) > 1 and name not in owner.aliases:
                    report.warn(
                        Place.of(owner, script, line),
                        f'this copy still names "{name}", and nothing names "{copies[0]}"',
                        "write a $PARAMETER$ in its place, and pick the object for each copy",
                    )


def settle_copies(owners: list[Owner], report: Report) -> None:
    """`owners` are all that the level has, with the parts of its prefabs."""
    copies = _Copies(owners)
    copies.follow_collections()
    copies.warn_of_doubts(report)
