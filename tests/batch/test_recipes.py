# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The recipes in docs/scripting.md and docs/game.md, run as they are printed."""

import re
import subprocess

import numpy as np
import pytest
from PIL import Image

from batch_kit import PICO_8, chunks, indices, listing, put
from gimp_kit import CHECKOUT, HOLLOW, Gimp, colors, decode, dithered, load, new_layer, noise, save

PAGES = "".join((CHECKOUT / "docs" / name).read_text() for name in ("scripting.md", "game.md"))
RECIPES = re.findall(r"^```(\w+)\n(.*?)^```$", PAGES, re.MULTILINE | re.DOTALL)
HERO = noise(16, 16)


def recipes(language):
    return [code for kind, code in RECIPES if kind == language]


@pytest.fixture
def game(tmp_path):
    put(tmp_path / "sprites/hero.png", HERO)
    put(tmp_path / "sprites/bat-sheet.png", np.tile(noise(30, 30), (1, 2, 1)))
    put(tmp_path / "renders/0001.png", noise(100, 200))
    save(new_layer(HERO, new_layer(HERO).get_image()).get_image(), tmp_path / "walk.xcf")
    return tmp_path


def run_gimp(interpreter, commands, folder):
    subprocess.run(["gimp-console", "-i", f"--batch-interpreter={interpreter}", "--quit",
                    *(word for command in commands for word in ("-b", command))],
                   cwd=folder, check=True)


def test_no_language_is_left_out():
    assert {kind for kind, _ in RECIPES} == {"sh", "scheme", "ini", "make", "python"}


def test_shell(game):
    subprocess.run(["sh", "-ec", "".join(recipes("sh"))], cwd=game, check=True)
    assert (decode(game / "out/hero.png") == dithered(HERO, palette="gameboy")).all()


def test_scheme(game):
    run_gimp("plug-in-script-fu-eval", recipes("scheme"), game)
    out = game / "out"
    assert listing(out) == [
        "device/hero.png", "fade.gif",
        "frames/walk-001.png", "frames/walk-002.png", "gameboy/hero.png", "hollow/hero.png",
        "lava/hero.png", "measured/hero.png", "nes/0001.chr", "nes/0001.hex", "nes/0001.nam",
        "nes/0001.pal", "nes/0001.png", "pico-8/hero.png", "sheets/bat-sheet.png",
        "small/0001.png", "walk.xcf"]
    assert decode(out / "small/0001.png").shape == (48, 25, 4)
    assert (indices(out / "device/hero.png") == indices(out / "measured/hero.png")).all()
    assert chunks(out / "device/hero.png")["PLTE"].hex(" ", 3).endswith("00ff00 ff0000 ffff00")
    assert chunks(out / "frames/walk-001.png")["tRNS"] == b"\0"
    assert chunks(out / "pico-8/hero.png")["PLTE"] == bytes.fromhex(PICO_8)
    assert np.array_equal(*np.hsplit(indices(out / "sheets/bat-sheet.png"), 2))
    assert (indices(out / "lava/hero.png") == indices(out / "gameboy/hero.png")).all()
    assert load(out / "walk.xcf").get_base_type() == Gimp.ImageBaseType.INDEXED
    assert Image.open(out / "fade.gif").n_frames == 6


def test_make(game):
    (game / "Makefile").write_text("".join(recipes("make")))
    (game / "game.dapple").write_text("".join(recipes("ini")))
    for name in "hero/a.png", "hero/a_normal.png", "tiles/a.png", "sketches/a.png":
        put(game / "art" / name, HERO)
    subprocess.run(["make"], cwd=game, check=True)
    assert listing(game / "build") == ["art.stamp", "hero/a.png", "hero/a_normal.png",
                                       "tiles/a.png"]
    assert (decode(game / "build/hero/a_normal.png") == HERO).all()
    subprocess.run(["make", "--question"], cwd=game, check=True)


def test_python(game):
    run_gimp("python-fu-eval", recipes("python"), game)
    assert colors(decode(game / "out/python/hero.png")) == set(HOLLOW.split())
