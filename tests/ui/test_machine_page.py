# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The page for old machines, in the real window."""

import numpy as np

from dialog_driver import Role, State, descendants, run_dialog, xdotool
from gimp_kit import PHOTOS, Gimp, call, decode, new_layer, read, wait_for
from preview_kit import await_label

CHANGED, SPARED = (255, 0, 102), (0, 255, 77)


def shows(dialog, color):
    return (np.abs(dialog.pixels("Preview")[..., :3].astype(int) - color) <= 1).all(axis=2).any()


def choose_machine(dialog, name):
    dialog.turn_to("Machine")
    # The tab has the same name.
    dialog.known["Machine"] = wait_for(lambda: next(
        (box for box in descendants(dialog.window, State.SHOWING, roles=[Role.COMBO_BOX])
         if box.get_name() == "Machine"), None))
    dialog.choose("Machine", name)


def test_a_painted_figure_at_the_defaults():
    y, x = np.indices((30, 30))
    ball = np.dstack([240 - 4 * y, 120 - 3 * x, 60 + x, 255 * (np.hypot(x - 15, y - 15) < 13)])
    layer = new_layer(ball.astype(np.uint8))
    image = layer.get_image()
    before = {other.get_id() for other in Gimp.get_images()}

    def act(dialog):
        choose_machine(dialog, "Game Boy")
        await_label(dialog, "of 256 tiles")
        await_label(dialog, "Sprite, ")
        dialog.choose("Purpose", "Screen")
        wait_for(lambda: "multiples of 8" in " ".join(dialog.errors()), "the size's remedy")
        dialog.choose("Purpose", "Automatic")
        dialog.choose("Machine", "SNES")
        await_label(dialog, "of 1024 tiles")
        await_label(dialog, "“Palette” is ignored")
        assert sum("chooses its own colours" in label for label in dialog.labels()) == 1
        dialog.press("OK")

    run_dialog("plug-in-dapple", act, image=image, drawables=[layer], palette="gameboy")
    made, = (other for other in Gimp.get_images() if other.get_id() not in before)
    scripted = call("plug-in-dapple-new-image", image=image, drawables=[layer], machine="snes")
    assert np.array_equal(read(made.get_layers()[0]), read(scripted.get_layers()[0]))


def test_from_a_photograph_to_the_files(tmp_path):
    layer = new_layer(decode(PHOTOS / "astronaut.png")[:250, :250])
    image = layer.get_image()
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 102, 14, 46, 59)
    before = {other.get_id() for other in Gimp.get_images()}

    def act(dialog):
        choose_machine(dialog, "GB Studio, colour")
        wait_for(lambda: "multiples of 8" in " ".join(dialog.errors()), "the size's remedy")
        assert dialog.chosen("Output") == "New image" and not dialog.is_sensitive("OK")

        dialog.press("Fit to the screen, 160 × 144")
        await_label(dialog, "Screen, 192 of 192 tiles")
        await_label(dialog, "chooses its own colours")
        wait_for(lambda: shows(dialog, CHANGED), "the changed tiles")

        dialog.press("Spare the selection")
        wait_for(lambda: dialog.text("Spared area") == "64 0 32 40", "the selection's tiles")
        wait_for(lambda: shows(dialog, SPARED), "the line round them")
        dialog.point_at("Preview", 0.51, 0.5)
        xdotool("click", 1)
        wait_for(lambda: dialog.text("Spared area").endswith("; 80 72 8 8"), "the clicked tile")

        dialog.press("Lock sub-palette 1")
        locks = wait_for(lambda: dialog.text("Locked sub-palettes"), "the lock")
        wait_for(lambda: dialog.is_sensitive("Save the Files..."), "the result")
        dialog.press("Changed tiles")
        wait_for(lambda: not shows(dialog, CHANGED), "the marks to go")

        spare = dialog.text("Spared area")
        dialog.click("Save the Files...")
        wait_for(lambda: dialog.find("Save"), "the chooser")
        xdotool("key", "ctrl+a", "type", f"{tmp_path}/title.png")
        xdotool("key", "Return")  # A click may only close the list of completions.
        await_label(dialog, "Saved: title.png, title.hex, title.mono.png")
        dialog.press("OK")
        return spare, locks

    spare, locks = run_dialog("plug-in-dapple", act, image=image, drawables=[layer]).seen
    made, = (other for other in Gimp.get_images() if other.get_id() not in before)
    scripted = call("plug-in-dapple-new-image", image=image, drawables=[layer], width=160,
                    height=144, fit="crop", machine="gb-studio-color", spare=spare,
                    sub_palettes=locks)

    assert locks == "; " + " ".join((tmp_path / "title.hex").read_text().split()[4:8])
    assert np.array_equal(read(made.get_layers()[0]), decode(tmp_path / "title.png"))
    assert np.array_equal(read(made.get_layers()[0]), read(scripted.get_layers()[0]))
