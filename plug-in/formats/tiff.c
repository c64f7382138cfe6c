/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "formats/tiff.h"

#include "formats/bytes.h"

/* Directories may lead in a circle. */
#define MAX_DIRECTORIES 4096

enum
{
  TAG_SUBFILE_TYPE = 254,
  TAG_COMPRESSION = 259,
  TAG_STRIP_OFFSETS = 273,
  TAG_ORIENTATION = 274,
  TAG_STRIP_SIZES = 279,
  TAG_X_RESOLUTION = 282,
  TAG_PAGE_NAME = 285,
  TAG_TILE_OFFSETS = 324,
  TAG_TILE_SIZES = 325,

  TYPE_SHORT = 3,
  TYPE_LONG = 4,
  SUBFILE_REDUCED = 1,
  COMPRESSION_OLD_JPEG = 6,
};

typedef struct
{
  const guint8 *data;
  gsize         size;
  gsize         word; /* the size of an offset: 8 in BigTIFF, or else 4 */
} Tiff;

gboolean
dapple_tiff_has_signature (const guint8 *data, gsize size)
{
  return dapple_has_magic (data, size, 0, "II*\0") ||
         dapple_has_magic (data, size, 0, "MM\0*") ||
         dapple_has_magic (data, size, 0, "II+\0\x08\0") ||
         dapple_has_magic (data, size, 0, "MM\0+\0\x08");
}

/* 0 past the end. */
static guint64
get_number (const Tiff *tiff, guint64 offset, gsize length)
{
  guint64 number = 0;

  if (offset > tiff->size || length > tiff->size - offset)
    return 0;

  for (gsize i = 0; i < length; i++)
    number = number << 8 |
             tiff->data[offset + (tiff->data[0] == 'M' ? i : length - 1 - i)];

  return number;
}

/* The last of an @entry's numbers, which lie elsewhere if they are many. */
static guint64
get_last_value (const Tiff *tiff, guint64 entry)
{
  guint64 type = get_number (tiff, entry + 2, 2);
  gsize   length = type == TYPE_SHORT ? 2 : type == TYPE_LONG ? 4 : 8;
  guint64 count = get_number (tiff, entry + 4, tiff->word);
  guint64 start = entry + 4 + tiff->word;

  if (count * length > tiff->word)
    start = get_number (tiff, start, tiff->word);

  return get_number (tiff, start + (count - 1) * length, length);
}

/* Returns the offset of the next one. */
static guint64
read_directory (const Tiff *tiff, guint64 offset, DappleTiffOutline *outline)
{
  gsize    count_size = tiff->word == 8 ? 8 : 2;
  guint16  count = (guint16) get_number (tiff, offset, count_size);
  gint     number = outline->n_pages + outline->n_thumbnails;
  gboolean is_thumbnail = FALSE;
  gboolean is_named = FALSE;
  guint64  end_of_pixels = 0;

  for (offset += count_size; count > 0 && offset < tiff->size; count--)
    {
      guint64 tag = get_number (tiff, offset, 2);
      guint64 value =
          get_number (tiff, offset + 4 + tiff->word,
                      get_number (tiff, offset + 2, 2) == TYPE_SHORT ? 2 : 4);

      /* Exif's thumbnail comes second, and need not say what it is. */
      is_thumbnail |= (tag == TAG_SUBFILE_TYPE && value == SUBFILE_REDUCED) ||
                      (tag == TAG_COMPRESSION &&
                       value == COMPRESSION_OLD_JPEG && number == 1);
      is_named |= tag == TAG_PAGE_NAME;
      outline->has_resolution |= tag == TAG_X_RESOLUTION && number == 0;
      if (tag == TAG_ORIENTATION && number == 0 && value <= 8)
        outline->orientation = (gint) value;

      if (tag == TAG_STRIP_OFFSETS || tag == TAG_STRIP_SIZES ||
          tag == TAG_TILE_OFFSETS || tag == TAG_TILE_SIZES)
        end_of_pixels += get_last_value (tiff, offset);

      offset += 4 + 2 * tiff->word;
    }

  outline->is_cut_short |= ! is_thumbnail && end_of_pixels > tiff->size;
  outline->n_thumbnails += is_thumbnail;
  outline->n_pages += ! is_thumbnail;
  outline->n_named_pages += ! is_thumbnail && is_named;

  return get_number (tiff, offset, tiff->word);
}

DappleTiffOutline
dapple_tiff_get_outline (const guint8 *data, gsize size)
{
  DappleTiffOutline outline = { 0 };
  Tiff              tiff = { data, size, 4 };
  guint64           offset;

  if (! dapple_tiff_has_signature (data, size))
    return outline;

  if (data[2] == '+' || data[3] == '+')
    tiff.word = 8;

  offset = get_number (&tiff, tiff.word, tiff.word);
  for (gint i = 0; i < MAX_DIRECTORIES && offset > 0 && offset < size; i++)
    offset = read_directory (&tiff, offset, &outline);

  return outline;
}
