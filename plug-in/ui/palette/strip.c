/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/palette/strip.h"

#include <glib/gi18n-lib.h>

#include "ui/preview/snapshots.h"

#define HEIGHT 24
#define ZOOM   2

G_DECLARE_FINAL_TYPE (DappleStrip, dapple_strip, DAPPLE, STRIP, GtkDrawingArea)

struct _DappleStrip
{
  GtkDrawingArea parent_instance;

  DappleModel    *model;
  DapplePainter  *painter;
  DappleSnapshots snapshots;
};

G_DEFINE_FINAL_TYPE (DappleStrip, dapple_strip, GTK_TYPE_DRAWING_AREA)

GeglBuffer *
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

  return buffer;
}

static void
redraw (gpointer data)
{
  DappleStrip *strip = data;

  dapple_snapshots_request_whole (&strip->snapshots, strip->painter);
  gtk_widget_queue_draw (GTK_WIDGET (strip));
}

static void
refresh (DappleStrip *strip)
{
  DapplePlan *plan = strip->model->plan;
  gint        width =
      (gtk_widget_get_allocated_width (GTK_WIDGET (strip)) + ZOOM - 1) / ZOOM;
  g_autoptr (GeglBuffer) gradient = NULL;

  if (! plan || (strip->painter && strip->painter->renderer == plan &&
                 strip->painter->source.bounds.width == width))
    return;

  gradient = dapple_gradient_new (width, HEIGHT / ZOOM,
                                  dapple_plan_get_settings (plan)->mapping ==
                                      DAPPLE_MAPPING_COLOR);
  g_clear_pointer (&strip->painter, dapple_painter_unref);
  strip->painter = dapple_painter_new_for_plan (plan, gradient);
  dapple_snapshots_request_whole (&strip->snapshots, strip->painter);
}

static gboolean
dapple_strip_draw (GtkWidget *widget, cairo_t *cr)
{
  const DappleSnapshot *snapshot = DAPPLE_STRIP (widget)->snapshots.latest;

  if (snapshot)
    dapple_draw_magnified (cr, snapshot->after, 0, 0, ZOOM);

  return GDK_EVENT_STOP;
}

static void
dapple_strip_dispose (GObject *object)
{
  DappleStrip *strip = DAPPLE_STRIP (object);

  dapple_snapshots_clear (&strip->snapshots);
  g_clear_pointer (&strip->painter, dapple_painter_unref);

  G_OBJECT_CLASS (dapple_strip_parent_class)->dispose (object);
}

static void
dapple_strip_class_init (DappleStripClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dapple_strip_dispose;
  GTK_WIDGET_CLASS (klass)->draw = dapple_strip_draw;
}

static void
dapple_strip_init (DappleStrip *strip)
{
  const gchar *name = _("A gradient with these settings");

  strip->snapshots = (DappleSnapshots) { .ready = redraw, .data = strip };
  g_object_set (strip, "height-request", HEIGHT, "tooltip-text", name, NULL);
  dapple_widget_set_name (GTK_WIDGET (strip), name);
}

GtkWidget *
dapple_strip_new (DappleModel *model)
{
  DappleStrip *strip = g_object_new (dapple_strip_get_type (), NULL);

  strip->model = model;
  dapple_model_watch (model, G_CALLBACK (refresh), strip);
  g_signal_connect_after (strip, "size-allocate", G_CALLBACK (refresh), NULL);

  return GTK_WIDGET (strip);
}
