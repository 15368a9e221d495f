"""Completes names, parameters and channels in the Text editor."""

from dataclasses import replace
from typing import Any, ClassVar

import bpy
from bpy.props import EnumProperty

from ..core.channels import ports_of
from ..core.completion import Knowledge, completions
from ..core.findings import Report
from ..core.parameters import needs_of
from ..core.tokens import Kind, Token
from .blocks import is_component, own_properties, script_slots
from .menus import channel_menu, part_menu
from .reading import Options, Reader

# Blender does not keep the strings of a computed menu alive.
_offered: list[tuple[str, str, str]] = []


def _owners_of(text: Any) -> list[tuple[Any, str]]:
    """The active object comes first, since a Text may be shared."""
    kinds = {
        "object": bpy.data.objects,
        "collection": bpy.data.collections,
        "world": bpy.data.worlds,
    }
    found = [
        (it, kind)
        for kind, blocks in kinds.items()
        for it in blocks
        if text in script_slots(it).values()
    ]
    return sorted(found, key=lambda owner: bool(owner[0] != bpy.context.view_layer.objects.active))


def _knowledge(context: Any, text: Any) -> Knowledge:
    nobody: tuple[Any, str] = (None, "")
    block, kind = next(iter(_owners_of(text)), nobody)
    owner: Any = block and Reader(context.view_layer, Options(), Report()).owner(block, kind)
    homes = [block] if kind == "collection" else getattr(block, "users_collection", [])
    near = [thing for home in homes for thing in home.all_objects]
    things = {it.name: it for it in [*near, *context.scene.objects] if is_component(it)}

    def channels(component: Token, are_inputs: bool) -> list[str]:
        name, part = component.meaning, ""
        if component.spelling == "$THIS$" and kind == "collection":
            # From inside, a script sends to the outputs and reads the inputs.
            return [
                port for port, way in ports_of(owner).items() if way == "output" or not are_inputs
            ]
        if component.kind is Kind.PARAMETER:
            thing = block if name == "THIS" else block and block.get(name)
        else:
            name, _, part = (name, "", "") if name in things else name.partition("/")
            thing = things.get(name)
        if not isinstance(thing, bpy.types.Object):
            return []
        return [member.name for member in channel_menu(context, thing, part, are_inputs=are_inputs)]

    parts = (
        f"{name}/{path}"
        for name, it in things.items()
        if it.instance_collection
        for path, _ in part_menu(context, it)
    )
    own = (
        [
            name
            for name, _ in own_properties(block)
            if name != "type" and name not in script_slots(block)
        ]
        if block
        else []
    )
    parameters = (
        ["THIS"] * (kind != "world")
        + own
        + list(needs_of(replace(owner, asset=None)) if owner else [])
    )
    return Knowledge([*things, *parts], parameters, channels)


def completions_at_caret(context: Any, text: Any) -> tuple[str, list[str]]:
    return completions(text.current_line.body[: text.current_character], _knowledge(context, text))


def complete(text: Any, typed: str, word: str) -> None:
    index, before = text.current_line_index, text.current_line.body[: text.current_character]
    text.select_set(index, len(before) - len(typed), index, len(before))
    text.write(word)
    # Writing leaves the caret at the end of the Text. This counts bytes, and not characters.
    text.cursor_set(index, character=len((before.removesuffix(typed) + word).encode()))


class Complete(bpy.types.Operator):
    """Complete the name, the parameter or the channel at the caret"""

    bl_idname = "levelwire.complete"
    bl_label = "Complete levelwire Name"
    bl_options: ClassVar = {"UNDO"}
    bl_property = "choice"

    choice: EnumProperty(items=lambda _operator, _context: _offered)

    @classmethod
    def poll(cls, context: Any) -> bool:
        text = getattr(context, "edit_text", None)
        return bool(
            text and not text.library and (text.name.endswith(".script") or _owners_of(text))
        )

    def invoke(self, context: Any, _event: Any) -> set[str]:
        typed, words = completions_at_caret(context, context.edit_text)
        if not words:
            self.report({"INFO"}, "Nothing fits here")
            return {"CANCELLED"}
        if len(words) == 1:
            complete(context.edit_text, typed, words[0])
            context.area.tag_redraw()
            return {"FINISHED"}
        _offered[:] = [(word, word, "") for word in words]
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        complete(
            context.edit_text, completions_at_caret(context, context.edit_text)[0], self.choice
        )
        context.area.tag_redraw()
        return {"FINISHED"}


def draw_menu_entry(menu: Any, _context: Any) -> None:
    menu.layout.operator(Complete.bl_idname)


CLASSES = [Complete]
