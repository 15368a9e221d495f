"""Wires a level in Blender, and exports it for levelwire.

`core` knows nothing of Blender. `editor` reads the scene for it, and holds all of the UI.
"""

# Blender 3.4 to 4.1 read this; later ones read blender_manifest.toml.
bl_info = {
    "name": "levelwire",
    "description": "Wire a level, play it, and export it",
    "author": "The levelwire authors",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "File > Export, object and world properties, and the 3D view's sidebar",
    "category": "Import-Export",
}


# The imports wait until here, so that `core` can be imported without Blender.
def register() -> None:
    from .editor import registration

    registration.register()


def unregister() -> None:
    from .editor import registration

    registration.unregister()
