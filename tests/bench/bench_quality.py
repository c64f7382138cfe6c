# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The table of picture quality in docs/patterns.md."""

import pytest

from bench_kit import print_row
from gimp_kit import Gimp, call, dithered, new_layer, read
from quality_kit import score, score_extracted


def print_scores(name, tone, grain):
    print_row(name, f"{tone:.2f}", f"{grain:.1f}")


@pytest.mark.parametrize("pattern, grain", [
    ("bayer", 1), ("bayer", 0.5), ("bayer", 0), ("blue-noise", 0.5), ("floyd-steinberg", 1)])
def test_dapple(pattern, grain):
    print_scores(f"Dapple, `{pattern}`, `grain` {grain}", *score(
        lambda pixels, name: dithered(pixels, palette=name, pattern=pattern, grain=grain)))


@pytest.mark.parametrize("label, kind", [
    ("Floyd-Steinberg", "FS"), ("Positioned", "FIXED"), ("no dither", "NONE")])
def test_gimp(label, kind):
    def convert(pixels, name):
        palette = call("plug-in-dapple-palette-import", palette=name, name="Benchmark")
        layer = new_layer(pixels)
        layer.get_image().convert_indexed(getattr(Gimp.ConvertDitherType, kind),
                                          Gimp.ConvertPaletteType.CUSTOM, 0, False, False,
                                          palette.get_name())
        palette.delete()
        return read(layer)

    print_scores(f"GIMP's Convert to Indexed, {label}", *score(convert))


@pytest.mark.parametrize("count", [4, 16])
@pytest.mark.parametrize("method", ["average", "dither"])
def test_extracted(count, method):
    print_scores(f"{count} colours taken by `{method}`",
                 *score_extracted(count=count, method=method))
