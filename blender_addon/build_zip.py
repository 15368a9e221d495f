"""Packs the add-on, the same bytes each time. Usage: build_zip.py ZIP"""

import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def build_zip(target: Path) -> None:
    here = Path(__file__).resolve().parent
    # Blender 3.4 needs the folder around the files, and extensions allow it.
    members = {
        path.relative_to(here).as_posix(): path
        for path in (here / "levelwire").rglob("*")
        if path.suffix in (".json", ".py", ".toml")
    }
    members["levelwire/LICENSE"] = here.parent / "LICENSE"
    members["levelwire/core/presets.prefab.xml"] = here.parent / "components/presets.prefab.xml"
    target.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(target, "w") as archive:
        for name, path in sorted(members.items()):
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED)


if __name__ == "__main__":
    build_zip(Path(sys.argv[1]))
