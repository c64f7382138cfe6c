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

/* Curves that are further apart than this are two materials. */
#define APART 3.7f

/* Neighbours that differ by less than this have no edge between them. */
#define SMOOTH 8.0f

/* The lightness from one of a material's listed colours to the next. */
#define COLOR_SPACING 9

typedef struct
{
  gfloat distance;
  gfloat overlap; /* in lightness, as a share of the smaller curve */
} Gap;

/* Four points of a curve. Those past its end have no weight. */
typedef struct
{
  DappleVector lightness, a, b, weight, root;
} Points;

typedef struct
{
  gfloat       weight; /* 0 once it is merged */
  gint         parent;
  DappleVector sums[N_LEVELS]; /* with the weight in the last lane */
  gint         n_points;
  Points       points[(N_LEVELS + 3) / 4];
  gfloat       contacts[N_SHADES + 1];
} Curve;

/* Bins that are not chosen have the shade @count, and a curve that is not used.
 */
static void
gather_curves (Curve               *curves,
               gint                 count,
               const DappleSamples *samples,
               const guint8        *shades)
{
  const DappleBin *bins = samples->bins;

  for (gint i = 1; i < samples->n_bins; i++)
    {
      curves[shades[i]].weight += bins[i].trust;
      curves[shades[i]].sums[(gint) (bins[i].shade[0] / LEVEL_SPAN)] +=
          (bins[i].shade + (DappleVector) { 0, 0, 0, 1 }) * bins[i].trust;
    }

  for (const DappleSample *sample = samples->pixels;
       sample < samples->pixels + samples->count; sample++)
    {
      gfloat *contacts = curves[shades[sample->bin]].contacts;
      gfloat  trust = (gfloat) sample->weight * samples->unit *
                     (1 - 0.9f * (gfloat) sample->is_stray);

      for (gint n = 0; n < DAPPLE_N_TOUCHING; n++)
        {
          DappleVector step =
              (bins[sample->bin].shade - bins[sample->neighbors[n]].shade) *
              ((DappleVector) { 0.6f, 1, 1, 0 } / SMOOTH);
          gfloat likeness = 1 - dapple_vector_dot (step, step);

          contacts[shades[sample->neighbors[n]]] +=
              trust * (likeness + fabsf (likeness)) / 2;
        }
    }

  for (gint i = 0; i < count; i++)
    for (gint j = 0; j < i; j++)
      curves[j].contacts[i] = curves[i].contacts[j] += curves[j].contacts[i];
}

static void
trace_curve (Curve *curve)
{
  curve->n_points = 0;
  memset (curve->points, 0, sizeof curve->points);

  for (gint level = 0; level < N_LEVELS; level++)
    if (curve->sums[level][3] > curve->weight / 100)
      {
        Points      *points = &curve->points[curve->n_points / 4];
        gint         lane = curve->n_points++ % 4;
        DappleVector sum = curve->sums[level];

        points->lightness[lane] = sum[0] / sum[3];
        points->a[lane] = sum[1] / sum[3];
        points->b[lane] = sum[2] / sum[3];
        points->weight[lane] = sum[3];
        points->root[lane] = sqrtf (sum[3]);
      }
}

static inline DappleVector
get_lesser (DappleVector values, gfloat most)
{
  return most - dapple_vector_rectify (most - values);
}

static inline gfloat
add_lanes (DappleVector values)
{
  return (values[0] + values[1]) + (values[2] + values[3]);
}

/* The squares of how far four @points are from a tint. Dull colours show a
 * change of tint more than strong or dark ones do.
 */
static inline DappleVector
measure_tints (const Points *points, gfloat lightness, gfloat a, gfloat b)
{
  DappleVector shared = dapple_vector_rectify (points->a * a + points->b * b);
  DappleVector across = (points->a - a) * 1.3f, up = points->b - b, gain;

  for (gint i = 0; i < 4; i++)
    shared[i] = sqrtf (shared[i]);

  gain = get_lesser (points->lightness + lightness, 70) * (24.0f / 70) /
         (12 + 0.8f * shared);

  return (across * across + up * up) * gain * gain;
}

/* How far apart two curves run where their lightness is the same, or else where
 * they come closest to that. The root of the mean square lets a difference in
 * the light count, though all materials meet in the dark.
 */
static Gap
measure_gap (const Curve *one, const Curve *other)
{
  DappleVector squares = { 0 }, total = { 0 }, shared = { 0 };

  for (gint i = 0; i < one->n_points; i++)
    for (gint j = 0; 4 * j < other->n_points; j++)
      {
        const Points *own = &one->points[i / 4], *points = &other->points[j];
        DappleVector  step = points->lightness - own->lightness[i % 4];
        DappleVector  rise = 2 * dapple_vector_rectify (step) - step;
        DappleVector  nearness = 25 / (25 + rise * rise);
        DappleVector  weight = own->root[i % 4] * points->root * nearness *
                              nearness * nearness;
        DappleVector hole = dapple_vector_rectify (rise - LEVEL_SPAN) * 0.3f;

        squares += weight *
                   (hole * hole + measure_tints (points, own->lightness[i % 4],
                                                 own->a[i % 4], own->b[i % 4]));
        total += weight;
        shared += dapple_vector_choose (
            rise < LEVEL_SPAN / 2.0f,
            get_lesser (points->weight, own->weight[i % 4]),
            (DappleVector) { 0 });
      }

  return (
      Gap) { sqrtf (add_lanes (squares) / add_lanes (total)),
             MIN (add_lanes (shared) / MIN (one->weight, other->weight), 1) };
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

/* In a triangle of costs, where the row of a curve begins. */
static gint
get_row (gint number)
{
  return number * (number - 1) / 2;
}

static void
update_costs (Curve  *curves,
              gint    count,
              gint    number,
              gfloat  total,
              gfloat *costs)
{
  gboolean is_left = curves[number].weight > 0;

  if (is_left)
    trace_curve (&curves[number]);

  for (gint i = 0; i < count; i++)
    if (i != number)
      costs[get_row (MAX (i, number)) + MIN (i, number)] =
          is_left && curves[i].weight > 0 ?
              get_merge_cost (curves, i, number, total) :
              G_MAXFLOAT;
}

static void
merge_curves (Curve *curves, gint count, gint room, gfloat total)
{
  gfloat costs[N_SHADES * (N_SHADES - 1) / 2];

  for (gint i = 0; i < count; i++)
    update_costs (curves, i, i, total, costs);

  for (gint n_left = count; n_left > 1; n_left--)
    {
      gint   kept = dapple_find_least (costs, get_row (count)), gone = 1;
      gfloat least = costs[kept];

      for (; kept >= gone; gone++)
        kept -= gone;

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

      update_costs (curves, count, gone, total, costs);
      update_costs (curves, count, kept, total, costs);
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
  g_autofree guint8 *shades = g_malloc (samples->n_bins);
  gint               count = dapple_bins_cluster (samples, chosen, shades);
  g_autofree Curve  *curves = g_new0 (Curve, count + 1);
  g_autofree Bands  *bands = g_new0 (Bands, count);
  DappleRamps        found = { 0 };

  gather_curves (curves, count, samples, shades);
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
