# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The manual's Godot project. With DAPPLE_UPDATE=1, its picture is made again."""

import os
import runpy
import shutil

import pytest

from engines import ENGINES, HOSTS
from gimp_kit import CHECKOUT, call, decode, dithered


@pytest.mark.skipif("compatibility" not in os.environ.get("DAPPLE_ENGINES", ""),
                    reason="build-aux/test-engines runs Godot")
def test_the_game_shows_what_dapple_makes_of_its_screenshot(tmp_path):
    shutil.copytree(CHECKOUT / "docs" / "godot", tmp_path, dirs_exist_ok=True)
    shutil.copy(HOSTS / "example.gd", tmp_path / "main.gd")
    call("plug-in-dapple-shader", palette="endesga-32", output_folder=tmp_path / "look")
    ENGINES["compatibility"][1](tmp_path)

    plain, shown, faded = (decode(tmp_path / f"{name}.png")
                           for name in ("plain", "dithered", "faded"))
    assert (shown == dithered(plain, palette="endesga-32", mapping="color")).all()

    if os.environ.get("DAPPLE_UPDATE"):
        figures = runpy.run_path(str(CHECKOUT / "tests" / "pictures" / "make_figures.py"))
        figures["save_figure"]("shader.png", {
            "As Godot draws it": plain, "Through the shader": shown, "fade 0.5": faded}, 2, 3)
