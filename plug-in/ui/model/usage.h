/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which colours a result has, and how much of each. */

#pragma once

#include <gegl.h>

#include "core/palette.h"

/* Only visible pixels count. */
typedef struct
{
  DapplePalette palette;
  guint64       counts[DAPPLE_MAX_COLORS]; /* at each colour's first entry */
  guint64       most;                      /* of those */
  guint64       n_pixels;
  gint          n_colors; /* with those that the palette lacks */
  guint64       n_soft;   /* the pixels that are partly transparent */

  /* The same counts for the pixels at the rim of the figure. */
  guint64 rim_counts[DAPPLE_MAX_COLORS], n_rim;
} DappleUsage;

/* @usage starts with its palette, and zeros. */
void dapple_usage_count (DappleUsage *usage, GeglBuffer *pixels);

/* For a @result, with the figure that its @source has. */
void    dapple_usage_count_rim (DappleUsage *usage,
                                GeglBuffer  *result,
                                GeglBuffer  *source);
gdouble dapple_usage_get_rim_share (const DappleUsage *usage,
                                    DappleColor        color);

/* How many pixels have @color, or -1 if it was not counted. */
gint64 dapple_usage_get (const DappleUsage *usage, DappleColor color);
