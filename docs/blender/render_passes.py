# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Render an animation with the passes that plug-in-dapple-scene reads (Blender 4 and 5).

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

IS_BLENDER_5 = bpy.app.version >= (5, 0, 0)
PASSES = {"Position": "position", "Normal": "normal", "Depth": "depth",
          "IndexMA": "material", "Material Index": "material"}


def set_file_format(settings: Any, file_format: str) -> None:
    if IS_BLENDER_5:
        settings.media_type = "IMAGE"
    settings.file_format = file_format


def compositor(scene: Any) -> Any:
    """The scene's own node tree, or a new one that passes the picture through."""
    scene.render.use_compositing = True
    if not IS_BLENDER_5:
        scene.use_nodes = True
        return scene.node_tree

    if scene.compositing_node_group is None:
        tree = bpy.data.node_groups.new("Passes", "CompositorNodeTree")
        tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
        tree.links.new(tree.nodes.new("CompositorNodeRLayers").outputs["Image"],
                       tree.nodes.new("NodeGroupOutput").inputs[0])
        scene.compositing_node_group = tree
    return scene.compositing_node_group


def add_file(tree: Any, socket: Any, folder: Path, name: str) -> None:
    """GIMP reads one pass from an EXR file, and only Y of the channels X, Y and Z.

    So each pass gets a file of its own, and is written as a colour.
    """
    output = tree.nodes.new("CompositorNodeOutputFile")
    set_file_format(output.format, "OPEN_EXR")
    output.format.color_mode = "RGB"
    output.format.color_depth = "32"

    if IS_BLENDER_5:
        output.directory, output.file_name = str(folder), name
        output.file_output_items.clear()
        output.file_output_items.new("RGBA", "-####")
    else:
        output.base_path, output.file_slots[0].path = str(folder), f"{name}-####"
        as_color = tree.nodes.new("CompositorNodeMixRGB")
        as_color.inputs[0].default_value = 0
        tree.links.new(socket, as_color.inputs[1])
        socket = as_color.outputs[0]
    tree.links.new(socket, output.inputs[0])


def add_pass_files(scene: Any, folder: Path) -> None:
    layer = scene.view_layers[0]
    layer.use_pass_position = layer.use_pass_normal = True
    layer.use_pass_z = layer.use_pass_material_index = True

    tree = compositor(scene)
    sockets = {PASSES[socket.name]: socket
               for socket in tree.nodes.new("CompositorNodeRLayers").outputs
               if socket.enabled and socket.name in PASSES}
    for name, socket in sockets.items():
        add_file(tree, socket, folder, name)
    for name in sorted(set(PASSES.values()) - set(sockets)):
        print(f"Warning: {scene.render.engine} gives no {name} pass. Cycles does.")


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
    set_file_format(scene.render.image_settings, "PNG")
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
