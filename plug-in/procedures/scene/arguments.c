/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/scene/arguments.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/arguments.h"
#include "lookup/lookup.h"
#include "procedures/scene/maps.h"

#define FAR 1e9

/* Each list is in the order of its enum. */
static const DappleChoice projections[] = {
  { "screen", N_("Screen") },
  { "triplanar", N_("World (triplanar)") },
  { "sphere", N_("Sphere round the camera") },
  { NULL, NULL },
};

static const DappleChoice depth_kinds[] = {
  { "planar", N_("Along the view (Blender)") },
  { "radial", N_("From the eye") },
  { "buffer", N_("Depth buffer") },
  { "buffer-gl", N_("OpenGL depth buffer") },
  { NULL, NULL },
};

static const DappleChoice up_axes[] = {
  { "z", "Z (Blender)" },
  { "y", "Y" },
  { NULL, NULL },
};

static const DappleChoice outputs[] = {
  { "pixels", N_("Change the pixels") },
  { "new-layer", N_("New layer") },
  { NULL, NULL },
};

#define LOCATION(axis, text)                                                   \
  {                                                                            \
    .name = "camera-" #axis,                                                   \
    .label = (text),                                                           \
    .help = N_("Where the camera is, in world units"),                        \
    DAPPLE_NUMBER (Values, options.camera_location.axis, DOUBLE, -FAR, FAR,    \
                   0),                                                         \
  }
#define ROTATION(axis, text)                                                                \
  {                                                                                         \
    .name = "camera-rotation-" #axis,                                                       \
    .label = (text),                                                                        \
    .help = N_(                                                                            \
        "The camera’s XYZ Euler rotation in degrees. At 0, it looks along −Z with +Y up."), \
    DAPPLE_NUMBER (Values, options.camera_rotation.axis, DOUBLE, -FAR, FAR,                 \
                   0),                                                                      \
  }

typedef struct
{
  DappleSceneOptions options;
  DappleOutput       output;
} Values;

