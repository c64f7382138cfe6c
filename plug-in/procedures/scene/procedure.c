/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-scene */

#include "procedures/procedure.h"

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "image/drawable.h"
#include "procedures/scene/arguments.h"
#include "procedures/scene/dialog.h"
#include "procedures/scene/maps.h"
#include "scene/render.h"

typedef struct
{
  DappleSceneRenderer *renderer;
  GimpProcedureConfig *config;
} Call;

static void
open_maps (const Call *call)
{
  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    {
      GimpDrawable *pass = dapple_config_get_map (call->config, map);

      g_clear_object (&call->renderer->maps[map]);
      call->renderer->maps[map] = pass ? gimp_drawable_get_buffer (pass) : NULL;
    }
}

/* The passes are opened again, because their image may just have been converted
 * to RGB.
 */
static gboolean
render (gconstpointer         data,
        const DappleSource   *source,
        GeglBuffer           *result,
        const GeglRectangle  *area,
        const DappleProgress *progress)
{
  const Call *call = data;

  open_maps (call);

  return dapple_scene_render (call->renderer, source, result, area, progress);
}

static void
decide (const Call *call, GimpDrawable **drawables)
{
  gsize count = gimp_core_object_array_get_length ((GObject **) drawables);
  g_autofree DappleSource *sources = g_new0 (DappleSource, count);

  for (gsize i = 0; i < count; i++)
    dapple_source_init_from_drawable (&sources[i], drawables[i],
                                      DAPPLE_ANCHOR_LAYER);

  open_maps (call);
  dapple_scene_renderer_decide (call->renderer, sources, (gint) count);

  for (gsize i = 0; i < count; i++)
    dapple_source_clear (&sources[i]);
}

static gboolean
dither (GimpImage           *image,
        GimpDrawable       **drawables,
        GimpProcedureConfig *config,
        GimpRunMode          run_mode,
        GError             **error)
{
  g_auto (DappleSceneRenderer) renderer = {
    .scene = dapple_scene_new_from_config (config, image, drawables, error)
  };
  g_autofree gchar *warnings = NULL;
  Call              call = { &renderer, config };
  DappleWriter      writer;

  if (! renderer.scene)
    return FALSE;

  decide (&call, drawables);
  warnings = dapple_scene_get_warnings (renderer.scene);
  dapple_warn_script (run_mode, warnings);
  writer = dapple_writer_for_scene (renderer.scene, render, &call);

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

  if (! dither (image, drawables, config, run_mode, &error))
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
