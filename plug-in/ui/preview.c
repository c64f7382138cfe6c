/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/preview.h"

#include <math.h>

#include <cairo-gobject.h>
#include <glib/gi18n-lib.h>

#include "ui/snapshots.h"
#include "ui/view-options.h"
#include "ui/viewport.h"

/* In GTK's pixels. */
#define MIN_SIZE      320
#define HANDLE_RADIUS 9
#define KEY_STEP      32
#define CLICK_SLACK   3

/* How long drawing waits for a new result. A sprite then changes together with
 * the control, and not one screen refresh later.
 */
#define GRACE_US 14000

typedef enum
{
  FIT_NONE,
  FIT_MAGNIFY,
  FIT_WHOLE,
} Fit;

struct _DapplePreview
{
  GtkDrawingArea parent_instance;

  DappleModel    *model;
  DappleSnapshots snapshots;
  DappleViewport  viewport;
  GeglRectangle   crop;
  gint64          asked_at;
  const Babl     *space;
  Fit             fit; /* kept up as the window changes, until the user zooms */
  gboolean        is_split;
  gboolean        shows_original;
  gdouble         split; /* a share of the width */
  gdouble         scrolled;
  gint64          last_timed;

  GtkGesture *drag;
  gboolean    drags_split;
  gboolean    has_dragged;
  gint        drag_x, drag_y;
  GdkPoint    pointed;
};

G_DEFINE_FINAL_TYPE (DapplePreview, dapple_preview, GTK_TYPE_DRAWING_AREA)

static guint changed_signal, cropped_signal, overlay_signal, pointed_signal,
    picked_signal;

static gint
get_scale (DapplePreview *preview)
{
  return gtk_widget_get_scale_factor (GTK_WIDGET (preview));
}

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
  if (preview->crop.width > 0)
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
                    get_scale (preview);
  viewport->height = gtk_widget_get_allocated_height (widget) *
                     get_scale (preview);
  shown = preview->crop.width > 0 ? preview->crop : painter->source.bounds;

  /* The user's zoom was for a picture of another size. */
  if (preview->fit == FIT_NONE && (viewport->picture_width != shown.width ||
                                   viewport->picture_height != shown.height))
    preview->fit = FIT_MAGNIFY;
  viewport->picture_width = shown.width;
  viewport->picture_height = shown.height;

  if (preview->fit == FIT_NONE)
    dapple_viewport_move (viewport, viewport->x, viewport->y);
  else
    dapple_viewport_fit (viewport, preview->fit == FIT_WHOLE);

  request_snapshot (preview);

  g_signal_emit (preview, changed_signal, 0);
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

static void
zoom_at (DapplePreview *preview, gboolean in, gdouble x, gdouble y)
{
  preview->fit = FIT_NONE;
  dapple_viewport_zoom (&preview->viewport, in, x, y);
  redraw (preview);
}

static void
move_to (DapplePreview *preview, gint x, gint y)
{
  preview->fit = FIT_NONE;
  dapple_viewport_move (&preview->viewport, x, y);
  redraw (preview);
}

static void
move_split (DapplePreview *preview, gdouble split)
{
  preview->split = CLAMP (split, 0, 1);
  gtk_widget_queue_draw (GTK_WIDGET (preview));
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

  dapple_draw_magnified (cr, surface, x, y, zoom);
  cairo_restore (cr);
}

/* Black and white, to show on any picture. */
static void
draw_handle (cairo_t *cr, gdouble x, gdouble height)
{
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_rectangle (cr, x - 1, 0, 3, height);
  cairo_new_sub_path (cr);
  cairo_arc (cr, x + 0.5, height / 2, HANDLE_RADIUS + 1, 0, 2 * G_PI);
  cairo_fill (cr);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_rectangle (cr, x, 0, 1, height);
  cairo_new_sub_path (cr);
  cairo_arc (cr, x + 0.5, height / 2, HANDLE_RADIUS, 0, 2 * G_PI);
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

  cairo_translate (cr, viewport->x, viewport->y);
  cairo_scale (cr, viewport->zoom, viewport->zoom);
  cairo_translate (cr, -preview->crop.x, -preview->crop.y);
  cairo_set_line_width (cr, get_scale (preview) / viewport->zoom);
  g_signal_emit (preview, overlay_signal, 0, cr);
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
  gint    scale = get_scale (preview);
  gdouble split = preview->shows_original ? width :
                  preview->is_split       ? round (preview->split * width) :
                                            0;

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

  if (preview->is_split && ! preview->shows_original)
    draw_handle (cr, split, height);
  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (gtk_widget_get_style_context (widget), cr, 0, 0, width,
                      height);

  return GDK_EVENT_STOP;
}

