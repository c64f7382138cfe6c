# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""A batch reads what a viewer shows, and names what it leaves out."""

import contextlib
import gzip
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import GifImagePlugin, Image, ImageCms, ImageOps, PngImagePlugin
from PIL.TiffImagePlugin import AppendingTiffWriter

from batch_kit import (PICO_8, assemble, batch, chunks, icc, indices, listing, put, random_png,
                       visible)
from gimp_kit import (BW, Gimp, Refused, colors, decode, flat, load, messages, new_layer, noise,
                      read, save)

# Eight levels apart, so that no rounding reaches another entry.
GREYS = dict(palette=" ".join(f"{level:02x}" * 3 for level in range(0, 256, 8)), strength=0.0)
SRGB_XY = struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
ADOBE_XY = struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
XMP = ('<x:xmpmeta xmlns:x="adobe:ns:meta/">'
       '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
       '<rdf:Description xmlns:tiff="http://ns.adobe.com/tiff/1.0/" tiff:Orientation="{}"/>'
       '</rdf:RDF></x:xmpmeta>')


def frames(folder):
    return [indices(path).tolist() for path in sorted(folder.iterdir())]


def with_chunks(pixels, path, depth=8, **extras):
    rows = b"".join(b"\0" + row.repeat(depth // 8).tobytes() for row in pixels)
    path.write_bytes(assemble(*pixels.shape[1::-1], 2 * (pixels.ndim - 2), depth, rows, **extras))


def test_another_profile_is_converted(tmp_path):
    art = np.hstack([flat(color, 16, 16) for color in ("7e2553", "ab5236", "83769c", "ffccaa")])
    adobe = bytes(Gimp.ColorProfile.new_rgb_adobe().get_icc_profile())
    wide = ImageCms.profileToProfile(Image.fromarray(art[..., :3]), ImageCms.createProfile("sRGB"),
                                     ImageCms.ImageCmsProfile(io.BytesIO(adobe)))
    wide.save(tmp_path / "a.png", icc_profile=adobe)
    wide.save(tmp_path / "b.jpg", icc_profile=adobe, quality=100, subsampling=0)
    wide.quantize(4).save(tmp_path / "c.png", icc_profile=adobe)
    wide.save(tmp_path / "d.tif", icc_profile=adobe)
    with_chunks(np.asarray(wide), tmp_path / "e.png", gAMA=struct.pack(">I", 45471), cHRM=ADOBE_XY)
    with_chunks(np.asarray(wide), tmp_path / "f.png", 16,
                iCCP=icc(Gimp.ColorProfile.new_rgb_adobe()))
    image = load(tmp_path / "a.png")
    image.convert_precision(Gimp.Precision.FLOAT_LINEAR)
    save(image, tmp_path / "g.xcf")

    assert batch(tmp_path, tmp_path / "out", palette="pico-8") == 7
    for path in (tmp_path / "out").iterdir():
        assert (decode(path) == art).all(axis=2).mean() > 0.93, path.name


@pytest.mark.parametrize("channels", [0, slice(3)], ids=["grey", "rgb"])
def test_only_what_is_far_from_srgb_changes(channels, tmp_path):
    pixels = np.hstack([flat(color, 1, 1) for color in ("101010", "808080")])[..., channels]
    is_grey = channels == 0
    linear = (Gimp.ColorProfile.new_d65_gray_linear if is_grey
              else Gimp.ColorProfile.new_rgb_srgb_linear)()
    plain = (Gimp.ColorProfile.new_d65_gray_srgb_trc if is_grey
             else Gimp.ColorProfile.new_rgb_srgb)()
    same = [dict(gAMA=struct.pack(">I", 45455)), dict(gAMA=struct.pack(">I", 45000), cHRM=SRGB_XY),
            dict(cHRM=SRGB_XY), dict(iCCP=icc(plain))]
    lighter = [dict(gAMA=struct.pack(">I", 100000)), dict(iCCP=icc(linear))]
    for number, extras in enumerate(same + lighter):
        with_chunks(pixels, tmp_path / f"{number}.png", **extras)
    Image.fromarray(pixels).save(tmp_path / "6.tif", icc_profile=bytes(linear.get_icc_profile()))

    batch(tmp_path, tmp_path / "out", palette="101010 474747 808080 bcbcbc", mapping="color",
          strength=0.0)
    assert frames(tmp_path / "out") == [[[0, 2]]] * 4 + [[[1, 3]]] * 3


def test_code_points_come_first(tmp_path):
    adobe = icc(Gimp.ColorProfile.new_rgb_adobe())
    cases = [("ea3323", [12, 13], {}), ("ea3323", [12, 13], dict(iCCP=adobe)),
             ("ff0000", [1, 13], dict(iCCP=adobe)), ("ff0000", [1, 1], dict(iCCP=b"a\0\0b")),
             ("db0000", [9, 16], dict(iCCP=adobe)), ("373737", [1, 8], {})]
    for number, (color, codes, extras) in enumerate(cases):
        with_chunks(flat(color, 1, 1)[..., :3], tmp_path / f"{number}.png",
                    cICP=bytes([*codes, 0, 1]), **extras)
    with messages() as said:
        batch(tmp_path, tmp_path / "out", palette="ff0000 808080 ea3323 db0000 373737",
              mapping="color", strength=0.0)
    assert frames(tmp_path / "out") == [[[0]]] * 5 + [[[1]]]
    assert "profile" not in said[0]


def test_a_profile_that_cannot_be_used_is_named(tmp_path):
    cases = {"junk": dict(iCCP=b"ICC\0\0" + zlib.compress(bytes(range(200)))),
             "cut": dict(iCCP=icc(Gimp.ColorProfile.new_rgb_adobe())[:-40]),
             "hdr": dict(cICP=bytes([9, 16, 0, 1])), "video": dict(cICP=bytes([1, 1, 0, 0]))}
    for name, extras in cases.items():
        with_chunks(flat("080808", 1, 1)[..., :3], tmp_path / f"{name}.png", **extras)
    with messages() as said:
        batch(tmp_path, tmp_path / "out", **GREYS)
    assert frames(tmp_path / "out") == [[[1]]] * len(cases)
    assert "profile" in said[0] and all(f"/{name}.png" in said[0] for name in cases)


def test_each_file_may_have_a_profile_of_its_own(tmp_path):
    adobe = bytearray(Gimp.ColorProfile.new_rgb_adobe().get_icc_profile())
    red = struct.unpack_from(">I", adobe, adobe.index(b"rXYZ") + 4)[0] + 8
    for number in range(150):
        struct.pack_into(">I", adobe, red, 30000 + 100 * number)
        Image.new("RGB", (2, 2)).save(tmp_path / f"{number}.png", icc_profile=bytes(adobe))
    assert batch(tmp_path, tmp_path / "out") == 150


def test_every_orientation_wherever_a_png_has_it(tmp_path):
    stored = Image.fromarray(np.arange(0, 48, 8, np.uint8).reshape(2, 3))
    expected = []
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif.endian = "<>"[orientation % 2]
        exif[0x112] = orientation
        data = exif.tobytes()
        text, xmp = PngImagePlugin.PngInfo(), PngImagePlugin.PngInfo()
        text.add_text("Raw profile type exif", f"\nexif\n{len(data):8}\n{data.hex()}\n", zip=True)
        xmp.add_itxt("XML:com.adobe.xmp", XMP.format(orientation))
        for way, options in enumerate([dict(exif=exif), dict(pnginfo=text), dict(pnginfo=xmp)]):
            stored.save(tmp_path / f"{orientation}-{way}.png", **options)
        upright = ImageOps.exif_transpose(Image.open(tmp_path / f"{orientation}-0.png"))
        expected += [(np.asarray(upright) // 8).tolist()] * 3
    batch(tmp_path, tmp_path / "out", **GREYS)
    assert frames(tmp_path / "out") == expected


def test_resolution_is_kept_and_never_invented(tmp_path):
    picture = Image.new("RGB", (4, 4))
    for name in "a.png", "b.jpg", "c.tif", "d.bmp":
        picture.save(tmp_path / name, dpi=(254, 127))
    for name, options in {"e.jpg": dict(dpi=(300, 300)), "f.png": {}, "g.jpg": {},
                          "h.tga": {}}.items():
        picture.save(tmp_path / name, **options)
    batch(tmp_path, tmp_path / "out")
    assert [chunks(path).get("pHYs") for path in sorted((tmp_path / "out").iterdir())] == [
        *[struct.pack(">IIB", 10000, 5000, 1)] * 4, struct.pack(">IIB", 11811, 11811, 1),
        None, None, None]


def test_loaders_that_have_choices(tmp_path):
    (tmp_path / "a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="6">'
                                    '<rect width="9" height="6" fill="#ff004d"/></svg>')
    Image.fromarray(flat("ff004d", 9, 6)[..., :3]).save(tmp_path / "b.PCX")
    (tmp_path / "c.svgz").write_bytes(gzip.compress((tmp_path / "a.svg").read_bytes()))
    batch(tmp_path, tmp_path / "out", palette=PICO_8)
    assert frames(tmp_path / "out") == [[[8] * 9] * 6] * 3


def save_tiff(path, *pages):
    """Each page is a picture and its tags."""
    with AppendingTiffWriter(path, True) as file:
        for picture, tags in pages:
            picture.save(file, "TIFF", tiffinfo=tags)
            file.newFrame()


@pytest.mark.parametrize("layers", ["flatten", "each"])
def test_a_thumbnail_is_no_picture(layers, tmp_path):
    page, thumbnail = (Image.new("L", (4, 2), 8), {}), (Image.new("L", (3, 3), 16), {254: 1})
    save_tiff(tmp_path / "after.tif", page, thumbnail)
    save_tiff(tmp_path / "before.tif", thumbnail, page)
    with messages() as said:
        batch(tmp_path, tmp_path / "out", layers=layers, **GREYS)
    assert frames(tmp_path / "out") == [[[1] * 4] * 2] * 2
    assert "each" not in said[0]


def test_pages_and_sizes_are_not_piled_up(tmp_path):
    save_tiff(tmp_path / "a.tif", (Image.new("L", (4, 2), 8), {}), (Image.new("L", (5, 1), 16), {}))
    Image.new("RGBA", (32, 32), "#080808").save(
        tmp_path / "b.ico", sizes=[(16, 16), (32, 32)],
        append_images=[Image.new("RGBA", (16, 16), "#101010")])
    with messages() as said:
        batch(tmp_path, tmp_path / "out", **GREYS)
    assert frames(tmp_path / "out") == [[[1] * 4] * 2, [[1] * 32] * 32]
    assert "a.tif" in said[0] and "b.ico" in said[0]


@pytest.mark.parametrize("mode", ["L", "RGBA"])
def test_pages_with_names_are_still_pages(mode, tmp_path):
    save_tiff(tmp_path / "a.tif", *((Image.new("L", (2, 1), 8 * number).convert(mode),
                                     {254: 2, 285: f"Page {number}"})
                                    for number in (1, 2, 3)))
    batch(tmp_path, tmp_path / "out", **GREYS)
    assert frames(tmp_path / "out") == [[[1, 1]]]


def test_an_aseprite_file_is_named(tmp_path):
    (tmp_path / "a.aseprite").write_bytes(b"\x80\0\0\0\xe0\xa5".ljust(128, b"\0"))
    with pytest.raises(Refused, match="Aseprite file.*--save-as"):
        batch(tmp_path / "a.aseprite", tmp_path / "out")


def test_layers_that_gimp_saved_in_a_tiff_are_merged(tmp_path):
    image = new_layer(flat("080808", 2, 1)).get_image()
    new_layer(flat("101010", 1, 1), image)
    save(image, tmp_path / "a.tif")
    batch(tmp_path, tmp_path / "out", **GREYS)
    assert frames(tmp_path / "out") == [[[2, 1]]]


KEEP, ERASE, RESTORE = range(3)
# For a screen of 5x1: where each white dot is, and what becomes of it.
DOTS = [(1, KEEP), (2, RESTORE), (3, RESTORE), (2, ERASE), (4, KEEP)]
SHOWN = [[[0, 0, 0, 0, 0]], [[0, 1, 0, 0, 0]], [[0, 1, 1, 0, 0]], [[0, 1, 0, 1, 0]],
         [[0, 1, 1, 0, 0]], [[0, 1, 2, 0, 1]]]


def gif():
    def patch(index, width):
        image = Image.new("P", (width, 1), index)
        image.putpalette([0, 0, 0, 255, 255, 255])
        return image

    parts = GifImagePlugin.getheader(patch(0, 5), info=dict(duration=10, optimize=False))[0]
    parts += GifImagePlugin.getdata(patch(0, 5), duration=10)
    for x, disposal in DOTS:
        parts += GifImagePlugin.getdata(patch(1, 1), (x, 0), disposal=disposal + 1, duration=10)
    return b"".join(parts) + b";"


def apng(patches=None, depth=8, has_cover=False):
    """A patch is its x, its pixels as grey and alpha, its disposal, and whether it blends."""
    patches = patches or [(0, [0, 255] * 5, KEEP, False),
                          *((x, [255, 255], disposal, True) for x, disposal in DOTS)]

    def pack(samples):
        return zlib.compress(b"\0" + bytes(np.repeat(samples, depth // 8).tolist()))

    parts = [(b"IHDR", struct.pack(">IIBBBBB", 5, 1, depth, 4, 0, 0, 0)),
             (b"acTL", struct.pack(">II", len(patches), 0))]
    if has_cover:
        parts.append((b"IDAT", pack([255] * 10)))
    serial = iter(range(99))
    for number, (x, samples, disposal, blends) in enumerate(patches):
        parts.append((b"fcTL", struct.pack(">5I2H2B", next(serial), len(samples) // 2, 1, x, 0, 1,
                                           10, disposal, blends)))
        parts.append((b"fdAT", struct.pack(">I", next(serial)) + pack(samples))
                     if number or has_cover else (b"IDAT", pack(samples)))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in [*parts, (b"IEND", b"")])


def webp():
    first, *rest = (Image.fromarray(np.array([[0, 0, 0, 255], [255] * 4, [0] * 4], np.uint8)[frame])
                    for frame in map(np.array, SHOWN))
    first.save(file := io.BytesIO(), "WEBP", save_all=True, append_images=rest, lossless=True)
    return file.getvalue()


@pytest.mark.parametrize("name, make", [
    ("a.gif", gif), ("a.webp", webp), ("a.png", apng), ("a.apng", lambda: apng(depth=16)),
    ("cover.png", lambda: apng(has_cover=True))])
def test_frames_are_what_a_player_shows(name, make, tmp_path):
    (tmp_path / name).write_bytes(make())
    batch(tmp_path, tmp_path / "each", layers="each", palette=BW)
    assert frames(tmp_path / "each") == SHOWN
    with messages() as said:
        batch(tmp_path, tmp_path / "first", palette=BW)
    assert frames(tmp_path / "first") == SHOWN[:1]
    assert "“each”" in said[0] and name in said[0]


@pytest.mark.parametrize("depth", [8, 16])
def test_a_frame_blends_or_replaces(depth, tmp_path):
    (tmp_path / "a.png").write_bytes(apng([(0, [0, 255] * 5, KEEP, False),
                                           (0, [255, 128, 255, 0], KEEP, True),
                                           (2, [64, 128], KEEP, False)], depth))
    batch(tmp_path, tmp_path / "out", layers="each", format="png", **GREYS)
    assert decode(tmp_path / "out/a-003.png")[0, :3, 2:].tolist() == [
        [128, 255], [0, 255], [64, 128]]


def test_a_damaged_animation_is_named(tmp_path):
    (tmp_path / "a.gif").write_bytes(gif()[:-12])
    (tmp_path / "b.png").write_bytes(
        apng([(0, [0, 255] * 5, KEEP, False), (5, [0, 0], KEEP, False)]))
    with messages() as said, pytest.raises(Refused, match="1 of 2.*\n.*b.png: .*damaged"):
        batch(tmp_path, tmp_path / "out", layers="each")
    assert f"only in part. Export them again:\n{tmp_path}/a.gif" in said[0]


def test_a_picture_that_is_cut_short_is_named(tmp_path):
    picture = Image.fromarray(noise(33, 32)[..., :3] // 128 * 255)
    kinds = {"a.jpg": {}, "b.bmp": {}, "c.tga": {}, "d.tga": dict(compression="tga_rle"),
             "e.pcx": {}, "f.tif": {}}
    for name, options in kinds.items():
        picture.save(whole := tmp_path / f"whole-{name}", **options)
        (tmp_path / f"cut-{name}").write_bytes(whole.read_bytes()[:-100])
    with messages() as said:
        with contextlib.suppress(Refused):  # GIMP 3.2 refuses some of them itself.
            batch(tmp_path, tmp_path / "out")
    assert all(f"cut-{name}" in said[0] for name in kinds) and "whole-" not in said[0]


def test_frames_of_a_longer_animation_are_named(tmp_path):
    out = tmp_path / "out"
    for number in range(1, 9):
        put(out / f"a-00{number}.png", noise(1, 1))
    (tmp_path / "a.png").write_bytes(apng())
    with messages() as said:
        assert batch(tmp_path, out, layers="each", overwrite=True) == 6
    assert f":\n{out}/a-007.png\n{out}/a-008.png\n" in said[0]


def test_what_is_passed_over_is_named(tmp_path):
    for name in "a.png", "HERO.PNG", ".hidden.png", "._a.png":
        put(tmp_path / name, noise(2, 2))
    for name in "photo.jfif", "a.jfif":
        Image.new("RGB", (2, 2)).save(tmp_path / name, "JPEG")
    for name in "b.aseprite", *(f"{number}.import" for number in range(130)):
        (tmp_path / name).write_text("")

    with messages() as said:
        batch(tmp_path, tmp_path / "all")
        batch(tmp_path / "*.png", tmp_path / "some")
    assert listing(tmp_path / "all") == ["HERO.png", "a.png", "photo.png"]
    assert listing(tmp_path / "some") == ["a.png"]
    for word in "/b.aseprite", "/a.jfif", "/.hidden.png", "/HERO.PNG", "Aseprite":
        assert word in said[0]
    assert "._a" not in said[0] and ".import" not in said[0]
    with pytest.raises(Refused, match="(?s)no pictures.*case.*HERO.PNG"):
        batch(tmp_path / "hero.*", tmp_path / "none")


@pytest.mark.parametrize("form", ['"{}"', " '{}'\n", "“{}”"])
def test_paths_may_be_quoted(form, tmp_path):
    put(tmp_path / "my art" / "a.png", noise(2, 2))
    for source in "my art", "my art/a.png", "my art/*.png":
        batch(form.format(tmp_path / source), form.format(tmp_path / "o ut"), overwrite=True)
    assert listing(tmp_path / "o ut") == ["a.png"]


def test_one_cause_is_given_once(tmp_path):
    for number in range(40):
        (tmp_path / f"{number}.png").write_bytes(random_png(2, 8))
    batch(tmp_path, tmp_path / "out")
    with pytest.raises(Refused, match="^40 of 40.*\n.*already exists.*\n39 more inputs .*$"):
        batch(tmp_path, tmp_path / "out")


def test_real_pictures(shared, tmp_path):
    folder = shared / "real-files" / "pictures"
    assert batch(folder, tmp_path / "one", palette="pico-8") == len(listing(folder))
    n_written = batch(folder, tmp_path / "each", palette="pico-8", layers="each")
    assert n_written == len(listing(folder)) + 9

    page = Image.open(folder / "with-thumbnail.tif").convert("RGBA")
    turned = load(folder / "turned-in-text-chunk.png")
    turned.policy_rotate(False)
    twins = {"with-thumbnail": np.asarray(page),
             "turned-in-text-chunk": read(turned.get_layers()[0]),
             "chromaticities-only": decode(folder / "chromaticities-only.png")}
    for path in folder.glob("four-frames*"):
        animation = Image.open(path)
        for number in range(4):
            animation.seek(number)
            twins[f"{path.stem}-00{number + 1}"] = np.asarray(animation.convert("RGBA"))
    for name, pixels in twins.items():
        batch(put(tmp_path / f"{name}.png", pixels), tmp_path / "twins", palette="pico-8")
        result = tmp_path / ("each" if "frames" in name else "one") / f"{name}.png"
        # Pillow shows this WebP's empty canvas as black.
        channels = slice(3 if name.startswith("four-frames-0") else 4)
        assert (visible(decode(result)) == visible(decode(tmp_path / f"twins/{name}.png")))[
            ..., channels].all(), name

    swatches = np.hsplit(decode(tmp_path / "one/pico-8-as-display-p3.png"), 4)
    assert len(colors(np.hstack([swatch[:1, :1] for swatch in swatches]))) == 4
    for swatch in swatches:
        assert np.unique(swatch.reshape(-1, 4), axis=0, return_counts=True)[1].max() > 0.95 * 256
