/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What reads a pixel's neighbours or its alpha: sharpening, an outline that is
 * one pixel wide and joined at corners only, and a background.
 */

#pragma once

#include "core/mapper.h"

typedef struct
{
  const DapplePalette *palette;
  gint                 margin; /* that they need round a patch */

  DappleOutlineKind outline;
  gint              outline_index;             /* or -1 for a shade */
  guint16           shades[DAPPLE_MAX_COLORS]; /* of each usable colour */

  gboolean    has_background;
  DappleColor background;
  guint16     background_index; /* DAPPLE_UNDECIDED if the palette lacks it */
} DappleEdgeSteps;

/* Fails if `outline-color` or `background` makes no sense. @usable must outlive
 * the steps.
 */
gboolean dapple_edge_steps_init (DappleEdgeSteps      *steps,
                                 const DappleSettings *settings,
                                 const DappleUsable   *usable,
                                 GError              **error);

/* An unsharp mask one pixel wide. @amount is from 0 to 1. */
void dapple_sharpen (DapplePatch *patch, gdouble amount);

/* Sets the outline's indices and pixels, and lays all on the background. Beyond
 * the patch, all is transparent.
 */
void dapple_edge_steps_draw (const DappleEdgeSteps *steps,
                             DappleMapper          *mapper,
                             DapplePatch           *patch);

/* Whether a line of that @kind runs through @x, @y, counted from the patch's
 * corner.
 */
gboolean dapple_outline_crosses (DappleOutlineKind  kind,
                                 const DapplePatch *patch,
                                 gint               x,
                                 gint               y);
