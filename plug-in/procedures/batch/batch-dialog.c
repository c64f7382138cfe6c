/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/batch-dialog.h"

#include <glib/gi18n-lib.h>

#include "batch/export.h"
#include "batch/inputs.h"

static void
choose (DappleRow *row, GtkFileChooserAction action, const gchar *title)
{
  GtkWidget *window = gtk_widget_get_toplevel (GTK_WIDGET (row));
  g_autoptr (GtkFileChooserNative) chooser = gtk_file_chooser_native_new (
      title, GTK_WINDOW (window), action, NULL, NULL);
  const gchar      *text = gtk_entry_get_text (GTK_ENTRY (row->control));
  g_autofree gchar *old_path = dapple_path_from_text (text);
  g_autofree gchar *path = NULL;

  if (*text)
    gtk_file_chooser_set_filename (GTK_FILE_CHOOSER (chooser), old_path);

  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (chooser)) ==
          GTK_RESPONSE_ACCEPT &&
      (path = gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (chooser))))
    {
      g_autofree gchar *shown = g_filename_display_name (path);

      gtk_entry_set_text (GTK_ENTRY (row->control), shown);
    }
}

static void
choose_file (DappleRow *row)
{
  choose (row, GTK_FILE_CHOOSER_ACTION_OPEN, _("Choose a file"));
}

static void
choose_folder (DappleRow *row)
{
  choose (row, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Choose a folder"));
}

/* The files are not looked for until OK, because a path that is half typed may
 * stand for a whole disk.
 */
static gboolean
prepare (DappleDraft *draft, gpointer data G_GNUC_UNUSED, GError **error)
{
  gint transparent_index;

  g_object_get (draft->config, "transparent-index", &transparent_index, NULL);

  return dapple_export_check (
      &draft->resources->palette,
      gimp_procedure_config_get_choice_id (draft->config, "format"),
      transparent_index, error);
}

DappleDialog *
dapple_batch_dialog_new (GimpProcedure *procedure, GimpProcedureConfig *config)
{
  static const gchar *const options[] = { "recursive", "overwrite", "layers",
                                          "format", "transparent-index" };
  DappleDialog             *dialog = dapple_dialog_new (procedure, config,
                                                        _("Dapple Batch"), NULL, NULL);
  GtkWidget                *page = dapple_dialog_add_page (dialog, _("Files"));
  DappleRow *input = dapple_dialog_add_row (dialog, NULL, "input", NULL);
  DappleRow *output = dapple_dialog_add_row (dialog, NULL, "output-folder",
                                             NULL);

  dapple_box_add_tool (input->line, "document-open", _("Choose a file"),
                       G_CALLBACK (choose_file), input);
  dapple_box_add_tool (input->line, "folder", _("Choose a folder"),
                       G_CALLBACK (choose_folder), input);
  dapple_box_add_tool (output->line, "folder", _("Choose the output folder"),
                       G_CALLBACK (choose_folder), output);

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    dapple_dialog_add_row (dialog, page, options[i], NULL);

  dapple_dialog_set_prepare_func (dialog, prepare, NULL);

  return dialog;
}
