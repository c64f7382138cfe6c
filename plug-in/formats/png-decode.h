/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* PNG is decoded by libpng, because GdkPixbuf keeps only 8 bits, and in some
 * builds converts the numbers through the file's colour profile.
 */

#pragma once

#include "core/picture.h"

typedef gboolean DappleSizeCheck (gint64 width, gint64 height, GError **error);

/* Pixels per metre, or zeros if it is unknown. */
typedef struct
{
  guint32 x, y;
} DappleResolution;

/* How a PNG's pixels are meant to be shown. Declare it with g_auto(). */
typedef struct
{
  GBytes  *profile;         /* ICC, or NULL for sRGB */
  gboolean has_bad_profile; /* one that is damaged, or of an unknown kind */
  gboolean may_be_turned;   /* by an orientation in Exif or XMP */
  DappleResolution resolution;
} DapplePngTags;

void dapple_png_tags_clear (DapplePngTags *tags);

gboolean dapple_png_has_signature (const guint8 *data, gsize size);

/* Gives the stored numbers, as RGBA8 or for 16 bits as floats, unless the size
 * fails @check. With @tags, the file must be sound to its end. Either may be
 * NULL.
 */
gboolean dapple_png_decode (const guint8    *data,
                            gsize            size,
                            DappleSizeCheck *check,
                            DappleOwnedView *pixels,
                            DapplePngTags   *tags,
                            GError         **error);

/* Sets @error from a technical @cause, and returns FALSE. */
gboolean dapple_png_fail (GError **error, const gchar *cause);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DapplePngTags, dapple_png_tags_clear)
