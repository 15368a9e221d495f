"""Puts a level on disk."""

import os
import shutil
from pathlib import Path

SUFFIX = ".level.xml"


def level_path(typed: str) -> str:
    """Gives a typed or suggested name the suffix of a level, unless it is an XML file's."""
    if typed.lower().endswith(".xml") or typed.endswith(("/", "\\")) or not typed:
        return typed
    return typed.removesuffix(".blend").removesuffix(".level") + SUFFIX


def replace_file(path: Path, text: str) -> None:
    """A reader sees the old file or the new one, and a failure keeps the old."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
