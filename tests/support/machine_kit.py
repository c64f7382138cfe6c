# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Photographs at a machine's size, and the figures of docs/machines.md."""

import numpy as np
from PIL import Image, ImageOps

from gimp_kit import PHOTOS, call, new_layer, read
from quality_kit import cielab, light, tone_and_grain

SCREENS = {"gameboy": (160, 144), "gameboy-color": (160, 144), "gb-studio": (160, 144),
           "gb-studio-color": (160, 144), "nes": (256, 240), "snes": (256, 224),
           "mega-drive": (320, 224), "zx-spectrum": (256, 192)}

# The machine, its arguments, the most tone, grain and seam, and the most seconds.
GOALS = {
    "Game Boy, 192 tiles": ("gameboy", {"max_tiles": 192, "tone": "linear", "spacing": "palette"},
                            (0.9, 15.0, 0.2), 0.1),
    "Game Boy Color": ("gameboy-color", {}, (2.65, 8.5, 0.7), 0.2),
    "SNES": ("snes", {}, (1.2, 5.1, 0.27), 1),
    "Mega Drive": ("mega-drive", {}, (2.75, 12.1, 0.4), 1.5),
    "NES, no tile limit": ("nes", {"max_tiles": 0}, (4.7, 26, 0.4), 1),
    "NES, 256 tiles": ("nes", {}, (5.5, 27, 0.8), 2),
}


def photo(name, machine):
    picture = ImageOps.fit(Image.open(PHOTOS / f"{name}.png").convert("RGB"), SCREENS[machine],
                           Image.Resampling.LANCZOS)
    return np.array((picture.convert("L") if machine == "gameboy" else picture).convert("RGBA"))


def converted(pixels, **arguments):
    layer = new_layer(pixels)
    try:
        image = call("plug-in-dapple-new-image", image=layer.get_image(), drawables=[layer],
                     **arguments)
    finally:
        layer.get_image().delete()
    result = read(image.get_layers()[0])
    image.delete()
    return result


def seam(source, result):
    """How much more the error of 4x4 blocks jumps between tiles than inside them."""
    height, width = source.shape[:2]
    before, after = (cielab(light(pixels).reshape(height // 4, 4, width // 4, 4, 3).mean((1, 3)))
                     for pixels in (source, result))
    jumps = [np.linalg.norm(np.diff(error, axis=1), axis=0)
             for error in (after - before, (after - before).swapaxes(1, 2))]
    return np.mean([jump[1::2].mean() - jump[::2].mean() for jump in jumps])


def figures(source, result):
    return *tone_and_grain(source, result), seam(source, result)
