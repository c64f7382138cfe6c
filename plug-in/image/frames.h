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

/* Where the cells lie along one side of a sheet. The first may start before it.
 */
typedef struct
{
  gint start, size, step, count;
} DappleCuts;

/* The first cell begins a @margin past the anchor's @corner. */
DappleCuts dapple_cuts_find (gint start,
                             gint length,
                             gint corner,
                             gint cell,
                             gint margin,
                             gint spacing);

/* A frame for each cell of the one layer of @sheet, row by row. Empty cells are
 * left out.
 */
GimpImage *dapple_image_new_from_cells (const DappleOutcome *sheet,
                                        GError             **error);
