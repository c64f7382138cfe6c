/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* What a dialog's settings come to.
 *
 * Controls only write to the config. The model works out the rest, with the
 * procedure's hooks, and emits "changed". Every part of the dialog then shows
 * its share.
 */

#pragma once

#include "ui/model/hooks.h"
#include "ui/model/ramps-memory.h"
#include "ui/model/usage.h"
#include "ui/model/worker.h"

G_DECLARE_FINAL_TYPE (DappleModel, dapple_model, DAPPLE, MODEL, GObject)

struct _DappleModel
{
  GObject parent_instance;

  GimpProcedureConfig *config;
  GimpImage           *image; /* NULL for a batch */
  /* As the config has them. */
  DappleSettings   settings;
  DappleJobOptions options;
  DappleIntent     intent;

  /* What is wrong, if anything. */
  GError *error;

  /* While something is wrong, these keep the last that was right. So does the
   * painter while a whole picture is being worked out.
   */
  DappleResources resources;
  DappleJob      *asked;  /* NULL at first */
  DappleJob      *job;    /* the same, as it is decided */
  DappleSurvey   *survey; /* of the layers that it dithers */
  DapplePainter  *painter;

  DappleSurvey *source_survey; /* of the layers before any change of size */

  DappleRampsMemory ramps_memory;

  /* A procedure sets this before the first update. */
  gboolean starts_from_effect;

  /* What OK would dither. */
  GimpDrawable **drawables;
  gint           n_drawables;
  GPtrArray     *pictures; /* one for each, until the next update */

  /* The frame that is in the preview, which is usually one of those. */
  gint           n_frames;
  gint           shown;
  DapplePicture *picture; /* or NULL */

  /* A batch's hooks set these for the set that this frame is of: the frames
   * that are played, and a survey to decide by, which stays theirs.
   */
  gint          loop_start, loop_length;
  DappleSurvey *shared_survey;

  /* Of the last result that was counted. "counted" follows each change. */
  DappleUsage usage;

  /* What changes in the config meanwhile follows from the rest of it. */
  gboolean is_amending;

  /*< private >*/
  GimpDrawable     **given;
  const DappleHooks *hooks;
  gpointer           data;
  guint              idle;
  gboolean           is_tweak;
  gint64             requested_at;

  gchar   *recipe;  /* how the pictures were read */
  GArray  *sources; /* of them all, on the canvas */
  gboolean is_amended;

  GHashTable    *painters; /* by frame, for these settings */
  DappleRun     *run;      /* for these settings */
  DappleWorker   worker;
  DapplePainter *wanted;
};

/* It is empty until the first update, which needs hooks. The @drawables must
 * last as long as the dialog.
 */
DappleModel *dapple_model_new (GimpProcedureConfig *config,
                               GimpImage           *image,
                               GimpDrawable       **drawables);

/* Both must last as long as the dialog. */
void dapple_model_set_hooks (DappleModel       *model,
                             const DappleHooks *hooks,
                             gpointer           data);

/* A change of the config queues an update by itself. */
void dapple_model_queue_update (DappleModel *model);
void dapple_model_update (DappleModel *model);

/* Updates at once if an update is queued. */
void dapple_model_flush (DappleModel *model);

/* Reads the pixels, palettes and pattern again. */
void dapple_model_reload (DappleModel *model);

void dapple_model_show_frame (DappleModel *model, gint number);

/* These need a picture. The painter is of a @job like the model's own, run
 * whole on the frame in the preview and on all that has a say in that.
 */
DappleRect     dapple_model_get_canvas (const DappleModel *model);
DapplePainter *dapple_model_new_whole_painter (DappleModel *model,
                                               DappleJob   *job);

/* Whether a whole picture is being worked out. */
gboolean dapple_model_is_busy (const DappleModel *model);

/* Calls @func with @data and the model after each update, and when a whole
 * picture is finished, until the dialog is destroyed.
 */
void dapple_model_watch (DappleModel *model, GCallback func, gpointer data);

/* Makes the `palette` setting a hex list, and updates at once. */
void dapple_model_set_palette (DappleModel         *model,
                               const DapplePalette *palette);

/* What the artist has made of the ramps. */
void dapple_model_set_ramps (DappleModel *model, const gchar *text);

void dapple_model_set_usage (DappleModel *model, const DappleUsage *usage);
