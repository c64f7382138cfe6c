# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""The part of build-aux/run that runs inside GIMP.

It reads NAME=VALUE words from $DAPPLE_JOB/words, and answers in `done` or `failed` there.
"""

import os
from pathlib import Path

from gi.repository import Gimp

BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def set_argument(procedure: Gimp.Procedure, config: Gimp.ProcedureConfig, word: str) -> None:
    name, equals, text = word.partition("=")
    specs = {spec.name: spec for spec in procedure.get_arguments()[1:]}
    if not equals or name not in specs:
        raise ValueError(f"“{word}” is not NAME=VALUE with one of: {', '.join(specs)}.")

    spec, old = specs[name], config.get_property(name)
    value: object = text
    if isinstance(old, bool):
        value, allowed = BOOLEANS.get(text.lower()), "true or false"
    elif isinstance(old, (int, float)):
        kind = "a whole number" if isinstance(old, int) else "a number"
        allowed = f"{kind} from {spec.minimum:.10g} to {spec.maximum:.10g}"
        try:
            number = type(old)(text)
            value = number if spec.minimum <= number <= spec.maximum else None
        except ValueError:
            value = None
    elif spec.__gtype__.name == "GimpParamChoice":
        nicks = Gimp.param_spec_choice_get_choice(spec).list_nicks()
        value, allowed = text if text in nicks else None, "one of: " + ", ".join(nicks)

    if value is None:
        raise ValueError(f"“{name}” cannot be “{text}”. It takes {allowed}.")
    config.set_property(name, value)


def run(words: list[str]) -> int:
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-dapple-batch")
    config = procedure.create_config()
    for word in words:
        set_argument(procedure, config, word)
    values = procedure.run(config)
    if values.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise ValueError(Gimp.get_pdb().get_last_error())
    return int(values.index(1))


job = Path(os.environ["DAPPLE_JOB"])
try:
    count = run((job / "words").read_text(encoding="utf-8").split("\0")[:-1])
    (job / "done").write_text(f"Wrote {count} file{'s' * (count != 1)}.\n")
except ValueError as problem:
    (job / "failed").write_text(f"{problem}\n", encoding="utf-8")
