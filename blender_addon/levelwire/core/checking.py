"""Runs `levelwire check`, and leads its findings back into the scene."""

import json
import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .findings import Finding, Place, Report
from .level_xml import Document

_PATIENCE_SECONDS = 60
CHOOSE_PROGRAM = "choose the levelwire program in the add-on's preferences"


def _may_be_in_another_level(found: dict[str, Any]) -> bool:
    """A slice may use the prefabs and components of a level that is loaded before it."""
    lacks_component = found["code"] == "LW0208" and "there is no component" in found["message"]
    return lacks_component or found["code"] == "LW0214"


def finding_of(found: dict[str, Any], document: Document, level_file: Path) -> Finding:
    file, place = Path(found["file"]).resolve(), Place()
    message, hint, is_error = found["message"], found["hint"], found["severity"] == "error"
    if file == level_file:
        place = document.place_of(found["line"])
    elif file in document.linked:
        place = replace(document.linked[file], line=found["line"])
    elif found["file"]:
        place, message = document.named.get(file, place), f"{file.name}:{found['line']}: {message}"
    if is_error and _may_be_in_another_level(found):
        is_error = False
        message += ", so this level loads only after one that has it, and is not fully checked"
    return Finding(is_error, f"{message} [{found['code']}]", place, hint)


@dataclass(frozen=True)
class Checker:
    program: str
    schema: Path | None
    is_required: bool  # Whether it is an error that the program cannot be found.

    def check(self, file: Path, document: Document, report: Report) -> None:
        """`file` holds the document."""
        if shutil.which(self.program) is None:
            message = f'cannot run "{self.program}", so the level is not checked'
            report.add(Finding(self.is_required, message, Place(), CHOOSE_PROGRAM))
            return
        command = [self.program, "check", "--format", "json", str(file)]
        command += ["--schema", str(self.schema)] if self.schema else []
        try:
            done = subprocess.run(command, capture_output=True, timeout=_PATIENCE_SECONDS)
            for found in json.loads(done.stdout)["diagnostics"]:
                report.add(finding_of(found, document, file))
        except subprocess.TimeoutExpired:
            report.error(Place(), f"the check did not end within {_PATIENCE_SECONDS} seconds")
        except (OSError, ValueError, LookupError, TypeError) as error:
            reason = error.strerror if isinstance(error, OSError) else "it gave no findings"
            report.error(Place(), f'cannot run "{self.program}": {reason}', CHOOSE_PROGRAM)
