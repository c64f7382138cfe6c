/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/palette/swatches.h"

#include <glib/gi18n-lib.h>

#include "ui/model/config.h"
#include "ui/palette/swatch-face.h"
#include "ui/widgets/color-popover.h"

/* Fixed, so that nothing moves while the user steps through palettes. */
#define HEIGHT 36

struct _DappleSwatches
{
  GtkDrawingArea parent_instance;

  DappleModel         *model;
  const DapplePalette *palette;
  gint                 cursor; /* -1 until the user picks a colour */
  DapplePalette        skipped;
  DapplePalette        locked;

  gint     pressed; /* the swatch that the button went down on, or -1 */
  gdouble  pressed_x, pressed_y;
  gboolean is_dragging; /* it, to the cursor */
};

G_DEFINE_FINAL_TYPE (DappleSwatches, dapple_swatches, GTK_TYPE_DRAWING_AREA)

static gint
get_current (DappleSwatches *swatches)
{
  gint last = swatches->palette->n_colors - 1;

  return swatches->cursor < 0 ? last : MIN (swatches->cursor, last);
}

static GdkRectangle
get_place (DappleSwatches *swatches, gint number)
{
  return dapple_swatch_get_place (GTK_WIDGET (swatches),
                                  swatches->palette->n_colors, number);
}

static gint
find_swatch (DappleSwatches *swatches, gint x, gint y)
{
  return dapple_swatch_find (GTK_WIDGET (swatches), swatches->palette->n_colors,
                             x, y);
}

static DappleSwatchFace
get_face (DappleSwatches *swatches, DappleColor color)
{
  return (DappleSwatchFace) {
    .color = color,
    .usage = &swatches->model->usage,
    .is_off = dapple_palette_find (&swatches->skipped, color) >= 0,
    .is_locked = dapple_palette_find (&swatches->locked, color) >= 0,
  };
}

static gchar *
describe (DappleSwatches *swatches, gint number)
{
  DappleSwatchFace face = get_face (swatches,
                                    swatches->palette->colors[number]);

  return dapple_swatch_face_describe (&face, number,
                                      swatches->palette->n_colors);
}

static void
refresh (DappleSwatches *swatches)
{
  g_autofree gchar *text = get_current (swatches) < 0 ?
                               g_strdup ("") :
                               describe (swatches, get_current (swatches));

  atk_object_set_description (gtk_widget_get_accessible (GTK_WIDGET (swatches)),
                              text);
  gtk_widget_queue_draw (GTK_WIDGET (swatches));
}

static void
show_model (DappleSwatches *swatches)
{
  if (! dapple_palette_parse_hex (&swatches->skipped,
                                  swatches->model->settings.skip_colors, NULL))
    swatches->skipped.n_colors = 0;

  /* Undo can take the swatch from under the pointer. */
  if (swatches->pressed >= swatches->palette->n_colors)
    {
      swatches->pressed = -1;
      swatches->is_dragging = FALSE;
    }

  refresh (swatches);
}

static void
move_cursor (DappleSwatches *swatches, gint number)
{
  swatches->cursor = CLAMP (number, 0, swatches->palette->n_colors - 1);
  refresh (swatches);
}

static void
set_current_color (DappleColor color, gpointer data)
{
  DappleSwatches *swatches = data;
  DapplePalette   palette = *swatches->palette;

  palette.colors[get_current (swatches)] = color;
  dapple_model_set_palette (swatches->model, &palette);
}

static void
edit (DappleSwatches *swatches, gint number)
{
  GdkRectangle place = get_place (swatches, number);

  move_cursor (swatches, number);
  dapple_color_popover_show (GTK_WIDGET (swatches), &place,
                             swatches->palette->colors[number],
                             set_current_color, swatches);
}

void
dapple_swatches_add (DappleSwatches *swatches)
{
  DapplePalette palette = *swatches->palette;
  gint          number = get_current (swatches) + 1;
  GeglColor    *foreground;

  if (palette.n_colors == DAPPLE_MAX_COLORS)
    return;

  memmove (&palette.colors[number + 1], &palette.colors[number],
           (palette.n_colors++ - number) * sizeof (DappleColor));
  foreground = gimp_context_get_foreground ();
  palette.colors[number] = dapple_color_from_gegl (foreground);
  g_object_unref (foreground);

  dapple_model_set_palette (swatches->model, &palette);
  edit (swatches, number);
}

void
dapple_swatches_remove (DappleSwatches *swatches)
{
  DapplePalette palette = *swatches->palette;
  gint          number = get_current (swatches);

  if (palette.n_colors <= 1)
    return;

  memmove (&palette.colors[number], &palette.colors[number + 1],
           (--palette.n_colors - number) * sizeof (DappleColor));
  dapple_model_set_palette (swatches->model, &palette);
}

