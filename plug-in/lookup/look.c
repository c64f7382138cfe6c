/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "lookup/look.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

#include "core/error.h"
#include "formats/file.h"
#include "formats/path.h"
#include "formats/rules.h"
#include "lookup/lookup.h"

#define MAX_NAME_BYTES 200

const DappleBuiltInLook dapple_built_in_looks[] = {
  { N_("Dungeon"), "palette = hollow\nmapping = ramp" },
  { N_("Game Boy"),
    "palette = gameboy\nmapping = ramp\npattern = none\nspacing = bands" },
  { N_("1-bit threshold"),
    "palette = black-white\nmapping = ramp\npattern = none" },
  { N_("1-bit blue noise"),
    "palette = black-white\nmapping = ramp\npattern = blue-noise" },
  { N_("Newsprint"),
    "palette = 22201e efe9d9\nmapping = ramp\npattern = halftone" },
  { "PICO-8", "palette = pico-8" },
  { N_("Small sprite"), "mapping = sprite" },
  { N_("1-bit sprite"),
    "palette = black-white\nmapping = sprite\noutline = inside\nalpha = threshold" },
  { N_("GB Studio sprite"),
    "palette = 071821 86c06c e0f8cf 65ff00\nskip-colors = 65ff00\nbackground = 65ff00\nkey-color = 65ff00\nalpha = threshold" },
  { NULL, NULL },
};

DappleLook *
dapple_look_new_built_in (const DappleBuiltInLook *built_in)
{
  g_autofree gchar *text = g_strconcat (DAPPLE_LOOK_HEADER "\nversion = 1\n",
                                        built_in->settings, NULL);

  return dapple_look_parse ((const guint8 *) text, strlen (text), NULL);
}

gchar *
dapple_looks_get_folder (void)
{
  gchar *folder = g_build_filename (gimp_directory (), "dapple", "looks", NULL);

  g_mkdir_with_parents (folder, 0755);

  return folder;
}

gchar *
dapple_looks_get_last_path (void)
{
  return g_build_filename (gimp_directory (), "dapple",
                           "last" DAPPLE_LOOK_SUFFIX, NULL);
}

GStrv
dapple_looks_list_names (void)
{
  g_autofree gchar     *folder = dapple_looks_get_folder ();
  g_autoptr (GPtrArray) paths = dapple_catalog_list_files (folder, "");
  GPtrArray            *names = g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_suffix (paths->pdata[i], DAPPLE_LOOK_SUFFIX))
      g_ptr_array_add (names, dapple_catalog_name_file (paths->pdata[i]));
  g_ptr_array_add (names, NULL);

  return (GStrv) g_ptr_array_free (names, FALSE);
}

static gchar *
fold (const gchar *name)
{
  g_autofree gchar *folded = g_utf8_casefold (name, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_DEFAULT);
}

static gboolean
is_same_name (const gchar *a, const gchar *b)
{
  g_autofree gchar *first = fold (a);
  g_autofree gchar *second = fold (b);

  return g_str_equal (first, second);
}

static const gchar *
find_name (GStrv names, const gchar *name)
{
  if (g_strv_contains ((const gchar *const *) names, name))
    return name;

  while (*names && ! is_same_name (*names, name))
    names++;

  return *names;
}

static const DappleBuiltInLook *
find_built_in (const gchar *name)
{
  for (const DappleBuiltInLook *look = dapple_built_in_looks; look->name;
       look++)
    if (is_same_name (look->name, name))
      return look;

  return NULL;
}

gchar *
dapple_looks_get_path (const gchar *name)
{
  g_autofree gchar *folder = dapple_looks_get_folder ();
  g_auto (GStrv)    names = dapple_looks_list_names ();
  const gchar      *saved = find_name (names, name);
  g_autofree gchar *file = g_strconcat (saved ? saved : name,
                                        DAPPLE_LOOK_SUFFIX, NULL);

  return g_build_filename (folder, file, NULL);
}

gboolean
dapple_looks_check_name (const gchar *name, GError **error)
{
  if (! *name || strlen (name) > MAX_NAME_BYTES)
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("Give the look a short name."));

  if (g_regex_match_simple (
          "^\\.|[/\\\\:*?\"<>|[:cntrl:]]|^(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)",
          name, G_REGEX_CASELESS, 0))
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("Not every system can have a file of this name. Choose another, with no dot at its start and none of these: %s"),
        "/ \\ : * ? \" < > |");

  if (find_built_in (name))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("A built-in look has this name. Choose another."));

  return TRUE;
}

/* A team keeps a palette or a pattern beside the look that names it. */
static void
find_files_beside (DappleLook *look, const gchar *path)
{
  g_autofree gchar *folder = g_path_get_dirname (path);

  for (guint i = 0; i < look->len; i++)
    {
      gchar           **text = &g_array_index (look, DappleLookValue, i).text;
      g_autofree gchar *beside = *text && strchr (*text, '.') ?
                                     g_build_filename (folder, *text, NULL) :
                                     NULL;

      if (beside && g_file_test (beside, G_FILE_TEST_IS_REGULAR))
        g_set_str (text, beside);
    }
}

