# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""`sprite` mapping with its analysis, on a photograph, which has more materials than any sprite."""

from PIL import Image

from bench_kit import core, hex_list, race, report
from gimp_kit import PHOTOS


def sprite(folder, size, way, runs):
    name = f"{size[0]}x{size[1]}"
    picture = Image.open(PHOTOS / "astronaut.png").convert("RGBA").resize(size)
    (folder / name).write_bytes(picture.tobytes())
    return core(folder, hex_list("endesga-32"), "mapping=sprite", way, runs, name, size[0])


def test_small(tmp_path):
    report("`sprite`, 96x96, with its analysis", sprite(tmp_path, (96, 96), "1", 20)(), "20 ms")


def test_large(tmp_path):
    times = race(2, one=sprite(tmp_path, (1920, 1080), "1", 2),
                 two=sprite(tmp_path, (1920, 1080), "2", 2),
                 fourfold=sprite(tmp_path, (3840, 2160), "2", 1))
    report("`sprite`, 1920x1080, two threads", times["two"], "0.5 s; 1.6x",
           faster_than={"one thread": times["one"]})
    report("`sprite`, 3840x2160, two threads", times["fourfold"], "4x",
           longer_than={"1920x1080": times["two"]})
