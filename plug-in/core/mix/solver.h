/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* The best mix of palette colours for one colour.
 *
 * It finds the weights w, none negative and 1 in sum, that minimize
 *
 *     |Lab (sum of w[i] * color[i]) - Lab (target)|^2 + sum of w[i] * cost[i]
 *
 * Colours mix in linear light, as dots do in the eye. A colour's cost is how
 * much its dots would stand out. The best mix never needs more than four
 * colours.
 */

#pragma once

#include "core/mix/gamut.h"
#include "core/mix/simplex.h"

typedef struct
{
  DappleGamut gamut;
  gfloat      distance_cost;
  gfloat      hue_cost;
  gfloat darkest_grey; /* the lightnesses between which greys need no colour */
  gfloat lightest_grey;
} DappleSolver;

typedef struct
{
  gint         n_colors;
  gint         colors[DAPPLE_MIX_SIZE]; /* numbers in the gamut */
  DappleVector weights;
  DappleVector
      slopes[3]; /* how they change with a pixel's red, green and blue */
} DappleMix;

/* @strength is above 0. */
void dapple_solver_init (DappleSolver        *solver,
                         const DapplePalette *palette,
                         gdouble              grain,
                         gdouble              strength);

void dapple_solver_solve (const DappleSolver *solver,
                          DapplePixel         pixel,
                          DappleMix          *mix);
