"""Puts the add-on into Blender, and takes it out again."""

from contextlib import ExitStack

import bpy

from . import (
    blocks,
    destination,
    exporting,
    findings_list,
    level_panel,
    overlay,
    owner_edits,
    owner_panels,
    settings,
)

_CLASSES = [
    settings.SceneSettings,
    settings.Preferences,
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
    bpy.types.Scene.levelwire = bpy.props.PointerProperty(type=settings.SceneSettings)
    _undo.callback(delattr, bpy.types.Scene, "levelwire")

    handlers = bpy.app.handlers
    for hooks, hook in [
        (bpy.types.TOPBAR_MT_file_export, exporting.draw_menu_entry),
        (handlers.save_pre, handlers.persistent(destination.before_save)),
        (handlers.save_post, handlers.persistent(destination.after_save)),
        (handlers.save_post, handlers.persistent(exporting.export_on_save)),
        (handlers.load_post, handlers.persistent(blocks.note_age)),
        (handlers.load_post, handlers.persistent(findings_list.clear)),
        (handlers.load_post, handlers.persistent(overlay.forget)),
        (handlers.depsgraph_update_post, overlay.forget),
    ]:
        hooks.append(hook)
        _undo.callback(hooks.remove, hook)

    view = bpy.types.SpaceView3D
    drawing = view.draw_handler_add(overlay.draw, (), "WINDOW", "POST_PIXEL")
    _undo.callback(view.draw_handler_remove, drawing, "WINDOW")


def unregister() -> None:
    _undo.close()
