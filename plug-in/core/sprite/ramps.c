/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/ramps.h"

#include "core/pattern/diffusion.h"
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
    dapple_sprite_material_forget_steps (&ramps->materials[i]);
}

void
dapple_sprite_material_forget_steps (DappleSpriteMaterial *material)
{
  material->n_steps = material->n_lines = 0;
  material->has_cuts = FALSE;
  memset (material->mixes, 0, sizeof material->mixes);
}

gint
dapple_sprite_material_list_paints (DappleSpriteMaterial *material,
                                    DappleColor         **paints)
{
  gint count = 0;

  for (gint i = 0; i < material->n_steps; i++)
    {
      paints[count++] = &material->ramp[i];
      if (material->mixes[i].quarters > 0)
        paints[count++] = &material->mixes[i].color;
    }

  for (gint i = 0; i < material->n_lines; i++)
    paints[count++] = &material->lines[i];

  return count;
}

DappleVector
dapple_sprite_material_get_shade (const DappleSpriteMaterial *material,
                                  gint                        step)
{
  DappleStepMix mix = material->mixes[step];
  DappleVector  shade = dapple_color_to_shade (material->ramp[step]);

  return mix.quarters == 0 ?
             shade :
             shade + (dapple_color_to_shade (mix.color) - shade) *
                         ((gfloat) mix.quarters / 4);
}

gboolean
dapple_sprite_material_takes_pattern (DapplePatternKind pattern)
{
  return pattern != DAPPLE_PATTERN_CUSTOM &&
         ! dapple_diffusion_kernel_find (pattern);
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
cut_between (const gfloat *levels,
             gint          count,
             gfloat        low,
             gfloat        high,
             gfloat       *cuts)
{
  for (gint i = 0; i + 1 < count; i++)
    {
      cuts[i] = (levels[i] + levels[i + 1]) / 2;
      if (levels[i + 1] < levels[i] || cuts[i] < low || cuts[i] > high)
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
  gfloat levels[DAPPLE_MAX_STEPS];

  if (material->has_cuts)
    {
      memcpy (cuts, material->cuts, sizeof material->cuts);
      return;
    }

  for (gint i = 0; i < n_steps; i++)
    levels[i] = n_steps == material->n_colors ?
                    get_lightness (material->colors[i]) :
                    dapple_sprite_material_get_shade (material, i)[0];

  if (n_steps == material->n_colors)
    cut_between (levels, n_steps, 0, 100, cuts);
  else if (! cut_between (levels, n_steps, low - USUAL_SHADING,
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
  for (gint i = 0; i < material->n_steps; i++)
    if (material->mixes[i].quarters > 0)
      return FALSE;

  return material->n_steps == material->n_colors && ! material->has_cuts &&
         memcmp (material->colors, material->ramp,
                 material->n_steps * sizeof (DappleColor)) == 0;
}
