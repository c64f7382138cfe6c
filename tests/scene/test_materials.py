# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Materials and fog."""

import numpy as np
import pytest

from gimp_kit import Gimp, Refused, colors, dithered, flat, messages, new_layer, noise, read
from scene_kit import (blender_camera, blender_color, blender_pass, differs, floor, grey, numbers,
                       shade, shaded)

PAIRS = {1: "102030 a0b0c0", 2: "400000 ff8040", 3: "003000 80ff80"}


def test_each_material_is_dithered_as_a_whole_picture_would_be():
    pixels, position = noise(300, 140), floor(300, 140)[1]
    ids = np.random.default_rng(2).integers(0, 5, (28, 60)).repeat(5, 0).repeat(5, 1)
    looks = {0: {}, 1: {"palette": "pico-8", "pattern": "blue-noise", "mapping": "color"},
             2: {"pattern": "none", "threshold": 0.3}, 3: {"pattern": "halftone", "strength": 0.5},
             4: {"palette": "400000 ff8040", "pattern": "custom", "custom_pattern": "0 2; 3 1"}}
    materials = """1: pico-8 pattern=blue-noise mapping=color; 2: pattern=none threshold=0.3
                   3: pattern=halftone strength=0.5
                   4: dark=400000 bright=ff8040 pattern=custom custom-pattern="0 2; 3 1" """
    common = dict(projection="triplanar", position=position, sharpen=0.5)
    result = shaded(pixels, material_map=ids, materials=materials, **common)
    for number, look in looks.items():
        assert not differs(result, shaded(pixels, **common, **look))[ids == number].any()


@pytest.mark.parametrize("pixel_size", [1, 2])
def test_blenders_pixels_stay_in_their_palettes(pixel_size):
    ids = blender_pass("material", 1)
    result = shaded(blender_color(1), palette="000000 ffffff 8888ff", projection="triplanar",
                    depth=blender_pass("depth", 1), **blender_camera(1), material_map=ids,
                    materials="\n".join(f"{number}: {pair}" for number, pair in PAIRS.items()),
                    fog_start=6, fog_end=25, fog_color="8888ff", pixel_size=pixel_size)
    step = slice(pixel_size // 2, None, pixel_size)
    ids = numbers(ids)[step, step, 0].repeat(pixel_size, 0).repeat(pixel_size, 1)
    for number, pair in PAIRS.items():
        assert colors(result[ids == number]) == {*pair.split(), "8888ff"}
    assert colors(result[(ids == 0) | (ids == 4)]) <= {"000000", "ffffff", "8888ff"}


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_LINEAR", "HALF_LINEAR",
                                       "FLOAT_NON_LINEAR"])
def test_a_painted_map(precision):
    """Its colours are those that the picker shows. Transparent paint is no ID."""
    paint = np.hstack([flat("ff0000", 8, 8), flat("3c8a17", 8, 8), flat("3c8a18", 8, 8),
                       flat("ff0000", 8, 8, alpha=0)])
    layer = new_layer(grey(128, 32, 8), precision=getattr(Gimp.Precision, precision))
    shade(layer, material_map=new_layer(paint, layer.get_image()),
          materials=f"#ff0000: {PAIRS[1]}; 3C8A17: {PAIRS[2]}")
    assert [colors(part) for part in np.hsplit(read(layer), 4)] == [
        set(pair.split()) for pair in [PAIRS[1], PAIRS[2], "000000 ffffff", "000000 ffffff"]]


@pytest.mark.parametrize("convert", ["convert_rgb", "convert_grayscale", "indexed"])
def test_levels_of_an_8_bit_map_are_numbers(convert):
    """The render's own image holds the map, and may have to become RGB on the way."""
    layer = new_layer(grey(128, 24, 8))
    image = layer.get_image()
    ids = new_layer(np.hstack([grey(level, 8, 8) for level in (1, 2, 200)]), image)
    if convert == "indexed":
        image.convert_indexed(0, Gimp.ConvertPaletteType.GENERATE, 8, False, False, "")
    elif convert == "convert_grayscale":
        image.convert_grayscale()
    shade(layer, material_map=ids, materials=f"1: {PAIRS[1]}; 2: {PAIRS[2]}; 200: {PAIRS[3]}")
    assert [colors(part) for part in np.hsplit(read(layer), 3)] == [
        set(pair.split()) for pair in PAIRS.values()]


def test_limit_of_256_materials(capped):
    ids = np.arange(256).reshape(16, 16)
    materials = ";".join(f"{number}: {number:02x}1020" for number in range(256))
    assert (shaded(grey(128, 16, 16), material_map=ids, materials=materials)[..., 0] == ids).all()
    with pytest.raises(Refused, match="more than 256 materials"):
        shaded(grey(128, 16, 16), material_map=ids, materials=materials + "; 256: gameboy")


