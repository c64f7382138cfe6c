/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A short ramp made ready for 8-bit pixels: for each threshold of the pattern,
 * the tones at which the colour changes. A pixel then needs only a few
 * comparisons.
 */

#pragma once

#include "core/ramp/rule.h"
#include "core/simd/kernels.h"

/* NULL where the ramp, the pattern or the exact colours do not suit the kernel.
 * Free the result with g_free().
 */
DappleCuts *dapple_cuts_new (const DappleRule        *rule,
                             const DappleMapperInput *input);
