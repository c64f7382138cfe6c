# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Guides, dither layers, and an indexed image from effects."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from gimp_kit import (BW, CHECKOUT, HOLLOW, Gegl, Gimp, Refused, call, colors, decode, dither,
                      dithered, flat, load, messages, new_layer, noise, read, save, write)

MUSHROOM = decode(CHECKOUT / "docs" / "images" / "sample.png")
ENDESGA = dict(palette="endesga-32")
BLUE, PURPLE = "0099db", "b55088"


def visible(pixels):
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def shown(image):
    return visible(read(Gimp.Layer.new_from_visible(image, image, None)))


def left_in(color):
    parts = flat(color, 64, 64)
    parts[:, 32:] = 0
    return parts


def guided():
    layer = new_layer(MUSHROOM)
    guide = new_layer(left_in(BLUE), layer.get_image())
    guide.set_visible(False)
    return layer, guide


def run(name, layer, **arguments):
    return call(f"plug-in-dapple{name}", image=layer.get_image(), drawables=[layer], **arguments)


def test_a_guide_gives_the_same_pixels_everywhere(tmp_path):
    layer, guide = guided()
    ramps = run("-ramps", layer, guide=guide, **ENDESGA)
    expected = shown(run("-new-image", layer, guide=guide, **ENDESGA))
    assert f"guide={BLUE}" in ramps
    assert BLUE in colors(expected[:, :32]) - colors(expected[:, 32:])

    for output in "pixels", "indexed", "effect":
        layer, guide = guided()
        dither(layer, guide=guide, output=output, **ENDESGA)
        assert_array_equal(shown(layer.get_image()), expected, output)

    layer.get_image().remove_layer(guide)
    save(layer.get_image(), tmp_path / "guided.xcf")
    assert_array_equal(shown(load(tmp_path / "guided.xcf")), expected)
    dither(layer, output="effect", **ENDESGA)
    assert_array_equal(shown(layer.get_image()), expected)


def test_a_guide_lies_where_it_is_painted_on_a_layer_that_grows():
    image = Gimp.Image.new(80, 80, Gimp.ImageBaseType.RGB)
    results = []
    for output in "pixels", "effect":
        copy = image.duplicate()
        layer = new_layer(MUSHROOM[10:30, 16:48], copy)
        layer.set_offsets(20, 9)
        guide = new_layer(left_in(BLUE), copy)
        guide.set_visible(False)
        settings = dict(guide=guide, outline="outside", **ENDESGA)
        results.append(shown(run("-new-image", layer, **settings)))
        dither(layer, output=output, **settings)
        assert_array_equal(shown(copy), results[0], output)
    assert BLUE in colors(results[0][:, :32]) - colors(results[0][:, 32:])


def test_a_guide_that_cannot_serve_is_named():
    layer = new_layer(MUSHROOM)
    image = layer.get_image()
    image.clean_all()
    with pytest.raises(Refused, match="guide is 5 × 64"):
        dither(layer, guide=new_layer(flat(BLUE, 5, 64)))
    assert not image.is_dirty()
    with messages() as said:
        dither(layer, guide=new_layer(left_in(BLUE)), mapping="color")
    assert "“guide” is ignored" in said[0]


def test_one_step_brings_in_later_painting():
    layer, guide = guided()
    image = layer.get_image()
    with pytest.raises(Refused, match="No layer has both"):
        run("-update-guide", guide)
    dither(layer, guide=guide, output="effect", **ENDESGA)
    before = shown(image)

    write(guide, left_in(BLUE) + left_in(PURPLE)[:, ::-1])
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 3, 5, 9, 9)
    run("-update-guide", guide)
    assert tuple(Gimp.Selection.bounds(image))[2:] == (3, 5, 12, 14)
    assert len(image.get_layers()) == 2 and len(layer.get_filters()) == 1
    assert PURPLE in colors(shown(image)[:, 32:]) - colors(before)
    assert_array_equal(shown(image)[:, :28], before[:, :28])


