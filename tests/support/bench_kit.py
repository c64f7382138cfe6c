# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The benchmark's input, and its way of timing and reporting."""

import functools
import statistics
import time

import numpy as np
from PIL import Image

from gimp_kit import PHOTOS, call

SIDE = 4096


@functools.cache
def photograph():
    """Four photographs enlarged, with noise on top so that caches get no free ride."""
    quarters = [np.asarray(Image.open(PHOTOS / f"{name}.png").convert("RGBA")
                           .resize((SIDE // 2, SIDE // 2)))
                for name in ("astronaut", "cat", "coffee", "rocket")]
    smooth = np.vstack([np.hstack(quarters[:2]), np.hstack(quarters[2:])])
    grain = np.random.default_rng(1).standard_normal(smooth.shape, np.float32) * 8
    grain[..., 3] = 0
    return (smooth + grain).round().clip(0, 255).astype(np.uint8)


def hex_list(palette):
    return call("plug-in-dapple-palette-colors", palette=palette)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median(measure, runs=5):
    return statistics.median(measure() for _ in range(runs))


def report(name, time_taken, **peers):
    """Print a time, and how many times faster than each peer's that is."""
    ratios = ", ".join(f"{theirs / time_taken:.2f}x {peer}" for peer, theirs in peers.items())
    print(f"\n= {name:48} {time_taken * 1000:9.1f} ms  {ratios}", end="")