static gboolean
is_on_split (DapplePreview *preview, gdouble x)
{
  return preview->is_split &&
         fabs (x - preview->split * gtk_widget_get_allocated_width (
                                        GTK_WIDGET (preview))) <= HANDLE_RADIUS;
}

/* The pixel at a place in the widget, or -1, -1. */
static GdkPoint
find_pixel (DapplePreview *preview, gdouble x, gdouble y)
{
  const DappleViewport *viewport = &preview->viewport;
  gdouble column = (x * get_scale (preview) - viewport->x) / viewport->zoom;
  gdouble row = (y * get_scale (preview) - viewport->y) / viewport->zoom;
  GeglRectangle pixel = { (gint) floor (column) + preview->crop.x,
                          (gint) floor (row) + preview->crop.y, 1, 1 };

  if (preview->model->painter &&
      gegl_rectangle_contains (&preview->model->painter->source.bounds, &pixel))
    return (GdkPoint) { pixel.x, pixel.y };

  return (GdkPoint) { -1, -1 };
}

static void
point_at (DapplePreview *preview, GdkPoint pixel)
{
  if (pixel.x == preview->pointed.x && pixel.y == preview->pointed.y)
    return;

  preview->pointed = pixel;
  g_signal_emit (preview, pointed_signal, 0, pixel.x, pixel.y);
}

static void
begin_drag (DapplePreview *preview, gdouble x)
{
  preview->has_dragged = FALSE;
  preview->drags_split = is_on_split (preview, x);
  preview->drag_x = preview->drags_split ? (gint) x : preview->viewport.x;
  preview->drag_y = preview->viewport.y;
  gtk_widget_grab_focus (GTK_WIDGET (preview));
}

static void
update_drag (DapplePreview *preview, gdouble x, gdouble y)
{
  preview->has_dragged |= preview->drags_split || hypot (x, y) > CLICK_SLACK;
  if (! preview->has_dragged)
    return;

  if (preview->drags_split)
    move_split (preview,
                (preview->drag_x + x) /
                    gtk_widget_get_allocated_width (GTK_WIDGET (preview)));
  else
    move_to (preview, preview->drag_x + (gint) (x * get_scale (preview)),
             preview->drag_y + (gint) (y * get_scale (preview)));
}

static void
end_drag (DapplePreview *preview)
{
  GdkModifierType modifiers = 0;
  gdouble         x, y;
  GdkPoint        pixel;

  if (preview->has_dragged || ! gtk_gesture_drag_get_start_point (
                                  GTK_GESTURE_DRAG (preview->drag), &x, &y))
    return;

  pixel = find_pixel (preview, x, y);
  gtk_get_current_event_state (&modifiers);
  if (pixel.x >= 0)
    g_signal_emit (preview, picked_signal, 0, pixel.x, pixel.y,
                   (guint) modifiers);
}

static gboolean
dapple_preview_leave (GtkWidget *widget, GdkEventCrossing *event G_GNUC_UNUSED)
{
  point_at (DAPPLE_PREVIEW (widget), (GdkPoint) { -1, -1 });

  return GDK_EVENT_PROPAGATE;
}

static gboolean
dapple_preview_motion (GtkWidget *widget, GdkEventMotion *event)
{
  DapplePreview *preview = DAPPLE_PREVIEW (widget);

  if (! gtk_gesture_is_active (preview->drag))
    {
      g_autoptr (GdkCursor) cursor = gdk_cursor_new_from_name (
          gtk_widget_get_display (widget),
          is_on_split (preview, event->x) ? "col-resize" : "grab");

      gdk_window_set_cursor (event->window, cursor);
      point_at (preview, find_pixel (preview, event->x, event->y));
    }

  return GTK_WIDGET_CLASS (dapple_preview_parent_class)
      ->motion_notify_event (widget, event);
}

static gboolean
dapple_preview_scroll (GtkWidget *widget, GdkEventScroll *event)
{
  DapplePreview *preview = DAPPLE_PREVIEW (widget);

  /* A touchpad sends many small steps. */
  if (event->direction == GDK_SCROLL_SMOOTH)
    preview->scrolled += event->delta_y;
  else
    preview->scrolled = (event->direction == GDK_SCROLL_DOWN) -
                        (event->direction == GDK_SCROLL_UP);

  if (fabs (preview->scrolled) >= 1)
    {
      zoom_at (preview, preview->scrolled < 0, event->x * get_scale (preview),
               event->y * get_scale (preview));
      preview->scrolled = 0;
    }

  return GDK_EVENT_STOP;
}

