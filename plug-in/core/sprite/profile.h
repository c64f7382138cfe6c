/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A material's pixels, counted by level of lightness, and which levels meet. */

#pragma once

#include "core/sprite/costs.h"
#include "core/sprite/ramps.h"
#include "core/sprite/sampler.h"

#define DAPPLE_LEVEL_SPAN 2
#define DAPPLE_N_LEVELS   (100 / DAPPLE_LEVEL_SPAN + 1)

/* A pixel of the material near one of another. */
typedef struct
{
  guint8 level;
  guint8 other; /* its material */
  guint8 other_level;
  gfloat weight;
} DappleBorder;

typedef struct
{
  gfloat     total;
  gfloat     spread; /* the standard deviation of its lightness */
  gint       middle; /* the level of its median lightness */
  gfloat     weights[DAPPLE_N_LEVELS];
  DappleTint tints[DAPPLE_N_LEVELS];

  /* The weight of the near pairs of pixels, by their lower and upper level. */
  gfloat  pairs[DAPPLE_N_LEVELS][DAPPLE_N_LEVELS];
  GArray *borders;
} DappleProfile;

/* One for each material. A material with no samples, as with no @sampler, is
 * taken to run smoothly through its own colours.
 */
DappleProfile *dapple_profiles_new (const DappleRamps   *ramps,
                                    const DappleSampler *sampler);
void           dapple_profiles_free (DappleProfile *profiles, gint count);
