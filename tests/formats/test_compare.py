# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The contact sheet."""

import numpy as np
import pytest

from gimp_kit import (BW, CHECKOUT, HOLLOW, Gimp, Refused, call, colors, dithered, flat, messages,
                      new_layer, noise, read)

MARGIN = 8
BELOW = 60


def compare(*layers, **arguments):
    return call("plug-in-dapple-compare", image=layers[0].get_image(), drawables=list(layers),
                **arguments)


def picture(card, width=None):
    pixels = read(card)[MARGIN:-BELOW, MARGIN:-MARGIN]
    left = (pixels.shape[1] - width) // 2 if width else 0
    return pixels[:, left:left + width] if width else pixels


def only_picture(*layers, width=None, **arguments):
    card, = compare(*layers, **arguments).get_layers()
    return picture(card, width)


def test_every_bundled_palette_gets_a_card_of_its_own():
    sheet = compare(new_layer(noise(8, 8)), size=32, palette="not used")
    cards = sheet.get_layers()
    assert len(cards) == len(list((CHECKOUT / "palettes").glob("*.gpl"))) >= 30
    assert [card.get_name() for card in cards[:3]] == ["Black and White", "Hollow", "PICO-8"]

    cover = np.zeros((sheet.get_height(), sheet.get_width()), int)
    for card in cards:
        _, x, y = card.get_offsets()
        cover[y:y + card.get_height(), x:x + card.get_width()] += 1
    assert cover.max() == 1
    assert cover.sum() == len(cards) * cards[0].get_width() * cards[0].get_height()


@pytest.mark.parametrize("precision", [Gimp.Precision.U8_NON_LINEAR, Gimp.Precision.FLOAT_LINEAR])
def test_a_sprite_is_dithered_as_the_filter_would_and_then_enlarged(precision):
    sprite = noise(60, 45, opaque=False)
    layer = new_layer(sprite, precision=precision)
    settings = dict(pattern="blue-noise", seed=3, alpha="threshold")
    cards = compare(layer, palettes=" hollow ;pico-8;", **settings).get_layers()
    for card, palette in zip(cards, ["hollow", "pico-8"], strict=True):
        expected = dithered(sprite, palette=palette, **settings).repeat(5, 0).repeat(5, 1)
        assert (picture(card) == expected).all()
    assert (read(layer) == sprite).all()


def test_a_card_has_its_name_and_swatches():
    first, second = compare(new_layer(noise(4, 4)), palettes=f"hollow; {HOLLOW}").get_layers()
    swatches = read(first)[-MARGIN - 1, MARGIN:-MARGIN]
    assert [bytes(rgba[:3]).hex() for rgba in swatches[40::80]] == HOLLOW.split()
    assert second.get_name() == HOLLOW
    short, long = ((read(card)[-BELOW:-32, :, 0] > 128).sum() for card in (first, second))
    assert long > 3 * short > 0


def test_a_name_is_not_markup(tmp_path):
    path = tmp_path / "<b>&%s.hex"
    path.write_text(BW)
    card, = compare(new_layer(noise(4, 4)), palettes=path).get_layers()
    assert card.get_name() == "<b>&%s"
    assert (read(card)[-BELOW:-32, :, 0] > 128).any()


def test_a_large_picture_is_reduced_in_linear_light_before_dithering():
    stripes = flat("000000", 1280, 640)
    stripes[::2, :, :3] = 255
    shown = only_picture(new_layer(stripes), palettes=BW, mapping="ramp")
    assert (shown == dithered(flat("bcbcbc", 320, 160), palette=BW, mapping="ramp")).all()


