/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* plug-in-dapple-fade */

#include "core/fade.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

#include "core/error.h"
#include "image/arguments.h"
#include "image/frames.h"
#include "image/guide.h"
#include "image/reader.h"
#include "image/shown.h"
#include "lookup/lookup.h"
#include "lookup/start.h"
#include "procedures/procedure.h"
#include "ui/dialog.h"
#include "ui/machine/page.h"
#include "ui/model/automatic.h"
#include "ui/pages/size-page.h"
#include "ui/ramps/page.h"

/* GIMP's animation exporters read this from a layer's name. */
#define FRAME_TAGS "(100ms) (replace)"

/* In the order of DappleFadeGoal. */
static const DappleChoice goals[] = {
  { "dark", N_("The darkest colour") },
  { "light", N_("The lightest colour") },
  { "transparent", N_("Transparent") },
  { NULL, NULL },
};

typedef struct
{
  gint           n_frames;
  DappleFadeGoal goal;
} Options;

static const DappleArgument arguments[] = {
  {
      .name = "frames",
      .label = N_("Fram_es"),
      .help = N_("How many frames, with the first and the "
                 "last"),
      DAPPLE_NUMBER (Options, n_frames, INT, 2, DAPPLE_MAX_FRAMES, 8),
  },
  {
      .name = "to",
      .label = N_("Fa_de to"),
      .help = N_("What is left in the last frame"),
      DAPPLE_CHOICE (Options, goal, goals, 0),
  },
  { 0 },
};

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
  .read = dapple_source_init_shown,
  .count_frames = count_frames,
  .make_painter = make_painter,
};

/* Returns FALSE if the user cancels. */
static gboolean
ask (const DappleCall *call)
{
  DappleDialog *dialog = dapple_dialog_new (call->config, _("Dapple Fade"),
                                            "animation.html", call->image,
                                            call->drawables);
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

static GimpImage *
write_frames (DappleFade *fade, gint n_frames)
{
  DappleRect rect = dapple_fade_advance (fade, 0)->rect;
  GimpImage *image = gimp_image_new (rect.width, rect.height, GIMP_RGB);

  gimp_image_undo_disable (image);
  gimp_progress_init (_("Dithering"));
  for (gint i = 0; i < n_frames; i++)
    {
      gdouble progress = (gdouble) i / (n_frames - 1);

      dapple_image_add_frame (image, dapple_fade_advance (fade, progress),
                              FRAME_TAGS);
      gimp_progress_update (progress);
    }
  gimp_progress_end ();
  gimp_image_undo_enable (image);

  return image;
}

static GimpImage *
make_fade (const DappleCall *call, GError **error)
{
  g_auto (DappleJobOptions)  job_options = { 0 };
  g_auto (DappleOwnedLayers) picture = { 0 };
  g_autoptr (DappleJob)      job = NULL;
  g_autoptr (DappleOutcome)  first = NULL;
  g_autoptr (DappleFade)     fade = NULL;
  DappleLayerReader          reader = { .read = dapple_source_init_shown,
                                        .guide =
                                            dapple_config_get_guide (call->config) };
  Options                    options;

  dapple_arguments_init_from_config (arguments, &options, call->config);
  dapple_job_options_init_from_config (&job_options, call->config);
  if (! (job = dapple_lookup_job (call->config, &job_options, error)))
    return NULL;

  reader.settings = dapple_job_get_settings (job);
  if (! dapple_layer_reader_read_whole (&reader, call->image, call->drawables,
                                        &picture, error) ||
      ! (first = dapple_job_run (job, &picture.set, NULL, error)) ||
      ! (fade = dapple_fade_new (first, options.goal, error)))
    return NULL;

  dapple_warn_script_of_job (call->run_mode, first->job, reader.guide);
  dapple_warn_script (call->run_mode, first->prepared.warnings->str);

  return write_frames (fade, options.n_frames);
}

static gboolean
run (const DappleCall *call, GError **error)
{
  GimpImage *frames;

  if (! call->drawables || ! call->drawables[0] || call->drawables[1])
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("A fade is made from one layer. Select one, "
                          "or put several in a group."));

  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    dapple_config_find_guide (call->config, call->drawables[0]);
  if (call->run_mode == GIMP_RUN_INTERACTIVE && ! ask (call))
    return FALSE;

  frames = make_fade (call, error);
  if (frames && call->run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_display_new (frames);

  g_value_set_object (call->result, frames);
  return frames != NULL;
}

GimpProcedure *
dapple_create_fade (GimpPlugIn *plug_in, const gchar *name)
{
  GimpProcedure *procedure =
      dapple_image_procedure_new (plug_in, name, run, _("Dither a _Fade..."),
                                  GIMP_PROCEDURE_SENSITIVE_DRAWABLE);

  dapple_procedure_describe (
      procedure, _("Make the frames of a fade that stays on a palette"),
      _("Makes a new image with a layer for each frame. The bottom one is the "
        "plain dithered layer, and the top one is fully faded."));

  dapple_procedure_add_arguments (
      procedure, dapple_settings_table, arguments, dapple_look_arguments,
      dapple_automatic_arguments, dapple_size_table, dapple_machine_table,
      dapple_guide_arguments, NULL);

  gimp_procedure_add_image_return_value (procedure, "image", _("Image"),
                                         _("The new image"), FALSE,
                                         G_PARAM_READWRITE);

  return procedure;
}
