/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From whole layers to their palette indices, for the batch and a new image:
 *
 *   prepare (may change the size) -> analyse -> dither -> (the caller writes)
 *
 * A machine analyses, dithers and meets its tile limit in core/tiles.
 */

#pragma once

#include "core/picture.h"
#include "core/size.h"
#include "core/stop.h"
#include "core/tiles/tiled.h"

typedef struct _DapplePipeline DapplePipeline;

/* What the procedures take beside the settings. */
typedef struct
{
  DappleSize           size;
  DappleMachineOptions machine;
  gboolean             has_hard_alpha; /* the result will hold no soft alpha */
} DapplePipelineOptions;

/* sRGB layers, each in its place on a canvas that starts at 0, 0. */
typedef struct
{
  gint              width, height;
  const DappleView *layers;
  gint              n_layers;
} DappleLayerSet;

typedef struct
{
  gint             width, height;
  gint             cell_width, cell_height; /* as the settings of those names */
  DapplePalette    palette;
  gint             n_layers;
  DappleView      *prepared; /* for each layer: what was dithered */
  DappleOwnedView *entries;  /* and the result, as DAPPLE_FORMAT_ENTRY */

  GPtrArray *tiled; /* with a machine, a DappleTiled for each layer too */

  /*< private >*/
  gboolean owns_prepared; /* or they are the caller's own layers */
} DappleOutcome;

void dapple_pipeline_options_clear (DapplePipelineOptions *options);

/* Whether they ask for more than the settings can do: a size or a machine. */
gboolean dapple_pipeline_options_are_set (const DapplePipelineOptions *options);

/* Checks all that can be checked without a picture, and copies what it needs.
 */
DapplePipeline *dapple_pipeline_new (const DappleSettings        *settings,
                                     const DappleResources       *resources,
                                     const DapplePipelineOptions *options,
                                     GError                     **error);
void            dapple_pipeline_free (DapplePipeline *pipeline);

/* Whether a layer's result depends on the other layers. */
gboolean dapple_pipeline_joins_layers (const DapplePipeline *pipeline);

/* Whether a canvas of this size can be brought to the size that was asked for,
 * and is then not too large for the machine.
 */
gboolean dapple_pipeline_check_canvas (const DapplePipeline *pipeline,
                                       gint                  width,
                                       gint                  height,
                                       GError              **error);

/* It is safe from any thread. The layers must outlive the outcome. Once @stop
 * is set, it may return NULL with no error.
 */
DappleOutcome *dapple_pipeline_run (const DapplePipeline *pipeline,
                                    const DappleLayerSet *picture,
                                    const DappleStop     *stop,
                                    GError              **error);

/* Reads part of a row of a layer's result as RGBA8. */
void dapple_outcome_read_rgba8 (const DappleOutcome *outcome,
                                gint                 layer,
                                gint                 x,
                                gint                 y,
                                gint                 count,
                                guint8              *bytes);

/* All of it, in a new view. */
DappleView dapple_outcome_to_rgba8 (const DappleOutcome *outcome, gint layer);

void dapple_outcome_free (DappleOutcome *outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DapplePipelineOptions,
                                  dapple_pipeline_options_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DapplePipeline, dapple_pipeline_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleOutcome, dapple_outcome_free)
