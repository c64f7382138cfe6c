# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Real art and reported cases from ../shared, at a script's defaults."""

import runpy

import numpy as np
import pytest

from batch_kit import batch, visible
from gimp_kit import call, colors, decode, load, read


@pytest.fixture
def case(shared, tmp_path):
    def convert(name, **arguments):
        source = shared / "cases" / name
        batch(source, tmp_path, overwrite=True, **arguments)
        return tmp_path / f"{source.stem}.png"
    return convert


def pairs_of_colors(source, result):
    return len(np.unique(np.dstack([visible(source), visible(result)]).reshape(-1, 8), axis=0))


@pytest.mark.parametrize("palette", ["pico-8", "db32", "endesga-32"])
def test_animations_do_not_flicker(palette, shared, tmp_path):
    batch(shared / "game" / "frames", tmp_path, palette=palette)
    flicker = runpy.run_path(shared / "game" / "flicker.py")["flicker"]
    figures = flicker(shared / "game" / "frames", tmp_path)
    print(figures)
    assert len(figures) == 2 and max(figures.values()) <= 1


def test_tiles_share_their_grass(shared, tmp_path):
    batch(shared / "game" / "tiles", tmp_path, palette="endesga-32")
    grass = decode(shared / "game" / "tiles" / "obstacle_grass.png")[0, 0]
    where = (decode(shared / "game" / "tiles" / "obstacle_edge.png") == grass).all(axis=2)
    plain = decode(tmp_path / "obstacle_grass.png")
    assert len(colors(plain)) == 1
    assert (decode(tmp_path / "obstacle_edge.png")[where] == plain[0, 0]).all(axis=1).mean() > 0.95


def test_a_glow_keeps_its_cover(shared, tmp_path):
    batch(shared / "game" / "glow", tmp_path, palette="endesga-32")
    before, after = (decode(folder / "ghostflame-0.png")[..., 3].mean() / 255
                     for folder in (shared / "game" / "glow", tmp_path))
    assert after == pytest.approx(before, abs=0.02)


@pytest.mark.parametrize("name, arguments", [
    ("keyed-sprite.png", dict(look="GB Studio sprite")),
    ("keyed-sprite.png", dict(look="GB Studio sprite", machine="gb-studio")),
    ("legal-nes.png", dict(machine="nes")),
    ("legal-mega-drive.png", dict(machine="mega-drive"))])
def test_finished_art_is_unchanged(name, arguments, case, shared):
    assert (decode(case(name, **arguments)) == decode(shared / "cases" / name)).all()


@pytest.mark.parametrize("name, arguments", [
    ("gb-studio-background.png", dict(machine="gb-studio")),
    ("mega-drive-off-level.png", dict(machine="mega-drive")),
    ("swap-near.png", dict(source_palette="202060 3850b0 6890e8 b8d8f8", palette="gameboy"))])
def test_flat_art_stays_solid(name, arguments, case, shared):
    source, result = decode(shared / "cases" / name), decode(case(name, **arguments))
    assert pairs_of_colors(source, result) == len(colors(source)) == len(colors(result))


def test_grey_is_no_ink(case):
    assert colors(decode(case("grey.png", palette="ffffff 000000 ff0000"))) == {"000000", "ffffff"}


def test_a_noisy_key_leaves_no_fringe(case, shared):
    result = decode(case("near-key.png", palette="pico-8", key_color="ff00ff"))
    source = decode(shared / "cases" / "near-key.png")
    assert ((result[..., 3] > 0) == (source[..., 2] < 200)).all()
    assert not colors(result[result[..., 3] > 0][None]) & {"ff77a8", "29adff", "83769c"}


@pytest.mark.parametrize("name", ["enlarged-jpeg.jpg", "enlarged-2.5.png"])
@pytest.mark.parametrize("arguments", [dict(width=32), dict(reducer="grid")])
def test_enlarged_art_comes_back(name, arguments, case, shared):
    assert (decode(case(name, palette="pico-8", **arguments))
            == decode(shared / "cases" / "enlarged-original.png")).all()


def test_a_sheet_with_a_margin_gives_equal_frames(shared):
    image = load(shared / "cases" / "sheet-with-margin.png")
    frames = call("plug-in-dapple-new-image", image=image, drawables=image.get_layers(),
                  palette="pico-8", cell_width=16, cell_height=16, cell_margin=2, cell_spacing=1,
                  cells_as_frames=True).get_layers()
    assert len(frames) == 6
    assert all((visible(read(frame)) == visible(read(frames[0]))).all() for frame in frames)
