# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The dialogs of batches and fades, and Undo of an indexed result."""

import subprocess

from PIL import Image

from dialog_driver import Dialog, run_dialog, xdotool
from gimp_kit import BW, Gimp, colors, decode, dither, dithered, new_layer, noise, read, wait_for

BATCH = "plug-in-dapple-batch"


def start(dialog):
    """Press OK, and give the window that shows the progress."""
    dialog.press("OK")
    return wait_for(lambda: (window := Dialog()).window != dialog.window and window, "progress")


def test_batch_reports_problems_and_can_be_tried_again(tmp_path):
    Image.fromarray(noise(8, 8)).save(tmp_path / "<b>&%s.png")
    (tmp_path / "out").mkdir()
    (tmp_path / "out/<b>&%s.png").write_text("old")

    def act(dialog):
        dialog.set("Input", f"{tmp_path}/./<b>&%s.png")
        dialog.point_at("Choose a file")
        xdotool("click", 1)  # AT-SPI would wait for the chooser to close.
        dialog.press("Open")
        wait_for(lambda: dialog.text("Input") == f"{tmp_path}/<b>&%s.png", "the chosen file")
        dialog.set("Output folder", str(tmp_path / "out"))
        dialog.set("Transparent index", 2)
        assert "last entry is 1" in wait_for(dialog.errors)[0]
        dialog.set("Transparent index", -1)

        progress = start(dialog)
        assert "<b>&%s.png” already exists" in progress.text("Problems")
        progress.press("Close")

        dialog.press("Overwrite outputs")
        progress = start(dialog)
        wait_for(lambda: "1 file was written." in progress.labels())
        progress.press("Close")

    assert run_dialog(BATCH, act, palette=BW).value == 1
    assert (decode(tmp_path / "out/<b>&%s.png") == dithered(noise(8, 8), palette=BW)).all()


def test_stop_leaves_whole_files(tmp_path):
    """JPEG files go through GIMP one by one, which would take minutes."""
    for number in range(2000):
        Image.new("RGB", (8, 8), "white").save(tmp_path / f"{number}.jpg")

    def act(dialog):
        progress = start(dialog)
        wait_for(lambda: progress.number("Dithering") > 0, "the first file")
        progress.press("Stop")
        progress.press("Close")
        dialog.press("Cancel")

    count = run_dialog(BATCH, act, input=tmp_path, output_folder=tmp_path / "out", palette=BW).value
    assert 0 < count < 2000
    assert [colors(decode(path)) for path in (tmp_path / "out").iterdir()] == [{"ffffff"}] * count


def test_fade_opens_its_frames():
    layer = new_layer(noise(40, 30))

    def act(dialog):
        dialog.set("Frames", 3)
        dialog.choose("Fade to", "The lightest colour")
        dialog.press("OK")

    image = run_dialog("plug-in-dapple-fade", act, image=layer.get_image(), drawables=[layer],
                       palette=BW).value
    layers = image.get_layers()
    assert len(layers) == 3 and colors(read(layers[0])) == {"ffffff"}
    close_displays(image)


def close_displays(image):
    """Its last display takes an image along."""
    for number in range(1, 100):
        if image.is_valid() and Gimp.Display.id_is_valid(number):
            Gimp.Display.get_by_id(number).delete()
    assert not image.is_valid()


def test_indexed_result_is_one_undo_step():
    layer = new_layer(noise(40, 30, opaque=False), precision=Gimp.Precision.U16_NON_LINEAR)
    image = layer.get_image()
    Gimp.Display.new(image).present()
    states = [read(layer, None)]
    for palette in "gameboy", "pico-8":
        dither(layer, output="indexed", palette=palette)
        states.append(read(layer, None))
    Gimp.displays_flush()

    subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name", "40x30",
                    "windowactivate", "--sync"], check=True, timeout=30)
    for key, state in ("ctrl+z", 1), ("ctrl+z", 0), ("ctrl+y", 1), ("ctrl+y", 2):
        xdotool("key", key)
        wait_for(lambda: read(layer, None).tobytes() == states[state].tobytes(), key)
    close_displays(image)
