/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What each choice in the search for a ramp costs.
 *
 * A band costs what its colour costs for its pixels and beside their neighbours
 * of other materials, and the shading that it flattens. A cut costs the edge
 * that it draws where the picture has none, and a clash between its two hues.
 */

#include "core/sprite/chooser.h"

#include "core/sprite/search.h"

#define N_LEVELS DAPPLE_N_LEVELS

/* The weight of a pair of pixels against that of one: within a material, and
 * across its border.
 */
#define PAIR   0.1f
#define BORDER 0.12f

/* For each of the material's pixels: a full clash of two steps, and the bonus
 * of its main paint.
 */
#define CLASH      1.5f
#define MAIN_PAINT 14

/* A band whose lightness deviates by more than this hides too much. */
#define WIDE_BAND 4.5f

struct _DappleChooser
{
  DappleRamps         *ramps;
  const DapplePalette *palette;
  DappleProfile       *profiles;
  DappleTint          *tints; /* of the palette */
  gfloat               color_weight;

  /* The entry that each material must have, counted from 1. */
  gint asked[DAPPLE_MAX_SPRITE_MATERIALS];
};

DappleChooser *
dapple_chooser_new (DappleRamps *ramps, const DappleRampsInput *input)
{
  DappleChooser       *chooser = g_new (DappleChooser, 1);
  const DapplePalette *palette = input->palette;
  gfloat               darkest = 100, lightest = 0;

  *chooser = (DappleChooser) {
    .ramps = ramps,
    .palette = palette,
    .profiles = dapple_profiles_new (ramps, input->sampler),
    .tints = g_new (DappleTint, palette->n_colors),
    .color_weight = dapple_palette_is_one_ramp (palette) ? 0 : 1,
  };

  for (gint i = 0; i < palette->n_colors; i++)
    {
      chooser->tints[i] = dapple_tint_from_color (palette->colors[i]);
      darkest = MIN (darkest, chooser->tints[i].lab[0]);
      lightest = MAX (lightest, chooser->tints[i].lab[0]);
    }

  dapple_profiles_exaggerate (chooser->profiles, ramps->count);
  if (chooser->color_weight == 0)
    dapple_profiles_fit_lightness (chooser->profiles, ramps->count, darkest,
                                   lightest);

  return chooser;
}

void
dapple_chooser_free (DappleChooser *chooser)
{
  dapple_profiles_free (chooser->profiles, chooser->ramps->count);
  g_free (chooser->tints);
  g_free (chooser);
}

void
dapple_chooser_recolor (DappleChooser *chooser, gint number, DappleColor color)
{
  dapple_profile_recolor (&chooser->profiles[number], color);
  chooser->asked[number] = dapple_palette_find (chooser->palette, color) + 1;
}

/* For each of the search's paints. */
static void
find_paint_costs (const DappleChooser    *chooser,
                  const DappleRampSearch *search,
                  const DappleTint       *source,
                  gfloat                 *costs)
{
  DappleTint paints[DAPPLE_MAX_PAINTS];

  for (gint i = 0; i < search->n_paints; i++)
    paints[i] = chooser->tints[search->paints[i]];

  dapple_costs_of_paints (source, paints, search->n_paints,
                          chooser->color_weight, costs);
}

/* Takes the entries that come closest to being the best for some level. */
static void
pick_paints (const DappleChooser *chooser,
             DappleRampSearch    *search,
             const gfloat        *dislikes)
{
  const DappleTint  *tints = chooser->tints;
  gint               n_colors = chooser->palette->n_colors;
  g_autofree gfloat *costs = g_new (gfloat, n_colors);
  g_autofree gfloat *regrets = g_new (gfloat, n_colors);

  for (gint i = 0; i < n_colors; i++)
    regrets[i] = G_MAXFLOAT;

  for (gint level = search->first; level < search->end; level++)
    if (search->profile->weights[level] > 0)
      {
        gfloat least = G_MAXFLOAT;

        dapple_costs_of_paints (&search->profile->tints[level], tints, n_colors,
                                chooser->color_weight, costs);

        for (gint i = 0; i < n_colors; i++)
          {
            costs[i] += dislikes ? dislikes[i] : 0;
            least = MIN (least, costs[i]);
          }

        /* Of the best, those for the commonest levels come first. */
        for (gint i = 0; i < n_colors; i++)
          regrets[i] = MIN (regrets[i], costs[i] - least -
                                            search->profile->weights[level] /
                                                search->profile->total);
      }

  for (; search->n_paints < MIN (n_colors, DAPPLE_MAX_PAINTS);
       search->n_paints++)
    {
      gint best = 0, place = search->n_paints;

      for (gint i = 1; i < n_colors; i++)
        best = regrets[i] < regrets[best] ? i : best;

      for (; place > 0 &&
             tints[search->paints[place - 1]].lab[0] > tints[best].lab[0];
           place--)
        search->paints[place] = search->paints[place - 1];

      search->paints[place] = best;
      regrets[best] = G_MAXFLOAT;
    }
}

