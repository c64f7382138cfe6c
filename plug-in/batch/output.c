/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/output.h"

#include <errno.h>

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/error.h"
#include "formats/path.h"

/* Viewers, game engines and virus scanners hold a file for a moment, and
 * Windows lets nobody replace it meanwhile.
 */
#ifdef G_OS_WIN32
#define MAX_WAITS 8
#else
#define MAX_WAITS 0
#endif
#define WAIT (G_USEC_PER_SEC / 20)

gboolean
dapple_output_write (const gchar *path, const GByteArray *bytes, GError **error)
{
  g_autofree gchar  *folder = g_path_get_dirname (path);
  g_autofree gchar  *shown = g_filename_display_name (path);
  g_autoptr (GError) cause = NULL;

  if (g_mkdir_with_parents (folder, 0777) != 0)
    g_set_error_literal (&cause, G_FILE_ERROR, g_file_error_from_errno (errno),
                         g_strerror (errno));

  for (gint waits = 0; ! cause; waits++)
    if (g_file_set_contents (path, (gchar *) bytes->data, bytes->len, &cause))
      {
        return TRUE;
      }
    else if (cause->code == G_FILE_ERROR_ACCES && waits != MAX_WAITS)
      {
        g_clear_error (&cause);
        g_usleep (WAIT);
      }

  /* Without LongPathsEnabled, Windows says only that there is no such file. */
  if (cause->code == G_FILE_ERROR_NOENT &&
      ! dapple_path_check_length (path, error))
    return FALSE;

  g_set_error (
      error, G_FILE_ERROR, cause->code,
      cause->code == G_FILE_ERROR_ACCES ?
          _("“%s” cannot be written: %s. It may be read-only, or open "
            "in another program.") :
          _("“%s” cannot be written: %s."),
      shown, cause->message);

  return FALSE;
}

GArray *
dapple_output_files_new_single (const gchar *suffix, GByteArray *bytes)
{
  GArray *files = dapple_output_files_new (DAPPLE_MACHINE_NONE);

  g_array_index (files, DappleOutputFile,
                 0) = (DappleOutputFile) { suffix, bytes, NULL };

  return files;
}

void
dapple_outputs_init (DappleOutputs *outputs,
                     const gchar   *folder,
                     gboolean       overwrite)
{
  *outputs = (DappleOutputs) {
    .folder = dapple_path_from_text (folder),
    .overwrite = overwrite,
    .warnings = dapple_warnings_new (),
    .kept_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
}

void
dapple_outputs_clear (DappleOutputs *outputs)
{
  g_clear_pointer (&outputs->folder, g_free);
  g_clear_pointer (&outputs->warnings, g_hash_table_unref);
  g_clear_pointer (&outputs->kept_ids, g_hash_table_unref);
}

void
dapple_outputs_protect (DappleOutputs *outputs, const gchar *path)
{
  gchar *id = path ? dapple_file_get_id (path) : NULL;

  if (id)
    g_hash_table_add (outputs->kept_ids, id);
}

gboolean
dapple_outputs_check_not_protected (const DappleOutputs *outputs,
                                    const gchar         *path,
                                    GError             **error)
{
  g_autofree gchar *id = dapple_file_get_id (path);
  g_autofree gchar *shown = g_filename_display_name (path);

  if (id && g_hash_table_contains (outputs->kept_ids, id))
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("“%s” is an input, and inputs are never written "
                          "over. Choose another output folder."),
                        shown);

  return TRUE;
}

gchar *
dapple_outputs_get_path (const DappleOutputs *outputs,
                         const gchar         *stem,
                         const gchar         *suffix)
{
  g_autofree gchar *name = g_strconcat (stem, suffix, NULL);

  return g_canonicalize_filename (name, outputs->folder);
}

static gboolean
check_place (const DappleOutputs *outputs, const gchar *path, GError **error)
{
  g_autofree gchar *shown = g_filename_display_name (path);

  if (! g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return TRUE;

  if (! dapple_outputs_check_not_protected (outputs, path, error))
    return FALSE;

  if (! outputs->overwrite)
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                 _("“%s” already exists. Set “overwrite” to replace it."),
                 shown);

  return outputs->overwrite;
}

static gboolean
holds (const gchar *path, const GByteArray *bytes)
{
  g_autofree gchar *old = NULL;
  gsize             size;

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) &&
         g_file_get_contents (path, &old, &size, NULL) && size == bytes->len &&
         (size == 0 || memcmp (old, bytes->data, size) == 0);
}

gboolean
dapple_outputs_write (DappleOutputs *outputs,
                      const gchar   *stem,
                      const GArray  *files,
                      GError       **error)
{
  const DappleOutputFile *file = &g_array_index (files, DappleOutputFile, 0);
  g_autoptr (GPtrArray)   paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < files->len; i++)
    {
      g_ptr_array_add (paths,
                       dapple_outputs_get_path (outputs, stem, file[i].suffix));
      if (! check_place (outputs, paths->pdata[i], error))
        return FALSE;
    }

  /* The picture is last, so whatever watches for it finds the others. */
  for (guint i = files->len; i-- > 0;)
    {
      /* An old one would not fit the new files beside it. */
      if (! file[i].bytes)
        {
          g_unlink (paths->pdata[i]);
          dapple_warnings_add (outputs->warnings, file[i].why_not,
                               paths->pdata[i]);
          continue;
        }

      /* Make and game engines go by a file's time. */
      if (holds (paths->pdata[i], file[i].bytes))
        g_atomic_int_inc (&outputs->n_unchanged);
      else if (! dapple_output_write (paths->pdata[i], file[i].bytes, error))
        return FALSE;

      g_atomic_int_inc (&outputs->n_files);
    }

  return TRUE;
}
