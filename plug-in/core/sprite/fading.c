/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/fading.h"

#include "core/sprite/shade.h"

/* A longer way to the end colour gets a step between, if the palette has one.
 */
#define LONG_STEP 22

/* The lightness that each added step takes. */
#define BAND 10

/* The colour that is nearest to halfway, or @to. */
static DappleColor
find_next (const DapplePalette *palette, DappleColor from, DappleColor to)
{
  DappleVector start = dapple_color_to_shade (from),
               end = dapple_color_to_shade (to);
  gfloat       way = end[0] - start[0];
  DappleVector aim = start +
                     (end - start) * MIN (0.5f, LONG_STEP / (fabsf (way) + 1));
  gfloat least = G_MAXFLOAT;

  for (gint i = 0; fabsf (way) > LONG_STEP && i < palette->n_colors; i++)
    {
      DappleVector shade = dapple_color_to_shade (palette->colors[i]);
      gfloat       gone = (shade[0] - start[0]) / way;

      if (gone > 0.15f && gone < 0.85f &&
          dapple_vector_distance2 (shade, aim) < least)
        {
          least = dapple_vector_distance2 (shade, aim);
          to = palette->colors[i];
        }
    }

  return to;
}

/* It works on steps in the fade's order, with lightness counted the same way.
 */
static void
fade_material (DappleSpriteMaterial *material,
               const DapplePalette  *palette,
               DappleColor           last,
               gfloat                sign,
               gfloat                share)
{
  gint        count = material->n_steps;
  DappleColor steps[DAPPLE_MAX_STEPS];
  gfloat      given[DAPPLE_MAX_STEPS - 1], starts[DAPPLE_MAX_STEPS];
  gfloat      dark = dapple_color_to_shade (material->colors[0])[0];
  gfloat      light =
      dapple_color_to_shade (material->colors[material->n_colors - 1])[0];
  gfloat edge = sign > 0 ? light : -dark;

  dapple_sprite_material_get_cuts (material, given);
  starts[0] = (sign > 0 ? dark : -light) - BAND / 2.0f;

  for (gint i = 0; i < count; i++)
    {
      steps[i] = material->ramp[sign > 0 ? i : count - 1 - i];
      if (i > 0)
        starts[i] = sign * given[sign > 0 ? i - 1 : count - 1 - i];
    }

  for (; count < DAPPLE_MAX_STEPS &&
         dapple_color_pack (steps[count - 1]) != dapple_color_pack (last);
       count++)
    {
      steps[count] = find_next (palette, steps[count - 1], last);
      starts[count] = edge = MAX (edge, starts[count - 1]) + BAND;
    }

  for (gint i = 0; i < count; i++)
    {
      material->ramp[sign > 0 ? i : count - 1 - i] = steps[i];
      if (i > 0)
        material->cuts[sign > 0 ? i - 1 : count - 1 - i] =
            sign * (starts[i] - share * MAX (starts[count - 1] - starts[0], 0));
    }

  /* No pixel is lighter than white, so such a step is gone. */
  while (count > 1 && material->cuts[count - 2] > 100)
    count--;
  for (gint i = 0; i + 1 < count; i++)
    material->cuts[i] = MAX (material->cuts[i], 0);

  material->n_steps = count;
  material->has_cuts = count > 1;
}

void
dapple_ramps_fade (DappleRamps         *ramps,
                   const DapplePalette *palette,
                   DappleColor          last,
                   gboolean             is_to_light,
                   gfloat               share)
{
  for (gint i = 0; i < ramps->count; i++)
    fade_material (&ramps->materials[i], palette, last, is_to_light ? 1 : -1,
                   share);
}
