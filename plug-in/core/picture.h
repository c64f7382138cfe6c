/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Dithering pictures that are in memory, each in one go. */

#pragma once

#include "core/pass.h"

/* Fills the result of the @views, which is a dapple_sheet_grow_for_error(). */
void dapple_sheet_dither (const DappleSheet *sheet, const DappleViews *views);

/* Dithers a source whose rectangle is its place on the canvas. If it holds more
 * than its @layer, that still counts for the anchor. Otherwise pass NULL.
 */
void dapple_dither_whole (const DapplePlan  *plan,
                          const DappleViews *views,
                          const DappleRect  *layer);

/* Regions are a scene's materials, or a machine's areas. Each plan dithers as
 * if it had the whole layer, so patterns, ramps and diffused error run on
 * across the borders.
 *
 * Fills the result of the @views. For each of its pixels, row by row, the @map
 * has the number of one of the @sheets. A sheet that it never names may be
 * NULL. The other views cover what any of the plans reaches.
 */
void dapple_regions_dither (DappleSheet *const *sheets,
                            gint                n_sheets,
                            const guint16      *map,
                            const DappleViews  *views);
