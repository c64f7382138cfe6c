/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* This is k-means with sub-palettes for means. They are grown one at a time,
 * each from the areas that are served worst. Then areas choose sub-palettes and
 * colours follow their areas, in turn. Last, the colours become legal, a few at
 * a time so that the others can make up for it.
 */

#include <stdlib.h>

#include "core/tiles/fit.h"

#define N_TRIALS        3
#define N_TRIAL_STEPS   4
#define N_GROWTH_ROUNDS 2
#define N_ROUNDS        14
#define N_SNAPS         4
#define N_SEARCHES      4

#define NOBODY G_MAXUINT8

typedef struct
{
  gfloat key;
  gint   area;
} Rank;

static gint
compare_ranks (gconstpointer a, gconstpointer b)
{
  const Rank *x = a, *y = b;

  if (x->key != y->key)
    return x->key < y->key ? -1 : 1;

  return x->area - y->area;
}

static void
regroup (DappleFit *fit, gboolean minds_seams)
{
  for (gint number = 0; number < fit->n_palettes; number++)
    dapple_fit_measure (fit, number);

  dapple_fit_assign (fit, minds_seams);

  for (gint number = 0; number < fit->n_palettes; number++)
    dapple_fit_gather (fit, number, fit->choices);
}

static void
run_rounds (DappleFit *fit, gint n_rounds, gboolean minds_seams)
{
  for (gint i = 0;
       i < n_rounds && ! dapple_conversion_is_stopped (fit->conversion); i++)
    {
      dapple_recolor_step (fit, 0);
      dapple_recolor_step (fit, 0);
      regroup (fit, minds_seams);
    }
}

static DappleVector *
find_mean_colors (const DappleFit *fit)
{
  const DappleCensus *census = fit->census;
  DappleVector       *means = g_new0 (DappleVector, census->n_areas);

  for (gint area = 0; area < census->n_areas; area++)
    for (gint i = 0; i < census->areas[area].n_tallies; i++)
      {
        DappleTally tally = census->areas[area].tallies[i];

        means[area] +=
            dapple_goals_get_lab (&fit->goals[tally.bin / 4], tally.bin % 4) *
            ((gfloat) tally.count / (gfloat) census->areas[area].n_pixels);
      }

  return means;
}

/* Fits the newest sub-palette to the areas that are most like @seed, and marks
 * them as @tried. Returns how much it would save.
 */
static gfloat
try_seed (DappleFit *fit, const DappleVector *means, gint seed, guint8 *tried)
{
  gint               number = fit->n_palettes - 1;
  guint              n_areas = fit->census->n_areas;
  g_autofree Rank   *ranks = g_new (Rank, n_areas);
  g_autofree guint8 *members = g_new (guint8, n_areas);
  gfloat             saving = 0;

  for (guint area = 0; area < n_areas; area++)
    ranks[area] = (Rank) { dapple_vector_distance2 (means[area], means[seed]),
                           (gint) area };

  ranks[seed].key = -1;
  qsort (ranks, n_areas, sizeof (Rank), compare_ranks);
  memset (members, NOBODY, n_areas);

  for (guint i = 0; i <= n_areas / (4 * fit->n_palettes); i++)
    {
      members[ranks[i].area] = (guint8) number;
      tried[ranks[i].area] = TRUE;
    }

  dapple_fit_gather (fit, number, members);
  dapple_recolor_seed (fit, number);
  for (gint i = 0; i < N_TRIAL_STEPS; i++)
    dapple_recolor_step (fit, number);

  dapple_fit_measure (fit, number);

  for (guint area = 0; area < n_areas; area++)
    saving += MAX (dapple_fit_get_cost (fit, fit->choices[area], (gint) area) -
                       dapple_fit_get_cost (fit, number, (gint) area),
                   0);

  return saving;
}

static gint
find_worst_area (const DappleFit *fit, const guint8 *tried)
{
  gfloat most = 0;
  gint   worst = 0;

  for (gint area = 0; area < fit->census->n_areas; area++)
    {
      gfloat cost = dapple_fit_get_cost (fit, fit->choices[area], area);

      if (cost > most && ! tried[area])
        {
          most = cost;
          worst = area;
        }
    }

  return worst;
}

static void
add_palette (DappleFit *fit, const DappleVector *means)
{
  DappleSubPalette  *palette = &fit->palettes[fit->n_palettes++];
  DappleSubPalette   best = *palette;
  g_autofree guint8 *tried = g_new0 (guint8, fit->census->n_areas);
  gfloat             most = -1;

  for (gint i = 0; i < N_TRIALS; i++)
    {
      gfloat saving = try_seed (fit, means, find_worst_area (fit, tried),
                                tried);

      if (saving > most)
        {
          most = saving;
          best = *palette;
        }
    }

  *palette = best;
  regroup (fit, FALSE);
  run_rounds (fit, N_GROWTH_ROUNDS, FALSE);
}

static void
grow (DappleFit *fit)
{
  g_autofree DappleVector *means = find_mean_colors (fit);

  fit->n_palettes = 1;
  dapple_fit_gather (fit, 0, fit->choices);
  dapple_recolor_seed (fit, 0);
  regroup (fit, FALSE);
  run_rounds (fit, N_TRIAL_STEPS, FALSE);

  while (fit->n_palettes < fit->conversion->tiled->machine.n_palettes &&
         ! dapple_conversion_is_stopped (fit->conversion))
    add_palette (fit, means);
}

static void
make_legal (DappleFit *fit)
{
  for (gint i = 0; i < N_SNAPS; i++)
    {
      dapple_recolor_snap (fit, (fit->n_slots + N_SNAPS - 1) / N_SNAPS);
      run_rounds (fit, 1, TRUE);
    }

  /* Among few colours, the nearest is often not the one that mixes best. */
  for (gint i = 0; fit->conversion->legal.list.n_colors > 0 && i < N_SEARCHES;
       i++)
    {
      dapple_recolor_search (fit);
      regroup (fit, TRUE);
    }
}

void
dapple_choose_palettes (DappleConversion *conversion)
{
  g_autoptr (DappleCensus) census = dapple_census_new (conversion);
  DappleTiled             *tiled = conversion->tiled;
  g_autoptr (DappleFit)    fit = dapple_fit_new (conversion, census);
  gboolean                 is_locked = TRUE;

  for (gint i = 0; i < tiled->machine.n_palettes; i++)
    is_locked &= tiled->palettes[i].n_locked == tiled->machine.n_slots;

  if (is_locked)
    {
      fit->n_palettes = tiled->machine.n_palettes;
      regroup (fit, TRUE);
    }
  else
    {
      grow (fit);
      run_rounds (fit, N_ROUNDS, TRUE);
      make_legal (fit);
    }

  for (gint place = 0; place < tiled->n_places; place++)
    tiled->choices[place] = fit->choices[census->area_numbers[place]];
}
