/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/scene.h"

#include <glib/gi18n-lib.h>

#include "core/applies.h"
#include "core/error.h"
#include "scene/rank.h"

const gchar *
dapple_map_get_name (DappleMap map)
{
  static const gchar *const names[] = { "position", "normal", "depth",
                                        "material-map" };

  return names[map];
}

static gboolean
check_maps (const DappleSceneOptions *options,
            const GArray             *materials,
            GError                  **error)
{
  const gboolean *has = options->has_map;

  if (options->projection == DAPPLE_PROJECTION_TRIPLANAR &&
      ! has[DAPPLE_MAP_POSITION] && ! has[DAPPLE_MAP_DEPTH])
    return dapple_fail_at (error, "position", DAPPLE_ERROR_INVALID,
                           _("The triplanar projection needs a pass. Give "
                             "“position”, or give “depth” and the camera."));

  if (options->fog_end > 0 && ! has[DAPPLE_MAP_DEPTH])
    return dapple_fail_at (error, "fog-end", DAPPLE_ERROR_INVALID,
                           _("Fog needs the “depth” pass. Give it, or set "
                             "“fog-end” to 0."));
  if (options->fog_end > 0 && options->fog_end < options->fog_start)
    return dapple_fail_at (
        error, "fog-end", DAPPLE_ERROR_INVALID,
        _("The fog ends before it starts. Raise “fog-end” or "
          "lower “fog-start”."));

  if (materials->len > 0 && ! has[DAPPLE_MAP_MATERIAL])
    return dapple_fail_at (
        error, "material-map", DAPPLE_ERROR_INVALID,
        _("Materials need the “material-map” pass. Give it, "
          "or empty “materials”."));

  return TRUE;
}

static gboolean
init_camera (DappleScene              *scene,
             const DappleSceneOptions *options,
             GError                  **error)
{
  if (! dapple_camera_init (&scene->camera, options, error))
    return dapple_blame (error, "camera-matrix");

  if (options->projection == DAPPLE_PROJECTION_SPHERE &&
      scene->camera.is_parallel)
    return dapple_fail_at (error, "projection", DAPPLE_ERROR_INVALID,
                           _("An orthographic camera looks in one direction "
                             "only, so it has no sphere. Choose the triplanar "
                             "projection."));

  return TRUE;
}

static gboolean
is_same_pattern (const DapplePlan *a, const DapplePlan *b)
{
  return dapple_arguments_agree (dapple_settings_table, DAPPLE_SHAPES_PATTERN,
                                 dapple_plan_get_settings (a),
                                 dapple_plan_get_settings (b));
}

static gboolean
add_style (DappleScene          *scene,
           const DappleSettings *settings,

           GError **error)
{
  DappleStyle             *style = &scene->styles[scene->n_styles];
  g_auto (DappleResources) resources = { 0 };
  const DapplePlan        *plan;
  const DapplePalette     *palette;

  if (dapple_diffusion_kernel_find (settings->pattern))
    return dapple_fail_at (
        error, "pattern", DAPPLE_ERROR_INVALID,
        _("Error diffusion has no pattern to project. Choose "
          "an ordered one, such as Bayer or blue noise."));

  if (! dapple_resources_update (&resources, settings, scene->finders, error) ||
      ! (style->job = dapple_job_new (settings, &resources, NULL, error)))
    return FALSE;

  plan = dapple_scene_get_plan (scene, scene->n_styles++);
  while (! is_same_pattern (dapple_scene_get_plan (scene, style->pattern_of),
                            plan))
    style->pattern_of++;

  style->is_ranked =
      scene->options.projection != DAPPLE_PROJECTION_SCREEN &&
      scene->options.world_scale == 0 &&
      dapple_pattern_can_be_ranked (dapple_plan_get_pattern (plan));

  palette = dapple_plan_get_palette (plan);
  for (gint i = 0; i < palette->n_colors; i++)
    if (dapple_palette_find (&scene->colors, palette->colors[i]) < 0)
      dapple_palette_append (&scene->colors, palette->colors[i], NULL);

  return TRUE;
}

static gboolean
add_material (DappleScene          *scene,
              const DappleSettings *common,
              const DappleMaterial *material,

              GError **error)
{
  g_auto (DappleSettings) settings = { 0 };
  g_autofree gchar       *name = dapple_id_to_text (material->id);

  dapple_settings_init_copy (&settings, common);
  dapple_material_apply (material->values, &settings);
  settings.outline = DAPPLE_OUTLINE_NONE;
  g_hash_table_insert (scene->style_of_id, GUINT_TO_POINTER (material->id),
                       GINT_TO_POINTER (scene->n_styles));

  if (add_style (scene, &settings, error))
    return TRUE;

  g_prefix_error (error, _("Material %s: "), name);

  return dapple_blame (error, "materials");
}

static gboolean
has_color (const DappleScene *scene, DappleColor color)
{
  for (gint i = 0; i < scene->n_styles; i++)
    if (dapple_palette_find (
            dapple_plan_get_palette (dapple_scene_get_plan (scene, i)),
            color) >= 0)
      return TRUE;

  return FALSE;
}

