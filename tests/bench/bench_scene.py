# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""How long a 1920x1080 render takes, start of the plug-in and transfer of the passes included."""

import numpy as np
import pytest

from bench_kit import median, report, seconds
from gimp_kit import new_layer, noise
from scene_kit import float_layer, floor, shade

WIDTH, HEIGHT = 1920, 1080


@pytest.mark.parametrize("projection, source, extras", [
    ("screen", None, False), ("triplanar", "depth", False), ("triplanar", "depth", True)])
def test_render(projection, source, extras):
    depth, position, arguments = floor(WIDTH, HEIGHT)
    if source:
        arguments[source] = float_layer(depth)
    if extras:
        ids = np.nan_to_num(position[..., 0]).astype(int) % 3
        arguments |= dict(fog_end=30, material_map=float_layer(ids),
                          materials="1: gameboy pattern=blue-noise; 2: hollow")

    def measure():
        layer = new_layer(noise(WIDTH, HEIGHT))
        return seconds(lambda: shade(layer, projection=projection, **arguments))

    report(f"A {WIDTH}x{HEIGHT} render, `{projection}`{', with materials and fog' * extras}",
           median(measure, 3))
