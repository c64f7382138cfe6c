/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Recognising pixel art that was enlarged by whole numbers. */

#pragma once

#include "core/view.h"

/* The largest blocks of one colour each that the area @from is made of. What
 * lies beyond the @source is transparent.
 */
void dapple_find_blocks (const DappleView *source,
                         DappleRect        from,
                         gint             *width,
                         gint             *height);

/* The side of the largest such square, or 1 if the area is all one colour. */
gint dapple_find_enlargement (const DappleView *source, DappleRect from);
