/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/costs.h"

#include "core/sprite/shade.h"

#define BATCH 32

/* Oklab's hues, and where they go: there is more room where a colour's name
 * changes. A few degrees past yellow, lettuce is already green.
 */
static const gfloat hues[][2] = {
  { 0, 0 },     { 27, 24 },   { 45, 42 },   { 60, 62 },   { 100, 100 },
  { 106, 110 }, { 118, 146 }, { 145, 166 }, { 195, 222 }, { 235, 250 },
  { 277, 270 }, { 302, 310 }, { 360, 360 },
};

static gfloat
ramp_up (gfloat value, gfloat low, gfloat high)
{
  return CLAMP ((value - low) / (high - low), 0, 1);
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
  gfloat angle = get_angle (lab[1], lab[2]);
  gsize  next = 1;

  /* There is no dark yellow: it is brown on one side and olive on the other. */
  angle += (1 - ramp_up (lab[0], 55, 78)) *
           (20 * ramp_up (angle, 93, 105) - 8 * ramp_up (angle, 65, 90) -
            12 * ramp_up (angle, 110, 145));

  while (next + 1 < G_N_ELEMENTS (hues) && hues[next][0] < angle)
    next++;

  return (DappleTint) {
    .lab = lab,
    .chroma = sqrtf (lab[1] * lab[1] + lab[2] * lab[2]),
    .hue = hues[next][1] - (hues[next][1] - hues[next - 1][1]) *
                               (hues[next][0] - angle) /
                               (hues[next][0] - hues[next - 1][0]),
  };
}

DappleTint
dapple_tint_from_color (DappleColor color)
{
  DappleVector lab = dapple_linear_to_oklab (dapple_color_to_linear (color));

  lab[0] = dapple_shade_lightness (lab[0]);

  return dapple_tint_from_lab (lab);
}

DappleTint
dapple_tint_push (const DappleTint *tint, DappleVector push)
{
  DappleVector out = tint->lab * (DappleVector) { 0, 1, 1, 0 } / tint->chroma;
  DappleVector round = { 0, -out[2], out[1], 0 };
  gfloat       most = MIN (tint->chroma * 0.5f, 2);
  gfloat outwards = CLAMP (dapple_vector_dot (push, out), -most, most / 4);
  gfloat sideways = CLAMP (dapple_vector_dot (push, round), -most / 2,
                           most / 2);
  DappleVector lab = (out + round * (sideways / tint->chroma)) *
                     (tint->chroma + outwards);

  lab[0] = tint->lab[0];

  return dapple_tint_from_lab (lab);
}

static gfloat
get_turn (gfloat from, gfloat to)
{
  return 180 - fabsf (180 - fabsf (to - from));
}

/* Strong reds and blues look lighter than they measure: the
 * Helmholtz-Kohlrausch effect.
 */
static inline gfloat
get_glow (const DappleTint *tint)
{
  return 0.35f * tint->chroma * ramp_up (get_turn (tint->hue, 110), 45, 90);
}

/* Shadows and greys may lean to blue. */
static inline gfloat
get_coolness (const DappleTint *tint)
{
  return 1 - ramp_up (get_turn (tint->hue, 268), 15, 50);
}

/* Skin must not turn orange, though a strong red may turn stronger. Far from
 * skin's hue, a garish paint is still better than one of another hue.
 */
static inline gfloat
get_glare (const DappleTint *source, const DappleTint *paint)
{
  gfloat glare =
      1.5f * MAX (paint->chroma - source->chroma - 3.5f -
                      0.6f * MAX (source->chroma - 10, 0),
                  0) +
      3.5f * MAX (paint->chroma - MAX (source->chroma * 1.4f + 2, 13), 0);
  gfloat tolerance = ramp_up (source->chroma, 5, 8) *
                     ramp_up (get_turn (source->hue, 55), 45, 75);

  return glare / (1 + glare * 0.1f * tolerance);
}

G_ALWAYS_INLINE static inline gfloat
get_color_cost (const DappleTint *source,
                const DappleTint *paint,
                gfloat            color_weight)
{
  gfloat coolness = get_coolness (paint);
  gfloat shows = ramp_up (source->chroma, 1, 4.0f);
  gfloat rise = CLAMP ((paint->lab[0] - source->lab[0]) / 10, -1, 1);

  /* Light leans to yellow, and shadow away from it. */
  gboolean is_warmer = get_turn (paint->hue, 100) < get_turn (source->hue, 100);
  gfloat   turn = MAX (get_turn (source->hue, paint->hue) - 6, 0) *
                (1 - 0.2f * (is_warmer ? rise : -rise));

  /* A vivid colour is known by its hue: a red cap must not turn orange. */
  gfloat vivid = 1 + 0.4f * ramp_up (source->chroma, 10, 18);
  gfloat hue = 0.45f * vivid * turn / sqrtf (1 + turn * turn / (65 * 65)) *
               shows * ramp_up (paint->chroma, 0, 4);

  /* Near the logarithm of their ratio. */
  gfloat gain = 2 * (paint->chroma - source->chroma) /
                (paint->chroma + source->chroma + 2 * 3);
  gfloat chroma = gain *
                  (gain < 0 ? 30 : 9 + (1 - shows) * (1 - coolness) * 10);

  gfloat glare = get_glare (source, paint);

  /* Colour counts for less in the dark. */
  gfloat light = color_weight *
                 (0.25f + 0.75f * ramp_up (source->lab[0], 22, 45));
  gfloat lightness = 0.6f *
                     (paint->lab[0] - source->lab[0] +
                      color_weight * (get_glow (paint) - get_glow (source))) *
                     (1 + 0.7f * (1 - ramp_up (source->lab[0], 18, 30)) *
                              (gfloat) (paint->lab[0] > source->lab[0]));

  return sqrtf (lightness * lightness +
                light * light * (hue * hue + chroma * chroma + glare * glare));
}

DapplePaints *
dapple_paints_new (const DapplePalette *palette, gboolean has_hues)
{
  DapplePaints *paints =
      g_malloc (sizeof *paints + palette->n_colors * sizeof (DappleTint));

  *paints = (DapplePaints) { palette, palette->n_colors, has_hues, 100, 0 };

  for (gint i = 0; i < palette->n_colors; i++)
    {
      paints->tints[i] = dapple_tint_from_color (palette->colors[i]);
      paints->darkest = MIN (paints->darkest, paints->tints[i].lab[0]);
      paints->lightest = MAX (paints->lightest, paints->tints[i].lab[0]);
    }

  return paints;
}

void
dapple_costs_of_paints (const DappleTint   *source,
                        gfloat              shadow,
                        const DapplePaints *all,
                        gfloat *restrict costs)
{
  const DappleTint own = *source, *paints = all->tints;
  gint             count = all->count;
  gfloat           color_weight = all->has_hues;
  (void) shadow;

  for (gint done = 0; done < count; done += BATCH)
    {
      /* In planes, of which the compiler makes vector code. */
      gfloat lightness[BATCH], chroma[BATCH], hue[BATCH];
      gint   length = MIN (BATCH, count - done);

      for (gint i = 0; i < length; i++)
        {
          lightness[i] = paints[done + i].lab[0];
          chroma[i] = paints[done + i].chroma;
          hue[i] = paints[done + i].hue;
        }

      for (gint i = 0; i < length; i++)
        costs[done + i] = get_color_cost (
            &own, &(DappleTint) { { lightness[i] }, chroma[i], hue[i] },
            color_weight);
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
