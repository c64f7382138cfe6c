/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `cells-as-frames`, with which a sprite sheet becomes an animation. */

#pragma once

#include "ui/dialog.h"

extern const DappleArgument dapple_cell_frames_arguments[];

/* Whether it is asked for, and there are cells. */
gboolean dapple_config_has_cell_frames (GimpProcedureConfig *config);

/* A check box under the cell size, for as long as there is one. */
void dapple_cell_frames_add (DappleDialog *dialog);
