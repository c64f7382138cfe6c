/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/ramps/findings.h"

#include "render/buffer.h"
#include "render/survey.h"
#include "ui/ramps/memory.h"

/* Returns whether @known, which it replaces, listed other buffers. The
 * references keep a new buffer from taking the address of one of these.
 */
static gboolean
note_buffers (GPtrArray **known, const GArray *sources)
{
  g_autoptr (GPtrArray) old = *known;
  GPtrArray *buffers = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < sources->len; i++)
    {
      const DappleSource *source = &g_array_index (sources, DappleSource, i);

      g_ptr_array_add (buffers, g_object_ref (source->pixels));
      if (source->selection)
        g_ptr_array_add (buffers, g_object_ref (source->selection));
    }

  *known = buffers;

  return ! old || old->len != buffers->len ||
         (old->len > 0 && memcmp (old->pdata, buffers->pdata,
                                  old->len * sizeof (gpointer)) != 0);
}

static void
read_row (gconstpointer layer, gint y, DapplePixel *row)
{
  const DappleSource      *source = layer;
  DappleRect               rect = { source->bounds.x, source->bounds.y + y,
                                    source->bounds.width, 1 };
  g_auto (DappleOwnedView) view = dapple_view_new_from_buffer (source->pixels,
                                                               rect);

  dapple_view_read (&view, rect.x, rect.y, rect.width, row);
}

/* The selection has no say: part of a sprite is still part of a sprite. */
const DappleTraits *
dapple_findings_get_traits (DappleFindings *findings, const GArray *sources)
{
  if (! sources || ! note_buffers (&findings->looked_at, sources))
    return &findings->traits;

  findings->traits = (DappleTraits) { 0 };
  for (guint i = 0; i < sources->len; i++)
    {
      const DappleSource *source = &g_array_index (sources, DappleSource, i);

      dapple_traits_add (&findings->traits, source->bounds.width,
                         source->bounds.height, read_row, source);
    }

  return &findings->traits;
}

static void
forget_answer (DappleFindings *findings)
{
  g_clear_pointer (&findings->question, dapple_plan_unref);
  g_clear_pointer (&findings->answer, dapple_plan_unref);
}

const DappleSampler *
dapple_findings_get_survey (DappleFindings       *findings,
                            const DappleSettings *settings,
                            const GArray         *sources)
{
  g_autoptr (DappleSurvey) survey = NULL;

  if (! note_buffers (&findings->surveyed, sources) &&
      dapple_sampler_suits (findings->survey, settings))
    return findings->survey;

  forget_answer (findings);
  g_clear_pointer (&findings->survey, dapple_sampler_unref);
  survey = dapple_survey_new_for_sources (
      (DappleSource *) (gpointer) sources->data, (gint) sources->len);
  findings->survey = dapple_survey_get_sampler (survey, settings);

  return findings->survey;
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
  const DappleSampler *survey;

  if (! dapple_plan_wants_survey (plan))
    return dapple_plan_ref (plan);

  survey = dapple_findings_get_survey (
      findings, dapple_plan_get_settings (plan), sources);

  if (findings->question && ask_the_same (findings->question, plan))
    return dapple_plan_with_ramps (plan,
                                   dapple_plan_get_ramps (findings->answer));

  forget_answer (findings);
  findings->question = dapple_plan_ref (plan);
  findings->answer = dapple_plan_analyse (plan, survey);

  return dapple_plan_ref (findings->answer);
}

void
dapple_findings_clear (DappleFindings *findings)
{
  g_clear_pointer (&findings->survey, dapple_sampler_unref);
  g_clear_pointer (&findings->surveyed, g_ptr_array_unref);
  g_clear_pointer (&findings->looked_at, g_ptr_array_unref);
  forget_answer (findings);
}
