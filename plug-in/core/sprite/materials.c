/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Agglomerative clustering, twice over.
 *
 * Bins are merged into a few dozen shades, and those into curves of tint over
 * lightness: the nearer two curves run, and the more often their pixels meet
 * with no edge between them, the sooner. Nothing is drawn by lot, and a few
 * changed pixels only change a few weights.
 */

#include "core/sprite/materials.h"

#include "core/sprite/matcher.h"
#include "core/sprite/ward.h"

#define LEVEL_SPAN 6
#define N_LEVELS   (100 / LEVEL_SPAN + 1)
#define N_SHADES   DAPPLE_MAX_CLUSTERS

/* The shade of a bin that is not chosen. */
#define NONE N_SHADES

/* Curves that are further apart than this are two materials. */
#define APART 3.3f

/* Neighbours that differ by less than this have no edge between them. */
#define SMOOTH 8.0f

/* The lightness from one of a material's listed colours to the next. */
#define COLOR_SPACING 9

typedef struct
{
  gfloat distance;
  gfloat overlap; /* in lightness, as a share of the smaller curve */
} Gap;

typedef struct
{
  gfloat       weight; /* 0 once it is merged */
  gint         parent;
  DappleVector sums[N_LEVELS]; /* with the weight in the last lane */
  gint         n_points;
  DappleVector points[N_LEVELS];
  gfloat       weights[N_LEVELS];
  gfloat       contacts[N_SHADES];
  gfloat       costs[N_SHADES]; /* of merging with each other curve */
} Curve;

static void
gather_curves (Curve               *curves,
               const DappleSamples *samples,
               const guint8        *shades)
{
  const DappleBin *bins = samples->bins;

  for (gint i = 1; i < samples->n_bins; i++)
    if (shades[i] != NONE)
      {
        curves[shades[i]].weight += bins[i].trust;
        curves[shades[i]].sums[(gint) (bins[i].shade[0] / LEVEL_SPAN)] +=
            (bins[i].shade + (DappleVector) { 0, 0, 0, 1 }) * bins[i].trust;
      }

  for (const DappleSample *sample = samples->pixels;
       sample < samples->pixels + samples->count; sample++)
    for (gint n = 0; n < DAPPLE_N_TOUCHING; n++)
      {
        gint own = shades[sample->bin], other = shades[sample->neighbors[n]];
        DappleVector step;
        gfloat       contact;

        if (own == other || own == NONE || other == NONE)
          continue;

        step = (bins[sample->bin].shade - bins[sample->neighbors[n]].shade) *
               (DappleVector) { 0.6f, 1, 1, 0 };
        contact = (gfloat) sample->weight * samples->unit *
                  (1 - 0.9f * (gfloat) sample->is_stray) *
                  MAX (1 - dapple_vector_dot (step, step) / (SMOOTH * SMOOTH),
                       0);
        curves[own].contacts[other] += contact;
        curves[other].contacts[own] += contact;
      }
}

static void
trace_curve (Curve *curve)
{
  curve->n_points = 0;

  for (gint level = 0; level < N_LEVELS; level++)
    if (curve->sums[level][3] > curve->weight / 100)
      {
        curve->weights[curve->n_points] = curve->sums[level][3];
        curve->points[curve->n_points++] = curve->sums[level] /
                                           curve->sums[level][3];
      }
}

/* Dull colours show a change of tint more than strong or dark ones do. */
static gfloat
measure_tints (DappleVector a, DappleVector b)
{
  DappleVector step = (a - b) * (DappleVector) { 0, 1.3f, 1, 0 };
  gfloat       shared = sqrtf (MAX (a[1] * b[1] + a[2] * b[2], 0));

  return sqrtf (dapple_vector_dot (step, step)) * 24 / (12 + 0.8f * shared) *
         MIN ((a[0] + b[0]) / 70, 1);
}

/* How far apart two curves run where their lightness is the same, or else where
 * they come closest to that. The root of the mean square lets a difference in
 * the light count, though all materials meet in the dark.
 */
static Gap
measure_gap (const Curve *one, const Curve *other)
{
  gfloat squares = 0, total = 0, shared = 0;

  for (gint i = 0; i < one->n_points; i++)
    for (gint j = 0; j < other->n_points; j++)
      {
        DappleVector a = one->points[i], b = other->points[j];
        gfloat       rise = fabsf (a[0] - b[0]);
        gfloat       nearness = 1 / (1 + rise * rise / 25);
        gfloat weight = sqrtf (one->weights[i] * other->weights[j]) * nearness *
                        nearness * nearness;
        gfloat tint = measure_tints (a, b);
        gfloat hole = MAX (rise - LEVEL_SPAN, 0) * 0.3f;

        squares += weight * (tint * tint + hole * hole);
        total += weight;
        if (rise < LEVEL_SPAN / 2.0f)
          shared += MIN (one->weights[i], other->weights[j]);
      }

  return (Gap) { sqrtf (squares / total),
                 MIN (shared / MIN (one->weight, other->weight), 1) };
}

/* Smooth contact joins curves that lie end to end, as the light and the shadow
 * of one surface do. Side by side, it may be only the blur between two.
 */
static gfloat
get_merge_cost (const Curve *curves, gint one, gint other, gfloat total)
{
  Gap    gap = measure_gap (&curves[one], &curves[other]);
  gfloat smaller = MIN (curves[one].weight, curves[other].weight);
  gfloat contact = curves[one].contacts[other] /
                   sqrtf (smaller * (smaller + 200));
  gfloat size = smaller / (smaller + total * 0.02f);

  return gap.distance * sqrtf (size) /
         (0.9f + 2.0f * sqrtf (MIN (contact, 0.5f)) * (1 - 0.8f * gap.overlap));
}

