"""Puts a level on disk."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SUFFIX = ".level.xml"


def level_path(typed: str) -> str:
    """Gives a typed or suggested name the suffix of a level, unless it is an XML file's."""
    if typed.lower().endswith(".xml") or typed.endswith(("/", "\\")) or not typed:
        return typed
    return typed.removesuffix(".blend").removesuffix(".level") + SUFFIX


def path_from(folder: Path, file: Path) -> str:
    """How a level in the folder names the file."""
    # On Windows, no relative path leads to another drive.
    return (Path(os.path.relpath(file, folder)) if file.drive == folder.drive else file).as_posix()


@contextmanager
def draft_of(path: Path, text: str) -> Iterator[Path]:
    """A hidden file beside `path`, so that the paths in it lead where the level's will."""
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def replace_file(path: Path, draft: Path) -> None:
    """A reader sees the old file or the new one, and a failure keeps the old."""
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)
