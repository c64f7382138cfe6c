# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Every front end runs the same job, and says what it ignores."""

import random

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from gimp_kit import (CHECKOUT, PHOTOS, Gimp, call, decode, dither, flat, messages, new_layer, read,
                      write)

MUSHROOM = decode(CHECKOUT / "docs" / "images" / "sample.png")
PICTURES = [MUSHROOM, np.ascontiguousarray(decode(PHOTOS / "cat.png")[60:100, 40:190])]
TEXTS = {
    "palette": ["pico-8", "gameboy", "black-white", "endesga-32"], "custom-pattern": ["0 2; 3 1"],
    "outline-color": ["light", "shade"], "background": ["29adff"], "key-color": ["ffffff"],
}
RANGES = {"black-point": (0, 0.3), "white-point": (0.7, 1), "pixel-size": (1, 3),
          "cell-width": (12, 40), "cell-height": (12, 40), "cell-margin": (0, 3),
          "cell-spacing": (0, 3), "offset-x": (-9, 9), "offset-y": (-9, 9), "seed": (0, 99)}
# These name colours of one palette, and the rest is no setting.
LEFT_OUT = {"source-palette", "skip-colors", "ramps", "look", "guide", "output"}


def visible(pixels):
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def shown(image):
    return visible(read(Gimp.Layer.new_from_visible(image, image, None)))


def draw_value(spec, dice):
    if spec.name in TEXTS:
        return dice.choice(TEXTS[spec.name])
    if spec.value_type.name == "gboolean":
        return dice.random() < 0.5
    if spec.value_type.name == "gdouble":
        return dice.uniform(*RANGES.get(spec.name, (spec.minimum, spec.maximum)))
    listed = spec.get_blurb().rpartition("[")[2].partition(" =")[0]
    if spec.value_type.name == "gint":
        return dice.randint(*RANGES.get(spec.name) or map(int, listed.split("..")))
    return dice.choice([choice for choice in listed.split(", ") if choice != "content"])


def draw_settings(dice):
    specs = Gimp.get_pdb().lookup_procedure("plug-in-dapple").get_arguments()[3:]
    return {spec.name: draw_value(spec, dice) for spec in specs if spec.name not in LEFT_OUT
            and (spec.name in ("palette", "custom-pattern") or dice.random() < 0.25)}


def through_every_front_end(make_layer, folder, outputs, **settings):
    results = {}
    for output in outputs:
        layer = make_layer()
        dither(layer, output=output, **settings)
        results[output] = shown(layer.get_image())

    layer = make_layer()
    results["new image"] = shown(call("plug-in-dapple-new-image", image=layer.get_image(),
                                      drawables=[layer], **settings))
    Image.fromarray(shown(layer.get_image())).save(folder / "in.png")
    call("plug-in-dapple-batch", input=folder / "in.png", output_folder=folder / "out",
         format="png", **settings)
    return results, visible(decode(folder / "out" / "in.png"))


@pytest.mark.parametrize("seed", range(12))
def test_any_settings_give_the_same_pixels_everywhere(seed, tmp_path):
    settings = draw_settings(random.Random(seed))
    results, batch = through_every_front_end(lambda: new_layer(visible(PICTURES[seed % 2])),
                                             tmp_path, ["pixels", "effect"], **settings)
    for name, pixels in results.items():
        assert_array_equal(pixels, batch, f"{name}: {settings}")


def small_layer():
    image = Gimp.Image.new(32, 32, Gimp.ImageBaseType.RGB)
    layer = new_layer(PICTURES[1][:8, :8], image)
    layer.set_offsets(0, 8)
    layer.flatten()
    return layer


def masked_figure():
    layer = new_layer(PICTURES[1][:32, :32])
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.BLACK))
    write(layer.get_mask(), np.pad(np.full((8, 8), 255, np.uint8), 12), "Y u8")
    return layer


@pytest.mark.parametrize("make, outputs, n_visible", [
    (small_layer, ["pixels", "effect", "indexed"], 64 + 3 * 8),
    (masked_figure, ["pixels", "indexed"], 64 + 4 * 8)])
def test_a_layer_grows_for_its_outline(make, outputs, n_visible, tmp_path):
    results, batch = through_every_front_end(make, tmp_path, outputs, outline="outside",
                                             mapping="ramp")
    assert np.count_nonzero(batch[..., 3]) == n_visible
    for name, pixels in results.items():
        assert_array_equal(pixels, batch, name)


def test_an_effect_keeps_its_pattern_once_its_layer_has_grown():
    layer = small_layer()
    seen = []
    for _ in range(2):
        dither(layer, output="effect", outline="outside", mapping="ramp")
        seen.append(shown(layer.get_image()))
    assert_array_equal(*seen)
    assert (layer.get_width(), layer.get_height()) == (9, 10)


def test_an_indexed_image_keeps_a_shadow_as_dots():
    layer = new_layer(flat("0f0f1b", 32, 32, alpha=110))
    dither(layer, output="indexed")
    assert (shown(layer.get_image())[..., 3] > 0).mean() == pytest.approx(110 / 255, abs=0.03)


def test_an_effect_stores_the_mapping_that_was_chosen():
    layer = new_layer(MUSHROOM)
    dither(layer, output="effect", palette="endesga-32")
    assert layer.get_filters()[0].get_config().get_property("mapping") == "sprite"


@pytest.mark.parametrize("procedure, arguments", [
    ("", {}), ("", dict(output="effect")), ("", dict(output="indexed")), ("-new-image", {}),
    ("-ramps", {})])
def test_a_script_hears_of_what_is_ignored(procedure, arguments):
    layer = new_layer(PICTURES[1])
    with messages() as said:
        call(f"plug-in-dapple{procedure}", image=layer.get_image(), drawables=[layer],
             mapping="sprite", grain=0.1, outline="outside", **arguments)
    assert "“grain” is ignored" in said[0]
    assert ("outline is open" in said[0]) == (procedure != "-ramps")
