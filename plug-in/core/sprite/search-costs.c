/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What each choice in the search for a ramp costs.
 *
 * A band costs what its colour costs for its pixels, and the shading that it
 * flattens. A cut costs the edge that it draws where the picture has none, and
 * a clash between its two hues.
 */

#include "core/sprite/search.h"

/* The weight of a pair of pixels against that of one. */
#define PAIR 0.2f

/* For each of the material's pixels: a full clash of two steps, the bonus of
 * its main paint, and that of a paint that it must have.
 */
#define CLASH      1.4f
#define MAIN_PAINT 22
#define MUST       200

/* A band whose lightness deviates by more than this hides too much. */
#define WIDE_BAND 4.5f

/* The least lightness from a step to the next. */
#define LEAST_RISE 4

/* A pixel goes by its own names and by those of its material, which is named
 * for its lit side: the shadow on a yellow beak is not green.
 */
static void
find_names (const DappleRampSearch *search, DappleNames *names)
{
  const DappleProfile *profile = search->profile;
  DappleNames          mean = { 0 };
  gfloat               below = 0;

  for (gint level = search->first; level < search->end; level++)
    if (profile->weights[level] > 0)
      {
        gfloat above = below + profile->weights[level] / profile->total;

        names[level] = dapple_names_from_lab (profile->tints[level].lab);
        for (gint i = 0; i < DAPPLE_N_NAMES; i++)
          mean.of[i] += names[level].of[i] * (above * above - below * below);
        below = above;
      }

  for (gint level = search->first; level < search->end; level++)
    for (gint i = 0; profile->weights[level] > 0 && i < DAPPLE_N_NAMES; i++)
      names[level].of[i] += (mean.of[i] - names[level].of[i]) *
                            (level < profile->middle ? 0.6f : 0.45f);
}

/* For each level, the cost of each of the @paints for one pixel. */
static gfloat *
find_level_costs (const DappleRampSearch *search,
                  const DapplePaints     *paints,
                  const DappleMusts      *musts,
                  const gfloat           *dislikes)
{
  const DappleProfile *profile = search->profile;
  gfloat     *all = g_new (gfloat, (gsize) DAPPLE_N_LEVELS * paints->count);
  DappleNames names[DAPPLE_N_LEVELS];

  find_names (search, names);

  for (gint level = search->first; level < search->end; level++)
    if (profile->weights[level] > 0)
      {
        gfloat *costs = all + (gsize) level * paints->count;

        /* The name matters most in the middle tones. */
        gfloat aside =
            CLAMP ((gfloat) (ABS (level - profile->middle) - 1) / 4.2f, 0, 1);

        dapple_costs_of_paints (&profile->tints[level], paints, costs);
        dapple_costs_add_names (&profile->tints[level], &names[level],
                                1 - 0.3f * aside, paints, costs);

        for (gint i = 0; dislikes && i < paints->count; i++)
          costs[i] += dislikes[i];
        if (musts->entries[level])
          costs[musts->entries[level] - 1] -= MUST * profile->total /
                                              profile->weights[level];
      }

  return all;
}

/* Takes the entries that come closest to being the best for some level. */
static void
pick_paints (DappleRampSearch   *search,
             const DapplePaints *paints,
             const gfloat       *level_costs,
             gint               *entries)
{
  const DappleProfile *profile = search->profile;
  gfloat               regrets[DAPPLE_MAX_COLORS];

  for (gint i = 0; i < paints->count; i++)
    regrets[i] = DAPPLE_FORBIDDEN;

  for (gint level = search->first; level < search->end; level++)
    if (profile->weights[level] > 0)
      {
        const gfloat *costs = level_costs + (gsize) level * paints->count;

        /* Those for the commonest levels come first. */
        gfloat least = costs[dapple_find_least (costs, paints->count)] +
                       30 * profile->weights[level] / profile->total;

        for (gint i = 0; i < paints->count; i++)
          regrets[i] = MIN (regrets[i], costs[i] - least);
      }

  for (; search->n_paints < MIN (paints->count, DAPPLE_MAX_PAINTS);
       search->n_paints++)
    {
      gint best = dapple_find_least (regrets, paints->count),
           place = search->n_paints;

      for (; place > 0 && paints->tints[entries[place - 1]].lab[0] >
                              paints->tints[best].lab[0];
           place--)
        entries[place] = entries[place - 1];

      entries[place] = best;
      regrets[best] = G_MAXFLOAT;
    }

  for (gint i = 0; i < search->n_paints; i++)
    {
      search->colors[i] = paints->palette->colors[entries[i]];
      for (gint lane = 0; lane < 3; lane++)
        search->labs[lane][i] = paints->tints[entries[i]].lab[lane];
    }
}

