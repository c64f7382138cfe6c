# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Sprite sheets and animations, through the filter."""

import numpy as np
import pytest

from batch_kit import PICO_8
from gimp_kit import HOLLOW, Refused, call, dithered, flat, new_layer, noise, read


@pytest.mark.parametrize("settings", [
    dict(pattern="bayer"), dict(pattern="white-noise", alpha="dither"),
    dict(pattern="blue-noise", pixel_size=4), dict(pattern="floyd-steinberg", palette="pico-8"),
    dict(pattern="atkinson", pixel_size=7)])
def test_equal_frames_give_equal_results(settings):
    frame = noise(30, 30, opaque=False)
    settings = dict(settings, mapping="color")
    sheet = dithered(np.tile(frame, (5, 4, 1)), cell_width=30, cell_height=30, **settings)
    assert (sheet == np.tile(dithered(frame, **settings), (5, 4, 1))).all()


@pytest.mark.parametrize("settings", [dict(), dict(pattern="blue-noise", pixel_size=2),
                                      dict(pattern="floyd-steinberg", palette="pico-8")])
@pytest.mark.parametrize("anchor", ["content", "layer"])
def test_dots_move_with_a_figure_only_when_anchored_to_it(anchor, settings):
    places = [(3, 3), (4, 23), (3, 44), (4, 64)]
    sheet = np.zeros((20, 80, 4), np.uint8)
    for y, x in places:
        sheet[y:y + 11, x:x + 9] = noise(9, 11)
    result = dithered(sheet, anchor=anchor, cell_width=20, cell_height=20, mapping="color",
                      **settings)
    figures = {result[y:y + 11, x:x + 9].tobytes() for y, x in places}
    assert (len(figures) == 1) == (anchor == "content")


def test_new_layers_keep_the_frames_order_and_timings():
    image = None
    for number in range(3):
        layer = new_layer(noise(8, 8, number), image)
        layer.set_name(f"Step {number} ({number + 1}0ms) (replace)")
        image = layer.get_image()
    originals = image.get_layers()
    call("plug-in-dapple", image=image, drawables=originals[::-1], output="new-layer")
    copies = [layer for layer in image.get_layers() if layer not in originals]
    assert len(copies) == 3
    for copy, original in zip(copies, originals):
        assert copy.get_name().endswith(original.get_name())
        assert (read(copy) == dithered(read(original))).all()


@pytest.mark.parametrize("pattern", ["bayer", "floyd-steinberg"])
def test_swap_goes_entry_for_entry(pattern):
    def strip(palette):
        return np.hstack([flat(color, 3, 8) for color in palette.split()])

    other = " ".join(PICO_8.split()[::-1])
    assert (dithered(strip(PICO_8), source_palette="pico-8", palette=other, pattern=pattern)
            == strip(other)).all()


def test_swap_needs_equal_lengths():
    with pytest.raises(Refused, match="equal length"):
        dithered(noise(2, 2), source_palette="pico-8", palette=HOLLOW)
