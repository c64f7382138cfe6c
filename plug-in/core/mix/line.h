/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Palettes whose colours lie on one line in linear light: two colours, or
 * greys. */

#pragma once

#include "core/mapper.h"

typedef struct
{
  DappleVector start; /* the darker end */
  DappleVector gauge;
} DappleLine;

/* FALSE if the colours are not on a line. */
gboolean dapple_line_fit (DappleLine *line, const DapplePalette *palette);

/* The share of @light in a mix with @dark at which the cut between them lies.
 * As strength falls it moves to where they look equally near, as with no
 * dither.
 */
gdouble dapple_line_get_cut (const DappleSettings *settings,
                             DappleColor           dark,
                             DappleColor           light);

/* From 0 at the darker end to 1 at the other. Channels count by their
 * luminance, so that with greys a pixel keeps its lightness.
 */
static inline gfloat
dapple_line_project (const DappleLine *line, DapplePixel pixel)
{
  gfloat place = dapple_vector_dot (
      dapple_pixel_to_linear (pixel) - line->start, line->gauge);

  return CLAMP (place, 0, 1);
}
