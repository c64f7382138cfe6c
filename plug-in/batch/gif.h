/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What GIMP does not tell of a GIF file that it opens. */

#pragma once

#include "batch/player.h"

/* A DappleDisposal for each frame that the file begins. @is_whole is cleared if
 * the last of them is cut short.
 */
GArray *
dapple_gif_list_disposals (const guint8 *data, gsize size, gboolean *is_whole);
