# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Opening the main dialog, and reading its preview off the screen."""

import numpy as np
from PIL import Image

from dialog_driver import run_dialog
from gimp_kit import PHOTOS, decode, wait_for

CELL_LINE = 0x00, 0xd9, 0xff


def sprite(size=32):
    return np.asarray(Image.fromarray(decode(PHOTOS / "astronaut.png")).resize((size, size)))


def run(layer, act, **arguments):
    return run_dialog("plug-in-dapple", act, image=layer.get_image(), drawables=[layer],
                      **arguments)


def zoom(dialog):
    return next(float(label[:-1]) for label in dialog.labels() if label.endswith("%")) / 100


def shown(dialog, size):
    """The square picture in the middle of the preview, if each of its pixels is a flat square."""
    view, times = dialog.pixels("Preview"), int(zoom(dialog))
    top, left = ((side - size * times) // 2 for side in view.shape[:2])
    if min(top, left, times - 1) < 0:
        return None
    view = view[top:top + size * times, left:left + size * times]
    dots = view[times // 2::times, times // 2::times]
    agrees = (dots.repeat(times, 0).repeat(times, 1) == view).all(axis=2)
    return dots if (agrees | (view == CELL_LINE).all(axis=2)).all() else None


def await_preview(dialog, pixels):
    wait_for(lambda: np.array_equal(shown(dialog, len(pixels)), pixels[..., :3]), "the preview")


def await_thumbnail(dialog, pixels):
    """Opaque pixels, anywhere in the gallery and as large as fits."""
    times = min(96 // pixels.shape[1], 72 // pixels.shape[0])
    wanted = pixels[..., :3].repeat(times, 0).repeat(times, 1)

    def is_there():
        view = dialog.pixels("Palette gallery")
        return any(np.array_equal(view[y:y + wanted.shape[0], x:x + wanted.shape[1]], wanted)
                   for y, x in np.argwhere((view == wanted[0, 0]).all(axis=2)))

    wait_for(is_there, "the thumbnail")


def await_text(dialog, name, text):
    wait_for(lambda: dialog.text(name) == text, f"“{text}” in “{name}”")


def await_label(dialog, part):
    wait_for(lambda: any(part in label for label in dialog.labels()), f"“{part}”")
