# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The core beside other programs, on one thread. No time includes a file.

On a shared machine the speed of a core comes and goes, so rivals take turns, and each
is given its best time.
"""

import os
import subprocess
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from bench_kit import SIDE, hex_list, photograph, report, seconds
from gimp_kit import HOLLOW, PHOTOS

TIME_CORE = Path(os.environ["DAPPLE_BUILD"]) / "tests/bench/time-core"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    photograph().tofile(folder / "large")
    small = Image.open(PHOTOS / "astronaut.png").convert("RGBA").resize((64, 64))
    (folder / "small").write_bytes(small.tobytes())
    entries = bytes.fromhex(hex_list("pico-8"))
    Image.frombytes("RGB", (16, 16), entries * 16).save(folder / "palette.png")
    return folder


def race(rounds, **runners):
    times = [[run() for run in runners.values()] for _ in range(rounds)]
    return dict(zip(runners, np.min(times, axis=0)))


def core(folder, palette, settings="pattern=bayer", way="kernel", runs=5, file="large", side=SIDE):
    command = [TIME_CORE, folder / file, str(side), str(runs), palette, settings, way]
    return lambda: min(map(float, subprocess.check_output(command).split()))


def extra_time(folder, without, including):
    """What a command takes beyond reading its input."""
    def timed(command):
        return lambda: seconds(lambda: subprocess.run(command.split(), cwd=folder, check=True))
    times = race(3, without=timed(without), including=timed(including))
    return times["including"] - times["without"]


def pillow(dither):
    picture = Image.fromarray(photograph()).convert("RGB")
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes.fromhex(hex_list("pico-8")))
    quantize = partial(picture.quantize, palette=palette, dither=dither)
    return lambda: min(seconds(quantize) for _ in range(5))


def test_ramp(folder):
    times = race(10, memcpy=core(folder, "", "", "memcpy", 20), bayer=core(folder, HOLLOW, runs=20),
                 blue=core(folder, HOLLOW, "pattern=blue-noise", runs=20),
                 unkept=core(folder, HOLLOW, "keep-palette-colors=0", runs=20))
    report("memcpy", times["memcpy"])
    report("ramp, bayer", times["bayer"], memcpy=times["memcpy"])
    report("ramp, blue-noise", times["blue"], memcpy=times["memcpy"])
    report("ramp, bayer, keep-palette-colors off", times["unkept"], memcpy=times["memcpy"])


def test_color(folder):
    photograph()[..., [2, 1, 0, 3]].tofile(folder / "bgra")
    start = (f"ffmpeg -v error -threads 1 -filter_complex_threads 1 -f rawvideo -pix_fmt bgra"
             f" -s {SIDE}x{SIDE} -i bgra -i palette.png -filter_complex")
    ffmpeg = extra_time(folder, f"{start} [0]null -f null -",
                        f"{start} [0][1]paletteuse=dither=bayer -f null -")
    many = " ".join(f"{rgb:06x}" for rgb in np.random.default_rng(1).integers(0, 1 << 24, 256))
    times = race(8, Pillow=pillow(Image.Dither.NONE), bayer=core(folder, hex_list("pico-8")),
                 blue=core(folder, hex_list("pico-8"), "pattern=blue-noise"),
                 many=core(folder, many))
    report("ffmpeg paletteuse, Bayer", ffmpeg)
    report("Pillow quantize, no dither", times["Pillow"])
    report("color, 16 colours, bayer", times["bayer"], ffmpeg=ffmpeg, Pillow=times["Pillow"])
    report("color, 16 colours, blue-noise", times["blue"], ffmpeg=ffmpeg, Pillow=times["Pillow"])
    report("color, 256 colours, bayer", times["many"], sixteen=times["bayer"])


def test_error_diffusion(folder):
    start = f"magick -limit thread 1 -size {SIDE}x{SIDE} -depth 8 rgba:large -alpha off"
    magick = extra_time(folder, f"{start} null:",
                        f"{start} -dither FloydSteinberg -remap palette.png null:")
    times = race(5, Pillow=pillow(Image.Dither.FLOYDSTEINBERG),
                 ours=core(folder, hex_list("pico-8"), "pattern=floyd-steinberg"))
    report("ImageMagick -remap, Floyd-Steinberg", magick)
    report("Pillow quantize, Floyd-Steinberg", times["Pillow"])
    report("color, 16 colours, floyd-steinberg", times["ours"], Pillow=times["Pillow"],
           ImageMagick=magick)


def test_threads(folder):
    times = race(8, one=core(folder, hex_list("pico-8"), way="1", runs=10),
                 two=core(folder, hex_list("pico-8"), way="2", runs=10))
    report("color over GEGL tiles, one thread", times["one"])
    report("color over GEGL tiles, two threads", times["two"], one=times["one"])


def test_small_and_cold(folder):
    times = race(9, cold=core(folder, hex_list("db32"), runs=1, file="small", side=64))
    report("64x64, 32 colours, first plan of a process", times["cold"])
