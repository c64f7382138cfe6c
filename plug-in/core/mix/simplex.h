/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The colours of a mix while it is being solved. With CIELAB taken as linear,
 * the solver's problem is a quadratic programme, and this is its active set.
 */

#pragma once

#include "core/vector.h"

#define DAPPLE_MIX_SIZE 4

typedef struct
{
  gint         size;
  gint         colors[DAPPLE_MIX_SIZE];
  DappleVector weights;
  DappleVector costs;
  DappleVector
      points[DAPPLE_MIX_SIZE]; /* the error if one had all the weight */

  /* Moving weight from the first colour to another moves the mix along an edge.
   * The inverse of the edges' Gram matrix turns a pull along each into weights.
   */
  DappleVector edges[3];
  DappleVector inverse[3];
} DappleSimplex;

/* The change of weights that follows a move of the target by @shift and a rise
 * of each colour's cost by @costs.
 */
DappleVector dapple_simplex_respond (const DappleSimplex *simplex,
                                     DappleVector         shift,
                                     DappleVector         costs);

/* Finds the best weights for the colours that it has, or for some of them. */
void dapple_simplex_settle (DappleSimplex *simplex);

/* Brings in a colour whose first bit of weight has the given @gain. It takes
 * that weight from the others in the way that moves the mix least.
 */
void dapple_simplex_add (DappleSimplex *simplex,
                         gint           color,
                         DappleVector   point,
                         gfloat         cost,
                         gfloat         gain);

DappleVector dapple_simplex_get_error (const DappleSimplex *simplex);
