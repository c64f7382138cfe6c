# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""`output` `effect` gives the pixels of `output` `pixels`, and loses nothing."""

import subprocess

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from effect_kit import (FIXTURES, PATTERNS, add_effect, add_other, group_of, operations, shown,
                        stored, visible)
from gimp_kit import (BW, CHECKOUT, HOLLOW, Gimp, Refused, call, colors, decode, dither, dithered,
                      load, new_layer, noise, read, save, write)
from make_fixtures import build

WIDTH, HEIGHT = 36, 140
MUSHROOM = decode(CHECKOUT / "docs" / "images" / "sample.png")
OURS = ["dapple:dither"]
PRECISIONS = [Gimp.Precision.FLOAT_LINEAR, Gimp.Precision.U16_NON_LINEAR,
              Gimp.Precision.U8_NON_LINEAR]


def settings_for(pattern, mapping):
    return dict(palette="pico-8", mapping=mapping, pattern=pattern, custom_pattern="0 2 4; 5 3 1",
                threshold=0.43, strength=0.9, seed=5, offset_x=3, anchor="canvas")


def side_by_side():
    """A float image with a layer for each pattern, at odd offsets."""
    image = Gimp.Image.new_with_precision(len(PATTERNS) * (WIDTH + 1) + 3, HEIGHT + 5,
                                          Gimp.ImageBaseType.RGB, Gimp.Precision.FLOAT_NON_LINEAR)
    for number in range(len(PATTERNS)):
        fine = np.random.default_rng(number).integers(0, 65536, (HEIGHT, WIDTH, 4), np.uint16)
        fine[HEIGHT // 3:, :, 3] = 65535
        new_layer(fine, image, encoding="R'G'B'A u16").set_offsets(3 + number * (WIDTH + 1), 5)
    return image


def dither_each(image, mapping, output):
    for layer, pattern in zip(image.get_layers(), PATTERNS):
        dither(layer, output=output, **settings_for(pattern, mapping))
    return image


def converted(image, precision):
    copy = image.duplicate()
    copy.convert_precision(precision)
    return copy


def run_gegl(layer, settings, folder):
    Image.fromarray(read(layer)).save(folder / "in.png")
    _, x, y = layer.get_offsets()
    words = [f"{name.replace('_', '-')}={value}"
             for name, value in dict(settings, origin_x=-x, origin_y=-y).items()]
    subprocess.run(["gegl", "in.png", "-o", "out.png", "--", "dapple:dither", *words],
                   cwd=folder, check=True)
    return decode(folder / "out.png")


@pytest.mark.parametrize("mapping", ["ramp", "color"])
def test_equals_pixels_on_canvas_reopened_exported_and_from_gegl(mapping, tmp_path):
    with_effects = dither_each(side_by_side(), mapping, "effect")

    for precision in PRECISIONS:
        live = converted(with_effects, precision)
        baked = dither_each(converted(side_by_side(), precision), mapping, "pixels")
        assert_array_equal(shown(live), shown(baked), str(precision))

        save(live, tmp_path / "live.xcf")
        reopened = load(tmp_path / "live.xcf")
        assert [operations(layer) for layer in reopened.get_layers()] == [OURS] * len(PATTERNS)
        assert_array_equal(shown(reopened), shown(baked), str(precision))

        save(baked, tmp_path / "baked.png")
        save(live, tmp_path / "live.png")
        assert_array_equal(visible(decode(tmp_path / "live.png")),
                           visible(decode(tmp_path / "baked.png")), str(precision))

    # These are the 8-bit images.
    for drawing, result, pattern in zip(live.get_layers(), baked.get_layers(), PATTERNS):
        assert_array_equal(visible(run_gegl(drawing, settings_for(pattern, mapping), tmp_path)),
                           visible(read(result)), pattern)


@pytest.mark.parametrize("settings", [
    dict(pixel_size=5, pattern="floyd-steinberg", cell_width=17, cell_height=50),
    dict(pixel_size=3, alpha="dither", palette="db32"),
    dict(alpha="threshold", alpha_threshold=0.3, black_point=0.1, contrast=0.3, reverse=True),
    dict(palette="gameboy", source_palette="hollow"),
    dict(palette="Web"),
], ids=str)
def test_other_settings_equal_pixels(settings):
    pixels = noise(WIDTH, HEIGHT, opaque=False)
    pixels[0, 0] = [*bytes.fromhex(HOLLOW[7:13]), 255]
    layer = new_layer(pixels)
    add_effect(layer, **settings)
    assert_array_equal(shown(layer.get_image()), visible(dithered(pixels, **settings)))


@pytest.mark.parametrize("settings", [
    dict(outline="outside", outline_color="shade", sharpen=0.7, pattern="weave"),
    dict(outline="inside", background="29adff", skip_colors="29adff", pattern="jarvis"),
    dict(outline="outside", pixel_size=3, sharpen=1, gamma=1.6, hue=-40, pattern="bricks"),
], ids=str)
def test_settings_that_read_neighbours_agree_everywhere(settings, tmp_path):
    settings = dict(settings, palette="pico-8", mapping="color", alpha="threshold")
    pixels = noise(600, 300)
    pixels[..., 3] = noise(86, 43, seed=2)[..., 0].repeat(7, 0).repeat(7, 1)[:300, :600]
    expected = visible(dithered(pixels, **settings))

    layer = new_layer(pixels)
    assert_array_equal(visible(run_gegl(layer, settings, tmp_path)), expected)
    call("plug-in-dapple-batch", input=tmp_path / "in.png", output_folder=tmp_path / "batch",
         **settings)
    assert_array_equal(visible(decode(tmp_path / "batch/in.png")), expected)
    add_effect(layer, **settings)
    assert_array_equal(shown(layer.get_image()), expected)


@pytest.mark.parametrize("width, height", [(1, 1), (1, 100_000), (100_000, 1)])
def test_odd_shapes(width, height):
    pixels = noise(width, height)
    layer = new_layer(pixels)
    add_effect(layer, pattern="floyd-steinberg")
    assert_array_equal(shown(layer.get_image()), dithered(pixels, pattern="floyd-steinberg"))


def with_wild_floats():
    pixels = np.random.default_rng(1).uniform(-1, 2, (9, 9, 4)).astype(np.float32)
    pixels[..., 3], pixels[0, :3, 0] = 1, [np.nan, np.inf, -np.inf]
    return new_layer(pixels, precision=Gimp.Precision.FLOAT_LINEAR, encoding="RGBA float")


def with_another_profile():
    layer = new_layer(noise(30, 30))
    layer.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    # As this one stays as it is, the image keeps its profile.
    new_layer(noise(2, 2), layer.get_image())
    return layer


def off_the_canvas():
    layer = new_layer(noise(30, 30))
    layer.set_offsets(-11, -7)
    return layer


def without_alpha():
    return new_layer(noise(30, 30)).get_image().flatten()


def in_greys():
    layer = new_layer(noise(30, 30))
    layer.get_image().convert_grayscale()
    return layer


def indexed():
    layer = new_layer(noise(30, 30))
    layer.get_image().convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.MONO, 2,
                                      False, False, "")
    return layer


