/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A layer as a sheet of cells, each with its own start for the pattern, the
 * blocks and error diffusion. With no cell size, the layer is one cell.
 */

#pragma once

#include "core/plan.h"
#include "core/view.h"

typedef struct _DappleSheet DappleSheet;

typedef struct
{
  DappleRect rect;     /* cut to the layer */
  gint       origin_x; /* the pixel that gets the pattern's first threshold */
  gint       origin_y;
  gint       block_size; /* `pixel-size` */
} DappleCell;

/* What a pass over a sheet reads and writes. */
typedef struct
{
  /* Covers dapple_sheet_grow_for_blocks() of the result's rectangle. */
  DappleView source;

  /* In the source's format, or indexed. Indices hold no soft alpha, so they
   * treat `keep` as `threshold`. It may be the source itself if the plan
   * reaches no other pixels.
   */
  DappleView result;

  /* Optional, and not for indices. Pixels that it leaves out are copied from
   * the source. Partial coverage dissolves through the pattern.
   */
  DappleView selection;

  /* Optional, and as large as the source. It takes the pattern's place, and a
   * block gets the threshold of its first pixel.
   */
  DappleView thresholds;

  /* Optional, and as large as the source: see core/guide.h. */
  DappleView guide;
} DappleViews;

/* @corner_x and @corner_y are the anchor's corner, in the coordinates of the
 * layer's @bounds. The plan must outlive the sheet.
 */
DappleSheet *dapple_sheet_new (const DapplePlan *plan,
                               DappleRect        bounds,
                               gint              corner_x,
                               gint              corner_y);
void         dapple_sheet_free (DappleSheet *sheet);

/* For a @view that holds a @layer, and perhaps more of the canvas. */
DappleSheet *dapple_sheet_new_for_view (const DapplePlan *plan,
                                        const DappleView *view,
                                        DappleRect        layer);

const DapplePlan *dapple_sheet_get_plan (const DappleSheet *sheet);

/* With `anchor` `content`, a sheet must be shown all of a cell's pixels, in any
 * order, before that cell is dithered. Any other ignores them.
 */
void dapple_sheet_find_content (DappleSheet *sheet, const DappleView *view);

DappleCell dapple_sheet_get_cell (const DappleSheet *sheet, gint x, gint y);

/* The blocks that these @pixels touch, numbered from the cell's origin, and the
 * pixels of some @blocks.
 */
DappleRect dapple_cell_get_blocks (const DappleCell *cell, DappleRect pixels);
DappleRect dapple_cell_get_pixels (const DappleCell *cell, DappleRect blocks);

/* These three grow an @area of the layer: to whole cells; to the pixels that
 * must be dithered with it, because their error reaches it; and to the pixels
 * that its blocks and their margin may read.
 */
DappleRect dapple_sheet_grow_to_cells (const DappleSheet *sheet,
                                       DappleRect         area);
DappleRect dapple_sheet_grow_for_error (const DappleSheet *sheet,
                                        DappleRect         area);
DappleRect dapple_sheet_grow_for_blocks (const DappleSheet *sheet,
                                         DappleRect         area);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleSheet, dapple_sheet_free)
