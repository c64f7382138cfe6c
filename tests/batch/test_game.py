# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""A game's folder: sets, rules, guides, reruns and GIF files."""

import os

import numpy as np
import pytest
from PIL import Image, ImageSequence

from batch_kit import batch, chunks, indices, listing, put, visible
from gimp_kit import BW, Refused, colors, decode, flat, messages, new_layer, noise, save


def figure(*tints):
    """Shaded balls in a row, on a clear strip that has room for three."""
    pixels = np.zeros((24, 72, 4), np.uint8)
    y, x = np.mgrid[-12:12, -12:12]
    light = np.clip(1.1 - np.hypot(x + 4, y + 4) / 20, 0, 1)[..., None]
    for place, tint in enumerate(tints):
        ball = np.dstack([light * list(bytes.fromhex(tint)), 255 * (np.hypot(x, y) < 11)])
        pixels[:, 24 * place:24 * place + 24] = ball
    return visible(pixels)


FRAMES = [figure("806040"), figure("806040", "a06838"), figure("806040", "707048", "c07030")]


def contents(folder):
    return {name: (folder / name).read_bytes() for name in listing(folder)}


def test_what_stands_still_keeps_its_colors(tmp_path):
    save(new_layer(FRAMES[0]).get_image(), tmp_path / "walk0.xcf")
    for number in 1, 2:
        put(tmp_path / f"walk{number}.png", FRAMES[number])
    for together, is_still in ("auto", True), ("none", False):
        batch(tmp_path, tmp_path / together, palette="db32", mapping="sprite", together=together,
              rules="[walk2.png]\ncell-height = 24")
        first_balls = {indices(path)[:, :24].tobytes() for path in (tmp_path / together).iterdir()}
        assert (len(first_balls) == 1) == is_still


def test_strangers_and_names_change_nothing(tmp_path):
    for number, frame in enumerate(FRAMES):
        put(tmp_path / f"a/{number}.png", frame)
        put(tmp_path / f"b/{2 - number}.png", frame)
    stranger = put(tmp_path / "b/gem.png", figure("3050f0", "f030d0"))
    (tmp_path / "b/bad.png").write_bytes(stranger.read_bytes()[:99])
    batch(stranger, tmp_path / "alone", palette="pico-8")
    with pytest.raises(Refused, match="1 of 8 inputs failed"):
        batch(tmp_path / "?/*", tmp_path / "out", palette="pico-8", recursive=True)
    made = contents(tmp_path / "out")
    assert [made[f"a/{n}.png"] for n in (0, 1, 2)] == [made[f"b/{n}.png"] for n in (2, 1, 0)]
    assert made["b/gem.png"] == contents(tmp_path / "alone")["gem.png"]


def test_rules_beat_the_call_which_beats_the_look(tmp_path):
    for name in "a.png", "a_n.png", "ui/b.png", "ui/c.png", "old/d.png":
        put(tmp_path / "art" / name, flat("808080", 8, 8))
    (tmp_path / "art/a.json").write_text("{}")
    (tmp_path / "own.hex").write_text("abcdef\n")
    look = tmp_path / "game.dapple"
    look.write_text("[Dapple Look]\nversion = 2\npalette = 111111\n[ui/*]\npalette = 333333\n"
                    "[c.png]\npalette = own.hex\n[*{_n.png,.json}]\naction = copy\n"
                    "[old/]\naction = skip\n[tiles]\nseed = 1\n")
    out = tmp_path / "out"
    with messages() as said:
        assert batch(tmp_path / "art", out, look=look, palette="222222", recursive=True) == 5
    assert "[tiles], on line 12" in said[0]
    assert [colors(decode(out / name)) for name in ("a.png", "ui/b.png", "ui/c.png")] == [
        {"222222"}, {"333333"}, {"abcdef"}]
    for name in "a_n.png", "a.json":
        assert (out / name).read_bytes() == (tmp_path / "art" / name).read_bytes()


@pytest.mark.parametrize("rule", ["[z.png]\npalette = nothing", "[none.png]\npalette = nothing",
                                  "[z.png]\nramps = e8553c: 123456", "[z.png]\noutline = out"])
def test_a_mistake_in_a_rule_has_its_line_and_nothing_is_written(rule, tmp_path):
    for name in "a.png", "z.png":
        put(tmp_path / name, FRAMES[0])
    (tmp_path / "look").write_text(f"[Dapple Look]\nversion = 2\n\n{rule}")
    with pytest.raises(Refused, match="line 5: "):
        batch(tmp_path, tmp_path / "out", look=tmp_path / "look")
    assert not (tmp_path / "out").exists()


def test_a_guide_is_a_file_or_a_layer(tmp_path):
    pixels, guide = figure("806040", "806040"), np.zeros((24, 72, 4), np.uint8)
    guide[:, 24:48] = flat("29adff", 24, 24)
    put(tmp_path / "a.png", pixels)
    put(tmp_path / "a.guide.png", guide)
    put(tmp_path / "lost.guide.png", guide)
    image = new_layer(pixels).get_image()
    new_layer(guide, image).set_name("Dapple guide")
    save(image, tmp_path / "b.xcf")
    with messages() as said:
        batch(tmp_path, tmp_path / "out", palette="pico-8", layers="each")
    assert listing(tmp_path / "out") == ["a-001.png", "b-001.png"]
    assert "lost.guide.png" in said[0] and "a.guide" not in said[0]
    result = decode(tmp_path / "out/a-001.png")
    assert "29adff" in colors(result[:, 24:]) - colors(result[:, :24])
    assert (decode(tmp_path / "out/b-001.png") == result).all()


