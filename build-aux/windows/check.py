#!/usr/bin/env python3
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""What `check` runs once all is built. It prints "ok - NAME" or "not ok - NAME" for each step.

    check.py GIMP-PREFIX WORK LINUX-BUILD INSTALLER ZIP
"""

import gettext
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from PIL import Image, ImageSequence, PngImagePlugin

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
PREFIX, WORK, LINUX_BUILD, INSTALLER, ZIP = (Path(word).resolve() for word in sys.argv[1:])

# A name outside ASCII, and a language that writes 0,5.
WINE = {"WINEPREFIX": str(PREFIX.parent / "wine"), "USER": "Jürgen", "LC_ALL": "de_DE.UTF-8",
        "LANG": "de_DE.UTF-8", "WINEDEBUG": "-all", "FONTCONFIG_PATH": f"Z:{PREFIX}/etc/fonts",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d"}
APP_DATA = Path(WINE["WINEPREFIX"], "drive_c/users", WINE["USER"], "AppData")
PROFILES = APP_DATA / "Roaming/GIMP"
MODULE = APP_DATA / "Local/gegl-0.4/plug-ins/dapple.dll"
UNINSTALLER = APP_DATA / "Local/Programs/Dapple/uninstall.exe"
APPS_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Dapple"
GIMP_KEY = APPS_KEY.replace("Dapple", "GIMP-3_is1")
STORE_GIMP = APP_DATA / "Local/Packages/GIMP.43237F745459_0000000000000"
BATCH = ["-idf", "--batch-interpreter=plug-in-script-fu-eval", "--quit", "-b"]
# GIMP may close the pipe while a finished plug-in says goodbye. Script-Fu only logs a bad value.
COMPLAINT = re.compile(r"\(dapple(?!.*gimp_flush).*(WARNING|CRITICAL)|invalid or out of range")
LOOK_NAME = "Grüner Wald.dapple"
LOOK = b"[Dapple Look]\r\nversion = 1\r\npalette = 1a1c2c 257179 a7f070\r\nthreshold = 0.45\r\n"

failures = []


def report(name: str, passed: object, details: object = "") -> None:
    if not passed:
        failures.append(name)
        print(details, file=sys.stderr)
    print("ok" if passed else "not ok", "-", name, flush=True)


def run(*command: str | Path, folder: Path = WORK, **variables: str) -> tuple[int, str]:
    # Wine's helpers outlive the program, and would keep a pipe open.
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        status = subprocess.run(command, cwd=folder, env=os.environ | variables, timeout=1200,
                                stdin=subprocess.DEVNULL, stdout=log, stderr=log).returncode
        log.seek(0)
        return status, log.read()


def wine(*command: str | Path, folder: Path = WORK, **variables: str) -> tuple[int, str]:
    return run("wine", *command, folder=folder, **WINE, **variables)


def windows_gimp(script: str, folder: Path = WORK) -> tuple[int, str]:
    """With nothing of GIMP's on PATH, so that Dapple finds its DLLs as it does for a user."""
    return wine(PREFIX / "bin/gimp-console-3.0.exe", *BATCH, script, folder=folder)


