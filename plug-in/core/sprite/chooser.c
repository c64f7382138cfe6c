/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A ramp cuts a material's levels of lightness into bands, and gives each band
 * a lighter colour than the last. Dynamic programming finds the cheapest one
 * exactly, so a small change to the picture seldom changes it.
 *
 * A band costs what its colour costs for its pixels and beside their neighbours
 * of other materials, and the shading that it flattens. A cut costs the edge
 * that it draws where the picture has none.
 */

#include "core/sprite/chooser.h"

#include "core/sprite/analysis.h"
#include "core/sprite/profile.h"
#include "core/sprite/shade.h"

#define N_LEVELS DAPPLE_N_LEVELS

/* The palette colours that one material's ramp is chosen from. */
#define MAX_PAINTS 24

/* Pairs up to this many levels apart are taken to cross only one cut. */
#define SHORT_PAIR 5

/* The weight of a pair of pixels against that of one. */
#define PAIR   0.1f
#define BORDER 0.08f

/* The least lightness from a step to the next. */
#define LEAST_RISE 4

#define USUAL_MAX_STEPS 6

struct _DappleChooser
{
  DappleRamps         *ramps;
  const DapplePalette *palette;
  DappleProfile       *profiles;
  DappleTint          *tints; /* of the palette */
  gfloat               color_weight;
  gfloat               darkest, lightest;
};

/* The search for one material's ramp. */
typedef struct
{
  const DappleChooser *chooser;
  const DappleProfile *profile;
  gint                 first, end; /* of the levels that have pixels */
  gint                 n_paints;
  gint                 paints[MAX_PAINTS]; /* palette entries, dark to light */

  /* Of each paint, for all the levels below each. */
  gfloat paint_costs[N_LEVELS + 1][MAX_PAINTS];
  gfloat band_costs[N_LEVELS + 1][N_LEVELS + 1];

  /* The pairs that a cut below each level parts, by how far apart they are. */
  gfloat parted[N_LEVELS][SHORT_PAIR + 1];
  gfloat edge_costs[MAX_PAINTS][MAX_PAINTS][SHORT_PAIR + 1];
} Search;

/* Shading that is faint is stretched, so that it shows. */
static void
stretch_shading (DappleProfile *profile)
{
  gfloat mean = 0, squares = 0, gain;

  for (gint level = 0; level < N_LEVELS; level++)
    mean += profile->weights[level] * profile->tints[level].lab[0] /
            profile->total;
  for (gint level = 0; level < N_LEVELS; level++)
    squares += profile->weights[level] * (profile->tints[level].lab[0] - mean) *
               (profile->tints[level].lab[0] - mean);

  profile->spread = sqrtf (squares / profile->total);
  gain = 1 + MIN (CLAMP (profile->spread - 1.5f, 0, 1.2f),
                  MAX (8 / (profile->spread + 0.1f) - 1, 0));

  for (gint level = 0; level < N_LEVELS; level++)
    profile->tints[level].lab[0] +=
        CLAMP ((profile->tints[level].lab[0] - mean) * (gain - 1), -8, 8);
}

/* Fits the picture's lightness into the palette's. A palette that is one ramp
 * has nothing else to show a picture with, so all of it is used.
 */
static void
fit_lightness (DappleChooser *chooser)
{
  gfloat low = 100, high = 0, strength;

  for (gint i = 0; i < chooser->ramps->count; i++)
    for (gint level = 0; level < N_LEVELS; level++)
      if (chooser->profiles[i].weights[level] > 0)
        {
          low = MIN (low, (gfloat) level * DAPPLE_LEVEL_SPAN);
          high = MAX (high, (gfloat) (level + 1) * DAPPLE_LEVEL_SPAN);
        }

  strength = (1 - chooser->color_weight) * CLAMP ((high - low - 20) / 30, 0, 1);

  for (gint i = 0; i < chooser->ramps->count; i++)
    for (gint level = 0; level < N_LEVELS; level++)
      {
        DappleTint *tint = &chooser->profiles[i].tints[level];
        gfloat      spread = chooser->darkest +
                        (chooser->lightest - chooser->darkest) *
                            (tint->lab[0] - low) / (high - low);

        tint->lab[0] += (spread - tint->lab[0]) * strength;
      }
}

