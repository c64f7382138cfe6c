/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/analyse.h"

#include "render/survey.h"

DapplePlan *
dapple_plan_analyse_drawables (DapplePlan    *plan,
                               GimpDrawable **drawables,
                               DappleReadFunc read)
{
  const DappleSettings    *settings = dapple_plan_get_settings (plan);
  g_autoptr (DappleSurvey) survey = NULL;

  if (! dapple_plan_wants_survey (plan))
    return dapple_plan_ref (plan);

  survey = dapple_survey_new (settings);

  for (gsize i = 0; drawables && drawables[i]; i++)
    {
      g_auto (DappleSource) source = { 0 };

      read (&source, drawables[i], settings->anchor);
      dapple_survey_add_source (survey, &source);
    }

  return dapple_plan_analyse (plan, survey);
}
