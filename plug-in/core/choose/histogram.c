/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/choose/histogram.h"

typedef struct
{
  guint64 r, g, b, count;
} Sums;

/* Fills @sums from cubes of @side levels. Returns how many, or 0 if they would
 * be more than @max_bins.
 */
static gint
gather (const DappleColor *pixels,
        gsize              n_pixels,
        guint              side,
        gint               max_bins,
        Sums              *sums)
{
  g_autoptr (GHashTable) bins = g_hash_table_new (NULL, NULL);
  gint                   n_bins = 0;

  for (const DappleColor *pixel = pixels; pixel < pixels + n_pixels; pixel++)
    {
      gpointer key = GUINT_TO_POINTER (dapple_color_pack (
          (DappleColor) { pixel->r / side, pixel->g / side, pixel->b / side }));
      Sums    *bin = g_hash_table_lookup (bins, key);

      if (! bin)
        {
          if (n_bins == max_bins)
            return 0;

          bin = &sums[n_bins++];
          *bin = (Sums) { 0 };
          g_hash_table_insert (bins, key, bin);
        }

      bin->r += pixel->r;
      bin->g += pixel->g;
      bin->b += pixel->b;
      bin->count++;
    }

  return n_bins;
}

DappleHistogram *
dapple_histogram_new (const DappleColor *pixels, gsize n_pixels, gint max_bins)
{
  g_autofree Sums *sums = g_new (Sums, max_bins);
  DappleHistogram *histogram;
  gint             n_bins = 0;

  g_return_val_if_fail (n_pixels > 0, NULL);

  for (guint side = 1; n_bins == 0; side += 1 + side / 4)
    n_bins = gather (pixels, n_pixels, side, max_bins, sums);

  histogram = g_malloc (sizeof (DappleHistogram) + n_bins * sizeof (DappleBin));
  histogram->n_bins = n_bins;

  for (gint i = 0; i < n_bins; i++)
    {
      guint64     count = sums[i].count;
      DappleColor mean = { (sums[i].r + count / 2) / count,
                           (sums[i].g + count / 2) / count,
                           (sums[i].b + count / 2) / count };

      histogram->bins[i] = (DappleBin) {
        dapple_linear_to_lab (dapple_color_to_linear (mean), NULL),
        (gfloat) count / (gfloat) n_pixels, mean
      };
    }

  return histogram;
}
