# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""How soon a changed setting is drawn in the preview.

The dialog logs the time from the change to the end of the preview's drawing.
Run it with --window and G_MESSAGES_DEBUG=Dapple.
"""

import re
import statistics
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from bench_kit import report
from dialog_driver import run_dialog, xdotool
from gimp_kit import PHOTOS, Gimp, new_layer, wait_for

CHANGES = 20


def photograph(size):
    photo = Image.open(PHOTOS / "astronaut.png").convert("RGBA").resize((size, size))
    return new_layer(np.asarray(photo))


def time_changes(layer, change, page=None, **arguments):
    """The median delay after change(dialog, number)."""
    log = Path(Gimp.directory()).parent / "log"

    def delays():
        return [int(us) / 1e6 for us in re.findall(r"previewed in (\d+) us", log.read_text())]

    def act(dialog):
        if page:
            dialog.turn_to(page)
        time.sleep(1.5)
        start = len(delays())
        for number in range(CHANGES):
            count = len(delays())
            change(dialog, number)
            time.sleep(0.12)
            wait_for(lambda: len(delays()) > count, "a line in the log")
        measured = delays()[start:]
        dialog.press("Cancel")
        return measured

    return statistics.median(run_dialog("plug-in-dapple", act, image=layer.get_image(),
                                        drawables=[layer], **arguments).seen)


@pytest.mark.parametrize("size, palette, pattern", [
    (256, "hollow", "bayer"), (256, "pico-8", "bayer"), (256, "pico-8", "floyd-steinberg"),
    (4096, "pico-8", "bayer")])
def test_changed_setting(size, palette, pattern):
    report(f"From a changed setting to the preview of {size}x{size}, `{palette}`, `{pattern}`",
           time_changes(photograph(size), lambda dialog, n: dialog.set("Threshold", 0.3 + n / 100),
                        palette=palette, pattern=pattern))


def test_changed_ramp():
    def click_a_color(dialog, number):
        dialog.point_at("Colours for the ramp", (number % 8 + 0.25) / 8, 0.25)
        xdotool("click", 1)

    report("From a changed ramp to the preview of 96x96",
           time_changes(photograph(96), click_a_color, "Materials", palette="endesga-32",
                        mapping="sprite"), "16 ms")


def test_changed_size():
    report("From a changed size to the preview, 2000x2000 to about 96x96, `sprite`",
           time_changes(photograph(2000), lambda dialog, n: dialog.set("Width", 86 + n),
                        "Size", palette="endesga-32", mapping="sprite", outline="outside"),
           "100 ms")
