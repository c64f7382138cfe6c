# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Undo exists only as a key, so these run in a GIMP with its window."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from dialog_driver import xdotool
from gimp_kit import Gimp, Refused, call, new_layer, noise, read, wait_for


def state(image):
    return (image.get_base_type(), read(image.get_selection(), None).tobytes(),
            len(image.get_channels()), image.get_effective_color_profile().get_label(),
            [name for name in image.get_parasite_list() if "dapple" in name],
            [(layer.get_name(), read(layer, None).tobytes()) for layer in image.get_layers()])


def assert_one_undo_step(image, output, **settings):
    before = state(image)
    call("plug-in-dapple", image=image, drawables=image.get_layers(), output=output, **settings)
    after = state(image)
    assert after != before

    xdotool("key", "ctrl+z")
    wait_for(lambda: state(image) == before, "the image as it was")
    xdotool("key", "ctrl+y")
    wait_for(lambda: state(image) == after, "the result again")


@pytest.mark.parametrize("output", ["pixels", "new-layer", "indexed"])
def test_everything_is_one_undo_step(display, output):
    image = new_layer(noise(40, 40, opaque=False)).get_image()
    new_layer(noise(30, 30, 2), image)
    image.convert_grayscale()
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 5, 5, 30, 30)
    Gimp.Selection.feather(image, 8)
    display(image)
    assert_one_undo_step(image, output)


def test_so_are_a_change_of_profile_and_a_layer_that_grows(display):
    image = Gimp.Image.new(40, 40, Gimp.ImageBaseType.RGB)
    layer = new_layer(noise(30, 30), image)
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.WHITE))
    image.set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    display(image)
    assert_one_undo_step(image, "pixels", outline="outside")
    assert layer.get_width() == 31


def test_a_merge_past_the_selection_is_one_undo_step(display):
    image = new_layer(noise(900, 700)).get_image()
    new_layer(noise(900, 700, 2), image)
    chosen = image.get_layers()[1:]
    image.set_selected_layers(chosen)
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 5, 5, 890, 690)
    display(image)
    image.clean_all()
    assert_one_undo_step(image, "pixels")
    assert image.get_selected_layers() == chosen
    xdotool("key", "ctrl+z")
    wait_for(lambda: not image.is_dirty(), "Undo")
    assert image.get_selected_layers() == chosen


def kill_after_writing(gimp, n_bytes):
    """Tiles are asked for through a pipe, so what the plug-in has written tells how far it is."""
    def find():
        for child in Path(f"/proc/{gimp}/task/{gimp}/children").read_text().split():
            process = Path("/proc", child)
            if (process / "comm").read_text() == "dapple\n" and b"-run" in (
                    process / "cmdline").read_bytes():
                return int(child)

    plug_in = wait_for(find, "the plug-in")
    wait_for(lambda: int(Path(f"/proc/{plug_in}/io").read_text().split()[3]) > n_bytes, "its work")
    os.kill(plug_in, signal.SIGKILL)


@pytest.mark.parametrize("output", ["pixels", "new-layer", "indexed"])
def test_a_killed_plug_in_is_one_undo_away(display, output):
    image = new_layer(noise(1024, 1024)).get_image()
    for _ in range(15):
        image.insert_layer(image.get_layers()[0].copy(), None, 0)
    display(image)
    before = state(image)
    image.clean_all()

    with ThreadPoolExecutor(1) as pool:
        killer = pool.submit(kill_after_writing, os.getppid(), 30_000)
        with pytest.raises(Refused):
            call("plug-in-dapple", image=image, drawables=image.get_layers(), output=output,
                 palette="pico-8", pattern="none")
        killer.result()

    assert image.is_dirty()
    xdotool("key", "ctrl+z")
    wait_for(lambda: not image.is_dirty(), "Undo")
    assert state(image) == before
