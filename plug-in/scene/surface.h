/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the position, normal and depth passes say is seen at each block. */

#pragma once

#include "scene/grid.h"

typedef struct
{
  DappleXyz position;
  DappleXyz normal; /* zero without a normal pass */
  gdouble   distance;
  gboolean  is_background;
} DappleHit;

/* Declare one with g_auto(). */
typedef struct
{
  DappleRect blocks;
  DappleHit *hits;
} DappleSurface;

/* Reads those of the @blocks that lie in the frame. */
DappleSurface dapple_surface_read (const DappleGrid         *grid,
                                   DappleRect                blocks,
                                   const DappleSceneOptions *options,
                                   const DappleCamera       *camera);
void          dapple_surface_clear (DappleSurface *surface);

static inline const DappleHit *
dapple_surface_at (const DappleSurface *surface, gint column, gint row)
{
  return &surface->hits[dapple_rect_get_place (surface->blocks, column, row)];
}

/* How far the surface moves from a block to the next one across, or down. */
DappleXyz dapple_surface_get_step (const DappleSurface *surface,
                                   gint                 column,
                                   gint                 row,
                                   gboolean             down);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleSurface, dapple_surface_clear)
