/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/costs.h"

#include "core/sprite/shade.h"

/* What a paint costs whose name is as wrong as can be. */
#define WRONG_NAME 25

/* Unlike GLib's macros, these leave no branches in a loop. */
static inline gfloat
at_least (gfloat value, gfloat low)
{
  return (value + low + fabsf (value - low)) / 2;
}

static inline gfloat
clamp (gfloat value, gfloat low, gfloat high)
{
  return (low + high + fabsf (value - low) - fabsf (value - high)) / 2;
}

static inline gfloat
ramp_up (gfloat value, gfloat low, gfloat high)
{
  return clamp ((value - low) * (1 / (high - low)), 0, 1);
}

/* atan2f() differs between C libraries. This is right to a tenth of a degree.
 */
static gfloat
get_angle (gfloat x, gfloat y)
{
  gfloat ratio = MIN (fabsf (x), fabsf (y)) /
                 MAX (MAX (fabsf (x), fabsf (y)), 1e-6f);
  gfloat angle = ratio * (45 + (1 - ratio) * (14.02f + 3.8f * ratio));

  angle = fabsf (y) > fabsf (x) ? 90 - angle : angle;
  angle = x < 0 ? 180 - angle : angle;

  return y < 0 ? 360 - angle : angle;
}

DappleTint
dapple_tint_from_lab (DappleVector lab)
{
  return (DappleTint) { lab, sqrtf (lab[1] * lab[1] + lab[2] * lab[2]),
                        get_angle (lab[1], lab[2]) };
}

DappleTint
dapple_tint_from_color (DappleColor color)
{
  DappleVector lab = dapple_linear_to_oklab (dapple_color_to_linear (color));

  lab[0] = dapple_shade_lightness (lab[0]);

  return dapple_tint_from_lab (lab);
}

DappleTint
dapple_tint_push (const DappleTint *tint, DappleVector push, gfloat strength)
{
  DappleVector out = tint->lab * (DappleVector) { 0, 1, 1, 0 } / tint->chroma;
  DappleVector round = { 0, -out[2], out[1], 0 };
  gfloat       most = MIN (tint->chroma * 0.5f, 2) * strength;
  gfloat       outwards = CLAMP (dapple_vector_dot (push, out), -most * 0.8f,
                                 most / 4);
  gfloat       sideways = CLAMP (dapple_vector_dot (push, round), -most * 0.35f,
                                 most * 0.35f);
  DappleVector lab = (out + round * (sideways / tint->chroma)) *
                     (tint->chroma + outwards);

  lab[0] = tint->lab[0];

  return dapple_tint_from_lab (lab);
}

static inline gfloat
get_turn (gfloat from, gfloat to)
{
  return 180 - fabsf (180 - fabsf (to - from));
}

/* Strong reds and blues look lighter than they measure: the
 * Helmholtz-Kohlrausch effect.
 */
static gfloat
get_brightness (const DappleTint *tint)
{
  return tint->lab[0] +
         0.35f * tint->chroma * ramp_up (get_turn (tint->hue, 110), 45, 90);
}

/* Shadows and greys may lean to blue. */
static gfloat
get_coolness (const DappleTint *tint)
{
  return 1 - ramp_up (get_turn (tint->hue, 268), 15, 50);
}

DapplePaints *
dapple_paints_new (const DapplePalette *palette, gboolean has_hues)
{
  DapplePaints *paints = g_new (DapplePaints, 1);

  paints->palette = palette;
  paints->count = palette->n_colors;
  paints->has_hues = has_hues;
  paints->darkest = 100;
  paints->lightest = 0;

  for (gint i = 0; i < palette->n_colors; i++)
    {
      DappleTint tint = dapple_tint_from_color (palette->colors[i]);

      DappleNames names = dapple_names_from_lab (tint.lab);

      for (gint name = 0; name < DAPPLE_N_NAMES; name++)
        paints->names[name][i] = names.of[name];

      paints->tints[i] = tint;
      paints->brightness[i] = has_hues ? get_brightness (&tint) : tint.lab[0];
      paints->chroma[i] = tint.chroma;
      paints->hue[i] = tint.hue;
      paints->coolness[i] = get_coolness (&tint);
      paints->darkest = MIN (paints->darkest, tint.lab[0]);
      paints->lightest = MAX (paints->lightest, tint.lab[0]);
    }

  for (gint i = 0; i < DAPPLE_N_HUES; i++)
    {
      gfloat strongest = 8;

      for (gint n = 0; n < palette->n_colors; n++)
        strongest = MAX (
            strongest,
            paints->chroma[n] *
                (1 - ramp_up (get_turn (paints->hue[n],
                                        (gfloat) i * 360 / (DAPPLE_N_HUES - 1)),
                              18, 60)));

      paints->strongest[i] = strongest;
    }

  return paints;
}

