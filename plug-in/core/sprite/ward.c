/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/ward.h"

/* The first clusters are the boxes of a fixed grid. */
#define BOX_LIGHTNESS 6
#define BOX_TINT      3
#define N_TINTS       (2 * 33 / BOX_TINT + 1)
#define N_BOXES       ((100 / BOX_LIGHTNESS + 1) * N_TINTS * N_TINTS)

/* Merging stops at this cost, unless there are too many clusters. */
#define MOST_COST 0.7f

/* Lightness counts for less, since a material's curve takes it in anyway. */
#define SCALE ((DappleVector) { 0.45f, 1, 1, 0 })

/* Those that are left, in an array for each field so that loops over them are
 * vector code.
 */
typedef struct
{
  gint    count;
  gfloat *means[3];
  gfloat *inverses; /* of their weights */
  gfloat *costs; /* the least of merging each; after a merge, maybe too low */
  gfloat *trials;
  gint   *names; /* the numbers that they began with */
} Clusters;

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

/* Ward's cost has the square of the distance. With its fourth power, a small
 * jewel outlasts the shades of a large cloak.
 */
static gint
find_nearest (Clusters *clusters, gint own)
{
  const gfloat *l = clusters->means[0], *a = clusters->means[1],
               *b = clusters->means[2];
  const gfloat *inverses = clusters->inverses;
  gfloat *restrict trials = clusters->trials;
  gint nearest;

  for (gint i = 0; i < clusters->count; i++)
    {
      gfloat distance2 = (l[i] - l[own]) * (l[i] - l[own]) +
                         (a[i] - a[own]) * (a[i] - a[own]) +
                         (b[i] - b[own]) * (b[i] - b[own]);

      trials[i] = distance2 * distance2 / (inverses[i] + inverses[own]);
    }

  trials[own] = G_MAXFLOAT;
  nearest = dapple_find_least (trials, clusters->count);
  clusters->costs[own] = trials[nearest];

  return nearest;
}

static void
merge (Clusters *clusters, gint gone, gint kept)
{
  gfloat *inverses = clusters->inverses;
  gfloat  share = inverses[kept] / (inverses[kept] + inverses[gone]);
  gint    last = --clusters->count;

  for (gint lane = 0; lane < 3; lane++)
    {
      gfloat *means = clusters->means[lane];

      means[kept] += (means[gone] - means[kept]) * share;
      means[gone] = means[last];
    }

  inverses[kept] = inverses[gone] * share;
  inverses[gone] = inverses[last];
  clusters->costs[gone] = clusters->costs[last];
  clusters->names[gone] = clusters->names[last];
}

/* A cost is worked out anew only when it seems to be the least. */
static void
merge_all (Clusters *clusters, gfloat most_cost, gint *parents)
{
  for (gint i = 0; i < clusters->count; i++)
    find_nearest (clusters, i);

  while (clusters->count > 1)
    {
      gint   gone = dapple_find_least (clusters->costs, clusters->count);
      gfloat hoped = clusters->costs[gone];
      gint   kept = find_nearest (clusters, gone);

      if (clusters->costs[gone] > hoped)
        continue;
      if (clusters->count <= DAPPLE_MAX_CLUSTERS && hoped > most_cost)
        return;

      parents[clusters->names[gone]] = clusters->names[kept];
      merge (clusters, gone, kept);
    }
}

gint
dapple_bins_cluster (const DappleSamples *samples,
                     const DappleBins    *chosen,
                     guint8              *numbers)
{
  gsize                    room = chosen->len;
  g_autofree guint16      *boxes = g_new0 (guint16, N_BOXES);
  g_autofree DappleVector *sums = g_new0 (DappleVector, room);
  g_autofree gfloat       *fields = g_new (gfloat, 6 * room);
  g_autofree gint         *names = g_new (gint, room);
  g_autofree gint         *parents = g_new (gint, room);
  Clusters                 clusters = { 0,
                                        { fields, fields + room, fields + 2 * room },
                                        fields + 3 * room,
                                        fields + 4 * room,
                                        fields + 5 * room,
                                        names };

  for (guint i = 0; i < chosen->len; i++)
    {
      const DappleBin *bin = chosen->pdata[i];
      guint16         *box = &boxes[get_box (bin->shade)];

      if (! *box)
        *box = (guint16) ++clusters.count;

      sums[*box - 1] += (bin->shade * SCALE + (DappleVector) { 0, 0, 0, 1 }) *
                        bin->trust;
    }

  for (gint i = 0; i < clusters.count; i++)
    {
      names[i] = i;
      clusters.inverses[i] = 1 / sums[i][3];
      for (gint lane = 0; lane < 3; lane++)
        clusters.means[lane][i] = sums[i][lane] / sums[i][3];
    }

  merge_all (&clusters, MOST_COST * MOST_COST * samples->trust, parents);

  for (gint i = 0; i < clusters.count; i++)
    parents[names[i]] = -1 - i;

  memset (numbers, clusters.count, samples->n_bins);

  for (guint i = 0; i < chosen->len; i++)
    {
      const DappleBin *bin = chosen->pdata[i];
      gint             name = boxes[get_box (bin->shade)] - 1;

      while (name >= 0)
        name = parents[name];

      numbers[bin - samples->bins] = (guint8) (-1 - name);
    }

  return clusters.count;
}
