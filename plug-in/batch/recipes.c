/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/recipes.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "formats/path.h"

struct _DappleRecipes
{
  DappleBaseRecipe base;
  DappleResources  resources; /* the last ones */
  GHashTable      *exporters; /* by the text of their values */
  GPtrArray       *files;
};

void
dapple_rules_fill (const DappleLook *values,
                   DappleSettings   *settings,
                   DappleJobOptions *options)
{
  dapple_look_fill (values, dapple_settings_table, settings);
  dapple_look_fill (values, dapple_size_table, &options->size);
  dapple_look_fill (values, dapple_machine_table, &options->machine);
}

static void
note_file (DappleRecipes *recipes, const gchar *text)
{
  gchar *path = dapple_file_find (text);

  if (path)
    g_ptr_array_add (recipes->files, path);
}

static DappleExporter *
make_exporter (DappleRecipes *recipes, const DappleLook *values, GError **error)
{
  const DappleBaseRecipe   *base = &recipes->base;
  g_auto (DappleSettings)   settings = { 0 };
  g_auto (DappleJobOptions) options = *base->options;

  dapple_settings_init_copy (&settings, base->settings);
  dapple_arguments_unshare (dapple_machine_table, &options.machine);
  dapple_rules_fill (values, &settings, &options);

  note_file (recipes, settings.palette);
  note_file (recipes, settings.source_palette);
  note_file (recipes, settings.custom_pattern);

  if (! dapple_resources_update (&recipes->resources, &settings, base->finders,
                                 error))
    return NULL;

  return dapple_exporter_new (&settings, &recipes->resources, &options,
                              base->format, base->transparent_index, error);
}

/* The value that the error blames, or else one of the last rule. */
static void
name_line (const DappleLook *values, GError **error)
{
  const gchar *name = error ? dapple_error_get_argument (*error) : NULL;
  const DappleLookValue *culprit = name ? dapple_look_find (values, name) :
                                          NULL;

  if (! culprit)
    culprit = &g_array_index (values, DappleLookValue, 0);

  /* Translators: a sentence that gives the cause follows. */
  g_prefix_error (error, _("In the rule on line %d: "), culprit->line);
}

const DappleExporter *
dapple_recipes_get (DappleRecipes    *recipes,
                    const DappleLook *values,
                    GError          **error)
{
  g_autofree gchar *key = dapple_look_to_text (values);
  DappleExporter   *exporter = g_hash_table_lookup (recipes->exporters, key);

  if (exporter)
    return exporter;

  exporter = make_exporter (recipes, values, error);
  if (exporter)
    g_hash_table_insert (recipes->exporters, g_steal_pointer (&key), exporter);
  else if (values->len > 0)
    name_line (values, error);

  return exporter;
}

DappleRecipes *
dapple_recipes_new (const DappleBaseRecipe *base, GError **error)
{
  DappleRecipes         *recipes = g_new0 (DappleRecipes, 1);
  g_autoptr (DappleLook) none = dapple_look_new ();

  recipes->base = *base;
  recipes->files = g_ptr_array_new_with_free_func (g_free);
  recipes->exporters = g_hash_table_new_full (
      g_str_hash, g_str_equal, g_free, (GDestroyNotify) dapple_exporter_free);

  if (! dapple_recipes_get (recipes, none, error))
    g_clear_pointer (&recipes, dapple_recipes_free);

  return recipes;
}

void
dapple_recipes_free (DappleRecipes *recipes)
{
  dapple_resources_clear (&recipes->resources);
  g_hash_table_unref (recipes->exporters);
  g_ptr_array_unref (recipes->files);
  g_free (recipes);
}

const GPtrArray *
dapple_recipes_get_files (const DappleRecipes *recipes)
{
  return recipes->files;
}