@pytest.mark.parametrize("side", [200, 640])
def test_the_sprite_mapping_reduces_as_for_pixel_art(side):
    """An average would leave the thin line half transparent."""
    wire = flat("000000", side, side, 0)
    wire[side // 2:side // 2 + side // 80, :, 3] = 255
    shown = only_picture(new_layer(wire), palettes=BW, size=32, mapping="sprite", width=32)
    assert ((shown == (0, 0, 0, 255)).all(axis=2).sum(axis=0) == 1).all()


@pytest.mark.parametrize("width, height, shape", [
    (1, 1, (320, 320)), (1, 100000, (320, 1)), (100000, 1, (1, 320)), (321, 200, (199, 320))])
def test_odd_sizes_stay_solid(width, height, shape):
    shown = only_picture(new_layer(flat("565a75", width, height)), palettes="hollow",
                         width=shape[1])
    assert (shown == flat("565a75", *shape[::-1])).all()


def test_wild_floats_stay_on_the_palette():
    pixels = np.ones((4, 640, 4), np.float32)
    pixels[0, :3, :3] = [[np.nan], [-5], [np.inf]]
    layer = new_layer(pixels, precision=Gimp.Precision.FLOAT_LINEAR, encoding="RGBA float")
    shown = only_picture(layer, palettes=BW)
    assert colors(shown) <= set(BW.split()) and (shown[:, 2:] == 255).all()


@pytest.mark.parametrize("settings", [dict(height=16, outline="outside"),
                                      dict(width=32, height=16, machine="gameboy")])
def test_each_card_is_the_new_image(settings):
    layer = new_layer(noise(64, 32))
    layer.append_filter(Gimp.DrawableFilter.new(layer, "gegl:invert-gamma", ""))
    with messages() as said:
        cards = compare(layer, palettes="hollow; gameboy", size=32, seed=3, **settings).get_layers()
    assert "".join(said).count("“seed”") == 1
    for card, palette in zip(cards, ["hollow", "gameboy"], strict=True):
        expected = read(call("plug-in-dapple-new-image", image=layer.get_image(), drawables=[layer],
                             palette=palette, **settings).get_layers()[0])
        assert (picture(card, expected.shape[1]) == expected).all()


def test_a_machine_leaves_out_the_bundled_palettes_that_it_cannot_take():
    cards = compare(new_layer(noise(8, 8)), machine="gameboy", size=16).get_layers()
    names = [card.get_name() for card in cards]
    assert "Hollow" in names and "PICO-8" not in names


@pytest.mark.parametrize("side", [16, 64])
def test_a_guide_marks_parts_and_is_not_shown(side):
    layer = new_layer(flat("808080", side, side))
    guide = new_layer(flat("ff004d", side // 2, side), layer.get_image())
    guide.set_offsets(side // 2, 0)
    original, card = compare(layer, palettes="pico-8", size=16, guide=guide, sample_merged=True,
                             original=True).get_layers()
    assert colors(picture(original, 16)) == {"808080"}
    left, right = np.hsplit(picture(card, 16), 2)
    assert "ff004d" in colors(right) - colors(left)


def test_several_layers_are_shown_together():
    bottom = new_layer(flat("0f0f1b", 4, 4))
    image = bottom.get_image()
    middle = new_layer(flat("565a75", 2, 4), image)
    new_layer(flat("fafbf6", 1, 4), image)
    group = Gimp.GroupLayer.new(image, "Group")
    image.insert_layer(group, None, 1)
    image.reorder_item(middle, group, 0)
    Gimp.Selection.all(image)
    n_images = len(Gimp.get_images())

    assert colors(only_picture(middle, bottom, palettes="hollow")) == {"0f0f1b", "565a75"}
    assert len(colors(only_picture(bottom, palettes="hollow", sample_merged=True))) == 3
    assert len(Gimp.get_images()) == n_images + 2


@pytest.mark.parametrize("convert", [
    lambda image: image.convert_grayscale(),
    lambda image: image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.MONO,
                                        2, False, False, ""),
    lambda image: image.set_color_profile(Gimp.ColorProfile.new_rgb_adobe()),
], ids=["grey", "indexed", "Adobe RGB"])
@pytest.mark.parametrize("side", [8, 400])
def test_other_kinds_of_image_keep_the_palettes_numbers(convert, side):
    layer = new_layer(noise(side, side))
    assert convert(layer.get_image())
    card, = compare(layer, palettes="ff004d 29adff").get_layers()
    assert colors(read(card, None)[MARGIN:-BELOW, MARGIN:-MARGIN]) == {"ff004d", "29adff"}


def test_odd_drawables_and_an_image_with_a_floating_selection():
    layer = new_layer(flat("565a75", 8, 8))
    image = layer.get_image()
    group = Gimp.GroupLayer.new(image, "Group")
    image.insert_layer(group, None, 0)
    image.reorder_item(layer, group, 0)
    away = new_layer(flat("fafbf6", 8, 8, 0), image)
    away.set_offsets(-50, -50)
    mask = layer.create_mask(Gimp.AddMaskType.WHITE)
    layer.add_mask(mask)
    layer.set_edit_mask(False)
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 2, 2)
    floating = Gimp.Selection.float(image, [layer], 0, 0)

    for drawable, expected in (group, {"565a75"}), (floating, {"565a75"}), (mask, {"fafbf6"}), \
                              (away, set()):
        assert colors(only_picture(drawable, palettes="hollow")) == expected
    assert colors(only_picture(away, palettes="hollow", sample_merged=True)) == {"565a75"}


def test_the_list_at_the_limit(capped):
    sheet = compare(new_layer(noise(1, 1)), palettes="hollow;" * 256, size=16)
    assert len(sheet.get_layers()) == 256


@pytest.mark.parametrize("arguments, message", [
    (dict(palettes="hollow;" * 257), "more than 256"),
    (dict(palettes="hollow; pico8"), "Did you mean “pico-8”"),
    (dict(palettes="hollow; pico-8", source_palette="gameboy"), "^PICO-8: "),
])
def test_a_refusal_leaves_no_image_behind(arguments, message):
    layer = new_layer(noise(4, 4))
    n_images = len(Gimp.get_images())
    with pytest.raises(Refused, match=message):
        compare(layer, **arguments)
    assert len(Gimp.get_images()) == n_images
