/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A frame as a grid of blocks, each of which takes one threshold, and the
 * passes read at those blocks. With `pixel-size` 1, a block is a pixel.
 */

#pragma once

#include "core/sheet.h"
#include "scene/camera.h"

/* Where the passes come from. @read gives part of a row as four raw floats for
 * each pixel, and is called from several threads.
 */
typedef struct
{
  void (*read) (gconstpointer data,
                DappleMap     map,
                gint          x,
                gint          y,
                gint          count,
                gfloat       *rgba);
  gconstpointer data;
} DappleMapReader;

/* Each cell of a sprite sheet is a frame of its own. */
typedef struct
{
  DappleCell      cell;
  gint            block_size;
  DappleMapReader reader;
} DappleGrid;

/* The blocks that some @pixels touch. */
DappleRect dapple_grid_get_blocks (const DappleGrid *grid, DappleRect pixels);

/* The pixels of some @blocks, cut to the frame. */
DappleRect dapple_grid_get_pixels (const DappleGrid *grid, DappleRect blocks);

/* The centre of the pixel that stands for a block. */
DappleFramePoint
dapple_grid_get_point (const DappleGrid *grid, gint column, gint row);

/* Four floats for each of the @blocks. Free them with g_free(). */
gfloat *
dapple_grid_read (const DappleGrid *grid, DappleMap map, DappleRect blocks);

/* Of two rectangles that overlap. */
static inline DappleRect
dapple_rect_intersect (DappleRect a, DappleRect b)
{
  gint x = MAX (a.x, b.x);
  gint y = MAX (a.y, b.y);

  return (DappleRect) { x, y, MIN (a.x + a.width, b.x + b.width) - x,
                        MIN (a.y + a.height, b.y + b.height) - y };
}

static inline DappleRect
dapple_rect_grow (DappleRect rect, gint margin)
{
  return (DappleRect) { rect.x - margin, rect.y - margin,
                        rect.width + 2 * margin, rect.height + 2 * margin };
}

static inline gsize
dapple_rect_get_area (DappleRect rect)
{
  return (gsize) rect.width * rect.height;
}

/* Where @x, @y is in an array that holds the rectangle row by row. */
static inline gsize
dapple_rect_get_place (DappleRect rect, gint x, gint y)
{
  return (gsize) (y - rect.y) * rect.width + (x - rect.x);
}
