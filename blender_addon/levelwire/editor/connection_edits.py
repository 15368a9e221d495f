"""The operators that make, remove and convert connections."""

import re
from typing import Any, ClassVar

import bpy
from bpy.props import BoolProperty, StringProperty

from ..core.connections import lack_in, pipe_of
from ..core.level import Reference
from ..core.parameters import needs_of
from ..core.schema import Member
from ..core.scopes import Namer
from ..core.snapshot import Endpoint, Key
from ..core.spelling import as_token
from . import blocks
from .connections import add_connection, fields_of, read_connection, stored_on
from .findings_list import open_text, redraw_all
from .menus import channel_menu, owner_of, part_menu
from .overrides import reference_of
from .owner_edits import Edit


def is_inherited(thing: Any, index: int) -> bool:
    """An override can change its library's connections, but not remove them."""
    reference = reference_of(thing)
    return reference is not None and index < len(stored_on(reference))


def _is_scenery(context: Any, thing: Any) -> bool:
    """So is an instance of a collection that has no logic."""
    owner = owner_of(context, thing)
    return not (owner.type or owner.asset)


def _likeliest(context: Any, thing: Any, *, are_inputs: bool) -> tuple[str, Member | None]:
    """A part and its channel: the object's own first, and an event before a state."""
    for part in ["", *(path for path, _ in part_menu(context, thing))]:
        members = channel_menu(context, thing, part, are_inputs=are_inputs)
        if members := [each for each in members if each.name != "reset"]:
            return part, min(members, key=lambda member: member.is_state and not are_inputs)
    return "", None


def _first_fields(context: Any, source: Any, target: Any) -> dict[str, Any]:
    source_part, output = _likeliest(context, source, are_inputs=False)
    part, input_ = _likeliest(context, target, are_inputs=True)
    fields = {"source_part": source_part, "target": target, "part": part}
    fields |= {"output": output.name if output else "", "input": input_.name if input_ else ""}
    # A pulse is not meant to go off at start-up, or when the state turns false.
    if output and input_ and output.is_state and output.type == "truth" and input_.type == "none":
        fields["fires"] = "RISES"
    return fields


class ConnectSelected(bpy.types.Operator):
    """Connect an output of each selected object to an input of the active one"""

    bl_idname = "levelwire.connect_selected"
    bl_label = "Connect Selected to Active"
    bl_options: ClassVar = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        cls.poll_message_set("Select the source, and then Shift-click the target")
        return any(each != context.active_object for each in context.selected_objects)

    def execute(self, context: Any) -> set[str]:
        target = context.active_object
        sources = [each for each in context.selected_objects if each != target]
        # What has no type becomes the plainest component that will do.
        kinds = dict.fromkeys(sources, "relay") | ({target: "entity"} if target else {})
        untyped = {each: kind for each, kind in kinds.items() if _is_scenery(context, each)}
        locked = [each for each in sources if each.library]
        locked += [each for each in untyped if each.library or each.override_library]
        if locked or not target:
            self.report(
                {"ERROR"}, f'"{locked[0].name}" is linked' if locked else "No object is active"
            )
            return {"CANCELLED"}
        for thing, kind in untyped.items():
            blocks.set_value(thing, "type", kind)
            self.report({"INFO"}, f'"{thing.name}" now has the type {kind}')
        for source in sources:
            add_connection(source, _first_fields(context, source, target))
            source.update_tag()
        # Its panel is where the new connection is.
        context.view_layer.objects.active = sources[0]
        redraw_all(context)
        return {"FINISHED"}


class AddConnection(Edit, bpy.types.Operator):
    """Add a connection"""

    bl_idname = "levelwire.add_connection"
    bl_label = "Add Connection"

    is_copy: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def description(cls, _context: Any, properties: Any) -> str:
        return "Add a copy of this connection" if properties.is_copy else "Add a connection"

    def apply(self, owner: Any) -> None:
        if self.is_copy:
            add_connection(owner, fields_of(stored_on(owner)[owner.levelwire.active_connection]))
        else:
            add_connection(owner, _first_fields(bpy.context, owner, None))


class RemoveConnection(Edit, bpy.types.Operator):
    """Remove this connection"""

    bl_idname = "levelwire.remove_connection"
    bl_label = "Remove Connection"

    def apply(self, owner: Any) -> None:
        marks = owner.levelwire
        marks.connections.remove(marks.active_connection)
        marks.active_connection = max(0, min(marks.active_connection, len(marks.connections) - 1))


class ConnectionsToScript(Edit, bpy.types.Operator):
    """Replace this object's connections by a script that does the same"""

    bl_idname = "levelwire.connections_to_script"
    bl_label = "Turn into a Script"

    def apply(self, owner: Any) -> None:
        connections = [read_connection(stored) for stored in stored_on(owner)]
        for number, lack in enumerate(map(lack_in, connections), 1):
            if lack:
                self.report({"ERROR"}, f"Finish connection {number} first: {lack}")
                return
        read = owner_of(bpy.context, owner)
        namer = Namer([*owner.keys(), *needs_of(read), "THIS"], "_")
        parameters: dict[Key | None, str] = {read.key: "THIS"}

        def spell(endpoint: Endpoint) -> str:
            key = endpoint.object or read.key
            # A parameter can hold an object, but no path to a part.
            if endpoint.part:
                return as_token(Reference(f"{key.name}/{endpoint.part}"))
            if key not in parameters:
                parameters[key] = namer.take(re.sub(r"\W", "_", key.name).upper())
                blocks.set_pointer(
                    owner, parameters[key], blocks.find(bpy.data.objects, key), "OBJECT"
                )
            return f"${parameters[key]}$"

        text = bpy.data.texts.new(f"{owner.name}.script")
        text.from_string("".join(f"{pipe_of(each, spell)}\n" for each in connections))
        blocks.set_pointer(owner, namer.take("script"), text, "TEXT")
        owner.levelwire.connections.clear()
        open_text(bpy.context, text, 1)


class SelectObject(bpy.types.Operator):
    """Select the object that this comes from"""

    bl_idname = "levelwire.select_object"
    bl_label = "Select"
    bl_options: ClassVar = {"UNDO", "INTERNAL"}

    name: StringProperty()
    library: StringProperty()

    def execute(self, context: Any) -> set[str]:
        thing = blocks.find(context.view_layer.objects, Key(self.name, self.library))
        if thing is None or context.mode != "OBJECT":
            return {"CANCELLED"}
        for each in context.selected_objects:
            each.select_set(False)
        thing.select_set(True)
        context.view_layer.objects.active = thing
        return {"FINISHED"}


def draw_menu_entry(menu: Any, _context: Any) -> None:
    menu.layout.separator()
    menu.layout.operator(ConnectSelected.bl_idname, icon="LINKED")


CLASSES = [ConnectSelected, AddConnection, RemoveConnection, ConnectionsToScript, SelectObject]
