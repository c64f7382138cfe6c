/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A picture's colours, gathered into a few thousand bins, and how many pixels
 * of each bin each area has. Sub-palettes are chosen from this alone.
 * Equal areas count as one with all their pixels, and so stay equal.
 */

#pragma once

#include "core/tiles/conversion.h"

/* While the colours are fewer, each has a bin of its own. */
#define DAPPLE_MAX_BINS 4096

typedef struct
{
  gint bin;
  gint count;
} DappleTally;

/* Where an area meets another. */
typedef struct
{
  gint   other;
  gfloat calm; /* along how many pixels a change of sub-palette shows plainly */
  gint   next; /* the same area's next border, or -1 */
} DappleBorder;

typedef struct
{
  gint         corner;   /* its first place */
  gint         n_pixels; /* the opaque ones */
  gint         n_tallies;
  DappleTally *tallies;
  gint         first_border;
} DappleArea;

typedef struct
{
  gint         n_bins;
  DappleVector linear[DAPPLE_MAX_BINS]; /* each bin's mean */
  DappleColor  colors[DAPPLE_MAX_BINS]; /* one of its colours */
  guint16     *bins;                    /* for each pixel, unless it is clear */

  gint          n_areas;
  DappleArea   *areas;
  gint         *area_numbers; /* for each place */
  DappleBorder *borders;
} DappleCensus;

DappleCensus *dapple_census_new (const DappleConversion *conversion);
void          dapple_census_free (DappleCensus *census);

/* Fills @places with those of the area at a @corner, and returns how many. */
#define DAPPLE_MAX_AREA_PLACES 64
gint dapple_area_list_places (const DappleConversion *conversion,
                              gint                    corner,
                              gint                   *places);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleCensus, dapple_census_free)
