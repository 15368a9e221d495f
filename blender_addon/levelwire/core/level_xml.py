"""Writes a level as XML."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from .files import path_from
from .findings import Place, Report
from .level import Code, Component, Level, Parameter, Prefab, Reference, Value
from .origin import Origin
from .snapshot import Matrix, Role, ZeroOrOne
from .spelling import as_text, as_token, spell_number
from .tokens import Kind, is_one

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_IN_ATTRIBUTE = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_NOT_TYPES = {"script", "prefab", "param", "input", "output"}
# Blender's Z is up, and a level's Y.
_AXES = (0, 2, 1, 3)


@dataclass
class Document:
    lines: list[str] = field(default_factory=list)
    # From each of these lines on. A script's place has the line of its first line.
    starts: list[tuple[int, Place]] = field(default_factory=lambda: [(0, Place())])
    linked: dict[Path, Place] = field(default_factory=dict)  # The files of scripts.
    named: dict[Path, Place] = field(default_factory=dict)  # The files of components.

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def place_of(self, line: int) -> Place:
        start, place = self.starts[bisect_right(self.starts, line, key=lambda each: each[0]) - 1]
        return replace(place, line=place.line + line - start) if place.line else place


@cache
def _is_tag(name: str) -> bool:
    try:
        return ElementTree.fromstring(f"<{name}/>").tag == name
    except (ElementTree.ParseError, ValueError):
        return False


def _as_argument(value: Value) -> str:
    """A name that could be read as something else is written as a script has it."""
    text = as_text(value)
    is_unclear = text.startswith("@") or is_one(Kind.PARAMETER, text)
    return as_token(value) if isinstance(value, Reference) and is_unclear else text


def _coordinate(number: float) -> str:
    """Rounded, so that a quarter turn gives 0."""
    return spell_number(round(float(spell_number(number)), 6))


class _Writer:
    def __init__(self, folder: Path, report: Report) -> None:
        self.document = Document()
        self._folder = folder
        self._report = report

    def level(self, level: Level, origin: Origin) -> None:
        self._line(0, '<?xml version="1.0" encoding="UTF-8"?>')
        self._line(0, origin.comment())
        self._line(0, "<level>")
        for prefab in level.prefabs:
            self._prefab(prefab)
        self._contents(1, level.contents)
        self._start(Place())
        self._line(0, "</level>")

    def _prefab(self, prefab: Prefab) -> None:
        self._start(prefab.place)
        self._tag(1, "prefab", {"name": prefab.name}, ">")
        for parameter in prefab.parameters:
            self._parameter(parameter)
        for name, direction in prefab.ports.items():
            self._tag(2, direction, {"name": name})
        self._contents(2, prefab.contents)
        self._line(1, "</prefab>")

    def _parameter(self, parameter: Parameter) -> None:
        attributes = {"name": parameter.name, "type": parameter.type}
        if parameter.default is not None:
            value = parameter.default
            attributes["value"] = str(value) if parameter.type == "truth" else _as_argument(value)
        self._tag(2, "param", attributes)

    def _contents(self, depth: int, contents: list[Component | Code]) -> None:
        for each in contents:
            self._start(each.place)
            if isinstance(each, Code):
                self._code(depth, each)
            else:
                self._component(depth, each)

    def _component(self, depth: int, component: Component) -> None:
        if not _is_tag(component.tag) or component.tag in _NOT_TYPES:
            self._report.error(
                component.place,
                f'"{component.tag}" cannot be a type',
                "levels use that word themselves"
                if component.tag in _NOT_TYPES
                else "start with a letter, and use no spaces",
            )
        self._tag(depth, component.tag, component.attributes, ">")
        if component.transform:
            self._transform(depth + 1, component.transform)
        for name, value in component.properties.items():
            if isinstance(value, Reference) and component.tag == "instance":
                value = _as_argument(value)
            if name == "file" and isinstance(value, str) and value.isprintable():
                self.document.named.setdefault((self._folder / value).resolve(), component.place)
            self._property(depth + 1, name, value)
        self._line(depth, f"</{component.tag}>")

    def _transform(self, depth: int, matrix: Matrix) -> None:
        self._line(depth, "<transform>")
        for tag, column in zip(("dx", "dy", "dz", "dw"), _AXES, strict=True):
            numbers = (_coordinate(matrix[row][column]) for row in _AXES)
            self._tag(depth + 1, tag, dict(zip("xyzw", numbers, strict=True)))
        self._line(depth, "</transform>")

    def _property(self, depth: int, name: str, value: Value | ZeroOrOne) -> None:
        if isinstance(value, ZeroOrOne):
            marked = {"type": "truth"} if value.role is Role.TRUTH else {}
            attributes = {"value": str(value.number), **marked}
        elif isinstance(value, bool):
            attributes = {"value": str(value), "type": "truth"}
        elif isinstance(value, tuple) and 2 <= len(value) <= 4:
            attributes = dict(zip("xyzw", map(spell_number, value), strict=False))
        else:
            attributes = {"value": as_text(value)}
        if _is_tag(name) and (name != "script" or "value" in attributes):
            self._tag(depth, name, attributes)
        else:
            self._tag(depth, "property", {"name": name, **attributes})

    def _code(self, depth: int, code: Code) -> None:
        # On Windows, no relative path leads to another drive.
        if code.file and code.file.drive == self._folder.drive:
            self.document.linked.setdefault(code.file, code.place)
            self._tag(depth, "script", {"file": path_from(self._folder, code.file)})
            return
        self._line(depth, "<script><![CDATA[")
        self._start(replace(code.place, line=1))
        text = code.source.replace("]]>", "]]]]><![CDATA[>").replace("\r", "]]>&#13;<![CDATA[")
        for line in text.removesuffix("\n").split("\n"):
            self._line(0, line)
        self._start(code.place)
        self._line(depth, "]]></script>")

    def _start(self, place: Place) -> None:
        self.document.starts.append((len(self.document.lines) + 1, place))

    def _tag(self, depth: int, tag: str, attributes: dict[str, str], end: str = "/>") -> None:
        pairs = (f' {name}="{escape(text, _IN_ATTRIBUTE)}"' for name, text in attributes.items())
        self._line(depth, f"<{tag}{''.join(pairs)}{end}")

    def _line(self, depth: int, text: str) -> None:
        self.document.lines.append("  " * depth + text)
        if found := _NOT_IN_XML.search(text):
            self._report.error(
                self.document.place_of(len(self.document.lines)),
                f"a level cannot hold the character U+{ord(found[0]):04X}",
                f"remove it from {text.strip()[:60]}",
            )


def write_xml(level: Level, folder: Path, origin: Origin, report: Report) -> Document:
    """`folder` is where the file will be."""
    writer = _Writer(folder, report)
    writer.level(level, origin)
    return writer.document
