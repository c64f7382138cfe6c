# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""plug-in-dapple on whatever an artist may have open."""

import numpy as np
import pytest
from PIL import Image, ImageCms

from gimp_kit import (BW, HOLLOW, Gegl, Gimp, Refused, call, colors, decode, dither, dithered, flat,
                      messages, new_layer, noise, read, save, script_fu, started_by, wait_for,
                      write)

PRECISIONS = [name for name in dir(Gimp.Precision)
              if name.endswith(("LINEAR", "PERCEPTUAL")) and name != "U8_LINEAR"]


def wide_gamut_profile():
    return Gimp.ColorProfile.new_rgb_adobe()


def stored(layer):
    return read(layer, None)


def test_script_fu_takes_names_and_positions():
    pixels = noise(20, 20)
    named, placed = new_layer(pixels), new_layer(pixels)
    script_fu(f'(plug-in-dapple #:image {named.get_image().get_id()} #:drawables'
              f' (vector {named.get_id()}) #:palette "gameboy" #:bayer-size "4x4")'
              f'(plug-in-dapple RUN-NONINTERACTIVE {placed.get_image().get_id()}'
              f' (vector {placed.get_id()}) "gameboy" "auto" "bayer" "4x4")')
    expected = dithered(pixels, palette="gameboy", bayer_size="4x4")
    assert (read(named) == expected).all() and (read(placed) == expected).all()
    assert colors(expected) == {"0f380f", "306230", "8bac0f", "9bbc0f"}


@pytest.mark.parametrize("palette", ["hollow", "pico-8"])
def test_every_precision_gives_the_same_picture(palette):
    pixels = noise(150, 40, opaque=False)
    expected = dithered(pixels, palette=palette)
    assert (expected[..., 3] == pixels[..., 3]).all()

    for precision in PRECISIONS:
        layer = new_layer(pixels, precision=getattr(Gimp.Precision, precision))
        dither(layer, palette=palette)
        assert (read(layer) == expected).all(), precision


def test_a_deep_image_keeps_its_finer_tones():
    pixels = np.full((64, 64, 4), [128.5 / 255] * 3 + [1], np.float32)
    layer = new_layer(pixels, precision=Gimp.Precision.U16_NON_LINEAR, encoding="R'G'B'A float")
    dither(layer, palette=BW, bayer_size="64x64")
    assert (read(layer)[..., 0] == 255).sum() == round(4096 * 128.5 / 255)


def in_wide_gamut(pixels, precision="U8_NON_LINEAR"):
    layer = new_layer(pixels, precision=getattr(Gimp.Precision, precision))
    layer.get_image().set_color_profile(wide_gamut_profile())
    return layer


@pytest.mark.parametrize("output", ["pixels", "indexed"])
def test_a_whole_picture_in_another_profile_becomes_srgb(output, tmp_path):
    layer = in_wide_gamut(noise(40, 40))
    dither(layer, palette=HOLLOW + " ff004d 00e436", output=output)
    assert layer.get_image().get_effective_color_profile().is_equal(
        Gimp.ColorProfile.new_rgb_srgb())
    save(layer.get_image(), tmp_path / "out.gif")
    assert colors(decode(tmp_path / "out.gif")) == {*HOLLOW.split(), "ff004d", "00e436"}


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_NON_LINEAR", "FLOAT_LINEAR"])
@pytest.mark.parametrize("output", ["pixels", "effect"])
def test_in_part_of_one_the_colours_look_right(precision, output):
    palette = np.array([[200, 60, 40], [60, 150, 80], [40, 40, 90]])
    layer = in_wide_gamut(noise(40, 40), precision)
    image = layer.get_image()
    before = read(layer, "RGBA float", np.float32)
    if output == "pixels":
        image.select_ellipse(Gimp.ChannelOps.REPLACE, 0, 0, 40, 40)
    dither(layer, palette=palette.astype(np.uint8).tobytes().hex(" ", 3), output=output)
    seen = read(Gimp.Layer.new_from_visible(image, image, None))[8:32, 8:32, None, :3]
    assert np.abs(seen - palette).max(axis=3).min(axis=2).max() <= 2
    assert not image.get_effective_color_profile().is_equal(Gimp.ColorProfile.new_rgb_srgb())
    assert np.abs(read(layer, "RGBA float", np.float32) - before)[:4, :4].max() < 1e-4


def test_a_variant_of_srgb_keeps_its_numbers(tmp_path):
    pixels = noise(40, 40)
    variant = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.fromarray(pixels).save(tmp_path / "in.tif", icc_profile=variant)
    layer = new_layer(pixels)
    layer.get_image().set_color_profile(Gimp.ColorProfile.new_from_icc_profile(variant))
    dither(layer, palette="pico-8")
    with messages() as said:
        call("plug-in-dapple-batch", input=tmp_path / "in.tif", output_folder=tmp_path / "out",
             palette="pico-8")
    assert (stored(layer) == dithered(pixels, palette="pico-8")).all()
    assert (stored(layer) == decode(tmp_path / "out" / "in.png")).all() and "ICC" not in said[0]


