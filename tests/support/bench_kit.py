# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The benchmark's input, and its way of timing and reporting."""

import ctypes
import functools
import os
import statistics
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
from PIL import Image

from gimp_kit import PHOTOS, call, new_layer

SIDE = 4096
MAPPINGS = {"ramp": "hollow", "color": "pico-8"}
GIMP = os.getppid()
TIMERS = Path(os.environ["DAPPLE_BUILD"]) / "tests" / "bench"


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


def processor_time():
    """Of this process, of GIMP, and of the children that either has seen end."""
    gimp_clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(GIMP, ctypes.byref(gimp_clock))
    ticks = Path(f"/proc/{GIMP}/stat").read_text().split()[15:17]
    return (time.process_time() + sum(os.times()[2:4]) + time.clock_gettime(gimp_clock.value)
            + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"))


BY_PROCESSOR = os.environ.get("DAPPLE_BENCH_CLOCK") == "cpu"
clock = processor_time if BY_PROCESSOR else time.perf_counter


def seconds(work):
    start = clock()
    work()
    return clock() - start


def median(measure, runs=5):
    return statistics.median(measure() for _ in range(runs))


def race(rounds, pick=np.min, **rivals):
    """A core's speed comes and goes on a shared machine, so rivals take turns."""
    times = [[measure() for measure in rivals.values()] for _ in range(rounds)]
    return dict(zip(rivals, pick(times, axis=0)))


def core(folder, palette, settings="pattern=bayer", way="kernel", runs=3, file="large", side=SIDE):
    """A measure of the core alone, on a file of raw pixels."""
    command = [TIMERS / "time-core", folder / file, str(side), str(runs), palette, settings, way]
    return lambda: min(map(float, subprocess.check_output(command).split()[BY_PROCESSOR::2]))


def on_the_photograph(work, prepare=lambda image: None):
    """A measure of work(layer), on a new image each time."""
    def measure():
        layer = new_layer(photograph())
        prepare(layer.get_image())
        time_taken = seconds(lambda: work(layer))
        layer.get_image().delete()
        return time_taken
    return measure


def peak_megabytes(work, field="VmHWM:", counts=lambda: True):
    """The plug-in's largest resident size while the work goes on."""
    worker = threading.Thread(target=work)
    peak = 0
    worker.start()
    while worker.is_alive():
        for child in Path(f"/proc/{GIMP}/task/{GIMP}/children").read_text().split():
            try:
                status = Path(f"/proc/{child}/status").read_text().split()
                if status[1] == "dapple" and counts():
                    peak = max(peak, int(status[status.index(field) + 1]))
            except (OSError, ValueError):
                pass  # It has just ended.
        time.sleep(0.01)
    return peak / 1024


def round_off(number):
    return f"{number:.{2 if number < 2 else 1 if number < 20 else 0}f}"


def print_row(*cells):
    """build-aux/bench shows the lines that start with an equals sign."""
    print("\n= |", " | ".join(cells), "|", end="")


def report(work, time_taken, target="", faster_than=None, longer_than=None, note=None):
    """Print a row of the table. The two comparisons map names to seconds."""
    ratios = [f"{round_off(theirs / time_taken)}x as fast as {name}"
              for name, theirs in (faster_than or {}).items()]
    ratios += [f"{round_off(time_taken / theirs)}x the time of {name}"
               for name, theirs in (longer_than or {}).items()]
    print_row(work, f"{round_off(time_taken * 1000)} ms", "; ".join(ratios + [note] * bool(note)),
              target)
