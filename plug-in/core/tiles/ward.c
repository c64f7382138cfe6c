/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Ward's clustering: the merge that adds least to the squared error is next. */

#include "core/tiles/sketch.h"

typedef struct
{
  gint   partner;
  gfloat cost; /* never more than the truth, because merging only raises it */
  gint   age;  /* how many merges there had been when it was found */
  gint   last_merge;
} Link;

static void
find_partner (const DappleWardPoint *points,
              gint                   n_points,
              gint                   self,
              Link                  *link)
{
  const DappleWardPoint *a = &points[self];

  link->cost = G_MAXFLOAT;
  link->partner = self;

  for (gint i = 0; i < n_points; i++)
    {
      const DappleWardPoint *b = &points[i];
      gfloat                 factor, cost;

      if (b->leader != i || i == self || (a->is_pinned && b->is_pinned))
        continue;

      if (a->is_pinned || b->is_pinned)
        factor = a->is_pinned ? b->weight : a->weight;
      else
        factor = a->weight * b->weight / (a->weight + b->weight);

      cost = factor * dapple_sketch_distance2 (&a->sketch, &b->sketch,
                                               link->cost / factor * 1.01f);
      if (cost < link->cost)
        {
          link->cost = cost;
          link->partner = i;
        }
    }
}

static void
merge (DappleWardPoint *points, gint n_points, gint a, gint b)
{
  gboolean keeps_b = points[b].is_pinned ||
                     (! points[a].is_pinned &&
                      points[b].weight > points[a].weight);
  gint             stays = keeps_b ? b : a;
  gint             goes = keeps_b ? a : b;
  DappleWardPoint *leader = &points[stays];

  leader->weight += points[goes].weight;

  for (gint i = 0; ! leader->is_pinned && i < DAPPLE_N_CELLS; i++)
    leader->sketch.cells[i] +=
        (points[goes].sketch.cells[i] - leader->sketch.cells[i]) *
        (points[goes].weight / leader->weight);

  for (gint i = 0; i < n_points; i++)
    if (points[i].leader == goes)
      points[i].leader = stays;
}

void
dapple_ward_cluster (DappleWardPoint  *points,
                     gint              n_points,
                     gint              n_clusters,
                     const DappleStop *stop)
{
  g_autofree Link *links = g_new0 (Link, n_points);

  for (gint i = 0; i < n_points; i++)
    {
      points[i].leader = i;
      links[i] = (Link) { .partner = i, .cost = -1, .age = -1 };
    }

  /* A link is looked at again only when it seems to be the cheapest. */
  for (gint n_merges = 0;
       n_merges < n_points - n_clusters && ! dapple_stop_is_set (stop);)
    {
      gint  best = -1;
      Link *link;

      for (gint i = 0; i < n_points; i++)
        if (points[i].leader == i &&
            (best < 0 || links[i].cost < links[best].cost))
          best = i;

      link = &links[best];

      if (link->age < MAX (link->last_merge, links[link->partner].last_merge))
        {
          find_partner (points, n_points, best, link);
          link->age = n_merges;
        }
      else
        {
          merge (points, n_points, best, link->partner);
          link->last_merge = links[link->partner].last_merge = ++n_merges;
        }
    }
}
