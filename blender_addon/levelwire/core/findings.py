"""Mistakes, and where in the scene they are."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

from .snapshot import Key, Owner, Script


@dataclass(frozen=True)
class Place:
    kind: str = ""
    owner: Key | None = None
    text: Key | None = None
    line: int = 0

    @staticmethod
    def of(owner: Owner, script: Script | None = None, line: int = 0) -> "Place":
        return Place(owner.kind, owner.key, script.text if script else None, line)

    def __str__(self) -> str:
        parts = [f'{self.kind} "{self.owner}"'] if self.owner else []
        parts += [f'Text "{self.text}"'] if self.text else []
        # With no Text, the lines are those that the object's connections are written as.
        parts += [f"{'line' if self.text else 'connection'} {self.line}"] if self.line else []
        return ", ".join(parts)


@dataclass(frozen=True)
class Finding:
    is_error: bool
    message: str
    place: Place = Place()
    hint: str = ""

    def __str__(self) -> str:
        text = ": ".join(filter(None, [str(self.place), self.message]))
        text = f"{text} ({self.hint})" if self.hint else text
        return "".join(each if each.isprintable() else f"<U+{ord(each):04X}>" for each in text)


@dataclass
class Report:
    """Findings in the order found, each once."""

    _found: dict[Finding, None] = field(default_factory=dict)

    def add(self, finding: Finding) -> None:
        self._found[finding] = None

    def error(self, place: Place, message: str, hint: str = "") -> None:
        self.add(Finding(True, message, place, hint))

    def warn(self, place: Place, message: str, hint: str = "") -> None:
        self.add(Finding(False, message, place, hint))

    @property
    def findings(self) -> list[Finding]:
        return sorted(self._found, key=lambda finding: not finding.is_error)

    @property
    def has_errors(self) -> bool:
        return any(finding.is_error for finding in self._found)


def did_you_mean(name: str, known: Iterable[str], likeness: float = 0.65) -> str:
    spellings = {each.casefold(): each for each in known if each != name}
    close = get_close_matches(name.casefold(), spellings, n=1, cutoff=likeness)
    return f"did you mean {spellings[close[0]]}?" if close else ""


def some_of(names: Iterable[str], most: int = 3) -> str:
    """Such as `"A", "B", "C" and 2 more`."""
    quoted = [f'"{name}"' for name in dict.fromkeys(names)]
    rest = len(quoted) - most
    return ", ".join(quoted[:most]) + (f" and {rest} more" if rest > 0 else "")
