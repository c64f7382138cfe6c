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

#define GLARE_COST 0.006f

/* A colour's hue is foreign by as much of its chroma as does not point the
 * target's way, less an allowance. That leaves a vivid colour about 20 degrees
 * and a dull one any hue. Past twice the allowance, the cost climbs faster.
 * Below HUE_FADE, the target has less and less of a way.
 */
#define HUE_NARROWING 1.12f
#define HUE_ALLOWANCE 15.5f
#define HUE_FADE      8.0f

/* A colour with less than GREY_CHROMA counts as a grey. Where the palette has
 * enough of them, more chroma is very dear in a target within TINT_FADE of
 * grey.
 */
#define GREY_CHROMA  10.0f
#define ENOUGH_GREYS 3
#define TINT_FADE    6.0f
#define TINT_COST    100.0f

/* How far the target is moved to measure slopes: two levels. */
#define NUDGE (2 * DAPPLE_LEVEL)

/* CIELAB near one colour, as a linear map. */
typedef struct
{
  DappleVector linear;
  DappleVector lab;
  DappleVector slopes[3];
} Tangent;

typedef struct
{
  Tangent tangent;
  gfloat  hue[2]; /* a unit vector, which shrinks towards grey */
  gfloat  tint_cost;
} Target;

void
dapple_solver_init (DappleSolver        *solver,
                    const DapplePalette *palette,
                    gdouble              grain,
                    gdouble              strength)
{
  gdouble calm = 1 - grain;
  gint    n_greys = 0;

  dapple_gamut_init (&solver->gamut, palette);

  /* Between two colours, a distance cost k dithers as the ramp rule does with a
   * strength of 1 / (1 + k).
   */
  solver->distance_cost =
      (gfloat) ((1.007 + 0.28 * calm * calm) / MAX (strength, 0.001) - 1);

  /* This must rise too, or foreign hues would become the cheap way to calm. */
  solver->hue_cost = (gfloat) (2 + 16 * calm * (1 + calm));
  solver->darkest_grey = G_MAXFLOAT;
  solver->lightest_grey = 0;

  for (gint i = 0; i < solver->gamut.n_colors; i++)
    if (solver->gamut.quads[i / 4].chroma[i % 4] < GREY_CHROMA)
      {
        solver->darkest_grey = MIN (solver->darkest_grey,
                                    solver->gamut.lab[i][0]);
        solver->lightest_grey = MAX (solver->lightest_grey,
                                     solver->gamut.lab[i][0]);
        n_greys++;
      }

  if (n_greys < ENOUGH_GREYS)
    solver->darkest_grey = G_MAXFLOAT;
}

static inline void
tangent_init (Tangent *tangent, DappleVector linear)
{
  tangent->linear = linear;
  tangent->lab = dapple_linear_to_lab (linear, tangent->slopes);
}

static inline DappleVector
tangent_get_lab (const Tangent *tangent, DappleVector linear)
{
  DappleVector away = linear - tangent->linear;

  return tangent->lab + tangent->slopes[0] * away[0] +
         tangent->slopes[1] * away[1] + tangent->slopes[2] * away[2];
}

static void
target_init (Target *target, const DappleSolver *solver, DapplePixel pixel)
{
  DappleVector lab;
  gfloat       chroma2, scale, outside, greyness;

  tangent_init (&target->tangent, dapple_pixel_to_linear (pixel));
  lab = target->tangent.lab;
  chroma2 = lab[1] * lab[1] + lab[2] * lab[2];
  scale = 1 / sqrtf (chroma2 + HUE_FADE * HUE_FADE);
  target->hue[0] = lab[1] * scale;
  target->hue[1] = lab[2] * scale;

  outside = MAX (solver->darkest_grey - lab[0], lab[0] - solver->lightest_grey);
  outside = CLAMP (outside, 0, 100);
  greyness = 1 - (chroma2 + outside * outside) / (TINT_FADE * TINT_FADE);
  target->tint_cost = greyness > 0 ? TINT_COST * greyness * greyness *
                                         (1 + solver->distance_cost) :
                                     0;
}

/* A dot stands out by its distance in CIELAB; by its glare, which is what the
 * light of it does to the eye's average; by a hue that is foreign to the
 * target; and in a grey that the palette's greys can make, by having any hue at
 * all.
 */
