# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""A running engine shows the pixels that the batch and the fade give.

DAPPLE_ENGINES names some of engines.py's, and build-aux/test-engines runs them all.
"""

import os
from functools import cache

import numpy as np
import pytest
from PIL import Image

from engines import ENGINES, draw
from gimp_kit import BW, HOLLOW, PHOTOS, call, colors, decode, flat, new_layer, noise, read

NAMES = os.environ.get("DAPPLE_ENGINES", "love").split()
PATTERNS = ["bayer", "blue-noise", "white-noise", "none", "lines-horizontal", "lines-vertical",
            "lines-diagonal", "halftone", "checker", "weave", "bricks", "custom"]
GAME_BOY = "0f380f 306230 8bac0f 9bbc0f"
REDS = "200000 800010 e04020 ffd0a0"
RAMP = dict(palette=GAME_BOY, mapping="ramp")
COLOR = dict(palette="endesga-32", mapping="color")
TONES = dict(black_point=0.1, white_point=0.9, gamma=1.3, hue=-40.0, saturation=0.3, contrast=0.2,
             brightness=-0.1)
FRAMES = 7


def with_pattern(look, pattern):
    custom = dict(custom_pattern="0 2 4; 5 3 1") if pattern == "custom" else {}
    return dict(look, pattern=pattern, **custom)


LOOKS = {f"{look['mapping']} {pattern}": with_pattern(look, pattern)
         for look in (RAMP, COLOR) for pattern in PATTERNS} | {
    "rows": dict(RAMP, palettes=f"{REDS} {HOLLOW}; grey-4"),
    "bent ramp": dict(RAMP, bayer_size="64x64", threshold=0.3, strength=0.7, bias=-0.2,
                      spacing="bands", alpha="dither", offset_x=-5, offset_y=3),
    "long ramp": dict(palette="resurrect-64", mapping="ramp", spacing="palette", tone="red",
                      pattern="blue-noise", seed=7, alpha="threshold", alpha_threshold=0.3),
    "linear ramp": dict(palette=HOLLOW, mapping="ramp", tone="linear", cell_width=13, cell_height=7,
                        cell_margin=2, cell_spacing=1),
    "reversed": dict(RAMP, reverse=True),
    "swapped": dict(RAMP, palette=REDS, source_palette=GAME_BOY),
    "chunky ramp": dict(RAMP, pixel_size=3, offset_x=1, alpha="dither"),
    "one colour": dict(palette="ff004d", mapping="ramp"),
    "bent color": dict(COLOR, threshold=0.35, strength=0.6, grain=0.9, pattern="white-noise",
                       skip_colors="be4a2f 3e8948"),
    "chunky color": dict(palette="pico-8", mapping="color", pixel_size=2, cell_width=15),
    "bent nearest": dict(COLOR, strength=0.0, threshold=0.4),
    "greys": dict(palette="grey-8", mapping="color", threshold=0.6, pattern="blue-noise"),
    "two tints": dict(palette="ff004d 008751", mapping="color"),
    "adjusted ramp": dict(RAMP, **TONES),
    "adjusted color": dict(COLOR, bias=0.1, **TONES),
}

# A look, then fade, row and scroll.
STILLS = [(look, 0, 0, 0, 0) for look in LOOKS]
SWAPS = [("rows", 0, row, 0, 0) for row in (1, 2, 3)]
SCROLLS = [(look, 0, 0, -37, 1005) for look in ("color blue-noise", "ramp white-noise",
                                                "chunky ramp")]
FADED = ["ramp bayer", "ramp blue-noise", "bent ramp", "reversed", "swapped", "chunky ramp"]
FADES = [(look, sign * frame / (FRAMES - 1), 0, 0, 0) for look in [*FADED, "color bayer"]
         for sign in (1, -1) for frame in range(1, FRAMES)]
SHOTS = STILLS + SWAPS + SCROLLS + FADES


def make_picture():
    """A photograph, many colours, every grey, palette colours, and then soft alpha."""
    greys = np.arange(256, dtype=np.uint8).reshape(2, 128, 1) | flat("000000", 1, 1)
    own = np.hstack([flat(color, 16, 8) for color in f"{GAME_BOY} {BW} e43b44 0099db".split()])
    photo = Image.open(PHOTOS / "astronaut.png").convert("RGBA").resize((128, 96))
    return np.vstack([np.asarray(photo), noise(128, 128), greys.repeat(8, axis=0), own,
                      noise(128, 16, opaque=False)])


PICTURE = make_picture()
OPAQUE = len(PICTURE) - 20


@pytest.fixture(scope="module")
def batched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("batch")

    def batch(pixels=PICTURE, palettes=None, **settings):
        Image.fromarray(pixels).save(folder / "in.png")
        call("plug-in-dapple-batch", input=folder / "in.png", output_folder=folder / "out",
             format="png", overwrite=True, **settings)
        return decode(folder / "out" / "in.png")

    return batch


@pytest.fixture(scope="module")
def stills(batched):
    return cache(lambda look: batched(**LOOKS[look]))


@pytest.fixture(scope="module", params=NAMES)
def drawn(request, tmp_path_factory):
    """Gives a shot's pictures: on a sprite, and in Godot over the screen too."""
    project, engine = tmp_path_factory.mktemp(request.param), ENGINES[request.param][0]
    Image.fromarray(PICTURE).save(project / "picture.png")
    for number, look in enumerate(LOOKS.values()):
        call("plug-in-dapple-shader", engine=engine, output_folder=project / str(number), **look)
    draw(request.param, project, sorted((list(LOOKS).index(shot[0]), f"shot{number}", *shot[1:])
                                        for number, shot in enumerate(SHOTS)))

    def get(shot):
        name = f"shot{SHOTS.index(shot)}"
        sprite = decode(project / f"{name}.png")
        if engine != "godot":
            return [sprite]
        return [sprite, decode(project / f"{name}-screen.png")[:OPAQUE]]

    get.blends = engine == "godot"
    return get


