# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Which files a batch takes, what it calls its outputs, and that it never loses work."""

import os

import numpy as np
import pytest

from batch_kit import batch, indices, listing, put, random_png, visible
from gimp_kit import (BW, Gimp, Refused, decode, dithered, flat, new_layer, noise,
                      save, write)

SPRITE = noise(8, 8)


@pytest.fixture
def art(tmp_path):
    for name in "a.png", "b.PNG", ".hidden.png", "hero/walk.v2.png", "hero/big/run.png":
        put(tmp_path / "art" / name, SPRITE)
    (tmp_path / "art/notes.txt").write_text("not a picture")
    (tmp_path / "art/hero/loop").symlink_to(tmp_path / "art")
    return tmp_path / "art"


@pytest.mark.parametrize("source, recursive, expected", [
    ("", False, "a.png b.png"),
    ("/", True, "a.png b.png hero/big/run.png hero/walk.v2.png"),
    ("/hero/walk.v2.png", True, "walk.v2.png"),
    ("/?.png", False, "a.png"),
    ("/*.png", True, "a.png hero/big/run.png hero/walk.v2.png"),
    ("/*/w*", False, "walk.v2.png"),
    ("/**/*.png", False, "a.png run.png walk.v2.png")])
def test_inputs_and_their_outputs(source, recursive, expected, art, tmp_path):
    count = batch(f"{art}{source}", tmp_path / "new/out", recursive=recursive)
    assert listing(tmp_path / "new/out") == expected.split()
    assert count == len(expected.split())


@pytest.mark.parametrize("source", ["/run.png", "/*.jpg", "/missing/*.png"])
def test_finding_nothing_is_an_error(source, art, tmp_path):
    with pytest.raises(Refused, match="no pictures at"):
        batch(f"{art}{source}", tmp_path / "out", recursive=True)


def test_both_paths_are_needed(art):
    with pytest.raises(Refused, match="needs both"):
        batch(art, "")


def test_outputs_inside_the_input_folder_are_not_taken_again(art):
    assert [batch(art, art / "out", recursive=True, overwrite=True) for _ in range(2)] == [4, 4]


def test_names_stay_text(tmp_path):
    name = "\"'\\ <b>&%s $(x) *[é]"
    put(tmp_path / name / f"{name}.png", SPRITE)
    put(tmp_path / name / os.fsdecode(b"caf\xe9.png"), SPRITE)
    (tmp_path / name / os.fsdecode(b"%s%n\xff.png")).write_bytes(random_png(2, 8)[:99])
    with pytest.raises(Refused, match="%s%n\ufffd.png: The PNG"):
        batch(tmp_path / name, tmp_path / f"{name} out")
    assert listing(tmp_path / f"{name} out") == [f"{name}.png", os.fsdecode(b"caf\xe9.png")]


def test_an_output_is_replaced_only_with_overwrite(art, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / "a.png").write_text("precious")
    with pytest.raises(Refused, match="a.png” already exists"):
        batch(art, out)
    assert (out / "a.png").read_text() == "precious"
    first = (out / "b.png").read_bytes()
    assert batch(art, out, overwrite=True) == 2
    assert (out / "a.png").read_bytes() == (out / "b.png").read_bytes() == first


@pytest.mark.parametrize("folder", ["", "hero/..", "hero/loop"])
def test_an_input_is_never_written_over(folder, art):
    before = (art / "a.png").read_bytes()
    with pytest.raises(Refused, match="a.png” is an input"):
        batch(art, art / folder, overwrite=True)
    assert (art / "a.png").read_bytes() == before and not (art / "b.png").exists()


def test_a_later_frame_never_writes_over_an_input(tmp_path):
    save(new_layer(SPRITE, new_layer(SPRITE).get_image()).get_image(), tmp_path / "a.xcf")
    before = put(tmp_path / "a-002.png", SPRITE).read_bytes()
    with pytest.raises(Refused, match="a-002.png” is an input"):
        batch(tmp_path, tmp_path, layers="each", overwrite=True)
    assert (tmp_path / "a-002.png").read_bytes() == before


@pytest.mark.parametrize("name, others", [
    ("palette", {}), ("source_palette", {"palette": BW}),
    ("custom_pattern", {"pattern": "custom"})])
def test_a_palette_or_pattern_is_never_written_over(name, others, tmp_path):
    source = put(tmp_path / "in" / "a.png", SPRITE)
    file = put(tmp_path / "a.png", noise(2, 1))
    with pytest.raises(Refused, match="is an input"):
        batch(source, tmp_path, overwrite=True, **{name: f' "{file}"'}, **others)
    assert (decode(file) == noise(2, 1)).all()


def test_a_file_that_a_glob_reaches_twice_is_one_input(tmp_path):
    put(tmp_path / "a" / "a" / "b.png", SPRITE)
    assert batch(tmp_path / "**/a/**/*.png", tmp_path / "out") == 1


