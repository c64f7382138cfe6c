/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The constants are fitted, not derived, to two things at once: the tone and
 * grain of the photographs that `build-aux/bench quality` scores, and the flat
 * colours of tests/core/test-color.c and test-mixes.c. Saved effects depend on
 * every one.
 */

#include "core/mix/costs.h"

#include <math.h>

#include "core/pattern/diffusion.h"

#define GLARE_COST 0.006f

/* A colour's hue is foreign by as much of its chroma as does not point the
 * target's way, less an allowance. That leaves a vivid colour about 20 degrees
 * and a dull one any hue. Past twice the allowance, the cost climbs faster.
 * Below HUE_FADE, the target has less and less of a way.
 */
#define HUE_NARROWING 1.12f
#define HUE_ALLOWANCE 15.5f
#define HUE_FADE      8.0f

/* A palette's hue gap is how foreign its least foreign colour is, to the hue
 * that it serves worst, less the slack. It is 0 for most, and 85 for the six
 * pure colours of an e-paper display. At these gaps two costs are halved.
 */
#define HUE_GAP_SLACK        15.0f
#define MAX_HUE_GAP          100.0f
#define GAP_HALVING_HUE      2.0f
#define GAP_HALVING_DISTANCE 25.0f

/* A colour with less than GREY_CHROMA counts as a grey. Where the palette has
 * enough of them, more chroma is very dear in a target within TINT_FADE of
 * grey.
 */
#define GREY_CHROMA  10.0f
#define ENOUGH_GREYS 3
#define TINT_FADE    6.0f
#define TINT_COST    100.0f

/* A dot 100 luma levels above its pixel is a speck, and a pixel is up to 8
 * levels darker than the lattice node that it takes its mix from.
 */
#define SPECK_RISE 92.0f
#define SPECK_COST 1e9f

/* How much more foreign than the allowance a step up to a speck may be, for a
 * vivid target. A grey is better served by specks than by vivid steps.
 */
#define STEP_FOREIGNNESS 35.0f

/* Without its yellow specks, a brown would get its yellow from green dots. */
#define GREEN_COST 160.0f

static inline DappleVector
get_foreignness (const gfloat hue[2], const DappleQuad *quad)
{
  return dapple_vector_rectify (quad->chroma * HUE_NARROWING - HUE_ALLOWANCE -
                                quad->a * hue[0] - quad->b * hue[1]);
}

static gfloat
measure_hue_gap (const DappleGamut *gamut)
{
  /* The cosine and sine of a 24th of a turn. */
  const gfloat cosine = 0.9659258f, sine = 0.2588190f;
  gfloat       hue[2] = { 1, 0 };
  gfloat       worst = 0;

  for (gint step = 0; step < 24; step++)
    {
      DappleVector least = (DappleVector) { 0 } + MAX_HUE_GAP;
      DappleLanes  leans = { 0 };
      gfloat       a = hue[0];

      for (const DappleQuad *quad = gamut->quads;
           quad < gamut->quads + gamut->n_quads; quad++)
        {
          DappleVector foreign = get_foreignness (hue, quad);

          least = dapple_vector_choose (
              (quad->chroma > GREY_CHROMA) & (foreign < least), foreign, least);
          leans |= quad->a * hue[0] + quad->b * hue[1] > 0;
        }

      /* No price would bring a hue towards which no colour leans. */
      if (leans[0] | leans[1] | leans[2] | leans[3])
        worst = MAX (worst, dapple_vector_min (least));
      hue[0] = a * cosine - hue[1] * sine;
      hue[1] = a * sine + hue[1] * cosine;
    }

  return MAX (worst - HUE_GAP_SLACK, 0);
}

void
dapple_costs_init (DappleCosts          *costs,
                   const DappleGamut    *gamut,
                   const DappleSettings *settings)
{
  gdouble calm = 1 - settings->grain;
  gdouble grain_cost = (0.16 + 0.14 * calm) * calm * calm;
  gint    n_greys = 0;

  /* Error diffusion is weakened by its kernel too, so its mixes need less. */
  gdouble strength = dapple_diffusion_kernel_find (settings->pattern) ?
                         sqrt (settings->strength) :
                         settings->strength;

  /* Between two colours, a distance cost k dithers as the ramp rule does with a
   * strength of 1 / (1 + k).
   */
  costs->distance_cost =
      (gfloat) ((1.007 + grain_cost) / MAX (strength, 0.001) - 1);
  costs->grain_cost = (gfloat) grain_cost;

  /* This must rise too, or foreign hues would become the cheap way to calm. */
  costs->hue_cost = (gfloat) (2 + 16 * calm * (1 + calm));

  /* Above half grain specks come back, until at full grain none is barred. */
  costs->speck_rise = SPECK_RISE +
                      (255 - SPECK_RISE) * (gfloat) MAX (1 - 2 * calm, 0);
  costs->hue_gap = measure_hue_gap (gamut);

  costs->darkest_grey = G_MAXFLOAT;
  costs->lightest_grey = 0;

  for (gint i = 0; i < gamut->n_colors; i++)
    if (gamut->quads[i / 4].chroma[i % 4] < GREY_CHROMA)
      {
        costs->darkest_grey = MIN (costs->darkest_grey, gamut->lab[i][0]);
        costs->lightest_grey = MAX (costs->lightest_grey, gamut->lab[i][0]);
        n_greys++;
      }

  if (n_greys < ENOUGH_GREYS)
    costs->darkest_grey = G_MAXFLOAT;
}

