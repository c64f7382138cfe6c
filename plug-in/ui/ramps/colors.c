/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>

#include "ui/palette/swatch-face.h"
#include "ui/ramps/edits.h"
#include "ui/ramps/parts.h"

#define HEIGHT 38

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
draw (GtkWidget *widget, cairo_t *cr, DappleRampsEditor *editor)
{
  const DapplePalette        *palette = &editor->palette;
  const DappleSpriteMaterial *material =
      dapple_ramps_editor_get_material (editor);

  if (! material)
    return GDK_EVENT_STOP;

  for (gint i = 0; i < palette->n_colors; i++)
    {
      GdkRectangle place = dapple_swatch_get_place (widget, palette->n_colors,
                                                    i);

      dapple_set_source_color (cr, palette->colors[i]);
      gdk_cairo_rectangle (cr, &place);
      cairo_fill (cr);

      if (dapple_sprite_material_find_step (material, palette->colors[i]) >= 0)
        draw_dot (cr, place, palette->colors[i]);
    }

  dapple_draw_swatch_frame (
      cr,
      dapple_swatch_get_place (
          widget, palette->n_colors,
          dapple_palette_find (palette, material->ramp[editor->step])),
      gtk_widget_has_visible_focus (widget));

  return GDK_EVENT_STOP;
}

static void
add_or_remove (DappleRampsEditor *editor, DappleColor color)
{
  DappleSpriteMaterial *material = dapple_ramps_editor_get_material (editor);
  gint step = dapple_sprite_material_find_step (material, color);

  if (step >= 0)
    dapple_sprite_material_remove_step (material, step);
  else
    editor->step = dapple_sprite_material_add_step (material, color);
}

static gboolean
press (GtkWidget *widget, GdkEventButton *event, DappleRampsEditor *editor)
{
  DappleSpriteMaterial *material = dapple_ramps_editor_get_material (editor);
  gint entry = dapple_swatch_find (widget, editor->palette.n_colors,
                                   (gint) event->x, (gint) event->y);

  if (! material || entry < 0 || event->type != GDK_BUTTON_PRESS)
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (widget);

  if (event->state & GDK_SHIFT_MASK ||
      gdk_event_triggers_context_menu ((GdkEvent *) event))
    add_or_remove (editor, editor->palette.colors[entry]);
  else
    dapple_sprite_material_set_step (material, editor->step,
                                     editor->palette.colors[entry]);

  dapple_ramps_editor_commit (editor);

  return GDK_EVENT_STOP;
}

/* Left and Right give the step each colour in turn. */
static gboolean
take_key (DappleRampsEditor *editor, GdkEventKey *event)
{
  const DapplePalette  *palette = &editor->palette;
  DappleSpriteMaterial *material = dapple_ramps_editor_get_material (editor);
  gint                  right = (event->keyval == GDK_KEY_Right) -
               (event->keyval == GDK_KEY_Left);
  gint entry;

  if (! material || ! right)
    return GDK_EVENT_PROPAGATE;

  /* A repeated colour would lead back to its first entry. */
  entry = dapple_palette_find (palette, material->ramp[editor->step]);
  do
    entry = (entry + right + palette->n_colors) % palette->n_colors;
  while (dapple_palette_find (palette, palette->colors[entry]) != entry);

  dapple_sprite_material_set_step (material, editor->step,
                                   palette->colors[entry]);
  dapple_ramps_editor_commit (editor);

  return GDK_EVENT_STOP;
}

GtkWidget *
dapple_ramp_colors_new (DappleRampsEditor *editor)
{
  GtkWidget *colors = g_object_new (
      GTK_TYPE_DRAWING_AREA, "can-focus", TRUE, "height-request", HEIGHT,
      "tooltip-text",
      _("Click a colour to give it to the framed step. Shift+click adds it to the ramp, or takes it out."),
      "events", GDK_BUTTON_PRESS_MASK, NULL);

  dapple_widget_set_name (colors, _("Colours for the ramp"));
  dapple_ramps_editor_watch (editor, G_CALLBACK (gtk_widget_queue_draw),
                             colors);
  g_signal_connect (colors, "draw", G_CALLBACK (draw), editor);
  g_signal_connect (colors, "button-press-event", G_CALLBACK (press), editor);
  g_signal_connect_swapped (colors, "key-press-event", G_CALLBACK (take_key),
                            editor);

  return colors;
}
