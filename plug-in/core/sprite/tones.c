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

/* Costs are for each pixel, on the scale of the aims. */
static const struct
{
  guint8 quarters; /* of the light colour */
  gfloat aim;
  gfloat price;   /* since a solid reads better than a pattern */
  gfloat frailty; /* what it costs more where rough shading would break it up */
  gfloat likeness; /* to the tone before it, from 0 to 1 */
} tones[N_TONES] = {
  { 0, 0.2f, 0, 0, 0 },
  { 2, 0.44f, 0, 0.15f, 0.5f },
  { 3, 0.6f, 0.02f, 0.35f, 0.5f },
  { 4, 0.8f, 0, 0, 0.8f },
};

/* The cost of a pair across a border that does not show, of a pair in smooth
 * shading that a cut parts, and of any cut for each of the material's pixels.
 */
#define BORDER 0.13f
#define PARTED 0.013f
#define CUT    0.01f

/* What black gains for a pair with a white pixel of the same material, which is
 * at least this many levels lighter.
 */
#define FRAMING 0.09f
#define FAR     8

/* The share of a black thing that may gleam. */
#define GLEAM 0.11f

typedef struct
{
  const DappleProfile *profiles;
  gboolean             may_mix;
  gfloat               aims[N_LEVELS]; /* from 0 for dark to 1 for light */
  gint chosen[DAPPLE_MAX_SPRITE_MATERIALS][N_LEVELS]; /* or -1 */
} Toning;

static gfloat
get_lightness (gint level)
{
  return ((gfloat) level + 0.5f) * DAPPLE_LEVEL_SPAN;
}

/* Plain lightness keeps a black coat black, and the picture's own range gives a
 * dull one some contrast. A dark picture is lit more than a light one is
 * dimmed.
 */
static void
set_aims (Toning *toning, gint count)
{
  gfloat weights[N_LEVELS] = { 0 }, total = 0, below = 0;
  gfloat mean = 0, low = 0, high = 0, trust;

  for (gint i = 0; i < count; i++)
    for (gint level = 0; level < N_LEVELS; level++)
      {
        weights[level] += toning->profiles[i].weights[level];
        total += toning->profiles[i].weights[level];
      }

  for (gint level = 0; level < N_LEVELS; below += weights[level++])
    {
      mean += get_lightness (level) * weights[level] / total;
      low = below < 0.03f * total ? get_lightness (level) : low;
      high = below < 0.97f * total ? get_lightness (level) : high;
    }

  trust = CLAMP ((high - low - 10) / 30, 0, 1);

  for (gint level = 0; level < N_LEVELS; level++)
    {
      gfloat plain = (get_lightness (level) - 20) / 65;
      gfloat rise = get_lightness (level) - mean;
      gfloat own = 0.55f + (rise < 0 ? 0.55f * rise / MAX (mean - low, 15) :
                                       0.45f * rise / MAX (high - mean, 15));

      toning->aims[level] = plain + (own - plain) * trust *
                                        (own > plain ? 0.45f : 0.35f);
    }
}

static gboolean
is_gleam (const DappleProfile *profile, gint level)
{
  gfloat lighter = 0;

  for (gint i = level; i < N_LEVELS; i++)
    lighter += profile->weights[i];

  return lighter < GLEAM * profile->total && level >= profile->middle + FAR;
}

/* A strong colour of middling lightness is not white, so it leans to a pattern.
 * The sheen on something black is no tone of its own, so it leans to black,
 * and to white at its brightest.
 */
static gfloat
get_aim (const Toning *toning, const DappleProfile *profile, gint level)
{
  gfloat aim = toning->aims[level];

  aim += (is_gleam (profile, level) ? 0.5f : -0.25f) *
         CLAMP (1 - profile->tints[level].chroma / 4, 0, 1) *
         CLAMP ((60 - get_lightness (level)) / 10, 0, 1) *
         CLAMP ((45 - get_lightness (profile->middle)) / 8, 0, 1);
  aim -= 0.004f * profile->tints[level].chroma *
         CLAMP ((86 - get_lightness (level)) / 15, 0, 1) *
         CLAMP ((aim - 0.35f) * 5, 0, 1);

  return CLAMP (aim, tones[0].aim, tones[N_TONES - 1].aim);
}

/* From -1, where the two tones are just as they should be, to 1. */
static gfloat
judge_border (DappleVector step, gint tone, gint other)
{
  gfloat contrast =
      sqrtf (step[0] * step[0] + 4 * (step[1] * step[1] + step[2] * step[2]));
  gfloat edge = CLAMP (contrast / 10 - 1, -1, 1);

  if ((gfloat) (other - tone) * step[0] < 0)
    return fabsf (step[0]) > 4 ? 1 : 0;
  if (tone == other)
    return edge;

  /* An inker makes a small thing black where all round it is white. */
  if (tone == 0 && other == N_TONES - 1)
    return -CLAMP (step[0] / 10 - 1, 0, 1);

  return ABS (tone - other) == 1 ? edge * tones[MAX (tone, other)].likeness : 0;
}