def count_wrong(drawn, shot, expected):
    """Godot blends, so under soft alpha only that itself can be compared."""
    worst = 0
    for picture in drawn(shot):
        wanted = expected[:len(picture)]
        has_color = wanted[..., 3] > (254 if drawn.blends else 0)
        wrong = (picture != wanted)[..., :3].any(axis=2) & has_color
        worst = max(worst, (wrong | (picture[..., 3] != wanted[..., 3])).sum())
    return worst


@pytest.mark.parametrize("shot", STILLS, ids=LOOKS)
def test_it_shows_the_batchs_pixels(drawn, stills, shot):
    wrong = count_wrong(drawn, shot, stills(shot[0]))
    print(wrong, "pixels differ")
    assert wrong <= (0.005 * PICTURE[..., 0].size if shot[0].startswith("adjusted") else 0)


@pytest.mark.parametrize("shot, palette", [*zip(SWAPS, [REDS, HOLLOW, "grey-4"])])
def test_a_row_is_a_swap(drawn, batched, stills, shot, palette):
    swapped = batched(stills("rows"), **dict(RAMP, palette=palette, source_palette=GAME_BOY))
    assert count_wrong(drawn, shot, swapped) == 0


@pytest.mark.parametrize("shot", SCROLLS)
def test_scroll_is_an_offset(drawn, batched, shot):
    look = LOOKS[shot[0]]
    moved = dict(look, offset_x=look.get("offset_x", 0) + shot[3], offset_y=shot[4])
    assert count_wrong(drawn, shot, batched(**moved)) == 0


@pytest.mark.parametrize("to, sign", [("dark", 1), ("light", -1)])
@pytest.mark.parametrize("look", FADED)
def test_a_ramp_fades_as_the_fade_does(drawn, look, to, sign):
    layer = new_layer(PICTURE)
    image = call("plug-in-dapple-fade", image=layer.get_image(), drawables=[layer], to=to,
                 frames=FRAMES, **LOOKS[look])
    wrong = [count_wrong(drawn, (look, sign * number / (FRAMES - 1), 0, 0, 0), read(frame))
             for number, frame in enumerate(reversed(image.get_layers()))]
    assert wrong == [0] * FRAMES


@pytest.mark.parametrize("sign, end", [(1, "181425"), (-1, "ffffff")])
def test_colors_fade_steadily_within_the_palette(drawn, sign, end):
    palette = set(call("plug-in-dapple-palette-colors", palette="endesga-32").split())
    frames = np.array([drawn(("color bayer", sign * number / (FRAMES - 1), 0, 0, 0))[0][:OPAQUE]
                       for number in range(FRAMES)])
    assert colors(frames) <= palette
    assert colors(frames[-1]) == {end}
    assert (sign * np.diff(frames[..., :3].mean(axis=(1, 2, 3))) < -5).all()
