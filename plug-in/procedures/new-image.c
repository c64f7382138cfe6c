/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-new-image */

#include "procedures/new-image.h"

#include <glib/gi18n-lib.h>

#include "image/arguments.h"
#include "image/new-image.h"
#include "lookup/lookup.h"
#include "procedures/cell-frames.h"
#include "procedures/procedure.h"
#include "ui/machine/page.h"
#include "ui/model/automatic.h"
#include "ui/pages/size-page.h"
#include "ui/ramps/page.h"

GimpImage *
dapple_make_new_image (GimpProcedureConfig *config,
                       GimpRunMode          run_mode,
                       GimpImage           *image,
                       GimpDrawable       **drawables,
                       GError             **error)
{
  g_auto (DappleSettings)   settings = { 0 };
  g_auto (DappleResources)  resources = { 0 };
  g_autoptr (DappleJob)     job = NULL;
  g_auto (DappleJobOptions) options = { 0 };
  GimpImage                *result;

  dapple_settings_init_from_config (&settings, config);
  dapple_job_options_init_from_config (&options, config);

  if (! dapple_lookup_resources (&settings, &resources, error) ||
      ! (job = dapple_job_new (&settings, &resources, &options, error)))
    return NULL;

  gimp_progress_init (_("Dithering"));
  result = dapple_image_new_dithered (
      job, image, drawables,
      dapple_config_has_cell_frames (config) ? &settings.anchor : NULL, error);
  gimp_progress_end ();

  if (result && run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (result);

  return result;
}

static DappleReadFunc
get_reader (DappleModel *model G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return dapple_source_init_for_new_image;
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

  result = dapple_make_new_image (config, run_mode, image, drawables, &error);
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
      dapple_automatic_arguments, NULL);

  gimp_procedure_add_image_return_value (procedure, "image", _("Image"),
                                         _("The new image"), FALSE,
                                         G_PARAM_READWRITE);

  return procedure;
}
