"""Finds copies that do the work of their original a second time."""

from .findings import Place, Report
from .level import Code, Component
from .tokens import tokens_of


def warn_of_doubles(contents: list[Component | Code], report: Report) -> None:
    """`contents` are those of the level, or of one prefab."""
    scripts: dict[str, Place] = {}
    groups: dict[object, Place] = {}
    for each in contents:
        if isinstance(each, Code):
            first = scripts.setdefault(each.source, each.place)
            spellings = (token.spelling for token in tokens_of(each.source))
            if first is not each.place and "<-" in spellings:
                message = f'"{first.owner}" has the same script with the same objects'
                report.warn(each.place, f"{message}, so it runs twice", "remove one of them")
        elif each.tag == "group" and (members := each.properties.get("members")):
            first = groups.setdefault(members, each.place)
            if first is not each.place:
                message = f'it has the same members as "{first.owner}"'
                report.warn(each.place, message, "give each copy's members names of their own")
