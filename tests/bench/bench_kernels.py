# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The core beside other programs, on one thread. No time includes a file."""

import subprocess
from functools import partial

import numpy as np
import pytest
from PIL import Image

from bench_kit import SIDE, core, hex_list, photograph, race, report, seconds
from gimp_kit import HOLLOW, PHOTOS


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    photograph().tofile(folder / "large")
    small = Image.open(PHOTOS / "astronaut.png").convert("RGBA").resize((64, 64))
    (folder / "small").write_bytes(small.tobytes())
    entries = bytes.fromhex(hex_list("pico-8"))
    Image.frombytes("RGB", (16, 16), entries * 16).save(folder / "palette.png")
    return folder


def random_colors(count):
    return " ".join(f"{rgb:06x}" for rgb in np.random.default_rng(1).integers(0, 1 << 24, count))


def extra_time(folder, without, including):
    """What a command takes beyond reading its input."""
    def timed(command):
        return lambda: seconds(lambda: subprocess.run(command.split(), cwd=folder, check=True))
    times = race(2, without=timed(without), including=timed(including))
    return times["including"] - times["without"]


def pillow(dither):
    picture = Image.fromarray(photograph()).convert("RGB")
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes.fromhex(hex_list("pico-8")))
    quantize = partial(picture.quantize, palette=palette, dither=dither)
    return lambda: min(seconds(quantize) for _ in range(3))


def test_ramp(folder):
    times = race(5, memcpy=core(folder, "", "", "memcpy", 20), Bayer=core(folder, HOLLOW, runs=20),
                 blue=core(folder, HOLLOW, "pattern=blue-noise", runs=20))
    for name, key in ("Bayer", "Bayer"), ("blue noise", "blue"):
        report(f"`ramp`, {name}", times[key], "0.9x", faster_than={"memcpy": times["memcpy"]})


def test_color(folder):
    photograph()[..., [2, 1, 0, 3]].tofile(folder / "bgra")
    start = (f"ffmpeg -v error -threads 1 -filter_complex_threads 1 -f rawvideo -pix_fmt bgra"
             f" -s {SIDE}x{SIDE} -i bgra -i palette.png -filter_complex")
    ffmpeg = extra_time(folder, f"{start} [0]null -f null -",
                        f"{start} [0][1]paletteuse=dither=bayer -f null -")
    times = race(4, Pillow=pillow(Image.Dither.NONE), Bayer=core(folder, hex_list("pico-8")),
                 blue=core(folder, hex_list("pico-8"), "pattern=blue-noise"),
                 many=core(folder, random_colors(256)))
    report("`color`, Bayer", times["Bayer"], "25x; 1x",
           faster_than={"ffmpeg": ffmpeg, "Pillow with no dither": times["Pillow"]})
    report("`color`, blue noise", times["blue"], "25x", faster_than={"ffmpeg": ffmpeg})
    report("`color`, 256 random colours", times["many"], "2x", longer_than={"16": times["Bayer"]})


@pytest.mark.parametrize("count, target", [(16, "1.5x"), (256, "2x"), (1024, "3x")])
def test_no_dither(count, target, folder):
    palette = hex_list("pico-8") if count == 16 else random_colors(count)
    times = race(3, Bayer=core(folder, palette), none=core(folder, palette, "pattern=none"),
                 weak=core(folder, palette, "strength=0"))
    for name, key in ("No dither", "none"), ("`strength` 0", "weak"):
        report(f"{name}, {count} colours", times[key], target,
               longer_than={"Bayer": times["Bayer"]})


def test_error_diffusion(folder):
    start = f"magick -limit thread 1 -size {SIDE}x{SIDE} -depth 8 rgba:large -alpha off"
    magick = extra_time(folder, f"{start} null:",
                        f"{start} -dither FloydSteinberg -remap palette.png null:")
    times = race(3, Pillow=pillow(Image.Dither.FLOYDSTEINBERG),
                 ours=core(folder, hex_list("pico-8"), "pattern=floyd-steinberg"))
    report("`color`, Floyd-Steinberg", times["ours"], "1x",
           faster_than={"Pillow": times["Pillow"], "ImageMagick": magick})


def test_threads(folder):
    times = race(4, one=core(folder, hex_list("pico-8"), way="1", runs=10),
                 two=core(folder, hex_list("pico-8"), way="2", runs=10))
    report("`color` over GEGL's tiles, two threads", times["two"], "1.7x",
           faster_than={"one": times["one"]})


def test_small_and_cold(folder):
    times = race(9, cold=core(folder, hex_list("db32"), runs=1, file="small", side=64))
    report("64x64 in 32 colours, the first plan of a process", times["cold"], "3 ms")
