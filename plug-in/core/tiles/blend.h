/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A quick estimate of how well a few colours dither.
 *
 * It is the mixer's problem without its costs of hue, and solved only roughly:
 * from the nearest colour, a few Frank-Wolfe steps towards whichever colour
 * helps most. That is quick enough to try thousands of sub-palettes.
 */

#pragma once

#include "core/tiles/legal.h"

typedef struct
{
  gfloat       distance_cost; /* of grain, where an error of the mix costs 1 */
  DappleVector scale;         /* of CIELAB, wherever it is held or given here */
} DappleBlendCosts;

/* Four colours to be mixed, side by side. */
typedef struct
{
  DappleVector linear[3];
  DappleVector lab[3];
  DappleVector slopes[3][3]; /* by channel, then by axis */
} DappleGoals;

/* The colours to mix from. */
typedef struct
{
  gint         n_colors;
  DappleVector linear[DAPPLE_MAX_SLOTS];
  DappleVector lab[DAPPLE_MAX_SLOTS];
} DappleBlendColors;

typedef struct
{
  DappleVector weights[DAPPLE_MAX_SLOTS]; /* a lane for each goal */
  DappleVector errors[4]; /* for each goal: in CIELAB, then the whole cost */
} DappleBlend;

void dapple_goals_set (DappleGoals            *goals,
                       gint                    lane,
                       DappleVector            linear,
                       const DappleBlendCosts *costs);

void dapple_blend (const DappleGoals       *goals,
                   const DappleBlendColors *palette,
                   const DappleBlendCosts  *costs,
                   DappleBlend             *blend);

static inline DappleVector
dapple_goals_get_lab (const DappleGoals *goals, gint lane)
{
  return (DappleVector) { goals->lab[0][lane], goals->lab[1][lane],
                          goals->lab[2][lane], 0 };
}
