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

/* After the path of an indexed image, this asks for the image's own table. */
#define DAPPLE_TABLE_MARK "#table"

/* The path in a @text that has the mark. NULL if there is no mark or no file.
 */
gchar   *dapple_palette_find_table (const gchar *text);
gboolean dapple_palette_read_table (DapplePalette *palette,
                                    const gchar   *path,
                                    GError       **error);

/* Says so if the file may give more colours than its user sees. Or NULL. */
gchar *dapple_palette_file_get_warning (const gchar *path);
