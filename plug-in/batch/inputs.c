/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/inputs.h"

#include <glib/gi18n-lib.h>

#include "batch/file-types.h"
#include "core/error.h"
#include "formats/path.h"

/* The part of a glob that stands for any number of folders. */
#define ANY_DEPTH "**"

#define GUIDE_SUFFIX ".guide.png"

typedef struct
{
  GPtrArray         *inputs;
  GHashTable        *guides;
  const DappleRules *rules;
  gboolean          *has_matched; /* for each rule */
  DappleWarnings    *warnings;
  GCancellable      *cancellable;
  gboolean           mirrors;
  gboolean           pictures_only;
  const gchar       *output_id;
} Search;

static gchar *
make_name (const gchar *below, const gchar *base)
{
  g_autofree gchar *path = g_build_filename (below, base, NULL);
  g_autofree gchar *shown = g_filename_display_name (path);

  return g_strdelimit (g_utf8_normalize (shown, -1, G_NORMALIZE_NFC),
                       G_DIR_SEPARATOR_S, '/');
}

static DappleAction
get_action (const Search *search, const gchar *name)
{
  if (! search->rules)
    return DAPPLE_ACTION_DITHER;

  for (guint i = 0; i < search->rules->len; i++)
    if (! search->has_matched[i])
      search->has_matched[i] = dapple_rule_matches (
          &g_array_index (search->rules, DappleRule, i), name);

  return dapple_rules_get_action (search->rules, name);
}

/* A project's scripts and sounds go without a word. */
static gboolean
is_picture (const Search *search, const gchar *path)
{
  const DappleFileType *type = dapple_file_type_from_name (path);
  g_autofree gchar     *extension = dapple_name_get_extension (path);
  g_autofree gchar     *heading = NULL;

  if (g_str_has_suffix (path, GUIDE_SUFFIX))
    {
      g_hash_table_add (search->guides, g_strdup (path));
      return FALSE;
    }

  if (! search->pictures_only || (type && type->taken != DAPPLE_TAKEN_NEVER))
    return TRUE;

  if (! type)
    return FALSE;

  heading =
      type->program ?
          g_strdup_printf (
              _("These were passed over, because they are files of %s. Export them from there as PNG:"),
              type->program) :
          g_strdup_printf (
              _("These were passed over, because only common types of picture are "
                "taken from a folder. If GIMP opens them, ask for them with *.%s:"),
              extension);
  dapple_warnings_add (search->warnings, heading, path);

  return FALSE;
}

static gchar *
remove_extension (const gchar *path)
{
  gchar            *stem = g_path_get_basename (path);
  g_autofree gchar *extension = dapple_name_get_extension (stem);

  if (*extension && strlen (stem) > strlen (extension) + 1)
    stem[strlen (stem) - strlen (extension) - 1] = '\0';

  return stem;
}

static void
add_input (const Search *search, const gchar *path, const gchar *below)
{
  g_autofree gchar *base = g_path_get_basename (path);
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autofree gchar *name = make_name (below, base);
  g_autofree gchar *bare = remove_extension (path);
  g_autofree gchar *guide = g_strconcat (folder, G_DIR_SEPARATOR_S, bare,
                                         GUIDE_SUFFIX, NULL);
  DappleAction      action = get_action (search, name);
  gboolean          is_copied = action == DAPPLE_ACTION_COPY;
  g_autofree gchar *stem = g_build_filename (search->mirrors ? below : "",
                                             is_copied ? base : bare, NULL);

  /* Copies have none of the spare room that GLib builds paths with. */
  if (is_copied ||
      (action == DAPPLE_ACTION_DITHER && is_picture (search, path)))
    g_ptr_array_add (
        search->inputs,
        g_memdup2 (&(DappleInput) { g_strdup (path), g_strdup (name),
                                    g_strdup (stem),
                                    g_file_test (guide, G_FILE_TEST_EXISTS) ?
                                        g_strdup (guide) :
                                        NULL,
                                    .action = action, .n_layers = 1 },
                   sizeof (DappleInput)));
}

