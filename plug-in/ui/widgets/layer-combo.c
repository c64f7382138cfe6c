/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/widgets/layer-combo.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GtkComboBoxText *combo;
  GObject         *config;
  const gchar     *name;
  GimpImage       *image;
  gboolean         is_filling;
} Choice;

/* Adds @items, which it frees. */
static void
add_items (GtkComboBoxText *combo, const gchar *prefix, GimpItem **items)
{
  for (gsize i = 0; items && items[i]; i++)
    {
      g_autofree gchar *id = g_strdup_printf ("%d",
                                              gimp_item_get_id (items[i]));
      g_autofree gchar *name = gimp_item_get_name (items[i]);
      g_autofree gchar *label = g_strconcat (prefix, name, NULL);

      gtk_combo_box_text_append (combo, id, label);
      if (gimp_item_is_group (items[i]))
        add_items (combo, prefix, gimp_item_get_children (items[i]));
    }

  g_free (items);
}

static void
add_all_images (GtkComboBoxText *combo)
{
  g_autofree GimpImage **images = gimp_get_images ();

  for (gsize i = 0; images[i]; i++)
    {
      g_autofree gchar *title = gimp_image_get_name (images[i]);
      g_autofree gchar *prefix =
          g_strdup_printf ("%s-%d / ", title, gimp_image_get_id (images[i]));

      add_items (combo, prefix,
                 (GimpItem **) gimp_image_get_layers (images[i]));
      add_items (combo, prefix,
                 (GimpItem **) gimp_image_get_channels (images[i]));
    }
}

static void
fill (Choice *choice)
{
  g_autoptr (GimpItem) item = NULL;
  g_autofree gchar    *id = NULL;

  /* Its own list takes the focus from the window too. */
  if (choice->is_filling || GTK_IS_MENU (gtk_grab_get_current ()))
    return;

  choice->is_filling = TRUE;
  gtk_combo_box_text_remove_all (choice->combo);
  gtk_combo_box_text_append (choice->combo, "-1", _("None"));
  if (choice->image)
    add_items (choice->combo, "",
               (GimpItem **) gimp_image_get_layers (choice->image));
  else
    add_all_images (choice->combo);

  g_object_get (choice->config, choice->name, &item, NULL);
  id = g_strdup_printf ("%d", gimp_item_get_id (item));
  gtk_combo_box_set_active_id (GTK_COMBO_BOX (choice->combo), id);
  choice->is_filling = FALSE;
}

static void
take_choice (Choice *choice)
{
  const gchar *id = gtk_combo_box_get_active_id (GTK_COMBO_BOX (choice->combo));

  if (choice->is_filling || ! id)
    return;

  choice->is_filling = TRUE;
  g_object_set (choice->config, choice->name,
                gimp_item_get_by_id ((gint32) g_ascii_strtoll (id, NULL, 10)),
                NULL);
  choice->is_filling = FALSE;
}

static void
watch_window (GtkWidget *combo, Choice *choice)
{
  g_signal_connect_swapped (gtk_widget_get_toplevel (combo),
                            "notify::is-active", G_CALLBACK (fill), choice);
  fill (choice);
}

static void
clear (Choice *choice)
{
  g_signal_handlers_disconnect_by_data (choice->config, choice);
}

GtkWidget *
dapple_layer_combo_new (GObject *config, const gchar *name, GimpImage *image)
{
  GtkWidget        *combo = dapple_combo_tame (gtk_combo_box_text_new ());
  Choice           *choice = dapple_widget_new_state (combo, sizeof *choice,
                                                      G_CALLBACK (clear));
  g_autofree gchar *signal = g_strconcat ("notify::", name, NULL);

  *choice = (Choice) { GTK_COMBO_BOX_TEXT (combo), config, name, image, FALSE };
  g_signal_connect_swapped (config, signal, G_CALLBACK (fill), choice);
  g_signal_connect_swapped (combo, "changed", G_CALLBACK (take_choice), choice);
  g_signal_connect (combo, "realize", G_CALLBACK (watch_window), choice);

  return combo;
}
