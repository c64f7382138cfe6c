/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/profile.h"

#include "core/sprite/adjusted.h"
#include "core/sprite/shade.h"

/* With each level's sum of colours, and its weight in the last lane. */
typedef DappleVector Sums[DAPPLE_N_LEVELS];

/* A level of a material that has pixels. They are counted from 1. */
typedef struct
{
  guint8 material, level;
} Class;

/* The weight of the near pairs of pixels, by the class of each. */
static gfloat *
count_pairs (const DappleSamples *samples, const guint16 *classes, gsize count)
{
  gfloat *pairs = g_new0 (gfloat, count * count);

  for (gint i = 0; i < samples->count; i++)
    {
      const DappleSample *sample = &samples->pixels[i];
      gfloat             *row = pairs + classes[sample->bin] * count;
      gfloat              weight = (gfloat) sample->weight * samples->unit *
                      (1 - 0.5f * (gfloat) sample->is_stray);

      for (gint n = 0; n < DAPPLE_N_NEIGHBORS; n++)
        row[classes[sample->neighbors[n]]] += weight;
    }

  return pairs;
}

/* A new jewel must not recolour the cloak that it is pinned on. */
static gfloat
get_say (const DappleProfile *profile, const DappleSamples *samples)
{
  return CLAMP (profile->total / MAX (samples->trust / 45, 12) - 1, 0, 1);
}

static void
add_pairs (DappleProfile       *profiles,
           gint                 n_profiles,
           const DappleSamples *samples)
{
  guint16 numbers[DAPPLE_MAX_SPRITE_MATERIALS][DAPPLE_N_LEVELS] = { 0 };
  Class   classes[DAPPLE_MAX_SPRITE_MATERIALS * DAPPLE_N_LEVELS + 1];
  gfloat  says[DAPPLE_MAX_SPRITE_MATERIALS];
  g_autofree guint16      *bin_classes = g_new0 (guint16, samples->n_bins);
  g_autofree gfloat       *pairs = NULL;
  g_autofree DappleBorder *found = NULL;
  gsize                    count = 1;

  for (gint i = 0; i < n_profiles; i++)
    {
      says[i] = get_say (&profiles[i], samples);
      for (gint level = 0; level < DAPPLE_N_LEVELS; level++)
        if (profiles[i].weights[level] > 0)
          {
            numbers[i][level] = (guint16) count;
            classes[count++] = (Class) { (guint8) i, (guint8) level };
          }
    }

  for (gint i = 1; i < samples->n_bins; i++)
    bin_classes[i] = numbers[samples->bins[i].material]
                            [dapple_shade_get_level (samples->bins[i].shade)];

  pairs = count_pairs (samples, bin_classes, count);
  found = g_new (DappleBorder, count);

  for (gsize i = 1; i < count; i++)
    {
      Class own = classes[i];
      guint n_found = 0;

      for (gsize j = 1; j < count; j++)
        {
          Class  other = classes[j];
          gfloat weight = pairs[i * count + j] + pairs[j * count + i];

          found[n_found] = (DappleBorder) { own.level, other.material,
                                            other.level,
                                            weight * says[other.material] };
          if (other.material != own.material)
            n_found += found[n_found].weight > 0;
          else if (i <= j)
            profiles[own.material].pairs[own.level][other.level] =
                i == j ? weight / 2 : weight;
        }

      g_array_append_vals (profiles[own.material].borders, found, n_found);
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
      DappleVector from =
          dapple_color_to_levels (material->colors[i / n_between]);
      DappleVector to = dapple_color_to_levels (
          material->colors[(i + n_between - 1) / n_between]);
      DappleVector mix =
          from + (to - from) * ((gfloat) (i % n_between) / (gfloat) n_between);
      gint level = dapple_shade_get_level (
          dapple_color_to_shade (dapple_levels_to_color (mix)));

      sums[level] += mix;
      if (i > 0)
        profile->pairs[MIN (last, level)][MAX (last, level)] +=
            DAPPLE_N_NEIGHBORS;
      last = level;
    }
}

static void
finish (DappleProfile          *profile,
        const DappleVector     *sums,
        const DappleAdjustment *adjustment)
{
  for (gint level = 0; level < DAPPLE_N_LEVELS; level++)
    if (sums[level][3] > 0)
      {
        profile->weights[level] = sums[level][3];
        profile->total += sums[level][3];
        profile->tints[level] = dapple_tint_from_color (dapple_color_adjust (
            dapple_levels_to_color (sums[level]), adjustment));
      }

  for (gfloat below = profile->weights[0]; below < profile->total / 2;)
    below += profile->weights[++profile->middle];
}

DappleProfile *
dapple_profiles_new (const DappleRamps      *ramps,
                     const DappleSamples    *samples,
                     const DappleAdjustment *adjustment)
{
  DappleProfile   *profiles = g_new0 (DappleProfile, ramps->count);
  g_autofree Sums *sums = g_new0 (Sums, ramps->count);

  for (gint i = 1; i < samples->n_bins; i++)
    {
      const DappleBin *bin = &samples->bins[i];

      sums[bin->material][dapple_shade_get_level (bin->shade)] += bin->color *
                                                                  bin->weight;
    }

  for (gint i = 0; i < ramps->count; i++)
    {
      profiles[i].borders = g_array_new (FALSE, FALSE, sizeof (DappleBorder));
      finish (&profiles[i], sums[i], adjustment);
    }

  add_pairs (profiles, ramps->count, samples);

  for (gint i = 0; i < ramps->count; i++)
    if (profiles[i].total == 0)
      {
        imagine_samples (&profiles[i], sums[i], &ramps->materials[i]);
        finish (&profiles[i], sums[i], adjustment);
      }

  return profiles;
}

void
dapple_profiles_free (DappleProfile *profiles, gint count)
{
  for (gint i = 0; i < count; i++)
    g_array_unref (profiles[i].borders);

  g_free (profiles);
}
