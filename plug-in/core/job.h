/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The one job that every front end runs:
 *
 *   prepare -> survey -> decide -> pass -> refine -> (the caller writes)
 *
 * A job is settings that were checked, and never changes. Deciding gives a new
 * job whose settings name the mapping and the ramps, so decisions can be shown,
 * edited and stored as any setting can. With them fixed the rest is local, and
 * a large layer can go through the job's plan tile by tile.
 *
 * All of this is safe from any thread.
 */

#pragma once

#include "core/prepare.h"
#include "core/stop.h"
#include "core/survey.h"
#include "core/tiles/tiled.h"

typedef struct _DappleJob DappleJob;

typedef struct
{
  DapplePrepared   prepared; /* what was dithered, with its size and warnings */
  DappleJob       *job;      /* as it was decided */
  DapplePalette    palette;
  DappleOwnedView *entries; /* for each layer, as DAPPLE_FORMAT_ENTRY */
  GPtrArray       *tiled;   /* with a machine, a DappleTiled for each too */
} DappleOutcome;

/* Checks all that can be checked without a picture, and copies what it needs.
 * @options may be NULL.
 */
DappleJob *dapple_job_new (const DappleSettings   *settings,
                           const DappleResources  *resources,
                           const DappleJobOptions *options,
                           GError                **error);
DappleJob *dapple_job_ref (DappleJob *job);
void       dapple_job_unref (DappleJob *job);

/* As they were given, but for what has been decided. */
const DappleSettings   *dapple_job_get_settings (const DappleJob *job);
const DappleResources  *dapple_job_get_resources (const DappleJob *job);
const DappleJobOptions *dapple_job_get_options (const DappleJob *job);

/* NULL with no machine. */
const DappleSetup *dapple_job_get_setup (const DappleJob *job);

/* The job that this one was decided from, or itself. */
DappleJob *dapple_job_get_origin (DappleJob *job);

/* For a pass with no size and no machine. Until the job is decided, its `auto`
 * goes by the palette alone.
 */
DapplePlan *dapple_job_get_plan (const DappleJob *job);

/* Whether a layer's result may depend on the other layers. */
gboolean dapple_job_joins_layers (const DappleJob *job);

/* Whether a canvas of this size can be brought to the size that was asked for,
 * and is then not too large for the machine.
 */
gboolean dapple_job_check_canvas (const DappleJob *job,
                                  gint             width,
                                  gint             height,
                                  GError         **error);

/* For a DappleShowFunc: adds a @picture as the job would prepare it. One that
 * cannot be prepared is left out, and fails when it is run.
 */
void dapple_job_show (const DappleJob      *job,
                      const DappleLayerSet *picture,
                      DappleSurvey         *survey);

/* A job whose `mapping` is not `auto`, and whose `ramps` suit all that the
 * @survey is shown. A machine's `purpose` and `sub-palettes` are filled in too,
 * if the pictures came by dapple_job_show(). A job that is decided stays as it
 * is.
 */
DappleJob *dapple_job_decide (DappleJob *job, DappleSurvey *survey);

/* The @job with the decisions of another, which has the same palettes. */
DappleJob *dapple_job_adopt (DappleJob *job, const DappleJob *decided);

/* A line for each setting that is off its default and makes no difference, or
 * NULL. Ask a job that is decided.
 */
gchar *dapple_job_get_warnings (const DappleJob *job);

/* Decides for this @picture if need be, and dithers it. The layers must outlive
 * the outcome. Once @stop is set, it may return NULL with no error.
 */
DappleOutcome *dapple_job_run (DappleJob            *job,
                               const DappleLayerSet *picture,
                               const DappleStop     *stop,
                               GError              **error);

/* The same for several @pictures of any sizes for one machine: the screens of a
 * game, or the frames of an animation. They share their sub-palettes, and their
 * equal tiles stay equal. Sprites are kept apart from screens.
 *
 * If they @share_tiles, the tile limit is for all together, and each
 * DappleTiled has the bank. Otherwise finished art that would be recoloured
 * goes by itself.
 *
 * Each picture gets one of the @outcomes or one of the @errors, which start as
 * NULL, or neither once @stop is set.
 */
void dapple_job_run_together (DappleJob            *job,
                              const DappleLayerSet *pictures,
                              gint                  n_pictures,
                              gboolean              share_tiles,
                              const DappleStop     *stop,
                              DappleOutcome       **outcomes,
                              GError              **errors);

/* The steps of both, for together.c. They take outcomes that have
 * only been prepared, and with a machine all have one purpose. An array of
 * outcomes also serves as one of their DapplePrepared. Finishing
 * decides for them if need be.
 */
DappleOutcome *dapple_job_prepare (const DappleJob      *job,
                                   const DappleLayerSet *picture,
                                   GError              **error);
DappleJob     *dapple_job_decide_for (DappleJob        *job,
                                      GPtrArray        *outcomes,
                                      const DappleStop *stop,
                                      GError          **error);
gboolean       dapple_job_finish (DappleJob        *job,
                                  GPtrArray        *outcomes,
                                  gboolean          share_tiles,
                                  const DappleStop *stop,
                                  GError          **error);

/* Reads part of a row of a layer's result as RGBA8. */
void dapple_outcome_read_rgba8 (const DappleOutcome *outcome,
                                gint                 layer,
                                gint                 x,
                                gint                 y,
                                gint                 count,
                                guint8              *bytes);

/* All of it, in a new view. */
DappleView dapple_outcome_to_rgba8 (const DappleOutcome *outcome, gint layer);

/* The part of it that the filter would give: a small layer is not widened to
 * the canvas, but only by its outline.
 */
DappleRect dapple_outcome_get_extent (const DappleOutcome *outcome, gint layer);

void dapple_outcome_free (DappleOutcome *outcome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleJob, dapple_job_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleOutcome, dapple_outcome_free)
