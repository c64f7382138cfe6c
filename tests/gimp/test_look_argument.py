# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""How a call's arguments are read, and the `look` argument."""

from pathlib import Path

import pytest

from gimp_kit import BW, Gimp, Refused, call, dithered, new_layer, noise, read, script_fu

HEAD = "[Dapple Look]\nversion = 1\n"
PIXELS = noise(24, 16)


def test_every_procedure_that_dithers_takes_it():
    pdb = Gimp.get_pdb()
    every = map(pdb.lookup_procedure, pdb.query_procedures("^plug-in-dapple", *[""] * 7))
    dithering = [procedure for procedure in every if procedure.find_argument("mapping")]
    assert len(dithering) >= 5
    assert [each.get_name() for each in dithering if not each.find_argument("look")] == []


@pytest.mark.parametrize("name, settings", {
    "Dungeon": {},
    "game boy": dict(palette="gameboy", pattern="none", spacing="bands"),
    "1-bit threshold": dict(palette=BW, pattern="none"),
    "1-bit blue noise": dict(palette=BW, pattern="blue-noise"),
    "Newsprint": dict(palette="22201e efe9d9", pattern="halftone"),
    "PICO-8": dict(palette="pico-8", mapping="auto"),
}.items())
def test_built_in_looks(name, settings):
    expected = dithered(PIXELS, **dict(mapping="ramp") | settings)
    assert (dithered(PIXELS, look=name) == expected).all()


def test_it_supplies_only_what_is_left_out(tmp_path):
    look = tmp_path / "ours.dapple"
    look.write_text(HEAD + "palette = ours.hex\nthreshold = 0.3\npixel-size = 2\n")
    (tmp_path / "ours.hex").write_text("102030\nf0e0d0\n")
    expected = dithered(PIXELS, palette="102030 f0e0d0", threshold=0.7, pixel_size=2)
    assert (dithered(PIXELS, look=look, threshold=0.7) == expected).all()


def test_an_argument_beats_it_even_at_its_default(tmp_path):
    arguments = {
        "pattern = blue-noise": '#:pattern "bayer"', "palette = cga": '#:palette "hollow"',
        "strength = 0.2": "#:strength 1", "brightness = 0.2": "#:brightness 0",
        "pixel-size = 3": "#:pixel-size 1", "skip-colors = 565a75": '#:skip-colors ""'}
    layers, script = {}, ""
    for number, (line, argument) in enumerate(arguments.items()):
        look = tmp_path / f"{number}.dapple"
        look.write_text(f"{HEAD}mapping = ramp\n{line}")
        for passed in argument, "":
            layer = layers[line, passed] = new_layer(PIXELS)
            script += (f"(plug-in-dapple #:image {layer.get_image().get_id()} "
                       f'#:drawables (vector {layer.get_id()}) #:look "{look}" {passed})')
    script_fu(script)

    plain = dithered(PIXELS, mapping="ramp")
    for (line, passed), layer in layers.items():
        assert (read(layer) == plain).all() == bool(passed), line


def test_a_choice_takes_any_case_and_no_misspelling():
    assert (dithered(PIXELS, pattern="Blue-NOISE") == dithered(PIXELS, pattern="blue-noise")).all()
    layer = new_layer(PIXELS)
    target = dict(image=layer.get_image(), drawables=[layer])
    for procedure, arguments, message in [
        ("", target | dict(pattern="bayr"), "pattern.*bayr.*bayer, blue-noise"),
        ("", target | dict(pixel_size=0), "pixel-size.* 1 to 64"),
        ("-batch", dict(mapping="sprit"), "mapping.*sprit.*sprite"),
        ("-palette-extract", target | dict(method="x"), "method.*“x”"),
    ]:
        with pytest.raises(Refused, match=message):
            call(f"plug-in-dapple{procedure}", **arguments)
    assert (read(layer) == PIXELS).all()


def test_a_saved_look_by_name_in_a_fade():
    file = Path(Gimp.directory(), "dapple", "looks", "Höhle.dapple")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(HEAD + "palette = cga\nbayer-size = 2x2\n")
    layer = new_layer(PIXELS)
    try:
        fade = call("plug-in-dapple-fade", image=layer.get_image(), drawables=[layer], look="HÖHLE")
    finally:
        file.unlink()
    assert (read(fade.get_layers()[-1]) == dithered(PIXELS, palette="cga", bayer_size="2x2")).all()


@pytest.mark.parametrize("text, message", [
    (None, "There is no look.*Newsprint"),
    ("threshold = 2", "bad.dapple.*line 3"),
    ("seed = 1\npalette = gone.gpl", "line 4.*gone.gpl"),
    ("palette = cga\nblack-point = 0.8\nwhite-point = 0.2", "line 5.*black point"),
])
def test_a_bad_look_is_refused(tmp_path, text, message):
    if text:
        (tmp_path / "bad.dapple").write_text(HEAD + text)
    with pytest.raises(Refused, match=message):
        dithered(PIXELS, look=tmp_path / "bad.dapple")
