/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Each level of a material's lightness gets a tone, by dynamic programming. A
 * tone costs its distance from the level's aim, and more beside a neighbour of
 * the same tone. A cut costs the pairs of pixels that it parts for no reason.
 */

#include "core/sprite/tones.h"

#include "core/sprite/shade.h"

#define N_LEVELS DAPPLE_N_LEVELS
#define N_TONES  4

/* The light colour's quarters in each tone. */
static const guint8 quarters[N_TONES] = { 0, 2, 3, 4 };

typedef struct
{
  const DappleProfile *profiles;
  gboolean             may_mix;
  gfloat               aims[N_LEVELS]; /* from 0 for dark to 1 for light */
  gint8                tones[DAPPLE_MAX_SPRITE_MATERIALS][N_LEVELS]; /* or -1 */
} Toning;

/* Plain lightness keeps a black coat black, and the share of the picture that
 * is darker gives a dull one some range.
 */
static void
set_aims (Toning *toning, gint count)
{
  gfloat weights[N_LEVELS] = { 0 }, total = 0, below = 0, mean = 0, low = 0,
         high = 0;

  for (gint i = 0; i < count; i++)
    for (gint level = 0; level < N_LEVELS; level++)
      {
        weights[level] += toning->profiles[i].weights[level];
        total += toning->profiles[i].weights[level];
      }

  for (gint level = 0; level < N_LEVELS; level++)
    {
      gfloat lightness = ((gfloat) level + 0.5f) * DAPPLE_LEVEL_SPAN;
      mean += lightness * weights[level] / total;
      if (below < 0.03f * total)
        low = lightness;
      if (below < 0.97f * total)
        high = lightness;
      below += weights[level];
    }

  /* A dark picture is lit, more than a light one is dimmed. */
  for (gint level = 0; level < N_LEVELS; level++)
    {
      gfloat lightness = ((gfloat) level + 0.5f) * DAPPLE_LEVEL_SPAN;
      gfloat trust = CLAMP ((high - low - 10) / 30, 0, 1);
      gfloat plain = (lightness - 20) / 65;
      gfloat own =
          lightness < mean ?
              0.55f - 0.55f * (mean - lightness) / MAX (mean - low, 15) :
              0.55f + 0.45f * (lightness - mean) / MAX (high - mean, 15);

      toning->aims[level] = plain + (own - plain) * trust *
                                        (own > plain ? 0.45f : 0.35f);
    }
}

static void
find_costs (const Toning *toning, gint number, gfloat costs[N_LEVELS][N_TONES])
{
  const DappleProfile *profile = &toning->profiles[number];
  const gfloat         places[N_TONES] = { 0.2f, 0.46f, 0.64f, 0.8f };
  const gfloat         prices[N_TONES] = { 0, 0.03f, 0.08f, 0 };

  for (gint level = 0; level < N_LEVELS; level++)
    for (gint tone = 0; tone < N_TONES; tone++)
      costs[level][tone] =
          profile->weights[level] *
              (fabsf (CLAMP (toning->aims[level] -
                                 0.004f * profile->tints[level].chroma *
                                     CLAMP ((85 - 2.f * level) / 15, 0, 1) *
                                     CLAMP ((toning->aims[level] - 0.35f) * 5,
                                            0, 1),
                             places[0], places[3]) -
                      places[tone]) +
               prices[tone]) +
          (toning->may_mix || quarters[tone] % 4 == 0 ? 0 : 1e9f);

  for (guint i = 0; i < profile->borders->len; i++)
    {
      DappleBorder border = g_array_index (profile->borders, DappleBorder, i);
      gint         other = toning->tones[border.other][border.other_level];
      DappleVector step =
          toning->profiles[border.other].tints[border.other_level].lab -
          profile->tints[border.level].lab;
      gfloat contrast = sqrtf (step[0] * step[0] +
                               4 * (step[1] * step[1] + step[2] * step[2]));
      gfloat edge = CLAMP (contrast / 10 - 1, -1, 1);

      for (gint tone = 0; other >= 0 && tone < N_TONES; tone++)
        costs[border.level][tone] +=
            border.weight * 0.12f *
            CLAMP (0.5f * sqrtf (profile->total /
                                 toning->profiles[border.other].total),
                   1, 4) *
            (tone == other ? edge :
             ABS (tone - other) == 1 && (gfloat) (tone - other) * step[0] <= 0 ?
                             (tone + other == 1 ? 0.5f : 0.5f) * edge :
             (gfloat) (tone - other) * step[0] > 0 && fabsf (step[0]) > 4 ? 1 :
                                                                            0);
    }
}

