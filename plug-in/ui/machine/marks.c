/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/machine/marks.h"

/* In screen pixels. Closer lines would hide the picture. */
#define MIN_GAP 12

#define CORNER 2.5

/* Grey shows on dark and on light. */
static void
draw_lines (cairo_t           *cr,
            const DappleTiled *tiled,
            gint               across,
            gint               down,
            gdouble            opacity)
{
  gint    width = tiled->columns * DAPPLE_TILE;
  gint    height = tiled->rows * DAPPLE_TILE;
  gdouble pixel = cairo_get_line_width (cr);

  if (MIN (across, down) < MIN_GAP * pixel)
    return;

  for (gint x = across; x < width; x += across)
    cairo_rectangle (cr, x, 0, pixel, height);
  for (gint y = down; y < height; y += down)
    cairo_rectangle (cr, 0, y, width, pixel);

  cairo_set_source_rgba (cr, 0.5, 0.6, 0.7, opacity);
  cairo_fill (cr);
}

void
dapple_draw_tile_grid (cairo_t *cr, const DappleTiled *tiled)
{
  draw_lines (cr, tiled, DAPPLE_TILE, DAPPLE_TILE, 0.3);
  draw_lines (cr, tiled, tiled->machine.area_width, tiled->machine.area_height,
              0.4);
}

void
dapple_draw_changed_tiles (cairo_t *cr, const DappleTiled *tiled)
{
  for (gint y = 0; y < tiled->rows; y++)
    for (gint x = 0; x < tiled->columns; x++)
      if (tiled->changed[y * tiled->columns + x])
        {
          cairo_move_to (cr, x * DAPPLE_TILE, y * DAPPLE_TILE);
          cairo_rel_line_to (cr, CORNER, 0);
          cairo_rel_line_to (cr, -CORNER, CORNER);
          cairo_close_path (cr);
        }

  cairo_set_source_rgb (cr, 1, 0, 0.4);
  cairo_fill (cr);
}

static gboolean
is_spared (const DappleTiled *tiled, const guint8 *spared, gint x, gint y)
{
  return x >= 0 && x < tiled->columns && y >= 0 && y < tiled->rows &&
         spared[y * tiled->columns + x];
}

void
dapple_draw_spared_tiles (cairo_t           *cr,
                          const DappleTiled *tiled,
                          const guint8      *spared)
{
  gdouble pixel = cairo_get_line_width (cr);

  for (gint y = 0; y <= tiled->rows; y++)
    for (gint x = 0; x <= tiled->columns; x++)
      {
        gboolean here = is_spared (tiled, spared, x, y);
        gdouble  left = x * DAPPLE_TILE - pixel, top = y * DAPPLE_TILE - pixel;

        if (here != is_spared (tiled, spared, x - 1, y))
          cairo_rectangle (cr, left, top, 2 * pixel, DAPPLE_TILE + 2 * pixel);
        if (here != is_spared (tiled, spared, x, y - 1))
          cairo_rectangle (cr, left, top, DAPPLE_TILE + 2 * pixel, 2 * pixel);
      }

  cairo_set_source_rgb (cr, 0, 1, 0.3);
  cairo_fill (cr);
}
