/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/warnings.h"

#include <glib/gi18n-lib.h>

/* Under each heading. The rest are counted. */
#define MAX_NAMES 100

G_LOCK_DEFINE_STATIC (lists);

/* From each heading to a set of paths. */
DappleWarnings *
dapple_warnings_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                (GDestroyNotify) g_hash_table_unref);
}

void
dapple_warnings_add (DappleWarnings *warnings,
                     const gchar    *headings,
                     const gchar    *path)
{
  g_auto (GStrv) lines = g_strsplit (warnings && headings ? headings : "", "\n",
                                     -1);

  G_LOCK (lists);
  for (gchar **line = lines; *line; line++)
    {
      if (**line && ! g_hash_table_contains (warnings, *line))
        g_hash_table_insert (
            warnings, g_strdup (*line),
            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL));
      if (**line && path)
        g_hash_table_add (g_hash_table_lookup (warnings, *line),
                          g_strdup (path));
    }
  G_UNLOCK (lists);
}

/* So that threads leave no trace in the order. */
static GList *
sort_keys (GHashTable *table)
{
  return g_list_sort (g_hash_table_get_keys (table), (GCompareFunc) strcmp);
}

gchar *
dapple_warnings_to_text (DappleWarnings *warnings)
{
  g_autoptr (GList)   headings = sort_keys (warnings);
  g_autoptr (GString) text = g_string_new (NULL);

  for (GList *heading = headings; heading; heading = heading->next)
    {
      g_autoptr (GList) paths =
          sort_keys (g_hash_table_lookup (warnings, heading->data));
      gint n_more = -MAX_NAMES;

      g_string_append_printf (text, "%s%s", heading->prev ? "\n\n" : "",
                              (gchar *) heading->data);
      for (GList *path = paths; path; path = path->next)
        if (n_more++ < 0)
          g_string_append_printf (text, "\n%s", (gchar *) path->data);

      if (n_more > 0)
        g_string_append_printf (
            g_string_append_c (text, '\n'),
            g_dngettext (GETTEXT_PACKAGE, "and %d more", "and %d more", n_more),
            n_more);
    }

  return headings ? g_utf8_make_valid (text->str, -1) : NULL;
}
