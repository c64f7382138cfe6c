/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Which material a shade belongs to.
 *
 * The colours of a material's part make a curve, with one tint at each
 * lightness. A shade belongs to the curve whose tint is nearest at its own
 * lightness. Past its ends a curve goes on, at a growing cost.
 */

#pragma once

#include "core/sprite/ramps.h"
#include "core/sprite/shade.h"

/* A shade that is further than this from a material does not resemble it. */
#define DAPPLE_RESEMBLANCE 9.0f

typedef struct
{
  gint count;

  /* The curves of each material begin at its number here, and end at the next.
   */
  gint   firsts[DAPPLE_MAX_SPRITE_MATERIALS + 1];
  guint8 owners[DAPPLE_MAX_SPRITE_MATERIALS * DAPPLE_MAX_MATERIAL_COLORS];

  /* For each whole lightness, a point of each curve: the cost of being past its
   * ends, and the tint.
   */
  DappleVector points[];
} DappleMatcher;

/* Free it with g_free(). */
DappleMatcher *dapple_matcher_new (const DappleRamps *ramps);

/* The curve through @count @shades that rise in lightness, at @lightness. */
DappleVector
dapple_curve_get (const DappleVector *shades, gint count, gfloat lightness);

/* The points of all the curves at the lightness of @shade. */
static inline const DappleVector *
dapple_matcher_get_points (const DappleMatcher *matcher, DappleVector shade)
{
  return matcher->points + (gsize) MIN ((gint) (shade[0] + 0.5f), 100) *
                               matcher->firsts[matcher->count];
}

/* The square of the distance. */
static inline gfloat
dapple_matcher_measure (const DappleMatcher *matcher,
                        DappleVector         shade,
                        gint                 material)
{
  const DappleVector *points = dapple_matcher_get_points (matcher, shade);
  gfloat              least = G_MAXFLOAT;

  shade[0] = 0;
  for (gint i = matcher->firsts[material]; i < matcher->firsts[material + 1];
       i++)
    least = MIN (least, dapple_vector_distance2 (shade, points[i]));

  return least;
}

/* The nearest material, and the first of equals. There must be one. */
static inline gint
dapple_matcher_find (const DappleMatcher *matcher, DappleVector shade)
{
  const DappleVector *points = dapple_matcher_get_points (matcher, shade);
  gfloat              least = G_MAXFLOAT;
  gint                nearest = 0;

  shade[0] = 0;
  for (gint i = 0; i < matcher->firsts[matcher->count]; i++)
    {
      gfloat distance = dapple_vector_distance2 (shade, points[i]);

      nearest = distance < least ? i : nearest;
      least = MIN (least, distance);
    }

  return matcher->owners[nearest];
}

static inline gboolean
dapple_matcher_resembles (const DappleMatcher *matcher,
                          DappleVector         shade,
                          gint                 material)
{
  return dapple_matcher_measure (matcher, shade, material) <
         DAPPLE_RESEMBLANCE * DAPPLE_RESEMBLANCE;
}
