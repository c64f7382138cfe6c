/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Files that hold their colours as a plain table of bytes. */

#include "formats/format.h"
#include "formats/png-decode.h"

#define PNG_INDEXED          3
#define ANIMATOR_HEADER_SIZE 8

typedef struct
{
  guint64      offset;
  guint32      count;
  const gchar *layout;
} Table;

static Table
find_in_png (const guint8 *data, gsize size)
{
  for (guint64 at = 8; size > 25 && data[25] == PNG_INDEXED && at + 8 <= size;
       at += dapple_get_be32 (data + at) + (guint64) 12)
    if (memcmp (data + at + 4, "PLTE", 4) == 0)
      return (Table) { at + 8, dapple_get_be32 (data + at) / 3, "rgb" };

  return (Table) { 0 };
}

static Table
find_table (const guint8 *data, gsize size)
{
  if (dapple_png_has_signature (data, size))
    return find_in_png (data, size);

  if (dapple_has_magic (data, size, 0, "GIF8") && size > 13 && data[10] & 0x80)
    return (Table) { 13, 2U << (data[10] & 7), "rgb" };

  /* With no count, a BMP has as many entries as its depth allows. */
  if (dapple_has_magic (data, size, 0, "BM") && size > 54 && data[14] >= 40 &&
      data[28] >= 1 && data[28] <= 8)
    return (Table) { 14 + data[14],
                     dapple_get_le32 (data + 46) ? dapple_get_le32 (data + 46) :
                                                   1U << data[28],
                     "bgr_" };

  return (Table) { 0 };
}

/* That of an indexed picture, with its order and its unused entries. */
gboolean
dapple_read_image_table (const guint8  *data,
                         gsize          size,
                         DapplePalette *palette,
                         GError       **error)
{
  Table       table = find_table (data, size);
  DappleBytes bytes = { data, MIN (table.offset, size), size };

  if (table.count == 0)
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        _("It has no colour table. Only an indexed PNG, GIF or "
          "BMP image has one."));

  return dapple_bytes_take_colors (&bytes, table.count, table.layout, palette,
                                   error);
}

/* Animator Pro's .col, which Aseprite writes too: a size, a signature, a
 * version and triples. The first Animator's are VGA's, which raw.c reads.
 */
gboolean
dapple_read_animator (const guint8  *data,
                      gsize          size,
                      DapplePalette *palette,
                      GError       **error)
{
  DappleBytes bytes = { data, ANIMATOR_HEADER_SIZE, size };
  guint32     end = MAX (dapple_get_le32 (data), ANIMATOR_HEADER_SIZE);

  return dapple_bytes_take_colors (&bytes, (end - ANIMATOR_HEADER_SIZE + 2) / 3,
                                   "rgb", palette, error);
}

/* Microsoft's .pal: a RIFF file whose "data" chunk holds the colours. */
gboolean
dapple_read_riff (const guint8  *data,
                  gsize          size,
                  DapplePalette *palette,
                  GError       **error)
{
  DappleBytes   bytes = { data, 12, size };
  const guint8 *chunk;

  while ((chunk = dapple_bytes_take (&bytes, 8, error)) &&
         memcmp (chunk, "data", 4) != 0)
    {
      guint64 length = dapple_get_le32 (chunk + 4);

      if (! dapple_bytes_take (&bytes, length + length % 2, error))
        return FALSE;
    }

  /* Writers disagree about this chunk's length, so its count decides. */
  return chunk && dapple_bytes_take (&bytes, 4, error) &&
         dapple_bytes_take_colors (&bytes, dapple_get_le16 (chunk + 10), "rgb_",
                                   palette, error);
}