/* From 0, if the pixels near those of a @level are on it too, to 1. */
static gfloat
measure_roughness (const DappleProfile *profile, gint level)
{
  gfloat far = 0, all = profile->pairs[level][level];

  for (gint other = 0; other < N_LEVELS; other++)
    {
      gfloat weight = profile->pairs[MIN (level, other)][MAX (level, other)];

      all += weight;
      far += weight * (gfloat) MIN (ABS (other - level), 4) / 4;
    }

  return all > 0 ? far / all : 0;
}

static void
find_costs (const Toning *toning, gint number, gfloat costs[N_LEVELS][N_TONES])
{
  const DappleProfile *profile = &toning->profiles[number];

  for (gint level = 0; level < N_LEVELS; level++)
    {
      gfloat aim = get_aim (toning, profile, level);
      gfloat roughness = profile->weights[level] > 0 ?
                             measure_roughness (profile, level) :
                             0;

      for (gint tone = 0; tone < N_TONES; tone++)
        costs[level][tone] = toning->may_mix || tones[tone].quarters % 4 == 0 ?
                                 profile->weights[level] *
                                     (fabsf (aim - tones[tone].aim) +
                                      tones[tone].price +
                                      tones[tone].frailty * roughness) :
                                 INFINITY;

      for (gint other = level + FAR; other < N_LEVELS; other++)
        if (toning->aims[other] > 0.7f)
          costs[level][0] -= FRAMING * profile->pairs[level][other];
    }

  for (guint i = 0; i < profile->borders->len; i++)
    {
      DappleBorder border = g_array_index (profile->borders, DappleBorder, i);
      const DappleProfile *neighbor = &toning->profiles[border.other];
      gint         other = toning->chosen[border.other][border.other_level];
      DappleVector step = neighbor->tints[border.other_level].lab -
                          profile->tints[border.level].lab;

      /* Small things, such as spots and eyes, most need a ground that shows
       * them. */
      gfloat weight = BORDER * border.weight *
                      CLAMP (sqrtf (profile->total / neighbor->total) / 2, 1,
                             4);

      for (gint tone = 0; other >= 0 && tone < N_TONES; tone++)
        costs[border.level][tone] += weight * judge_border (step, tone, other);
    }
}

/* Pairs of near levels are smooth shading, which a cut spoils, and pairs of far
 * ones are an edge, which it shows. Beside a flat area it would show the least
 * noise.
 */
static void
count_parted (const DappleProfile *profile, gfloat *parted)
{
  for (gint lower = 0; lower + 1 < N_LEVELS; lower++)
    {
      parted[lower] += 0.3f * profile->pairs[lower][lower];
      parted[lower + 1] += 0.3f * profile->pairs[lower][lower];

      for (gint upper = lower + 1; upper < N_LEVELS; upper++)
        for (gint cut = lower + 1;
             profile->pairs[lower][upper] > 0 && cut <= upper; cut++)
          parted[cut] += profile->pairs[lower][upper] *
                         MAX ((gfloat) (5 - upper + lower) / 4, -0.3f);
    }
}

static void
choose (Toning *toning, gint number)
{
  const DappleProfile *profile = &toning->profiles[number];
  gfloat               costs[N_LEVELS][N_TONES], parted[N_LEVELS] = { 0 };
  gint                 before[N_LEVELS][N_TONES];
  gint                 tone = 0;

  find_costs (toning, number, costs);
  count_parted (profile, parted);

  for (gint level = 1; level < N_LEVELS; level++)
    for (gint to = 0; to < N_TONES; to++)
      {
        gfloat least = costs[level - 1][to];

        before[level][to] = to;
        for (gint from = 0; from < to; from++)
          {
            gfloat cost =
                costs[level - 1][from] + CUT * profile->total +
                PARTED * parted[level] *
                    (gfloat) (tones[to].quarters - tones[from].quarters);

            if (cost < least)
              {
                least = cost;
                before[level][to] = from;
              }
          }

        costs[level][to] += least;
      }

  for (gint i = 1; i < N_TONES; i++)
    tone = costs[N_LEVELS - 1][i] < costs[N_LEVELS - 1][tone] ? i : tone;

  for (gint level = N_LEVELS - 1; level >= 0; level--)
    {
      toning->chosen[number][level] = tone;
      tone = level > 0 ? before[level][tone] : 0;
    }
}

/* A cut that has no pixels beside it goes to the middle of the gap. */
static void
set_ramp (DappleSpriteMaterial *material,
          const DappleProfile  *profile,
          const gint           *chosen,
          const DapplePalette  *palette)
{
  DappleColor dark, light;

  dapple_palette_find_ends (palette, &dark, &light);
  dapple_sprite_material_forget_steps (material);

  for (gint level = 0, last = -1; level < N_LEVELS; level++)
    if (profile->weights[level] > 0)
      {
        gint share = tones[chosen[level]].quarters, step = material->n_steps;

        if (last < 0 || chosen[level] != chosen[last])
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
  memset (toning.chosen, -1, sizeof toning.chosen);

  for (gint round = 0; round < 2; round++)
    for (gint i = 0; i < ramps->count; i++)
      choose (&toning, i);

  for (gint i = 0; i < ramps->count; i++)
    if (chosen >> i & 1)
      set_ramp (&ramps->materials[i], &profiles[i], toning.chosen[i], palette);
}
