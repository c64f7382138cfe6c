# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The main dialog, worked as a user would work it."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

from dialog_driver import Atspi, Role, State, children, clipboard, descendants, has, xdotool
from gimp_kit import (BW, Gegl, Gimp, call, colors, dither, dithered, flat, new_layer,
                      noise, read, script_fu, wait_for)
from preview_kit import await_label, await_preview, await_text, await_thumbnail, run, sprite, zoom

HOSTILE = '<b>&"a\\_%s$(x)'


def names(dialog):
    return [Atspi.Text.get_text(card, 0, -1) for card in children(dialog["Palette gallery"])]


def copy(text):
    subprocess.run(["xclip", "-selection", "clipboard"], input=text, text=True, check=True,
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    wait_for(lambda: clipboard() == text)


def result_of(layer, **arguments):
    """What a script makes of the only layer, in a copy of its image."""
    twin, = layer.get_image().duplicate().get_layers()
    dither(twin, **arguments)
    return read(twin)


def test_controls_preview_script_and_repeat_last_agree():
    layer, other = new_layer(sprite()), new_layer(sprite()[::-1])
    arguments = dict(palette="pico-8", bayer_size="4x4", threshold=0.4, contrast=0.25, pixel_size=2)
    expected, repeated = result_of(layer, **arguments), result_of(other, **arguments)

    def act(dialog):
        assert "Dapple" in dialog.window.get_name()
        assert dialog.chosen("Mapping") == "Automatic: ramp"
        dialog.set("Palette", "pico-8")
        dialog.choose("Bayer size", "4 × 4")
        dialog.set("Threshold", 0.4)
        dialog.turn_to("Tones")
        dialog.set("Contrast", 0.25)
        dialog.turn_to("Grid")
        dialog.set("Pixel size", 2)
        await_preview(dialog, expected)
        assert dialog.chosen("Mapping") == "Automatic: colour"
        dialog.press("OK")

    assert run(layer, act).accepted
    assert (read(layer) == expected).all()

    call("plug-in-dapple", run_mode=Gimp.RunMode.WITH_LAST_VALS, image=other.get_image(),
         drawables=[other])
    assert (read(other) == repeated).all()


def test_preview_is_exact_for_every_output_and_cancel_changes_nothing():
    layer = new_layer(sprite())
    image = layer.get_image()
    layer.set_offsets(3, 1)
    base = dict(palette="db16", anchor="canvas")
    whole = result_of(layer, **base)
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 4, 4, 24, 20)
    Gimp.Selection.feather(image, 6)
    ordered = result_of(layer, **base)
    diffused = result_of(layer, pattern="floyd-steinberg", **base)
    indexed = result_of(layer, pattern="floyd-steinberg", output="indexed", **base)
    assert (ordered != whole).any() and (diffused != indexed).any()
    image.clean_all()

    def act(dialog):
        await_preview(dialog, ordered)
        dialog.choose("Noise type", "Floyd-Steinberg")
        await_preview(dialog, diffused)
        assert not dialog.is_sensitive("Bayer size")
        dialog.choose("Output", "Indexed image")
        await_preview(dialog, indexed)
        dialog.choose("Output", "Layer effect")
        assert "selection" in wait_for(dialog.errors)[0]
        dialog.press("Cancel")

    assert not run(layer, act, **base).accepted
    assert (read(layer) == sprite()).all()
    assert not image.is_dirty() and image.get_base_type() == Gimp.ImageBaseType.RGB


