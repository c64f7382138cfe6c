/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Where a picture's colours change along one axis, from a sample of its rows or
 * of its columns.
 */

#pragma once

#include "core/vector.h"
#include "core/view.h"

/* Edges are placed to a fraction of a pixel. */
#define DAPPLE_EDGE_BINS 4

typedef struct
{
  gint          length; /* of the axis */
  gint          n_scans;
  DappleVector *scans; /* the sampled rows or columns, one after another */

  /* For each place from 0 to @length: whether any scan changes there. */
  gboolean *changes;

  /* A histogram of the edges' places that adds up to 1, if there are any. */
  gdouble *bins;
  gint     n_bins;

  gdouble  n_effective; /* about how many places hold edges */
  gdouble  width;       /* of a typical edge: 1 if it is sharp */
  gboolean is_noiseless;
} DappleEdges;

/* The @layers lie on a @canvas that starts at 0, 0. */
void dapple_edges_init (DappleEdges      *edges,
                        const DappleView *layers,
                        gint              n_layers,
                        DappleRect        canvas,
                        gboolean          is_down,
                        gint              max_scans);
void dapple_edges_clear (DappleEdges *edges);

/* Noise breaks a wide edge into several. This blurs the scans to join them. */
void dapple_edges_smooth (DappleEdges *edges);

/* How much of the picture's contrast is detail that the centres of the cells
 * between these @lines would miss. 0 is none.
 */
gdouble dapple_edges_measure_loss (const DappleEdges *edges,
                                   const GArray      *lines);

/* Luma, blue and red chroma as in a JPEG, and alpha; all in levels. */
DappleVector dapple_color_to_ycc (DappleColor color);

/* The same times alpha. What lies beyond the @layer is transparent. */
DappleVector dapple_view_get_ycc (const DappleView *layer, gint x, gint y);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DappleEdges, dapple_edges_clear)
