/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/palette/plate.h"

#include <math.h>

#include <pango/pangocairo.h>

#define MARGIN          8
#define MIN_WIDTH       192
#define NAME_HEIGHT     28
#define FONT_SIZE       16
#define SWATCHES_HEIGHT 24
#define GROUND          DAPPLE_PLATE_GROUND
#define INK             0xff

DapplePlateLayout
dapple_plate_lay_out (gint width, gint height, gint size)
{
  gint zoom = MAX (1, size / MAX (width, height));
  gint inside = MAX (width * zoom, MIN_WIDTH);

  return (DapplePlateLayout) {
    .width = inside + 2 * MARGIN,
    .height = height * zoom + NAME_HEIGHT + SWATCHES_HEIGHT + 2 * MARGIN,
    .zoom = zoom,
    .picture = { MARGIN + (inside - width * zoom) / 2, MARGIN, width * zoom,
                 height * zoom },
  };
}

static void
fill (const DappleView *canvas, DappleRect rect, const guint8 rgba[4])
{
  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++)
      memcpy (dapple_view_at (canvas, x, y), rgba, 4);
}

static void
draw_picture (const DappleView        *canvas,
              const DapplePlateLayout *layout,
              const DappleView        *view,
              DappleRect               part)
{
  DappleRect         rect = layout->picture;
  gint               zoom = layout->zoom;
  g_autofree guint8 *row = g_malloc_n (part.width, 4);

  for (gint y = 0; y < MIN (part.height, rect.height / zoom); y++)
    {
      dapple_view_read_rgba8 (view, part.x, part.y + y, part.width, row);
      for (gint x = 0; x < MIN (part.width, rect.width / zoom); x++)
        fill (canvas,
              (DappleRect) { rect.x + x * zoom, rect.y + y * zoom, zoom, zoom },
              row + 4 * (gsize) x);
    }
}

static void
draw_name (const DappleView *canvas, DappleRect rect, const gchar *name)
{
  cairo_surface_t        *mask = cairo_image_surface_create (CAIRO_FORMAT_A8,
                                                             rect.width, rect.height);
  cairo_t                *cr = cairo_create (mask);
  g_autoptr (PangoLayout) text = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font =
      pango_font_description_from_string ("Sans");
  const guint8 *coverage = cairo_image_surface_get_data (mask);
  gint          height;

  pango_font_description_set_absolute_size (font, FONT_SIZE * PANGO_SCALE);
  pango_layout_set_font_description (text, font);
  pango_layout_set_single_paragraph_mode (text, TRUE);
  pango_layout_set_width (text, rect.width * PANGO_SCALE);
  pango_layout_set_ellipsize (text, PANGO_ELLIPSIZE_END);
  pango_layout_set_text (text, name, -1);
  pango_layout_get_pixel_size (text, NULL, &height);
  cairo_move_to (cr, 0, floor ((rect.height - height) / 2.0));
  pango_cairo_show_layout (cr, text);
  cairo_surface_flush (mask);

  for (gint y = 0; y < rect.height;
       y++, coverage += cairo_image_surface_get_stride (mask))
    for (gint x = 0; x < rect.width; x++)
      {
        guint8 grey = GROUND + (INK - GROUND) * coverage[x] / 255;

        fill (canvas, (DappleRect) { rect.x + x, rect.y + y, 1, 1 },
              (guint8[]) { grey, grey, grey, 255 });
      }

  cairo_destroy (cr);
  cairo_surface_destroy (mask);
}

/* A long palette takes more rows, so that its swatches stay roughly square. */
static void
draw_swatches (const DappleView    *canvas,
               DappleRect           rect,
               const DapplePalette *palette)
{
  gint n_rows = MAX (
      1, (gint) sqrt ((gdouble) palette->n_colors * rect.height / rect.width));
  gint n_columns = (palette->n_colors + n_rows - 1) / n_rows;

  for (gint i = 0; i < palette->n_colors; i++)
    {
      DappleColor color = palette->colors[i];
      gint        left = i % n_columns * rect.width / n_columns;
      gint        right = (i % n_columns + 1) * rect.width / n_columns;
      gint        top = i / n_columns * rect.height / n_rows;
      gint        bottom = (i / n_columns + 1) * rect.height / n_rows;

      fill (canvas,
            (DappleRect) { rect.x + left, rect.y + top, right - left,
                           bottom - top },
            (guint8[]) { color.r, color.g, color.b, 255 });
    }
}

DappleView
dapple_plate_draw (const DapplePlateLayout *layout,
                   const DappleView        *view,
                   DappleRect               part,
                   const gchar             *name,
                   const DapplePalette     *palette)
{
  DappleView canvas =
      dapple_view_new ((DappleRect) { 0, 0, layout->width, layout->height },
                       DAPPLE_FORMAT_RGBA8);
  gint inside = layout->width - 2 * MARGIN;
  gint top = MARGIN + layout->picture.height;

  fill (&canvas, canvas.rect, (guint8[]) { GROUND, GROUND, GROUND, 255 });
  draw_picture (&canvas, layout, view, part);
  draw_name (&canvas, (DappleRect) { MARGIN, top, inside, NAME_HEIGHT }, name);
  draw_swatches (
      &canvas,
      (DappleRect) { MARGIN, top + NAME_HEIGHT, inside, SWATCHES_HEIGHT },
      palette);

  return canvas;
}
