/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/preview/overview.h"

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

G_DECLARE_FINAL_TYPE (DappleOverview,
                      dapple_overview,
                      DAPPLE,
                      OVERVIEW,
                      GtkDrawingArea)

typedef struct
{
  DapplePainter *painter;
  GeglBuffer    *pixels; /* NULL if it was cancelled */
  DappleUsage    usage;
} Census;

struct _DappleOverview
{
  GtkDrawingArea parent_instance;

  DappleModel   *model;
  DapplePreview *preview;
  GtkWidget     *label;
  DappleWorker   worker;
  Census         latest, running;
  guint          rest;
};

G_DEFINE_FINAL_TYPE (DappleOverview, dapple_overview, GTK_TYPE_DRAWING_AREA)

static void
census_clear (Census *census)
{
  g_clear_pointer (&census->painter, dapple_painter_unref);
  g_clear_object (&census->pixels);
}

static void
take_census (gpointer data, GCancellable *cancellable)
{
  Census *census = &((DappleOverview *) data)->running;

  census->pixels = dapple_painter_render (
      census->painter, &census->painter->source.bounds, cancellable);
  if (census->pixels)
    dapple_usage_count (&census->usage, census->pixels);
}

static void finish (gpointer data);

static void
start (gpointer data)
{
  DappleOverview *overview = data;
  DapplePainter  *painter = overview->model->painter;

  overview->rest = 0;
  if (! painter || painter == overview->latest.painter ||
      overview->running.painter)
    return;

  overview->running =
      (Census) { .painter = dapple_painter_ref (painter),
                 .usage.palette = overview->model->resources.palette };
  dapple_worker_start (&overview->worker, take_census, finish, overview);
}

static void
finish (gpointer data)
{
  DappleOverview *overview = data;

  if (overview->running.pixels)
    {
      g_autofree gchar *text =
          dapple_count_colors (overview->running.usage.n_colors);
      /* Translators: as in “12 colours”, of the dithered picture. */
      g_autofree gchar *label = g_strdup_printf (_("Result: %s"), text);

      census_clear (&overview->latest);
      overview->latest = overview->running;
      overview->running = (Census) { 0 };
      dapple_label_set_text (overview->label, label);
      dapple_model_set_usage (overview->model, &overview->latest.usage);
      gtk_widget_queue_draw (GTK_WIDGET (overview));
    }

  census_clear (&overview->running);
  if (! overview->rest)
    start (overview);
}

static gboolean
is_small (GeglRectangle area)
{
  return area.width <= MAX_SIDE && area.height <= MAX_SIDE;
}

/* What the preview plays; or else the picture, or the first cell of a sheet. */
static GeglRectangle
find_sprite (DappleOverview *overview)
{
  GeglRectangle crop = dapple_preview_get_crop (overview->preview);
  GeglRectangle whole = overview->model->painter->source.bounds;

  if (crop.width > 0)
    return crop;

  return is_small (whole) ? whole : dapple_cells_get (overview->model, 0);
}

static void
fit_sprite (DappleOverview *overview)
{
  GtkWidget    *widget = GTK_WIDGET (overview);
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
show_model (DappleOverview *overview)
{
  const DapplePainter *painter = overview->model->painter;

  fit_sprite (overview);
  g_clear_handle_id (&overview->rest, g_source_remove);
  if (painter != overview->running.painter)
    dapple_worker_cancel (&overview->worker);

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
dapple_overview_draw (GtkWidget *widget, cairo_t *cr)
{
  DappleOverview  *overview = DAPPLE_OVERVIEW (widget);
  gint             scale = gtk_widget_get_scale_factor (widget);
  GeglRectangle    sprite = find_sprite (overview);
  cairo_surface_t *surface;

  cairo_rectangle (cr, 0, 0, gtk_widget_get_allocated_width (widget),
                   gtk_widget_get_allocated_height (widget));
  dapple_fill_with_backdrop (cr, 1);
  if (! overview->latest.pixels)
    return GDK_EVENT_STOP;

  surface =
      dapple_surface_from_buffer (overview->latest.pixels, &sprite, 1,
                                  dapple_preview_get_space (overview->preview));
  dapple_draw_magnified (cr, surface, BORDER, BORDER, 1.0 / scale);
  cairo_surface_destroy (surface);

  return GDK_EVENT_STOP;
}

static void
dapple_overview_dispose (GObject *object)
{
  DappleOverview *overview = DAPPLE_OVERVIEW (object);

  g_clear_handle_id (&overview->rest, g_source_remove);
  dapple_worker_stop (&overview->worker);
  census_clear (&overview->running);
  census_clear (&overview->latest);

  G_OBJECT_CLASS (dapple_overview_parent_class)->dispose (object);
}

static void
dapple_overview_class_init (DappleOverviewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dapple_overview_dispose;
  GTK_WIDGET_CLASS (klass)->draw = dapple_overview_draw;
}

static void
dapple_overview_init (DappleOverview *overview)
{
  const gchar *name = _("Actual size");

  g_object_set (overview, "tooltip-text", name, "valign", GTK_ALIGN_START,
                NULL);
  dapple_widget_set_name (GTK_WIDGET (overview), name);
  dapple_widget_set_shown (GTK_WIDGET (overview), FALSE);
}

GtkWidget *
dapple_overview_new (DappleModel   *model,
                     DapplePreview *preview,
                     GtkWidget     *label)
{
  DappleOverview *overview = g_object_new (dapple_overview_get_type (), NULL);

  overview->model = model;
  overview->preview = preview;
  overview->label = label;
  dapple_model_watch (model, G_CALLBACK (show_model), overview);
  g_signal_connect_object (preview, "cropped", G_CALLBACK (fit_sprite),
                           overview, G_CONNECT_SWAPPED);

  return GTK_WIDGET (overview);
}
