# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Running a batch, and making and taking apart PNG files without libpng."""

import struct
import zlib

import numpy as np
from PIL import Image

from gimp_kit import call

PICO_8 = ("000000 1d2b53 7e2553 008751 ab5236 5f574f c2c3c7 fff1e8 "
          "ff004d ffa300 ffec27 00e436 29adff 83769c ff77a8 ffccaa")
CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


def batch(source, folder, **arguments):
    return call("plug-in-dapple-batch", input=source, output_folder=folder, **arguments)


def put(path, pixels):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path)
    return path


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*")
                  if not path.is_dir())


def indices(path):
    return np.asarray(Image.open(path))


def visible(pixels):
    """The pixels, with no colour left under those that are transparent."""
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def chunks(path):
    data, found = path.read_bytes()[8:], {}
    while data:
        length, name = struct.unpack(">I4s", data[:8])
        found[name.decode()], data = data[8:8 + length], data[12 + length:]
    return found


def pack_row(samples, depth):
    bits = np.unpackbits(samples.astype(">u2").reshape(-1, 1).view(np.uint8), axis=1)
    return b"\0" + np.packbits(bits[:, 16 - depth:]).tobytes()


def assemble(width, height, color_type, depth, rows, interlaced=False, **extras):
    parts = {"IHDR": struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlaced),
             **extras, "IDAT": zlib.compress(rows, 1), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name.encode() + data
        + struct.pack(">I", zlib.crc32(name.encode() + data)) for name, data in parts.items())


def random_png(color_type, depth, interlaced=False, transparency=False, size=(37, 29), **extras):
    """Random samples. The colour that tRNS names is the first pixel's."""
    random = np.random.default_rng(color_type * 100 + depth)
    samples = random.integers(0, 1 << depth, (size[1], size[0], CHANNELS[color_type]))
    if color_type == 3:
        extras["PLTE"] = random.bytes(3 << depth)
    if transparency:
        extras["tRNS"] = (random.bytes(1 << depth - 1) if color_type == 3
                          else samples[0, 0].astype(">u2").tobytes())
    passes = ADAM7 if interlaced else [(0, 0, 1, 1)]
    rows = b"".join(pack_row(row, depth) for x, y, dx, dy in passes
                    for row in samples[y::dy, x::dx])
    return assemble(*size, color_type, depth, rows, interlaced, **extras)


def icc(profile):
    return b"ICC\0\0" + zlib.compress(bytes(profile.get_icc_profile()))
