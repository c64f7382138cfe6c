/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "batch/output.h"
#include "batch/writers.h"
#include "ui/machine/parts.h"

/* The path without ".png", or NULL. The chooser asks nothing about files that
 * exist, since it knows of only one.
 */
static gchar *
ask_for_stem (DappleDialog *dialog, GFile *original)
{
  g_autoptr (GtkFileChooserNative) native = gtk_file_chooser_native_new (
      _("Save the Machine’s Files"), GTK_WINDOW (dialog),
      GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  GtkFileChooser   *chooser = GTK_FILE_CHOOSER (native);
  g_autofree gchar *machine = NULL;
  g_autofree gchar *name = NULL;
  gchar            *path;
  gsize             length;

  g_object_get (dialog->model->config, "machine", &machine, NULL);
  name = g_strconcat (machine, ".png", NULL);

  if (original)
    {
      g_autoptr (GFile) folder = g_file_get_parent (original);

      gtk_file_chooser_set_current_folder_file (chooser, folder, NULL);
    }
  gtk_file_chooser_set_current_name (chooser, name);

  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (native)) !=
          GTK_RESPONSE_ACCEPT ||
      ! (path = gtk_file_chooser_get_filename (chooser)))
    return NULL;

  length = strlen (path);
  if (length > 4 && g_ascii_strcasecmp (path + length - 4, ".png") == 0)
    path[length - 4] = '\0';

  return path;
}

/* The names of those of the @files that were made, or that are there already.
 */
static gchar *
list_names (const gchar *stem, const GArray *files, gboolean existing)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < files->len; i++)
    {
      const DappleOutputFile *file = &g_array_index (files, DappleOutputFile,
                                                     i);
      g_autofree gchar       *path = g_strconcat (stem, file->suffix, NULL);
      g_autofree gchar       *name = g_filename_display_basename (path);

      if (existing ? g_file_test (path, G_FILE_TEST_EXISTS) :
                     file->bytes != NULL)
        g_string_append_printf (names, "%s%s", names->len ? ", " : "", name);
    }

  return g_string_free (names, FALSE);
}

static gboolean
write_files (const gchar *stem, const GArray *files, GError **error)
{
  for (guint i = 0; i < files->len; i++)
    {
      const DappleOutputFile *file = &g_array_index (files, DappleOutputFile,
                                                     i);
      g_autofree gchar       *path = g_strconcat (stem, file->suffix, NULL);

      /* An old one would not fit the new files beside it. */
      if (! file->bytes)
        g_unlink (path);
      else if (! dapple_output_write (path, file->bytes, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
save (DappleDialog *dialog, const DappleTiled *tiled, GError **error)
{
  g_autoptr (GArray) files =
      dapple_tiled_encode (tiled, (DappleResolution) { 0 }, error);
  g_autoptr (GFile) original = gimp_image_get_file (dialog->model->image);
  g_autofree gchar *stem = files ? ask_for_stem (dialog, original) : NULL;
  g_autofree gchar *existing = stem ? list_names (stem, files, TRUE) : NULL;
  g_autofree gchar *written = NULL;
  g_autofree gchar *text = NULL;

  if (! stem || ! dapple_ask_to_replace (GTK_WINDOW (dialog), existing))
    return files != NULL;

  if (! write_files (stem, files, error))
    return FALSE;

  written = list_names (stem, files, FALSE);
  text = g_strdup_printf (_("Saved: %s"), written);
  dapple_panel_tell (dialog->panel, NULL, GTK_MESSAGE_INFO, text);

  return TRUE;
}

void
dapple_machine_save_files (DappleDialog *dialog)
{
  g_autoptr (GError) error = NULL;

  if (! save (dialog, dapple_model_get_tiled (dialog->model), &error))
    dapple_panel_tell (dialog->panel, NULL, GTK_MESSAGE_ERROR, error->message);
}
