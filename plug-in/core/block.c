/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/block.h"

/* Pixels of a row that are read at a time, on the stack. */
#define BATCH 256

G_STATIC_ASSERT (BATCH >= DAPPLE_MAX_PIXEL_SIZE);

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

/* Adds @count pixels of a row, each to the @sums of its block. */
static inline void
add_row (const DappleView *view,
         gint              x,
         gint              y,
         gint              count,
         const guint8     *blocks,
         Sums             *sums)
{
  const gfloat *levels = dapple_srgb_levels;
  const guint8 *bytes = dapple_view_at (view, x, y);
  DapplePixel   pixels[BATCH];

  if (view->format == DAPPLE_FORMAT_RGBA8)
    {
      for (gint i = 0; i < count; i++, bytes += 4)
        add (&sums[blocks[i]], levels[bytes[0]], levels[bytes[1]],
             levels[bytes[2]], bytes[3] * DAPPLE_LEVEL);

      return;
    }

  dapple_view_read (view, x, y, count, pixels);
  for (gint i = 0; i < count; i++)
    add (&sums[blocks[i]], dapple_srgb_decode (pixels[i].r),
         dapple_srgb_decode (pixels[i].g), dapple_srgb_decode (pixels[i].b),
         pixels[i].a);
}

static inline DapplePixel
get_mean (const Sums *sums, guint32 n_pixels)
{
  gdouble alpha = MAX (sums->alpha, 1);

  /* Alpha rounds up, so that a block with a visible pixel is visible. */
  return (DapplePixel) { dapple_srgb_encode ((gfloat) (sums->r / alpha)),
                         dapple_srgb_encode ((gfloat) (sums->g / alpha)),
                         dapple_srgb_encode ((gfloat) (sums->b / alpha)),
                         (guint16) ((sums->alpha + n_pixels - 1) / n_pixels) };
}

void
dapple_blocks_average (const DappleView *view,
                       DappleRect        row,
                       gint              lead,
                       gint              size,
                       DapplePixel      *means)
{
  gint right = row.x + row.width;

  for (gint x = row.x; x < right;)
    {
      gint   count = MIN (lead + (BATCH - lead) / size * size, right - x);
      gint   n_blocks = 0;
      guint8 blocks[BATCH];
      guint8 widths[BATCH];
      Sums   sums[BATCH];

      for (gint i = 0, start = 0; i < count; i++)
        {
          blocks[i] = (guint8) n_blocks;
          if (i + 1 == start + lead || i + 1 == count)
            {
              widths[n_blocks] = (guint8) (i + 1 - start);
              sums[n_blocks++] = (Sums) { 0 };
              start = i + 1;
              lead = size;
            }
        }

      for (gint y = row.y; y < row.y + row.height; y++)
        add_row (view, x, y, count, blocks, sums);
      for (gint i = 0; i < n_blocks; i++)
        *means++ = get_mean (&sums[i], widths[i] * row.height);

      x += count;
    }
}

DapplePixel
dapple_block_average (const DappleView *view, DappleRect block)
{
  DapplePixel mean = { 0 };

  dapple_blocks_average (view, block, block.width, block.width, &mean);

  return mean;
}
