"""Cuts a script into tokens, as parser/tokens.cpp does."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache


class Kind(Enum):
    WORD = auto()
    TEXT = auto()
    NAME = auto()
    PARAMETER = auto()
    SIGN = auto()


@dataclass(frozen=True)
class Token:
    kind: Kind
    spelling: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.spelling)

    @property
    def meaning(self) -> str:
        """Without its `@`, its dollar signs, or its quotes and escapes."""
        if self.kind is Kind.PARAMETER:
            return self.spelling[1:-1]
        text = self.spelling.removeprefix("@")
        if not text.startswith('"'):
            return text
        escapes = {"n": "\n", "t": "\t"}
        return re.sub(r"\\(.)", lambda found: escapes.get(found[1], found[1]), text[1:-1])


# These match a script's shape, in which each letter that is not ASCII is an "a".
_QUOTED = r'"(?:[^"\\]|\\.?)*"?'
_TOKEN = re.compile(
    rf"""(?P<GAP> \s+ | (?:\#|//)[^\n]* )
    | (?P<TEXT> {_QUOTED} )
    | (?P<NAME> @ (?: \w+ (?:\.\d{{3,}}(?!\w))* | {_QUOTED} ) )
    | (?P<PARAMETER> \$\w+\$ )
    | (?P<WORD> \d+\.\w* | \w+ )
    | (?P<SIGN> :: | -> | <- | [=!<>]= | && | \|\| | . )""",
    re.ASCII | re.DOTALL | re.VERBOSE,
)


@cache
def is_letter(character: str) -> bool:
    """Whether a word may have it."""
    category = unicodedata.category(character)
    return category[0] in "LM" or category in ("Nd", "Nl") or character in "_\u200c\u200d"


def _shape_of(found: re.Match[str]) -> str:
    return "a" if is_letter(found[0]) else " " if unicodedata.category(found[0]) == "Zs" else "`"


@lru_cache(maxsize=1024)
def tokens_of(source: str) -> tuple[Token, ...]:
    """Leaves out spaces and comments. What is no token is a sign, for levelwire to refuse."""
    tokens, line = [], 1
    for found in _TOKEN.finditer(re.sub(r"[^\0-\x7f]", _shape_of, source)):
        spelling = source[found.start() : found.end()]
        if found.lastgroup != "GAP":
            kind = Kind.SIGN if spelling in ("and", "or", "not") else Kind[str(found.lastgroup)]
            tokens.append(Token(kind, spelling, found.start(), line))
        line += spelling.count("\n")
    return tuple(tokens)


def is_one(kind: Kind, text: str) -> bool:
    """Whether all of the text is one token of that kind."""
    return [(token.kind, token.spelling) for token in tokens_of(text)] == [(kind, text)]
