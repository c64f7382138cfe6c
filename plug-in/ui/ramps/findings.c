/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/ramps/findings.h"

#include "render/survey.h"

gboolean
dapple_palettes_agree (const DapplePalette *a, const DapplePalette *b)
{
  return a->n_colors == b->n_colors &&
         memcmp (a->colors, b->colors, a->n_colors * sizeof (DappleColor)) == 0;
}

/* The references keep another buffer from taking an address of these. */
static GPtrArray *
list_buffers (const GArray *sources)
{
  GPtrArray *buffers = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < sources->len; i++)
    {
      const DappleSource *source = &g_array_index (sources, DappleSource, i);

      g_ptr_array_add (buffers, g_object_ref (source->pixels));
      if (source->selection)
        g_ptr_array_add (buffers, g_object_ref (source->selection));
    }

  return buffers;
}

static void
update_survey (DappleFindings       *findings,
               const DappleSettings *settings,
               const GArray         *sources)
{
  g_autoptr (GPtrArray) buffers = list_buffers (sources);

  if (findings->survey && dapple_survey_suits (findings->survey, settings) &&
      buffers->len == findings->buffers->len &&
      (buffers->len == 0 || memcmp (buffers->pdata, findings->buffers->pdata,
                                    buffers->len * sizeof (gpointer)) == 0))
    return;

  dapple_findings_clear (findings);
  findings->buffers = g_steal_pointer (&buffers);
  findings->survey = dapple_survey_new (settings);

  for (guint i = 0; i < sources->len; i++)
    dapple_survey_add_source (findings->survey,
                              &g_array_index (sources, DappleSource, i));
}

static gboolean
ask_the_same (const DapplePlan *a, const DapplePlan *b)
{
  return g_str_equal (dapple_plan_get_settings (a)->ramps,
                      dapple_plan_get_settings (b)->ramps) &&
         dapple_palettes_agree (dapple_plan_get_usable (a),
                                dapple_plan_get_usable (b));
}

DapplePlan *
dapple_findings_analyse (DappleFindings *findings,
                         DapplePlan     *plan,
                         const GArray   *sources)
{
  if (! dapple_plan_wants_survey (plan))
    return dapple_plan_ref (plan);

  update_survey (findings, dapple_plan_get_settings (plan), sources);

  if (findings->question && ask_the_same (findings->question, plan))
    return dapple_plan_with_ramps (plan,
                                   dapple_plan_get_ramps (findings->answer));

  g_clear_pointer (&findings->question, dapple_plan_unref);
  g_clear_pointer (&findings->answer, dapple_plan_unref);
  findings->question = dapple_plan_ref (plan);
  findings->answer = dapple_plan_analyse (plan, findings->survey);

  return dapple_plan_ref (findings->answer);
}

DapplePlan *
dapple_findings_try_palette (const DappleFindings  *findings,
                             const DappleSettings  *settings,
                             const DappleResources *resources)
{
  g_autofree gchar *materials = dapple_ramps_text_forget_steps (settings->ramps,
                                                                NULL);
  DappleSettings    anew = *settings;
  g_autoptr (DapplePlan) plan = NULL;

  if (materials &&
      (! findings->question ||
       ! dapple_palettes_agree (dapple_plan_get_palette (findings->question),
                                &resources->palette)))
    anew.ramps = materials;

  plan = dapple_plan_new (&anew, resources, NULL);

  return plan ? dapple_plan_analyse (plan, findings->survey) : NULL;
}

void
dapple_findings_clear (DappleFindings *findings)
{
  g_clear_pointer (&findings->survey, dapple_survey_unref);
  g_clear_pointer (&findings->buffers, g_ptr_array_unref);
  g_clear_pointer (&findings->question, dapple_plan_unref);
  g_clear_pointer (&findings->answer, dapple_plan_unref);
}
