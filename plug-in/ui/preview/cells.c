/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/preview/cells.h"

#include "ui/preview/view-options.h"

/* In screen pixels. Closer lines would hide the picture. */
#define MIN_GAP 8

/* How many empty cells are passed over before one is shown after all. */
#define MAX_SKIPPED 1024

typedef struct
{
  GeglRectangle bounds;
  gint x, y; /* of the first cell, which may start before the picture */
  gint width, height;
  gint n_columns, n_rows;
} Grid;

static Grid
get_grid (const DappleModel *model)
{
  const DappleOutcome *outcome = model->painter->result.outcome;
  Grid                 grid = { .bounds = model->painter->source.bounds };

  grid.width = outcome ? outcome->prepared.cell_width :
                         model->settings.cell_width;
  grid.height = outcome ? outcome->prepared.cell_height :
                          model->settings.cell_height;

  if (grid.width)
    grid.x = -dapple_wrap (-model->painter->source.corner_x, grid.width);
  if (grid.height)
    grid.y = -dapple_wrap (-model->painter->source.corner_y, grid.height);

  grid.width = grid.width ? grid.width : grid.bounds.width;
  grid.height = grid.height ? grid.height : grid.bounds.height;
  grid.n_columns = (grid.bounds.width - grid.x + grid.width - 1) / grid.width;
  grid.n_rows = (grid.bounds.height - grid.y + grid.height - 1) / grid.height;

  return grid;
}

gint
dapple_cells_count (const DappleModel *model)
{
  Grid grid = model->painter ? get_grid (model) : (Grid) { 0 };

  return (gint) MIN ((gint64) grid.n_columns * grid.n_rows, G_MAXINT);
}

GeglRectangle
dapple_cells_get (const DappleModel *model, gint number)
{
  Grid grid = get_grid (model);

  return (GeglRectangle) { grid.x + number % grid.n_columns * grid.width,
                           grid.y + number / grid.n_columns % grid.n_rows *
                                        grid.height,
                           MIN (grid.width, grid.bounds.width - grid.x),
                           MIN (grid.height, grid.bounds.height - grid.y) };
}

static gboolean
is_empty (GeglBuffer *pixels, GeglRectangle cell)
{
  g_autofree guint8 *row = g_malloc_n (cell.width, 4);

  for (gint y = cell.y; y < cell.y + cell.height; y++)
    {
      gegl_buffer_get (pixels, GEGL_RECTANGLE (cell.x, y, cell.width, 1), 1,
                       babl_format ("R'G'B'A u8"), row, GEGL_AUTO_ROWSTRIDE,
                       GEGL_ABYSS_NONE);
      for (gint x = 0; x < cell.width; x++)
        if (row[4 * x + 3])
          return FALSE;
    }

  return TRUE;
}

gint
dapple_cells_find_next (const DappleModel *model, gint number)
{
  gint count = dapple_cells_count (model);

  for (gint i = 0; i < MIN (count, MAX_SKIPPED); i++)
    {
      number = (number + 1) % count;
      if (! is_empty (model->painter->source.pixels,
                      dapple_cells_get (model, number)))
        break;
    }

  return number;
}

void
dapple_cells_draw_lines (const DappleModel *model, cairo_t *cr)
{
  Grid    grid = get_grid (model);
  gdouble pixel = cairo_get_line_width (cr);

  if (! dapple_view_options_get ()->has_cell_lines ||
      MIN (grid.width, grid.height) < MIN_GAP * pixel)
    return;

  cairo_save (cr);
  for (gint column = 1; column < grid.n_columns; column++)
    cairo_rectangle (cr, grid.x + column * grid.width, 0, pixel,
                     grid.bounds.height);
  for (gint row = 1; row < grid.n_rows; row++)
    cairo_rectangle (cr, 0, grid.y + row * grid.height, grid.bounds.width,
                     pixel);

  /* A colour that few palettes have. */
  cairo_set_source_rgb (cr, 0, 0.85, 1);
  cairo_fill (cr);
  cairo_restore (cr);
}
