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

    handlers = bpy.app.handlers
    for hooks, hook in [
        (bpy.types.TOPBAR_MT_file_export, exporting.draw_menu_entry),
        (handlers.save_pre, handlers.persistent(destination.before_save)),
        (handlers.save_post, handlers.persistent(destination.after_save)),
        (handlers.save_post, handlers.persistent(exporting.export_on_save)),
        (handlers.load_post, handlers.persistent(blocks.note_age)),
        (handlers.load_post, handlers.persistent(findings_list.clear)),
        (handlers.load_post, handlers.persistent(overlay.forget)),
        (handlers.load_pre, handlers.persistent(watching.forget)),
        (handlers.load_post, handlers.persistent(watching.after_update)),
        (handlers.undo_pre, handlers.persistent(watching.look_away)),
        (handlers.redo_pre, handlers.persistent(watching.look_away)),
        (handlers.undo_post, handlers.persistent(watching.after_undo)),
        (handlers.redo_post, handlers.persistent(watching.after_redo)),
        (handlers.depsgraph_update_post, handlers.persistent(watching.after_update)),
        (handlers.depsgraph_update_post, overlay.forget),
    ]:
        hooks.append(hook)
        _undo.callback(hooks.remove, hook)

    view = bpy.types.SpaceView3D
    drawing = view.draw_handler_add(overlay.draw, (), "WINDOW", "POST_PIXEL")
    _undo.callback(view.draw_handler_remove, drawing, "WINDOW")


def unregister() -> None:
    _undo.close()
