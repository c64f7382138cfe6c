/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/mix/solver.h"

#include <math.h>

/* CIELAB is made linear at the target, and then again at each round's mix. */
#define MAX_ROUNDS  4
#define MAX_ENTRIES 12

/* Gains and errors below these, in squared CIELAB units, are not worth a step.
 */
#define LEAST_GAIN 0.05f
#define LEAST_MOVE 1.0f

/* Outside the gamut, the nearest mix can be far too dark or light, and the eye
 * minds that more than a paler colour. So past this error in lightness, the mix
 * is solved again with a weight on lightness that grows with the error.
 */
#define LIGHTNESS_SLACK      8.0f
#define LIGHTNESS_PER_WEIGHT 8.0f
#define MAX_LIGHTNESS_WEIGHT 4.0f

/* How far from black or white a colour can become an end of the palette, and
 * over what further distance that pull dies away.
 */
#define END_REACH 16.0f
#define END_FADE  6.0f

/* How far the target is moved to measure slopes: two levels. */
#define NUDGE (2 * DAPPLE_LEVEL)

void
dapple_solver_init (DappleSolver         *solver,
                    const DapplePalette  *palette,
                    const DappleSettings *settings)
{
  dapple_gamut_init (&solver->gamut, palette);
  dapple_costs_init (&solver->costs, &solver->gamut, settings);
  solver->strength = (gfloat) settings->strength;
}

/* Black and white stand for the palette's ends, and so do the colours between
 * them and those ends. Dots of other hues would only cancel an end's tint.
 */
static DappleVector
get_goal (const DappleSolver *solver, DapplePixel pixel)
{
  const DappleGamut *gamut = &solver->gamut;
  DappleVector       linear = dapple_pixel_to_linear (pixel);
  DappleVector       lab = dapple_linear_to_lab (linear, NULL);

  for (gint i = 0; i < 2; i++)
    {
      DappleVector pole = { 100.0f * (gfloat) i };
      DappleVector away = (lab - pole) * (DappleVector) { 1, 2, 2, 0 };
      gfloat       gap = fabsf (gamut->lab[gamut->ends[i]][0] - pole[0]);
      gfloat       past = sqrtf (dapple_vector_dot (away, away)) -
                    MIN (gap, END_REACH);
      gfloat fade = MIN (gap, END_FADE);

      if (past <= 0)
        return gamut->linear[gamut->ends[i]];
      if (past < fade)
        return linear +
               (gamut->linear[gamut->ends[i]] - linear) * (1 - past / fade);
    }

  return linear;
}

/* Turns a tangent of CIELAB into one of the space where errors are measured. */
static inline DappleTangent
weigh (DappleTangent tangent, DappleVector weights)
{
  tangent.lab *= weights;
  for (gint i = 0; i < 3; i++)
    tangent.slopes[i] *= weights;

  return tangent;
}

static inline DappleVector
tangent_get_lab (const DappleTangent *tangent, DappleVector linear)
{
  DappleVector away = linear - tangent->linear;

  return tangent->lab + tangent->slopes[0] * away[0] +
         tangent->slopes[1] * away[1] + tangent->slopes[2] * away[2];
}

static inline DappleVector
simplex_get_mix (const DappleSimplex *simplex, const DappleGamut *gamut)
{
  DappleVector mix = { 0 };

  for (gint i = 0; i < DAPPLE_MIX_SIZE; i++)
    mix += gamut->linear[simplex->colors[i]] * simplex->weights[i];

  return mix;
}

/* Adds the most useful colour. Returns FALSE if none would help. */
static gboolean
improve (DappleSimplex       *simplex,
         const DappleGamut   *gamut,
         const DappleVector  *costs,
         const DappleTangent *tangent,
         DappleVector         goal)
{
  DappleVector error = dapple_simplex_get_error (simplex);
  DappleVector pull =
      2 * (DappleVector) { dapple_vector_dot (tangent->slopes[0], error),
                           dapple_vector_dot (tangent->slopes[1], error),
                           dapple_vector_dot (tangent->slopes[2], error), 0 };
  DappleSearch search = DAPPLE_SEARCH_INIT;
  gfloat       least, gain;
  gint         best;

  for (gint i = 0; i < gamut->n_quads; i++)
    dapple_search_add (&search, i,
                       costs[i] + gamut->quads[i].red * pull[0] +
                           gamut->quads[i].green * pull[1] +
                           gamut->quads[i].blue * pull[2]);

  best = dapple_search_finish (&search, &least);
  gain = simplex->costs[0] +
         dapple_vector_dot (gamut->linear[simplex->colors[0]], pull) - least;

  for (gint i = 0; i < simplex->size; i++)
    if (simplex->colors[i] == best)
      return FALSE;

  if (! (gain > LEAST_GAIN))
    return FALSE;

  dapple_simplex_add (simplex, best,
                      tangent_get_lab (tangent, gamut->linear[best]) - goal,
                      costs[best / 4][best % 4], gain);

  return TRUE;
}

