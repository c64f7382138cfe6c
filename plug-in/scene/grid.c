/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/grid.h"

/* Passes cannot be averaged: between two objects there is nothing. */
static inline gint
get_sample_x (const DappleGrid *grid, gint column)
{
  const DappleRect *frame = &grid->cell.rect;
  gint              x = grid->cell.origin_x + column * grid->cell.block_size +
           grid->cell.block_size / 2;

  return CLAMP (x, frame->x, frame->x + frame->width - 1);
}

static inline gint
get_sample_y (const DappleGrid *grid, gint row)
{
  const DappleRect *frame = &grid->cell.rect;
  gint              y = grid->cell.origin_y + row * grid->cell.block_size +
           grid->cell.block_size / 2;

  return CLAMP (y, frame->y, frame->y + frame->height - 1);
}

DappleFramePoint
dapple_grid_get_point (const DappleGrid *grid, gint column, gint row)
{
  const DappleRect *frame = &grid->cell.rect;

  return (DappleFramePoint) { get_sample_x (grid, column) - frame->x + 0.5,
                              get_sample_y (grid, row) - frame->y + 0.5,
                              frame->width, frame->height };
}

gfloat *
dapple_grid_read (const DappleGrid *grid, DappleMap map, DappleRect blocks)
{
  gint left = get_sample_x (grid, blocks.x);
  gint count = get_sample_x (grid, blocks.x + blocks.width - 1) - left + 1;
  g_autofree gfloat *pixels = g_new (gfloat, 4 * (gsize) count);
  gfloat *samples = g_new (gfloat, 4 * dapple_rect_get_area (blocks));
  gfloat *next = samples;

  for (gint row = blocks.y; row < blocks.y + blocks.height; row++)
    {
      dapple_map_read (grid->maps[map], left, get_sample_y (grid, row), count,
                       pixels);

      for (gint column = blocks.x; column < blocks.x + blocks.width;
           column++, next += 4)
        memcpy (next, pixels + 4 * (gsize) (get_sample_x (grid, column) - left),
                4 * sizeof (gfloat));
    }

  return samples;
}
