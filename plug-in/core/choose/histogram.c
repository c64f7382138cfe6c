/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/choose/histogram.h"

typedef struct
{
  guint64 r, g, b, count;
} Sums;

gint
dapple_sort_into_cubes (const DappleColor *pixels,
                        gsize              n_pixels,
                        guint              side,
                        gint               max_bins,
                        guint16           *bins)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL); /* from 1 */
  gint                   n_bins = 0;

  for (const DappleColor *pixel = pixels; pixel < pixels + n_pixels; pixel++)
    {
      gpointer key = GUINT_TO_POINTER (dapple_color_pack (
          (DappleColor) { pixel->r / side, pixel->g / side, pixel->b / side }));
      gint     number = GPOINTER_TO_INT (g_hash_table_lookup (numbers, key));

      if (number == 0 && n_bins == max_bins)
        return 0;
      if (number == 0)
        g_hash_table_insert (numbers, key, GINT_TO_POINTER (number = ++n_bins));

      *bins++ = (guint16) (number - 1);
    }

  return n_bins;
}

DappleHistogram *
dapple_histogram_new (const DappleColor *pixels, gsize n_pixels, gint max_bins)
{
  g_autofree Sums    *sums = g_new0 (Sums, max_bins);
  g_autofree guint16 *bins = g_new0 (guint16, n_pixels);
  DappleHistogram    *histogram;
  gint                n_bins = 0;

  g_return_val_if_fail (n_pixels > 0, NULL);

  for (guint side = 1; n_bins == 0; side += 1 + side / 4)
    n_bins = dapple_sort_into_cubes (pixels, n_pixels, side, max_bins, bins);

  for (gsize i = 0; i < n_pixels; i++)
    {
      sums[bins[i]].r += pixels[i].r;
      sums[bins[i]].g += pixels[i].g;
      sums[bins[i]].b += pixels[i].b;
      sums[bins[i]].count++;
    }

  histogram = g_malloc (sizeof (DappleHistogram) + n_bins * sizeof (DappleBin));
  histogram->n_bins = n_bins;

  for (gint i = 0; i < n_bins; i++)
    {
      guint64     count = sums[i].count;
      DappleColor mean = { (sums[i].r + count / 2) / count,
                           (sums[i].g + count / 2) / count,
                           (sums[i].b + count / 2) / count };

      histogram->bins[i] = (DappleBin) { dapple_color_to_lab (mean),
                                         (gfloat) count / (gfloat) n_pixels,
                                         mean };
    }

  return histogram;
}
