#!/usr/bin/env python3
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Write the list of bundled palettes into the manual, with a picture of each.

With --check, write nothing, and fail if the manual is out of date.
"""

import re
import sys
from pathlib import Path

sys.dont_write_bytecode = True
CHECKOUT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(CHECKOUT / "plug-in" / "bundled"))
from make_table import Palette, read_palette  # noqa: E402

PAGE = CHECKOUT / "docs" / "palettes.md"
PICTURES = CHECKOUT / "docs" / "images" / "palettes"
HEADING = "| Id | Name | Colours | Credit |\n|---|---|---|---|\n"


def table_row(palette: Palette) -> str:
    picture = f"![{len(palette.colors)} colours](images/palettes/{palette.id}.svg)"
    return f"| `{palette.id}` | {palette.name} | {picture} | {palette.credit} |\n"


def swatches(palette: Palette) -> str:
    columns = min(len(palette.colors), 16)
    rows = -(-len(palette.colors) // columns)
    cells = "".join(f'<path d="M{i % columns} {i // columns}h1v1h-1z" fill="#{color}"/>\n'
                    for i, color in enumerate(palette.colors))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{14 * columns}" height="{14 * rows}" '
            f'viewBox="0 0 {columns} {rows}" shape-rendering="crispEdges">\n{cells}'
            '<rect width="100%" height="100%" fill="none" stroke="#888" stroke-width=".1"/>\n'
            "</svg>\n")


def main() -> None:
    folder = CHECKOUT / "palettes"
    names = re.findall(r"'(.+\.gpl)'", (folder / "meson.build").read_text(encoding="utf-8"))
    palettes = [read_palette(folder / name) for name in names]
    before, rest = PAGE.read_text(encoding="utf-8").split(HEADING)
    after = re.sub(r"\A(\|.*\n)*", "", rest)

    wanted = {PICTURES / f"{palette.id}.svg": swatches(palette) for palette in palettes}
    wanted[PAGE] = before + HEADING + "".join(map(table_row, palettes)) + after

    for path, text in wanted.items():
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is out of date. Run palettes/update-manual.py.")


if __name__ == "__main__":
    main()
