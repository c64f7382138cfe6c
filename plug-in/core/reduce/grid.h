/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding the grid of pixel art that was enlarged, and since then perhaps
 * blurred, compressed or drawn again with cells of uneven sizes.
 */

#pragma once

#include "core/view.h"

typedef struct
{
  gint width, height; /* in cells, which are the art's own pixels */

  /*< private >*/
  GArray  *lines[2]; /* across and down: the cells' borders, as gdouble */
  gdouble  edge_width;
  gdouble  fit; /* of the edges to the lines, as those were first laid */
  gboolean is_lossless;
} DappleGrid;

/* The grid that all the @layers share, or NULL if they have none. They lie on a
 * @canvas that starts at 0, 0. It reads only some of their rows and columns.
 */
DappleGrid *
dapple_grid_find (const DappleView *layers, gint n_layers, DappleRect canvas);

/* The same for a known number of cells, which takes less evidence. */
DappleGrid *dapple_grid_fit (const DappleView *layers,
                             gint              n_layers,
                             DappleRect        canvas,
                             gint              width,
                             gint              height);

/* A far quicker look, which rules out most pictures that have no even grid of
 * that many cells.
 */
gboolean dapple_grid_may_be_even (const DappleView *layers,
                                  gint              n_layers,
                                  DappleRect        canvas,
                                  gint              width,
                                  gint              height);

void dapple_grid_free (DappleGrid *grid);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleGrid, dapple_grid_free)
