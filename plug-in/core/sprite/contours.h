/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The edges of a drawing's source, and which of them deserve a line.
 *
 * An edge lies between two pixels whose contrast is greater than that of the
 * pairs before and after them.
 */

#pragma once

#include "core/sprite/drawing.h"

typedef struct
{
  const DappleDrawing *drawing;

  gssize  axes[2];      /* to the next pixel on the right, and below */
  guint8 *contrasts[2]; /* with that pixel */
  guint8 *strengths[2]; /* of the edge there */
  guint8  weakest;      /* the strength below which there is no edge */
  gfloat  readiness;    /* 1 at the default of `lines` */

  /* For the darker side of an edge: 0 until it is known and then one more than
   * its worth, and what its whole edge is known to be worth.
   */
  guint8 *worths, *totals;
} DappleContours;

/* They last until the drawing's next stage. */
void dapple_contours_init (DappleContours *contours, DappleDrawing *drawing);

/* The mean contrast round a pixel, in which one strong edge counts for little.
 */
gfloat dapple_contours_measure_texture (const DappleContours *contours,
                                        gsize                 place);

/* Whether the edge whose darker side is at @place is long and strong enough for
 * a line that differs from its ground by this @starkness.
 */
gboolean dapple_contours_deserve_line (const DappleContours *contours,
                                       gsize                 place,
                                       gfloat                starkness);

/* Whether the source goes on from @place to the pixel one @way further as it
 * does at the pair that is @offset on.
 */
gboolean dapple_drawing_slopes_alike (const DappleDrawing *drawing,
                                      gsize                place,
                                      gssize               way,
                                      gssize               offset);

/* How many pixels from @place on, up to 3, are more like it than like @other.
 */
gint dapple_drawing_measure_run (const DappleDrawing *drawing,
                                 gsize                place,
                                 gsize                other,
                                 gssize               way);

/* Whether @place is in something small and plump, such as an eye, on the ground
 * that @other is part of.
 */
gboolean dapple_drawing_is_in_blot (const DappleDrawing *drawing,
                                    gsize                place,
                                    gsize                other);

/* Whether @place is in a small dot on the ground that @other is part of. */
gboolean dapple_drawing_is_in_dot (const DappleDrawing *drawing,
                                   gsize                place,
                                   gsize                other);
