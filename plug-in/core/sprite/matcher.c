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

DappleMatcher *
dapple_matcher_new (const DappleRamps *ramps)
{
  DappleMatcher *matcher = g_new (DappleMatcher, 1);

  matcher->count = ramps->count;

  for (gint number = 0; number < ramps->count; number++)
    {
      const DappleSpriteMaterial *material = &ramps->materials[number];
      DappleVector                shades[DAPPLE_MAX_MATERIAL_COLORS] = { 0 };

      for (gint i = 0; i < material->n_colors; i++)
        shades[i] = dapple_color_to_shade (material->colors[i]);

      for (gint lightness = 0; lightness <= 100; lightness++)
        matcher->curves[lightness][number] =
            dapple_curve_get (shades, material->n_colors, (gfloat) lightness);
    }

  return matcher;
}
