/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "batch/recipes.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

DappleLayers
dapple_format_get_layers (DappleOutputFormat format, DappleLayers layers)
{
  return format == DAPPLE_FILE_GIF && layers == DAPPLE_LAYERS_FLATTEN ?
             DAPPLE_LAYERS_FRAMES :
             layers;
}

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
remove_entry (DapplePalette *palette, gint index)
{
  palette->n_colors--;
  memmove (palette->colors + index, palette->colors + index + 1,
           (palette->n_colors - index) * sizeof (DappleColor));
}

static gboolean
check_palette (const DapplePalette *palette,
               DappleOutputFormat   format,
               gint                 transparent_index,
               GError             **error)
{
  if (format != DAPPLE_FILE_PNG && palette->n_colors > DAPPLE_MAX_ENTRIES)
    return dapple_fail_at (
        error, "format", DAPPLE_ERROR_LIMIT,
        _("An indexed file holds at most 256 entries, but the "
          "palette has %d. Use a smaller one, or set “format” "
          "to “png”."),
        palette->n_colors);

  if (transparent_index >= palette->n_colors)
    return dapple_fail_at (
        error, "transparent-index", DAPPLE_ERROR_INVALID,
        _("“transparent-index” is %d, but the palette’s last "
          "entry is %d. Choose an entry, or -1 to add one."),
        transparent_index, palette->n_colors - 1);

  if (transparent_index == 0 && palette->n_colors == 1)
    return dapple_fail_at (error, "transparent-index", DAPPLE_ERROR_INVALID,
                           _("The palette’s only entry is transparent. Add a "
                             "colour, or set “transparent-index” to -1."));

  return TRUE;
}

static gboolean
recipe_init (DappleRecipe     *recipe,
             DappleRecipes    *recipes,
             const DappleLook *values,
             GError          **error)
{
  g_auto (DappleSettings)   settings = { 0 };
  g_auto (DappleJobOptions) options = *recipes->options;
  DappleResources           opaque;
  gint                      index;

  dapple_settings_init_copy (&settings, recipes->settings);
  dapple_arguments_unshare (dapple_machine_table, &options.machine);
  dapple_rules_fill (values, &settings, &options);
  options.has_hard_alpha = recipes->format != DAPPLE_FILE_PNG;

  if (! dapple_resources_update (&recipes->resources, &settings,
                                 recipes->finders, error))
    return FALSE;

  /* A machine has its own place for transparency. */
  index = options.machine.machine == DAPPLE_MACHINE_NONE ?
              recipes->transparent_index :
              -1;
  opaque = recipes->resources;
  *recipe = (DappleRecipe) { .palette = opaque.palette,
                             .format = recipes->format,
                             .machine = options.machine.machine,
                             .transparent_index = index };

  /* The whole palettes go first, so that errors give the user's own lengths. */
  if (! check_palette (&opaque.palette, recipe->format, index, error) ||
      ! (recipe->job = dapple_job_new (&settings, &opaque, &options, error)))
    return FALSE;

  if (index < 0)
    return TRUE;

  remove_entry (&opaque.palette, index);
  if (opaque.source_palette.n_colors > 0)
    {
      recipe->key = opaque.source_palette.colors[index];
      remove_entry (&opaque.source_palette, index);
      recipe->has_key = dapple_palette_find (&opaque.source_palette,
                                             recipe->key) < 0;
    }

  dapple_job_unref (recipe->job);
  recipe->job = dapple_job_new (&settings, &opaque, &options, error);

  return recipe->job != NULL;
}

static void
recipe_free (gpointer recipe)
{
  dapple_job_unref (((DappleRecipe *) recipe)->job);
  g_free (recipe);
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

const DappleRecipe *
dapple_recipes_get (DappleRecipes    *recipes,
                    const DappleLook *values,
                    GError          **error)
{
  g_autoptr (DappleLook) none = dapple_look_new ();
  g_autofree gchar      *key = NULL;
  DappleRecipe           recipe;

  values = values ? values : none;
  key = dapple_look_to_text (values);

  if (! recipes->by_text)
    recipes->by_text = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                              recipe_free);

  if (g_hash_table_contains (recipes->by_text, key))
    return g_hash_table_lookup (recipes->by_text, key);

  if (recipe_init (&recipe, recipes, values, error))
    g_hash_table_insert (recipes->by_text, g_strdup (key),
                         g_memdup2 (&recipe, sizeof recipe));
  else if (values->len > 0)
    name_line (values, error);

  return g_hash_table_lookup (recipes->by_text, key);
}

void
dapple_recipes_clear (DappleRecipes *recipes)
{
  dapple_resources_clear (&recipes->resources);
  g_clear_pointer (&recipes->by_text, g_hash_table_unref);
}

static void
erase_color (const DappleView *layer, DappleColor color)
{
  const DappleRect *rect = &layer->rect;
  DapplePixel       key = dapple_color_to_pixel (color);

  for (gint y = rect->y; y < rect->y + rect->height; y++)
    for (gint x = rect->x; x < rect->x + rect->width; x++)
      {
        DapplePixel pixel;

        dapple_view_read (layer, x, y, 1, &pixel);
        if (pixel.r == key.r && pixel.g == key.g && pixel.b == key.b)
          memset (dapple_view_at (layer, x, y), 0,
                  dapple_format_get_size (layer->format));
      }
}

void
dapple_recipe_erase_key (const DappleRecipe *recipe, DapplePictures *pictures)
{
  for (gint i = 0; recipe->has_key && i < pictures->set.n_layers; i++)
    erase_color (&pictures->set.layers[i], recipe->key);
}
