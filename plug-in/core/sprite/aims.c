/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/aims.h"

#include "core/sprite/matcher.h"

/* Shading that is faint is stretched, so that it shows. */
static void
stretch_shading (DappleProfile *profile)
{
  gfloat mean = 0, squares = 0, gain;

  for (gint level = 0; level < DAPPLE_N_LEVELS; level++)
    mean += profile->weights[level] * profile->tints[level].lab[0] /
            profile->total;
  for (gint level = 0; level < DAPPLE_N_LEVELS; level++)
    squares += profile->weights[level] * (profile->tints[level].lab[0] - mean) *
               (profile->tints[level].lab[0] - mean);

  profile->spread = sqrtf (squares / profile->total);
  gain = 1 + MIN (CLAMP (profile->spread - 1.5f, 0, 1.4f),
                  MAX (8 / (profile->spread + 0.1f) - 1, 0));

  for (gint level = 0; level < DAPPLE_N_LEVELS; level++)
    profile->tints[level].lab[0] +=
        CLAMP ((profile->tints[level].lab[0] - mean) * (gain - 1), -8, 8);
}

/* The lightness that a @share of the picture's pixels lie below. */
static gfloat
get_quantile (const DappleProfile *profiles, gint count, gfloat share)
{
  gfloat weights[DAPPLE_N_LEVELS] = { 0 }, below = 0;
  gint   level = 0;

  for (gint i = 0; i < count; i++)
    {
      below += profiles[i].total * share;
      for (gint n = 0; n < DAPPLE_N_LEVELS; n++)
        weights[n] += profiles[i].weights[n];
    }

  for (; level + 1 < DAPPLE_N_LEVELS && below > weights[level]; level++)
    below -= weights[level];

  return ((gfloat) level + below / weights[level]) * DAPPLE_LEVEL_SPAN;
}

gfloat
dapple_fit_lightness (gfloat              lightness,
                      gfloat              low,
                      gfloat              high,
                      const DapplePaints *paints)
{
  gfloat spread = paints->darkest + (paints->lightest - paints->darkest) *
                                        (lightness - low) / MAX (high - low, 1);

  return lightness +
         (spread - lightness) * CLAMP ((high - low - 20) / 30, 0, 1);
}

void
dapple_profiles_fit_lightness (DappleProfile      *profiles,
                               gint                count,
                               const DapplePaints *paints)
{
  gfloat low = get_quantile (profiles, count, 0.01f);
  gfloat high = get_quantile (profiles, count, 0.99f);

  for (gint i = 0; i < count; i++)
    for (gint level = 0; level < DAPPLE_N_LEVELS; level++)
      {
        DappleTint *tint = &profiles[i].tints[level];

        /* A strong colour that is drawn pale looks washed out. */
        tint->lab[0] = dapple_fit_lightness (tint->lab[0] - tint->chroma / 12,
                                             low, high, paints);
      }
}

/* The mean colour of what touches the material, and in the last lane how far
 * that surrounds it, from 0 to 1.
 */
static DappleVector
get_surroundings (const DappleProfile *profiles, gint number)
{
  const GArray *borders = profiles[number].borders;
  DappleVector  sum = { 0 }, mean;

  for (guint i = 0; i < borders->len; i++)
    {
      const DappleBorder *border = &g_array_index (borders, DappleBorder, i);

      sum += (profiles[border->other].tints[border->other_level].lab +
              (DappleVector) { 0, 0, 0, 1 }) *
             border->weight;
    }

  mean = sum / MAX (sum[3], 1e-6f);
  mean[3] = MIN (sum[3] / profiles[number].total * 0.4f, 1);

  return mean;
}

/* Simultaneous contrast: among browns, a dull olive looks green and a dull
 * beige looks grey, and an artist would draw them so.
 */
static void
add_contrast (DappleProfile *profiles, gint count)
{
  DappleVector surroundings[DAPPLE_MAX_SPRITE_MATERIALS];

  for (gint i = 0; i < count; i++)
    surroundings[i] = get_surroundings (profiles, i);

  for (gint i = 0; i < count; i++)
    for (gint level = 0; surroundings[i][3] > 0 && level < DAPPLE_N_LEVELS;
         level++)
      {
        DappleTint  *tint = &profiles[i].tints[level];
        DappleVector push =
            (tint->lab -
             surroundings[i] * (tint->lab[0] / MAX (surroundings[i][0], 1))) *
            (DappleVector) { 0, 1, 1, 0 } * 0.47f;

        if (tint->chroma > 0)
          *tint = dapple_tint_push (tint, push, surroundings[i][3]);
      }
}

void
dapple_profiles_exaggerate (DappleProfile *profiles, gint count)
{
  add_contrast (profiles, count);
  for (gint i = 0; i < count; i++)
    stretch_shading (&profiles[i]);
}

void
dapple_profile_recolor (DappleProfile *profile, DappleColor color)
{
  DappleVector paint = dapple_tint_from_color (color).lab;
  gfloat       rise = paint[0] - profile->tints[profile->middle].lab[0];

  for (gint level = 0; level < DAPPLE_N_LEVELS; level++)
    {
      gfloat lightness = CLAMP (profile->tints[level].lab[0] + rise,
                                DAPPLE_DARKEST, 100);

      /* Shadows and highlights are both duller. */
      DappleVector lab = paint * MIN (lightness / paint[0],
                                      (115 - lightness) / (115 - paint[0]));

      lab[0] = lightness;
      profile->tints[level] = dapple_tint_from_lab (lab);
    }
}

/* Each colour's tint lies near the line between its darker and its lighter
 * neighbour.
 */
gboolean
dapple_palette_is_one_ramp (const DapplePalette *palette)
{
  DappleSpriteMaterial all = { 0 };
  guint16              entries[DAPPLE_MAX_COLORS];
  gint                 count = dapple_palette_list_distinct (palette, entries);

  if (count > DAPPLE_MAX_MATERIAL_COLORS)
    return FALSE;

  for (; all.n_colors < count; all.n_colors++)
    all.colors[all.n_colors] = palette->colors[entries[all.n_colors]];
  dapple_sprite_material_sort (&all);

  for (gint i = 1; i + 1 < count; i++)
    {
      DappleVector ends[2] = { dapple_color_to_shade (all.colors[i - 1]),
                               dapple_color_to_shade (all.colors[i + 1]) };
      DappleVector shade = dapple_color_to_shade (all.colors[i]);
      DappleVector offset = shade - dapple_curve_get (ends, 2, shade[0]);

      offset[0] = 0;
      if (dapple_vector_dot (offset, offset) >
          (count <= 5 ? 15.0f * 15 : 8.0f * 8))
        return FALSE;
    }

  return TRUE;
}
