/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Agglomerative clustering, twice over.
 *
 * Samples fall into the boxes of a fixed grid, which Ward's method merges into
 * a few dozen shades. Shades then merge into curves of tint over lightness: the
 * nearer two curves run, and the more often their pixels meet with no edge
 * between them, the sooner. Nothing is drawn by lot, and a few changed pixels
 * only change a few weights.
 */

#include "core/sprite/materials.h"

#include "core/sprite/matcher.h"

#define BOX_LIGHTNESS 6
#define BOX_TINT      3
#define N_LEVELS      (100 / BOX_LIGHTNESS + 1)
#define N_TINTS       (2 * 33 / BOX_TINT + 1)
#define N_BOXES       (N_LEVELS * N_TINTS * N_TINTS)

/* Shades stop merging at this cost, unless there are too many. */
#define SHADE_COST 0.7f
#define N_SHADES   96

/* Curves that are further apart than this are two materials. */
#define APART 3.6f

/* Neighbours that differ by less than this have no edge between them. */
#define SMOOTH 8.0f

/* The lightness from one of a material's listed colours to the next. */
#define COLOR_SPACING 9

typedef struct
{
  DappleVector mean;
  gfloat       weight; /* 0 once it is merged */
  gint         parent;
  gint         nearest;
  gfloat       cost; /* of merging with that */
} Cluster;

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

DappleSamples *
dapple_samples_select (const DappleSampler *sampler,
                       DappleSampleFilter   filter,
                       gconstpointer        data)
{
  DappleSamples      *chosen = g_ptr_array_new ();
  gint                count = 0;
  const DappleSample *samples =
      sampler ? dapple_sampler_get_samples (sampler, &count) : NULL;

  for (gint i = 0; i < count; i++)
    if (! filter || filter (&samples[i], data))
      g_ptr_array_add (chosen, (gpointer) &samples[i]);

  return chosen;
}

static gint
get_box (DappleVector shade)
{
  gint   n_tints = N_TINTS;
  gfloat middle = (gfloat) n_tints / 2;
  gint   u = (gint) (shade[1] / BOX_TINT + middle);
  gint   v = (gint) (shade[2] / BOX_TINT + middle);

  return ((gint) (shade[0] / BOX_LIGHTNESS) * N_TINTS +
          CLAMP (u, 0, N_TINTS - 1)) *
             N_TINTS +
         CLAMP (v, 0, N_TINTS - 1);
}

/* Lightness counts for less, since a curve takes it in anyway. Weights count by
 * their roots, so that a small jewel outlasts the shades of a large cloak.
 */
static void
find_nearest (Cluster *clusters, const gint *left, gint n_left, gint number)
{
  const DappleVector scale = { 0.45f, 1, 1, 0 };
  const Cluster      own = clusters[number];
  gfloat             least = G_MAXFLOAT;
  gint               nearest = number;

  /* Four at a time, the last of them repeated if need be. */
  for (gint first = 0; first < n_left; first += 4)
    {
      const Cluster *a = &clusters[left[first]],
                    *b = &clusters[left[MIN (first + 1, n_left - 1)]],
                    *c = &clusters[left[MIN (first + 2, n_left - 1)]],
                    *d = &clusters[left[MIN (first + 3, n_left - 1)]];
      DappleVector weights = { a->weight, b->weight, c->weight, d->weight };
      DappleVector shares = own.weight * weights / (own.weight + weights);
      DappleVector steps[4] = { (a->mean - own.mean) * scale,
                                (b->mean - own.mean) * scale,
                                (c->mean - own.mean) * scale,
                                (d->mean - own.mean) * scale };
      DappleVector costs =
          dapple_vectors_get_lengths2 (steps) *
          (DappleVector) { sqrtf (shares[0]), sqrtf (shares[1]),
                           sqrtf (shares[2]), sqrtf (shares[3]) };

      for (gint i = 0; i < 4; i++)
        if (G_UNLIKELY (costs[i] < least) && first + i < n_left &&
            left[first + i] != number)
          {
            least = costs[i];
            nearest = left[first + i];
          }
    }

  clusters[number].cost = least;
  clusters[number].nearest = nearest;
}

