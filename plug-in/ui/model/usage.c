/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "ui/model/usage.h"

#include "render/buffer.h"

#define N_RGB (1 << 24)

/* A larger picture is no sprite. */
#define MAX_RIMMED (1 << 20)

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

static guint8 *
read_bytes (GeglBuffer *pixels, const GeglRectangle *area)
{
  guint8 *bytes = g_malloc_n ((gsize) area->width * area->height, 4);

  gegl_buffer_get (pixels, area, 1,
                   dapple_encoded_format (gegl_buffer_get_format (pixels)),
                   bytes, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);

  return bytes;
}

void
dapple_usage_count_rim (DappleUsage *usage,
                        GeglBuffer  *result,
                        GeglBuffer  *source)
{
  const GeglRectangle *area = gegl_buffer_get_extent (result);
  gsize                stride = 4 * (gsize) area->width;
  g_autofree guint8   *after = NULL;
  g_autofree guint8   *before = NULL;

  if ((gint64) area->width * area->height > MAX_RIMMED)
    return;

  after = read_bytes (result, area);
  before = read_bytes (source, area);

  /* A key colour is opaque in the source, and a background in the result. */
  for (gsize i = 3; i < stride * area->height; i += 4)
    before[i] = MIN (before[i], after[i]);

  for (gint y = 1; y < area->height - 1; y++)
    for (gint x = 1; x < area->width - 1; x++)
      {
        gsize         place = y * stride + 4 * (gsize) x;
        const guint8 *alpha = before + place + 3, *rgb = after + place;
        gint          entry;

        if (*alpha < 128 ||
            (alpha[-4] & alpha[4] & *(alpha - stride) & alpha[stride]) >= 128)
          continue;

        entry = dapple_palette_find (&usage->palette,
                                     (DappleColor) { rgb[0], rgb[1], rgb[2] });
        usage->n_rim++;
        if (entry >= 0)
          usage->rim_counts[entry]++;
      }
}

gdouble
dapple_usage_get_rim_share (const DappleUsage *usage, DappleColor color)
{
  gint entry = dapple_palette_find (&usage->palette, color);

  return entry < 0 ? 0 :
                     (gdouble) usage->rim_counts[entry] /
                         (gdouble) MAX (usage->n_rim, 1);
}

gint64
dapple_usage_get (const DappleUsage *usage, DappleColor color)
{
  gint entry = dapple_palette_find (&usage->palette, color);

  return entry < 0 ? -1 : (gint64) usage->counts[entry];
}
