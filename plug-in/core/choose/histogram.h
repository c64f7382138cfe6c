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

/* The bins are as small as @max_bins, which is at least 512, allows. Free the
 * result with g_free(). */
DappleHistogram *
dapple_histogram_new (const DappleColor *pixels, gsize n_pixels, gint max_bins);
