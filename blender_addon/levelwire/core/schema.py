"""Reads an engine's schema file. docs/schema.md has the format."""

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

_VERSION = 1


class SchemaError(Exception):
    pass


@dataclass(frozen=True)
class Member:
    name: str
    type: str
    description: str
    default: str | None  # A property without one is required.
    is_state: bool


@dataclass(frozen=True)
class Type:
    description: str
    properties: list[Member]
    inputs: list[Member]
    outputs: list[Member]


def _members(entries: list[dict[str, Any]]) -> list[Member]:
    return [
        Member(
            str(entry["name"]),
            str(entry.get("type", "text")),
            str(entry.get("description", "")),
            str(entry["default"]) if "default" in entry else None,
            entry.get("kind") == "state",
        )
        for entry in entries
    ]


@lru_cache(maxsize=4)
def _parse(path: Path, _modified: int) -> dict[str, Type]:
    schema = json.loads(path.read_bytes())
    if schema["format"] != "levelwire-schema":
        raise KeyError
    if schema["version"] > _VERSION:
        raise SchemaError(f"{path.name} needs a newer add-on")
    return {
        str(entry["name"]): Type(
            str(entry.get("description", "")),
            *(_members(entry.get(part, [])) for part in ("properties", "inputs", "outputs")),
        )
        for entry in schema["types"]
    }


def read_schema(path: Path) -> dict[str, Type]:
    """Cheap enough for a panel to call as it draws."""
    try:
        return _parse(path, path.stat().st_mtime_ns)
    except OSError as error:
        raise SchemaError(f"cannot read {path.name}: {error.strerror}") from error
    except ValueError as error:
        raise SchemaError(f"{path.name} is not JSON: {error}") from error
    except (LookupError, TypeError, AttributeError) as error:
        raise SchemaError(f"{path.name} is no levelwire schema") from error
