"""The operators of Play."""

from pathlib import Path
from typing import Any, ClassVar

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ..core.catalog import stock_types
from ..core.files import SUFFIX, draft_of, replace_file
from ..core.level import Reference
from ..core.spelling import as_token
from . import playing
from .blocks import key_of
from .findings_list import redraw_all
from .picking import select_at
from .playing import Session
from .settings import path_options
from .writing import trial_path

# What the buttons of the Play panel send. It is no property of a data-block, which would be saved.
typed = {"payload": "1"}
explanation: list[str] = []


def _typed_payload() -> str:
    text = typed["payload"]
    return as_token(Reference(text[1:].strip('"')) if text.startswith("@") else text)


def components_of(session: Session, thing: Any) -> list[str]:
    """The object's own and those of its parts, as far as they are in the scene."""
    live = session.runtime.components if session.runtime else {}
    return [name for name in session.wiring.names_at.get(key_of(thing), []) if name in live]


def outputs_to_fire(session: Session, name: str) -> list[str]:
    """The wired ones. A state that the runtime keeps would only be contradicted."""
    assert session.runtime
    live = session.runtime.components[name]
    is_kept = live.type == "instance" or live.type in stock_types()
    wired = session.wiring.wired_outputs
    # A stand-in lists only what is wired, computed links included.
    return [
        output
        for output, is_state in live.outputs.items()
        if ((name, output) in wired or not is_kept) and not (is_state and is_kept)
    ]


class _WhilePlaying:
    bl_options: ClassVar = {"INTERNAL"}

    @classmethod
    def poll(cls, _context: Any) -> bool:
        return playing.running() is not None


class Play(bpy.types.Operator):
    """Play the level in the levelwire program. Nothing in this file is changed"""

    bl_idname = "levelwire.play"
    bl_label = "Play"

    def execute(self, context: Any) -> set[str]:
        explanation.clear()
        if session := playing.running():
            session.is_paused = False
        elif not playing.start(context):
            self.report({"WARNING"}, "The level does not start: see the levelwire tab")
            return {"CANCELLED"}
        return {"FINISHED"}


class Pause(_WhilePlaying, bpy.types.Operator):
    """Hold the time. Outputs can still be fired"""

    bl_idname = "levelwire.pause"
    bl_label = "Pause"

    def execute(self, context: Any) -> set[str]:
        playing.act(context, lambda session: setattr(session, "is_paused", True))
        redraw_all(context)
        return {"FINISHED"}


class Step(_WhilePlaying, bpy.types.Operator):
    """Pause, and play one tick of 1/60 s"""

    bl_idname = "levelwire.step"
    bl_label = "Step"

    def execute(self, context: Any) -> set[str]:
        bpy.ops.levelwire.pause()
        playing.act(context, lambda session: session.tick(1))
        return {"FINISHED"}


class Stop(_WhilePlaying, bpy.types.Operator):
    """Stop playing, and show the scene as it is again"""

    bl_idname = "levelwire.stop"
    bl_label = "Stop"

    def execute(self, _context: Any) -> set[str]:
        playing.stop()
        return {"FINISHED"}


class Deliver(_WhilePlaying, bpy.types.Operator):
    """Emit the payload from this output, or send it to this input. A state that is on turns off"""

    bl_idname = "levelwire.deliver"
    bl_label = "Fire"

    verb: EnumProperty(items=[("emit", "Emit", ""), ("send", "Send", "")])
    component: StringProperty()
    channel: StringProperty()

    def _deliver(self, session: Session) -> None:
        live = session.runtime.components.get(self.component) if session.runtime else None
        payload = _typed_payload()
        is_on = live and self.verb == "emit" and live.states.get(self.channel) == payload == '"1"'
        session.deliver(self.verb, self.component, self.channel, '""' if is_on else payload)

    def execute(self, context: Any) -> set[str]:
        playing.act(context, self._deliver)
        return {"FINISHED"}


class Click(_WhilePlaying, bpy.types.Operator):
    """Select the object under the mouse, and fire its output"""

    bl_idname = "levelwire.click"
    bl_label = "Fire by Click"

    def invoke(self, context: Any, event: Any) -> set[str]:
        session, at = playing.running(), (event.mouse_region_x, event.mouse_region_y)
        if not session or context.mode != "OBJECT":
            return {"PASS_THROUGH"}
        thing, part = select_at(context, at, session.poses.proxies)
        while thing and thing.parent and not components_of(session, thing):
            thing = thing.parent
        names = components_of(session, thing) if thing else []
        choices = [(name, output) for name in names for output in outputs_to_fire(session, name)]
        choices = [each for each in choices if each[0].endswith(f"/{part}")] or choices

        def draw(menu: Any, _context: Any) -> None:
            for name, output in choices:
                button = menu.layout.operator(
                    Deliver.bl_idname, text=f"{name} {output}", translate=False
                )
                button.verb, button.component, button.channel = "emit", name, output

        if len(choices) == 1:
            bpy.ops.levelwire.deliver(verb="emit", component=choices[0][0], channel=choices[0][1])
        elif choices:
            context.window_manager.popup_menu(draw, title="Fire")
        return {"FINISHED"}


class Why(_WhilePlaying, bpy.types.Operator):
    """Explain what has led to this input's last payload, or what it is still waiting for"""

    bl_idname = "levelwire.why"
    bl_label = "Why?"

    component: StringProperty()
    channel: StringProperty()

    def execute(self, context: Any) -> set[str]:
        explanation.clear()
        playing.act(
            context, lambda session: explanation.extend(session.why(self.component, self.channel))
        )
        return {"FINISHED"}

    def invoke(self, context: Any, _event: Any) -> Any:
        self.execute(context)
        longest = max(map(len, explanation), default=0)
        return context.window_manager.invoke_popup(self, width=min(1000, 60 + 7 * longest))

    def draw(self, _context: Any) -> None:
        column = self.layout.column(align=True)
        for line in explanation:
            column.label(text=line, translate=False)


class KeepPlaythrough(bpy.types.Operator):
    """Save what has been played as a playthrough, which `levelwire test` replays"""

    bl_idname = "levelwire.keep_playthrough"
    bl_label = "Keep as Playthrough"

    filepath: StringProperty(subtype="FILE_PATH", options=path_options("SKIP_SAVE"))
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.play", options={"HIDDEN"})

    @classmethod
    def poll(cls, _context: Any) -> bool:
        return playing.last() is not None

    def invoke(self, context: Any, _event: Any) -> set[str]:
        level = trial_path(context.scene)
        stem = level.name.removesuffix(SUFFIX)
        names = (level.with_name(f"{stem}.take{number}.play") for number in range(1, 10**6))
        self.filepath = str(next(path for path in names if not path.exists()))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, _context: Any) -> bool:
        before, self.filepath = self.filepath, bpy.path.ensure_ext(self.filepath, ".play")
        return bool(before != self.filepath)

    def execute(self, context: Any) -> set[str]:
        self.check(context)
        session, path = playing.last(), Path(bpy.path.abspath(self.filepath))
        try:
            with draft_of(path, session.playthrough() if session else "") as draft:
                replace_file(path, draft)
        except OSError as error:
            self.report({"ERROR"}, f"Cannot write {path}: {error.strerror}")
            return {"CANCELLED"}
        self.report({"INFO"}, f"Saved {path.name}")
        return {"FINISHED"}


CLASSES = [Play, Pause, Step, Stop, Deliver, Click, Why, KeepPlaythrough]
