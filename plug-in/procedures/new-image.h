/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the procedures that make a new image share. */

#pragma once

#include "image/reader.h"
#include "procedures/procedure.h"

/* `cells-as-frames`, with which a sprite sheet becomes an animation. */
extern const DappleArgument dapple_cell_frames_arguments[];

/* Whether it is asked for, and there are cells. */
gboolean dapple_config_has_cell_frames (GimpProcedureConfig *config);
gboolean dapple_check_cell_frames (GimpProcedureConfig *config,
                                   GimpDrawable       **drawables,
                                   GError             **error);

/* The finished run of the call's settings, size and machine, or NULL. A script
 * has been told its warnings.
 */
DappleRun *dapple_call_run_whole (const DappleCall *call,
                                  DappleReadFlags   reading,
                                  GError          **error);

/* Makes the @image the call's result. Unless the run is non-interactive, it
 * gets a window. With NULL, it returns FALSE.
 */
gboolean dapple_call_return_image (const DappleCall *call, GimpImage *image);

/* Both of those, with a layer for each layer or cell. */
gboolean dapple_call_make_image (const DappleCall *call,
                                 DappleReadFlags   reading,
                                 GError          **error);
