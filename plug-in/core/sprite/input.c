/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

#include "core/sprite/input.h"

#include "core/sprite/adjusted.h"

DappleSamples
dapple_ramps_get_samples (const DappleRamps      *ramps,
                          const DappleRampsInput *input)
{
  DappleSamples    samples = dapple_sampler_get_samples (input->sampler);
  DappleAdjustment adjustment;

  if (! ramps->matches_original)
    {
      dapple_adjustment_init (&adjustment, input->settings, 0);
      dapple_samples_adjust (&samples, &adjustment);
    }

  dapple_samples_match (&samples, ramps);

  return samples;
}

void
dapple_ramps_get_adjustment (const DappleRamps      *ramps,
                             const DappleRampsInput *input,
                             DappleAdjustment       *adjustment)
{
  dapple_adjustment_init (adjustment, input->settings, 0);
  adjustment->active &= ramps->matches_original;
}
