"""The files of machines, rules, dialogues and visual scripts."""

import json
import re
import subprocess
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

from .runtime import LiveComponent, Runtime, RuntimeGoneError

SUFFIXES = {"machine": ".asset", "rules": ".json", "dialogue": ".json", "visual_script": ".vscript"}


def first_contents(kind: str, name: str) -> str:
    """The least that loads, so that the level can be exported before the file is drawn."""
    state = {"name": "Idle", "transitions": []}
    files: dict[str, dict[str, Any]] = {
        "machine": {
            "type": "FsmGraph",
            "nextNodeId": 3,
            "nodes": [
                {"id": 1, "type": "FsmStart", "values": {}, "x": 60, "y": 60},
                {"id": 2, "type": "FsmState", "values": state, "x": 320, "y": 60},
            ],
            "links": [{"from": 1, "fromPin": 0, "to": 2, "toPin": 0}],
        },
        "rules": {"rules": []},
        "dialogue": {"id": name, "nodes": [{"id": "hello", "text": "Hello."}]},
        "visual_script": {
            "format": "spark.vscript",
            "version": 1,
            "className": re.sub(r"[^A-Za-z\d]|^(?=\d)", "_", name, flags=re.ASCII),
            "nodes": [],
        },
    }
    return json.dumps(files[kind], indent=2, ensure_ascii=False) + "\n"


@lru_cache(maxsize=64)
def _ask_runtime(program: str, kind: str, file: Path, _modified: int) -> LiveComponent | None:
    with tempfile.TemporaryDirectory() as folder:
        level = Path(folder) / "probe.level.xml"
        component = f'<{kind} name="It" file={quoteattr(str(file))} owner="It"/>'
        if kind == "dialogue":
            component = component.replace(' owner="It"/>', "/>")
        level.write_text(f"<level>{component}</level>", encoding="utf-8")
        runtime = Runtime(program, level)
        runtime.close()
        return runtime.components.get("It")


def component_from(program: str, kind: str, file: Path) -> LiveComponent | None:
    """With the channels that the file adds, such as variables. None if it has errors."""
    try:
        return _ask_runtime(program, kind, file, file.stat().st_mtime_ns)
    except (OSError, RuntimeGoneError):
        return None


class EditorServers:
    """Keeps one `levelwire edit` for each folder."""

    def __init__(self) -> None:
        self._running: dict[Path, tuple[subprocess.Popen[bytes], str]] = {}

    def address_of(self, program: str, folder: Path, file: Path) -> str:
        """It raises an `OSError` if the editor does not start."""
        if folder not in self._running or self._running[folder][0].poll() is not None:
            command = [program, "edit", str(folder), "--no-browser"]
            server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
            address = server.stdout.readline().decode().strip() if server.stdout else ""
            if not address:
                raise OSError(server.communicate()[1].decode(errors="replace").strip())
            self._running[folder] = server, address
        return f"{self._running[folder][1]}#{quote(file.relative_to(folder).as_posix(), safe='')}"

    def stop(self) -> None:
        for server, _ in self._running.values():
            server.terminate()
            server.communicate()
        self._running.clear()