static gboolean
dapple_preview_key_press (GtkWidget *widget, GdkEventKey *event)
{
  DapplePreview *preview = DAPPLE_PREVIEW (widget);
  guint          key = event->keyval;
  gint           right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  gint           down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  gint           step = KEY_STEP * get_scale (preview);

  if (right && event->state & GDK_SHIFT_MASK)
    move_split (preview, preview->split + right * 0.05);
  else if (right || down)
    move_to (preview, preview->viewport.x - right * step,
             preview->viewport.y - down * step);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    dapple_preview_zoom_in (preview);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    dapple_preview_zoom_out (preview);
  else
    return GTK_WIDGET_CLASS (dapple_preview_parent_class)
        ->key_press_event (widget, event);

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
  g_clear_object (&preview->drag);

  G_OBJECT_CLASS (dapple_preview_parent_class)->dispose (object);
}

static void
dapple_preview_class_init (DapplePreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dapple_preview_dispose;
  widget_class->draw = dapple_preview_draw;
  widget_class->motion_notify_event = dapple_preview_motion;
  widget_class->leave_notify_event = dapple_preview_leave;
  widget_class->scroll_event = dapple_preview_scroll;
  widget_class->key_press_event = dapple_preview_key_press;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass),
                                 G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  cropped_signal = g_signal_new ("cropped", G_TYPE_FROM_CLASS (klass),
                                 G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  overlay_signal = g_signal_new ("overlay", G_TYPE_FROM_CLASS (klass),
                                 G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, CAIRO_GOBJECT_TYPE_CONTEXT);
  pointed_signal = g_signal_new ("pointed", G_TYPE_FROM_CLASS (klass),
                                 G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
  picked_signal = g_signal_new (
      "picked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
      NULL, G_TYPE_NONE, 3, G_TYPE_INT, G_TYPE_INT, G_TYPE_UINT);
}

static void
dapple_preview_init (DapplePreview *preview)
{
  GtkWidget *widget = GTK_WIDGET (preview);

  preview->snapshots = (DappleSnapshots) { .ready = take_snapshot,
                                           .data = preview };
  preview->fit = FIT_MAGNIFY;
  preview->split = 0.5;
  preview->viewport.zoom = 1;
  preview->pointed = (GdkPoint) { -1, -1 };

  preview->drag = gtk_gesture_drag_new (widget);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (preview->drag), 0);
  g_signal_connect_swapped (preview->drag, "drag-begin",
                            G_CALLBACK (begin_drag), preview);
  g_signal_connect_swapped (preview->drag, "drag-update",
                            G_CALLBACK (update_drag), preview);
  g_signal_connect_swapped (preview->drag, "drag-end", G_CALLBACK (end_drag),
                            preview);

  g_object_set (preview, "can-focus", TRUE, "expand", TRUE, NULL);
  gtk_widget_set_size_request (widget, MIN_SIZE, MIN_SIZE);
  gtk_widget_add_events (widget, GDK_POINTER_MOTION_MASK |
                                     GDK_LEAVE_NOTIFY_MASK | GDK_SCROLL_MASK |
                                     GDK_SMOOTH_SCROLL_MASK);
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

gdouble
dapple_preview_get_zoom (DapplePreview *preview)
{
  return preview->viewport.zoom;
}

gboolean
dapple_preview_is_busy (DapplePreview *preview)
{
  return preview->snapshots.running || dapple_model_is_busy (preview->model);
}

void
dapple_preview_zoom_in (DapplePreview *preview)
{
  zoom_at (preview, TRUE, preview->viewport.width / 2.0,
           preview->viewport.height / 2.0);
}

void
dapple_preview_zoom_out (DapplePreview *preview)
{
  zoom_at (preview, FALSE, preview->viewport.width / 2.0,
           preview->viewport.height / 2.0);
}

void
dapple_preview_fit (DapplePreview *preview)
{
  preview->fit = FIT_WHOLE;
  redraw (preview);
}

void
dapple_preview_set_split (DapplePreview *preview, gboolean is_split)
{
  preview->is_split = is_split;
  move_split (preview, 0.5);
}

void
dapple_preview_show_original (DapplePreview *preview, gboolean shown)
{
  if (shown != preview->shows_original)
    gtk_widget_queue_draw (GTK_WIDGET (preview));

  preview->shows_original = shown;
}

void
dapple_preview_set_crop (DapplePreview *preview, GeglRectangle crop)
{
  if (gegl_rectangle_equal (&crop, &preview->crop))
    return;

  preview->crop = crop;
  redraw (preview);
  g_signal_emit (preview, cropped_signal, 0);
}

GeglRectangle
dapple_preview_get_crop (DapplePreview *preview)
{
  return preview->crop;
}

const Babl *
dapple_preview_get_space (DapplePreview *preview)
{
  return preview->space;
}
