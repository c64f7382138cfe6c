/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finished pixel art, where each colour becomes exactly one of the palette. */

#pragma once

#include "core/sprite/input.h"

/* Whether someone placed these colours one by one, and they should stay so. */
gboolean dapple_tally_is_pixel_art (const DappleColorTally *tally,
                                    const DappleRampsInput *input);

/* Adds solid materials, with no ramps, for the colours that have none. */
void dapple_ramps_add_solids (DappleRamps            *ramps,
                              const DappleColorTally *tally);

/* Gives each solid material that has no ramp a step for each of its colours. */
void dapple_ramps_choose_solids (DappleRamps            *ramps,
                                 const DappleRampsInput *input);
