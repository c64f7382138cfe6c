# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""How long a dab of the brush takes to show, near the bottom of a large layer."""

import itertools

import pytest

from bench_kit import median, photograph, report, seconds
from gimp_kit import RGBA8, Gegl, Gimp, dither, flat, new_layer

DAB = 48
PAINT = flat("ff004d", DAB, DAB).tobytes()


@pytest.mark.parametrize("pattern", ["bayer", "floyd-steinberg"])
def test_a_dab_beneath_the_effect(pattern):
    layer = new_layer(photograph())
    image, buffer = layer.get_image(), layer.get_buffer()
    dither(layer, output="effect", palette="pico-8", pattern=pattern)

    # A group's pixels show its layers' effects, as the canvas does.
    group = Gimp.GroupLayer.new(image, "Canvas")
    image.insert_layer(group, None, 0)
    image.reorder_item(layer, group, 0)
    stroke = ((1000 + 20 * step, 3500 - 7 * step) for step in itertools.count())

    def dab():
        x, y = next(stroke)
        area = Gegl.Rectangle.new(x, y, DAB, DAB)
        buffer.set(area, RGBA8, PAINT)
        buffer.flush()
        layer.update(x, y, DAB, DAB)
        assert group.get_buffer().get(area, 1.0, RGBA8, Gegl.AbyssPolicy.NONE) == PAINT

    report(f"A dab beneath the effect, {pattern}", median(lambda: seconds(dab), runs=41))
