# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""plug-in-dapple-new-image, and the same sizes in the batch."""

import numpy as np
import pytest
from PIL import Image

from gimp_kit import (BW, HOLLOW, PHOTOS, Gimp, Refused, call, colors, decode, dither, dithered,
                      flat, load, new_layer, noise, read, save)


def new_image(*layers, **arguments):
    return call("plug-in-dapple-new-image", image=layers[0].get_image(), drawables=list(layers),
                **arguments)


def sprite(pixels, **arguments):
    return read(new_image(new_layer(pixels), **arguments).get_layers()[0])


def exported(folder, pixels, **arguments):
    Image.fromarray(pixels).save(folder / "in.png")
    call("plug-in-dapple-batch", input=folder / "in.png", output_folder=folder / "out", **arguments)
    return folder / "out" / "in.png"


def visible(pixels):
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def cut_out(name="cat.png", side=200):
    """A round piece of a photograph."""
    pixels = decode(PHOTOS / name)[:side, :side].copy()
    y, x = np.indices((side, side)) - side / 2 + 0.5
    pixels[..., 3] = np.clip((side / 2 - np.hypot(x, y)) * 128, 0, 255)
    return pixels


def test_the_painting_is_left_alone():
    pixels = cut_out()
    layer = new_layer(pixels)
    image = new_image(layer, palette="pico-8", width=32)
    assert (image.get_width(), image.get_height()) == (32, 32)
    assert image.get_precision() == Gimp.Precision.U8_NON_LINEAR
    assert np.array_equal(read(layer), pixels)
    assert len(layer.get_image().get_layers()) == 1


@pytest.mark.parametrize("size, shape, n_visible", [
    (dict(width=20), (10, 20), 200), (dict(height=20), (20, 40), 800),
    (dict(width=20, height=20), (20, 20), 200),
    (dict(width=20, height=20, fit="crop"), (20, 20), 400),
    (dict(width=20, height=20, fit="stretch"), (20, 20), 400)])
def test_sizes(size, shape, n_visible):
    result = sprite(noise(120, 60), palette=HOLLOW, **size)
    assert result.shape[:2] == shape
    assert np.count_nonzero(result[..., 3]) == n_visible


@pytest.mark.parametrize("file_format, settings", [
    ("png", dict(mapping="sprite", outline="outside", width=48)),
    ("indexed-png", dict(pattern="jarvis", alpha="threshold", width=40, height=24, fit="crop",
                         sharpen=0.6)),
    ("png", dict(alpha="threshold", cell_width=100, cell_height=100, height=50, reducer="average")),
    ("indexed-png", dict(machine="nes", width=32, height=32))])
def test_the_batch_gives_the_same_pixels(tmp_path, settings, file_format):
    pixels = cut_out()
    path = exported(tmp_path, pixels, palette="endesga-32", format=file_format, **settings)
    assert np.array_equal(visible(decode(path)),
                          visible(sprite(pixels, palette="endesga-32", **settings)))


def test_layers_keep_their_order_names_and_places(tmp_path):
    back = new_layer(flat("ff0000", 160, 160))
    front = new_layer(flat("0000ff", 40, 80), back.get_image())
    front.set_offsets(80, 40)
    front.set_name("Jump (80ms)")
    top, bottom = new_image(front, back, palette="ff0000 0000ff", width=16).get_layers()
    expected = np.zeros((16, 16, 4), np.uint8)
    expected[4:12, 8:12] = (0, 0, 255, 255)
    assert top.get_name() == "Jump (80ms)"
    assert np.array_equal(visible(read(top)), expected)
    assert colors(read(bottom)) == {"ff0000"}


def test_the_layers_of_a_file_share_their_ramps(tmp_path):
    first = new_layer(cut_out("cat.png"))
    second = new_layer(cut_out("coffee.png"), first.get_image())
    settings = dict(palette="pico-8", mapping="sprite", alpha="threshold", width=40)
    save(first.get_image(), tmp_path / "walk.xcf")
    call("plug-in-dapple-batch", input=tmp_path / "walk.xcf", output_folder=tmp_path / "out",
         layers="each", **settings)
    together = [visible(read(layer))
                for layer in reversed(new_image(first, second, **settings).get_layers())]
    for number, frame in enumerate(together, 1):
        assert np.array_equal(visible(decode(tmp_path / "out" / f"walk-{number:03}.png")), frame)
    assert not np.array_equal(together[0], visible(sprite(read(first), **settings)))


def test_another_profile_becomes_srgb():
    palette = "c83c28 3c9650 ffffff 000000 aa4028 e04020 649050"
    layer = new_layer(np.hstack([flat("c83c28", 8, 8), flat("3c9650", 8, 8)]))
    layer.get_image().convert_color_profile(Gimp.ColorProfile.new_rgb_adobe(),
                                            Gimp.ColorRenderingIntent.RELATIVE_COLORIMETRIC, False)
    image = new_image(layer, palette=palette, pattern="none", width=4)
    assert image.get_color_profile() is None
    assert colors(read(image.get_layers()[0])) == {"c83c28", "3c9650"}


def test_a_gb_studio_sprite_lies_on_its_key_green(tmp_path):
    pixels = cut_out()
    pixels[90:110, 90:110, :3] = (0x65, 0xff, 0)
    result = decode(exported(tmp_path, pixels, look="GB Studio sprite", width=32))
    is_key = (result == (0x65, 0xff, 0, 255)).all(axis=2)
    assert (result[..., 3] == 255).all()
    assert colors(result) <= {"071821", "86c06c", "e0f8cf", "65ff00"}
    keyed = sprite(pixels, alpha="threshold", key_color="65ff00", width=32)
    assert np.array_equal(is_key, keyed[..., 3] == 0) and is_key[16, 16]


