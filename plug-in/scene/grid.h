/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A frame as a grid of blocks, each of which takes one threshold, and the
 * passes read at those blocks. With `pixel-size` 1, a block is a pixel.
 */

#pragma once

#include "core/sheet.h"
#include "scene/camera.h"
#include "scene/map.h"

/* Each cell of a sprite sheet is a frame of its own. */
typedef struct
{
  DappleCell         cell;
  GeglBuffer *const *maps;
} DappleGrid;

/* The centre of the pixel that stands for a block. */
DappleFramePoint
dapple_grid_get_point (const DappleGrid *grid, gint column, gint row);

/* Four floats for each of the @blocks. Free them with g_free(). */
gfloat *
dapple_grid_read (const DappleGrid *grid, DappleMap map, DappleRect blocks);
