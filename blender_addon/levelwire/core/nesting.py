"""What a collection gets from the instances and the collections around it."""

from collections import defaultdict
from collections.abc import Iterator

from .scopes import unique_names
from .snapshot import Asset, Key, Owner, Snapshot


def _instancers(snapshot: Snapshot) -> Iterator[tuple[Asset | None, list[Owner]]]:
    """The level, and then each collection before those inside it, with its objects."""
    yield None, snapshot.objects
    for asset in reversed(snapshot.assets()):
        yield asset, asset.parts


def names_around(snapshot: Snapshot) -> dict[Asset, dict[Key, str]]:
    """The objects that all of a collection's instances can reach by name, with those names."""
    around: dict[Asset, dict[Key, str]] = {}
    for outer, owners in _instancers(snapshot):
        own = unique_names(owner.key for owner in owners if owner.type or owner.asset)
        inners = dict.fromkeys(owner.asset for owner in owners if owner.asset)
        hiding = set(own.values())
        further = around[outer] if outer and inners else {}
        reach = {key: name for key, name in further.items() if name not in hiding} | own
        for inner in inners:
            before = around.setdefault(inner, reach)
            if before is not reach:
                around[inner] = dict(before.items() & reach.items())
    return around


def given_from_outside(snapshot: Snapshot) -> dict[Asset, set[str]]:
    """The names of the values that are set on a collection, or on any instance around its parts."""
    given: dict[Asset, set[str]] = defaultdict(set)
    for outer, owners in _instancers(snapshot):
        for owner in owners:
            if owner.asset:
                given[owner.asset] |= {*owner.properties, *owner.asset.collection.properties}
                given[owner.asset] |= given[outer] if outer else set()
    return given
