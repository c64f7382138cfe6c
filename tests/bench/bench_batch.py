# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""1,000 sprites by batch and by a Script-Fu loop, and a batch's memory. Linux only."""

import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gimp_kit import PHOTOS, call, script_fu

COUNT = 1000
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


def seconds_for(script):
    start = time.perf_counter()
    script_fu(script)
    return time.perf_counter() - start


def seconds_for_batch(sprites, target, palette):
    return statistics.median(
        seconds_for(f'(plug-in-dapple-batch #:input "{sprites}" #:output-folder "{target}/{i}"'
                    f' #:palette "{palette}")') for i in range(5))


def test_batch(sprites, tmp_path):
    for palette in "gameboy", "pico-8":
        print(f"\n= {COUNT} sprites of 64x64, {palette}: "
              f"batch {seconds_for_batch(sprites, tmp_path / palette, palette):.2f} s")


def test_against_a_loop(sprites, tmp_path):
    palette = call("plug-in-dapple-palette-import", palette="pico-8", name="Benchmark")
    loop = seconds_for(LOOP.format(count=COUNT, source=sprites, target=tmp_path))
    palette.delete()
    assert len(list(tmp_path.glob("*.png"))) == COUNT
    batch = seconds_for_batch(sprites, tmp_path, "pico-8")
    print(f"\n= {COUNT} sprites of 64x64, pico-8: batch {batch:.2f} s, loop {loop:.1f} s, "
          f"1/{loop / batch:.0f} of the time")


def watch_peak(target, is_over):
    """The plug-in's largest resident size in MiB while it writes, as its start takes more.

    It is a child of this process's GIMP.
    """
    peak = 0
    while not is_over:
        for child in Path(f"/proc/{os.getppid()}/task/{os.getppid()}/children").read_text().split():
            try:
                status = dict(line.split(":", 1) for line in open(f"/proc/{child}/status"))
                if status["Name"].strip() == "dapple" and target.exists():
                    peak = max(peak, int(status["VmRSS"].split()[0]))
            except (OSError, KeyError):
                continue  # It has ended.
        time.sleep(0.01)
    return peak / 1024


@pytest.mark.parametrize("copies", [1, 4, 16])
def test_memory(copies, sprites, tmp_path):
    for copy in range(copies):
        (tmp_path / str(copy)).mkdir()
        for sprite in sprites.iterdir():
            (tmp_path / str(copy) / sprite.name).write_bytes(sprite.read_bytes())

    is_over = []
    with ThreadPoolExecutor(1) as pool:
        peak = pool.submit(watch_peak, tmp_path / "out", is_over)
        try:
            count = call("plug-in-dapple-batch", input=tmp_path, output_folder=tmp_path / "out",
                         recursive=True, palette="pico-8")
        finally:
            is_over.append(True)
    print(f"\n= {count} sprites: peak memory {peak.result():.1f} MiB")
