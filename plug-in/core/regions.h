/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A map that picks a plan for each pixel: a scene's materials, or a machine's
 * areas. Each plan dithers as if it had the whole layer, so patterns, ramps
 * and diffused error run on across the borders.
 */

#pragma once

#include "core/pass.h"

/* Fills the result of the @views. For each of its pixels, row by row, the @map
 * has the number of one of the @sheets. A sheet that it never names may be
 * NULL. The other views cover what any of the plans reaches.
 */
void dapple_regions_dither (DappleSheet *const *sheets,
                            gint                n_sheets,
                            const guint16      *map,
                            const DappleViews  *views);
