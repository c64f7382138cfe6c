# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Images as NumPy arrays, and procedures as functions, for tests inside GIMP."""

import shlex
import time
from contextlib import contextmanager
from pathlib import Path

import gi
import numpy as np
from PIL import Image

gi.require_version("Gimp", "3.0")
gi.require_version("Gegl", "0.4")
from gi.repository import Gegl, Gimp, Gio  # noqa: E402

Gegl.init(None)

CHECKOUT = Path(__file__).resolve().parents[2]
PHOTOS = CHECKOUT / "tests" / "data" / "photos"
RGBA8 = "R'G'B'A u8"
BW = "000000 ffffff"
HOLLOW = "0f0f1b 565a75 c6b7be fafbf6"
PATIENCE = 60


class Refused(Exception):
    """A procedure failed. The text is its message."""


def call(procedure_name, /, **arguments):
    """Run a procedure, with _ for - in names, and return its first value."""
    procedure = Gimp.get_pdb().lookup_procedure(procedure_name)
    config = procedure.create_config()
    if procedure.find_argument("run-mode"):
        config.set_property("run-mode", Gimp.RunMode.NONINTERACTIVE)
    for name, value in arguments.items():
        if isinstance(value, list):
            config.set_core_object_array(name.replace("_", "-"), value)
        else:
            config.set_property(name, str(value) if isinstance(value, Path) else value)
    values = procedure.run(config)
    if values.index(0) != Gimp.PDBStatusType.SUCCESS:
        is_error = values.index(0) != Gimp.PDBStatusType.CANCEL and values.length() > 1
        raise Refused(values.index(1) if is_error else str(values.index(0)))
    return values.index(1) if values.length() > 1 else None


def wait_for(condition, what="a condition"):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return value


def installed():
    return Path(Gimp.directory(), "plug-ins", "dapple")


@contextmanager
def started_by(*command):
    """Start the plug-in through a command such as env, which saves starting another GIMP."""
    program = installed() / "dapple"
    real = program.rename(installed() / "real")
    try:
        program.write_text(f'#!/bin/sh\nexec {shlex.join([*command, str(real)])} "$@"\n')
        program.chmod(0o755)
        yield
    finally:
        real.replace(program)


@contextmanager
def messages():
    """Gives a list, which afterwards holds all that GIMP printed meanwhile as one text."""
    log, said = Path(Gimp.directory()).parent / "log", []
    start = log.stat().st_size
    yield said
    said.append(log.read_bytes()[start:].decode(errors="replace"))


def script_fu(script):
    call("plug-in-script-fu-eval", script=script)


def dither(layer, **settings):
    call("plug-in-dapple", image=layer.get_image(), drawables=[layer], **settings)


def dithered(pixels, **settings):
    layer = new_layer(pixels)
    dither(layer, **settings)
    return read(layer)


def whole(drawable):
    return Gegl.Rectangle.new(0, 0, drawable.get_width(), drawable.get_height())


def read(drawable, encoding=RGBA8, dtype=np.uint8):
    """Rows of pixels. An encoding of None gives the bytes as they are stored."""
    data = drawable.get_buffer().get(whole(drawable), 1.0, encoding, Gegl.AbyssPolicy.NONE)
    return np.frombuffer(data, dtype).reshape(drawable.get_height(), drawable.get_width(), -1)


def write(drawable, pixels, encoding=RGBA8):
    buffer = drawable.get_buffer()
    buffer.set(whole(drawable), encoding, np.ascontiguousarray(pixels).tobytes())
    buffer.flush()
    drawable.update(0, 0, drawable.get_width(), drawable.get_height())


def new_layer(pixels, image=None, precision=Gimp.Precision.U8_NON_LINEAR, encoding=RGBA8):
    """A layer of RGBA pixels on top of the image, or of a new one."""
    height, width = pixels.shape[:2]
    image = image or Gimp.Image.new_with_precision(width, height, Gimp.ImageBaseType.RGB, precision)
    layer = Gimp.Layer.new(image, "Layer", width, height, Gimp.ImageType.RGBA_IMAGE, 100,
                           Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, None, 0)
    write(layer, pixels, encoding)
    return layer


def load(path):
    return Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(str(path)))


def save(image, path):
    file = Gio.File.new_for_path(str(path))
    if Path(path).suffix == ".png":
        # GIMP 3.0 prints criticals when it makes the thumbnail of a deep image.
        call("file-png-export", image=image, file=file, include_thumbnail=False)
    else:
        assert Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, file)


def decode(path):
    """A picture's RGBA pixels, read without GIMP."""
    return np.asarray(Image.open(path).convert("RGBA"))


def noise(width, height, seed=1, opaque=True):
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4), np.uint8)
    if opaque:
        pixels[..., 3] = 255
    return pixels


def flat(color, width, height, alpha=255):
    return np.full((height, width, 4), [*bytes.fromhex(color), alpha], np.uint8)


def colors(pixels):
    """The hex colours of the visible pixels."""
    return {bytes(rgb).hex() for rgb in np.unique(pixels[pixels[..., 3] > 0][:, :3], axis=0)}
