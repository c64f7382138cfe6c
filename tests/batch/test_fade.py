# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""plug-in-dapple-fade"""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from batch_kit import PICO_8, visible
from gimp_kit import (BW, HOLLOW, PHOTOS, Gimp, Gio, Refused, call, colors, decode, dither,
                      dithered, flat, messages, new_layer, noise, read, script_fu)

PHOTO = decode(PHOTOS / "astronaut.png")[::8, ::8].copy()
PHOTO[:3, :, 3], PHOTO[3:9, :, 3] = 0, 150
LUMA = np.array([299, 587, 114, 0])
SETTINGS = [
    dict(palette=PICO_8, pattern="blue-noise", grain=1.0),
    dict(palette=PICO_8, pixel_size=3, anchor="content", alpha="dither", contrast=0.3),
    dict(palette=PICO_8, mapping="sprite", outline="outside", outline_color="ab5236"),
    dict(palette=HOLLOW, bias=0.3, brightness=0.2, pattern="halftone"),
    dict(palette=HOLLOW, reverse=True, alpha="threshold", cell_width=10),
]


def fade(layer, **arguments):
    return call("plug-in-dapple-fade", image=layer.get_image(), drawables=[layer], **arguments)


def frames_of(image):
    return np.array([read(layer) for layer in reversed(image.get_layers())])


@pytest.mark.parametrize("to, sign", [("dark", -1), ("light", 1)])
@pytest.mark.parametrize("settings", SETTINGS)
def test_colors_fade_steadily_and_never_turn_back(settings, to, sign):
    frames = frames_of(fade(new_layer(PHOTO), to=to, **settings))
    palette = sorted(settings["palette"].split(),
                     key=lambda color: sign * (flat(color, 1, 1) @ LUMA).item())
    assert len(frames) == 8
    assert (frames[0] == dithered(PHOTO, **settings)).all()
    assert colors(frames) <= set(palette)
    assert colors(frames[-1]) == {palette[-1]}
    assert (frames[..., 3] == frames[0, ..., 3]).all()

    steps = sign * np.diff(frames @ LUMA, axis=0)
    assert steps.min() >= 0
    shares = steps.sum(axis=(1, 2)) / steps.sum()
    assert 0 < shares.min() and shares.max() < 0.45


@pytest.mark.parametrize("settings", [*SETTINGS, dict(pattern="floyd-steinberg")])
def test_pixels_vanish_and_never_return(settings):
    frames = frames_of(fade(new_layer(PHOTO), to="transparent", frames=5, **settings))
    assert (frames[0] == dithered(PHOTO, **settings)).all()
    shown = frames[..., 3] > 0
    assert (frames[shown] == np.broadcast_to(frames[0], frames.shape)[shown]).all()
    assert not (shown[1:] & ~shown[:-1]).any()
    assert shown.sum(axis=(1, 2)) / shown[0].sum() == pytest.approx([1, .75, .5, .25, 0], abs=0.04)
    assert not shown[-1].any()


@pytest.mark.parametrize("pattern", ["bayer", "floyd-steinberg"])
def test_white_loses_an_equal_share_in_each_frame(pattern):
    white = new_layer(flat("ffffff", 32, 32))
    frames = frames_of(fade(white, palette=BW, mapping="ramp", frames=5, pattern=pattern))
    assert frames[..., 0].mean(axis=(1, 2)) / 255 == pytest.approx([1, .75, .5, .25, 0], abs=0.02)


def test_swapped_art_fades_from_its_new_colors():
    frames = frames_of(fade(new_layer(flat("000000", 8, 8)), source_palette="ffffff 000000",
                            palette=BW, mapping="ramp", frames=3))
    assert (frames[..., 0] > 0).sum(axis=(1, 2)).tolist() == [64, 32, 0]


def new_image(layer, **arguments):
    image = call("plug-in-dapple-new-image", image=layer.get_image(), drawables=[layer],
                 **arguments)
    return read(image.get_layers()[0])


