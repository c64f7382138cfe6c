/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Chunky pixels. */

#pragma once

#include "core/view.h"

#define DAPPLE_MAX_PIXEL_SIZE 64

/* The mean of @block in linear light, weighted by alpha. The block is at most
 * DAPPLE_MAX_PIXEL_SIZE each way.
 */
DapplePixel dapple_block_average (const DappleView *view, DappleRect block);

/* The same for each block of a @row of them. The first is @lead wide and the
 * others @size, as far as the row goes.
 */
void dapple_blocks_average (const DappleView *view,
                            DappleRect        row,
                            gint              lead,
                            gint              size,
                            DapplePixel      *means);
