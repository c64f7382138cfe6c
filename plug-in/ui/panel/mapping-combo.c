/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/panel/mapping-combo.h"

#include <glib/gi18n-lib.h>

static void
show_model (GtkComboBox *combo, const DappleModel *model)
{
  GtkTreeModel *choices = gtk_combo_box_get_model (combo);
  DappleMapping mapping = model->job && model->settings.mapping ==
                                            DAPPLE_MAPPING_AUTO ?
                              dapple_job_get_settings (model->job)->mapping :
                              DAPPLE_MAPPING_AUTO;
  const gchar  *label =
      mapping == DAPPLE_MAPPING_SPRITE ? _("Automatic: sprite") :
       mapping == DAPPLE_MAPPING_RAMP   ? _("Automatic: ramp") :
       mapping == DAPPLE_MAPPING_COLOR  ? _("Automatic: colour") :
                                          _("Automatic");
  g_autofree gchar *old = NULL;
  GtkTreeIter       iter;

  gtk_tree_model_get_iter_first (choices, &iter);
  gtk_tree_model_get (choices, &iter, 0, &old, -1);
  if (! g_str_equal (old, label))
    gtk_list_store_set (GTK_LIST_STORE (choices), &iter, 0, label, -1);
}

GtkWidget *
dapple_mapping_combo_new (DappleModel *model)
{
  static const DappleMapping offered[] = { DAPPLE_MAPPING_AUTO,
                                           DAPPLE_MAPPING_RAMP,
                                           DAPPLE_MAPPING_COLOR,
                                           DAPPLE_MAPPING_SPRITE };
  const DappleChoice        *choices = dapple_setting_find ("mapping")->choices;
  GtkWidget                 *combo = gtk_combo_box_text_new ();
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (offered); i++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (combo),
                               choices[offered[i]].name,
                               _(choices[offered[i]].label));

  g_object_bind_property (model->config, "mapping", combo, "active-id",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  dapple_model_watch (model, G_CALLBACK (show_model), combo);

  return combo;
}
