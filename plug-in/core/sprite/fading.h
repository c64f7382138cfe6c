/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* A fade that steps along each material's ramp. */

#pragma once

#include "core/sprite/ramps.h"

/* Lengthens each ramp to @last, the darkest or with @is_to_light the lightest
 * colour of @palette, and moves its cuts this @share of the way to where only
 * that is left.
 */
void dapple_ramps_fade (DappleRamps         *ramps,
                        const DapplePalette *palette,
                        DappleColor          last,
                        gboolean             is_to_light,
                        gfloat               share);
