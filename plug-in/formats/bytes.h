/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Taking binary files apart. */

#pragma once

#include "core/palette.h"

/* Whether the string literal @magic, which may hold zeros, is at @offset. */
#define dapple_has_magic(data, size, offset, magic)                            \
  ((size) >= (offset) + sizeof (magic) - 1 &&                                  \
   memcmp ((data) + (offset), magic, sizeof (magic) - 1) == 0)

static inline guint
dapple_get_be16 (const guint8 *bytes)
{
  return (guint) bytes[0] << 8 | bytes[1];
}

static inline guint32
dapple_get_be32 (const guint8 *bytes)
{
  return dapple_get_be16 (bytes) << 16 | dapple_get_be16 (bytes + 2);
}

static inline guint
dapple_get_le16 (const guint8 *bytes)
{
  return GUINT16_SWAP_LE_BE (dapple_get_be16 (bytes));
}

static inline guint32
dapple_get_le32 (const guint8 *bytes)
{
  return dapple_get_le16 (bytes + 2) << 16 | dapple_get_le16 (bytes);
}

/* The part of a file from @offset up to @end that is still to be read. */
typedef struct
{
  const guint8 *file;
  gsize         offset;
  gsize         end;
} DappleBytes;

/* Returns the next @count bytes and steps over them, or fails. */
const guint8 *
dapple_bytes_take (DappleBytes *bytes, guint64 count, GError **error);

/* The same, for a @part that is to be taken apart in its turn. */
gboolean dapple_bytes_split (DappleBytes *bytes,
                             guint64      count,
                             DappleBytes *part,
                             GError     **error);

/* Appends @count colours, whose bytes a @layout such as "rgb" or "bgr_" names.
 */
gboolean dapple_bytes_take_colors (DappleBytes   *bytes,
                                   guint32        count,
                                   const gchar   *layout,
                                   DapplePalette *palette,
                                   GError       **error);

/* Puts @offset before the cause in @error, and returns FALSE. */
gboolean dapple_fail_at_offset (GError **error, gsize offset);
