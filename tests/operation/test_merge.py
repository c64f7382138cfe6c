# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""On a large layer the procedure merges the operation, and no byte may tell."""

import pytest
from numpy.testing import assert_array_equal

from effect_kit import add_other, group_of
from gimp_kit import Gimp, dither, new_layer, noise, read, started_by


def deepen(layer):
    layer.get_image().convert_precision(Gimp.Precision.U16_NON_LINEAR)


def select(layer):
    """With a soft hole in it."""
    image = layer.get_image()
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 37, 21, 2000, 2000)
    image.select_ellipse(Gimp.ChannelOps.SUBTRACT, 300, 200, 150, 130)


def add_mask(layer):
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.COPY))


def give_profile(layer):
    layer.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe())


def switch_off_green(layer):
    layer.get_image().set_component_active(Gimp.ChannelType.GREEN, False)


CELLS = dict(palette="pico-8", anchor="canvas", cell_width=50, offset_y=3, threshold=0.43)


@pytest.mark.parametrize("steps, settings, is_merged", [
    ([], {}, True),
    ([add_mask, group_of], CELLS | dict(pixel_size=3, outline="outside", alpha="dither"), True),
    ([Gimp.Layer.flatten, give_profile], dict(palette="Web", pattern="blue-noise"), True),
    ([deepen], CELLS | dict(output="new-layer"), True),
    ([select], CELLS, True),
    ([select, give_profile], dict(alpha="dither", gamma=1.3), True),
    ([select], dict(pixel_size=2), False),
    ([add_other], {}, False),
    ([switch_off_green], {}, False),
])
def test_equals_passing_tiles(steps, settings, is_merged, tmp_path):
    def result(variable):
        layer = new_layer(noise(900, 700, opaque=False))
        layer.set_offsets(5, -3)
        for step in steps:
            step(layer)
        with started_by("sh", "-c", f'{variable} exec "$@" >"$0" 2>&1', str(tmp_path / "log")):
            dither(layer, **settings)
        if "output" in settings:
            layer = layer.get_image().get_layers()[0]
        return read(layer, None)

    pixels = result("G_MESSAGES_DEBUG=Dapple")
    assert ("Merged" in (tmp_path / "log").read_text()) == is_merged
    if is_merged:
        assert_array_equal(pixels, result("DAPPLE_KERNELS=portable"))
