"""The comment in which a level says what it was exported from."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

_COMMENT = re.compile(r"<!-- Exported from Blender(?:: (\{.*\}))?\. ")
_HEAD_BYTES = 16384


@dataclass(frozen=True)
class Origin:
    """What the comment does not say is empty."""

    blend: str = ""  # The path from the level's folder to the .blend file.
    kind: str = ""  # "scene" or "collection".
    name: str = ""

    def comment(self) -> str:
        said = json.dumps({"file": self.blend, self.kind: self.name})
        # An XML comment cannot hold two hyphens in a row.
        said = said.replace("--", r"-\u002d")
        return (
            f"<!-- Exported from Blender: {said}. The next export replaces changes made here. -->"
        )


def read_origin(level: Path) -> Origin | None:
    """None if there is no such file, or if Blender did not write it."""
    try:
        with level.open("rb") as file:
            found = _COMMENT.search(file.read(_HEAD_BYTES).decode(errors="replace"))
        if found is None:
            return None
        said = json.loads(found[1] or "{}")
    except (OSError, ValueError):
        return None
    kind = next((each for each in ("scene", "collection") if each in said), "")
    return Origin(str(said.get("file", "")), kind, str(said.get(kind, "")))
