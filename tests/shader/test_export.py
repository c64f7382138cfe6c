# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""plug-in-dapple-shader: its files, and what it refuses."""

import re

import pytest

from gimp_kit import Refused, call, script_fu


def export(folder, **arguments):
    call("plug-in-dapple-shader", output_folder=folder, **arguments)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("engine, suffixes", [
    ("godot", [".gdshader", ".tres", "-tables.png", "-tables.png.import"]),
    ("love", [".lua", "-tables.png"]),
    ("glsl", [".glsl", ".html", "-tables.png"]),
])
def test_the_files_are_small_and_the_users_own(tmp_path, engine, suffixes):
    files = export(tmp_path / "new", engine=engine, name="it's é", palette="endesga-32",
                   pattern="blue-noise", threshold=0.4, grain=1.0)
    assert set(files) == {"it's é" + suffix for suffix in suffixes}
    assert len(files["it's é-tables.png"]) < 1_000_000
    assert b"under any licence" in files["it's é" + suffixes[0]]


@pytest.mark.parametrize("palette, mapping", [("gameboy", "ramp"), ("pico-8", "color")])
def test_auto_goes_by_the_palette(tmp_path, palette, mapping):
    script_fu(f'(plug-in-dapple-shader #:palette "{palette}" #:output-folder "{tmp_path}/a")')
    named = export(tmp_path / "b", palette=palette, mapping=mapping)
    assert {name: (tmp_path / "a" / name).read_bytes() for name in named} == named


@pytest.mark.parametrize("arguments, cause", [
    (dict(pattern="atkinson"), "error.*blue-noise"),
    (dict(mapping="sprite", outline="inside"), "(?s)“sprite”.*“color”.*“outline”"),
    (dict(machine="nes"), "“machine”.*palette"),
    (dict(sharpen=0.5), "“sharpen”"),
    (dict(background="ffffff"), "“background”"),
    (dict(key_color="ff00ff"), "“key-color”"),
    (dict(anchor="content"), "“anchor”.*“scroll”"),
    (dict(palettes="grey-4; grey-3"), "“grey-3” has a length of 3"),
    (dict(palettes="nonesuch"), "nonesuch"),
    (dict(engine="unity"), "godot"),
    (dict(engine="love", name="a.b"), "dot"),
    *((dict(name=name), "“name”") for name in ["", "../up", 'a"b', "a\nb", "a" * 201]),
])
def test_a_refusal_says_why_and_writes_nothing(tmp_path, arguments, cause):
    with pytest.raises(Refused, match=cause):
        export(tmp_path / "new", **arguments)
    assert not list(tmp_path.iterdir())


def test_a_look_for_a_machine_is_refused(tmp_path):
    (tmp_path / "a.dapple").write_text("[Dapple Look]\nversion = 1\nmachine = nes\n")
    with pytest.raises(Refused, match="“machine”"):
        export(tmp_path / "new", look=tmp_path / "a.dapple")


def test_nothing_is_overwritten_unasked(tmp_path):
    (tmp_path / "dapple.tres").write_text("mine")
    with pytest.raises(Refused, match="dapple.tres.*“overwrite”"):
        export(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert b"ShaderMaterial" in export(tmp_path, overwrite=True)["dapple.tres"]


@pytest.mark.parametrize("engine, suffix", [("love", ".lua"), ("godot", ".gdshader")])
def test_a_title_and_a_name_stay_text(tmp_path, engine, suffix):
    title, name = "]]) os.exit() @BODY@ %s vec4 position( \\", "]]@BODY@%s"
    palette = tmp_path / f"{title}.hex"
    palette.write_text("000000\nffffff\n")
    odd = export(tmp_path / "odd", engine=engine, palette=palette, name=name)
    plain = export(tmp_path / "plain", engine=engine, palette="black-white")
    lines = zip(odd[name + suffix].splitlines(), plain["dapple" + suffix].splitlines(), strict=True)
    (changed,) = [line for line, other in lines if line != other]
    assert re.fullmatch(rb"//[\w .]*os.exit[\w .]*", changed)
