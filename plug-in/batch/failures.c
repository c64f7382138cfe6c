/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/failures.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* More outputs than this that fail for one cause are only counted. */
#define MAX_REPEATS 3

/* A full disk fails every input, and is worth one line. @counts says how often
 * each G_FILE_ERROR is left to report.
 */
static void
append_failure (GString *lines, const DappleItem *item, gint *counts)
{
  gint code = item->error->code;
  gint count = item->error->domain == G_FILE_ERROR ? counts[code] : 1;

  if (count > 0)
    g_string_append_printf (lines, "\n%s: %s", item->member.input->path,
                            item->error->message);

  if (count > MAX_REPEATS)
    {
      g_string_append_c (lines, '\n');
      g_string_append_printf (
          lines,
          g_dngettext (GETTEXT_PACKAGE, "%d more input failed in the same way.",
                       "%d more inputs failed in the same way.", count - 1),
          count - 1);
      counts[code] = 0;
    }
}

gboolean
dapple_items_check (const DappleItem *items, guint count, GError **error)
{
  gint                counts[G_FILE_ERROR_FAILED + 1] = { 0 };
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autofree gchar   *heading = NULL;
  g_autofree gchar   *shown = NULL;
  guint               n_failed = 0;

  for (guint i = 0; i < count; i++)
    if (items[i].error && items[i].error->domain == G_FILE_ERROR)
      counts[items[i].error->code]++;

  for (guint i = 0; i < count; i++)
    if (items[i].error)
      {
        append_failure (lines, &items[i], counts);
        n_failed++;
      }

  heading = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "%u of %u input failed:", "%u of %u inputs failed:", count),
      n_failed, count);
  shown = g_utf8_make_valid (lines->str, -1);

  return n_failed == 0 ||
         dapple_fail (error, DAPPLE_ERROR_INVALID, "%s%s", heading, shown);
}
