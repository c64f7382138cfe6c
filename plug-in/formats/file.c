/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/file.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/error.h"

static gboolean
check_file (GFile *file, GError **error)
{
  g_autoptr (GFileInfo) info = g_file_query_info (
      file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
      G_FILE_QUERY_INFO_NONE, NULL, error);

  if (! info)
    return FALSE;

  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("It is a folder or a device. Give the path of a "
                          "file."));

  if (g_file_info_get_size (info) > (goffset) DAPPLE_MAX_FILE_MIB << 20)
    return dapple_fail (error, DAPPLE_ERROR_LIMIT,
                        _("The file is larger than %d MiB, which is the "
                          "limit. Use a smaller one."),
                        DAPPLE_MAX_FILE_MIB);

  return TRUE;
}

GBytes *
dapple_file_read (const gchar *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return check_file (file, error) ?
             g_file_load_bytes (file, NULL, NULL, error) :
             NULL;
}

gboolean
dapple_fail_in_file (GError **error, const gchar *path)
{
  g_autofree gchar *shown = g_filename_display_name (path);

  /* Translators: a sentence that gives the cause follows. */
  g_prefix_error (error, _("Cannot read “%s”. "), shown);

  return FALSE;
}
