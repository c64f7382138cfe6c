# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Saves effects, looks and last-used settings in every mapping, with the pixels that they gave.

    tests/support/in_gimp.py --window BUILD-OF-THE-RELEASE release tests/release/make_0_2.py

The folder 0.2 came from commit 5ae66b0 in GIMP 3.0, and is never made again.
"""

import shutil
from pathlib import Path

import numpy as np
from PIL import Image

from dialog_driver import run_dialog
from gimp_kit import Gimp, call, dither, new_layer, read, save
from release_kit import CASES_0_2, FILES_0_2, SIDE, subject, visible


def keep(name, pixels):
    assert not (FILES_0_2 / name).exists()
    Image.fromarray(visible(pixels)).save(FILES_0_2 / name, optimize=True)


def test_effects():
    image = Gimp.Image.new(SIDE * len(CASES_0_2), SIDE, Gimp.ImageBaseType.RGB)
    for number, (case, settings) in enumerate(CASES_0_2.items()):
        layer = new_layer(subject(case), image)
        layer.set_name(case)
        layer.set_offsets(SIDE * number, 0)
        dither(layer, output="effect", **settings)
        if "empty" in case:
            effect, = layer.get_filters()
            effect.get_config().set_property("ramps", "")
            effect.update()
    keep("effects.png", read(Gimp.Layer.new_from_visible(image, image, None)))
    save(image, FILES_0_2 / "effects.xcf")


def test_looks_and_last_settings():
    results = []
    for case, settings in CASES_0_2.items():
        layer = new_layer(subject(case))
        target = dict(image=layer.get_image(), drawables=[layer])
        if "sprite" in case and "empty" not in case:
            target["ramps"] = call("plug-in-dapple-ramps", **target, **settings)
        assert run_dialog("plug-in-dapple", lambda dialog: dialog.press("OK"), **target,
                          **settings).accepted
        results.append(read(layer))
        [last] = Path(Gimp.directory(), "plug-in-settings").glob("*plug-in-dapple.last")
        shutil.copy(last, FILES_0_2 / f"{case}.last")
        shutil.copy(Path(Gimp.directory(), "dapple", "last.dapple"), FILES_0_2 / f"{case}.dapple")
    keep("dialog.png", np.hstack(results))
