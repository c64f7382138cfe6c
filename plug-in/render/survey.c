/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "render/survey.h"

#include "render/buffer.h"

void
dapple_survey_add_source (DappleSurvey *survey, const DappleSource *source)
{
  DappleRect bounds = dapple_rect_from_gegl (&source->bounds);
  gint       size = dapple_survey_get_block_size (survey);
  gint       height = DAPPLE_TILE_SIZE / size * size;

  for (gint done = 0; done < bounds.height; done += height)
    {
      DappleRect strip = { bounds.x, bounds.y + done, bounds.width,
                           MIN (height, bounds.height - done) };
      g_auto (DappleOwnedView) pixels =
          dapple_view_new_from_buffer (source->pixels, strip);
      g_auto (DappleOwnedView) selection =
          dapple_view_new_from_selection (source->selection, strip);

      dapple_survey_add_strip (survey, &pixels, &selection);
    }

  dapple_survey_end_layer (survey);
}

DapplePlan *
dapple_plan_analyse_source (DapplePlan *plan, const DappleSource *source)
{
  const DappleSettings    *settings = dapple_plan_get_settings (plan);
  g_autoptr (DappleSurvey) survey = NULL;

  if (dapple_plan_wants_survey (plan))
    {
      survey = dapple_survey_new (settings);
      dapple_survey_add_source (survey, source);
    }

  return dapple_plan_analyse (plan, survey);
}
