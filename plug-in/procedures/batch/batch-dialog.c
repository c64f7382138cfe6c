/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/batch/batch-dialog.h"

#include <glib/gi18n-lib.h>

#include "formats/path.h"
#include "procedures/batch/file-preview.h"
#include "ui/machine/page.h"
#include "ui/pages/size-page.h"
#include "ui/ramps/page.h"

static void
show_path (DappleRow *row, const gchar *path)
{
  g_autofree gchar *shown = g_filename_display_name (path);

  gtk_entry_set_text (GTK_ENTRY (row->control), shown);
}

static void
take_drop (DappleRow              *row,
           GdkDragContext *context G_GNUC_UNUSED,
           gint x                  G_GNUC_UNUSED,
           gint y                  G_GNUC_UNUSED,
           GtkSelectionData       *data)
{
  g_autofree gchar *path = dapple_drop_get_path (data);

  if (path)
    show_path (row, path);
}

static DappleRow *
add_path_row (DappleDialog *dialog, const gchar *name)
{
  DappleRow *row = dapple_panel_add_first_row (dialog->panel, name);

  dapple_widget_accept_files (GTK_WIDGET (row));
  g_signal_connect (row, "drag-data-received", G_CALLBACK (take_drop), NULL);

  return row;
}

static void
choose (DappleRow *row, GtkFileChooserAction action, const gchar *title)
{
  const gchar      *text = gtk_entry_get_text (GTK_ENTRY (row->control));
  g_autofree gchar *old_path = dapple_path_from_text (text);
  g_autofree gchar *path = dapple_choose_path (row->control, action, title,
                                               *text ? old_path : NULL);

  if (path)
    show_path (row, path);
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

DappleDialog *
dapple_batch_dialog_new (GimpProcedureConfig *config)
{
  static const gchar *const options[] = { "recursive", "overwrite", "layers",
                                          "format", "transparent-index" };
  DappleDialog *dialog = dapple_dialog_new (config, _("Dapple Batch"),
                                            "game.html", NULL, NULL);
  GtkWidget    *page = dapple_panel_add_page (dialog->panel, _("Files"));
  DappleRow    *input = add_path_row (dialog, "input");
  DappleRow    *output = add_path_row (dialog, "output-folder");

  dapple_box_add_tool (input->line, "document-open", _("Choose a file"),
                       G_CALLBACK (choose_file), input);
  dapple_box_add_tool (input->line, "folder", _("Choose a folder"),
                       G_CALLBACK (choose_folder), input);
  dapple_box_add_tool (output->line, "folder", _("Choose the output folder"),
                       G_CALLBACK (choose_folder), output);

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    dapple_panel_add_row (dialog->panel, page, options[i], NULL);

  dapple_file_preview_add (dialog);
  dapple_size_page_add (dialog);
  dapple_machine_page_add (dialog);
  dapple_ramps_page_add (dialog);

  gtk_widget_grab_focus (input->control);

  return dialog;
}
