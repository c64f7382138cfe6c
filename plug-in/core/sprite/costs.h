/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a pixel artist minds about drawing one colour with another.
 *
 * Costs are in units of Oklab's lightness. docs/sprites.md says what the
 * constants were fitted to.
 */

#pragma once

#include <math.h>

#include "core/palette.h"
#include "core/sprite/names.h"

typedef struct
{
  DappleVector lab; /* Oklab, with a shade's lightness */
  gfloat       chroma;
  gfloat       hue; /* in degrees */
} DappleTint;

DappleTint dapple_tint_from_color (DappleColor color);
DappleTint dapple_tint_from_lab (DappleVector lab);

/* Moves the hue and the chroma a little way towards @push, a step in Oklab. The
 * @strength is from 0 to 1. */
DappleTint
dapple_tint_push (const DappleTint *tint, DappleVector push, gfloat strength);

#define DAPPLE_N_HUES 37

/* A palette, made ready. */
typedef struct
{
  const DapplePalette *palette;
  gint                 count;
  gboolean             has_hues; /* or only lightness counts */
  gfloat               darkest, lightest;
  gfloat     strongest[DAPPLE_N_HUES]; /* its chroma, round the circle */
  DappleTint tints[DAPPLE_MAX_COLORS];

  /* In arrays, of which the compiler makes vector code. */
  gfloat brightness[DAPPLE_MAX_COLORS], chroma[DAPPLE_MAX_COLORS];
  gfloat hue[DAPPLE_MAX_COLORS], coolness[DAPPLE_MAX_COLORS];
  gfloat names[DAPPLE_N_NAMES][DAPPLE_MAX_COLORS];
} DapplePaints;

/* Free it with g_free(). */
DapplePaints *dapple_paints_new (const DapplePalette *palette,
                                 gboolean             has_hues);

/* The cost of drawing a pixel of @source with each paint. Hue comes first, and
 * lightness last.
 */
void dapple_costs_of_paints (const DappleTint   *source,
                             const DapplePaints *paints,
                             gfloat             *costs);

/* Adds what it costs that a paint has none of the @names that the pixel goes
 * by, with a @weight from 0 to 1.
 */
void dapple_costs_add_names (const DappleTint   *source,
                             const DappleNames  *names,
                             gfloat              weight,
                             const DapplePaints *paints,
                             gfloat             *costs);

/* The cost of drawing the step from one pixel to another, which is @source, as
 * @drawn. A step that is lost costs more than one that is widened.
 */
static inline gfloat
dapple_cost_of_step (DappleVector source,
                     DappleVector drawn,
                     gfloat       color_weight)
{
  /* Lane by lane, so that a loop over it can be vector code. */
  gfloat a = (drawn[1] - source[1]) * (1.3f * color_weight);
  gfloat b = (drawn[2] - source[2]) * (1.3f * color_weight);
  gfloat excess = (drawn[0] - 1.2f * source[0]) *
                  (source[0] < 0 ? -1.0f : 1.0f);
  gfloat lightness = excess * (excess < 0 ? 1.9f : 0.7f);

  return sqrtf (lightness * lightness + a * a + b * b);
}

/* From 0 to 1: how badly two steps clash in hue, as green does under yellow. */
gfloat dapple_cost_of_turn (const DappleTint *from, const DappleTint *to);
