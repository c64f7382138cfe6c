/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Saving what the preview shows as the files that a batch would write. */

#pragma once

#include "core/tiles/tiled.h"
#include "ui/dialog.h"

/* Asks for a name, and tells the outcome on the panel. */
void dapple_machine_save_files (DappleDialog *dialog, const DappleTiled *tiled);
