/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* How a pass reads a cell: as blocks, each with its threshold and with its
 * alpha cut or dithered. Blocks are numbered from the cell's origin.
 */

#pragma once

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

void dapple_patch_clear (DapplePatch *patch);

/* Fills in a value for each block of a whole cell. They start as zeros. */
typedef void (*DappleCellFunc) (const DapplePlan *plan,
                                DapplePatch      *cell,
                                DappleRgba       *values);

/* Reads the source as a pass over the @layer would, and returns an RGBA8 view
 * in which each pixel has its block's value.
 */
DappleView dapple_read_cells (const DappleSettings  *settings,
                              const DappleResources *resources,
                              const DappleViews     *views,
                              DappleRect             layer,
                              DappleCellFunc         func);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DapplePatch, dapple_patch_clear)
