"""Puts the add-on into Blender, and takes it out again."""

from contextlib import ExitStack

import bpy

from . import (
    blocks,
    destination,
    exporting,
    findings_list,
    level_panel,
    marks,
    overlay,
    owner_edits,
    owner_panels,
    settings,
    watching,
)

_CLASSES = [
    settings.SceneSettings,
    settings.Preferences,
    *marks.CLASSES,
    *exporting.CLASSES,
    *findings_list.CLASSES,
    *level_panel.CLASSES,
    *owner_edits.CLASSES,
    *owner_panels.CLASSES,
]

_HOOKS = {
    "save_pre": [destination.before_save],
    "save_post": [destination.after_save, exporting.export_on_save],
    "load_pre": [watching.forget],
    "load_post": [blocks.note_age, findings_list.clear, overlay.forget, watching.after_update],
    "undo_pre": [watching.look_away],
    "redo_pre": [watching.look_away],
    "undo_post": [watching.after_undo],
    "redo_post": [watching.after_redo],
    "depsgraph_update_post": [watching.after_update, overlay.forget],
}

_undo = ExitStack()


def register() -> None:
    for each in _CLASSES:
        bpy.utils.register_class(each)
        _undo.callback(bpy.utils.unregister_class, each)
    for block, kept in [
        (bpy.types.Scene, settings.SceneSettings),
        (bpy.types.Object, marks.ObjectMarks),
        (bpy.types.Collection, marks.CollectionMarks),
    ]:
        block.levelwire = bpy.props.PointerProperty(type=kept)
        _undo.callback(delattr, block, "levelwire")

    menu = bpy.types.TOPBAR_MT_file_export
    menu.append(exporting.draw_menu_entry)
    _undo.callback(menu.remove, exporting.draw_menu_entry)
    for event, hooks in _HOOKS.items():
        handlers = getattr(bpy.app.handlers, event)
        for hook in hooks:
            handlers.append(bpy.app.handlers.persistent(hook))
            _undo.callback(handlers.remove, hook)

    view = bpy.types.SpaceView3D
    drawing = view.draw_handler_add(overlay.draw, (), "WINDOW", "POST_PIXEL")
    _undo.callback(view.draw_handler_remove, drawing, "WINDOW")


def unregister() -> None:
    _undo.close()