@pytest.mark.parametrize("layers", ["flatten", "each"])
def test_a_picture_without_layers_is_a_bad_file(layers, tmp_path):
    save(Gimp.Image.new(8, 8, Gimp.ImageBaseType.RGB), tmp_path / "a.xcf")
    with pytest.raises(Refused, match="a.xcf: There is nothing to dither"):
        batch(tmp_path / "a.xcf", tmp_path / "out", layers=layers)


def test_two_inputs_with_one_output_stop_everything(art, tmp_path):
    put(art / "b.gif", SPRITE)
    with pytest.raises(Refused, match=r"b\.PNG, .*b\.gif → .*out/b\.png"):
        batch(art, tmp_path / "out", overwrite=True)
    assert not (tmp_path / "out").exists()


def test_bad_files_are_named_and_the_rest_are_written(art, tmp_path):
    sound = random_png(6, 8)
    bad = {"cut.png": sound[:-40], "empty.png": b"", "flipped.png": sound[:99] + b"?" + sound[100:],
           "gamma.png": random_png(6, 8, gAMA=b"\0\1\0\0")[:-999], "text.xcf": b"hello"}
    for name, data in bad.items():
        (art / name).write_bytes(data)
    (art / "link.png").symlink_to("nowhere")
    os.mkfifo(art / "pipe.png")
    n_images = len(Gimp.get_images())

    with pytest.raises(Refused) as failure:
        batch(art, tmp_path / "out")
    heading, *lines = str(failure.value).splitlines()
    assert heading == "7 of 9 inputs failed:"
    causes = dict(line.split(": ", 1) for line in lines)
    assert set(causes) == {str(art / name) for name in [*bad, "link.png", "pipe.png"]}
    assert all(causes.values())
    assert listing(tmp_path / "out") == ["a.png", "b.png"]
    assert len(Gimp.get_images()) == n_images


def animation():
    image = Gimp.Image.new(12, 10, Gimp.ImageBaseType.RGB)
    layers = [new_layer(noise(12, 10, 1), image), new_layer(noise(5, 4, 2), image),
              new_layer(noise(12, 10, 3), image)]
    layers[1].set_offsets(-1, 3)
    layers[2].set_visible(False)
    return image, layers


@pytest.mark.parametrize("anchor, offsets", [("layer", {}),
                                             ("canvas", dict(offset_x=-1, offset_y=3))])
def test_each_layer_is_a_frame_in_its_place_on_the_canvas(anchor, offsets, tmp_path):
    image, layers = animation()
    mask = layers[0].create_mask(Gimp.AddMaskType.WHITE)
    layers[0].add_mask(mask)
    write(mask, np.hstack([flat("000000", 2, 10), flat("ffffff", 10, 10)]))
    save(image, tmp_path / "walk.xcf.gz")
    assert batch(tmp_path, tmp_path / "out", layers="each", anchor=anchor) == 3

    expected = [dithered(noise(12, 10, 1)).copy(), np.zeros((10, 12, 4)),
                dithered(noise(12, 10, 3))]
    expected[0][:, :2] = 0
    expected[1][3:7, :4] = dithered(noise(5, 4, 2), **offsets)[:, 1:]
    for number, frame in enumerate(expected, 1):
        assert (visible(decode(tmp_path / f"out/walk-00{number}.png")) == frame).all()


def test_flatten_dithers_what_is_seen(tmp_path):
    image, _ = animation()
    save(image, tmp_path / "walk.xcf")
    batch(tmp_path, tmp_path)
    expected = noise(12, 10, 1)
    expected[3:7, :4] = noise(5, 4, 2)[:, 1:]
    assert (decode(tmp_path / "walk.png") == dithered(expected)).all()


def test_each_takes_whatever_is_in_the_layer_stack(tmp_path):
    plain = new_layer(flat("000000", 4, 1))
    image = plain.get_image()
    inverted = new_layer(flat("000000", 4, 1), image)
    inverted.append_filter(Gimp.DrawableFilter.new(inverted, "gegl:invert-gamma", ""))
    inverted.set_lock_content(True)
    inverted.set_mode(Gimp.LayerMode.MULTIPLY)
    group = Gimp.GroupLayer.new(image, "Group")
    image.insert_layer(group, None, 0)
    for color, width in ("ffffff", 3), ("000000", 1):
        image.reorder_item(new_layer(flat(color, width, 1), image), group, 0)
    image.insert_layer(Gimp.GroupLayer.new(image, "Empty"), None, 0)
    away = new_layer(flat("000000", 4, 1), image)
    image.reorder_item(away, None, 0)
    away.set_offsets(9, 0)
    floating = new_layer(flat("ffffff", 1, 1), image)
    Gimp.floating_sel_attach(floating.copy(), plain)
    image.remove_layer(floating)
    save(image, tmp_path / "a.xcf")

    batch(tmp_path, tmp_path / "out", layers="each", palette=BW)
    assert [indices(path)[0].tolist() for path in sorted((tmp_path / "out").iterdir())] == [
        [1, 0, 0, 0], [1, 1, 1, 1], [0, 1, 1, 2], [2, 2, 2, 2], [2, 2, 2, 2]]
