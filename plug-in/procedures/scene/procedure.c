/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-scene */

#include "procedures/procedure.h"

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "procedures/scene/arguments.h"
#include "procedures/scene/dialog.h"
#include "procedures/scene/maps.h"
#include "scene/render.h"

typedef struct
{
  const DappleScene   *scene;
  GimpProcedureConfig *config;
} Call;

/* The passes are opened only now, because their image may just have been
 * converted to RGB.
 */
static gboolean
render (gconstpointer         data,
        const DappleSource   *source,
        GeglBuffer           *result,
        const GeglRectangle  *area,
        const DappleProgress *progress)
{
  const Call         *call = data;
  DappleSceneRenderer renderer = { .scene = call->scene };
  gboolean            done;

  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    if (call->scene->options.has_map[map])
      renderer.maps[map] =
          gimp_drawable_get_buffer (dapple_config_get_map (call->config, map));

  done = dapple_scene_render (&renderer, source, result, area, progress);

  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    g_clear_object (&renderer.maps[map]);

  return done;
}

static gboolean
dither (GimpImage           *image,
        GimpDrawable       **drawables,
        GimpProcedureConfig *config,
        GError             **error)
{
  g_autoptr (DappleScene) scene =
      dapple_scene_new_from_config (config, image, drawables, error);
  Call         call = { scene, config };
  DappleWriter writer;

  if (! scene)
    return FALSE;

  writer = dapple_writer_for_scene (scene, render, &call);

  return dapple_apply (&writer, image, drawables,
                       gimp_procedure_config_get_choice_id (config, "output"),
                       error);
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode          run_mode,
     GimpImage           *image,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  GError *error = NULL;

  if (run_mode == GIMP_RUN_WITH_LAST_VALS &&
      ! dapple_config_recall_maps (config, image, &error))
    return dapple_procedure_finish (procedure, error);

  if (run_mode == GIMP_RUN_INTERACTIVE)
    {
      dapple_config_recall_maps (config, image, NULL);
      if (! dapple_scene_ask (config, image, drawables))
        return dapple_procedure_cancel (procedure);
    }

  if (! dither (image, drawables, config, &error))
    return dapple_procedure_finish (procedure, error);

  if (run_mode == GIMP_RUN_INTERACTIVE)
    dapple_config_remember_maps (config, image);
  if (run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();

  return dapple_procedure_finish (procedure, NULL);
}

GimpProcedure *
dapple_create_scene (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_image_procedure_new (
      plug_in, name, run, _("Dither a _3D Scene..."),
      GIMP_PROCEDURE_SENSITIVE_DRAWABLE | GIMP_PROCEDURE_SENSITIVE_DRAWABLES);

  dapple_procedure_describe (procedure, _("Dither a 3D render"),
                             _("Dithers a render with a look for each "
                               "material, with fog, and with patterns that "
                               "stick to the world. Passes are drawables of "
                               "any open image, read as raw numbers."));

  dapple_procedure_add_arguments (procedure, dapple_settings_table,
                                  dapple_scene_arguments, dapple_look_arguments,
                                  NULL);

  return procedure;
}
