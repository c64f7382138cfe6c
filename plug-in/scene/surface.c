/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/surface.h"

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

/* Returns FALSE for the background, where renderers leave zeros. */
static gboolean
read_xyz (const gfloat *rgba,
          DappleUpAxis  up_axis,
          gboolean      may_be_zero,
          DappleXyz    *xyz)
{
  *xyz = dapple_xyz_to_z_up ((DappleXyz) { rgba[0], rgba[1], rgba[2] },
                             up_axis);

  return rgba[3] != 0 && dapple_xyz_is_finite (*xyz) &&
         (may_be_zero || ! dapple_xyz_is_zero (*xyz));
}

static void
read_depth (DappleSurface *surface, const DappleGrid *grid)
{
  DappleRect         blocks = surface->blocks;
  g_autofree gfloat *samples = dapple_grid_read (grid, DAPPLE_MAP_DEPTH,
                                                 blocks);
  const gfloat      *rgba = samples;
  DappleHit         *hit = surface->hits;

  for (gint row = blocks.y; row < blocks.y + blocks.height; row++)
    for (gint column = blocks.x; column < blocks.x + blocks.width;
         column++, hit++, rgba += 4)
      {
        hit->is_background = rgba[3] == 0 ||
                             ! dapple_camera_unproject (
                                 grid->camera,
                                 dapple_grid_get_point (grid, column, row),
                                 rgba[0], &hit->position, &hit->distance);
        hit->position = dapple_xyz_to_z_up (hit->position,
                                            grid->options->up_axis);
      }
}

DappleSurface
dapple_surface_read (const DappleGrid *grid, DappleRect wanted)
{
  const DappleSceneOptions *options = grid->options;
  DappleRect                blocks = dapple_rect_intersect (
      wanted, dapple_cell_get_blocks (&grid->cell, grid->cell.rect));
  gsize         count = dapple_rect_get_area (blocks);
  DappleSurface surface = { blocks, g_new0 (DappleHit, count) };
  gboolean      has_depth = options->has_map[DAPPLE_MAP_DEPTH];

  if (has_depth)
    read_depth (&surface, grid);

  if (options->has_map[DAPPLE_MAP_POSITION])
    {
      g_autofree gfloat *samples = dapple_grid_read (grid, DAPPLE_MAP_POSITION,
                                                     blocks);

      for (gsize i = 0; i < count; i++)
        surface.hits[i].is_background |=
            ! read_xyz (samples + 4 * i, options->up_axis, has_depth,
                        &surface.hits[i].position);
    }

  if (options->has_map[DAPPLE_MAP_NORMAL])
    {
      g_autofree gfloat *samples = dapple_grid_read (grid, DAPPLE_MAP_NORMAL,
                                                     blocks);

      for (gsize i = 0; i < count; i++)
        surface.hits[i].is_background |= ! read_xyz (
            samples + 4 * i, options->up_axis, FALSE, &surface.hits[i].normal);
    }

  return surface;
}

void
dapple_surface_clear (DappleSurface *surface)
{
  g_clear_pointer (&surface->hits, g_free);
}

/* Of the steps to either side, the longer may be a leap to another object. */
DappleXyz
dapple_surface_get_step (const DappleSurface *surface,
                         gint                 column,
                         gint                 row,
                         gboolean             down)
{
  const DappleRect *blocks = &surface->blocks;
  const DappleHit  *hit = dapple_surface_at (surface, column, row);
  gint              place = down ? row - blocks->y : column - blocks->x;
  gint              count = down ? blocks->height : blocks->width;
  gssize            stride = down ? blocks->width : 1;
  DappleXyz         shortest = { 0 };
  gdouble           least = INFINITY;

  for (gint side = -1; side <= 1; side += 2)
    if (place + side >= 0 && place + side < count &&
        ! hit[side * stride].is_background)
      {
        DappleXyz step = dapple_xyz_move (hit[side * stride].position,
                                          hit->position, -1);
        gdouble   squared = dapple_xyz_dot (step, step);

        if (squared > 0 && squared < least)
          {
            shortest = dapple_xyz_scale (step, side);
            least = squared;
          }
      }

  return shortest;
}