static gboolean
may_descend (const Search *search, const gchar *folder)
{
  g_autofree gchar *id = dapple_file_get_id (folder);

  if (id && g_strcmp0 (id, search->output_id) == 0)
    return FALSE;

  if (! g_file_test (folder, G_FILE_TEST_IS_SYMLINK))
    return TRUE;

  dapple_warnings_add (
      search->warnings,
      _("These links to folders were not followed, because they may "
        "lead in a circle. Give each as an input:"),
      folder);

  return FALSE;
}

static gchar *
fold_case (const gchar *name)
{
  return g_utf8_casefold (name, -1);
}

static gboolean
matches (const gchar *part, const gchar *name, gchar *(*fold) (const gchar *) )
{
  g_autofree gchar *shown_part = g_filename_display_name (part);
  g_autofree gchar *shown_name = g_filename_display_name (name);
  g_autofree gchar *pattern = fold (shown_part);
  g_autofree gchar *text = fold (shown_name);

  return g_pattern_match_simple (pattern, text);
}

/* Whether a @part of the glob stands for the entry at @path. */
static gboolean
selects (const Search *search,
         const gchar  *part,
         const gchar  *name,
         const gchar  *path)
{
  if (! matches (part, name, fold_case))
    return FALSE;

  if (name[0] == '.' && part[0] != '.')
    {
      /* macOS leaves a ._ file of its own beside each picture. */
      if (name[1] != '_' && dapple_file_type_from_name (name))
        dapple_warnings_add (
            search->warnings,
            _("These were passed over, because names that start with a "
              "dot are hidden. Ask for them with .*:"),
            path);
      return FALSE;
    }

  if (matches (part, name, dapple_name_fold))
    return TRUE;

  dapple_warnings_add (
      search->warnings,
      _("These were passed over, because their names differ from the "
        "glob in upper and lower case. Give the folder as the input, "
        "or rename them:"),
      path);

  return FALSE;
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
  gboolean       any_depth = parts[1] && g_str_equal (parts[0], ANY_DEPTH);
  g_auto (GStrv) names = dapple_folder_list (folder, error);

  if (! names ||
      (any_depth && ! search_folder (search, folder, below, parts + 1, error)))
    return FALSE;

  for (gsize i = 0; names[i]; i++)
    {
      const gchar      *name = names[i];
      g_autofree gchar *path = g_canonicalize_filename (name, folder);
      g_autofree gchar *deeper = g_build_filename (below, name, NULL);

      if (g_cancellable_set_error_if_cancelled (search->cancellable, error))
        return FALSE;

      /* The last part is for files, and the others are for folders. */
      if (g_file_test (path, G_FILE_TEST_IS_DIR) != (parts[1] != NULL) ||
          ! selects (search, parts[0], name, path))
        continue;

      if (! parts[1])
        add_input (search, path, below);
      else if ((! any_depth || may_descend (search, path)) &&
               ! search_folder (search, path, deeper,
                                any_depth ? parts : parts + 1, error))
        return FALSE;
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
  if (search->mirrors &&
      (search->pictures_only || strpbrk (glob + strlen (top), "*?")) &&
      ! g_strv_contains ((const gchar **) parts->pdata, ANY_DEPTH))
    g_ptr_array_insert (parts, (gint) parts->len - 1, g_strdup (ANY_DEPTH));

  return search_folder (search, top, "", (gchar **) parts->pdata, error);
}

void
dapple_input_free (DappleInput *input)
{
  g_free (input->path);
  g_free (input->name);
  g_free (input->stem);
  g_free (input->guide);
  g_free (input->kin);
  g_free (input->likeness);
  g_clear_pointer (&input->values, g_array_unref);
  g_clear_pointer (&input->kept, dapple_pictures_unref);
  g_clear_pointer (&input->job, dapple_job_unref);
  g_clear_error (&input->error);
  g_free (input);
}

gint
dapple_inputs_compare (gconstpointer a, gconstpointer b)
{
  return strcmp (((const DappleInput *) a)->path,
                 ((const DappleInput *) b)->path);
}

static gboolean
gives_way (const DappleInput *input)
{
  const DappleFileType *type = dapple_file_type_from_name (input->path);

  return type && type->taken == DAPPLE_TAKEN_IF_ALONE &&
         input->action != DAPPLE_ACTION_COPY;
}

/* A rarer type is most often the source or a copy of the picture beside it. */
static void
drop_namesakes (const Search *search)
{
  GPtrArray             *inputs = search->inputs;
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal,
                                                        g_free, NULL);

  for (guint i = 0; i < inputs->len; i++)
    if (! gives_way (inputs->pdata[i]))
      g_hash_table_add (
          stems, dapple_name_fold (((DappleInput *) inputs->pdata[i])->stem));

  for (guint i = inputs->len; i-- > 0;)
    {
      const DappleInput *input = inputs->pdata[i];

      if (gives_way (input) &&
          ! g_hash_table_add (stems, dapple_name_fold (input->stem)))
        {
          dapple_warnings_add (
              search->warnings,
              _("These were passed over, because another input has the "
                "same output. Rename them:"),
              input->path);
          g_ptr_array_remove_index (inputs, i);
        }
    }
}

