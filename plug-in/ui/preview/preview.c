/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/preview/preview.h"

#include <math.h>

#include <cairo-gobject.h>
#include <glib/gi18n-lib.h>

#include "ui/preview/view-options.h"

/* In GTK's pixels. */
#define MIN_SIZE 320

/* How long drawing waits for a new result. A sprite then changes together with
 * the control, and not one screen refresh later.
 */
#define GRACE_US 14000

G_DEFINE_FINAL_TYPE (DapplePreview, dapple_preview, GTK_TYPE_DRAWING_AREA)

static void
request_snapshot (DapplePreview *preview)
{
  const DappleViewport *viewport = &preview->viewport;
  GeglRectangle         visible = dapple_viewport_get_area (viewport, 0);
  DappleSnapshot        wanted = { .painter = preview->model->painter,
                                   .area = visible,
                                   .shrink = dapple_viewport_get_shrink (viewport),
                                   .space = preview->space };

  /* Error diffusion starts from the top each time, so a margin costs little
   * and saves doing that for every move.
   */
  if (wanted.painter->is_sequential)
    wanted.area = dapple_viewport_get_area (viewport, viewport->width);

  /* A sheet is painted once for all its cells. */
  if (preview->crop.width > 0 || preview->n_copies > 1)
    visible = wanted.area = wanted.painter->source.bounds;

  dapple_snapshots_request (&preview->snapshots, &wanted, &visible);
}

static void
refresh (DapplePreview *preview)
{
  GtkWidget      *widget = GTK_WIDGET (preview);
  DappleViewport *viewport = &preview->viewport;
  DapplePainter  *painter = preview->model->painter;
  GeglRectangle   shown;

  if (! painter || ! gtk_widget_get_realized (widget))
    return;

  viewport->width = gtk_widget_get_allocated_width (widget) *
                    gtk_widget_get_scale_factor (widget);
  viewport->height = gtk_widget_get_allocated_height (widget) *
                     gtk_widget_get_scale_factor (widget);
  shown = preview->crop.width > 0 ? preview->crop : painter->source.bounds;
  shown.width *= preview->n_copies;
  shown.height *= preview->n_copies;

  /* The user's zoom was for a picture of another size. */
  if (preview->fit == DAPPLE_ZOOM_FIXED &&
      (viewport->picture_width != shown.width ||
       viewport->picture_height != shown.height))
    preview->fit = DAPPLE_ZOOM_MAGNIFY;
  viewport->picture_width = shown.width;
  viewport->picture_height = shown.height;

  if (preview->fit == DAPPLE_ZOOM_FIXED)
    dapple_viewport_move (viewport, viewport->x, viewport->y);
  else
    dapple_viewport_fit (viewport, preview->fit == DAPPLE_ZOOM_WHOLE);

  request_snapshot (preview);

  g_signal_emit_by_name (preview, "changed");
}

static void
redraw (DapplePreview *preview)
{
  preview->asked_at = g_get_monotonic_time ();
  refresh (preview);
  gtk_widget_queue_draw (GTK_WIDGET (preview));
}

static void
take_snapshot (gpointer data)
{
  DapplePreview *preview = data;

  refresh (preview);
  if (preview->snapshots.latest && ! preview->snapshots.latest->was_drawn)
    gtk_widget_queue_draw (GTK_WIDGET (preview));
}

void
dapple_preview_zoom_at (DapplePreview *preview,
                        gboolean       in,
                        gdouble        x,
                        gdouble        y)
{
  preview->fit = DAPPLE_ZOOM_FIXED;
  dapple_viewport_zoom (&preview->viewport, in, x, y);
  redraw (preview);
}

void
dapple_preview_move_to (DapplePreview *preview, gint x, gint y)
{
  preview->fit = DAPPLE_ZOOM_FIXED;
  dapple_viewport_move (&preview->viewport, x, y);
  redraw (preview);
}

GdkPoint
dapple_preview_find_pixel (DapplePreview *preview, gdouble x, gdouble y)
{
  const DappleViewport *viewport = &preview->viewport;
  gint          scale = gtk_widget_get_scale_factor (GTK_WIDGET (preview));
  gdouble       column = (x * scale - viewport->x) / viewport->zoom;
  gdouble       row = (y * scale - viewport->y) / viewport->zoom;
  GeglRectangle pixel = { 0, 0, 1, 1 };

  if (! preview->model->painter || column < 0 || row < 0 ||
      column >= viewport->picture_width || row >= viewport->picture_height)
    return (GdkPoint) { -1, -1 };

  pixel.x = (gint) column % (viewport->picture_width / preview->n_copies) +
            preview->crop.x;
  pixel.y = (gint) row % (viewport->picture_height / preview->n_copies) +
            preview->crop.y;
  if (gegl_rectangle_contains (&preview->model->painter->source.bounds, &pixel))
    return (GdkPoint) { pixel.x, pixel.y };

  return (GdkPoint) { -1, -1 };
}

