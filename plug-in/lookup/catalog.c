/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "lookup/catalog.h"

#include "bundled/bundled.h"

static void
free_entry (gpointer data)
{
  DappleCatalogEntry *entry = data;

  g_free (entry->name);
  g_free (entry->credit);
  g_free (entry->value);
  g_free (entry);
}

void
dapple_catalog_add (GPtrArray        *catalog,
                    DapplePaletteKind kind,
                    const gchar      *name,
                    const gchar      *credit,
                    const gchar      *value)
{
  DappleCatalogEntry entry = { kind, g_strdup (name), g_strdup (credit),
                               g_strdup (value) };

  g_ptr_array_add (catalog, g_memdup2 (&entry, sizeof entry));
}

gchar *
dapple_catalog_name_file (const gchar *path)
{
  gchar *name = g_filename_display_basename (path);
  gchar *dot = strrchr (name, '.');

  if (dot && dot != name)
    *dot = '\0';

  return name;
}

static gint
compare_file_names (gconstpointer a, gconstpointer b)
{
  g_autofree gchar *first = g_utf8_collate_key_for_filename (a, -1);
  g_autofree gchar *second = g_utf8_collate_key_for_filename (b, -1);

  return strcmp (first, second);
}

/* What file managers and editors leave in a folder. */
static gboolean
is_litter (const gchar *name)
{
  return name[0] == '.' || g_str_has_suffix (name, "~") ||
         g_ascii_strcasecmp (name, "Thumbs.db") == 0 ||
         g_ascii_strcasecmp (name, "desktop.ini") == 0;
}

GPtrArray *
dapple_catalog_list_files (const gchar *folder, const gchar *prefix)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray       *paths = g_ptr_array_new_with_free_func (g_free);
  const gchar     *file_name;

  while (dir && (file_name = g_dir_read_name (dir)))
    {
      g_autofree gchar *path = g_str_has_prefix (file_name, prefix) ?
                                   g_build_filename (folder, file_name, NULL) :
                                   NULL;

      /* A setting can hold only UTF-8. */
      if (path && ! is_litter (file_name) && g_utf8_validate (path, -1, NULL) &&
          g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }

  g_ptr_array_sort_values (paths, compare_file_names);

  return paths;
}

gchar *
dapple_catalog_find_file (const gchar *folder, const gchar *name)
{
  g_autoptr (GPtrArray) paths = dapple_catalog_list_files (folder, name);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree gchar *found = dapple_catalog_name_file (paths->pdata[i]);

      if (g_str_equal (found, name))
        return g_strdup (paths->pdata[i]);
    }

  return NULL;
}

GPtrArray *
dapple_catalog_new (const gchar *user_folder)
{
  GPtrArray            *catalog = g_ptr_array_new_with_free_func (free_entry);
  g_autoptr (GPtrArray) paths =
      user_folder ? dapple_catalog_list_files (user_folder, "") : NULL;

  for (const DappleBundled *bundled = dapple_bundled_palettes; bundled->id;
       bundled++)
    dapple_catalog_add (catalog, DAPPLE_PALETTE_BUNDLED, bundled->name,
                        bundled->credit, bundled->id);

  for (guint i = 0; paths && i < paths->len; i++)
    {
      g_autofree gchar *name = dapple_catalog_name_file (paths->pdata[i]);

      dapple_catalog_add (catalog, DAPPLE_PALETTE_USER, name, NULL,
                          paths->pdata[i]);
    }

  return catalog;
}
