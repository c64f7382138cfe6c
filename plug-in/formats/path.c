/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/path.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/error.h"

/* Windows' 260, less what a search adds. */
#define MAX_WINDOWS_PATH 257

/* Returns a part of @text, which it changes. */
static const gchar *
unquote (gchar *text)
{
  static const gchar *const quotes[][2] = {
    { "\"", "\"" }, { "'", "'" }, { "“", "”" }, { "‘", "’" }
  };
  gsize length = strlen (g_strstrip (text));

  for (gsize i = 0; i < G_N_ELEMENTS (quotes); i++)
    {
      gsize size = strlen (quotes[i][0]);

      if (length > 2 * size && g_str_has_prefix (text, quotes[i][0]) &&
          g_str_has_suffix (text, quotes[i][1]))
        {
          text[length - size] = '\0';
          return text + size;
        }
    }

  return text;
}

gchar *
dapple_path_from_text (const gchar *text)
{
  g_autofree gchar *copy = g_strdup (text);
  g_autofree gchar *at_home = NULL;
  const gchar      *name;

  /* Quotes and blanks may be part of a real name. */
  if (g_file_test (text, G_FILE_TEST_EXISTS))
    return g_canonicalize_filename (text, NULL);

  name = unquote (copy);
  if (name[0] == '~' && G_IS_DIR_SEPARATOR (name[1]))
    {
      at_home = g_build_filename (g_get_home_dir (), name + 2, NULL);
      name = at_home;
    }

  return g_canonicalize_filename (*name ? name : text, NULL);
}

gchar *
dapple_file_find (const gchar *text)
{
  g_autofree gchar *path = dapple_path_from_text (text);

  return *text && g_file_test (path, G_FILE_TEST_EXISTS) ?
             g_steal_pointer (&path) :
             NULL;
}

gchar *
dapple_name_fold (const gchar *name)
{
#if defined(G_OS_WIN32) || defined(__APPLE__)
  return g_utf8_casefold (name, -1);
#else
  return g_strdup (name);
#endif
}

gchar *
dapple_file_get_id (const gchar *path)
{
  g_autoptr (GFile)     file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (
      file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info ? g_strdup (g_file_info_get_attribute_string (
                    info, G_FILE_ATTRIBUTE_ID_FILE)) :
                NULL;
}

gboolean
dapple_path_check_length (const gchar *path G_GNUC_UNUSED,
                          GError **error    G_GNUC_UNUSED)
{
#ifdef G_OS_WIN32
  if (g_utf8_strlen (path, -1) > MAX_WINDOWS_PATH)
    return dapple_fail (
        error, DAPPLE_ERROR_LIMIT,
        _("The path “%s” is too long for Windows. Move the folder higher up."),
        path);
#endif

  return TRUE;
}

GStrv
dapple_folder_list (const gchar *folder, GError **error)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GDir)         entries = NULL;
  const gchar             *name;

  /* GDir would find nothing there, and no error, whatever the manifest allows.
   * GFile lists folders with it too.
   */
  if (dapple_path_check_length (folder, error))
    entries = g_dir_open (folder, 0, error);
  while (entries && (name = g_dir_read_name (entries)))
    g_strv_builder_add (names, name);

  return entries ? g_strv_builder_end (names) : NULL;
}