/* A material is known by its most vivid part, so the paint for that gets a wide
 * band: a red cap stays red where the light makes it orange.
 */
static void
favor_main_paint (DappleRampSearch   *search,
                  const DapplePaints *paints,
                  const gint         *entries)
{
  const DappleProfile *profile = search->profile;
  gfloat               all[DAPPLE_MAX_COLORS], costs[DAPPLE_MAX_PAINTS];
  gfloat               most = 0, bonus;
  DappleVector         sum = { 0 };
  DappleTint           vivid;
  DappleNames          names;
  gint                 paint;

  for (gint level = search->first; level < search->end; level++)
    if (profile->weights[level] > profile->total / 50)
      most = MAX (most, profile->tints[level].chroma);

  bonus = MAIN_PAINT * CLAMP ((most - 10) / 8, 0, 1) *
          CLAMP (profile->spread / 4 - 1, 0, 1);
  if (bonus == 0)
    return;

  for (gint level = search->first; level < search->end; level++)
    sum += (profile->tints[level].lab + (DappleVector) { 0, 0, 0, 1 }) *
           profile->weights[level] *
           MAX (profile->tints[level].chroma - 0.85f * most, 0);

  vivid = dapple_tint_from_lab (sum / sum[3]);
  names = dapple_names_from_lab (vivid.lab);
  dapple_costs_of_paints (&vivid, paints, all);
  dapple_costs_add_names (&vivid, &names, 1, paints, all);

  for (gint i = 0; i < search->n_paints; i++)
    costs[i] = all[entries[i]];
  paint = dapple_find_least (costs, search->n_paints);

  for (gint level = search->first; level < search->end; level++)
    {
      const DappleTint *tint = &profile->tints[level];
      gfloat            rise = tint->lab[0] - vivid.lab[0];
      gfloat            drift = fabsf (remainderf (tint->hue - vivid.hue, 360));

      /* The paint must hold on longer where the light turns the hue. */
      gfloat share = rise > 0 && drift > 10 ?
                         1.3f * CLAMP (2 - rise / 13, 0, 1) :
                         CLAMP (2 - fabsf (rise) / 8, 0, 1);

      search->paint_costs[level][paint] -= profile->weights[level] * bonus *
                                           share;
    }
}

/* Near pairs tell of creases and folds. The spread of lightness tells of broad
 * shading, which is stretched where a material has little of it.
 */
static void
sum_band_costs (DappleRampSearch *search)
{
  const DappleProfile *profile = search->profile;
  gfloat               stretch = 2.6f * CLAMP (profile->spread - 1.5f, 0, 1) *
                   MIN (22 / (profile->spread * profile->spread + 0.1f), 1);
  gfloat pair = 1.4f * PAIR *
                dapple_cost_of_step ((DappleVector) { 1 }, (DappleVector) { 0 },
                                     0);
  gfloat rises[DAPPLE_N_LEVELS] = {
    0
  }; /* of the band's pairs, by upper level */

  for (gint first = search->end - 1; first >= search->first; first--)
    {
      gfloat weight = 0, sum = 0, squares = 0, lost = 0;

      for (gint level = first; level < search->end; level++)
        {
          gfloat rise = (gfloat) (level - first) * DAPPLE_LEVEL_SPAN;
          gfloat deviations;

          weight += profile->weights[level];
          sum += profile->weights[level] * rise;
          squares += profile->weights[level] * rise * rise;
          rises[level] += profile->pairs[first][level] * rise;
          lost += rises[level];
          deviations = sqrtf (MAX (weight * squares - sum * sum, 0));
          search->band_costs[first][level + 1] =
              stretch * deviations +
              0.9f * MAX (deviations - WIDE_BAND * weight, 0) + pair * lost;
        }
    }
}

