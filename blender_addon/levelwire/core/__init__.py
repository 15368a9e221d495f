"""Turns a plain copy of a scene into a level file. Nothing here imports bpy."""
