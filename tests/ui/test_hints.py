# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""What the dialog says before a result would surprise, and the buttons that mend it."""

import os
import subprocess

import numpy as np
import pytest
from PIL import Image

from dialog_driver import clipboard, run_dialog, xdotool
from gimp_kit import (BW, HOLLOW, Gimp, Gio, call, colors, dithered, flat, new_layer, read,
                      script_fu, wait_for)
from preview_kit import await_label, await_preview, await_text, run, shown, sprite


def says(dialog, part):
    return any(part in label for label in dialog.labels())


def test_a_sprite_offers_its_table_and_an_idle_setting_is_named_by_its_label(tmp_path):
    indexed = Image.new("P", (2, 2), 2)
    indexed.putpalette(bytes.fromhex(HOLLOW))
    indexed.save(path := tmp_path / "hero.png")

    def act(dialog):
        dialog.press("Use Its Table")
        await_text(dialog, "Palette", f"{path}#table")
        await_label(dialog, "“Reverse”")
        dialog.choose("Mapping", "Ramp (by tone)")
        wait_for(lambda: not says(dialog, "“Reverse”"), "the warning to go")
        assert not says(dialog, "own table")
        dialog.press("Cancel")

    run(new_layer(sprite()), act, palette=path, mapping="color", reverse=True)


def test_from_a_backdrop_to_a_figure_with_a_closed_outline():
    pixels = flat("ff00ff", 24, 24)
    pixels[8:, 6:18] = flat("f0f0f0", 12, 16)
    pixels[12:16, 10:14] = flat("202020", 4, 4)
    layer = new_layer(pixels)

    def act(dialog):
        dialog.turn_to("Edges")
        dialog.press("Pick the key colour in the preview")
        dialog.click("Preview")
        await_text(dialog, "Key colour", "202020")
        dialog.set("Key colour", "")

        dialog.press("Make It Clear")
        await_text(dialog, "Key colour", "ff00ff")
        dialog.press("Add an Outline")
        await_label(dialog, "26 × 26")
        assert not says(dialog, "lost on paper")
        dialog.press("Make Room")
        wait_for(lambda: not says(dialog, "is open"), "the outline to close")
        dialog.press("OK")

    run(layer, act, palette=BW)
    result = read(max(Gimp.get_images(), key=Gimp.Image.get_id).get_layers()[0])
    assert result.shape == (26, 26, 4) and result[0, 0, 3] == 0
    assert (result[25, 13] == (0, 0, 0, 255)).all() and (result[24, 13] == 255).all()


@pytest.mark.parametrize("output", ["pixels", "new-image"])
def test_a_small_layer_is_previewed_with_room_for_its_outline(output):
    layer = new_layer(flat("ffffff", 8, 8))
    layer.get_image().resize(10, 10, 1, 1)
    expected = flat("000000", 10, 10)
    expected[1:9, 1:9] = 255

    def act(dialog):
        wait_for(lambda: (now := shown(dialog, 10)) is not None
                 and np.array_equal(now[1:9], expected[1:9, :, :3]), "the outline")
        dialog.press("Cancel")

    run(layer, act, palette=BW, outline="outside", output=output)


def test_an_indexed_image_is_previewed_on_its_background():
    layer = new_layer(flat("ffffff", 16, 16, alpha=100))

    def act(dialog):
        dialog.choose("Output", "Indexed image")
        await_preview(dialog, expected)
        dialog.press("OK")

    settings = dict(palette=BW, mapping="ramp", background="000000")
    expected = dithered(read(layer), **settings)
    run(layer, act, **settings)
    assert len(colors(expected)) == 2 and (read(layer) == expected).all()


def test_a_copied_call_runs_however_long_its_texts():
    layer = new_layer(sprite())
    palette = " ".join(f"{number * 83_003:06x}" for number in range(200))
    expected = dithered(sprite(), palette=palette, mapping="color")

    def act(dialog):
        dialog.press("Copy as Script-Fu")
        script = wait_for(lambda: "01443b" in clipboard() and clipboard())
        dialog.press("Cancel")
        return script

    script = run(layer, act, palette=palette, mapping="color", custom_pattern="0 1").seen
    assert "custom-pattern" not in script
    script_fu(script)
    assert (read(layer) == expected).all()


@pytest.mark.skipif(not hasattr(Gimp, "LinkLayer"), reason="GIMP 3.2 brought these layers")
@pytest.mark.parametrize("output", ["pixels", "indexed"])
def test_rasterizing_is_told_and_undone(display, output, tmp_path):
    Image.fromarray(sprite()).save(tmp_path / "linked.png")
    image = Gimp.Image.new(32, 32, Gimp.ImageBaseType.RGB)
    path = Gimp.Path.new(image, "Ring")
    path.bezier_stroke_new_ellipse(16, 16, 9, 9, 0)
    image.insert_path(path, None, 0)
    layers = [Gimp.LinkLayer.new(image, Gio.File.new_for_path(str(tmp_path / "linked.png"))),
              Gimp.VectorLayer.new(image, path)]
    for layer in layers:
        image.insert_layer(layer, None, 0)
    before = [read(layer) for layer in layers]

    def act(dialog):
        await_label(dialog, "rasterizes")
        dialog.press("Use a New Layer")
        wait_for(lambda: not says(dialog, "rasterizes"), "the hint to go")
        dialog.press("Cancel")

    run_dialog("plug-in-dapple", act, image=image, drawables=[layers[output == "pixels"]],
               output=output)
    display(image)
    call("plug-in-dapple", image=image, drawables=layers, output=output)
    assert [layer.is_rasterized() for layer in image.get_layers()] == [True, True]
    assert all(colors(read(layer)) <= set(HOLLOW.split()) for layer in image.get_layers())
    xdotool("key", "ctrl+z")
    wait_for(lambda: image.get_layers() == layers[::-1], "the same layers")
    wait_for(lambda: not any(layer.is_rasterized() for layer in layers), "Undo")
    wait_for(lambda: all(map(np.array_equal, map(read, layers), before)), "the old pixels")
    # GIMP answers calls while Undo still loads the linked file, and the image must outlive that.
    wait_for(lambda: subprocess.run(["pgrep", "-P", str(os.getppid()), "file-png"]).returncode)