def test_a_logo_on_white_is_an_opaque_1_bit_file(tmp_path):
    data = exported(tmp_path, cut_out(), palette=BW, background="ffffff").read_bytes()
    assert data[24:26] == bytes([1, 3]) and b"tRNS" not in data
    assert tuple(decode(tmp_path / "out" / "in.png")[0, 0]) == (255, 255, 255, 255)


@pytest.mark.parametrize("arguments, message", [
    (dict(width=4096), "limit of 4096"), (dict(width=2, outline="outside"), "at least 3")])
def test_a_size_that_cannot_be_is_refused(arguments, message):
    layer = new_layer(noise(10, 20))
    before = len(Gimp.get_images())
    with pytest.raises(Refused, match=message):
        new_image(layer, **arguments)
    assert len(Gimp.get_images()) == before


def test_a_script_is_sent_to_the_procedure_that_returns_the_image():
    with pytest.raises(Refused, match="plug-in-dapple-new-image"):
        dither(new_layer(noise(4, 4)), output="new-image")


@pytest.mark.parametrize("size", [{}, dict(height=16)])
def test_cells_become_frames(size):
    sheet = noise(48, 32)
    sheet[:16, 16:32] = 0
    arguments = dict(palette="pico-8", cell_width=16, cell_height=16, **size)
    whole = sprite(sheet, **arguments)
    cells = [cell for row in np.vsplit(whole, 2) for cell in np.hsplit(row, 3)]
    frames = new_image(new_layer(sheet), cells_as_frames=True, **arguments).get_layers()[::-1]
    assert [frame.get_name() for frame in frames] == [f"Frame {n} (replace)" for n in range(1, 6)]
    assert np.array_equal([read(frame) for frame in frames], cells[:1] + cells[2:])


def test_frames_follow_the_canvas_and_have_limits():
    first = new_layer(flat("000000", 64, 32))
    cropped = new_layer(flat("ffffff", 6, 4), first.get_image())
    cropped.set_offsets(5, 0)
    arguments = dict(palette=BW, cells_as_frames=True, cell_width=8)
    frames = new_image(cropped, anchor="canvas", **arguments).get_layers()[::-1]
    assert [list(read(frame)[0, :, 3] // 255) for frame in frames] == [
        [0, 0, 0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0, 0, 0]]
    with pytest.raises(Refused, match="from one layer"):
        new_image(first, cropped, **arguments)
    with pytest.raises(Refused, match="At most 1024 cells"):
        new_image(first, cells_as_frames=True, cell_width=1, cell_height=1)


def test_frames_lie_within_a_margin_and_a_spacing():
    sheet = np.zeros((2 + 16 + 1 + 16 + 2, 2 + 3 * 16 + 2 + 2, 4), np.uint8)
    for y in 2, 19:
        for x in 2, 19, 36:
            sheet[y:y + 16, x:x + 16] = noise(16, 16)
    frames = new_image(new_layer(sheet), cells_as_frames=True, cell_width=16, cell_height=16,
                       cell_margin=2, cell_spacing=1, mapping="ramp").get_layers()
    assert np.array_equal([read(frame) for frame in frames],
                          [dithered(noise(16, 16), mapping="ramp")] * 6)


def test_visibility_opacity_and_mode_are_kept():
    hidden = new_layer(noise(8, 8))
    faint = new_layer(noise(8, 8), hidden.get_image())
    hidden.set_visible(False)
    faint.set_opacity(20)
    faint.set_mode(Gimp.LayerMode.MULTIPLY)
    assert [(layer.get_visible(), round(layer.get_opacity()), layer.get_mode())
            for layer in new_image(hidden, faint).get_layers()] == [
        (True, 20, Gimp.LayerMode.MULTIPLY), (False, 100, Gimp.LayerMode.NORMAL)]


def test_it_takes_what_a_layer_shows_with_its_effects():
    image = Gimp.Image.new(48, 48, Gimp.ImageBaseType.RGB)
    layer = new_layer(noise(16, 16), image)
    layer.set_offsets(5, 7)
    dither(layer, output="effect", palette="pico-8", mapping="color")
    shadow = Gimp.DrawableFilter.new(layer, "gegl:dropshadow", "")
    for name, value in dict(x=9.0, y=9.0, radius=0.0, opacity=1.0).items():
        shadow.get_config().set_property(name, value)
    layer.append_filter(shadow)

    expected = visible(read(Gimp.Layer.new_from_visible(image, image, None)))
    result = new_image(layer, palette="pico-8", mapping="color")
    assert np.count_nonzero(expected[..., 3]) > 16 * 16
    assert np.array_equal(visible(read(Gimp.Layer.new_from_visible(result, result, None))),
                          expected)


def test_a_machine_takes_an_indexed_image_as_the_batch_takes_its_file(tmp_path):
    """Each tile has a sub-palette of its own, in no order of lightness."""
    indices = noise(16, 8)[..., 0] % 4 + np.uint8(4) * (np.arange(16, dtype=np.uint8) // 8)
    picture = Image.fromarray(indices, "P")
    picture.putpalette(bytes.fromhex("ff0000 000000 ffffff 0000ff 00ff00 ffffff ff00ff 000000"))
    picture.save(tmp_path / "in.png")
    call("plug-in-dapple-batch", input=tmp_path / "in.png", output_folder=tmp_path / "out",
         machine="gameboy-color")
    result = new_image(*load(tmp_path / "in.png").get_layers(), machine="gameboy-color")
    assert np.array_equal(read(result.get_layers()[0]), decode(tmp_path / "out" / "in.png"))
