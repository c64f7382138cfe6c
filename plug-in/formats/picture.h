/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Decoding the images that hold a palette or a pattern. */

#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef gboolean DappleSizeCheck (gint64 width, gint64 height, GError **error);

/* Whether @data starts as a PNG, GIF, BMP, JPEG, TIFF or WebP does. */
gboolean dapple_picture_has_signature (const guint8 *data, gsize size);

/* Returns RGBA8 pixels, unless the size in the file's header fails @check. */
GdkPixbuf *dapple_picture_decode (const guint8    *data,
                                  gsize            size,
                                  DappleSizeCheck *check,
                                  GError         **error);

/* Sets @error from a decoder's own @message. */
void dapple_fail_to_decode (GError **error, const gchar *message);
