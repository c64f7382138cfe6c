/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/widgets/color-popover.h"

#include <glib/gi18n-lib.h>

#include "core/palette.h"

typedef struct
{
  GimpColorSelector *selector;
  GtkEntry          *entry;
  DappleColorFunc    changed;
  gpointer           data;
  gboolean           is_busy; /* one control is being set from the other */
} Editor;

DappleColor
dapple_color_from_gegl (GeglColor *color)
{
  DappleColor numbers;

  gegl_color_get_pixel (color, babl_format ("R'G'B' u8"), &numbers);

  return numbers;
}

static GeglColor *
color_to_gegl (DappleColor numbers)
{
  GeglColor *color = gegl_color_new (NULL);

  gegl_color_set_pixel (color, babl_format ("R'G'B' u8"), &numbers);

  return color;
}

static void
show_hex (GtkEntry *entry, DappleColor color)
{
  g_autofree gchar *text = g_strdup_printf ("%06x", dapple_color_pack (color));

  gtk_entry_set_text (entry, text);
}

static void
take_picked (Editor *editor, GeglColor *picked)
{
  DappleColor color = dapple_color_from_gegl (picked);

  if (editor->is_busy)
    return;

  editor->is_busy = TRUE;
  show_hex (editor->entry, color);
  editor->changed (color, editor->data);
  editor->is_busy = FALSE;
}

static void
take_typed (Editor *editor)
{
  g_autofree gchar *text = g_strdup (gtk_entry_get_text (editor->entry));
  DappleColor       color;
  gboolean   is_valid = dapple_color_parse_hex (g_strstrip (text), &color);
  GeglColor *typed;

  gtk_entry_set_icon_from_icon_name (editor->entry, GTK_ENTRY_ICON_SECONDARY,
                                     is_valid ? NULL :
                                                GIMP_ICON_DIALOG_WARNING);
  if (editor->is_busy || ! is_valid)
    return;

  editor->is_busy = TRUE;
  typed = color_to_gegl (color);
  gimp_color_selector_set_color (editor->selector, typed);
  g_object_unref (typed);
  editor->changed (color, editor->data);
  editor->is_busy = FALSE;
}

void
dapple_color_popover_show (GtkWidget          *widget,
                           const GdkRectangle *place,
                           DappleColor         color,
                           DappleColorFunc     changed,
                           gpointer            data)
{
  GeglColor *initial = color_to_gegl (color);
  GtkWidget *selector = gimp_color_selector_new (
      GIMP_TYPE_COLOR_SELECT, initial, GIMP_COLOR_SELECTOR_HUE);
  GtkWidget *entry = gtk_entry_new ();
  GtkWidget *box = dapple_vbox_new (6, selector, entry, NULL);
  Editor    *editor = dapple_widget_new_state (box, sizeof *editor, NULL);
  GtkWidget *popover;

  *editor = (Editor) { GIMP_COLOR_SELECTOR (selector), GTK_ENTRY (entry),
                       changed, data, FALSE };
  g_object_unref (initial);

  gimp_color_selector_set_toggles_visible (editor->selector, FALSE);
  gtk_widget_set_size_request (selector, 220, 180);
  dapple_widget_set_name (entry, _("Hex colour"));
  show_hex (editor->entry, color);
  gtk_widget_show (selector);
  gtk_widget_show (entry);

  popover = dapple_popover_show (widget, place, box);
  gtk_widget_grab_focus (entry);

  g_signal_connect_swapped (selector, "color-changed", G_CALLBACK (take_picked),
                            editor);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (take_typed), editor);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (gtk_widget_hide),
                            popover);
}
