/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/preview/parts.h"

#include <math.h>

/* In GTK's pixels. */
#define KEY_STEP    32
#define CLICK_SLACK 3

typedef struct
{
  DapplePreview *preview;
  GtkGesture    *drag;
  gboolean       drags_split;
  gboolean       has_dragged;
  gint           drag_x, drag_y;
  GdkPoint       pointed;
  gdouble        scrolled;
} Input;

static gint
get_scale (DapplePreview *preview)
{
  return gtk_widget_get_scale_factor (GTK_WIDGET (preview));
}

static gboolean
is_on_split (DapplePreview *preview, gdouble x)
{
  gdouble split = preview->split;

  return split >= 0 &&
         fabs (x - split * gtk_widget_get_allocated_width (
                               GTK_WIDGET (preview))) <= DAPPLE_HANDLE_RADIUS;
}

static void
point_at (Input *input, GdkPoint pixel)
{
  if (pixel.x == input->pointed.x && pixel.y == input->pointed.y)
    return;

  input->pointed = pixel;
  g_signal_emit_by_name (input->preview, "pointed", pixel.x, pixel.y);
}

static void
begin_drag (Input *input, gdouble x)
{
  DapplePreview *preview = input->preview;

  input->has_dragged = FALSE;
  input->drags_split = is_on_split (preview, x);
  input->drag_x = input->drags_split ? (gint) x : preview->viewport.x;
  input->drag_y = preview->viewport.y;
  gtk_widget_grab_focus (GTK_WIDGET (preview));
}

static void
update_drag (Input *input, gdouble x, gdouble y)
{
  DapplePreview *preview = input->preview;

  input->has_dragged |= input->drags_split || hypot (x, y) > CLICK_SLACK;
  if (! input->has_dragged)
    return;

  if (input->drags_split)
    dapple_preview_set_split (
        preview, CLAMP ((input->drag_x + x) / gtk_widget_get_allocated_width (
                                                  GTK_WIDGET (preview)),
                        0, 1));
  else
    dapple_preview_move_to (preview,
                            input->drag_x + (gint) (x * get_scale (preview)),
                            input->drag_y + (gint) (y * get_scale (preview)));
}

static void
end_drag (Input *input)
{
  DapplePreview  *preview = input->preview;
  GdkModifierType modifiers = 0;
  gdouble         x, y;
  GdkPoint        pixel;

  if (input->has_dragged || ! gtk_gesture_drag_get_start_point (
                                GTK_GESTURE_DRAG (input->drag), &x, &y))
    return;

  pixel = dapple_preview_find_pixel (preview, x, y);
  gtk_get_current_event_state (&modifiers);
  if (pixel.x >= 0)
    g_signal_emit_by_name (preview, "picked", pixel.x, pixel.y,
                           (guint) modifiers);
}

static gboolean
leave (Input *input)
{
  point_at (input, (GdkPoint) { -1, -1 });

  return GDK_EVENT_PROPAGATE;
}

static gboolean
follow_pointer (Input *input, GdkEventMotion *event)
{
  DapplePreview *preview = input->preview;

  if (! gtk_gesture_is_active (input->drag))
    {
      g_autoptr (GdkCursor) cursor = gdk_cursor_new_from_name (
          gtk_widget_get_display (GTK_WIDGET (preview)),
          is_on_split (preview, event->x) ? "col-resize" : "grab");

      gdk_window_set_cursor (event->window, cursor);
      point_at (input, dapple_preview_find_pixel (preview, event->x, event->y));
    }

  return GDK_EVENT_PROPAGATE;
}

static gboolean
scroll (Input *input, GdkEventScroll *event)
{
  DapplePreview *preview = input->preview;

  /* A touchpad sends many small steps. */
  if (event->direction == GDK_SCROLL_SMOOTH)
    input->scrolled += event->delta_y;
  else
    input->scrolled = (event->direction == GDK_SCROLL_DOWN) -
                      (event->direction == GDK_SCROLL_UP);

  if (fabs (input->scrolled) >= 1)
    {
      dapple_preview_zoom_at (preview, input->scrolled < 0,
                              event->x * get_scale (preview),
                              event->y * get_scale (preview));
      input->scrolled = 0;
    }

  return GDK_EVENT_STOP;
}

static gboolean
take_key (DapplePreview *preview, GdkEventKey *event)
{
  guint key = event->keyval;
  gint  right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  gint  down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  gint  step = KEY_STEP * get_scale (preview);

  if (right && event->state & GDK_SHIFT_MASK && preview->split >= 0)
    dapple_preview_set_split (preview,
                              CLAMP (preview->split + right * 0.05, 0, 1));
  else if (right || down)
    dapple_preview_move_to (preview, preview->viewport.x - right * step,
                            preview->viewport.y - down * step);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    dapple_preview_zoom_in (preview);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    dapple_preview_zoom_out (preview);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

static void
input_free (Input *input)
{
  g_signal_handlers_disconnect_by_data (input->preview, input);
  g_object_unref (input->drag);
  g_free (input);
}

void
dapple_preview_take_input (DapplePreview *preview)
{
  Input *input = g_new0 (Input, 1);

  input->preview = preview;
  input->pointed = (GdkPoint) { -1, -1 };
  input->drag = gtk_gesture_drag_new (GTK_WIDGET (preview));
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (input->drag), 0);
  gtk_widget_add_events (GTK_WIDGET (preview),
                         GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK |
                             GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);

  g_signal_connect_swapped (input->drag, "drag-begin", G_CALLBACK (begin_drag),
                            input);
  g_signal_connect_swapped (input->drag, "drag-update",
                            G_CALLBACK (update_drag), input);
  g_signal_connect_swapped (input->drag, "drag-end", G_CALLBACK (end_drag),
                            input);
  g_signal_connect_swapped (preview, "motion-notify-event",
                            G_CALLBACK (follow_pointer), input);
  g_signal_connect_swapped (preview, "leave-notify-event", G_CALLBACK (leave),
                            input);
  g_signal_connect_swapped (preview, "scroll-event", G_CALLBACK (scroll),
                            input);
  g_signal_connect_swapped (preview, "destroy", G_CALLBACK (input_free), input);
  g_signal_connect (preview, "key-press-event", G_CALLBACK (take_key), NULL);
}
