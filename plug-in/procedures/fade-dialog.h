/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The dialog of plug-in-dapple-fade, which previews every frame. */

#pragma once

#include <libgimp/gimp.h>

/* Returns FALSE if the user cancels. */
gboolean dapple_fade_ask (GimpProcedureConfig *config,
                          GimpImage           *image,
                          GimpDrawable       **drawables);