static inline DappleVector
get_costs (const DappleSolver *solver,
           const Target       *target,
           const DappleQuad   *quad)
{
  const Tangent *tangent = &target->tangent;
  DappleVector   red = quad->red - tangent->linear[0];
  DappleVector   green = quad->green - tangent->linear[1];
  DappleVector   blue = quad->blue - tangent->linear[2];
  DappleVector   foreign = dapple_vector_rectify (
      quad->chroma * HUE_NARROWING - HUE_ALLOWANCE - quad->a * target->hue[0] -
      quad->b * target->hue[1]);
  DappleVector glare = { 0 };

  for (gint axis = 0; axis < 3; axis++)
    {
      DappleVector part = red * tangent->slopes[0][axis] +
                          green * tangent->slopes[1][axis] +
                          blue * tangent->slopes[2][axis];

      glare += part * part;
    }

  return solver->distance_cost * dapple_quad_distance2 (quad, tangent->lab) +
         GLARE_COST * glare +
         solver->hue_cost *
             (foreign + 2 * dapple_vector_rectify (foreign - HUE_ALLOWANCE)) +
         target->tint_cost * dapple_vector_rectify (quad->chroma - GREY_CHROMA);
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
improve (DappleSimplex      *simplex,
         const DappleGamut  *gamut,
         const DappleVector *costs,
         const Tangent      *tangent,
         DappleVector        goal)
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
                const Target        *target,
                DappleMix           *mix)
{
  static const gint ways[3][3] = { { 1, 0, 0 }, { 1, 1, 1 }, { 0, 0, 1 } };
  gint nudge = MAX (MAX (pixel.r, pixel.g), pixel.b) > DAPPLE_FULL - NUDGE ?
                   -NUDGE :
                   NUDGE;
  DappleQuad quad;

  for (gint i = 0; i < DAPPLE_MIX_SIZE; i++)
    dapple_gamut_fill_lane (&solver->gamut, simplex->colors[i], &quad, i);

  for (gint i = 0; i < 3; i++)
    {
      Target moved;

      target_init (&moved, solver,
                   (DapplePixel) { MAX (pixel.r + nudge * ways[i][0], 0),
                                   MAX (pixel.g + nudge * ways[i][1], 0),
                                   MAX (pixel.b + nudge * ways[i][2], 0), 0 });
      mix->slopes[i] = dapple_simplex_respond (
                           simplex, moved.tangent.lab - target->tangent.lab,
                           get_costs (solver, &moved, &quad) - simplex->costs) /
                       (gfloat) nudge;
    }

  mix->slopes[1] -= mix->slopes[0] + mix->slopes[2];
}

void
dapple_solver_solve (const DappleSolver *solver,
                     DapplePixel         pixel,
                     DappleMix          *mix)
{
  const DappleGamut *gamut = &solver->gamut;
  DappleVector       costs[DAPPLE_MAX_COLORS / 4];
  DappleSearch       search = DAPPLE_SEARCH_INIT;
  DappleSimplex      simplex = { .size = 1, .weights = { 1 } };
  Target             target;
  Tangent            tangent;
  gfloat             least;

  target_init (&target, solver, pixel);
  tangent = target.tangent;

  for (gint i = 0; i < gamut->n_quads; i++)
    {
      costs[i] = get_costs (solver, &target, &gamut->quads[i]);
      dapple_search_add (&search, i, costs[i]);
    }

  simplex.colors[0] = dapple_search_finish (&search, &least);
  simplex.costs[0] = least;

  for (gint round = 1;; round++)
    {
      DappleVector mixed;

      for (gint i = 0; i < simplex.size; i++)
        simplex.points[i] = tangent_get_lab (&tangent,
                                             gamut->linear[simplex.colors[i]]) -
                            target.tangent.lab;

      dapple_simplex_settle (&simplex);
      for (gint i = 0;
           i < MAX_ENTRIES &&
           improve (&simplex, gamut, costs, &tangent, target.tangent.lab);
           i++)
        ;

      mixed = simplex_get_mix (&simplex, gamut);
      if (round == MAX_ROUNDS ||
          dapple_vector_distance2 (tangent_get_lab (&tangent, mixed),
                                   tangent.lab) < LEAST_MOVE)
        break;

      /* Far outside the gamut, whole steps would swing to and fro. */
      tangent_init (&tangent,
                    round == 1 ? mixed : (mixed + tangent.linear) / 2);
    }

  *mix = (DappleMix) { .n_colors = simplex.size, .weights = simplex.weights };
  memcpy (mix->colors, simplex.colors, sizeof mix->colors);

  if (simplex.size > 1)
    measure_slopes (solver, &simplex, pixel, &target, mix);
}