/* Adds the current colour to @list, or takes it out. */
static void
toggle (DappleSwatches *swatches, DapplePalette *list)
{
  DappleColor color =
      swatches->palette->colors[MAX (get_current (swatches), 0)];
  gint n_before = list->n_colors;
  gint found;

  while ((found = dapple_palette_find (list, color)) >= 0)
    list->colors[found] = list->colors[--list->n_colors];

  if (list->n_colors == n_before)
    dapple_palette_append (list, color, NULL);
}

static void
switch_color (DappleSwatches *swatches)
{
  toggle (swatches, &swatches->skipped);
  dapple_config_set_colors (swatches->model->config, "skip-colors",
                            &swatches->skipped);
  dapple_model_update (swatches->model);
}

static void
switch_lock (DappleSwatches *swatches)
{
  toggle (swatches, &swatches->locked);
  refresh (swatches);
}

DapplePalette
dapple_swatches_get_locked (DappleSwatches *swatches)
{
  DapplePalette locked = { 0 };

  for (gint i = 0; i < swatches->locked.n_colors; i++)
    if (dapple_palette_find (swatches->palette, swatches->locked.colors[i]) >=
        0)
      locked.colors[locked.n_colors++] = swatches->locked.colors[i];

  return locked;
}

/* The palette with entry @from moved to the cursor. */
static DapplePalette
get_reordered (DappleSwatches *swatches, gint from)
{
  DapplePalette palette = *swatches->palette;
  gint          to = get_current (swatches);
  gint          step = to > from ? 1 : -1;

  for (gint i = from; i != to; i += step)
    palette.colors[i] = palette.colors[i + step];
  palette.colors[to] = swatches->palette->colors[from];

  return palette;
}

static void
reorder (DappleSwatches *swatches, gint from)
{
  DapplePalette palette = get_reordered (swatches, from);

  if (from != get_current (swatches))
    dapple_model_set_palette (swatches->model, &palette);
}

static gboolean
dapple_swatches_draw (GtkWidget *widget, cairo_t *cr)
{
  DappleSwatches *swatches = DAPPLE_SWATCHES (widget);
  DapplePalette   shown = swatches->is_dragging ?
                              get_reordered (swatches, swatches->pressed) :
                              *swatches->palette;

  for (gint i = 0; i < shown.n_colors; i++)
    {
      DappleSwatchFace face = get_face (swatches, shown.colors[i]);

      if (i == get_current (swatches))
        face.frame = gtk_widget_has_focus (widget) ? 2 : swatches->cursor >= 0;
      dapple_swatch_face_draw (&face, widget, cr, get_place (swatches, i));
    }

  return GDK_EVENT_STOP;
}

static gboolean
dapple_swatches_popup_menu (GtkWidget *widget)
{
  DappleSwatches  *swatches = DAPPLE_SWATCHES (widget);
  gint             current = MAX (get_current (swatches), 0);
  DappleSwatchFace face = get_face (swatches,
                                    swatches->palette->colors[current]);
  GdkRectangle     place = get_place (swatches, current);
  GtkWidget       *menu = gtk_menu_new ();

  dapple_menu_add (menu, face.is_off ? _("Switch on") : _("Switch off"),
                   G_CALLBACK (switch_color), swatches);
  if (swatches->model->image)
    dapple_menu_add (menu,
                     face.is_locked ?
                         _("Unlock") :
                         _("Lock, to keep it when colours are taken"),
                     G_CALLBACK (switch_lock), swatches);
  dapple_menu_add (menu, _("Remove"), G_CALLBACK (dapple_swatches_remove),
                   swatches);

  g_signal_connect (menu, "selection-done", G_CALLBACK (gtk_widget_destroy),
                    NULL);
  gtk_menu_attach_to_widget (GTK_MENU (menu), widget, NULL);
  gtk_menu_popup_at_rect (GTK_MENU (menu), gtk_widget_get_window (widget),
                          &place, GDK_GRAVITY_SOUTH_WEST,
                          GDK_GRAVITY_NORTH_WEST, NULL);

  return TRUE;
}

static gboolean
dapple_swatches_button_press (GtkWidget *widget, GdkEventButton *event)
{
  DappleSwatches *swatches = DAPPLE_SWATCHES (widget);
  gint number = find_swatch (swatches, (gint) event->x, (gint) event->y);

  if (number < 0 || event->type != GDK_BUTTON_PRESS || swatches->pressed >= 0)
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (widget);
  move_cursor (swatches, number);

  if (gdk_event_triggers_context_menu ((GdkEvent *) event))
    dapple_swatches_popup_menu (widget);
  else if (event->state & gtk_widget_get_modifier_mask (
                              widget, GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR))
    switch_color (swatches);
  else if (event->state & GDK_SHIFT_MASK)
    switch_lock (swatches);
  else if (event->button == GDK_BUTTON_PRIMARY)
    swatches->pressed = number;

  swatches->pressed_x = event->x;
  swatches->pressed_y = event->y;

  return GDK_EVENT_STOP;
}

