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
  GtkWidget *combo = dapple_combo_tame (gtk_combo_box_text_new ());

  for (const DappleChoice *choice = dapple_setting_find ("mapping")->choices;
       choice->name; choice++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (combo), choice->name,
                               _(choice->label));

  dapple_model_watch (model, G_CALLBACK (show_model), combo);

  return combo;
}
