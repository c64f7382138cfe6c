/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/inputs.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/error.h"

/* The part of a glob that stands for any number of folders. */
#define ANY_DEPTH "**"

/* What is taken from a folder, which may hold notes and data files too. */
static const gchar *const picture_extensions[] = {
  ".png",  ".xcf", ".xcf.gz", ".xcf.bz2", ".xcf.xz", ".gif", ".jpg", ".jpeg",
  ".avif", ".bmp", ".dds",    ".exr",     ".heic",   ".ico", ".jxl", ".ora",
  ".pbm",  ".pcx", ".pgm",    ".pnm",     ".ppm",    ".psd", ".qoi", ".svg",
  ".tga",  ".tif", ".tiff",   ".webp",    ".xpm",
};

typedef struct
{
  GArray      *inputs;
  gboolean     mirrors;
  gboolean     pictures_only;
  const gchar *output_id;
} Search;

gchar *
dapple_path_from_text (const gchar *text)
{
  if (text[0] == '~' && G_IS_DIR_SEPARATOR (text[1]))
    return g_canonicalize_filename (text + 2, g_get_home_dir ());

  return g_canonicalize_filename (text, NULL);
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

/* Where a picture's extension starts in @name, or NULL. */
static const gchar *
find_picture_extension (const gchar *name)
{
  g_autofree gchar *lower = g_ascii_strdown (name, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (picture_extensions); i++)
    if (g_str_has_suffix (lower, picture_extensions[i]))
      return name + strlen (name) - strlen (picture_extensions[i]);

  return NULL;
}

static void
add_input (const Search *search, const gchar *path, const gchar *below)
{
  g_autofree gchar *name = g_path_get_basename (path);
  const gchar      *extension = find_picture_extension (name);
  g_autofree gchar *stem = NULL;
  DappleInput       input;

  if (! extension && search->pictures_only)
    return;

  if (! extension)
    extension = strrchr (name, '.');
  if (extension && extension != name)
    name[extension - name] = '\0';

  /* Copies have none of the spare room that GLib builds paths with. */
  stem = g_build_filename (search->mirrors ? below : "", name, NULL);
  input = (DappleInput) { g_strdup (path), g_strdup (stem) };
  g_array_append_val (search->inputs, input);
}

/* Links are not followed, because they may lead in a circle. */
static gboolean
may_descend (const Search *search, const gchar *folder)
{
  g_autofree gchar *id = dapple_file_get_id (folder);

  return ! g_file_test (folder, G_FILE_TEST_IS_SYMLINK) &&
         ! (id && g_strcmp0 (id, search->output_id) == 0);
}

/* Adds what the @parts of a glob match in @folder, which lies @below the top.
 */
static gboolean
search_folder (const Search *search,
               const gchar  *folder,
               const gchar  *below,
               gchar       **parts,
               GError      **error)
{
  gboolean any_depth = parts[1] && g_str_equal (parts[0], ANY_DEPTH);
  g_autoptr (GPatternSpec) pattern = g_pattern_spec_new (parts[0]);
  g_autoptr (GDir)         entries = g_dir_open (folder, 0, error);
  const gchar             *name;

  if (! entries ||
      (any_depth && ! search_folder (search, folder, below, parts + 1, error)))
    return FALSE;

  while ((name = g_dir_read_name (entries)))
    {
      g_autofree gchar *shown = g_filename_display_name (name);
      g_autofree gchar *path = g_build_filename (folder, name, NULL);
      g_autofree gchar *deeper = g_build_filename (below, name, NULL);

      if ((name[0] == '.' && parts[0][0] != '.') ||
          ! g_pattern_spec_match_string (pattern, shown))
        continue;

      if (! g_file_test (path, G_FILE_TEST_IS_DIR))
        {
          if (! parts[1])
            add_input (search, path, below);
        }
      else if (parts[1] && (! any_depth || may_descend (search, path)) &&
               ! search_folder (search, path, deeper,
                                any_depth ? parts : parts + 1, error))
        {
          return FALSE;
        }
    }

  return TRUE;
}

/* The glob starts after the last folder that exists, so that a folder may have
 * a wildcard in its name. A folder alone is the glob of all its pictures.
 */
static gboolean
search_glob (Search *search, const gchar *glob, GError **error)
{
  g_autofree gchar     *top = g_strdup (glob);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (2, g_free,
                                                                 TRUE);

  while (! g_file_test (top, G_FILE_TEST_IS_DIR) && *g_path_skip_root (top))
    {
      g_autofree gchar *parent = g_path_get_dirname (top);

      g_ptr_array_insert (parts, 0, g_path_get_basename (top));
      g_set_str (&top, parent);
    }

  search->pictures_only = parts->len == 0;
  if (parts->len == 0 || g_str_equal (parts->pdata[parts->len - 1], ANY_DEPTH))
    g_ptr_array_add (parts, g_strdup ("*"));

  /* A plain name that is missing must not turn up a namesake further down. */
  if (search->mirrors && (search->pictures_only || strpbrk (glob, "*?")) &&
      ! g_strv_contains ((const gchar **) parts->pdata, ANY_DEPTH))
    g_ptr_array_insert (parts, (gint) parts->len - 1, g_strdup (ANY_DEPTH));

  return search_folder (search, top, "", (gchar **) parts->pdata, error);
}

static void
input_clear (gpointer data)
{
  DappleInput *input = data;

  g_free (input->path);
  g_free (input->stem);
}

static gint
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (((const DappleInput *) a)->path,
                 ((const DappleInput *) b)->path);
}

GArray *
dapple_inputs_find (const gchar *input,
                    gboolean     recursive,
                    const gchar *output_folder,
                    GError     **error)
{
  g_autofree gchar  *path = dapple_path_from_text (input);
  g_autofree gchar  *output_id = dapple_file_get_id (output_folder);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (DappleInput));
  Search             search = { .inputs = inputs,
                                .mirrors = recursive,
                                .output_id = output_id };

  g_array_set_clear_func (inputs, input_clear);

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    add_input (&search, path, "");
  else if (! search_glob (&search, path, error))
    return NULL;

  if (inputs->len == 0)
    {
      g_set_error (error, DAPPLE_ERROR, DAPPLE_ERROR_NOT_FOUND,
                   _("There are no pictures at “%s”. Give a file, a folder or "
                     "a glob with * or ?, and set “recursive” to search "
                     "subfolders."),
                   path);
      return NULL;
    }

  g_array_sort (inputs, compare_paths);

  /* A glob with two ** can reach a file in several ways. */
  for (guint i = inputs->len - 1; i > 0; i--)
    if (compare_paths (&g_array_index (inputs, DappleInput, i - 1),
                       &g_array_index (inputs, DappleInput, i)) == 0)
      g_array_remove_index (inputs, i);

  return g_steal_pointer (&inputs);
}
