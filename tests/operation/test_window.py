# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The effect under a real mouse and keyboard."""

import time

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import ImageGrab

from dialog_driver import run_dialog, xdotool
from effect_kit import add_effect, add_other, group_of, operations, shown, stored, visible
from gimp_kit import (CHECKOUT, Gimp, call, colors, decode, dither, dithered, flat, load, new_layer,
                      noise, read, save, wait_for, write)

MUSHROOM = decode(CHECKOUT / "docs" / "images" / "sample.png")
RED_BLUE = "0000ff ff0000"


def red_and_blue():
    """Where the screen shows the test's palette."""
    screen = np.asarray(ImageGrab.grab())[..., :3]
    return (screen == (255, 0, 0)).all(axis=2), (screen == (0, 0, 255)).all(axis=2)


@pytest.mark.parametrize("settings", [
    dict(pattern="bayer"), dict(pattern="floyd-steinberg"),
    dict(ramps="000000 ffffff: 0000ff ff0000 guide=00ff00")], ids=str)
def test_canvas_follows_the_brush(display, settings):
    layer = new_layer(flat("ffffff", 200, 200))
    settings = dict(settings, palette=RED_BLUE, mapping="sprite" if "ramps" in settings else "ramp")
    if "ramps" in settings:
        settings["guide"] = new_layer(flat("00ff00", 200, 200))
    add_effect(layer, **settings)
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

    wait_for(lambda: np.array_equal(shown(layer.get_image()), dithered(read(layer), **settings)))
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
    assert layer.get_parasite_list() == []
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


def press_ok(layer, **arguments):
    assert run_dialog("plug-in-dapple", lambda dialog: dialog.press("OK"), **arguments,
                      image=layer.get_image(), drawables=[layer]).accepted


@pytest.mark.parametrize("palette", ["endesga-32", "black-white", "grey-8"])
def test_opening_the_dialog_on_a_result_does_no_harm(palette):
    painting = new_layer(MUSHROOM.repeat(3, 0).repeat(3, 1))
    settings = dict(palette=palette, outline="outside", brightness=0.2)
    press_ok(painting, **settings)
    [layer] = call("plug-in-dapple-new-image", image=painting.get_image(), drawables=[painting],
                   height=48, **settings).get_layers()

    pixels = visible(read(layer))
    pixels[30, 22], pixels[30, 26] = (flat(color, 1, 1) for color in sorted(colors(pixels))[:2])
    write(layer, pixels)
    press_ok(layer, remember=True)
    assert_array_equal(visible(read(layer)), pixels)


def test_the_dialog_opens_on_an_effect_whose_palette_was_changed_under_fx():
    layer = new_layer(MUSHROOM)
    add_effect(layer, palette="endesga-32")
    effect, = layer.get_filters()
    effect.get_config().set_property("palette", "db32")
    effect.update()
    before = shown(layer.get_image())
    press_ok(layer)
    assert_array_equal(shown(layer.get_image()), before)


def test_a_lost_effect_is_offered_back(tmp_path):
    layer = new_layer(MUSHROOM)
    guide = new_layer(flat("0099db", 20, 64), layer.get_image())
    add_effect(layer, palette="endesga-32", guide=guide, outline="inside")
    layer.get_image().remove_layer(guide)
    before = shown(layer.get_image())
    layer.get_filters()[0].delete()
    save(layer.get_image(), tmp_path / "lost.xcf")
    [layer] = load(tmp_path / "lost.xcf").get_layers()

    def act(dialog):
        dialog.press("Bring It Back")
        wait_for(lambda: dialog.chosen("Output") == "Layer effect", "the effect's settings")
        dialog.press("OK")

    assert run_dialog("plug-in-dapple", act, image=layer.get_image(), drawables=[layer]).accepted
    assert_array_equal(shown(layer.get_image()), before)


def test_a_dither_layer_takes_the_palette_at_hand_and_is_one_undo_step(display):
    layer = new_layer(noise(40, 40))
    image = layer.get_image()
    dither(layer, palette=RED_BLUE)
    display(image)
    added = call("plug-in-dapple-new-dither-layer", run_mode=Gimp.RunMode.INTERACTIVE, image=image,
                 drawables=[layer])
    assert stored(added, "colors") == RED_BLUE and image.get_selected_layers() == [added]
    xdotool("key", "ctrl+z")
    wait_for(lambda: image.get_layers() == [layer], "Undo")
    assert colors(read(layer)) == set(RED_BLUE.split())


def test_opened_on_a_guide_it_dithers_the_drawing_and_hides_the_guide():
    layer = new_layer(MUSHROOM)
    guide = new_layer(flat("0099db", 20, 64), layer.get_image())
    guide.set_name("Dapple guide")
    expected = dithered(MUSHROOM, palette="endesga-32", guide=new_layer(
        np.pad(read(guide), ((0, 0), (0, 44), (0, 0)))))
    press_ok(guide, palette="endesga-32")
    assert_array_equal(shown(layer.get_image()), visible(expected))
    assert colors(read(guide)) == {"0099db"}
