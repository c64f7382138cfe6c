/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */
/* The cells of a sprite sheet, as the preview has them. */

#pragma once

#include "ui/preview/preview.h"

/* 0 if there is no picture, and 1 if it is no sheet. */
gint dapple_cells_count (const DappleModel *model);

/* They are numbered row by row, and the last ones may be cut short. */
GeglRectangle dapple_cells_get (const DappleModel *model, gint number);

/* The next cell from @number that has a visible pixel, going round in the
 * @direction 1 or -1.
 */
gint
dapple_cells_find_next (const DappleModel *model, gint number, gint direction);

/* On the preview's "overlay", unless the user has turned them off. */
void dapple_cells_draw_lines (DapplePreview *preview, cairo_t *cr);