@pytest.mark.parametrize("anchor, shift", [("layer", (0, 0)), ("canvas", (-3, 5))])
def test_anchor_on_a_layer_with_offsets_and_a_mask(anchor, shift):
    pixels = noise(30, 30)
    layer = new_layer(pixels)
    layer.set_offsets(-3, 5)
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.BLACK))
    dither(layer, anchor=anchor)
    assert (read(layer) == dithered(pixels, offset_x=shift[0], offset_y=shift[1])).all()
    assert not stored(layer.get_mask()).any()


def test_a_layer_without_alpha_gets_none():
    pixels = noise(30, 30)
    layer = new_layer(pixels).get_image().flatten()
    dither(layer, alpha="dither")
    assert (stored(layer) == dithered(pixels)[..., :3]).all()


def test_converting_a_layer_takes_little_memory(tmp_path):
    """Left to itself, babl takes 340 MB at the first conversion of 8-bit pixels."""
    report = tmp_path / "kilobytes"
    with started_by("env", "-u", "BABL_LUT", "time", "--format=%M", f"--output={report}"):
        dither(new_layer(noise(30, 30)).get_image().flatten())
    assert int(wait_for(report.read_text)) < 150_000


def test_a_call_loads_none_of_gegls_modules(tmp_path):
    with started_by("env", "LD_DEBUG=files", f"LD_DEBUG_OUTPUT={tmp_path}/loaded"):
        dithered(noise(30, 30))
    loaded = "".join(report.read_text() for report in tmp_path.iterdir())
    assert "libgegl-0.4" in loaded and "/gegl-0.4/" not in loaded


@pytest.mark.parametrize("settings", [{}, {"pattern": "floyd-steinberg"}, {"pixel_size": 3}])
@pytest.mark.parametrize("output", ["pixels", "new-layer"])
def test_a_selection_limits_the_change_and_moves_nothing(settings, output):
    pixels = noise(200, 150, opaque=False)
    layer = new_layer(pixels)
    layer.set_offsets(-7, 9)
    image = layer.get_image()
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 14, 30, 150, 101)
    settings = dict(settings, mapping="ramp")
    dither(layer, output=output, **settings)
    expected = pixels.copy()
    expected[21:122, 21:171] = dithered(pixels, **settings)[21:122, 21:171]
    assert (read(image.get_layers()[0]) == expected).all()
    assert tuple(Gimp.Selection.bounds(image))[2:] == (14, 30, 164, 131)


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "FLOAT_LINEAR"])
def test_a_feathered_selection_dissolves(precision):
    layer = new_layer(flat("c04080", 96, 96), precision=getattr(Gimp.Precision, precision))
    image = layer.get_image()
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 20, 20, 56, 56)
    Gimp.Selection.feather(image, 24)
    coverage = read(image.get_selection(), "Y float", np.float32)[..., 0]
    dither(layer)
    changed = (read(layer) != flat("c04080", 96, 96)).any(axis=2)
    assert colors(read(layer)) <= {"c04080", *HOLLOW.split()}
    for low in 0.1, 0.4, 0.7:
        band = (coverage > low) & (coverage < low + 0.2)
        assert changed[band].mean() == pytest.approx(low + 0.1, abs=0.06)


def test_an_antialiased_lasso_and_its_inverse_leave_no_pixel_out():
    layer = new_layer(noise(200, 150))
    image = layer.get_image()
    image.select_polygon(Gimp.ChannelOps.REPLACE, [3.3, 5.1, 190.7, 40.2, 60.5, 70.5, 140.1, 148.9])
    assert len(np.unique(stored(image.get_selection()))) > 50
    dither(layer)
    assert colors(read(layer)) > set(HOLLOW.split())
    Gimp.Selection.invert(image)
    dither(layer)
    assert colors(read(layer)) == set(HOLLOW.split())


@pytest.mark.parametrize("output", ["pixels", "effect", "indexed"])
def test_a_key_colour_gives_a_layer_alpha(output):
    pixels = flat("ff00ff", 16, 16)
    pixels[4:12, 4:12] = flat("565a75", 8, 8)
    image = new_layer(pixels).get_image()
    dither(image.flatten(), key_color="ff00ff", output=output)
    seen = read(Gimp.Layer.new_from_visible(image, image, None))
    assert ((seen[..., 3] > 0) == (pixels[..., 1] > 0)).all()


