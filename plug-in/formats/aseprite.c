/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Aseprite's own .ase and .aseprite, in which it saves palettes as well as
 * sprites. The palette is a chunk of the first frame.
 */

#include "formats/format.h"

#define HEADER_SIZE       128
#define FRAME_HEADER_SIZE 16
#define CHUNK_HEADER_SIZE 6
#define OLD_PALETTE_CHUNK 0x0004
#define PALETTE_CHUNK     0x2019
#define HAS_NAME          1

static gboolean
skip_name (DappleBytes *chunk, GError **error)
{
  const guint8 *length = dapple_bytes_take (chunk, 2, error);

  return length && dapple_bytes_take (chunk, dapple_get_le16 (length), error);
}

static gboolean
read_palette (DappleBytes *chunk, DapplePalette *palette, GError **error)
{
  const guint8 *header = dapple_bytes_take (chunk, 20, error);

  for (guint32 i = 0; header && i < dapple_get_le32 (header); i++)
    {
      const guint8 *entry = dapple_bytes_take (chunk, 6, error);

      if (! entry || (entry[0] & HAS_NAME && ! skip_name (chunk, error)) ||
          ! dapple_palette_append (
              palette, (DappleColor) { entry[2], entry[3], entry[4] }, error))
        return FALSE;
    }

  return header != NULL;
}

static gboolean
read_old_palette (DappleBytes *chunk, DapplePalette *palette, GError **error)
{
  const guint8 *n_packets = dapple_bytes_take (chunk, 2, error);

  for (guint i = 0; n_packets && i < dapple_get_le16 (n_packets); i++)
    {
      const guint8 *packet = dapple_bytes_take (chunk, 2, error);

      if (! packet ||
          ! dapple_bytes_take_colors (chunk, packet[1] ? packet[1] : 256, "rgb",
                                      palette, error))
        return FALSE;
    }

  return n_packets != NULL;
}

gboolean
dapple_read_aseprite (const guint8  *data,
                      gsize          size,
                      DapplePalette *palette,
                      GError       **error)
{
  DappleBytes bytes = { data, 0, size };
  DappleBytes frame;
  DappleBytes old_palette = { 0 };

  if (! dapple_bytes_take (&bytes, HEADER_SIZE + FRAME_HEADER_SIZE, error) ||
      ! dapple_bytes_split (
          &bytes, dapple_get_le32 (data + HEADER_SIZE) - FRAME_HEADER_SIZE,
          &frame, error))
    return FALSE;

  while (frame.offset < frame.end)
    {
      const guint8 *head = dapple_bytes_take (&frame, CHUNK_HEADER_SIZE, error);
      DappleBytes   chunk;

      if (! head || ! dapple_bytes_split (
                        &frame, dapple_get_le32 (head) - CHUNK_HEADER_SIZE,
                        &chunk, error))
        return FALSE;

      if (dapple_get_le16 (head + 4) == PALETTE_CHUNK)
        return read_palette (&chunk, palette, error);
      if (dapple_get_le16 (head + 4) == OLD_PALETTE_CHUNK)
        old_palette = chunk;
    }

  return ! old_palette.file || read_old_palette (&old_palette, palette, error);
}
