/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* Undo and redo for everything in a dialog's config. */

#include "image/call.h"
#include "ui/parts.h"

#include <glib/gi18n-lib.h>

/* Keys that follow one another this closely make one step. */
#define TYPING_US (G_USEC_PER_SEC)

typedef struct
{
  GtkWidget   *window;
  DappleModel *model;
  GPtrArray   *steps; /* a copy of the config for each */
  guint        current;
  guint        idle;
  gboolean     is_by_user; /* any of what is still to be recorded */
  GtkWidget   *undo, *redo;

  /* The one property that the current step changed, while more may join it. */
  GParamSpec *open;
  gint64      changed_at;
  GtkGesture *press;
} History;

/* The arguments that differ from the current step. An empty text may be NULL.
 */
static GList *
list_changes (History *history)
{
  GObject          *now = G_OBJECT (history->model->config);
  GObject          *step = history->steps->pdata[history->current];
  g_autoptr (GList) all = gimp_config_diff (now, step, 0);
  GList            *changes = NULL;

  for (GList *link = all; link; link = link->next)
    if (dapple_config_find_argument (history->model->config,
                                     g_param_spec_get_name (link->data)) &&
        ! (dapple_config_is_default (now, link->data) &&
           dapple_config_is_default (step, link->data)))
      changes = g_list_prepend (changes, link->data);

  return changes;
}

static void
show_state (History *history)
{
  gtk_widget_set_sensitive (history->undo, history->current > 0);
  gtk_widget_set_sensitive (history->redo,
                            history->current + 1 < history->steps->len);
}

/* Whether a slider is still being dragged, or a word typed. */
static gboolean
is_one_gesture (History *history)
{
  GtkWidget *window = history->window;
  GdkSeat   *seat =
      gdk_display_get_default_seat (gtk_widget_get_display (window));
  GtkWidget      *focus = gtk_window_get_focus (GTK_WINDOW (window));
  GdkModifierType buttons = 0;

  gdk_window_get_device_position (gtk_widget_get_window (window),
                                  gdk_seat_get_pointer (seat), NULL, NULL,
                                  &buttons);

  return buttons & GDK_BUTTON1_MASK ||
         ((GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus)) &&
          g_get_monotonic_time () - history->changed_at < TYPING_US);
}

static void
replace_step (History *history)
{
  g_object_unref (history->steps->pdata[history->current]);
  history->steps->pdata[history->current] =
      gimp_config_duplicate (GIMP_CONFIG (history->model->config));
}

static void
record (gpointer data)
{
  History          *history = data;
  g_autoptr (GList) changes = list_changes (history);
  GParamSpec       *only = changes && ! changes->next ? changes->data : NULL;
  gboolean          is_by_user = history->is_by_user;

  history->idle = 0;
  history->is_by_user = FALSE;

  if (! changes)
    return;

  /* Such as ramps that follow the palette. */
  if (! is_by_user)
    {
      replace_step (history);
      return;
    }

  if (! only || only != history->open || ! is_one_gesture (history))
    history->current++;

  g_ptr_array_set_size (history->steps, (gint) history->current);
  g_ptr_array_add (history->steps, gimp_config_duplicate (
                                       GIMP_CONFIG (history->model->config)));
  history->open = only;
  history->changed_at = g_get_monotonic_time ();
  show_state (history);
}

/* After the model's update, so that what follows from a change is part of it.
 */
static void
queue_record (History *history)
{
  if (history->steps->len == 0)
    return;

  history->is_by_user |= ! history->model->is_amending;
  if (! history->idle)
    history->idle = g_idle_add_once (record, history);
}

/* A busy dialog may take the next click before it has been idle. */
static void
close_step (History *history)
{
  if (history->idle)
    {
      dapple_model_flush (history->model);
      g_clear_handle_id (&history->idle, g_source_remove);
      record (history);
    }

  history->open = NULL;
}

static void
go (History *history, gint direction)
{
  close_step (history);
  if (history->current + direction >= history->steps->len)
    return;

  history->current += direction;
  gimp_config_sync (history->steps->pdata[history->current],
                    G_OBJECT (history->model->config), 0);
  dapple_model_update (history->model);

  /* Whatever a page has made of it must not count as a new step. */
  replace_step (history);
  show_state (history);
}

static void
undo (History *history)
{
  go (history, -1);
}

static void
redo (History *history)
{
  go (history, 1);
}

static gboolean
take_key (History *history, GdkEventKey *event)
{
  GdkModifierType primary = gtk_widget_get_modifier_mask (
      history->window, GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR);
  GdkModifierType held = event->state & gtk_accelerator_get_default_mod_mask ();
  guint           key = gdk_keyval_to_lower (event->keyval);

  if ((held & ~GDK_SHIFT_MASK) != primary ||
      (key != GDK_KEY_z && key != GDK_KEY_y))
    return GDK_EVENT_PROPAGATE;

  go (history, key == GDK_KEY_z && held == primary ? -1 : 1);

  return GDK_EVENT_STOP;
}

static void
start (History *history)
{
  if (history->steps->len == 0)
    g_ptr_array_add (history->steps, gimp_config_duplicate (
                                         GIMP_CONFIG (history->model->config)));

  show_state (history);
}

static void
clear (History *history)
{
  g_signal_handlers_disconnect_by_data (history->window, history);
  g_signal_handlers_disconnect_by_data (history->model->config, history);
  g_clear_handle_id (&history->idle, g_source_remove);
  g_clear_object (&history->press);
  g_clear_pointer (&history->steps, g_ptr_array_unref);
}

/* The two buttons, whose keys work in all of the dialog. The first step is the
 * config as it is when they appear.
 */
GtkWidget *
dapple_history_new (DappleDialog *dialog)
{
  DappleModel *model = dialog->model;
  GtkWidget   *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  History     *history = dapple_widget_new_state (box, sizeof *history,
                                                  G_CALLBACK (clear));

  history->model = model;
  history->window = GTK_WIDGET (dialog);
  history->steps = g_ptr_array_new_with_free_func (g_object_unref);
  history->undo = dapple_box_add_tool (box, GIMP_ICON_EDIT_UNDO, _("Undo"),
                                       G_CALLBACK (undo), history);
  history->redo = dapple_box_add_tool (box, GIMP_ICON_EDIT_REDO, _("Redo"),
                                       G_CALLBACK (redo), history);

  /* Each press of the mouse begins a step. */
  history->press = gtk_gesture_multi_press_new (GTK_WIDGET (dialog));
  gtk_event_controller_set_propagation_phase (
      GTK_EVENT_CONTROLLER (history->press), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (history->press, "pressed", G_CALLBACK (close_step),
                            history);

  g_signal_connect_swapped (model->config, "notify", G_CALLBACK (queue_record),
                            history);
  g_signal_connect_swapped (dialog, "key-press-event", G_CALLBACK (take_key),
                            history);
  g_signal_connect_swapped (box, "map", G_CALLBACK (start), history);

  return box;
}
