# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Dapple beside GIMP's own ways, timed inside one GIMP."""

import os
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from bench_kit import median, photograph, report, seconds
from gimp_kit import Gimp, call, dither, new_layer, write

MAPPINGS = {"ramp": "hollow", "color": "pico-8"}


def on_a_new_layer(work, runs=5):
    def measure():
        layer = new_layer(photograph())
        time_taken = seconds(lambda: work(layer))
        layer.get_image().delete()
        return time_taken
    return median(measure, runs)


def merge(layer, operation, **properties):
    effect = Gimp.DrawableFilter.new(layer, operation, "")
    for name, value in properties.items():
        effect.get_config().set_property(name, value)
    layer.merge_filter(effect)


@pytest.fixture(scope="module")
def positioned():
    palette = call("plug-in-dapple-palette-import", palette="pico-8", name="Benchmark")
    time_taken = on_a_new_layer(lambda layer: layer.get_image().convert_indexed(
        Gimp.ConvertDitherType.FIXED, Gimp.ConvertPaletteType.CUSTOM, 0, False, False,
        palette.get_name()), 3)
    palette.delete()
    report("Convert to Indexed, Positioned", time_taken)
    return time_taken


def test_procedure(positioned):
    for mapping, palette in MAPPINGS.items():
        report(f"plug-in-dapple, {mapping}",
               on_a_new_layer(lambda layer: dither(layer, palette=palette)), Positioned=positioned)


def test_operation(positioned):
    gegl = on_a_new_layer(lambda layer: merge(layer, "gegl:dither", dither_method="bayer"))
    report("gegl:dither, Bayer", gegl)
    for mapping, palette in MAPPINGS.items():
        report(f"dapple:dither, {mapping}",
               on_a_new_layer(lambda layer: merge(layer, "dapple:dither", palette=palette)),
               Positioned=positioned, gegl=gegl)


def peak_megabytes(work):
    """Watches the children of the GIMP that runs this, while the work goes on."""
    gimp = os.getppid()
    worker = threading.Thread(target=work)
    peak = 0
    worker.start()
    while worker.is_alive():
        for child in Path(f"/proc/{gimp}/task/{gimp}/children").read_text().split():
            try:
                status = Path(f"/proc/{child}/status").read_text().split()
                if status[1] == "dapple":
                    peak = max(peak, int(status[status.index("VmHWM:") + 1]))
            except (OSError, ValueError):
                pass  # It has just ended.
        time.sleep(0.01)
    return peak / 1024


@pytest.mark.parametrize("pattern", ["bayer", "floyd-steinberg"])
def test_ten_times_the_pixels(pattern):
    results = []
    for side in 2048, 6476:
        pixels = np.tile(photograph(), (2, 2, 1))[:side, :side]
        layer = new_layer(pixels)

        def work():
            dither(layer, palette="pico-8", pattern=pattern)

        def afresh(measure):
            write(layer, pixels)
            return measure(work)

        results.append((median(lambda: afresh(seconds), 3), afresh(peak_megabytes)))
        report(f"{side}x{side}, {pattern}, peak {results[-1][1]:.0f} MB", results[-1][0])
    time_ratio, memory_ratio = np.divide(results[1], results[0])
    print(f" {time_ratio:.1f}x the time, {memory_ratio:.2f}x the memory", end="")
