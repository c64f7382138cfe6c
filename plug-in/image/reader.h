/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading the chosen layers for a job. */

#pragma once

#include "image/run.h"
#include "image/shown.h"

typedef struct
{
  DappleReadFlags       reading;
  GimpDrawable         *guide; /* or NULL */
  const DappleSettings *settings;
} DappleLayerReader;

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

/* For one or more @drawables, each in its place on the canvas. */
DappleRun *dapple_layer_reader_new_run (const DappleLayerReader *reader,
                                        GimpDrawable           **drawables,
                                        DappleJob               *job,
                                        GError                 **error);
