"""Finds a script's `$PARAM$` tokens, and fills them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from .level import Reference, Value
from .snapshot import Given, Role
from .spelling import as_token
from .tokens import Kind, Token, is_letter, is_one, tokens_of

_COMPUTING = {"+", "-", "*", "/", "%", "~", "==", "!=", "<", ">", "<=", ">="}
_LOGIC = {"and", "or", "not", "&&", "||"}
_BRACKETS = {("(", ")"), ("[", "]"), ("{", "}"), ("<", ">")}


@dataclass(frozen=True)
class Mention:
    token: Token
    role: Role
    is_component: bool  # A channel follows it.


def _spelling_at(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].spelling if 0 <= index < len(tokens) else ""


def _mention_at(tokens: Sequence[Token], index: int) -> Mention:
    def around(distance: int) -> tuple[str, str]:
        return _spelling_at(tokens, index - distance), _spelling_at(tokens, index + distance)

    distance = 1
    while around(distance) in _BRACKETS:
        distance += 1
    before, after = around(distance)
    sides = zip((before, after), around(distance + 1), strict=True)
    compared = {far for near, far in sides if near in ("==", "!=")}
    if before == "!" or '""' in compared:
        role = Role.TRUTH
    elif {before, after} & _COMPUTING:
        role = Role.NUMBER
    else:
        role = Role.TRUTH if {before, after} & _LOGIC or after == "?" else Role.UNKNOWN
    return Mention(tokens[index], role, after in (".", "::", "->"))


@lru_cache(maxsize=1024)
def mentions_in(source: str) -> dict[str, list[Mention]]:
    """By the name between the dollar signs, in the order written. Do not change the result."""
    mentions: dict[str, list[Mention]] = {}
    tokens = tokens_of(source)
    for index, token in enumerate(tokens):
        if token.kind is Kind.PARAMETER:
            mentions.setdefault(token.meaning, []).append(_mention_at(tokens, index))
    return mentions


def parameter_in(given: Given | None) -> str:
    """NAME, if the property is the text `$NAME$`."""
    is_parameter = isinstance(given, str) and given[:1] == "$" and is_one(Kind.PARAMETER, given)
    return str(given)[1:-1] if is_parameter else ""


def _would_merge(value: Value, before: str, after: str) -> bool:
    """As `$PAD$.100` would into the one name `@Pad.100`."""
    if after and (is_letter(after[0]) or after[0] == "$"):
        return True
    if isinstance(value, Reference):
        return after[:1] == "." and (after[1:2].isdigit() or after[1:2] == "$")
    return after[:1] == "." or (before != "" and (is_letter(before) or before in ".$"))


def substitute(source: str, value_of: Callable[[Token], Value | None]) -> str:
    """Replaces the parameters and names that have a value. Each line keeps its number."""
    pieces, copied = [], 0
    for token in tokens_of(source):
        value = value_of(token) if token.kind in (Kind.PARAMETER, Kind.NAME) else None
        if value is None:
            continue
        before, after = source[token.start - 1 : token.start], source[token.end : token.end + 2]
        spelling = as_token(value, must_quote=_would_merge(value, before, after))
        pieces += [source[copied : token.start], spelling]
        copied = token.end
    return "".join(pieces) + source[copied:]


def channels_in(source: str) -> list[tuple[Token, str, str]]:
    """Each name or parameter that a channel follows, with that and "input" or "output".

    The direction is a port's as seen from inside: what a script reads there is an input.
    """
    tokens = tokens_of(source)
    return [
        (component, channel.meaning, "input" if sign.spelling == "." else "output")
        for component, sign, channel in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if component.kind in (Kind.NAME, Kind.PARAMETER)
        and sign.spelling in (".", "::", "->")
        and channel.kind in (Kind.WORD, Kind.TEXT)
    ]


def ports_in(source: str) -> list[tuple[str, str]]:
    """The channels of `$THIS$` in a collection's script, each with "input" or "output"."""
    return [(name, way) for token, name, way in channels_in(source) if token.spelling == "$THIS$"]
