/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Moving the colours of sub-palettes to suit their members. Settled slots stay.
 */

#pragma once

#include "core/tiles/fit.h"

/* Fills a sub-palette with colours of its members that lie far apart. */
void dapple_recolor_seed (DappleFit *fit, gint number);

/* One step of least squares for the sub-palettes from @first to the last. The
 * colours need not stay legal.
 */
void dapple_recolor_step (DappleFit *fit, gint first);

/* Makes this @share of the slots legal, the most used first, and settles them.
 */
void dapple_recolor_snap (DappleFit *fit, gfloat share);

/* Tries listed colours in each slot that the artist has not locked. */
void dapple_recolor_search (DappleFit *fit);
