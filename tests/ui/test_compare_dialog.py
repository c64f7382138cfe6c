# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Choosing the palettes of a contact sheet."""

from pathlib import Path

from dialog_driver import State, has, run_dialog
from gimp_kit import BW, Gimp, colors, new_layer, noise, read, wait_for


def test_ticks_and_text_make_one_list():
    path = Path(Gimp.directory(), "dapple", "palettes", "my_<b>.hex")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(BW)
    empty = path.with_name("empty.gpl")
    empty.write_text("GIMP Palette\nName: empty\n")
    layer = new_layer(noise(8, 8))

    def act(dialog):
        assert dialog["my_<b>"] and not dialog.find("empty")
        dialog.set("Palettes", "hollow; pico8")
        wait_for(lambda: any("pico-8" in error for error in dialog.errors()))
        assert not dialog.is_sensitive("OK")
        dialog.set("Palettes", "hollow; pico-8")
        wait_for(lambda: has(dialog["PICO-8"], State.CHECKED))
        dialog.press("Hollow")
        dialog.press("my_<b>")
        wait_for(lambda: dialog.text("Palettes") == f"pico-8; {path}")
        dialog.press("OK")

    try:
        sheet = run_dialog("plug-in-dapple-compare", act, image=layer.get_image(),
                           drawables=[layer]).value
    finally:
        path.unlink()
        empty.unlink()
    assert [card.get_name() for card in sheet.get_layers()] == [
        "Original", "PICO-8", "my_<b>", "Backdrop"]
    assert colors(noise(8, 8)) <= colors(read(sheet.get_layers()[0]))
    assert colors(read(sheet.get_layers()[-1])) == {"505050"}
    assert not sheet.delete(), "an image that is on display cannot be deleted"
