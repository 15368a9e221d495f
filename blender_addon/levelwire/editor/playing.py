"""Plays the scene's level in the real runtime. All that it knows is here, and none in the file."""

import re
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy

from ..core.checking import CHOOSE_PROGRAM, finding_of
from ..core.files import draft_of
from ..core.findings import Place, Report
from ..core.level import Reference
from ..core.level_xml import Document
from ..core.recording import Recording, tick_step
from ..core.runtime import Reply, Runtime, RuntimeGoneError
from ..core.spelling import as_token, spell_channel
from ..core.wires import Wiring, wiring_of
from . import findings_list, wiring_cache
from .posing import Poses
from .redoing import ToolWatcher
from .settings import program
from .writing import document_of, trial_path, usable_schema

_GLOW_SECONDS = 0.7
_QUIET_SECONDS = 0.3
# A level that is too slow for real time falls behind, rather than ask for ever more.
_MOST_TICKS_AT_ONCE = 15


def _edition(context: Any) -> object:
    """It differs after an edit. The scene's own settings do not count as changes to the wiring."""
    return wiring_cache.change_count(context), context.scene.levelwire.export_options()


class Session:
    def __init__(self, context: Any) -> None:
        self.scene = context.scene.name_full
        self.is_paused = False
        self.wiring = Wiring({}, [])
        self.poses = Poses()
        self.recording = Recording()
        self._tools = ToolWatcher(context)
        self.runtime: Runtime | None = None
        # The time until which a pipe is lit, by its target, its input and its place.
        self.lit: dict[tuple[str, str, Place], float] = {}
        self._path = trial_path(context.scene)
        self._draft = Path()
        self._document = Document()
        self._report = Report()
        self._clock = time.monotonic()
        self._tried: object = None  # The last version of the level that was offered to the runtime.
        self._read: object = None
        self._seen: object = None
        self._drawn_replies = -1
        self._seen_at = 0.0

    def _stamps(self, document: Document) -> list[int]:
        files = [*document.named, *document.linked]
        return [file.stat().st_mtime_ns if file.exists() else 0 for file in files]

    def load(self, context: Any) -> None:
        """Starts the level, or reloads it if it differs. With errors, the old one plays on."""
        scene, report = context.scene, Report()
        with wiring_cache.own_changes(context.view_layer):
            snapshot, document = document_of(
                scene, context.view_layer, self._path, scene.levelwire.export_options(), report
            )
        self._read = _edition(context)
        version = document.text, self._stamps(document)
        is_new, self._tried = version != self._tried, version
        if not (is_new or report.has_errors):
            return
        self._report = report
        if not report.has_errors:
            # The file is there only while it is read, so a crash leaves none behind.
            with draft_of(self._path, document.text) as draft:
                self._draft = draft.resolve()
                reply = self._offer(scene)
            self._note_findings(reply, document)
            if reply["ok"] or (reply["loaded"] and "protocol" in reply):
                self._document, self.wiring = document, wiring_of(snapshot)
                self._light(reply)
        findings_list.show(context, self._report, "Playing")

    def _offer(self, scene: Any) -> Reply:
        if self.runtime is None:
            self.runtime = Runtime(program(), self._draft, usable_schema(scene, self._report))
            return self.runtime.first_reply
        reply = self.runtime.ask({"do": "reload"})
        if reply["ok"]:
            self.recording.note_edit()
        return reply

    def _note_findings(self, reply: Reply, document: Document) -> None:
        for found in reply["diagnostics"]:
            if found["file"] == "<request>":
                found = found | {"file": ""}
            self._report.add(finding_of(found, document, self._draft))

    def _place_of(self, file: str, line: int) -> Place:
        path = Path(file).resolve()
        if path == self._draft:
            return self._document.place_of(line)
        return replace(self._document.linked.get(path, Place()), line=line)

    def _light(self, reply: Reply) -> None:
        deliveries = (
            each for each in reply["events"] if each["kind"] == "delivery" and each["line"]
        )
        for name, channel, file, line in {
            (it["component"], it["channel"], it["file"], it["line"]) for it in deliveries
        }:
            place = replace(self._place_of(file, line), line=0)
            self.lit[name, channel, place] = reply["time"] + _GLOW_SECONDS
        self.lit = {pipe: until for pipe, until in self.lit.items() if until > reply["time"]}

    def play(self, steps: str) -> Reply:
        assert self.runtime
        reply = self.runtime.ask({"do": "play", "steps": steps})
        self._light(reply)
        if reply["diagnostics"]:
            self._note_findings(reply, self._document)
            findings_list.show(bpy.context, self._report, "Playing")
        return reply

    def deliver(self, verb: str, name: str, channel: str, payload: str) -> None:
        """`payload` is spelt as in a script."""
        sign = "." if verb == "emit" else "::"
        step = f"{verb} {as_token(Reference(name))}{sign}{spell_channel(channel)} {payload}"
        reply = self.play(step)
        # A step that ends in an error, such as a runaway loop, has been played all the same.
        if reply["ok"] or reply["events"]:
            self.recording.add(step, reply)

    def tick(self, count: int) -> None:
        self.recording.add_ticks(count, self.play(tick_step(count)))

    def why(self, name: str, channel: str) -> list[str]:
        """With the scene's objects in place of the lines of a file that is gone."""
        reply = self.play(f"why {as_token(Reference(name))}::{spell_channel(channel)}")
        text = "\n".join(reply["printed"]).replace(", <request>:1)", ")")
        in_draft = (
            rf"(?:{re.escape(str(self._path.parent))}[/\\])?{re.escape(self._draft.name)}:(\d+)"
        )
        return re.sub(
            in_draft, lambda found: str(self._document.place_of(int(found[1]))), text
        ).splitlines()

    def _is_out_of_date(self, context: Any) -> bool:
        edition, now = _edition(context), time.monotonic()
        if edition != self._seen:
            self._seen, self._seen_at = edition, now
        if now - self._seen_at < _QUIET_SECONDS:
            return False
        self._seen_at = now
        has_new_file = (
            isinstance(self._tried, tuple)
            and self._tried[0] == self._document.text
            and self._tried[1] != self._stamps(self._document)
        )
        return edition != self._read or has_new_file

    def advance(self, context: Any) -> None:
        """Follows the edits and the clock."""
        self._tools.redo_at_rest(context, self.poses)
        if self._is_out_of_date(context):
            self.load(context)
        ticks = int((time.monotonic() - self._clock) * 60)
        self._clock += ticks / 60
        if ticks and not self.is_paused:
            self.tick(min(ticks, _MOST_TICKS_AT_ONCE))

    def show(self, context: Any) -> None:
        assert self.runtime
        self.poses.show(context, self.wiring, self.runtime)
        # A play that is paused leaves Blender at rest.
        if self._drawn_replies == self.runtime.replies:
            return
        self._drawn_replies = self.runtime.replies
        for window in context.window_manager.windows:
            for area in window.screen.areas:
                if area.type == "VIEW_3D":
                    area.tag_redraw()

    def playthrough(self) -> str:
        live = self.runtime.components if self.runtime else {}
        at_end = {
            (name, channel): payload
            for name, component in live.items()
            for channel, payload in component.received.items()
        }
        return self.recording.text(at_end, self.wiring.components)


