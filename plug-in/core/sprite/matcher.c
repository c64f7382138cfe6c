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
    matcher->points[lightness * matcher->firsts[matcher->count] + curve] =
        dapple_curve_get (shades, count, (gfloat) lightness);
}

DappleMatcher *
dapple_matcher_new (const DappleRamps *ramps)
{
  DappleMatcher  head = { .count = ramps->count };
  DappleMatcher *matcher;

  for (gint i = 0; i < ramps->count; i++)
    head.firsts[i + 1] = head.firsts[i] + dapple_sprite_material_count_parts (
                                              &ramps->materials[i]);

  matcher = g_malloc (sizeof head +
                      sizeof (DappleVector) * 101 * head.firsts[head.count]);
  *matcher = head;

  for (gint i = 0; i < ramps->count; i++)
    for (gint curve = head.firsts[i]; curve < head.firsts[i + 1]; curve++)
      {
        matcher->owners[curve] = (guint8) i;
        trace (matcher, curve, &ramps->materials[i], curve - head.firsts[i]);
      }

  return matcher;
}
