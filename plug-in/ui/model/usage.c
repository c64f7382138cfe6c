/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/usage.h"

#include "render/buffer.h"

#define N_RGB (1 << 24)

void
dapple_usage_count (DappleUsage *usage, GeglBuffer *pixels)
{
  /* Pages of these that are never touched take no memory. */
  g_autofree guint8  *seen = g_malloc0 (N_RGB / 8);
  g_autofree guint16 *places = g_new0 (guint16, N_RGB); /* entries, from 1 */
  GeglBufferIterator *tiles = gegl_buffer_iterator_new (
      pixels, NULL, 0, dapple_encoded_format (gegl_buffer_get_format (pixels)),
      GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);

  for (gint i = usage->palette.n_colors; i > 0; i--)
    places[dapple_color_pack (usage->palette.colors[i - 1])] = (guint16) i;

  while (gegl_buffer_iterator_next (tiles))
    {
      const guint8 *rgba = tiles->items[0].data;

      for (gint i = 0; i < tiles->length; i++, rgba += 4)
        {
          guint color = rgba[0] << 16 | rgba[1] << 8 | rgba[2];

          if (rgba[3] == 0)
            continue;

          usage->n_pixels++;
          usage->n_soft += rgba[3] < 255;
          usage->n_colors += ! (seen[color / 8] & 1 << color % 8);
          seen[color / 8] |= 1 << color % 8;
          if (places[color])
            usage->counts[places[color] - 1]++;
        }
    }

  for (gint i = 0; i < usage->palette.n_colors; i++)
    usage->most = MAX (usage->most, usage->counts[i]);
}

gint64
dapple_usage_get (const DappleUsage *usage, DappleColor color)
{
  gint entry = dapple_palette_find (&usage->palette, color);

  return entry < 0 ? -1 : (gint64) usage->counts[entry];
}
