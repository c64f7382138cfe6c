/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The job that the dialog's settings come to. */

#include "core/palette.h"
#include "image/arguments.h"
#include "lookup/lookup.h"
#include "ui/model/automatic.h"
#include "ui/model/model.h"
#include "ui/model/steps.h"

void
dapple_model_set_job (DappleModel *model, DappleJob *job, DappleSurvey *survey)
{
  g_clear_pointer (&model->job, dapple_job_unref);
  g_clear_pointer (&model->survey, dapple_survey_unref);
  model->job = job;
  model->survey = survey;
}

/* The ramps follow the picture and the palette. What is written here is part of
 * this update, and needs none of its own.
 */
static void
amend_config (DappleModel *model)
{
  gint64            requested_at = model->requested_at;
  gboolean          is_first = ! model->is_amended && model->image;
  g_autofree gchar *ramps = NULL;
  DappleUsable      usable;
  gboolean          is_stale;

  /* The job will say what is wrong. */
  if (! dapple_usable_init (&usable, &model->resources.palette,
                            model->settings.skip_colors, NULL))
    return;

  model->is_amending = model->is_amended = TRUE;
  if (is_first && model->starts_from_effect)
    dapple_config_open_effect (model->config, &model->settings,
                               &model->resources, model->source_survey);

  is_stale = dapple_config_renew_ramps (
      model->config, &model->settings,
      is_first && ! model->starts_from_effect ? model->source_survey : NULL,
      model->picture && model->picture->source.selection);
  ramps = dapple_ramps_memory_follow (&model->ramps_memory,
                                      is_stale ? "" : model->settings.ramps,
                                      &usable.palette);
  if (! g_str_equal (ramps, model->settings.ramps))
    g_object_set (model->config, "ramps", ramps, NULL);
  model->is_amending = FALSE;

  if (model->idle)
    {
      g_clear_handle_id (&model->idle, g_source_remove);
      model->is_tweak = FALSE;
      dapple_settings_clear (&model->settings);
      dapple_settings_init_from_config (&model->settings, model->config);
    }
  model->requested_at = requested_at;
}

void
dapple_model_make_job (DappleModel *model)
{
  g_auto (DappleSettings)   settings = { 0 };
  g_auto (DappleJobOptions) options = { 0 };
  DappleSurvey             *survey = model->source_survey;
  DappleJob                *job;

  if (! dapple_lookup_resources (&model->settings, &model->resources,
                                 &model->error))
    return;

  amend_config (model);
  dapple_settings_init_copy (&settings, &model->settings);
  dapple_job_options_init_from_config (
      &options, model->intent.has_outcome ? model->config : NULL);
  options.has_hard_alpha = model->intent.has_hard_alpha;
  if (model->hooks->adjust)
    model->hooks->adjust (model, &settings, &options, model->data);

  job = dapple_job_new (&settings, &model->resources, &options, &model->error);
  if (! job)
    return;

  /* Until the layers have been prepared anew, those of last time stand in. */
  if (model->survey && dapple_job_options_are_set (&options))
    survey = model->survey;
  if (model->shared_survey)
    survey = model->shared_survey;

  g_clear_pointer (&model->asked, dapple_job_unref);
  model->asked = job;
  dapple_model_set_job (model, dapple_job_decide (job, survey),
                        dapple_survey_ref (survey));
}