/* A colour can be no stronger than the palette has it. Asking for more would
 * favour a vivid paint of another hue, and turn a purple penguin red.
 */
static gfloat
get_attainable_chroma (const DappleTint *source, const DapplePaints *paints)
{
  gfloat place = source->hue * (DAPPLE_N_HUES - 1) / 360;
  gint   below = CLAMP ((gint) place, 0, DAPPLE_N_HUES - 2);

  return MIN (source->chroma,
              paints->strongest[below] +
                  (paints->strongest[below + 1] - paints->strongest[below]) *
                      (place - (gfloat) below));
}

void
dapple_costs_add_names (const DappleTint  *source,
                        const DappleNames *names,
                        gfloat             weight,
                        const DapplePaints *restrict paints,
                        gfloat *restrict costs)
{
  DappleNames wrongs = dapple_names_get_costs (names);

  /* Black has no name. */
  weight *= (gfloat) paints->has_hues * WRONG_NAME *
            ramp_up (source->lab[0], 16, 30);

  for (gint i = 0; i < paints->count; i++)
    {
      gfloat wrong = 0;

      for (gint name = 0; name < DAPPLE_N_NAMES; name++)
        wrong += wrongs.of[name] * paints->names[name][i];

      costs[i] += weight * wrong;
    }
}

void
dapple_costs_of_paints (const DappleTint *source,
                        const DapplePaints *restrict paints,
                        gfloat *restrict costs)
{
  gfloat lightness = source->lab[0], own_hue = source->hue,
         own_chroma = source->chroma;
  gfloat brightness = paints->has_hues ? get_brightness (source) : lightness;
  gfloat wanted = get_attainable_chroma (source, paints);
  gfloat to_yellow = get_turn (own_hue, 100);

  /* A dark brown has little chroma, and is plainly brown. */
  gfloat shows = ramp_up (own_chroma, 1, 4);

  /* Colour counts for less in the dark. */
  gfloat color_weight = 0.75f * (gfloat) paints->has_hues *
                        (0.25f + 0.75f * ramp_up (lightness, 22, 45));

  /* A vivid colour is known by its hue: a red cap must not turn orange. */
  gfloat hue_weight = 0.45f * shows *
                      (1 + 0.47f * ramp_up (own_chroma, 10, 18));

  /* Skin must not turn orange, though a strong red may turn stronger. Far from
   * skin's hue, a garish paint is still better than one of another hue.
   */
  gfloat strong = own_chroma + 3.5f + 0.6f * MAX (own_chroma - 10, 0);
  gfloat garish = MAX (own_chroma * 1.4f + 2, 13);
  gfloat tolerance = 0.054f * ramp_up (own_chroma, 5, 8) *
                     ramp_up (get_turn (own_hue, 55), 45, 75);

  /* Black stays black. */
  gfloat lift = 1 + 0.7f * (1 - ramp_up (lightness, 18, 30));

  for (gint i = 0; i < paints->count; i++)
    {
      gfloat rise = paints->brightness[i] - brightness, own = paints->chroma[i];

      /* Light leans to yellow, and shadow away from it. */
      gfloat lean = clamp (rise, -9, 9) *
                    (get_turn (paints->hue[i], 100) < to_yellow ? 0.02f :
                                                                  -0.02f);
      gfloat turn = at_least (get_turn (own_hue, paints->hue[i]) - 6, 0) *
                    (1 - lean);
      gfloat hue = hue_weight * turn * ramp_up (own, 0, 4);

      /* Near the logarithm of their ratio. */
      gfloat gain = 2 * (own - clamp (own, wanted, own_chroma)) /
                    (own + wanted + 6);
      gfloat dear = 9 + (1 - shows) * (1 - paints->coolness[i]) * 10;
      gfloat chroma = gain * (gain < 0 ? 30 : dear);
      gfloat glare = 1.5f * at_least (own - strong, 0) +
                     3.5f * at_least (own - garish, 0);
      gfloat light = (0.45f + 0.008f * fabsf (rise)) * rise *
                     (rise > 0 ? lift : 1.25f);

      glare /= 1 + glare * tolerance;
      costs[i] =
          sqrtf (light * light +
                 color_weight * color_weight *
                     (hue * hue / (1 + turn * turn * (1.0f / (65 * 65))) +
                      chroma * chroma + glare * glare));
    }
}

/* Navy and slate go with everything. */
static gfloat
get_clashing_chroma (const DappleTint *tint)
{
  return tint->chroma *
         (1 - get_coolness (tint) * (1 - ramp_up (tint->chroma, 8, 12)));
}

gfloat
dapple_cost_of_turn (const DappleTint *from, const DappleTint *to)
{
  return ramp_up (get_turn (from->hue, to->hue), 35, 130) *
         ramp_up (sqrtf (get_clashing_chroma (from) * get_clashing_chroma (to)),
                  1, 10);
}
