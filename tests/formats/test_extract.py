# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The options of plug-in-dapple-palette-extract, and the figures in docs/palettes.md."""

import numpy as np
import pytest

from gimp_kit import Gimp, Refused, call, flat, new_layer, noise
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
