/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* From a sampler to materials and their ramps, and the artist's changes to
 * them. Each @palette holds only the colours that may be used.
 */

#pragma once

#include "core/sprite/aims.h"

/* Adds materials for the pixels that resemble none of those listed, and gives a
 * ramp to each that has none. Doing it again changes nothing. With no @sampler,
 * ramps go by the materials' own colours.
 */
void dapple_ramps_complete (DappleRamps         *ramps,
                            const DappleSampler *sampler,
                            const DapplePalette *palette);

/* Gives material @number its next-best ramp. After a few, the best is back. */
void dapple_ramps_try_next (DappleRamps         *ramps,
                            gint                 number,
                            const DappleSampler *sampler,
                            const DapplePalette *palette);

/* Makes two of material @number, the second right after it. Returns FALSE if it
 * is all one colour, or there is no room.
 */
gboolean dapple_ramps_split (DappleRamps         *ramps,
                             gint                 number,
                             const DappleSampler *sampler,
                             const DapplePalette *palette);

/* Gives the pixels of material @other to material @number, and removes it. */
void dapple_ramps_join (DappleRamps         *ramps,
                        gint                 number,
                        gint                 other,
                        const DappleSampler *sampler,
                        const DapplePalette *palette);
