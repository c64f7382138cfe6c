/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The few rows of a layer that a sample reads. Pixels are taken four at a time,
 * as a quad, and get their shades only when a sample needs them.
 */

#pragma once

#include "core/sprite/bins.h"
#include "core/sprite/planes.h"

/* A sample reads a quad to each side, one row up and three down. */
#define DAPPLE_WINDOW_MARGIN 4
#define DAPPLE_WINDOW_ROWS   5

/* The weight of an opaque pixel. */
#define DAPPLE_OPAQUE_WEIGHT 64

/* Its arrays start with a clear margin. */
typedef struct
{
  DapplePixel *pixels;
  guint32     *guide;

  /* For each quad, whether the rest is filled in. */
  guint8  *is_ready;
  gfloat  *planes[3]; /* the shades, with no lightness where little shows */
  guint16 *bins, *bins_that_show;
} DappleWindowRow;

typedef struct
{
  const DappleSpriteKernels *kernels;
  DappleBinTable            *table;
  gint                       n_quads;
  DappleWindowRow rows[DAPPLE_WINDOW_ROWS]; /* samples are of the second */
} DappleWindow;

void
dapple_window_init (DappleWindow *window, gint width, DappleBinTable *table);
void dapple_window_clear (DappleWindow *window);

/* Moves one row down, and returns the new last one, to be filled. */
DappleWindowRow *dapple_window_advance (DappleWindow *window);

/* Adds the quad at @x, which stands for @stride of them, to the bins. Writes up
 * to four samples from @sample on, and returns their end.
 */
DappleSample *dapple_window_take_quad (DappleWindow *window,
                                       gint          x,
                                       guint32       stride,
                                       DappleSample *sample);

static inline gboolean
dapple_quad_shows (const DapplePixel *quad)
{
  return (quad[0].a | quad[1].a | quad[2].a | quad[3].a) != 0;
}
