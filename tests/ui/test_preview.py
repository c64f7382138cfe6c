# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The preview's tools for game art, in the real window."""

from pathlib import Path

import numpy as np
import pytest

from dialog_driver import Atspi, Role, children, clipboard, descendants, run_dialog, xdotool
from gimp_kit import BW, Gimp, call, dithered, flat, new_layer, read, script_fu, wait_for
from preview_kit import await_label, await_preview, run, sprite, zoom

GREY = "737373"


def count(pixels, color):
    return (pixels == list(bytes.fromhex(color))).all(axis=2).sum()


def test_cells_play_beside_their_actual_size():
    sheet = np.hstack([flat("ff0000", 8, 8), flat("00ff00", 8, 8), flat("000000", 8, 8, alpha=0)])

    def act(dialog):
        await_label(dialog, "Result: 2 colours")
        await_label(dialog, "3 cells")
        wait_for(lambda: count(dialog.pixels("Actual size"), "ff0000") == 64, "the sheet at 1x")
        view, side = dialog.pixels("Preview"), 8 * zoom(dialog)
        assert count(view, "00d9ff") == 2 * side, "two lines between the cells"
        assert count(view, GREY) == side * (side - 1), "a solid background"

        dialog.press("Preview options")
        dialog.press("White")
        dialog.press("Lines between cells")
        dialog.set("Frames a second", 2)
        xdotool("key", "Escape")
        wait_for(lambda: count(dialog.pixels("Preview"), "ffffff") == side * side, "white")

        dialog.press("Play")
        for color in "00ff00", "ff0000":
            await_preview(dialog, flat(color, 8, 8))
        wait_for(lambda: dialog.pixels("Actual size").shape[:2] == (16, 16), "one cell at 1x")
        dialog.press("Play")
        await_label(dialog, "3 cells")

        dialog.press("Next picture")
        await_preview(dialog, flat("ff0000", 8, 8))
        dialog.press("Previous picture")
        await_preview(dialog, flat("00ff00", 8, 8))
        dialog.press("Tile")
        await_preview(dialog, flat("00ff00", 24, 24))
        dialog.press("Show the whole sheet")
        await_label(dialog, "3 cells")
        dialog.press("Cancel")

    try:
        run(new_layer(sheet), act, palette="ff0000 00ff00 0000ff", mapping="color", cell_width=8)
    finally:
        Path(Gimp.directory(), "dapple", "preview.ini").unlink(missing_ok=True)


def test_a_sheet_becomes_frames_and_the_copied_call_makes_the_same():
    cells = [flat("ff0000", 8, 8), flat("00ff00", 8, 8)]
    layer = new_layer(np.hstack(cells))

    def act(dialog):
        dialog.turn_to("Grid")
        assert dialog["Cell width"] and not dialog.find("Cells as frames")
        dialog.set("Cell width", 8)
        dialog.press("Cells as frames")
        wait_for(lambda: dialog.chosen("Output") == "New image", "the output")
        dialog.press("Copy as Script-Fu")
        script = wait_for(lambda: "cells-as-frames" in clipboard() and clipboard())
        dialog.press("OK")
        return script

    before = {image.get_id() for image in Gimp.get_images()}
    script_fu(run(layer, act, palette="ff0000 00ff00", mapping="color").seen)
    made = [image for image in Gimp.get_images() if image.get_id() not in before]
    assert np.array_equal([[read(frame) for frame in image.get_layers()] for image in made],
                          [cells[::-1]] * 2)


def test_cropped_layers_play_in_their_places():
    first = new_layer(flat("000000", 8, 8))
    second = new_layer(flat("ffffff", 4, 4), first.get_image())
    second.set_offsets(4, 0)
    second.set_name("Step (400ms)")
    expected = flat(GREY, 8, 8)
    expected[:4, 4:] = 255

    def act(dialog):
        dialog.press("All layers")
        dialog.press("Play")
        await_preview(dialog, expected)
        dialog.press("Cancel")

    run(first, act, palette=BW)


@pytest.mark.parametrize("more", [{}, dict(machine="snes", width=16, height=16)])
def test_the_fade_previews_its_frames_and_opens_them(more):
    layer = new_layer(sprite())
    arguments = dict(image=layer.get_image(), drawables=[layer], palette="pico-8", **more)

    def frames_of(image):
        return [read(frame) for frame in image.get_layers()][::-1]

    frames = frames_of(call("plug-in-dapple-fade", frames=5, to="light", **arguments))

    def act(dialog):
        await_label(dialog, "Frame 3 of 4")
        dialog.set("Frames", 5)
        dialog.choose("Fade to", "The lightest colour")
        await_preview(dialog, frames[2])
        for button, number in ("Next", 3), ("Previous", 2), ("Previous", 1):
            dialog.press(f"{button} picture")
            await_preview(dialog, frames[number])
        dialog.press("OK")

    image = run_dialog("plug-in-dapple-fade", act, frames=4, **arguments).value
    assert np.array_equal(frames_of(image), frames)
    assert not image.delete(), "an image that is on display cannot be deleted"


def test_a_custom_pattern_is_chosen_by_its_picture():
    name = Gimp.patterns_get_list("")[1].get_name()
    expected = dithered(sprite(), pattern="custom", custom_pattern=name)

    def act(dialog):
        dialog.choose("Noise type", "Custom")
        dialog.press("Choose one of GIMP’s patterns")
        dialog.press(name)
        xdotool("key", "Escape")
        await_preview(dialog, expected)
        dialog.press("Cancel")

    run(new_layer(sprite()), act)


def test_the_wheel_scrolls_a_list_and_changes_no_value():
    layer = new_layer(flat("808080", 8, 8))
    ids = new_layer(np.hstack([flat(f"{40 * i:02x}0000", 1, 8) for i in range(7)] +
                              [flat("00ff00", 1, 8)]), layer.get_image())

    def act(dialog):
        dialog.turn_to("Materials")
        page = children(dialog["Materials"])[0]

        def values():
            return ([node.get_current_value()
                     for node in descendants(page, roles=[Role.SPIN_BUTTON])],
                    [Atspi.Selection.get_selected_child(node, 0).get_name()
                     for node in descendants(page, roles=[Role.COMBO_BOX])])

        wait_for(lambda: len(values()[0]) == 16, "the materials")
        before = values()
        bar = descendants(page, roles=[Role.SCROLL_BAR])[-1]
        dialog.point_at("Material map")
        xdotool("click", "--repeat", 40, "--delay", 10, 5)
        wait_for(lambda: bar.get_current_value() > 400, "the list to scroll")
        assert values() == before
        dialog.press("Cancel")

    run_dialog("plug-in-dapple-scene", act, image=layer.get_image(), drawables=[layer],
               material_map=ids)
