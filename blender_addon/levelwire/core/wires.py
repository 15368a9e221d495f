"""Where the wires of a scene run, inside collection instances too."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from .pipes import End, pipes_in
from .snapshot import Given, Key, Matrix, Owner, Script, Snapshot
from .substitution import parameter_in
from .tokens import Kind

Point = tuple[float, ...]


@dataclass(frozen=True)
class Terminal:
    position: Point
    object: Key  # What is selected to move it: for a part, the outermost instance.


@dataclass
class _Space:
    """The scene, or one instance."""

    owners: dict[Key, Owner]
    instance: Owner | None = None
    outer: "_Space | None" = None

    @staticmethod
    def of(owners: list[Owner], instance: Owner | None, outer: "_Space | None") -> "_Space":
        return _Space({owner.key: owner for owner in owners if owner.transform}, instance, outer)

    def terminal(self, owner: Owner, point: Point = (0, 0, 0)) -> Terminal:
        moved = _moved(owner.transform, point) if owner.transform else point
        if self.outer and self.instance:
            return self.outer.terminal(self.instance, moved)
        return Terminal(moved, owner.key)

    def find(self, given: Given | None) -> Terminal | None:
        if isinstance(given, Key) and given in self.owners:
            return self.terminal(self.owners[given])
        return self.outer.find(given) if self.outer else None

    def parameter(self, owner: Owner, name: str) -> Terminal | None:
        name = parameter_in(owner.properties.get(name)) or name
        if name == "THIS":
            return self.terminal(owner) if owner.kind != "world" else None
        given = owner.properties.get(name)
        if self.outer and self.instance and self.instance.asset:
            given = owner.properties.get(name, self.instance.asset.collection.properties.get(name))
            if name in self.instance.properties or given is None:
                return self.outer.parameter(self.instance, name)
        return self.find(given)

    def end(self, end: End, owner: Owner, script: Script) -> Terminal | None:
        name = end.component.meaning
        if end.component.kind is Kind.PARAMETER:
            return self.parameter(owner, name)
        if name in owner.aliases:
            return self.find(owner.aliases[name])
        return self.find(Key(name, script.text.library)) or self.find(Key(name))


@dataclass
class Wire:
    start: Terminal
    end: Terminal
    outputs: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)


def _moved(matrix: Matrix, point: Point) -> Point:
    return tuple(sum(a * b for a, b in zip(row, (*point, 1), strict=True)) for row in matrix[:3])


def _links(space: _Space, owners: list[Owner]) -> Iterator[tuple[Terminal, str, Terminal, str]]:
    for owner in owners:
        for script in owner.scripts:
            for output, target in pipes_in(script.source):
                start, end = space.end(output, owner, script), space.end(target, owner, script)
                if start and end and start.position != end.position:
                    yield start, output.channel, end, target.channel
        if owner.asset:
            parts = owner.asset.parts
            yield from _links(_Space.of(parts, owner, space), [*parts, owner.asset.collection])


def wires_of(snapshot: Snapshot) -> list[Wire]:
    """One for each pair of places and direction."""
    wires: dict[tuple[Terminal, Terminal], Wire] = {}
    space = _Space.of(snapshot.objects, None, None)
    owners = [*snapshot.objects, *filter(None, [snapshot.world])]
    for start, output, end, target in _links(space, owners):
        wire = wires.setdefault((start, end), Wire(start, end))
        wire.outputs += [output] if output not in wire.outputs else []
        wire.inputs += [target] if target not in wire.inputs else []
    return list(wires.values())
