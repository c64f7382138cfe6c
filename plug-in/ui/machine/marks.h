/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What the machine page draws on the preview, in the result's pixels. */

#pragma once

#include <cairo.h>

#include "core/tiles/tiled.h"

/* The tiles, and more strongly the areas that share a sub-palette. */
void dapple_draw_tile_grid (cairo_t *cr, const DappleTiled *tiled);

/* A red corner in each tile that the limit changed. */
void dapple_draw_changed_tiles (cairo_t *cr, const DappleTiled *tiled);

/* A green line round the places that are set in @spared. */
void dapple_draw_spared_tiles (cairo_t           *cr,
                               const DappleTiled *tiled,
                               const guint8      *spared);
