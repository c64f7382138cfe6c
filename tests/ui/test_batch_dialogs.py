# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The dialogs of batches, and Undo of an indexed result."""

import subprocess
from pathlib import Path

from PIL import Image

from dialog_driver import Dialog, State, has, run_dialog, xdotool
from gimp_kit import (BW, Gimp, call, colors, decode, dither, dithered, new_layer, noise, read,
                      wait_for)
from preview_kit import await_label, await_preview, await_text, await_thumbnail, sprite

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
        assert "“Overwrite outputs”" in progress.text("Problems")
        progress.press("Close")

        refused = start(dialog)
        refused.press("Overwrite Them")
        progress = wait_for(
            lambda: (other := Dialog()).window not in (dialog.window, refused.window)
            and other, "the second try")
        wait_for(lambda: "1 file was written." in progress.labels())
        assert not progress.find("Overwrite Them")
        assert not has(dialog["Overwrite outputs"], State.CHECKED), "it holds for this run only"
        progress.press("Close")

    assert run_dialog(BATCH, act, palette=BW).value == 1
    assert (decode(tmp_path / "out/<b>&%s.png") == dithered(noise(8, 8), palette=BW)).all()


def test_the_batch_previews_the_files_that_it_writes(tmp_path):
    (tmp_path / "in").mkdir()
    Image.fromarray(sprite()).save(tmp_path / "in/a.png")
    Image.fromarray(sprite()[::-1, :, :3]).save(tmp_path / "in/c.bmp")
    settings = dict(palette="pico-8", mapping="sprite", transparent_index=15)
    for folder, width in ("out", 0), ("small", 16):
        call(BATCH, input=tmp_path / "in", output_folder=tmp_path / folder, width=width, **settings)
    (tmp_path / "in/b.png").write_text("no picture")
    layer = new_layer(decode(tmp_path / "in/c.bmp"))
    taken = call("plug-in-dapple-palette-extract", image=layer.get_image(), drawables=[layer],
                 count=16)

    def act(dialog):
        assert has(dialog["Input"], State.FOCUSED)
        assert dialog.box("Input")[1] == dialog.box("Output folder")[1] < dialog.box("Looks")[1]
        dialog.set("Input", str(tmp_path / "missing"))
        wait_for(lambda: any("“Include subfolders”" in error for error in dialog.errors()))

        dialog.set("Input", str(tmp_path / "in"))
        await_label(dialog, "1 of 3: a.png")
        await_preview(dialog, decode(tmp_path / "out/a.png"))
        dialog.press("Next picture")
        await_preview(dialog, decode(tmp_path / "out/c.png"))
        dialog.press("Next picture")
        assert wait_for(dialog.errors) and dialog.is_sensitive("OK")
        dialog.press("Previous picture")
        dialog.turn_to("Size")
        dialog.set("Width", 16)
        await_preview(dialog, decode(tmp_path / "small/c.png"))

        dialog.press("Take colours from the picture")
        dialog.press("Take")
        await_text(dialog, "Palette", taken)
        dialog.press("Cancel")

    run_dialog(BATCH, act, **settings)


def test_a_machine_s_thumbnails_are_decided_for_the_set(tmp_path):
    (tmp_path / "in").mkdir()
    Image.fromarray(sprite()).save(tmp_path / "in/a.png")
    Image.fromarray(noise(32, 32)).save(tmp_path / "in/b.png")
    settings = dict(input=tmp_path / "in", machine="nes")
    for together in "all", "none":
        call(BATCH, output_folder=tmp_path / together, together=together, **settings)
    written = decode(tmp_path / "all/a.png")
    assert (written != decode(tmp_path / "none/a.png")).any()

    def act(dialog):
        await_thumbnail(dialog, written)
        dialog.press("Cancel")

    run_dialog(BATCH, act, together="all", **settings)


def test_stop_leaves_whole_files(tmp_path):
    """JPEG files go through GIMP one by one, which leaves time to stop."""
    Image.new("RGB", (8, 8), "white").save(first := tmp_path / "0.jpg")
    for number in range(1, 400):
        (tmp_path / f"{number}.jpg").hardlink_to(first)

    def act(dialog):
        progress = start(dialog)
        wait_for(lambda: progress.number("Dithering") > 0, "the first file")
        progress.press("Stop")
        progress.press("Close")
        dialog.press("Cancel")

    count = run_dialog(BATCH, act, input=tmp_path, output_folder=tmp_path / "out", palette=BW,
                       mapping="ramp").value
    assert 0 < count < 400
    assert [colors(decode(path)) for path in (tmp_path / "out").iterdir()] == [{"ffffff"}] * count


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


def test_the_mapping_for_the_first_file_is_no_step_to_undo(tmp_path):
    figure = sprite().copy()
    figure[:, :12] = figure[:8] = 0
    Image.fromarray(figure).save(tmp_path / "a.png")

    def act(dialog):
        dialog.set("Input", str(tmp_path))
        wait_for(lambda: dialog.chosen("Mapping") == "Automatic: sprite")
        dialog.press("Undo")
        await_text(dialog, "Input", "")
        dialog.press("Redo")
        await_label(dialog, "Result")
        dialog.press("Cancel")

    run_dialog(BATCH, act)


def test_a_mended_ramp_holds_for_its_set_and_is_saved_as_a_rule(tmp_path):
    (tmp_path / "in").mkdir()
    for number in 1, 2:
        Image.fromarray(sprite()[:, ::3 - 2 * number]).save(tmp_path / f"in/walk{number}.png")
    Image.fromarray(noise(20, 20)).save(tmp_path / "in/zebra.png")
    settings = dict(input=tmp_path / "in", palette="pico-8", mapping="sprite")
    ramps = "808080: 1d2b53 29adff"
    call(BATCH, output_folder=tmp_path / "plain", **settings)
    call(BATCH, output_folder=tmp_path / "mended", rules=f"[walk*]\nramps={ramps}", **settings)

    def act(dialog):
        await_label(dialog, "1 of 3: walk1.png")
        await_preview(dialog, decode(tmp_path / "plain/walk1.png"))
        dialog.turn_to("Materials")
        dialog.press("Show the ramps as text")
        dialog.set("Ramps as text", ramps)
        await_preview(dialog, decode(tmp_path / "mended/walk1.png"))
        dialog.press("Play")
        for name in "2 of 3: walk2.png", "1 of 3: walk1.png":
            await_label(dialog, name)
        dialog.press("Play")
        dialog.turn_to("Sets")
        assert dialog.text("Rules").strip() == f"[/walk*]\nramps = {ramps}"
        for palette, is_back in ("endesga-32", False), ("pico-8", True):
            dialog.set("Palette", palette)
            wait_for(lambda: (ramps in dialog.text("Rules")) == is_back, "the palette's ramps")
            assert not dialog.errors()
        xdotool("key", "alt+k")
        dialog.click("Save Look...")
        dialog.set("Name", "Walk")
        dialog.press("Save")
        wait_for(lambda: dialog["Looks"].get_description() == "Walk")
        start(dialog).press("Close")

    run_dialog(BATCH, act, output_folder=tmp_path / "out", **settings)
    call(BATCH, input=tmp_path / "in", output_folder=tmp_path / "look", look="Walk")
    (Path(Gimp.directory()) / "dapple/looks/Walk.dapple").unlink()
    for path in (tmp_path / "mended").iterdir():
        for folder in "out", "look":
            assert (tmp_path / folder / path.name).read_bytes() == path.read_bytes()
