/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/atomic-file.h"

#include <errno.h>

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "formats/path.h"

/* With a UUID between them. GLib's own temporary names cannot be told from a
 * user's files.
 */
#define PREFIX ".dapple-"
#define SUFFIX ".tmp"

/* Another batch that starts in the same folder, as under `make -j`, clears our
 * temporary file away too. So a file that has vanished is written again.
 */
#define MAX_TRIES 8

/* Viewers, game engines and virus scanners hold a file for a moment, and
 * Windows lets nobody replace it meanwhile.
 */
#define MAX_WAITS 8
#define WAIT      (G_USEC_PER_SEC / 20)

/* Returns 0, or the errno. The folder has just taken a file, so a refusal is
 * about the one at @path, and counts as EBUSY.
 */
static gint
rename_patiently (const gchar *temporary, const gchar *path)
{
  for (gint i = 0; i < MAX_WAITS; i++)
    {
      if (g_rename (temporary, path) == 0)
        return 0;
      if (errno != EACCES && errno != EBUSY)
        return errno;
      g_usleep (WAIT);
    }

  return EBUSY;
}

/* Returns 0, or the errno. */
static gint
write_and_rename (const gchar      *temporary,
                  const gchar      *path,
                  const GByteArray *bytes)
{
  FILE *file = g_fopen (temporary, "wb");
  gint  code = 0;

  if (! file)
    return errno;

  if (fwrite (bytes->data, 1, bytes->len, file) != bytes->len)
    code = errno;
  if (fclose (file) != 0 && code == 0)
    code = errno;
  if (code == 0)
    code = rename_patiently (temporary, path);
  if (code != 0)
    g_remove (temporary);

  return code;
}

gboolean
dapple_file_write_atomically (const gchar      *path,
                              const GByteArray *bytes,
                              GError          **error)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autofree gchar *uuid = g_uuid_string_random ();
  g_autofree gchar *name = g_strconcat (PREFIX, uuid, SUFFIX, NULL);
  g_autofree gchar *temporary = dapple_path_join (folder, name);
  g_autofree gchar *shown = g_filename_display_name (path);
  gint              code = ENOENT;

  for (gint i = 0; i < MAX_TRIES && code == ENOENT; i++)
    code = g_mkdir_with_parents (folder, 0777) == 0 ?
               write_and_rename (temporary, path, bytes) :
               errno;

  if (code == EBUSY)
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_BUSY,
        _("“%s” cannot be replaced, because another program has it "
          "open or it is read-only. Close it there, or make it writable."),
        shown);
  else if (code != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
                 _("“%s” cannot be written: %s."), shown, g_strerror (code));

  return code == 0;
}

static gboolean
is_temporary (const gchar *name)
{
  g_autofree gchar *middle = NULL;

  if (! g_str_has_prefix (name, PREFIX) || ! g_str_has_suffix (name, SUFFIX))
    return FALSE;

  middle = g_strndup (name + strlen (PREFIX),
                      strlen (name) - strlen (PREFIX SUFFIX));

  return g_uuid_string_is_valid (middle);
}

void
dapple_folder_clear_temporaries (const gchar *folder)
{
  g_auto (GStrv) names = dapple_folder_list (folder, NULL);

  for (gsize i = 0; names && names[i]; i++)
    if (is_temporary (names[i]))
      {
        g_autofree gchar *path = dapple_path_join (folder, names[i]);

        g_remove (path);
      }
}
