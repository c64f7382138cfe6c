/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/model.h"

#include "image/arguments.h"
#include "ui/model/automatic.h"
#include "ui/model/config.h"
#include "ui/model/steps.h"

G_DEFINE_FINAL_TYPE (DappleModel, dapple_model, G_TYPE_OBJECT)

static void
dapple_model_dispose (GObject *object)
{
  DappleModel *model = DAPPLE_MODEL (object);

  g_signal_handlers_disconnect_by_data (model->config, model);
  g_clear_handle_id (&model->idle, g_source_remove);
  dapple_worker_stop (&model->worker);

  G_OBJECT_CLASS (dapple_model_parent_class)->dispose (object);
}

static void
dapple_model_finalize (GObject *object)
{
  DappleModel *model = DAPPLE_MODEL (object);

  g_clear_error (&model->error);
  g_clear_pointer (&model->asked, dapple_job_unref);
  g_clear_pointer (&model->job, dapple_job_unref);
  g_clear_pointer (&model->survey, dapple_survey_unref);
  g_clear_pointer (&model->source_survey, dapple_survey_unref);
  g_clear_pointer (&model->sources, g_array_unref);
  g_clear_pointer (&model->run, dapple_run_unref);
  dapple_ramps_memory_clear (&model->ramps_memory);
  g_clear_pointer (&model->painter, dapple_painter_unref);
  g_hash_table_unref (model->painters);
  g_clear_pointer (&model->pictures, g_ptr_array_unref);
  g_free (model->recipe);
  dapple_job_options_clear (&model->options);
  dapple_settings_clear (&model->settings);
  dapple_resources_clear (&model->resources);
  g_free (model->drawables);
  g_object_unref (model->config);

  G_OBJECT_CLASS (dapple_model_parent_class)->finalize (object);
}

static void
dapple_model_class_init (DappleModelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dapple_model_dispose;
  G_OBJECT_CLASS (klass)->finalize = dapple_model_finalize;

  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("counted", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
dapple_model_init (DappleModel *model)
{
  dapple_settings_init (&model->settings);
  dapple_job_options_init_from_config (&model->options, NULL);
  dapple_model_init_painting (model);
}

static gboolean
update_when_idle (gpointer model)
{
  dapple_model_update (model);

  return G_SOURCE_REMOVE;
}

static void
queue_update (DappleModel *model, const GParamSpec *changed)
{
  gboolean is_number = (G_IS_PARAM_SPEC_DOUBLE (changed) ||
                        G_IS_PARAM_SPEC_INT (changed)) &&
                       dapple_setting_find (changed->name);

  model->is_tweak = is_number && (model->idle ? model->is_tweak :
                                                model->job && ! model->error);
  if (model->idle)
    return;

  /* Ahead of GTK's drawing, so that the preview is rendered meanwhile. */
  model->idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update_when_idle, model,
                                 NULL);
  model->requested_at = g_get_monotonic_time ();
}

DappleModel *
dapple_model_new (GimpProcedureConfig *config,
                  GimpImage           *image,
                  GimpDrawable       **drawables)
{
  DappleModel *model = g_object_new (dapple_model_get_type (), NULL);

  dapple_config_unpin_mapping (config);
  model->config = g_object_ref (config);
  model->image = image;
  model->given = drawables;
  model->drawables = g_new0 (GimpDrawable *, 1);
  g_signal_connect_object (config, "notify", G_CALLBACK (queue_update), model,
                           G_CONNECT_SWAPPED);

  return model;
}

void
dapple_model_set_hooks (DappleModel       *model,
                        const DappleHooks *hooks,
                        gpointer           data)
{
  model->hooks = hooks;
  model->data = data;
}

void
dapple_model_update (DappleModel *model)
{
  gboolean is_tweak = model->is_tweak;
  gboolean is_new_picture;

  if (! model->idle)
    model->requested_at = g_get_monotonic_time ();

  g_clear_handle_id (&model->idle, g_source_remove);
  g_clear_error (&model->error);
  g_hash_table_remove_all (model->painters);
  g_clear_pointer (&model->run, dapple_run_unref);
  dapple_settings_clear (&model->settings);
  dapple_settings_init_from_config (&model->settings, model->config);
  dapple_job_options_clear (&model->options);
  dapple_job_options_init_from_config (&model->options, model->config);
  model->is_tweak = FALSE;

  if (! is_tweak)
    dapple_model_find_frames (model);
  dapple_model_read_layers (model);
  is_new_picture = dapple_model_find_picture (model);
  dapple_model_make_job (model);

  if (! model->error && model->picture && model->picture->error)
    model->error = g_error_copy (model->picture->error);
  if (! model->error && model->hooks->check && ! is_tweak)
    model->hooks->check (model, model->data, &model->error);

  dapple_model_paint_frame (model, is_new_picture);
  g_signal_emit_by_name (model, "changed");
}

void
dapple_model_queue_update (DappleModel *model)
{
  queue_update (model, NULL);
}

void
dapple_model_flush (DappleModel *model)
{
  if (model->idle)
    dapple_model_update (model);
}

void
dapple_model_reload (DappleModel *model)
{
  model->is_tweak = FALSE;
  dapple_resources_outdate (&model->resources);
  g_clear_pointer (&model->recipe, g_free);
  dapple_model_update (model);
}

void
dapple_model_show_frame (DappleModel *model, gint number)
{
  g_return_if_fail (number >= 0 && number < model->n_frames);

  model->shown = number;
  if (model->idle)
    return;

  /* Pictures that are no layers have each their own ramps. */
  if (model->n_drawables == 0)
    {
      dapple_model_update (model);
      return;
    }

  dapple_model_paint_frame (model, dapple_model_find_picture (model));
  g_signal_emit_by_name (model, "changed");
}

void
dapple_model_watch (DappleModel *model, GCallback func, gpointer data)
{
  g_signal_connect_swapped (model, "changed", func, data);
}

void
dapple_model_set_palette (DappleModel *model, const DapplePalette *palette)
{
  dapple_config_set_colors (model->config, "palette", palette);
  dapple_model_update (model);
}

void
dapple_model_set_ramps (DappleModel *model, const gchar *text)
{
  if (! model->hooks->take_ramps ||
      ! model->hooks->take_ramps (model, text, model->data))
    g_object_set (model->config, "ramps", text, NULL);
}

void
dapple_model_set_usage (DappleModel *model, const DappleUsage *usage)
{
  model->usage = *usage;
  g_signal_emit_by_name (model, "counted");
}
