/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/palette/swatch-face.h"

#include <math.h>

#include <glib/gi18n-lib.h>

#include "ui/model/painter.h"

/* The most room for the bar under a swatch, and for the padlock on it. */
#define GAUGE_HEIGHT 6
#define LOCK_SIZE    8

/* As long as the swatch for the commonest colour, and absent if it is unused.
 */
static void
draw_gauge (const DappleSwatchFace *face,
            GtkWidget              *widget,
            cairo_t                *cr,
            GdkRectangle            place)
{
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  gint64           count = dapple_usage_get (face->usage, face->color);
  GdkRGBA          ink;

  if (count <= 0)
    return;

  gtk_style_context_get_color (style, gtk_style_context_get_state (style),
                               &ink);
  gdk_cairo_set_source_rgba (cr, &ink);
  cairo_rectangle (cr, place.x, place.y,
                   ceil ((place.width - 1.0) * (gdouble) count /
                         (gdouble) face->usage->most),
                   place.height);
  cairo_fill (cr);
}

static void
draw_lock (cairo_t *cr, GdkRectangle place)
{
  gdouble size = MIN (LOCK_SIZE, MIN (place.width, place.height) / 2.0);
  gdouble x = place.x + size / 2;
  gdouble y = place.y + size;

  cairo_rectangle (cr, x, y, size, 0.75 * size);
  cairo_fill (cr);
  cairo_arc (cr, x + size / 2, y - size / 8, size / 3, G_PI, 0);
  cairo_stroke (cr);
}

void
dapple_swatch_face_draw (const DappleSwatchFace *face,
                         GtkWidget              *widget,
                         cairo_t                *cr,
                         GdkRectangle            place)
{
  gint    gauge = MIN (GAUGE_HEIGHT, place.height / 4);
  gdouble ink = dapple_color_get_luma (face->color) < 500 * DAPPLE_FULL;

  place.height -= gauge;
  draw_gauge (face, widget, cr,
              (GdkRectangle) { place.x, place.y + place.height + gauge / 3,
                               place.width, gauge - gauge / 3 });

  dapple_set_source_color (cr, face->color);
  gdk_cairo_rectangle (cr, &place);
  cairo_fill (cr);

  cairo_set_source_rgb (cr, ink, ink, ink);
  cairo_set_line_width (cr, 1.5);

  if (face->is_off)
    {
      cairo_move_to (cr, place.x + 1, place.y + 1);
      cairo_rel_line_to (cr, place.width - 2, place.height - 2);
      cairo_move_to (cr, place.x + place.width - 1, place.y + 1);
      cairo_rel_line_to (cr, 2 - place.width, place.height - 2);
      cairo_stroke (cr);
    }

  if (face->is_locked)
    draw_lock (cr, place);

  cairo_set_line_width (cr, face->frame);
  cairo_rectangle (cr, place.x + 1.5, place.y + 1.5, place.width - 3,
                   place.height - 3);
  cairo_stroke (cr);
}

gchar *
dapple_swatch_face_describe (const DappleSwatchFace *face,
                             gint                    number,
                             gint                    count)
{
  GString *text = g_string_new (NULL);
  gint64   used = dapple_usage_get (face->usage, face->color);

  /* Translators: a colour's place in the palette, and its hex code. */
  g_string_printf (text, _("Colour %d of %d: %06x"), number + 1, count,
                   dapple_color_pack (face->color));

  if (face->is_off)
    g_string_append_printf (text, "\n%s", _("Switched off"));
  else if (used == 0)
    g_string_append_printf (text, "\n%s", _("Not used"));
  else if (used > 0)
    g_string_append_printf (
        g_string_append_c (text, '\n'),
        ngettext ("%.0f pixel (%.1f%%)", "%.0f pixels (%.1f%%)", (gulong) used),
        (gdouble) used,
        100.0 * (gdouble) used / (gdouble) face->usage->n_pixels);

  if (face->is_locked)
    g_string_append_printf (text, "\n%s", _("Locked"));

  return g_string_free (text, FALSE);
}

GdkRectangle
dapple_swatch_get_place (GtkWidget *widget, gint count, gint number)
{
  gint width = gtk_widget_get_allocated_width (widget);
  gint height = gtk_widget_get_allocated_height (widget);
  gint rows = MAX ((gint) lround (sqrt ((gdouble) count * height / width)), 1);
  gint columns = MAX ((count + rows - 1) / rows, 1);
  gint column = number % columns;
  gint row = number / columns;
  gint x = column * width / columns;
  gint y = row * height / rows;

  return (GdkRectangle) { x, y, (column + 1) * width / columns - x,
                          (row + 1) * height / rows - y };
}

gint
dapple_swatch_find (GtkWidget *widget, gint count, gint x, gint y)
{
  for (gint i = 0; i < count; i++)
    {
      GdkRectangle place = dapple_swatch_get_place (widget, count, i);

      if (gdk_rectangle_intersect (&place, &(GdkRectangle) { x, y, 1, 1 },
                                   NULL))
        return i;
    }

  return -1;
}
