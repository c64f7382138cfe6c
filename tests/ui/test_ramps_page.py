# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The Materials page and the automatic mapping, in the real window."""

import os
import signal
from pathlib import Path

import numpy as np

from dialog_driver import Atspi, State, children, clipboard, has, xdotool
from gimp_kit import (PHOTOS, Gimp, call, colors, decode, dithered, flat, new_layer, read,
                      wait_for)
from preview_kit import await_label, await_preview, await_thumbnail, run, shown, zoom

SIZE = 48
RED, GREEN = (232, 85, 60), (78, 153, 72)
PICO_8 = dict(mapping="sprite", palette="pico-8")


def blocks(*tints):
    """Shaded blocks, one under the other, in a black frame."""
    pixels = flat("000000", SIZE, SIZE)
    for block, tint in zip(np.array_split(pixels[4:-4, 4:-4], len(tints)), tints):
        block[..., :3] = np.linspace(0.4, 1, SIZE - 8)[:, None] * tint
    return pixels


def rows(dialog):
    return children(dialog["Materials"])


def ramps(dialog):
    return [row.get_description().split() for row in rows(dialog)]


def chosen(dialog):
    return Atspi.Selection.get_selected_child(dialog["Materials"], 0).get_index_in_parent()


def click_pixel(dialog, x, y):
    left, top, right, bottom = dialog.box("Preview")
    xdotool("mousemove", int((left + right) / 2 + (x + 0.5 - SIZE / 2) * zoom(dialog)),
            int((top + bottom) / 2 + (y + 0.5 - SIZE / 2) * zoom(dialog)), "click", 1)


def choose_pixel(dialog, x, y):
    """Clicks the preview, and gives the number of the material that this chose."""
    before = chosen(dialog)
    click_pixel(dialog, x, y)
    wait_for(lambda: chosen(dialog) != before, "another material")
    return chosen(dialog)


def click_color(dialog, color):
    left, top = dialog.box("Colours for the ramp")[:2]
    places = wait_for(lambda: np.argwhere(
        (dialog.pixels("Colours for the ramp") == list(bytes.fromhex(color))).all(axis=2)).tolist())
    y, x = np.median(places, axis=0).astype(int)
    xdotool("mousemove", left + x, top + y, "click", 1)


def await_ramp_with(dialog, color):
    wait_for(lambda: any(color in ramp for ramp in ramps(dialog)), f"a ramp with {color}")


def text_of(dialog):
    dialog.press("Show the ramps as text")
    text = wait_for(lambda: dialog.text("Ramps as text"))
    dialog.press("Show the ramps as text")
    return text