static void
count_parted (DappleRampSearch *search)
{
  const DappleProfile *profile = search->profile;

  for (gint lower = search->first; lower < search->end; lower++)
    {
      gfloat far = 0;

      for (gint upper = search->end - 1; upper > lower; upper--)
        {
          if (upper - lower > DAPPLE_SHORT_PAIR)
            far += profile->pairs[lower][upper] * DAPPLE_SHORT_PAIR /
                   (gfloat) (upper - lower);
          else
            for (gint cut = lower + 1; cut <= upper; cut++)
              search->parted[cut][upper - lower - 1] +=
                  profile->pairs[lower][upper];

          search->parted[upper][DAPPLE_SHORT_PAIR] += far;
        }
    }

  /* A cut beside a flat area would make its least noise show. */
  for (gint cut = search->first + 1; cut < search->end; cut++)
    search->parted[cut][0] +=
        0.2f * (profile->pairs[cut][cut] + profile->pairs[cut - 1][cut - 1]);
}

static void
find_cut_costs (DappleRampSearch   *search,
                const DapplePaints *paints,
                const gint         *entries)
{
  gfloat color_weight = (gfloat) paints->has_hues;

  for (gint from = 0; from < search->n_paints; from++)
    {
      for (gint i = 0; i <= DAPPLE_SHORT_PAIR; i++)
#pragma GCC unroll 1
        for (gint to = 0; to < DAPPLE_MAX_PAINTS; to++)
          search->edge_costs[from][i][to] =
              PAIR *
              dapple_cost_of_step (
                  (DappleVector) { (gfloat) (i + 1) * DAPPLE_LEVEL_SPAN },
                  (DappleVector) { search->labs[0][to] - search->labs[0][from],
                                   search->labs[1][to] - search->labs[1][from],
                                   search->labs[2][to] -
                                       search->labs[2][from] },
                  color_weight * 0.85f);

      for (gint to = 0; to < DAPPLE_MAX_PAINTS; to++)
        search->turn_costs[from][to] =
            search->labs[0][to] < search->labs[0][from] + LEAST_RISE ?
                DAPPLE_FORBIDDEN :
                CLASH * search->profile->total * color_weight *
                    dapple_cost_of_turn (&paints->tints[entries[from]],
                                         &paints->tints[entries[to]]);
    }
}

DappleRampSearch *
dapple_search_new (const DappleProfile *profile,
                   const DapplePaints  *paints,
                   const DappleMusts   *musts,
                   const gfloat        *dislikes)
{
  DappleRampSearch  *search = g_new0 (DappleRampSearch, 1);
  g_autofree gfloat *costs = NULL;
  gint               entries[DAPPLE_MAX_PAINTS] = { 0 };

  search->profile = profile;
  search->end = DAPPLE_N_LEVELS;
  while (profile->weights[search->first] == 0)
    search->first++;
  while (profile->weights[search->end - 1] == 0)
    search->end--;

  costs = find_level_costs (search, paints, musts, dislikes);
  pick_paints (search, paints, costs, entries);

  for (gint level = search->first; level < search->end; level++)
    for (gint i = 0; profile->weights[level] > 0 && i < search->n_paints; i++)
      search->paint_costs[level][i] = profile->weights[level] *
                                      costs[level * paints->count + entries[i]];

  if (paints->has_hues)
    favor_main_paint (search, paints, entries);

  sum_band_costs (search);
  count_parted (search);
  find_cut_costs (search, paints, entries);

  return search;
}