def tiles_of(frame):
    return frame.reshape(-1, 8, frame.shape[1] // 8, 8, 4).swapaxes(1, 2).reshape(-1, 64, 4)


@pytest.mark.parametrize("settings, n_slots, to, sign", [
    (dict(machine="gameboy", palette="gameboy", pattern="blue-noise", max_tiles=8), 4, "light", 1),
    (dict(machine="gameboy-color", max_tiles=8), 4, "dark", -1),
    (dict(machine="nes"), 4, "light", 1),
    (dict(machine="zx-spectrum", width=256, height=192, fit="crop"), 2, "dark", -1)])
def test_every_frame_obeys_the_machine(settings, n_slots, to, sign):
    layer = new_layer(decode(PHOTOS / "astronaut.png")[::4, ::4].copy())
    settings = dict(width=32, height=32) | settings
    frames = frames_of(fade(layer, to=to, frames=5, **settings))
    assert (frames[0] == new_image(layer, **settings)).all()
    assert len(colors(frames[-1])) == 1
    steps = sign * np.diff(frames @ LUMA, axis=0)
    assert steps.min() >= 0 and (steps.sum(axis=(1, 2)) > 0).sum() >= 3

    for frame in frames:
        assert max(len(colors(tile)) for tile in tiles_of(frame)) <= n_slots
        assert (new_image(new_layer(frame), **settings) == frame).all()


def test_a_fade_takes_a_guide_and_an_effect_and_warns():
    layer = new_layer(PHOTO)
    invert = Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", "")
    layer.append_filter(invert)
    guide = new_layer(flat("ff004d", 8, 8), layer.get_image())
    settings = dict(palette=PICO_8, guide=guide, seed=3)
    with messages() as said:
        first = frames_of(fade(layer, frames=2, **settings))[0]
    assert "“seed”" in said[0]
    assert (first == new_image(layer, **settings)).all()
    assert (first != new_image(layer, palette=PICO_8, mapping="sprite")).any()
    invert.delete()
    assert (first != new_image(layer, **settings)).any()


def test_a_small_layer_gains_only_its_outline():
    layer = new_layer(flat("ffffff", 4, 4))
    layer.get_image().resize(32, 32, 9, 9)
    assert frames_of(fade(layer, frames=2, outline="outside")).shape == (2, 6, 6, 4)


@pytest.mark.parametrize("prepare", [
    lambda layer: layer.set_offsets(3, -50),
    lambda layer: layer.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe()),
    lambda layer: layer.get_image().convert_precision(Gimp.Precision.FLOAT_LINEAR),
    lambda layer: (layer.get_image().convert_grayscale(), layer.get_image().set_color_profile(
        Gimp.ColorProfile.new_d65_gray_linear()))])
def test_first_frame_is_the_filters_on_any_layer(prepare):
    layer = new_layer(noise(20, 20))
    prepare(layer)
    first = frames_of(fade(layer, frames=2, anchor="canvas"))[0]
    dither(layer, anchor="canvas")
    assert (first == read(layer)).all()


def test_first_frame_is_the_filters_on_a_mask():
    layer = new_layer(noise(20, 20, opaque=False))
    mask = layer.create_mask(Gimp.AddMaskType.ALPHA)
    layer.add_mask(mask)
    first = frames_of(fade(mask, frames=2, palette=BW))[0]
    dither(mask, palette=BW)
    assert (first == read(mask)).all()


def test_layers_export_as_a_gif_as_they_are(tmp_path):
    image = fade(new_layer(PHOTO), to="transparent", frames=4, palette=PICO_8, alpha="threshold")
    call("file-gif-export", image=image, file=Gio.File.new_for_path(str(tmp_path / "a.gif")),
         as_animation=True)
    played = [np.asarray(frame.convert("RGBA"))
              for frame in ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))]
    assert np.array_equal(visible(np.array(played)), visible(frames_of(image)))


def test_limit_of_256_frames(capped):
    layer = new_layer(noise(1, 1))
    assert len(fade(layer, frames=256).get_layers()) == 256
    with pytest.raises(Refused, match="257.*256"):
        script_fu(f"(plug-in-dapple-fade #:image {layer.get_image().get_id()} "
                  f"#:drawables (vector {layer.get_id()}) #:frames 257)")


def test_refusal_leaves_no_image():
    layer = new_layer(PHOTO)
    other = new_layer(PHOTO, layer.get_image())
    n_images = len(Gimp.get_images())
    with pytest.raises(Refused, match="nonesuch"):
        fade(layer, palette="nonesuch")
    with pytest.raises(Refused, match="one layer"):
        call("plug-in-dapple-fade", image=layer.get_image(), drawables=[layer, other])
    assert len(Gimp.get_images()) == n_images


def test_a_sprites_outline_fades_with_it():
    frames = frames_of(fade(new_layer(PHOTO), palette=PICO_8, mapping="sprite", to="light",
                            outline="outside"))
    assert len(colors(frames[:, 2])) >= 3
