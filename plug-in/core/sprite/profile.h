/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A material's pixels, counted by level of lightness, and which levels meet. */

#pragma once

#include "core/adjust.h"
#include "core/sprite/costs.h"
#include "core/sprite/samples.h"

#define DAPPLE_LEVEL_SPAN 2
#define DAPPLE_N_LEVELS   (100 / DAPPLE_LEVEL_SPAN + 1)

/* The pixels of a level that are near those of a level of another material. */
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
  GArray *borders; /* in the order of their fields */
} DappleProfile;

static inline gint
dapple_shade_get_level (DappleVector shade)
{
  return (gint) (shade[0] / DAPPLE_LEVEL_SPAN);
}

/* One for each material, which the @samples are matched to. A material with
 * none is taken to run smoothly through its own colours. Levels are those
 * before the
 * @adjustment, and tints those after it.
 */
DappleProfile *dapple_profiles_new (const DappleRamps      *ramps,
                                    const DappleSamples    *samples,
                                    const DappleAdjustment *adjustment);
void           dapple_profiles_free (DappleProfile *profiles, gint count);