/* Fog is a style of one colour, so it treats alpha and selections as all do. */
static gboolean
add_fog (DappleScene              *scene,
         const DappleSettings     *common,
         const DappleSceneOptions *options,

         GError **error)
{
  g_auto (DappleSettings) settings = { 0 };
  g_autofree gchar       *hex = NULL;

  if (! dapple_fog_init (&scene->fog, options,
                         dapple_plan_get_usable (
                             dapple_scene_get_plan (scene, DAPPLE_MAIN_STYLE)),
                         error))
    return FALSE;

  hex = g_strdup_printf ("%06x", dapple_color_pack (scene->fog.color));
  if (! has_color (scene, scene->fog.color))
    return dapple_fail (error, DAPPLE_ERROR_INVALID,
                        _("The fog’s colour %s is in none of the palettes. "
                          "Set “fog-color” to one that is, or to dark or "
                          "light."),
                        hex);

  dapple_settings_init_copy (&settings, common);
  g_set_str (&settings.palette, hex);
  g_set_str (&settings.source_palette, "");
  g_set_str (&settings.skip_colors, "");
  settings.mapping = DAPPLE_MAPPING_RAMP;
  settings.outline = DAPPLE_OUTLINE_NONE;
  scene->fog_style = scene->n_styles;

  return add_style (scene, &settings, error);
}

DappleScene *
dapple_scene_new (const DappleSettings     *settings,
                  const DappleSceneOptions *options,
                  const DappleFinders      *finders,
                  GError                  **error)
{
  g_autoptr (DappleScene) scene = g_new0 (DappleScene, 1);
  GArray *materials = dapple_materials_parse (options->materials, error);

  scene->materials = materials;
  scene->finders = finders;
  scene->options = *options;
  scene->options.materials = scene->options.camera_matrix =
      scene->options.fog_color = NULL;
  scene->style_of_id = g_hash_table_new (NULL, NULL);

  if (! materials)
    dapple_error_set_argument (error, "materials");
  if (! materials || ! check_maps (options, materials, error) ||
      ! init_camera (scene, options, error))
    return NULL;

  if (! add_style (scene, settings, error))
    return NULL;

  for (guint i = 0; i < materials->len; i++)
    if (! add_material (scene, settings,
                        &g_array_index (materials, DappleMaterial, i), error))
      return NULL;

  if (options->fog_end > 0 && ! add_fog (scene, settings, options, error))
    {
      dapple_error_set_argument (error, "fog-color");
      return NULL;
    }

  return g_steal_pointer (&scene);
}

void
dapple_scene_free (DappleScene *scene)
{
  for (gint i = 0; i < scene->n_styles; i++)
    dapple_job_unref (scene->styles[i].job);

  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    g_clear_object (&scene->maps[map]);

  g_clear_object (&scene->guide);
  g_clear_pointer (&scene->materials, g_array_unref);
  g_hash_table_unref (scene->style_of_id);
  g_free (scene);
}

/* Whether a material has a use for the setting that a warning's @line names. */
static gboolean
is_used_by_material (const DappleScene *scene, const gchar *line)
{
  for (guint i = 0; i < scene->materials->len; i++)
    {
      g_autofree gchar *lines =
          dapple_job_get_warnings (scene->styles[i + 1].job);

      if (! lines || ! strstr (lines, line))
        return TRUE;
    }

  return FALSE;
}

static void
list_ignored (GString              *lines,
              const DappleMaterial *material,
              const DappleJob      *job)
{
  g_autofree gchar *name = dapple_id_to_text (material->id);

  for (guint i = 0; i < material->values->len; i++)
    {
      const DappleLookValue *value = &g_array_index (material->values,
                                                     DappleLookValue, i);

      if (! dapple_look_value_is_default (value) &&
          ! dapple_argument_applies (value->argument,
                                     dapple_job_get_settings (job), NULL))
        g_string_append_printf (
            lines,
            _("Material %s: “%s” is ignored with its mapping and pattern.\n"),
            name, value->argument->name);
    }
}

gchar *
dapple_scene_get_warnings (const DappleScene *scene)
{
  g_autofree gchar *all =
      dapple_job_get_warnings (scene->styles[DAPPLE_MAIN_STYLE].job);
  g_auto (GStrv) given = g_strsplit (all ? all : "", "\n", -1);
  GString       *lines = g_string_new (NULL);

  for (gint i = 0; given[i]; i++)
    if (! is_used_by_material (scene, given[i]))
      g_string_append_printf (lines, "%s\n", given[i]);

  for (guint i = 0; i < scene->materials->len; i++)
    list_ignored (lines, &g_array_index (scene->materials, DappleMaterial, i),
                  scene->styles[i + 1].job);

  return g_strchomp (g_string_free (lines, FALSE));
}

gint
dapple_scene_find_style (const DappleScene *scene, DappleIds ids)
{
  gpointer style = g_hash_table_lookup (scene->style_of_id,
                                        GUINT_TO_POINTER (ids.number));

  return GPOINTER_TO_INT (
      style ? style :
              g_hash_table_lookup (scene->style_of_id,
                                   GUINT_TO_POINTER (ids.color)));
}
