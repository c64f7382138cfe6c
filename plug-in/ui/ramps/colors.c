/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "ui/palette/swatch-face.h"
#include "ui/ramps/edits.h"
#include "ui/ramps/parts.h"

#define HEIGHT 38

typedef struct
{
  DappleRampsEditor *editor;
  gint               cursor; /* for the keyboard */
} Colors;

static void
draw_dot (cairo_t *cr, GdkRectangle place, DappleColor color)
{
  gdouble ink = dapple_color_get_luma (color) < 500 * DAPPLE_FULL;

  cairo_set_source_rgb (cr, ink, ink, ink);
  cairo_arc (cr, place.x + place.width / 2.0, place.y + place.height / 2.0, 2.5,
             0, 2 * G_PI);
  cairo_fill (cr);
}

static gboolean
draw (GtkWidget *widget, cairo_t *cr, const Colors *colors)
{
  const DapplePalette        *palette = &colors->editor->palette;
  const DappleSpriteMaterial *material =
      dapple_ramps_editor_get_material (colors->editor);

  for (gint i = 0; material && i < palette->n_colors; i++)
    {
      GdkRectangle place = dapple_swatch_get_place (widget, palette->n_colors,
                                                    i);

      dapple_set_source_color (cr, palette->colors[i]);
      gdk_cairo_rectangle (cr, &place);
      cairo_fill (cr);

      if (dapple_sprite_material_find_step (material, palette->colors[i]) >= 0)
        draw_dot (cr, place, palette->colors[i]);
      if (i == colors->cursor && gtk_widget_has_visible_focus (widget))
        dapple_draw_swatch_frame (cr, place, TRUE);
    }

  return GDK_EVENT_STOP;
}

static void
take_color (GtkWidget *widget, const Colors *colors, guint modifiers)
{
  DappleRampsEditor    *editor = colors->editor;
  DappleSpriteMaterial *material = dapple_ramps_editor_get_material (editor);
  DappleColor           color =
      editor->palette
          .colors[MIN (colors->cursor, editor->palette.n_colors - 1)];
  gint  step = dapple_sprite_material_find_step (material, color);
  guint mixes = modifiers &
                gtk_widget_get_modifier_mask (
                    widget, GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR);

  if (! mixes && ! (modifiers & GDK_SHIFT_MASK))
    {
      dapple_ramps_editor_recolor (editor, color);
      return;
    }

  if (mixes)
    dapple_sprite_material_mix_step (
        material, dapple_ramps_editor_get_step (editor), color);
  else if (step >= 0)
    dapple_sprite_material_remove_step (material, step);
  else
    editor->step = dapple_sprite_material_add_step (material, color);

  dapple_ramps_editor_commit (editor);
}

static gboolean
press (GtkWidget *widget, GdkEventButton *event, Colors *colors)
{
  gint entry = dapple_swatch_find (widget, colors->editor->palette.n_colors,
                                   (gint) event->x, (gint) event->y);

  if (colors->editor->ramps.count == 0 || entry < 0 ||
      event->type != GDK_BUTTON_PRESS)
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (widget);
  colors->cursor = entry;
  take_color (widget, colors,
              event->button == GDK_BUTTON_SECONDARY ? GDK_SHIFT_MASK :
                                                      event->state);

  return GDK_EVENT_STOP;
}

static gboolean
take_key (GtkWidget *widget, GdkEventKey *event, Colors *colors)
{
  guint key = event->keyval;
  gint  right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);

  if (colors->editor->ramps.count == 0 ||
      (! right && key != GDK_KEY_space && key != GDK_KEY_Return))
    return GDK_EVENT_PROPAGATE;

  colors->cursor = dapple_wrap (colors->cursor + right,
                                colors->editor->palette.n_colors);
  if (! right)
    take_color (widget, colors, event->state);
  gtk_widget_queue_draw (widget);

  return GDK_EVENT_STOP;
}

GtkWidget *
dapple_ramp_colors_new (DappleRampsEditor *editor)
{
  GtkWidget *widget = g_object_new (
      GTK_TYPE_DRAWING_AREA, "can-focus", TRUE, "height-request", HEIGHT,
      "tooltip-text",
      _("Click a colour to recolour what is framed: the material, or one step. Shift+click adds it to the ramp, or takes it out. Ctrl+click mixes it into the step."),
      "events", GDK_BUTTON_PRESS_MASK, NULL);
  Colors *colors = dapple_widget_new_state (widget, sizeof *colors, NULL);

  colors->editor = editor;
  dapple_widget_set_name (widget, _("Colours for the ramp"));
  dapple_ramps_editor_watch (editor, G_CALLBACK (gtk_widget_queue_draw),
                             widget);
  g_signal_connect (widget, "draw", G_CALLBACK (draw), colors);
  g_signal_connect (widget, "button-press-event", G_CALLBACK (press), colors);
  g_signal_connect (widget, "key-press-event", G_CALLBACK (take_key), colors);

  return widget;
}
