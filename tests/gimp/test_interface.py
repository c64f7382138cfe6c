# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""What scripts depend on, and the page that describes it."""

import ctypes
import os
import re
from pathlib import Path

from gimp_kit import CHECKOUT, Gegl, Gimp

OPERATION = "dapple:dither"
# Nothing writes to the first file. At a release, the second one's lines move into it.
RELEASED = Path(__file__).with_name("released-interface.txt")
ADDED = Path(__file__).with_name("added-interface.txt")
REFERENCE = CHECKOUT / "docs" / "reference.md"
GENERATED = "<!-- The rest is generated from the plug-in: see contributing.md. -->\n"


def procedures():
    pdb = Gimp.get_pdb()
    names = sorted(pdb.query_procedures("^plug-in-dapple", *[""] * 7))
    return {name: pdb.lookup_procedure(name) for name in names}


def is_enum(spec):
    return spec.__gtype__.name == "GeglParamEnum"


class EnumValue(ctypes.Structure):
    _fields_ = [("number", ctypes.c_int), ("label", ctypes.c_char_p), ("name", ctypes.c_char_p)]


def enum_names(spec):
    """By number, which is what an XCF file stores. Versions of PyGObject disagree on enums."""
    gobject = ctypes.CDLL("libgobject-2.0.so.0")
    gobject.g_type_from_name.restype = gobject.g_type_class_ref.restype = ctypes.c_void_p
    gobject.g_enum_get_value.restype = ctypes.POINTER(EnumValue)
    enum = gobject.g_type_from_name(spec.value_type.name.encode())
    values = ctypes.c_void_p(gobject.g_type_class_ref(ctypes.c_void_p(enum)))
    found = (gobject.g_enum_get_value(values, number) for number in range(256))
    return {value[0].number: value[0].name.decode() for value in found if value}


class Argument:
    """As it really is. What GIMP cannot publish stands in brackets after the help: see call.h."""

    def __init__(self, spec):
        self.name, self.kind, self.type = spec.name, spec.__gtype__.name, spec.value_type.name
        self.help, values, self.default = re.fullmatch(
            r"(.*?)(?: \[([^[]*?) ?= ([^[]*)\])?", spec.get_blurb() or "").groups()
        self.numbers = enum_names(spec) if is_enum(spec) else {}
        self.choices, self.range = list(self.numbers.values()), None
        if self.type in ("gint", "gdouble"):
            ends = values.split("..") if values else (spec.minimum, spec.maximum)
            self.range = " to ".join(f"{float(end):.10g}" for end in ends)
        elif values:
            self.choices, self.kind = values.split(", "), "GimpParamChoice"
        self.default = self.default or self.print(spec.get_default_value())

    def print(self, value):
        if self.numbers:
            return f'"{self.numbers[int(value)]}"'
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, (int, float)):
            return f"{round(value, 8):g}"
        return f'"{value or ""}"' if self.type == "gchararray" else "-"

    def values(self):
        if self.choices:
            return ", ".join(f"`{choice}`" for choice in self.choices)
        if self.range:
            return self.range.replace("1.797693135e+308", "any")
        return {"gchararray": "text", "gboolean": "true, false", "GimpCoreObjectArray": "drawables"
                }.get(self.type, self.type.removeprefix("Gimp").lower())


def describe(owner, specs):
    for place, each in enumerate(map(Argument, specs)):
        limits = f" from {each.range}" if each.range else ""
        yield f"{owner} argument {place} {each.name} {each.kind} {each.default}{limits}"
        for choice in each.choices:
            yield f"{owner} choice {each.name} {choice}"
        for number, choice in each.numbers.items():
            yield f"{owner} stores {each.name} {number} for {choice}"


def signatures():
    """A line for each argument and result, with its place and range, and for each choice."""
    for name, procedure in procedures().items():
        yield from describe(name, procedure.get_arguments())
        for place, spec in enumerate(procedure.get_return_values()):
            yield f"{name} result {place} {spec.name} {spec.__gtype__.name}"
    yield f"{OPERATION} version {Gegl.Operation.get_key(OPERATION, 'op-version')}"
    yield from describe(OPERATION, Gegl.Operation.list_properties(OPERATION))


def table(specs):
    rows = [f"| `{each.name}` | {each.values()} | {each.default} | {each.help} |\n"
            for each in map(Argument, specs)]
    return "| Name | Values | Default | Meaning |\n|---|---|---|---|\n" + "".join(rows)


def reference():
    settings = procedures()["plug-in-dapple"].get_arguments()[3:]
    settings = [spec for spec in settings if spec.name != "output"]
    common = {spec.name for spec in settings}
    yield f"\n## Settings\n\n{table(settings)}"
    for name, procedure in procedures().items():
        specs = procedure.get_arguments()
        shared = common if common <= {spec.name for spec in specs} else set()
        order = ", ".join("the settings" if spec.name in shared else f"`{spec.name}`"
                          for spec in specs if spec.name not in shared - {"palette"})
        own = [spec for spec in specs
               if spec.name not in shared | {"run-mode", "image", "drawables"}]
        results = "".join(f" Returns `{spec.name}`." for spec in procedure.get_return_values())
        yield f"\n## {name}\n\n{procedure.get_help()}\n\nTakes {order}.{results}\n\n{table(own)}"


def compare(path, text):
    if os.environ.get("DAPPLE_UPDATE"):
        path.write_text(text, encoding="utf-8")
    assert path.read_text(encoding="utf-8") == text, "run again with DAPPLE_UPDATE=1"


def released():
    return set(RELEASED.read_text(encoding="utf-8").splitlines())


def test_nothing_released_has_changed():
    assert released() - set(signatures()) == set()


def test_additions_are_pinned():
    known = released()
    compare(ADDED, "".join(f"{line}\n" for line in signatures() if line not in known))


def test_the_reference_is_current():
    written = REFERENCE.read_text(encoding="utf-8").partition(GENERATED)[0]
    compare(REFERENCE, written + GENERATED + "".join(reference()))


def test_links_in_the_manual_lead_somewhere():
    for page in [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")]:
        for target, section in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name} links to {target}"
            if section:
                headings = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
                assert section in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
