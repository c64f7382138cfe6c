# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""What the programs that saved the releases' files have in common with their tests."""

from pathlib import Path

import numpy as np
from PIL import Image

from gimp_kit import PHOTOS, Gimp, decode, dither, new_layer, read, script_fu

FILES = Path(__file__).parent / "0.1"

# No value is a default, so that one which is lost or misplaced shows.
SETTINGS = {
    "palette": "1a1c2c b13e53 38b764 ffcd75", "mapping": "ramp", "pattern": "blue-noise",
    "bayer-size": "4x4", "custom-pattern": "0 2 4; 5 3 1", "strength": 0.75, "threshold": 0.375,
    "bias": 0.0625, "grain": 0.25, "tone": "red", "spacing": "bands", "order": "file",
    "reverse": True, "keep-palette-colors": False, "black-point": 0.125, "white-point": 0.875,
    "brightness": 0.03125, "contrast": 0.1875, "saturation": -0.3125, "pixel-size": 2,
    "anchor": "canvas", "offset-x": 3, "offset-y": -5, "cell-width": 22, "cell-height": 26,
    "source-palette": "000000 ff0000 00ff00 ffffff", "seed": 7, "alpha": "threshold",
    "alpha-threshold": 0.625,
}
EFFECTS = [SETTINGS, SETTINGS | {"mapping": "color"}, {}, {"palette": "pico-8"},
           {"palette": "db32", "pattern": "floyd-steinberg"},
           {"palette": "000000 ffffff ff0000 00ff00 0000ff ffff00", "pattern": "atkinson"}]
PROCEDURES = [f"plug-in-dapple{end}" for end in ("", "-batch", "-compare", "-fade", "-scene")]

FILES_0_2 = Path(__file__).parent / "0.2"
SIDE = 64
FOUR = dict(palette="1a1c2c b13e53 38b764 ffcd75", threshold=0.375, pixel_size=2)
MANY = dict(palette="pico-8", pattern="blue-noise", grain=0.25, gamma=1.25, skip_colors="ff77a8")
SPRITE = dict(mapping="sprite", palette="endesga-32")
CASES_0_2 = {
    "ramp": FOUR | dict(mapping="ramp"),
    "auto-four": FOUR | dict(mapping="auto"),
    "auto-legacy-four": FOUR | dict(mapping="auto-legacy"),
    "color": MANY | dict(mapping="color"),
    "auto-many": MANY | dict(mapping="auto"),
    "auto-legacy-many": MANY | dict(mapping="auto-legacy"),
    "color-legacy": MANY | dict(mapping="color-legacy"),
    "sprite": SPRITE,
    "sprite-1-bit": SPRITE | dict(palette="black-white"),
    "sprite-outline": SPRITE | dict(palette="gameboy", outline="inside", sharpen=0.5),
    "sprite-tones": SPRITE | dict(brightness=-0.25, hue=40.0, contrast=0.125),
    "sprite-empty": SPRITE,
    "sprite-empty-1-bit": SPRITE | dict(palette="black-white"),
}
# The first mixer is gone, and these open as the case that differs only in its mapping.
SUCCESSORS = {"auto-legacy-four": "ramp", "auto-legacy-many": "color", "color-legacy": "color"}


def subject(case):
    if "sprite" in case:
        return decode(FILES_0_2 / "mushroom.png")
    return np.pad(picture(), ((8, 8), (8, 8), (0, 0)), "reflect")


def visible(pixels):
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def picture():
    """A small photograph that fades out at the bottom."""
    pixels = np.array(Image.open(PHOTOS / "astronaut.png").convert("RGBA").resize((48, 48)))
    pixels[-8:, :, 3] = np.linspace(250, 20, 48)
    pixels[:4, :4] = 255
    return pixels


def image_with_effects(cases):
    image = Gimp.Image.new(48 * len(cases), 48, Gimp.ImageBaseType.RGB)
    for number, case in enumerate(cases):
        layer = new_layer(picture(), image)
        layer.set_offsets(48 * number, 0)
        dither(layer, output="effect", **case)
    return image


def unlabelled(card):
    """The top of a contact sheet's picture. The rest depends on the fonts."""
    top, left = np.argwhere((card != card[0, 0]).any(axis=-1))[0]
    return card[top:top + 72, left:left + 96]


class Stage:
    """A layer and a file for any procedure to work on."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "in/deep").mkdir(parents=True)
        Image.fromarray(picture()).save(folder / "in/deep/a.png")
        self.depth = new_layer(picture()[::-1], precision=Gimp.Precision.FLOAT_LINEAR)
        self.layer = new_layer(picture())
        self.layer.set_offsets(1, 2)
        self.image = self.layer.get_image()

    def arguments(self, procedure):
        return {} if "batch" in procedure else dict(image=self.image, drawables=[self.layer])

    def run_script(self, script):
        script_fu(f"(let ((image {self.image.get_id()}) (layers (vector {self.layer.get_id()}))"
                  f' (depth {self.depth.get_id()}) (folder "{self.folder}"))\n{script})')

    def result(self, procedure):
        """Every layer, one below the other."""
        if "batch" in procedure:
            return decode(self.folder / "out/deep/a.png")
        layers = max(Gimp.get_images(), key=Gimp.Image.get_id).get_layers()
        return np.vstack([(unlabelled if "compare" in procedure else np.asarray)(read(layer))
                          for layer in layers])
