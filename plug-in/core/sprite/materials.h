/* Copyright 2026 The Dapple project
 * SPDX-License-Identifier: GPL-3.0-or-later
 */

/* Finding materials among the bins of a picture. */

#pragma once

#include "core/sprite/samples.h"

/* More are hard to keep track of in the dialog. */
#define DAPPLE_USUAL_MAX_MATERIALS 12

/* Appends the materials of the @chosen bins as far as there is room, with no
 * ramps.
 */
void dapple_ramps_add_materials (DappleRamps         *ramps,
                                 const DappleSamples *samples,
                                 const DappleBins    *chosen);

/* Sets the material's colours to those of the @bins, which are not none. */
void dapple_sprite_material_fit (DappleSpriteMaterial *material,
                                 const DappleBins     *bins);
