# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The three classic shader looks, pixel for pixel."""

import pytest

from gimp_kit import PHOTOS, decode, dithered

LOOKS = {
    "hollow": dict(palette="hollow", bias=0.0078125),
    "gameboy": dict(palette="gameboy", pattern="none", spacing="bands"),
    "onebit": dict(palette="333319 e5ffff", tone="linear", strength=0.75),
}


@pytest.mark.parametrize("look, photo", [
    ("hollow", "camera"), ("hollow", "astronaut"), ("gameboy", "camera"),
    ("gameboy", "astronaut"), ("onebit", "camera")])
def test_look_matches_its_shader(shared, look, photo):
    result = dithered(decode(PHOTOS / f"{photo}.png"), keep_palette_colors=False, **LOOKS[look])
    wrong = (result != decode(shared / "reference" / f"{look}.{photo}.png")).any(axis=2)
    assert wrong.sum() == 0
