/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A picture's colours, gathered into a few thousand bins, and how many pixels
 * of each bin each area has. Sub-palettes are chosen from this alone.
 */

#pragma once

#include "core/tiles/conversion.h"

typedef struct
{
  guint16 bin;
  guint16 count;
} DappleTally;

typedef struct
{
  gint          n_bins;
  DappleVector *linear;   /* each bin's mean */
  gboolean      is_exact; /* each bin is one colour, which is in @colors */
  DappleColor  *colors;

  gint         columns, n_areas;
  gint        *starts; /* of each area's tallies, and one more */
  DappleTally *tallies;
  gint        *n_pixels; /* the opaque ones of each area */

  /* For each area's right and then its lower border: along how many pixels
   * a change of sub-palette would show plainly.
   */
  gfloat (*calm)[2];
} DappleCensus;

DappleCensus *dapple_census_new (const DappleConversion *conversion);
void          dapple_census_free (DappleCensus *census);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DappleCensus, dapple_census_free)
