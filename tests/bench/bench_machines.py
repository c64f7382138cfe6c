# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Photographs for the old machines: the means of the time, on one core, and of the figures."""

import subprocess

import numpy as np
import pytest

from bench_kit import TIMERS, hex_list, report
from machine_kit import GOALS, figures, photo
from quality_kit import PICTURES


def convert(source, file, **arguments):
    """The processor's seconds, and the result."""
    source.tofile(file)
    words = [f"{name.replace('_', '-')}={value}" for name, value in arguments.items()]
    said = subprocess.check_output(
        [TIMERS / "time-machine", file, str(source.shape[1]), hex_list("grey-4"), *words])
    return float(said.split()[0]), np.fromfile(file, np.uint8).reshape(source.shape)


@pytest.mark.parametrize("name", GOALS)
def test_machine(name, tmp_path):
    machine, arguments, most, most_seconds = GOALS[name]
    rows = []
    for source in (photo(picture, machine) for picture in PICTURES):
        runs = [convert(source, tmp_path / "pixels", machine=machine, **arguments)
                for _ in range(2)]
        rows.append((min(time for time, _ in runs), *figures(source, runs[0][1])))

    time, tone, grain, seam = np.mean(rows, axis=0)
    report(name, time, f"{most_seconds * 1000:.0f} ms; {', '.join(map(str, most))}",
           note=f"tone {tone:.2f}, grain {grain:.1f}, seam {seam:.2f}")
