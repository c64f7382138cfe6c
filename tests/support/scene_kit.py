# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Renders and their passes for tests of plug-in-dapple-scene: Blender's, and computed ones."""

import shlex
from functools import cache

import numpy as np

from gimp_kit import BW, CHECKOUT, Gimp, call, decode, flat, load, new_layer, read

FRAMES = CHECKOUT / "tests" / "scene" / "frames"


def float_layer(values):
    """A pass in an image of its own, from rows of numbers or of vectors."""
    pixels = np.ones((*values.shape[:2], 4), np.float32)
    pixels[..., :3] = np.atleast_3d(values)
    return new_layer(pixels, precision=Gimp.Precision.FLOAT_LINEAR, encoding="RGBA float")


def shade(layer, **arguments):
    """Passes may be arrays. The palette is black and white unless it is given."""
    arguments = {name: float_layer(value) if isinstance(value, np.ndarray) else value
                 for name, value in arguments.items()}
    call("plug-in-dapple-scene", image=layer.get_image(), drawables=[layer],
         **{"palette": BW} | arguments)


def shaded(pixels, **arguments):
    layer = new_layer(pixels)
    shade(layer, **arguments)
    return read(layer)


def grey(level, width, height):
    return flat(f"{level:02x}" * 3, width, height)


def differs(a, b):
    return (a != b).any(axis=-1)


def blender_color(frame):
    return decode(FRAMES / f"color-{frame:04}.png")


def blender_pass(name, frame):
    return load(FRAMES / f"{name}-{frame:04}.exr").get_layers()[0]


def numbers(layer):
    return read(layer, "RGBA float", np.float32)[..., :3].astype(float)


@cache
def blender_numbers(name, frame):
    """Loading a pass starts a process, so tests that need one often share its numbers."""
    values = numbers(blender_pass(name, frame))
    values.flags.writeable = False
    return values


def blender_camera(frame):
    words = shlex.split((FRAMES / f"camera-{frame:04}.txt").read_text())
    return {name[2:].replace("-", "_"): value if "matrix" in name else float(value)
            for name, value in zip(words[::2], words[1::2])}


def rays(width, height, tilt, turn, fov=60):
    """Directions of unit depth, for a camera that is level at a tilt of 0."""
    y, x = (np.mgrid[:height, :width] + 0.5 - [[[height / 2]], [[width / 2]]]) * (
        2 * np.tan(np.radians(fov / 2)) / width)
    return np.dstack([x, -y, -np.ones_like(x)]) @ rotation(tilt, turn).T


def rotation(tilt, turn):
    a, c = np.radians([90 + tilt, turn])
    return (np.array([[np.cos(c), -np.sin(c), 0], [np.sin(c), np.cos(c), 0], [0, 0, 1]])
            @ np.array([[1, 0, 0], [0, np.cos(a), -np.sin(a)], [0, np.sin(a), np.cos(a)]]))


def floor(width=480, height=270):
    """The depth and the position of a floor that runs to the horizon, and the camera."""
    directions = rays(width, height, -15, 20)
    depth = np.where(directions[..., 2] < 0, -1.7 / directions[..., 2], np.nan)
    camera = dict(camera_z=1.7, camera_rotation_x=75, camera_rotation_z=20, camera_fov=60)
    return depth, [0, 0, 1.7] + depth[..., None] * directions, camera


def wall(width, height, pixel, left=0):
    """The position of a wall that faces the camera, `left` pixels along it."""
    y, x = (np.mgrid[:height, :width] + 0.5) * pixel
    return np.dstack([x + left * pixel, np.full_like(x, 4), -y])
