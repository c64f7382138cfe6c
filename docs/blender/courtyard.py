# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Build a small scene to try things on: a floor, a wall, columns and a ball.

    blender --background --python courtyard.py --python render_passes.py -- FOLDER
"""

import math
from typing import Any

import bpy

WIDTH, HEIGHT, FRAMES = 240, 135, 16


def shade(owner: Any, kind: str, grey: float) -> None:
    """Make the surface of a material or a world one node of this kind."""
    if not owner.node_tree:  # Blender 5 gives each a tree from the start.
        owner.use_nodes = True
    tree = owner.node_tree
    node = tree.nodes.new(kind)
    node.inputs["Color"].default_value = (grey, grey, grey, 1)
    tree.links.new(node.outputs[0], tree.get_output_node("ALL").inputs["Surface"])


def paint(index: int, grey: float) -> None:
    """Give the newest object a material whose ID is `index`."""
    material = bpy.data.materials.new(f"Material {index}")
    material.pass_index = index
    shade(material, "ShaderNodeBsdfDiffuse", grey)
    bpy.context.object.data.materials.append(material)


bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene

bpy.ops.mesh.primitive_plane_add(size=200)
paint(1, 0.3)
bpy.ops.mesh.primitive_cube_add(size=1, location=(-4, 4.5, 2), scale=(12, 1, 4))
paint(2, 0.35)
for y in range(2, 22, 4):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(4.5, y, 1.5), scale=(0.8, 0.8, 3))
    paint(3, 0.6)
bpy.ops.mesh.primitive_uv_sphere_add(radius=0.9, location=(0.3, 1.2, 0.9))
bpy.ops.object.shade_smooth()
paint(4, 0.7)

bpy.ops.object.light_add(type="SUN", rotation=(math.radians(55), 0, math.radians(-50)))
bpy.context.object.data.energy = 3
bpy.context.object.data.angle = 0
scene.world = bpy.data.worlds.new("Sky")
shade(scene.world, "ShaderNodeBackground", 0.06)

# The camera faces the wall from 10 units away, and slides along it by a pixel in each frame.
bpy.ops.object.camera_add(rotation=(math.radians(90), 0, 0))
scene.camera = bpy.context.object
scene.camera.data.angle = math.radians(60)
step = 10 * 2 * math.tan(scene.camera.data.angle / 2) / WIDTH
scene.frame_end = FRAMES
for frame in range(1, FRAMES + 1):
    scene.camera.location = (step * frame, -6, 1.7)
    scene.camera.keyframe_insert("location", frame=frame)

scene.render.engine = "CYCLES"
scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
scene.view_settings.view_transform = "Standard"
scene.cycles.samples = 48
scene.cycles.max_bounces = scene.cycles.diffuse_bounces = 0
scene.cycles.use_denoising = False
# IDs have hard edges, so the picture should have them too.
scene.cycles.filter_width = 0.01
