/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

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
  DappleScene         *scene;
  GimpProcedureConfig *config;
} Passes;

static void
open_maps (const Passes *passes)
{
  for (DappleMap map = 0; map < DAPPLE_N_MAPS; map++)
    {
      GimpDrawable *pass = dapple_config_get_map (passes->config, map);

      g_clear_object (&passes->scene->maps[map]);
      passes->scene->maps[map] = pass ? gimp_drawable_get_buffer (pass) : NULL;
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
  const Passes *passes = data;

  open_maps (passes);

  return dapple_scene_render (passes->scene, source, result, area, progress);
}

static void
decide (const Passes *passes, GimpDrawable **drawables)
{
  gsize count = gimp_core_object_array_get_length ((GObject **) drawables);
  g_autofree DappleSource *sources = g_new0 (DappleSource, count);

  for (gsize i = 0; i < count; i++)
    dapple_source_init_from_drawable (&sources[i], drawables[i],
                                      DAPPLE_ANCHOR_LAYER);

  open_maps (passes);
  dapple_scene_decide (passes->scene, sources, (gint) count);

  for (gsize i = 0; i < count; i++)
    dapple_source_clear (&sources[i]);
}

static gboolean
dither (const DappleCall *call, GError **error)
{
  g_autoptr (DappleScene) scene = dapple_scene_new_from_config (
      call->config, call->image, call->drawables, error);
  g_autofree gchar *warnings = NULL;
  Passes            passes = { scene, call->config };
  DappleWriter      writer;

  if (! scene)
    return FALSE;

  decide (&passes, call->drawables);
  warnings = dapple_scene_get_warnings (scene);
  dapple_warn_script (call->run_mode, warnings);
  writer = dapple_writer_for_scene (scene, render, &passes);

  return dapple_apply (
      &writer, call->image, call->drawables,
      gimp_procedure_config_get_choice_id (call->config, "output"), error);
}

static gboolean
run (const DappleCall *call, GError **error)
{
  if (call->run_mode == GIMP_RUN_WITH_LAST_VALS &&
      ! dapple_config_recall_maps (call->config, call->image, error))
    return FALSE;

  if (call->run_mode == GIMP_RUN_INTERACTIVE)
    {
      dapple_config_recall_maps (call->config, call->image, NULL);
      if (! dapple_scene_ask (call->config, call->image, call->drawables))
        return FALSE;
    }

  if (! dither (call, error))
    return FALSE;

  if (call->run_mode == GIMP_RUN_INTERACTIVE)
    dapple_config_remember_maps (call->config, call->image);
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();

  return TRUE;
}

const DappleProcedure dapple_scene_procedure = {
  .name = "plug-in-dapple-scene",
  .run = run,
  .sensitivity = DAPPLE_FOR_LAYERS,
  .menu_label = N_("Dither a _3D Scene..."),
  .blurb = N_("Dither a 3D render"),
  .help = N_("Dithers a render with a look for each "
             "material, with fog, and with patterns that "
             "stick to the world. Passes are drawables of "
             "any open image, read as raw numbers."),
  .tables = { dapple_settings_table, dapple_scene_arguments,
              dapple_look_arguments },
};
