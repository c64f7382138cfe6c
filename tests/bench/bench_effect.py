# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""How long a live effect takes to follow the artist."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from bench_kit import GIMP, median, photograph, report, seconds
from gimp_kit import RGBA8, Gegl, Gimp, dither, flat, new_layer, noise

DAB = 48
PAINT = flat("ff004d", DAB, DAB).tobytes()


@pytest.mark.parametrize("name, pattern", [
    ("Bayer", "bayer"), ("Floyd-Steinberg", "floyd-steinberg")])
def test_a_dab_near_the_bottom(name, pattern):
    layer = new_layer(photograph())
    image, buffer = layer.get_image(), layer.get_buffer()
    dither(layer, output="effect", palette="pico-8", pattern=pattern)

    # A group's pixels show its layers' effects, as the canvas does.
    group = Gimp.GroupLayer.new(image, "Canvas")
    image.insert_layer(group, None, 0)
    image.reorder_item(layer, group, 0)
    stroke = ((1000 + 20 * step, 3500 - 7 * step) for step in itertools.count())

    def dab():
        x, y = next(stroke)
        area = Gegl.Rectangle.new(x, y, DAB, DAB)
        buffer.set(area, RGBA8, PAINT)
        buffer.flush()
        layer.update(x, y, DAB, DAB)
        assert group.get_buffer().get(area, 1.0, RGBA8, Gegl.AbyssPolicy.NONE) == PAINT

    report(f"A dab of the brush beneath the effect, {name}", median(lambda: seconds(dab), runs=41))


def megabytes_of_gimp(field):
    status = Path(f"/proc/{GIMP}/status").read_text().split()
    return int(status[status.index(field) + 1]) / 1024


def test_a_parked_layer():
    layer = new_layer(noise(256, 256))
    image = layer.get_image()
    parked = new_layer(noise(64, 64), image)
    parked.set_offsets(-8000, -8000)
    group = Gimp.GroupLayer.new(image, "Group")
    image.insert_layer(group, None, 0)
    for child in layer, parked:
        image.reorder_item(child, group, 0)
    dither(group, output="effect", palette="pico-8", pattern="floyd-steinberg")

    Path(f"/proc/{GIMP}/clear_refs").write_text("5")  # The peak starts again.
    before = megabytes_of_gimp("VmRSS:")
    time_taken = seconds(lambda: Gimp.Layer.new_from_visible(image, image, None))
    report("Floyd-Steinberg on a group with a layer 8,000 pixels off the canvas", time_taken,
           note=f"GIMP grows by {megabytes_of_gimp('VmHWM:') - before:.0f} MB")


def test_a_slider_with_a_large_pattern():
    ranks = np.random.default_rng(1).permutation(1024 * 1024).reshape(1024, 1024)
    area = Gegl.Rectangle.new(0, 0, 64, 64)
    result = Gegl.Buffer.new(RGBA8, 0, 0, 64, 64)
    graph = Gegl.Node()
    effect = graph.create_child("dapple:dither")
    graph.create_child("gegl:checkerboard").link(effect)
    effect.set_property("pattern", "custom")
    effect.set_property("custom-pattern", ";".join(" ".join(map(str, row)) for row in ranks))
    thresholds = itertools.count(0.3, 0.01)

    def step():
        effect.set_property("threshold", next(thresholds))
        effect.blit_buffer(result, area, 0, Gegl.AbyssPolicy.NONE)

    first = seconds(step)
    report("A slider's step with a custom pattern of 1024x1024", median(lambda: seconds(step), 9),
           faster_than={"the first, which reads the pattern": first})
