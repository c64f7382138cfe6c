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
#include "ui/model/usage.h"
#include "ui/model/worker.h"
#include "ui/ramps/findings.h"
#include "ui/ramps/memory.h"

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
  DapplePlan     *plan; /* NULL at first */
  DapplePainter  *painter;

  /* The plan has analysed the drawables. This is what it was before. */
  DapplePlan    *bare_plan;
  DappleFindings findings;

  /* What Automatic comes to, and what ui/ramps/automatic.c keeps. A procedure
   * sets the last two before the first update.
   */
  DappleMapping     automatic;
  DappleRampsMemory ramps_memory;
  gboolean          is_amended;
  gboolean          starts_from_effect;
  gboolean          has_many_palettes;

  /* What OK would dither. */
  GimpDrawable **drawables;
  gint           n_drawables;

  /* The frame that is in the preview, which is usually one of those. */
  gint           n_frames;
  gint           shown;
  DapplePicture *picture; /* or NULL */

  /* Of the last result that was counted. "counted" follows each change. */
  DappleUsage usage;

  /* What changes in the config meanwhile follows from the rest of it. */
  gboolean is_amending;

  /*< private >*/
  GimpDrawable **given;
  GArray        *hooks;
  DappleReadFunc read;
  GHashTable    *pictures; /* by drawable */
  GHashTable    *painters; /* by frame, for these settings */
  guint          idle;
  gboolean       is_tweak;
  gint64         requested_at;

  DappleWorker   worker;
  DapplePainter *wanted, *in_hand, *finished;
  GError        *failure;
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

/* An array of the DappleSource of every drawable, or of @limit that are spread
 * among them. Where there are none, it has the picture in the preview.
 */
GArray *dapple_model_list_sources (DappleModel *model, gint limit);

/* Whether a whole picture is being worked out. */
gboolean dapple_model_is_busy (const DappleModel *model);

/* Calls @func with @widget after each update, and when a whole picture is
 * finished, for as long as the widget lives.
 */
void dapple_model_watch (DappleModel *model, GCallback func, gpointer widget);

/* The RGB space that the palette's numbers are in, or NULL for sRGB. */
const Babl *dapple_model_get_space (const DappleModel *model);

/* Makes the `palette` setting a hex list, and updates at once. */
void dapple_model_set_palette (DappleModel         *model,
                               const DapplePalette *palette);

void dapple_model_set_usage (DappleModel *model, const DappleUsage *usage);