static void
choose (Toning *toning, gint number)
{
  const DappleProfile *profile = &toning->profiles[number];
  gfloat               costs[N_LEVELS][N_TONES], parted[N_LEVELS] = { 0 };
  gint8                before[N_LEVELS][N_TONES];
  gint8                tone = 0;

  find_costs (toning, number, costs);

  /* Near pairs are smooth shading, and far ones an edge that a cut would show.
   */
  for (gint lower = 0; lower < N_LEVELS; lower++)
    for (gint upper = lower; upper < N_LEVELS; upper++)
      for (gint cut = MIN (lower + 1, upper);
           profile->pairs[lower][upper] > 0 &&
           cut <= MAX (upper, MIN (lower + 1, N_LEVELS - 1));
           cut++)
        parted[cut] += profile->pairs[lower][upper] *
                       (upper == lower ?
                            0.3f :
                            CLAMP ((gfloat) (5 - upper + lower) / 4, -0.3f, 1));

  for (gint level = 1; level < N_LEVELS; level++)
    for (gint8 to = 0; to < N_TONES; to++)
      {
        gfloat least = costs[level - 1][to];

        before[level][to] = to;
        for (gint8 from = 0; from < to; from++)
          {
            gfloat cost = costs[level - 1][from] + 0.01f * profile->total +
                          0.03f * parted[level] *
                              (gfloat) (quarters[to] - quarters[from]) / 2;

            if (cost < least)
              {
                least = cost;
                before[level][to] = from;
              }
          }

        costs[level][to] += least;
      }

  for (gint8 i = 1; i < N_TONES; i++)
    tone = costs[N_LEVELS - 1][i] < costs[N_LEVELS - 1][tone] ? i : tone;

  for (gint level = N_LEVELS - 1; level >= 0; level--)
    {
      toning->tones[number][level] = tone;
      tone = level > 0 ? before[level][tone] : 0;
    }
}

/* A cut that has no pixels beside it goes to the middle of the gap. */
static void
set_ramp (DappleSpriteMaterial *material,
          const DappleProfile  *profile,
          const gint8          *tones,
          const DapplePalette  *palette)
{
  DappleColor dark, light;

  dapple_palette_find_ends (palette, &dark, &light);
  dapple_sprite_material_forget_steps (material);

  for (gint level = 0, last = -1; level < N_LEVELS; level++)
    if (profile->weights[level] > 0)
      {
        gint share = quarters[tones[level]], step = material->n_steps;

        if (last < 0 || tones[level] != tones[last])
          {
            material->ramp[step] = share == 4 ? light : dark;
            material->mixes[step] = (DappleStepMix) { light, share % 4 };
            if (step > 0)
              material->cuts[step - 1] = (gfloat) (last + 1 + level) *
                                         DAPPLE_LEVEL_SPAN / 2;
            material->n_steps++;
          }

        last = level;
      }

  material->has_cuts = material->n_steps > 1;
}

void
dapple_ramps_choose_tones (DappleRamps         *ramps,
                           guint32              chosen,
                           const DappleProfile *profiles,
                           const DapplePalette *palette,
                           gboolean             may_mix)
{
  Toning toning = { .profiles = profiles, .may_mix = may_mix };

  set_aims (&toning, ramps->count);
  memset (toning.tones, -1, sizeof toning.tones);

  for (gint round = 0; round < 2; round++)
    for (gint i = 0; i < ramps->count; i++)
      choose (&toning, i);

  for (gint i = 0; i < ramps->count; i++)
    if (chosen >> i & 1)
      set_ramp (&ramps->materials[i], &profiles[i], toning.tones[i], palette);
}
