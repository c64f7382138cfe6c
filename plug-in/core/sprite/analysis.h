/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From samples to materials and their ramps, and the artist's changes to them.
 */

#pragma once

#include "core/sprite/chooser.h"

/* Adds materials for the pixels that resemble none of those listed, and gives a
 * ramp to each that has none. Doing it again changes nothing.
 */
void dapple_ramps_complete (DappleRamps *ramps, const DappleRampsInput *input);

/* The share of the pixels that resemble a listed material, from 0 to 1. */
gfloat dapple_ramps_measure_cover (const DappleRamps      *ramps,
                                   const DappleRampsInput *input);

/* Gives material @number its next-best ramp. After a few, the best is back. */
void dapple_ramps_try_next (DappleRamps            *ramps,
                            gint                    number,
                            const DappleRampsInput *input);

/* Gives material @number the best ramp through the palette's @color, which
 * takes its middle tones.
 */
void dapple_ramps_recolor (DappleRamps            *ramps,
                           gint                    number,
                           DappleColor             color,
                           const DappleRampsInput *input);

/* Makes two of material @number, the second right after it. Returns FALSE if it
 * is all one colour or the guide's, or there is no room.
 */
gboolean dapple_ramps_split (DappleRamps            *ramps,
                             gint                    number,
                             const DappleRampsInput *input);

/* Gives the pixels of material @other to material @number, and removes it. */
void dapple_ramps_join (DappleRamps            *ramps,
                        gint                    number,
                        gint                    other,
                        const DappleRampsInput *input);
