# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The two figures of picture quality that docs/patterns.md describes."""

import functools

import numpy as np
from PIL import Image, ImageOps
from scipy.ndimage import gaussian_filter

from gimp_kit import PHOTOS, call, decode, dithered, new_layer

PICTURES = ["astronaut", "cat", "coffee", "rocket"]
PALETTES = ["pico-8", "db32", "cga", "sweetie-16"]
PRIMARIES = np.array([[0.4124564, 0.2126729, 0.0193339],
                      [0.3575761, 0.7151522, 0.1191920],
                      [0.1804375, 0.0721750, 0.9503041]])
LEVELS = np.arange(256) / 255
LIGHT = np.where(LEVELS > 0.04045, ((LEVELS + 0.055) / 1.055) ** 2.4, LEVELS / 12.92)


def light(pixels):
    return LIGHT[pixels[..., :3]]


def cielab(linear):
    xyz = linear @ PRIMARIES / PRIMARIES.sum(axis=0)
    x, y, z = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz * (29 / 6) ** 2 / 3 + 4 / 29).T
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def as_seen(pixels):
    """From afar, and from close by."""
    linear = light(pixels)
    return cielab(gaussian_filter(linear, (2, 2, 0))), cielab(linear)


def compare(source, result):
    far, near = (np.linalg.norm(one - other, axis=0) for one, other in zip(source, result))
    return far.mean(), np.sqrt((near ** 2).mean())


def tone_and_grain(source, result):
    return compare(as_seen(source), as_seen(result))


@functools.cache
def photo_as_seen(name):
    source = decode(PHOTOS / f"{name}.png")
    return source, as_seen(source)


def score(method):
    """The mean tone and grain of method(pixels, palette)."""
    return np.mean([compare(seen, as_seen(method(source, palette)))
                    for source, seen in map(photo_as_seen, PICTURES) for palette in PALETTES],
                   axis=0)


def score_extracted(**arguments):
    """The same at 256x224, in `color` mapping, with a palette taken from each picture."""
    def score_one(name):
        photo = Image.open(PHOTOS / f"{name}.png").convert("RGBA")
        source = np.array(ImageOps.fit(photo, (256, 224), Image.Resampling.LANCZOS))
        layer = new_layer(source)
        palette = call("plug-in-dapple-palette-extract", image=layer.get_image(),
                       drawables=[layer], **arguments)
        return tone_and_grain(source, dithered(source, palette=palette, mapping="color"))
    return np.mean([score_one(name) for name in PICTURES], axis=0)
