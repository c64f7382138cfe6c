# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Looks, undo and redo in the real window."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from dialog_driver import Dialog, run_dialog, xdotool
from gimp_kit import BW, CHECKOUT, Gimp, call, decode, dithered, new_layer, noise, read, wait_for
from preview_kit import await_label, await_preview, await_text, run, sprite

NAME = "Wald & %s_猫"


@pytest.fixture
def looks():
    folder = Path(Gimp.directory(), "dapple", "looks")
    folder.mkdir(parents=True, exist_ok=True)
    yield folder
    shutil.rmtree(folder)


def pick(dialog, item):
    xdotool("key", "alt+k")
    dialog.click(item)


def test_a_tuned_look_gives_the_same_pixels_in_the_batch_and_a_script(looks, tmp_path):
    palette, layer = tmp_path / "ours.hex", new_layer(sprite())
    palette.write_text("102030\n805040\nc0a070\nf0f0e0\n4060c0\n")
    (tmp_path / "in").mkdir()
    Image.fromarray(sprite()).save(tmp_path / "in/a.png")

    def tune(dialog):
        dialog.set("Palette", str(palette))
        dialog.set("Threshold", 0.4)
        dialog.turn_to("Grid")
        dialog.set("Pixel size", 2)
        pick(dialog, "Save Look...")
        dialog.set("Name", "a/b")
        wait_for(dialog.errors)
        assert not dialog.is_sensitive("Save")
        dialog.set("Name", NAME)
        dialog.press("Save")
        wait_for(lambda: dialog["Looks"].get_description() == NAME)
        dialog.press("OK")

    def batch(dialog):
        pick(dialog, "Last Used in the Main Dialog")
        await_text(dialog, "Palette", "102030 805040 c0a070 f0f0e0 4060c0")
        dialog.press("OK")
        progress = wait_for(lambda: (other := Dialog()).window != dialog.window and other)
        await_label(progress, "1 file was written.")
        progress.press("Close")

    assert run(layer, tune).accepted
    assert (read(layer) == dithered(sprite(), palette=palette, threshold=0.4, pixel_size=2)).all()
    palette.unlink()

    run_dialog("plug-in-dapple-batch", batch, input=tmp_path / "in", contrast=0.5,
               output_folder=tmp_path / "dialog")
    call("plug-in-dapple-batch", input=tmp_path / "in", output_folder=tmp_path / "script",
         look=NAME)
    for folder in "dialog", "script":
        assert (decode(tmp_path / folder / "a.png") == read(layer)).all()


def test_replace_rename_delete_and_a_broken_look(looks):
    (looks / "Old.dapple").write_text("[Dapple Look]\nversion = 1\npalette = cga\n")
    (looks / "Broken.dapple").write_text("[Dapple Look]\nversion = 1\n\npalette = pico8\n")

    def act(dialog):
        pick(dialog, "Broken")
        assert "line 4" in wait_for(dialog.errors)[0] and dialog.text("Palette") == "hollow"
        pick(dialog, "Old")
        await_text(dialog, "Palette", "cga")

        dialog.set("Palette", "nonsense")
        wait_for(dialog.errors)
        xdotool("key", "alt+k")
        assert not dialog.is_sensitive("Save Look...")
        xdotool("key", "Escape")

        dialog.set("Palette", BW)
        wait_for(lambda: dialog["Looks"].get_description() == "Old •")
        pick(dialog, "Save Look...")
        dialog.press("Replace")
        wait_for(lambda: BW in (looks / "Old.dapple").read_text())

        pick(dialog, "Rename Look...")
        dialog.set("Name", "broken")
        assert "Another look" in wait_for(dialog.errors)[0]
        dialog.set("Name", "New")
        dialog.press("Rename")
        wait_for(lambda: {file.stem for file in looks.iterdir()} == {"Broken", "New"})

        pick(dialog, "Delete Look...")
        dialog.press("Delete")
        wait_for(lambda: {file.stem for file in looks.iterdir()} == {"Broken"})
        dialog.press("Cancel")

    run(new_layer(sprite()), act)


