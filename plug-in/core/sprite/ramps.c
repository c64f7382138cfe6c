/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/ramps.h"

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

static gboolean
is_darker (DappleColor one, DappleColor other)
{
  gfloat rise = get_lightness (other) - get_lightness (one);

  return rise != 0 ? rise > 0 :
                     dapple_color_pack (one) < dapple_color_pack (other);
}

void
dapple_sprite_material_sort (DappleSpriteMaterial *material)
{
  for (gint i = 1; i < material->n_colors; i++)
    {
      DappleColor color = material->colors[i];
      guint8      part = material->parts[i];
      gint        place = i;

      for (; place > 0 && is_darker (color, material->colors[place - 1]);
           place--)
        {
          material->colors[place] = material->colors[place - 1];
          material->parts[place] = material->parts[place - 1];
        }

      material->colors[place] = color;
      material->parts[place] = part;
    }
}

gint
dapple_sprite_material_get_part (const DappleSpriteMaterial *material,
                                 gint                        part,
                                 DappleColor                *colors)
{
  gint count = 0;

  for (gint i = 0; i < material->n_colors; i++)
    if (material->parts[i] == part)
      colors[count++] = material->colors[i];

  return count;
}

gint
dapple_sprite_material_count_parts (const DappleSpriteMaterial *material)
{
  gint count = 0;

  for (gint i = 0; i < material->n_colors; i++)
    count = MAX (count, material->parts[i] + 1);

  return count;
}

void
dapple_sprite_material_add_part (DappleSpriteMaterial *material,
                                 const DappleColor    *colors,
                                 gint                  count)
{
  guint8 part = (guint8) dapple_sprite_material_count_parts (material);

  for (gint i = 0; i < count; i++)
    {
      material->colors[material->n_colors] = colors[i];
      material->parts[material->n_colors++] = part;
    }

  dapple_sprite_material_sort (material);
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
