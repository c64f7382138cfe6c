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
 *
 * It has @width by @height cells, which takes less evidence, or with zeros any
 * number.
 */
DappleGrid *dapple_grid_find (const DappleView *layers,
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

/* Fills the @results, which are RGBA8 and of the grid's size, one for each of
 * the @layers. They get the same colours, which are the @palette's if that is
 * what they seem to be drawn in.
 */
void dapple_grid_restore (const DappleGrid    *grid,
                          const DappleView    *layers,
                          gint                 n_layers,
                          const DapplePalette *palette,
                          const DappleView    *results);

/* Fills @result with the pixel at the centre of each cell. */
void dapple_grid_pick (const DappleGrid *grid,
                       const DappleView *layer,
                       const DappleView *result);

void dapple_grid_free (DappleGrid *grid);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleGrid, dapple_grid_free)
