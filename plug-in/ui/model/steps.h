/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The steps of a model's update, in their order. Only model.c takes them. */

#pragma once

#include "ui/model/hooks.h"

/* frames.c: the intent, the layers and the number of frames; */
void dapple_model_find_frames (DappleModel *model);

/* their pictures, and the survey of those; */
void dapple_model_read_layers (DappleModel *model);

/* and the one in the preview. It returns whether that is another one now. */
gboolean dapple_model_find_picture (DappleModel *model);

/* job.c: the job, as it is asked and as it is decided. */
void dapple_model_make_job (DappleModel *model);

/* painting.c: the painter of the frame in the preview. */
void dapple_model_paint_frame (DappleModel *model, gboolean is_new_picture);

/* It takes over the references. */
void
dapple_model_set_job (DappleModel *model, DappleJob *job, DappleSurvey *survey);
void dapple_model_init_painting (DappleModel *model);
