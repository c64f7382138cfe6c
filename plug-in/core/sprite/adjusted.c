/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/adjusted.h"

#include "core/sprite/shade.h"

/* Between two of a material's colours, and from them to black and to white. */
#define N_BETWEEN  4
#define MAX_POINTS ((DAPPLE_MAX_MATERIAL_COLORS + 1) * N_BETWEEN + 1)

/* This share of the lightness is left as it was, so that the curve can be
 * followed back even where the tones are clipped.
 */
#define UNADJUSTED 0.03f

DappleColor
dapple_color_adjust (DappleColor color, const DappleAdjustment *adjustment)
{
  DapplePixel pixel = dapple_color_to_pixel (color);

  if (adjustment->active)
    dapple_adjustment_apply (adjustment, &pixel, 1, &pixel);

  return dapple_levels_to_color (
      (DappleVector) { pixel.r, pixel.g, pixel.b, DAPPLE_LEVEL });
}

static DappleVector
get_knot (const DappleSpriteMaterial *material, gint number)
{
  return dapple_color_to_levels (number == 0 ? (DappleColor) { 0, 0, 0 } :
                                 number > material->n_colors ?
                                               (DappleColor) { 255, 255, 255 } :
                                               material->colors[number - 1]);
}

/* The material's lightness before and after, both rising. Returns the count. */
static gint
trace (const DappleSpriteMaterial *material,
       const DappleAdjustment     *adjustment,
       gfloat                     *before,
       gfloat                     *after)
{
  gint   count = 0;
  gfloat lightest = 0;

  for (gint i = 0; i <= (material->n_colors + 1) * N_BETWEEN; i++)
    {
      DappleVector from = get_knot (material, i / N_BETWEEN);
      DappleColor  color = dapple_levels_to_color (
          from + (get_knot (material, i / N_BETWEEN + 1) - from) *
                     ((gfloat) (i % N_BETWEEN) / N_BETWEEN));

      before[count] = dapple_color_to_shade (color)[0];
      if (count > 0 && before[count] < before[count - 1] + 0.01f)
        continue;

      lightest = MAX (lightest, dapple_color_to_shade (dapple_color_adjust (
                                    color, adjustment))[0]);
      after[count] = lightest + (before[count] - lightest) * UNADJUSTED;
      count++;
    }

  return count;
}

static void
move_cuts (DappleSpriteMaterial   *material,
           const DappleAdjustment *adjustment,
           gboolean                is_back)
{
  gfloat        before[MAX_POINTS] = { 0 }, after[MAX_POINTS] = { 0 };
  gfloat        cuts[DAPPLE_MAX_STEPS - 1];
  const gfloat *from = is_back ? after : before, *to = is_back ? before : after;
  gint          count;

  if (! adjustment->active || material->n_steps < 2)
    return;

  count = trace (material, adjustment, before, after);
  dapple_sprite_material_get_cuts (material, cuts);

  for (gint i = 0, next = 1; i + 1 < material->n_steps; i++)
    {
      while (next + 1 < count && from[next] < cuts[i])
        next++;

      material->cuts[i] = CLAMP (to[next] - (to[next] - to[next - 1]) *
                                                (from[next] - cuts[i]) /
                                                (from[next] - from[next - 1]),
                                 0, is_back ? 101 : 100);
    }

  material->has_cuts = TRUE;
}

void
dapple_sprite_material_undo_tones (DappleSpriteMaterial   *material,
                                   const DappleAdjustment *adjustment)
{
  move_cuts (material, adjustment, TRUE);
}

void
dapple_sprite_material_redo_tones (DappleSpriteMaterial   *material,
                                   const DappleAdjustment *adjustment)
{
  move_cuts (material, adjustment, FALSE);
}

void
dapple_samples_adjust (DappleSamples          *samples,
                       const DappleAdjustment *adjustment)
{
  if (! adjustment->active)
    return;

  samples->tally = NULL;

  for (gint i = 1; i < samples->n_bins; i++)
    {
      DappleBin  *bin = &samples->bins[i];
      DappleColor color =
          dapple_color_adjust (dapple_levels_to_color (bin->color), adjustment);

      bin->color = dapple_color_to_levels (color);
      bin->shade = dapple_color_to_shade (color);
    }
}
