"""The stock types and the presets, which the add-on knows with no schema and no program."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from .schema import Member, Type, read_schema
from .snapshot import Key, Owner

_HERE = Path(__file__).parent

# The Add menu. A name with a capital letter is a preset's.
CATEGORIES = {
    "Logic": ["relay", "memory", "timer", "dice", "sequence", "group"],
    "Behaviour": ["machine", "rules", "dialogue", "visual_script"],
    "World": ["entity", "spawner", "inventory", "toll", "slice", "autosave", "shouter"],
    "Character": ["Player", "Enemy", "NPC"],
    "Prop": ["Door", "Chest", "Destructible"],
    "Pickup": ["HealthPickup", "AmmoPickup", "KeyItem"],
    "Effect": ["SoundSource", "ParticleEffect", "SpawnPoint"],
}


@dataclass(frozen=True)
class Preset:
    type: Type  # Its parameters are the properties, and its ports the channels.
    parts: dict[str, Owner]


def stock_types() -> dict[str, Type]:
    """stock.json is what `levelwire schema` prints."""
    return read_schema(_HERE / "stock.json")


def _members(elements: list[ElementTree.Element], tag: str) -> list[Member]:
    """A later one replaces its namesake, but a parameter keeps its type."""
    members: dict[str, Member] = {}
    for element in (each for each in elements if each.tag == tag):
        name, value = element.attrib["name"], element.get("value")
        kind = element.get("type", "text" if tag == "param" else "any")
        is_state = tag != "param" and (value is not None or "state" in element.attrib)
        member = Member(name, kind, "", value, is_state)
        members[name] = replace(member, type=members.get(name, member).type)
    return list(members.values())


@cache
def presets() -> dict[str, Preset]:
    contents: dict[str, list[ElementTree.Element]] = {}
    found = {}
    # A script may have a bare `<`, which only levelwire reads as XML.
    text = (_HERE / "presets.prefab.xml").read_text(encoding="utf-8")
    for prefab in ElementTree.fromstring(re.sub("<script>.*?</script>", "", text, flags=re.DOTALL)):
        name = prefab.attrib["name"]
        elements = contents[name] = [*contents.get(prefab.get("extends", ""), []), *prefab]
        parts: dict[str, Owner] = {}
        for part in elements:
            if part.tag not in ("param", "input", "output"):
                given = dict(part.attrib)
                key = Key(given.pop("name"))
                parts.setdefault(key.name, Owner("object", key, part.tag)).properties |= given
        members = (_members(elements, tag) for tag in ("param", "input", "output"))
        found[name] = Preset(Type("", *members), parts)
    return found


def preset_of(owner: Owner) -> Preset | None:
    return presets().get(str(owner.properties.get("prefab"))) if owner.type == "instance" else None
