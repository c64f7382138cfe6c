/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The outputs that change the image, each as one step of the same job. */

#pragma once

#include "image/apply.h"
#include "image/reader.h"

/* How an @output reads the layers. */
DappleReadFunc dapple_output_get_reader (DappleOutput          output,
                                         const DappleSettings *settings);

/* Whether dapple_output_apply() would take the @drawables. It changes nothing.
 */
gboolean dapple_output_check (DappleOutput     output,
                              const DappleJob *job,
                              GimpImage       *image,
                              GimpDrawable   **drawables,
                              GError         **error);

/* The @job is decided, the rest is checked, and an undo group is open. */
gboolean dapple_output_apply (DappleOutput             output,
                              DappleJob               *job,
                              const DappleLayerReader *reader,
                              GimpImage               *image,
                              GimpDrawable           **drawables,
                              GError                 **error);
