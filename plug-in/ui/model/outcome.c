/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/outcome.h"

#include "image/apply.h"
#include "image/arguments.h"
#include "image/drawable.h"

/* What the preview's thread works from. */
typedef struct
{
  DappleJob *job;
  DappleRect canvas;
  GArray    *sources; /* with the canvas's corner */
  gint       shown;
} Work;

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
work_free (gpointer data)
{
  Work *work = data;

  dapple_job_unref (work->job);
  g_array_unref (work->sources);
  g_free (work);
}

static void
work_add (Work *work, const DapplePicture *picture)
{
  DappleSource source = dapple_picture_place_on_canvas (picture);

  g_object_ref (source.pixels);
  g_array_append_val (work->sources, source);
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
  const Work        *work = data;
  g_autoptr (GArray) views = g_array_new (FALSE, TRUE, sizeof (DappleView));
  g_autoptr (DappleOutcome) outcome = NULL;
  g_auto (DappleOwnedView)  after = { 0 };

  g_array_set_clear_func (views, (GDestroyNotify) dapple_view_clear);
  g_array_set_size (views, work->sources->len);

  for (guint i = 0; i < views->len; i++)
    if (! dapple_progress_report (progress, 0) ||
        ! dapple_view_init_from_source (
            &g_array_index (views, DappleView, i),
            &g_array_index (work->sources, DappleSource, i), error))
      return FALSE;

  outcome = dapple_job_run (
      work->job,
      &(DappleLayerSet) { work->canvas.width, work->canvas.height,
                          (DappleView *) views->data, (gint) views->len, NULL },
      &(DappleStop) { is_unwanted, progress }, error);
  if (! outcome)
    return FALSE;

  after = dapple_outcome_to_rgba8 (outcome, work->shown);
  result->after = dapple_buffer_from_view (&after, NULL);
  result->before =
      dapple_buffer_from_view (&outcome->prepared.layers[work->shown], NULL);
  result->cell_width = outcome->prepared.cell_width;
  result->cell_height = outcome->prepared.cell_height;

  if (outcome->tiled)
    {
      result->details = g_ptr_array_steal_index (outcome->tiled, work->shown);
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
  g_auto (DappleJobOptions) options = { 0 };
  DappleJob                *job;
  Work                     *work;

  dapple_job_options_init_from_config (&options, model->config);

  if (! dapple_model_has_outcome (model) ||
      ! dapple_job_options_are_set (&options) ||
      ! (job = dapple_job_new (dapple_plan_get_settings (model->bare_plan),
                               &model->resources, &options, error)))
    return NULL;

  work = g_new (Work, 1);
  *work = (Work) { job, dapple_model_get_canvas (model),
                   g_array_new (FALSE, FALSE, sizeof (DappleSource)), 0 };
  g_array_set_clear_func (work->sources, (GDestroyNotify) dapple_source_clear);

  if (model->n_drawables > 1 && dapple_job_joins_layers (job))
    for (gint i = 0; i < model->n_drawables; i++)
      work_add (work, dapple_model_get_picture (model, i));
  else
    work_add (work, model->picture);

  work->shown = MIN (model->shown, (gint) work->sources->len - 1);

  return dapple_painter_new (&(DapplePainter) { .source = *source,
                                                .render_whole = render,
                                                .renderer = work,
                                                .free_renderer = work_free });
}

void
dapple_model_preview_outcome (DappleModel *model)
{
  static const DappleHooks hooks = { .make_painter = make_painter };

  dapple_model_add_hooks (model, &hooks, NULL);
}