static gboolean
dapple_swatches_motion_notify (GtkWidget *widget, GdkEventMotion *event)
{
  DappleSwatches *swatches = DAPPLE_SWATCHES (widget);
  gint            number = find_swatch (
      swatches,
      CLAMP ((gint) event->x, 0, gtk_widget_get_allocated_width (widget) - 1),
      CLAMP ((gint) event->y, 0, HEIGHT - 1));

  if (swatches->pressed < 0)
    return GDK_EVENT_PROPAGATE;

  swatches->is_dragging |= gtk_drag_check_threshold (
      widget, (gint) swatches->pressed_x, (gint) swatches->pressed_y,
      (gint) event->x, (gint) event->y);
  if (swatches->is_dragging)
    move_cursor (swatches, number < 0 ? G_MAXINT : number);

  return GDK_EVENT_STOP;
}

static gboolean
dapple_swatches_button_release (GtkWidget *widget, GdkEventButton *event)
{
  DappleSwatches *swatches = DAPPLE_SWATCHES (widget);
  gint            pressed = swatches->pressed;
  gboolean        was_dragging = swatches->is_dragging;

  if (pressed < 0 || event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;

  swatches->pressed = -1;
  swatches->is_dragging = FALSE;

  if (was_dragging)
    reorder (swatches, pressed);
  else
    edit (swatches, pressed);

  return GDK_EVENT_STOP;
}

static gboolean
dapple_swatches_key_press (GtkWidget *widget, GdkEventKey *event)
{
  DappleSwatches *swatches = DAPPLE_SWATCHES (widget);
  gint            current = get_current (swatches);
  guint           key = event->keyval;

  if (current < 0)
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    {
      move_cursor (swatches, current + (key == GDK_KEY_Left ? -1 : 1));
      if (event->state & GDK_SHIFT_MASK)
        reorder (swatches, current);
    }
  else if (key == GDK_KEY_Return)
    edit (swatches, current);
  else if (key == GDK_KEY_space)
    switch_color (swatches);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    dapple_swatches_remove (swatches);
  else
    return GTK_WIDGET_CLASS (dapple_swatches_parent_class)
        ->key_press_event (widget, event);

  return GDK_EVENT_STOP;
}

static gboolean
dapple_swatches_query_tooltip (GtkWidget  *widget,
                               gint        x,
                               gint        y,
                               gboolean    by_keyboard,
                               GtkTooltip *tooltip)
{
  DappleSwatches   *swatches = DAPPLE_SWATCHES (widget);
  gint              number = by_keyboard ? get_current (swatches) :
                                           find_swatch (swatches, x, y);
  g_autofree gchar *text = number < 0 ? NULL : describe (swatches, number);

  gtk_tooltip_set_text (tooltip, text);

  return text && ! GTK_IS_POPOVER (gtk_grab_get_current ());
}

static void
dapple_swatches_class_init (DappleSwatchesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->draw = dapple_swatches_draw;
  widget_class->button_press_event = dapple_swatches_button_press;
  widget_class->motion_notify_event = dapple_swatches_motion_notify;
  widget_class->button_release_event = dapple_swatches_button_release;
  widget_class->popup_menu = dapple_swatches_popup_menu;
  widget_class->key_press_event = dapple_swatches_key_press;
  widget_class->query_tooltip = dapple_swatches_query_tooltip;
}

static void
dapple_swatches_init (DappleSwatches *swatches)
{
  swatches->cursor = swatches->pressed = -1;

  g_object_set (swatches, "can-focus", TRUE, "has-tooltip", TRUE,
                "height-request", HEIGHT, NULL);
  gtk_widget_add_events (GTK_WIDGET (swatches), GDK_BUTTON_PRESS_MASK |
                                                    GDK_BUTTON_RELEASE_MASK |
                                                    GDK_BUTTON1_MOTION_MASK);
  dapple_widget_set_name (GTK_WIDGET (swatches), _("Swatches"));
}

DappleSwatches *
dapple_swatches_new (DappleModel *model)
{
  DappleSwatches *swatches = g_object_new (dapple_swatches_get_type (), NULL);

  swatches->model = model;
  swatches->palette = &model->resources.palette;
  dapple_model_watch (model, G_CALLBACK (show_model), swatches);
  g_signal_connect_object (model, "counted", G_CALLBACK (refresh), swatches,
                           G_CONNECT_SWAPPED);

  return swatches;
}
