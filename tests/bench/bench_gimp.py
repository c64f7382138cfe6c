# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Dapple beside GIMP's own ways, and its settings beside the plain case, inside one GIMP."""

import numpy as np
import pytest

from bench_kit import (MAPPINGS, SIDE, median, on_the_photograph, peak_megabytes, photograph, race,
                       report, seconds)
from gimp_kit import Gimp, call, dither, new_layer, started_by, write


def merging(operation, **properties):
    def merge(layer):
        effect = Gimp.DrawableFilter.new(layer, operation, "")
        for name, value in properties.items():
            effect.get_config().set_property(name, value)
        layer.merge_filter(effect)
    return on_the_photograph(merge)


@pytest.fixture(scope="module")
def indexed():
    palette = call("plug-in-dapple-palette-import", palette="pico-8", name="Benchmark")
    times = race(2, convert=on_the_photograph(lambda layer: layer.get_image().convert_indexed(
        Gimp.ConvertDitherType.FIXED, Gimp.ConvertPaletteType.CUSTOM, 0, False, False,
        palette.get_name())))
    palette.delete()
    report("Convert to Indexed, Positioned", times["convert"])
    return {"Convert to Indexed": times["convert"]}


@pytest.mark.parametrize("mapping", MAPPINGS)
def test_procedure(mapping, indexed):
    def work(layer):
        dither(layer, palette=MAPPINGS[mapping])

    times = race(
        3, np.median, plain=on_the_photograph(work),
        selected=on_the_photograph(
            work, lambda image: image.select_ellipse(Gimp.ChannelOps.REPLACE, 0, 0, SIDE, SIDE)),
        deep=on_the_photograph(
            work, lambda image: image.convert_precision(Gimp.Precision.U16_NON_LINEAR)))
    # Any choice of kernels keeps the work in the plug-in, as a missing module does.
    with started_by("env", "DAPPLE_KERNELS="):
        tiles = median(on_the_photograph(work), 3)

    name, plain = f"`plug-in-dapple`, `{mapping}`", {"plain": times["plain"]}
    report(name, times["plain"], "25x", faster_than=indexed)
    report(f"{name}, with an oval selection", times["selected"], "1.5x", longer_than=plain)
    report(f"{name}, in 16 bits", times["deep"], "2x", longer_than=plain)
    report(f"{name}, without the module", tiles, "10x", faster_than=indexed)


def test_gegl(indexed):
    report("`gegl:dither`, Bayer, merged", median(merging("gegl:dither", dither_method="bayer"), 3),
           faster_than=indexed)


@pytest.mark.parametrize("mapping, plain_target, block_target", [
    ("ramp", "50x", "4x"), ("color", "25x", "2x")])
def test_operation(mapping, plain_target, block_target, indexed):
    cases = {
        "with levels, contrast and saturation": (
            dict(black_point=0.1, contrast=0.2, saturation=0.3), "2x"),
        "with gamma and hue": (dict(gamma=1.3, hue=20.0), "2x"),
        "with dithered alpha": (dict(alpha="dither"), "2x"),
        "with `pixel-size` 2": (dict(pixel_size=2), block_target),
    }
    times = race(5, np.median, plain=merging("dapple:dither", palette=MAPPINGS[mapping]), **{
        case: merging("dapple:dither", palette=MAPPINGS[mapping], **settings)
        for case, (settings, _) in cases.items()})

    name = f"`dapple:dither`, `{mapping}`"
    report(f"{name}, merged", times["plain"], plain_target, faster_than=indexed)
    for case, (_, target) in cases.items():
        report(f"{name}, {case}", times[case], target, longer_than={"plain": times["plain"]})


@pytest.mark.parametrize("name, pattern", [
    ("Bayer", "bayer"), ("Floyd-Steinberg", "floyd-steinberg")])
def test_ten_times_the_pixels(name, pattern):
    def measure(side):
        pixels = np.tile(photograph(), (2, 2, 1))[:side, :side]
        layer = new_layer(pixels)

        def afresh(watch):
            write(layer, pixels)
            return watch(lambda: dither(layer, palette="pico-8", pattern=pattern))

        return median(lambda: afresh(seconds), 3), afresh(peak_megabytes)

    (small, small_peak), (large, large_peak) = measure(2048), measure(6476)
    report(f"`plug-in-dapple`, {name}, 6476x6476", large,
           longer_than={"a tenth of the pixels": small},
           note=f"the plug-in peaks at {large_peak:.0f} MB against {small_peak:.0f}")
