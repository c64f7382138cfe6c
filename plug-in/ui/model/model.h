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
  DappleSettings       settings;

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
  GimpDrawable    **given;
  GArray           *hooks;
  DappleLayerReader reader;
  DappleAnchor      anchor; /* with which the pictures were read */
  gint              cells[4];
  GHashTable       *pictures; /* by drawable */
  GHashTable       *painters; /* by frame, for these settings */
  guint             idle;
  gboolean          is_tweak;
  gint64            requested_at;

  gboolean       is_amended;
  GArray        *sources; /* of every drawable, on the canvas */
  DappleRun     *run;     /* of all the sources, for these settings */
  DappleWorker   worker;
  DapplePainter *wanted;
};

/* It is empty until the first update. */
DappleModel *dapple_model_new (GimpProcedureConfig *config,
                               GimpImage           *image,
                               GimpDrawable       **drawables);

/* Both must last as long as the dialog. */
void dapple_model_add_hooks (DappleModel       *model,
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

/* The pixels of one of the drawables, until the next update. To keep them
 * longer or hand them to a thread, add a reference to their buffer.
 */
DapplePicture *dapple_model_get_picture (DappleModel *model, gint number);

/* Whether the size and the machine count, as for a batch and a new image. The
 * preview then shows the outcome of the whole job.
 */
gboolean dapple_model_has_outcome (const DappleModel *model);

/* These two need a picture. The run is of a @job like the model's own, on the
 * frame in the preview, which is its @layer, and all that has a say in that.
 */
DappleRect dapple_model_get_canvas (const DappleModel *model);
DappleRun *
dapple_model_new_run (DappleModel *model, DappleJob *job, gint *layer);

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
