"""Makes a level of a snapshot."""

from .catalog import preset_of
from .channels import parts_of, ports_of
from .connections import endpoints_of, lack_in, pipe_of
from .copies import NAMING_PROPERTIES, head_of
from .doubles import warn_of_doubles
from .findings import Place, Report, did_you_mean
from .level import Code, Component, Level, Prefab, Reference, Value
from .nesting import given_from_outside, names_around
from .scopes import LevelScope, PrefabScope, Slot, Use, unique_names
from .snapshot import Asset, Endpoint, Key, Owner, Role, Script, Snapshot, ZeroOrOne
from .spelling import as_token
from .substitution import mentions_in, parameter_in, substitute
from .tokens import Kind, Token, tokens_of
from .unfilled import warn_of_hidden_ports, warn_of_unfilled

AnyScope = LevelScope | PrefabScope


def _written(filled: Value | Slot) -> Value:
    return filled.placeholder if isinstance(filled, Slot) else filled


def _is_strict(owner: Owner) -> bool:
    """Whether it reads each further property as an argument, an item or a graph's variable."""
    is_graph = owner.type == "machine" and "file" in owner.properties
    return is_graph or owner.type in ("instance", "inventory")


def _exported_properties(owner: Owner) -> list[str]:
    """A strict type would refuse what is only there for the object's own scripts."""
    own = {name for script in owner.scripts for name in mentions_in(script.source)}
    if preset := preset_of(owner):
        own -= {"prefab", *(parameter.name for parameter in preset.type.properties)}
    elif _is_strict(owner) and owner.type != "instance":
        own = {name for name in own - {"owner"} if isinstance(owner.properties.get(name), Key)}
    else:
        own = set()
    return [name for name in owner.properties if name not in own]


