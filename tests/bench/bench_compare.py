# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""How long a contact sheet of every bundled palette takes, start of the plug-in included."""

import statistics
import time

import numpy as np
import pytest
from PIL import Image

from gimp_kit import PHOTOS, call, new_layer


@pytest.mark.parametrize("side", [64, 4096])
def test_contact_sheet(side):
    photo = Image.open(PHOTOS / "astronaut.png").convert("RGBA").resize((side, side))
    layer = new_layer(np.asarray(photo))
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        sheet = call("plug-in-dapple-compare", image=layer.get_image(), drawables=[layer])
        seconds.append(time.perf_counter() - start)
        count = len(sheet.get_layers())
        sheet.delete()
    print(f"\n= {side}x{side} in {count} palettes: median {statistics.median(seconds):.2f} s, "
          f"best {min(seconds):.2f} s")
