# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""From a large picture to a new image, in the real window."""

from pathlib import Path

import numpy as np
from PIL import Image

from gimp_kit import Gimp, call, decode, new_layer, read, wait_for
from preview_kit import await_label, await_preview, run, sprite


def newest_layer():
    return max(Gimp.get_images(), key=Gimp.Image.get_id).get_layers()[0]


def test_a_painting_is_previewed_at_each_size_and_left_alone(tmp_path):
    painting = sprite(300).copy()
    painting[0, 0, 3] = 128
    layer = new_layer(painting)
    settings = dict(palette="pico-8", mapping="color")
    sprites = {side: read(call("plug-in-dapple-new-image", image=layer.get_image(),
                               drawables=[layer],
                               height=side, **settings).get_layers()[0]) for side in (48, 24)}

    def act(dialog):
        assert dialog["Cut the Alpha"] and not dialog.find("Fit")
        for side, pixels in sprites.items():
            dialog.set("Height", side)
            await_preview(dialog, pixels)
        await_label(dialog, "300 × 300 → 24 × 24")
        assert dialog["Reduce as"] and not dialog.find("Fit")
        wait_for(lambda: not dialog.find("Cut the Alpha"), "the hint to go with the soft alpha")

        dialog.choose("Output", "New layer")
        dialog.press("Make a New Image")
        await_preview(dialog, sprites[24])
        dialog.press("OK")

    run(layer, act, **settings)
    assert np.array_equal(read(newest_layer()), sprites[24])
    assert not newest_layer().get_image().delete(), "an image that is on display cannot be deleted"
    assert np.array_equal(read(layer), painting)

    Image.fromarray(painting).save(tmp_path / "a.png")
    call("plug-in-dapple-batch", input=tmp_path / "a.png", output_folder=tmp_path / "out",
         look=Path(Gimp.directory(), "dapple", "last.dapple"))
    assert np.array_equal(decode(tmp_path / "out/a.png"), sprites[24]), "a look holds the size"


def test_enlarged_pixel_art_is_offered_its_real_size():
    art = read(call("plug-in-dapple-new-image", image=(small := new_layer(sprite(20))).get_image(),
                    drawables=[small], palette="pico-8").get_layers()[0])

    def act(dialog):
        dialog.turn_to("Size")
        dialog.set("Width", 150)
        dialog.press("Keep Its Size")
        await_label(dialog, "20 × 20 that was enlarged")
        dialog.press("Use Its Real Size")
        await_preview(dialog, art)
        dialog.press("OK")

    run(new_layer(art.repeat(7, 0).repeat(7, 1)), act, palette="pico-8")
    assert np.array_equal(read(newest_layer()), art)
