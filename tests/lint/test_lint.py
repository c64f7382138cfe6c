# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Every linter can fail, and a remembered pass never hides a fault."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
LINES = "Copyright 2026 The Dapple project", "SPDX-License-Identifier: GPL-3.0-or-later"
C_HEAD = f"/* {LINES[0]}\n * {LINES[1]}\n */\n\n"
HASH_HEAD = f"# {LINES[0]}\n# {LINES[1]}\n"
DIVIDES = C_HEAD + '#include "a.h"\n\nint\nf (int x)\n{\n  return x / DIVISOR;\n}\n'
NINJA = """rule cc
  command = cc -MD -MF $out.d -c $in -o $out
  deps = gcc
  depfile = $out.d
build a.o: cc ../plug-in/a.c
"""


class Clone:
    def __init__(self, folder):
        self.folder = folder
        for name in "build-aux/lint", "build-aux/format", ".clang-format", ".clang-tidy", ".flake8":
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
        self.write("plug-in/a.c", DIVIDES)
        self.write("plug-in/a.h", C_HEAD + "#define DIVISOR 2\n")
        self.write("build/build.ninja", NINJA)
        for words in ["--quiet"], ["-t", "compdb"]:
            self.write("build/compile_commands.json",
                       subprocess.check_output(["ninja", *words], cwd=folder / "build", text=True))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)

    def failures(self, *paths):
        lint = subprocess.run([self.folder / "build-aux/lint", self.folder / "build", *paths],
                              stdout=subprocess.PIPE, text=True)
        lines = lint.stdout.splitlines()
        failed = [line.removeprefix("not ok - ") for line in lines if line.startswith("not ok")]
        assert len(lines) == 7 and lint.returncode == bool(failed)
        return failed


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.setenv("DAPPLE_CACHE", str(tmp_path / "cache"))
    return Clone(tmp_path / "first")


@pytest.mark.parametrize("name, text, linter", [
    ("b.h", C_HEAD + '#define A "whit" "e-point"\n', "whole literals"),
    ("b.h", C_HEAD + 'char *a = "RGB"\n          "A";\n', "whole literals"),
    ("b.h", "int a;\n", "licence lines"),
    ("b.h", f"/* {LINES[0]} */\n", "licence lines"),
    ("b.scm", f"; {LINES[1]}\n", "licence lines"),
    ("b", "#!/usr/bin/env bash\n", "licence lines"),
    ("b.h", C_HEAD + "int  f(void);\n", "clang-format"),
    ("b", f"#!/usr/bin/env bash\n{HASH_HEAD}cd $1\n", "shellcheck"),
    ("tests/b.py", HASH_HEAD + "import os\n", "flake8"),
    ("b.py", HASH_HEAD + "a: int = ''\n", "mypy"),
], ids=range(10))
def test_a_fault_fails(clone, name, text, linter):
    clone.write(name, text)
    assert linter in clone.failures(name)


def test_strings_may_be_split_after_spaces_and_escapes(clone):
    parts = ['"two "', '"words\\n"', '"next\\x0a"', '"b\\0"', '"1"']
    clone.write("b.h", C_HEAD + "char *a = " + "\n          ".join(parts) + ";\n")
    assert clone.failures("b.h") == []


def test_a_pass_serves_other_clones_until_a_header_or_a_setting_changes(
        clone, tmp_path, monkeypatch):
    runs = tmp_path / "runs"
    clone.write("spy/clang-tidy", f'#!/bin/sh\n[ "$1" = --version ] || echo >>"{runs}"\n'
                                  f'exec "{shutil.which("clang-tidy")}" "$@"\n')
    (clone.folder / "spy/clang-tidy").chmod(0o755)
    monkeypatch.setenv("PATH", str(clone.folder / "spy"), prepend=os.pathsep)
    other = Clone(tmp_path / "second")

    def lint(checkout):
        return checkout.failures("plug-in/a.c"), len(runs.read_text())

    assert lint(clone) == ([], 1)
    assert lint(other) == ([], 1)
    other.write(".clang-tidy", (CHECKOUT / ".clang-tidy").read_text() + "# Changed\n")
    assert lint(other) == ([], 2)
    other.write("plug-in/a.h", C_HEAD + "#define DIVISOR 0\n")
    assert lint(other) == (["clang-tidy"], 3)
    assert lint(other) == (["clang-tidy"], 4)
