/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/search.h"

#define USUAL_MAX_STEPS 6

#define N_PAINTS DAPPLE_MAX_PAINTS

typedef struct
{
  const DappleRampSearch *search;
  gint                    least_levels; /* in a band */

  /* Of each paint, for all the levels below each. */
  DappleLevelCosts sums;

  /* The least cost of the levels below each, with a paint that ends there, and
   * with one that starts there, less its sum.
   */
  DappleLevelCosts ends, starts;
} Table;

static inline gfloat
get_cut_cost (const DappleRampSearch *search, gint cut, gint from, gint to)
{
  gfloat cost = search->turn_costs[from][to];

  for (gint i = 0; i <= DAPPLE_SHORT_PAIR; i++)
    cost += search->parted[cut][i] * search->edge_costs[from][i][to];

  return cost;
}

/* The last level where a band can start that goes up to @end. */
static gint
get_last_start (const Table *table, gint end)
{
  return end == table->search->end ?
             end - 1 :
             MAX (end - table->least_levels, table->search->first);
}

static void
fill_table (Table *table, gfloat step_cost)
{
  const DappleRampSearch *search = table->search;

  for (gint i = 0; i < N_PAINTS; i++)
    table->starts[search->first][i] = i < search->n_paints ? 0 :
                                                             DAPPLE_FORBIDDEN;

  for (gint end = search->first + 1; end <= search->end; end++)
    {
      gfloat ends[N_PAINTS], starts[N_PAINTS];
      gint   last = get_last_start (table, end);

      for (gint i = 0; i < N_PAINTS; i++)
        ends[i] = starts[i] = DAPPLE_FORBIDDEN;

      for (gint first = search->first; first <= last; first++)
#pragma GCC unroll 1
        for (gint i = 0; i < N_PAINTS; i++)
          ends[i] = MIN (ends[i], table->starts[first][i] +
                                      search->band_costs[first][end]);

      for (gint i = 0; i < N_PAINTS; i++)
        table->ends[end][i] = ends[i] + table->sums[end][i];

      for (gint from = 0; end < search->end && from + 1 < search->n_paints;
           from++)
#pragma GCC unroll 1
        for (gint i = 0; i < N_PAINTS; i++)
          starts[i] = MIN (starts[i], table->ends[end][from] +
                                          get_cut_cost (search, end, from, i));

      for (gint i = 0; i < N_PAINTS; i++)
        table->starts[end][i] = starts[i] + step_cost - table->sums[end][i];
    }
}

/* Where the cheapest band of @paint up to @end starts. */
static gint
find_start (const Table *table, gint end, gint paint)
{
  const DappleRampSearch *search = table->search;
  gfloat                  costs[DAPPLE_N_LEVELS];
  gint                    count = 0;

  for (gint first = search->first; first <= get_last_start (table, end);
       first++)
    costs[count++] = table->starts[first][paint] +
                     search->band_costs[first][end];

  return search->first + dapple_find_least (costs, count);
}

/* The best paint to have below a @cut, with @paint above. */
static gint
find_before (const Table *table, gint cut, gint paint)
{
  gfloat costs[N_PAINTS];

  for (gint from = 0; from < paint; from++)
    costs[from] = table->ends[cut][from] +
                  get_cut_cost (table->search, cut, from, paint);

  return dapple_find_least (costs, paint);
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

/* Returns FALSE if the cheapest ramp has too many steps. */
static gboolean
read_ramp (const Table *table, DappleSpriteMaterial *material)
{
  const DappleRampSearch *search = table->search;
  gint paint = dapple_find_least (table->ends[search->end], search->n_paints);
  gint n_steps = 0;

  /* From the top down, each step goes in front of the others. */
  for (gint end = search->end; end > search->first; n_steps++)
    {
      if (n_steps == USUAL_MAX_STEPS)
        return FALSE;

      memmove (material->ramp + 1, material->ramp,
               n_steps * sizeof (DappleColor));
      memmove (material->cuts + 1, material->cuts, n_steps * sizeof (gfloat));
      material->ramp[0] = search->colors[paint];
      material->cuts[0] = place_cut (search, end);

      end = find_start (table, end, paint);
      if (end > search->first)
        paint = find_before (table, end, paint);
    }

  material->n_steps = n_steps;
  material->has_cuts = n_steps > 1;

  return TRUE;
}

void
dapple_search_run (const DappleRampSearch *search,
                   DappleLevelCosts        extra,
                   DappleSpriteMaterial   *material)
{
  gfloat step_cost = search->profile->total * 0.5f + 10;

  /* A sliver between two bands would be only a fringe along their edge. */
  Table table = { .search = search,
                  .least_levels =
                      CLAMP ((gint) (search->profile->spread / 3.6f), 1, 4) };

  for (gint level = search->first; level < search->end; level++)
    for (gint i = 0; i < N_PAINTS; i++)
      table.sums[level + 1][i] = table.sums[level][i] +
                                 search->paint_costs[level][i] +
                                 extra[level][i];

  for (fill_table (&table, step_cost); ! read_ramp (&table, material);
       fill_table (&table, step_cost))
    step_cost *= 2;
}
