/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The dialog of plug-in-dapple-compare. */

#pragma once

#include <libgimp/gimp.h>

/* Lets the user edit @config. Returns FALSE if they cancel. */
gboolean dapple_compare_dialog_run (GimpProcedureConfig *config,
                                    GimpImage           *image,
                                    GimpDrawable       **drawables);
