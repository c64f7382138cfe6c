# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Saves a release's calls, settings and effects, with the pixels that it made of them.

    tests/support/in_gimp.py --window BUILD-OF-THE-RELEASE release tests/release/make_0_1.py

The folder 0.1 came from commit 4cc0d14 in GIMP 3.0, and is never made again.
"""

import json
from pathlib import Path

import pytest
from PIL import Image

from dialog_driver import Dialog, run_dialog
from gimp_kit import Gimp, call, new_layer, read, save, wait_for
from release_kit import EFFECTS, FILES, PROCEDURES, SETTINGS, Stage, image_with_effects, picture

OWN = {
    "plug-in-dapple": {"output": "new-layer"},
    "plug-in-dapple-batch": {"input": "@FOLDER@/in", "output-folder": "@FOLDER@/out",
                             "format": "png", "recursive": True, "overwrite": True},
    "plug-in-dapple-compare": {"palettes": "gameboy; cga-1", "size": 96, "sample-merged": True},
    "plug-in-dapple-fade": {"frames": 3, "to": "light"},
    "plug-in-dapple-scene": {"output": "new-layer", "fog-color": "light", "camera-x": 1.5},
}
FOG = {"fog-start": 0.125, "fog-end": 0.75}
VARIABLES = {"run-mode": "RUN-NONINTERACTIVE", "image": "image", "drawables": "layers",
             "depth": "depth", "position": "-1", "normal": "-1", "material-map": "-1"}
HEAD = "".join(f";{line[1:]}" for line in Path(__file__).read_text().splitlines(True)[:2])


def in_scheme(value):
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if str(value).startswith("@FOLDER@"):
        return f'(string-append folder "{value.removeprefix("@FOLDER@")}")'
    return json.dumps("" if value is None else value)


def keep(name, pixels):
    assert not (FILES / name).exists()
    Image.fromarray(pixels).save(FILES / name, optimize=True)


@pytest.mark.parametrize("procedure", PROCEDURES)
def test_call(procedure, tmp_path):
    values = SETTINGS | OWN[procedure] | FOG
    words = [VARIABLES.get(spec.name) or in_scheme(values.get(spec.name, spec.get_default_value()))
             for spec in Gimp.get_pdb().lookup_procedure(procedure).get_arguments()]
    rows = [" ".join(words[start:start + 8]) for start in range(0, len(words), 8)]
    script = HEAD + "\n(" + "\n  ".join([procedure, *rows]) + ")\n"
    stage = Stage(tmp_path)
    stage.run_script(script)
    keep(f"{procedure}.scm.png", stage.result(procedure))
    (FILES / f"{procedure}.scm").write_text(script)


@pytest.mark.parametrize("procedure", PROCEDURES)
def test_settings(procedure, tmp_path):
    def act(dialog):
        dialog.press("OK")
        if "batch" in procedure:
            wait_for(lambda: (new := Dialog()).window != dialog.window and new).press("Close")

    values = {name: value.replace("@FOLDER@", str(tmp_path)) if isinstance(value, str) else value
              for name, value in (SETTINGS | OWN[procedure]).items()}
    stage = Stage(tmp_path)
    assert run_dialog(procedure, act, **stage.arguments(procedure), **values).accepted
    keep(f"{procedure}.last.png", stage.result(procedure))
    [saved] = Path(Gimp.directory(), "plug-in-settings").glob(f"*{procedure}.last")
    (FILES / saved.name).write_text(saved.read_text().replace(str(tmp_path), "@FOLDER@"))


def test_effects():
    image = image_with_effects(EFFECTS)
    keep("effects.png", read(Gimp.Layer.new_from_visible(image, image, None)))
    save(image, FILES / "effects.xcf")


def test_extraction():
    layer = new_layer(picture())
    (FILES / "extracted.hex").write_text(call(
        "plug-in-dapple-palette-extract", image=layer.get_image(), drawables=[layer], count=5))
