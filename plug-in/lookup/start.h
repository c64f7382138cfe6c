/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Settings that follow from the layer that Dapple is opened on. */

#pragma once

#include <libgimp/gimp.h>

/* GIMP saves no drawable with the last values. A `guide` that is set stays. */
void dapple_config_find_guide (GimpProcedureConfig *config,
                               GimpDrawable        *drawable);

/* If the drawable's top effect is Dapple's, takes its settings and its guide.
 */
gboolean dapple_config_start_from_effect (GimpProcedureConfig *config,
                                          GimpDrawable        *drawable);

/* If Dapple made the drawable, takes its palette, and resets all that would
 * change it again.
 */
gboolean dapple_config_start_from_result (GimpProcedureConfig *config,
                                          GimpDrawable        *drawable);
