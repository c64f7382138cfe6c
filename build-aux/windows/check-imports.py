#!/usr/bin/env python3
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Check that Windows binaries import only what every GIMP 3 has.

    check-imports.py GLIB-HEADERS BINARY...

That is the DLLs of dlls.txt and of Windows itself, and nothing newer than the
GLib that meson.build asks for.
"""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
SYSTEM = re.compile(r"(kernel32|shell32|api-ms-win-crt-[\w-]+)\.dll", re.I)


def read_imports(binary: str) -> dict[str, list[str]]:
    dump = subprocess.check_output(["x86_64-w64-mingw32ucrt-objdump", "-p", binary], text=True)
    return {dll: [line.split()[-1] for line in table.splitlines()]
            for dll, table in re.findall(r"DLL Name: (\S+)\n.*\n((?:\t.+\n)+)", dump)}


def read_glib_versions(headers: Path) -> dict[str, int]:
    """The minor version that brought each function, of those that say so."""
    text = "".join(header.read_text(encoding="utf-8") for header in headers.rglob("*.h"))
    declared = re.findall(r"^ *G\w+_AVAILABLE_IN_2_(\d+)\s[^;(#]*?(\w+)\s*\(", text, re.M)
    return {name: int(minor) for minor, name in declared}


def main(headers: Path, binaries: list[str]) -> None:
    allowed = re.findall(r"^\w\S+\.dll", (HERE / "dlls.txt").read_text(), re.M)
    project = (HERE.parents[1] / "meson.build").read_text()
    oldest = int(re.findall(r"'glib-2.0', version: '>= 2\.(\d+)'", project)[0])
    versions = read_glib_versions(headers)
    faults = []

    for binary in binaries:
        imports = read_imports(binary)
        needs = {name: versions[name] for names in imports.values() for name in names
                 if name in versions}
        faults += [f"{binary} imports {dll}, which is not in dlls.txt." for dll in imports
                   if dll not in allowed and not SYSTEM.fullmatch(dll)]
        faults += [f"{binary} imports {name} of GLib 2.{minor}; the oldest is 2.{oldest}."
                   for name, minor in needs.items() if minor > oldest]
        print(f"{Path(binary).name} imports {len(imports)} DLLs and needs GLib",
              f"2.{max(needs.values())}.", file=sys.stderr)

    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