@pytest.mark.parametrize("palette", [BW, "pico-8"])
@pytest.mark.parametrize("make", [with_wild_floats, with_another_profile, off_the_canvas,
                                  without_alpha, in_greys, indexed])
def test_odd_images_equal_pixels(make, palette):
    live, baked = make(), make()
    add_effect(live, palette=palette, anchor="canvas", pixel_size=2)
    dither(baked, palette=palette, anchor="canvas", pixel_size=2)
    assert_array_equal(shown(live.get_image()), shown(baked.get_image()))


def test_text_stays_text():
    image = Gimp.Image.new(80, 40, Gimp.ImageBaseType.RGB)
    layer = Gimp.TextLayer.new(image, "Hi", Gimp.context_get_font(), 30, Gimp.Unit.pixel())
    image.insert_layer(layer, None, 0)
    add_effect(layer, palette="ff004d", alpha="threshold")
    assert layer.is_text_layer()
    assert colors(shown(image)) == {"ff004d"}


@pytest.mark.parametrize("pattern", ["bayer", "floyd-steinberg"])
@pytest.mark.parametrize("on_group", [False, True])
def test_follows_what_is_painted(on_group, pattern):
    pixels = noise(WIDTH, 300)
    layer = new_layer(pixels)
    add_effect(group_of(layer) if on_group else layer, pattern=pattern)
    assert_array_equal(shown(layer.get_image()), dithered(pixels, pattern=pattern))

    pixels[150:170] = noise(WIDTH, 20, seed=2)
    write(layer, pixels)
    assert_array_equal(shown(layer.get_image()), dithered(pixels, pattern=pattern))


