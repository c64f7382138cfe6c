/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Where a picture lies in the preview.
 *
 * Everything is in the screen's own pixels, and the picture starts on one of
 * them. With a whole zoom, that keeps every dot square at any HiDPI scale.
 */

#pragma once

#include <gegl.h>

typedef struct
{
  gint    width, height;
  gint    picture_width, picture_height;
  gdouble zoom; /* a whole number, or one over a power of two */
  gint    x, y; /* of the picture's corner */
} DappleViewport;

/* Centres the picture, as large as fits. Only @may_shrink goes below 100%. */
void dapple_viewport_fit (DappleViewport *viewport, gboolean may_shrink);

/* Takes one step in or out, keeping what is at @x, @y in place. */
void dapple_viewport_zoom (DappleViewport *viewport,
                           gboolean        in,
                           gdouble         x,
                           gdouble         y);

/* Moves the picture's corner, but never so that the picture leaves the view. */
void dapple_viewport_move (DappleViewport *viewport, gint x, gint y);

/* The side of the square of picture pixels that share a screen pixel. */
gint dapple_viewport_get_shrink (const DappleViewport *viewport);

/* The part of the picture that is within @margin of the view. */
GeglRectangle dapple_viewport_get_area (const DappleViewport *viewport,
                                        gint                  margin);
