/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The main dialog, and the layers that its outputs take. */

#pragma once

#include <libgimp/gimp.h>

#include "core/settings.h"

/* The layers from the bottom up, for g_free(), if `all-layers` or an indexed
 * image takes more than those @given. Otherwise NULL.
 */
GimpDrawable **dapple_dither_list_all (GimpProcedureConfig *config,
                                       GimpImage           *image,
                                       GimpDrawable       **given);

/* Returns FALSE if the user cancels. Otherwise it sets the mapping that was
 * @shown.
 */
gboolean dapple_dither_ask (GimpProcedureConfig *config,
                            GimpImage           *image,
                            GimpDrawable       **drawables,
                            DappleMapping       *shown);
