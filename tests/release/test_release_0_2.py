# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""What release 0.2 saved, in every mapping, still gives the pixels that it gave."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from gimp_kit import Gimp, decode, dither, dithered, load, new_layer, read, save
from release_kit import CASES_0_2, FILES_0_2, SUCCESSORS, subject, visible


def cut(strip):
    return dict(zip(CASES_0_2, np.hsplit(visible(strip), len(CASES_0_2))))


def expected(case, name, **settings):
    """Ramps that were not stored are found anew, by an analysis that may have been corrected."""
    was_picked = name == "dialog.png" and CASES_0_2[case]["mapping"] == "auto"
    if "empty" in case or was_picked:
        return visible(dithered(subject(case), **CASES_0_2[case] | dict(mapping="sprite"),
                                **settings))
    return cut(decode(FILES_0_2 / name))[SUCCESSORS.get(case, case)]


@pytest.fixture(scope="module")
def effects():
    image = load(FILES_0_2 / "effects.xcf")
    pixels = read(Gimp.Layer.new_from_visible(image, image, None))
    image.delete()
    return cut(pixels)


@pytest.mark.parametrize("case", CASES_0_2)
def test_effect(case, effects):
    assert_array_equal(effects[case], expected(case, "effects.png", lines=0.0))


def test_effects_are_saved_again_in_todays_words(effects, tmp_path):
    save(load(FILES_0_2 / "effects.xcf"), tmp_path / "again.xcf")
    image = load(tmp_path / "again.xcf")
    assert_array_equal(visible(read(Gimp.Layer.new_from_visible(image, image, None))),
                       np.hstack(list(effects.values())))
    for layer in image.get_layers():
        settings = CASES_0_2[SUCCESSORS.get(layer.get_name(), layer.get_name())]
        config = layer.get_filters()[0].get_config()
        assert config.get_property("mapping") == settings["mapping"]
        assert config.get_property("lines") == (0 if settings["mapping"] == "sprite" else 0.5)
    choice = Gimp.param_spec_choice_get_choice(config.find_property("mapping"))
    assert choice.list_nicks() == ["auto", "ramp", "color", "sprite"]


@pytest.mark.parametrize("case", CASES_0_2)
def test_look(case):
    assert_array_equal(visible(dithered(subject(case), look=FILES_0_2 / f"{case}.dapple")),
                       expected(case, "dialog.png"))


@pytest.mark.parametrize("case", CASES_0_2)
def test_last_settings(case):
    saved = Path(Gimp.directory(), "plug-in-settings", "GimpProcedureConfigRun-plug-in-dapple.last")
    saved.parent.mkdir(exist_ok=True)
    saved.write_text((FILES_0_2 / f"{case}.last").read_text())
    layer = new_layer(subject(case))
    dither(layer, run_mode=Gimp.RunMode.WITH_LAST_VALS)
    assert_array_equal(visible(read(layer)), expected(case, "dialog.png"))
