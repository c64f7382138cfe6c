/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Microsoft's .pal: a RIFF file whose "data" chunk holds the colours. */

#include "formats/bytes.h"
#include "formats/format.h"

static gboolean
claims_riff (const guint8 *data, gsize size)
{
  return dapple_has_magic (data, size, 0, "RIFF") &&
         dapple_has_magic (data, size, 8, "PAL ");
}

static gboolean
read_colors (DappleBytes *bytes, DapplePalette *palette, GError **error)
{
  const guint8 *header = dapple_bytes_take (bytes, 4, error);

  return header &&
         dapple_bytes_take_colors (bytes, dapple_get_le16 (header + 2), "rgb_",
                                   palette, error);
}

static gboolean
read_riff (const guint8  *data,
           gsize          size,
           DapplePalette *palette,
           GError       **error)
{
  DappleBytes   bytes = { data, 12, size };
  const guint8 *chunk;

  while ((chunk = dapple_bytes_take (&bytes, 8, error)))
    {
      guint64 length = dapple_get_le32 (chunk + 4);

      /* Writers disagree about this chunk's length, so its count decides. */
      if (memcmp (chunk, "data", 4) == 0)
        return read_colors (&bytes, palette, error);

      if (! dapple_bytes_take (&bytes, length + length % 2, error))
        break;
    }

  return FALSE;
}

const DapplePaletteFormat dapple_riff_format = { claims_riff, read_riff };
