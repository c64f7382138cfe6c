/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A frame as a grid of blocks, each of which takes one threshold, and what the
 * passes say is seen at them. With `pixel-size` 1, a block is a pixel.
 */

#pragma once

#include "core/sheet.h"
#include "scene/camera.h"
#include "scene/map.h"

/* Each cell of a sprite sheet is a frame of its own. */
typedef struct
{
  DappleCell                cell;
  GeglBuffer *const        *maps;
  const DappleSceneOptions *options;
  const DappleCamera       *camera;
} DappleGrid;

/* The centre of the pixel that stands for a block. */
DappleFramePoint
dapple_grid_get_point (const DappleGrid *grid, gint column, gint row);

/* Four floats for each of the @blocks. Free them with g_free(). */
gfloat *
dapple_grid_read (const DappleGrid *grid, DappleMap map, DappleRect blocks);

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
DappleSurface dapple_surface_read (const DappleGrid *grid, DappleRect blocks);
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
