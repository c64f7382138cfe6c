/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Images as custom patterns. A pixel's value is its luma, as seen over mid grey
 * so that marks of either shade on a transparent ground count.
 */

#pragma once

#include "core/pattern/matrix.h"
#include "core/view.h"

/* Free the results with g_free(). The size must be within the limit. */
DappleMatrix *dapple_matrix_new_from_view (const DappleView *view);
DappleMatrix *dapple_matrix_read_file (const gchar *path, GError **error);