def test_zoom_pan_split_and_the_key_for_the_original():
    before = noise(16, 16)
    after = dithered(before)

    def act(dialog):
        await_preview(dialog, after)
        fitted, view = zoom(dialog), dialog.pixels("Preview")
        assert fitted == min(view.shape[:2]) // 16

        xdotool("keydown", "b")
        await_preview(dialog, before)
        xdotool("keyup", "b")
        await_preview(dialog, after)

        # What is under the pointer stays there.
        left, top = dialog.box("Preview")[:2]
        x, y = view.shape[1] // 2 - 100, view.shape[0] // 2 - 100
        xdotool("mousemove", left + x, top + y, "keydown", "b", "click", 4, "click", 4)
        wait_for(lambda: zoom(dialog) == 64)
        spot = before[8 - int(100 // fitted) - 1, 8 - int(100 // fitted) - 1, :3]
        wait_for(lambda: (dialog.pixels("Preview")[y, x] == spot).all(), "the zoom")

        view = dialog.pixels("Preview")
        xdotool("mousedown", 1, "mousemove_relative", "--", -70, -30, "mouseup", 1)
        wait_for(lambda: (dialog.pixels("Preview")[9:209, 9:209] == view[39:239, 79:279]).all(),
                 "the pan")
        xdotool("keyup", "b")

        dialog.press("Fit the picture")
        dialog.press("Before / after")
        wait_for(lambda: zoom(dialog) == fitted)
        dialog.point_at("Preview")
        xdotool("mousedown", 1, "mousemove_relative", int(4 * fitted), 0, "mouseup", 1)
        split = np.hstack([before[:, :12], after[:, 12:]])[..., :3]
        rows, columns = ((side - 15 * int(fitted)) // 2 + int(fitted) * np.arange(16)
                         for side in view.shape[:2])
        wait_for(lambda: (dialog.pixels("Preview")[np.ix_(rows, columns)] == split).all(), "split")
        dialog.press("Cancel")

    run(new_layer(before), act)


def test_errors_stand_under_their_cause_and_keep_the_dialog_open():
    layer = new_layer(sprite())

    def check(dialog, name, part):
        wait_for(lambda: any(
            part in alert.get_name() and 0 <= alert.get_extents(0).y - dialog.box(name)[3] < 80
            for alert in descendants(dialog.window, State.SHOWING, roles=[Role.ALERT])), name)
        assert not dialog.is_sensitive("OK")

    def act(dialog):
        check(dialog, "Output", f"“{HOSTILE}” are locked")
        dialog.choose("Output", "New layer")
        dialog.set("Palette", HOSTILE)
        check(dialog, "Palette", HOSTILE)
        dialog.set("Palette", BW)
        dialog.choose("Noise type", "Custom")
        dialog.set("Custom pattern", "0 2; 3")
        check(dialog, "Custom pattern", "")
        dialog.set("Custom pattern", "0 2; 3 1")
        dialog.turn_to("Tones")
        dialog.set("White point", 0)
        check(dialog, "White point", "Lower “Black point” or raise “White point”")
        dialog.set("White point", 1)
        wait_for(lambda: not dialog.errors())
        dialog.press("OK")

    layer.set_name(HOSTILE)
    layer.set_lock_content(True)
    assert run(layer, act).accepted
    assert (read(layer.get_image().get_layers()[0]) ==
            dithered(sprite(), palette=BW, bayer_size="2x2")).all()


def test_gallery_searches_and_follows_the_arrow_keys():
    pixels = sprite()
    expected = dithered(pixels, palette="db32")
    thumbnails = {palette: dithered(pixels, palette=palette) for palette in ("cga", "db16")}

    def act(dialog):
        await_thumbnail(dialog, thumbnails["cga"])  # the current palette, far down the list
        assert {"Hollow", "Tango Icon Theme"} <= set(names(dialog))
        dialog.set("Find a palette", "4")
        wait_for(lambda: "PICO-8" not in names(dialog))
        assert "Hollow" in names(dialog) and "Resurrect 64" not in names(dialog)

        dialog.set("Find a palette", "dawnbringer")
        await_thumbnail(dialog, thumbnails["db16"])
        dialog["Find a palette"].grab_focus()
        xdotool("key", "Down")
        await_text(dialog, "Palette", "db16")
        xdotool("key", "Right")
        await_preview(dialog, expected)

        dialog.set("Find a palette", "")
        xdotool("key", "Right")
        await_text(dialog, "Palette", "endesga-32")
        dialog.press("Cancel")

    run(new_layer(pixels), act, palette="cga")


def test_swatches_and_their_tools():
    Gimp.context_set_foreground(Gegl.Color.new("#102030"))
    Gimp.context_set_background(Gegl.Color.new("#f0e0d0"))
    file = Path(Gimp.directory(), "dapple", "palettes", "my colours.hex")
    layer = new_layer(np.hstack([flat("ff0000", 4, 8), flat("0000ff", 4, 8)]))

    def act(dialog):
        def press(name, palette):
            dialog.press(name)
            await_text(dialog, "Palette", palette)

        def pick(item, palette=None):
            dialog.click("More palette tools")
            dialog.click(item)
            if palette:
                await_text(dialog, "Palette", palette)

        pick("Take the foreground and background colours", "102030 f0e0d0")
        pick("Reverse the list", "f0e0d0 102030")

        dialog.point_at("Swatches", across=0.25)
        xdotool("click", 1)
        dialog.set("Hex colour", "#abcdef")
        xdotool("key", "Return")
        await_text(dialog, "Palette", "abcdef 102030")
        wait_for(lambda: not dialog.find("Hex colour"), "the popover to close")
        press("Add a colour", "abcdef 102030 102030")
        xdotool("type", "00ff00")
        xdotool("key", "Return")
        await_text(dialog, "Palette", "abcdef 00ff00 102030")
        wait_for(lambda: not dialog.find("Hex colour"), "the popover to close")
        press("Remove the colour", "abcdef 102030")

        copy("#FF004D, #29ADFF\n#000000")
        pick("Paste hex codes", "ff004d 29adff 000000")
        copy("no colours here")
        pick("Paste hex codes")
        assert wait_for(dialog.errors) and dialog.text("Palette") == "ff004d 29adff 000000"

        file.write_text("112233\n445566\n")
        pick("Open a palette file")
        dialog.click(file.name)
        dialog.press("Open")
        await_text(dialog, "Palette", str(file))

        dialog.press("Take colours from the picture")
        press("Take", "0000ff ff0000")

        pick("Save as a GIMP palette")
        dialog.set("Name", HOSTILE)
        press("Save", HOSTILE)
        await_label(dialog, f"“{HOSTILE}”")
        assert names(dialog)[-1] == HOSTILE

        dialog.choose("Mapping", "Ramp (by tone)")
        dialog.set("Strength", 0.125)
        dialog.turn_to("Colours")
        dialog.press("Reverse")
        dialog.press("Copy as Script-Fu")
        script = wait_for(lambda: clipboard().startswith("(") and clipboard())
        dialog.press("Cancel")
        return script

    try:
        script = run(layer, act).seen
        expected = dithered(read(layer), palette="0000ff ff0000", mapping="ramp", strength=0.125,
                            reverse=True)
        assert (expected != read(layer)).any()
        script_fu(script)
        assert (read(layer) == expected).all()
    finally:
        file.unlink(missing_ok=True)
        if saved := Gimp.Palette.get_by_name(HOSTILE):
            saved.delete()


def test_frames_of_an_animation():
    greys = ["333333", "808080", "cccccc"]
    first = new_layer(flat(greys[0], 8, 8))
    image = first.get_image()
    layers = [first] + [new_layer(flat(grey, 8, 8), image) for grey in greys[1:]]
    layers[1].set_name(HOSTILE)
    layers[2].set_opacity(50)
    image.grid_set_spacing(4, 6)
    expected = dithered(flat(greys[1], 8, 8), palette=BW, black_point=0.2, white_point=0.8,
                        cell_width=4, cell_height=6)

    def act(dialog):
        await_label(dialog, "all grey")
        dialog.set("Palette", BW)
        dialog.press("All layers")
        await_label(dialog, "1 of 3")
        dialog.turn_to("Tones")
        dialog.press("Auto levels")
        dialog.turn_to("Grid")
        dialog.press("Take the cell size from the image’s grid")
        dialog.press("Next picture")
        await_label(dialog, f"2 of 3: {HOSTILE}")
        await_preview(dialog, expected)
        assert not any("off the palette" in label for label in dialog.labels())
        dialog.press("Next picture")
        await_label(dialog, "opacity")
        dialog.press("OK")

    assert run(first, act, palette="pico-8").accepted
    assert (read(layers[1]) == expected).all()
    assert [colors(read(layer)) for layer in (layers[0], layers[2])] == [{"000000"}, {"ffffff"}]


def test_swap_from_the_picture_and_the_hint_for_soft_alpha():
    layer = new_layer(np.hstack([flat("884422", 4, 8), flat("aa6633", 4, 8, alpha=200)]))

    def act(dialog):
        await_label(dialog, "Soft alpha")
        dialog.press("Cut the Alpha")
        wait_for(lambda: not any("Soft alpha" in label for label in dialog.labels()))
        dialog.turn_to("Colours")
        dialog.press("Swap from the picture’s colours")
        await_text(dialog, "Swap from", "884422 aa6633")
        dialog.press("OK")

    assert run(layer, act, palette="00ff00 0000ff").accepted
    assert (read(layer) == np.hstack([flat("00ff00", 4, 8), flat("0000ff", 4, 8)])).all()


def test_an_effect_is_edited_from_the_pixels_beneath_it():
    layer = new_layer(sprite())
    image = layer.get_image()
    group = Gimp.GroupLayer.new(image, "Group")
    image.insert_layer(group, None, 0)
    image.reorder_item(layer, group, 0)
    old = dithered(sprite(), palette="gameboy", threshold=0.3)
    new = dithered(sprite(), palette="pico-8", threshold=0.3)

    def add(dialog):
        await_preview(dialog, old)
        dialog.press("OK")

    def edit(dialog):
        await_preview(dialog, old)
        dialog.set("Palette", "pico-8")
        await_preview(dialog, new)
        dialog.press("OK")

    assert run(group, add, palette="gameboy", threshold=0.3).accepted
    assert run(group, edit).accepted
    assert len(group.get_filters()) == 1
    assert (read(image.flatten()) == new).all()


def test_every_control_has_a_name_and_takes_the_focus():
    roles = [Role.PUSH_BUTTON, Role.TOGGLE_BUTTON, Role.CHECK_BOX, Role.SPIN_BUTTON, Role.TEXT,
             Role.COMBO_BOX, Role.DRAWING_AREA]

    def act(dialog):
        left, top, right, bottom = dialog.box()
        assert right - left <= 1366 and bottom - top <= 740
        for page in "Tones", "Colours", "Materials", "Edges", "Grid":
            dialog.turn_to(page)
            wait_for(lambda: has(dialog[page], State.SELECTED))
            controls = descendants(dialog.window, State.SHOWING, roles=roles)
            assert len(controls) > 25 and all(control.get_name() for control in controls)
            assert {control.get_name() for control in controls
                    if control.get_role() != Role.COMBO_BOX and not has(control, State.FOCUSABLE)
                    } == {"Actual size"}
        for key, name in ("p", "Palette"), ("t", "Threshold"), ("g", "Strength"):
            xdotool("key", f"alt+{key}")
            wait_for(lambda: has(dialog[name], State.FOCUSED), f"the focus in “{name}”")

        dialog.click("Output")
        for name in "Change the pixels", "New image":
            wait_for(lambda: 0 < dialog.box(name)[1] < dialog.box(name)[3] <= 768, name)
        xdotool("key", "Escape")
        dialog.press("Cancel")

    run(new_layer(sprite()), act, mapping="sprite")


@pytest.mark.parametrize("width, height, picked", [(1, 1, "ramp"), (1, 33000, "sprite")])
def test_odd_sizes(width, height, picked):
    """Cairo has no surface of more than 32,767 pixels on a side."""
    pixels = noise(width, height, opaque=False)
    layer = new_layer(pixels)

    def act(dialog):
        for name in "Fit the picture", "Zoom out", "Zoom in", "OK":
            dialog.press(name)

    assert run(layer, act).accepted
    assert (read(layer) == dithered(pixels, mapping=picked)).all()


@pytest.mark.parametrize("kind", ["grey", "indexed", "linear float"])
def test_preview_is_exact_in_other_kinds_of_image(kind):
    layer = new_layer(sprite())
    image = layer.get_image()
    if kind == "grey":
        image.convert_grayscale()
    elif kind == "indexed":
        image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 32,
                              False, False, "")
    else:
        image.convert_precision(Gimp.Precision.FLOAT_LINEAR)
    expected = result_of(layer, palette="sweetie-16", mapping="color")

    def act(dialog):
        await_preview(dialog, expected)
        dialog.press("Cancel")

    run(layer, act, palette="sweetie-16", mapping="color")


def test_coming_back_to_the_dialog_reads_the_palette_again(tmp_path):
    file = tmp_path / "palette.hex"
    file.write_text("112233\n")

    def act(dialog):
        await_preview(dialog, flat("112233", 32, 32))
        window = subprocess.check_output(["xdotool", "getactivewindow"], text=True).strip()
        xdotool("search", "--onlyvisible", "--name", "GNU Image|GIMP$", "windowactivate", "--sync")
        wait_for(lambda: not has(dialog.window, State.ACTIVE))
        file.write_text("445566\n")
        xdotool("windowactivate", "--sync", window)
        await_preview(dialog, flat("445566", 32, 32))
        dialog.press("Cancel")

    run(new_layer(sprite()), act, palette=file)
