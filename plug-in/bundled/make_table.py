#!/usr/bin/env python3
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Print a row of C for each .gpl file that is named."""

import json
import re
import sys
from pathlib import Path
from typing import NamedTuple


class Palette(NamedTuple):
    id: str
    name: str
    credit: str
    colors: list[str]


def field(path: Path, text: str, label: str) -> str:
    match = re.search(rf"^{label}: (.+)$", text, re.MULTILINE)
    if not match:
        sys.exit(f"{path}: add a line that starts with '{label}: '.")
    return match[1]


def read_palette(path: Path) -> Palette:
    text = path.read_text(encoding="utf-8")
    triples = re.findall(r"^[ \t]*(\d+)[ \t]+(\d+)[ \t]+(\d+)", text, re.MULTILINE)
    colors = [bytes(map(int, triple)).hex() for triple in triples]
    return Palette(path.stem, field(path, text, "Name"), field(path, text, "# Credit"), colors)


def row(palette: Palette) -> str:
    fields = palette.id, palette.name, palette.credit, " ".join(palette.colors)
    return "{ " + ", ".join(map(json.dumps, fields)) + " },"


if __name__ == "__main__":
    print("\n".join(row(read_palette(Path(name))) for name in sys.argv[1:]))
