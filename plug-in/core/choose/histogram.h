/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A picture's colours, gathered into few enough bins to solve a mix for each.
 */

#pragma once

#include "core/color.h"

typedef struct
{
  DappleVector lab;
  gfloat       weight; /* its share of the pixels */
  DappleColor  color;  /* the mean of its pixels */
} DappleBin;

typedef struct
{
  gint      n_bins;
  DappleBin bins[];
} DappleHistogram;

/* Sorts @pixels into cubes of @side levels, and fills @bins with the number of
 * each one's cube. Returns how many there are, or 0 if over @max_bins.
 */
gint dapple_sort_into_cubes (const DappleColor *pixels,
                             gsize              n_pixels,
                             guint              side,
                             gint               max_bins,
                             guint16           *bins);

/* The bins are as small as @max_bins, which is at least 512, allows. Free the
 * result with g_free(). */
DappleHistogram *
dapple_histogram_new (const DappleColor *pixels, gsize n_pixels, gint max_bins);
