/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A shade is a colour as `sprite` compares it: Oklab's lightness from
 * DAPPLE_DARKEST to 100 in the first lane, and a tint in the next two.
 *
 * The tint is Oklab's a and b with the chroma compressed, because a dull olive
 * and a dull brown are two materials, while two strong reds as far apart are
 * one.
 */

#pragma once

#include <math.h>

#include "core/color.h"

#define DAPPLE_DARKEST 12

/* Oklab spreads the last few levels above black over a fifth of its range. */
static inline gfloat
dapple_shade_lightness (gfloat oklab)
{
  return MAX (oklab, DAPPLE_DARKEST + oklab / 2);
}

/* Compresses the chroma, and leaves the lightness as it is. */
static inline DappleVector
dapple_lab_to_shade (DappleVector lab)
{
  gfloat gain = sqrtf (27 / (sqrtf (lab[1] * lab[1] + lab[2] * lab[2]) + 4));

  return (DappleVector) { lab[0], lab[1] * gain, lab[2] * gain, 0 };
}

static inline DappleVector
dapple_pixel_to_shade (DapplePixel pixel)
{
  DappleVector lab = dapple_linear_to_oklab (dapple_pixel_to_linear (pixel));

  lab[0] = dapple_shade_lightness (lab[0]);

  return dapple_lab_to_shade (lab);
}

static inline DappleVector
dapple_color_to_shade (DappleColor color)
{
  return dapple_pixel_to_shade (dapple_color_to_pixel (color));
}

/* Whether @middle is only the anti-aliasing of an edge between the others. */
static inline gboolean
dapple_shade_is_blend (DappleVector one,
                       DappleVector middle,
                       DappleVector other)
{
  DappleVector edge = other - one;
  gfloat       length2 = dapple_vector_dot (edge, edge);
  gfloat       along = dapple_vector_dot (middle - one, edge);

  return length2 > 20 * 20 && along > 0.15f * length2 &&
         along < 0.85f * length2 &&
         dapple_vector_distance2 (middle, one + edge * (along / length2)) <
             length2 / 16;
}
