/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What `sprite` knows of pictures. Pixels of nearly one colour share a bin, so
 * most of the analysis goes by a few hundred bins and not by pixels.
 */

#pragma once

#include "core/sprite/ramps.h"
#include "core/sprite/tally.h"

/* Of these neighbours, the first two touch the pixel. */
#define DAPPLE_N_NEIGHBORS 6
#define DAPPLE_N_TOUCHING  2

typedef struct
{
  DappleVector shade;
  DappleVector color; /* the mean of its levels, and 1 in the last lane */
  guint32      guide; /* the guide's word there, or 0 */

  /* A pixel's colour may be an accident: a mix on an edge, or like no
   * neighbour. It then counts for half in the weight, and for a tenth in the
   * trust.
   */
  gfloat weight, trust;
  guint8 is_firm; /* one of its pixels is opaque, and no mix */
  guint8 is_pure; /* all are of one colour */

  /* Set by dapple_samples_match(). */
  guint8 material;
  gfloat misfit; /* the square of its distance from that */
} DappleBin;

/* The bins of a pixel and of some neighbours. Bin 0 is empty, and stands for
 * those that do not show.
 */
typedef struct
{
  guint16 bin, neighbors[DAPPLE_N_NEIGHBORS];
  guint16 is_stray;
  guint32 weight; /* in units */
  guint32 lot;    /* the higher it is, the sooner the sample is dropped */
} DappleSample;

/* It owns only its bins. All zeros is no picture. */
typedef struct _DappleSamples
{
  gint                    n_bins, count;
  DappleBin              *bins;
  const DappleSample     *pixels;
  gfloat                  unit;
  gfloat                  trust; /* of all bins */
  const DappleColorTally *tally; /* NULL if the colours are too many to count */
} DappleSamples;

/* Pointers to some of the bins. */
typedef GPtrArray DappleBins;

/* The material that a @guide's word stands for, or -1. */
gint dapple_ramps_find_guided (const DappleRamps *ramps, guint32 guide);

/* Gives each bin its material. With none to be had, the misfit is huge. */
void dapple_samples_match (DappleSamples *samples, const DappleRamps *ramps);

void dapple_samples_clear (DappleSamples *samples);

static inline DappleColor
dapple_levels_to_color (DappleVector levels)
{
  levels = levels / levels[3] + 0.5f;

  return (DappleColor) { (guint8) levels[0], (guint8) levels[1],
                         (guint8) levels[2] };
}

static inline DappleVector
dapple_color_to_levels (DappleColor color)
{
  return (DappleVector) { color.r, color.g, color.b, 1 };
}

/* The place of the least of some @values. */
gint dapple_find_least (const gfloat *values, gint count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleSamples, dapple_samples_clear)
