/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/block.h"

/* Blocks that are worked on at a time, on the stack. */
#define BATCH 64

typedef struct
{
  gdouble r, g, b; /* linear light times alpha */
  guint32 alpha;
} Sums;

static inline void
add (Sums *sums, gfloat r, gfloat g, gfloat b, guint32 alpha)
{
  sums->r += (gdouble) r * alpha;
  sums->g += (gdouble) g * alpha;
  sums->b += (gdouble) b * alpha;
  sums->alpha += alpha;
}

static inline Sums
sum_bytes (const guint8 *bytes, gsize stride, gint width, gint height)
{
  const gfloat *levels = dapple_srgb_levels;
  Sums          sums = { 0 };

  for (; height > 0; height--, bytes += stride)
    for (gint i = 0; i < 4 * width; i += 4)
      add (&sums, levels[bytes[i]], levels[bytes[i + 1]], levels[bytes[i + 2]],
           bytes[i + 3] * DAPPLE_LEVEL);

  return sums;
}

static Sums
sum_pixels (const DappleView *view, DappleRect block)
{
  DapplePixel pixels[DAPPLE_MAX_PIXEL_SIZE];
  Sums        sums = { 0 };

  for (gint y = block.y; y < block.y + block.height; y++)
    {
      dapple_view_read (view, block.x, y, block.width, pixels);
      for (gint i = 0; i < block.width; i++)
        add (&sums, dapple_srgb_decode (pixels[i].r),
             dapple_srgb_decode (pixels[i].g), dapple_srgb_decode (pixels[i].b),
             pixels[i].a);
    }

  return sums;
}

void
dapple_blocks_average (const DappleView *view,
                       DappleRect        row,
                       gint              lead,
                       gint              size,
                       DapplePixel      *means)
{
  const guint8 *bytes = dapple_view_at (view, row.x, row.y);
  gsize         stride = (gsize) view->rect.width * 4;
  gboolean      is_8_bit = view->format == DAPPLE_FORMAT_RGBA8;

  for (gint x = 0; x < row.width;)
    {
      DappleVector linear[BATCH];
      gint         count = 0;

      for (; count < BATCH && x < row.width; count++, x += lead, lead = size)
        {
          gint    width = MIN (lead, row.width - x);
          guint32 area = width * row.height;
          Sums    sums = is_8_bit ?
                             sum_bytes (bytes + 4 * (gsize) x, stride, width,
                                        row.height) :
                             sum_pixels (view, (DappleRect) { row.x + x, row.y,
                                                              width, row.height });
          gdouble alpha = MAX (sums.alpha, 1);

          linear[count] = (DappleVector) { (gfloat) (sums.r / alpha),
                                           (gfloat) (sums.g / alpha),
                                           (gfloat) (sums.b / alpha) };

          /* Alpha rounds up, so that a block with a visible pixel is visible.
           */
          means[count].a = (guint16) ((sums.alpha + area - 1) / area);
        }

      for (gint i = 0; i < count; i++, means++)
        {
          means->r = dapple_srgb_encode (linear[i][0]);
          means->g = dapple_srgb_encode (linear[i][1]);
          means->b = dapple_srgb_encode (linear[i][2]);
        }
    }
}

DapplePixel
dapple_block_average (const DappleView *view, DappleRect block)
{
  DapplePixel mean = { 0 };

  dapple_blocks_average (view, block, block.width, block.width, &mean);

  return mean;
}
