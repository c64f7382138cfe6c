/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The painter of the frame in the preview. One that needs a whole picture is
 * finished on a thread.
 */

#include "ui/model/model.h"
#include "ui/model/steps.h"

typedef struct
{
  DapplePainter *painter, *finished;
  GError        *error;
} Work;

static void
work_free (gpointer data)
{
  Work *work = data;

  dapple_painter_unref (work->painter);
  g_clear_pointer (&work->finished, dapple_painter_unref);
  g_clear_error (&work->error);
  g_free (work);
}

static void
work_out (gpointer data, GCancellable *cancellable)
{
  Work *work = data;

  work->finished = dapple_painter_finish (work->painter, cancellable,
                                          &work->error);
}

/* It takes over the @painter. */
static void
set_painter (DappleModel *model, DapplePainter *painter)
{
  g_clear_pointer (&model->painter, dapple_painter_unref);
  model->painter = painter;
}

static void
keep_painter (DappleModel *model)
{
  DapplePainter *painter = model->painter;

  g_hash_table_insert (model->painters, GINT_TO_POINTER (model->shown),
                       dapple_painter_ref (painter));

  if (painter->outcome && ! model->shared_survey)
    dapple_model_set_job (
        model, dapple_job_ref (painter->outcome->job),
        dapple_job_options_are_set (dapple_job_get_options (model->job)) ?
            dapple_run_new_survey (painter->run) :
            dapple_survey_ref (model->survey));
}

/* An outdated result is shown too while the next is worked out, or a moving
 * slider would starve the preview.
 */
static void
take_work (gpointer owner, gpointer data)
{
  DappleModel *model = owner;
  Work        *work = data;

  if (work->finished && model->wanted)
    set_painter (model, dapple_painter_ref (work->finished));

  if (work->painter == model->wanted)
    {
      model->wanted = NULL;
      if (work->finished)
        keep_painter (model);
      else if (! model->error)
        model->error = g_steal_pointer (&work->error);
    }

  work_free (work);
  g_signal_emit_by_name (model, "changed");
}

void
dapple_model_init_painting (DappleModel *model)
{
  model->worker = (DappleWorker) { work_out, take_work, work_free,
                                   .owner = model };
  model->painters = g_hash_table_new_full (
      NULL, NULL, NULL, (GDestroyNotify) dapple_painter_unref);
}

/* The frames that have one picture, or whose pictures are joined, share the run
 * of the model's own job.
 */
DapplePainter *
dapple_model_new_whole_painter (DappleModel *model, DappleJob *job)
{
  gint                  count = (gint) model->sources->len;
  gint                  shown = MIN (model->shown, count - 1);
  gboolean              takes_all = count == 1 || dapple_job_joins_layers (job);
  gboolean              is_shared = takes_all && job == model->asked;
  g_autoptr (DappleRun) run = is_shared && model->run ?
                                  dapple_run_ref (model->run) :
                                  NULL;

  if (! run)
    run = dapple_run_new (
        job, dapple_model_get_canvas (model),
        &g_array_index (model->sources, DappleSource, takes_all ? 0 : shown),
        takes_all ? count : 1);
  if (model->picture->indices && ! run->indices)
    run->indices = g_atomic_rc_box_acquire (model->picture->indices);
  if (is_shared && ! model->run)
    model->run = dapple_run_ref (run);

  return dapple_painter_new_for_run (run, takes_all ? shown : 0,
                                     &model->picture->source);
}

static DapplePainter *
make_own_painter (DappleModel *model)
{
  g_auto (DappleSource) widened = { 0 };

  /* Only the whole job makes dots of soft alpha. */
  if (model->intent.has_outcome ||
      (model->intent.has_hard_alpha && model->picture->has_soft_alpha &&
       model->settings.alpha == DAPPLE_ALPHA_KEEP))
    return dapple_model_new_whole_painter (model, model->asked);

  widened = dapple_picture_make_room (model->picture, &model->settings);

  return dapple_painter_new_for_plan (dapple_job_get_plan (model->job),
                                      &widened);
}

static DapplePainter *
make_painter (DappleModel *model)
{
  DapplePainter *painter =
      model->hooks->make_painter ?
          model->hooks->make_painter (model, &model->picture->source,
                                      model->data, &model->error) :
          make_own_painter (model);

  if (painter)
    {
      painter->frame = model->shown;
      painter->requested_at = model->requested_at;
    }

  return painter;
}

void
dapple_model_paint_frame (DappleModel *model, gboolean is_new_picture)
{
  DapplePainter *painter = g_hash_table_lookup (model->painters,
                                                GINT_TO_POINTER (model->shown));

  model->wanted = NULL;
  dapple_worker_request (&model->worker, NULL);
  if (! model->picture)
    {
      set_painter (model, NULL);
      return;
    }

  if (painter)
    dapple_painter_ref (painter);
  else if (! model->error)
    painter = make_painter (model);

  if (painter && (! painter->run || painter->outcome))
    {
      set_painter (model, painter);
      keep_painter (model);
      return;
    }

  if (! model->painter || (is_new_picture && model->error))
    set_painter (model, dapple_painter_new (&(DapplePainter) {
                            .source = model->picture->source }));

  model->wanted = painter;
  if (painter)
    dapple_worker_request (
        &model->worker,
        g_memdup2 (&(Work) { .painter = painter }, sizeof (Work)));
}

gboolean
dapple_model_is_busy (const DappleModel *model)
{
  return model->wanted != NULL;
}
