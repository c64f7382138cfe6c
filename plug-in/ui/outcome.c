/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/outcome.h"

#include "image/apply.h"
#include "image/arguments.h"
#include "image/drawable.h"

/* What the preview's thread works from. */
typedef struct
{
  DapplePipeline *pipeline;
  DappleRect      canvas;
  GArray         *sources; /* with the canvas's corner */
  gint            shown;
} Job;

gboolean
dapple_model_has_outcome (const DappleModel *model)
{
  return ! g_object_class_find_property (G_OBJECT_GET_CLASS (model->config),
                                         "output") ||
         gimp_procedure_config_get_choice_id (model->config, "output") ==
             DAPPLE_OUTPUT_NEW_IMAGE;
}

DappleRect
dapple_model_get_canvas (const DappleModel *model)
{
  if (model->image)
    return (DappleRect) { 0, 0, gimp_image_get_width (model->image),
                          gimp_image_get_height (model->image) };

  return (DappleRect) { 0, 0, model->picture->source.bounds.width,
                        model->picture->source.bounds.height };
}

DappleSource
dapple_picture_place_on_canvas (const DapplePicture *picture)
{
  DappleSource source = { .pixels = picture->source.pixels,
                          .bounds = picture->source.bounds };

  if (picture->drawable)
    dapple_drawable_get_corner (picture->drawable, DAPPLE_ANCHOR_CANVAS,
                                &source.corner_x, &source.corner_y);

  return source;
}

static void
job_free (gpointer data)
{
  Job *job = data;

  dapple_pipeline_free (job->pipeline);
  g_array_unref (job->sources);
  g_free (job);
}

static void
job_add (Job *job, const DapplePicture *picture)
{
  DappleSource source = dapple_picture_place_on_canvas (picture);

  g_object_ref (source.pixels);
  g_array_append_val (job->sources, source);
}

static gboolean
is_unwanted (gconstpointer progress)
{
  return ! dapple_progress_report (progress, 0);
}

static gboolean
render (gconstpointer              data,
        const DappleSource *source G_GNUC_UNUSED,
        DappleResult              *result,
        const DappleProgress      *progress,
        GError                   **error)
{
  const Job         *job = data;
  g_autoptr (GArray) views = g_array_new (FALSE, TRUE, sizeof (DappleView));
  g_autoptr (DappleOutcome) outcome = NULL;
  g_auto (DappleOwnedView)  after = { 0 };

  g_array_set_clear_func (views, (GDestroyNotify) dapple_view_clear);
  g_array_set_size (views, job->sources->len);

  for (guint i = 0; i < views->len; i++)
    if (! dapple_progress_report (progress, 0) ||
        ! dapple_view_init_from_source (
            &g_array_index (views, DappleView, i),
            &g_array_index (job->sources, DappleSource, i), error))
      return FALSE;

  outcome = dapple_pipeline_run (
      job->pipeline,
      &(DappleLayerSet) { job->canvas.width, job->canvas.height,
                          (DappleView *) views->data, (gint) views->len },
      &(DappleStop) { is_unwanted, progress }, error);
  if (! outcome)
    return FALSE;

  after = dapple_outcome_to_rgba8 (outcome, job->shown);
  result->after = dapple_buffer_from_view (&after, NULL);
  result->before = dapple_buffer_from_view (&outcome->prepared[job->shown],
                                            NULL);
  result->cell_width = outcome->cell_width;
  result->cell_height = outcome->cell_height;

  if (outcome->tiled)
    {
      result->details = g_ptr_array_steal_index (outcome->tiled, job->shown);
      result->free_details = (GDestroyNotify) dapple_tiled_free;
    }

  return TRUE;
}

static DapplePainter *
make_painter (DappleModel        *model,
              const DappleSource *source,
              gpointer data       G_GNUC_UNUSED,
              GError            **error)
{
  g_auto (DapplePipelineOptions) options = { 0 };
  DapplePipeline                *pipeline;
  Job                           *job;

  dapple_pipeline_options_init_from_config (&options, model->config);

  if (! dapple_model_has_outcome (model) ||
      ! dapple_pipeline_options_are_set (&options) ||
      ! (pipeline =
             dapple_pipeline_new (dapple_plan_get_settings (model->bare_plan),
                                  &model->resources, &options, error)))
    return NULL;

  job = g_new (Job, 1);
  *job = (Job) { pipeline, dapple_model_get_canvas (model),
                 g_array_new (FALSE, FALSE, sizeof (DappleSource)), 0 };
  g_array_set_clear_func (job->sources, (GDestroyNotify) dapple_source_clear);

  if (model->n_drawables > 1 && dapple_pipeline_joins_layers (pipeline))
    for (gint i = 0; i < model->n_drawables; i++)
      job_add (job, dapple_model_get_picture (model, i));
  else
    job_add (job, model->picture);

  job->shown = MIN (model->shown, (gint) job->sources->len - 1);

  return dapple_painter_new (&(DapplePainter) { .source = *source,
                                                .render_whole = render,
                                                .renderer = job,
                                                .free_renderer = job_free });
}

void
dapple_model_preview_outcome (DappleModel *model)
{
  static const DappleHooks hooks = { .make_painter = make_painter };

  dapple_model_add_hooks (model, &hooks, NULL);
}
