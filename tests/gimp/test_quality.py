# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Bounds on the figures in docs/patterns.md."""

import pytest

from gimp_kit import dithered
from quality_kit import score


@pytest.mark.parametrize("pattern, grain, most_tone, most_grain", [
    ("bayer", 1, 3.95, 30.5), ("bayer", 0.5, 5.2, 26.5), ("bayer", 0, 6.75, 23.4),
    ("blue-noise", 0.5, 5.2, 26.5),
    ("floyd-steinberg", 1, 4.2, 29.0), ("floyd-steinberg", 0.5, 5.42, 25.4)])
def test_quality(pattern, grain, most_tone, most_grain):
    tone, dots = score(lambda pixels, palette: dithered(pixels, palette=palette, pattern=pattern,
                                                        grain=grain))
    assert tone <= most_tone and dots <= most_grain
