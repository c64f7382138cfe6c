# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""How build-aux/run reads its words. Its building is left out, because that takes a while."""

import runpy

import pytest

from batch_kit import put
from gimp_kit import CHECKOUT, decode, dithered, noise


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(*words):
        (tmp_path / "words").write_text("".join(f"{word}\0" for word in words))
        runpy.run_path(str(CHECKOUT / "build-aux/run-batch.py"))
        answer, = (name for name in ("done", "failed") if (tmp_path / name).exists())
        return answer, (tmp_path / answer).read_text()

    monkeypatch.setenv("DAPPLE_JOB", str(tmp_path))
    return run


def test_every_type_of_value_arrives_and_names_stay_text(run, tmp_path):
    name = "\"'\\ <b>&%s $(x)=\n"
    source = put(tmp_path / name / "a.png", noise(9, 9))
    assert run(f"input={source}", f"output-folder={tmp_path / name}out", "palette=#123, #fed",
               "pattern=white-noise", "seed=7", "strength=0.5", "reverse=TRUE"
               ) == ("done", "Wrote 1 file.\n")
    assert (decode(tmp_path / f"{name}out/a.png") == dithered(
        noise(9, 9), palette="112233 ffeedd", pattern="white-noise", seed=7, strength=0.5,
        reverse=True)).all()


@pytest.mark.parametrize("word, message", [
    ("patern=none", "“patern=none” is not NAME=VALUE"), ("seed", "“seed” is not NAME=VALUE"),
    ("pattern=bayr", "bayer, blue-noise"), ("strength=0,5", "a number from 0 to 1"),
    ("strength=nan", "a number from 0 to 1"), ("pixel-size=65", "from 1 to 64"),
    ("reverse=maybe", "true or false"), ("palette=%s$(x)", "no palette “%s$(x)”")])
def test_a_wrong_word_fails(word, message, run):
    answer, text = run(word)
    assert answer == "failed" and message in text
