# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Palettes by name and path, and the procedures that list, extract and import them."""

import csv
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gimp_kit import (HOLLOW, PHOTOS, Gimp, Refused, call, colors, decode, dithered, flat,
                      messages, new_layer, noise, read, script_fu)

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = "ff004d 1d2b53 ff004d fff1e8"
AWKWARD = """Café "n'oir" <b>&%s $(x)"""


def listed(palette):
    return call("plug-in-dapple-palette-colors", palette=palette)


def extract(*layers, **arguments):
    return call("plug-in-dapple-palette-extract", image=layers[0].get_image(),
                drawables=list(layers), **arguments).split()


def luma(color):
    return np.dot(list(bytes.fromhex(color)), [299, 587, 114])


def table(path):
    with open(path, encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


@pytest.fixture
def imported():
    made = []

    def run(palette, **arguments):
        made.append(call("plug-in-dapple-palette-import", palette=palette, **arguments))
        return made[-1]

    yield run
    for palette in made:
        palette.delete()


@pytest.fixture
def user_folder():
    folder = Path(Gimp.directory()) / "dapple" / "palettes"
    folder.mkdir(parents=True, exist_ok=True)
    yield folder
    for path in folder.iterdir():
        path.unlink()


def test_real_files_read_as_expected(shared):
    rows = table(shared / "palette-files" / "EXPECTED.tsv")
    assert len(rows) > 20
    for name, *_, expected in rows:
        path = shared / "palette-files" / name
        if expected.startswith("error"):
            cause = expected.removeprefix("error: ").removeprefix("names ")
            with pytest.raises(Refused, match=f"{name}.*{cause}"):
                listed(path)
        else:
            assert listed(path) == expected, name


def test_files_that_the_first_release_misread(shared):
    folder = shared / "real-files" / "palettes"
    rows = table(folder / "EXPECTED.tsv")
    assert len(rows) > 10
    for name, *_, expected in rows:
        try:
            assert listed(folder / name) == expected.removesuffix(" | error"), name
        except Refused as refusal:
            assert expected.endswith("error") and name in str(refusal), refusal


def test_known_palettes_are_bundled(shared):
    for name, _, _, expected in table(shared / "known-palettes.tsv"):
        assert listed(name) == expected


def test_every_way_to_name_a_palette(tmp_path):
    path = tmp_path / f"{AWKWARD}.pal"
    path.write_bytes((SAMPLES / "gimp.gpl").read_bytes())
    for text in "#FF004D,1d2b53 0xff004d fff1e8", path, f' "{path}"\n', SAMPLES / "grid.png":
        assert listed(text) == SAMPLE
    assert listed(" Hollow ") == HOLLOW
    assert colors(dithered(noise(16, 16), palette=path)) == set(SAMPLE.split())


def test_an_image_gives_its_numbers_whatever_its_profile(tmp_path):
    profile = bytes(Gimp.ColorProfile.new_rgb_adobe().get_icc_profile())
    Image.open(SAMPLES / "strip.png").save(tmp_path / "wide.png", icc_profile=profile)
    assert listed(tmp_path / "wide.png") == SAMPLE


@pytest.mark.parametrize("mode", ["L", "LA", "I;16", "P"])
def test_every_kind_of_png(tmp_path, mode):
    levels = np.array([[200, 0, 17]], np.uint8)
    image = Image.fromarray(levels * np.uint16(257) if mode == "I;16" else levels).convert(mode)
    if mode == "LA":
        image.putpixel((1, 0), (0, 0))
    image.save(tmp_path / "greys.png", **{} if mode == "LA" else {"transparency": 0})
    assert listed(tmp_path / "greys.png") == "c8c8c8 111111"


@pytest.mark.parametrize("extension", ["png", "gif", "bmp"])
def test_an_indexed_picture_gives_its_colours_or_its_table(tmp_path, extension):
    path = tmp_path / f"hero.{extension}"
    sprite = Image.fromarray(np.array([[3, 3, 0], [0, 1, 1]], np.uint8)).convert("P")
    sprite.putpalette(bytes.fromhex(HOLLOW))
    sprite.save(path, optimize=False)
    assert listed(path) == "fafbf6 0f0f1b 565a75"
    assert listed(f"{path}#table") == listed(f'"{path}"#table') == HOLLOW
    sprite.convert("RGB").save(tmp_path / "rgb.png")
    with pytest.raises(Refused, match="rgb.png.*no colour table"):
        listed(f"{tmp_path}/rgb.png#table")


def test_swatches_with_marks_get_a_warning(tmp_path):
    def swatches(side):
        return np.hstack([flat(color, side, side) for color in HOLLOW.split()])[..., :3]

    pictures = {"plain": swatches(24), "lined": swatches(24), "labelled": swatches(24),
                **{f"noisy-{side}": swatches(side) + noise(4 * side, side)[..., :3] % 5
                   for side in (4, 24)}}
    pictures["lined"][:, ::24] = pictures["lined"][::23] = 0
    pictures["labelled"][10:14, 30:40] = noise(10, 4)[..., :3]
    for name, pixels in pictures.items():
        Image.fromarray(pixels).save(path := tmp_path / f"{name}.png")
        with messages() as said:
            count = len(listed(path).split())
            dithered(noise(2, 2), palette=path)
        assert said[0].count(f"palette of {count} colours") == (0 if name == "plain" else 2), name


def test_a_pattern_that_is_not_used_gets_a_warning():
    for pattern in "custom", "bayer":
        with messages() as said:
            dithered(noise(2, 2), pattern=pattern, custom_pattern="0 2; 3 1")
        assert ("“custom-pattern” is ignored" in said[0]) == (pattern != "custom")


def test_script_fu_passes_arguments_by_place():
    layer = new_layer(flat("102030", 2, 2))
    script_fu(f"""
      (define (value result) (if (pair? result) (car result) result))
      (unless (equal? (value (plug-in-dapple-palette-colors "cga-0")) "000000 00aa00 aa0000 aa5500")
        (error "colors"))
      (unless (equal? (value (plug-in-dapple-palette-extract {layer.get_image().get_id()}
                               (vector {layer.get_id()}) 4)) "102030")
        (error "extract"))
      (gimp-resource-delete (value (plug-in-dapple-palette-import "hollow" "By place")))""")


def test_files_in_the_user_folder_go_by_name(user_folder):
    (user_folder / "Forêt noire.hex").write_text(SAMPLE)
    (user_folder / "hollow.hex").write_text(SAMPLE)
    assert listed("Forêt noire") == listed("Forêt noire.hex") == listed("hollow.hex") == SAMPLE
    assert listed("hollow") == HOLLOW
    with pytest.raises(Refused, match="Did you mean “Forêt noire”"):
        listed("foret noir")


@pytest.mark.parametrize("text, message", [
    ("pico8", "no palette “pico8”. Did you mean “pico-8”"),
    ("gamebyo", "Did you mean “gameboy”"),
    ("Game Boy", "Did you mean “gameboy”.*“gameboy-pocket”"),
    ("dawnbringer", "Did you mean “db16”, “db32”"),
    ("c64", "Did you mean “commodore-64”"),
    ("Plasme", "Did you mean “Plasma”"),
    ("qwzx%s<b>", "no palette “qwzx%s<b>”. Give hex colours"),
    ("000000 fffff 123456", "“fffff” is not a colour"),
    ("#00zz00", "“#00zz00” is not a colour"),
    ("ff00o0", "“ff00o0” is not a colour"),
    ("255 128 100", "“255” is not a colour"),
    ("", "no colours"),
    ("missing/folder.gpl", "no file “missing/folder.gpl”"),
    (str(SAMPLES), "folder"),
    ("123456 " * 1025, "more than 1024"),
], ids=lambda value: value[-20:])
def test_a_bad_palette_gets_its_cause(text, message):
    with pytest.raises(Refused, match=message):
        listed(text)


def test_import_keeps_order_and_repeats(imported):
    palette = imported(SAMPLES / "adobe.ase", name=AWKWARD)
    assert palette.get_name() == AWKWARD
    assert listed(AWKWARD) == SAMPLE
    assert imported("hollow", name=AWKWARD).get_name() != AWKWARD
    assert listed(AWKWARD) == SAMPLE


def test_import_finds_a_name(imported):
    assert imported(SAMPLES / "paint-net.txt").get_name() == "paint-net"
    assert imported("sweetie-16").get_name() == "Sweetie 16"


def test_gimp_palettes_at_and_past_the_limits(capped, imported):
    full = " ".join(f"{i * 16411 % 2**24:06x}" for i in range(1024))
    palette = imported(full, name="Full")
    assert listed("Full") == full
    palette.add_entry("", palette.get_entry_color(0))
    with pytest.raises(Refused, match="“Full” has more than 1024"):
        listed("Full")

    assert imported("000000", name="Void").delete_entry(0)
    with pytest.raises(Refused, match="“Void” has no colours"):
        listed("Void")


@pytest.mark.parametrize("precision", [
    Gimp.Precision.U8_NON_LINEAR, Gimp.Precision.U16_LINEAR, Gimp.Precision.FLOAT_NON_LINEAR])
def test_extract_gives_the_visible_colours_dark_to_light(precision):
    pixels = np.hstack([flat("fff1e8", 2, 2), flat("00ff00", 2, 2, 0), flat("1d2b53", 2, 2, 40)])
    first = new_layer(pixels, precision=precision)
    second = new_layer(flat("ff004d", 1, 300), first.get_image())
    assert extract(first, second, count=3) == ["1d2b53", "ff004d", "fff1e8"]


def test_extract_reduces_a_photograph_and_leaves_it_alone():
    photo = decode(PHOTOS / "coffee.png")
    layer = new_layer(photo)
    n_images = len(Gimp.get_images())
    found = extract(layer)
    assert len(set(found)) == 16 and found == sorted(found, key=luma)
    entries = np.array([list(bytes.fromhex(color)) for color in found])
    assert np.linalg.norm(photo[..., None, :3] - entries, axis=3).min(axis=2).mean() < 16
    assert len(extract(layer, count=1)) == 1
    assert 200 < len(extract(layer, count=1024)) <= 256
    assert (read(layer) == photo).all() and len(Gimp.get_images()) == n_images


def test_extract_samples_all_of_a_large_picture():
    pixels = noise(600, 1000) // [8, 8, 8, 1]
    pixels[-100:, :, 0] += 220
    dark, red = extract(new_layer(pixels.astype(np.uint8)), count=2)
    assert int(dark[:2], 16) < 40 and int(red[:2], 16) > 210


def test_extract_refuses_an_empty_layer():
    with pytest.raises(Refused, match="no visible pixels"):
        extract(new_layer(flat("ff0000", 3, 3, 0)))


def with_pattern(pattern, pixels):
    return dithered(pixels, palette="000000 ffffff", pattern="custom", custom_pattern=pattern)


def greys(width, height):
    return flat("ffffff", width, height) & noise(width, height)[..., [0, 0, 0, 3]]


@pytest.mark.parametrize("name, values", [
    ("grey.png", np.array([[0, 130, 40], [250, 90, 40]], np.uint8)),
    ("deep.png", np.array([[0, 3, 1], [4, 2, 1]], np.uint16) + 30000),
    ("color.bmp", np.array([[[0, 0, 0], [0, 255, 0], [0, 0, 255]],
                            [[255, 255, 0], [255, 0, 0], [0, 0, 255]]], np.uint8)),
    ("alpha.png", np.array([[[0, 255], [255, 99], [0, 99]],
                            [[255, 255], [7, 0], [0, 99]]], np.uint8)),
])
def test_an_image_is_a_pattern_of_its_tones(tmp_path, name, values):
    Image.fromarray(values).save(tmp_path / name)
    picture = greys(48, 48)
    assert (with_pattern(tmp_path / name, picture) == with_pattern("0 3 1; 4 2 1", picture)).all()


def test_a_gimp_pattern_goes_by_name():
    path = Path(Gimp.directory()) / "patterns" / "dapple-test.pat"
    name = "2 by 3; é\0".encode()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(struct.pack(">5I4s", 24 + len(name), 1, 3, 2, 1, b"GPAT") + name
                     + bytes([0, 130, 40, 250, 90, 40]))
    Gimp.patterns_refresh()
    picture = greys(48, 48)
    assert (with_pattern("2 by 3; é", picture) == with_pattern("0 3 1; 4 2 1", picture)).all()


def boastful_png(side, depth):
    """A few dozen bytes that claim a huge size."""
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", side, side, depth, 6, 0, 0, 0),
              b"IDAT" + zlib.compress(bytes(100)), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


@pytest.mark.parametrize("content, message", [
    (b"", "empty"), (b"Not a picture at all", "cannot be decoded"),
    (boastful_png(64, 16), "damaged or cut short"),
    (boastful_png(60000, 8), "1024x1024"), (boastful_png(60000, 16), "1024x1024"),
], ids=["empty", "text", "cut short", "huge", "huge and deep"])
def test_a_bad_pattern_file_gets_its_cause(tmp_path, content, message):
    (tmp_path / "bad.png").write_bytes(content)
    with pytest.raises(Refused, match=f"bad.png.*{message}"):
        with_pattern(tmp_path / "bad.png", greys(2, 2))


@pytest.mark.parametrize("text, message", [
    ("", "is empty"), ("0 2; 3", "ragged"), ("0 2; 3 x", "“x” in row 2"),
    ("No such weave", "no pattern or file “No such weave”"), ("8x8/gone.png", "no pattern or file"),
])
def test_a_bad_pattern_gets_its_cause(text, message):
    with pytest.raises(Refused, match=message):
        with_pattern(text, greys(2, 2))


def test_a_pattern_at_and_past_the_limit(capped, tmp_path):
    Image.fromarray(noise(1024, 1024)[..., 0]).save(tmp_path / "full.png")
    Image.new("L", (1025, 1)).save(tmp_path / "wide.png")
    result = with_pattern(tmp_path / "full.png", flat("404040", 64, 64))
    assert result[..., 0].mean() == pytest.approx(64, abs=6)
    with pytest.raises(Refused, match="1024x1024"):
        with_pattern(tmp_path / "wide.png", greys(2, 2))


def test_a_palette_image_at_and_past_the_limit(capped, tmp_path):
    Image.new("1", (4000, 4000)).save(tmp_path / "full.png")
    Image.new("1", (4000, 4001)).save(tmp_path / "large.png")
    (tmp_path / "huge.png").write_bytes(boastful_png(60000, 8))
    bmp = (SAMPLES / "strip.bmp").read_bytes()
    (tmp_path / "huge.bmp").write_bytes(bmp[:18] + struct.pack("<II", 20000, 20000) + bmp[26:])
    gif = (SAMPLES / "strip-8x.gif").read_bytes()
    (tmp_path / "huge.gif").write_bytes(gif[:6] + struct.pack("<HH", 20000, 20000) + gif[10:])
    assert listed(tmp_path / "full.png") == "000000"
    for name in "large.png", "huge.png", "huge.bmp", "huge.gif":
        with pytest.raises(Refused, match=f"{name}.*16 million"):
            listed(tmp_path / name)
