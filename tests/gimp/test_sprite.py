# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""`sprite` mapping and plug-in-dapple-ramps, in every output."""

import runpy

import numpy as np
import pytest
from PIL import Image

from gimp_kit import (CHECKOUT, PHOTOS, Gimp, Refused, call, colors, decode, dither, dithered, flat,
                      new_layer, read, write)

MUSHROOM = decode(CHECKOUT / "docs" / "images" / "sample.png")
PICO_8 = dict(mapping="sprite", palette="pico-8")
LUMA = np.array([299, 587, 114, 0])


def ramps_of(*layers, **settings):
    return call("plug-in-dapple-ramps", image=layers[0].get_image(), drawables=list(layers),
                **settings)


def visible(pixels):
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def shown(layer):
    image = layer.get_image()
    return visible(read(Gimp.Layer.new_from_visible(image, image, None)))


def share_of(pixels, color):
    return (pixels == flat(color, 1, 1)).all(axis=2).sum() / (pixels[..., 3] > 0).sum()


def test_the_cap_is_red_in_pico_8():
    cap = dithered(MUSHROOM, **PICO_8)[:32]
    assert share_of(cap, "ff004d") > 0.3 and share_of(cap, "ab5236") < 0.05


def test_found_ramps_give_the_same_pixels():
    ramps = ramps_of(new_layer(MUSHROOM), palette="pico-8")
    assert 3 <= len(ramps.splitlines()) <= 8
    assert (dithered(MUSHROOM, ramps=ramps, **PICO_8) == dithered(MUSHROOM, **PICO_8)).all()


def test_layers_and_cells_share_their_ramps():
    top, bottom = MUSHROOM[:32], MUSHROOM[32:]
    first = new_layer(top)
    layers = [first, new_layer(bottom, first.get_image())]
    ramps = ramps_of(*layers, **PICO_8)
    call("plug-in-dapple", image=first.get_image(), drawables=layers, **PICO_8)
    for layer, pixels in zip(layers, (top, bottom)):
        assert (read(layer) == dithered(pixels, ramps=ramps, **PICO_8)).all()

    sheet = dithered(np.hstack([MUSHROOM[:, 1:]] * 3), cell_width=63, **PICO_8)
    assert (sheet == np.hstack([sheet[:, :63]] * 3)).all()


@pytest.mark.parametrize("settings", [{}, dict(pixel_size=2, pattern="blue-noise",
                                               alpha="threshold")])
def test_every_output_agrees_across_tiles(settings, tmp_path):
    settings = PICO_8 | settings
    source = np.asarray(Image.fromarray(MUSHROOM).resize((600, 300), Image.Resampling.BILINEAR))
    source = visible(np.dstack([source[..., :3], (source[..., 3] > 127) * np.uint8(255)]))
    expected = visible(dithered(source, **settings))

    effect = new_layer(source)
    dither(effect, output="effect", **settings)
    assert (shown(effect) == expected).all()

    Image.fromarray(source).save(tmp_path / "in.png")
    call("plug-in-dapple-batch", input=tmp_path / "in.png", output_folder=tmp_path / "out",
         **settings)
    assert (visible(decode(tmp_path / "out" / "in.png")) == expected).all()


def test_an_effect_stores_its_ramps_so_painting_is_local():
    layer = new_layer(np.pad(MUSHROOM, ((0, 0), (0, 64), (0, 0))))
    ramps = ramps_of(layer, **PICO_8)
    dither(layer, output="effect", **PICO_8)
    assert layer.get_filters()[0].get_config().get_property("ramps") == ramps

    before, painted = shown(layer), read(layer).copy()
    painted[:, 70:] = decode(PHOTOS / "rocket.png")[:64, :58]
    write(layer, painted)
    assert (shown(layer)[:, :64] == before[:, :64]).all()
    assert len(colors(shown(layer)[:, 70:])) > 1


def test_the_operation_analyses_when_it_has_no_ramps():
    layer = new_layer(MUSHROOM)
    dither(layer, output="effect", **PICO_8)
    effect, = layer.get_filters()
    effect.get_config().set_property("ramps", "")
    effect.update()
    assert (shown(layer) == visible(dithered(MUSHROOM, **PICO_8))).all()


def test_the_contact_sheet_finds_ramps_for_each_palette():
    layer = new_layer(MUSHROOM)
    sheet = call("plug-in-dapple-compare", image=layer.get_image(), drawables=[layer], size=64,
                 palettes="endesga-32", mapping="sprite", ramps=ramps_of(layer, **PICO_8))
    card = read(sheet.get_layers()[0])[8:72]
    left = (card.shape[1] - 64) // 2
    expected = dithered(MUSHROOM, mapping="sprite", palette="endesga-32")
    assert (card[:, left:left + 64] == expected)[MUSHROOM[..., 3] > 0].all()


def test_a_fade_steps_down_the_ramps():
    layer = new_layer(MUSHROOM)
    fade = call("plug-in-dapple-fade", image=layer.get_image(), drawables=[layer], **PICO_8)
    frames = np.array([visible(read(frame)) for frame in reversed(fade.get_layers())])
    assert (frames[0] == visible(dithered(MUSHROOM, **PICO_8))).all()
    assert colors(frames[-1]) == {"000000"}
    assert (np.diff((frames @ LUMA).mean(axis=(1, 2))) < 0).all()

    red = frames[:, (frames[0] == flat("ff004d", 1, 1)).all(axis=2)]
    assert {"ff004d", "7e2553", "000000"} <= colors(red) <= {"ff004d", "7e2553", "1d2b53", "000000"}


def test_bad_ramps_are_refused_with_their_line():
    layer = new_layer(MUSHROOM)
    with pytest.raises(Refused, match="Line 2 .*123456 is not in the palette"):
        dither(layer, ramps="000000: 000000\ne8553c: 123456", **PICO_8)
    assert (read(layer) == MUSHROOM).all()


def test_the_yardstick(shared, tmp_path):
    folder = shared / "pixel-art"
    score = runpy.run_path(folder / "score.py")["score"]
    figures = []
    for palette in "pico-8", "endesga-32", "resurrect-64", "db32":
        call("plug-in-dapple-batch", input=folder / "sprites", output_folder=tmp_path / palette,
             palette=palette, mapping="sprite")
        figures += [score(path, tmp_path / palette / path.name)
                    for path in (folder / "sprites").glob("*.png")]
    print("strays, flat, form, colour:", np.mean(figures, axis=0))
    assert (np.mean(figures, axis=0) <= (1.2, 11, 5.4, 10.5)).all()


def test_a_walking_head_holds_still(shared):
    sheet = dithered(decode(shared / "pixel-art" / "walk-64x80.png"), cell_width=64,
                     cell_height=80, mapping="sprite", palette="endesga-32")
    heads = []
    for frame in np.hsplit(visible(sheet), sheet.shape[1] // 64):
        head = frame[frame[..., 3].any(axis=1).argmax():][:16]
        heads.append(np.roll(head, -head[..., 3].any(axis=0).argmax(), axis=1))
    assert np.mean([(one != other).any(axis=2)[one[..., 3] > 0].mean()
                    for one, other in zip(heads, heads[1:])]) <= 0.05
