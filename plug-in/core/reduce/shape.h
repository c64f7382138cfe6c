/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The alpha of a reduced picture: a hard edge, with thin parts joined on. */

#pragma once

#include "core/reduce/reduce.h"
#include "core/reduce/strokes.h"

/* Returns a byte for each pixel of the result. Free them with g_free(). */
guint8 *dapple_shape_find (const DappleFineGrid  *grid,
                           const DappleReduction *how);