/* Measures along grey, red and blue, so that a grey ramp's slope is exact. */
static void
measure_slopes (const DappleSolver  *solver,
                const DappleSimplex *simplex,
                DapplePixel          pixel,
                const DappleTarget  *target,
                const DappleVector  *prices,
                DappleVector         weights,
                DappleMix           *mix)
{
  static const gint ways[3][3] = { { 1, 0, 0 }, { 1, 1, 1 }, { 0, 0, 1 } };
  gint nudge = MAX (MAX (pixel.r, pixel.g), pixel.b) > DAPPLE_FULL - NUDGE ?
                   -NUDGE :
                   NUDGE;
  DappleQuad   quad;
  DappleVector before;

  for (gint i = 0; i < DAPPLE_MIX_SIZE; i++)
    {
      gint color = simplex->colors[i];

      dapple_gamut_fill_lane (&solver->gamut, color, &quad, i);
      before[i] = prices[color / 4][color % 4];
    }

  for (gint i = 0; i < 3; i++)
    {
      DapplePixel  nearby = { MAX (pixel.r + nudge * ways[i][0], 0),
                              MAX (pixel.g + nudge * ways[i][1], 0),
                              MAX (pixel.b + nudge * ways[i][2], 0), 0 };
      DappleTarget moved = *target;
      DappleVector costs = dapple_costs_move (
          &solver->costs, &quad, get_goal (solver, nearby), &moved);
      DappleVector shift = moved.tangent.lab - target->tangent.lab;

      mix->slopes[i] = dapple_simplex_respond (simplex, shift * weights,
                                               costs - before) /
                       (gfloat) nudge;
    }

  mix->slopes[1] -= mix->slopes[0] + mix->slopes[2];
}

/* Fills @simplex with the best mix, with errors in L, a and b times @weights.
 */
static void
minimize (const DappleGamut  *gamut,
          const DappleTarget *target,
          const DappleVector *costs,
          DappleVector        weights,
          DappleSimplex      *simplex)
{
  DappleTangent tangent = weigh (target->tangent, weights);
  DappleVector  goal = tangent.lab;

  for (gint round = 1;; round++)
    {
      DappleVector mixed;

      for (gint i = 0; i < simplex->size; i++)
        simplex->points[i] =
            tangent_get_lab (&tangent, gamut->linear[simplex->colors[i]]) -
            goal;

      dapple_simplex_settle (simplex);
      for (gint i = 0;
           i < MAX_ENTRIES && improve (simplex, gamut, costs, &tangent, goal);
           i++)
        ;

      mixed = simplex_get_mix (simplex, gamut);
      if (round == MAX_ROUNDS ||
          dapple_vector_distance2 (tangent_get_lab (&tangent, mixed),
                                   tangent.lab) < LEAST_MOVE)
        break;

      /* Far outside the gamut, whole steps would swing to and fro. */
      tangent = weigh (
          dapple_tangent_at (round == 1 ? mixed : (mixed + tangent.linear) / 2),
          weights);
    }
}

/* A low strength asks for errors of lightness, so it is left to them. */
static gfloat
get_lightness_weight (const DappleSolver *solver, const DappleSimplex *simplex)
{
  gfloat excess = fabsf (dapple_simplex_get_error (simplex)[0]) -
                  LIGHTNESS_SLACK;

  if (excess <= 0)
    return 1;

  return 1 + MIN (excess / LIGHTNESS_PER_WEIGHT, MAX_LIGHTNESS_WEIGHT - 1) *
                 solver->strength * solver->strength;
}

/* Starts from the cheapest colour. Returns the weights that errors got. */
static DappleVector
find_mix (const DappleSolver *solver,
          const DappleTarget *target,
          const DappleVector *costs,
          DappleSimplex      *simplex)
{
  DappleVector weights = { 1, 1, 1, 1 };
  DappleSearch search = DAPPLE_SEARCH_INIT;
  gfloat       least;

  for (gint i = 0; i < solver->gamut.n_quads; i++)
    dapple_search_add (&search, i, costs[i]);

  *simplex = (DappleSimplex) { .size = 1, .weights = { 1 } };
  simplex->colors[0] = dapple_search_finish (&search, &least);
  simplex->costs[0] = least;
  minimize (&solver->gamut, target, costs, weights, simplex);

  weights[0] = get_lightness_weight (solver, simplex);
  if (weights[0] > 1)
    minimize (&solver->gamut, target, costs, weights, simplex);

  return weights;
}

void
dapple_solver_solve (const DappleSolver *solver,
                     DapplePixel         pixel,
                     DappleMix          *mix)
{
  const DappleGamut *gamut = &solver->gamut;
  DappleVector       prices[DAPPLE_MAX_COLORS / 4];
  DappleVector       raised[DAPPLE_MAX_COLORS / 4];
  DappleVector       weights;
  DappleSimplex      simplex;
  DappleTarget       target;

  dapple_costs_list (&solver->costs, gamut, get_goal (solver, pixel), &target,
                     prices);
  weights = find_mix (solver, &target, prices, &simplex);

  if (dapple_costs_bar_specks (&solver->costs, gamut, &target,
                               dapple_pixel_get_level (pixel), &simplex, prices,
                               raised))
    weights = find_mix (solver, &target, raised, &simplex);

  *mix = (DappleMix) { .n_colors = simplex.size, .weights = simplex.weights };
  memcpy (mix->colors, simplex.colors, sizeof mix->colors);

  if (simplex.size > 1)
    measure_slopes (solver, &simplex, pixel, &target, prices, weights, mix);
}
