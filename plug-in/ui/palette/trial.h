/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Trying the dialog's job with another palette, for a thumbnail. */

#pragma once

#include "ui/model/model.h"
#include "ui/palette/thumbnail.h"

typedef struct _DappleTrial DappleTrial;

/* What the preview dithers, or a cell of it, made small enough. */
void dapple_source_init_for_trials (DappleSource      *miniature,
                                    const DappleModel *model);

/* A request for a DappleWorker, or NULL if the job refuses that palette. */
DappleTrial *dapple_trial_new (DappleModel        *model,
                               const DappleSource *miniature,
                               DappleThumbnail    *thumbnail);
void         dapple_trial_work (gpointer trial, GCancellable *cancellable);
void         dapple_trial_free (gpointer trial);

/* Paints the thumbnail, and frees the @trial. */
void dapple_trial_finish (DappleTrial *trial);
