"""The sidebar's panel for Play, with the live channels of the active object."""

from typing import Any

import bpy
from bpy.props import StringProperty

from . import playing
from .connection_edits import ConnectSelected
from .play_controls import (
    Deliver,
    KeepPlaythrough,
    Pause,
    Play,
    Step,
    Stop,
    Why,
    components_of,
    outputs_to_fire,
    typed,
)
from .playing import Session
from .wrapping import wrapped

_MOST_COMPONENTS = 12


def payload_property() -> Any:
    return StringProperty(
        name="Payload",
        description="What a click or a button here fires: a number, a text, or @Name for an object",
        get=lambda _self: typed["payload"],
        set=lambda _self, text: typed.update(payload=text),
    )


def _channel_row(layout: Any, verb: str, name: str, channel: str, value: str) -> Any:
    row = layout.row(align=True)
    icon = "EXPORT" if verb == "emit" else "IMPORT"
    button = row.operator(Deliver.bl_idname, text=channel, icon=icon, translate=False)
    button.verb, button.component, button.channel = verb, name, channel
    row.label(text=f" {value}", translate=False)
    return row


def _draw_component(layout: Any, session: Session, name: str) -> None:
    assert session.runtime
    live, column = session.runtime.components[name], layout.box().column(align=True)
    column.label(text=name, translate=False)
    fired = outputs_to_fire(session, name)
    for output in fired:
        _channel_row(column, "emit", name, output, live.states.get(output, ""))
    for channel in live.inputs:
        value = (live.received | live.states).get(channel, "")
        why = _channel_row(column, "send", name, channel, value).operator(Why.bl_idname)
        why.component, why.channel = name, channel
    for channel, value in live.states.items():
        if channel not in (*fired, *live.inputs):
            column.label(text=f"{channel}  {value}", translate=False)


class PlayPanel(bpy.types.Panel):
    bl_idname = "LEVELWIRE_PT_play"
    bl_label = "Play"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "levelwire"

    def draw(self, context: Any) -> None:
        layout, session = self.layout, playing.running()
        row = layout.row(align=True)
        row.scale_y = 1.3
        if session and not session.is_paused:
            row.operator(Pause.bl_idname, icon="PAUSE")
        else:
            row.operator(Play.bl_idname, icon="PLAY")
        row.operator(Step.bl_idname, icon="FRAME_NEXT")
        row.operator(Stop.bl_idname, icon="SNAP_FACE")
        if not session:
            layout.operator(ConnectSelected.bl_idname, icon="LINKED")
        if playing.last():
            layout.operator(KeepPlaythrough.bl_idname, icon="FILE_TICK")
        if not (session and session.runtime):
            return
        layout.label(text=f"{session.runtime.time:.2f} s", icon="TIME", translate=False)
        row = layout.row()
        row.label(text="Payload")
        row.prop(context.window_manager, "levelwire_payload", text="")
        names = components_of(session, context.active_object) if context.active_object else []
        if not names:
            wrapped(
                layout,
                context,
                "Click an object to fire its output, and to see its channels here.",
                is_faint=True,
            )
        for name in names[:_MOST_COMPONENTS]:
            _draw_component(layout, session, name)


CLASSES = [PlayPanel]
