# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Draws the figures of the README and the manual, through GIMP."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gimp_kit import BW, CHECKOUT, PHOTOS, call, decode, dithered, new_layer, read
from machine_kit import SCREENS, converted, photo

IMAGES = CHECKOUT / "docs" / "images"
FONT = ImageFont.truetype("DejaVuSans.ttf", 15)
GAP = 16
CAPTION = 28


def save_figure(name, panels, zoom, columns):
    height, width = (side * zoom for side in next(iter(panels.values())).shape[:2])
    rows = -(-len(panels) // columns)
    figure = Image.new("RGB", (columns * (width + GAP) + GAP, rows * (height + CAPTION) + GAP),
                       "#d8d8dc")
    for number, (caption, pixels) in enumerate(panels.items()):
        x = GAP + number % columns * (width + GAP)
        y = GAP + number // columns * (height + CAPTION)
        panel = Image.fromarray(pixels).resize((width, height), Image.Resampling.NEAREST)
        figure.paste(panel, (x, y), panel)
        ImageDraw.Draw(figure).text((x + width / 2, y + height + 5), caption, "#202028", FONT, "ma")
    figure.save(IMAGES / name, optimize=True)


def test_before_and_after():
    sprite = decode(IMAGES / "sample.png")
    save_figure("before-after.png", {
        "Before": sprite,
        "PICO-8": dithered(sprite, palette="pico-8", mapping="sprite"),
        "Endesga 32": dithered(sprite, palette="endesga-32", mapping="sprite"),
        "GB Studio": dithered(sprite, palette="gb-studio", mapping="sprite"),
        "1-bit": dithered(sprite, look="1-bit sprite"),
    }, 3, 5)


def test_sprite_mapping():
    sprite = decode(IMAGES / "sample.png")
    save_figure("sprite-mapping.png", {
        "No dither": dithered(sprite, palette="pico-8", mapping="color", pattern="none"),
        "color": dithered(sprite, palette="pico-8", mapping="color"),
        "sprite": dithered(sprite, palette="pico-8", mapping="sprite"),
    }, 4, 3)


def test_reducers():
    layer = new_layer(decode(PHOTOS / "astronaut.png")[:224, 16:240])
    save_figure("reducers.png", {
        caption: read(call("plug-in-dapple-new-image", image=layer.get_image(), drawables=[layer],
                           width=64, reducer=reducer, palette="endesga-32",
                           mapping="sprite").get_layers()[0])
        for caption, reducer in {"Average": "average", "Pixel art": "pixel-art"}.items()}, 4, 2)


def test_machines():
    def screen(machine):
        result = converted(photo("astronaut", machine), machine=machine, palette="gb-studio")
        width, height = SCREENS[machine]
        return np.pad(result, [((240 - height) // 2,) * 2, ((320 - width) // 2,) * 2, (0, 0)])

    save_figure("machines.png", {machine: screen(machine) for machine in SCREENS}, 1, 4)


def test_patterns():
    ramp = np.full((16, 64, 4), 255, np.uint8)
    ramp[..., :3] = np.linspace(0, 255, 64).round()[:, None]
    picture = np.vstack([decode(IMAGES / "sample.png"), np.zeros_like(ramp[:2]), ramp])
    patterns = ("bayer blue-noise white-noise none floyd-steinberg atkinson jarvis stucki sierra"
                " checker weave bricks lines-horizontal lines-vertical lines-diagonal halftone"
                " custom").split()
    save_figure("patterns.png", {"original": picture} | {
        name: dithered(picture, palette=BW, mapping="ramp", pattern=name,
                       custom_pattern="4 2 3 4; 2 0 1 3; 3 1 5 6; 4 3 6 7")
        for name in patterns}, 2, 6)


def test_grain():
    face = decode(PHOTOS / "astronaut.png")[4:124, 84:204]
    save_figure("grain.png", {"original": face} | {
        f"grain {grain}": dithered(face, palette="pico-8", mapping="color", grain=grain)
        for grain in (0, 0.5, 1)}, 2, 4)
