# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The preview, the thumbnails and the Materials page read layers as OK does."""

import numpy as np
from PIL import Image

from dialog_driver import run_dialog
from gimp_kit import Gimp, call, dither, load, new_layer, noise, read, wait_for
from preview_kit import await_preview, await_thumbnail, run, sprite


def new_image(*layers, **arguments):
    image = call("plug-in-dapple-new-image", image=layers[0].get_image(), drawables=list(layers),
                 **arguments)
    return [read(layer) for layer in image.get_layers()]


def test_another_profile_in_every_output():
    layer = new_layer(noise(32, 32))
    image = layer.get_image()
    image.set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    settings = dict(palette="pico-8", mapping="color", pattern="floyd-steinberg")
    expected = {"New image": new_image(layer, **settings)[0]}
    for label, output in ("Indexed image", "indexed"), ("Change the pixels", "pixels"):
        twin, = image.duplicate().get_layers()
        dither(twin, output=output, **settings)
        expected[label] = read(twin)
    n_images = len(Gimp.get_images())

    def act(dialog):
        for label, pixels in expected.items():
            dialog.choose("Output", label)
            await_preview(dialog, pixels)
        dialog.press("OK")

    run(layer, act, **settings)
    assert (read(layer) == expected["Change the pixels"]).all()
    assert len(Gimp.get_images()) == n_images


def test_the_materials_of_several_layers_at_another_size():
    bottom = new_layer(sprite(96))
    top = new_layer(sprite(96)[::-1, :, [2, 0, 1, 3]], bottom.get_image())
    top.set_name("Top")
    settings = dict(palette="pico-8", mapping="sprite", height=24)
    expected = new_image(top, bottom, **settings)
    other = new_image(top, bottom, **settings | dict(palette="db16"))

    def act(dialog):
        await_preview(dialog, expected[1])
        dialog.set("Find a palette", "dawnbringer")
        await_thumbnail(dialog, other[1])
        dialog.press("Next picture")
        await_preview(dialog, expected[0])
        dialog.turn_to("Materials")
        dialog.press("Show the ramps as text")
        ramps = wait_for(lambda: dialog.text("Ramps as text"))
        dialog.press("Cancel")
        return ramps

    ramps = run_dialog("plug-in-dapple-new-image", act, image=top.get_image(),
                       drawables=[top, bottom], **settings).seen
    assert np.array_equal(new_image(top, bottom, ramps=ramps, **settings), expected)


def test_thumbnails_obey_a_machine():
    layer = new_layer(sprite(64))
    settings = dict(machine="gameboy", max_tiles=8, width=32, height=32)
    expected = {palette: new_image(layer, palette=palette, **settings)[0]
                for palette in ("gameboy", "hollow")}

    def act(dialog):
        await_preview(dialog, expected["gameboy"])
        dialog.set("Find a palette", "hollow")
        await_thumbnail(dialog, expected["hollow"])
        dialog.press("Cancel")

    run_dialog("plug-in-dapple-new-image", act, image=layer.get_image(), drawables=[layer],
               palette="gameboy", **settings)


def test_a_machine_keeps_the_indices_of_an_indexed_image(tmp_path):
    """They are in no order of lightness, and so not those that it would choose."""
    indices = noise(16, 16)[..., 0] % 4 + np.uint8(4) * (np.arange(16, dtype=np.uint8) // 8)
    picture = Image.fromarray(indices, "P")
    table = "ff0000 000000 ffffff 0000ff 00ff00 ffffff ff00ff 000000"
    picture.putpalette(bytes.fromhex(table))
    picture.save(tmp_path / "in.png")
    image = load(tmp_path / "in.png")

    def act(dialog):
        dialog.turn_to("Machine")
        dialog.press("Lock sub-palette 0")
        locks = wait_for(lambda: dialog.text("Locked sub-palettes"), "the lock")
        dialog.press("Cancel")
        return locks

    assert run_dialog("plug-in-dapple-new-image", act, image=image, drawables=image.get_layers(),
                      machine="gameboy-color").seen.split() == table.split()[:4]