def read_tree(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def check_c_tests() -> None:
    listed = subprocess.check_output(["meson", "introspect", "--tests", WORK / "dapple"])
    for test in json.loads(listed):
        if "dapple:c" in test["suite"]:
            status, log = wine(*test["cmd"], folder=WORK / "dapple", WINEPATH=f"Z:{PREFIX}/bin",
                               **test["env"])
            report(f"C test {test['name']}", status == 0 and "\nok " in log, log)


def set_gimp_parts(parts: str) -> None:
    wine("reg", "add", GIMP_KEY, "/v", "Inno Setup: Selected Components", "/d", parts, "/f")


def check_installer() -> None:
    for leftover in PROFILES, MODULE.parent, UNINSTALLER.parent:
        shutil.rmtree(leftover, ignore_errors=True)
    report("the installer wants a profile", wine(INSTALLER, "/S")[0] and not PROFILES.exists())

    for name in "2.10", "3.0", "3.2", "3.0 - Copy":
        (PROFILES / name / "plug-ins/dapple").mkdir(parents=True)
        (PROFILES / name / "plug-ins/dapple/old").write_text("")

    STORE_GIMP.mkdir(parents=True, exist_ok=True)
    report("it refuses the Store's GIMP", wine(INSTALLER, "/S")[0] and not MODULE.exists())
    set_gimp_parts("gimparm64,depsarm64")
    report("it refuses an ARM64 GIMP", wine(INSTALLER, "/S")[0] and not MODULE.exists())
    set_gimp_parts("gimp64,deps64")

    status, log = wine(INSTALLER, "/S")
    STORE_GIMP.rmdir()
    wine("reg", "delete", GIMP_KEY, "/f")
    with zipfile.ZipFile(ZIP) as archive:
        files = {name.removeprefix("dapple/"): archive.read(name)
                 for name in archive.namelist() if not name.endswith("/")}
    found = {path.name: read_tree(path / "plug-ins/dapple") for path in PROFILES.iterdir()}
    report("the installer puts the zip's files in place of an older Dapple, in 3.0 and 3.2 alone",
           status == 0 and found == {"2.10": {"old": b""}, "3.0": files, "3.2": files,
                                     "3.0 - Copy": {"old": b""}}, log)
    report("it installs the module", MODULE.read_bytes() == files["module/dapple.dll"])
    report("it is listed under Apps", wine("reg", "query", APPS_KEY)[0] == 0)


def make_folder(name: str) -> Path:
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(CHECKOUT / "tests/formats/samples", folder / "in",
                    ignore=shutil.ignore_patterns("*.png"))
    (folder / "out").mkdir()
    for path in (HERE / "procedures.scm", CHECKOUT / "docs/images/sample.png",
                 CHECKOUT / "tests/operation/fixtures/color.xcf"):
        shutil.copy(path, folder / "in")
    with Image.open(CHECKOUT / "tests/data/photos/astronaut.png") as photo:
        photo.resize((160, 144)).save(folder / "in/photo.png")
        # With a gamma and no profile, it is converted to sRGB.
        linear = PngImagePlugin.PngInfo()
        linear.add(b"gAMA", (100000).to_bytes(4))
        photo.resize((64, 64)).save(folder / "in/linear.png", pnginfo=linear)
    (folder / "in" / LOOK_NAME).write_bytes(LOOK)
    return folder


def read_results(folder: Path) -> dict[str, object]:
    """GIMP's exporters may write other bytes, so pictures count by their pixels."""
    results: dict[str, object] = dict(read_tree(folder / "out"))
    for name in results:
        if "/" not in name and name.endswith((".png", ".gif")):
            with Image.open(folder / "out" / name) as picture:
                results[name] = [(frame.size, frame.convert("RGBA").tobytes())
                                 for frame in ImageSequence.Iterator(picture)]
    return results


def check_procedures() -> None:
    names = re.findall(r"^## (plug-in-dapple[\w-]*)$",
                       (CHECKOUT / "docs/reference.md").read_text(encoding="utf-8"), re.MULTILINE)
    unused = set(names) - set(re.findall(r"[\w-]+", (HERE / "procedures.scm").read_text()))
    report(f"procedures.scm has all {len(names)} procedures", names and not unused, unused)

    script = '(load "in/procedures.scm")'
    linux, windows = make_folder("on-linux"), make_folder("on-windows")
    home = {"GIMP3_DIRECTORY": f"{linux}/profile", "XDG_DATA_HOME": f"{linux}/data"}
    run(CHECKOUT / "build-aux/install-user", LINUX_BUILD, folder=linux, **home)
    for profile in linux / "profile", PROFILES / "3.0":
        (profile / "dapple/looks").mkdir(parents=True)
        (profile / "dapple/looks" / LOOK_NAME).write_bytes(LOOK)
    logs = {linux: run("gimp-console", *BATCH, script, folder=linux, **home),
            windows: windows_gimp(script, windows)}
    for folder, (status, log) in logs.items():
        report(f"they run {folder.name}", status == 0 and (folder / "out/finished.txt").exists()
               and not COMPLAINT.search(log), log)

    expected, found = read_results(linux), read_results(windows)
    differing = [name for name in expected | found if expected.get(name) != found.get(name)]
    report(f"all {len(expected)} results are the same", not differing, differing)
    report("the effect has the filter's pixels", all(
        found[f"{kind}effect.png"] == found[f"{kind}pixels.png"] for kind in ("", "sprite-")))

    catalog = gettext.translation("dapple", PROFILES / "3.0/plug-ins/dapple/locale", ["de"])
    german = catalog.gettext("Dither to a palette")
    report("Jürgen gets German", german != "Dither to a palette"
           and german in (PROFILES / "3.0/pluginrc").read_text(errors="replace"))


def check_paths() -> None:
    """A batch's input as Windows users type it, and how many files it gives: -1 for an error."""
    folder = make_folder("paths")
    deep = "deep/" + "/".join(["d" * 60] * 5)
    for name in "a/one.png", "a/TWO.PNG", "a/sub/three.png", "deep/one.png", f"{deep}/two.png":
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / "in/sample.png", folder / name)
    full = f"Z:{folder}".replace("/", "\\")
    cases = [(r"a\*.png", False, {2}), (r"a\ONE.*", False, {1}), (r"?\SUB\*.png", False, {1}),
             (rf'"{full}\a\one.png"', False, {1}),
             (rf"\\?\{full}\a\one.png", True, {1}), (rf"\\?\{full}\a\three.png", True, {-1}),
             ("deep", True, {-1})]
    calls = " ".join(f'(catch -1 (car (plug-in-dapple-batch #:input {json.dumps(text)} '
                     f'#:recursive {int(recursive)} #:output-folder "out/{number}")))'
                     for number, (text, recursive, _) in enumerate(cases))
    (folder / "paths.scm").write_text(
        f'(call-with-output-file "counts" (lambda (port) (write (list {calls}) port)))')
    log = windows_gimp('(load "paths.scm")', folder)[1]
    counts = (folder / "counts").read_text().strip("()").split()
    for (text, _, right), count in zip(cases, counts, strict=True):
        report(f"the input {text.replace(full, 'FOLDER')} gives {count}", int(count) in right, log)


def check_uninstaller() -> None:
    # Without _?=, it would start a copy of itself and return at once.
    copy = shutil.copy(UNINSTALLER, WORK)
    wine(copy, "/S", f"_?=Z:{UNINSTALLER.parent}".replace("/", "\\"))
    left = [*PROFILES.glob("3.?/plug-ins/dapple"), *APP_DATA.glob("Local/**/[Dd]apple*")]
    report("the uninstaller leaves nothing but the profiles", not left
           and wine("reg", "query", APPS_KEY)[0] and (PROFILES / "3.0/pluginrc").exists(), left)


def main() -> None:
    Path(WINE["WINEPREFIX"]).mkdir(exist_ok=True)
    run("wineserver", "--persistent", folder=WORK, **WINE)
    try:
        wine("wineboot")
        shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                    Path(WINE["WINEPREFIX"], "drive_c/windows/Fonts"))
        check_c_tests()
        check_installer()
        check_procedures()
        check_paths()
        check_uninstaller()
    finally:
        run("wineserver", "--kill", folder=WORK, **WINE)
    sys.exit(f"{len(failures)} failed." if failures else None)


if __name__ == "__main__":
    main()
