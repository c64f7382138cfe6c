/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include <glib/gstdio.h>

#include "bundled/bundled.h"
#include "formats/palette-file.h"
#include "lookup/hint.h"

/* The build reads the files with a script of its own, which must agree. */
static void
test_bundled_match_their_files (void)
{
  for (const DappleBundled *bundled = dapple_bundled_palettes; bundled->id;
       bundled++)
    {
      g_autofree gchar *name = g_strconcat (bundled->id, ".gpl", NULL);
      g_autofree gchar *colors = NULL;
      DapplePalette     palette;

      g_assert_true (dapple_palette_read_file (
          &palette,
          g_test_get_filename (G_TEST_DIST, "..", "..", "palettes", name, NULL),
          NULL));
      colors = dapple_palette_to_hex (&palette);
      g_assert_cmpstr (colors, ==, bundled->colors);
      g_assert_false (dapple_palette_parse_hex (&palette, bundled->id, NULL));
    }
}

static void
test_user_files_follow_by_name (void)
{
  static const gchar *const names[] = { "sea 10.gpl", ".DS_Store",
                                        "sea 9.v2.hex", "Thumbs.db",
                                        "sea 9.v2.hex~" };
  const gchar              *folder = g_get_user_data_dir ();
  g_autofree gchar         *subfolder = g_build_filename (folder, "old", NULL);
  g_autoptr (GPtrArray)     bundled = dapple_catalog_new (folder);
  g_autoptr (GPtrArray)     catalog = NULL;
  g_autofree gchar         *found = NULL;
  const DappleCatalogEntry *first, *second;

  g_mkdir_with_parents (subfolder, 0700);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree gchar *path = g_build_filename (folder, names[i], NULL);

      g_assert_true (g_file_set_contents (path, "000000", -1, NULL));
    }

  catalog = dapple_catalog_new (folder);
  g_assert_cmpuint (catalog->len, ==, bundled->len + 2);

  first = catalog->pdata[bundled->len];
  second = catalog->pdata[bundled->len + 1];
  g_assert_cmpint (first->kind, ==, DAPPLE_PALETTE_USER);
  g_assert_cmpstr (first->name, ==, "sea 9.v2");
  g_assert_cmpstr (second->name, ==, "sea 10");
  g_assert_true (g_file_test (second->value, G_FILE_TEST_IS_REGULAR));

  found = dapple_catalog_find_file (folder, "sea 9.v2");
  g_assert_cmpstr (found, ==, first->value);
  g_assert_null (dapple_catalog_find_file (folder, "sea 1"));
  g_assert_null (dapple_catalog_find_file (folder, "Thumbs"));
  g_assert_null (dapple_catalog_find_file (folder, "old"));
}

static void
test_swapped_letters_lead_to_the_id (void)
{
  g_autoptr (GPtrArray) catalog = dapple_catalog_new (NULL);

  for (const DappleBundled *bundled = dapple_bundled_palettes; bundled->id;
       bundled++)
    {
      g_autofree gchar *slip = g_strdup (bundled->id);
      g_autofree gchar *quoted = g_strdup_printf ("“%s”", bundled->id);
      g_autofree gchar *hint = NULL;

      slip[0] = bundled->id[1];
      slip[1] = bundled->id[0];
      hint = dapple_catalog_hint (catalog, slip);
      g_assert_true (hint && g_str_has_prefix (hint, quoted));
    }

  g_assert_null (dapple_catalog_hint (catalog, "qwzx"));
  g_assert_null (dapple_catalog_hint (catalog, ""));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/catalog/bundled-match-their-files",
                   test_bundled_match_their_files);
  g_test_add_func ("/catalog/user-files-follow-by-name",
                   test_user_files_follow_by_name);
  g_test_add_func ("/catalog/swapped-letters-lead-to-the-id",
                   test_swapped_letters_lead_to_the_id);

  return g_test_run ();
}
