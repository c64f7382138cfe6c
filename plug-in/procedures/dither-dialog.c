/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "procedures/dither-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/effect/effect.h"
#include "image/effect/stack.h"
#include "image/guide.h"
#include "image/output.h"
#include "lookup/start.h"
#include "procedures/cell-frames.h"
#include "ui/dialog.h"
#include "ui/looks/looks.h"
#include "ui/machine/page.h"
#include "ui/pages/size-page.h"
#include "ui/panel/hints.h"
#include "ui/ramps/page.h"

static DappleOutput
get_output (GimpProcedureConfig *config)
{
  return gimp_procedure_config_get_choice_id (config, "output");
}

static gboolean
takes_all_layers (GimpProcedureConfig *config)
{
  gboolean is_asked;

  g_object_get (config, "all-layers", &is_asked, NULL);

  return is_asked || get_output (config) == DAPPLE_OUTPUT_INDEXED;
}

/* In an indexed image, another layer's own effect has settled its colours. */
static gboolean
is_taken (GimpProcedureConfig *config,
          GimpDrawable        *layer,
          GimpDrawable       **given)
{
  GimpDrawableFilter *effect = dapple_stack_get_ours (layer);

  if (gimp_item_is_group (GIMP_ITEM (layer)) ||
      dapple_item_is_guide (GIMP_ITEM (layer)) ||
      layer == dapple_config_get_guide (config))
    return FALSE;

  return get_output (config) != DAPPLE_OUTPUT_INDEXED || ! effect ||
         ! gimp_drawable_filter_get_visible (effect) ||
         dapple_drawable_is_among (layer, given);
}

GimpDrawable **
dapple_dither_list_all (GimpProcedureConfig *config,
                        GimpImage           *image,
                        GimpDrawable       **given)
{
  GPtrArray *layers;

  if (! takes_all_layers (config))
    return NULL;

  layers = dapple_image_list_layers (image);
  for (guint i = layers->len; i-- > 0;)
    if (! is_taken (config, layers->pdata[i], given))
      g_ptr_array_remove_index (layers, i);
  g_ptr_array_add (layers, NULL);

  return (GimpDrawable **) g_ptr_array_free (layers, FALSE);
}

static GimpDrawable **
list_drawables (DappleModel *model, gpointer given)
{
  return dapple_dither_list_all (model->config, model->image, given);
}

static DappleReadFunc
get_reader (DappleModel *model, gpointer data G_GNUC_UNUSED)
{
  return dapple_output_get_reader (get_output (model->config),
                                   &model->settings);
}

static void
adjust (DappleModel             *model,
        DappleSettings *settings G_GNUC_UNUSED,
        DappleJobOptions        *options,
        gpointer data            G_GNUC_UNUSED)
{
  options->has_hard_alpha = get_output (model->config) == DAPPLE_OUTPUT_INDEXED;
}

static gboolean
check (DappleModel *model, gpointer all_layers_row, GError **error)
{
  g_autoptr (GPtrArray) layers = dapple_image_list_layers (model->image);
  DappleOutput          output = get_output (model->config);

  dapple_widget_set_shown (
      all_layers_row,
      output != DAPPLE_OUTPUT_INDEXED &&
          (layers->len > 1 || takes_all_layers (model->config)));

  return dapple_output_check (output, model->job, model->image,
                              model->drawables, error) ||
         dapple_blame (error, "output");
}

static const DappleHooks layer_hooks = { .list_drawables = list_drawables };
static const DappleHooks output_hooks = {
  .get_reader = get_reader,
  .adjust = adjust,
  .check = check,
};

static gboolean
start_from_effect (GimpProcedureConfig *config, GimpDrawable *drawable)
{
  gboolean has_effect = dapple_config_start_from_effect (config, drawable);

  /* A group can take nothing else. */
  if (has_effect || gimp_item_is_group (GIMP_ITEM (drawable)))
    g_object_set (config, "output", "effect", "all-layers", FALSE, NULL);

  return has_effect;
}

static gboolean
has_lost_effect (const DappleModel *model)
{
  return model->n_drawables == 1 && dapple_effect_is_lost (model->drawables[0]);
}

static gboolean
restore_effect (DappleModel *model, GError **error)
{
  if (! dapple_effect_restore (model->drawables[0], error))
    return FALSE;

  gimp_displays_flush ();
  start_from_effect (model->config, model->drawables[0]);
  dapple_model_reload (model);

  return TRUE;
}

static const DappleHint lost_effect[] = {
  { .text = N_(
        "This layer once had a Dapple effect. GIMP drops one from a file that is saved without Dapple."),
    .applies = has_lost_effect,
    .remedy = N_("Bring It Back"),
    .mend = restore_effect },
  { 0 },
};

gboolean
dapple_dither_ask (GimpProcedureConfig *config,
                   GimpImage           *image,
                   GimpDrawable       **drawables,
                   DappleMapping       *shown)
{
  GimpDrawable *first = drawables ? drawables[0] : NULL;
  gboolean      has_effect = first && start_from_effect (config, first);
  gboolean      is_result = first && ! has_effect &&
                       dapple_config_start_from_result (config, first);
  DappleDialog *dialog;
  DappleRow    *output;
  gboolean      accepted;

  if (is_result)
    g_object_set (config, "output", "pixels", NULL);

  dialog = dapple_dialog_new (config, "Dapple", "dialog.html", image,
                              drawables);
  dialog->model->starts_from_effect = has_effect;
  output = dapple_panel_add_row (dialog->panel, NULL, "output", NULL);
  dapple_model_add_hooks (dialog->model, &layer_hooks, drawables);
  dapple_model_add_hooks (
      dialog->model, &output_hooks,
      dapple_panel_add_row (dialog->panel, output->line, "all-layers", NULL));
  dapple_cell_frames_add (dialog);
  dapple_size_page_add (dialog);
  dapple_machine_page_add (dialog);
  dapple_ramps_page_add (dialog);
  if (first && dapple_effect_is_lost (first))
    dapple_hints_add (dialog->hints, lost_effect);

  accepted = dapple_dialog_run (dialog);
  if (accepted)
    {
      dapple_looks_save_last (dialog->model);
      *shown = dapple_job_get_settings (dialog->model->job)->mapping;
    }
  gtk_widget_destroy (GTK_WIDGET (dialog));

  return accepted;
}