/* A material is known by its most vivid part, so the paint for that gets a wide
 * band: a red cap stays red where the light makes it orange. Returns how much
 * cheaper that @paint is.
 */
static gfloat
find_main_paint (const DappleChooser    *chooser,
                 const DappleRampSearch *search,
                 gint                   *paint)
{
  const DappleProfile *profile = search->profile;
  gfloat costs[DAPPLE_MAX_PAINTS], sums[DAPPLE_MAX_PAINTS] = { 0 };
  gfloat most = 0;

  for (gint level = search->first; level < search->end; level++)
    if (profile->weights[level] > profile->total / 50)
      most = MAX (most, profile->tints[level].chroma);

  for (gint level = search->first; level < search->end; level++)
    if (profile->tints[level].chroma > 0.9f * most)
      {
        DappleTint remembered = profile->tints[level];

        /* Colours are remembered as purer than they are. */
        remembered.chroma *= 1.25f;
        find_paint_costs (chooser, search, &remembered, costs);

        for (gint i = 0; i < search->n_paints; i++)
          sums[i] += profile->weights[level] * costs[i];
      }

  for (gint i = 1; i < search->n_paints; i++)
    *paint = sums[i] < sums[*paint] ? i : *paint;

  return chooser->color_weight * MAIN_PAINT * CLAMP ((most - 10) / 8, 0, 1) *
         CLAMP (profile->spread / 4 - 1, 0, 1);
}

/* Adds what each paint costs beside the material @other as it is drawn now. */
static void
add_border_costs (const DappleChooser *chooser,
                  DappleRampSearch    *search,
                  gint                 other)
{
  const DappleSpriteMaterial *material = &chooser->ramps->materials[other];
  const GArray               *borders = search->profile->borders;
  DappleVector                sums[DAPPLE_MAX_STEPS][N_LEVELS] = { 0 };
  gfloat                      cuts[DAPPLE_MAX_STEPS - 1];

  /* With no hues, only a step in lightness keeps two materials apart. */
  gfloat weight = chooser->color_weight > 0 ? BORDER : 4 * BORDER;

  dapple_sprite_material_get_cuts (material, cuts);

  for (guint i = 0; i < borders->len; i++)
    {
      const DappleBorder *border = &g_array_index (borders, DappleBorder, i);
      gint                step = 0;

      if (border->other != other ||
          chooser->profiles[other].weights[border->other_level] == 0)
        continue;

      while (step + 1 < material->n_steps &&
             cuts[step] <= (gfloat) border->other_level * DAPPLE_LEVEL_SPAN)
        step++;

      sums[step][border->level] +=
          (chooser->profiles[other].tints[border->other_level].lab +
           (DappleVector) { 0, 0, 0, 1 }) *
          border->weight;
    }

  for (gint step = 0; step < material->n_steps; step++)
    {
      DappleVector drawn = dapple_tint_from_color (material->ramp[step]).lab;
      gfloat       rises[3][DAPPLE_MAX_PAINTS] = { 0 };
      gfloat       color_weight = chooser->color_weight;

      for (gint i = 0; i < search->n_paints; i++)
        for (gint lane = 0; lane < 3; lane++)
          rises[lane][i] = drawn[lane] -
                           chooser->tints[search->paints[i]].lab[lane];

      for (gint level = search->first; level < search->end; level++)
        {
          DappleVector sum = sums[step][level], source;
          gfloat      *costs = search->paint_costs[level + 1];

          if (sum[3] == 0 || search->profile->weights[level] == 0)
            continue;

          source = sum / sum[3] - search->profile->tints[level].lab;
          for (gint i = 0; i < DAPPLE_MAX_PAINTS; i++)
            costs[i] += weight * sum[3] *
                        dapple_cost_of_step (source,
                                             (DappleVector) { rises[0][i],
                                                              rises[1][i],
                                                              rises[2][i] },
                                             color_weight);
        }
    }
}

