# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The three classic shader looks, pixel for pixel."""

import pytest

from gimp_kit import PHOTOS, decode, load, read, script_fu

LOOKS = {
    "hollow": '#:palette "hollow" #:bias 0.0078125',
    "gameboy": '#:palette "gameboy" #:pattern "none" #:spacing "bands"',
    "onebit": '#:palette "333319 e5ffff" #:tone "linear" #:strength 0.75',
}


@pytest.mark.parametrize("look, photo", [
    ("hollow", "camera"), ("hollow", "astronaut"), ("gameboy", "camera"),
    ("gameboy", "astronaut"), ("onebit", "camera")])
def test_look_matches_its_shader(shared, look, photo):
    image = load(PHOTOS / f"{photo}.png")
    layer = image.get_layers()[0]
    script_fu(f"(plug-in-dapple #:image {image.get_id()} #:drawables (vector {layer.get_id()})"
              f" {LOOKS[look]} #:keep-palette-colors FALSE)")
    wrong = (read(layer) != decode(shared / "reference" / f"{look}.{photo}.png")).any(axis=2)
    assert wrong.sum() == 0
