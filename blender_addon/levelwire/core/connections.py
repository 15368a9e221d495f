"""Writes a connection as a pipe."""

from collections.abc import Callable
from dataclasses import replace

from .snapshot import Condition, Connection, Endpoint, Key
from .spelling import as_token, spell_channel, spell_number
from .tokens import Kind, is_one

# Gives the token for an endpoint's component.
Speller = Callable[[Endpoint], str]


def endpoints_of(connection: Connection) -> dict[str, Endpoint]:
    """By what a message calls them."""
    found = {"output": connection.source, "target": connection.target}
    if isinstance(connection.value, Endpoint):
        found["value"] = connection.value
    if connection.condition:
        found["condition"] = connection.condition.state
    return found


def with_objects(connection: Connection, others: dict[Key | None, Key]) -> Connection:
    """The same connection, between the objects that `others` has in place of its own."""

    def moved(endpoint: Endpoint) -> Endpoint:
        return replace(endpoint, object=others.get(endpoint.object, endpoint.object))

    value, condition = connection.value, connection.condition
    return replace(
        connection,
        target=moved(connection.target),
        value=moved(value) if isinstance(value, Endpoint) else value,
        condition=condition and replace(condition, state=moved(condition.state)),
    )


def lack_in(connection: Connection) -> str:
    """What is still to be picked, or empty."""
    for role, endpoint in endpoints_of(connection).items():
        if endpoint.object is None:
            return f"it has no object for its {role}"
        if role != "value" and not endpoint.channel:
            return "it has no " + {"target": "input", "condition": "state to test"}.get(role, role)
    return ""


def _constant(text: str) -> str:
    return text if text[:1].isdigit() and is_one(Kind.WORD, text) else as_token(text)


def _channel(component: str, sign: str, name: str) -> str:
    return component + sign + spell_channel(name)


def _test(condition: Condition, spell: Speller) -> str:
    state = _channel(spell(condition.state), ".", condition.state.channel)
    if condition.test == "TRUE":
        return state
    # An output that has not emitted yet counts as off.
    if condition.test == "FALSE":
        return f'not default({state}, "")'
    if condition.test in ("==", "!="):
        state = f'default({state}, "")'
    return f"{state} {condition.test} {_constant(condition.value)}"


def pipe_of(connection: Connection, spell: Speller) -> str:
    """The condition is tested as the source fires, and only a firing that passes is the one."""
    source, target, value = connection.source, connection.target, connection.value
    fired = _channel(spell(source), ".", source.channel)
    if connection.fires != "EMITS":
        fired = f"rise({fired})" if connection.fires == "RISES" else f"rise(not {fired})"
    if connection.condition:
        fired = f"when({fired}, {_test(connection.condition, spell)})"
    if connection.is_once:
        fired = f"once({fired})"
    if connection.delay > 0:
        fired = f"delay({fired}, {spell_number(connection.delay)})"
    if value is not None:
        fired = f"on({fired}, {spell(value) if isinstance(value, Endpoint) else _constant(value)})"
    return f"{_channel(spell(target), '::', target.channel)} <- {fired}"
