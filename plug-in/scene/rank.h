/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Taking the moiré out of a projected pattern.
 *
 * Pixels skip some cells and repeat others, which gives the thresholds slow
 * beats. Replacing each by its rank among its neighbours removes the beats, and
 * blurs nothing, because it never looks at the picture.
 */

#pragma once

#include "scene/projection.h"

#define DAPPLE_RANK_RADIUS 4
#define DAPPLE_RANK_ROUNDS 3

/* Thresholds this close to the edge of what is ranked come out unfinished. */
#define DAPPLE_RANK_MARGIN (DAPPLE_RANK_RADIUS * DAPPLE_RANK_ROUNDS)

/* Ranking would flatten a pattern that is smooth by design. */
gboolean dapple_pattern_can_be_ranked (const DapplePattern *pattern);

/* There is a threshold for each of the @spots. Those of the screen stay. */
void dapple_rank (const DappleSpots *spots, guint16 *thresholds);
