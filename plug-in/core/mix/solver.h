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
 * much its dots would stand out (costs.h). The cost is linear and CIELAB has
 * three dimensions, so the best mix never needs more than four colours.
 *
 * 1. A target at or near black or white moves to that end of the palette.
 * 2. Gauss-Newton: CIELAB is replaced by its tangent, first at the target and
 *    then at each round's mix. That leaves a convex quadratic programme.
 * 3. A primal active-set method solves it (simplex.h). The colour with the
 *    lowest reduced cost enters, and one whose weight reaches 0 leaves.
 * 4. If the lightness is still far off, its error is weighted and 2 runs again.
 * 5. If the mix has a speck, specks are priced out and 2 to 4 run again.
 * 6. Sensitivity analysis of the last active set gives the weights' slopes, for
 *    the first-order interpolation that lattice.h does.
 */

#pragma once

#include "core/mix/costs.h"
#include "core/mix/simplex.h"

typedef struct
{
  DappleGamut gamut;
  DappleCosts costs;
  gfloat      strength;
} DappleSolver;

typedef struct
{
  gint         n_colors;
  gint         colors[DAPPLE_MIX_SIZE]; /* numbers in the gamut */
  DappleVector weights;
  DappleVector
      slopes[3]; /* how they change with a pixel's red, green and blue */
} DappleMix;

/* The settings' strength is above 0. */
void dapple_solver_init (DappleSolver         *solver,
                         const DapplePalette  *palette,
                         const DappleSettings *settings);

void dapple_solver_solve (const DappleSolver *solver,
                          DapplePixel         pixel,
                          DappleMix          *mix);