class _Builder:
    def __init__(self, snapshot: Snapshot, report: Report) -> None:
        self._snapshot = snapshot
        self._report = report
        self._prefabs: dict[Asset, tuple[Prefab, PrefabScope]] = {}
        self._parts = {part.key for asset in snapshot.assets() for part in asset.parts}
        self._owners = {each.key: each for each in snapshot.all_owners() if each.kind == "object"}
        self._around = names_around(snapshot)
        self._given_from_outside = given_from_outside(snapshot)

    def level(self) -> Level:
        snapshot = self._snapshot
        scope = LevelScope(snapshot.objects, snapshot, self._report)
        assets = snapshot.assets()
        names = unique_names(asset.collection.key for asset in assets)
        for asset in assets:
            self._add_prefab(asset, names[asset.collection.key], scope)
        contents = self._contents([*snapshot.objects, *filter(None, [snapshot.world])], scope)
        if snapshot.ambient_light:
            light = Component(Place(), "ambient_light", {"name": "__WORLD_AMBIENT_LIGHT__"})
            light.properties["color"] = snapshot.ambient_light
            contents.append(light)
        for prefab, inside in self._prefabs.values():
            prefab.parameters = inside.parameters()
        return Level([prefab for prefab, _ in self._prefabs.values()], contents)

    def _add_prefab(self, asset: Asset, name: str, level: LevelScope) -> None:
        scope = PrefabScope(asset, level, self._around[asset])
        prefab = Prefab(Place.of(asset.collection), name)
        prefab.contents = self._contents([*asset.parts, asset.collection], scope)
        prefab.ports = ports_of(asset.collection)
        scope.settle_defaults()
        self._prefabs[asset] = prefab, scope

    def _contents(self, owners: list[Owner], scope: AnyScope) -> list[Component | Code]:
        contents: list[Component | Code] = []
        for owner in owners:
            scripts = [self._code(owner, script, scope) for script in owner.scripts]
            if owner.type:
                contents.append(self._component(owner, scope))
            if owner.asset:
                contents.append(self._instance(owner, owner.asset, scope))
            contents += scripts
            if owner.connections:
                contents.append(self._connections(owner, scope))
            warn_of_unfilled(owner, scope.shared, self._report)
        warn_of_hidden_ports(owners, self._report)
        warn_of_doubles(contents, self._report)
        return contents

    def _connections(self, owner: Owner, scope: AnyScope) -> Code:
        """One pipe a line, so that a finding's line is the number of its connection."""

        def spell(endpoint: Endpoint) -> str:
            name = scope.reference(endpoint.object or Key("")).name
            return as_token(Reference("/".join(filter(None, [name, endpoint.part]))))

        for number, connection in enumerate(owner.connections, 1):
            faults = (
                self._fault_in(role, endpoint, scope)
                for role, endpoint in endpoints_of(connection).items()
            )
            if fault := lack_in(connection) or next(filter(None, faults), ""):
                self._report.error(Place.of(owner, None, number), fault, "see its levelwire panel")
        pipes = (pipe_of(connection, spell) for connection in owner.connections)
        return Code(Place.of(owner), "\n".join(pipes))

    def _fault_in(self, role: str, endpoint: Endpoint, scope: AnyScope) -> str:
        key = endpoint.object or Key("")
        if fault := scope.fault_of(key):
            return "this object has no type" if role == "output" else f"its {role} {fault}"
        owner = self._owners[key]
        # The parts of a hand-written prefab are known only to the check.
        is_known = owner.type != "instance" or preset_of(owner)
        if endpoint.part and is_known and endpoint.part not in parts_of(owner):
            return f'"{key}" has no part "{endpoint.part}"'
        return ""

    def _renamed(self, owner: Owner, name: str, place: Place, scope: AnyScope) -> Reference | None:
        """What a typed name means, if the owner is a copy that has its own."""
        head = head_of(name)
        if head not in owner.aliases:
            return None
        meant = owner.aliases[head]
        # A collection's script also reaches the parts of a prefab around it.
        is_around = owner.kind == "collection" and meant in self._parts
        fault = "has no object" if meant is None else "" if is_around else scope.fault_of(meant)
        if meant is None or fault:
            message = f"@{head} of this copy {fault}"
            self._report.error(place, message, "pick one in the levelwire panel")
            return None
        return Reference(scope.reference(meant).name + name.removeprefix(head))

    def _fill(
        self, owner: Owner, name: str, uses: list[Use], scope: AnyScope, unset: str = ""
    ) -> Value | Slot | None:
        # A property that is `$OTHER$` passes that parameter on.
        other = parameter_in(owner.properties.get(name))
        if other and (other in ("THIS", *owner.properties) or isinstance(scope, PrefabScope)):
            name = other
        if name == "THIS":
            return scope.this(owner, uses[0].place)
        return scope.fill(owner, name, uses, unset)

    def _code(self, owner: Owner, script: Script, scope: AnyScope) -> Code:
        values = {}
        for name, mentions in mentions_in(script.source).items():
            for mention in mentions:
                use = Use(Place.of(owner, script, mention.token.line), mention.role)
                if (filled := self._fill(owner, name, [use], scope)) is not None:
                    values[mention.token] = _written(filled)
        for stray in (token for token in tokens_of(script.source) if token.spelling == "$"):
            self._report.error(
                Place.of(owner, script, stray.line),
                "this $ starts no parameter",
                "write $NAME$, with only letters, digits and _ between the signs",
            )

        def value_of(token: Token) -> Value | None:
            if token.kind is Kind.PARAMETER:
                return values.get(token)
            # A library's script means that library's object, which may have been renamed.
            meant = scope.reference(Key(token.meaning, script.text.library))
            place = Place.of(owner, script, token.line)
            meant = self._renamed(owner, token.meaning, place, scope) or meant
            return meant if meant.name != token.meaning else None

        source = substitute(script.source, value_of)
        return Code(
            Place.of(owner, script), source, script.file if source == script.source else None
        )

    def _component(self, owner: Owner, scope: AnyScope) -> Component:
        component = Component(Place.of(owner), owner.type, {}, owner.transform)
        if owner.kind == "world":
            component.attributes = {"name": owner.key.name, "type": "meta"}
        else:
            component.attributes = {"name": scope.names[owner.key]}
        if not _is_strict(owner):
            component.properties["type"] = owner.type
        for name in _exported_properties(owner):
            if name == "transform" and owner.transform:
                self._report.warn(
                    component.place, 'the property "transform" is left out', "rename it"
                )
            elif (value := self._property(owner, name, scope)) is not None:
                component.properties[name] = value
        for name, derived in owner.derived.items():
            if not _is_strict(owner) and not isinstance(derived, Key):
                component.properties.setdefault(name, derived)
        return component

    def _property(self, owner: Owner, name: str, scope: AnyScope) -> Value | ZeroOrOne | None:
        given, place = owner.properties[name], Place.of(owner)
        other = parameter_in(given)
        is_in_prefab = isinstance(scope, PrefabScope)
        is_parameter = any(name in mentions_in(script.source) for script in owner.scripts) or any(
            parameter_in(each) == name for each in owner.properties.values()
        )
        if other == "THIS" or (is_in_prefab and (other or is_parameter)):
            filled = self._fill(owner, name, [Use(place, None)], scope)
            return None if filled is None else _written(filled)
        if other and other not in owner.properties:
            slip = did_you_mean(other, owner.properties)
            (self._report.error if slip else self._report.warn)(
                place, f"${other}$ is not set", slip
            )
        given = owner.properties.get(other, given)
        # These hand a property to scripts as it is written.
        if owner.type in ("entity", "memory") and given == ZeroOrOne(0, Role.UNKNOWN):
            message = f'the property "{name}" is a 0, which is true in a script'
            self._report.warn(place, message, "if it is a checkbox, limit it to 0 and 1")
        if name in NAMING_PROPERTIES and isinstance(given, str):
            return self._renamed(owner, given, place, scope) or given
        if not isinstance(given, Key):
            return given
        if (fault := scope.fault_of(given)) and not is_parameter:
            self._report.warn(place, f'the property "{name}" {fault}')
        if is_in_prefab and parameter_in(given.name):
            self._report.error(
                place, f'"{given}" would be read as a parameter', "rename that object"
            )
        return scope.reference(given)

    def _instance(self, owner: Owner, asset: Asset, scope: AnyScope) -> Component:
        prefab, inside = self._prefabs[asset]
        name = scope.names[owner.key] + (f"/{asset.name}" if owner.type else "")
        attributes = {"name": name, "prefab": prefab.name}
        instance = Component(Place.of(owner), "instance", attributes, owner.transform)
        for slot in inside.slots.values():
            is_given = slot.name in owner.properties or slot.name in owner.emptied
            if is_given or slot.default is None:
                filled = self._fill(owner, slot.name, slot.uses, scope, slot.fault)
            elif isinstance(scope, PrefabScope) and self._is_passed_on(slot, asset, scope):
                filled = scope.fill(owner, slot.name, slot.uses, inner_default=slot.default)
            else:
                continue
            if filled is not None:
                slot.arguments.append((instance.place, filled))
                instance.properties[slot.placeholder.name] = _written(filled)
        self._check_arguments(owner, list(inside.slots.values()), prefab)
        return instance

    def _is_passed_on(self, slot: Slot, inner: Asset, outer: PrefabScope) -> bool:
        """Whether an instance of the outer collection sets this parameter of the inner one."""
        is_internal = any(part.key == slot.default for part in inner.parts)
        return slot.name in self._given_from_outside[outer.asset] and not is_internal

    def _check_arguments(self, owner: Owner, slots: list[Slot], prefab: Prefab) -> None:
        place = Place.of(owner)
        parameters = {slot.name for slot in slots}
        wired = {slot.name for slot in slots if isinstance(slot.default, Key)}
        own = set(map(parameter_in, owner.properties.values()))
        own |= {name for script in owner.scripts for name in mentions_in(script.source)}
        unset = sorted(parameters - set(owner.properties))
        for name in owner.properties:
            if name in own and name in wired:
                message = f'${name}$ is for this object, but also rewires "{prefab.name}"'
                self._report.warn(place, message, "rename it, unless that is meant")
            if name in own or name in parameters:
                continue
            # A slip would leave the default in force.
            message = f'nothing in "{prefab.name}" uses ${name}$'
            if not owner.type and (slip := did_you_mean(name, unset, likeness=0.9)):
                self._report.error(place, message, slip)
            elif (slip := did_you_mean(name, unset, likeness=0.75)) or not owner.type:
                self._report.warn(place, message, slip)


def build_level(snapshot: Snapshot, report: Report) -> Level:
    """The level is only fit to write if there are no errors."""
    return _Builder(snapshot, report).level()
