# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The effect under a real mouse and keyboard."""

import time

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import ImageGrab

from dialog_driver import run_dialog, xdotool
from effect_kit import add_effect, add_other, group_of, operations, shown, stored
from gimp_kit import Gimp, colors, dithered, flat, new_layer, noise, read, wait_for

RED_BLUE = "0000ff ff0000"


def red_and_blue():
    """Where the screen shows the test's palette."""
    screen = np.asarray(ImageGrab.grab())[..., :3]
    return (screen == (255, 0, 0)).all(axis=2), (screen == (0, 0, 255)).all(axis=2)


@pytest.mark.parametrize("pattern", ["bayer", "floyd-steinberg"])
def test_canvas_follows_the_brush(display, pattern):
    layer = new_layer(flat("ffffff", 200, 200))
    add_effect(layer, palette=RED_BLUE, pattern=pattern)
    display(layer.get_image())
    wait_for(lambda: red_and_blue()[0].sum() >= 200 * 200, "the canvas")
    y, x = (int(np.median(places)) for places in np.nonzero(red_and_blue()[0]))
    blue_before = red_and_blue()[1].sum()

    xdotool("mousemove", x - 50, y, "key", "p")
    time.sleep(0.3)
    xdotool("mousedown", 1, *[word for step in range(-40, 60, 10)
                              for word in ("mousemove", x + step, y, "sleep", 0.02)])
    try:
        wait_for(lambda: red_and_blue()[1].sum() > blue_before + 1000, "dots in mid-stroke")
    finally:
        xdotool("mouseup", 1)

    wait_for(lambda: np.array_equal(shown(layer.get_image()),
                                    dithered(read(layer), palette=RED_BLUE, pattern=pattern)))
    assert {"000000", "ffffff"} < colors(read(layer))


def test_undo_brings_back_the_replaced_effect(display):
    pixels = noise(40, 40)
    layer = new_layer(pixels)
    image = layer.get_image()
    display(image)
    add_effect(layer, palette="gameboy")
    add_effect(layer, palette="pico-8", pattern="atkinson")

    xdotool("key", "ctrl+z")
    wait_for(lambda: operations(layer) and stored(layer, "palette") == "gameboy", "the old one")
    assert operations(layer) == ["dapple:dither"]
    assert_array_equal(shown(image), dithered(pixels, palette="gameboy"))

    xdotool("key", "ctrl+z")
    wait_for(lambda: not operations(layer), "no effect")
    assert_array_equal(shown(image), pixels)


@pytest.mark.parametrize("on_group", [False, True])
def test_dialog_edits_the_effect_from_the_pixels_beneath(on_group):
    # Black is inverted to white, which comes out blue. Black or blue would come out red.
    layer = new_layer(flat("000000", 64, 64))
    image = layer.get_image()
    target = group_of(layer) if on_group else layer
    add_other(target)
    add_effect(target, palette=RED_BLUE, pattern="halftone", threshold=0.3, reverse=True)
    target.set_opacity(50)
    target.set_visible(False)
    image.clean_all()

    def look(dialog):
        wait_for(lambda: red_and_blue()[1].sum() >= 64 * 64, "a blue preview")
        seen = dialog.chosen("Noise type"), dialog.number("Threshold")
        dialog.press("Cancel")
        return seen

    def change(dialog):
        dialog.choose("Noise type", "Blue noise")
        dialog.press("OK")

    arguments = dict(image=image, drawables=[target])
    n_images = len(Gimp.get_images())
    assert run_dialog("plug-in-dapple", look, **arguments).seen == ("Halftone", 0.3)
    assert not image.is_dirty()
    assert len(Gimp.get_images()) == n_images

    assert run_dialog("plug-in-dapple", change, **arguments).accepted
    assert operations(target) == ["dapple:dither", "gegl:invert-gamma"]
    assert (stored(target, "pattern"), stored(target, "colors")) == ("blue-noise", RED_BLUE)
