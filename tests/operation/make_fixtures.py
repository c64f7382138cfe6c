# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Saves XCF files with effects, and the pixels to which they must always reopen.

    build-aux/with build,test sh -c 'tests/support/in_gimp.py $DAPPLE_WORK/test effect \
      tests/operation/make_fixtures.py'

It makes only those that are missing. One that has been released is never made again.
"""

import numpy as np
import pytest
from PIL import Image

from effect_kit import FIXTURES, PATTERNS, add_effect, group_of, shown
from gimp_kit import PHOTOS, Gimp, new_layer, save

WIDTH, HEIGHT, COLUMNS = 40, 72, 8

BOTH = [dict(pattern=pattern, custom_pattern="0 2 4; 5 3 1", seed=7)
        for pattern in PATTERNS[:11]] + [
    dict(bayer_size="2x2", strength=0.7, threshold=0.3, bias=0.1),
    dict(bayer_size="64x64", black_point=0.1, white_point=0.9, brightness=0.1, contrast=0.2,
         saturation=-0.3),
    dict(pixel_size=3, anchor="canvas", offset_x=1, offset_y=-2),
    dict(pattern="floyd-steinberg", pixel_size=2, cell_width=15, cell_height=25),
    dict(alpha="threshold", alpha_threshold=0.7),
    dict(alpha="dither", palette="1a1c2c b13e53 ef7d57 ffcd75 38b764 f4f4f4"),
    dict(palette="ff004d 00e436", source_palette="000000 ffffff"),
]
CASES = {
    "ramp": [dict(palette="gameboy") | case for case in BOTH + [
        dict(tone="linear", spacing="palette"),
        dict(tone="red", spacing="bands", reverse=True),
        dict(palette="pico-8", order="file", keep_palette_colors=False),
    ]],
    "color": [dict(palette="pico-8") | case for case in BOTH + [
        dict(grain=0.0), dict(grain=1.0), dict(palette="resurrect-64"),
    ]],
}


def picture():
    """A small photograph that fades out at the bottom."""
    photo = Image.open(PHOTOS / "astronaut.png").convert("RGBA").resize((HEIGHT, HEIGHT))
    pixels = np.array(photo)[:, 12:12 + WIDTH]
    pixels[-8:, :, 3] = np.linspace(250, 20, WIDTH)
    return pixels


def build(mapping):
    cases = CASES[mapping]
    image = Gimp.Image.new(WIDTH * COLUMNS, HEIGHT * (len(cases) // COLUMNS + 1),
                           Gimp.ImageBaseType.RGB)
    for number, case in enumerate(cases):
        layer = new_layer(picture(), image)
        layer.set_offsets(number % COLUMNS * WIDTH, number // COLUMNS * HEIGHT)
        add_effect(group_of(layer) if number == 1 else layer, mapping=mapping, **case)
    return image


@pytest.mark.parametrize("mapping", CASES)
def test_make(mapping):
    path = FIXTURES / f"{mapping}.xcf"
    if path.exists():
        pytest.skip("it exists")
    assert Gimp.version().startswith("3.0."), "the oldest GIMP must be able to read it"

    image = build(mapping)
    save(image, path)
    Image.fromarray(shown(image)).save(path.with_suffix(".png"), optimize=True)
