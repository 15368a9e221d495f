"""Tells a kit, whose objects are only the originals of its instances, from a part of the level."""

from collections.abc import Iterable
from typing import Any

from ..core.findings import Place, Report, some_of
from .blocks import has_logic, instanced_by, key_of
from .marks import marks_of


def instanced_in(things: Iterable[Any]) -> set[Any]:
    """The collections that these objects instance, at any depth."""
    waiting, instanced = list(things), set()
    while waiting:
        collection = instanced_by(waiting.pop())
        if collection and collection not in instanced:
            instanced.add(collection)
            waiting += collection.all_objects
    return instanced


def remember_kits(scene: Any) -> None:
    """So that a kit is still known when its last instance has gone."""
    for collection in instanced_in(scene.objects):
        if not collection.levelwire.was_instanced:
            collection.levelwire.was_instanced = True


def _role_of(collection: Any) -> str:
    marks = marks_of(collection)
    return str(marks.role) if marks else "AUTO"


class Kits:
    def __init__(self, scene: Any, view_layer: Any, exported: str) -> None:
        """`exported` names the collection that the export is limited to, which is no kit then."""
        self._view_layer = view_layer
        self._collections = [
            each for each in scene.collection.children_recursive if each.name != exported
        ]
        self._instanced = instanced_in(scene.objects)
        self._in_layer = set(view_layer.objects)
        self._kept = self._objects_of("LEVEL")
        kits = [each for each in {*self._collections, *self._instanced} if self.is_kit(each)]
        self._in_kits = {
            thing for each in kits if each.name != exported for thing in each.all_objects
        }
        self.originals = self._objects_of("KIT") | (self._in_kits - self._in_layer - self._kept)

    def _objects_of(self, role: str) -> set[Any]:
        chosen = (each for each in self._collections if _role_of(each) == role)
        return {thing for each in chosen for thing in each.all_objects}

    def is_kit(self, collection: Any) -> bool:
        marks = marks_of(collection)
        is_marked = marks and (marks.was_instanced or marks.role == "KIT")
        return bool(is_marked or collection.asset_data or collection in self._instanced)

    def _is_doubtful(self, thing: Any) -> bool:
        if thing in self._kept or not has_logic(thing):
            return False
        is_hidden_original = thing in self._in_kits and not thing.visible_get(
            view_layer=self._view_layer
        )
        return is_hidden_original or thing not in self._in_layer

    def warn_of_unseen(self, exported: set[Any], report: Report) -> None:
        """A collection may be out of sight because it is a kit, or only for the moment."""
        for collection in self._collections:
            things = [each for each in collection.objects if each in exported]
            is_excluded = not self._in_layer.issuperset(things)
            if unseen := [each.name for each in things if self._is_doubtful(each)]:
                report.warn(
                    Place("collection", key_of(collection)),
                    f"it is {'excluded' if is_excluded else 'hidden'}, "
                    f"but the level has {some_of(unseen)}",
                    "set Originals in the collection's levelwire panel",
                )
