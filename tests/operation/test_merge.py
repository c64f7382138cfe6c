# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""On a large layer the procedure merges the operation, and no byte may tell."""

import re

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


def select_oval(layer):
    image = layer.get_image()
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 20, 9, 870, 680)
    Gimp.Selection.feather(image, 6)


def choose_channel(layer):
    Gimp.Selection.save(layer.get_image())


def choose_layer(layer):
    layer.get_image().set_selected_layers([layer])


def add_mask(layer):
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.COPY))


def give_profile(layer):
    layer.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe())


def switch_off_green(layer):
    layer.get_image().set_component_active(Gimp.ChannelType.GREEN, False)


CELLS = dict(palette="pico-8", anchor="canvas", cell_width=50, offset_y=3, threshold=0.43)


@pytest.mark.parametrize("steps, settings, way", [
    ([], {}, "through"),
    ([add_mask, group_of], CELLS | dict(pixel_size=3, outline="outside", alpha="dither"),
     "through"),
    ([Gimp.Layer.flatten, give_profile], dict(palette="Web", pattern="blue-noise"), "through"),
    ([deepen], CELLS | dict(output="new-layer"), "through"),
    ([select], CELLS, "past"),
    ([select, give_profile], dict(alpha="dither", gamma=1.3), "past"),
    ([select_oval, add_mask, group_of], CELLS | dict(output="new-layer"), "past"),
    ([select_oval, choose_channel, choose_layer], {}, "past"),
    ([select, choose_channel], CELLS, "through"),
    ([select, choose_channel, give_profile], dict(alpha="dither", gamma=1.3), "through"),
    ([select_oval, choose_channel], {}, None),
    ([select], dict(pixel_size=2), None),
    ([add_other], {}, None),
    ([switch_off_green], {}, None),
])
def test_equals_passing_tiles(steps, settings, way, tmp_path):
    def result(variable):
        layer = new_layer(noise(900, 700, opaque=False))
        layer.set_offsets(5, -3)
        for step in steps:
            step(layer)
        with started_by("sh", "-c", f'{variable} exec "$@" >"$0" 2>&1', str(tmp_path / "log")):
            dither(layer, mapping="color" if "palette" in settings else "ramp", **settings)
        if "output" in settings:
            layer = layer.get_image().get_selected_layers()[0]
        return read(layer, None)

    pixels = result("G_MESSAGES_DEBUG=Dapple")
    ways = re.findall(r"Merged the operation (\w+)", (tmp_path / "log").read_text())
    assert ways == ([way] if way else [])
    if way:
        assert_array_equal(pixels, result("DAPPLE_KERNELS=portable"))


def test_what_is_selected_stays_so():
    layer = new_layer(noise(900, 700))
    image = layer.get_image()
    image.set_selected_layers([new_layer(noise(900, 700), image) for _ in range(2)])
    layers, chosen = image.get_layers(), image.get_selected_layers()
    layer.set_offsets(-30, 20)
    select(layer)
    selection = read(image.get_selection(), None)

    Gimp.context_push()
    Gimp.context_set_feather(True)
    try:
        dither(layer)
    finally:
        Gimp.context_pop()

    assert_array_equal(read(image.get_selection(), None), selection)
    assert image.get_selected_layers() == chosen and image.get_layers() == layers
