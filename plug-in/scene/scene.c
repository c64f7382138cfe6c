/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "scene/scene.h"

#include <glib/gi18n-lib.h>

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
            const GPtrArray          *materials,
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

/* A pixel's neighbours may be of another material, or far behind it. */
static gboolean
check_reach (const DapplePlan *plan, GError **error)
{
  const DappleSettings *settings = dapple_plan_get_settings (plan);

  if (settings->outline != DAPPLE_OUTLINE_NONE)
    return dapple_fail_at (error, "outline", DAPPLE_ERROR_INVALID,
                           _("A 3D scene takes no outline. Set “outline” to "
                             "“none”, and outline the result afterwards."));
  if (settings->sharpen > 0)
    return dapple_fail_at (
        error, "sharpen", DAPPLE_ERROR_INVALID,
        _("A 3D scene cannot be sharpened. Set “sharpen” to "
          "0, and sharpen the render beforehand."));

  return dapple_plan_get_reach (plan).blocks == 0 ||
         dapple_fail_at (error, "mapping", DAPPLE_ERROR_INVALID,
                         _("This mapping is for flat pictures. Choose another "
                           "“mapping” for a 3D scene."));
}

static gboolean
add_style (DappleScene          *scene,
           const DappleSettings *settings,
           DapplePlanFunc        make_plan,
           GError              **error)
{
  DappleStyle         *style = &scene->styles[scene->n_styles];
  const DapplePalette *palette;

  if (dapple_diffusion_kernel_find (settings->pattern))
    return dapple_fail_at (
        error, "pattern", DAPPLE_ERROR_INVALID,
        _("Error diffusion has no pattern to project. Choose "
          "an ordered one, such as Bayer or blue noise."));

  if (! (style->plan = make_plan (settings, error)))
    return FALSE;

  scene->n_styles++;

  if (! check_reach (style->plan, error))
    return FALSE;

  while (! is_same_pattern (scene->styles[style->pattern_of].plan, style->plan))
    style->pattern_of++;

  style->is_ranked =
      scene->options.projection != DAPPLE_PROJECTION_SCREEN &&
      scene->options.world_scale == 0 &&
      dapple_pattern_can_be_ranked (dapple_plan_get_pattern (style->plan));

  palette = dapple_plan_get_palette (style->plan);
  for (gint i = 0; i < palette->n_colors; i++)
    if (dapple_palette_find (&scene->colors, palette->colors[i]) < 0)
      dapple_palette_append (&scene->colors, palette->colors[i], NULL);

  return TRUE;
}

static gboolean
add_material (DappleScene          *scene,
              const DappleSettings *common,
              const DappleMaterial *material,
              DapplePlanFunc        make_plan,
              GError              **error)
{
  g_auto (DappleSettings) settings = { 0 };
  g_autofree gchar       *name = dapple_id_to_text (material->id);

  dapple_settings_init_copy (&settings, common);
  dapple_material_apply (material, &settings);
  g_hash_table_insert (scene->style_of_id, GUINT_TO_POINTER (material->id),
                       GINT_TO_POINTER (scene->n_styles));

  if (add_style (scene, &settings, make_plan, error))
    return TRUE;

  g_prefix_error (error, _("Material %s: "), name);

  return dapple_blame (error, "materials");
}

static gboolean
has_color (const DappleScene *scene, DappleColor color)
{
  for (gint i = 0; i < scene->n_styles; i++)
    if (dapple_palette_find (dapple_plan_get_palette (scene->styles[i].plan),
                             color) >= 0)
      return TRUE;

  return FALSE;
}

/* Fog is a style of one colour, so it treats alpha and selections as all do. */
static gboolean
add_fog (DappleScene              *scene,
         const DappleSettings     *common,
         const DappleSceneOptions *options,
         DapplePlanFunc            make_plan,
         GError                  **error)
{
  g_auto (DappleSettings) settings = { 0 };
  g_autofree gchar       *hex = NULL;

  if (! dapple_fog_init (
          &scene->fog, options,
          dapple_plan_get_usable (scene->styles[DAPPLE_MAIN_STYLE].plan),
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
  scene->fog_style = scene->n_styles;

  return add_style (scene, &settings, make_plan, error);
}

DappleScene *
dapple_scene_new (const DappleSettings     *settings,
                  const DappleSceneOptions *options,
                  DapplePlanFunc            make_plan,
                  GError                  **error)
{
  g_autoptr (DappleScene) scene = g_new0 (DappleScene, 1);
  g_autoptr (GPtrArray) materials = dapple_materials_parse (options->materials,
                                                            error);

  scene->options = *options;
  scene->options.materials = scene->options.camera_matrix =
      scene->options.fog_color = NULL;
  scene->style_of_id = g_hash_table_new (NULL, NULL);

  if (! materials)
    dapple_error_set_argument (error, "materials");
  if (! materials || ! check_maps (options, materials, error) ||
      ! init_camera (scene, options, error))
    return NULL;

  if (! add_style (scene, settings, make_plan, error))
    return NULL;

  for (guint i = 0; i < materials->len; i++)
    if (! add_material (scene, settings, materials->pdata[i], make_plan, error))
      return NULL;

  if (options->fog_end > 0 &&
      ! add_fog (scene, settings, options, make_plan, error))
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
    dapple_plan_unref (scene->styles[i].plan);

  g_hash_table_unref (scene->style_of_id);
  g_free (scene);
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
