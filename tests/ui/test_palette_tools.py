# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The swatches, the colours that the picture chooses, and the gallery's list."""

from pathlib import Path

import numpy as np

from dialog_driver import Atspi, children, xdotool
from gimp_kit import Gimp, call, colors, dithered, flat, new_layer, read, wait_for
from preview_kit import await_label, await_preview, await_text, run, sprite


def click_swatch(dialog, number, count, key):
    dialog.point_at("Swatches", across=(number + 0.5) / count)
    xdotool("keydown", key, "click", 1, "keyup", key)


def await_swatch(dialog, part):
    def description():
        dialog["Swatches"].clear_cache()
        return dialog["Swatches"].get_description()

    wait_for(lambda: part in description(), f"“{part}”")


def captions(dialog):
    return [Atspi.Text.get_text(card, 0, -1) for card in children(dialog["Palette gallery"])]


def test_swatches_count_switch_and_move():
    pixels = np.hstack([flat("ff0000", 6, 8), flat("0000ff", 2, 8)])
    palette = "ff0000 0000ff 00ff00 000080"
    without_blue = dithered(pixels, palette=palette, mapping="color", skip_colors="0000ff")
    layer = new_layer(pixels)

    def act(dialog):
        await_swatch(dialog, "000080\nNot used")
        click_swatch(dialog, 1, 4, "ctrl")
        await_swatch(dialog, "0000ff\nSwitched off")
        await_preview(dialog, without_blue)
        xdotool("key", "space")
        await_swatch(dialog, "0000ff\n16 pixels (25.0%)")

        dialog.point_at("Swatches", across=0.1)
        xdotool("mousedown", 1)
        dialog.point_at("Swatches", across=0.6)
        xdotool("mouseup", 1)
        await_text(dialog, "Palette", "0000ff 00ff00 ff0000 000080")
        xdotool("key", "shift+Right")
        await_text(dialog, "Palette", "0000ff 00ff00 000080 ff0000")

        dialog.point_at("Swatches", across=0.1)
        xdotool("click", 3)
        dialog.click("Switch off")
        await_preview(dialog, without_blue)
        dialog.press("OK")

    run(layer, act, palette=palette, mapping="color")
    assert "0000ff" not in colors(read(layer))


def test_a_photograph_chooses_colours_round_the_locked_ones():
    layer = new_layer(sprite())
    image = layer.get_image()

    def extract(**arguments):
        return call("plug-in-dapple-palette-extract", image=image, drawables=[layer],
                    method="dither", keep="ff77a8", **arguments)

    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 16, 16, 16)
    best, taken = extract(count=5, **{"from": "pico-8"}), extract(count=4, selection=True)
    assert "ff77a8" in taken and taken != extract(count=4)

    def ask(dialog, tool, count):
        dialog.press(tool)
        await_label(dialog, "1 locked colour")
        dialog.set("Colours at most", count)

    def act(dialog):
        click_swatch(dialog, 14, 16, "shift")
        ask(dialog, "Keep the best colours for this picture", 5)
        dialog.press("Selection only")
        dialog.press("Keep")
        dialog.turn_to("Colours")
        skipped = set(dialog.text("Skip colours").split())
        assert len(skipped) == 11 and not skipped & set(best.split())

        ask(dialog, "Take colours from the picture", 4)
        dialog.press("Take")
        await_text(dialog, "Palette", taken)
        wait_for(lambda: "colour" in dialog.chosen("Mapping").lower(), "the mixer")
        assert not dialog.find("Skip colours")

        dialog.press("Undo")
        await_text(dialog, "Palette", "pico-8")
        assert set(dialog.text("Skip colours").split()) == skipped
        dialog.press("Cancel")

    run(layer, act, palette="pico-8")


def test_the_outline_and_the_background_are_chosen_by_a_click():
    pixels = flat("000000", 8, 8, alpha=0)
    pixels[2:6, 2:6] = 255
    expected = dithered(pixels, palette="pico-8", mapping="color", outline="outside",
                        outline_color="shade", background="29adff")

    def act(dialog):
        dialog.turn_to("Edges")
        dialog.choose("Outline", "Outside")
        dialog.press("Choose the outline’s colour")
        dialog.press("A shade of the colour beside it")
        dialog.press("Choose the background")
        dialog.press("29adff")
        await_preview(dialog, expected)
        dialog.press("Cancel")

    run(new_layer(pixels), act, palette="pico-8", mapping="color")


def test_gallery_has_favourites_widens_and_lists_nothing_empty():
    folder = Path(Gimp.directory(), "dapple")
    (folder / "palettes").mkdir(parents=True, exist_ok=True)
    (folder / "palettes/Bare.gpl").write_text("GIMP Palette\n")
    (folder / "favourites.txt").write_text("hollow\r\ngone\r\n")
    empty = Gimp.Palette.new("Nothing yet")

    def width(dialog):
        left, _, right, _ = dialog.box("Palette gallery")
        return right - left

    def act(dialog):
        before = captions(dialog)
        assert "★ Hollow" in before and not {"Bare", "Nothing yet"} & set(before)
        dialog.press("Favourite")
        after = ["★ PICO-8" if caption == "PICO-8" else caption for caption in before]
        wait_for(lambda: captions(dialog) == after, "the star")

        narrow = width(dialog)
        xdotool("getactivewindow", "windowsize", 1900, 690)
        wait_for(lambda: width(dialog) >= narrow + 200, "two more columns")
        xdotool("getactivewindow", "windowsize", 1300, 690)
        wait_for(lambda: width(dialog) == narrow, "two columns")

        dialog.press("Only favourites")
        wait_for(lambda: captions(dialog) == ["★ Hollow", "★ PICO-8"], "the favourites")
        dialog.press("Favourite")
        wait_for(lambda: captions(dialog) == ["★ Hollow"], "one favourite")
        dialog.press("Cancel")

    try:
        run(new_layer(sprite()), act, palette="pico-8")
        assert (folder / "favourites.txt").read_text().split() == ["hollow", "gone"]
    finally:
        empty.delete()
        (folder / "favourites.txt").unlink()
        (folder / "palettes/Bare.gpl").unlink()
