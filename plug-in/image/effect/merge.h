/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A short cut for large layers. Passing tiles between GIMP and the plug-in
 * takes longer than dithering them, so the operation does the work inside GIMP.
 */

#pragma once

#include <libgimp/gimp.h>

#include "render/render.h"

/* Dithers @area of the drawable, which is what the selection covers. Returns
 * FALSE, having changed nothing, unless GIMP has this version's module and the
 * pixels are sure to equal those of dapple_render().
 */
gboolean dapple_merge_try (const DapplePlan    *plan,
                           GimpDrawable        *drawable,
                           const DappleSource  *source,
                           const GeglRectangle *area);
