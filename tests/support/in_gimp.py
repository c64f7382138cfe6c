#!/usr/bin/env python3
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Run pytest inside a real GIMP that has this build installed, and print TAP.

    in_gimp.py [--window] BUILD SUITE PYTEST-ARGUMENT...

Each SUITE keeps a profile in BUILD, because a new one is slow to start.
With --window, GIMP has its interface, on a display of its own.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

SUPPORT = Path(__file__).resolve().parent
CHECKOUT = SUPPORT.parent.parent
# Criticals from any process, and warnings from the plug-in and the operation. GIMP may close
# the pipe while a finished plug-in says goodbye, and libgimp then warns.
COMPLAINT = re.compile(r"^(?!.*gimp_flush\(\)).*(\(dapple:\d+\): .*WARNING|Dapple-WARNING"
                       r"|[- ]CRITICAL|-ERROR|fatal error: ).*", re.M)


class Tap:
    """A pytest plug-in that writes a line for each test, and its time to another file."""

    def __init__(self, path):
        self.file = open(path, "w", buffering=1, encoding="utf-8")
        self.times = open(path + ".times", "w", buffering=1, encoding="utf-8")

    def pytest_runtest_logreport(self, report):
        name = report.nodeid.replace("#", "")
        print(f"{report.duration:.1f} s {name} ({report.when})", file=self.times)
        if report.skipped:
            print(f"ok - {name} # SKIP {report.longrepr[2]}", file=self.file)
        elif report.failed or report.when == "call":
            print(f"{'not ok' if report.failed else 'ok'} - {name}", file=self.file)


def inside(results, arguments):
    import pytest

    status = pytest.main(["-q", "--tb=short", "-p", "no:cacheprovider", "--import-mode=importlib",
                          "-p", "dapple_fixtures", *arguments], plugins=[Tap(results)])
    sys.stdout.flush()
    Path(results + ".status").write_text(str(int(status)))


def private_environment(home):
    """Nothing of the user's own GIMP is read or changed."""
    environment = dict(os.environ, GIMP3_DIRECTORY=str(home / "profile"), LC_ALL="C.UTF-8",
                       XDG_DATA_HOME=str(home / "data"), XDG_CACHE_HOME=str(home.parent / "cache"),
                       XDG_CONFIG_HOME=str(home / "config"), PYTHONDONTWRITEBYTECODE="1")
    for name in "LANGUAGE", "MALLOC_PERTURB_", "WAYLAND_DISPLAY":
        environment.pop(name, None)
    return environment


def borrow_plug_in_list(home):
    """Without one, GIMP starts every plug-in to ask what it does."""
    own = home / "profile" / "pluginrc"
    for other in home.parent.glob("*/profile/pluginrc"):
        if not own.exists():
            shutil.copy(other, own)


def outside(window, build, suite, arguments):
    home = build / "homes" / suite
    results, status = home / "results", home / "results.status"
    environment = private_environment(home) | {"DAPPLE_BUILD": str(build)}
    subprocess.run([CHECKOUT / "build-aux/install-user", build], env=environment, check=True,
                   stdout=sys.stderr)
    borrow_plug_in_list(home)
    results.write_text("")
    status.write_text("cut short")

    gimp = ["gimp-console", "-i"]
    if window:
        gimp = ["xvfb-run", "-a", "-s", "-screen 0 1366x768x24", "dbus-run-session", "--",
                "sh", "-c", 'openbox & exec "$@"', "sh", "gimp", "-n", "-s", "-c"]
    code = (f"import sys; sys.path.insert(0, {str(SUPPORT)!r}); import in_gimp; "
            f"in_gimp.inside({str(results)!r}, {arguments!r})")
    with open(home / "log", "w") as file:
        ended = subprocess.run([*gimp, "--batch-interpreter=python-fu-eval", "-b", code, "--quit"],
                               env=environment, stdin=subprocess.DEVNULL, stdout=file, stderr=file)
    log = (home / "log").read_text(errors="replace")
    print(log, file=sys.stderr)

    lines = results.read_text().splitlines()
    if status.read_text() not in ("0", "1"):
        lines.append(f"not ok - pytest ran to its end (status: {status.read_text()})")
    if ended.returncode:
        lines.append(f"not ok - GIMP ended well (status: {ended.returncode})")
    complaint = COMPLAINT.search(log)
    lines.append(f"not ok - it complained: {complaint[0].replace('#', '')}" if complaint else
                 "ok - neither GIMP nor the plug-in complained")
    print(f"1..{len(lines)}", *lines, sep="\n")


if __name__ == "__main__":
    words = [word for word in sys.argv[1:] if word != "--window"]
    outside("--window" in sys.argv, Path(words[0]).resolve(), words[1], words[2:])
