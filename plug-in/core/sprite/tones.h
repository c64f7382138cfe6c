/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Ramps for a palette of two colours: those two, and flat mixes of them. */

#pragma once

#include "core/sprite/profile.h"

/* Replaces the ramps of the materials that have a bit in @chosen. */
void dapple_ramps_choose_tones (DappleRamps         *ramps,
                                guint32              chosen,
                                const DappleProfile *profiles,
                                const DapplePalette *palette,
                                gboolean             may_mix);
