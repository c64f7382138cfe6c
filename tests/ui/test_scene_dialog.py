# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The dialog of plug-in-dapple-scene."""

import subprocess

import numpy as np
import pytest

from dialog_driver import descendants, run_dialog
from gimp_kit import BW, Gimp, Refused, call, flat, new_layer, read, wait_for
from preview_kit import await_preview, sprite
from scene_kit import FRAMES, blender_camera, blender_color, blender_pass, differs, grey, shaded

SCENE = "plug-in-dapple-scene"


@pytest.fixture(autouse=True)
def forget_passes():
    Gimp.detach_parasite("dapple-scene-passes")


def label(layer):
    image = layer.get_image()
    return f"{image.get_name()}-{image.get_id()} / {layer.get_name()}"


def ask(layer, act, **arguments):
    return run_dialog(SCENE, act, image=layer.get_image(), drawables=[layer], palette=BW,
                      **arguments)


def repeat_last(layer):
    call(SCENE, run_mode=Gimp.RunMode.WITH_LAST_VALS, image=layer.get_image(), drawables=[layer])
    return read(layer)


def reach(dialog, name):
    """Scroll to a control, as the Tab key would."""
    wait_for(lambda: [node for node in descendants(dialog.window) if node.get_name() == name],
             name)[-1].grab_focus()
    return name


def shows(dialog, color):
    return (dialog.pixels("Preview") == list(bytes.fromhex(color))).all(axis=2).sum() > 100


def test_a_render_from_blender_and_repeat_last():
    layer = new_layer(blender_color(1))
    depth, ids = blender_pass("depth", 1), blender_pass("material", 1)
    depth_label, ids_label = label(depth), label(ids)

    def act(dialog):
        dialog.choose("Projection", "World (triplanar)")
        wait_for(lambda: any("needs a pass" in text for text in dialog.errors()))
        assert not dialog.is_sensitive("OK")
        dialog.choose("Depth", depth_label)
        dialog.set(reach(dialog, "Fog end"), 40)

        dialog.turn_to("Materials")
        dialog.choose("Material map", ids_label)
        dialog.set(reach(dialog, "Palette 2"), "400000 ff8040")
        reach(dialog, "Strength 2")
        dialog.choose("Pattern 2", "Blue noise")
        dialog.set(reach(dialog, "Strength 4"), 0.5)
        dialog.set(reach(dialog, "Threshold 1"), 0.25)
        dialog.set(reach(dialog, "Threshold 3"), 0.75)
        dialog.press(reach(dialog, "Use the main settings 3"))
        wait_for(lambda: shows(dialog, "ff8040"), "the material in the preview")

        dialog.turn_to("Camera")
        subprocess.run(["xclip", "-selection", "clipboard", FRAMES / "camera-0001.txt"],
                       check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        dialog.press("Paste Camera")
        wait_for(lambda: dialog.number("Location Y") == -6)
        dialog.press("OK")

    assert ask(layer, act).accepted
    expected = shaded(blender_color(1), projection="triplanar", depth=depth, material_map=ids,
                      fog_end=40, **blender_camera(1), materials="""
                      1: threshold=0.25; 2: 400000 ff8040 pattern=blue; 4: strength=0.5""")
    assert not differs(read(layer), expected).any()
    assert not differs(repeat_last(new_layer(blender_color(1))), expected).any()

    depth.get_image().delete()
    with pytest.raises(Refused, match="“depth” pass of last time is gone"):
        repeat_last(new_layer(blender_color(1)))


def test_a_painted_map_follows_to_the_next_frame():
    def frame(*paints):
        layer = new_layer(grey(255, 16, 8))
        paint = new_layer(np.hstack([flat(color, 8, 8) for color in paints]), layer.get_image())
        paint.set_name("<b>IDs & %s")
        return layer, label(paint)

    def act(dialog):
        dialog.turn_to("Materials")
        dialog.choose("Material map", paint_label)
        reach(dialog, "Palette #ffffff")
        dialog.set(reach(dialog, "Palette #ff0000"), "no such palette")
        wait_for(lambda: any("Material #ff0000" in text for text in dialog.errors()))
        dialog.set("Palette #ff0000", "123456")
        dialog.press("OK")

    first, paint_label = frame("ff0000", "ffffff")
    assert ask(first, act).accepted
    second, _ = frame("ffffff", "ff0000")
    assert (repeat_last(second) == np.hstack([grey(255, 8, 8), flat("123456", 8, 8)])).all()


def test_a_sprite_with_materials_is_previewed_as_ok_gives_it():
    layer = new_layer(sprite())
    ids = sprite().copy()
    ids[..., :3] = 1
    ids[:, ids.shape[1] // 2:, :3] = 2
    arguments = dict(palette="pico-8", outline="inside", sharpen=0.5, material_map=new_layer(ids),
                     materials="2: endesga-32")
    expected = shaded(sprite(), **arguments)

    def act(dialog):
        await_preview(dialog, expected)
        dialog.press("OK")

    run_dialog(SCENE, act, image=layer.get_image(), drawables=[layer], **arguments)
    assert not differs(read(layer), expected).any()