/* It leaves @cr clipped to the picture. */
static void
draw_backdrop (const DappleViewport *viewport, cairo_t *cr)
{
  cairo_rectangle (cr, viewport->x, viewport->y,
                   ceil (viewport->picture_width * viewport->zoom),
                   ceil (viewport->picture_height * viewport->zoom));
  cairo_clip_preserve (cr);
  dapple_fill_with_backdrop (cr, viewport->zoom);
}

/* It also moves @cr, so that this copy is where the first would be. */
static void
clip_to_copy (const DapplePreview *preview, cairo_t *cr, gint column, gint row)
{
  const DappleViewport *viewport = &preview->viewport;
  gdouble               width =
      ceil (viewport->picture_width * viewport->zoom / preview->n_copies);
  gdouble height =
      ceil (viewport->picture_height * viewport->zoom / preview->n_copies);

  cairo_translate (cr, column * width, row * height);
  cairo_rectangle (cr, viewport->x, viewport->y, width, height);
  cairo_clip (cr);
}

static void
draw_side (DapplePreview        *preview,
           cairo_t              *cr,
           const DappleSnapshot *snapshot,
           cairo_surface_t      *surface,
           gdouble               left,
           gdouble               right)
{
  const DappleViewport *viewport = &preview->viewport;
  gdouble               zoom = viewport->zoom * snapshot->shrink;
  gdouble               x = viewport->x +
              (snapshot->area.x - preview->crop.x) * viewport->zoom;
  gdouble y = viewport->y +
              (snapshot->area.y - preview->crop.y) * viewport->zoom;

  if (left >= right)
    return;

  cairo_save (cr);
  cairo_rectangle (cr, left, 0, right - left, viewport->height);
  cairo_clip (cr);

  for (gint row = 0; row < preview->n_copies; row++)
    for (gint column = 0; column < preview->n_copies; column++)
      {
        cairo_save (cr);
        clip_to_copy (preview, cr, column, row);
        dapple_draw_magnified (cr, surface, x, y, zoom);
        cairo_restore (cr);
      }

  cairo_restore (cr);
}

/* Black and white, to show on any picture. */
static void
draw_handle (cairo_t *cr, gdouble x, gdouble height)
{
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_rectangle (cr, x - 1, 0, 3, height);
  cairo_new_sub_path (cr);
  cairo_arc (cr, x + 0.5, height / 2, DAPPLE_HANDLE_RADIUS + 1, 0, 2 * G_PI);
  cairo_fill (cr);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_rectangle (cr, x, 0, 1, height);
  cairo_new_sub_path (cr);
  cairo_arc (cr, x + 0.5, height / 2, DAPPLE_HANDLE_RADIUS, 0, 2 * G_PI);
  cairo_fill (cr);

  cairo_set_source_rgb (cr, 0.2, 0.2, 0.2);
  for (gint side = -1; side <= 1; side += 2)
    {
      cairo_move_to (cr, x + 0.5 + side * 6.5, height / 2);
      cairo_rel_line_to (cr, side * -4.5, -4);
      cairo_rel_line_to (cr, 0, 8);
      cairo_fill (cr);
    }
}

static void
draw_overlays (DapplePreview *preview, cairo_t *cr)
{
  const DappleViewport *viewport = &preview->viewport;

  clip_to_copy (preview, cr, preview->n_copies / 2, preview->n_copies / 2);
  cairo_translate (cr, viewport->x, viewport->y);
  cairo_scale (cr, viewport->zoom, viewport->zoom);
  cairo_translate (cr, -preview->crop.x, -preview->crop.y);
  cairo_set_line_width (cr, gtk_widget_get_scale_factor (GTK_WIDGET (preview)) /
                                viewport->zoom);
  g_signal_emit_by_name (preview, "overlay", cr);
}

/* The benchmark reads this. */
static void
log_delay (DapplePreview *preview, gint64 requested_at)
{
  if (requested_at != preview->last_timed)
    g_debug ("previewed in %" G_GINT64_FORMAT " us",
             g_get_monotonic_time () - requested_at);

  preview->last_timed = requested_at;
}