/* The mean colour of what touches the material, with 1 in the last lane, or
 * zeros if nothing does.
 */
static DappleVector
get_surroundings (const DappleChooser *chooser, gint number)
{
  const GArray *borders = chooser->profiles[number].borders;
  DappleVector  sum = { 0 };

  for (guint i = 0; i < borders->len; i++)
    {
      const DappleBorder *border = &g_array_index (borders, DappleBorder, i);

      sum += (chooser->profiles[border->other].tints[border->other_level].lab +
              (DappleVector) { 0, 0, 0, 1 }) *
             border->weight;
    }

  return sum / MAX (sum[3], 1e-6f);
}

/* Simultaneous contrast: among browns, a dull olive looks green and a dull
 * beige looks grey, and an artist would draw them so.
 */
static void
add_contrast (DappleChooser *chooser)
{
  DappleVector surroundings[DAPPLE_MAX_SPRITE_MATERIALS];

  for (gint i = 0; i < chooser->ramps->count; i++)
    surroundings[i] = get_surroundings (chooser, i);

  for (gint i = 0; i < chooser->ramps->count; i++)
    for (gint level = 0; surroundings[i][3] > 0 && level < N_LEVELS; level++)
      {
        DappleTint  *tint = &chooser->profiles[i].tints[level];
        DappleVector push =
            (tint->lab -
             surroundings[i] * (tint->lab[0] / MAX (surroundings[i][0], 1))) *
            (DappleVector) { 0, 1, 1, 0 } * 0.7f;

        if (tint->chroma > 0)
          *tint = dapple_tint_push (tint, push);
      }
}

DappleChooser *
dapple_chooser_new (DappleRamps         *ramps,
                    const DappleSurvey  *survey,
                    const DapplePalette *palette)
{
  DappleChooser *chooser = g_new (DappleChooser, 1);

  *chooser = (DappleChooser) {
    .ramps = ramps,
    .palette = palette,
    .profiles = dapple_profiles_new (ramps, survey),
    .tints = g_new (DappleTint, palette->n_colors),
    .color_weight = dapple_palette_is_one_ramp (palette) ? 0 : 1,
    .darkest = 100,
  };

  for (gint i = 0; i < palette->n_colors; i++)
    {
      chooser->tints[i] = dapple_tint_from_color (palette->colors[i]);
      chooser->darkest = MIN (chooser->darkest, chooser->tints[i].lab[0]);
      chooser->lightest = MAX (chooser->lightest, chooser->tints[i].lab[0]);
    }

  add_contrast (chooser);
  for (gint i = 0; i < ramps->count; i++)
    stretch_shading (&chooser->profiles[i]);
  fit_lightness (chooser);

  return chooser;
}

void
dapple_chooser_free (DappleChooser *chooser)
{
  dapple_profiles_free (chooser->profiles, chooser->ramps->count);
  g_free (chooser->tints);
  g_free (chooser);
}

static gfloat
get_color_cost (const Search *search, gint level, gint entry)
{
  return dapple_cost_of_color (&search->profile->tints[level],
                               &search->chooser->tints[entry],
                               search->chooser->color_weight);
}

