"""A plain copy of what matters in a Blender scene."""

from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path


@dataclass(frozen=True)
class Key:
    """Names a data-block. A name is unique only within its library."""

    name: str
    library: str = ""

    def __str__(self) -> str:
        return f"{self.name} [{self.library}]" if self.library else self.name


class Role(Enum):
    TRUTH = auto()
    NUMBER = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class ZeroOrOne:
    """Before Blender 3.5 a checkbox is a whole number, so this may be either."""

    number: int
    role: Role


# A Key points at an object.
Given = str | bool | int | float | tuple[float, ...] | ZeroOrOne | Key

# Four rows, in Blender's axes.
Matrix = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Script:
    text: Key
    source: str
    file: Path | None = None  # A file that holds just this source.


@dataclass(frozen=True)
class Endpoint:
    """A channel of an object, or of a part of the instance that the object is."""

    object: Key | None
    part: str  # A path such as `Cell/Door`, or empty.
    channel: str


@dataclass(frozen=True)
class Condition:
    state: Endpoint
    test: str  # "TRUE", "FALSE", or a comparison's sign.
    value: str


@dataclass(frozen=True)
class Connection:
    """When the source fires, the target receives. It is exported as one pipe."""

    source: Endpoint
    target: Endpoint
    fires: str = "EMITS"  # Or "RISES" or "FALLS".
    value: str | Endpoint | None = None  # None passes the source's payload on.
    delay: float = 0
    condition: Condition | None = None
    is_once: bool = False


@dataclass
class Owner:
    """An object, the world or a collection, with its custom properties."""

    kind: str
    key: Key
    type: str = ""
    properties: dict[str, Given] = field(default_factory=dict)
    scripts: list[Script] = field(default_factory=list)
    connections: list[Connection] = field(default_factory=list)
    transform: Matrix | None = None
    # What Blender knows of it, such as a light's colour. A custom property goes before these.
    derived: dict[str, Given] = field(default_factory=dict)
    asset: "Asset | None" = None
    # Pointers with nothing in them, which is what Blender leaves of a deleted object.
    emptied: set[str] = field(default_factory=set)
    # What a name such as `@Gate` means for this copy. None is an object that has been deleted.
    aliases: dict[str, Key | None] = field(default_factory=dict)
    homes: set[Key] = field(default_factory=set)  # The collections that it is in.


@dataclass(eq=False)
class Asset:
    """A collection that is instanced. The transforms of its parts are relative to it."""

    collection: Owner
    parts: list[Owner] = field(default_factory=list)
    stands_for: str = ""  # The collection's own name, if this is one instance's copy of its script.

    @property
    def name(self) -> str:
        """An instancing object with a type has its instance as a part of this name."""
        return self.stands_for or self.collection.key.name


def _gather(owners: list[Owner], assets: dict[Asset, None]) -> dict[Asset, None]:
    for asset in (owner.asset for owner in owners if owner.asset):
        if asset not in assets:
            _gather(asset.parts, assets)[asset] = None
    return assets


@dataclass
class Snapshot:
    objects: list[Owner]
    world: Owner | None = None
    ambient_light: tuple[float, ...] | None = None
    # The scene's other objects, each with the reason that it is no component.
    left_out: dict[Key, str] = field(default_factory=dict)

    def assets(self) -> list[Asset]:
        """Each comes after those inside it."""
        return list(_gather(self.objects, {}))

    def all_owners(self) -> list[Owner]:
        inner = [owner for asset in self.assets() for owner in (*asset.parts, asset.collection)]
        return [*self.objects, *inner, *filter(None, [self.world])]