static gboolean
dapple_preview_draw (GtkWidget *widget, cairo_t *cr)
{
  DapplePreview       *preview = DAPPLE_PREVIEW (widget);
  const DapplePainter *painter = preview->model->painter;
  DappleSnapshot      *snapshot =
      dapple_snapshots_peek (&preview->snapshots, preview->asked_at + GRACE_US);
  gint    width = gtk_widget_get_allocated_width (widget);
  gint    height = gtk_widget_get_allocated_height (widget);
  gint    scale = gtk_widget_get_scale_factor (widget);
  gdouble split = preview->shows_original ?
                      width :
                      round (MAX (preview->split, 0) * width);

  /* A shade darker than the theme's own background. */
  cairo_set_source_rgba (cr, 0, 0, 0, 0.18);
  cairo_paint (cr);

  if (snapshot && painter)
    {
      cairo_save (cr);
      cairo_scale (cr, 1.0 / scale, 1.0 / scale);
      draw_backdrop (&preview->viewport, cr);
      draw_side (preview, cr, snapshot, snapshot->before, 0, split * scale);
      draw_side (preview, cr, snapshot, snapshot->after, split * scale,
                 width * scale);
      if (! preview->shows_original)
        draw_overlays (preview, cr);
      cairo_restore (cr);
      snapshot->was_drawn = TRUE;
      log_delay (preview, snapshot->painter->requested_at);
    }

  if (preview->split >= 0 && ! preview->shows_original)
    draw_handle (cr, split, height);
  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (gtk_widget_get_style_context (widget), cr, 0, 0, width,
                      height);

  return GDK_EVENT_STOP;
}

static void
find_display_space (DapplePreview *preview)
{
  g_autoptr (GimpColorConfig) config = gimp_get_color_configuration ();

  preview->space = gimp_widget_get_render_space (GTK_WIDGET (preview), config);
  refresh (preview);
}

static void
dapple_preview_dispose (GObject *object)
{
  DapplePreview *preview = DAPPLE_PREVIEW (object);

  dapple_snapshots_clear (&preview->snapshots);

  G_OBJECT_CLASS (dapple_preview_parent_class)->dispose (object);
}

static void
dapple_preview_class_init (DapplePreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dapple_preview_dispose;
  widget_class->draw = dapple_preview_draw;

  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("cropped", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("overlay", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                NULL, NULL, NULL, G_TYPE_NONE, 1, CAIRO_GOBJECT_TYPE_CONTEXT);
  g_signal_new ("pointed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
  g_signal_new ("picked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                NULL, NULL, G_TYPE_NONE, 3, G_TYPE_INT, G_TYPE_INT,
                G_TYPE_UINT);
}

static void
dapple_preview_init (DapplePreview *preview)
{
  GtkWidget *widget = GTK_WIDGET (preview);

  dapple_snapshots_init (&preview->snapshots, take_snapshot, preview);
  preview->fit = DAPPLE_ZOOM_MAGNIFY;
  preview->split = -1;
  preview->n_copies = 1;
  preview->viewport.zoom = 1;

  g_object_set (preview, "can-focus", TRUE, "expand", TRUE, NULL);
  gtk_widget_set_size_request (widget, MIN_SIZE, MIN_SIZE);
  dapple_widget_set_name (widget, _("Preview"));

  g_signal_connect_after (preview, "realize", G_CALLBACK (find_display_space),
                          NULL);
  g_signal_connect_after (preview, "size-allocate", G_CALLBACK (refresh), NULL);
  g_signal_connect (preview, "notify::scale-factor", G_CALLBACK (redraw), NULL);
}

DapplePreview *
dapple_preview_new (DappleModel *model)
{
  DapplePreview *preview = g_object_new (dapple_preview_get_type (), NULL);

  preview->model = model;
  dapple_model_watch (model, G_CALLBACK (redraw), preview);

  return preview;
}

gboolean
dapple_preview_is_busy (DapplePreview *preview)
{
  return preview->snapshots.worker.running ||
         dapple_model_is_busy (preview->model);
}

void
dapple_preview_zoom_in (DapplePreview *preview)
{
  dapple_preview_zoom_at (preview, TRUE, preview->viewport.width / 2.0,
                          preview->viewport.height / 2.0);
}

void
dapple_preview_zoom_out (DapplePreview *preview)
{
  dapple_preview_zoom_at (preview, FALSE, preview->viewport.width / 2.0,
                          preview->viewport.height / 2.0);
}

void
dapple_preview_fit (DapplePreview *preview)
{
  preview->fit = DAPPLE_ZOOM_WHOLE;
  redraw (preview);
}

void
dapple_preview_set_split (DapplePreview *preview, gdouble split)
{
  preview->split = split;
  gtk_widget_queue_draw (GTK_WIDGET (preview));
}

void
dapple_preview_show_original (DapplePreview *preview, gboolean shown)
{
  if (shown != preview->shows_original)
    gtk_widget_queue_draw (GTK_WIDGET (preview));

  preview->shows_original = shown;
}

void
dapple_preview_set_crop (DapplePreview *preview,
                         GeglRectangle  crop,
                         gint           n_copies)
{
  if (gegl_rectangle_equal (&crop, &preview->crop) &&
      n_copies == preview->n_copies)
    return;

  preview->crop = crop;
  preview->n_copies = n_copies;
  redraw (preview);
  g_signal_emit_by_name (preview, "cropped");
}
