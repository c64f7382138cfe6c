/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/warnings.h"

#include <glib/gi18n-lib.h>

/* Under each heading. The rest are counted. */
#define MAX_NAMES 100

struct _DappleWarnings
{
  GMutex mutex;

  /* A tree of paths for each heading, so that threads leave no trace in the
   * order.
   */
  GTree *lists;
};

static gint
compare (gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
  return strcmp (a, b);
}

DappleWarnings *
dapple_warnings_new (void)
{
  DappleWarnings *warnings = g_new (DappleWarnings, 1);

  g_mutex_init (&warnings->mutex);
  warnings->lists = g_tree_new_full (compare, NULL, g_free,
                                     (GDestroyNotify) g_tree_unref);

  return warnings;
}

void
dapple_warnings_free (DappleWarnings *warnings)
{
  g_mutex_clear (&warnings->mutex);
  g_tree_unref (warnings->lists);
  g_free (warnings);
}

void
dapple_warnings_add (DappleWarnings *warnings,
                     const gchar    *heading,
                     const gchar    *path)
{
  GTree *paths;

  g_mutex_lock (&warnings->mutex);

  paths = g_tree_lookup (warnings->lists, heading);
  if (! paths)
    {
      paths = g_tree_new_full (compare, NULL, g_free, NULL);
      g_tree_insert (warnings->lists, g_strdup (heading), paths);
    }
  if (path)
    g_tree_insert (paths, g_strdup (path), NULL);

  g_mutex_unlock (&warnings->mutex);
}

void
dapple_warnings_add_lines (DappleWarnings *warnings,
                           const gchar    *headings,
                           const gchar    *path)
{
  g_auto (GStrv) lines = g_strsplit (headings ? headings : "", "\n", -1);

  for (gsize i = 0; lines[i]; i++)
    if (*lines[i])
      dapple_warnings_add (warnings, lines[i], path);
}

static gboolean
append_list (gpointer heading, gpointer paths, gpointer data)
{
  GString   *text = data;
  GTreeNode *node = g_tree_node_first (paths);
  gint       n_more = g_tree_nnodes (paths) - MAX_NAMES;

  g_string_append_printf (text, "%s%s", text->len > 0 ? "\n\n" : "",
                          (const gchar *) heading);

  for (gint i = 0; node && i < MAX_NAMES; i++, node = g_tree_node_next (node))
    g_string_append_printf (text, "\n%s",
                            (const gchar *) g_tree_node_key (node));

  if (n_more > 0)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (
          text,
          g_dngettext (GETTEXT_PACKAGE, "and %d more", "and %d more", n_more),
          n_more);
    }

  return FALSE;
}

gchar *
dapple_warnings_to_text (DappleWarnings *warnings)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_tree_foreach (warnings->lists, append_list, text);

  return text->len > 0 ? g_utf8_make_valid (text->str, -1) : NULL;
}
