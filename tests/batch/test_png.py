# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""What a batch reads, and what is in the files that it writes."""

import re
import struct
import subprocess

import numpy as np
import pytest
from PIL import Image

from batch_kit import PICO_8, assemble, batch, chunks, icc, indices, put, random_png, visible
from gimp_kit import (BW, PHOTOS, Gimp, Refused, decode, dither, dithered, flat, load, new_layer,
                      noise, read, save)

DEPTHS = {0: (1, 2, 4, 8, 16), 2: (8, 16), 3: (1, 2, 4, 8), 4: (8, 16), 6: (8, 16)}


def every_kind_of_png():
    """Interlacing and tRNS take turns, so that each meets every colour type."""
    for color_type, depths in DEPTHS.items():
        for turn, depth in enumerate(depths):
            odd = bool((turn + color_type // 2) % 2)
            yield f"{color_type}-{depth}", random_png(color_type, depth, odd)
            if color_type < 4:
                yield f"{color_type}-{depth}-trns", random_png(color_type, depth, not odd, True)
    yield "srgb-chunk", random_png(4, 8, sRGB=b"\0", gAMA=struct.pack(">I", 45455))
    yield "srgb-profile", random_png(6, 8, iCCP=icc(Gimp.ColorProfile.new_rgb_srgb()))


def filtered(path, **settings):
    """The numbers that the filter leaves in the opened file."""
    image = load(path)
    layer = image.get_layers()[0]
    dither(layer, **settings)
    if not image.get_color_profile():
        return read(layer)
    layer.add_alpha()
    return read(layer, None) if layer.get_bpp() == 4 else read(layer, None, np.uint16) // 257


def test_every_kind_of_png_gives_the_filters_pixels(tmp_path):
    for name, data in every_kind_of_png():
        (tmp_path / f"{name}.png").write_bytes(data)
    settings = dict(palette="102030 a04020 60c080 f0e0ff", pattern="blue-noise", alpha="dither",
                    mapping="ramp")
    names = sorted(path.name for path in tmp_path.iterdir())
    assert batch(tmp_path, tmp_path / "indexed", **settings) == len(names)
    batch(tmp_path, tmp_path / "rgba", format="png", **settings)

    wrong = []
    for name in names:
        # GIMP starts a process for each file, so it opens only what Pillow reads otherwise.
        expected = (filtered(tmp_path / name, **settings) if re.search("16|0-.-trns|srgb", name)
                    else dithered(decode(tmp_path / name), **settings))
        if ((decode(tmp_path / "rgba" / name) != expected).any()
                or (visible(decode(tmp_path / "indexed" / name)) != visible(expected)).any()):
            wrong.append(name)
    assert wrong == []
    subprocess.run(["pngcheck", "-q", *tmp_path.glob("*/*.png")], check=True)


@pytest.mark.parametrize("settings", [
    dict(palette="pico-8", pattern="floyd-steinberg", cell_width=50, cell_height=40),
    dict(palette="pico-8", mapping="color", pixel_size=3, anchor="content", offset_x=1,
         brightness=0.2)])
def test_both_routes_give_the_filters_pixels_and_the_same_bytes(settings, tmp_path):
    pixels = noise(140, 131, opaque=False)
    pixels[:4, :, 3] = pixels[:, :5, 3] = 0
    Image.fromarray(pixels).save(tmp_path / "a.png", dpi=(254, 254))
    image = new_layer(pixels).get_image()
    image.set_resolution(254, 254)
    save(image, tmp_path / "b.xcf")
    batch(tmp_path, tmp_path / "out", format="png", **settings)
    assert (decode(tmp_path / "out/a.png") == dithered(pixels, **settings)).all()
    assert (tmp_path / "out/a.png").read_bytes() == (tmp_path / "out/b.png").read_bytes()
    assert list(chunks(tmp_path / "out/a.png")) == ["IHDR", "pHYs", "IDAT", "IEND"]


def test_jpeg_gives_the_filters_pixels(tmp_path):
    Image.open(PHOTOS / "cat.png").convert("RGB").resize((60, 40)).save(tmp_path / "cat.JPG")
    batch(tmp_path, tmp_path)
    assert (decode(tmp_path / "cat.png") == filtered(tmp_path / "cat.JPG")).all()


def test_photograph_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x112] = 6
    Image.new("RGB", (16, 8)).save(tmp_path / "photo.jpg", exif=exif)
    batch(tmp_path, tmp_path / "out")
    assert Image.open(tmp_path / "out/photo.png").size == (8, 16)


def test_indices_do_not_move_with_transparency(tmp_path):
    put(tmp_path / "opaque.png", flat("ff004d", 1, 1))
    put(tmp_path / "holed.png", np.hstack([flat("ff004d", 1, 1), flat("ff004d", 1, 1, 0)]))
    put(tmp_path / "other.png", flat("29adff", 1, 1))
    batch(tmp_path, tmp_path / "out", palette="pico-8")
    opaque, holed, other = (tmp_path / f"out/{name}.png" for name in ("opaque", "holed", "other"))

    assert indices(opaque).tolist() == [[8]]
    assert chunks(opaque)["PLTE"] == chunks(other)["PLTE"] == bytes.fromhex(PICO_8)
    assert "tRNS" not in chunks(opaque)
    assert indices(holed).tolist() == [[8, 16]]
    assert chunks(holed)["PLTE"] == bytes.fromhex(PICO_8 + "000000")
    assert chunks(holed)["tRNS"] == b"\xff" * 16 + b"\0"


def test_transparent_index_is_left_out_of_the_dithering(tmp_path):
    pixels = noise(64, 64, opaque=False)
    pixels[0] = flat("008751", 64, 1)
    batch(put(tmp_path / "a.png", pixels), tmp_path / "out", palette="pico-8", transparent_index=3,
          alpha="threshold")
    result = tmp_path / "out/a.png"

    assert chunks(result)["PLTE"] == bytes.fromhex(PICO_8)
    assert chunks(result)["tRNS"] == b"\xff\xff\xff\0"
    assert chunks(result)["IHDR"][8] == 4
    assert ((indices(result) == 3) == (pixels[..., 3] < 128)).all()
    expected = dithered(pixels, palette=PICO_8.replace("008751", ""), alpha="threshold")
    assert (visible(decode(result)) == visible(expected)).all()


@pytest.mark.parametrize("source, expected", [("ff00ff 111111 222222", [0, 1, 2]),
                                              ("222222 111111 222222", [2, 1, 2])])
def test_swap_keeps_its_entries_round_the_transparent_index(source, expected, tmp_path):
    put(tmp_path / "a.png", np.hstack([flat(color, 1, 1) for color in source.split()]))
    batch(tmp_path, tmp_path / "out", source_palette=source, palette="000000 ffffff 0000ff",
          transparent_index=0)
    assert indices(tmp_path / "out/a.png").tolist() == [expected]


def greys(count):
    return " ".join(f"{level:02x}" * 3 for level in range(count))


@pytest.mark.parametrize("count, depths", [(1, (1, 1)), (2, (1, 2)), (4, (2, 4)), (16, (4, 8)),
                                           (255, (8, 8))])
def test_bit_depth_is_the_smallest(count, depths, tmp_path):
    put(tmp_path / "a.png", noise(13, 3))
    put(tmp_path / "b.png", noise(13, 3, opaque=False))
    batch(tmp_path, tmp_path / "out", palette=greys(count))
    results = sorted((tmp_path / "out").iterdir())
    assert tuple(chunks(path)["IHDR"][8] for path in results) == depths
    subprocess.run(["pngcheck", "-q", *results], check=True)


def test_limit_of_256_entries(capped, tmp_path):
    put(tmp_path / "a.png", flat("ffffff", 2, 2))
    put(tmp_path / "b.png", flat("ffffff", 2, 2, 0))
    out = tmp_path / "out"
    with pytest.raises(Refused, match="at most 256 entries, but the palette has 257"):
        batch(tmp_path, out, palette=greys(256) + " ff0000")
    assert not out.exists()
    with pytest.raises(Refused, match="1 of 2 inputs failed:\n.*b.png: A transparent entry"):
        batch(tmp_path, out, palette=greys(256))
    assert (indices(out / "a.png") == 255).all()
    assert batch(tmp_path, out, palette=greys(256), transparent_index=255, overwrite=True) == 2
    assert batch(tmp_path, out, palette=greys(256) + " ff0000", format="png", overwrite=True) == 2


@pytest.mark.parametrize("palette, index", [(BW, 2), ("000000", 0)])
def test_impossible_transparent_index(palette, index, tmp_path):
    with pytest.raises(Refused, match="transparent-index"):
        batch(PHOTOS, tmp_path, palette=palette, transparent_index=index)


def test_limit_of_256_million_pixels(capped, tmp_path):
    """These files hold no pixels, so the one inside the limit is found to be cut short."""
    (tmp_path / "inside.png").write_bytes(assemble(16000, 16000, 6, 8, b""))
    (tmp_path / "outside.png").write_bytes(assemble(16000, 16001, 6, 8, b""))
    side = 2**31 - 1
    (tmp_path / "vast.png").write_bytes(assemble(side, side, 6, 16, b"", gAMA=b"\0\1\0\0"))
    with pytest.raises(Refused, match="inside.png: .*cut short.*\n.*outside.png: .*256 million.*\n"
                                      ".*vast.png: .*256 million"):
        batch(tmp_path, tmp_path / "out")


def test_limit_of_2_million_on_a_side(capped, tmp_path):
    put(tmp_path / "inside.png", flat("808080", 2000000, 1))
    (tmp_path / "outside.png").write_bytes(assemble(256000000, 1, 0, 1, b""))
    with pytest.raises(Refused, match="1 of 2.*\n.*outside.png: .*2 million on a side"):
        batch(tmp_path, tmp_path / "out", pattern="floyd-steinberg")


def test_odd_shapes(tmp_path):
    pictures = {"tall": noise(1, 100000), "wide": noise(1000001, 1),
                "none": flat("ffffff", 3, 3, 0)}
    for name, pixels in pictures.items():
        put(tmp_path / f"{name}.png", pixels)
    batch(tmp_path, tmp_path / "out", anchor="content", pixel_size=2)
    for name, pixels in pictures.items():
        assert (decode(tmp_path / f"out/{name}.png")[..., 3] == pixels[..., 3]).all()
