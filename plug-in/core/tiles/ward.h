/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Ward's clustering: the merge that adds least to the squared error is next. */

#pragma once

#include "core/stop.h"
#include "core/vector.h"

/* A tile from afar: a colour and an alpha for each 2x2 cell. */
#define DAPPLE_CELLS_ACROSS 4
#define DAPPLE_N_CELLS      16

typedef struct
{
  DappleVector cells[DAPPLE_N_CELLS];
} DappleSketch;

/* The square of the distance, or anything from @bound up if it is that far. */
static inline gfloat
dapple_sketch_distance2 (const DappleSketch *a,
                         const DappleSketch *b,
                         gfloat              bound)
{
  gfloat total = 0;

  for (gint row = 0; row < DAPPLE_N_CELLS && total < bound;
       row += DAPPLE_CELLS_ACROSS)
    {
      DappleVector sum = { 0 };

      for (gint i = row; i < row + DAPPLE_CELLS_ACROSS; i++)
        sum += (a->cells[i] - b->cells[i]) * (a->cells[i] - b->cells[i]);

      total += sum[0] + sum[1] + sum[2] + sum[3];
    }

  return total;
}

typedef struct
{
  DappleSketch sketch;
  gfloat       weight;
  gboolean     is_pinned; /* it never moves, nor joins another that is */
  gint         leader;    /* the point that stands for its cluster */
} DappleWardPoint;

/* Sets the leaders, and spoils the sketches and weights. No more than
 * @n_clusters of the points may be pinned. It gives up if @stop is set.
 */
void dapple_ward_cluster (DappleWardPoint  *points,
                          gint              n_points,
                          gint              n_clusters,
                          const DappleStop *stop);
