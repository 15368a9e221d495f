"""What names and parameters mean, in the level and inside a prefab."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from .findings import Place, Report, did_you_mean
from .level import Parameter, Placeholder, Reference, Value
from .snapshot import Asset, Given, Key, Owner, Role, Snapshot, ZeroOrOne
from .substitution import parameter_in

# An instance's own attributes, and itself.
_RESERVED = {"name", "prefab", "position", "transform", "THIS"}


class Namer:
    """Numbers a name that is taken."""

    def __init__(self, taken: Iterable[str], separator: str) -> None:
        self._counts = dict.fromkeys(taken, 1)
        self._separator = separator

    def take(self, name: str) -> str:
        free = name
        while free in self._counts:
            self._counts[name] += 1
            free = f"{name}{self._separator}{self._counts[name]}"
        self._counts[free] = 1
        return free


def unique_names(keys: Iterable[Key]) -> dict[Key, str]:
    """Of equal names the local one stays, or else that from the first library by name."""
    ordered = sorted(keys, key=lambda key: key.library)
    keepers = {key.name: key for key in reversed(ordered)}
    namer = Namer(keepers, " ")
    return {key: key.name if keepers[key.name] == key else namer.take(str(key)) for key in ordered}


@dataclass(frozen=True)
class Use:
    place: Place
    role: Role | None  # None for a property, which is read by its own type.


@dataclass(eq=False)
class Slot:
    """A parameter of a prefab, while its instances are still being gathered."""

    name: str  # What artists call it. Parts whose own values differ each get a slot.
    placeholder: Placeholder
    default: Given | None
    fault: str  # Why the default will not do, if so.
    uses: list[Use] = field(default_factory=list)
    arguments: "list[tuple[Place, Value | Slot]]" = field(default_factory=list)
    value: Value | None = None  # The default, once all its uses are known.

    def types(self, place: Place) -> dict[str, Place]:
        """Of all that may fill it, each with a place that gives one."""
        found = {} if self.value is None else {_type_of(self.value): place}
        for given_at, argument in self.arguments:
            if isinstance(argument, Slot):
                found |= argument.types(given_at)
            else:
                found[_type_of(argument)] = given_at
        return found


def _type_of(value: object) -> str:
    names = {Reference: "component", bool: "truth", int: "number", float: "number"}
    return names.get(type(value), "text")


class Scope:
    def __init__(self, owners: list[Owner], snapshot: Snapshot, report: Report) -> None:
        self.names = unique_names(owner.key for owner in owners if owner.type or owner.asset)
        self.shared: dict[str, Given] = {}  # The properties of a prefab's collection.
        self._snapshot = snapshot
        self._report = report

    def reference(self, key: Key) -> Reference:
        return Reference(self.names.get(key, key.name))

    def fault_of(self, given: Given) -> str:
        """Why a script cannot use it; empty if it can."""
        if isinstance(given, float) and not math.isfinite(given):
            return f"is {given}, which is no number to a script"
        if isinstance(given, Key) and given not in self.names:
            reason = self._snapshot.left_out.get(given, "it is not in this scene")
            return f'is "{given}", which is not exported: {reason}'
        return ""

    def this(self, owner: Owner, place: Place) -> Value | None:
        if owner.kind == "collection":
            return Placeholder("THIS")
        if owner.kind == "world":
            self._report.error(
                place, "$THIS$ means nothing here: the world is no component", "use a parameter"
            )
        elif owner.key not in self.names:
            self._report.error(place, "$THIS$ is no component", "give this object a type")
        else:
            return self.reference(owner.key)
        return None

    def _settle(self, name: str, given: Given, uses: list[Use], place: Place) -> Value:
        if isinstance(given, Key):
            return self.reference(given)
        if not isinstance(given, ZeroOrOne):
            return given
        roles = {use.role for use in uses if use.role} or {given.role}
        if (
            given.role is not Role.TRUTH
            and given.number == 0
            and roles >= {Role.TRUTH, Role.NUMBER}
        ):
            message = f'${name}$ is used as a truth and as a number, so its 0 is written as ""'
            self._report.warn(place, message, f"write ${name}$ != 0 for the truth")
        if Role.TRUTH in {given.role, *roles}:
            return bool(given.number)
        if roles == {Role.NUMBER} or given.role is Role.NUMBER:
            return given.number
        if given.role is Role.UNKNOWN and given.number == 0:
            self._report.warn(
                place,
                f'${name}$ is a 0 that may be an unticked checkbox, so it is written as ""',
                "choose its kind in the levelwire panel",
            )
        return bool(given.number)


class LevelScope(Scope):
    def fill(self, owner: Owner, name: str, uses: list[Use], unset: str = "") -> Value | None:
        """The owner's value for `$name$`. `unset` says why a prefab's default will not do."""
        used_at = uses[0].place
        place = Place(owner.kind, owner.key, used_at.text, used_at.line)
        label = f"${name}$" if place == used_at else f'${name}$ of "{used_at.owner}"'
        given = owner.properties.get(name)
        if name in owner.emptied and given is None:
            message = f"{label} is not set: its object was deleted, or none was picked"
            self._report.error(place, message, "pick one in the levelwire panel")
        elif given is None:
            hint = did_you_mean(name, [*owner.properties, "THIS"])
            self._report.error(
                place, f"{label} {unset or 'is not set'}", hint or "set it in the levelwire panel"
            )
        elif fault := self.fault_of(given):
            self._report.error(place, f"{label} {fault}")
        else:
            return self._settle(name, given, uses, place)
        return None


class PrefabScope(Scope):
    def __init__(self, asset: Asset, level: LevelScope, around: dict[Key, str]) -> None:
        """`around` names the components outside that each of its instances can reach."""
        super().__init__(asset.parts, level._snapshot, level._report)
        self.asset = asset
        self._around = around
        self.slots: dict[tuple[str, str], Slot] = {}
        self.shared = asset.collection.properties
        self._level = level
        self._namer = Namer(_RESERVED, "_")

    def reference(self, key: Key) -> Reference:
        name = self.names.get(key) or self._around.get(key)
        return Reference(name) if name else self._level.reference(key)

    def fault_of(self, given: Given) -> str:
        if not isinstance(given, Key):
            return self._level.fault_of(given)
        name = self._around.get(given)
        if given in self.names or (name and name not in self.names.values()):
            return ""
        if name or given in self._level.names:
            return f'is "{given}", which a part of that name hides: rename one of them'
        return self._level.fault_of(given)

    def fill(
        self,
        owner: Owner,
        name: str,
        uses: list[Use],
        unset: str = "",
        inner_default: Given | None = None,
    ) -> Slot:
        """Leaves `$name$` to each instance. The owner's value is the default."""
        if name not in owner.properties:
            name = parameter_in(self.shared.get(name)) or name
        default = owner.properties.get(name, self.shared.get(name, inner_default))
        fault = unset if default is None else self.fault_of(default)
        key = (name, repr(default))
        if key not in self.slots:
            placeholder = Placeholder(self._namer.take(name))
            self.slots[key] = Slot(name, placeholder, None if fault else default, fault)
        self.slots[key].uses += uses
        return self.slots[key]

    def settle_defaults(self) -> None:
        for slot in self.slots.values():
            if slot.default is not None:
                slot.value = self._settle(slot.name, slot.default, slot.uses, slot.uses[0].place)

    def parameters(self) -> list[Parameter]:
        """Once all instances are known."""
        return [self._parameter(slot) for slot in self.slots.values()]

    def _parameter(self, slot: Slot) -> Parameter:
        types = slot.types(slot.uses[0].place)
        if "component" in types and len(types) > 1:
            other = next(each for each in types if each != "component")
            self._report.error(
                types[other],
                f'${slot.name}$ is a {other} here, but an object for "{types["component"].owner}"',
                "make it the same kind for all instances of the collection",
            )
        kind = next(iter(types)) if len(types) == 1 else "text"
        return Parameter(slot.placeholder.name, kind, slot.value)
