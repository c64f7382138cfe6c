# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""A machine's files, read back as its manuals describe them. tests/tiles has the sweeps."""

import numpy as np
import pytest

from batch_kit import batch, chunks, indices, listing, put, visible
from gimp_kit import PHOTOS, Refused, call, colors, decode, messages, new_layer, noise, read, save
from machine_kit import GOALS, converted, figures, photo
from quality_kit import PICTURES

# The side of an area, the number of sub-palettes, their size, the tiles, and the other files.
RULES = {
    "gameboy": (8, 1, 4, 256, []),
    "gameboy-color": (8, 8, 4, 512, []),
    "gb-studio": (8, 1, 4, 192, []),
    "gb-studio-color": (8, 7, 4, 192, ["mono.png"]),
    "nes": (16, 4, 4, 256, ["chr", "nam", "pal"]),
    "snes": (8, 8, 16, 1024, []),
    "mega-drive": (8, 4, 16, 1004, []),
    "zx-spectrum": (8, 56, 2, 768, ["scr"]),
}


def blocks(array, side):
    height, width = array.shape
    return array.reshape(height // side, side, -1, side).swapaxes(1, 2).reshape(-1, side * side)


def count_tiles(slots):
    return len(np.unique(blocks(slots, 8), axis=0))


def run(folder, pixels, **arguments):
    batch(put(folder / "in" / "a.png", pixels), folder / "out", **arguments)
    return folder / "out" / "a.png"


def file_bytes(png, suffix):
    return np.frombuffer(png.with_suffix(suffix).read_bytes(), np.uint8)


@pytest.mark.parametrize("machine", RULES)
def test_files_are_legal(tmp_path, machine):
    area, n_palettes, size, n_tiles, others = RULES[machine]
    png = run(tmp_path, photo("astronaut", machine), machine=machine)
    owners = blocks(indices(png) // size, area)

    assert listing(png.parent) == sorted(f"a.{suffix}" for suffix in ["png", "hex", *others])
    assert chunks(png)["IHDR"][8:10] == b"\x08\x03"
    assert len(chunks(png)["PLTE"]) == 3 * n_palettes * size
    assert bytes.fromhex(png.with_suffix(".hex").read_text()) == chunks(png)["PLTE"]
    assert (owners == owners[:, :1]).all()
    assert count_tiles(indices(png) % size) <= n_tiles


@pytest.mark.parametrize("name", GOALS)
def test_figures(name):
    machine, arguments, most, _ = GOALS[name]
    sources = [photo(picture, machine) for picture in PICTURES]
    means = np.mean([figures(source, converted(source, machine=machine, palette="grey-4",
                                               **arguments)) for source in sources], axis=0)
    assert (means <= most).all(), means


def show_nes(png, columns, rows):
    """Indices of the screens, as the console puts them together."""
    planes = np.unpackbits(file_bytes(png, ".chr")).reshape(256, 2, 8, 8)
    tiles, screens = planes[:, 0] + 2 * planes[:, 1], []
    for table in file_bytes(png, ".nam").reshape(columns * rows, 1024):
        y, x = np.indices((240, 256))
        attributes = table[960 + y // 32 * 8 + x // 32] >> (y // 16 % 2 * 4 + x // 16 % 2 * 2)
        screens.append(attributes % 4 * 4 + tiles[table[y // 8 * 32 + x // 8], y % 8, x % 8])
    return np.block([screens[row * columns:][:columns] for row in range(rows)])


@pytest.mark.parametrize("width, height, columns, rows", [(256, 240, 1, 1), (280, 264, 2, 2)])
def test_nes(tmp_path, width, height, columns, rows):
    batch(PHOTOS / "coffee.png", tmp_path, machine="nes", width=width, height=height, fit="crop")
    png = tmp_path / "coffee.png"
    master = call("plug-in-dapple-palette-colors", palette="nes").split()
    codes = file_bytes(png, ".pal")

    assert np.array_equal(show_nes(png, columns, rows)[:height, :width], indices(png))
    assert [master[code] for code in codes] == png.with_suffix(".hex").read_text().split()
    assert {code for code in codes if master[code] == "000000"} == {0x0f}


def test_nes_screens_name_the_tiles_of_their_bank(tmp_path):
    for name, width in ("a", 64), ("b", 96):
        put(tmp_path / "in" / f"{name}.png", photo("cat", "nes")[:48, :width])
    batch(tmp_path / "in", tmp_path / "out", machine="nes", together="folder", max_tiles=32)

    assert not file_bytes(tmp_path / "out" / "_tiles.png", ".chr")[32 * 16:].any()
    for png in tmp_path / "out" / "a.png", tmp_path / "out" / "b.png":
        assert png.with_suffix(".chr").read_bytes() == png.with_name("_tiles.chr").read_bytes()
        assert np.array_equal(show_nes(png, 1, 1)[:48, :indices(png).shape[1]], indices(png))


def test_rgbgfx_is_told_a_sprites_three_colours(tmp_path):
    art = np.zeros((8, 32, 4), np.uint8)
    art[:, 8:] = np.repeat([[grey] * 3 + [255] for grey in (170, 85, 0)], 8, axis=0)
    png = run(tmp_path, art, machine="gameboy", palette="grey-4")
    assert png.with_suffix(".rgbgfx").read_text() == "-c #none,#aaaaaa,#555555,#000000\n"

    run(tmp_path, art, machine="gameboy", purpose="screen", overwrite=True)
    assert listing(png.parent) == ["a.hex", "a.png"]


def test_the_look_keeps_a_gb_studio_sprite(tmp_path):
    greens = np.array([[*bytes.fromhex(rgb), 255] for rgb in
                       ("65ff00", "e0f8cf", "86c06c", "071821")], np.uint8)
    art = greens[np.random.default_rng(1).integers(0, 4, (16, 16))]
    for machine in "none", "gb-studio":
        png = run(tmp_path / machine, art, look="GB Studio sprite", machine=machine)
        assert np.array_equal(decode(png), art)


def test_too_many_tiles_for_a_nametable_leave_no_old_one(tmp_path):
    assert run(tmp_path, noise(16, 16), machine="nes").with_suffix(".nam").exists()
    with messages() as said:
        png = run(tmp_path, noise(160, 112), machine="nes", max_tiles=0, overwrite=True)
    assert "a.nam" in said[0] and not png.with_suffix(".nam").exists()
    assert len(file_bytes(png, ".chr")) == 8192


def test_spectrum(tmp_path):
    png = run(tmp_path, photo("astronaut", "zx-spectrum"), machine="zx-spectrum")
    screen = file_bytes(png, ".scr")
    bits = np.unpackbits(screen[:6144]).reshape(3, 8, 8, 256).swapaxes(1, 2).reshape(192, 256)
    attributes = screen[6144:].reshape(24, 32).repeat(8, 0).repeat(8, 1)
    codes = np.where(bits, attributes, attributes >> 3)
    levels = np.where(attributes & 64, 0xff, 0xd7)

    assert attributes.max() < 128
    assert np.array_equal(np.dstack([(codes >> bit & 1) * levels for bit in (1, 2, 0)]),
                          decode(png)[..., :3])


def test_gb_studio_is_told_the_slots(tmp_path):
    png = run(tmp_path, photo("cat", "gb-studio-color"), machine="gb-studio-color")
    green = decode(png.with_suffix(".mono.png"))[..., 1]
    assert np.array_equal(3 - np.digitize(green, [65, 130, 205]), indices(png) % 4)


def test_gb_studio_gets_no_colour_twice_in_a_sub_palette(tmp_path):
    """Its import would keep only one of the two slots."""
    dusk = photo("rocket", "gb-studio-color")
    dusk[..., :3] //= 8
    png = run(tmp_path, dusk, machine="gb-studio-color")
    sub_palettes = np.reshape(png.with_suffix(".hex").read_text().split(), (7, 4))
    assert [len(set(slots)) for slots in sub_palettes] == [4] * 7


def test_game_boy_is_no_negative(tmp_path):
    ramp = np.full((8, 32, 4), 255, np.uint8)
    ramp[..., :3] = np.repeat([255, 170, 85, 0], 8)[:, None]
    png = run(tmp_path, ramp, machine="gameboy", palette="gameboy")
    assert list(indices(png)[0, ::8]) == [0, 1, 2, 3]


@pytest.mark.parametrize("file_format", ["indexed-png", "png"])
def test_legal_art_keeps_its_transparency(tmp_path, file_format):
    art = np.zeros((16, 64, 4), np.uint8)
    for tile in range(8):
        art[2:5, tile * 8:][:, :8] = [[[8 * tile, 8 * row, 248, 255]] for row in range(3)]
    png = run(tmp_path, art, machine="gameboy-color", format=file_format)
    assert np.array_equal(visible(decode(png)), art)
    assert np.array_equal(visible(converted(art, machine="gameboy-color")), art)


def test_custom_machine(tmp_path):
    png = run(tmp_path, noise(64, 64), machine="custom", palette="pico-8", custom_depth=0,
              custom_area_width=32, custom_area_height=32, custom_palettes=2, custom_colors=3,
              custom_shared=True, max_tiles=9)
    entries = png.with_suffix(".hex").read_text().split()

    assert len(entries) == 6 and entries[0] == entries[3]
    assert set(entries) <= set(call("plug-in-dapple-palette-colors", palette="pico-8").split())
    assert not np.ptp(blocks(indices(png) // 3, 32), axis=1).any()
    assert count_tiles(indices(png) % 3) <= 9


@pytest.mark.parametrize("settings", [
    {"pattern": "floyd-steinberg"}, {"mapping": "sprite"}, {"outline": "outside", "gamma": 1.5},
    {"pixel_size": 2, "cell_width": 24}, {"sharpen": 0.5}], ids=str)
def test_shades_follow_the_settings(settings):
    source = photo("cat", "gameboy")[40:88, 32:80].copy()
    source[:8, :, 3] = 0
    plain = converted(source, palette="grey-4", background="ffffff", **settings)
    obeying = converted(source, palette="grey-4", background="ffffff", machine="gameboy",
                        **settings)

    # A machine rounds the adjusted picture to 8 bits, which may move a few dots.
    assert (obeying != plain).any(axis=2).mean() < 0.01


def test_frames_share_their_sub_palettes(tmp_path):
    image = new_layer(noise(32, 32)).get_image()
    new_layer(noise(32, 32, seed=2), image)
    save(image, tmp_path / "walk.xcf")
    result = call("plug-in-dapple-new-image", image=image, drawables=image.get_layers(),
                  machine="nes")

    assert batch(tmp_path / "walk.xcf", tmp_path, machine="nes", layers="each") == 10
    assert (tmp_path / "walk-001.pal").read_bytes() == (tmp_path / "walk-002.pal").read_bytes()
    for number, layer in enumerate(reversed(result.get_layers()), 1):
        assert np.array_equal(decode(tmp_path / f"walk-00{number}.png"), read(layer))


def test_locked_sub_palette():
    assert colors(converted(noise(32, 32), machine="custom", custom_palettes=1, custom_colors=2,
                            sub_palettes="ff0000 0000ff")) == {"ff0000", "0000ff"}


def test_names_of_other_files_clash_too(tmp_path):
    for name in "a.png", "a.mono.png":
        put(tmp_path / "in" / name, noise(160, 144))
    with pytest.raises(Refused, match="same output"):
        batch(tmp_path / "in", tmp_path / "out", machine="gb-studio-color")
    assert not (tmp_path / "out").exists()


def test_palette_is_not_written_over(tmp_path):
    palette = tmp_path / "out" / "a.hex"
    palette.parent.mkdir()
    palette.write_text("000000\nffffff\n")
    with pytest.raises(Refused, match="is an input"):
        run(tmp_path, noise(8, 8), machine="gameboy", palette=palette, overwrite=True)
    assert listing(palette.parent) == ["a.hex"] and palette.read_text() == "000000\nffffff\n"


def test_one_file_in_the_way_stops_them_all(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "a.pal").write_text("mine")
    with pytest.raises(Refused, match="a.pal.*overwrite"):
        run(tmp_path, noise(16, 16), machine="nes")
    assert listing(tmp_path / "out") == ["a.pal"]

    png = run(tmp_path, noise(16, 16), machine="nes", overwrite=True)
    assert len(file_bytes(png, ".pal")) == 16


@pytest.mark.parametrize("size, arguments, remedy", [
    ((100, 64), {"machine": "nes"}, "96 and 64"),
    ((64, 64), {"machine": "gb-studio"}, "160 and 144"),
    ((3000, 8), {"machine": "snes"}, "256 and 224"),
    ((64, 64), {"machine": "zx-spectrum"}, "256 × 192"),
    ((64, 64), {"machine": "gameboy", "palette": "pico-8"}, "gb-studio"),
    ((64, 64), {"machine": "snes", "max_tiles": 4, "spare": "0 0 32 32"}, "Spare less")])
def test_refusals_have_a_remedy(tmp_path, size, arguments, remedy):
    with pytest.raises(Refused, match=remedy):
        run(tmp_path, noise(*size), **arguments)
    assert not (tmp_path / "out").exists()


def test_a_new_image_is_refused_likewise():
    with pytest.raises(Refused, match="96 and 64"):
        converted(noise(100, 64), machine="nes")