/* Takes the entries that come closest to being the best for some level. */
static void
pick_paints (Search *search, const gfloat *dislikes)
{
  const DappleTint  *tints = search->chooser->tints;
  gint               n_colors = search->chooser->palette->n_colors;
  g_autofree gfloat *costs = g_new (gfloat, n_colors);
  g_autofree gfloat *regrets = g_new (gfloat, n_colors);

  for (gint i = 0; i < n_colors; i++)
    regrets[i] = G_MAXFLOAT;

  for (gint level = search->first; level < search->end; level++)
    if (search->profile->weights[level] > 0)
      {
        gfloat least = G_MAXFLOAT;

        for (gint i = 0; i < n_colors; i++)
          {
            costs[i] = get_color_cost (search, level, i) +
                       (dislikes ? dislikes[i] : 0);
            least = MIN (least, costs[i]);
          }

        /* Of the best, those for the commonest levels come first. */
        for (gint i = 0; i < n_colors; i++)
          regrets[i] = MIN (regrets[i], costs[i] - least -
                                            search->profile->weights[level] /
                                                search->profile->total);
      }

  for (; search->n_paints < MIN (n_colors, MAX_PAINTS); search->n_paints++)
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
find_main_paint (const Search *search, gint *paint)
{
  const DappleProfile *profile = search->profile;
  gfloat               most = 0, least = G_MAXFLOAT;

  for (gint level = search->first; level < search->end; level++)
    if (profile->weights[level] > profile->total / 50)
      most = MAX (most, profile->tints[level].chroma);

  for (gint i = 0; i < search->n_paints; i++)
    {
      gfloat cost = 0;

      for (gint level = search->first; level < search->end; level++)
        if (profile->tints[level].chroma > 0.9f * most)
          cost += profile->weights[level] *
                  get_color_cost (search, level, search->paints[i]);

      *paint = cost < least ? i : *paint;
      least = MIN (cost, least);
    }

  return search->chooser->color_weight * 6 * CLAMP ((most - 10) / 8, 0, 1) *
         CLAMP (profile->spread / 4 - 1, 0, 1);
}

/* Adds what each paint costs beside the material @other as it is drawn now. */
static void
add_border_costs (Search *search, gint other)
{
  const DappleChooser        *chooser = search->chooser;
  const DappleSpriteMaterial *material = &chooser->ramps->materials[other];
  const GArray               *borders = search->profile->borders;
  DappleVector                sums[DAPPLE_MAX_STEPS][N_LEVELS] = { 0 };
  gfloat                      cuts[DAPPLE_MAX_STEPS - 1];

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

      for (gint level = search->first; level < search->end; level++)
        {
          DappleVector sum = sums[step][level];

          if (sum[3] == 0 || search->profile->weights[level] == 0)
            continue;

          for (gint i = 0; i < search->n_paints; i++)
            search->paint_costs[level + 1][i] +=
                BORDER * sum[3] *
                dapple_cost_of_step (
                    sum / sum[3] - search->profile->tints[level].lab,
                    drawn - chooser->tints[search->paints[i]].lab,
                    chooser->color_weight);
        }
    }
}

static void
sum_paint_costs (Search *search, gint number, const gfloat *dislikes)
{
  const DappleRamps *ramps = search->chooser->ramps;
  gint               main_paint = 0;
  gfloat             bonus = find_main_paint (search, &main_paint);

  for (gint other = 0; other < ramps->count; other++)
    if (other != number && ramps->materials[other].n_steps > 0)
      add_border_costs (search, other);

  for (gint level = search->first; level < search->end; level++)
    for (gint i = 0; i < search->n_paints; i++)
      search->paint_costs[level + 1][i] +=
          search->paint_costs[level][i] +
          search->profile->weights[level] *
              (get_color_cost (search, level, search->paints[i]) +
               (dislikes ? dislikes[search->paints[i]] : 0) -
               (i == main_paint ? bonus : 0));
}

/* Near pairs tell of creases and folds. The spread of lightness tells of broad
 * shading, which is stretched where a material has little of it.
 */