/* In a whole folder, these are most often misspelt. */
static void
warn_of_idle_parts (const Search *search)
{
  GHashTableIter idle;
  gpointer       guide;

  for (guint i = 0; i < search->inputs->len; i++)
    if (((DappleInput *) search->inputs->pdata[i])->guide)
      g_hash_table_remove (search->guides,
                           ((DappleInput *) search->inputs->pdata[i])->guide);

  g_hash_table_iter_init (&idle, search->guides);
  while (g_hash_table_iter_next (&idle, &guide, NULL))
    dapple_warnings_add (
        search->warnings,
        _("These guides belong to no input. That of NAME.png is NAME.guide.png:"),
        guide);

  for (guint i = 0; search->rules && i < search->rules->len; i++)
    if (! search->has_matched[i])
      {
        const DappleRule *rule = &g_array_index (search->rules, DappleRule, i);
        g_autofree gchar *place = g_strdup_printf (_("[%s], on line %d"),
                                                   rule->glob, rule->line);

        dapple_warnings_add (
            search->warnings,
            _("These rules match no file. A glob with a / starts at the input folder, and one for a whole folder ends in /**:"),
            place);
      }
}

GPtrArray *
dapple_inputs_find (const gchar       *input,
                    gboolean           recursive,
                    const gchar       *output_folder,
                    const DappleRules *rules,
                    DappleWarnings    *warnings,
                    GCancellable      *cancellable,
                    GError           **error)
{
  g_autofree gchar     *path = dapple_path_from_text (input);
  g_autofree gchar     *output_id = dapple_file_get_id (output_folder);
  g_autoptr (GPtrArray) inputs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dapple_input_free);
  g_autoptr (GHashTable) guides =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *has_matched = g_new0 (gboolean, rules ? rules->len : 0);
  Search               search = { .inputs = inputs,
                                  .guides = guides,
                                  .rules = rules,
                                  .has_matched = has_matched,
                                  .warnings = warnings,
                                  .cancellable = cancellable,
                                  .mirrors = recursive,
                                  .output_id = output_id };

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    add_input (&search, path, "");
  else if (! search_glob (&search, path, error))
    return NULL;

  if (inputs->len == 0)
    {
      g_autofree gchar *shown = g_filename_display_name (path);
      g_autofree gchar *passed = warnings ? dapple_warnings_to_text (warnings) :
                                            NULL;
      g_autofree gchar *cause = g_strdup_printf (
          _("There are no pictures at “%s”. Give a file, a folder or "
            "a glob with * or ?, and set “recursive” to search "
            "subfolders."),
          shown);

      return dapple_fail_null (error, DAPPLE_ERROR_NOT_FOUND, "%s%s%s", cause,
                               passed ? "\n\n" : "", passed ? passed : "");
    }

  g_ptr_array_sort_values (inputs, dapple_inputs_compare);

  /* A glob with two ** can reach a file in several ways. */
  for (guint i = inputs->len - 1; i > 0; i--)
    if (dapple_inputs_compare (inputs->pdata[i - 1], inputs->pdata[i]) == 0)
      g_ptr_array_remove_index (inputs, i);

  if (search.pictures_only)
    {
      drop_namesakes (&search);
      warn_of_idle_parts (&search);
    }

  return g_steal_pointer (&inputs);
}
