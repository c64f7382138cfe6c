/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/preview/parts.h"

#include <glib/gi18n-lib.h>

#include "ui/preview/cells.h"
#include "ui/preview/view-options.h"

/* The largest sprite, and the room round it, in screen pixels. */
#define MAX_SIDE 128
#define BORDER   4

/* A larger picture is counted once the settings rest, so that the preview has
 * the CPU until then.
 */
#define MAX_QUICK_AREA ((gint64) 512 * 512)
#define REST_MS        500

typedef struct
{
  DapplePainter *painter;
  GeglBuffer    *pixels; /* NULL if it was cancelled */
  DappleUsage    usage;
} Census;

typedef struct
{
  DappleModel   *model;
  DapplePreview *preview;
  GtkWidget     *widget, *label;
  DappleWorker   worker;
  Census        *latest;
  guint          rest;
} Overview;

static void
census_free (gpointer data)
{
  Census *census = data;

  dapple_painter_unref (census->painter);
  g_clear_object (&census->pixels);
  g_free (census);
}

static void
take_census (gpointer data, GCancellable *cancellable)
{
  Census *census = data;

  census->pixels = dapple_painter_render (
      census->painter, &census->painter->source.bounds, cancellable);
  if (! census->pixels)
    return;

  dapple_usage_count (&census->usage, census->pixels);
  dapple_usage_count_rim (&census->usage, census->pixels,
                          census->painter->source.pixels);
}

static void
start (gpointer data)
{
  Overview *overview = data;
  Census   *census = g_new0 (Census, 1);

  overview->rest = 0;
  census->painter = dapple_painter_ref (overview->model->painter);
  census->usage.palette = overview->model->resources.palette;
  dapple_worker_request (&overview->worker, census);
}

static void
finish (gpointer owner, gpointer data)
{
  Overview         *overview = owner;
  Census           *census = data;
  g_autofree gchar *text = dapple_count_colors (census->usage.n_colors);
  /* Translators: as in “12 colours”, of the dithered picture. */
  g_autofree gchar *label = g_strdup_printf (_("Result: %s"), text);

  if (! census->pixels)
    {
      census_free (census);
      return;
    }

  g_clear_pointer (&overview->latest, census_free);
  overview->latest = census;
  dapple_label_set_text (overview->label, label);
  dapple_model_set_usage (overview->model, &census->usage);
  gtk_widget_queue_draw (overview->widget);
}

static gboolean
is_small (GeglRectangle area)
{
  return area.width <= MAX_SIDE && area.height <= MAX_SIDE;
}

/* What the preview plays; or else the picture, or the first cell of a sheet. */
static GeglRectangle
find_sprite (Overview *overview)
{
  GeglRectangle crop = overview->preview->crop;
  GeglRectangle whole = overview->model->painter->source.bounds;

  if (crop.width > 0)
    return crop;

  return is_small (whole) ? whole : dapple_cells_get (overview->model, 0);
}

static void
fit_sprite (Overview *overview)
{
  GtkWidget    *widget = overview->widget;
  gint          scale = gtk_widget_get_scale_factor (widget);
  GeglRectangle sprite = overview->model->painter ? find_sprite (overview) :
                                                    (GeglRectangle) { 0 };
  gboolean      is_shown = sprite.width > 0 && is_small (sprite);

  dapple_widget_set_shown (widget, is_shown);
  if (is_shown)
    gtk_widget_set_size_request (widget, sprite.width / scale + 2 * BORDER,
                                 sprite.height / scale + 2 * BORDER);
  gtk_widget_queue_draw (widget);
}

static void
show_model (Overview *overview)
{
  const DapplePainter *painter = overview->model->painter;

  fit_sprite (overview);
  g_clear_handle_id (&overview->rest, g_source_remove);
  dapple_worker_request (&overview->worker, NULL);
  if (overview->latest && painter == overview->latest->painter)
    return;

  if (! painter)
    dapple_label_set_text (overview->label, "");
  else if ((gint64) painter->source.bounds.width *
               painter->source.bounds.height >
           MAX_QUICK_AREA)
    overview->rest = g_timeout_add_once (REST_MS, start, overview);
  else
    overview->rest = g_idle_add_once (start, overview);
}

static gboolean
draw (GtkWidget *widget, cairo_t *cr, Overview *overview)
{
  gint             scale = gtk_widget_get_scale_factor (widget);
  GeglRectangle    sprite = find_sprite (overview);
  cairo_surface_t *surface;

  cairo_rectangle (cr, 0, 0, gtk_widget_get_allocated_width (widget),
                   gtk_widget_get_allocated_height (widget));
  dapple_fill_with_backdrop (cr, 1);
  if (! overview->latest)
    return GDK_EVENT_STOP;

  surface = dapple_surface_from_buffer (overview->latest->pixels, &sprite, 1,
                                        overview->preview->space);
  dapple_draw_magnified (cr, surface, BORDER, BORDER, 1.0 / scale);
  cairo_surface_destroy (surface);

  return GDK_EVENT_STOP;
}

static void
clear (Overview *overview)
{
  g_clear_handle_id (&overview->rest, g_source_remove);
  dapple_worker_stop (&overview->worker);
  g_clear_pointer (&overview->latest, census_free);
}

GtkWidget *
dapple_overview_new (DapplePreview *preview, GtkWidget *label)
{
  const gchar *name = _("Actual size");
  GtkWidget *widget = g_object_new (GTK_TYPE_DRAWING_AREA, "tooltip-text", name,
                                    "valign", GTK_ALIGN_START, NULL);
  Overview  *overview = dapple_widget_new_state (widget, sizeof *overview,
                                                 G_CALLBACK (clear));

  *overview = (Overview) { preview->model, preview, widget, label,
                           .worker = { take_census, finish, census_free,
                                       .owner = overview } };
  dapple_widget_set_name (widget, name);
  dapple_widget_set_shown (widget, FALSE);

  dapple_model_watch (preview->model, G_CALLBACK (show_model), overview);
  g_signal_connect (widget, "draw", G_CALLBACK (draw), overview);
  g_signal_connect_swapped (preview, "cropped", G_CALLBACK (fit_sprite),
                            overview);

  return widget;
}
