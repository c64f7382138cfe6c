# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Export Shader in the real window."""

from dialog_driver import Dialog, State, has, xdotool
from gimp_kit import call, new_layer, noise, wait_for
from preview_kit import await_label, run


def open_export(dialog):
    wait_for(lambda: has(dialog.window, State.ACTIVE), "the main dialog")
    dialog.click("Looks")
    dialog.click("Export Shader...")
    wait_for(lambda: dialog.find("Export") and not has(dialog.window, State.ACTIVE), "its dialog")


def test_it_writes_what_a_script_does_and_asks_before_replacing(tmp_path):
    file = tmp_path / "dialog" / "dapple.lua"

    def act(dialog):
        open_export(dialog)
        dialog.choose("Engine", "LÖVE 11")
        dialog.set("Output folder", "")
        dialog.press("Export")
        wait_for(lambda: any("output-folder" in text for text in Dialog().errors()))
        dialog.set("Output folder", str(file.parent))
        dialog.press("Export")
        await_label(dialog, "dapple.lua")

        file.write_text("mine")
        open_export(dialog)
        assert dialog.text("Output folder") == str(file.parent)
        dialog.press("Export")
        assert dialog["Replace"] and file.read_text() == "mine"
        dialog.press("Replace")
        wait_for(lambda: file.read_text() != "mine" and not dialog.find("Export"))

        dialog.choose("Noise type", "Atkinson")
        open_export(dialog)
        assert not dialog.is_sensitive("Export")
        assert any("blue-noise" in text for text in Dialog().errors())
        xdotool("key", "Escape")
        wait_for(lambda: not dialog.find("Export"))
        dialog.press("OK")

    look = dict(palette="gameboy", mapping="ramp", threshold=0.25)
    run(new_layer(noise(32, 32)), act, **look)
    call("plug-in-dapple-shader", engine="love", output_folder=tmp_path, **look)
    assert file.read_text() == (tmp_path / "dapple.lua").read_text()
