/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Colours with no header, as emulators and tool chains write them: RGB triples,
 * VGA's triples from 0 to 63, or the 15-bit words of Nintendo's machines.
 * Adobe's .act is 256 triples, and may end with a count and a transparent
 * index.
 *
 * Only the size and the values tell these apart. Where they do not, a guess
 * would be junk half the time, so the file is refused.
 */

#include "formats/format.h"

#define TABLE_COLORS     256
#define TABLE_SIZE       768
#define COUNTED_ACT_SIZE 772
#define VGA_TOP          63

/* In fewer bytes, any regularity may be chance. */
#define MIN_TELLING_SIZE 16

static guint8
get_highest (const guint8 *data, gsize size, gsize first, gsize step)
{
  guint8 highest = 0;

  for (gsize i = first; i < size; i += step)
    highest = MAX (highest, data[i]);

  return highest;
}

/* The top bit is clear, but in what rgbgfx writes for transparent and unused
 * entries. The machines have palettes of 4 or 16, and at most 256 colours.
 */
static gboolean
may_be_rgb555 (const guint8 *data, gsize size)
{
  gboolean has_white = FALSE;

  if (size == 0 || size % 2 != 0 || size > (gsize) 2 * TABLE_COLORS)
    return FALSE;

  for (gsize i = 0; i < size; i += 2)
    {
      guint word = dapple_get_le16 (data + i);

      if (word > 0x8000 && word != 0xffff)
        return FALSE;
      has_white |= word == 0x7fff;
    }

  return size % 8 == 0 || size >= MIN_TELLING_SIZE || has_white;
}

/* Words of 9 or 12 bits in either order have a clear top bit too, and so do the
 * NES's colour numbers. But they leave other bits clear in every word.
 */
static gboolean
fills_15_bits (const guint8 *data, gsize size)
{
  return size < MIN_TELLING_SIZE || (get_highest (data, size, 0, 2) > VGA_TOP &&
                                     get_highest (data, size, 1, 2) > 15);
}

/* Triples with many levels do not have a pattern that repeats every two or four
 * bytes. The Amiga's and Atari's big-endian words do, and so does RGBA.
 */
static gboolean
has_other_rhythm (const guint8 *data, gsize size)
{
  gboolean is_seen[256] = { FALSE };
  gboolean has_padding = size % 4 == 0;
  gint     n_levels = 0;

  if (size < MIN_TELLING_SIZE || size % 2 != 0)
    return FALSE;

  for (gsize i = 0; i < size; i++)
    {
      n_levels += ! is_seen[data[i]];
      is_seen[data[i]] = TRUE;
      if (i % 4 == 3 && (data[i] != data[3] || data[i] % 255 != 0))
        has_padding = FALSE;
    }

  return n_levels > 8 &&
         (has_padding || (get_highest (data, size, 0, 2) < 16 &&
                          get_highest (data, size, 1, 2) > 127));
}

gboolean
dapple_may_be_raw (const guint8 *data, gsize size)
{
  if (size == COUNTED_ACT_SIZE)
    return dapple_get_be16 (data + TABLE_SIZE) <= TABLE_COLORS;

  return size == TABLE_SIZE ||
         (! has_other_rhythm (data, size) &&
          (size % 3 == 0 ||
           (may_be_rgb555 (data, size) && fills_15_bits (data, size))));
}

/* What a file of whole triples could be as well, or NULL. */
static const gchar *
find_other_reading (const guint8 *data, gsize size)
{
  guint8 highest = get_highest (data, size, 0, 1);

  if (size == COUNTED_ACT_SIZE - 1 &&
      (data[TABLE_SIZE] <= 1 || dapple_get_be16 (data + size - 2) == 0xffff))
    return _("an Adobe Color Table that has lost a byte");

  /* So dark a palette is as odd in either reading. */
  if (highest <= VGA_TOP / 2)
    return NULL;

  if (highest <= VGA_TOP && size >= 12)
    return _("VGA colours from 0 to 63");

  return may_be_rgb555 (data, size) ? _("RGB555 colours of two bytes each") :
                                      NULL;
}

/* The top bits are repeated below, so that the highest level is 255. */
static guint8
widen (guint level, gint n_bits)
{
  return (guint8) (level << (8 - n_bits) | level >> (2 * n_bits - 8));
}

static gboolean
read_triples (const guint8  *data,
              gsize          count,
              gint           n_bits,
              DapplePalette *palette,
              GError       **error)
{
  for (; count > 0; count--, data += 3)
    if (! dapple_palette_append (palette,
                                 (DappleColor) { widen (data[0], n_bits),
                                                 widen (data[1], n_bits),
                                                 widen (data[2], n_bits) },
                                 error))
      return FALSE;

  return TRUE;
}

static void
read_rgb555 (const guint8 *data, gsize size, DapplePalette *palette)
{
  for (gsize i = 0; i < size; i += 2)
    {
      guint word = dapple_get_le16 (data + i);

      palette->colors[palette->n_colors++] =
          (DappleColor) { widen (word & 31, 5), widen (word >> 5 & 31, 5),
                          widen (word >> 10 & 31, 5) };
    }
}

gboolean
dapple_read_raw (const guint8  *data,
                 gsize          size,
                 DapplePalette *palette,
                 GError       **error)
{
  const gchar *other;

  if (size == COUNTED_ACT_SIZE)
    return read_triples (data, dapple_get_be16 (data + TABLE_SIZE), 8, palette,
                         error);

  if (size == TABLE_SIZE)
    return read_triples (data, TABLE_COLORS,
                         get_highest (data, size, 0, 1) <= VGA_TOP ? 6 : 8,
                         palette, error);

  if (size % 3 != 0)
    {
      read_rgb555 (data, size, palette);
      return TRUE;
    }

  other = find_other_reading (data, size);
  if (other)
    return dapple_fail (
        error, DAPPLE_ERROR_INVALID,
        /* Translators: %s is “VGA colours from 0 to 63” or the like. */
        _("It could be raw RGB triples, or %s, and nothing in "
          "it says which. Save it as a GIMP palette, as hex "
          "colours or as a PNG image."),
        other);

  return read_triples (data, size / 3, 8, palette, error);
}
