/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/run.h"

#include "render/buffer.h"

struct _DappleRun
{
  DappleJob     *job;
  DappleRect     canvas;
  gint           n_layers;
  DappleSource  *sources;
  DappleView    *layers, *guides;
  DappleOutcome *outcome;
};

DappleRun *
dapple_run_new (DappleJob          *job,
                DappleRect          canvas,
                const DappleSource *sources,
                gint                n_sources)
{
  DappleRun *run = g_atomic_rc_box_new (DappleRun);

  *run = (DappleRun) { .job = dapple_job_ref (job),
                       .canvas = canvas,
                       .n_layers = n_sources,
                       .sources = g_new (DappleSource, n_sources),
                       .layers = g_new0 (DappleView, n_sources),
                       .guides = g_new0 (DappleView, n_sources) };
  for (gint i = 0; i < n_sources; i++)
    run->sources[i] = dapple_source_copy (&sources[i]);

  return run;
}

DappleRun *
dapple_run_ref (DappleRun *run)
{
  return g_atomic_rc_box_acquire (run);
}

static void
run_clear (gpointer data)
{
  DappleRun *run = data;

  for (gint i = 0; i < run->n_layers; i++)
    {
      dapple_source_clear (&run->sources[i]);
      dapple_view_clear (&run->layers[i]);
      dapple_view_clear (&run->guides[i]);
    }

  g_clear_pointer (&run->outcome, dapple_outcome_free);
  dapple_job_unref (run->job);
  g_free (run->sources);
  g_free (run->layers);
  g_free (run->guides);
}

void
dapple_run_unref (DappleRun *run)
{
  g_atomic_rc_box_release_full (run, run_clear);
}

static gboolean
is_unwanted (gconstpointer progress)
{
  return ! dapple_progress_report (progress, 0);
}

static gboolean
read_layer (DappleRun *run, gint number, GError **error)
{
  const DappleSource *source = &run->sources[number];

  if (run->layers[number].data)
    return TRUE;
  if (! dapple_view_init_from_source (&run->layers[number], source, error))
    return FALSE;

  run->guides[number] = dapple_view_new_from_guide (
      source->guide, dapple_rect_from_gegl (&source->bounds));
  run->guides[number].rect = run->layers[number].rect;

  return TRUE;
}

const DappleOutcome *
dapple_run_finish (DappleRun            *run,
                   const DappleProgress *progress,
                   GError              **error)
{
  for (gint i = 0; i < run->n_layers; i++)
    if (is_unwanted (progress) || ! read_layer (run, i, error))
      return NULL;

  if (! run->outcome)
    run->outcome =
        dapple_job_run (run->job,
                        &(DappleLayerSet) { .width = run->canvas.width,
                                            .height = run->canvas.height,
                                            .layers = run->layers,
                                            .n_layers = run->n_layers,
                                            .guides = run->guides },
                        &(DappleStop) { is_unwanted, progress }, error);

  return run->outcome;
}

static void
show_prepared (DappleSurvey *survey, gpointer run)
{
  dapple_survey_add_prepared (survey, &((DappleRun *) run)->outcome->prepared);
}

DappleSurvey *
dapple_run_new_survey (DappleRun *run)
{
  return dapple_survey_new (show_prepared, dapple_run_ref (run),
                            (GDestroyNotify) dapple_run_unref);
}

gboolean
dapple_view_init_from_source (DappleOwnedView    *view,
                              const DappleSource *source,
                              GError            **error)
{
  return dapple_view_init_from_buffer (view, source->pixels, &source->bounds,
                                       -source->corner_x, -source->corner_y,
                                       error);
}

GeglBuffer *
dapple_buffer_from_view (const DappleView *view, const Babl *space)
{
  const Babl *format = babl_format_with_space (
      view->format == DAPPLE_FORMAT_RGBA8      ? "R'G'B'A u8" :
      view->format == DAPPLE_FORMAT_RGBA_FLOAT ? "R'G'B'A float" :
                                                 "RGBA float",
      space);
  GeglBuffer *buffer = gegl_buffer_new (
      GEGL_RECTANGLE (0, 0, view->rect.width, view->rect.height), format);

  gegl_buffer_set (buffer, NULL, 0, format, view->data, GEGL_AUTO_ROWSTRIDE);

  return buffer;
}
