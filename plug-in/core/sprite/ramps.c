/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/ramps.h"

#include <stdlib.h>

#include "core/sprite/shade.h"

/* How far in lightness a material's pixels may well go past its colours. */
#define USUAL_SHADING 16

static gfloat
get_lightness (DappleColor color)
{
  return dapple_color_to_shade (color)[0];
}

void
dapple_ramps_forget_steps (DappleRamps *ramps)
{
  for (gint i = 0; i < ramps->count; i++)
    {
      ramps->materials[i].n_steps = 0;
      ramps->materials[i].has_cuts = FALSE;
    }
}

static int
compare_lightness (const void *a, const void *b)
{
  DappleColor first = *(const DappleColor *) a;
  DappleColor second = *(const DappleColor *) b;
  gfloat      rise = get_lightness (first) - get_lightness (second);

  if (rise != 0)
    return rise > 0 ? 1 : -1;

  return (gint) dapple_color_pack (first) - (gint) dapple_color_pack (second);
}

void
dapple_sprite_material_sort (DappleSpriteMaterial *material)
{
  qsort (material->colors, material->n_colors, sizeof (DappleColor),
         compare_lightness);
}

/* Returns whether they rise, and lie from @low to @high. */
static gboolean
cut_between (const DappleColor *colors,
             gint               count,
             gfloat             low,
             gfloat             high,
             gfloat            *cuts)
{
  for (gint i = 0; i + 1 < count; i++)
    {
      gfloat below = get_lightness (colors[i]);
      gfloat above = get_lightness (colors[i + 1]);

      cuts[i] = (below + above) / 2;
      if (above < below || cuts[i] < low || cuts[i] > high)
        return FALSE;
    }

  return TRUE;
}

void
dapple_sprite_material_get_cuts (const DappleSpriteMaterial *material,
                                 gfloat                     *cuts)
{
  gint   n_steps = material->n_steps;
  gfloat low = get_lightness (material->colors[0]);
  gfloat high = get_lightness (material->colors[material->n_colors - 1]);
  gfloat spare = MAX (USUAL_SHADING - (high - low) / 2, 0);

  if (material->has_cuts)
    memcpy (cuts, material->cuts, sizeof material->cuts);
  else if (n_steps == material->n_colors)
    cut_between (material->colors, n_steps, 0, 100, cuts);
  else if (! cut_between (material->ramp, n_steps, low - USUAL_SHADING,
                          high + USUAL_SHADING, cuts))
    /* A ramp that is lighter or darker than the material is spread over it. */
    for (gint i = 1; i < n_steps; i++)
      cuts[i - 1] =
          CLAMP (low - spare +
                     (high - low + 2 * spare) * (gfloat) i / (gfloat) n_steps,
                 0, 100);
}

gboolean
dapple_sprite_material_is_kept (const DappleSpriteMaterial *material)
{
  return material->n_steps == material->n_colors && ! material->has_cuts &&
         memcmp (material->colors, material->ramp,
                 material->n_steps * sizeof (DappleColor)) == 0;
}
