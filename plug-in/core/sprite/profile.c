/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/profile.h"

#include "core/sprite/matcher.h"

/* With each level's sum of colours, and its weight in the last lane. */
typedef DappleVector Sums[DAPPLE_N_LEVELS];

static gint
get_level (DappleVector shade)
{
  return (gint) (shade[0] / DAPPLE_LEVEL_SPAN);
}

static DappleVector
to_vector (DappleColor color)
{
  return (DappleVector) { color.r, color.g, color.b, 1 };
}

static void
add_border (DappleProfile *profile,
            DappleVector   from,
            DappleVector   to,
            gint           other,
            gfloat         weight)
{
  DappleBorder border = { (guint8) get_level (from), (guint8) other,
                          (guint8) get_level (to), weight };

  g_array_append_val (profile->borders, border);
}

static void
add_sample (DappleProfile       *profiles,
            Sums                *sums,
            const DappleMatcher *matcher,
            const DappleSample  *sample)
{
  gint   own = dapple_matcher_find (matcher, sample->shade);
  gint   level = get_level (sample->shade);
  gfloat weight = sample->weight * (sample->is_stray ? 0.5f : 1);

  sums[own][level] += to_vector (sample->color) * weight;

  for (gint i = 0; i < DAPPLE_N_NEIGHBORS; i++)
    {
      DappleVector neighbor = sample->neighbors[i];
      gint         other, other_level = get_level (neighbor);

      if (neighbor[0] == 0)
        continue;

      other = dapple_matcher_find (matcher, neighbor);
      if (other == own)
        {
          profiles[own].pairs[MIN (level, other_level)]
                             [MAX (level, other_level)] += weight;
        }
      else
        {
          add_border (&profiles[own], sample->shade, neighbor, other, weight);
          add_border (&profiles[other], neighbor, sample->shade, own, weight);
        }
    }
}

static void
imagine_samples (DappleProfile              *profile,
                 DappleVector               *sums,
                 const DappleSpriteMaterial *material)
{
  const gint n_between = 12;

  for (gint i = 0, last = 0; i <= (material->n_colors - 1) * n_between; i++)
    {
      DappleVector from = to_vector (material->colors[i / n_between]);
      DappleVector to =
          to_vector (material->colors[(i + n_between - 1) / n_between]);
      DappleVector mix =
          from + (to - from) * ((gfloat) (i % n_between) / (gfloat) n_between);
      gint level = get_level (dapple_color_to_shade (
          (DappleColor) { (guint8) mix[0], (guint8) mix[1], (guint8) mix[2] }));

      sums[level] += mix;
      if (i > 0)
        profile->pairs[MIN (last, level)][MAX (last, level)] +=
            DAPPLE_N_NEIGHBORS;
      last = level;
    }
}

static void
finish (DappleProfile *profile, const DappleVector *sums)
{
  for (gint level = 0; level < DAPPLE_N_LEVELS; level++)
    if (sums[level][3] > 0)
      {
        DappleVector mean = sums[level] / sums[level][3] + 0.5f;

        profile->weights[level] = sums[level][3];
        profile->total += sums[level][3];
        profile->tints[level] = dapple_tint_from_color ((DappleColor) {
            (guint8) mean[0], (guint8) mean[1], (guint8) mean[2] });
      }

  for (gfloat below = profile->weights[0]; below < profile->total / 2;)
    below += profile->weights[++profile->middle];
}

/* A new jewel must not recolour the cloak that it is pinned on. */
static void
mute_small_materials (DappleProfile *profiles, gint count)
{
  gfloat total = 0, small;

  for (gint i = 0; i < count; i++)
    total += profiles[i].total;

  small = MAX (total / 50, 12);

  for (gint i = 0; i < count; i++)
    for (guint n = 0; n < profiles[i].borders->len; n++)
      {
        DappleBorder *border = &g_array_index (profiles[i].borders,
                                               DappleBorder, n);

        border->weight *= CLAMP (profiles[border->other].total / small - 1, 0,
                                 1);
      }
}

DappleProfile *
dapple_profiles_new (const DappleRamps *ramps, const DappleSampler *sampler)
{
  DappleProfile            *profiles = g_new0 (DappleProfile, ramps->count);
  g_autofree Sums          *sums = g_new0 (Sums, ramps->count);
  g_autofree DappleMatcher *matcher = dapple_matcher_new (ramps);
  gint                      n_samples = 0;
  const DappleSample       *samples =
      sampler ? dapple_sampler_get_samples (sampler, &n_samples) : NULL;

  for (gint i = 0; i < ramps->count; i++)
    profiles[i].borders = g_array_new (FALSE, FALSE, sizeof (DappleBorder));

  for (gint i = 0; i < n_samples; i++)
    add_sample (profiles, sums, matcher, &samples[i]);

  for (gint i = 0; i < ramps->count; i++)
    {
      finish (&profiles[i], sums[i]);
      if (profiles[i].total == 0)
        {
          imagine_samples (&profiles[i], sums[i], &ramps->materials[i]);
          finish (&profiles[i], sums[i]);
        }
    }

  mute_small_materials (profiles, ramps->count);

  return profiles;
}

void
dapple_profiles_free (DappleProfile *profiles, gint count)
{
  for (gint i = 0; i < count; i++)
    g_array_unref (profiles[i].borders);

  g_free (profiles);
}