def test_a_rerun_touches_only_what_changes(tmp_path):
    for name in "a.png", "b.png":
        put(tmp_path / name, noise(8, 8))
    out = tmp_path / "out"
    batch(tmp_path, out, mapping="ramp")
    for path in out.iterdir():
        os.utime(path, (1, 1))
    put(tmp_path / "b.png", noise(8, 8, seed=2))
    assert batch(tmp_path, out, mapping="ramp", overwrite=True) == 2
    assert [path.name for path in out.iterdir() if path.stat().st_mtime > 1] == ["b.png"]


def test_a_gif_has_every_frame_and_its_time(tmp_path):
    times = [30, 250, 80]
    first, *rest = (Image.fromarray(frame) for frame in FRAMES[::-1])
    for name in "apng.png", "webp.webp", "gif.gif":
        first.save(tmp_path / name, save_all=True, append_images=rest, duration=times,
                   lossless=True, disposal=2 if "gif" in name else 1)
    image = None
    for frame, time in zip(FRAMES[::-1], times):
        layer = new_layer(frame, image)
        layer.set_name(f"walk ({time}ms)")
        image = layer.get_image()
    save(image, tmp_path / "xcf.xcf")

    assert batch(tmp_path, tmp_path / "gifs", palette="pico-8", format="gif") == 4
    batch(tmp_path, tmp_path / "pngs", palette="pico-8", layers="each")
    for name in "apng", "webp", "gif", "xcf":
        gif = Image.open(tmp_path / f"gifs/{name}.gif")
        assert gif.n_frames == 3 and gif.info["loop"] == 0
        for number, frame in enumerate(ImageSequence.Iterator(gif)):
            assert frame.info["duration"] == times[number]
            assert (visible(np.asarray(frame.convert("RGBA")))
                    == decode(tmp_path / f"pngs/{name}-00{number + 1}.png")).all()


@pytest.mark.parametrize("count", [1, 2, 5, 256])
def test_a_still_gif_has_the_indices_of_the_png(count, tmp_path):
    palette = np.random.default_rng(1).bytes(3 * count).hex(" ", 3)
    for side in 1, 3, 7, 200:
        put(tmp_path / f"{side}.png", noise(side, side))
    for kind in "gif", "indexed-png":
        batch(tmp_path, tmp_path / "out", palette=palette, mapping="color", format=kind)
    for path in (tmp_path / "out").glob("*.gif"):
        assert (decode(path) == decode(path.with_suffix(".png"))).all()


def test_a_long_animation_is_decided_once(tmp_path):
    """It is held in parts, of which only the last has a blue ball."""
    frames = [np.pad(figure("806040", *["3050f0"] * (n == 9)), ((n, 976 - n), (0, 928), (0, 0)))
              for n in range(10)]
    first, *rest = map(Image.fromarray, frames)
    first.save(tmp_path / "a.png", save_all=True, append_images=rest, compress_level=1)
    batch(tmp_path, tmp_path / "out", palette="pico-8", mapping="sprite", layers="each")
    assert (indices(tmp_path / "out/a-002.png")[1:25, :24]
            == indices(tmp_path / "out/a-010.png")[9:33, :24]).all()
    assert {"29adff", "1d2b53", "83769c"} & colors(decode(tmp_path / "out/a-010.png")[:, 24:])


def test_three_shades_beside_a_transparent_index(tmp_path):
    pixels = np.hstack([flat("000000", 8, 8, 0), *(flat(c * 6, 8, 8) for c in "a50")])
    batch(put(tmp_path / "a.png", pixels), tmp_path / "out", transparent_index=0,
          palette="ffffff aaaaaa 555555 000000")
    assert (indices(tmp_path / "out/a.png") == np.arange(32) // 8).all()


def test_screens_share_sub_palettes_and_a_bank(tmp_path):
    random = np.random.default_rng(1)
    tiles = [noise(8, 8, seed) // 4 + np.array([*random.integers(0, 192, 3), 192], np.uint8)
             for seed in range(12)]
    maps = random.integers(0, 12, (3, 6, 6))
    for name, places in zip("abc", maps):
        put(tmp_path / f"{name}.png", np.vstack([np.hstack([tiles[n] for n in row])
                                                 for row in places]))
    for together in "auto", "folder":
        out = tmp_path / together
        batch(tmp_path, out, machine="gameboy-color", together=together)
        assert len({chunks(out / f"{name}.png")["PLTE"] for name in "abc"}) == 1
        made = {indices(out / f"{name}.png")[y:y + 8, x:x + 8].tobytes()
                for name in "abc" for y in range(0, 48, 8) for x in range(0, 48, 8)}
        assert len(made) <= 12
        assert (out / "_tiles.png").exists() == (together == "folder")


def test_a_shadow_keeps_its_cover(tmp_path):
    batch(put(tmp_path / "a.png", flat("000000", 32, 32, 110)), tmp_path / "out", palette=BW)
    assert abs((decode(tmp_path / "out/a.png")[..., 3] > 0).mean() - 110 / 255) < 0.02