static void
merge_clusters (Cluster *clusters, gint count, gfloat total)
{
  g_autofree gint *left = g_new (gint, count); /* those not yet merged */

  for (gint i = 0; i < count; i++)
    left[i] = i;
  for (gint i = 0; i < count; i++)
    find_nearest (clusters, left, count, i);

  while (count > 1)
    {
      gint     place = 0, gone, kept;
      Cluster *from, *to;

      for (gint i = 1; i < count; i++)
        if (clusters[left[i]].cost < clusters[left[place]].cost)
          place = i;

      gone = left[place];
      from = &clusters[gone];
      if (count <= N_SHADES && from->cost > SHADE_COST * sqrtf (total))
        return;

      kept = from->parent = from->nearest;
      to = &clusters[kept];
      to->weight += from->weight;
      to->mean += (from->mean - to->mean) * (from->weight / to->weight);
      from->weight = 0;
      count--;
      memmove (left + place, left + place + 1, (count - place) * sizeof (gint));

      for (gint i = 0; i < count; i++)
        if (left[i] == kept || clusters[left[i]].nearest == gone ||
            clusters[left[i]].nearest == kept)
          find_nearest (clusters, left, count, left[i]);
    }
}

/* Gives each box the number of its shade, or -1. Returns how many there are. */
static gint
find_shades (const DappleSamples *samples, gfloat total, gint *shade_of_box)
{
  g_autofree Cluster *clusters = g_new0 (Cluster, MIN (samples->len, N_BOXES));
  gint                count = 0, n_shades = 0;

  memset (shade_of_box, -1, sizeof (gint[N_BOXES]));

  for (guint i = 0; i < samples->len; i++)
    {
      const DappleSample *sample = samples->pdata[i];
      gint               *number = &shade_of_box[get_box (sample->shade)];
      gfloat              trust = dapple_sample_get_trust (sample);
      Cluster            *cluster;

      if (*number < 0)
        *number = count++;

      cluster = &clusters[*number];
      cluster->weight += trust;
      cluster->mean += (sample->shade - cluster->mean) *
                       (trust / cluster->weight);
    }

  merge_clusters (clusters, count, total);

  for (gint i = 0; i < count; i++)
    if (clusters[i].weight > 0)
      clusters[i].parent = n_shades++;

  for (gint box = 0; box < N_BOXES; box++)
    if (shade_of_box[box] >= 0)
      {
        const Cluster *cluster = &clusters[shade_of_box[box]];

        while (cluster->weight == 0)
          cluster = &clusters[cluster->parent];
        shade_of_box[box] = cluster->parent;
      }

  return n_shades;
}

