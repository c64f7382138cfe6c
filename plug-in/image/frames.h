/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Images whose layers are the frames of an animation, from the bottom up. */

#pragma once

#include <libgimp/gimp.h>

#include "core/job.h"

/* Puts an RGBA8 @frame on top. Its name ends with @tags, such as "(replace)",
 * which GIMP's exporters read.
 */
GimpLayer *dapple_image_add_frame (GimpImage        *image,
                                   const DappleView *frame,
                                   const gchar      *tags);

/* Fails unless there is one layer to cut. */
gboolean dapple_check_cell_frames (gint n_layers, GError **error);

/* A frame for each cell of the one layer of @sheet, row by row. Empty cells are
 * left out.
 */
GimpImage *dapple_image_new_from_cells (const DappleOutcome *sheet,
                                        GError             **error);
