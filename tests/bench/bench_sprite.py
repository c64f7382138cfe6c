# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""`sprite` mapping with its analysis, beside `color`, as whole calls in GIMP."""

import itertools

import numpy as np
from PIL import Image

from bench_kit import core, hex_list, race, report, seconds
from gimp_kit import PHOTOS, call, dither, new_layer

COUNT = 300


def astronaut(size):
    """A photograph has more materials than any sprite."""
    return Image.open(PHOTOS / "astronaut.png").convert("RGBA").resize(size)


def compare(name, measure, target):
    times = race(3, np.median, sprite=measure("sprite"), color=measure("color"))
    report(f"{name}, `color`", times["color"])
    report(f"{name}, `sprite`", times["sprite"], target, longer_than={"`color`": times["color"]})


def test_folder(tmp_path):
    """Round pieces of the photographs. Each is analysed by itself, which is the most work."""
    photos = [Image.open(path).convert("RGBA") for path in sorted(PHOTOS.glob("*.png"))]
    disc = Image.fromarray((np.hypot(*np.mgrid[-48:48, -48:48] + 0.5) < 42).astype(np.uint8) * 255)
    random = np.random.default_rng(1)
    for i in range(COUNT):
        photo = photos[i % len(photos)]
        x, y = (int(random.integers(side - 96)) for side in photo.size)
        sprite = photo.crop((x, y, x + 96, y + 96))
        sprite.putalpha(disc)
        sprite.save(tmp_path / f"{i}.png")

    folders = itertools.count()
    for together in "none", "auto":
        compare(f"{COUNT} sprites of 96x96, `together` `{together}`",
                lambda mapping: lambda: seconds(lambda: call(
                    "plug-in-dapple-batch", input=tmp_path, palette="endesga-32", mapping=mapping,
                    together=together, output_folder=tmp_path / str(next(folders)))), "4x")


def test_screen():
    pixels = np.asarray(astronaut((1920, 1080)))

    def measure(mapping):
        def once():
            layer = new_layer(pixels)
            return seconds(lambda: dither(layer, palette="endesga-32", mapping=mapping))
        return once

    compare("`plug-in-dapple`, 1920x1080", measure, "3x")


def test_core(tmp_path):
    def sprite(size, threads, runs):
        name = f"{size[0]}x{size[1]}"
        (tmp_path / name).write_bytes(astronaut(size).tobytes())
        return core(tmp_path, hex_list("endesga-32"), "mapping=sprite", threads, runs, name,
                    size[0])

    report("`sprite`, 96x96, with its analysis", sprite((96, 96), "1", 20)())
    times = race(2, one=sprite((1920, 1080), "1", 2), two=sprite((1920, 1080), "2", 2))
    report("`sprite`, 1920x1080, two threads", times["two"], "1.6x",
           faster_than={"one thread": times["one"]})