@pytest.mark.parametrize("passes_all", [False, True])
def test_effects_become_an_indexed_image_in_one_step(passes_all):
    settings = dict(ENDESGA, outline="inside", brightness=-0.2)
    image = Gimp.Image.new(128, 64, Gimp.ImageBaseType.RGB)
    layer, other = new_layer(MUSHROOM, image), new_layer(noise(64, 64), image)
    other.set_offsets(64, 0)
    dither(layer, output="effect", **settings)
    dither(other, output="effect", pattern="halftone", **ENDESGA)
    before = shown(image)
    dither(layer, output="indexed", **(settings if passes_all else ENDESGA))
    assert layer.is_indexed() and not layer.get_filters() and not other.get_filters()
    assert_array_equal(shown(image), before)


def dither_layer(palette, foreground):
    image = Gimp.Image.new(256, 64, Gimp.ImageBaseType.RGB)
    Gimp.context_set_defaults()
    Gimp.context_set_foreground(Gegl.Color.new(f"#{foreground}"))
    return image, call("plug-in-dapple-new-dither-layer", image=image, palette=palette)


@pytest.mark.parametrize("palette, color", [(HOLLOW, "565a75"), ("pico-8", "ff004d")])
@pytest.mark.parametrize("opacity", [25, 50, 100])
def test_a_stroke_on_a_dither_layer_is_as_dense_as_it_is_opaque(palette, color, opacity):
    image, layer = dither_layer(palette, color)
    Gimp.context_set_brush_size(60)
    Gimp.context_set_opacity(opacity)
    Gimp.pencil(layer, [0, 32, 256, 32])
    Gimp.context_set_defaults()
    dots = shown(image)
    assert colors(dots) == {color} and set(np.unique(dots[..., 3])) == {0, 255}
    assert (dots[24:40, 64:192, 3] > 0).mean() == pytest.approx(opacity / 100, abs=0.02)


@pytest.mark.parametrize("palette, start, end", [
    (BW, "000000", "ffffff"), (HOLLOW, "565a75", "c6b7be"), ("ff004d 008751", "ff004d", "008751"),
    ("pico-8", "000000", "1d2b53"), ("pico-8", "7e2553", "ff004d"), ("pico-8", "29adff", None),
    ("endesga-32", "a22633", "e43b44")])
def test_a_gradient_on_it_has_its_checker_in_the_middle(palette, start, end):
    image, layer = dither_layer(palette, start)
    if end:
        Gimp.context_set_background(Gegl.Color.new(f"#{end}"))
        Gimp.context_set_gradient_fg_bg_rgb()
    else:
        Gimp.context_set_gradient_fg_transparent()
    layer.edit_gradient_fill(Gimp.GradientType.LINEAR, 0, False, 1, 0, False, 0, 0, 256, 0)
    Gimp.context_set_defaults()
    is_start = (shown(image) == flat(start, 1, 1)).all(axis=2)
    assert colors(shown(image)) == {start, end} - {None}
    assert is_start[:, 120:136].mean() == pytest.approx(0.5, abs=0.03)
    assert is_start[:, 56:72].mean() == pytest.approx(0.75, abs=0.03)


def test_what_is_pencilled_beneath_an_effect_shows():
    layer = new_layer(MUSHROOM)
    dither(layer, output="effect", **ENDESGA)
    pixels = MUSHROOM.copy()
    pixels[20, 20:24], pixels[24, 30] = flat("feae34", 1, 1), flat("e43b44", 1, 1)
    write(layer, pixels)
    is_drawn = (pixels != MUSHROOM).any(axis=2)
    assert_array_equal(shown(layer.get_image())[is_drawn], pixels[is_drawn])
    assert colors(dithered(MUSHROOM, **ENDESGA)[20:21, 20:24]) != {"feae34"}
