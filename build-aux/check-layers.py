#!/usr/bin/env python3
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Fail if a folder of plug-in/ includes a header from one that it may not use,
or if two modules include each other. A module is a .c file and its header.
"""

import os
import re
import sys
from pathlib import Path

# What each layer uses. It may also use what those use.
USES = {
    "core": [],
    "bundled": ["core"],
    "formats": ["core"],
    "render": ["core"],
    "scene": ["formats", "render"],
    "batch": ["formats", "render"],
    "operation": ["bundled", "render"],
    "image": ["operation"],
    "lookup": ["formats", "image"],
    "shader": ["batch", "lookup"],
    "ui": ["shader"],
    "procedures": ["scene", "ui"],
}


def allowed(layer: str) -> set[str]:
    return {layer}.union(*map(allowed, USES[layer]))


def find_faults(root: Path) -> list[str]:
    faults = []
    includes = set()
    for path in sorted(root.rglob("*.[ch]")):
        layer = path.relative_to(root).parts[0]
        text = path.read_text(encoding="utf-8")
        for header in re.findall(r'^\s*#\s*include\s*["<](.+)[">]', text, re.MULTILINE):
            for place in path.parent / header, root / header:
                if not place.is_file():
                    continue
                used = Path(os.path.relpath(place, root)).with_suffix("")
                includes.add((path.relative_to(root).with_suffix(""), used))
                if used.parts[0] not in allowed(layer):
                    faults.append(f"{path}: {layer}/ may not include {header}.")
    for user, used in sorted(includes):
        if user < used and (used, user) in includes:
            faults.append(f"{user} and {used} may not include each other.")
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(Path(sys.argv[1]))) or None)
