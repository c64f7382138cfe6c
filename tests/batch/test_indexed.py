# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""`output` `indexed`."""

import numpy as np
import pytest

from gimp_kit import (BW, HOLLOW, Gegl, Gimp, Refused, dither, dithered, flat, load, new_layer,
                      noise, read, save)

Precision = Gimp.Precision


def entries(image, tmp_path):
    """The colormap's own numbers, as an XCF file stores them."""
    save(image, tmp_path / "map.xcf")
    data = (tmp_path / "map.xcf").read_bytes()
    start = data.index(b"\0\0\0\1", 30) + 8
    count = int.from_bytes(data[start:start + 4], "big")
    return data[start + 4:start + 4 + 3 * count].hex(" ", 3)


@pytest.mark.parametrize("precision", [Precision.U8_NON_LINEAR, Precision.U8_LINEAR,
                                       Precision.U16_NON_LINEAR, Precision.FLOAT_LINEAR])
def test_every_layer_gets_the_filters_pixels(precision, tmp_path):
    image = new_layer(noise(30, 140, opaque=False), precision=precision).get_image()
    new_layer(noise(20, 30, seed=2), image).flatten()
    image.get_layers()[0].set_offsets(-3, 5)
    settings = dict(palette="000000 808080 c0a080 ffffff", anchor="canvas", alpha="threshold",
                    mapping="ramp")
    copy = image.duplicate()
    if precision == Precision.U8_LINEAR:
        copy.convert_precision(Precision.FLOAT_LINEAR)
    for layer in copy.get_layers():
        dither(layer, **settings)

    image.select_rectangle(Gimp.ChannelOps.REPLACE, 2, 2, 5, 5)
    dither(image.get_layers()[0], output="indexed", **settings)
    assert image.get_base_type() == Gimp.ImageBaseType.INDEXED
    assert entries(image, tmp_path) == settings["palette"]
    assert Gimp.Selection.bounds(image)[1:] == (True, 2, 2, 7, 7)
    for layer, expected in zip(image.get_layers(), copy.get_layers()):
        assert (read(layer) == read(expected)).all()


@pytest.mark.parametrize("color", ["0f0f1b", "fafbf6"])
def test_colormap_is_the_palette_whichever_colors_are_used(color, tmp_path):
    layer = new_layer(flat(color, 1, 1))
    dither(layer, output="indexed")
    assert entries(layer.get_image(), tmp_path) == HOLLOW
    assert read(layer, None).tolist() == [[[HOLLOW.split().index(color), 255]]]


def test_swap_of_an_indexed_image_reaches_a_repeated_entry(tmp_path):
    layer = new_layer(np.hstack([flat(color, 1, 1) for color in HOLLOW.split()]))
    dither(layer, output="indexed")
    dither(layer, output="indexed", source_palette=HOLLOW, palette="ff0000 00ff00 ff0000 000000")
    assert entries(layer.get_image(), tmp_path) == "ff0000 00ff00 ff0000 000000"
    assert read(layer, None)[0, :, 0].tolist() == [0, 1, 2, 3]


def test_greyscale_image():
    layer = new_layer(noise(16, 16))
    layer.get_image().convert_grayscale()
    expected = dithered(read(layer), palette="gameboy")
    dither(layer, output="indexed", palette="gameboy")
    assert (read(layer) == expected).all()


def test_text_layer_keeps_its_indices_through_a_file(tmp_path):
    image = new_layer(flat("808080", 80, 40)).get_image()
    text = Gimp.TextLayer.new(image, "Ag", Gimp.context_get_font(), 30, Gimp.Unit.pixel())
    image.insert_layer(text, None, 0)
    text.set_color(Gegl.Color.new("#808080"))
    expected = dithered(read(text), palette=BW, alpha="threshold")
    dither(text, output="indexed", palette=BW)
    assert text.is_rasterized() if hasattr(text, "is_rasterized") else not text.is_text_layer()
    save(image, tmp_path / "text.xcf")
    assert (read(load(tmp_path / "text.xcf").get_layers()[0]) == expected).all()


def add_group(image):
    image.insert_layer(Gimp.GroupLayer.new(image, "Limbs"), None, 0)


def add_effect(image):
    layer = image.get_layers()[0]
    layer.append_filter(Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", ""))


def lock(image):
    image.get_layers()[0].set_lock_content(True)


@pytest.mark.parametrize("spoil, message", [(add_group, "group “Limbs”"), (add_effect, "effects"),
                                            (lock, "locked")])
def test_refusal_over_another_layer_changes_nothing(spoil, message):
    layer = new_layer(noise(8, 8))
    image = new_layer(noise(8, 8), layer.get_image()).get_image()
    spoil(image)
    image.clean_all()
    with pytest.raises(Refused, match=message):
        dither(layer, output="indexed")
    assert not image.is_dirty()


def test_limit_of_256_entries(capped, tmp_path):
    palette = [f"{i:06x}" for i in range(257)]
    layer = new_layer(flat("0000ff", 1, 1))
    with pytest.raises(Refused, match="256"):
        dither(layer, output="indexed", palette=" ".join(palette))
    dither(layer, output="indexed", palette=" ".join(palette[:256]))
    assert entries(layer.get_image(), tmp_path).split() == palette[:256]
    assert read(layer, None)[0, 0, 0] == 255