static void
sum_paint_costs (const DappleChooser *chooser,
                 DappleRampSearch    *search,
                 gint                 number,
                 const gfloat        *dislikes)
{
  const DappleRamps *ramps = chooser->ramps;
  gint               main_paint = 0;
  gfloat             bonus = find_main_paint (chooser, search, &main_paint);

  for (gint other = 0; other < ramps->count; other++)
    if (other != number && ramps->materials[other].n_steps > 0)
      add_border_costs (chooser, search, other);

  for (gint level = search->first; level < search->end; level++)
    {
      gfloat costs[DAPPLE_MAX_PAINTS] = { 0 };

      if (search->profile->weights[level] > 0)
        find_paint_costs (chooser, search, &search->profile->tints[level],
                          costs);

      for (gint i = 0; i < search->n_paints; i++)
        if (level == search->profile->middle &&
            search->paints[i] + 1 == chooser->asked[number])
          costs[i] -= 1000 * search->profile->total /
                      search->profile->weights[level];

      for (gint i = 0; i < search->n_paints; i++)
        search->paint_costs[level + 1][i] +=
            search->paint_costs[level][i] +
            search->profile->weights[level] *
                (costs[i] + (dislikes ? dislikes[search->paints[i]] : 0) -
                 (i == main_paint ? bonus : 0));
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
                   MIN (20 / (profile->spread * profile->spread + 0.1f), 1);

  for (gint first = search->first; first < search->end; first++)
    {
      gfloat weight = 0, sum = 0, squares = 0;

      for (gint level = first; level < search->end; level++)
        {
          gfloat rise = (gfloat) (level - first) * DAPPLE_LEVEL_SPAN;
          gfloat deviations;

          weight += profile->weights[level];
          sum += profile->weights[level] * rise;
          squares += profile->weights[level] * rise * rise;
          deviations = sqrtf (MAX (weight * squares - sum * sum, 0));
          search->band_costs[first][level + 1] =
              stretch * deviations +
              0.9f * MAX (deviations - WIDE_BAND * weight, 0);
        }
    }

  for (gint first = search->first; first < search->end; first++)
    {
      gfloat lost = 0;

      for (gint level = first; level < search->end; level++)
        {
          for (gint lower = first; lower < level; lower++)
            lost += profile->pairs[lower][level] * (gfloat) (level - lower);

          search->band_costs[first][level + 1] +=
              PAIR * lost *
              dapple_cost_of_step ((DappleVector) { DAPPLE_LEVEL_SPAN },
                                   (DappleVector) { 0 }, 0);
        }
    }
}

static void
sum_cut_costs (const DappleChooser *chooser, DappleRampSearch *search)
{
  for (gint lower = search->first; lower < search->end; lower++)
    for (gint upper = lower + 1; upper < search->end; upper++)
      for (gint cut = lower + 1; cut <= upper; cut++)
        search->parted[cut][MIN (upper - lower - 1, DAPPLE_SHORT_PAIR)] +=
            search->profile->pairs[lower][upper] *
            (upper - lower > DAPPLE_SHORT_PAIR ?
                 (gfloat) DAPPLE_SHORT_PAIR / (gfloat) (upper - lower) :
                 1);

  /* A cut beside a flat area would make its least noise show. */
  for (gint cut = search->first + 1; cut < search->end; cut++)
    search->parted[cut][0] += 0.2f * (search->profile->pairs[cut][cut] +
                                      search->profile->pairs[cut - 1][cut - 1]);

  for (gint from = 0; from < search->n_paints; from++)
    for (gint to = from + 1; to < search->n_paints; to++)
      for (gint i = 0; i <= DAPPLE_SHORT_PAIR; i++)
        {
          DappleVector drawn = chooser->tints[search->paints[to]].lab -
                               chooser->tints[search->paints[from]].lab;

          search->edge_costs[from][to][i] =
              PAIR * dapple_cost_of_step ((DappleVector) { (gfloat) (i + 1) *
                                                           DAPPLE_LEVEL_SPAN },
                                          drawn, chooser->color_weight * 0.85f);
        }

  for (gint from = 0; from < search->n_paints; from++)
    for (gint to = from + 1; to < search->n_paints; to++)
      search->turn_costs[from][to] =
          CLASH * search->profile->total * chooser->color_weight *
          dapple_cost_of_turn (&chooser->tints[search->paints[from]],
                               &chooser->tints[search->paints[to]]);
}

void
dapple_chooser_choose (DappleChooser *chooser,
                       gint           number,
                       const gfloat  *dislikes)
{
  g_autofree DappleRampSearch *search = g_new0 (DappleRampSearch, 1);

  dapple_sprite_material_forget_steps (&chooser->ramps->materials[number]);
  search->palette = chooser->palette;
  search->tints = chooser->tints;
  search->profile = &chooser->profiles[number];
  search->end = N_LEVELS;
  while (search->profile->weights[search->first] == 0)
    search->first++;
  while (search->profile->weights[search->end - 1] == 0)
    search->end--;

  pick_paints (chooser, search, dislikes);
  sum_paint_costs (chooser, search, number, dislikes);
  sum_band_costs (search);
  sum_cut_costs (chooser, search);

  dapple_search_run (search, &chooser->ramps->materials[number]);
}

/* Each ramp is chosen alone, and then again beside the others. */
void
dapple_ramps_choose_missing (DappleRamps *ramps, const DappleRampsInput *input)
{
  g_autoptr (DappleChooser) chooser = NULL;
  gint                      missing[DAPPLE_MAX_SPRITE_MATERIALS];
  gint                      n_missing = 0;

  for (gint i = 0; i < ramps->count; i++)
    if (ramps->materials[i].n_steps == 0)
      missing[n_missing++] = i;

  if (n_missing > 0)
    chooser = dapple_chooser_new (ramps, input);

  for (gint round = 0; round < 2; round++)
    for (gint i = 0; i < n_missing; i++)
      dapple_chooser_choose (chooser, missing[i], NULL);
}
