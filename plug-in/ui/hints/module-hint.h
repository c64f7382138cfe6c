/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The offer to put a missing GEGL module in place. */

#pragma once

#include "ui/dialog.h"

void dapple_module_hint_add (DappleDialog *dialog);
