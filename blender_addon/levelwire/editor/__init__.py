"""All that touches Blender: reading the scene, the operators, the panels and the overlay."""
