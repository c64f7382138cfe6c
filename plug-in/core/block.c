/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/block.h"

DapplePixel
dapple_block_average (const DappleView *view, DappleRect block)
{
  gint64  n_pixels = (gint64) block.width * block.height;
  gint64  alpha = 0;
  gdouble sums[3] = { 0 };
  guint16 means[3];

  for (gint y = block.y; y < block.y + block.height; y++)
    {
      DapplePixel pixels[DAPPLE_MAX_PIXEL_SIZE];

      dapple_view_read (view, block.x, y, block.width, pixels);

      for (gint x = 0; x < block.width; x++)
        {
          DappleVector linear = dapple_pixel_to_linear (pixels[x]);

          alpha += pixels[x].a;
          for (gint channel = 0; channel < 3; channel++)
            sums[channel] += (gdouble) linear[channel] * pixels[x].a;
        }
    }

  for (gint channel = 0; channel < 3; channel++)
    means[channel] = dapple_srgb_encode (
        (gfloat) (sums[channel] / (gdouble) MAX (alpha, 1)));

  /* Alpha rounds up, so that a block with a visible pixel is visible. */
  return (DapplePixel) { means[0], means[1], means[2],
                         (guint16) ((alpha + n_pixels - 1) / n_pixels) };
}
