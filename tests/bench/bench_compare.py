# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""How long a contact sheet takes, start of the plug-in included."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from bench_kit import median, race, report, seconds
from gimp_kit import PHOTOS, Gimp, call, new_layer


def sheet_of(side, **arguments):
    photo = Image.open(PHOTOS / "astronaut.png").convert("RGBA").resize((side, side))
    layer = new_layer(np.asarray(photo))
    return lambda: seconds(lambda: call("plug-in-dapple-compare", image=layer.get_image(),
                                        drawables=[layer], **arguments).delete())


@pytest.mark.parametrize("side", [64, 4096])
def test_bundled(side):
    report(f"A contact sheet of {side}x{side} in every bundled palette", median(sheet_of(side), 3))


@pytest.fixture
def user_palettes():
    folder = Path(Gimp.directory(), "dapple", "palettes")
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"mine {number}.hex" for number in range(500)]
    for number, path in enumerate(paths):
        path.write_text(f"000000\n{number * 30011:06x}\nffffff\n")
    yield paths
    shutil.rmtree(folder)


def test_by_name(user_palettes):
    chosen = user_palettes[:256]
    times = race(3, np.median, path=sheet_of(64, size=64, palettes=";".join(map(str, chosen))),
                 name=sheet_of(64, size=64, palettes=";".join(path.stem for path in chosen)))
    report("A contact sheet of 256 of the user's 500 palettes, by name", times["name"], "1.2x",
           longer_than={"the same by path": times["path"]})
