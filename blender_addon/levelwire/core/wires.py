"""Where the components of a scene are and where its wires run, inside collection instances too."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from .catalog import preset_of
from .findings import Place
from .pipes import End, pipes_in
from .scopes import unique_names
from .snapshot import Endpoint, Given, Key, Matrix, Owner, Script, Snapshot
from .substitution import parameter_in
from .tokens import Kind

Point = tuple[float, ...]


@dataclass(frozen=True)
class Terminal:
    name: str  # The component's, in the level.
    position: Point
    object: Key  # What is selected to move it: for a part, the outermost instance.


@dataclass(frozen=True)
class Link:
    """One output that a pipe reads, with the input that it feeds."""

    start: Terminal
    output: str
    end: Terminal
    input: str
    place: Place  # Of its script or its connections, with no line.


@dataclass
class Wire:
    start: Terminal
    end: Terminal
    links: list[Link] = field(default_factory=list)

    @property
    def outputs(self) -> list[str]:
        return list(dict.fromkeys(link.output for link in self.links))

    @property
    def inputs(self) -> list[str]:
        return list(dict.fromkeys(link.input for link in self.links))


def _moved(matrix: Matrix, point: Point) -> Point:
    x, y, z = point
    return tuple(row[0] * x + row[1] * y + row[2] * z + row[3] for row in matrix[:3])


class _Space:
    """The scene, or one instance."""

    def __init__(self, owners: list[Owner], instance: Owner | None, outer: "_Space | None") -> None:
        self.all = [*owners, *([instance.asset.collection] if instance and instance.asset else [])]
        self._placed = {owner.key: owner for owner in owners if owner.transform}
        self._instance, self._outer = instance, outer
        self._names = unique_names(owner.key for owner in owners if owner.type or owner.asset)
        self._by_name = {name: key for key, name in self._names.items()}
        self._name: str = outer.name_of(instance) if outer and instance else ""
        if instance and instance.type and instance.asset:
            self._name += f"/{instance.asset.name}"
        self.inner = {
            owner.key: _Space(owner.asset.parts, owner, self) for owner in owners if owner.asset
        }

    def name_of(self, owner: Owner) -> str:
        if self._instance and self._instance.asset and owner is self._instance.asset.collection:
            return self._name
        return "/".join(filter(None, [self._name, self._names.get(owner.key, owner.key.name)]))

    def terminal(self, owner: Owner, point: Point = (0, 0, 0), name: str = "") -> Terminal:
        name = name or self.name_of(owner)
        moved = _moved(owner.transform, point) if owner.transform else point
        if self._outer and self._instance:
            return self._outer.terminal(self._instance, moved, name)
        return Terminal(name, moved, owner.key)

    def find(self, given: Given | None, part: str = "") -> Terminal | None:
        """A part that is no object, such as a preset's, is where its instance is."""
        if not (isinstance(given, Key) and given in self._placed):
            return self._outer.find(given, part) if self._outer else None
        owner = self._placed[given]
        whole = "/".join(filter(None, [self.name_of(owner), part]))
        inner = self.inner.get(given)
        head, _, rest = whole.removeprefix(f"{inner._name}/" if inner else "").partition("/")
        if part and inner and head in inner._by_name:
            return inner.find(inner._by_name[head], rest)
        return self.terminal(owner, name=whole)

    def parameter(self, owner: Owner, name: str) -> Terminal | None:
        name = parameter_in(owner.properties.get(name)) or name
        if name == "THIS":
            return self.terminal(owner) if owner.kind != "world" else None
        given = owner.properties.get(name)
        if self._outer and self._instance and self._instance.asset:
            given = owner.properties.get(name, self._instance.asset.collection.properties.get(name))
            is_internal = given in self._placed and name not in self._instance.properties
            if not is_internal and (found := self._outer.parameter(self._instance, name)):
                return found
        return self.find(given)

    def end(self, end: End, owner: Owner, script: Script) -> Terminal | None:
        name = end.component.meaning
        if end.component.kind is Kind.PARAMETER:
            return self.parameter(owner, name)
        head, _, part = name.partition("/")
        if head in owner.aliases:
            return self.find(owner.aliases[head], part)
        found = self.find(Key(name, script.text.library)) or self.find(Key(name))
        return found or (self.find(Key(head), part) if part else None)

    def endpoint(self, endpoint: Endpoint) -> Terminal | None:
        return self.find(endpoint.object, endpoint.part)


def _links_of(owner: Owner, space: _Space) -> Iterator[Link]:
    for script in owner.scripts:
        for output, target in pipes_in(script.source):
            start, end = space.end(output, owner, script), space.end(target, owner, script)
            if start and end:
                yield Link(start, output.channel, end, target.channel, Place.of(owner, script))
    for each in owner.connections:
        start, end = space.endpoint(each.source), space.endpoint(each.target)
        if start and end:
            yield Link(start, each.source.channel, end, each.target.channel, Place.of(owner))


def _owners_in(space: _Space) -> Iterator[tuple[Owner, _Space]]:
    for owner in space.all:
        yield owner, space
        if owner.asset:
            yield from _owners_in(space.inner[owner.key])


@dataclass
class Wiring:
    components: dict[str, tuple[Terminal, Owner]]  # Those that are objects, by their names.
    links: list[Link]
    bodies: dict[str, Point] = field(default_factory=dict)  # Where each preset's `Body` starts.

    @cached_property
    def names_at(self) -> dict[Key, list[str]]:
        """For each of the scene's objects that is a component: its name, and then its parts'."""
        names: dict[Key, list[str]] = {}
        for name, (terminal, _) in self.components.items():
            names.setdefault(terminal.object, []).append(name)
        return names

    @cached_property
    def wired_outputs(self) -> set[tuple[str, str]]:
        return {(link.start.name, link.output) for link in self.links}


def _body_in(owner: Owner) -> Point | None:
    preset = preset_of(owner)
    if not (preset and "Body" in preset.parts):
        return None
    x, y, z = map(float, str(preset.parts["Body"].properties.get("position", "0,0,0")).split(","))
    return x, z, y


def wiring_of(snapshot: Snapshot) -> Wiring:
    wiring = Wiring({}, [])
    top = _Space([*snapshot.objects, *filter(None, [snapshot.world])], None, None)
    for owner, space in _owners_in(top):
        if owner.transform and (owner.type or owner.asset):
            terminal = space.terminal(owner)
            wiring.components[terminal.name] = terminal, owner
            if body := _body_in(owner):
                wiring.bodies[terminal.name] = space.terminal(owner, body).position
        wiring.links += _links_of(owner, space)
    return wiring


def wires_of(links: Iterable[Link]) -> list[Wire]:
    """One for each pair of components that lie apart, and for each direction."""
    wires: dict[tuple[str, str], Wire] = {}
    for link in links:
        if link.start.position != link.end.position:
            pair = link.start.name, link.end.name
            wires.setdefault(pair, Wire(link.start, link.end)).links.append(link)
    return list(wires.values())
