# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

"""Makes this folder's helper module importable."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
