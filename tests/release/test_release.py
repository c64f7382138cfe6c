# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""What the first release took and saved still gives the pixels that it gave."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from gimp_kit import HOLLOW, Gimp, Refused, call, decode, load, read
from release_kit import EFFECTS, FILES, PROCEDURES, SETTINGS, Stage, image_with_effects


@pytest.mark.parametrize("procedure", PROCEDURES)
def test_positional_call(procedure, tmp_path):
    stage = Stage(tmp_path)
    stage.run_script((FILES / f"{procedure}.scm").read_text())
    assert_array_equal(stage.result(procedure), decode(FILES / f"{procedure}.scm.png"))


def test_positional_calls_for_palettes(tmp_path):
    Stage(tmp_path).run_script(f"""
        (define (expect result text) (if (not (equal? (car result) text)) (error (car result))))
        (expect (plug-in-dapple-palette-colors "hollow") "{HOLLOW}")
        (expect (plug-in-dapple-palette-extract image layers 5)
                "{(FILES / "extracted.hex").read_text()}")
        (plug-in-dapple-palette-import "hollow" "Released")""")
    palette = Gimp.Palette.get_by_name("Released")
    assert palette.get_color_count() == 4
    palette.delete()


@pytest.mark.parametrize("procedure", PROCEDURES)
def test_saved_settings(procedure, tmp_path):
    [released] = FILES.glob(f"*{procedure}.last")
    saved = Path(Gimp.directory(), "plug-in-settings", released.name)
    saved.parent.mkdir(exist_ok=True)
    saved.write_text(released.read_text().replace("@FOLDER@", str(tmp_path)))
    stage = Stage(tmp_path)
    call(procedure, run_mode=Gimp.RunMode.WITH_LAST_VALS, **stage.arguments(procedure))
    assert_array_equal(stage.result(procedure), decode(FILES / f"{procedure}.last.png"))


def test_settings_saved_by_hand_become_a_look_once(tmp_path):
    name, procedure = "Saved Settings of Dapple 0.1", "plug-in-dapple"
    [released] = FILES.glob(f"*{procedure}.last")
    saved = Path(Gimp.directory(), "plug-in-settings", released.with_suffix(".default").name)
    saved.parent.mkdir(exist_ok=True)
    saved.write_text(released.read_text())
    stage = Stage(tmp_path)
    call(procedure, look=name, output="new-layer", **stage.arguments(procedure))
    Path(Gimp.directory(), "dapple", "looks", f"{name}.dapple").unlink()
    assert_array_equal(stage.result(procedure), decode(FILES / f"{procedure}.last.png"))
    with pytest.raises(Refused, match="no look"):
        call(procedure, look=name, **stage.arguments(procedure))


def test_saved_effects():
    """Those of the first mixer open as `color`."""
    image = load(FILES / "effects.xcf")
    mixed = image_with_effects([case | {"mapping": "color"} for case in EFFECTS])
    now, today = (np.hsplit(read(Gimp.Layer.new_from_visible(each, each, None)), len(EFFECTS))
                  for each in (image, mixed))
    then = np.hsplit(decode(FILES / "effects.png"), len(EFFECTS))
    assert_array_equal(now, [then[0], today[1], then[2], *today[3:]])
    config = image.get_layers()[-1].get_filters()[0].get_config()
    expected = SETTINGS | {"palette": "custom", "colors": SETTINGS["palette"]}
    assert {name: config.get_property(name) for name in expected} == expected
