/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/path.h"

#include <stdlib.h>

#include <gio/gio.h>

#ifdef G_OS_WIN32

#include <windows.h>

/* Windows takes a long path only after one of these. */
#define LONG_PREFIX       "\\\\?\\"
#define LONG_SHARE_PREFIX LONG_PREFIX "UNC\\"

/* The limit is 248 for a folder, in which a search adds a little. */
#define MAX_SHORT_LENGTH 240

static gchar *
allow_length (const gchar *path)
{
  /* After the prefix, a slash is no separator. */
  g_autofree gchar *plain = g_strdelimit (g_strdup (path), "/", '\\');

  if (g_utf8_strlen (plain, -1) <= MAX_SHORT_LENGTH ||
      g_str_has_prefix (plain, LONG_PREFIX))
    return g_steal_pointer (&plain);

  return g_str_has_prefix (plain, "\\\\") ?
             g_strconcat (LONG_SHARE_PREFIX, plain + 2, NULL) :
             g_strconcat (LONG_PREFIX, plain, NULL);
}

/* GLib does not know that each drive has a current folder, as in C:a. */
static gchar *
make_absolute (const gchar *path)
{
  g_autofree gchar *plain =
      g_str_has_prefix (path, LONG_SHARE_PREFIX) ?
          g_strconcat ("\\\\", path + strlen (LONG_SHARE_PREFIX), NULL) :
          g_strdup (path + (g_str_has_prefix (path, LONG_PREFIX) ?
                                strlen (LONG_PREFIX) :
                                0));
  g_autofree gchar *absolute = NULL;

  if (g_ascii_isalpha (plain[0]) && plain[1] == ':' &&
      ! G_IS_DIR_SEPARATOR (plain[2]))
    {
      const wchar_t     drive[] = { plain[0], ':', 0 };
      wchar_t           wide[_MAX_PATH] = { plain[0], ':', '\\', 0 };
      g_autofree gchar *current = NULL;

      _wfullpath (wide, drive, G_N_ELEMENTS (wide));
      current = g_utf16_to_utf8 (wide, -1, NULL, NULL, NULL);
      absolute = g_canonicalize_filename (plain + 2, current);
    }
  else
    {
      absolute = g_canonicalize_filename (plain, NULL);
    }

  return allow_length (absolute);
}

/* GDir finds nothing, and no error, in a folder with a long path. */
GStrv
dapple_folder_list (const gchar *folder, GError **error)
{
  g_autofree gchar        *glob = dapple_path_join (folder, "*");
  g_autofree gunichar2    *wide = g_utf8_to_utf16 (glob, -1, NULL, NULL, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  WIN32_FIND_DATAW         entry;
  HANDLE                   search = FindFirstFileW (wide, &entry);

  if (search == INVALID_HANDLE_VALUE)
    {
      g_autofree gchar *cause = g_win32_error_message ((gint) GetLastError ());

      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s: %s", folder,
                   cause);
      return NULL;
    }

  do
    {
      g_autofree gchar *name = g_utf16_to_utf8 (entry.cFileName, -1, NULL, NULL,
                                                NULL);

      if (name && ! g_str_equal (name, ".") && ! g_str_equal (name, ".."))
        g_strv_builder_add (names, name);
    }
  while (FindNextFileW (search, &entry));
  FindClose (search);

  return g_strv_builder_end (names);
}

#else

#define allow_length(path)  g_strdup (path)
#define make_absolute(path) g_canonicalize_filename (path, NULL)

GStrv
dapple_folder_list (const gchar *folder, GError **error)
{
  g_autoptr (GDir)         entries = g_dir_open (folder, 0, error);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const gchar             *name;

  while (entries && (name = g_dir_read_name (entries)))
    g_strv_builder_add (names, name);

  return entries ? g_strv_builder_end (names) : NULL;
}

#endif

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
    return make_absolute (text);

  name = unquote (copy);
  if (name[0] == '~' && G_IS_DIR_SEPARATOR (name[1]))
    {
      at_home = g_build_filename (g_get_home_dir (), name + 2, NULL);
      name = at_home;
    }

  return make_absolute (*name ? name : text);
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
dapple_path_join (const gchar *folder, const gchar *name)
{
  g_autofree gchar *path = g_build_filename (folder, name, NULL);

  return allow_length (path);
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