static inline void
aim (const DappleCosts *costs, DappleVector linear, DappleTarget *target)
{
  DappleVector lab;
  gfloat       chroma2, scale, outside, greyness;

  target->tangent = dapple_tangent_at (linear);
  lab = target->tangent.lab;
  chroma2 = lab[1] * lab[1] + lab[2] * lab[2];
  scale = 1 / sqrtf (chroma2 + HUE_FADE * HUE_FADE);
  target->hue[0] = lab[1] * scale;
  target->hue[1] = lab[2] * scale;

  outside = MAX (costs->darkest_grey - lab[0], lab[0] - costs->lightest_grey);
  outside = CLAMP (outside, 0, 100);
  greyness = 1 - (chroma2 + outside * outside) / (TINT_FADE * TINT_FADE);
  target->tint_cost = greyness > 0 ? TINT_COST * greyness * greyness *
                                         (1 + costs->distance_cost) :
                                     0;
}

/* From 0 for a grey to nearly 1. */
static inline gfloat
get_vividness (const DappleTarget *target)
{
  return target->hue[0] * target->hue[0] + target->hue[1] * target->hue[1];
}

/* A dot stands out by its distance in CIELAB; by its glare, which is what the
 * light of it does to the eye's average; by a hue that is foreign to the
 * target; and in a grey that the palette's greys can make, by having any hue at
 * all.
 */
static inline DappleVector
get_prices (const DappleTarget *target, const DappleQuad *quad)
{
  const DappleTangent *tangent = &target->tangent;
  DappleVector         red = quad->red - tangent->linear[0];
  DappleVector         green = quad->green - tangent->linear[1];
  DappleVector         blue = quad->blue - tangent->linear[2];
  DappleVector         foreign = get_foreignness (target->hue, quad);
  DappleVector         glare = { 0 };

  for (gint axis = 0; axis < 3; axis++)
    {
      DappleVector part = red * tangent->slopes[0][axis] +
                          green * tangent->slopes[1][axis] +
                          blue * tangent->slopes[2][axis];

      glare += part * part;
    }

  return target->distance_cost * dapple_quad_distance2 (quad, tangent->lab) +
         GLARE_COST * glare +
         target->hue_cost *
             (foreign + 2 * dapple_vector_rectify (foreign - HUE_ALLOWANCE)) +
         target->tint_cost * dapple_vector_rectify (quad->chroma - GREY_CHROMA);
}

void
dapple_costs_list (const DappleCosts *costs,
                   const DappleGamut *gamut,
                   DappleVector       linear,
                   DappleTarget      *target,
                   DappleVector      *prices)
{
  gfloat relief;

  aim (costs, linear, target);

  /* Where a palette has few hues, and those vivid, only foreign and distant
   * dots can make the hues between. A grey needs none of them.
   */
  relief = costs->hue_gap * get_vividness (target) * get_vividness (target);
  target->hue_cost = costs->hue_cost / (1 + relief / GAP_HALVING_HUE);
  target->distance_cost = costs->distance_cost -
                          costs->grain_cost * relief /
                              (relief + GAP_HALVING_DISTANCE);

  for (gint i = 0; i < gamut->n_quads; i++)
    prices[i] = get_prices (target, &gamut->quads[i]);
}

/* Whether the palette has a fitting colour with a luma from @low up to @high.
 */
static gboolean
has_step (const DappleGamut  *gamut,
          const DappleTarget *target,
          gfloat              low,
          gfloat              high)
{
  gfloat too_foreign = HUE_ALLOWANCE +
                       STEP_FOREIGNNESS * get_vividness (target);
  DappleLanes steps = { 0 };

  for (const DappleQuad *quad = gamut->quads;
       quad < gamut->quads + gamut->n_quads; quad++)
    steps |= (get_foreignness (target->hue, quad) < too_foreign) &
             (quad->luma >= low) & (quad->luma < high);

  return (steps[0] | steps[1] | steps[2] | steps[3]) != 0;
}

gboolean
dapple_costs_bar_specks (const DappleCosts   *costs,
                         const DappleGamut   *gamut,
                         const DappleTarget  *target,
                         gfloat               luma,
                         const DappleSimplex *mix,
                         const DappleVector  *prices,
                         DappleVector        *raised)
{
  gfloat ceiling = luma + costs->speck_rise;
  gfloat warmth = CLAMP (4 * target->hue[0] + 1, 0, 1) *
                  MAX (target->hue[1], 0);
  gboolean has_speck = FALSE;

  for (gint i = 0; i < mix->size; i++)
    has_speck |= gamut->luma[mix->colors[i]] >= ceiling;

  if (! has_speck || ! has_step (gamut, target, luma, ceiling))
    return FALSE;

  for (gint i = 0; i < gamut->n_quads; i++)
    raised[i] = dapple_vector_choose (
        gamut->quads[i].luma < ceiling,
        prices[i] +
            GREEN_COST * warmth *
                dapple_vector_rectify (-gamut->quads[i].a - GREY_CHROMA),
        (DappleVector) { 0 } + SPECK_COST);

  return TRUE;
}

DappleVector
dapple_costs_move (const DappleCosts *costs,
                   const DappleQuad  *quad,
                   DappleVector       linear,
                   DappleTarget      *target)
{
  aim (costs, linear, target);

  return get_prices (target, quad);
}
