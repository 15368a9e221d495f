"""Runs `levelwire check`, and leads its findings back into the scene."""

import json
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from .findings import Finding, Place, Report
from .level import Level
from .level_xml import Document, write_xml

_PATIENCE_SECONDS = 60


def _finding(found: dict[str, Any], document: Document, level_file: Path) -> Finding:
    file, place, message = Path(found["file"]).resolve(), Place(), found["message"]
    if file == level_file:
        place = document.place_of(found["line"])
    elif file in document.linked:
        place = replace(document.linked[file], line=found["line"])
    elif found["file"]:
        message = f"{file.name}: {message}"
    return Finding(
        found["severity"] == "error", f"{message} [{found['code']}]", place, found["hint"]
    )


def check_level(level: Level, program: str, schema: Path | None, report: Report) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder).resolve() / "scene.level.xml"
        document = write_xml(level, file.parent, report)
        if report.has_errors:
            return
        file.write_bytes(document.text.encode())
        command = [program, "check", "--format", "json", str(file)]
        command += ["--schema", str(schema)] if schema else []
        try:
            done = subprocess.run(command, capture_output=True, timeout=_PATIENCE_SECONDS)
            diagnostics = json.loads(done.stdout)["diagnostics"]
        except (OSError, ValueError, LookupError, TypeError, subprocess.TimeoutExpired) as error:
            reason = error.strerror if isinstance(error, OSError) else "it gave no findings"
            report.error(
                Place(),
                f'cannot run "{program}": {reason}',
                "choose the levelwire program in the add-on's preferences",
            )
            return
        for found in diagnostics:
            report.add(_finding(found, document, file))
