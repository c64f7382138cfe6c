/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Decoding the images that hold a palette or a pattern. */

#pragma once

#include "formats/png-decode.h"

/* Whether @data starts as a PNG, GIF, BMP, JPEG, TIFF or WebP does. */
gboolean dapple_picture_has_signature (const guint8 *data, gsize size);

/* As dapple_png_decode(), for any of those. */
gboolean dapple_picture_decode (const guint8    *data,
                                gsize            size,
                                DappleSizeCheck *check,
                                DappleOwnedView *pixels,
                                GError         **error);
