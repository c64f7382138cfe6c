# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Layer effects, for tests inside GIMP."""

from pathlib import Path

import numpy as np

from gimp_kit import Gimp, dither, read

FIXTURES = Path(__file__).parent / "fixtures"
PATTERNS = ["bayer", "blue-noise", "white-noise", "none", "floyd-steinberg", "atkinson",
            "lines-horizontal", "lines-vertical", "lines-diagonal", "halftone", "custom",
            "checker", "weave", "bricks", "jarvis", "stucki", "sierra"]


def add_effect(layer, **settings):
    dither(layer, output="effect", **settings)


def add_other(layer, operation="gegl:invert-gamma", **properties):
    effect = Gimp.DrawableFilter.new(layer, operation, "Other")
    for name, value in properties.items():
        effect.get_config().set_property(name, value)
    layer.append_filter(effect)
    return effect


def operations(layer):
    return [effect.get_operation_name() for effect in layer.get_filters()]


def stored(layer, name):
    return layer.get_filters()[0].get_config().get_property(name)


def visible(pixels):
    """Without the colours of transparent pixels, which nobody sees."""
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def shown(image):
    """What the canvas shows."""
    layer = Gimp.Layer.new_from_visible(image, image, None)
    pixels = visible(read(layer))
    layer.delete()
    return pixels


def group_of(layer):
    image = layer.get_image()
    group = Gimp.GroupLayer.new(image, "Group")
    image.insert_layer(group, None, 0)
    image.reorder_item(layer, group, 0)
    return group
