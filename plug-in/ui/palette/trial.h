/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Trying the dialog's job with another palette, for a thumbnail. */

#pragma once

#include "ui/model/model.h"
#include "ui/palette/thumbnail.h"

typedef struct _DappleTrial DappleTrial;

/* A request for a DappleWorker, or NULL if the job refuses that palette. If the
 * @miniature is empty, it gets what the preview dithers, or a cell of it, made
 * small enough.
 */
DappleTrial *dapple_trial_new (DappleModel     *model,
                               DappleSource    *miniature,
                               DappleThumbnail *thumbnail);
void         dapple_trial_work (gpointer trial, GCancellable *cancellable);
void         dapple_trial_free (gpointer trial);

/* Paints the thumbnail, and frees the @trial. */
void dapple_trial_finish (DappleTrial *trial);
