/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
#include "procedures/fade-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/fade.h"
#include "image/shown.h"
#include "render/buffer.h"
#include "ui/dialog.h"
#include "ui/ramps/page.h"

/* A fade only goes forward, so the frames of one set of settings share it. Only
 * the model's one worker touches it after it is made.
 */
typedef struct
{
  DapplePlan     *plan;
  DappleResources resources;
  DappleFadeGoal  goal;
  gint            n_frames;

  DappleOwnedView layer;
  DappleFade     *fade;
  gint            next;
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
  dapple_view_clear (&reel->layer);
  dapple_resources_clear (&reel->resources);
  dapple_plan_unref (reel->plan);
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

static gboolean
rewind_reel (Reel *reel, const DappleSource *source, GError **error)
{
  g_clear_pointer (&reel->fade, dapple_fade_free);
  reel->next = 0;

  if (reel->layer.data ||
      dapple_view_init_from_source (&reel->layer, source, error))
    reel->fade = dapple_fade_new (dapple_plan_get_settings (reel->plan),
                                  &reel->resources, &reel->layer, reel->goal,
                                  error);

  return reel->fade != NULL;
}

static gboolean
render_frame (gconstpointer         data,
              const DappleSource   *source,
              DappleResult         *result,
              const DappleProgress *progress,
              GError              **error)
{
  const Frame *frame = data;
  Reel        *reel = frame->reel;

  if ((! reel->fade || reel->next > frame->number) &&
      ! rewind_reel (reel, source, error))
    return FALSE;

  while (dapple_progress_report (progress, 0))
    {
      const DappleView *view = dapple_fade_advance (
          reel->fade, (gdouble) reel->next / (reel->n_frames - 1));

      if (reel->next++ == frame->number)
        {
          result->after = dapple_buffer_from_view (
              view, babl_format_get_space (dapple_encoded_format (
                        gegl_buffer_get_format (source->pixels))));
          return TRUE;
        }
    }

  return FALSE;
}

static DappleReadFunc
get_reader (DappleModel *model G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return dapple_source_init_with_effects;
}

static gint
count_frames (DappleModel *model, gpointer data G_GNUC_UNUSED)
{
  gint count;

  g_object_get (model->config, "frames", &count, NULL);

  return count;
}

static Reel *
new_reel (const DappleModel *model)
{
  const DappleMatrix *pattern = model->resources.custom_pattern;
  Reel               *reel = g_atomic_rc_box_new0 (Reel);

  reel->plan = dapple_plan_ref (dapple_job_get_plan (model->job));
  reel->resources.palette = model->resources.palette;
  reel->resources.source_palette = model->resources.source_palette;
  reel->resources.custom_pattern = pattern ? dapple_matrix_copy (pattern) :
                                             NULL;
  reel->goal = gimp_procedure_config_get_choice_id (model->config, "to");
  reel->n_frames = model->n_frames;

  return reel;
}

/* Every update makes a new plan. */
static DapplePainter *
make_painter (DappleModel        *model,
              const DappleSource *source,
              gpointer            data,
              GError **error      G_GNUC_UNUSED)
{
  Reel **reel = data;
  Frame *frame = g_new (Frame, 1);

  if (*reel && (*reel)->plan != dapple_job_get_plan (model->job))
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
                                            "fade.html", image, drawables);
  Reel         *reel = NULL;
  gboolean      accepted;

  dapple_panel_add_first_row (dialog->panel, "to");
  dapple_panel_add_first_row (dialog->panel, "frames");
  dapple_ramps_page_add (dialog);
  dapple_model_add_hooks (dialog->model, &hooks, &reel);

  /* The first frame would show nothing of the fade. */
  dialog->model->shown = count_frames (dialog->model, NULL) / 2;

  accepted = dapple_dialog_run (dialog);
  gtk_widget_destroy (GTK_WIDGET (dialog));
  g_clear_pointer (&reel, reel_unref);

  return accepted;
}