_running: Session | None = None
_last: Session | None = None


def running() -> Session | None:
    return _running


def last() -> Session | None:
    """The one that is running, or else the one that has been stopped."""
    return _last


def _give_up(context: Any, error: Exception) -> None:
    stop()
    report = Report()
    report.error(Place(), str(error), CHOOSE_PROGRAM if isinstance(error, RuntimeGoneError) else "")
    findings_list.show(context, report, "")


def act(context: Any, action: Any) -> None:
    """Calls `action(session)`, and shows the result. A runtime that has gone ends the play."""
    try:
        if _running:
            action(_running)
            _running.show(context)
    except (RuntimeGoneError, OSError) as error:
        _give_up(context, error)


def _on_timer() -> float | None:
    context = bpy.context
    if _running and context.scene.name_full != _running.scene:
        stop()
    act(context, lambda session: session.advance(context))
    return 1 / 30 if _running else None


def start(context: Any) -> bool:
    """False if the level does not start. The findings say why."""
    global _running, _last
    stop()
    session = Session(context)
    try:
        session.load(context)
    except (RuntimeGoneError, OSError) as error:
        _give_up(context, error)
        return False
    if not (session.runtime and session.runtime.first_reply["loaded"]):
        if session.runtime:
            session.runtime.close()
        return False
    _running = _last = session
    session.show(context)
    if not bpy.app.timers.is_registered(_on_timer):
        bpy.app.timers.register(_on_timer)
    return True


def stop() -> None:
    global _running
    session, _running = _running, None
    if session and session.runtime:
        session.runtime.close()
        session.poses.put_back()
        findings_list.clear()
        findings_list.redraw_all(bpy.context)


def forget(*_arguments: Any) -> None:
    global _last
    stop()
    _last = None
