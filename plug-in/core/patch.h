/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Part of one cell with a margin round it, for the steps that read a pixel's
 * neighbours. With `pixel-size`, each of its pixels is a block.
 */

#pragma once

#include "core/pattern/diffusion.h"
#include "core/view.h"

/* The arrays have a value for each pixel, row after row. Nothing lies beyond
 * the rectangle: either the cell ends there, or it is too far off to matter.
 */
typedef struct
{
  DappleRect   rect;   /* in the pattern's coordinates */
  DappleRect   wanted; /* the part that is not margin */
  DapplePixel *pixels;
  guint16     *thresholds;
  guint16     *indices; /* DAPPLE_UNDECIDED until a step chooses */

  /* NULL with no guide. Otherwise the RGBA8 word that it paints there, or 0. */
  guint32 *guide;
} DapplePatch;

/* Its arrays are not filled. Declare a patch with g_auto(). */
DapplePatch dapple_patch_new (DappleRect rect, DappleRect wanted);
void        dapple_patch_clear (DapplePatch *patch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DapplePatch, dapple_patch_clear)
