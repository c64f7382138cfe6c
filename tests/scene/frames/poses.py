# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The cameras of the frames in this folder. To make them again, from the top of the checkout:

    build-aux/with blender blender --background --python docs/blender/courtyard.py \\
        --python tests/scene/frames/poses.py --python docs/blender/render_passes.py -- FOLDER

Only the files that the tests read are kept.
"""

import math

import bpy

scene = bpy.context.scene
scene.render.resolution_x, scene.render.resolution_y = 160, 90
camera = scene.camera
camera.animation_data_clear()

# The wall's face is at y = 4.
WALL_PIXEL = 10 * 2 * math.tan(math.radians(30)) / 160
POSES = [
    ((0.5, -6, 2.2), (83, 3, -12), "PERSP", 0),
    ((0.5, -6, 2.2), (83, 3, -14), "PERSP", 0),  # turned
    ((-6, -6, 1.7), (90, 0, 0), "PERSP", 0),  # facing the wall
    ((-6 + 7 * WALL_PIXEL, -6, 1.7), (90, 0, 0), "PERSP", 0),  # slid along it
    ((9, -7, 9), (54.7, 0, 45), "ORTHO", 0),
    ((0.5, -6, 2.2), (83, 3, -12), "PERSP", 0.15),  # only a matrix can say this
    ((9, -7, 9), (54.7, 0, 45), "ORTHO", 0.15),
]


def pose(scene, _=None):
    location, degrees, camera.data.type, camera.data.shift_x = POSES[scene.frame_current - 1]
    camera.location = location
    camera.rotation_euler = [math.radians(angle) for angle in degrees]


camera.data.ortho_scale = 14
scene.frame_end = len(POSES)
bpy.app.handlers.frame_change_pre.append(pose)
