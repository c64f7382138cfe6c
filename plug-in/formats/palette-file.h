/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Reading a palette in any format. The content decides which. */

#pragma once

#include "core/palette.h"

/* Both replace @palette with at least one colour, or fail. */
gboolean dapple_palette_read_file (DapplePalette *palette,
                                   const gchar   *path,
                                   GError       **error);
gboolean dapple_palette_read_data (DapplePalette *palette,
                                   const guint8  *data,
                                   gsize          size,
                                   GError       **error);
