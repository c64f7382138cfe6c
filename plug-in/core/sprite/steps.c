/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/steps.h"

#include "core/sprite/fading.h"
#include "core/sprite/shade.h"

/* At full strength, a seam takes this share of the narrower band beside it. */
#define SEAM_SHARE 0.28f

/* No band counts as narrower or wider than this, in lightness. */
#define NARROWEST_BAND 4
#define WIDEST_BAND    24

/* Dots of two steps that are further apart than this get a narrower seam. */
#define HARSH 30

static DapplePaint
get_paint (const DappleSpriteMaterial *material,
           gint                        step,
           const DapplePalette        *palette)
{
  DappleStepMix mix = material->mixes[step];
  DappleColor   colors[] = { material->ramp[step], mix.quarters > 0 ?
                                                       mix.color :
                                                       material->ramp[step] };
  DappleVector  shades[] = { dapple_color_to_shade (colors[0]),
                             dapple_color_to_shade (colors[1]) };
  gboolean      falls = shades[1][0] < shades[0][0];

  return (DapplePaint) {
    (guint16) dapple_palette_find (palette, colors[falls]),
    (guint16) dapple_palette_find (palette, colors[! falls]),
    (gfloat) (falls ? 4 - mix.quarters : mix.quarters) / 4,
    dapple_vector_distance2 (shades[0], shades[1]) >
        DAPPLE_STARK * DAPPLE_STARK,
    dapple_sprite_material_get_shade (material, step),
  };
}

static void
set_paints (DappleSteps                *steps,
            const DappleSpriteMaterial *material,
            const DapplePalette        *palette,
            gint                        shift)
{
  DappleSpriteMaterial shifted = *material;

  dapple_sprite_material_shift (&shifted, palette, shift);

  for (gint i = 0; i < material->n_steps; i++)
    {
      steps->shades[i] = dapple_sprite_material_get_shade (material, i);
      steps->paints[i] = get_paint (&shifted, i, palette);
      steps->has_mixes |= shifted.mixes[i].quarters > 0;
    }

  steps->n_lines = shifted.n_lines;
  for (gint i = 0; i < shifted.n_lines; i++)
    steps->lines[i] = (guint16) dapple_palette_find (palette, shifted.lines[i]);
}

static gfloat
get_band (const gfloat *cuts, gint step)
{
  return CLAMP (cuts[step + 1] - cuts[step], NARROWEST_BAND, WIDEST_BAND);
}

static void
set_cuts (DappleSteps                *steps,
          const DappleSpriteMaterial *material,
          gfloat                      threshold,
          gfloat                      strength,
          gfloat                      spread)
{
  gint   count = material->n_steps;
  gfloat shift = 2 * threshold - 1;
  gfloat cuts[DAPPLE_MAX_STEPS + 1];

  dapple_sprite_material_get_cuts (material, cuts + 1);
  cuts[0] = dapple_color_to_shade (material->colors[0])[0] - NARROWEST_BAND;
  cuts[count] =
      dapple_color_to_shade (material->colors[material->n_colors - 1])[0] +
      NARROWEST_BAND;
  steps->cuts[0] = -100;
  steps->cuts[count] = 200;

  for (gint i = 1; i < count; i++)
    {
      gfloat lower = get_band (cuts, i - 1), upper = get_band (cuts, i);
      gfloat seam =
          strength * SEAM_SHARE * MIN (lower, upper) *
          CLAMP (HARSH / sqrtf (dapple_vector_distance2 (steps->shades[i - 1],
                                                         steps->shades[i]) +
                                1),
                 0.6f, 1);

      /* `threshold` moves a cut by up to most of the band that it moves into.
       */
      steps->cuts[i] =
          MAX (cuts[i] + 0.8f * shift * (shift < 0 ? lower : upper),
               steps->cuts[i - 1]);

      /* A band in the middle shares its room between two cuts. */
      lower *= strength * (i > 1 ? 0.5f : 1);
      upper *= strength * (i + 1 < count ? 0.5f : 1);
      steps->below[i] = seam + spread * (lower - seam);
      steps->above[i] = seam + spread * (upper - seam);

      if (spread == 0 &&
          steps->paints[i - 1].share + steps->paints[i].share == 0)
        steps->seams[i] = seam;

      steps->has_seams |= steps->seams[i] > 0;
      steps->has_spread |= spread > 0 && strength > 0;
    }
}

void
dapple_steps_init (DappleSteps                *steps,
                   const DappleSpriteMaterial *material,
                   const DapplePalette        *palette,
                   const DappleSettings       *settings,
                   const DapplePattern        *pattern)
{
  DappleSettings own = *settings;

  if (material->has_pattern)
    own.pattern = material->pattern;
  if (material->has_spread)
    own.spread = material->spread;
  if (material->strength != DAPPLE_COMMON_STRENGTH)
    own.strength = material->strength;

  /* A mix needs some pattern, though there are no other dots. */
  if (own.pattern == DAPPLE_PATTERN_NONE)
    {
      own.pattern = DAPPLE_PATTERN_BAYER;
      own.strength = 0;
    }

  *steps = (DappleSteps) {
    .n_steps = material->n_steps,
    .pattern = own.pattern == settings->pattern ? pattern : &steps->own_pattern,
    .is_kept = dapple_sprite_material_is_kept (material),
    .has_guide = material->has_guide,
  };

  set_paints (steps, material, palette, own.ramp_shift);
  set_cuts (steps, material, (gfloat) own.threshold, (gfloat) own.strength,
            (gfloat) own.spread);

  for (gint lightness = 0, step = 0; lightness <= 100; lightness++)
    {
      while (steps->cuts[step + 1] <= (gfloat) lightness)
        step++;
      steps->firsts[lightness] = (guint8) step;
    }

  if (steps->pattern != pattern)
    dapple_pattern_init (&steps->own_pattern, &own, NULL);
}

void
dapple_steps_clear (DappleSteps *steps)
{
  dapple_pattern_clear (&steps->own_pattern);
}
