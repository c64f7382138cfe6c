/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* PNG is decoded by libpng, because GdkPixbuf keeps only 8 bits, and in some
 * builds converts the numbers through the file's colour profile.
 */

#pragma once

#include "formats/picture.h"

gboolean dapple_png_has_signature (const guint8 *data, gsize size);

/* Returns rows of RGBA with no gaps, at a @depth of 8 or big-endian 16, unless
 * the size fails @check. Free them with g_free().
 */
guint8 *dapple_png_decode (const guint8    *data,
                           gsize            size,
                           DappleSizeCheck *check,
                           gint             depth,
                           gint            *width,
                           gint            *height,
                           GError         **error);
