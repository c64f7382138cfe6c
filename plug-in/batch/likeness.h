/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What a batch keeps of each picture to tell which belong together. It is
 * small, and every comparison depends on the two pictures alone.
 */

#pragma once

#include "core/prepare.h"

#define DAPPLE_HISTOGRAM_NODES 4096 /* a grid over the colour cube */
#define DAPPLE_HISTOGRAM_BINS  96
#define DAPPLE_SIDE_SAMPLES    16
#define DAPPLE_N_MARKS         16
#define DAPPLE_PROBES_ACROSS   12
#define DAPPLE_N_PROBES        (DAPPLE_PROBES_ACROSS * DAPPLE_PROBES_ACROSS)

/* The heaviest nodes, heaviest first. Their weights add up to about 65535. */
typedef struct
{
  struct
  {
    guint16 node, weight;
  } bins[DAPPLE_HISTOGRAM_BINS];
} DappleHistogram;

/* A weight for every node. Start it as zeros. */
typedef struct
{
  guint64 weights[DAPPLE_HISTOGRAM_NODES];
} DappleColorGrid;

/* The outermost pixels of one side. */
typedef struct
{
  gint16 length;    /* 0 if it would fit any stranger, and so tells nothing */
  gint16 n_visible; /* samples */
  gint16 roughness; /* its distance from the next pixels within */
  gint16 variety; /* the distance of its samples from those half a side away */
  gint16 tone;    /* the sum of its samples' brightness */
  guint8 samples[DAPPLE_SIDE_SAMPLES][4];
} DappleSide;

typedef struct
{
  DappleHistogram histogram;
  DappleSide      sides[4];                /* left, top, right, bottom */
  guint32         probes[DAPPLE_N_PROBES]; /* 0xffRRGGBB, or 0 where clear */
  gint            width, height;
  gboolean        is_tile; /* it fills one of its sides */
  gsize           area;    /* of all its layers */
  guint64         digest;  /* of all its pixels */

  /* What only pictures with a material in common have both: a tile's flat
   * colours, and the lowest hashes of blocks of 8 × 8. Zeros fill the rest.
   */
  guint64 flat_colors[DAPPLE_N_MARKS], blocks[DAPPLE_N_MARKS];
} DappleLikeness;

/* A plain backdrop counts as clear. Free the result with g_free(). */
DappleLikeness *dapple_likeness_new (const DappleLayerSet *picture);

/* Whether they have one size, and the same shape or some of the same pixels.
 */
gboolean dapple_likeness_is_in_register (const DappleLikeness *a,
                                         const DappleLikeness *b);

/* Whether they may meet, which is quick to tell. */
static inline gboolean
dapple_sides_may_meet (const DappleSide *a, const DappleSide *b)
{
  return a->length == b->length &&
         ABS (a->tone - b->tone) <= 24 * MAX (a->n_visible, b->n_visible);
}

/* Whether one goes on where the other ends. */
gboolean dapple_sides_meet (const DappleSide *a, const DappleSide *b);

/* Adds the @histogram so many @times. With -1, it takes it away again. */
void dapple_color_grid_add (DappleColorGrid       *grid,
                            const DappleHistogram *histogram,
                            gint                   times);

/* The share of the @histogram that the @grid lacks, from 0 to 1. The counting
 * stops once it is past @enough.
 */
gfloat dapple_histogram_measure_lack (const DappleHistogram *histogram,
                                      const DappleColorGrid *grid,
                                      gfloat                 enough);
