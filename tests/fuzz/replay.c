/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Stands in for libFuzzer in ordinary builds: runs a target on each file in the
 * folders that are named, so that what fuzzing once found stays fixed.
 */

#include "fuzz.h"

static void
replay (gconstpointer path)
{
  g_autofree gchar *data = NULL;
  gsize             size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  LLVMFuzzerTestOneInput ((const guint8 *) data, size);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gint i = 1; i < argc; i++)
    {
      g_autoptr (GDir) folder = g_dir_open (argv[i], 0, NULL);
      const gchar     *name;

      g_assert_nonnull (folder);

      while ((name = g_dir_read_name (folder)))
        {
          g_autofree gchar *test = g_strconcat ("/replay/", name, NULL);

          g_test_add_data_func_full (
              test, g_build_filename (argv[i], name, NULL), replay, g_free);
        }
    }

  return g_test_run ();
}
