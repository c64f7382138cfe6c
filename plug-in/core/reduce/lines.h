/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Laying a grid's lines along one axis. They are a GArray of gdouble that rises
 * from 0 to the axis's length. A frequency is in lines for each pixel.
 */

#pragma once

#include "core/reduce/edges.h"

/* How well the edges keep step with each frequency, from 0 to 1. Entry i is for
 * i / @size, and there are @size of them. @size is a power of two, and more
 * than the length.
 */
gdouble *dapple_lines_get_spectrum (const DappleEdges *edges, gint size);

/* @count cells of one size. */
GArray *dapple_lines_new_even (const DappleEdges *edges, gint count);

/* At about this @frequency, in step with the edges. The outer cells may be cut.
 */
GArray *dapple_lines_new_regular (const DappleEdges *edges, gdouble frequency);

/* Along the edges, with cells that stay near to this @frequency. There are
 * @count of them, unless that is 0.
 */
GArray *dapple_lines_new_drifting (const DappleEdges *edges,
                                   gdouble            frequency,
                                   gint               count);

/* Moves each line that is clearly beside its edges on to them. */
void dapple_lines_nudge (GArray *lines, const DappleEdges *edges);

/* 1 if all edges lie on the lines, and about 0 if they lie anywhere. */
gdouble dapple_lines_measure_fit (const GArray      *lines,
                                  const DappleEdges *edges);
