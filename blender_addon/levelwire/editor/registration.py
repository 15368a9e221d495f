"""Puts the add-on into Blender, and takes it out again."""

from contextlib import ExitStack
from typing import Any

import bpy

from . import (
    add_menu,
    blocks,
    completing,
    connection_edits,
    connection_panel,
    data_buttons,
    destination,
    exporting,
    findings_list,
    level_panel,
    marks,
    overlay,
    owner_edits,
    owner_panels,
    play_controls,
    play_panel,
    playing,
    settings,
    watching,
    wiring_cache,
)

_CLASSES = [
    settings.SceneSettings,
    settings.Preferences,
    *marks.CLASSES,
    *exporting.CLASSES,
    *findings_list.CLASSES,
    *play_controls.CLASSES,
    *play_panel.CLASSES,
    *level_panel.CLASSES,
    *owner_edits.CLASSES,
    *owner_panels.CLASSES,
    *connection_edits.CLASSES,
    *connection_panel.CLASSES,
    *add_menu.CLASSES,
    *completing.CLASSES,
    *data_buttons.CLASSES,
]

_HOOKS: dict[str, list[Any]] = {
    "save_pre": [destination.before_save],
    "save_post": [destination.after_save, exporting.export_on_save],
    "load_pre": [watching.forget, playing.forget],
    "load_post": [blocks.note_age, findings_list.clear, wiring_cache.forget, watching.after_update],
    "undo_pre": [watching.look_away],
    "redo_pre": [watching.look_away],
    "undo_post": [watching.after_undo, wiring_cache.forget],
    "redo_post": [watching.after_redo, wiring_cache.forget],
    "depsgraph_update_post": [
        watching.after_update,
        wiring_cache.after_update,
        overlay.after_update,
    ],
    "frame_change_post": [wiring_cache.after_update],
}

_MENU_ENTRIES = {
    "TOPBAR_MT_file_export": exporting.draw_menu_entry,
    "VIEW3D_MT_add": add_menu.draw_menu_entry,
    "VIEW3D_MT_object": connection_edits.draw_menu_entry,
    "VIEW3D_MT_object_context_menu": connection_edits.draw_menu_entry,
    "TEXT_MT_edit": completing.draw_menu_entry,
}

_undo = ExitStack()


def _add_key(keymap: str, space: str, operator: Any, *event: str, **held: bool) -> None:
    # Blender has no keys in the background.
    if keys := bpy.context.window_manager.keyconfigs.addon:
        items = keys.keymaps.new(keymap, space_type=space).keymap_items
        _undo.callback(items.remove, items.new(operator.bl_idname, *event, **held))


def register() -> None:
    for each in _CLASSES:
        bpy.utils.register_class(each)
        _undo.callback(bpy.utils.unregister_class, each)
    for block, kept in [
        (bpy.types.Scene, settings.SceneSettings),
        (bpy.types.Object, marks.ObjectMarks),
        (bpy.types.Collection, marks.CollectionMarks),
    ]:
        block.levelwire = bpy.props.PointerProperty(type=kept, override={"LIBRARY_OVERRIDABLE"})
        _undo.callback(delattr, block, "levelwire")

    bpy.types.WindowManager.levelwire_payload = play_panel.payload_property()
    _undo.callback(delattr, bpy.types.WindowManager, "levelwire_payload")

    for name, entry in _MENU_ENTRIES.items():
        menu = getattr(bpy.types, name)
        menu.append(entry)
        _undo.callback(menu.remove, entry)
    _add_key("3D View", "VIEW_3D", play_controls.Click, "LEFTMOUSE", "CLICK")
    _add_key("Text", "TEXT_EDITOR", completing.Complete, "SPACE", "PRESS", ctrl=True)
    for event, hooks in _HOOKS.items():
        handlers = getattr(bpy.app.handlers, event)
        for hook in hooks:
            handlers.append(bpy.app.handlers.persistent(hook))
            _undo.callback(handlers.remove, hook)

    view = bpy.types.SpaceView3D
    for draw, stage in [
        (overlay.draw_in_scene, "POST_VIEW"),
        (overlay.draw_on_screen, "POST_PIXEL"),
    ]:
        drawing = view.draw_handler_add(draw, (), "WINDOW", stage)
        _undo.callback(view.draw_handler_remove, drawing, "WINDOW")
    _undo.callback(playing.forget)
    _undo.callback(data_buttons.servers.stop)


def unregister() -> None:
    _undo.close()
