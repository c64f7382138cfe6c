/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* What ramps are found from. */

#pragma once

#include "core/adjust.h"
#include "core/sprite/sampler.h"
#include "core/sprite/samples.h"

typedef struct
{
  const DappleSampler  *sampler; /* with none, materials go by their colours */
  const DapplePalette  *palette; /* only the colours that may be used */
  const DappleSettings *settings;
} DappleRampsInput;

/* The samples in the tones that @ramps are matched in, and matched to them. */
DappleSamples dapple_ramps_get_samples (const DappleRamps      *ramps,
                                        const DappleRampsInput *input);

/* What is still to be done to the colours of those samples, and of @ramps. */
void dapple_ramps_get_adjustment (const DappleRamps      *ramps,
                                  const DappleRampsInput *input,
                                  DappleAdjustment       *adjustment);
