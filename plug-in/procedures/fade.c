/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/fade.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "image/arguments.h"
#include "image/frames.h"
#include "image/guide.h"
#include "lookup/start.h"
#include "procedures/new-image.h"
#include "ui/dialog.h"
#include "ui/model/automatic.h"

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
  DappleRun *run;
  Options    options;

  DappleFade *fade;
  gint        next;
} Reel;

static void
reel_clear (gpointer data)
{
  Reel *reel = data;

  g_clear_pointer (&reel->fade, dapple_fade_free);
  dapple_run_unref (reel->run);
}

static void
reel_unref (gpointer reel)
{
  g_atomic_rc_box_release_full (reel, reel_clear);
}

static gboolean
wind_to_frame (const DapplePainter *painter,
               DappleOwnedView     *after,
               GCancellable        *cancellable,
               GError             **error)
{
  Reel                *reel = painter->renderer;
  const DappleOutcome *first = reel->run->outcome;

  if (! reel->fade || reel->next > painter->frame)
    {
      g_clear_pointer (&reel->fade, dapple_fade_free);
      reel->fade = dapple_fade_new (first, reel->options.goal, error);
      reel->next = 0;
    }

  while (reel->fade && ! after->data &&
         ! g_cancellable_is_cancelled (cancellable))
    {
      const DappleView *view = dapple_fade_advance (
          reel->fade, (gdouble) reel->next / (reel->options.n_frames - 1));

      if (reel->next++ == painter->frame)
        *after = dapple_view_copy (view, first->entries->rect);
    }

  return after->data != NULL;
}

static gint
count_frames (DappleModel *model, gpointer data G_GNUC_UNUSED)
{
  gint count;

  g_object_get (model->config, "frames", &count, NULL);

  return count;
}

/* Every update makes a new run. */
static DapplePainter *
make_painter (DappleModel               *model,
              const DappleSource *source G_GNUC_UNUSED,
              gpointer                   data,
              GError **error             G_GNUC_UNUSED)
{
  DapplePainter *painter = dapple_model_new_whole_painter (model, model->asked);
  Reel         **reel = data;

  if (! *reel || (*reel)->run != painter->run)
    {
      g_clear_pointer (reel, reel_unref);
      *reel = g_atomic_rc_box_new0 (Reel);
      (*reel)->run = dapple_run_ref (painter->run);
      dapple_arguments_init_from_config (arguments, &(*reel)->options,
                                         model->config);
    }

  painter->retouch = wind_to_frame;
  painter->renderer = g_atomic_rc_box_acquire (*reel);
  painter->free_renderer = reel_unref;

  return painter;
}

static const DappleHooks hooks = {
  .intent = { DAPPLE_READ_SHOWN, .has_outcome = TRUE },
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
  dapple_ramps_page_add (dialog);
  dapple_model_set_hooks (dialog->model, &hooks, &reel);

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

static gboolean
run (const DappleCall *call, GError **error)
{
  g_autoptr (DappleRun)  first = NULL;
  g_autoptr (DappleFade) fade = NULL;
  Options                options;

  if (! call->drawables || ! call->drawables[0] || call->drawables[1])
    return dapple_fail (error, DAPPLE_ERROR_REFUSED,
                        _("A fade is made from one layer. Select one, "
                          "or put several in a group."));

  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    dapple_config_find_guide (call->config, call->drawables[0]);
  if (call->run_mode == GIMP_RUN_INTERACTIVE && ! ask (call))
    return FALSE;

  dapple_arguments_init_from_config (arguments, &options, call->config);

  return (first = dapple_call_run_whole (call, DAPPLE_READ_SHOWN, error)) &&
         (fade = dapple_fade_new (first->outcome, options.goal, error)) &&
         dapple_call_return_image (call, write_frames (fade, options.n_frames));
}

const DappleProcedure dapple_fade_procedure = {
  .name = "plug-in-dapple-fade",
  .run = run,
  .sensitivity = GIMP_PROCEDURE_SENSITIVE_DRAWABLE,
  .menu_label = N_("Dither a _Fade..."),
  .blurb = N_("Make the frames of a fade that stays on a palette"),
  .help = N_(
      "Makes a new image with a layer for each frame. The bottom one is the "
      "plain dithered layer, and the top one is fully faded."),
  .tables = { dapple_settings_table, arguments, dapple_look_arguments,
              dapple_automatic_arguments, dapple_size_table,
              dapple_machine_table, dapple_guide_arguments },
  .result = { DAPPLE_RETURNS_IMAGE, "image", N_("Image"),
              N_("The new image") },
};
