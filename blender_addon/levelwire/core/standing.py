"""Exports a collection's script where its parts stand in the level, and not in an instance."""

from dataclasses import replace

from .parameters import needs_of
from .snapshot import Asset, Key, Owner
from .substitution import mentions_in


def has_ports(collection: Owner) -> bool:
    return any("THIS" in mentions_in(script.source) for script in collection.scripts)


def standing(collection: Owner, instance: Owner, name_in_library: str = "") -> Owner:
    """`instance` gives the values. Only a script with ports needs it as a component."""
    needed = needs_of(collection)
    given = {name: value for name, value in instance.properties.items() if name in needed}
    # A default that points at an original means its copy.
    shared = {
        name: (collection.aliases.get(value.name) or value) if isinstance(value, Key) else value
        for name, value in collection.properties.items()
    }
    if not has_ports(collection):
        shared = {name: value for name, value in shared.items() if name not in instance.emptied}
        properties = shared | instance.properties
        return replace(collection, kind=instance.kind, key=instance.key, properties=properties)
    key = Key(f"{collection.key} in {instance.key}")
    stands_for = name_in_library or collection.key.name
    instance.asset = Asset(replace(collection, key=key, properties=shared), stands_for=stands_for)
    if not (instance.type or instance.scripts):
        instance.properties = given
    return instance
