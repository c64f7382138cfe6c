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

/* Where four curves are at one lightness. */
typedef struct
{
  DappleVector past2; /* the square of the cost of being past their ends */
  DappleVector a, b;
} DappleCurvePoints;

typedef struct
{
  gint count;

  /* The curves of each material are those from its first up to its end. Those
   * of the guide's materials come last, and are not among the groups that are
   * searched unless there are no others.
   */
  guint16 firsts[DAPPLE_MAX_SPRITE_MATERIALS],
      ends[DAPPLE_MAX_SPRITE_MATERIALS];
  guint8 owners[DAPPLE_MAX_SPRITE_MATERIALS * DAPPLE_MAX_MATERIAL_COLORS + 8];
  gint   n_groups, n_searched; /* of four curves */

  DappleCurvePoints points[]; /* the groups, for each whole lightness */
} DappleMatcher;

/* Free it with g_free(). */
DappleMatcher *dapple_matcher_new (const DappleRamps *ramps);

/* The curve through @count @shades that rise in lightness, at @lightness. */
DappleVector
dapple_curve_get (const DappleVector *shades, gint count, gfloat lightness);

static inline const DappleCurvePoints *
dapple_matcher_get_points (const DappleMatcher *matcher, DappleVector shade)
{
  return matcher->points +
         (gsize) MIN ((gint) (shade[0] + 0.5f), 100) * matcher->n_groups;
}

/* The squares of the distances. */
static inline DappleVector
dapple_curve_points_measure (const DappleCurvePoints *points,
                             DappleVector             shade)
{
  DappleVector a = shade[1] - points->a, b = shade[2] - points->b;

  return points->past2 + a * a + b * b;
}

/* The square of the distance. */
static inline gfloat
dapple_matcher_measure (const DappleMatcher *matcher,
                        DappleVector         shade,
                        gint                 material)
{
  const DappleCurvePoints *points = dapple_matcher_get_points (matcher, shade);
  gfloat                   least = G_MAXFLOAT;

  for (guint i = matcher->firsts[material]; i < matcher->ends[material]; i++)
    {
      gfloat a = shade[1] - points[i / 4].a[i % 4],
             b = shade[2] - points[i / 4].b[i % 4];

      least = MIN (least, points[i / 4].past2[i % 4] + a * a + b * b);
    }

  return least;
}

/* The nearest material, and the first of equals. There must be one. */
static inline gint
dapple_matcher_find (const DappleMatcher *matcher, DappleVector shade)
{
  const DappleCurvePoints *points = dapple_matcher_get_points (matcher, shade);
  DappleVector             least = dapple_curve_points_measure (points, shade);
  DappleLanes              curves = { 0, 1, 2, 3 }, nearest = curves;
  guint64                  best = G_MAXUINT64;

  for (gint i = 1; i < matcher->n_searched; i++)
    {
      DappleVector distances = dapple_curve_points_measure (points + i, shade);
      DappleLanes  is_less = distances < least;

      curves += 4;
      nearest ^= (nearest ^ curves) & is_less;
      least = dapple_vector_choose (is_less, distances, least);
    }

  /* Floats that are not negative have the order of their bits. */
  for (gint i = 0; i < 4; i++)
    best = MIN (best, (guint64) ((DappleLanes) least)[i] << 32 |
                          (guint32) nearest[i]);

  return matcher->owners[(guint32) best];
}

static inline gboolean
dapple_matcher_resembles (const DappleMatcher *matcher,
                          DappleVector         shade,
                          gint                 material)
{
  return dapple_matcher_measure (matcher, shade, material) <
         DAPPLE_RESEMBLANCE * DAPPLE_RESEMBLANCE;
}
