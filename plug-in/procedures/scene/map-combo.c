/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/scene/map-combo.h"

#include <glib/gi18n-lib.h>

/* GimpDrawableComboBox has no way to choose nothing. */
#define NONE "-1"

static gboolean
to_id (GBinding *binding G_GNUC_UNUSED,
       const GValue     *pass,
       GValue           *id,
       gpointer data     G_GNUC_UNUSED)
{
  g_value_take_string (
      id, g_strdup_printf ("%d", gimp_item_get_id (g_value_get_object (pass))));

  return TRUE;
}

/* There is no ID while the list is filled. */
static gboolean
from_id (GBinding *binding G_GNUC_UNUSED,
         const GValue     *id,
         GValue           *pass,
         gpointer data     G_GNUC_UNUSED)
{
  const gchar *digits = g_value_get_string (id);

  if (digits)
    g_value_set_object (pass, gimp_item_get_by_id (
                                  (gint32) g_ascii_strtoll (digits, NULL, 10)));

  return digits != NULL;
}

/* Adds @items, which it frees. */
static void
add_items (GtkComboBoxText *combo, const gchar *image_name, GimpItem **items)
{
  for (gsize i = 0; items && items[i]; i++)
    {
      g_autofree gchar *name = gimp_item_get_name (items[i]);
      g_autofree gchar *label = g_strdup_printf ("%s / %s", image_name, name);
      g_autofree gchar *id = g_strdup_printf ("%d",
                                              gimp_item_get_id (items[i]));

      gtk_combo_box_text_append (combo, id, label);
      if (gimp_item_is_group (items[i]))
        add_items (combo, image_name, gimp_item_get_children (items[i]));
    }

  g_free (items);
}

void
dapple_map_combo_refresh (GtkWidget *widget)
{
  GtkComboBoxText       *combo = GTK_COMBO_BOX_TEXT (widget);
  g_autofree GimpImage **images = gimp_get_images ();
  g_autofree gchar      *chosen =
      g_strdup (gtk_combo_box_get_active_id (GTK_COMBO_BOX (combo)));

  gtk_combo_box_text_remove_all (combo);
  gtk_combo_box_text_append (combo, NONE, _("None"));

  for (gsize i = 0; images[i]; i++)
    {
      g_autofree gchar *title = gimp_image_get_name (images[i]);
      g_autofree gchar *name = g_strdup_printf ("%s-%d", title,
                                                gimp_image_get_id (images[i]));

      add_items (combo, name, (GimpItem **) gimp_image_get_layers (images[i]));
      add_items (combo, name,
                 (GimpItem **) gimp_image_get_channels (images[i]));
    }

  if (! gtk_combo_box_set_active_id (GTK_COMBO_BOX (combo), chosen))
    gtk_combo_box_set_active_id (GTK_COMBO_BOX (combo), NONE);
}

GtkWidget *
dapple_map_combo_new (GimpProcedureConfig *config, DappleMap map)
{
  GtkWidget        *combo = gtk_combo_box_text_new ();
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  dapple_map_combo_refresh (combo);
  g_object_bind_property_full (config, dapple_map_get_name (map), combo,
                               "active-id",
                               G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE,
                               to_id, from_id, NULL, NULL);

  return combo;
}
