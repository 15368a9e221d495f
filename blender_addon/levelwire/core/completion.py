"""What may follow the caret in a script."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .level import Reference
from .spelling import as_token, spell_channel
from .tokens import Kind, Token, tokens_of

# The start of a name, of a parameter or of a word, at the end of the line.
_UNFINISHED = re.compile(r'(@"(?:[^"\\]|\\.)*|@\w*(?:\.\d+)*|(?<![\w$])\$\w*|\w*)$')


@dataclass(frozen=True)
class Knowledge:
    names: Iterable[str]
    parameters: Iterable[str]
    # Takes a name or a parameter, and whether inputs are wanted.
    channels: Callable[[Token, bool], Iterable[str]]


def completions(before: str, known: Knowledge) -> tuple[str, list[str]]:
    """The end of `before` that is to be replaced, and what may replace it."""
    found = _UNFINISHED.search(before)
    typed = found[0] if found else ""
    *_, component, sign = None, None, *tokens_of(before.removesuffix(typed))
    has_sign = sign and sign.spelling in (".", "::", "->") and typed[:1] not in ("@", "$")
    if has_sign and sign and component and component.kind in (Kind.NAME, Kind.PARAMETER):
        offered = [spell_channel(name) for name in known.channels(component, sign.spelling != ".")]
    else:
        offered = [f"${name}$" for name in known.parameters if typed[:1] != "@"]
        offered += [as_token(Reference(name)) for name in known.names if typed[:1] != "$"]
    start = typed.lstrip('@$"').casefold()
    fitting = (each for each in offered if each.lstrip('@$"').casefold().startswith(start))
    return typed, list(dict.fromkeys(fitting))
