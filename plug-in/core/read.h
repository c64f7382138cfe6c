/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How a pass reads a cell: as blocks, each with its threshold and with its
 * alpha cut or dithered. Blocks are numbered from the cell's origin.
 */

#pragma once

#include "core/patch.h"
#include "core/sheet.h"

typedef struct
{
  const DapplePlan  *plan;
  const DappleCell  *cell;
  const DappleViews *views;
} DappleReader;

/* What `alpha` comes to with such @views. */
DappleAlpha dapple_get_alpha_mode (const DapplePlan  *plan,
                                   const DappleViews *views);

/* The pixels of one block. */
static inline DappleRect
dapple_reader_get_block (const DappleReader *reader, gint column, gint row)
{
  return dapple_cell_get_pixels (reader->cell,
                                 (DappleRect) { column, row, 1, 1 });
}

/* Reads one row of @blocks. */
void dapple_reader_read_row (const DappleReader *reader,
                             DappleRect          blocks,
                             DapplePixel        *pixels,
                             guint16            *thresholds);

/* Cuts or dithers the alpha of pixels that went straight into an RGBA8 result.
 * @cuts is room for @count values. */
void dapple_reader_harden_rgba8 (const DappleReader *reader,
                                 gint                x,
                                 gint                y,
                                 gint                count,
                                 guint16            *cuts);

/* Reads the @wanted blocks, and as much of the plan's margin as is in the cell.
 */
DapplePatch dapple_reader_read_patch (const DappleReader *reader,
                                      DappleRect          wanted);
