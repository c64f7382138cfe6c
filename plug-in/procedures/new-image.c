/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-new-image */

#include "procedures/new-image.h"

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "image/frames.h"
#include "image/guide.h"
#include "image/new-image.h"
#include "image/reader.h"
#include "image/shown.h"
#include "lookup/lookup.h"
#include "procedures/cell-frames.h"
#include "procedures/procedure.h"
#include "ui/machine/page.h"
#include "ui/model/automatic.h"
#include "ui/pages/size-page.h"
#include "ui/ramps/page.h"

static GimpImage *
make_image (DappleJob               *job,
            const DappleOwnedLayers *layers,
            GimpProcedureConfig     *config,
            GimpRunMode              run_mode,
            GError                 **error)
{
  gboolean                  has_frames = dapple_config_has_cell_frames (config);
  g_autoptr (DappleOutcome) outcome = NULL;

  if ((has_frames &&
       ! dapple_check_cell_frames (layers->set.n_layers, error)) ||
      ! (outcome = dapple_job_run (job, &layers->set, NULL, error)))
    return NULL;

  dapple_warn_script_of_job (run_mode, outcome->job,
                             dapple_config_get_guide (config));
  dapple_warn_script (run_mode, outcome->prepared.warnings->str);

  return has_frames ?
             dapple_image_new_from_cells (outcome, error) :
             dapple_image_new_from_outcome (outcome, layers->drawables);
}

GimpImage *
dapple_make_new_image (GimpProcedureConfig *config,
                       GimpRunMode          run_mode,
                       DappleReadFunc       read,
                       GimpImage           *image,
                       GimpDrawable       **drawables,
                       GError             **error)
{
  g_auto (DappleJobOptions)  options = { 0 };
  g_auto (DappleOwnedLayers) layers = { 0 };
  g_autoptr (DappleJob)      job = NULL;
  DappleLayerReader          reader = { .read = read,
                                        .guide = dapple_config_get_guide (config) };
  GimpImage                 *result = NULL;

  dapple_job_options_init_from_config (&options, config);
  if (! (job = dapple_lookup_job (config, &options, error)) ||
      ! dapple_job_check_canvas (job, gimp_image_get_width (image),
                                 gimp_image_get_height (image), error))
    return NULL;

  gimp_progress_init (_("Dithering"));
  reader.settings = dapple_job_get_settings (job);
  if (dapple_layer_reader_read_whole (&reader, image, drawables, &layers,
                                      error))
    result = make_image (job, &layers, config, run_mode, error);
  gimp_progress_end ();

  if (result && run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (result);

  return result;
}

static DappleReadFunc
get_reader (DappleModel *model G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return dapple_source_init_shown;
}

static gboolean
ask (GimpProcedureConfig *config, GimpImage *image, GimpDrawable **drawables)
{
  static const DappleHooks hooks = { .get_reader = get_reader };
  DappleDialog *dialog = dapple_dialog_new (config, "Dapple", "painting.html",
                                            image, drawables);
  gboolean      accepted;

  dapple_model_add_hooks (dialog->model, &hooks, NULL);
  dapple_cell_frames_add (dialog);
  dapple_size_page_add (dialog);
  dapple_machine_page_add (dialog);
  dapple_ramps_page_add (dialog);
  accepted = dapple_dialog_run (dialog);
  gtk_widget_destroy (GTK_WIDGET (dialog));

  return accepted;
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
  GimpImage      *result;
  GError         *error = NULL;

  if (run_mode == GIMP_RUN_INTERACTIVE && ! ask (config, image, drawables))
    return dapple_procedure_cancel (procedure);

  result = dapple_make_new_image (config, run_mode, dapple_source_init_shown,
                                  image, drawables, &error);
  values = dapple_procedure_finish (procedure, error);
  if (result)
    GIMP_VALUES_SET_IMAGE (values, 1, result);

  return values;
}

GimpProcedure *
dapple_create_new_image (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure = dapple_image_procedure_new (
      plug_in, name, run, NULL,
      GIMP_PROCEDURE_SENSITIVE_DRAWABLE | GIMP_PROCEDURE_SENSITIVE_DRAWABLES);

  dapple_procedure_describe (
      procedure, _("Dither into a new image, at any size"),
      _("Returns an sRGB image with a dithered layer for "
        "each one given, and leaves those as they are."));

  dapple_procedure_add_arguments (
      procedure, dapple_settings_table, dapple_size_table, dapple_machine_table,
      dapple_cell_frames_arguments, dapple_look_arguments,
      dapple_automatic_arguments, dapple_guide_arguments, NULL);

  gimp_procedure_add_image_return_value (procedure, "image", _("Image"),
                                         _("The new image"), FALSE,
                                         G_PARAM_READWRITE);

  return procedure;
}
