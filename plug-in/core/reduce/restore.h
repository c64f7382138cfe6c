/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading enlarged pixel art back from its grid, in flat colours. */

#pragma once

#include "core/reduce/grid.h"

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
