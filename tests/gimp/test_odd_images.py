# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Odd but ordinary images, in every procedure that takes one."""

import numpy as np
import pytest

from gimp_kit import (HOLLOW, Gimp, Refused, call, colors, decode, flat, new_layer, noise, read,
                      save)


def off_the_canvas():
    layer = new_layer(noise(9, 9))
    layer.set_offsets(-500, 700)
    return layer


def missed_by_the_selection():
    layer = new_layer(noise(9, 9), new_layer(flat("000000", 40, 40, 0)).get_image())
    layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 20, 20, 9, 9)
    return layer


def text():
    image = new_layer(flat("000000", 40, 40, 0)).get_image()
    layer = Gimp.TextLayer.new(image, "Hi", Gimp.context_get_font(), 20, Gimp.Unit.pixel())
    image.insert_layer(layer, None, 0)
    return layer


def floating():
    under = new_layer(noise(20, 20))
    under.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 5, 5, 9, 9)
    return Gimp.Selection.float(under.get_image(), [under], 2, 2)


def wild_floats():
    values = np.resize(np.array([np.nan, -2, 0.5, 9, np.inf, -np.inf, 1], np.float32), (7, 9, 4))
    return new_layer(values, precision=Gimp.Precision.FLOAT_LINEAR, encoding="RGBA float")


ODD = {
    "one pixel": lambda: new_layer(noise(1, 1)),
    "a thread": lambda: new_layer(noise(1, 33_000)),
    "transparent": lambda: new_layer(flat("ff0000", 9, 9, 0)),
} | {make.__name__: make for make in (off_the_canvas, missed_by_the_selection, text, floating,
                                      wild_floats)}


@pytest.fixture(params=ODD)
def layer(request):
    return ODD[request.param]()


def run(name, layer, **arguments):
    return call(f"plug-in-dapple{name}", image=layer.get_image(), drawables=[layer], **arguments)


def own_numbers(layer):
    """Floats are encoded here, as babl may multiply by an infinite alpha on its way."""
    if layer.get_image().get_precision() != Gimp.Precision.FLOAT_LINEAR:
        return read(layer, None) if layer.get_bpp() == 4 else read(layer)
    values = np.nan_to_num(read(layer, None, np.float32)).clip(0, 1)
    light = values[..., :3]
    light[:] = np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
    return np.rint(values * 255).astype(np.uint8)


def is_missed(layer):
    return not layer.mask_intersect()[0]


@pytest.mark.parametrize("name, settings", [
    ("", {"pattern": "floyd-steinberg", "mapping": "color", "anchor": "content"}),
    ("-scene", {"pixel_size": 2})])
def test_dithering(layer, name, settings):
    before = own_numbers(layer)
    run(name, layer, **settings)
    if is_missed(layer):
        assert np.array_equal(own_numbers(layer), before)
    else:
        assert colors(own_numbers(layer)) <= set(HOLLOW.split())
        assert np.array_equal(own_numbers(layer)[..., 3], before[..., 3])


@pytest.mark.parametrize("output", ["new-layer", "effect", "indexed"])
def test_other_outputs(layer, output):
    image = layer.get_image()
    n_layers = len(image.get_layers())
    if (layer.is_floating_sel() or (output == "effect" and is_missed(layer))):
        with pytest.raises(Refused, match="Anchor|Select > None"):
            run("", layer, output=output)
        return
    run("", layer, output=output)
    assert len(image.get_layers()) - n_layers == (output == "new-layer")
    assert len(layer.get_filters()) == (output == "effect")
    assert layer.is_indexed() == (output == "indexed")


def test_fade(layer):
    frames = run("-fade", layer, frames=2).get_layers()
    assert len(frames) == 2 and colors(own_numbers(frames[0])) <= {"0f0f1b"}


def test_compare(layer):
    assert len(run("-compare", layer, palettes="hollow; pico-8").get_layers()) == 2


def test_extract(layer):
    if colors(read(layer)):
        assert 1 <= len(run("-palette-extract", layer, count=3).split()) <= 3
    else:
        with pytest.raises(Refused, match="visible"):
            run("-palette-extract", layer)


def test_batch(layer, tmp_path):
    image = layer.get_image()
    save(image, tmp_path / "odd.xcf")
    assert call("plug-in-dapple-batch", input=tmp_path / "odd.xcf",
                output_folder=tmp_path / "out") == 1
    result = decode(tmp_path / "out" / "odd.png")
    assert result.shape[:2] == (image.get_height(), image.get_width())
    assert colors(result) <= set(HOLLOW.split())
