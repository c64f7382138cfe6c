/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/projection.h"

/* Artists like round numbers, which would put pixels right on the borders of
 * cells and slopes right between two planes. Rounding errors would decide
 * there, so the borders are moved by a little.
 */
#define CELL_NUDGE 0.0137
#define PLANE_BIAS 1.02

#define MIN_CELLS_PER_BLOCK 0.45
#define MAX_CUTS            64

/* Cells are numbered modulo this. */
#define MAX_CELL (1 << 30)

enum
{
  FACE_X = DAPPLE_FACE_SCREEN + 1,
  FACE_Y,
  FACE_Z,
};

/* A place in the pattern, in cells. */
typedef struct
{
  gdouble u, v;
  guint16 face;
} Place;

static guint16
choose_face (DappleXyz normal)
{
  gdouble x = fabs (normal.x);
  gdouble y = fabs (normal.y) * PLANE_BIAS;
  gdouble z = fabs (normal.z) * (PLANE_BIAS * PLANE_BIAS);

  return z >= x && z >= y ? FACE_Z : y >= x ? FACE_Y : FACE_X;
}

/* The pattern stands upright on walls. */
static Place
flatten (DappleXyz a, guint16 face)
{
  return (Place) { face == FACE_X ? a.y : a.x, face == FACE_Z ? -a.y : -a.z,
                   face };
}

/* The power of two that brings @size to between 0.7 and 1.4. While it stays
 * the same, the dots keep their places.
 */
static gdouble
get_factor (gdouble size)
{
  gint exponent;

  frexp (size * G_SQRT2, &exponent);

  return ldexp (1, 1 - exponent);
}

/* Makes a cell about a block wide, given the steps from block to block. */
static Place
fit_to_blocks (Place place, Place across, Place down)
{
  gdouble per_u = get_factor (sqrt (across.u * across.u + down.u * down.u));
  gdouble per_v = get_factor (sqrt (across.v * across.v + down.v * down.v));
  gdouble cells_per_block = fabs (across.u * down.v - down.u * across.v) *
                            per_u * per_v;

  /* Seen at a glancing angle, cells are streaks, and have to be cut up. */
  if (cells_per_block < MIN_CELLS_PER_BLOCK)
    per_u *= get_factor (MAX (cells_per_block / (MIN_CELLS_PER_BLOCK * G_SQRT2),
                              1.0 / MAX_CUTS));

  return (Place) { place.u * per_u, place.v * per_v, place.face };
}

/* The block lies @past_x and @past_y beyond the one at @column and @row. */
static Place
project_on_planes (const DappleSurface *surface,
                   gint                 column,
                   gint                 row,
                   gint                 past_x,
                   gint                 past_y,
                   gdouble              scale)
{
  const DappleHit *hit = dapple_surface_at (surface, column, row);
  DappleXyz across = dapple_surface_get_step (surface, column, row, FALSE);
  DappleXyz down = dapple_surface_get_step (surface, column, row, TRUE);
  DappleXyz normal = hit->normal;
  Place     place;

  /* A wire is taken to be as thick as its steps are long. */
  if (dapple_xyz_is_zero (normal) &&
      dapple_xyz_is_zero (normal = dapple_xyz_cross (across, down)))
    {
      DappleXyz along = dapple_xyz_move (across, down, 1);

      normal = fabs (along.z) > fabs (along.x) + fabs (along.y) ?
                   (DappleXyz) { 0, 1, 0 } :
                   (DappleXyz) { 0, 0, 1 };
    }

  place =
      flatten (dapple_xyz_move (dapple_xyz_move (hit->position, across, past_x),
                                down, past_y),
               choose_face (normal));

  if (scale > 0)
    return (Place) { place.u / scale, place.v / scale, place.face };

  return fit_to_blocks (place, flatten (across, place.face),
                        flatten (down, place.face));
}

/* Latitude and longitude keep rows level and have one seam. Above and below 45
 * degrees they would crowd, so the poles get flat caps.
 */
static Place
project_on_sphere (DappleXyz direction, gdouble scale)
{
  if (fabs (direction.z) > G_SQRT2 / 2)
    return (Place) { direction.x / scale, -direction.y / scale, FACE_Z };

  return (Place) { atan2 (direction.x, direction.y) / scale,
                   -asin (direction.z) / scale, FACE_Y };
}

/* The angle of a block on the camera's axis. It does not change as the camera
 * turns, which a scale for each block would.
 */
static gdouble
get_block_angle (const DappleGrid *grid)
{
  gint width = grid->cell.rect.width;

  if (! grid->camera->has_matrix)
    width = MAX (width, grid->cell.rect.height);

  return dapple_xyz_length (grid->camera->directions.right) * 2 *
         grid->cell.block_size / width;
}

static gint
get_cell (gdouble place)
{
  gdouble cell = floor (place + CELL_NUDGE);

  if (fabs (cell) < MAX_CELL)
    return (gint) cell;

  return isfinite (cell) ? (gint) fmod (cell, MAX_CELL) : 0;
}

DappleSpots
dapple_project (const DappleGrid    *grid,
                DappleRect           blocks,
                const DappleSurface *surface)
{
  const DappleSceneOptions *options = grid->options;
  gsize                     count = dapple_rect_get_area (blocks);
  DappleSpots       spots = { blocks, g_new (gint, count), g_new (gint, count),
                              g_new (guint16, count) };
  const DappleRect *known = &surface->blocks;
  gdouble           angle = options->world_scale > 0 ? options->world_scale :
                                                       get_block_angle (grid);
  gsize             i = 0;

  for (gint y = blocks.y; y < blocks.y + blocks.height; y++)
    for (gint x = blocks.x; x < blocks.x + blocks.width; x++, i++)
      {
        gint  column = CLAMP (x, known->x, known->x + known->width - 1);
        gint  row = CLAMP (y, known->y, known->y + known->height - 1);
        Place place;

        if (options->projection == DAPPLE_PROJECTION_SCREEN ||
            dapple_surface_at (surface, column, row)->is_background)
          {
            place = (Place) { x, y, DAPPLE_FACE_SCREEN };
          }
        else if (options->projection == DAPPLE_PROJECTION_TRIPLANAR)
          {
            place = project_on_planes (surface, column, row, x - column,
                                       y - row, options->world_scale);
          }
        else
          {
            DappleFramePoint point = dapple_grid_get_point (grid, column, row);

            point.x += (x - column) * grid->cell.block_size;
            point.y += (y - row) * grid->cell.block_size;
            place = project_on_sphere (
                dapple_xyz_to_z_up (
                    dapple_camera_get_direction (grid->camera, point),
                    options->up_axis),
                angle);
          }

        spots.columns[i] = get_cell (place.u);
        spots.rows[i] = get_cell (place.v);
        spots.faces[i] = place.face;
      }

  return spots;
}

void
dapple_spots_clear (DappleSpots *spots)
{
  g_clear_pointer (&spots->columns, g_free);
  g_clear_pointer (&spots->rows, g_free);
  g_clear_pointer (&spots->faces, g_free);
}
