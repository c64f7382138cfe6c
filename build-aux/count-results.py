#!/usr/bin/env python3
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Sum up the linters' log and meson's JUnit files in one line. Fail if anything failed."""

import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> str:
    if case.find("failure") is not None or case.find("error") is not None:
        print("FAILED", case.get("classname"), case.get("name"))
        return "failed"
    if case.find("skipped") is not None:
        print("Skipped", case.get("name"), "".join(case.itertext()).strip())
        return "skipped"
    return "passed"


def main(lint_log: str, *junit_files: str) -> None:
    counts = Counter("passed" if line.startswith("ok") else "failed"
                     for line in Path(lint_log).read_text().splitlines())
    for path in junit_files:
        counts.update(map(outcome, ElementTree.parse(path).iter("testcase")))
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    sys.exit(counts["failed"] > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
