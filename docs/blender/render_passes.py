# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Render an animation with the passes that plug-in-dapple-scene reads (Blender 4).

    blender --background SCENE.blend --python render_passes.py -- FOLDER

Frame 1 becomes color-0001.png; position-, normal-, depth- and material-0001.exr; and
camera-0001.txt, which holds the camera's arguments. Those are printed too.
"""

import math
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np

PASSES = {"Position": "position", "Normal": "normal", "Depth": "depth", "IndexMA": "material"}


def add_pass_files(scene: Any, folder: Path) -> None:
    """GIMP reads one pass from an EXR file, so each gets its own."""
    layer = scene.view_layers[0]
    layer.use_pass_position = layer.use_pass_normal = True
    layer.use_pass_z = layer.use_pass_material_index = True

    scene.use_nodes = scene.render.use_compositing = True
    source = scene.node_tree.nodes.new("CompositorNodeRLayers")
    files = scene.node_tree.nodes.new("CompositorNodeOutputFile")
    files.base_path = str(folder)
    files.format.file_format = "OPEN_EXR"
    files.format.color_mode = "RGB"
    files.format.color_depth = "32"
    files.file_slots.clear()
    for socket in source.outputs:
        if socket.enabled and socket.name in PASSES:
            # Blender would call a vector's channels X, Y and Z, of which GIMP reads only Y.
            # Through a Mix node that mixes nothing in, they become R, G and B.
            as_color = scene.node_tree.nodes.new("CompositorNodeMixRGB")
            as_color.inputs[0].default_value = 0
            scene.node_tree.links.new(socket, as_color.inputs[1])
            scene.node_tree.links.new(as_color.outputs[0],
                                      files.file_slots.new(PASSES[socket.name] + "-"))


def matrix_argument(scene: Any) -> str:
    """The inverse view-projection matrix, with the near plane of a parallel view at the camera."""
    camera, render = scene.camera, scene.render
    projection = np.array(camera.calc_matrix_camera(
        bpy.context.evaluated_depsgraph_get(), x=render.resolution_x, y=render.resolution_y,
        scale_x=render.pixel_aspect_x, scale_y=render.pixel_aspect_y))
    if camera.data.type == "ORTHO":
        projection[2, 3] = -1
    inverse = np.array(camera.matrix_world.normalized()) @ np.linalg.inv(projection)
    rows = "; ".join(" ".join(f"{number:.12g}" for number in row) for row in inverse)
    return f'#:camera-matrix "{rows}"'


def camera_arguments(scene: Any) -> str:
    lens, render = scene.camera.data, scene.render
    if (lens.shift_x or lens.shift_y or lens.sensor_fit != "AUTO"
            or render.pixel_aspect_x != render.pixel_aspect_y):
        return matrix_argument(scene)

    location, rotation, _ = scene.camera.matrix_world.decompose()
    numbers = dict(zip(["x", "y", "z"], location))
    numbers |= {f"rotation-{axis}": math.degrees(angle)
                for axis, angle in zip("xyz", rotation.to_euler("XYZ"))}
    if lens.type == "ORTHO":
        numbers["ortho-scale"] = lens.ortho_scale
    else:
        numbers["fov"] = math.degrees(lens.angle)
    return " ".join(f"#:camera-{name} {number:.7f}" for name, number in numbers.items())


def main(folder: Path) -> None:
    scene = bpy.context.scene
    if not scene.camera or scene.camera.data.type not in ("PERSP", "ORTHO"):
        sys.exit("Give the scene a perspective or orthographic camera.")

    add_pass_files(scene, folder)
    scene.render.image_settings.file_format = "PNG"
    scene.render.dither_intensity = 0
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
        scene.render.filepath = str(folder / f"color-{frame:04}.png")
        bpy.ops.render.render(write_still=True)
        arguments = camera_arguments(scene)
        (folder / f"camera-{frame:04}.txt").write_text(arguments + "\n")
        print(f"Frame {frame}: {arguments}")


if sys.argv[-2] != "--":
    sys.exit(__doc__)
main(Path(sys.argv[-1]).resolve())