/* A look with no palette can only be judged together with one. */
static gboolean
check_look (const DappleLook *look, GError **error)
{
  g_auto (DappleSettings)  settings = { 0 };
  g_auto (DappleResources) resources = { 0 };
  g_autoptr (DapplePlan)   plan = NULL;
  g_autoptr (GError)       fault = NULL;
  const DappleLookValue   *culprit;

  dapple_settings_init (&settings);
  dapple_look_fill (look, dapple_settings_table, &settings);
  if (dapple_lookup_resources (&settings, &resources, &fault) &&
      dapple_look_find (look, "palette"))
    plan = dapple_plan_new (&settings, &resources, &fault);

  culprit = ! plan && dapple_error_get_argument (fault) ?
                dapple_look_find (look, dapple_error_get_argument (fault)) :
                NULL;
  if (! culprit)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&fault));

  return dapple_fail_at_line (error, culprit->line);
}

static const gchar *
get_text (const DappleLook *look, const gchar *name)
{
  return dapple_look_find (look, name) ? dapple_look_find (look, name)->text :
                                         NULL;
}

/* Does both for each rule, whether it will match a file or not. */
static gboolean
check_rules (DappleLook *look, const gchar *path, GError **error)
{
  DappleLookValue        *all = dapple_look_find (look, "rules");
  g_autoptr (DappleRules) rules = dapple_rules_parse (all ? all->text : "",
                                                      error);

  for (guint i = 0; all && rules && i < rules->len; i++)
    {
      DappleLook *values = g_array_index (rules, DappleRule, i).values;

      find_files_beside (values, path);
      if (! check_look (values, error))
        return FALSE;

      for (guint n = 0; n < values->len; n++)
        {
          const DappleLookValue *value = &g_array_index (values,
                                                         DappleLookValue, n);
          g_autofree gchar      *found =
              value->text && g_path_is_absolute (value->text) ?
                       dapple_rules_text_set (all->text, NULL, value) :
                       NULL;

          if (found)
            g_set_str (&all->text, found);
        }
    }

  return rules != NULL;
}

DappleLook *
dapple_look_read_file (const gchar *path, GError **error)
{
  g_autoptr (GBytes) bytes = dapple_file_read (path, error);

  g_autoptr (DappleLook) look =
      bytes ? dapple_look_parse (g_bytes_get_data (bytes, NULL),
                                 g_bytes_get_size (bytes), error) :
              NULL;
  DappleLookValue *mapping = look ? dapple_look_find (look, "mapping") : NULL;

  if (look)
    find_files_beside (look, path);
  if (mapping && mapping->retired)
    mapping->number = dapple_lookup_successor (mapping->retired,
                                               get_text (look, "palette"),
                                               get_text (look, "skip-colors"));
  if (look && check_look (look, error) && check_rules (look, path, error))
    return g_steal_pointer (&look);

  dapple_fail_in_file (error, path);

  return NULL;
}

gboolean
dapple_look_write_file (const DappleLook *look,
                        const gchar      *path,
                        GError          **error)
{
  g_autofree gchar *text = dapple_look_to_text (look);

  if (strlen (text) > (gsize) DAPPLE_MAX_FILE_MIB << 20)
    return dapple_fail (
        error, DAPPLE_ERROR_LIMIT,
        _("The look would be larger than %d MiB, which is the limit. Use a smaller pattern."),
        DAPPLE_MAX_FILE_MIB);

  return g_file_set_contents (path, text, -1, error);
}

static void
fail_as_missing (const gchar *name, GStrv saved, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (; *saved; saved++)
    g_string_append_printf (names, "%s, ", *saved);
  for (const DappleBuiltInLook *look = dapple_built_in_looks; look->name;
       look++)
    g_string_append_printf (names, "%s%s", look->name,
                            look[1].name ? ", " : "");

  g_set_error (
      error, DAPPLE_ERROR, DAPPLE_ERROR_NOT_FOUND,
      _("There is no look or file “%s”. Give a file’s path, or one of these names: %s."),
      name, names->str);
}

DappleLook *
dapple_lookup_look (const gchar *text, GError **error)
{
  g_autofree gchar *name = g_strstrip (g_utf8_make_valid (text, -1));
  g_auto (GStrv)    saved = dapple_looks_list_names ();
  g_autofree gchar *path = NULL;

  if (find_name (saved, name))
    path = dapple_looks_get_path (name);
  else if (find_built_in (name))
    return dapple_look_new_built_in (find_built_in (name));
  else
    path = dapple_file_find (text);

  if (path)
    return dapple_look_read_file (path, error);

  fail_as_missing (name, saved, error);

  return NULL;
}