def test_follows_a_scripted_paste_once_the_layer_is_updated():
    """GIMP redraws only the pasted area: see docs/effects.md."""
    layer = new_layer(noise(200, 400))
    add_effect(layer, pattern="floyd-steinberg")
    shown(layer.get_image())
    Gimp.edit_copy([new_layer(noise(20, 20, seed=3))])
    Gimp.floating_sel_anchor(*Gimp.edit_paste(layer, False))
    layer.update(0, 0, 200, 400)
    assert_array_equal(shown(layer.get_image()), dithered(read(layer), pattern="floyd-steinberg"))


@pytest.mark.parametrize("anchor", ["layer", "canvas"])
@pytest.mark.parametrize("mode", ["NORMAL", "PASS_THROUGH"])
def test_offset_group_equals_its_layer(mode, anchor, tmp_path):
    live, baked = new_layer(noise(30, 30)), new_layer(noise(30, 30))
    for layer in live, baked:
        layer.set_offsets(5, 3)
    group = group_of(live)
    group.set_mode(getattr(Gimp.LayerMode, mode))
    add_effect(group, anchor=anchor)
    dither(baked, anchor=anchor)
    save(live.get_image(), tmp_path / "live.xcf")
    assert_array_equal(shown(live.get_image()), shown(baked.get_image()))
    assert_array_equal(shown(load(tmp_path / "live.xcf")), shown(baked.get_image()))


def test_a_later_selection_changes_nothing(tmp_path):
    pixels = noise(WIDTH, HEIGHT)
    layer = new_layer(pixels)
    image, expected = layer.get_image(), dithered(pixels)
    add_effect(layer)
    select(layer)
    save(image, tmp_path / "live.xcf")
    save(image, tmp_path / "live.png")
    assert_array_equal(shown(image), expected)
    assert_array_equal(shown(load(tmp_path / "live.xcf")), expected)
    if not Gimp.version().startswith("3.0."):
        pytest.skip("GIMP 3.2 exports an effect from the selection's corner: see docs/effects.md")
    assert_array_equal(decode(tmp_path / "live.png"), expected)


def test_sees_the_effects_beneath_it():
    pixels = noise(WIDTH, HEIGHT)
    layer = new_layer(pixels)
    add_other(layer)
    add_effect(layer, pattern="atkinson")
    pixels[..., :3] = 255 - pixels[..., :3]
    assert_array_equal(shown(layer.get_image()), dithered(pixels, pattern="atkinson"))


def test_deleting_gives_the_original_back():
    pixels = noise(WIDTH, HEIGHT)
    layer = new_layer(pixels)
    add_effect(layer)
    assert colors(shown(layer.get_image())) == set(HOLLOW.split())
    layer.get_filters()[0].delete()
    assert_array_equal(shown(layer.get_image()), pixels)


def test_replaces_itself_and_keeps_opacity_mode_and_visibility():
    layer = new_layer(noise(8, 8))
    add_other(layer)
    add_effect(layer, pixel_size=2)
    old = layer.get_filters()[0]
    old.set_opacity(0.25)
    old.set_blend_mode(Gimp.LayerMode.MULTIPLY)
    old.update()
    old.set_visible(False)

    add_effect(layer, palette="gameboy")
    new = layer.get_filters()[0]
    assert operations(layer) == OURS + ["gegl:invert-gamma"]
    assert (stored(layer, "palette"), stored(layer, "pixel-size")) == ("gameboy", 1)
    assert (new.get_opacity(), new.get_blend_mode(), new.get_visible()) == (
        0.25, Gimp.LayerMode.MULTIPLY, False)


def test_needs_no_file_after_it_is_added(tmp_path):
    files = dict(palette=tmp_path / "mine.hex", custom_pattern=tmp_path / "mine.png")
    files["palette"].write_text("112233\nff004d\nffffee\n")
    Image.fromarray(noise(300, 290)[..., 0]).save(files["custom_pattern"])
    pixels = noise(300, 290, seed=2)
    layer = new_layer(pixels)
    add_effect(layer, pattern="custom", **files)
    expected = dithered(pixels, pattern="custom", **files)
    save(layer.get_image(), tmp_path / "live.xcf")

    for path in files.values():
        path.unlink()
    reopened = load(tmp_path / "live.xcf")
    assert stored(reopened.get_layers()[0], "colors") == "112233 ff004d ffffee"
    assert_array_equal(shown(reopened), expected)


