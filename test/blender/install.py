"""Installs the zip as an artist would on this Blender."""

import sys

import bpy

if bpy.app.version >= (4, 2):
    bpy.ops.extensions.package_install_files(
        filepath=sys.argv[-1], repo="user_default", enable_on_install=True
    )
else:
    bpy.ops.preferences.addon_install(filepath=sys.argv[-1])
    bpy.ops.preferences.addon_enable(module="levelwire")
bpy.context.preferences.view.show_splash = False
bpy.ops.wm.save_userpref()