static void
update_costs (Curve *curves, gint count, gint number, gfloat total)
{
  trace_curve (&curves[number]);

  for (gint i = 0; i < count; i++)
    if (i != number && curves[i].weight > 0)
      curves[i].costs[number] = curves[number].costs[i] =
          get_merge_cost (curves, i, number, total);
}

static void
merge_curves (Curve *curves, gint count, gint room, gfloat total)
{
  for (gint i = 0; i < count; i++)
    update_costs (curves, i, i, total);

  for (gint n_left = count; n_left > 1; n_left--)
    {
      gfloat least = G_MAXFLOAT;
      gint   kept = 0, gone = 0;

      for (gint i = 0; i < count; i++)
        for (gint j = 0; curves[i].weight > 0 && j < i; j++)
          if (curves[j].weight > 0 && curves[i].costs[j] < least)
            {
              least = curves[i].costs[j];
              kept = j;
              gone = i;
            }

      if (least > APART && n_left <= room)
        return;

      curves[kept].weight += curves[gone].weight;
      curves[gone].weight = 0;
      curves[gone].parent = kept;
      for (gint level = 0; level < N_LEVELS; level++)
        curves[kept].sums[level] += curves[gone].sums[level];
      for (gint i = 0; i < count; i++)
        curves[i].contacts[kept] = curves[kept].contacts[i] +=
            curves[gone].contacts[i];

      update_costs (curves, count, kept, total);
    }
}

/* The mean colour of each fixed band of lightness, so that a change in one band
 * moves no other.
 */
typedef DappleVector Bands[100 / COLOR_SPACING + 1];

static void
add_to_bands (DappleVector *bands, const DappleBin *bin)
{
  /* By its edge, or noise would move a whole bin to and fro. */
  bands[(gint) bin->shade[0] / 2 * 2 / COLOR_SPACING] += bin->color *
                                                         bin->trust;
}

/* A band with next to nothing in it is left out. */
static void
fit_to_bands (DappleSpriteMaterial *material, const DappleVector *bands)
{
  gfloat total = 0;

  for (gint i = 0; i <= 100 / COLOR_SPACING; i++)
    total += bands[i][3];

  material->n_colors = 0;
  memset (material->parts, 0, sizeof material->parts);
  for (gint i = 0; i <= 100 / COLOR_SPACING; i++)
    if (bands[i][3] > total * 0.01f)
      material->colors[material->n_colors++] =
          dapple_levels_to_color (bands[i]);

  dapple_sprite_material_sort (material);
}

void
dapple_sprite_material_fit (DappleSpriteMaterial *material,
                            const DappleBins     *bins)
{
  Bands bands = { 0 };

  for (guint i = 0; i < bins->len; i++)
    add_to_bands (bands, bins->pdata[i]);

  fit_to_bands (material, bands);
}

static void
append_material (DappleRamps *ramps, const DappleVector *bands)
{
  DappleSpriteMaterial *material = &ramps->materials[ramps->count];

  *material = (DappleSpriteMaterial) { .strength = DAPPLE_COMMON_STRENGTH };
  fit_to_bands (material, bands);
  ramps->count += material->n_colors > 0;
}

/* A round of k-means, with curves for means: each bin goes to the nearest
 * material, and they are fitted again.
 */
static void
refine (DappleRamps *ramps, const DappleBins *chosen)
{
  g_autofree DappleMatcher *matcher = dapple_matcher_new (ramps);
  g_autofree Bands         *bands = g_new0 (Bands, ramps->count);

  for (guint i = 0; i < chosen->len; i++)
    {
      const DappleBin *bin = chosen->pdata[i];
      gint             nearest = dapple_matcher_find (matcher, bin->shade);

      if (dapple_matcher_resembles (matcher, bin->shade, nearest))
        add_to_bands (bands[nearest], bin);
    }

  ramps->count = 0;
  for (gint i = 0; i < matcher->count; i++)
    append_material (ramps, bands[i]);

  /* So that there is always one. */
  if (ramps->count == 0)
    dapple_sprite_material_fit (&ramps->materials[ramps->count++], chosen);
}

static gint
find_largest (const Curve *curves, gint count)
{
  gint largest = 0;

  for (gint i = 1; i < count; i++)
    if (curves[i].weight > curves[largest].weight)
      largest = i;

  return largest;
}

void
dapple_ramps_add_materials (DappleRamps         *ramps,
                            const DappleSamples *samples,
                            const DappleBins    *chosen)
{
  g_autofree guint8 *shades = memset (g_malloc (samples->n_bins), NONE,
                                      samples->n_bins);
  gint               count = dapple_bins_cluster (samples, chosen, shades);
  g_autofree Curve  *curves = g_new0 (Curve, count);
  g_autofree Bands  *bands = g_new0 (Bands, count);
  DappleRamps        found = { 0 };

  gather_curves (curves, samples, shades);
  merge_curves (curves, count,
                MIN (DAPPLE_MAX_SPRITE_MATERIALS - ramps->count,
                     DAPPLE_USUAL_MAX_MATERIALS),
                samples->trust);

  for (guint i = 0; i < chosen->len; i++)
    {
      const DappleBin *bin = chosen->pdata[i];
      gint             own = shades[bin - samples->bins];

      while (curves[own].weight == 0)
        own = curves[own].parent;
      add_to_bands (bands[own], bin);
    }

  for (gint i; curves[i = find_largest (curves, count)].weight > 0;
       curves[i].weight = 0)
    append_material (&found, bands[i]);

  for (gint round = 0; round < 4; round++)
    refine (&found, chosen);

  for (gint i = 0; i < found.count; i++)
    ramps->materials[ramps->count++] = found.materials[i];
}
