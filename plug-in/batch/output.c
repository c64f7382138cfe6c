/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/output.h"

#include <errno.h>

#include <glib/gi18n-lib.h>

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

  g_set_error (
      error, G_FILE_ERROR, cause->code,
      cause->code == G_FILE_ERROR_ACCES ?
          _("“%s” cannot be written: %s. It may be read-only, or open "
            "in another program.") :
          _("“%s” cannot be written: %s."),
      shown, cause->message);

  return FALSE;
}
