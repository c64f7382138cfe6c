/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading the chosen layers for a job. */

#pragma once

#include "core/job.h"
#include "image/drawable.h"

typedef struct
{
  DappleReadFunc        read;
  GimpDrawable         *guide; /* or NULL */
  const DappleSettings *settings;
} DappleLayerReader;

/* Whole layers in memory. Declare it with g_auto(), and start it as { 0 }. */
typedef struct
{
  DappleLayerSet set;
  GPtrArray     *drawables; /* in the set's order */
} DappleOwnedLayers;

/* Only the guide can make it fail. Clear the @source even then. */
gboolean dapple_layer_reader_read (const DappleLayerReader *reader,
                                   GimpDrawable            *drawable,
                                   DappleSource            *source,
                                   GError                 **error);

/* Fails if there are no @drawables, or if the guide does not suit one. */
gboolean dapple_layer_reader_check (const DappleLayerReader *reader,
                                    GimpDrawable           **drawables,
                                    GError                 **error);

/* dapple_job_decide() for all the @drawables together, so that they stay alike.
 * They are read a strip at a time.
 */
DappleJob *dapple_layer_reader_decide (const DappleLayerReader *reader,
                                       GimpDrawable           **drawables,
                                       DappleJob               *job);

/* For dapple_job_run(): the @drawables from the bottom of the stack up, each in
 * its place on the canvas of the @image.
 */
gboolean dapple_layer_reader_read_whole (const DappleLayerReader *reader,
                                         GimpImage               *image,
                                         GimpDrawable           **drawables,
                                         DappleOwnedLayers       *layers,
                                         GError                 **error);
void     dapple_owned_layers_clear (DappleOwnedLayers *layers);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleOwnedLayers, dapple_owned_layers_clear)