def figure():
    """A shaded disc that lies across the borders of chunks, with an ID for each part."""
    y, x = np.mgrid[:150, :400]
    pixels = flat("c06030", 400, 150)
    pixels[..., :3] = pixels[..., :3] * (0.3 + y[..., None] / 170)
    pixels[..., 3] = 255 * (np.hypot(x - 260, y - 75) < 70)
    return pixels, 1 + (x > 280)


@pytest.mark.parametrize("settings", [
    dict(mapping="auto"), dict(mapping="sprite", outline="outside", sharpen=0.5),
    dict(mapping="color", outline="inside", outline_color="shade", sharpen=1.0, pixel_size=2)])
def test_on_the_screen_a_scene_is_the_filter(settings):
    pixels = figure()[0]
    assert not differs(shaded(pixels, palette="pico-8", **settings),
                       dithered(pixels, palette="pico-8", **settings)).any()


@pytest.mark.parametrize("outline", ["outside", "inside"])
def test_the_outline_has_one_colour_round_all_materials(outline):
    pixels, ids = figure()
    common = dict(palette="000000 ffffff ff00ff", mapping="ramp", outline=outline)
    line = differs(dithered(pixels, outline_color="000000", **common),
                   dithered(pixels, outline_color="ffffff", **common))
    result = shaded(pixels, material_map=ids, materials=f"1: {PAIRS[1]}; 2: {PAIRS[2]}",
                    outline_color="ff00ff", **common)
    assert line.any() and (~differs(result, flat("ff00ff", 1, 1)) == line).all()


def test_each_id_is_a_material_for_sprite_ramps():
    pixels, ids = figure()
    ramps = "c06030: 1d2b53 29adff steps=35 guide=000002;"
    ramps += "c06030: 008751 00e436 steps=35 guide=000001"
    result = shaded(pixels, palette="pico-8", material_map=ids, ramps=ramps, lines=0.0)
    assert colors(result[ids == 2]) == {"1d2b53", "29adff"}
    assert colors(result[ids == 1]) == {"008751", "00e436"}
    result = shaded(pixels, palette="pico-8", material_map=ids, ramps=ramps, materials="2: gameboy")
    assert colors(result[ids == 2]) <= {"0f380f", "306230", "8bac0f", "9bbc0f"}


def test_a_setting_that_no_material_uses_is_named():
    with messages() as said:
        shaded(noise(8, 8), material_map=np.ones((8, 8)), seed=3, alpha_threshold=0.1,
               materials="1: pattern=blue bayer-size=2x2")
    text = "".join(said)
    assert "“alpha-threshold”" in text and "1: “bayer-size”" in text and "seed" not in text


def depth_bands(*depths):
    return np.tile(np.repeat(depths, 16), (16, 1)).astype(float)


def shares(result, color):
    return [1 - differs(band, flat(color, 1, 1)).mean()
            for band in np.hsplit(result, result.shape[1] // 16)]


@pytest.mark.parametrize("fog_color, whites", [
    ("dark", [0.5, 0.5, 0.375, 0.25, 0, 0, 0.5]), (" Light", [0.5, 0.5, 0.625, 0.75, 1, 1, 0.5])])
def test_fog_fades_the_tone_steadily(fog_color, whites):
    result = shaded(grey(128, 112, 16), depth=depth_bands(1, 10, 15, 20, 30, 5000, np.inf),
                    fog_start=10, fog_end=30, fog_color=fog_color)
    assert shares(result, "ffffff") == whites


def test_fog_dissolves_a_flat_material_and_can_hide_the_sky():
    result = shaded(grey(200, 48, 16), depth=depth_bands(15, 20, np.nan), fog_start=10, fog_end=30,
                    fog_background=True, material_map=np.ones((16, 48)),
                    materials=f"1: {PAIRS[2]} pattern=none")
    assert shares(result, "000000") == [0.25, 0.5, 1]
    assert shares(result, "ff8040") == [0.75, 0.5, 0]


def test_fog_that_starts_where_it_ends_is_a_cut():
    result = shaded(grey(255, 32, 16), depth=depth_bands(9.9, 10), fog_start=10, fog_end=10)
    assert shares(result, "000000") == [0, 1]


def test_fog_keeps_alpha_and_the_selection():
    pixels = noise(32, 16, opaque=False)
    layer = new_layer(pixels)
    layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 20, 16)
    shade(layer, depth=depth_bands(1, 50), fog_start=10, fog_end=30, mapping="ramp")
    expected = pixels.copy()
    expected[:, :16] = dithered(pixels, palette="000000 ffffff", mapping="ramp")[:, :16]
    expected[:, 16:20, :3] = 0
    assert not differs(read(layer), expected)[pixels[..., 3] > 0].any()
