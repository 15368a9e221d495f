"""Plays a level in the levelwire program. docs/json-lines.md has the protocol."""

import json
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .level import Reference
from .spelling import as_token

Reply = dict[str, Any]


class RuntimeGoneError(Exception):
    pass


def spell_payload(payload: str | dict[str, str]) -> str:
    return as_token(payload if isinstance(payload, str) else Reference(payload["component"]))


@dataclass
class LiveComponent:
    type: str
    inputs: list[str]
    outputs: dict[str, bool]  # To whether it is a state.
    # Payloads, as a script would spell them.
    states: dict[str, str] = field(default_factory=dict)
    received: dict[str, str] = field(default_factory=dict)


class Runtime:
    """It ends with its standard input, and so with Blender at the latest."""

    def __init__(self, program: str, level: Path, schema: Path | None = None) -> None:
        self.components: dict[str, LiveComponent] = {}
        self.time = 0.0
        self.replies = 0
        self._changed: set[str] = set()
        command = [program, "run", str(level), "--json-lines"]
        command += ["--schema", str(schema)] if schema else []
        # Writing to a pipe with no reader would kill Blender, so this keeps the reading end too.
        reading, writing = os.pipe()
        self._spare_end, self._requests = os.fdopen(reading, "rb"), os.fdopen(writing, "wb")
        try:
            self._process = subprocess.Popen(command, stdin=reading, stdout=subprocess.PIPE)
        except OSError as error:
            raise RuntimeGoneError(f'cannot run "{program}": {error.strerror}') from error
        self.first_reply = self.ask(None)

    def ask(self, request: dict[str, Any] | None) -> Reply:
        replies = self._process.stdout
        assert replies
        try:
            if request:
                self._requests.write(json.dumps(request).encode() + b"\n")
                self._requests.flush()
            reply: Reply = json.loads(replies.readline())
        except (OSError, ValueError) as error:
            self.close()
            raise RuntimeGoneError("the levelwire program has stopped, or is too old") from error
        if "error" in reply:
            self.close()
            raise RuntimeGoneError(reply["error"])
        self._take(reply)
        return reply

    def take_changed(self) -> set[str]:
        """The components that have come, gone or changed a state since the last call."""
        changed, self._changed = self._changed, set()
        return changed

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._requests.close()
        self._spare_end.close()

    def _take(self, reply: Reply) -> None:
        self.time, self.replies = reply["time"], self.replies + 1
        self._changed.update(reply["removed"], (told["name"] for told in reply["components"]))
        self._changed.update(told["component"] for told in reply["states"])
        if "protocol" in reply:
            self._changed.update(self.components)
            self.components.clear()
        for name in reply["removed"]:
            self.components.pop(name, None)
        for told in reply["components"]:
            old = self.components.get(told["name"])
            self.components[told["name"]] = LiveComponent(
                told["type"],
                [each["name"] for each in told["inputs"]],
                {each["name"]: each["state"] for each in told["outputs"]},
                received=old.received if old else {},
            )
        for told in reply["states"]:
            self.components[told["component"]].states[told["channel"]] = spell_payload(
                told["payload"]
            )
        for told in reply["events"]:
            if told["kind"] == "delivery" and (component := self.components.get(told["component"])):
                component.received[told["channel"]] = spell_payload(told["payload"])
