/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The outputs that change the image, each as one step of the same job. */

#pragma once

#include "image/apply.h"
#include "image/reader.h"

/* What is dithered, and where its result goes. */
typedef struct
{
  DappleOutput   output;
  GimpImage     *image;
  GimpDrawable **drawables;
  GimpDrawable  *guide; /* or NULL */
} DappleTarget;

DappleLayerReader dapple_target_get_reader (const DappleTarget   *target,
                                            const DappleSettings *settings);

/* Whether dapple_target_dither() would take it. It changes nothing. */
gboolean dapple_target_check (const DappleTarget *target,
                              const DappleJob    *job,
                              GError            **error);

/* For a @target that is checked, while an undo group is open. Returns the job
 * as it was decided, or NULL.
 */
DappleJob *dapple_target_dither (const DappleTarget *target,
                                 DappleJob          *asked,
                                 GError            **error);
