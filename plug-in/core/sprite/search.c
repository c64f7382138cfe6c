/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/search.h"

/* The least lightness from a step to the next. */
#define LEAST_RISE 4

#define USUAL_MAX_STEPS 6

/* The cheapest way to have @paint from level @cut on, given @ends, the costs of
 * having each paint up to there.
 */
static gfloat
find_cut (const DappleRampSearch *search,
          const gfloat           *ends,
          gint                    cut,
          gint                    paint,
          gint                   *before)
{
  const DappleTint *tints = search->tints;
  gfloat            least = G_MAXFLOAT / 4;

  for (gint from = 0; tints[search->paints[from]].lab[0] + LEAST_RISE <=
                      tints[search->paints[paint]].lab[0];
       from++)
    {
      gfloat cost = ends[from] + search->turn_costs[from][paint];

      for (gint i = 0; i <= DAPPLE_SHORT_PAIR; i++)
        cost += search->parted[cut][i] * search->edge_costs[from][paint][i];

      if (cost < least)
        {
          least = cost;
          *before = from;
        }
    }

  return least;
}

/* A cut among levels with no pixels goes halfway across them. */
static gfloat
place_cut (const DappleRampSearch *search, gint cut)
{
  gint low = cut, high = cut;

  while (low > search->first && search->profile->weights[low - 1] == 0)
    low--;
  while (high < search->end && search->profile->weights[high] == 0)
    high++;

  return (gfloat) (low + high) * DAPPLE_LEVEL_SPAN / 2;
}

/* Returns FALSE if the ramp has too many steps at this cost for each. */
static gboolean
find_ramp (const DappleRampSearch *search,
           gfloat                  step_cost,
           DappleSpriteMaterial   *material)
{
  /* The least cost of the levels below each, with a paint that starts or ends
   * there, and how that came about.
   */
  gfloat starts[DAPPLE_N_LEVELS + 1][DAPPLE_MAX_PAINTS] = { 0 },
                                  ends[DAPPLE_MAX_PAINTS] = { 0 };
  gint before[DAPPLE_N_LEVELS + 1][DAPPLE_MAX_PAINTS] = { 0 };
  gint since[DAPPLE_N_LEVELS + 1][DAPPLE_MAX_PAINTS] = { 0 };
  gint paint = 0, n_steps = 0;

  /* A sliver between two bands would be only a fringe along their edge. */
  gint least_levels = CLAMP ((gint) (search->profile->spread / 3), 1, 4);

  for (gint end = search->first + 1; end <= search->end; end++)
    {
      gint last = end == search->end ? end - 1 :
                                       MAX (end - least_levels, search->first);

      for (gint i = 0; i < search->n_paints; i++)
        ends[i] = G_MAXFLOAT;

      for (gint first = search->first; first <= last; first++)
        for (gint i = 0; i < search->n_paints; i++)
          {
            gfloat cost = starts[first][i] + search->band_costs[first][end] +
                          search->paint_costs[end][i] -
                          search->paint_costs[first][i];

            since[end][i] = cost < ends[i] ? first : since[end][i];
            ends[i] = MIN (cost, ends[i]);
          }

      for (gint i = 0; end < search->end && i < search->n_paints; i++)
        starts[end][i] = step_cost +
                         find_cut (search, ends, end, i, &before[end][i]);
    }

  for (gint i = 1; i < search->n_paints; i++)
    paint = ends[i] < ends[paint] ? i : paint;

  /* From the top down, each step goes in front of the others. */
  for (gint end = search->end; end > search->first; n_steps++)
    {
      if (n_steps == USUAL_MAX_STEPS)
        return FALSE;

      memmove (material->ramp + 1, material->ramp,
               n_steps * sizeof (DappleColor));
      memmove (material->cuts + 1, material->cuts, n_steps * sizeof (gfloat));
      material->ramp[0] = search->palette->colors[search->paints[paint]];
      material->cuts[0] = place_cut (search, end);
      end = since[end][paint];
      paint = before[end][paint];
    }

  material->n_steps = n_steps;
  material->has_cuts = n_steps > 1;

  return TRUE;
}

void
dapple_search_run (const DappleRampSearch *search,
                   DappleSpriteMaterial   *material)
{
  gfloat step_cost = search->profile->total * 0.2f + 12;

  while (! find_ramp (search, step_cost, material))
    step_cost *= 1.5f;
}
