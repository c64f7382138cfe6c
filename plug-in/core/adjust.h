/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Levels, gamma, hue, saturation, contrast and brightness, in that order. */

#pragma once

#include "core/settings.h"
#include "core/simd/adjustment.h"

/* @lift, a share of the full range, is added last of all. */
void dapple_adjustment_init (DappleAdjustment     *adjustment,
                             const DappleSettings *settings,
                             gdouble               lift);
void dapple_adjustment_apply (const DappleAdjustment *adjustment,
                              const DapplePixel      *pixels,
                              gint                    count,
                              DapplePixel            *adjusted);