def test_every_edit_needs_only_the_mouse():
    pixels = blocks(RED, GREEN)
    layer, found = new_layer(pixels), dithered(pixels, **PICO_8)

    def act(dialog):
        xdotool("mousemove", 0, 0)
        await_preview(dialog, found)
        assert dialog.chosen("Mapping") == "Automatic: sprite"
        first = ramps(dialog)

        click_pixel(dialog, 24, 12)
        wait_for(lambda: "ff004d" in ramps(dialog)[chosen(dialog)], "the red material")
        green = choose_pixel(dialog, 24, 36)
        assert "008751" in first[green]
        await_preview(dialog, found)

        def is_lit():
            view = dialog.pixels("Preview")
            times = int(zoom(dialog))
            top, left = ((side - SIZE * times) // 2 + times // 2 for side in view.shape[:2])
            kept = (view[top::times, left::times][:SIZE, :SIZE] == found[..., :3]).all(axis=2)
            return kept[24:44, 4:44].all() and not kept[4:24, 24:44].any()

        dialog.point_at(f"Material {green + 1}")
        wait_for(is_lit, "the green block alone")

        click_color(dialog, "29adff")
        await_ramp_with(dialog, "29adff")
        assert [n for n, ramp in enumerate(ramps(dialog)) if ramp != first[n]] == [green]
        assert "008751" not in ramps(dialog)[green], "the whole ramp follows"
        dialog.press("Next Ramp")
        wait_for(lambda: "29adff" not in ramps(dialog)[green], "another ramp")

        dialog.press("Split")
        wait_for(lambda: len(rows(dialog)) == len(first) + 1, "the split")
        dialog.press("Find all materials and ramps again")
        wait_for(lambda: ramps(dialog) == first, "the first ramps")

        dialog.press("Join")
        await_label(dialog, "Click the material to join")
        click_pixel(dialog, 24, 12)
        wait_for(lambda: len(rows(dialog)) == len(first) - 1, "the join")
        xdotool("key", "ctrl+z")
        wait_for(lambda: ramps(dialog) == first, "Undo")

        dialog.click(f"Material {green + 1}")
        wait_for(lambda: chosen(dialog) == green)
        dialog.press("Add a step")
        wait_for(lambda: len(ramps(dialog)[green]) == len(first[green]) + 1, "the step")
        darkest = ramps(dialog)[green][0]
        dialog.set("Material’s strength", 0)
        before = text_of(dialog).splitlines()
        assert "strength=0" in before[green].split()

        left, top = dialog.box("Steps")[:2]
        band = dialog.pixels("Steps")[10]
        edge = np.flatnonzero((band == list(bytes.fromhex(darkest))).all(axis=1))[-1]
        xdotool("mousemove", left + edge, top + 10, "mousedown", 1, "mousemove_relative", 25, 0,
                "mouseup", 1)
        text = wait_for(lambda: (now := text_of(dialog)).splitlines() != before and now, "the move")
        assert [n for n, line in enumerate(text.splitlines()) if line != before[n]] == [green]

        for name in "Material’s strength", "Steps", "Colours for the ramp", "Material 1":
            dialog.point_at(name)
            xdotool("click", 4, "click", 4, "click", 5)
        xdotool("mousemove", 0, 0)
        assert text_of(dialog) == text
        dialog.press("OK")
        return text

    text = run(layer, act, palette="pico-8").seen
    assert (read(layer) == dithered(pixels, ramps=text, **PICO_8)).all()
    assert (read(layer) != found).any()


def test_clicks_that_wait_for_a_busy_dialog_are_undone_one_by_one():
    def act(dialog):
        count = len(wait_for(lambda: rows(dialog)))
        process = dialog.window.get_process_id()
        dialog.point_at("Split")
        os.kill(process, signal.SIGSTOP)
        xdotool("click", "--repeat", 2, 1)
        os.kill(process, signal.SIGCONT)
        wait_for(lambda: len(rows(dialog)) == count + 2, "both splits")
        dialog.press("Undo")
        wait_for(lambda: len(rows(dialog)) < count + 2, "Undo")
        assert len(rows(dialog)) == count + 1
        dialog.press("Cancel")

    run(new_layer(blocks(RED, GREEN)), act, palette="pico-8")


def test_materials_outlast_the_palette_and_an_effect_keeps_its_ramps():
    pixels = blocks(RED, GREEN)
    layer = new_layer(pixels)
    joined = "5d2218 e8553c + 1f3d1d 4e9948:"
    mine = joined + " 1d2b53 29adff"
    anew = dithered(pixels, mapping="sprite", palette="endesga-32", ramps=joined)
    edited = dithered(pixels, ramps=mine, **PICO_8)
    assert (anew != dithered(pixels, mapping="sprite", palette="endesga-32")).any()

    def act(dialog):
        dialog.press("Show the ramps as text")
        dialog.set("Ramps as text", "e8553c: 123456")
        assert "Line 1" in wait_for(dialog.errors)[0] and not dialog.is_sensitive("OK")
        dialog.set("Ramps as text", mine)
        await_preview(dialog, edited)

        dialog.set("Find a palette", "endesga")
        await_thumbnail(dialog, anew)
        dialog.set("Palette", "endesga-32")
        await_preview(dialog, anew)
        dialog.set("Palette", "pico-8")
        await_preview(dialog, edited)
        dialog.choose("Output", "Layer effect")
        dialog.press("OK")

    def reopen(dialog):
        await_preview(dialog, edited)
        await_ramp_with(dialog, "29adff")
        assert dialog.chosen("Mapping") == "Automatic: sprite"
        dialog.press("Cancel")

    run(layer, act, palette="pico-8")
    assert "1d2b53 29adff" in layer.get_filters()[0].get_config().get_property("ramps")
    run(layer, reopen)


def test_a_material_by_keyboard_and_its_own_dots():
    pixels = blocks(RED, GREEN)
    layer = new_layer(pixels)

    def act(dialog):
        first = wait_for(lambda: ramps(dialog))
        dialog["Steps"].grab_focus()
        xdotool("key", "Right")
        dialog["Colours for the ramp"].grab_focus()
        xdotool("key", "Left", "Left", "Left", "Left", "space")
        wait_for(lambda: ramps(dialog)[0] == ["29adff", *first[0][1:]], "one step to change")
        xdotool("key", "Right", "ctrl+space")
        wait_for(lambda: "29adff/83769c" in text_of(dialog), "the mix")

        dialog.choose("Material’s pattern", "Weave")
        wait_for(lambda: dialog.number("Material’s spread") == 1, "room for the pattern")
        dialog.set("Material’s spread", 0.5)
        had_line = has(dialog["Material’s line"], State.CHECKED)
        dialog.press("Material’s line")
        text = text_of(dialog)
        own, *others = text.splitlines()
        assert {"pattern=weave", "spread=0.5"} <= set(own.split()) and ("line=" in own) != had_line
        assert not any("pattern=" in line for line in others)
        dialog.press("OK")
        return text

    text = run(layer, act, palette="pico-8").seen
    assert (read(layer) == dithered(pixels, ramps=text, **PICO_8)).all()


def test_a_guide_parts_what_colour_cannot():
    pixels = blocks(RED, RED)
    layer, found = new_layer(pixels), dithered(pixels, **PICO_8)
    image = layer.get_image()
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 4, 4, 40, 20)

    def act(dialog):
        dialog.press("From Selection")
        wait_for(lambda: dialog.chosen("Output") == "Layer effect", "an output that follows it")
        assert dialog.chosen("Guide") == "Dapple guide"
        click_color(dialog, "29adff")
        await_ramp_with(dialog, "29adff")
        xdotool("mousemove", 0, 0)
        seen = wait_for(lambda: (now := shown(dialog, SIZE)) is not None
                        and (now == (0x29, 0xad, 0xff)).all(axis=2).any() and [now])[0]
        dialog.press("OK")
        return seen

    seen = run(layer, act, palette="pico-8").seen
    image.get_layer_by_name("Dapple guide").set_visible(False)
    result = read(image.flatten())
    assert (result[..., :3] == seen).all()
    assert "29adff" in colors(result[:24]) and colors(result[24:]) <= colors(found)


