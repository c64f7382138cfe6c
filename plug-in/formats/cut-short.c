/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/cut-short.h"

#include "formats/bytes.h"

#define JPEG_START_OF_SCAN 0xda
#define JPEG_END           0xd9

#define BMP_HEADER_SIZE 54
#define PCX_HEADER_SIZE 128
#define TGA_HEADER_SIZE 18

/* The segments before the scan may hold a thumbnail with an end of its own, and
 * phones put other things after the end.
 */
static gboolean
is_jpeg_cut (const guint8 *data, gsize size)
{
  gsize at = 2;

  while (at + 4 <= size && data[at] == 0xff &&
         data[at + 1] != JPEG_START_OF_SCAN)
    at += data[at + 1] == 0xff ? 1 : 2 + dapple_get_be16 (data + at + 2);

  for (; at + 1 < size; at++)
    if (data[at] == 0xff && data[at + 1] == JPEG_END)
      return FALSE;

  return TRUE;
}

/* Only packed pixels must have their size stated. Some writers leave out the
 * last row's padding.
 */
static gboolean
is_bmp_cut (const guint8 *data, gsize size)
{
  guint32 packing = dapple_get_le32 (data + 30);
  guint64 row_size = ((guint64) dapple_get_le32 (data + 18) * data[28] + 31) /
                     32 * 4;
  gint64  height = (gint32) dapple_get_le32 (data + 22);
  guint64 n_bytes = packing == 1 || packing == 2 ? dapple_get_le32 (data + 34) :
                                                   row_size * ABS (height);

  return packing <= 3 && dapple_get_le32 (data + 10) + n_bytes > size + 3;
}

/* A byte with its two top bits set is a count for the next. */
static gboolean
is_pcx_cut (const guint8 *data, gsize size)
{
  gint64 height = (gint64) dapple_get_le16 (data + 10) -
                  dapple_get_le16 (data + 6) + 1;
  gint64 n_left = height * data[65] * dapple_get_le16 (data + 66);

  for (gsize at = PCX_HEADER_SIZE; at < size && n_left > 0; at++)
    n_left -= data[at] >= 0xc0 ? data[at++] & 0x3f : 1;

  return n_left > 0;
}

/* A packet is a count, and then that many pixels or one to repeat. */
static gboolean
is_tga_cut (const guint8 *data, gsize size)
{
  gint64 n_left = (gint64) dapple_get_le16 (data + 12) *
                  dapple_get_le16 (data + 14);
  guint64 pixel_size = (data[16] + 7) / 8;
  guint64 at = TGA_HEADER_SIZE + data[0] +
               (data[1] ? dapple_get_le16 (data + 5) * ((data[7] + 7) / 8) : 0);

  if (! (data[2] & 8))
    return at + n_left * pixel_size > size;

  while (at < size && n_left > 0)
    {
      gint count = (data[at] & 0x7f) + 1;

      at += 1 + pixel_size * (data[at] & 0x80 ? 1 : count);
      n_left -= count;
    }

  return n_left > 0 || at > size;
}

gboolean
dapple_picture_is_cut_short (const guint8 *data, gsize size, gboolean is_tga)
{
  if (dapple_has_magic (data, size, 0, "\xff\xd8\xff"))
    return is_jpeg_cut (data, size);

  if (dapple_has_magic (data, size, 0, "qoif") && size >= 8)
    return ! dapple_has_magic (data, size, size - 8, "\0\0\0\0\0\0\0\1");

  if (dapple_has_magic (data, size, 0, "BM") && size >= BMP_HEADER_SIZE &&
      data[14] >= 40)
    return is_bmp_cut (data, size);

  if (is_tga && size >= TGA_HEADER_SIZE && data[1] <= 1)
    return is_tga_cut (data, size);

  return size >= PCX_HEADER_SIZE && data[0] == 10 && data[1] <= 5 &&
         data[2] == 1 && is_pcx_cut (data, size);
}
