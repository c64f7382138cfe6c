#!/usr/bin/env python3
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Print a row of C for each template that is named: its name and its text."""

import json
import sys
from pathlib import Path

if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        print("{", json.dumps(path.name), ",", json.dumps(path.read_text(encoding="utf-8")), "},")