static void
gather_curves (Curve               *curves,
               const DappleSamples *samples,
               const gint          *shade_of_box)
{
  for (guint i = 0; i < samples->len; i++)
    {
      const DappleSample *sample = samples->pdata[i];
      gint                own = shade_of_box[get_box (sample->shade)];
      gfloat              trust = dapple_sample_get_trust (sample);

      curves[own].weight += trust;
      curves[own].sums[(gint) (sample->shade[0] / BOX_LIGHTNESS)] +=
          (sample->shade + (DappleVector) { 0, 0, 0, 1 }) * trust;

      for (gint n = 0; n < DAPPLE_N_TOUCHING; n++)
        {
          gint         other = shade_of_box[get_box (sample->neighbors[n])];
          DappleVector step = (sample->shade - sample->neighbors[n]) *
                              (DappleVector) { 0.6f, 1, 1, 0 };
          gfloat contact =
              trust * (1 - dapple_vector_dot (step, step) / (SMOOTH * SMOOTH));

          if (other >= 0 && contact > 0)
            {
              curves[own].contacts[other] += contact;
              curves[other].contacts[own] += contact;
            }
        }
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
        gfloat hole = MAX (rise - BOX_LIGHTNESS, 0) * 0.3f;

        squares += weight * (tint * tint + hole * hole);
        total += weight;
        if (rise < BOX_LIGHTNESS / 2.0f)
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

/* A round of k-means, with curves for means: each sample goes to the nearest of
 * the materials from @first on, and they are fitted again.
 */
static void
refine (DappleRamps *ramps, gint first, const DappleSamples *samples)
{
  DappleRamps               own = { .count = ramps->count - first };
  g_autofree DappleMatcher *matcher = NULL;
  DappleSamples            *members[DAPPLE_MAX_SPRITE_MATERIALS];

  memcpy (own.materials, ramps->materials + first,
          own.count * sizeof (DappleSpriteMaterial));
  matcher = dapple_matcher_new (&own);

  for (gint i = 0; i < DAPPLE_MAX_SPRITE_MATERIALS; i++)
    members[i] = g_ptr_array_new ();

  for (guint i = 0; i < samples->len; i++)
    {
      DappleVector shade = ((const DappleSample *) samples->pdata[i])->shade;
      gint         nearest = dapple_matcher_find (matcher, shade);

      if (dapple_matcher_resembles (matcher, shade, nearest))
        g_ptr_array_add (members[nearest], samples->pdata[i]);
    }

  /* So that there is always one more than before. */
  if (members[0]->len == 0)
    g_ptr_array_extend (members[0], (GPtrArray *) samples, NULL, NULL);

  ramps->count = first;
  for (gint i = 0; i < DAPPLE_MAX_SPRITE_MATERIALS; i++)
    {
      if (members[i]->len > 0)
        dapple_sprite_material_fit (&ramps->materials[ramps->count++],
                                    members[i]);
      g_ptr_array_unref (members[i]);
    }
}

void
dapple_ramps_add_materials (DappleRamps         *ramps,
                            const DappleSamples *samples,
                            gfloat               total)
{
  g_autofree gint  *shade_of_box = g_new (gint, N_BOXES);
  g_autofree Curve *curves = g_new0 (Curve, N_SHADES);
  gint              count = find_shades (samples, total, shade_of_box);
  gint              first = ramps->count;
  DappleSamples    *members[N_SHADES];

  gather_curves (curves, samples, shade_of_box);
  merge_curves (
      curves, count,
      MIN (DAPPLE_MAX_SPRITE_MATERIALS - first, DAPPLE_USUAL_MAX_MATERIALS),
      total);

  for (gint i = 0; i < N_SHADES; i++)
    members[i] = g_ptr_array_new ();

  for (guint i = 0; i < samples->len; i++)
    {
      gint own = shade_of_box[get_box (
          ((const DappleSample *) samples->pdata[i])->shade)];

      while (curves[own].weight == 0)
        own = curves[own].parent;
      g_ptr_array_add (members[own], samples->pdata[i]);
    }

  /* The largest comes first. */
  while (ramps->count < DAPPLE_MAX_SPRITE_MATERIALS)
    {
      gint largest = 0;

      for (gint i = 1; i < count; i++)
        if (curves[i].weight > curves[largest].weight)
          largest = i;

      if (curves[largest].weight == 0)
        break;

      curves[largest].weight = 0;
      ramps->materials[ramps->count] =
          (DappleSpriteMaterial) { .strength = DAPPLE_COMMON_STRENGTH };
      dapple_sprite_material_fit (&ramps->materials[ramps->count++],
                                  members[largest]);
    }

  for (gint i = 0; i < N_SHADES; i++)
    g_ptr_array_unref (members[i]);

  for (gint round = 0; round < 4; round++)
    refine (ramps, first, samples);
}

/* The mean colour of each fixed band of lightness, so that a change in one band
 * moves no other. A band with next to nothing in it is left out.
 */
void
dapple_sprite_material_fit (DappleSpriteMaterial *material,
                            const DappleSamples  *samples)
{
  DappleVector sums[100 / COLOR_SPACING + 1] = { 0 };
  gfloat       total = 0;

  for (guint i = 0; i < samples->len; i++)
    {
      const DappleSample *sample = samples->pdata[i];
      DappleColor         color = sample->color;

      sums[(gint) (sample->shade[0] / COLOR_SPACING)] +=
          (DappleVector) { color.r, color.g, color.b, 1 } *
          dapple_sample_get_trust (sample);
      total += dapple_sample_get_trust (sample);
    }

  material->n_colors = 0;
  memset (material->parts, 0, sizeof material->parts);
  for (gsize i = 0; i < G_N_ELEMENTS (sums); i++)
    if (sums[i][3] > total * 0.01f)
      {
        DappleVector mean = sums[i] / sums[i][3] + 0.5f;

        material->colors[material->n_colors++] = (DappleColor) {
          (guint8) mean[0], (guint8) mean[1], (guint8) mean[2]
        };
      }

  dapple_sprite_material_sort (material);
}
