/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "render/survey.h"

#include "render/buffer.h"

static DappleStrip
read_strip (gconstpointer layer, DappleRect rows)
{
  const DappleSource *source = layer;

  return (DappleStrip) {
    dapple_view_new_from_buffer (source->pixels, rows),
    dapple_view_new_from_selection (source->selection, rows),
    dapple_view_new_from_guide (source->guide, rows),
  };
}

void
dapple_survey_add_source (DappleSurvey *survey, const DappleSource *source)
{
  dapple_survey_add (survey, dapple_rect_from_gegl (&source->bounds),
                     read_strip, source);
}

static void
show_sources (DappleSurvey *survey, gpointer data)
{
  const GArray *sources = data;

  for (guint i = 0; i < sources->len; i++)
    dapple_survey_add_source (survey,
                              &g_array_index (sources, DappleSource, i));
}

DappleSurvey *
dapple_survey_new_for_sources (const DappleSource *sources, gint n_sources)
{
  GArray *copies = g_array_new (FALSE, FALSE, sizeof (DappleSource));

  g_array_set_clear_func (copies, (GDestroyNotify) dapple_source_clear);
  for (gint i = 0; i < n_sources; i++)
    {
      DappleSource copy = dapple_source_copy (&sources[i]);

      g_array_append_val (copies, copy);
    }

  return dapple_survey_new (show_sources, copies,
                            (GDestroyNotify) g_array_unref);
}
