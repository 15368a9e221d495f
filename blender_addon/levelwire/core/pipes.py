"""Sketches which components a script's pipes join, even while it is half written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from .tokens import Kind, Token, tokens_of

_OPENING = {"(", "[", "{"}
_CLOSING = {")", "]", "}"}


@dataclass(frozen=True)
class End:
    component: Token  # A name or a parameter.
    channel: str


def _statements(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """A statement ends where a value follows a value."""
    statement: list[Token] = []
    brackets: list[str] = []
    has_value = False
    for token in tokens:
        sign = token.spelling if token.kind is Kind.SIGN else ""
        last = statement[-1] if statement else token
        is_call = sign in _OPENING and last.kind is Kind.WORD and last.line == token.line
        starts_value = not sign or (sign in _OPENING and not is_call)
        if sign == ";" or (has_value and starts_value):
            yield statement
            statement, brackets, has_value = [], [], False
        closes = sign in _CLOSING or (sign == ">" and brackets[-1:] == ["<"])
        if closes:
            del brackets[-1:]
        elif sign in _OPENING or (sign in ("<", "<-") and not has_value):
            brackets.append(sign[0])
        has_value = not sign or closes
        statement += [token] if sign != ";" else []
    yield statement


def _ends(tokens: Sequence[Token], variables: dict[str, list[End]]) -> list[End]:
    ends: dict[tuple[str, str], End] = {}
    for index, token in enumerate(tokens):
        after = tokens[index + 1 : index + 3]
        has_channel = len(after) == 2 and after[0].spelling in (".", "::", "->")
        channel = after[1].meaning if has_channel and after[1].kind is not Kind.SIGN else ""
        if token.kind in (Kind.NAME, Kind.PARAMETER):
            found = [End(token, channel)]
        else:
            held = variables.get(token.spelling, [])
            found = [End(end.component, end.channel or channel) for end in held]
        ends |= {(end.component.spelling, end.channel): end for end in found}
    return list(ends.values())


@lru_cache(maxsize=1024)
def pipes_in(source: str) -> list[tuple[End, End]]:
    """Each output that a pipe reads, through variables too, with the input that it feeds."""
    pipes = []
    variables: dict[str, list[End]] = {}
    for statement in _statements(tokens_of(source)):
        spellings = [token.spelling for token in statement]
        if spellings[1:2] == ["="]:
            variables[spellings[0]] = _ends(statement[2:], variables)
        elif "<-" in spellings:
            arrow = spellings.index("<-")
            outputs = [end for end in _ends(statement[arrow:], variables) if end.channel]
            inputs = _ends(statement[:arrow], variables)
            pipes += [(output, target) for output in outputs for target in inputs]
    return pipes
