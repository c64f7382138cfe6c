# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Whole calls, with the start of the plug-in, against the plain case."""

import shutil
from pathlib import Path

import pytest

from bench_kit import SIDE, median, photograph, report, seconds
from gimp_kit import Gimp, call, dither, new_layer, noise, started_by


def time_call(prepare):
    def measure():
        layer = new_layer(photograph())
        prepare(layer.get_image())
        time_taken = seconds(lambda: dither(layer))
        layer.get_image().delete()
        return time_taken
    return median(measure)


def test_selection_and_16_bits():
    with started_by("env", "DAPPLE_KERNELS="):
        tiles = time_call(lambda image: None)
    plain = time_call(lambda image: None)
    report("plug-in-dapple, passing tiles", tiles)
    report("plug-in-dapple", plain, tiles=tiles)
    for name, prepare in {
        "with an oval selection": lambda image: image.select_ellipse(
            Gimp.ChannelOps.REPLACE, 0, 0, SIDE, SIDE),
        "in 16 bits": lambda image: image.convert_precision(Gimp.Precision.U16_NON_LINEAR),
    }.items():
        time_taken = time_call(prepare)
        report(f"plug-in-dapple {name}", time_taken)
        print(f"{time_taken / plain:.1f}x the plain time, {time_taken / tiles:.1f}x that of tiles",
              end="")


@pytest.fixture
def user_palettes():
    folder = Path(Gimp.directory(), "dapple", "palettes")
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"mine {number}.hex" for number in range(500)]
    for number, path in enumerate(paths):
        path.write_text(f"000000\n{number * 30011:06x}\nffffff\n")
    yield paths
    shutil.rmtree(folder)


def test_contact_sheet_by_name(user_palettes):
    layer = new_layer(noise(64, 64))

    def time_sheet(spell):
        return median(lambda: seconds(lambda: call(
            "plug-in-dapple-compare", image=layer.get_image(), drawables=[layer], size=64,
            palettes=";".join(map(spell, user_palettes[:256]))).delete()), 3)

    by_path, by_name = time_sheet(str), time_sheet(lambda path: path.stem)
    report("A contact sheet of 256 of 500 palettes, by name", by_name)
    print(f"{by_name / by_path:.2f}x the time by path", end="")