def select(layer):
    layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 1, 1, 3, 3)


def bury(layer):
    add_effect(layer)
    add_other(layer)


def float_a_selection(layer):
    select(layer)
    Gimp.Selection.float(layer.get_image(), [layer], 0, 0)


def add_mask(layer):
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.WHITE))
    return layer.get_mask()


@pytest.mark.parametrize("prepare, settings, message", [
    (select, {}, "Select > None"),
    (bury, {}, "beneath other effects"),
    (float_a_selection, {}, "floats"),
    (add_mask, {}, "mask or a channel"),
    (lambda layer: layer.set_lock_content(True), {}, "locked"),
    (lambda layer: group_of(layer).set_lock_content(True), {}, "locked"),
    (lambda layer: layer.set_lock_alpha(True), dict(alpha="dither"), "locked"),
    (lambda layer: layer.get_image().convert_precision(Gimp.Precision.U8_LINEAR), {}, "linear"),
    (lambda layer: None, dict(anchor="content"), "visible content"),
    (lambda layer: None, dict(source_palette=BW), "equal length"),
])
def test_refusal_changes_nothing(prepare, settings, message):
    layer = new_layer(noise(8, 8))
    image, bystander = layer.get_image(), new_layer(noise(8, 8), layer.get_image())
    made = prepare(layer)
    image.clean_all()
    with pytest.raises(Refused, match=message):
        call("plug-in-dapple", image=image, output="effect", **settings,
             drawables=[bystander, made if isinstance(made, Gimp.Drawable) else layer])
    assert not image.is_dirty()
    assert operations(bystander) == []


@pytest.mark.parametrize("hidden", [False, True], ids=["missing", "hidden by GEGL_PATH"])
def test_without_the_module_it_names_only_a_folder_of_the_user(hidden, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    system = subprocess.getoutput("pkg-config --variable=pluginsdir gegl-0.4")
    if hidden:
        monkeypatch.setenv("GEGL_PATH", system)
    Image.fromarray(noise(8, 8)).save(tmp_path / "in.png")
    script = """(let* ((image (car (gimp-file-load RUN-NONINTERACTIVE "in.png")))
                       (layers (car (gimp-image-get-layers image))))
                  (plug-in-dapple #:image image #:drawables layers)
                  (gimp-file-save RUN-NONINTERACTIVE image "out.png")
                  (plug-in-dapple #:image image #:drawables layers #:output "effect"))"""
    gimp = subprocess.run(["gimp-console", "-idf", "--batch-interpreter=plug-in-script-fu-eval",
                           "-b", script, "--quit"], cwd=tmp_path, capture_output=True, text=True)
    if hidden:
        assert "no folder that you can add to" in gimp.stderr and system not in gimp.stderr
    else:
        assert f"/dapple/module/dapple.so” in “{tmp_path}/gegl-0.4/plug-ins”" in gimp.stderr
    assert colors(decode(tmp_path / "out.png")) <= set(HOLLOW.split())


def test_merged_as_a_filter_by_a_script():
    pixels = noise(300, 300)
    layer = new_layer(pixels)
    effect = Gimp.DrawableFilter.new(layer, "dapple:dither", "")
    effect.get_config().set_property("palette", "pico-8")
    effect.get_config().set_property("pattern", "floyd-steinberg")
    layer.merge_filter(effect)
    assert_array_equal(read(layer), dithered(pixels, palette="pico-8", pattern="floyd-steinberg"))


def test_saved_file_reopens_to_the_same_pixels():
    assert_array_equal(shown(load(FIXTURES / "ramp.xcf")), decode(FIXTURES / "ramp.png"))


def test_saved_file_of_the_first_mixer_keeps_every_other_setting():
    assert_array_equal(shown(load(FIXTURES / "color.xcf")), shown(build("color")))


@pytest.mark.parametrize("palette", ["db32", "gameboy"])
def test_another_palette_under_fx_gets_its_own_ramps(palette):
    layer = new_layer(MUSHROOM)
    add_effect(layer, palette="endesga-32", mapping="sprite")
    effect, = layer.get_filters()
    effect.get_config().set_property("palette", palette)
    effect.update()
    assert_array_equal(shown(layer.get_image()),
                       visible(dithered(MUSHROOM, palette=palette, mapping="sprite")))
