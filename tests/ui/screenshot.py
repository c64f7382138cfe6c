# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Takes docs/images/dialog.png. build-aux/screenshot runs it."""

import time

from dialog_driver import run_dialog
from gimp_kit import CHECKOUT, load

IMAGES = CHECKOUT / "docs" / "images"


def test_take_the_screenshot():
    image = load(IMAGES / "sample.png")

    def act(dialog):
        dialog.turn_to("Materials")
        dialog.press("Before / after")
        time.sleep(3)  # for the thumbnails
        dialog.screenshot().save(IMAGES / "dialog.png", optimize=True)
        dialog.press("Cancel")

    run_dialog("plug-in-dapple", act, image=image, drawables=image.get_layers(),
               palette="endesga-32", mapping="sprite")
