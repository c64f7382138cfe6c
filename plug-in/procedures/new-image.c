/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-new-image */

#include "procedures/new-image.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

#include "core/job.h"
#include "image/arguments.h"
#include "image/drawable.h"
#include "image/frames.h"
#include "image/guide.h"
#include "image/reader.h"
#include "image/result.h"
#include "image/shown.h"
#include "lookup/lookup.h"
#include "procedures/cell-frames.h"
#include "ui/machine/page.h"
#include "ui/model/automatic.h"
#include "ui/pages/size-page.h"
#include "ui/ramps/page.h"

static void
copy_blending (GimpLayer *from, GimpLayer *to)
{
  gimp_item_set_visible (GIMP_ITEM (to),
                         gimp_item_get_visible (GIMP_ITEM (from)));
  gimp_layer_set_opacity (to, gimp_layer_get_opacity (from));

  /* Only a group can be that. */
  if (gimp_layer_get_mode (from) == GIMP_LAYER_MODE_PASS_THROUGH)
    return;

  gimp_layer_set_mode (to, gimp_layer_get_mode (from));
  gimp_layer_set_blend_space (to, gimp_layer_get_blend_space (from));
  gimp_layer_set_composite_space (to, gimp_layer_get_composite_space (from));
  gimp_layer_set_composite_mode (to, gimp_layer_get_composite_mode (from));
}

/* An 8-bit sRGB image, with a layer for each of the @outcome's. It is named,
 * shown and blended as its one of the @originals is.
 */
static GimpImage *
write_layers (const DappleOutcome *outcome, const GPtrArray *originals)
{
  GimpImage *image = gimp_image_new (outcome->prepared.width,
                                     outcome->prepared.height, GIMP_RGB);

  gimp_image_undo_disable (image);

  for (gint i = 0; i < outcome->prepared.n_layers; i++)
    {
      g_auto (DappleOwnedView) view = dapple_outcome_to_rgba8 (outcome, i);

      /* The name holds a frame's timing. */
      g_autofree gchar *name = gimp_item_get_name (originals->pdata[i]);
      GimpLayer        *layer = dapple_image_add_view (image, &view, name);

      gimp_layer_set_offsets (layer, view.rect.x, view.rect.y);
      dapple_result_mark (GIMP_DRAWABLE (layer), &outcome->palette);
      if (GIMP_IS_LAYER (originals->pdata[i]))
        copy_blending (originals->pdata[i], layer);
    }

  gimp_image_undo_enable (image);

  return image;
}

static GimpImage *
make_image (const DappleCall        *call,
            DappleJob               *job,
            const DappleOwnedLayers *layers,
            GError                 **error)
{
  gboolean has_frames = dapple_config_has_cell_frames (call->config);
  g_autoptr (DappleOutcome) outcome = NULL;

  if ((has_frames &&
       ! dapple_check_cell_frames (layers->set.n_layers, error)) ||
      ! (outcome = dapple_job_run (job, &layers->set, NULL, error)))
    return NULL;

  dapple_warn_script_of_job (call->run_mode, outcome->job,
                             dapple_config_get_guide (call->config));
  dapple_warn_script (call->run_mode, outcome->prepared.warnings->str);

  return has_frames ? dapple_image_new_from_cells (outcome, error) :
                      write_layers (outcome, layers->drawables);
}

GimpImage *
dapple_make_new_image (const DappleCall *call,
                       DappleReadFunc    read,
                       GError          **error)
{
  g_auto (DappleJobOptions)  options = { 0 };
  g_auto (DappleOwnedLayers) layers = { 0 };
  g_autoptr (DappleJob)      job = NULL;
  DappleLayerReader          reader = {
             .read = read, .guide = dapple_config_get_guide (call->config)
  };
  GimpImage *result = NULL;

  dapple_job_options_init_from_config (&options, call->config);
  if (! (job = dapple_lookup_job (call->config, &options, error)) ||
      ! dapple_job_check_canvas (job, gimp_image_get_width (call->image),
                                 gimp_image_get_height (call->image), error))
    return NULL;

  gimp_progress_init (_("Dithering"));
  reader.settings = dapple_job_get_settings (job);
  if (dapple_layer_reader_read_whole (&reader, call->image, call->drawables,
                                      &layers, error))
    result = make_image (call, job, &layers, error);
  gimp_progress_end ();

  if (result && call->run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (result);

  return result;
}

static gboolean
ask (const DappleCall *call)
{
  static const DappleHooks hooks = { .read = dapple_source_init_shown };
  DappleDialog            *dialog = dapple_dialog_new (
      call->config, "Dapple", "painting.html", call->image, call->drawables);
  gboolean accepted;

  dapple_model_add_hooks (dialog->model, &hooks, NULL);
  dapple_cell_frames_add (dialog);
  dapple_size_page_add (dialog);
  dapple_machine_page_add (dialog);
  dapple_ramps_page_add (dialog);
  accepted = dapple_dialog_run (dialog);
  gtk_widget_destroy (GTK_WIDGET (dialog));

  return accepted;
}

static gboolean
run (const DappleCall *call, GError **error)
{
  GimpImage *result;

  if (call->run_mode == GIMP_RUN_INTERACTIVE && ! ask (call))
    return FALSE;

  result = dapple_make_new_image (call, dapple_source_init_shown, error);
  g_value_set_object (call->result, result);
  return result != NULL;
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
