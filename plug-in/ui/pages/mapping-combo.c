/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "ui/pages/mapping-combo.h"

#include <glib/gi18n-lib.h>

#include "ui/ramps/automatic.h"

/* As in any GtkComboBoxText. */
#define LABEL_COLUMN 0

static void
append (GtkComboBoxText *combo, DappleMapping mapping)
{
  const DappleChoice *choice =
      &dapple_setting_find ("mapping")->choices[mapping];

  gtk_combo_box_text_append (combo, choice->name, _(choice->label));
}

static void
show_automatic (GtkComboBox *combo, const DappleModel *model)
{
  GtkTreeModel     *choices = gtk_combo_box_get_model (combo);
  DappleMapping     mapping = dapple_mapping_resolve (model->automatic,
                                                      &model->resources.palette);
  const gchar      *label = mapping == DAPPLE_MAPPING_SPRITE ?
                                _("Automatic: sprite") :
                            mapping == DAPPLE_MAPPING_RAMP ? _("Automatic: ramp") :
                                                             _("Automatic: colour");
  g_autofree gchar *old = NULL;
  GtkTreeIter       iter;

  gtk_tree_model_get_iter_first (choices, &iter);
  gtk_tree_model_get (choices, &iter, LABEL_COLUMN, &old, -1);
  if (! g_str_equal (old, label))
    gtk_list_store_set (GTK_LIST_STORE (choices), &iter, LABEL_COLUMN, label,
                        -1);
}

static void
take_choice (GtkComboBox *combo, DappleModel *model)
{
  gint mapping = dapple_choice_find (dapple_setting_find ("mapping")->choices,
                                     gtk_combo_box_get_active_id (combo));

  if (mapping >= 0)
    dapple_config_choose_mapping (model->config, mapping);
}

static void
show_model (GtkComboBox *combo)
{
  DappleModel  *model = g_object_get_data (G_OBJECT (combo), "model");
  DappleMapping mapping = dapple_model_is_automatic (model) ?
                              DAPPLE_MAPPING_AUTO :
                              model->settings.mapping;
  const gchar  *name = dapple_setting_find ("mapping")->choices[mapping].name;

  g_signal_handlers_block_by_func (combo, take_choice, model);
  if (! gtk_combo_box_set_active_id (combo, name))
    {
      append (GTK_COMBO_BOX_TEXT (combo), mapping);
      gtk_combo_box_set_active_id (combo, name);
    }

  show_automatic (combo, model);
  g_signal_handlers_unblock_by_func (combo, take_choice, model);

  /* The setting's own help is of `auto` in scripts. */
  if (dapple_model_can_pick (model))
    gtk_widget_set_tooltip_text (
        GTK_WIDGET (combo),
        _("Sprite gives each material a short ramp, as pixel artists do. Ramp places each pixel’s tone on the palette. Colour mixes palette colours to match it. Automatic picks one for the picture and the palette."));
}

GtkWidget *
dapple_mapping_combo_new (DappleModel *model)
{
  const DappleChoice *choices = dapple_setting_find ("mapping")->choices;
  GtkWidget          *combo = gtk_combo_box_text_new ();
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  append (GTK_COMBO_BOX_TEXT (combo), DAPPLE_MAPPING_AUTO);
  for (DappleMapping mapping = 0; choices[mapping].name; mapping++)
    if (mapping != DAPPLE_MAPPING_AUTO)
      append (GTK_COMBO_BOX_TEXT (combo), mapping);

  g_object_set_data (G_OBJECT (combo), "model", model);
  dapple_model_watch (model, G_CALLBACK (show_model), combo);
  g_signal_connect (combo, "changed", G_CALLBACK (take_choice), model);

  return combo;
}