const DappleArgument dapple_scene_arguments[] = {
  {
      .name = "projection",
      .label = N_("Pro_jection"),
      .help = N_("What the pattern is fixed to. The world "
                 "holds it when the camera moves, and the "
                 "sphere when it turns."),
      DAPPLE_CHOICE (Values, options.projection, projections, 0),
  },
  {
      .name = "position",
      .label = N_("Position"),
      .help = N_("A pass with the world’s X, Y and Z in red, green and blue"),
      .kind = DAPPLE_KIND_DRAWABLE,
  },
  {
      .name = "normal",
      .label = N_("Normal"),
      .help = N_("A pass of world normals from −1 to 1. Without it, they are "
                 "worked out."),
      .kind = DAPPLE_KIND_DRAWABLE,
  },
  {
      .name = "depth",
      .label = N_("Depth"),
      .help = N_(
          "A pass of distances, for fog. With the camera, it can stand in "
          "for the position pass."),
      .kind = DAPPLE_KIND_DRAWABLE,
  },
  {
      .name = "material-map",
      .label = N_("Material map"),
      .help = N_("An ID pass, or a layer painted in flat colours"),
      .kind = DAPPLE_KIND_DRAWABLE,
  },
  {
      .name = "world-scale",
      .label = N_("World scale"),
      .help = N_("World units for each cell of the pattern. 0 keeps the dots "
                 "about a pixel in size, with no moiré."),
      DAPPLE_NUMBER (Values, options.world_scale, DOUBLE, 0, FAR, 0),
  },
  {
      .name = "materials",
      .label = N_("Materials"),
      .help = N_(
          "A line for each ID with its own settings, such as “1: "
          "palette=gameboy pattern=blue-noise” or “#ff0000: dark=200010 "
          "bright=ff8040”"),
      DAPPLE_TEXT (Values, options.materials, ""),
  },
  LOCATION (x, N_("Location X")),
  LOCATION (y, N_("Location Y")),
  LOCATION (z, N_("Location Z")),
  ROTATION (x, N_("Rotation X")),
  ROTATION (y, N_("Rotation Y")),
  ROTATION (z, N_("Rotation Z")),
  /* Blender's own camera: a 50 mm lens on a 36 mm sensor. */
  {
      .name = "camera-fov",
      .label = N_("Field of view"),
      .help = N_("The angle across the frame’s longer side, in degrees"),
      DAPPLE_NUMBER (Values, options.camera_fov, DOUBLE, 0.01, 179, 39.597753),
  },
  {
      .name = "camera-ortho-scale",
      .label = N_("Orthographic scale"),
      .help = N_("World units across the frame’s longer side. 0 is a "
                 "perspective camera."),
      DAPPLE_NUMBER (Values, options.camera_ortho_scale, DOUBLE, 0, FAR, 0),
  },
  {
      .name = "camera-matrix",
      .label = N_("Matrix"),
      .help = N_(
          "The 16 numbers of the inverse view-projection matrix. It takes the "
          "place of the other camera arguments."),
      DAPPLE_TEXT (Values, options.camera_matrix, ""),
  },
  {
      .name = "depth-kind",
      .label = N_("Depth is"),
      .help = N_("What the numbers in the depth pass measure"),
      DAPPLE_CHOICE (Values, options.depth_kind, depth_kinds, 0),
  },
  {
      .name = "up-axis",
      .label = N_("Up axis"),
      .help = N_("The axis that points up in the world, so "
                 "that patterns stand upright"),
      DAPPLE_CHOICE (Values, options.up_axis, up_axes, 0),
  },
  {
      .name = "fog-start",
      .label = N_("Fog start"),
      .help = N_("The depth at which the fog begins"),
      DAPPLE_NUMBER (Values, options.fog_start, DOUBLE, 0, FAR, 0),
  },
  {
      .name = "fog-end",
      .label = N_("Fog end"),
      .help = N_("The depth at which the fog hides everything. 0 is no fog."),
      DAPPLE_NUMBER (Values, options.fog_end, DOUBLE, 0, FAR, 0),
  },
  {
      .name = "fog-color",
      .label = N_("Fog colour"),
      .help = N_("“dark” or “light” for an end of the "
                 "palette, or the hex digits of any "
                 "palette colour"),
      DAPPLE_TEXT (Values, options.fog_color, "dark"),
  },
  {
      .name = "fog-background",
      .label = N_("Fog hides the background"),
      .help = N_("Give the sky the fog’s colour too"),
      DAPPLE_BOOLEAN (Values, options.fog_background, FALSE),
  },
  {
      .name = "output",
      .label = N_("O_utput"),
      .help = N_("Where the result goes"),
      DAPPLE_CHOICE (Values, output, outputs, 0),
  },
  { 0 },
};

static void
values_clear (Values *values)
{
  dapple_arguments_clear (dapple_scene_arguments, values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Values, values_clear)

DappleWriter
dapple_writer_for_scene (const DappleScene *scene,
                         DappleRenderFunc   render,
                         gconstpointer      renderer)
{
  return (
      DappleWriter) { .render = render,
                      .renderer = renderer,
                      .palette = &scene->colors,
                      .settings = dapple_plan_get_settings (
                          dapple_scene_get_plan (scene, DAPPLE_MAIN_STYLE)) };
}

DappleScene *
dapple_scene_new_from_config (GimpProcedureConfig *config,
                              GimpImage           *image,
                              GimpDrawable       **drawables,
                              GError             **error)
{
  g_auto (DappleSettings) settings = { 0 };
  g_autoptr (DappleScene) scene = NULL;
  g_auto (Values)         values = { 0 };
  DappleWriter            writer;

  dapple_arguments_init_from_config (dapple_scene_arguments, &values, config);

  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    {
      values.options.has_map[map] = dapple_config_get_map (config, map) != NULL;
      if (! dapple_config_check_map (config, map, drawables, error))
        {
          dapple_error_set_argument (error, dapple_map_get_name (map));
          return NULL;
        }
    }

  dapple_settings_init_from_config (&settings, config);
  if (! (scene = dapple_scene_new (&settings, &values.options,
                                   &dapple_lookup_finders, error)))
    return NULL;

  writer = dapple_writer_for_scene (scene, NULL, NULL);
  if (! dapple_apply_check (&writer, image, drawables, values.output, error))
    {
      dapple_error_set_argument (error, "output");
      return NULL;
    }

  return g_steal_pointer (&scene);
}