def test_several_layers_and_their_copies():
    first, second = noise(20, 20, 1), noise(20, 20, 2)
    lower = new_layer(first)
    image = lower.get_image()
    upper = new_layer(second, image)
    upper.set_lock_content(True)
    call("plug-in-dapple", image=image, drawables=[upper, lower], output="new-layer")
    expected = [dithered(second), second, dithered(first), first]
    assert np.array_equal([read(layer) for layer in image.get_layers()], expected)


@pytest.mark.parametrize("kind, palette, becomes", [
    ("GRAY", "hollow", "RGB"), ("GRAY", "000000 5a5a5a 010101 ffffff", "GRAY"),
    ("INDEXED", "hollow", "RGB"), ("INDEXED", "ff0000 000000", "INDEXED")])
def test_an_image_becomes_rgb_only_if_it_must(kind, palette, becomes):
    pixels = flat("808080", 16, 16)
    pixels[0, :2, :3] = [[255, 0, 0], [0, 0, 0]]
    layer = new_layer(pixels)
    image = layer.get_image()
    if kind == "GRAY":
        image.convert_grayscale()
    else:
        image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE,
                              8, False, False, "")
    expected = dithered(read(layer), palette=palette)
    dither(layer, palette=palette)
    assert image.get_base_type() == getattr(Gimp.ImageBaseType, becomes)
    assert (read(layer) == expected).all()


def test_a_mask_takes_a_grey_palette():
    layer = new_layer(noise(16, 16))
    mask = layer.create_mask(Gimp.AddMaskType.WHITE)
    layer.add_mask(mask)
    write(mask, np.full((16, 16), 64, np.uint8), "Y u8")
    with pytest.raises(Refused, match="grey palette"):
        dither(mask)
    dither(mask, palette="000000 808080 ffffff")
    assert np.unique(stored(mask), return_counts=True)[1].tolist() == [128, 128]
    assert np.unique(stored(mask)).tolist() == [0, 128]


def test_colour_channels_that_are_switched_off_do_not_spoil_the_palette():
    layer = new_layer(noise(16, 16))
    layer.get_image().set_component_active(Gimp.ChannelType.GREEN, False)
    dither(layer)
    assert colors(read(layer)) == set(HOLLOW.split())


def test_a_gimp_palette_by_name():
    palette = Gimp.Palette.new("Dapple's test")
    for name in "red", "blue":
        palette.add_entry(name, Gegl.Color.new(name))
    try:
        assert colors(dithered(noise(16, 16), palette=palette.get_name())) == {"ff0000", "0000ff"}
    finally:
        palette.delete()


def locked_group(layer):
    image = layer.get_image()
    group = Gimp.GroupLayer.new(image, "Group")
    image.insert_layer(group, None, 0)
    image.reorder_item(layer, group, 0)
    group.set_lock_content(True)
    return group


@pytest.mark.parametrize("prepare, settings, remedy", [
    (locked_group, {}, "layer group. Select the layers inside"),
    (lambda layer: locked_group(layer) and layer, {}, "“Group” are locked. Unlock"),
    (lambda layer: layer.set_lock_content(True) and layer, {}, "locked. Unlock"),
    (lambda layer: layer.set_lock_alpha(True) and layer, {"alpha": "dither"}, "alpha channel"),
    (lambda layer: layer.copy(), {}, "not in this image"),
    (lambda layer: new_layer(noise(8, 8)), {"output": "indexed"}, "not in this image"),
    (lambda layer: layer, {"palette": "no such palette"}, "no such palette"),
    (lambda layer: layer, {"black_point": 0.8, "white_point": 0.2}, "Lower “black-point”"),
    (lambda layer: layer, {"source_palette": BW}, "equal length"),
    (lambda layer: layer, {"pattern": "custom"}, "empty"),
    (lambda layer: layer, {"pattern": "custom", "custom_pattern": "0 1; 2"}, "ragged")])
def test_a_refusal_names_the_remedy_and_changes_nothing(prepare, settings, remedy):
    good = new_layer(noise(8, 8))
    image = good.get_image()
    bad = prepare(new_layer(noise(8, 8), image))
    image.convert_grayscale()
    image.clean_all()
    before = stored(good)
    with pytest.raises(Refused, match=remedy):
        call("plug-in-dapple", image=image, drawables=[good, bad], **settings)
    assert not image.is_dirty() and np.array_equal(stored(good), before)


def test_8_bit_linear_takes_only_what_it_can_hold():
    layer = new_layer(noise(16, 16), precision=Gimp.Precision.U8_LINEAR)
    with pytest.raises(Refused, match="0f0f1b. Under Image > Encoding"):
        dither(layer)
    dither(layer, palette="000000 808080 ffffff")
    assert colors(read(layer)) == {"000000", "808080", "ffffff"}