def test_a_selection_can_become_a_guide_when_the_last_output_was_an_effect():
    layer = new_layer(blocks(RED, RED))
    layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 4, 4, 40, 20)

    def act(dialog):
        assert "there is a selection" in wait_for(dialog.errors)[0]
        dialog.press("From Selection")
        dialog.press("OK")

    assert run(layer, act, palette="pico-8", output="effect").accepted
    assert len(layer.get_filters()) == 1


def test_a_guide_of_the_materials_changes_nothing():
    pixels = blocks(RED, GREEN)
    layer, found = new_layer(pixels), dithered(pixels, **PICO_8)

    def act(dialog):
        first = wait_for(lambda: ramps(dialog))
        dialog.press("From Materials")
        wait_for(lambda: dialog.chosen("Guide") == "Dapple guide", "the guide")
        await_preview(dialog, found)
        assert ramps(dialog) == first and text_of(dialog).count("guide=") == len(first)
        dialog.press("Cancel")
        return len(first)

    count = run(layer, act, palette="pico-8").seen
    guide = read(layer.get_image().get_layer_by_name("Dapple guide"))
    assert len(colors(guide)) == count and colors(guide[4:24, 24:44]) != colors(guide[24:44, 24:44])


def test_a_selection_has_ramps_of_its_own():
    pixels = blocks(RED, RED, GREEN)
    layer = new_layer(pixels)
    image = layer.get_image()
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 4, 4, 40, 12)

    def face(dialog):
        await_label(dialog, "for the selection alone")
        assert not any("008751" in ramp for ramp in ramps(dialog))
        click_color(dialog, "29adff")
        await_ramp_with(dialog, "29adff")
        dialog.press("OK")

    def rest(dialog):
        await_ramp_with(dialog, "008751")
        dialog.press("OK")

    run(layer, face, palette="pico-8")
    Gimp.Selection.invert(image)
    run(layer, rest, remember=True)
    assert "29adff" in colors(read(layer)[:16]) - colors(read(layer)[16:])


def test_repeat_keeps_to_the_mapping_that_was_shown():
    pixels, photo = blocks(RED, GREEN), decode(PHOTOS / "cat.png")[:128, :128]
    layer, repeated = new_layer(pixels), new_layer(photo)

    def copy(dialog):
        dialog.press("Copy as Script-Fu")
        script = wait_for(lambda: '#:palette "pico-8"' in clipboard() and clipboard(), "the call")
        dialog.press("OK")
        return script

    def choose(dialog):
        assert dialog.chosen("Mapping") == "Automatic: colour"
        dialog.choose("Mapping", "Colour (mixed)")
        dialog.press("OK")

    def keep(dialog):
        assert dialog.chosen("Mapping") == "Colour (mixed)" and not dialog.find("Materials")
        dialog.choose("Mapping", "Automatic")
        wait_for(lambda: rows(dialog), "the materials")
        dialog.press("Cancel")

    assert "mapping" not in run(layer, copy, palette="pico-8").seen
    assert (read(layer) == dithered(pixels, **PICO_8)).all()
    looks = [file.read_text() for file in Path(Gimp.directory(), "dapple").glob("*.dapple")]
    assert looks and not any("sprite" in look for look in looks), "the last look says auto"
    call("plug-in-dapple", run_mode=Gimp.RunMode.WITH_LAST_VALS, image=repeated.get_image(),
         drawables=[repeated])
    assert (read(repeated) == dithered(photo, **PICO_8)).all()

    run(new_layer(photo), choose, remember=True)
    run(new_layer(pixels), keep, remember=True)
