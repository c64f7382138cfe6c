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

/* How far into a fade its lines last. */
#define LINES_GONE 0.5f

/* A step changes lightness by about this much, and by no less than the next. */
#define USUAL_STEP 16
#define LEAST_STEP 10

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
  gint          count = material->n_steps;
  DappleColor   steps[DAPPLE_MAX_STEPS];
  DappleStepMix mixes[DAPPLE_MAX_STEPS] = { 0 };
  gfloat        given[DAPPLE_MAX_STEPS - 1], starts[DAPPLE_MAX_STEPS];
  gfloat        dark = dapple_color_to_shade (material->colors[0])[0];
  gfloat        light =
      dapple_color_to_shade (material->colors[material->n_colors - 1])[0];
  gfloat edge = sign > 0 ? light : -dark;

  dapple_sprite_material_get_cuts (material, given);
  starts[0] = (sign > 0 ? dark : -light) - BAND / 2.0f;

  for (gint i = 0; i < count; i++)
    {
      steps[i] = material->ramp[sign > 0 ? i : count - 1 - i];
      mixes[i] = material->mixes[sign > 0 ? i : count - 1 - i];
      if (i > 0)
        starts[i] = sign * given[sign > 0 ? i - 1 : count - 1 - i];
    }

  for (; count < DAPPLE_MAX_STEPS &&
         (mixes[count - 1].quarters > 0 ||
          dapple_color_pack (steps[count - 1]) != dapple_color_pack (last));
       count++)
    {
      steps[count] = find_next (palette, steps[count - 1], last);
      starts[count] = edge = MAX (edge, starts[count - 1]) + BAND;
    }

  for (gint i = 0; i < count; i++)
    {
      material->ramp[sign > 0 ? i : count - 1 - i] = steps[i];
      material->mixes[sign > 0 ? i : count - 1 - i] = mixes[i];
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

  /* All of it fades, what was drawn and the lines too. */
  material->keeps_drawn &= share == 0;
  if (share > LINES_GONE)
    material->n_lines = 0;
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

DappleColor
dapple_palette_step (const DapplePalette *palette, DappleColor color, gint way)
{
  DappleVector from = dapple_color_to_shade (color);
  DappleVector aim = from * 0.9f;
  gfloat       sign = way > 0 ? 1 : -1, least = G_MAXFLOAT;

  /* Shadows lean to blue, and lights to yellow. */
  aim[0] = from[0] + sign * USUAL_STEP;
  aim[2] += way > 0 ? 1 : -4;

  for (gint i = 0; i < palette->n_colors; i++)
    {
      DappleVector shade = dapple_color_to_shade (palette->colors[i]);
      DappleVector miss = (shade - aim) * (DappleVector) { 1, 2, 2 };
      gfloat       rise = sign * (shade[0] - from[0]);

      /* One that is barely darker is better than none. */
      gfloat cost = dapple_vector_dot (miss, miss) +
                    (rise > LEAST_STEP ? 0 : 1e5f);

      if (rise > 0 && cost < least)
        {
          least = cost;
          color = palette->colors[i];
        }
    }

  return color;
}

/* Past a ramp's end, a mix gains more of one of its colours. With only two
 * colours, a solid becomes their mix first.
 */
static void
step_past (DappleColor         *color,
           DappleStepMix       *mix,
           const DapplePalette *palette,
           gint                 way)
{
  DappleColor next = dapple_palette_step (palette, *color, way);

  if (mix->quarters > 0)
    {
      gboolean gains_second = (dapple_color_to_shade (mix->color)[0] >
                               dapple_color_to_shade (*color)[0]) == (way > 0);

      mix->quarters = mix->quarters == (gains_second ? 1 : 3) ? 2 : 0;
      if (mix->quarters == 0 && gains_second)
        *color = mix->color;
    }
  else if (dapple_palette_list_distinct (palette, NULL) > 2)
    *color = next;
  else if (dapple_color_pack (next) != dapple_color_pack (*color))
    *mix = (DappleStepMix) { next, 2 };
}

void
dapple_sprite_material_shift (DappleSpriteMaterial *material,
                              const DapplePalette  *palette,
                              gint                  shift)
{
  gint way = shift > 0 ? 1 : -1, end = shift > 0 ? material->n_steps - 1 : 0;

  for (; shift != 0; shift -= way)
    {
      for (gint i = material->n_steps - 1 - end; i != end; i += way)
        {
          material->ramp[i] = material->ramp[i + way];
          material->mixes[i] = material->mixes[i + way];
        }

      step_past (&material->ramp[end], &material->mixes[end], palette, way);

      for (gint i = 0; i < material->n_lines &&
                       dapple_palette_list_distinct (palette, NULL) > 2;
           i++)
        material->lines[i] = dapple_palette_step (palette, material->lines[i],
                                                  way);
    }
}

/* A colour of some ramp goes along that ramp, as the pixels round it do. */
void
dapple_ramps_shift_entries (const DappleRamps   *ramps,
                            const DapplePalette *palette,
                            gint                 shift,
                            guint16             *entries)
{
  for (gint i = 0; i < palette->n_colors; i++)
    {
      DappleColor color = palette->colors[i];

      for (gint n = 0; n < ABS (shift); n++)
        color = dapple_palette_step (palette, color, shift);

      entries[i] =
          (guint16) (shift == 0 ? i : dapple_palette_find (palette, color));
    }

  for (gint number = ramps->count - 1; shift != 0 && number >= 0; number--)
    {
      const DappleSpriteMaterial *material = &ramps->materials[number];
      DappleSpriteMaterial        shifted = *material;

      dapple_sprite_material_shift (&shifted, palette, shift);

      for (gint i = 0; i < material->n_steps; i++)
        if (material->mixes[i].quarters + shifted.mixes[i].quarters == 0)
          entries[dapple_palette_find (palette, material->ramp[i])] =
              (guint16) dapple_palette_find (palette, shifted.ramp[i]);
    }
}
