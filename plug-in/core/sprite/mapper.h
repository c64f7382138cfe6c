/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* `sprite` mapping: a ramp for each material, with dots only on the seams. */

#pragma once

#include "core/mapper.h"
#include "core/sprite/ramps.h"

/* There is a material at least, and each has a ramp from the @input's palette.
 */
DappleMapper *dapple_sprite_mapper_new (const DappleMapperInput *input,
                                        const DappleRamps       *ramps);
