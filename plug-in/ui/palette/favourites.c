/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/palette/favourites.h"

#include <libgimp/gimp.h>

static gchar *
get_path (void)
{
  return g_build_filename (gimp_directory (), "dapple", "favourites.txt", NULL);
}

GStrv
dapple_favourites_read (void)
{
  g_autofree gchar *path = get_path ();
  g_autofree gchar *text = NULL;

  return g_strsplit_set (
      g_file_get_contents (path, &text, NULL, NULL) ? text : "", "\r\n", -1);
}

/* It reads the file again, because another dialog may have changed it. */
gboolean
dapple_favourites_set (const gchar *value,
                       gboolean     is_favourite,
                       GError     **error)
{
  g_autofree gchar   *path = get_path ();
  g_auto (GStrv)      lines = dapple_favourites_read ();
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; lines[i]; i++)
    if (*lines[i] && ! g_str_equal (lines[i], value))
      g_string_append_printf (text, "%s\n", lines[i]);

  if (is_favourite)
    g_string_append_printf (text, "%s\n", value);

  return g_file_set_contents (path, text->str, -1, error);
}
