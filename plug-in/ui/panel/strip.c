/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/panel/strip.h"

#include <glib/gi18n-lib.h>

#include "ui/preview/snapshots.h"

#define HEIGHT 24
#define ZOOM   2

typedef struct
{
  GtkWidget      *widget;
  DappleModel    *model;
  DapplePainter  *painter;
  DappleSnapshots snapshots;
} Strip;

DappleSource
dapple_gradient_new (gint width, gint height, gboolean with_hues)
{
  const Babl *format = babl_format ("R'G'B'A u8");
  GeglBuffer *buffer = gegl_buffer_new (GEGL_RECTANGLE (0, 0, width, height),
                                        format);
  g_autofree guint8 *row = g_malloc_n (width, 4);

  for (gint y = 0; y < height; y++)
    {
      for (gint x = 0; x < width; x++)
        {
          gdouble share = (gdouble) x / MAX (width - 1, 1);
          gdouble rgba[4] = { share, share, share, 1 };

          if (with_hues && y >= height / 2)
            gtk_hsv_to_rgb (share, 0.75, 0.9, &rgba[0], &rgba[1], &rgba[2]);

          for (gint channel = 0; channel < 4; channel++)
            row[4 * x + channel] = (guint8) ROUND (255 * rgba[channel]);
        }

      gegl_buffer_set (buffer, GEGL_RECTANGLE (0, y, width, 1), 0, format, row,
                       GEGL_AUTO_ROWSTRIDE);
    }

  return (DappleSource) { buffer, .bounds = { 0, 0, width, height } };
}

static void
refresh (Strip *strip)
{
  DappleJob *job = strip->model->job;
  gint width = (gtk_widget_get_allocated_width (strip->widget) + ZOOM - 1) /
               ZOOM;
  g_auto (DappleSource) gradient = { 0 };

  if (! job || (strip->painter &&
                strip->painter->renderer == dapple_job_get_plan (job) &&
                strip->painter->source.bounds.width == width))
    return;

  gradient = dapple_gradient_new (width, HEIGHT / ZOOM,
                                  dapple_job_get_settings (job)->mapping ==
                                      DAPPLE_MAPPING_COLOR);
  g_clear_pointer (&strip->painter, dapple_painter_unref);
  strip->painter = dapple_painter_new_for_plan (dapple_job_get_plan (job),
                                                &gradient);
  dapple_snapshots_request (
      &strip->snapshots,
      &(DappleSnapshot) { strip->painter, gradient.bounds, .shrink = 1 },
      &gradient.bounds);
}

static gboolean
draw (Strip *strip, cairo_t *cr)
{
  if (strip->snapshots.latest)
    dapple_draw_magnified (cr, strip->snapshots.latest->after, 0, 0, ZOOM);

  return GDK_EVENT_STOP;
}

static void
clear (Strip *strip)
{
  dapple_snapshots_clear (&strip->snapshots);
  g_clear_pointer (&strip->painter, dapple_painter_unref);
}

GtkWidget *
dapple_strip_new (DappleModel *model)
{
  const gchar *name = _("A gradient with these settings");
  GtkWidget   *widget = g_object_new (GTK_TYPE_DRAWING_AREA, "height-request",
                                      HEIGHT, "tooltip-text", name, NULL);
  Strip       *strip = dapple_widget_new_state (widget, sizeof *strip,
                                                G_CALLBACK (clear));

  strip->widget = widget;
  strip->model = model;
  dapple_snapshots_init (&strip->snapshots,
                         (GSourceOnceFunc) gtk_widget_queue_draw, widget);
  dapple_widget_set_name (widget, name);

  dapple_model_watch (model, G_CALLBACK (refresh), strip);
  g_signal_connect_swapped (widget, "size-allocate", G_CALLBACK (refresh),
                            strip);
  g_signal_connect_swapped (widget, "draw", G_CALLBACK (draw), strip);

  return widget;
}