def test_a_dropped_look_and_a_dropped_folder(tmp_path):
    look = tmp_path / "Team é.dapple"
    look.write_text("[Dapple Look]\nversion = 1\npalette = cga\nwidth = 8\n")
    Image.fromarray(sprite()).save(tmp_path / "a.png")

    def act(dialog):
        dialog.drop(look, "Palette")
        await_text(dialog, "Palette", "cga")
        wait_for(lambda: dialog["Looks"].get_description() == "Team é")
        assert dialog["Size"].get_description() == "Changed: Width"
        dialog.drop(tmp_path, "Input")
        await_text(dialog, "Input", str(tmp_path))
        wait_for(lambda: dialog.pixels("Actual size").shape[:2] == (16, 16), "the look's size")
        dialog.press("Cancel")

    run_dialog("plug-in-dapple-batch", act)


def test_built_in_looks_reset_undo_and_redo():
    boy, paper = (dithered(sprite(), look=look, cell_width=5) for look in ("Game Boy", "Newsprint"))
    first, plain = dithered(sprite(), brightness=0.5, cell_width=5), dithered(sprite())

    def act(dialog):
        assert not dialog.is_sensitive("Undo")
        assert dialog["Tones"].get_description() == "Changed: Brightness"
        for look, pixels in ("Game Boy", boy), ("Newsprint", paper):
            pick(dialog, look)
            await_preview(dialog, pixels)
        assert "Changed" not in dialog["Tones"].get_description()
        dialog.press("Reset")
        await_preview(dialog, plain)
        for key, pixels, name in [("z", paper, "Newsprint"), ("z", boy, "Game Boy"),
                                  ("z", first, "Looks"), ("y", boy, "Game Boy"),
                                  ("shift+z", paper, "Newsprint")]:
            xdotool("key", f"ctrl+{key}")
            await_preview(dialog, pixels)
            assert dialog["Looks"].get_description() == name

        # A drag is one step, and ends what could be redone.
        dialog.point_at("Threshold", across=0.3, down=0.25)
        xdotool("mousedown", 1, *["mousemove_relative", 20, 0, "sleep", 0.05] * 6, "mouseup", 1)
        wait_for(lambda: dialog.number("Threshold") > 0.6)
        wait_for(lambda: not dialog.is_sensitive("Redo"))
        dialog.press("Undo")
        wait_for(lambda: dialog.number("Threshold") == 0.5)
        await_preview(dialog, paper)
        dialog.press("Cancel")

    run(new_layer(sprite()), act, brightness=0.5, cell_width=5)


def test_what_release_0_1_saved_still_loads():
    """Its Save Settings wrote a file like that of the last values."""
    name = "GimpProcedureConfigRun-plug-in-dapple"
    files = [Path(Gimp.directory(), "plug-in-settings", name + end)
             for end in (".last", ".default")]
    files[0].parent.mkdir(exist_ok=True)
    for file in files:
        shutil.copy(CHECKOUT / "tests/release/0.1" / f"{name}.last", file)

    def act(dialog):
        await_text(dialog, "Palette", "1a1c2c b13e53 38b764 ffcd75")
        dialog.press("Reset")
        await_text(dialog, "Palette", "hollow")
        pick(dialog, "Saved Settings of Dapple 0.1")
        await_text(dialog, "Palette", "1a1c2c b13e53 38b764 ffcd75")
        assert dialog.chosen("Noise type") == "Blue noise" and dialog.number("Threshold") == 0.375
        dialog.press("Cancel")

    try:
        run(new_layer(noise(8, 8)), act, remember=True)
    finally:
        files[0].unlink()
        Path(Gimp.directory(), "dapple", "looks", "Saved Settings of Dapple 0.1.dapple").unlink()
