/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/scene/map-combo.h"

#include <glib/gi18n-lib.h>

#include "procedures/scene/maps.h"

#define NONE (-1)

G_DECLARE_FINAL_TYPE (DapplePassCombo,
                      dapple_map_combo,
                      DAPPLE,
                      PASS_COMBO,
                      GimpIntComboBox)

/* GimpDrawableComboBox has no way to choose nothing. */
struct _DapplePassCombo
{
  GimpIntComboBox parent_instance;

  GimpProcedureConfig *config;
  DappleMap            map;
  gboolean             is_filling;
};

G_DEFINE_FINAL_TYPE (DapplePassCombo, dapple_map_combo, GIMP_TYPE_INT_COMBO_BOX)

static void
dapple_map_combo_class_init (DapplePassComboClass *klass G_GNUC_UNUSED)
{
}

static void
dapple_map_combo_init (DapplePassCombo *combo G_GNUC_UNUSED)
{
}

static gint
get_pass_id (DapplePassCombo *combo)
{
  GimpDrawable *pass = dapple_config_get_map (combo->config, combo->map);

  return pass ? gimp_item_get_id (GIMP_ITEM (pass)) : NONE;
}

static void
show_map (DapplePassCombo *combo)
{
  gimp_int_combo_box_set_active (GIMP_INT_COMBO_BOX (combo),
                                 get_pass_id (combo));
}

static void
take_choice (DapplePassCombo *combo)
{
  gint id;

  if (! combo->is_filling &&
      gimp_int_combo_box_get_active (GIMP_INT_COMBO_BOX (combo), &id) &&
      id != get_pass_id (combo))
    g_object_set (combo->config, dapple_map_get_name (combo->map),
                  gimp_item_get_by_id (id), NULL);
}

/* Adds @items, which it frees. */
static void
add_items (GimpIntComboBox *combo, const gchar *image_name, GimpItem **items)
{
  for (gsize i = 0; items && items[i]; i++)
    {
      g_autofree gchar *name = gimp_item_get_name (items[i]);
      g_autofree gchar *label = g_strdup_printf ("%s / %s", image_name, name);

      gimp_int_combo_box_append (combo, GIMP_INT_STORE_VALUE,
                                 gimp_item_get_id (items[i]),
                                 GIMP_INT_STORE_LABEL, label, -1);
      if (gimp_item_is_group (items[i]))
        add_items (combo, image_name, gimp_item_get_children (items[i]));
    }

  g_free (items);
}

void
dapple_map_combo_refresh (GtkWidget *widget)
{
  DapplePassCombo       *combo = DAPPLE_PASS_COMBO (widget);
  GimpIntComboBox       *list = GIMP_INT_COMBO_BOX (widget);
  g_autofree GimpImage **images = gimp_get_images ();
  GtkTreeModel *model = gtk_combo_box_get_model (GTK_COMBO_BOX (combo));
  GtkTreeIter   iter;

  combo->is_filling = TRUE;
  while (gtk_tree_model_iter_nth_child (model, &iter, NULL, 1))
    gtk_list_store_remove (GTK_LIST_STORE (model), &iter);

  for (gsize i = 0; images[i]; i++)
    {
      g_autofree gchar *title = gimp_image_get_name (images[i]);
      g_autofree gchar *name = g_strdup_printf ("%s-%d", title,
                                                gimp_image_get_id (images[i]));

      add_items (list, name, (GimpItem **) gimp_image_get_layers (images[i]));
      add_items (list, name, (GimpItem **) gimp_image_get_channels (images[i]));
    }

  show_map (combo);
  combo->is_filling = FALSE;
}

GtkWidget *
dapple_map_combo_new (GimpProcedureConfig *config, DappleMap map)
{
  DapplePassCombo *combo = g_object_new (
      dapple_map_combo_get_type (), "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  g_autofree gchar *signal = g_strconcat ("notify::", dapple_map_get_name (map),
                                          NULL);

  combo->config = config;
  combo->map = map;
  gimp_int_combo_box_append (GIMP_INT_COMBO_BOX (combo), GIMP_INT_STORE_VALUE,
                             NONE, GIMP_INT_STORE_LABEL, _("None"), -1);
  dapple_map_combo_refresh (GTK_WIDGET (combo));

  g_signal_connect (combo, "changed", G_CALLBACK (take_choice), NULL);
  g_signal_connect_object (config, signal, G_CALLBACK (show_map), combo,
                           G_CONNECT_SWAPPED);

  return GTK_WIDGET (combo);
}
