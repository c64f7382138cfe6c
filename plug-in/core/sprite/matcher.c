/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/matcher.h"

/* The cost of each unit of lightness past a curve's end. */
#define OVERSHOOT 0.3f

DappleVector
dapple_curve_get (const DappleVector *shades, gint count, gfloat lightness)
{
  DappleVector point;
  gint         above = 0;

  while (above < count && shades[above][0] < lightness)
    above++;

  if (above == 0)
    {
      /* In shadow, a colour loses chroma as it loses light. */
      point = shades[0] * ((lightness + 10) / (shades[0][0] + 10));
      point[0] = (shades[0][0] - lightness) * OVERSHOOT;
    }
  else if (above == count)
    {
      point = shades[count - 1];
      point[0] = (lightness - point[0]) * OVERSHOOT;
    }
  else
    {
      DappleVector step = shades[above] - shades[above - 1];

      point = shades[above] - step * ((shades[above][0] - lightness) / step[0]);
      point[0] = 0;
    }

  return point;
}

static void
trace (DappleMatcher              *matcher,
       gint                        curve,
       const DappleSpriteMaterial *material,
       gint                        part)
{
  DappleColor  colors[DAPPLE_MAX_MATERIAL_COLORS];
  DappleVector shades[DAPPLE_MAX_MATERIAL_COLORS] = { 0 };
  gint         count = dapple_sprite_material_get_part (material, part, colors);

  for (gint i = 0; i < count; i++)
    shades[i] = dapple_color_to_shade (colors[i]);

  for (gint lightness = 0; lightness <= 100; lightness++)
    {
      DappleCurvePoints *points =
          &matcher->points[lightness * matcher->n_groups + curve / 4];
      DappleVector point = dapple_curve_get (shades, count, (gfloat) lightness);

      points->past2[curve % 4] = point[0] * point[0];
      points->a[curve % 4] = point[1];
      points->b[curve % 4] = point[2];
    }
}

/* Gives the materials that have a guide, or the others, the next groups. */
static void
number_curves (DappleMatcher     *matcher,
               const DappleRamps *ramps,
               gboolean           has_guide)
{
  gint next = 4 * matcher->n_groups;

  for (gint i = 0; i < ramps->count; i++)
    if (ramps->materials[i].has_guide == has_guide)
      {
        matcher->firsts[i] = (guint16) next;
        next += dapple_sprite_material_count_parts (&ramps->materials[i]);
        matcher->ends[i] = (guint16) next;
      }

  matcher->n_groups = (next + 3) / 4;
  if (matcher->n_searched == 0)
    matcher->n_searched = matcher->n_groups;
}

DappleMatcher *
dapple_matcher_new (const DappleRamps *ramps)
{
  DappleMatcher  head = { .count = ramps->count };
  DappleMatcher *matcher;

  number_curves (&head, ramps, FALSE);
  number_curves (&head, ramps, TRUE);
  matcher =
      g_malloc (sizeof head + sizeof (DappleCurvePoints) * 101 * head.n_groups);
  *matcher = head;

  /* No shade is near a place that no curve takes. */
  for (gint i = 0; i < 101 * head.n_groups; i++)
    matcher->points[i] =
        (DappleCurvePoints) { .past2 = (DappleVector) { 0 } + 1e9f };

  for (gint i = 0; i < ramps->count; i++)
    for (gint curve = head.firsts[i]; curve < head.ends[i]; curve++)
      {
        matcher->owners[curve] = (guint8) i;
        trace (matcher, curve, &ramps->materials[i], curve - head.firsts[i]);
      }

  return matcher;
}
