# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""plug-in-dapple-scene as scripts meet it: its arguments, its refusals and odd images."""

import shutil

import numpy as np
import pytest

from gimp_kit import (BW, CHECKOUT, Gimp, Refused, colors, decode, new_layer, noise, read,
                      script_fu, write)
from scene_kit import (FRAMES, blender_camera, blender_color, blender_pass, differs, float_layer,
                       grey, shade, shaded, wall)

DEPTH = np.full((8, 8), 5.0)
VECTORS = np.ones((8, 8, 3))
IDENTITY = "1 0 0 0; 0 1 0 0; 0 0 1 0; 0 0 0 1"


def test_its_own_arguments_never_change():
    """Later ones follow these, and gimp/released-interface.txt holds their places."""
    arguments = Gimp.get_pdb().lookup_procedure("plug-in-dapple-scene").get_arguments()
    names = [argument.name for argument in arguments]
    assert names[names.index("alpha-threshold") + 1:names.index("skip-colors")] == """
        projection position normal depth material-map world-scale materials camera-x camera-y
        camera-z camera-rotation-x camera-rotation-y camera-rotation-z camera-fov
        camera-ortho-scale camera-matrix depth-kind up-axis fog-start fog-end fog-color
        fog-background output""".split()


@pytest.mark.parametrize("arguments, message", [
    (dict(projection="triplanar"), "“position”.*“depth”"),
    (dict(fog_end=10), "“depth”"),
    (dict(materials="1: gameboy"), "“material-map”"),
    (dict(normal=np.ones((8, 9, 3))), "“normal” pass is 9x8.*8x8"),
    (dict(depth=np.ones((7, 8))), "“depth” pass is 8x7"),
    (dict(depth=DEPTH, camera_matrix="0 " * 16), "“camera-matrix” is singular"),
    (dict(depth=DEPTH, camera_matrix=str(list(range(16)))), "singular"),
    (dict(depth=DEPTH, camera_matrix=IDENTITY[:-1] + "0"), "singular"),
    (dict(depth=DEPTH, camera_matrix=IDENTITY + ",5"), "16 numbers, but has 17"),
    (dict(depth=DEPTH, camera_matrix=IDENTITY[:-1] + "nan"), "“nan”.*not a number"),
    (dict(depth=DEPTH, depth_kind="buffer"), "“camera-matrix”"),
    (dict(projection="sphere", camera_ortho_scale=5), "orthographic"),
    (dict(projection="sphere", pattern="atkinson"), "Error diffusion"),
    (dict(projection="triplanar", position=VECTORS, pattern="floyd-steinberg"), "Error diffusion"),
    (dict(material_map=DEPTH, materials="5: pattern=atkinson"), "Material 5: Error diffusion"),
    (dict(material_map=DEPTH, materials="#f00: <b>%s"), "Material #ff0000: .*<b>%s"),
    (dict(material_map=DEPTH, materials="1:\n2: strength=2"), "Line 2.*“strength”"),
    (dict(depth=DEPTH, fog_start=5, fog_end=4), "ends before it starts"),
    (dict(depth=DEPTH, fog_end=4, fog_color="ff0000"), "ff0000 is in none of the palettes"),
    (dict(depth=DEPTH, fog_end=4, fog_color="misty"), "“fog-color” cannot be “misty”")])
def test_a_refusal_names_the_cause_and_changes_nothing(arguments, message):
    layer = new_layer(noise(8, 8))
    with pytest.raises(Refused, match=message):
        shade(layer, **arguments)
    assert (read(layer) == noise(8, 8)).all()


def test_a_vector_pass_that_lost_its_channels_is_refused():
    position = float_layer(VECTORS)
    position.get_image().convert_grayscale()
    with pytest.raises(Refused, match="“position” pass is greyscale"):
        shaded(noise(8, 8), projection="triplanar", position=position)


@pytest.mark.parametrize("precision, encoding, has_profile", [
    ("FLOAT_NON_LINEAR", np.float32, False), ("HALF_LINEAR", np.float16, False),
    ("HALF_NON_LINEAR", np.float16, True), ("FLOAT_LINEAR", np.float32, True)])
def test_passes_are_raw_numbers(precision, encoding, has_profile):
    position = wall(40, 30, 1, left=-600)
    layer = new_layer(grey(0, 40, 30), precision=getattr(Gimp.Precision, precision))
    stored = np.dstack([position, np.ones((30, 40))]).astype(encoding)
    model = "R'G'B'A" if "NON" in precision else "RGBA"
    write(layer, stored, f"{model} {precision.split('_')[0].lower()}")
    if has_profile:
        layer.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    assert read(layer, None, encoding).tobytes() == stored.tobytes()
    arguments = dict(projection="triplanar", world_scale=1)
    assert not differs(shaded(noise(40, 30), position=layer, **arguments),
                       shaded(noise(40, 30), position=position, **arguments)).any()


def test_depth_can_be_greyscale():
    depth = float_layer(np.tile(np.repeat([100.0, 3000], 4), (8, 1)))
    depth.get_image().convert_grayscale()
    result = shaded(grey(255, 8, 8), depth=depth, fog_start=200, fog_end=2900)
    assert [colors(half) for half in np.hsplit(result, 2)] == [{"ffffff"}, {"000000"}]


@pytest.mark.parametrize("width, height, settings", [
    (1, 1, {}), (1, 20000, {}), (3000, 1, {}), (70, 70, {"pixel_size": 64}),
    (9, 9, {"cell_width": 1, "cell_height": 2}), (30, 30, {"world_scale": 1e-300})])
def test_odd_sizes_and_wild_numbers(width, height, settings):
    position = np.random.default_rng(3).choice(
        [np.nan, np.inf, 0, 1e-40, -3e38, 1, 2, 7], (height, width, 3))
    result = shaded(noise(width, height), projection="triplanar", position=position,
                    depth=position[..., 0], fog_end=5, material_map=position,
                    materials="1: pattern=white", **settings)
    assert colors(result) <= set(BW.split())


def test_a_new_layer_leaves_the_render_alone():
    layer = new_layer(noise(8, 8))
    layer.set_offsets(-20, 3)
    shade(layer, output="new-layer", projection="triplanar", position=wall(8, 8, 1))
    assert (read(layer) == noise(8, 8)).all()
    assert colors(read(layer.get_image().get_layers()[0])) == set(BW.split())


def test_the_sequence_recipe(tmp_path):
    folder = tmp_path / "my frames"
    folder.mkdir()
    for name in "color-%s.png", "position-%s.exr", "normal-%s.exr", "depth-%s.exr", \
            "material-%s.exr", "camera-%s.txt":
        for number in "0009", "0010":
            shutil.copy(FRAMES / (name % "0001"), folder / (name % number))
    (folder / "position-0010.exr").unlink()
    before = len(Gimp.get_images())
    script_fu(f"""(load "{CHECKOUT}/docs/blender/dither-sequence.scm")
                  (dither-sequence "{folder}" 9 10
                    '(#:palette "gameboy" #:projection "triplanar" #:materials "2: hollow"))""")
    assert len(Gimp.get_images()) == before
    common = dict(palette="gameboy", projection="triplanar", materials="2: hollow",
                  **blender_camera(1), material_map=blender_pass("material", 1),
                  normal=blender_pass("normal", 1), depth=blender_pass("depth", 1))
    assert not differs(decode(folder / "dithered-0009.png"), shaded(
        blender_color(1), position=blender_pass("position", 1), **common)).any()
    assert not differs(decode(folder / "dithered-0010.png"),
                       shaded(blender_color(1), **common)).any()