static void
sum_band_costs (Search *search)
{
  const DappleProfile *profile = search->profile;
  gfloat               stretch = 0;

  for (gint first = search->first; first < search->end; first++)
    {
      gfloat weight = 0, sum = 0, squares = 0;

      for (gint level = first; level < search->end; level++)
        {
          gfloat rise = (gfloat) (level - first) * DAPPLE_LEVEL_SPAN;

          weight += profile->weights[level];
          sum += profile->weights[level] * rise;
          squares += profile->weights[level] * rise * rise;
          search->band_costs[first][level + 1] =
              sqrtf (MAX (weight * squares - sum * sum, 0));
        }
    }

  stretch = 3 * CLAMP (profile->spread - 1.5f, 0, 1) *
            MIN (20 / (profile->spread * profile->spread + 0.1f), 1);

  for (gint end = search->first + 1; end <= search->end; end++)
    for (gint first = end - 1; first >= search->first; first--)
      search->band_costs[first][end] *= stretch;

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
sum_cut_costs (Search *search)
{
  const DappleChooser *chooser = search->chooser;

  for (gint lower = search->first; lower < search->end; lower++)
    for (gint upper = lower + 1; upper < search->end; upper++)
      for (gint cut = lower + 1; cut <= upper; cut++)
        search->parted[cut][MIN (upper - lower - 1, SHORT_PAIR)] +=
            search->profile->pairs[lower][upper] *
            (upper - lower > SHORT_PAIR ?
                 (gfloat) SHORT_PAIR / (gfloat) (upper - lower) :
                 1);

  /* A cut beside a flat area would make its least noise show. */
  for (gint cut = search->first + 1; cut < search->end; cut++)
    search->parted[cut][0] += 0.2f * (search->profile->pairs[cut][cut] +
                                      search->profile->pairs[cut - 1][cut - 1]);

  for (gint from = 0; from < search->n_paints; from++)
    for (gint to = from + 1; to < search->n_paints; to++)
      for (gint i = 0; i <= SHORT_PAIR; i++)
        {
          DappleVector drawn = chooser->tints[search->paints[to]].lab -
                               chooser->tints[search->paints[from]].lab;

          search->edge_costs[from][to][i] =
              PAIR * dapple_cost_of_step ((DappleVector) { (gfloat) (i + 1) *
                                                           DAPPLE_LEVEL_SPAN },
                                          drawn, chooser->color_weight * 0.85f);
        }
}

/* The cheapest way to have @paint from level @cut on, given @ends, the costs of
 * having each paint up to there.
 */
static gfloat
find_cut (const Search *search,
          const gfloat *ends,
          gint          cut,
          gint          paint,
          gint         *before)
{
  const DappleTint *tints = search->chooser->tints;
  gfloat            least = G_MAXFLOAT / 4;

  for (gint from = 0; tints[search->paints[from]].lab[0] + LEAST_RISE <=
                      tints[search->paints[paint]].lab[0];
       from++)
    {
      gfloat cost = ends[from];

      for (gint i = 0; i <= SHORT_PAIR; i++)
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
place_cut (const Search *search, gint cut)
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
find_ramp (const Search         *search,
           gfloat                step_cost,
           DappleSpriteMaterial *material)
{
  /* The least cost of the levels below each, with a paint that starts or ends
   * there, and how that came about.
   */
  gfloat starts[N_LEVELS + 1][MAX_PAINTS] = { 0 }, ends[MAX_PAINTS] = { 0 };
  gint   before[N_LEVELS + 1][MAX_PAINTS] = { 0 },
                         since[N_LEVELS + 1][MAX_PAINTS] = { 0 };
  gint paint = 0, n_steps = 0;

  for (gint end = search->first + 1; end <= search->end; end++)
    {
      for (gint i = 0; i < search->n_paints; i++)
        ends[i] = G_MAXFLOAT;

      for (gint first = search->first; first < end; first++)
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
      material->ramp[0] =
          search->chooser->palette->colors[search->paints[paint]];
      material->cuts[0] = place_cut (search, end);
      end = since[end][paint];
      paint = before[end][paint];
    }

  material->n_steps = n_steps;
  material->has_cuts = n_steps > 1;

  return TRUE;
}

void
dapple_chooser_choose (DappleChooser *chooser,
                       gint           number,
                       const gfloat  *dislikes)
{
  g_autofree Search *search = g_new0 (Search, 1);
  gfloat             step_cost;

  search->chooser = chooser;
  search->profile = &chooser->profiles[number];
  search->end = N_LEVELS;
  while (search->profile->weights[search->first] == 0)
    search->first++;
  while (search->profile->weights[search->end - 1] == 0)
    search->end--;

  pick_paints (search, dislikes);
  sum_paint_costs (search, number, dislikes);
  sum_band_costs (search);
  sum_cut_costs (search);

  step_cost = search->profile->total * 0.2f + 12;
  while (! find_ramp (search, step_cost, &chooser->ramps->materials[number]))
    step_cost *= 1.5f;
}
