"""A level, as it will be written."""

from dataclasses import dataclass, field
from pathlib import Path

from .findings import Place
from .snapshot import Matrix, ZeroOrOne


@dataclass(frozen=True)
class Reference:
    """A component, by its name in the level."""

    name: str


@dataclass(frozen=True)
class Placeholder:
    """A `$NAME$` of a prefab, which each instance fills when the level loads."""

    name: str


Value = str | bool | int | float | tuple[float, ...] | Reference | Placeholder


@dataclass
class Component:
    place: Place
    tag: str
    attributes: dict[str, str]
    transform: Matrix | None = None
    properties: dict[str, Value | ZeroOrOne] = field(default_factory=dict)


@dataclass
class Code:
    place: Place
    source: str
    file: Path | None = None  # Named in place of the source.


@dataclass
class Parameter:
    name: str
    type: str
    default: Value | None


@dataclass
class Prefab:
    place: Place
    name: str
    parameters: list[Parameter] = field(default_factory=list)
    ports: dict[str, str] = field(default_factory=dict)  # To "input" or "output".
    contents: list[Component | Code] = field(default_factory=list)


@dataclass
class Level:
    prefabs: list[Prefab]
    contents: list[Component | Code]
