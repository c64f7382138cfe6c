/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "image/analyse.h"

#include "render/survey.h"

typedef struct
{
  GimpDrawable **drawables;
  DappleReadFunc read;
  DappleAnchor   anchor;
} Layers;

static void
show_layers (DappleSurvey *survey, gpointer data)
{
  const Layers *layers = data;

  for (gsize i = 0; layers->drawables && layers->drawables[i]; i++)
    {
      g_auto (DappleSource) source = { 0 };

      layers->read (&source, layers->drawables[i], layers->anchor);
      dapple_survey_add_source (survey, &source);
    }
}

DappleJob *
dapple_job_decide_for_drawables (DappleJob     *job,
                                 GimpDrawable **drawables,
                                 DappleReadFunc read)
{
  Layers layers = { drawables, read, dapple_job_get_settings (job)->anchor };
  g_autoptr (DappleSurvey) survey = dapple_survey_new (show_layers, &layers,
                                                       NULL);

  return dapple_job_decide (job, survey);
}
