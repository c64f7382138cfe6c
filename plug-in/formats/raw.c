/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Bare RGB triples, as emulators write them. Adobe's .act is 256 of them, and
 * may end with a count and a transparent index.
 */

#include "formats/bytes.h"
#include "formats/format.h"

#define ACT_COLORS       256
#define ACT_TABLE_SIZE   768
#define COUNTED_ACT_SIZE 772

/* Any bytes could be colours, so rule out what is often picked by mistake. */
static gboolean
is_something_else (const guint8 *data, gsize size)
{
  gboolean is_utf16 = (dapple_has_magic (data, size, 0, "\xff\xfe") &&
                       dapple_has_magic (data, size, 3, "\0") &&
                       dapple_has_magic (data, size, 5, "\0")) ||
                      (dapple_has_magic (data, size, 0, "\xfe\xff\0") &&
                       dapple_has_magic (data, size, 4, "\0"));

  return (is_utf16 && size % 2 == 0) ||
         dapple_has_magic (data, size, 0, "PK\3\4") ||
         dapple_has_magic (data, size, 0, "\x1f\x8b\x08") ||
         dapple_has_magic (data, size, 0, "gimp xcf") ||
         dapple_has_magic (data, size, 0, "8BPS") ||
         dapple_has_magic (data, size, 0, "%PDF") ||
         dapple_has_magic (data, size, 0, "RIFF");
}

static gboolean
claims_raw (const guint8 *data, gsize size)
{
  if (is_something_else (data, size))
    return FALSE;

  if (size == COUNTED_ACT_SIZE)
    return dapple_get_be16 (data + ACT_TABLE_SIZE) <= ACT_COLORS;

  return size % 3 == 0;
}

static gboolean
read_raw (const guint8  *data,
          gsize          size,
          DapplePalette *palette,
          GError       **error)
{
  gsize count = size == COUNTED_ACT_SIZE ?
                    dapple_get_be16 (data + ACT_TABLE_SIZE) :
                    size / 3;

  for (; count > 0; count--, data += 3)
    if (! dapple_palette_append (
            palette, (DappleColor) { data[0], data[1], data[2] }, error))
      return FALSE;

  return TRUE;
}

const DapplePaletteFormat dapple_raw_format = { claims_raw, read_raw };
