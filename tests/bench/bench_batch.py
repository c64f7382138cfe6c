# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Sprites by batch and by a Script-Fu loop, and a batch's memory and threads."""

import os
import shutil

import numpy as np
import pytest
from PIL import Image

from bench_kit import median, peak_megabytes, print_row, race, report, seconds
from gimp_kit import PHOTOS, call, script_fu, started_by

COUNT = 1000
LOOP_COUNT = 20
LOOP = """
(let loop ((i 0))
  (when (< i {count})
    (let* ((name (string-append (number->string i) ".png"))
           (image (car (gimp-file-load RUN-NONINTERACTIVE (string-append "{source}/" name)))))
      (gimp-image-convert-indexed image CONVERT-DITHER-FIXED CONVERT-PALETTE-CUSTOM 0 FALSE FALSE
                                  "Benchmark")
      (file-png-export #:image image #:file (string-append "{target}/" name))
      (gimp-image-delete image))
    (loop (+ i 1))))
"""


@pytest.fixture(scope="module")
def sprites(tmp_path_factory):
    """Round pieces of the photographs, each from another place."""
    folder = tmp_path_factory.mktemp("sprites")
    photos = [Image.open(path).convert("RGBA") for path in sorted(PHOTOS.glob("*.png"))]
    disc = Image.fromarray((np.hypot(*np.mgrid[-32:32, -32:32] + 0.5) < 32).astype(np.uint8) * 255)
    random = np.random.default_rng(1)
    for i in range(COUNT):
        photo = photos[i % len(photos)]
        x, y = (int(random.integers(side - 64)) for side in photo.size)
        sprite = photo.crop((x, y, x + 64, y + 64))
        sprite.putalpha(disc)
        sprite.save(folder / f"{i}.png")
    return folder


def test_against_a_loop(sprites, tmp_path):
    palette = call("plug-in-dapple-palette-import", palette="pico-8", name="Benchmark")
    loop = seconds(lambda: script_fu(LOOP.format(count=LOOP_COUNT, source=sprites,
                                                 target=tmp_path)))
    palette.delete()
    assert len(list(tmp_path.glob("*.png"))) == LOOP_COUNT

    folders = iter(range(3))
    batch = median(lambda: seconds(lambda: script_fu(
        f'(plug-in-dapple-batch #:input "{sprites}" #:output-folder "{tmp_path}/{next(folders)}"'
        f' #:palette "pico-8")')), 3)
    report(f"{LOOP_COUNT} sprites of 64x64 by a Script-Fu loop over Convert to Indexed", loop)
    report(f"{COUNT:,} sprites by the batch", batch,
           faster_than={"the loop, for each sprite": loop / LOOP_COUNT * COUNT})


def test_memory(sprites, tmp_path):
    def peak(copies):
        folder = tmp_path / str(copies)
        for copy in range(copies):
            shutil.copytree(sprites, folder / str(copy))
        # Starting takes more than writing does.
        return peak_megabytes(
            lambda: call("plug-in-dapple-batch", input=folder, output_folder=folder / "out",
                         recursive=True, palette="pico-8"), "VmRSS:", (folder / "out").exists)

    print_row(f"{8 * COUNT:,} sprites by the batch", "",
              f"It peaks at {peak(8):.0f} MB, against {peak(1):.0f} for {COUNT:,}", "")


@pytest.mark.parametrize("name, copies, arguments", [
    ("reduced to 96x96", 48, dict(width=96, height=96, palette="pico-8")),
    ("for the SNES", 8, dict(width=256, height=224, machine="snes"))])
def test_threads(name, copies, arguments, tmp_path):
    """One picture is reduced, or fitted to a machine, on one thread. Files share the threads."""
    Image.open(PHOTOS / "astronaut.png").resize((1000, 1000)).save(tmp_path / "0.png")
    for number in range(1, copies):
        shutil.copy(tmp_path / "0.png", tmp_path / f"{number}.png")

    def on(n_cores):
        def measure():
            cores = sorted(os.sched_getaffinity(0))[:n_cores]
            with started_by("taskset", "-c", ",".join(map(str, cores))):
                return seconds(lambda: call(
                    "plug-in-dapple-batch", input=tmp_path, output_folder=tmp_path / "out",
                    overwrite=True, fit="crop", **arguments))
        return measure

    times = race(2, one=on(1), two=on(2))
    report(f"{copies} photographs of 1000x1000 {name}, two cores", times["two"], "1.6x",
           faster_than={"one": times["one"]})
