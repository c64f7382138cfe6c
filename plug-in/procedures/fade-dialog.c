/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "procedures/fade-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/fade.h"
#include "image/shown.h"
#include "ui/dialog.h"
#include "ui/machine/page.h"
#include "ui/pages/size-page.h"
#include "ui/ramps/page.h"

/* A fade only goes forward, so the frames of one set of settings share it. Only
 * the model's one worker touches it after it is made.
 */
typedef struct
{
  DappleJob     *job;
  DappleRun     *run;
  DappleFadeGoal goal;
  gint           n_frames;

  DappleFade *fade;
  gint        next;
} Reel;

typedef struct
{
  Reel *reel;
  gint  number;
} Frame;

static void
reel_clear (gpointer data)
{
  Reel *reel = data;

  g_clear_pointer (&reel->fade, dapple_fade_free);
  dapple_run_unref (reel->run);
  dapple_job_unref (reel->job);
}

static void
reel_unref (Reel *reel)
{
  g_atomic_rc_box_release_full (reel, reel_clear);
}

static void
frame_free (gpointer frame)
{
  reel_unref (((Frame *) frame)->reel);
  g_free (frame);
}

/* NULL if it fails, or is stopped. */
static const DappleView *
wind_to (const Frame *frame, const DappleProgress *progress, GError **error)
{
  Reel                *reel = frame->reel;
  const DappleOutcome *first = dapple_run_finish (reel->run, progress, error);

  if (first && (! reel->fade || reel->next > frame->number))
    {
      g_clear_pointer (&reel->fade, dapple_fade_free);
      reel->fade = dapple_fade_new (first, reel->goal, error);
      reel->next = 0;
    }

  while (first && reel->fade && dapple_progress_report (progress, 0))
    {
      const DappleView *view = dapple_fade_advance (
          reel->fade, (gdouble) reel->next / (reel->n_frames - 1));

      if (reel->next++ == frame->number)
        return view;
    }

  return NULL;
}

static gboolean
render_frame (gconstpointer              data,
              const DappleSource *source G_GNUC_UNUSED,
              DappleResult              *result,
              const DappleProgress      *progress,
              GError                   **error)
{
  const Frame             *frame = data;
  const DappleView        *view = wind_to (frame, progress, error);
  g_auto (DappleOwnedView) placed = { 0 };

  if (! view || ! dapple_result_init_from_run (result, frame->reel->run, 0,
                                               progress, error))
    return FALSE;

  placed = dapple_view_copy (view, result->outcome->entries->rect);
  g_object_unref (result->after);
  result->after = dapple_buffer_from_view (&placed, NULL);

  return TRUE;
}

static DappleReadFunc
get_reader (DappleModel *model G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return dapple_source_init_shown;
}

static gint
count_frames (DappleModel *model, gpointer data G_GNUC_UNUSED)
{
  gint count;

  g_object_get (model->config, "frames", &count, NULL);

  return count;
}

static Reel *
new_reel (DappleModel *model)
{
  Reel *reel = g_atomic_rc_box_new0 (Reel);
  gint  layer;

  reel->job = dapple_job_ref (model->asked);
  reel->run = dapple_model_new_run (model, model->asked, &layer);
  reel->goal = gimp_procedure_config_get_choice_id (model->config, "to");
  reel->n_frames = model->n_frames;

  return reel;
}

/* Every update makes a new job. */
static DapplePainter *
make_painter (DappleModel        *model,
              const DappleSource *source,
              gpointer            data,
              GError **error      G_GNUC_UNUSED)
{
  Reel **reel = data;
  Frame *frame = g_new (Frame, 1);

  if (*reel && (*reel)->job != model->asked)
    g_clear_pointer (reel, reel_unref);
  if (! *reel)
    *reel = new_reel (model);

  *frame = (Frame) { g_atomic_rc_box_acquire (*reel), model->shown };

  return dapple_painter_new (&(DapplePainter) {
      .source = *source,
      .render_whole = render_frame,
      .renderer = frame,
      .free_renderer = frame_free,
  });
}

static const DappleHooks hooks = {
  .get_reader = get_reader,
  .count_frames = count_frames,
  .make_painter = make_painter,
};

gboolean
dapple_fade_ask (GimpProcedureConfig *config,
                 GimpImage           *image,
                 GimpDrawable       **drawables)
{
  DappleDialog *dialog = dapple_dialog_new (config, _("Dapple Fade"),
                                            "animation.html", image, drawables);
  Reel         *reel = NULL;
  gboolean      accepted;

  dapple_panel_add_first_row (dialog->panel, "to");
  dapple_panel_add_first_row (dialog->panel, "frames");
  dapple_size_page_add (dialog);
  dapple_machine_page_add (dialog);
  dapple_ramps_page_add (dialog);
  dapple_model_add_hooks (dialog->model, &hooks, &reel);

  /* The first frame would show nothing of the fade. */
  dialog->model->shown = count_frames (dialog->model, NULL) / 2;

  accepted = dapple_dialog_run (dialog);
  gtk_widget_destroy (GTK_WIDGET (dialog));
  g_clear_pointer (&reel, reel_unref);

  return accepted;
}
