"""How values are written."""

import math
import struct
from decimal import Decimal

from .level import Placeholder, Reference, Value
from .tokens import Kind, is_one

_ESCAPES = str.maketrans({'"': r"\"", "\\": r"\\", "\n": r"\n", "\t": r"\t"})


def _as_single(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def spell_number(number: float) -> str:
    """As levelwire writes a computed number, since `==` compares text."""
    if not math.isfinite(number):
        return str(number)
    shortest = str(number + 0)
    # Blender's fields have 32 bits, so a typed 0.1 is stored as 0.10000000149011612.
    if number != round(number) and _as_single(number) == number:
        rounded = (f"{number:.{digits}g}" for digits in range(1, 10))
        shortest = next(text for text in rounded if _as_single(float(text)) == number)
    return f"{Decimal(shortest).normalize() + 0:f}"


def as_text(value: Value) -> str:
    """The payload that it stands for, or a component's name."""
    if isinstance(value, Placeholder):
        return f"${value.name}$"
    if isinstance(value, Reference):
        return value.name
    if isinstance(value, bool):
        return "1" if value else ""
    if isinstance(value, tuple):
        return ",".join(map(spell_number, value))
    return value if isinstance(value, str) else spell_number(value)


def as_token(value: Value, *, must_quote: bool = False) -> str:
    text = as_text(value)
    quoted = f'"{text.translate(_ESCAPES)}"'
    if isinstance(value, Placeholder):
        return text
    if isinstance(value, Reference):
        is_bare = is_one(Kind.NAME, "@" + text) and not text.startswith('"')
        return "@" + (text if is_bare and not must_quote else quoted)
    # A bare text might be a variable, and a bare minus sign is an operator.
    is_bare = not isinstance(value, str) and text[:1].isdigit() and is_one(Kind.WORD, text)
    return text if is_bare and not must_quote else quoted


def spell_channel(name: str) -> str:
    # Digits after a dot could be read as a part of the component's name.
    is_bare = is_one(Kind.WORD, name) and not name[0].isdigit()
    return name if is_bare else as_token(name)
