/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-fade */

#include "core/fade.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/arguments.h"
#include "image/frames.h"
#include "image/guide.h"
#include "image/reader.h"
#include "image/shown.h"
#include "lookup/lookup.h"
#include "lookup/start.h"
#include "procedures/fade-dialog.h"
#include "procedures/procedure.h"
#include "ui/model/automatic.h"

/* GIMP's animation exporters read this from a layer's name. */
#define FRAME_TAGS "(100ms) (replace)"

/* In the order of DappleFadeGoal. */
static const DappleChoice goals[] = {
  { "dark", N_("The darkest colour") },
  { "light", N_("The lightest colour") },
  { "transparent", N_("Transparent") },
  { NULL, NULL },
};

typedef struct
{
  gint           n_frames;
  DappleFadeGoal goal;
} Options;

static const DappleArgument arguments[] = {
  {
      .name = "frames",
      .label = N_("Fram_es"),
      .help = N_("How many frames, with the first and the "
                 "last"),
      DAPPLE_NUMBER (Options, n_frames, INT, 2, DAPPLE_MAX_FRAMES, 8),
  },
  {
      .name = "to",
      .label = N_("Fa_de to"),
      .help = N_("What is left in the last frame"),
      DAPPLE_CHOICE (Options, goal, goals, 0),
  },
  { 0 },
};

static GimpImage *
write_frames (DappleFade *fade, gint n_frames)
{
  DappleRect rect = dapple_fade_advance (fade, 0)->rect;
  GimpImage *image = gimp_image_new (rect.width, rect.height, GIMP_RGB);

  gimp_image_undo_disable (image);
  gimp_progress_init (_("Dithering"));
  for (gint i = 0; i < n_frames; i++)
    {
      gdouble progress = (gdouble) i / (n_frames - 1);

      dapple_image_add_frame (image, dapple_fade_advance (fade, progress),
                              FRAME_TAGS);
      gimp_progress_update (progress);
    }
  gimp_progress_end ();
  gimp_image_undo_enable (image);

  return image;
}

static GimpImage *
make_fade (GimpImage           *image,
           GimpDrawable       **drawables,
           GimpProcedureConfig *config,
           GimpRunMode          run_mode,
           GError             **error)
{
  g_auto (DappleJobOptions)  job_options = { 0 };
  g_auto (DappleOwnedLayers) picture = { 0 };
  g_autoptr (DappleJob)      job = NULL;
  g_autoptr (DappleOutcome)  first = NULL;
  g_autoptr (DappleFade)     fade = NULL;
  DappleLayerReader          reader = { .read = dapple_source_init_shown,
                                        .guide = dapple_config_get_guide (config) };
  Options                    options;

  dapple_arguments_init_from_config (arguments, &options, config);
  dapple_job_options_init_from_config (&job_options, config);
  if (! (job = dapple_lookup_job (config, &job_options, error)))
    return NULL;

  reader.settings = dapple_job_get_settings (job);
  if (! dapple_layer_reader_read_whole (&reader, image, drawables, &picture,
                                        error) ||
      ! (first = dapple_job_run (job, &picture.set, NULL, error)) ||
      ! (fade = dapple_fade_new (first, options.goal, error)))
    return NULL;

  dapple_warn_script_of_job (run_mode, first->job, reader.guide);
  dapple_warn_script (run_mode, first->prepared.warnings->str);

  return write_frames (fade, options.n_frames);
}

static GimpValueArray *
run (GimpProcedure       *procedure,
     GimpRunMode          run_mode,
     GimpImage           *image,
     GimpDrawable       **drawables,
     GimpProcedureConfig *config,
     gpointer data        G_GNUC_UNUSED)
{
  GimpValueArray *values;
  GimpImage      *frames;
  GError         *error = NULL;

  if (! drawables || ! drawables[0] || drawables[1])
    return dapple_procedure_finish (
        procedure, g_error_new (DAPPLE_ERROR, DAPPLE_ERROR_REFUSED,
                                _("A fade is made from one layer. Select one, "
                                  "or put several in a group.")));

  if (run_mode != GIMP_RUN_NONINTERACTIVE)
    dapple_config_find_guide (config, drawables[0]);

  if (run_mode == GIMP_RUN_INTERACTIVE &&
      ! dapple_fade_ask (config, image, drawables))
    return dapple_procedure_cancel (procedure);

  frames = make_fade (image, drawables, config, run_mode, &error);
  values = dapple_procedure_finish (procedure, error);

  if (frames)
    GIMP_VALUES_SET_IMAGE (values, 1, frames);
  if (frames && run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (frames);

  return values;
}

GimpProcedure *
dapple_create_fade (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure =
      dapple_image_procedure_new (plug_in, name, run, _("Dither a _Fade..."),
                                  GIMP_PROCEDURE_SENSITIVE_DRAWABLE);

  dapple_procedure_describe (
      procedure, _("Make the frames of a fade that stays on a palette"),
      _("Makes a new image with a layer for each frame. The bottom one is the "
        "plain dithered layer, and the top one is fully faded."));

  dapple_procedure_add_arguments (
      procedure, dapple_settings_table, arguments, dapple_look_arguments,
      dapple_automatic_arguments, dapple_size_table, dapple_machine_table,
      dapple_guide_arguments, NULL);

  gimp_procedure_add_image_return_value (procedure, "image", _("Image"),
                                         _("The new image"), FALSE,
                                         G_PARAM_READWRITE);

  return procedure;
}
