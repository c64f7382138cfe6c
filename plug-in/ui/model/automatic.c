/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/automatic.h"

#include <glib/gi18n-lib.h>

#include "core/sprite/analysis.h"

/* The share of a picture that last time's materials must take, to be kept. */
#define SAME_FIGURE 0.95f

/* What the dialog was open on when it last had these ramps. */
typedef enum
{
  SCOPE_NONE,
  SCOPE_LAYERS,
  SCOPE_SELECTION,
} Scope;

const DappleArgument dapple_automatic_arguments[] = {
  {
      .name = "mapping-picked",
      .label = N_("Automatic"),
      .help = N_("Whether the dialog picked the mapping"),
      .kind = DAPPLE_KIND_BOOLEAN,
      .revision = DAPPLE_REVISION_0_2,
      .flags = DAPPLE_DIALOG_ONLY,
  },
  {
      .name = "ramps-scope",
      .label = N_("Ramps"),
      .help = N_("Whether the ramps were made for a selection"),
      .kind = DAPPLE_KIND_INT,
      .maximum = SCOPE_SELECTION,
      .revision = DAPPLE_REVISION_0_2,
      .flags = DAPPLE_DIALOG_ONLY,
  },
  { 0 },
};

static gint
get_flag (GimpProcedureConfig *config, const gchar *name)
{
  gint value = -1;

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (config), name))
    g_object_get (config, name, &value, NULL);

  return value;
}

void
dapple_config_pin_mapping (GimpProcedureConfig *config, DappleMapping shown)
{
  if (gimp_procedure_config_get_choice_id (config, "mapping") ==
      DAPPLE_MAPPING_AUTO)
    g_object_set (config, "mapping",
                  dapple_setting_find ("mapping")->choices[shown].name,
                  "mapping-picked", TRUE, NULL);
}

void
dapple_config_unpin_mapping (GimpProcedureConfig *config)
{
  if (get_flag (config, "mapping-picked") == TRUE)
    g_object_set (config, "mapping", "auto", "mapping-picked", FALSE, NULL);
}

void
dapple_config_open_effect (GimpProcedureConfig   *config,
                           const DappleSettings  *settings,
                           const DappleResources *resources,
                           DappleSurvey          *survey)
{
  DappleSettings        open = *settings;
  DappleMapping         stored;
  g_autoptr (DappleJob) job = NULL;
  g_autoptr (DappleJob) decided = NULL;

  open.mapping = DAPPLE_MAPPING_AUTO;
  job = dapple_job_new (&open, resources, NULL, NULL);
  if (! job)
    return;

  stored = dapple_mapping_resolve (
      settings->mapping, dapple_plan_get_usable (dapple_job_get_plan (job)));
  decided = dapple_job_decide (job, survey);
  if (dapple_job_get_settings (decided)->mapping == stored)
    stored = DAPPLE_MAPPING_AUTO;
  g_object_set (config, "mapping",
                dapple_setting_find ("mapping")->choices[stored].name, NULL);
}

static gboolean
is_same_figure (const DappleSettings *settings, DappleSurvey *survey)
{
  g_autoptr (DappleSampler) sampler = NULL;
  DappleRamps               ramps;

  if (! dapple_ramps_parse (&ramps, settings->ramps, NULL, NULL) ||
      ramps.count == 0)
    return FALSE;

  sampler = dapple_survey_get_sampler (survey, settings);

  return dapple_ramps_measure_cover (
             &ramps, &(DappleRampsInput) { sampler, NULL, settings }) >=
         SAME_FIGURE;
}

/* Last time's ramps serve another frame of the same figure. They would spoil
 * another figure, and a selection is made just where colours are alike.
 */
gboolean
dapple_config_renew_ramps (GimpProcedureConfig  *config,
                           const DappleSettings *settings,
                           DappleSurvey         *survey,
                           gboolean              has_selection)
{
  gint last = get_flag (config, "ramps-scope");
  gint scope = has_selection ? SCOPE_SELECTION : SCOPE_LAYERS;

  if (last >= 0 && last != scope)
    g_object_set (config, "ramps-scope", scope, NULL);

  return survey && last > SCOPE_NONE &&
         (last == SCOPE_SELECTION || has_selection ||
          ! is_same_figure (settings, survey));
}
