# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The options of plug-in-dapple-palette-extract, and the figures in docs/palettes.md."""

import numpy as np
import pytest
from PIL import Image

from gimp_kit import Gimp, Refused, call, flat, messages, new_layer, noise, script_fu
from quality_kit import score_extracted


def extract(layer, **arguments):
    return call("plug-in-dapple-palette-extract", image=layer.get_image(), drawables=[layer],
                **arguments).split()


@pytest.mark.parametrize("count, most_tone, most_grain", [(4, 5.8, 14.7), (16, 2.1, 7.7)])
def test_dither_mixes_well(count, most_tone, most_grain):
    tone, grain = score_extracted(count=count, method="dither")
    assert tone <= most_tone and grain <= most_grain


@pytest.mark.parametrize("method", ["average", "dither"])
def test_keep_and_from(method):
    layer = new_layer(noise(12, 12) | np.uint8([0, 0, 0, 255]))
    offered = call("plug-in-dapple-palette-colors", palette="pico-8").split()
    found = extract(layer, count=5, method=method, keep="#FF004D, 000000", **{"from": "pico-8"})
    assert len(found) == 5 and {"ff004d", "000000"} <= set(found) <= set(offered)
    found = extract(layer, count=3, method=method, keep="010203")
    assert len(found) == 3 and found[0] == "010203"


def test_few_colours_stay_as_they_are():
    layer = new_layer(np.hstack([flat("fff1e8", 2, 2), flat("1d2b53", 2, 2)]))
    assert extract(layer, method="dither", keep="808080") == ["1d2b53", "808080", "fff1e8"]
    assert extract(layer, **{"from": "pico-8"}) == ["1d2b53", "fff1e8"]
    assert extract(layer, **{"from": "000000 ffffff"}) == ["000000", "ffffff"]


def test_selection():
    layer = new_layer(np.hstack([flat("ff0000", 4, 4), flat("0000ff", 4, 4)]))
    image = layer.get_image()
    assert extract(layer, selection=True) == ["0000ff", "ff0000"]
    layer.set_offsets(-4, 0)
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 2, 2)
    assert extract(layer, selection=True) == ["0000ff"]
    assert extract(layer) == ["0000ff", "ff0000"]
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 5, 0, 2, 2)
    with pytest.raises(Refused, match="in the selection"):
        extract(layer, selection=True)


@pytest.mark.parametrize("arguments, message", [
    ({"keep": "000000 ffffff", "count": 1}, "“keep” has 2 colours"),
    ({"keep": "123456", "from": "pico-8"}, "123456, which “from” lacks"),
    ({"keep": "12345"}, "not a colour"),
    ({"from": "pico8"}, "Did you mean “pico-8”")])
def test_refusals(arguments, message):
    with pytest.raises(Refused, match=message):
        extract(new_layer(flat("ff0000", 2, 2)), **arguments)


def from_files(path, **arguments):
    return call("plug-in-dapple-palette-extract", input=path, **arguments).split()


def test_a_folder_gives_every_colour_of_its_art(tmp_path):
    (tmp_path / "below").mkdir()
    large = flat("1d2b53", 900, 900)
    large[0, :2] = (255, 0, 77, 255), (1, 2, 3, 0)
    Image.fromarray(large).save(tmp_path / "a.png")
    Image.new("RGB", (2, 2), "#00ff00").save(tmp_path / "a.guide.png")
    Image.new("RGB", (2, 2), "#ffa300").save(tmp_path / "below/b.gif", save_all=True,
                                             append_images=[Image.new("RGB", (2, 2), "#fff1e8")])
    (tmp_path / "bad.png").write_bytes(b"\x89PNG")
    with messages() as said:
        assert from_files(tmp_path) == ["1d2b53", "ff004d"]
    assert "bad.png" in said[0]
    assert from_files(tmp_path, recursive=True) == ["1d2b53", "ff004d", "ffa300", "fff1e8"]
    assert from_files(tmp_path / "*/*.gif") == ["ffa300", "fff1e8"]
    script_fu(f'(plug-in-dapple-palette-extract #:input "{tmp_path}/a.png" #:count 4)')

    for path, message in ("bad.png", "bad.png.*damaged"), ("none", "no pictures"):
        with pytest.raises(Refused, match=message):
            from_files(tmp_path / path)
    with pytest.raises(Refused, match="either"):
        extract(new_layer(noise(2, 2)), input=tmp_path)


@pytest.mark.parametrize("method", ["average", "dither"])
def test_the_order_of_files_changes_no_colour(method, tmp_path):
    halves = np.vsplit(noise(600, 600) // np.uint8([1, 2, 4, 1]), 2)
    found = []
    for names in "ab", "ba":
        for name, half in zip(names, halves):
            Image.fromarray(half).save(tmp_path / f"{name}.png", compress_level=0)
        found.append(from_files(tmp_path, count=4, method=method))
    assert found[0] == found[1] and len(found[0]) == 4
