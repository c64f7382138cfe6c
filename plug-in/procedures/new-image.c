/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/new-image.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/arguments.h"
#include "image/frames.h"
#include "image/guide.h"
#include "lookup/lookup.h"
#include "ui/dialog.h"
#include "ui/model/automatic.h"

const DappleArgument dapple_cell_frames_arguments[] = {
  {
      .name = "cells-as-frames",
      .label = N_("Cells as frames"),
      .help = N_(
          "Give the new image a layer for each cell that is not empty, to export as an animation"),
      .kind = DAPPLE_KIND_BOOLEAN,
      .maximum = TRUE,
      .revision = DAPPLE_REVISION_0_2,
  },
  { 0 },
};

gboolean
dapple_config_has_cell_frames (GimpProcedureConfig *config)
{
  gboolean is_asked;
  gint     width, height;

  g_object_get (config, "cells-as-frames", &is_asked, "cell-width", &width,
                "cell-height", &height, NULL);

  return is_asked && (width > 0 || height > 0);
}

gboolean
dapple_check_cell_frames (GimpProcedureConfig *config,
                          GimpDrawable       **drawables,
                          GError             **error)
{
  return ! dapple_config_has_cell_frames (config) ||
         (drawables[0] && ! drawables[1]) ||
         dapple_fail_at (
             error, "cells-as-frames", DAPPLE_ERROR_REFUSED,
             _("Frames are cut from one layer. Select one, or put several in a group."));
}

DappleRun *
dapple_call_run_whole (const DappleCall *call,
                       DappleReadFlags   reading,
                       GError          **error)
{
  DappleLayerReader reader = { reading, .guide = dapple_config_get_guide (
                                            call->config) };
  g_auto (DappleJobOptions) options = { 0 };
  g_autoptr (DappleJob)     job = NULL;
  g_autoptr (DappleRun)     run = NULL;

  dapple_job_options_init_from_config (&options, call->config);
  if (! (job = dapple_lookup_job (call->config, &options, error)) ||
      ! dapple_job_check_canvas (job, gimp_image_get_width (call->image),
                                 gimp_image_get_height (call->image), error))
    return NULL;

  reader.settings = dapple_job_get_settings (job);
  run = dapple_layer_reader_new_run (&reader, call->drawables, job, error);
  if (! run || ! dapple_run_finish (run, NULL, error))
    return NULL;

  dapple_warn_script_of_job (call->run_mode, run->outcome->job, reader.guide);
  dapple_warn_script (call->run_mode, run->outcome->prepared.warnings->str);

  return g_steal_pointer (&run);
}

gboolean
dapple_call_return_image (const DappleCall *call, GimpImage *image)
{
  if (image && call->run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (image);
  if (call->result)
    g_value_set_object (call->result, image);

  return image != NULL;
}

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
write_layers (const DappleOutcome *outcome, GimpDrawable **originals)
{
  GimpImage *image = gimp_image_new (outcome->prepared.width,
                                     outcome->prepared.height, GIMP_RGB);

  gimp_image_undo_disable (image);

  for (gint i = 0; i < outcome->prepared.n_layers; i++)
    {
      g_auto (DappleOwnedView) view = dapple_outcome_to_rgba8 (outcome, i);

      /* The name holds a frame's timing. */
      g_autofree gchar *name = gimp_item_get_name (GIMP_ITEM (originals[i]));
      GimpLayer        *layer = dapple_image_add_view (image, &view, name);

      gimp_layer_set_offsets (layer, view.rect.x, view.rect.y);
      dapple_result_mark (GIMP_DRAWABLE (layer), &outcome->palette);
      if (GIMP_IS_LAYER (originals[i]))
        copy_blending (GIMP_LAYER (originals[i]), layer);
    }

  gimp_image_undo_enable (image);

  return image;
}

gboolean
dapple_call_make_image (const DappleCall *call,
                        DappleReadFlags   reading,
                        GError          **error)
{
  DappleCall                sorted = *call;
  g_autofree GimpDrawable **drawables = NULL;
  g_autoptr (DappleRun)     run = NULL;
  GimpImage                *image = NULL;

  if (! dapple_check_any_drawables (call->drawables, error) ||
      ! dapple_check_cell_frames (call->config, call->drawables, error))
    return FALSE;

  gimp_progress_init (_("Dithering"));
  sorted.drawables = drawables = dapple_drawables_sort (call->drawables);
  if ((run = dapple_call_run_whole (&sorted, reading, error)))
    image = dapple_config_has_cell_frames (call->config) ?
                dapple_image_new_from_cells (run->outcome, error) :
                write_layers (run->outcome, drawables);
  gimp_progress_end ();

  return dapple_call_return_image (call, image);
}

static gboolean
check (DappleModel *model, gpointer data G_GNUC_UNUSED, GError **error)
{
  return dapple_check_cell_frames (model->config, model->drawables, error);
}

static gboolean
ask (const DappleCall *call)
{
  static const DappleHooks hooks = {
    .intent = { DAPPLE_READ_SHOWN, .has_outcome = TRUE }, .check = check
  };
  DappleDialog *dialog = dapple_dialog_new (
      call->config, "Dapple", "painting.html", call->image, call->drawables);
  gboolean accepted;

  dapple_model_set_hooks (dialog->model, &hooks, NULL);
  dapple_ramps_page_add (dialog);
  accepted = dapple_dialog_run (dialog);
  gtk_widget_destroy (GTK_WIDGET (dialog));

  return accepted;
}

static gboolean
run (const DappleCall *call, GError **error)
{
  return (call->run_mode != GIMP_RUN_INTERACTIVE || ask (call)) &&
         dapple_call_make_image (call, DAPPLE_READ_SHOWN, error);
}

const DappleProcedure dapple_new_image_procedure = {
  .name = "plug-in-dapple-new-image",
  .run = run,
  .sensitivity = DAPPLE_FOR_LAYERS,
  .blurb = N_("Dither into a new image, at any size"),
  .help = N_("Returns an sRGB image with a dithered layer for "
             "each one given, and leaves those as they are."),
  .tables = { dapple_settings_table, dapple_size_table, dapple_machine_table,
              dapple_cell_frames_arguments, dapple_look_arguments,
              dapple_automatic_arguments, dapple_guide_arguments },
  .result = { DAPPLE_RETURNS_IMAGE, "image", N_("Image"),
              N_("The new image") },
};
