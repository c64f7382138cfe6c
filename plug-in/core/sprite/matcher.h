/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which material a shade belongs to.
 *
 * A material's colours make a curve, with one tint at each lightness. A shade
 * belongs to the curve whose tint is nearest at its own lightness. Past its
 * ends a curve goes on, at a growing cost.
 */

#pragma once

#include "core/sprite/ramps.h"
#include "core/sprite/shade.h"

/* A shade that is further than this from a material does not resemble it. */
#define DAPPLE_RESEMBLANCE 9.0f

typedef struct
{
  gint count;

  /* For each whole lightness: the cost of being past the ends, and the tint. */
  DappleVector curves[101][DAPPLE_MAX_SPRITE_MATERIALS];
} DappleMatcher;

/* Free it with g_free(). */
DappleMatcher *dapple_matcher_new (const DappleRamps *ramps);

/* The curve through @count @shades that rise in lightness, at @lightness. */
DappleVector
dapple_curve_get (const DappleVector *shades, gint count, gfloat lightness);

/* The square of the distance. */
static inline gfloat
dapple_matcher_measure (const DappleMatcher *matcher,
                        DappleVector         shade,
                        gint                 material)
{
  gint lightness = MIN ((gint) (shade[0] + 0.5f), 100);

  shade[0] = 0;

  return dapple_vector_distance2 (shade, matcher->curves[lightness][material]);
}

/* The nearest material, and the first of equals. There must be one. */
static inline gint
dapple_matcher_find (const DappleMatcher *matcher, DappleVector shade)
{
  gfloat least = G_MAXFLOAT;
  gint   nearest = 0;

  for (gint i = 0; i < matcher->count; i++)
    {
      gfloat distance = dapple_matcher_measure (matcher, shade, i);

      nearest = distance < least ? i : nearest;
      least = MIN (least, distance);
    }

  return nearest;
}

static inline gboolean
dapple_matcher_resembles (const DappleMatcher *matcher,
                          DappleVector         shade,
                          gint                 material)
{
  return dapple_matcher_measure (matcher, shade, material) <
         DAPPLE_RESEMBLANCE * DAPPLE_RESEMBLANCE;
}
