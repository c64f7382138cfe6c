/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Decoding the images that hold a palette or a pattern. */

#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "formats/png-decode.h"

/* Whether @data starts as a PNG, GIF, BMP, JPEG, TIFF or WebP does. */
gboolean dapple_picture_has_signature (const guint8 *data, gsize size);

/* Returns RGBA8 pixels, unless the size in the file's header fails @check. */
GdkPixbuf *dapple_picture_decode (const guint8    *data,
                                  gsize            size,
                                  DappleSizeCheck *check,
                                  GError         **error);
